//! Path in, compiler called, tokens out.

use std::path::PathBuf;

use layers_compiler::{Diagnostic, Source, compile, internal};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::argument;

pub fn expand(input: TokenStream) -> TokenStream {
    let (name, span) = match argument::path(input) {
        Ok(path) => path,
        Err(span) => return error(span, "`layers!` takes one path in quotes, like layers!(\"layers.toml\")"),
    };
    let path = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default().join(&name);
    let source = match Source::read_as(&path, &name) {
        Ok(source) => source,
        Err(cause) => {
            return error(
                span,
                &format!(
                    "cannot read {name}: {cause}\nhelp: the path starts at the folder of this crate's Cargo.toml"
                ),
            );
        }
    };
    let outcome = compile(&source);
    let mut tokens: TokenStream =
        outcome.diagnostics().iter().map(|diagnostic| show(span, diagnostic)).collect();
    match (outcome.compiled(), outcome.omitted_note()) {
        (Some(compiled), note) => {
            tokens.extend(note.map(|note| warning(span, "more-warnings", &note)));
            tokens.extend([internal::rust_tokens(compiled)]);
        }
        (None, note) => tokens.extend(note.map(|note| error(span, &note))),
    }
    // Including the file is what makes Cargo, and an editor, notice an edit.
    let path = std::path::absolute(&path).unwrap_or(path);
    let tracked = match path.to_str() {
        Some(path) => quote!(#path),
        None => quote!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #name)),
    };
    tokens.extend(quote!(
        const _: &[u8] = ::core::include_bytes!(#tracked);
    ));
    tokens
}

fn show(span: Span, diagnostic: &Diagnostic) -> TokenStream {
    if diagnostic.is_error() {
        error(span, &diagnostic.plain())
    } else {
        warning(span, diagnostic.code(), &diagnostic.plain())
    }
}

fn error(span: Span, message: &str) -> TokenStream {
    quote_spanned!(span=> ::core::compile_error! { #message })
}

fn warning(span: Span, lint: &str, message: &str) -> TokenStream {
    let name = Ident::new(&lint.replace('-', "_"), span);
    quote! {
        const _: () = {
            #[deprecated(note = #message)]
            const fn #name() {}
            #name();
        };
    }
}
