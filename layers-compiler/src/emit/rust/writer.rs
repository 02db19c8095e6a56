//! The small pieces that all parts of the Rust output are made of.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::base::bitset::LayerSet;
use crate::base::id::{IdVec, LayerId};
use crate::base::name::{pascal_case, upper_snake};
use crate::base::prose;
use crate::emit::describe::{Describer, doc_lines};
use crate::view::View;

/// Marks where `layout` starts a new line of a doc. Users' text cannot contain this character, because
/// control characters were escaped.
pub(super) const LAYOUT_BREAK: &str = "\u{1}";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Expansion,
    File,
}

pub(super) struct Writer<'c> {
    pub view: View<'c>,
    pub describe: Describer<'c>,
    form: Form,
    /// The user's derive macros.
    derives: Vec<TokenStream>,
    /// The type of a category and a mask.
    pub bits_type: Ident,
    pub index_type: Ident,
    /// The narrowest integer with a bit for each layer's position.
    pub positions_type: Ident,
    pub variants: IdVec<LayerId, Ident>,
}

impl<'c> Writer<'c> {
    /// `spans` says where each of `derive` was written.
    pub fn new(view: View<'c>, form: Form, derive: &[String], spans: &[Span]) -> Self {
        Self {
            view,
            describe: Describer { view, name: prose::markdown_name, text: prose::markdown },
            form,
            derives: derive.iter().zip(spans).map(|(path, &span)| derive_path(path, span, form)).collect(),
            bits_type: format_ident!("u{}", view.engine().bits),
            index_type: format_ident!("i{}", view.engine().group_bits),
            positions_type: format_ident!("u{}", view.all_layers().len().next_power_of_two().max(16)),
            variants: view.names(view.all_layers()).map(variant).collect(),
        }
    }

    /// The visibility of what only the user's own module may see.
    pub fn private(&self) -> Option<TokenStream> {
        if self.form != Form::Expansion {
            return None;
        }
        Some(quote!(pub(super)))
    }

    pub fn layer_names(&self) -> Vec<&'c str> {
        self.view.names(self.view.all_layers()).collect()
    }

    pub fn team_names(&self) -> Vec<&'c str> {
        self.view.teams().iter().map(|team| team.name).collect()
    }

    /// `layers` as the bit set of positions that the generated `Layers` stores.
    pub fn positions(&self, layers: LayerSet) -> Literal {
        let digits = self.variants.len().div_ceil(16) * 4;
        integer("0x", &format!("{:0digits$X}", layers.bits()), 4)
    }

    /// A category or a mask.
    pub fn bits(&self, bits: u64) -> Literal {
        let digits = self.view.engine().bits as usize / 4;
        integer("0x", &format!("{bits:0digits$X}"), 4)
    }

    /// The attributes of `Layer` and `Team`, with the user's derives.
    pub fn enum_attributes(&self) -> TokenStream {
        let derives = &self.derives;
        quote! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash #(, #derives)*)]
            #[allow(dead_code, non_camel_case_types, clippy::style, clippy::pedantic)]
        }
    }

    /// All paragraphs go into one attribute, because each attribute adds compile time and memory.
    pub fn docs(&self, paragraphs: &[String]) -> TokenStream {
        let is_laid_out = self.form == Form::File && cfg!(feature = "pretty");
        let indented = |line: &str| if line.is_empty() { String::new() } else { format!(" {line}") };
        let lines: Vec<String> = doc_lines(paragraphs).into_iter().map(indented).collect();
        let text = lines.join(if is_laid_out { LAYOUT_BREAK } else { "\n" });
        quote!(#[doc = #text])
    }

    /// [`docs`](Self::docs) for an item that may have a designer's `doc`. Clippy must not warn about the
    /// designer's text.
    pub fn docs_of(&self, doc: Option<&str>, paragraphs: &[String]) -> TokenStream {
        let docs = self.docs(paragraphs);
        let allow = doc.map(|_| quote!(#[allow(clippy::pedantic, rustdoc::bare_urls)]));
        quote!(#docs #allow)
    }
}

/// `path` has passed `Options::check`.
fn derive_path(path: &str, span: Span, form: Form) -> TokenStream {
    let (start, rest) = match path.strip_prefix("::") {
        Some(rest) => (quote_spanned!(span=> ::), rest),
        // The expansion is one module deeper than the macro's call.
        None if form == Form::Expansion && path.starts_with("super::") => {
            (quote_spanned!(span=> super::), path)
        }
        None => (TokenStream::new(), path),
    };
    let segments = rest.split("::").map(|segment| Ident::new(segment, span));
    quote_spanned!(span=> #start #(#segments)::*)
}

pub(super) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

pub(super) fn constant(name: &str) -> Ident {
    ident(&upper_snake(name))
}

pub(super) fn variant(name: &str) -> Ident {
    ident(&pascal_case(name))
}

/// A name as a pattern. The pattern is a byte string, because a `const fn` cannot match on a `str`.
pub(super) fn byte_string(name: &str) -> Literal {
    Literal::byte_string(name.as_bytes())
}

/// The message of a failed parse.
pub(super) fn with_choices(complaint: &str, names: &[&str]) -> String {
    let names: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
    format!("{complaint}; the names are {}", names.join(", "))
}

pub(super) fn decimal(value: i64) -> TokenStream {
    let sign = (value < 0).then(|| quote!(-));
    let digits = value.unsigned_abs().to_string();
    let magnitude = integer("", &digits, if digits.len() > 5 { 3 } else { 5 });
    quote!(#sign #magnitude)
}

/// With `_` between groups of digits, as clippy asks. `Literal` has no constructor for that, or for hex.
fn integer(prefix: &str, digits: &str, group: usize) -> Literal {
    let mut text = prefix.to_owned();
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position) % group == 0 {
            text.push('_');
        }
        text.push(digit);
    }
    text.parse().expect("digits make a literal")
}
