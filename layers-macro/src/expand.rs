//! Path in, compiler called, tokens out.

use std::path::PathBuf;

use layers_compiler::internal::{Problem, Run, RustOptions, Warnings, read_document, run, rust_tokens};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::argument::{self, Arguments};

pub fn expand(input: TokenStream) -> TokenStream {
    let Arguments { path: name, span, options, option_spans } = match argument::read(input) {
        Ok(arguments) => arguments,
        Err((span, expected)) => return error(span, expected),
    };
    let path = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default().join(&name);
    let document = match read_document(&path, &name) {
        Ok(document) => document,
        Err(cause) => {
            return error(
                span,
                &format!(
                    "cannot read {name}: {cause}\nhelp: the path starts at the folder of this crate's \
                     Cargo.toml"
                ),
            );
        }
    };
    let Run { problems, compiled, .. } = run(&document, Warnings::Pass);
    let mut tokens: TokenStream = problems.kept.iter().map(|problem| show(span, problem)).collect();
    match (&compiled, problems.omitted_note()) {
        (Some(compiled), note) => {
            tokens.extend(note.map(|note| warning(span, "more-warnings", &note)));
            tokens.extend([rust_tokens(compiled, &options, &option_spans).unwrap_or_else(|invalid| {
                let mut tokens = error(
                    option_spans[invalid.option],
                    &format!("{}\nhelp: {}", invalid.message, invalid.help),
                );
                // With the plain code there, this is the only error.
                tokens.extend(rust_tokens(compiled, &RustOptions::default(), &[]).ok());
                tokens
            })]);
        }
        (None, note) => tokens.extend(note.map(|note| error(span, &note))),
    }
    // Including the file is what makes Cargo notice an edit.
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

fn show(span: Span, problem: &Problem) -> TokenStream {
    if problem.is_error() {
        error(span, &problem.plain())
    } else {
        warning(span, problem.code.as_str(), &problem.plain())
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
