//! Reads the macro's one string literal. `syn` would cost every user seconds of build time.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

/// The string and its place, or the place where one was expected.
pub fn path(input: TokenStream) -> Result<(String, Span), Span> {
    let mut tokens = input.into_iter();
    let path = match tokens.next().ok_or_else(Span::call_site)? {
        // A literal that came through `macro_rules!` is wrapped like this.
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => path(group.stream())?,
        TokenTree::Literal(literal) => (unquote(&literal.to_string()).ok_or(literal.span())?, literal.span()),
        other => return Err(other.span()),
    };
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    match tokens.next().filter(|token| !is_comma(token)).or_else(|| tokens.next()) {
        Some(extra) => Err(extra.span()),
        None => Ok(path),
    }
}

fn unquote(literal: &str) -> Option<String> {
    fn between_quotes(text: &str) -> Option<&str> {
        text.strip_prefix('"')?.strip_suffix('"')
    }
    if let Some(raw) = literal.strip_prefix('r') {
        return between_quotes(raw.trim_matches('#')).map(String::from);
    }
    let mut rest = between_quotes(literal)?;
    let mut text = String::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        text += before;
        let code_point = |hex: &str| char::from_u32(u32::from_str_radix(&hex.replace('_', ""), 16).ok()?);
        let (c, length) = match escape.chars().next()? {
            '\n' => {
                rest = escape.trim_start();
                continue;
            }
            'n' => ('\n', 1),
            'r' => ('\r', 1),
            't' => ('\t', 1),
            '0' => ('\0', 1),
            'x' => (code_point(escape.get(1..3)?)?, 3),
            'u' => escape.find('}').and_then(|end| Some((code_point(escape.get(2..end)?)?, end + 1)))?,
            c => (c, c.len_utf8()),
        };
        text.push(c);
        rest = &escape[length..];
    }
    Some(text + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling_of_a_string() {
        for (input, expected) in [
            (r#""a b.toml""#, Some("a b.toml")),
            (r#""a.toml","#, Some("a.toml")),
            (r##"r#"a\"b"#"##, Some(r#"a\"b"#)),
            (r#""a\\b\x41\u{D50C}\"""#, Some("a\\bA플\"")),
            ("\"a\\\n    b\"", Some("ab")),
            (r#"b"a""#, None),
            (r#""a" "b""#, None),
            (r#""a", "b""#, None),
            ("7", None),
            ("", None),
        ] {
            let read = path(input.parse().unwrap()).ok().map(|(path, _)| path);
            assert_eq!(read.as_deref(), expected, "{input}");
        }
    }
}
