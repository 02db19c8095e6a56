//! Puts a judgement into words, with each fix in the game's own API.

mod advice;
mod filters;
mod next_steps;
mod other_checks;

use layers_compiler::internal::prose::{list, quoted, visible};

use super::api::Api;
use super::{Judgement, Reason, Sides, judge};
use crate::answer::{Check, CheckAnswer, PairAnswer, Party};
use crate::game::{Game, Object};

/// Two objects of one game. At most one of them is a query.
#[derive(Clone, Copy)]
pub struct Pair<'g> {
    pub game: &'g Game,
    pub a: &'g Object,
    pub b: &'g Object,
}

/// The message and the help of one check.
struct Wording {
    message: String,
    help: Option<String>,
}

impl Wording {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    fn help(self, help: impl AsRef<str>) -> Self {
        Self { help: Some(help.as_ref().trim_end().to_owned()), ..self }
    }
}

impl<'g> Pair<'g> {
    pub fn judge(self) -> Judgement {
        judge(self.game, self.a, self.b)
    }

    pub fn answer(self) -> PairAnswer {
        let judgement = self.judge();
        PairAnswer {
            reverse: None,
            a: party(self.a),
            b: party(self.b),
            verdict: judgement.verdict(),
            blocks: judgement.blocks,
            reported: judgement.reported,
            checks: judgement.reasons().map(|reason| self.describe(reason)).collect(),
        }
    }

    pub fn describe(self, reason: Reason) -> CheckAnswer {
        let Wording { message, help } = match (reason, reason.check()) {
            (Reason::Unknown(check), _) => self.unknown(check),
            (_, Check::Shapes) => self.shapes(reason),
            (_, Check::Bodies) => self.bodies(reason),
            (_, Check::Filters) => self.filters(reason),
            (_, Check::Events) => self.events(reason),
            (_, Check::Query) => self.query(reason),
        };
        CheckAnswer { code: reason.check(), result: reason.result(), message, help }
    }

    fn unknown(self, check: Check) -> Wording {
        let missing = match check {
            Check::Shapes if self.game.engine.conditions.can_be_disabled => {
                "the shape types, or whether the shapes are enabled"
            }
            Check::Shapes => "the shape types",
            Check::Bodies if self.a.body.is_some() && self.b.body.is_some() => {
                "all the settings of the two bodies"
            }
            Check::Bodies => "the body types",
            Check::Filters => "the filters of the shapes, but only those of their bodies",
            Check::Events if self.game.engine.conditions.needs_a_collider => "the game's colliders",
            Check::Events => "the event flags",
            Check::Query => "the flags of the cast",
        };
        let probes = Api::all_of(self.game).map(|api| quoted(&format!("layers probe {}", api.probe)));
        let probes = list(probes, "or");
        if check == Check::Query && self.game.probe.as_deref() == Some("rapier") {
            Wording::new(format!("the recording does not have {missing}"))
                .help("Pass the cast's whole `QueryFilter` through `probe.cast`, in place of `probe.query`.")
        } else if self.game.is_recorded() {
            Wording::new(format!("the recording does not have {missing}")).help(format!(
                "An older probe made this recording. Write the probe again with {probes}, and record the \
                 game again."
            ))
        } else {
            Wording::new(format!("a table does not have {missing}")).help(format!(
                "A table has only the filters. For the other checks, record the game: see {probes}."
            ))
        }
    }

    fn api(self) -> &'static Api {
        Api::of(self.game)
    }

    /// For each of `sides`, the pair with that side as `a`. If both sides are the same object, the pair is
    /// returned once.
    fn seen_from(self, sides: Sides) -> Vec<Self> {
        let swapped = Self { a: self.b, b: self.a, ..self };
        match sides {
            Sides::A => vec![self],
            Sides::B => vec![swapped],
            Sides::Both if std::ptr::eq(self.a, self.b) => vec![self],
            Sides::Both => vec![self, swapped],
        }
    }

    fn names(self, sides: Sides) -> String {
        list(self.seen_from(sides).iter().map(|pair| name(pair.a)), "and")
    }

    /// `Hero (game.c:16) and Zone (game.c:15)`, with `last` as the joining word.
    fn places(self, sides: Sides, last: &str) -> String {
        list(self.seen_from(sides).iter().map(|pair| pair.a.with_place()), last)
    }

    /// The form of a verb for one side, or for both.
    fn verb(self, sides: Sides, one: &'static str, both: &'static str) -> &'static str {
        if self.seen_from(sides).len() == 1 { one } else { both }
    }
}

fn name(object: &Object) -> String {
    visible(object.title())
}

fn party(object: &Object) -> Party {
    let location = &object.location;
    Party { name: object.title().to_owned(), file: Some(location.file.clone()), line: Some(location.line) }
}
