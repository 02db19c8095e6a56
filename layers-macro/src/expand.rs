//! Reads the layer file, calls the compiler, and returns the tokens.

use std::path::PathBuf;

use layers_compiler::internal::{Problem, Run, Warnings, read_document, run, rust_tokens};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::argument::{self, Arguments};

pub fn expand(input: TokenStream) -> TokenStream {
    let Arguments { path: name, span, options, option_spans } = match argument::read(input) {
        Ok(arguments) => arguments,
        Err((span, expected)) => return without_follow_on_errors(error(span, expected), span),
    };
    let path = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default().join(&name);
    let document = match read_document(&path, &name) {
        Ok(document) => document,
        Err(cause) => {
            let tried = path.display();
            let help = "the path is relative to the folder of this crate's Cargo.toml";
            return without_follow_on_errors(
                error(
                    span,
                    &format!("cannot read {name}: {cause}\nthe path that was tried is {tried}\nhelp: {help}"),
                ),
                span,
            );
        }
    };
    let Run { problems, compiled, .. } = run(&document, Warnings::Pass);
    let mut tokens: TokenStream = problems.kept.iter().map(|problem| show(span, problem)).collect();
    match (&compiled, problems.omitted_note()) {
        (Some(compiled), note) => {
            tokens.extend(note.map(|note| warning(span, "more-warnings", &note)));
            tokens.extend([rust_tokens(compiled, &options, &option_spans).unwrap_or_else(|invalid| {
                let span = option_spans[invalid.option];
                without_follow_on_errors(
                    error(span, &format!("{}\nhelp: {}", invalid.message, invalid.help)),
                    span,
                )
            })]);
        }
        (None, note) => {
            tokens.extend(note.map(|note| error(span, &note)));
            tokens = without_follow_on_errors(tokens, span);
        }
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

/// After a glob import that fails, rustc reports no unknown names, because that import might have defined
/// them. So the game gets one more error here, and not one error for each use of a generated name. The import
/// is in its own module, because rustc ignores the import in the module that has the error.
fn without_follow_on_errors(errors: TokenStream, span: Span) -> TokenStream {
    quote_spanned!(span=> #errors mod __layers { use self::fix_the_error_above_first::*; })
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
