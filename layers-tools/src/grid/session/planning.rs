//! Makes the edits of a request. If that is not possible, gives the reason or asks the designer a question.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Problem, Run};

use super::action::{Choice, Edit, Request};
use super::question::{self, Past, Question};
use super::words;
use crate::edit::{Edited, Field, NameKind, Original, Setting, helps};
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
const MAX_EDITS: usize = 8;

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

/// `problem` is given if the edits come from a button that was offered for that problem.
pub fn plan(
    now: &Run,
    past: Past<'_>,
    edits: &[Edit],
    request: &Request,
    problem: Option<&Problem>,
) -> Result<Edited, PlanError> {
    let edited = match problem {
        Some(problem) => solve(now, problem, edits)?,
        None => apply(now, edits).map_err(|error| ask_or_refuse(now, edits, error))?,
    };
    if request.agreed {
        return Ok(edited);
    }
    match question::before(now, past, edits, &edited, |edits| apply(now, edits).ok()) {
        Some(question) if request.must_ask(question.is_packed) => Err(PlanError::Asks(question.into())),
        _ => Ok(edited),
    }
}

/// The result of the edits, if they solve `problem`.
pub fn solution(now: &Run, problem: &Problem, edits: &[Edit]) -> Option<Edited> {
    apply(now, edits).ok().filter(|edited| helps(problem, &now.problems, &edited.run.problems))
}

/// Applies edits that were offered for a problem, and refuses them if they do not solve the problem. That
/// can happen with the buttons that `ways_out::edits` offers without a test.
fn solve(now: &Run, problem: &Problem, edits: &[Edit]) -> Result<Edited, PlanError> {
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

/// Turns an error into a question, if one more decision of the designer would make the edits possible.
fn ask_or_refuse(now: &Run, edits: &[Edit], error: Error) -> PlanError {
    let after = |title: &str, first: Vec<Edit>| {
        let all = [first, edits.to_vec()].concat();
        if apply(now, &all).is_err() {
            return None;
        }
        Some(Choice::of(title, all))
    };
    let no_default = || Edit::from(Setting::DefaultLayer(None));
    let Some(view) = now.draft() else { return error.into() };
    let (text, choices): (&str, Vec<Choice>) =
        match (edits, view.default_layer().map(|layer| view.name(layer))) {
            ([Edit::Remove { name, kind: NameKind::Layer }], Some(default)) if name == default => {
                let others = view
                    .layers()
                    .into_iter()
                    .filter(|it| it.name != name && it.copy.is_none() && !it.is_sensor);
                let heir = |heir: &str| {
                    Choice::of(
                        quoted(heir),
                        [Setting::DefaultLayer(Some(heir.to_owned())).into(), edits[0].clone()],
                    )
                };
                let mut choices = Vec::new();
                if view.engine().default_is_bit_0() {
                    choices.extend(others.map(|layer| heir(layer.name)));
                }
                choices.extend(after(words::EVERY_SHAPE_IS_FILTERED, vec![no_default()]));
                ("Shapes with no filter act as this layer. Which layer should they act as now?", choices)
            }
            ([Edit::Join { group, on: false, .. }], _) if error.code.is_none() => (
                "A group cannot be empty. What should happen to the group?",
                question::for_an_empty_group(view, group, &[]),
            ),
            (_, Some(_)) if matches!(error.code, Some(Code::Unsupported | Code::InvalidValue)) => (
                "This change is not possible while shapes with no filter act as the default layer.",
                after(words::EVERY_SHAPE_IS_FILTERED, vec![no_default()]).into_iter().collect::<Vec<_>>(),
            ),
            _ => ("", Vec::new()),
        };
    if choices.is_empty() {
        let is_about_numbers = matches!(edits, [Edit::Field { field: Field::Bit(_) | Field::Index(_), .. }]);
        let help = match error.code {
            // For these codes, the compiler's own help gives the limit or the reason.
            None | Some(Code::Limit | Code::InvalidValue | Code::Unsupported) => error.help.clone(),
            Some(_) if is_about_numbers => None,
            Some(code) => Some(words::help(code, None).to_owned()),
        };
        return PlanError::Refused(Error { help, ..error });
    }
    PlanError::Asks(Question { choices, ..Question::new("One more thing is needed", text) }.into())
}
