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
    if let Some(cause) = view.overlap_cause(a, b)
        && view.filter(f).meets.contains(g)
    {
        reason.sentence += &format!(" {}", Reason::from(cause).sentence);
    }
    reason
}

impl Reason {
    /// The sentence, followed by its place and its source line. All lines are indented.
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
            Cause::StateLeavesOut { state, layer, span } => (
                format!("The `only` list of the state {} does not include {}.", quoted(state), quoted(layer)),
                span,
            ),
            Cause::QueryHits { entry, span } => {
                (format!("The `hits` list of the query includes {}.", quoted(&entry)), span)
            }
            Cause::QueryIgnores { entry, span } => {
                (format!("The `ignores` list of the query removes {}.", quoted(&entry)), span)
            }
            Cause::QueryLeavesOut { layer, span } => {
                (format!("The `hits` list of the query does not include {}.", quoted(layer)), span)
            }
            Cause::QueryMoves { mover, span } => (
                format!(
                    "The query moves {}, so it finds only the layers that block that layer.",
                    quoted(mover)
                ),
                span,
            ),
            Cause::QueryTeam { span } => {
                ("The `team` of the query excludes the copy of that team.".to_owned(), span)
            }
            Cause::Sensor { name, span } => {
                (format!("{} is a sensor, so it never blocks.", quoted(name)), span)
            }
        };
        Self { sentence, span: Some(span) }
    }
}
