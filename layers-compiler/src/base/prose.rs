//! Puts users' text and lists into sentences.

/// Whether a character could move the cursor, break a line or reorder the text around it.
pub fn is_disruptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// `text` with disruptive characters written as escapes, such as `\u{1b}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_disruptive(c) {
            shown += &c.escape_default().to_string();
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Like [`visible`], but shortens a text that is longer than any name can be.
pub fn brief(text: &str) -> String {
    match text.char_indices().nth(crate::base::limits::NAME_CHARS) {
        Some((end, _)) => visible(&text[..end]) + "…",
        None => visible(text),
    }
}

pub fn quoted(text: &str) -> String {
    format!("`{}`", brief(text))
}

/// `a, b and c`, with `last` as the joining word.
pub fn list(items: impl IntoIterator<Item = String>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        None => "nothing".to_owned(),
        Some(only) if items.is_empty() => only,
        Some(end) => format!("{} {last} {end}", items.join(", ")),
    }
}

/// A list with "and". It names the first twelve items, and only counts the others.
pub fn abridged(mut items: Vec<String>) -> String {
    const SHOWN: usize = 12;
    if items.len() > SHOWN + 1 {
        let more = items.split_off(SHOWN).len();
        items.push(format!("{more} more"));
    }
    list(items, "and")
}

/// `1 layer`, `2 layers`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `bit 3`, `bits 0, 4 to 9`.
pub fn bit_list(bits: u64) -> String {
    let mut runs = Vec::new();
    let mut start = bits.trailing_zeros();
    while start < u64::BITS {
        let length = (bits >> start).trailing_ones();
        runs.push(match length {
            1 => start.to_string(),
            2 => format!("{start}, {}", start + 1),
            _ => format!("{start} to {}", start + length - 1),
        });
        let end = start + length;
        start = end + bits.checked_shr(end).unwrap_or(0).trailing_zeros();
    }
    format!("bit{} {}", if bits.count_ones() == 1 { "" } else { "s" }, runs.join(", "))
}

/// `text` as a string of TOML, or of TypeScript.
pub fn string_literal(text: &str) -> String {
    format!("\"{}\"", escape_disruptive(&text.replace('\\', "\\\\").replace('"', "\\\"")))
}

/// Indented JSON that is safe to print. serde_json alone leaves some control characters unescaped.
#[cfg(feature = "json")]
pub fn json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key is a string");
    let mut escaped = String::with_capacity(json.len() + 1);
    escaped.extend(json.lines().map(|line| escape_disruptive(line) + "\n"));
    escaped
}

/// The result is valid inside a string of TOML, JSON or TypeScript.
pub fn escape_disruptive(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_disruptive(c) {
            escaped += &format!("\\u{:04X}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Whether TOML accepts `text` as a key without quotes.
pub fn is_bare_key(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
}

/// `text` as a TOML key, quoted only where it must be.
pub fn toml_key(text: &str) -> String {
    if is_bare_key(text) { text.to_owned() } else { string_literal(text) }
}

/// `text` on one line, escaped so that Markdown shows it literally.
pub fn markdown(text: &str) -> String {
    let chars: Vec<char> = visible(text.trim()).chars().collect();
    let leading_digits = chars.iter().position(|c| !c.is_ascii_digit());
    let in_word = |at: Option<usize>| at.and_then(|at| chars.get(at)).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (at, &c) in chars.iter().enumerate() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '_' if in_word(at.checked_sub(1)) && in_word(Some(at + 1)) => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '~' | '|' | '$' => escaped += &format!("\\{c}"),
            '-' | '+' | '=' if at == 0 => escaped += &format!("\\{c}"),
            '.' | ')' if at > 0 && Some(at) == leading_digits => escaped += &format!("\\{c}"),
            c => escaped.push(c),
        }
    }
    escaped
}

/// A name as Markdown code, or as escaped text if a code span cannot contain the name.
pub fn markdown_name(name: &str) -> String {
    // A table would split at `|`, even inside code.
    if name.contains(['`', '|', '<']) { markdown(name) } else { format!("`{}`", visible(name)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_keep_text_as_text() {
        assert_eq!(visible("a\u{1b}[2J\u{202E}\n"), r"a\u{1b}[2J\u{202e}\n");
        assert_eq!(markdown("1. <b>*a_b*</b> ```"), r"1\. &lt;b&gt;\*a_b\*&lt;/b&gt; \`\`\`");
        assert_eq!(markdown_name("a|b"), r"a\|b");
        assert_eq!(toml_key("a \"b\\"), r#""a \"b\\""#);
    }
}
