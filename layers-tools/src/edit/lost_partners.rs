//! The `only` of a state may name only partners of the state's layer. So `only` must change when an edit
//! separates two layers.

use layers_compiler::internal::{Code, Snapshot, Span};

use super::lists::take_out_entries;
use super::remark::EditRemark;
use super::text::Text;

/// Removes the entries of `only` that are no longer partners, and returns a remark for each entry.
pub fn drop_lost_partners(text: &mut Text) -> Vec<EditRemark> {
    let mut remarks = Vec::new();
    // A run shows a limited number of problems, so there may be several rounds.
    while text.statements.iter().any(|it| matches!(it.keys()[..], ["states", _, "only"])) {
        let snapshot = Snapshot::new(&text.document);
        let problems = snapshot.problems().kept.iter().filter(|problem| problem.code == Code::StateWidens);
        let entries: Vec<Span> = problems.map(|problem| problem.labels[0].0).collect();
        if entries.is_empty() {
            break;
        }
        remarks.extend(entries.iter().filter_map(|&entry| {
            let list = text.list_at(entry)?;
            let name = &list.items().iter().find(|item| item.span == entry)?.text;
            Some(EditRemark::PartnerDropped { state: list.keys()[1].to_owned(), partner: name.clone() })
        }));
        take_out_entries(text, entries);
    }
    remarks
}
