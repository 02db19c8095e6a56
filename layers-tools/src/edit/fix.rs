//! Applies the safe fixes. A safe fix needs no decision from the designer.

use super::lists::take_out_entries;
use super::proof::{Edited, Original, is_unchanged};
use super::remark::EditRemark;

/// How many entries the remarks name one by one.
const NAMED: usize = 20;

/// `None` if there is nothing to apply. The remarks say what was done.
pub fn fix(file: Original<'_>) -> Option<Edited> {
    let (removable, mut text) = (&file.run.problems.removable, file.text());
    if removable.is_empty() {
        return None;
    }
    let mut remarks: Vec<EditRemark> = removable
        .iter()
        .take(NAMED)
        .map(|&(code, entry)| {
            let (name, line) =
                (text.at(entry).trim_matches(['"', '\'']), text.document.line_at(entry.start).number);
            EditRemark::EntryDeleted { code, name: name.to_owned(), line }
        })
        .collect();
    if removable.len() > NAMED {
        remarks.push(EditRemark::MoreEntriesDeleted(removable.len() - NAMED));
    }
    take_out_entries(&mut text, removable.iter().map(|&(_, entry)| entry));
    let mut edited = file.prove(&text, &[], |new| is_unchanged(file.view, new)).ok()?;
    // After a duplicate is removed, the remaining entry may be removable too. Each step shortens the text, so
    // the loop ends.
    remarks.append(&mut edited.remarks);
    Some(Original::of(&edited.run).and_then(fix).unwrap_or(edited).with_remarks(remarks))
}
