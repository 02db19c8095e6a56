//! Compiles an edit's result, and refuses one that does more or less than was asked.

use layers_compiler::internal::limits::DIAGNOSTICS_SHOWN;
use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{
    Code, Document, Draft, Filter, FilterItem, LayerId, LayerSet, Problem, QueryItem, Response, Run,
    Warnings, run,
};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::remark::EditRemark;
use super::text::Text;
use crate::error::{Error, ErrorKind, Result};

const UNCHANGED: &str = "The file was not changed.";

/// A file to edit, whose pairs are certain.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub view: Draft<'a>,
    pub(super) run: &'a Run,
    /// Whether it may have errors, and may run out of bits or gain a denied warning.
    is_lenient: bool,
}

pub struct Edited {
    pub run: Run,
    /// What the user should know, beyond the changes.
    pub remarks: Vec<EditRemark>,
}

impl Edited {
    pub(super) fn with_remarks(mut self, remarks: Vec<EditRemark>) -> Self {
        self.remarks.splice(..0, remarks);
        self
    }
}

impl<'a> Original<'a> {
    /// For a command. `None` if the file has any error other than too many layers.
    pub fn of(run: &'a Run) -> Option<Self> {
        let only_lacks_bits = run.problems.errors == usize::from(run.problems.has(Code::TooManyCategories));
        if !only_lacks_bits {
            return None;
        }
        Some(Self { view: run.draft()?, run, is_lenient: false })
    }

    /// For the grid, which can edit a file that has errors. `None` only if an error makes a pair uncertain.
    pub fn with_errors(run: &'a Run) -> Option<Self> {
        Some(Self { view: run.draft()?, run, is_lenient: true })
    }

    pub(super) fn text(self) -> Text {
        Text::new(self.view.document().clone())
    }

