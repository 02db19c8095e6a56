//! Adds and deletes keys and sections.

use std::collections::HashSet;

use layers_compiler::internal::{Edit, Span};

use super::{Path, Statement, Text, Value, edit, path_of};

impl Text {
    /// Adds a key that the file lacks, next to the most closely related key.
    pub fn put(&mut self, path: &[&str], value: &str) {
        if path[0] == "layers" {
            self.make_layers_tables();
        }
        let (table, key) = path.split_at(path.len() - 1);
        self.apply(&self.putting(table, &[(key[0], value.to_owned())]));
    }

    /// Gives a key this value. `None` deletes the key.
    pub fn assign(&mut self, path: &[&str], value: Option<&str>) {
        match (self.find(path), value, path) {
            (Some(old), Some(value), _) => self.replace(old.value_span, value),
            (Some(_), None, _) => self.delete(path),
            (None, Some(value), [key]) => self.put_setting(key, value),
            (None, Some(value), _) => self.put(path, value),
            (None, None, _) => {}
        }
    }

    /// Adds a setting after the settings at the start of the file.
    fn put_setting(&mut self, key: &str, value: &str) {
        let is_setting =
            |it: &&Statement| it.path.len() == 1 && !it.is_section() && !it.is_under(&["layers"]);
        let line = format!("{key} = {value}");
        match self
            .statements
            .iter()
            .take_while(is_setting)
            .filter(|it| !matches!(it.value, Value::InlineTable))
            .last()
        {
            Some(last) => self.apply(&[self.adding_lines(last.span, &[line])]),
            None => {
                let first = self.statements.first().map(|it| self.whole_lines(it.span).unwrap_or(it.span));
                let start = first.unwrap_or_default().start;
                self.replace(start..start, line + "\n");
            }
        }
    }

    /// The edits that add keys, each with its value, to `table`. A layer must be a table already.
    pub fn putting(&self, table: &[&str], entries: &[(&str, String)]) -> Vec<Edit> {
        // The entries as they are written inside the table that the first `inherited` keys lead to.
        let lines = |inherited: usize| -> Vec<String> {
            let prefix: String = table[inherited..].iter().map(|key| self.key(key) + ".").collect();
            entries.iter().map(|(key, value)| format!("{prefix}{} = {value}", self.key(key))).collect()
        };
        for shared in (1..=table.len()).rev() {
            let is_sibling = |other: &&Statement| {
                other.is_under(&table[..shared])
                    && other.path.len() > shared
                    && other.inherited <= shared
                    && !other.is_section()
            };
            match (self.statements.iter().rfind(is_sibling), self.find(&table[..shared])) {
                (Some(sibling), _) if sibling.is_inline => {
                    return self.appending(sibling.span, &lines(sibling.inherited));
                }
                (Some(sibling), _) => {
                    return vec![self.adding_lines(sibling.span, &lines(sibling.inherited))];
                }
                (None, Some(inline @ Statement { value: Value::InlineTable, .. })) => {
                    let inside = self.at(inline.value_span).trim_matches(['{', '}', ' ']);
                    return vec![edit(
                        inline.value_span,
                        format!("{{ {} {inside}}}", lines(shared).join(", ")),
                    )];
                }
                (None, Some(section)) if shared == table.len() => {
                    return vec![self.adding_lines(section.span, &lines(shared))];
                }
                _ => {}
            }
        }
        vec![self.adding_section(table, &lines(table.len()))]
    }

    /// Adds a header and its `lines` after the last statement of the same kind. Without such a statement,
    /// adds them at the end of the file.
    pub fn adding_section(&self, path: &[&str], lines: &[String]) -> Edit {
        let keys: Vec<String> = path.iter().map(|key| self.key(key)).collect();
        let whole_lines = || self.statements.iter().filter(|statement| !statement.is_inline);
        let last = whole_lines().rfind(|other| other.is_under(&path[..1])).or(whole_lines().next_back());
        let end = self.line_end(last.map_or(0, |last| last.span.end));
        let body: String = lines.iter().map(|line| format!("\n{line}")).collect();
        edit(end..end, format!("\n\n[{}]{body}", keys.join(".")))
    }

    fn adding_lines(&self, after: Span, lines: &[String]) -> Edit {
        let (end, indent) = (self.line_end(after.end), self.indent(after.start).unwrap_or_default());
        edit(end..end, lines.iter().map(|line| format!("\n{indent}{line}")).collect::<String>())
    }

    /// Turns `layers = [..]` into a `[layers]` section, after the last of the settings.
    pub fn make_layers_tables(&mut self) {
        let Some(list) = self.find(&["layers"]).filter(|list| !list.items().is_empty()) else { return };
        let end = self.line_end(list.span.end);
        let (mut section, mut from) = ("[layers]".to_owned(), list.value_span.start);
        for item in list.items().iter().map(Some).chain([None]) {
            let gap = Span { start: from, end: item.map_or(end, |item| item.span.start) };
            let first_line = self.at(gap).lines().next().unwrap_or_default();
            for (position, comment) in self.comments(gap).iter().enumerate() {
                section += if position == 0 && first_line.contains('#') { " " } else { "\n" };
                section += comment;
            }
            if let Some(item) = item {
                section += &format!("\n{} = {{}}", self.key(&item.text));
                from = item.span.end;
            }
        }
        let settings = self.statements.iter().take_while(|statement| !statement.is_section());
        let last_end = settings.map(|setting| self.line_end(setting.span.end)).max().unwrap_or(end);
        let start = self.line_start(list.span.start);
        if last_end == end {
            let above = self.document.text()[..start].lines().next_back().unwrap_or_default().trim();
            let gap = if above.is_empty() || above.starts_with('#') { "" } else { "\n" };
            self.replace(start..end, format!("{gap}{section}"));
        } else {
            self.apply(&[edit(last_end..last_end, format!("\n\n{section}")), edit(start..end + 1, "")]);
        }
    }

