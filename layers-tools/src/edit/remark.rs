//! What the user should know about an edit, beyond the change that was asked for.

use layers_compiler::internal::prose::{abridged, count, list, quoted};
use layers_compiler::internal::{Code, Response};

use super::names::NameKind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditRemark {
    /// These comments were on lines that the edit deleted.
    CommentsDeleted(Vec<String>),
    /// A declaration that cannot exist without the removed one.
    AlsoRemoved {
        kind: NameKind,
        name: String,
    },
    /// An entry of a state's `only` that is no longer a partner of its layer.
    PartnerDropped {
        state: String,
        partner: String,
    },
    TeamsAdded([&'static str; 2]),
    Merged {
        layer: String,
        into: String,
    },
    /// These per-team layers cannot be pinned.
    NotPinned(Vec<String>),
    FriendlyFireStaysOff,
    /// The pair of `state` and `other` did not change, because the state's layer has this response to `other`.
    StateFollowsLayer {
        state: String,
        layer: String,
        other: String,
        response: Response,
    },
    SameTeamRuleStays,
    /// An entry that `check --fix` deleted.
    EntryDeleted {
        code: Code,
        name: String,
        line: usize,
    },
    /// How many more entries `check --fix` deleted.
    MoreEntriesDeleted(usize),
}

/// Whether the edit has been saved when the user reads about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Saved,
    Planned,
}

impl EditRemark {
    pub fn sentence(&self, when: When) -> String {
        let was = if when == When::Saved { "was" } else { "will be" };
        match self {
            Self::CommentsDeleted(comments) => {
                let comments = abridged(comments.iter().map(|comment| quoted(comment)).collect());
                format!("This comment {was} deleted together with its line: {comments}")
            }
            Self::AlsoRemoved { kind, name } => {
                format!("The {} {} {was} removed too.", kind.word(), quoted(name))
            }
            Self::PartnerDropped { state, partner } => format!(
                "{} {was} removed from the list of the state {}, because the layer of that state no longer \
                 meets it.",
                quoted(partner),
                quoted(state)
            ),
            Self::TeamsAdded(teams) => {
                format!("The file had no teams, so it now has {}.", list(teams.map(quoted), "and"))
            }
            Self::Merged { layer, into } => {
                format!("Game code must now give {} the filter of {}.", quoted(layer), quoted(into))
            }
            Self::NotPinned(layers) => format!(
                "A per-team layer cannot be pinned, so the numbers of the copies of {} can still change.",
                list(layers.iter().map(|layer| quoted(layer)), "and")
            ),
            Self::FriendlyFireStaysOff => {
                "Friendly fire stays off. To turn it on, choose “Same team” and click the cell.".to_owned()
            }
            Self::StateFollowsLayer { state, layer, other, response } => format!(
                "A state cannot add collisions to its layer, so {} still follows its layer where {} and {} {}.",
                quoted(state),
                quoted(layer),
                quoted(other),
                response.verb()
            ),
            Self::SameTeamRuleStays => {
                "Within one team, a same-team rule still decides. To change that rule too, run this command \
                 with --same-team."
                    .to_owned()
            }
            Self::EntryDeleted { code, name, line } => {
                format!("{}: deleted {} from line {line}", code.as_str(), quoted(name))
            }
            Self::MoreEntriesDeleted(more) => count(*more, "more warning"),
        }
    }
}
