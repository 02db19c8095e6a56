//! How each language spells a name, a string and a comment.

use layers_compiler::internal::doc_lines;
use layers_compiler::internal::name::portable;
use layers_compiler::internal::prose::markdown;

/// Without its leading `_`, since C++ reserves names that hold two in a row.
pub fn c_word(name: &str) -> String {
    portable(name).trim_start_matches('_').to_owned()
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
