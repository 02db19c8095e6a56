//! Text whose parts have a meaning, which a front end may show as colour.

use layers_compiler::internal::Response;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Heading,
    Yes,
    No,
    Notice,
    Faint,
}

impl Tone {
    pub(crate) fn of(response: Response) -> Self {
        match response {
            Response::Ignore => Self::No,
            Response::Overlap => Self::Notice,
            Response::Collide => Self::Yes,
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Styled(pub Vec<(Tone, String)>);

impl Styled {
    pub fn toned(&mut self, tone: Tone, text: impl Into<String>) -> &mut Self {
        self.0.push((tone, text.into()));
        self
    }

    pub fn plain(&mut self, text: impl Into<String>) -> &mut Self {
        self.toned(Tone::Plain, text)
    }

    /// Adds `text` to the end of the first line.
    pub fn extend_first_line(&mut self, text: &str) {
        if let Some((_, part)) = self.0.iter_mut().find(|(_, part)| part.contains('\n')) {
            *part = part.replacen('\n', &format!("{text}\n"), 1);
        }
    }

    /// An empty line, and then `title` on a line of its own.
    pub fn heading(&mut self, title: &str) -> &mut Self {
        self.plain("\n").toned(Tone::Heading, title).plain("\n")
    }
}
