//! What the tools ask of a view beyond its items: why a pair is as it is.

use super::{Numbers, View};
use crate::base::document::Span;
use crate::base::id::{FilterId, Id, LayerId, QueryId, RuleId};
use crate::matrix::{Cause, Rival};
use crate::resolve::model::Origin;

impl<'a, N: Numbers> View<'a, N> {
    /// What decided the pair of two layers.
    pub fn cause(self, a: LayerId, b: LayerId) -> Cause<'a> {
        self.analysis.cause(a, b)
    }

    /// Why `filter` has dropped `layer`, if it is a state and its own layer would have met it.
    pub fn dropped(self, filter: FilterId, layer: LayerId) -> Option<Cause<'a>> {
        self.analysis.dropped(filter, layer)
    }

    /// Why two layers that meet do not block, unless [`cause`](Self::cause) says it.
    pub fn overlap_cause(self, a: LayerId, b: LayerId) -> Option<Cause<'a>> {
        self.analysis.overlap_cause(a, b)
    }

    /// Whether a rule under `[pairs.same_team]` wins the pair.
    pub fn is_decided_within_team(self, a: LayerId, b: LayerId) -> bool {
        let rule = self.analysis.matrix.decision(a, b).rule;
        rule.is_some_and(|rule| self.model().rules[rule].origin == Origin::SameTeam)
    }

    /// Whether the rule whose entry is at `entry` has a say in the pair.
    pub fn rule_covers(self, entry: Span, a: LayerId, b: LayerId) -> bool {
        let rules = &self.model().rules;
        let found = rules.binary_search_by_key(&entry, |rule| rule.value.span);
        found.is_ok_and(|position| self.model().covers(RuleId::at(position), a, b))
    }

    /// Why a query hits a layer or not.
    pub fn query_cause(self, query: QueryId, layer: LayerId) -> Cause<'a> {
        self.analysis.query_cause(query, layer)
    }

    /// The rules that cover a pair and did not decide it: those that lost, then those that agree.
    pub fn rivals(self, a: LayerId, b: LayerId) -> Vec<Rival> {
        self.analysis.rivals(a, b)
    }
}
