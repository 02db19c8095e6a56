//! Explains to a designer why a line is not valid TOML.

use toml::de::Error;
use toml_parser::lexer::TokenKind;

use super::syntax_places::{first_of_duplicate, unclosed_bracket};
use crate::base::diagnostic::Finding;
use crate::base::document::{Document, Span};
use crate::base::prose::{brief, is_bare_key, quoted};

/// Returns the explanation, and the place where it should be shown.
pub(super) fn explain(document: &Document, error: &Error, span: Span) -> (Span, Finding) {
    let (text, line) = (document.text(), document.line_at(span.start));
    let mut finding = foreign_text(document, error, span).or_else(|| foreign_punctuation(line.text));
    let is_duplicate = ["duplicate key", "cannot extend"].iter().any(|words| error.message().contains(words));
    if finding.is_none() && is_duplicate {
        let first = first_of_duplicate(&text[..line.start + line.text.len()], span);
        let duplicate = duplicate(error.message(), text.get(span.start..span.end).unwrap_or_default());
        finding =
            Some(first.into_iter().fold(duplicate, |finding, first| finding.also(first, "the first one")));
    }
    // An unclosed string hides the closing bracket on its line.
    let bracket =
        (finding.is_none() && !has_open_string(line.text)).then(|| unclosed_bracket(text, span)).flatten();
    match bracket {
        Some(bracket) => (bracket, unclosed(&text[bracket.start..bracket.end])),
        None => (span, finding.unwrap_or_else(|| missing_piece(document, error, span))),
    }
}

fn duplicate(said: &str, key: &str) -> Finding {
    if said.contains("duplicate key") {
        let help = "A key or a [section] can appear only once. Move the contents of the second one into \
            the first one, and then delete the second one.";
        return Finding::new(format!("{} is written twice", quoted(key)), "the second one", help);
    }
    Finding::new(
        format!("{} already has a value, so it cannot also be a section", quoted(key)),
        "used as a section here",
        "Declare all layers in the same way. If any layer needs a [layers.name] section, give each layer a \
         section, and delete the `layers = [...]` list.",
    )
}

fn unclosed(opener: &str) -> Finding {
    let (closer, what) = if opener == "[" { ("]", "list or title") } else { ("}", "entry") };
    Finding::new(
        format!("this `{opener}` is never closed"),
        "opened here",
        format!("Add a `{closer}` where the {what} ends."),
    )
}

/// Finds comments and line ends that are written as in other languages.
fn foreign_punctuation(line: &str) -> Option<Finding> {
    let bare = outside_strings(line).replace("://", "");
    let is_comment = |mark: &&str| match *mark {
        "--" => bare.trim_start().starts_with("--") || bare.contains(" --"),
        ";" => bare.trim_start().starts_with(';'),
        mark => bare.contains(mark),
    };
    if let Some(mark) = ["//", "/*", "--", ";"].into_iter().find(is_comment) {
        let message = format!("`{mark}` does not start a comment here");
        return Some(Finding::new(
            message,
            "not understood",
            "Start a comment with #. The comment ends at the end of the line.",
        ));
    }
    let is_closed = |text: &str| text.matches(['[', '{']).count() <= text.matches([']', '}']).count();
    let (mark, help) = match bare.split_once(';') {
        Some((before, _)) if !is_closed(before) => (';', "Separate the names of a list with commas."),
        Some(_) => (';', "Delete this character. Each entry has its own line, and a comment starts with #."),
        None if bare.contains('=') && bare.trim_end().ends_with(',') && is_closed(&bare) => (
            ',',
            "Delete the comma at the end of the line. Several names go in brackets, like [\"enemy\", \
             \"coin\"].",
        ),
        None => return None,
    };
    Some(Finding::new(format!("the `{mark}` on this line does not belong in TOML"), "not understood", help))
}

/// Finds text that pasting, merging or another program has left in a file.
fn foreign_text(document: &Document, error: &Error, span: Span) -> Option<Finding> {
    let line = document.line_at(span.start);
    let said = error.message();
    let culprit = document.text().get(span.start..span.end).unwrap_or_default();
    let bare = outside_strings(line.text);
    let is_marker = |marker: &&str| line.text.starts_with(marker);

    Some(if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(is_marker) {
        Finding::new(
            "this file has a merge conflict that was not resolved",
            "a merge-conflict marker",
            "Keep the lines that you want, then delete the lines that start with <<<<<<<, ======= and \
             >>>>>>>.",
        )
    } else if line.text.trim_start().starts_with("```") {
        Finding::new(
            "this line is a code fence, left over from a chat message or a web page",
            "not part of the file",
            "Delete each line that starts with ```.",
        )
    } else if ["true", "false"].iter().any(|word| culprit != *word && culprit.eq_ignore_ascii_case(word)) {
        let help = format!("Write {}.", culprit.to_ascii_lowercase());
        Finding::new(format!("{} must be in lower case", quoted(culprit)), "not understood", help)
    } else if said.contains("escape") {
        let help = "To keep a backslash in the text, write it twice: \\\\";
        Finding::new(
            "a backslash inside quotes starts an escape, and this one is not valid",
            "not an escape",
            help,
        )
    } else if has_curly_quote(line.text, &bare) {
        Finding::new(
            "this line has curly quotes, and TOML needs straight ones",
            "not understood",
            "Word processors and chat programs replace straight quotes with curly quotes. Type each quote \
             on this line again as \".",
        )
    } else if let Some(space) = bare.chars().find(|&c| is_odd_space(c)) {
        Finding::new(
            format!(
                "this line has an invisible character (U+{:04X}) that is not a plain space",
                u32::from(space)
            ),
            "not understood",
            "Such characters often come with text that is pasted from a web page. Type the line again.",
        )
    } else {
        return None;
    })
}

