//! The Rust output: one token stream for the macro, the build script and the command line.
//!
//! The code must compile with no prelude, and next to any names that the user has. So all paths are absolute.

mod constants;
mod contacts;
mod filter;
mod layer;
mod layer_set;
#[cfg(feature = "pretty")]
mod layout;
mod narrowing;
mod options;
mod scripts;
mod teams;
mod with;
mod writer;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

pub use self::options::{OptionError, Options};
use self::with::Crate;
use self::writer::{Form, Writer, constant, ident};
use super::describe::GENERATED;
use crate::verify::Compiled;
use crate::view::View;

/// Starts the line of a generated file that names its options.
pub const OPTIONS_COMMENT: &str = "// Options: ";

/// For the macro. `spans` says where each option was written, counting through `with` and then `derive`.
pub fn tokens(compiled: &Compiled, options: &Options, spans: &[Span]) -> Result<TokenStream, OptionError> {
    let view = View::of(compiled);
    let crates = options.check(view)?;
    let writer = Writer::new(view, Form::Expansion, &options.derive, &spans[crates.len()..]);
    let items = items(&writer, &crates, spans);
    let exports = exports(view, &crates);
    // The path of a derive macro is relative to the user's module, so the names of that module must be
    // visible.
    let outer_names = (!options.derive.is_empty()).then(|| {
        quote! {
            #[allow(unused_imports)]
            use super::*;
        }
    });
    // A module cannot see the items of a function that contains it. So all items are in one module, and are
    // re-exported from there.
    Ok(quote! {
        mod __layers {
            #outer_names
            #items
        }
        #[allow(unused_imports)]
        pub use __layers::{#(#exports,)*};
    })
}

/// For a file that the user includes.
pub fn file(compiled: &Compiled, options: &Options) -> Result<String, OptionError> {
    let view = View::of(compiled);
    Ok(source(view, &options.check(view)?, &options.derive))
}

fn source(view: View<'_>, crates: &[&Crate], derive: &[String]) -> String {
    let spans = vec![Span::call_site(); crates.len() + derive.len()];
    let tokens = items(&Writer::new(view, Form::File, derive, &spans), crates, &spans);
    #[cfg(feature = "pretty")]
    let code = layout::pretty(tokens);
    #[cfg(not(feature = "pretty"))]
    let code = format!("{tokens}\n");
    let options =
        Options { with: crates.iter().map(|named| named.name.to_owned()).collect(), derive: derive.to_vec() };
    let options =
        if options.is_empty() { String::new() } else { format!("{OPTIONS_COMMENT}{}\n", options.as_flags()) };
    format!("// {GENERATED}\n{options}\n{code}")
}

fn items(w: &Writer<'_>, crates: &[&Crate], spans: &[Span]) -> TokenStream {
    let mut items = vec![
        constants::all(w),
        layer::all(w),
        filter::all(w, with::filter_attributes(crates)),
        scripts::allow_confusables(w),
        layer::default(w, with::needs_default(w, crates)),
        contacts::all(w),
        layer_set::all(w),
        contacts::solver_groups(w),
        contacts::object_layer(w),
        narrowing::all(w),
    ];
    if !w.view.teams().is_empty() {
        items.push(teams::all(w));
    }
    items.push(with::all(w, crates, spans));
    items.into_iter().collect()
}

/// The public names among [`items`].
fn exports(view: View<'_>, crates: &[&Crate]) -> Vec<Ident> {
    let mut names = vec!["Filter", "Group", "GroupRange", "Layer", "ParseLayerError", "QueryFilter"];
    names.extend(["group", "query", "set", "state", "Layers", "LayersIter", "pair"]);
    if !view.teams().is_empty() {
        names.extend(["ParseTeamError", "PerTeam", "Team"]);
    }
    if with::has_physics_crate(crates) {
        names.push("UnknownCategory");
    }
    if with::has_event_pairs(crates) {
        names.push("event_pair");
    }
    let per_team = view.per_team_layers().into_iter().map(|family| family.name);
    let constants = view.names(view.all_layers()).chain(per_team).map(constant);
    constants.chain(names.into_iter().map(ident)).collect()
}

impl Compiled {
    /// The filters as Rust source, for `include!` or a module file.
    pub fn to_rust(&self) -> String {
        source(View::of(self), &[], &[])
    }
}
