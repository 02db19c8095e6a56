//! Finds the reasons why the value of a constant may be uncertain. The reader refuses such a name, instead of
//! implementing all rules of the language.

use std::collections::HashSet;

use super::blank::SOFT_BREAK;
use super::statements::Piece;
use crate::number::language::Language;
use crate::number::token::Token::{Mark, Word};

/// For each line of `code`, from 0, whether it is compiled or run only under some condition.
pub fn conditional_lines(code: &str, language: Language) -> Vec<bool> {
    let lines: Vec<&str> = code.split(['\n', SOFT_BREAK]).collect();
    let mut conditional = under_an_if(&lines);
    if matches!(language, Language::C | Language::CSharp | Language::Swift) {
        for (line, is_under_a_directive) in conditional.iter_mut().zip(under_a_directive(&lines)) {
            *line |= is_under_a_directive;
        }
    }
    conditional
}

/// The line of an `if` or a `#[cfg]`, and the lines that are indented under it.
fn under_an_if(lines: &[&str]) -> Vec<bool> {
    let mut conditional = Vec::new();
    let mut indent_of_if = None;
    let mut follows_cfg = false;
    for line in lines {
        let text = line.trim_start();
        let indent = line.len() - text.len();
        let is_inside =
            text.is_empty() || text.starts_with('{') || indent_of_if.is_some_and(|outer| indent > outer);
        if !is_inside {
            let first_word =
                text.trim_start_matches(['}', ' ']).split(|c: char| !c.is_alphanumeric() && c != '_').next();
            let is_cfg = text.starts_with("#[cfg(");
            let is_an_if = matches!(first_word, Some("if" | "elif" | "elseif" | "else"));
            indent_of_if = (is_an_if || is_cfg || follows_cfg).then_some(indent);
            follows_cfg = (is_cfg || follows_cfg) && text.starts_with('#') && text.trim_end().ends_with(']');
        }
        conditional.push(indent_of_if.is_some());
    }
    conditional
}

/// The lines between `#if` and `#endif`, unless that is an include guard.
fn under_a_directive(lines: &[&str]) -> Vec<bool> {
    let directives: Vec<Vec<&str>> = lines.iter().map(|line| directive_words(line)).collect();
    // For each open `#if`, whether it or an outer `#if` is a real condition and not an include guard.
    let mut open: Vec<bool> = Vec::new();
    let mut conditional = Vec::new();
    for (position, words) in directives.iter().enumerate() {
        let is_inside_one = open.last() == Some(&true);
        match words.first().copied() {
            Some("if" | "ifdef" | "ifndef") => {
                open.push(is_inside_one || !is_a_guard(&directives[position..]))
            }
            Some("else" | "elif" | "elseif" | "elifdef" | "elifndef") => {
                open.pop();
                open.push(true);
            }
            Some("endif") => _ = open.pop(),
            _ => {}
        }
        conditional.push(open.last() == Some(&true));
    }
    conditional
}

fn directive_words(line: &str) -> Vec<&str> {
    let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
    directive.split([' ', '\t', '(', ')']).filter(|word| !word.is_empty()).collect()
}

/// `#ifndef BITS_H`, and then `#define BITS_H`.
fn is_a_guard(directives: &[Vec<&str>]) -> bool {
    let (["ifndef", tested] | ["if", "!defined", tested]) = directives[0][..] else { return false };
    let next = directives[1..].iter().find(|words| !words.is_empty());
    next.is_some_and(|words| matches!(words[..], ["define", name] | ["define", name, "1"] if name == tested))
}

/// Every word of the file's `import`, `use` and `using` statements.
pub fn imported_names(pieces: &[Piece<'_>], language: Language) -> HashSet<String> {
    let keyword = match language {
        Language::Rust => "use",
        Language::C | Language::CSharp => "using",
        _ => "import",
    };
    let mut names = HashSet::new();
    // Inside an import, the number of open brackets.
    let mut depth = None;
    for piece in pieces {
        if depth == Some(0) && piece.indent.is_some() {
            depth = None;
        }
        match (piece.token, depth) {
            (Word(word), None) if word == keyword => depth = Some(0_usize),
            (Word(word), Some(_)) => _ = names.insert(word.to_owned()),
            (Mark("{" | "("), Some(open)) => depth = Some(open + 1),
            (Mark("}" | ")"), Some(open)) => depth = Some(open.saturating_sub(1)),
            (Mark(";"), _) => depth = None,
            _ => {}
        }
    }
    names
}

/// The tables that the code changes in a way that names no member: `Bits[key] = 2`, or `Object.assign(Bits,
/// more)`.
pub fn changed_tables<'c>(pieces: &[Piece<'c>]) -> HashSet<&'c str> {
    let mut tables = HashSet::new();
    // For each `[` that is open, the word before it.
    let mut indexed = Vec::new();
    for (position, piece) in pieces.iter().enumerate() {
        let before = pieces[..position].last().map(|piece| piece.token);
        let after = pieces.get(position + 1).map(|piece| piece.token);
        match (before, piece.token, after) {
            (_, Mark("["), _) => indexed.push(before.map_or("", |token| token.text())),
            (_, Mark("]"), Some(Mark("=" | "|=" | "&=" | "^=" | "+=" | "-=" | "*=" | "<<="))) => {
                tables.extend(indexed.pop())
            }
            (_, Mark("]"), _) => _ = indexed.pop(),
            (Some(Word("assign" | "rawset" | "setattr")), Mark("("), Some(Word(table))) => {
                _ = tables.insert(table)
            }
            _ => {}
        }
    }
    tables
}
