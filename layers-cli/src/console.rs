//! Standard output and standard error: colour, width, and closed pipes.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use layers_compiler::internal::prose::visible;
use layers_tools::remark::Remark;
use layers_tools::styled::{Styled, Tone};

use crate::failure::{Failure, Result};

pub const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// The colour support and the width of one output stream.
#[derive(Clone, Copy, Default)]
pub struct Terminal {
    pub colour: bool,
    /// `None` if the stream is not a terminal.
    pub width: Option<usize>,
}

impl Terminal {
    pub fn stdout() -> Self {
        Self::new(AutoStream::choice(&io::stdout()), terminal_size::terminal_size_of(io::stdout()))
    }

    pub fn stderr() -> Self {
        Self::new(AutoStream::choice(&io::stderr()), terminal_size::terminal_size_of(io::stderr()))
    }

    fn new(choice: ColorChoice, size: Option<(terminal_size::Width, terminal_size::Height)>) -> Self {
        Self {
            colour: choice != ColorChoice::Never,
            width: size.map(|(width, _)| usize::from(width.0).max(40)),
        }
    }

    pub fn paint(self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub fn render(self, text: &Styled) -> String {
        let part = |(tone, text): &(Tone, String)| match tone {
            Tone::Plain => text.clone(),
            Tone::Heading => self.paint(BOLD, text),
            Tone::Yes => self.paint(GREEN, text),
            Tone::No => self.paint(RED, text),
            Tone::Notice => self.paint(YELLOW, text),
            Tone::Faint => self.paint(DIM, text),
        };
        without_workflow_commands(&text.0.iter().map(part).collect::<String>())
    }
}

/// GitHub Actions treats a line that starts with `::`, or that contains `##[`, as a command. Users' text may
/// contain either, so both are escaped.
pub fn without_workflow_commands(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("::") {
            safe += &line.replacen("::", "\\::", 1);
        } else {
            safe += line;
        }
    }
    safe.replace("##[", "##\\[")
}

/// Prints a result. A closed pipe is not a failure, because the reader has everything that it wanted.
pub fn print(text: &str) -> Result {
    if text.is_empty() {
        return Ok(());
    }
    let mut stdout = AutoStream::always(io::stdout().lock());
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::could_not_run(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn eprint(text: &str) {
    // There is nowhere left to report that this failed.
    let _ = AutoStream::always(io::stderr().lock()).write_all(without_workflow_commands(text).as_bytes());
}

/// One line on standard error, such as `note: …`.
pub fn tell(style: Style, heading: &str, message: &str) {
    eprint(&format!("{}: {}\n", Terminal::stderr().paint(style, heading), visible(message)));
}

pub fn tell_remarks(remarks: &[Remark]) {
    for remark in remarks {
        match remark {
            Remark::Note(note) => tell(BOLD, "note", note),
            Remark::Warning(warning) => tell(YELLOW, "warning", warning),
        }
    }
}

pub fn tell_failure(failure: &Failure) {
    if let Some(message) = &failure.message {
        tell(RED, "error", message);
    }
    for line in failure.help.iter().flat_map(|help| help.lines()) {
        tell(BOLD, " help", line);
    }
    failure.others.iter().for_each(tell_failure);
}
