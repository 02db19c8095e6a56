//! The server's answer to a request for a change.

use serde::Serialize;

use super::planning::PlanError;
use super::question::Question;
use super::state::State;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reply<'a> {
    pub outcome: Outcome,
    /// The state after the request, whether or not the file was changed.
    pub state: State<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Outcome {
    Saved,
    /// The page sent the request for an older version of the file.
    Stale,
    Refused {
        message: String,
        help: Option<String>,
    },
    /// The change is saved only if the page sends the request again, with the designer's answer.
    Asked {
        question: Question,
    },
}

impl From<PlanError> for Outcome {
    fn from(error: PlanError) -> Self {
        match error {
            PlanError::Stale => Self::Stale,
            PlanError::Refused(error) => Self::Refused { message: error.message, help: error.help },
            PlanError::Asks(question) => Self::Asked { question: *question },
        }
    }
}
