//! Splits an expression into numbers, words and marks.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'t> {
    /// Anything that starts with a digit.
    Number(&'t str),
    Word(&'t str),
    Mark(&'t str),
}

impl<'t> Token<'t> {
    pub fn text(self) -> &'t str {
        let (Self::Number(text) | Self::Word(text) | Self::Mark(text)) = self;
        text
    }
}

/// The operators of several characters. A longer operator comes before any operator that it starts with.
const LONG_MARKS: &str = ">>> <<= >>= << >> :: || && ** // -- ++ == != <= >= => -> := |= &= ^= += -= *= /=";

pub fn is_in_word(c: char) -> bool {
    c == '_' || c.is_alphanumeric() || !(c.is_ascii() || c.is_whitespace() || matches!(c, '−' | '’'))
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    tokens_with_offsets(text).into_iter().map(|(_, token)| token).collect()
}

pub fn tokens_with_offsets(text: &str) -> Vec<(usize, Token<'_>)> {
    let long_marks: Vec<&str> = LONG_MARKS.split(' ').collect();
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let run = |goes_on: fn(char) -> bool| &rest[..rest.find(|c| !goes_on(c)).unwrap_or(rest.len())];
        let (token, taken): (fn(_) -> _, _) = if first.is_ascii_digit() {
            (Token::Number, run(|c| is_in_word(c) || c == '\''))
        } else if is_in_word(first) {
            (Token::Word, run(is_in_word))
        } else {
            let long = long_marks.iter().find(|mark| rest.starts_with(**mark));
            (Token::Mark, &rest[..long.map_or(first.len_utf8(), |mark| mark.len())])
        };
        tokens.push((text.len() - rest.len(), if taken == "−" { Token::Mark("-") } else { token(taken) }));
        rest = rest[taken.len()..].trim_start();
    }
    tokens
}

/// Whether `text` has a word in it, which may be a layer's name.
pub fn mentions_a_name(text: &str) -> bool {
    tokens(text).iter().any(|token| matches!(token, Token::Word(word) if integer_type(&[word]).is_none()))
}

#[derive(Clone, Copy)]
pub struct IntegerType {
    pub bits: u32,
    pub is_signed: bool,
}

/// The type that these words name in C, C++, Java, C#, Rust or Go.
pub fn integer_type(words: &[&str]) -> Option<IntegerType> {
    let mut found = None;
    let mut is_unsigned = false;
    for word in words {
        let lower = word.to_ascii_lowercase();
        let name = lower.strip_suffix("_t").unwrap_or(&lower);
        let signed_name = name.strip_prefix('u').unwrap_or(name);
        is_unsigned |= signed_name != name;
        let bits = match signed_name {
            "nsigned" | "signed" | "int" => found.unwrap_or(32),
            "int8" | "i8" | "8" | "sbyte" => 8,
            "short" | "int16" | "i16" | "16" => 16,
            "int32" | "i32" | "32" => 32,
            "long" | "int64" | "i64" | "64" => 64,
            _ => return None,
        };
        found = Some(bits);
    }
    found.map(|bits| IntegerType { bits, is_signed: !is_unsigned })
}
