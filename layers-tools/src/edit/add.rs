//! Declares a new layer.

use layers_compiler::internal::Code;

use super::names::{NameKind, check_new_name};
use super::proof::{Edited, Original, pairs_are};
use super::text::Text;
use crate::error::Result;

/// The problems that a new layer may cause. The layer has no partners unless a `*` covers it.
const IMPLIED: [Code; 5] =
    [Code::InertLayer, Code::SuspiciousName, Code::NoDefaultLayer, Code::OneSidedPair, Code::Overruled];

/// It comes last, so that no other layer's bit moves.
pub fn add(file: Original<'_>, name: &str) -> Result<Edited> {
    let (name, mut text) = (name.trim(), file.text());
    check_new_name(file.view, NameKind::Layer, name, None)?;
    declare_layer(&mut text, name);
    file.prove(&text, &IMPLIED, |new| pairs_are(file.view, new, |_, _, was| Some(was)))
}

/// In the form that the last layer has.
pub(super) fn declare_layer(text: &mut Text, name: &str) {
    let last = text.statements.iter().rfind(|it| it.is_under(&["layers"]) && !it.is_inline);
    match last {
        Some(list) if list.path.len() == 1 && !list.items().is_empty() => {
            text.apply(&text.adding_items(list, &[name.to_owned()]))
        }
        Some(last) if last.inherited == 2 || (last.is_section() && last.path.len() == 2) => {
            text.apply(&[text.adding_section(&["layers", name], &[])]);
        }
        _ => text.put(&["layers", name], "{}"),
    }
}
