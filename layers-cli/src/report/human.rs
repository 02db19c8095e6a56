//! The human format: miette draws each diagnostic with its source lines and its help.

use std::fmt::{self, Display};

use layers_compiler::internal::{Excerpt, Problem, Problems};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode, ThemeStyles};

use crate::console::{Terminal, without_workflow_commands};

pub fn human(problems: &Problems, terminal: Terminal) -> String {
    let mut text = String::new();
    if problems.kept.is_empty() {
        return text;
    }
    let styles = if terminal.colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let handler =
        GraphicalReportHandler::new_themed(GraphicalTheme { styles, ..GraphicalTheme::unicode_nocolor() })
            .with_links(false)
            .with_break_words(false)
            .with_width(terminal.width.unwrap_or(80))
            // Lines that are not wrapped are easier to search for in a log.
            .with_wrap_lines(terminal.width.is_some());
    for problem in &problems.kept {
        let mut drawn = String::new();
        text += &match handler.render_report(&mut drawn, &Headed(problem, problem.excerpt())) {
            Ok(()) => drawn,
            Err(fmt::Error) => problem.plain() + "\n",
        };
        text.push('\n');
    }
    text.extend(problems.omitted_note().map(|note| note + "\n\n"));
    without_workflow_commands(&text)
}

/// Notes are drawn in a quieter style than warnings. They are kept here until the errors have been printed.
pub fn notes(problems: &Problems) -> String {
    if problems.notes.is_empty() || problems.errors > 0 {
        return String::new();
    }
    let notes: String = problems.notes.iter().map(|note| note.plain() + "\n\n").collect();
    let raise =
        "To hide a note, or to make it a warning, set its code to \"allow\" or \"warn\" under [lints]";
    without_workflow_commands(&format!("{notes}A note does not make the check fail. {raise}.\n\n"))
}

/// Adds the word "error" or "warning" to a diagnostic. Without it, miette shows only a colour and a symbol.
struct Headed<'d>(&'d Problem, Excerpt);

impl fmt::Debug for Headed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.headline())
    }
}

impl Display for Headed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Headed<'_> {}

impl miette::Diagnostic for Headed<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.0.severity.word(), self.0.code.as_str())))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.0.is_error() { Severity::Error } else { Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(&self.0.help))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.1)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.1.labeled_spans()))
    }
}
