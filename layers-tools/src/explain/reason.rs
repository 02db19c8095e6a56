//! What decided a pair, in a sentence and at a place in the file.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Cause, Document, Draft, Excerpt, FilterId, Span};

pub struct Reason {
    pub sentence: String,
    pub span: Option<Span>,
}

/// Why two layers or states collide or not.
pub fn between(view: Draft<'_>, f: FilterId, g: FilterId) -> Reason {
    let (a, b) = (view.filter(f).layer, view.filter(g).layer);
    if let Some(dropped) = view.dropped(f, b).or_else(|| view.dropped(g, a)) {
        return dropped.into();
    }
    let mut reason = Reason::from(view.cause(a, b));
    if let Some(cause) = view.overlap_cause(a, b).filter(|_| view.filter(f).meets.contains(g)) {
        reason.sentence += &format!(" {}", Reason::from(cause).sentence);
    }
    reason
}

impl Reason {
    /// The sentence, then its place and its source line, all indented.
    pub fn with_source(&self, document: &Document) -> String {
        let mut text = format!("  {}\n", self.sentence);
        let excerpt =
            Excerpt::new(document, self.span.map(|span| (span, String::new())).into_iter().collect());
        text.extend(
            excerpt
                .labels
                .iter()
                .map(|label| format!("    {}:{}:{}\n", excerpt.file, label.line, label.column)),
        );
        text.extend(excerpt.plain().lines().map(|line| format!("   {}\n", line.trim_end())));
        text
    }
}

impl From<Cause<'_>> for Reason {
    fn from(cause: Cause<'_>) -> Self {
        let (sentence, span) = match cause {
            Cause::NoRule => {
                let sentence = "No rule covers this pair, and a pair with no rule does not collide.";
                return Self { sentence: sentence.to_owned(), span: None };
            }
            Cause::Rule { text, span } => (format!("The deciding rule is {text}."), span),
            Cause::Group { name, rule, span } => {
                (format!("Both are in the group {}, whose members {rule} collide.", quoted(name)), span)
            }
            Cause::StateIgnores { state, entry, span } => {
                (format!("The state {} ignores {}.", quoted(state), quoted(&entry)), span)
            }
            Cause::StateLeavesOut { state, layer, span } => {
                (format!("The `only` of the state {} leaves out {}.", quoted(state), quoted(layer)), span)
            }
            Cause::QueryHits { entry, span } => (format!("Its `hits` has {}.", quoted(&entry)), span),
            Cause::QueryIgnores { entry, span } => {
                (format!("Its `ignores` takes out {}.", quoted(&entry)), span)
            }
            Cause::QueryLeavesOut { layer, span } => {
                (format!("Its `hits` leaves out {}.", quoted(layer)), span)
            }
            Cause::QueryMoves { mover, span } => {
                (format!("It moves {}, and so finds just what blocks that.", quoted(mover)), span)
            }
            Cause::QueryTeam { span } => ("Its `team` leaves out that team's copy.".to_owned(), span),
            Cause::Sensor { name, span } => {
                (format!("{} is a sensor, so it never blocks.", quoted(name)), span)
            }
        };
        Self { sentence, span: Some(span) }
    }
}
