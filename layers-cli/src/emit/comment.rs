//! Doc comments for C and TypeScript.

use layers_compiler::internal::describe::lines;

/// A `/** */` block that nothing in `paragraphs` can end, nest or splice.
pub fn doc_comment(indent: &str, paragraphs: &[String]) -> String {
    // `??/` is a C trigraph for a backslash.
    let safe = |line: &str| line.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ? ");
    let lines: Vec<String> = lines(paragraphs).into_iter().map(safe).collect();
    match &lines[..] {
        [line] => format!("{indent}/** {line} */\n"),
        _ => {
            let body = lines.iter().map(|line| {
                // At the end of a line, C would join the next one to it.
                let guard = if line.trim_end().ends_with('\\') { "." } else { "" };
                format!("{indent} * {line}").trim_end().to_owned() + guard + "\n"
            });
            format!("{indent}/**\n{}{indent} */\n", body.collect::<String>())
        }
    }
}
