//! Reads the macro's arguments. `syn` would cost every user seconds of build time.

use layers_compiler::internal::RustOptions;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

const PATH: &str = "`layers!` takes one path in quotes, like layers!(\"layers.toml\")";
const OPTIONS: &str = "after the path, `layers!` takes `with = [..]` and `derive = [..]`, each at most \
                       once\nhelp: write it like layers!(\"layers.toml\", with = [serde], derive = \
                       [my_game::Inspect])";

pub struct Arguments {
    pub path: String,
    pub span: Span,
    pub options: RustOptions,
    /// The place of each item of `with`, and then of each item of `derive`.
    pub option_spans: Vec<Span>,
}

/// What was expected, and where.
type ArgumentError = (Span, &'static str);

pub fn read(input: TokenStream) -> Result<Arguments, ArgumentError> {
    let mut arguments = split_at_commas(input, PATH)?.into_iter();
    let (path, span) = match &arguments.next().unwrap_or_default()[..] {
        [TokenTree::Literal(literal)] => {
            (unquote(&literal.to_string()).ok_or((literal.span(), PATH))?, literal.span())
        }
        [TokenTree::Literal(_), other, ..] | [other, ..] => return Err((other.span(), PATH)),
        [] => return Err((Span::call_site(), PATH)),
    };
    let (mut with, mut derive) = (None, None);
    for argument in arguments {
        let list = match argument[0].to_string().as_str() {
            "with" if with.is_none() => &mut with,
            "derive" if derive.is_none() => &mut derive,
            _ => return Err((argument[0].span(), OPTIONS)),
        };
        match &argument[1..] {
            [TokenTree::Punct(sign), TokenTree::Group(items)]
                if sign.as_char() == '=' && items.delimiter() == Delimiter::Bracket =>
            {
                *list = Some(split_at_commas(items.stream(), OPTIONS)?);
            }
            rest => return Err((rest.last().unwrap_or(&argument[0]).span(), OPTIONS)),
        }
    }
    let mut option_spans = Vec::new();
    let [with, derive] = [with, derive].map(|items| {
        let mut words = Vec::new();
        for item in items.unwrap_or_default() {
            option_spans.push(item[item.len() - 1].span());
            words.push(text_of(&item));
        }
        words
    });
    Ok(Arguments { path, span, options: RustOptions { with, derive }, option_spans })
}

/// No part may be empty. A trailing comma is allowed.
fn split_at_commas(input: TokenStream, expected: &'static str) -> Result<Vec<Vec<TokenTree>>, ArgumentError> {
    let (mut parts, mut part) = (Vec::new(), Vec::new());
    for token in input {
        match token {
            TokenTree::Punct(comma) if comma.as_char() == ',' && part.is_empty() => {
                return Err((comma.span(), expected));
            }
            TokenTree::Punct(comma) if comma.as_char() == ',' => parts.push(std::mem::take(&mut part)),
            token => unwrap_into(&mut part, token),
        }
    }
    if !part.is_empty() {
        parts.push(part);
    }
    Ok(parts)
}

/// Tokens that came through `macro_rules!` are wrapped in a group with no brackets.
fn unwrap_into(tokens: &mut Vec<TokenTree>, token: TokenTree) {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            group.stream().into_iter().for_each(|inner| unwrap_into(tokens, inner));
        }
        token => tokens.push(token),
    }
}

/// Two words keep a space between them, so that a missing comma does not give one longer name.
fn text_of(tokens: &[TokenTree]) -> String {
    let mut text = String::new();
    for token in tokens {
        if matches!(token, TokenTree::Ident(_)) && text.ends_with(char::is_alphanumeric) {
            text.push(' ');
        }
        let word = token.to_string();
        text += &unquote(&word).unwrap_or(word);
    }
    text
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
    fn reads_options_in_either_order() {
        let input = r#""a", derive = [::a::B, C,], with = [serde, box2d-rs, "boxdd", x y],"#;
        let options = read(input.parse().unwrap()).ok().unwrap().options;
        assert_eq!(options.with, ["serde", "box2d-rs", "boxdd", "x y"]);
        assert_eq!(options.derive, ["::a::B", "C"]);
        for wrong in
            ["with", "with = serde", "with = [,]", "with = [], with = []", "wiht = []", "with: []", ","]
        {
            assert!(read(format!("\"a\", {wrong}").parse().unwrap()).is_err(), "{wrong}");
        }
    }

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
            let read = read(input.parse().unwrap()).ok().map(|arguments| arguments.path);
            assert_eq!(read.as_deref(), expected, "{input}");
        }
    }
}