    /// Deletes everything at and under `path`, and any table that contained nothing else.
    pub fn delete(&mut self, path: &[&str]) {
        self.delete_all(&HashSet::from([path_of(path)]));
    }

    pub fn delete_all(&mut self, paths: &HashSet<Path>) {
        if paths.is_empty() {
            return;
        }
        while let edits @ [_, ..] = &self.deleting_some(paths)[..] {
            self.apply_cuts(edits);
        }
        let mut parents: HashSet<Path> = paths.iter().map(|path| path[..path.len() - 1].to_vec()).collect();
        parents.retain(|parent| {
            let parent: Vec<&str> = parent.iter().map(String::as_str).collect();
            let has_more = |it: &Statement| it.is_under(&parent) && it.path.len() > parent.len();
            (parent.len() == 1 || parent.first() == Some(&"pairs")) && !self.statements.iter().any(has_more)
        });
        self.delete_all(&parents);
    }

    /// One round of deletions, from the end of the file. Two neighbours are not deleted in the same round,
    /// because their edits would overlap.
    fn deleting_some(&self, paths: &HashSet<Path>) -> Vec<Edit> {
        let (mut edits, mut layers) = (Vec::new(), HashSet::new());
        // The last statement that was deleted, until the loop has passed its neighbour.
        let mut taken: Option<&Statement> = None;
        let mut is_next_to_go = false;
        for (position, statement) in self.statements.iter().enumerate().rev() {
            let keys = statement.owned_keys();
            let depth = (1..=keys.len()).find(|&depth| paths.contains(&keys[..depth]));
            // If a whole inline table is deleted, its keys need no deletion of their own.
            let depth = depth.filter(|&depth| !statement.is_inline || statement.inherited < depth);
            // A header must be deleted after its keys. Otherwise the keys would join the section above.
            let is_ready = taken.is_none() && !(statement.is_section() && is_next_to_go);
            // After each deletion, we must check again whether the layer has other keys left.
            let is_layer_key = depth == Some(3) && keys[0] == "layers";
            if depth.is_some() && is_ready && (!is_layer_key || layers.insert(keys[1].clone())) {
                edits.extend(self.deleting(position, is_layer_key));
                taken = Some(statement);
            } else if taken.is_some_and(|taken| {
                // This statement is the neighbour. It is not the table that contains the deleted statement,
                // and it is not a key inside the neighbour.
                statement.span.end <= taken.span.start
                    && (!statement.is_inline || (taken.is_inline && statement.inherited <= taken.inherited))
            }) {
                taken = None;
            }
            if !statement.is_inline {
                is_next_to_go = depth.is_some() && !statement.is_section();
            }
        }
        edits
    }

    fn deleting(&self, position: usize, is_layer_key: bool) -> Vec<Edit> {
        let statement = &self.statements[position];
        let keys = statement.keys();
        // `layers.a.ignores = ".."` may be the only statement that declares the layer.
        if is_layer_key && self.statements.iter().filter(|it| it.is_under(&keys[..2])).count() == 1 {
            let kept: String =
                self.comments(statement.span).iter().map(|comment| format!("\n{comment}")).collect();
            return vec![edit(statement.path[1].span.end..statement.span.end, format!(" = {{}}{kept}"))];
        }
        if !statement.is_inline {
            return vec![self.without_gap(self.cutting(statement.span))];
        }
        let table = &keys[..statement.inherited];
        let is_sibling =
            |other: &Statement| other.is_inline && other.inherited == table.len() && other.is_under(table);
        let is_table = |other: &Statement| other.span.end > statement.span.end;
        let Some(before) = self.statements[..position].iter().rfind(|it| is_sibling(it) || is_table(it))
        else {
            return Vec::new();
        };
        let is_alone = is_table(before) && !self.statements[position + 1..].iter().any(is_sibling);
        if is_alone && self.comments(before.value_span).is_empty() {
            return vec![edit(before.value_span, "{}")];
        }
        self.cutting_entry(statement.span, if is_sibling(before) { Some(before.span) } else { None })
    }

    /// If `cut` deletes whole lines, extends it so that it leaves no two empty lines in a row, and no empty
    /// line at the end of the file.
    fn without_gap(&self, mut cut: Edit) -> Edit {
        let text = self.document.text();
        let (before, after) = (&text[..cut.span.start], &text[cut.span.end..]);
        let leaves_two = before.ends_with("\n\n") && (after.is_empty() || after.starts_with('\n'));
        let leaves_one_at_the_end = before.ends_with('\n') && after.is_empty() && !text.ends_with('\n');
        cut.span.start -= usize::from(cut.text.is_empty() && (leaves_two || leaves_one_at_the_end));
        cut
    }
}
