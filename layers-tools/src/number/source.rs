//! Finds what may be constants in a game's source, whatever its language.

use super::token::{Token, is_in_word, tokens};

/// Stands for a line break after a backslash: a space that still counts as a line.
const CONTINUED: char = '\u{B}';

pub struct Definition {
    pub name: String,
    /// The enum, class or table that it is in.
    pub scope: String,
    pub line: usize,
    pub value: Value,
}

pub enum Value {
    Expression(String),
    /// A bare member of an enum: one more than the definition at this position, or else 0.
    After(Option<usize>),
}

#[derive(Default)]
struct Block {
    name: String,
    is_enum: bool,
    last_member: Option<usize>,
}

pub fn definitions(source: &str) -> Vec<Definition> {
    let code = without_comments(source);
    let (mut found, mut blocks) = (Vec::new(), Vec::<Block>::new());
    let (mut line, mut before) = (1, "");
    for (statement, end) in statements(&code) {
        let first_line = line
            + statement[..statement.len() - statement.trim_start().len()].matches(['\n', CONTINUED]).count();
        line += statement.matches(['\n', CONTINUED]).count() + usize::from(end == '\n');
        let statement = statement.trim();
        if end == '{' {
            // The brace may be on a line of its own.
            blocks.push(block(if statement.is_empty() { before } else { statement }));
        } else if let Some((name, value)) = definition(statement, blocks.last()) {
            let scope = blocks.last().map(|block| block.name.clone()).unwrap_or_default();
            blocks.last_mut().into_iter().for_each(|block| block.last_member = Some(found.len()));
            found.push(Definition { name: name.to_owned(), scope, line: first_line, value });
        }
        if end == '}' {
            blocks.pop();
        }
        before = statement;
    }
    found
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
}

fn block(head: &str) -> Block {
    const KINDS: [&str; 7] = ["enum", "class", "struct", "namespace", "mod", "object", "interface"];
    let after_kind = words(head).skip_while(|word| !KINDS.contains(word)).find(|word| !KINDS.contains(word));
    let name = after_kind.or_else(|| words(head.split('=').next()?).next_back());
    let is_enum = words(head).any(|word| word == "enum") && !head.trim_end().ends_with(')');
    Block { name: name.unwrap_or_default().to_owned(), is_enum, last_member: None }
}

fn definition<'s>(statement: &'s str, block: Option<&Block>) -> Option<(&'s str, Value)> {
    if let Some(directive) = statement.strip_prefix('#') {
        let rest = directive.strip_prefix("define")?.trim_start();
        let (name, value) = rest.split_at(rest.find(|c| !is_in_word(c))?);
        return value
            .starts_with(char::is_whitespace)
            .then(|| (name, Value::Expression(value.trim().to_owned())));
    }
    let Some((left, right)) = statement.split_once('=') else {
        let block = block?;
        return match tokens(statement)[..] {
            [Token::Word(name)] if block.is_enum => Some((name, Value::After(block.last_member))),
            // A JavaScript object's `NAME: 2`, but not a struct's `name: u16`.
            [Token::Word(name), Token::Mark(":"), ..] if name == name.to_uppercase() => {
                Some((name, Value::Expression(statement.split_once(':')?.1.trim().to_owned())))
            }
            _ => None,
        };
    };
    if right.starts_with(['=', '>']) || left.ends_with(['!', '<', '>']) || left.contains('(') {
        return None;
    }
    let left = left.trim_end().trim_end_matches("<const>").trim_end_matches(':');
    let typed = left
        .char_indices()
        .find(|&(at, c)| c == ':' && !left[at + 1..].starts_with(':') && !left[..at].ends_with(':'));
    let (declared, of_type) = left.split_at(typed.map_or(left.len(), |(at, _)| at));
    let is_rust =
        matches!(of_type.trim_matches([':', ' ']), "u8" | "u16" | "u32" | "u64" | "i16" | "i32" | "i64");
    let right = if is_rust { right.trim().replace('!', "~") } else { right.trim().to_owned() };
    // `mask |= 4` makes a variable of `mask`, so it is kept as something that cannot be worked out.
    let value = if declared.trim_end().ends_with(is_in_word) { right } else { statement.to_owned() };
    Some((words(declared).next_back()?, Value::Expression(value)))
}

/// Each with the character that ends it.
fn statements(code: &str) -> Vec<(&str, char)> {
    const GO_ON: [char; 8] = ['|', '&', '^', '+', '-', '<', '~', '='];
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    // The last character of this statement that is not a space, and the next one after this line.
    let (mut last, mut next_at) = (' ', 0);
    for (at, c) in code.char_indices().chain([(code.len(), ';')]) {
        match c {
            // Go's `const (` opens a list of statements.
            '(' if code[start..at].trim_end().ends_with("const") => start = at + 1,
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '\n' if next_at <= at => next_at = code.len() - code[at..].trim_start().len(),
            _ => {}
        }
        let goes_on = || depth > 0 || GO_ON.contains(&last) || code[next_at..].starts_with(GO_ON);
        if matches!(c, ';' | '{' | '}') || (c == ',' && depth == 0) || (c == '\n' && !goes_on()) {
            found.push((&code[start..at], c));
            (start, depth, last) = (at + 1, 0, ' ');
        } else if !c.is_whitespace() {
            last = c;
        }
    }
    found
}

/// Comments become spaces, and a string one `"`. Every line keeps its number.
fn without_comments(source: &str) -> String {
    let (mut code, mut rest) = (String::new(), source);
    while let Some(c) = rest.chars().next() {
        let through = |opener: usize, closer: &str| {
            rest[opener..].find(closer).map_or(rest.len(), |at| opener + at + closer.len())
        };
        let line_end = || rest.find('\n').unwrap_or(rest.len());
        let after_space = !code.ends_with(|c: char| !c.is_whitespace());
        let (length, stand_in) = if rest.starts_with("/*") {
            (through(2, "*/"), ' ')
        } else if rest.starts_with("--[[") {
            (through(4, "]]"), ' ')
        } else if rest.starts_with("\"\"\"") {
            (through(3, "\"\"\""), '"')
        } else if rest.starts_with("//")
            || (rest.starts_with("--") && after_space)
            || (c == '#' && !rest[1..].starts_with("define"))
        {
            (line_end(), ' ')
        } else if c == '"' || (c == '\'' && !code.ends_with(is_in_word) && !code.ends_with(['&', '<'])) {
            let end = rest[1..]
                .find([c, '\n'])
                .map_or(rest.len(), |at| 1 + at + usize::from(rest[1 + at..].starts_with(c)));
            (end, '"')
        } else if rest.starts_with("\\\n") {
            code.push(CONTINUED);
            rest = &rest[2..];
            continue;
        } else {
            (c.len_utf8(), c)
        };
        code.push(stand_in);
        code.extend(rest[..length].matches('\n').filter(|_| c != '\n'));
        rest = &rest[length..];
    }
    code
}
