//! Small changes to TOML, made as a person would: in the file's style, and keeping every comment.

use layers_compiler::internal::prose::{is_bare_key, string_literal};
use layers_compiler::internal::{Document, Edit, Span};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::outline::{Statement, Value, outline};

const BLANKS: [char; 2] = [' ', '\t'];

/// Any change makes earlier statements and spans stale, so things are found again by their path.
#[derive(Clone)]
pub struct Text {
    pub document: Document,
    pub statements: Vec<Statement>,
}

impl Text {
    pub fn new(document: Document) -> Self {
        Self { statements: outline(document.text()), document }
    }

    pub fn at(&self, span: Span) -> &str {
        &self.document.text()[span.start..span.end]
    }

    pub fn find(&self, path: &[&str]) -> Option<Statement> {
        self.statements
            .iter()
            .find(|statement| statement.path.len() == path.len() && statement.is_under(path))
            .cloned()
    }

    /// Every statement whose value names layers or sets.
    pub fn lists_of_references(&self) -> impl Iterator<Item = &Statement> {
        let names_layers =
            |it: &&Statement| it.format_key().is_some_and(|key| key.reference || key.references);
        self.statements.iter().filter(names_layers)
    }

    /// The one of those that `place` is in.
    pub fn list_at(&self, place: Span) -> Option<&Statement> {
        self.lists_of_references().find(|list| list.span.start <= place.start && place.end <= list.span.end)
    }

    pub fn apply(&mut self, edits: &[Edit]) {
        *self = Self::new(Document::new(self.document.name(), &self.document.edited(edits)));
    }

    pub fn replace(&mut self, span: impl Into<Span>, text: impl Into<String>) {
        self.apply(&[Edit { span: span.into(), text: text.into() }]);
    }

    /// In the quotes that the file uses first.
    pub fn string(&self, name: &str) -> String {
        let items = self.statements.iter().flat_map(Statement::items);
        let first = items.map(|item| self.at(item.span)).find(|written| written.starts_with(['"', '\'']));
        quoted_like(first.unwrap_or_default(), name)
    }

    pub fn key(&self, name: &str) -> String {
        if is_bare_key(name) { name.to_owned() } else { self.string(name) }
    }

    fn line_start(&self, offset: usize) -> usize {
        self.document.text()[..offset].rfind('\n').map_or(0, |at| at + 1)
    }

    pub fn line_end(&self, offset: usize) -> usize {
        let text = self.document.text();
        text[offset..].find('\n').map_or(text.len(), |at| offset + at)
    }

    /// The blanks before `offset`, if its line has nothing else there.
    fn indent(&self, offset: usize) -> Option<&str> {
        Some(&self.document.text()[self.line_start(offset)..offset]).filter(|before| before.trim().is_empty())
    }

