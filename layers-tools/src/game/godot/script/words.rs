//! Small helpers for reading a line of code.

pub fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn first_name(text: &str) -> &str {
    text.trim_start().split(|c| !is_name(c)).next().unwrap_or_default()
}

pub fn last_name(text: &str) -> &str {
    text.rsplit(|c| !is_name(c)).next().unwrap_or_default()
}

/// The arguments of a call. `text` starts after its opening bracket.
pub fn arguments(text: &str) -> Vec<&str> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0);
    for (position, c) in text.char_indices() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' if depth > 0 => depth -= 1,
            ',' | ')' if depth == 0 => {
                arguments.push(text[start..position].trim());
                start = position + 1;
                if c == ')' {
                    break;
                }
            }
            _ => {}
        }
    }
    arguments
}
