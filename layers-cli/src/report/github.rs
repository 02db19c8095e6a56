//! Workflow commands, which GitHub Actions shows on the lines of a pull request.

use layers_compiler::internal::prose::visible;
use layers_compiler::internal::{Problem, Problems};

/// `file` is the path from the top of the repository.
pub fn github(file: &str, problems: &Problems) -> String {
    let file = property(&file.replace(std::path::MAIN_SEPARATOR, "/"));
    let annotation = |problem: &Problem| {
        format!(
            "::{} file={file},line={},col={},title={}::{}\n",
            problem.severity_word(),
            problem.place().0,
            problem.place().1,
            problem.code.as_str(),
            data(&format!("{}\n{}", problem.message, problem.help)),
        )
    };
    problems.kept.iter().map(annotation).collect()
}

fn data(text: &str) -> String {
    visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
