//! Workflow commands, which GitHub Actions shows on the lines of a pull request.

use layers_compiler::internal::prose::visible;
use layers_compiler::{Diagnostic, Outcome};

pub fn github(file: &str, outcome: &Outcome) -> String {
    let file = property(&file.replace(std::path::MAIN_SEPARATOR, "/"));
    let annotation = |diagnostic: &Diagnostic| {
        format!(
            "::{} file={file},line={},col={},title={}::{}\n",
            diagnostic.severity_word(),
            diagnostic.line(),
            diagnostic.column(),
            diagnostic.code(),
            data(&format!("{diagnostic}\n{}", diagnostic.help_text())),
        )
    };
    outcome.diagnostics().iter().map(annotation).collect()
}

fn data(text: &str) -> String {
    visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
