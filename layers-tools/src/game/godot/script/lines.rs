//! Splits a script into lines of code.

use super::words::first_name;
use crate::number::SOFT_BREAK;

/// Only the start of a long line is read, so that a line of data costs little time.
const LONGEST: usize = 2000;
/// A statement is followed for this many lines.
const MAX_CONTINUATIONS: usize = 20;

/// `code` has no comments. Each line keeps its number.
pub fn split(code: &str) -> Vec<&str> {
    let shortened = |line| str::char_indices(line).nth(LONGEST).map_or(line, |(end, _)| &line[..end]);
    code.split(['\n', SOFT_BREAK])
        .map(|line| if line.len() > LONGEST { shortened(line) } else { line }.trim_end())
        .collect()
}

/// For each line, whether it ends in a `\` or inside a long string.
pub fn soft_breaks(code: &str) -> Vec<bool> {
    code.matches(['\n', SOFT_BREAK]).map(|end| end != "\n").collect()
}

/// The whole statement that starts at the line `first`, and whether it has more than one line.
pub fn statement(lines: &[&str], soft_breaks: &[bool], first: usize, is_c_sharp: bool) -> (String, bool) {
    let mut text = String::new();
    for (position, line) in lines.iter().enumerate().skip(first).take(MAX_CONTINUATIONS) {
        text += line.trim();
        let is_open = text.matches(['(', '[']).count() > text.matches([')', ']']).count();
        let is_a_heading = ["if", "else", "for", "foreach", "while"].contains(&first_name(&text));
        let lacks_its_end = is_c_sharp && !text.ends_with([';', '{', '}', ',']) && !is_a_heading;
        if !(is_open || lacks_its_end || soft_breaks.get(position) == Some(&true)) {
            return (text, position > first);
        }
        text.push(' ');
    }
    (text, true)
}