    /// Compiles the edited text. Returns the result if it has no new error, has no new warning except those
    /// in `implied`, and passes `check`.
    pub(super) fn prove(
        self,
        text: &Text,
        implied: &[Code],
        check: impl Fn(Draft<'_>) -> Result,
    ) -> Result<Edited> {
        let run = run(&text.document, Warnings::Pass);
        if text.document.error().is_some() {
            return Err(Error::new("this would make the file larger than the limit of 1 MiB").help(UNCHANGED));
        }
        if run.problems.has(Code::Syntax)
            || comment_count(&text.document) + text.taken_comments.len()
                != comment_count(self.view.document())
        {
            let help = format!("{UNCHANGED} Please report this, with the file, and make the change by hand.");
            let message = "this edit failed because of a bug in `layers`: the result was not valid TOML, or a comment was lost";
            return Err(Error::of(ErrorKind::EditBroken, message).help(help));
        }
        // If there are very many warnings, only some are kept, and any edit may change which.
        let is_flooded =
            self.run.problems.omitted() > 0 || self.run.problems.notes.len() == DIAGNOSTICS_SHOWN;
        let is_new = |problem: &&Problem| {
            count(&run, problem.code) > count(self.run, problem.code) && (problem.is_error() || !is_flooded)
        };
        let is_barred = |problem: &&Problem| {
            let is_implied = implied.contains(&problem.code);
            match problem.code {
                Code::TooManyCategories => !is_implied && !self.is_lenient,
                _ if problem.is_error() => !(is_implied && self.is_lenient),
                // These two describe a result that the edit was asked for. The user sees the warning afterwards.
                Code::LostOverlap | Code::SolidDefaultLayer => false,
                code => !is_implied && !code.is_note(),
            }
        };
        let has_a_twin = |problem: &&Problem| all(self.run).any(|old| old.is_same_as(problem));
        let barred = all(&run).filter(is_new).filter(is_barred);
        if let Some(problem) = barred.min_by_key(|problem| (!problem.is_error(), has_a_twin(problem))) {
            let message =
                format!("this would give the file a new {}: {}", problem.severity.word(), problem.message);
            let error = Error::new(message).help(format!("{UNCHANGED}\n{}", problem.help));
            return Err(Error {
                code: Some(problem.code),
                subject: problem.subject.clone().map(Box::new),
                ..error
            });
        }
        check(run.draft().ok_or_else(|| side_effect("make the file invalid"))?)?;
        let mut remarks = Vec::new();
        if !text.taken_comments.is_empty() {
            remarks.push(EditRemark::CommentsDeleted(text.taken_comments.clone()));
        }
        Ok(Edited { run, remarks })
    }
}

fn comment_count(document: &Document) -> usize {
    Source::new(document.text()).lex().filter(|token| token.kind() == TokenKind::Comment).count()
}

fn all(run: &Run) -> impl Iterator<Item = &Problem> {
    run.problems.with_notes()
}

fn count(run: &Run, code: Code) -> usize {
    all(run).filter(|problem| problem.code == code).count()
}

fn side_effect(what: &str) -> Error {
    Error::new(format!("this change is not possible on its own: it would also {what}")).help(UNCHANGED)
}

pub type Shape<'a> = FilterItem<'a, Option<Filter>>;

/// Compares the pairs that both files have, by name. `wanted` gets a shape and a layer of `old`, and their
/// old response. It returns the response that the pair must have now, or `None` if the pair may change.
pub fn pairs_are(
    old: Draft<'_>,
    new: Draft<'_>,
    wanted: impl Fn(&Shape<'_>, LayerId, Response) -> Option<Response>,
) -> Result {
    compare(old, new, LayerSet::EMPTY, None, wanted)
}

/// Pairs are as they were, and so is every query but the one that is declared as `free`.
pub fn pairs_stay(old: Draft<'_>, new: Draft<'_>, free: Option<&str>) -> Result {
    compare(old, new, LayerSet::EMPTY, free, |_, _, was| Some(was))
}

/// Pairs and queries are as they were, wherever none of `free` has a part in them.
pub fn pairs_change_only_for(free: LayerSet, old: Draft<'_>, new: Draft<'_>) -> Result {
    compare(old, new, free, None, |shape, _, was| (!free.contains(shape.layer)).then_some(was))
}

fn compare(
    old: Draft<'_>,
    new: Draft<'_>,
    left_out: LayerSet,
    free_query: Option<&str>,
    wanted: impl Fn(&Shape<'_>, LayerId, Response) -> Option<Response>,
) -> Result {
    let shapes = new.filters();
    let now = |name: &str| shapes.iter().find(|shape| shape.name == name);
    let layers: Vec<(LayerId, LayerId)> = (old.all_layers() - left_out)
        .iter()
        .filter_map(|layer| Some((layer, now(old.name(layer))?.layer)))
        .collect();
    for (before, after) in old.filters().iter().filter_map(|shape| Some((shape, now(shape.name)?))) {
        for &(was, is) in &layers {
            let found = after.response_to(is);
            if wanted(before, was, before.response_to(was)).is_some_and(|wanted| wanted != found) {
                let (a, b) = (quoted(before.name), quoted(old.name(was)));
                return Err(side_effect(&format!("make {a} and {b} {}", found.verb())));
            }
        }
    }
    let queries = new.queries();
    // What a mover hits follows from its pairs.
    let is_free =
        |query: &QueryItem<'_, _>| free_query == Some(query.copy.map_or(query.name, |copy| copy.of));
    for before in old.queries().iter().filter(|query| query.mover.is_none() && !is_free(query)) {
        let after = queries.iter().find(|query| query.name == before.name);
        if after.is_some_and(|after| {
            layers.iter().any(|&(was, is)| before.hits.contains(was) != after.hits.contains(is))
        }) {
            return Err(side_effect(&format!("change what the query {} hits", quoted(before.name))));
        }
    }
    Ok(())
}

/// Compares place by place, so that names may differ: the pairs, the queries and every number.
pub fn is_unchanged(old: Draft<'_>, new: Draft<'_>) -> Result {
    let facts = |view: Draft<'_>| {
        let shapes: Vec<_> =
            view.filters().iter().map(|it| (it.meets, it.passes, it.numbers, it.solver)).collect();
        let queries: Vec<_> = view.queries().iter().map(|it| (it.hits, it.numbers)).collect();
        let groups: Vec<_> =
            view.groups().iter().map(|it| (it.members, it.numbers.map(|at| at.first))).collect();
        (shapes, queries, groups)
    };
    if facts(old) == facts(new) { Ok(()) } else { Err(side_effect("change pairs or numbers")) }
}
