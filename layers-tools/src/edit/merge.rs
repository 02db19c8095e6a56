//! Merges two layers into one, to free a bit.

use layers_compiler::internal::{Code, Edit};

use super::names::{NameKind, Named, is_same};
use super::proof::{Edited, Original};
use super::remark::EditRemark;
use super::remove::remove;
use super::text::{Statement, quoted_like};
use crate::error::{Error, Result};

/// `into` keeps its own pairs. It takes over the states of `layer`, and replaces `layer` as a mover and as
/// the default layer.
pub fn merge(file: Original<'_>, layer: &str, into: &str) -> Result<Edited> {
    let [layer, into] = [layer, into].map(|name| Named::declared(file.view, name, Some(NameKind::Layer)));
    let (layer, into, mut text) = (layer?.name, into?.name, file.text());
    let names_one = |it: &&Statement| it.format_key().is_some_and(|key| key.reference);
    let uses = text
        .statements
        .iter()
        .filter(names_one)
        .flat_map(Statement::items)
        .filter(|it| is_same(&it.text, layer));
    let edits: Vec<Edit> =
        uses.map(|it| Edit { span: it.span, text: quoted_like(text.at(it.span), into) }).collect();
    text.apply(&edits);
    // This step only has to compile. The removal that follows checks that no other pair changes.
    let taken_over = file.prove(&text, Code::WARNINGS, |_| Ok(()))?;
    let file = Original::with_errors(&taken_over.run)
        .ok_or_else(|| Error::new("this change would make the file invalid"))?;
    let remark = EditRemark::Merged { layer: layer.to_owned(), into: into.to_owned() };
    Ok(remove(file, layer, Some(NameKind::Layer))?.with_remarks(vec![remark]))
}
