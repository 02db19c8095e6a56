//! What each name in the text declares or refers to.

use crate::base::document::Span;
use crate::base::id::{FilterId, GroupId, QueryId, SetId, TeamId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Filter(FilterId),
    /// A per-team layer or state as it is declared. The id is its first copy.
    PerTeam(FilterId),
    Team(TeamId),
    Set(SetId),
    Group(GroupId),
    /// For a per-team query, the id is its first copy.
    Query(QueryId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Declares,
    Refers,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    /// The span includes the name's quotes and its `@`.
    pub span: Span,
    pub symbol: Symbol,
    pub role: Role,
}

/// Every name that was understood, even in an entry that has an error.
#[derive(Default)]
pub struct Symbols(Vec<Mention>);

impl Symbols {
    pub(super) fn add(&mut self, span: Span, symbol: Symbol, role: Role) {
        self.0.push(Mention { span, symbol, role });
    }

    /// The name under a cursor. The cursor may also be just before or just after the name.
    pub fn at(&self, offset: usize) -> Option<Mention> {
        self.0.iter().copied().find(|mention| (mention.span.start..=mention.span.end).contains(&offset))
    }

    pub fn all(&self) -> impl Iterator<Item = Mention> {
        self.0.iter().copied()
    }
}
