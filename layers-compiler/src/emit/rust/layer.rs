//! The `Layer` enum.

use std::fmt::Write as _;

use proc_macro2::{Literal, TokenStream};

use super::template::fill;
use super::writer::{Writer, choices, constant, tokens};

const UNKNOWN: &str = "no collision layer has this name";

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let mut variants = String::new();
    let [mut all, mut filters, mut names, mut by_category, mut by_name] = <[String; 5]>::default();
    for layer in &w.view.layers() {
        let (variant, name) = (&w.variants[layer.layer], Literal::string(layer.name));
        let docs = w.docs_of(layer.doc, &w.describe.filter(layer));
        _ = write!(variants, "{docs} {variant},");
        _ = write!(all, "Self::{variant},");
        _ = write!(filters, "Self::{variant} => {},", constant(layer.name));
        _ = write!(names, "Self::{variant} => {name},");
        _ = write!(by_category, "{} => Self::{variant},", w.bits(layer.numbers.category));
        _ = write!(by_name, "{name} => Self::{variant},");
    }
    let unknown =
        if w.view.version() >= 2 { choices(UNKNOWN, &w.layer_names()) } else { Literal::string(UNKNOWN) };
    let values = [
        ("count", &*w.variants.len().to_string()),
        ("all", &all),
        ("filters", &filters),
        ("names", &names),
        ("by_category", &by_category),
        ("by_name", &by_name),
        ("unknown", &unknown.to_string()),
    ];
    let rest = tokens(&fill(w, include_str!("templates/layer.rs.in"), &values));
    let docs = format!("/// A collision layer.\n///\n{}", w.docs(&w.describe.overview()));
    let mut code = w.enumeration(&docs, "Layer", &variants);
    code.extend(rest);
    code
}

/// `Default`, if the file names a default layer. If one `is_needed` anyway, it has the lowest category.
pub(super) fn default(w: &Writer<'_>, is_needed: bool) -> TokenStream {
    let lowest = || w.view.all_layers().iter().min_by_key(|&layer| w.view.filter(layer).numbers.category);
    let layer = w.view.default_layer().or(if is_needed { lowest() } else { None });
    let Some(variant) = layer.map(|layer| &w.variants[layer]) else { return TokenStream::new() };
    tokens(&format!(
        "#[allow(clippy::derivable_impls)]
        impl ::core::default::Default for Layer {{ fn default() -> Self {{ Self::{variant} }} }}"
    ))
}
