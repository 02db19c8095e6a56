//! Each diagnostic with its source lines and its fix, drawn by miette.

use std::fmt::{self, Display};

use layers_compiler::{Diagnostic, Outcome};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode, ThemeStyles};

use crate::console::Look;

pub fn human(outcome: &Outcome, look: Look) -> String {
    let mut text = String::new();
    if outcome.diagnostics().is_empty() {
        return text;
    }
    let styles = if look.colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let handler =
        GraphicalReportHandler::new_themed(GraphicalTheme { styles, ..GraphicalTheme::unicode_nocolor() })
            .with_links(false)
            .with_break_words(false)
            .with_width(look.width.unwrap_or(80))
            // In a log, whole lines are easier to search.
            .with_wrap_lines(look.width.is_some());
    for diagnostic in outcome.diagnostics() {
        let mut drawn = String::new();
        text += &match handler.render_report(&mut drawn, &Headed(diagnostic)) {
            Ok(()) => drawn,
            Err(fmt::Error) => diagnostic.plain() + "\n",
        };
        text.push('\n');
    }
    text.extend(outcome.omitted_note().map(|note| note + "\n\n"));
    text
}

/// Says "error" or "warning" in words, where miette has only a colour and a symbol.
#[derive(Debug)]
struct Headed<'d>(&'d Diagnostic);

impl Display for Headed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Headed<'_> {}

impl miette::Diagnostic for Headed<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.0.severity_word(), self.0.code())))
    }

    fn severity(&self) -> Option<Severity> {
        self.0.severity()
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.0.help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.0.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.0.labels()
    }
}
