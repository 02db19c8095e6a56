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

/// Removes the comment of a line. Only the start of a long line is read, so that a line of data costs little
/// time.
pub fn without_comment(line: &str) -> &str {
    const LONGEST: usize = 2000;
    let mut quote = None;
    let end = line.char_indices().find(|&(position, c)| {
        match c {
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        position > LONGEST || (quote.is_none() && (c == '#' || line[position..].starts_with("//")))
    });
    end.map_or(line, |(end, _)| &line[..end]).trim_end()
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
