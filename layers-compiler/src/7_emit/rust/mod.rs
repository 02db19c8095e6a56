//! The Rust output: one token stream for the macro, the build script and the command line.
//!
//! It must compile with no prelude and beside any names of the user's, so paths are absolute.

mod constants;
mod layer;
#[cfg(feature = "pretty")]
mod layout;
mod types;
mod writer;

use proc_macro2::TokenStream;

use self::writer::Writer;
use super::describe::GENERATED;
use crate::verify::Compiled;
use crate::verify::view::View;

pub fn tokens(compiled: &Compiled) -> TokenStream {
    let writer = Writer::new(View::of(compiled));
    TokenStream::from_iter([constants::all(&writer), layer::all(&writer), types::all(&writer)])
}

impl Compiled {
    /// The filters as Rust source, for `include!` or a module file.
    pub fn to_rust(&self) -> String {
        #[cfg(feature = "pretty")]
        let code = layout::pretty(tokens(self));
        #[cfg(not(feature = "pretty"))]
        let code = format!("{}\n", tokens(self));
        format!("// {GENERATED}\n\n{code}")
    }
}
