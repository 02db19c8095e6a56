//! The small pieces that all parts of the Rust output are made of.

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;

use crate::base::bitset::LayerSet;
use crate::base::id::{IdVec, LayerId};
pub(super) use crate::base::name::{pascal_case as variant, upper_snake as constant};
use crate::base::prose;
use crate::emit::describe::{Describer, doc_lines};
use crate::view::View;

/// Where `layout` starts a new line of a doc. Users' text has no control characters left.
pub(super) const LAYOUT_BREAK: char = '\u{1}';

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Expansion,
    File,
}

pub(super) struct Writer<'c> {
    pub view: View<'c>,
    form: Form,
    /// The visibility of what only the user's own module may see.
    pub private: &'static str,
    /// The user's derive macros, each after a comma.
    pub derives: TokenStream,
    pub describe: Describer<'c>,
    /// The type of a category and a mask.
    pub bits_type: String,
    pub index_type: String,
    pub variants: IdVec<LayerId, String>,
}

impl<'c> Writer<'c> {
    /// `spans` says where each of `derive` was written.
    pub fn new(view: View<'c>, form: Form, derive: &[String], spans: &[Span]) -> Self {
        let mut derives = TokenStream::new();
        for (path, span) in derive.iter().zip(spans) {
            let is_one_deeper = form == Form::Expansion && path.starts_with("super::");
            let code = format!(", {}{path}", if is_one_deeper { "super::" } else { "" });
            for mut token in code.parse::<TokenStream>().expect("the path was checked") {
                token.set_span(*span);
                derives.extend(TokenStream::from(token));
            }
        }
        Self {
            view,
            form,
            private: if form == Form::Expansion { "pub(super)" } else { "" },
            derives,
            describe: Describer { view, name: prose::markdown_name, text: prose::markdown },
            bits_type: format!("u{}", view.engine().bits),
            index_type: format!("i{}", view.engine().group_bits),
            variants: view.names(view.all_layers()).map(variant).collect(),
        }
    }

    /// The narrowest integer with a bit for each layer's position.
    pub fn positions_type(&self) -> String {
        format!("u{}", self.variants.len().next_power_of_two().max(16))
    }

    pub fn layer_names(&self) -> Vec<&'c str> {
        self.view.names(self.view.all_layers()).collect()
    }

    pub fn team_names(&self) -> Vec<&'c str> {
        self.view.teams().iter().map(|team| team.name).collect()
    }

    pub fn positions(&self, layers: LayerSet) -> String {
        number(
            "0x",
            &format!("{:0digits$X}", layers.bits(), digits = self.variants.len().div_ceil(16) * 4),
            4,
        )
    }

    pub fn bits(&self, bits: u64) -> String {
        number("0x", &self.view.engine().hex(bits)[2..], 4)
    }
}

/// String literals, each with a comma.
pub(super) fn literals(names: &[&str]) -> String {
    names.iter().fold(String::new(), |all, name| all + &Literal::string(name).to_string() + ",")
}

/// The message of a failed parse.
pub(super) fn choices(complaint: &str, names: &[&str]) -> Literal {
    let names: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
    Literal::string(&format!("{complaint}; the names are {}", names.join(", ")))
}

pub(super) fn decimal(value: i64) -> String {
    let digits = value.unsigned_abs().to_string();
    number(if value < 0 { "-" } else { "" }, &digits, if digits.len() > 5 { 3 } else { 5 })
}

/// With `_` between groups of digits, as clippy asks.
fn number(prefix: &str, digits: &str, group: usize) -> String {
    let mut text = prefix.to_owned();
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position) % group == 0 {
            text.push('_');
        }
        text.push(digit);
    }
    text
}

impl Writer<'_> {
    /// `Layer` or `Team`, with the user's derives.
    pub fn enumeration(&self, docs: &str, name: &str, variants: &str) -> TokenStream {
        let (docs, derives) = (tokens(docs), &self.derives);
        let own = tokens("Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash");
        let allow = "#[allow(dead_code, non_camel_case_types, clippy::style, clippy::pedantic)]";
        let rest = tokens(&format!("{allow} pub enum {name} {{ {variants} }}"));
        quote!(#docs #[derive(#own #derives)] #rest)
    }

    /// One attribute however long they are, since each costs time and memory.
    pub fn docs(&self, paragraphs: &[String]) -> String {
        let line_break =
            if self.form == Form::File && cfg!(feature = "pretty") { LAYOUT_BREAK } else { '\n' };
        let mut text = String::new();
        for (position, line) in doc_lines(paragraphs).iter().enumerate() {
            if position > 0 {
                text.push(line_break);
            }
            text += if line.is_empty() { "" } else { " " };
            text += line;
        }
        format!("#[doc = {}]", Literal::string(&text))
    }

    /// [`docs`](Self::docs) for text that a designer wrote, who owes Rust's lints nothing.
    pub fn docs_of(&self, doc: Option<&str>, paragraphs: &[String]) -> String {
        self.docs(paragraphs)
            + if doc.is_some() { "#[allow(clippy::pedantic, rustdoc::bare_urls)]" } else { "" }
    }
}

pub(super) fn tokens(code: &str) -> TokenStream {
    code.parse().expect("what is generated is Rust")
}
