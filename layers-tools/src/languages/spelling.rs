//! How each language writes a name, a string and a comment.

use layers_compiler::internal::doc_lines;
use layers_compiler::internal::name::{pascal_case, portable};
use layers_compiler::internal::prose::{is_disruptive, markdown, markdown_name, string_literal, visible};

/// Removes a leading `_`, because C++ reserves names with two underscores in a row. The result is valid in
/// C11 and C++.
pub fn wide_c_word(name: &str) -> String {
    portable(name).trim_start_matches('_').to_owned()
}

/// [`wide_c_word`] without the Thai marks that GCC's C99 lacks. The vowel `ำ`, which normalisation splits, is
/// joined again.
pub fn c_word(name: &str) -> String {
    let word = wide_c_word(name).replace("\u{E4D}\u{E32}", "\u{E33}");
    let spelt = |c: char| match c {
        '\u{E4A}'..='\u{E4E}' => format!("u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    word.chars().map(spelt).collect()
}

/// The string has UTF-8 bytes, whichever character set the compiler assumes.
pub fn c_string(text: &str) -> String {
    let byte = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(byte).collect::<String>())
}

/// JSDoc would read a user's `@deprecated` as a tag.
pub fn jsdoc_text(text: &str) -> String {
    markdown(text).replace('@', "&#64;")
}

/// A name as the key of an object literal. There, a plain `__proto__` would set the prototype.
pub fn js_key(name: &str) -> String {
    if name == "__proto__" { format!("[{}]", string_literal(name)) } else { string_literal(name) }
}

/// A tool that reads types from comments would treat an `@` as a tag, even in a name.
pub fn jsdoc_name(name: &str) -> String {
    if name.contains('@') { jsdoc_text(name) } else { markdown_name(name) }
}

/// Escapes text for Javadoc and XML. Java interprets `\u` even in a comment, and Javadoc interprets `@`.
pub fn markup(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '\\' | '@' | '*' | '{' | '}' => format!("&#{};", u32::from(c)),
        '\u{FFFE}' | '\u{FFFF}' => "\u{FFFD}".to_owned(),
        _ => c.to_string(),
    };
    visible(text).chars().map(escaped).collect()
}

/// The result is only ASCII, because older compilers read source files in the machine's own code page.
fn java_escaped(text: &str) -> String {
    let unit = |unit: u16| {
        u8::try_from(unit)
            .ok()
            .filter(u8::is_ascii)
            .map_or(format!("\\u{unit:04X}"), |byte| char::from(byte).to_string())
    };
    text.encode_utf16().map(unit).collect()
}

pub fn java_identifier(name: &str) -> String {
    java_escaped(&portable(name))
}

pub fn java_string(text: &str) -> String {
    java_escaped(&string_literal(text))
}

/// Users' text is already escaped, but our own note on packing contains an operator.
fn with_operator_escaped(paragraph: &str) -> String {
    paragraph.replace("`&`", "`&amp;`")
}

pub fn javadoc(paragraphs: &[String]) -> String {
    let marked = |(position, paragraph): (usize, &String)| {
        format!("{}{}", if position == 0 { "" } else { "<p>" }, with_operator_escaped(paragraph))
    };
    java_escaped(&block_comment(&paragraphs.iter().enumerate().map(marked).collect::<Vec<_>>()))
}

/// `EnemyShot`. A letter that Mono may lack becomes `_u` and its code point.
pub fn csharp_identifier(name: &str) -> String {
    let spelt = |c: char| {
        let is_old = portable(&format!("A{c}")).chars().count() == 2
            && c <= '\u{D7A3}'
            && !('\u{180}'..'\u{391}').contains(&c);
        if c.is_ascii() || is_old { c.to_string() } else { format!("_u{:04X}", u32::from(c)) }
    };
    pascal_case(name).chars().map(spelt).collect()
}

pub fn xml_doc(paragraphs: &[String]) -> String {
    if let [line] = doc_lines(paragraphs)[..] {
        return format!("/// <summary>{line}</summary>");
    }
    let marked = |(position, text): (usize, &String)| {
        if position == 0 { text.clone() } else { format!("<para>{}</para>", with_operator_escaped(text)) }
    };
    let paragraphs: Vec<String> = paragraphs.iter().enumerate().map(marked).collect();
    let lines: String = doc_lines(&paragraphs)
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| format!("/// {line}\n"))
        .collect();
    format!("/// <summary>\n{lines}/// </summary>")
}

/// `.PLAYER`, or `["플레이어"]` because Lua's identifiers are only ASCII.
pub fn lua_field(name: &str) -> String {
    let field = portable(name);
    if field.is_ascii() { format!(".{field}") } else { format!("[{}]", lua_string(&field)) }
}

pub fn lua_string(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_disruptive(c) => c.to_string().bytes().map(|byte| format!("\\{byte:03}")).collect(),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// The space after the dashes keeps any line from starting a block comment.
pub fn lua_comment(paragraphs: &[String]) -> String {
    doc_lines(paragraphs)
        .iter()
        .map(|line| format!("--- {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn docstring(paragraphs: &[String]) -> String {
    let text = doc_lines(paragraphs).join("\n").replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"\"\"{text}{}\"\"\"", if text.contains('\n') { "\n" } else { "" })
}

/// A `/** */` block. No text in `paragraphs` can end the block, start a nested block, or join two lines.
pub fn block_comment(paragraphs: &[String]) -> String {
    // `??/` is a C trigraph for a backslash.
    let safe = |line: &str| line.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ? ");
    let lines: Vec<String> = doc_lines(paragraphs).into_iter().map(safe).collect();
    if let [line] = &lines[..] {
        return format!("/** {line} */");
    }
    let body = lines.iter().map(|line| {
        // After a backslash at the end of a line, C would join the next line to this line.
        let guard = if line.trim_end().ends_with('\\') { "." } else { "" };
        format!(" * {line}").trim_end().to_owned() + guard + "\n"
    });
    format!("/**\n{} */", body.collect::<String>())
}

/// FNV-1a, as eight hex digits.
pub fn fingerprint(text: &str) -> String {
    let hash =
        text.bytes().fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08X}")
}
