//! Text whose parts have a meaning, which a front end may show as colour.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Heading,
    Yes,
    No,
    Notice,
    Faint,
}

#[derive(Debug, Default)]
pub struct Styled(pub Vec<(Tone, String)>);

impl Styled {
    pub fn toned(&mut self, tone: Tone, text: impl Into<String>) -> &mut Self {
        self.0.push((tone, text.into()));
        self
    }

    pub fn plain(&mut self, text: impl Into<String>) -> &mut Self {
        self.toned(Tone::Plain, text)
    }

    /// An empty line, and then `title` on a line of its own.
    pub fn heading(&mut self, title: &str) -> &mut Self {
        self.plain("\n").toned(Tone::Heading, title).plain("\n")
    }
}
