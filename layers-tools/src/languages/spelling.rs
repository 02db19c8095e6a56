//! How each language spells a name, a string and a comment.

use layers_compiler::internal::doc_lines;
use layers_compiler::internal::name::portable;
use layers_compiler::internal::prose::markdown;

/// Without its leading `_`, since C++ reserves names that hold two in a row. C11 and C++ take it.
pub fn wide_c_word(name: &str) -> String {
    portable(name).trim_start_matches('_').to_owned()
}

/// [`wide_c_word`] without the Thai marks that GCC's C99 lacks. The vowel `ำ` is put together again.
pub fn c_word(name: &str) -> String {
    let word = wide_c_word(name).replace("\u{E4D}\u{E32}", "\u{E33}");
    let spelt = |c: char| match c {
        '\u{E4A}'..='\u{E4E}' => format!("u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    word.chars().map(spelt).collect()
}

/// UTF-8 bytes, whatever character set the compiler assumes.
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

/// A `/** */` block that nothing in `paragraphs` can end, nest or splice.
pub fn block_comment(paragraphs: &[String]) -> String {
    // `??/` is a C trigraph for a backslash.
    let safe = |line: &str| line.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ? ");
    let lines: Vec<String> = doc_lines(paragraphs).into_iter().map(safe).collect();
    if let [line] = &lines[..] {
        return format!("/** {line} */");
    }
    let body = lines.iter().map(|line| {
        // At the end of a line, C would join the next one to it.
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
