//! The Rust output: one token stream for the macro, the build script and the command line.
//!
//! It must compile with no prelude and beside any names of the user's, so paths are absolute.

mod api;
mod constants;
mod crates;
mod layer;
#[cfg(feature = "pretty")]
mod layout;
mod options;
mod scripts;
mod teams;
mod template;
mod types;
mod writer;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use self::crates::Crate;
pub use self::options::{Misfit, Options};
use self::writer::{Form, Writer, constant, tokens as parse};
use super::describe::GENERATED;
use crate::verify::Compiled;
use crate::view::View;

/// For the macro. `spans` says where each option was written, counting through `with` and then `derive`.
pub fn tokens(compiled: &Compiled, options: &Options, spans: &[Span]) -> Result<TokenStream, Misfit> {
    let view = View::of(compiled);
    let crates = options.check(view)?;
    let writer = Writer::new(view, Form::Expansion, &options.derive, &spans[crates.len()..]);
    let (items, exports) = items(&writer, &crates, spans);
    let mut names = writer.layer_names();
    for family in &view.per_team_layers() {
        names.push(family.name);
    }
    let mut constants = String::new();
    for name in names {
        constants += &(constant(name) + ",");
    }
    // A derive macro is named as the user's module sees it.
    let outer = parse(if options.derive.is_empty() { "" } else { "#[allow(unused_imports)] use super::*;" });
    // Modules cannot see a function's items, so all is in one module, and then brought out.
    let brought_out =
        parse(&format!("#[allow(unused_imports)] pub use __layers::{{ {constants} {exports} }};"));
    Ok(quote!(mod __layers { #outer #items } #brought_out))
}

/// For a file that the user includes.
pub fn file(compiled: &Compiled, options: &Options) -> Result<String, Misfit> {
    let view = View::of(compiled);
    Ok(source(view, &options.check(view)?, &options.derive))
}

fn source(view: View<'_>, crates: &[&Crate], derive: &[String]) -> String {
    let spans = vec![Span::call_site(); crates.len() + derive.len()];
    let (tokens, _) = items(&Writer::new(view, Form::File, derive, &spans), crates, &spans);
    #[cfg(feature = "pretty")]
    let code = layout::pretty(tokens);
    #[cfg(not(feature = "pretty"))]
    let code = format!("{tokens}\n");
    format!("// {GENERATED}\n\n{code}")
}

/// The code, and its public names other than constants, each with a comma.
fn items(w: &Writer<'_>, crates: &[&Crate], spans: &[Span]) -> (TokenStream, String) {
    let mut code = parse(&constants::all(w));
    let mut add = |part: TokenStream| code.extend(part);
    add(layer::all(w));
    add(types::all(w));
    add(scripts::witness(w));
    let mut exports =
        "Filter, Group, GroupRange, Layer, ParseLayerError, QueryFilter, group, query, set, state,"
            .to_owned();
    if w.view.version() >= 2 {
        add(layer::default(w, crates::need_default(w, crates)));
        add(parse(&api::all(w)));
        exports += "Layers, LayersIter, pair,";
    }
    if !w.view.teams().is_empty() {
        add(teams::all(w));
        exports += "ParseTeamError, PerTeam, Team,";
    }
    add(crates::all(w, crates, spans, &mut exports));
    (code, exports)
}

impl Compiled {
    /// The filters as Rust source, for `include!` or a module file.
    pub fn to_rust(&self) -> String {
        source(View::of(self), &[], &[])
    }
}
