//! The Rust output: one token stream for the macro, the build script and the command line.
//!
//! It must compile with no prelude and beside any names of the user's, so paths are absolute.

mod constants;
mod layer;
#[cfg(feature = "pretty")]
mod layout;
mod scripts;
mod types;
mod writer;

use proc_macro2::TokenStream;
use quote::quote;

use self::writer::{Form, Writer, constant};
use super::describe::GENERATED;
use crate::verify::Compiled;
use crate::verify::view::View;

/// For the macro. Modules cannot see a function's items, so all is in one module, and then brought out.
pub fn tokens(compiled: &Compiled) -> TokenStream {
    let writer = Writer::new(View::of(compiled), Form::Expansion);
    let (items, layers) = (items(&writer), writer.view.layers());
    let constants = layers.iter().map(|layer| constant(layer.name));
    quote! {
        mod __layers { #items }
        #[allow(unused_imports)]
        pub use __layers::{
            #(#constants,)*
            Filter, Group, GroupRange, Layer, ParseLayerError, QueryFilter, group, query, set, state,
        };
    }
}

fn items(writer: &Writer<'_>) -> TokenStream {
    TokenStream::from_iter([
        constants::all(writer),
        layer::all(writer),
        types::all(writer),
        scripts::witness(writer),
    ])
}

impl Compiled {
    /// The filters as Rust source, for `include!` or a module file.
    pub fn to_rust(&self) -> String {
        let tokens = items(&Writer::new(View::of(self), Form::File));
        #[cfg(feature = "pretty")]
        let code = layout::pretty(tokens);
        #[cfg(not(feature = "pretty"))]
        let code = format!("{tokens}\n");
        format!("// {GENERATED}\n\n{code}")
    }
}
