//! Workflow commands, which GitHub Actions shows on the lines of a pull request.

use layers_compiler::internal::prose::visible;
use layers_compiler::internal::{Problem, Problems};

/// `file` is the path from the top of the repository.
pub fn github(file: &str, problems: &Problems) -> String {
    let each = |it: &Problem| {
        annotation(
            it.severity_word(),
            file,
            it.place(),
            it.code.as_str(),
            &format!("{}\n{}", it.message, it.help),
        )
    };
    problems.kept.iter().map(each).collect()
}

pub fn annotation(
    level: &str,
    file: &str,
    (line, column): (usize, usize),
    title: &str,
    text: &str,
) -> String {
    let file = property(&file.replace(std::path::MAIN_SEPARATOR, "/"));
    format!("::{level} file={file},line={line},col={column},title={title}::{}\n", data(text))
}

fn data(text: &str) -> String {
    visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
