//! Entries of lists, and of inline tables, come and go.

use std::collections::HashMap;

use layers_compiler::internal::{Edit, Span};

use super::{BLANKS, Path, Statement, Text, Value, edit, quoted_like};

impl Text {
    /// Whether the file writes most lists of one name without brackets.
    fn prefers_lone_names(&self) -> bool {
        *self.prefers_lone_names.get_or_init(|| {
            let is_list =
                |it: &&Statement| it.items().len() == 1 && it.format_key().is_some_and(|key| key.references);
            let lists = || self.statements.iter().filter(is_list);
            2 * lists().filter(|list| matches!(list.value, Value::Lone(_))).count() > lists().count()
        })
    }

    /// `names` as the value of a new key.
    pub fn new_list(&self, names: &[String]) -> String {
        let items: Vec<String> = names.iter().map(|name| self.string(name)).collect();
        match &items[..] {
            [only] if self.prefers_lone_names() => only.clone(),
            _ => format!("[{}]", items.join(", ")),
        }
    }

    /// The edits that add `names` to the end of `list`.
    pub fn adding_items(&self, list: &Statement, names: &[String]) -> Vec<Edit> {
        let last = list.items().last().map(|item| item.span);
        let quoted =
            |name: &String| last.map_or_else(|| self.string(name), |last| quoted_like(self.at(last), name));
        let items: Vec<String> = names.iter().map(quoted).collect();
        let inside = list.value_span.start + 1;
        match (last, &list.value) {
            _ if items.is_empty() => Vec::new(),
            (None, _) => vec![edit(inside..inside, items.join(", "))],
            (Some(last), Value::Lone(_)) => {
                vec![edit(last, format!("[{}, {}]", self.at(last), items.join(", ")))]
            }
            (Some(last), _) => self.appending(last, &items),
        }
    }

    /// Puts `entries` after `last`, in a list or an inline table. If `last` has a line, so does each.
    pub(super) fn appending(&self, last: Span, entries: &[String]) -> Vec<Edit> {
        let (comma, line_end) = (self.comma_after(last.end), self.line_end(last.end));
        let rest = self.at((last.end..line_end).into()).trim_start_matches([' ', '\t', ',']);
        let ends_its_line =
            (rest.is_empty() || rest.starts_with('#')) && comma.is_none_or(|comma| comma < line_end);
        let indent = if ends_its_line { self.indent(last.start) } else { None };
        let Some(indent) = indent else {
            return vec![edit(last.end..last.end, format!(", {}", entries.join(", ")))];
        };
        let lines = format!("\n{indent}{}", entries.join(&format!(",\n{indent}")));
        match comma {
            Some(_) => vec![edit(line_end..line_end, lines + ",")],
            None => vec![edit(last.end..last.end, ","), edit(line_end..line_end, lines)],
        }
    }

    /// Takes entries out of lists, which may be left empty. Each list has a flag for each entry: whether it
    /// goes.
    pub fn remove_items(&mut self, mut lists: HashMap<Path, Vec<bool>>) {
        // The cuts of two neighbours would overlap, so each round takes every other entry that is to go.
        loop {
            let mut edits = Vec::new();
            for list in &self.statements {
                let Some(goes) = lists.get_mut(&list.owned_keys()) else { continue };
                let (mut left, mut took_the_last) = (Vec::new(), false);
                for (position, &is_to_go) in goes.iter().enumerate() {
                    took_the_last = is_to_go && !took_the_last;
                    if took_the_last {
                        edits.extend(self.removing_item(list, position));
                    } else {
                        left.push(is_to_go);
                    }
                }
                *goes = left;
            }
            if edits.is_empty() {
                return;
            }
            self.apply_cuts(&edits);
        }
    }

    fn removing_item(&self, list: &Statement, position: usize) -> Vec<Edit> {
        let is_one_line = || !self.at(list.value_span).contains('\n');
        match list.items() {
            [_] if is_one_line() || matches!(list.value, Value::Lone(_)) => vec![edit(list.value_span, "[]")],
            items @ [_, _] if is_one_line() && list.path.len() > 1 && self.prefers_lone_names() => {
                vec![edit(list.value_span, self.at(items[1 - position].span))]
            }
            items => self.cutting_entry(
                items[position].span,
                position.checked_sub(1).map(|before| items[before].span),
            ),
        }
    }

    /// Takes an entry out of a list or an inline table, with one comma.
    pub(super) fn cutting_entry(&self, entry: Span, previous: Option<Span>) -> Vec<Edit> {
        let is_last = |comma: usize| {
            self.document.text()[comma + 1..].trim_start_matches(BLANKS).starts_with([']', '}'])
        };
        let shares_a_line = self.indent(entry.start).is_none();
        match (self.comma_after(entry.end), previous) {
            (comma, Some(previous)) if shares_a_line && comma.is_none_or(is_last) => {
                let between = Span { start: previous.end, end: entry.end };
                let kept: String =
                    self.comments(between).iter().map(|comment| format!(" {comment}\n")).collect();
                vec![edit(between, kept)]
            }
            (Some(comma), _) => vec![self.cutting((entry.start..comma + 1).into())],
            (None, previous) => {
                let comma = previous.and_then(|previous| self.comma_after(previous.end));
                comma
                    .map(|comma| edit(comma..comma + 1, ""))
                    .into_iter()
                    .chain([self.cutting(entry)])
                    .collect()
            }
        }
    }

    /// Deletes `span`. If it has its lines to itself, they go with their comments. Else those stay, a line
    /// each.
    pub(super) fn cutting(&self, span: Span) -> Edit {
        if let Some([above, _, after]) = self.with_comments(span) {
            let text = self.document.text();
            // Comments above it are about it alone only if no further line stands under them.
            let next = text[after.end..].split('\n').nth(1).unwrap_or_default().trim();
            let start =
                if next.is_empty() || next.starts_with(['#', '[', ']']) { above.start } else { above.end };
            let is_last_line = after.end == text.len();
            return if is_last_line {
                edit(start.saturating_sub(1)..after.end, "")
            } else {
                edit(start..after.end + 1, "")
            };
        }
        let (start, end) = (self.line_start(span.start), self.line_end(span.end));
        let kept: String = self.comments(span).iter().map(|comment| format!("{comment}\n")).collect();
        let after = self.at((span.end..end).into()).trim_start_matches(BLANKS);
        if !after.is_empty() {
            return edit(span.start..end - after.len(), kept);
        }
        let before = self.at((start..span.start).into()).trim_end_matches(BLANKS).len();
        edit(start + before..end, if kept.is_empty() { kept } else { format!(" {}", kept.trim_end()) })
    }
}
