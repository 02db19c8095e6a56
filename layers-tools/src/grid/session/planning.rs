//! Makes the edits of a request.

use layers_compiler::internal::{Code, Problem, Run};

use super::action::{Choice, Edit};
use super::question::Question;
use super::words;
use crate::edit::{Edited, Original, helps};
use crate::error::Error;

/// Why a request does not lead to a change.
pub enum PlanError {
    /// The page sent the request for an older version of the file.
    Stale,
    Refused(Error),
    Asks(Box<Question>),
}

impl From<Error> for PlanError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// How many edits one request may have.
const MAX_EDITS: usize = 64;

/// Applies the edits in order. Each edit is compiled and checked before the next.
pub fn apply(now: &Run, edits: &[Edit]) -> Result<Edited, Error> {
    if edits.len() > MAX_EDITS {
        return Err(Error::new(format!("the request has more than {MAX_EDITS} changes")));
    }
    let mut done: Option<Edited> = None;
    for edit in edits {
        let file = Original::with_errors(done.as_ref().map_or(now, |done| &done.run));
        let mut next =
            edit.on(file.ok_or_else(|| Error::new("the file has an error. Fix that error first"))?)?;
        next.remarks.splice(..0, done.into_iter().flat_map(|done| done.remarks));
        done = Some(next);
    }
    done.ok_or_else(|| Error::new("the request has no change"))
}

/// The result of the edits, if they solve `problem`.
pub fn solution(now: &Run, problem: &Problem, edits: &[Edit]) -> Option<Edited> {
    apply(now, edits).ok().filter(|edited| helps(problem, &now.problems, &edited.run.problems))
}

/// Applies edits that were offered for a problem, and refuses them if they do not solve the problem. That
/// can happen with the buttons that `ways_out::edits` offers without a test.
pub fn solve(now: &Run, problem: &Problem, edits: &[Edit]) -> Result<Edited, PlanError> {
    if let Some(edited) = solution(now, problem, edits) {
        return Ok(edited);
    }
    let unpinned = [&[Edit::Unpin], edits].concat();
    if problem.code == Code::TooManyCategories && solution(now, problem, &unpinned).is_some() {
        let choices = vec![Choice::of(words::RELEASE_THE_NUMBERS, unpinned)];
        let text = "The layers fit only if the layers that have a fixed number may get other numbers.";
        return Err(PlanError::Asks(
            Question { choices, ..Question::new("One more thing is needed", text) }.into(),
        ));
    }
    Err(Error::new("this would not solve the problem, so the file was not changed")
        .help("Choose another button of this problem.")
        .into())
}