    /// The comma that follows `offset`, past any comments.
    fn comma_after(&self, offset: usize) -> Option<usize> {
        let is_layout =
            |kind| matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment);
        let next =
            Source::new(&self.document.text()[offset..]).lex().find(|token| !is_layout(token.kind()))?;
        (next.kind() == TokenKind::Comma).then(|| offset + next.span().start())
    }

    pub fn comments(&self, span: Span) -> Vec<String> {
        let written = self.at(span);
        let comments = Source::new(written).lex().filter(|token| token.kind() == TokenKind::Comment);
        comments.map(|token| written[token.span().start()..token.span().end()].to_owned()).collect()
    }

    /// For what has its lines to itself: the comment lines right above it, itself, and what ends its line
    /// after any comma.
    pub fn with_comments(&self, span: Span) -> Option<[Span; 3]> {
        self.indent(span.start)?;
        let (own_line, end) = (self.line_start(span.start), self.line_end(span.end));
        let rest = self.at((span.end..end).into());
        let rest = rest.trim_start_matches(BLANKS).strip_prefix(',').unwrap_or(rest);
        if !rest.trim().is_empty() && !rest.trim().starts_with('#') {
            return None;
        }
        let mut start = own_line;
        while start > 0 && self.is_a_comment_line(self.line_start(start - 1)) {
            start = self.line_start(start - 1);
        }
        // Comments that open the file are about all of it.
        let start = if start == 0 { own_line } else { start };
        Some([(start..own_line).into(), span, (end - rest.len()..end).into()])
    }

    fn is_a_comment_line(&self, start: usize) -> bool {
        let mut items = self.statements.iter().flat_map(Statement::items);
        self.document.text()[start..].trim_start_matches(BLANKS).starts_with('#')
            && !items.any(|item| item.span.start < start && start < item.span.end)
    }

    /// All that [`with_comments`](Self::with_comments) gives, as one span.
    pub fn whole_lines(&self, span: Span) -> Option<Span> {
        self.with_comments(span).map(|[above, _, after]| (above.start..after.end).into())
    }

    /// Adds an entry after `last`, in a list or an inline table. If `last` has a line, so does it.
    fn append(&mut self, last: Span, entry: &str) {
        let (comma, line_end) = (self.comma_after(last.end), self.line_end(last.end));
        let rest = self.at((last.end..line_end).into()).trim_start_matches([' ', '\t', ',']);
        let ends_its_line =
            (rest.is_empty() || rest.starts_with('#')) && comma.is_none_or(|comma| comma < line_end);
        match (self.indent(last.start).filter(|_| ends_its_line).map(str::to_owned), comma) {
            (Some(indent), Some(_)) => self.replace(line_end..line_end, format!("\n{indent}{entry},")),
            (Some(indent), None) => {
                self.replace(line_end..line_end, format!("\n{indent}{entry}"));
                self.replace(last.end..last.end, ",");
            }
            (None, _) => self.replace(last.end..last.end, format!(", {entry}")),
        }
    }

    /// Deletes `span`, and its line if that leaves nothing there. Comments inside it stay, a line each.
    fn cut(&mut self, span: Span) {
        let (start, end) = (self.line_start(span.start), self.line_end(span.end));
        let indent = self.indent(span.start).map(str::to_owned);
        let kept: String = self.comments(span).iter().map(|comment| format!("{comment}\n")).collect();
        let after = self.at((span.end..end).into()).trim_start_matches(BLANKS);
        let length = self.document.text().len();
        match indent {
            Some(_) if after.is_empty() && end == length && kept.is_empty() => {
                self.replace(start.saturating_sub(1)..end, "")
            }
            Some(_) if after.is_empty() => self.replace(start..length.min(end + 1), kept),
            None if after.is_empty() => {
                let before = self.at((start..span.start).into()).trim_end_matches(BLANKS).len();
                self.replace(
                    start + before..end,
                    if kept.is_empty() { kept } else { format!(" {}", kept.trim_end()) },
                );
            }
            _ => self.replace(span.start..end - after.len(), kept),
        }
    }

    /// Takes an entry out of a list or an inline table, with one comma.
    fn cut_entry(&mut self, entry: Span, previous: Option<Span>) {
        let own_comma = self.comma_after(entry.end);
        let after = |offset| self.document.text()[offset..].trim_start_matches(BLANKS);
        match (own_comma, previous) {
            (Some(comma), Some(previous))
                if self.indent(entry.start).is_none() && after(comma + 1).starts_with([']', '}']) =>
            {
                self.cut_between(previous.end, entry.end);
            }
            (Some(comma), _) => self.cut((entry.start..comma + 1).into()),
            (None, Some(previous)) if self.indent(entry.start).is_none() => {
                self.cut_between(previous.end, entry.end)
            }
            (None, previous) => {
                let comma = previous.and_then(|previous| self.comma_after(previous.end));
                self.cut(entry);
                comma.into_iter().for_each(|comma| self.replace(comma..comma + 1, ""));
            }
        }
    }

    fn cut_between(&mut self, start: usize, end: usize) {
        let kept: String =
            self.comments((start..end).into()).iter().map(|comment| format!(" {comment}\n")).collect();
        self.replace(start..end, kept);
    }

    /// Whether the file writes a list of one name without brackets, leaving `except` aside.
    fn prefers_lone_names(&self, except: Span) -> bool {
        let others =
            || self.lists_of_references().filter(|list| list.span != except && list.items().len() == 1);
        let is_list = |list: &&Statement| list.format_key().is_some_and(|key| key.references);
        let lone = others().filter(is_list).filter(|list| matches!(list.value, Value::Lone(_))).count();
        2 * lone > others().filter(is_list).count()
    }

    /// Adds `name` to the list at `path`, which is made if it is not there.
    pub fn add_item(&mut self, path: &[&str], name: &str) {
        let Some(list) = self.find(path) else {
            let item = self.string(name);
            let is_lone = self.prefers_lone_names(Span::default());
            return self.put(path, &if is_lone { item } else { format!("[{item}]") });
        };
        let Some(last) = list.items().last().map(|item| item.span) else {
            let inside = list.value_span.start + 1;
            return self.replace(inside..inside, self.string(name));
        };
        let item = quoted_like(self.at(last), name);
        match list.value {
            Value::Lone(_) => self.replace(last, format!("[{}, {item}]", self.at(last))),
            _ => self.append(last, &item),
        }
    }

    /// Takes entry number `position` out of the list at `path`, which may be left empty.
    pub fn remove_item(&mut self, path: &[&str], position: usize) {
        let Some(list) = self.find(path) else { return };
        let is_one_line = !self.at(list.value_span).contains('\n');
        match list.items() {
            [_] if is_one_line || matches!(list.value, Value::Lone(_)) => self.replace(list.value_span, "[]"),
            items @ [_, _] if is_one_line && path.len() > 1 && self.prefers_lone_names(list.span) => {
                self.replace(list.value_span, self.at(items[1 - position].span).to_owned());
            }
            items => {
                self.cut_entry(items[position].span, position.checked_sub(1).map(|before| items[before].span))
            }
        }
    }

    /// Adds a key that the file lacks, beside its nearest relative.
    pub fn put(&mut self, path: &[&str], value: &str) {
        if path[0] == "layers" {
            self.make_layers_tables();
        }
        let keys: Vec<String> = path.iter().map(|key| self.key(key)).collect();
        let line = |from: usize| format!("{} = {value}", keys[from..].join("."));
        for shared in (1..path.len()).rev() {
            let is_sibling = |other: &&Statement| {
                other.is_under(&path[..shared])
                    && other.path.len() > shared
                    && other.inherited <= shared
                    && !other.is_section()
            };
            match (self.statements.iter().rfind(is_sibling).cloned(), self.find(&path[..shared])) {
                (Some(sibling), _) if sibling.is_inline => {
                    return self.append(sibling.span, &line(sibling.inherited));
                }
                (Some(sibling), _) => return self.add_line(sibling.span, &line(sibling.inherited)),
                (None, Some(table @ Statement { value: Value::InlineTable, .. })) => {
                    let inside = self.at(table.value_span).trim_matches(['{', '}', ' ']);
                    return self.replace(table.value_span, format!("{{ {} {inside}}}", line(shared)));
                }
                (None, Some(section)) if shared + 1 == path.len() => {
                    return self.add_line(section.span, &line(shared));
                }
                _ => {}
            }
        }
        self.add_section(&path[..path.len() - 1], &format!("\n{}", line(path.len() - 1)));
    }

    /// Adds a header and `body` after the last statement of the same kind, or else of the file.
    pub fn add_section(&mut self, path: &[&str], body: &str) {
        let keys: Vec<String> = path.iter().map(|key| self.key(key)).collect();
        let whole_lines = || self.statements.iter().filter(|statement| !statement.is_inline);
        let last = whole_lines().rfind(|other| other.is_under(&path[..1])).or(whole_lines().next_back());
        let end = self.line_end(last.map_or(0, |last| last.span.end));
        self.replace(end..end, format!("\n\n[{}]{body}", keys.join(".")));
    }

    fn add_line(&mut self, after: Span, line: &str) {
        let end = self.line_end(after.end);
        self.replace(end..end, format!("\n{}{line}", self.indent(after.start).unwrap_or_default()));
    }

    /// Turns `layers = [..]` into a `[layers]` section, after the last of the settings.
    fn make_layers_tables(&mut self) {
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
            self.replace(last_end..last_end, format!("\n\n{section}"));
            self.replace(start..end + 1, "");
        }
    }

    /// Deletes all at and under `path`, and any table that only grouped it.
    pub fn delete(&mut self, path: &[&str]) {
        let is_outermost =
            |it: &&Statement| it.is_under(path) && (!it.is_inline || it.inherited < path.len());
        while let Some(statement) = self.statements.iter().rfind(is_outermost).cloned() {
            self.delete_statement(&statement, path);
        }
        let parent = &path[..path.len() - 1];
        let is_only_a_group = parent.len() == 1 || parent.first() == Some(&"pairs");
        let has_more = |it: &Statement| it.is_under(parent) && it.path.len() > parent.len();
        if is_only_a_group && !self.statements.iter().any(has_more) {
            self.delete(parent);
        }
    }

    fn delete_statement(&mut self, statement: &Statement, path: &[&str]) {
        let others = || self.statements.iter().filter(|other| other.span != statement.span);
        // `layers.a.ignores = ".."` may be all that declares the layer.
        if path.len() == 3 && path[0] == "layers" && !others().any(|other| other.is_under(&path[..2])) {
            let kept: String =
                self.comments(statement.span).iter().map(|comment| format!("\n{comment}")).collect();
            return self.replace(statement.path[1].span.end..statement.span.end, format!(" = {{}}{kept}"));
        }
        if !statement.is_inline {
            let start = self.line_start(statement.span.start);
            self.cut(statement.span);
            return self.close_gap(start);
        }
        let table = &statement.keys()[..statement.inherited];
        let mut siblings = others()
            .filter(|other| other.is_inline && other.inherited == table.len() && other.is_under(table));
        let is_alone = siblings.clone().next().is_none();
        let previous = siblings.rfind(|other| other.span < statement.span).map(|other| other.span);
        match self.find(table).map(|table| table.value_span) {
            Some(braces) if is_alone && self.comments(braces).is_empty() => self.replace(braces, "{}"),
            _ => self.cut_entry(statement.span, previous),
        }
    }

    /// Where a line was deleted, two empty lines become one, and none ends the file.
    fn close_gap(&mut self, at: usize) {
        let text = self.document.text();
        let Some((before, after)) = text.split_at_checked(at.min(text.len())) else { return };
        if (before.ends_with("\n\n") && (after.is_empty() || after.starts_with('\n')))
            || (at > text.len() && before.ends_with('\n'))
        {
            self.replace(before.len() - 1..before.len(), "");
        }
    }
}

/// `name` as a string, in the quotes of `model` if they can hold it.
pub fn quoted_like(model: &str, name: &str) -> String {
    let lines: Vec<String> = name.split('\n').map(string_literal).collect();
    let basic =
        format!("\"{}\"", Vec::from_iter(lines.iter().map(|line| &line[1..line.len() - 1])).join("\\n"));
    let is_plain = !name.contains('\'') && basic.len() == name.len() + 2;
    if model.starts_with('\'') && is_plain { format!("'{name}'") } else { basic }
}