fn missing_piece(document: &Document, error: &Error, span: Span) -> Finding {
    let (line, said) = (document.line_at(span.start), error.message());
    let culprit = document.text().get(span.start..span.end).unwrap_or_default();
    let bare = outside_strings(line.text);
    let is_after_equals =
        document.text().get(line.start..span.start).is_some_and(|before| before.trim_end().ends_with('='));
    if is_after_equals && culprit.trim().is_empty() {
        Finding::new(
            "there is nothing after this `=`",
            "a value is needed here",
            "Write the value on the same line: a name such as \"enemy\", or a list such as [\"enemy\", \
             \"coin\"]. For an empty list, write []. For a layer with no keys, write {}.",
        )
    } else if let Some(word) = unquoted_word(&bare)
        .or((said.contains("must be quoted") && !culprit.is_empty() && !bare.contains('"'))
            .then_some(culprit))
    {
        Finding::new(
            format!("{} is missing its quotes", quoted(word)),
            "not understood",
            format!(
                "Write it as \"{}\". A name in a list always needs quotes. Before `=` or in a [section], a \
                 name needs quotes if it has a space, `@`, `*` or a letter outside A to Z.",
                brief(word)
            ),
        )
    } else if has_open_string(line.text) || said.contains("basic string") || said.contains("literal string") {
        Finding::new(
            "the text on this line is missing a quote",
            brief(said),
            "Put a quote at both ends of each name, as in \"player\".",
        )
    } else {
        Finding::new(
            format!("this is not valid TOML: {}", brief(said)),
            "not understood from here",
            "Look for a missing comma, bracket or `=` on this line and on the line before. A correct line \
             looks like this: player = [\"enemy\", \"coin\"]",
        )
    }
}

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '＂'];

/// Whether a curly quote stands where a string should open or close.
fn has_curly_quote(line: &str, bare: &str) -> bool {
    bare.contains(CURLY_QUOTES) || (line.contains(CURLY_QUOTES) && line.matches('"').count() % 2 == 1)
}

fn has_open_string(line: &str) -> bool {
    let strings = toml_parser::Source::new(line).lex().filter(|token| token.kind() == TokenKind::BasicString);
    strings
        .filter_map(|token| line.get(token.span().start() + 1..token.span().end()))
        .any(|rest| !rest.ends_with('"'))
}

fn is_odd_space(c: char) -> bool {
    (c.is_whitespace() && !c.is_ascii()) || matches!(c, '\u{200B}' | '\u{FEFF}')
}

/// The line without its comment, and with each string replaced by one `"`.
fn outside_strings(line: &str) -> String {
    let mut bare = String::new();
    for token in toml_parser::Source::new(line).lex() {
        bare += match token.kind() {
            TokenKind::Comment => "",
            kind if kind.encoding().is_some() => "\"",
            _ => line.get(token.span().start()..token.span().end()).unwrap_or_default(),
        };
    }
    bare
}

/// The first key or value of a line that TOML accepts only in quotes.
fn unquoted_word(bare: &str) -> Option<&str> {
    let is_header = bare.trim_start().starts_with('[');
    let (keys, values) = match bare.split_once('=') {
        Some(halves) => halves,
        None if is_header => (bare, ""),
        None if bare.contains(['[', ':']) || !bare.contains([',', ']']) => return None,
        None => ("", bare),
    };
    let is_bare_value = |value: &str| {
        matches!(value, "true" | "false")
            || value.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && !value.ends_with(char::is_alphabetic)
    };
    first_word_but(keys, &['[', ']', '.'], is_bare_key).or(first_word_but(
        values,
        &['[', ']', '{', '}', ','],
        is_bare_value,
    ))
}

fn first_word_but<'t>(text: &'t str, separators: &[char], is_fine: fn(&str) -> bool) -> Option<&'t str> {
    let mut words = text.split(separators).map(str::trim);
    words.find(|word| !word.is_empty() && !word.contains(['"', '\'', '=']) && !is_fine(word))
}
