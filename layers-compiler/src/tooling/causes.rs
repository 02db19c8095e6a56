//! What decided a pair, and why each other rule did not decide it.

use crate::base::bitset::LayerSet;
use crate::base::document::{At, Span};
use crate::base::id::{FilterId, Id, LayerId, QueryId, RuleId};
use crate::base::prose::{string_literal, toml_key};
use crate::base::response::Response;
use crate::matrix::{Analysis, Tier, claim, precedence};
use crate::resolve::model::{Model, Origin, Reference, union};
use crate::view::{Numbers, View};

/// Something in the file that affects a pair. Names are spelled as they are declared.
#[derive(Clone, Debug)]
pub enum Cause<'a> {
    NoRule,
    /// `text` is the rule alone, written almost as in the file.
    Rule {
        text: String,
        span: Span,
    },
    Group {
        name: &'a str,
        rule: &'static str,
        span: Span,
    },
    StateIgnores {
        state: &'a str,
        entry: String,
        span: Span,
    },
    StateLeavesOut {
        state: &'a str,
        layer: &'a str,
        span: Span,
    },
    QueryHits {
        entry: String,
        span: Span,
    },
    QueryIgnores {
        entry: String,
        span: Span,
    },
    QueryLeavesOut {
        layer: &'a str,
        span: Span,
    },
    QueryMoves {
        mover: &'a str,
        span: Span,
    },
    QueryTeam {
        span: Span,
    },
    Sensor {
        name: &'a str,
        span: Span,
    },
}

/// How a rule that covers a pair relates to the rule or group that decided the pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    LosesToGroup,
    LosesToSameTeam,
    LosesToTwoCopies,
    LosesTie,
    LessSpecific,
    Agrees,
}

#[derive(Clone, Debug)]
pub struct OtherRule {
    pub text: String,
    pub span: Span,
    pub standing: Standing,
}

impl Analysis {
    /// The entry under a cursor, if it is a rule.
    pub fn rule_at(&self, offset: usize) -> Option<Span> {
        self.model
            .rules
            .iter()
            .map(|rule| rule.value.span)
            .find(|span| (span.start..=span.end).contains(&offset))
    }
}

impl<'a, N: Numbers> View<'a, N> {
    /// Whether a rule under `[pairs.same_team]` wins the pair.
    pub fn is_decided_within_team(self, a: LayerId, b: LayerId) -> bool {
        let rule = self.analysis.matrix.decision(a, b).rule;
        rule.is_some_and(|rule| self.model().rules[rule].origin == Origin::SameTeam)
    }

    /// Whether the rule whose entry is at `entry` covers the pair.
    pub fn rule_covers(self, entry: Span, a: LayerId, b: LayerId) -> bool {
        let rules = &self.model().rules;
        let found = rules.binary_search_by_key(&entry, |rule| rule.value.span);
        found.is_ok_and(|position| self.model().covers(RuleId::at(position), a, b))
    }

    /// What decided the pair of two layers.
    pub fn cause(self, a: LayerId, b: LayerId) -> Cause<'a> {
        let decision = self.analysis.matrix.decision(a, b);
        match (decision.group.map(|group| &self.model().groups[group]), decision.rule) {
            (Some(group), _) => Cause::Group {
                name: &group.declared.name,
                rule: group.rule.word(),
                span: group.declared.span,
            },
            (None, Some(rule)) => {
                Cause::Rule { text: self.rule_text(rule), span: self.model().rules[rule].value.span }
            }
            (None, None) => Cause::NoRule,
        }
    }

    /// Why two layers that meet do not block. `None` if [`cause`](Self::cause) already gives the reason.
    pub fn overlap_cause(self, a: LayerId, b: LayerId) -> Option<Cause<'a>> {
        let (model, decision) = (self.model(), self.analysis.matrix.decision(a, b));
        match decision.rule {
            Some(rule) if decision.by_rules(model) == Response::Overlap => decision
                .group
                .map(|_| Cause::Rule { text: self.rule_text(rule), span: model.rules[rule].value.span }),
            _ => {
                let sensor =
                    [a, b].map(|layer| &model.layers[layer]).into_iter().find(|layer| layer.is_sensor)?;
                Some(Cause::Sensor { name: sensor.declared.written(), span: sensor.declared.span })
            }
        }
    }

    /// Why `filter` has dropped `layer`. `None` unless `filter` is a state whose layer would have met
    /// `layer`.
    pub fn dropped(self, filter: FilterId, layer: LayerId) -> Option<Cause<'a>> {
        let model = self.model();
        let state = model.state(filter)?;
        if !(self.analysis.matrix.partners(state.layer) - state.keeps).contains(layer) {
            return None;
        }
        let name = state.declared.written();
        Some(match state.ignores.iter().find(|entry| entry.layers.contains(layer)) {
            Some(entry) => {
                Cause::StateIgnores { state: name, entry: model.side_name(entry.side), span: entry.span }
            }
            None => {
                let At { value: only, span } = &state.only;
                Cause::StateLeavesOut { state: name, layer: name_in(model, layer, union(only)), span: *span }
            }
        })
    }

    /// Why a query hits a layer or not.
    pub fn query_cause(self, query: QueryId, layer: LayerId) -> Cause<'a> {
        let (model, query) = (self.model(), &self.model().queries[query]);
        let entry = |list: &[Reference]| {
            list.iter()
                .find(|entry| entry.layers.contains(layer))
                .map(|entry| (model.side_name(entry.side), entry.span))
        };
        if let Some(mover) = query.mover {
            let is_blocked = self.analysis.matrix.blockers(model, mover).contains(layer);
            let team_key = if query.candidates.contains(layer) { None } else { query.team_key };
            return match (is_blocked, entry(&query.ignores), team_key) {
                (true, Some((entry, span)), _) => Cause::QueryIgnores { entry, span },
                (true, None, Some(span)) => Cause::QueryTeam { span },
                _ => Cause::QueryMoves { mover: model.declared(mover).written(), span: query.hit_list.span },
            };
        }
        match (entry(&query.hit_list.value), entry(&query.ignores)) {
            (None, _) => Cause::QueryLeavesOut {
                layer: name_in(model, layer, union(&query.hit_list.value)),
                span: query.hit_list.span,
            },
            (Some(_), Some((entry, span))) => Cause::QueryIgnores { entry, span },
            (Some((entry, span)), None) => match query.team_key {
                Some(span) if !query.candidates.contains(layer) => Cause::QueryTeam { span },
                _ => Cause::QueryHits { entry, span },
            },
        }
    }

    /// The rules that cover a pair and did not decide it. The rules that lost come first, and then the rules
    /// that agree.
    pub fn other_rules(self, a: LayerId, b: LayerId) -> Vec<OtherRule> {
        let (model, decision) = (self.model(), self.analysis.matrix.decision(a, b));
        let a_rule_decides = decision.group.is_none() || decision.response(model) == Response::Overlap;
        let winner = if a_rule_decides { decision.rule } else { None };
        let standing = |rule: RuleId| match winner {
            _ if model.rules[rule].response == decision.response(model) => Standing::Agrees,
            None => Standing::LosesToGroup,
            Some(winner) => match (claim(&model.rules[winner]), claim(&model.rules[rule])) {
                (won, lost) if won == lost => Standing::LosesTie,
                (won, lost) if won.tier == Tier::SameTeam && lost.tier != won.tier => {
                    Standing::LosesToSameTeam
                }
                (won, lost) if lost.tier == Tier::SameTeam && lost.tier != won.tier => {
                    Standing::LosesToTwoCopies
                }
                _ => Standing::LessSpecific,
            },
        };
        let is_other = |&rule: &RuleId| model.covers(rule, a, b) && Some(rule) != winner;
        let mut rules: Vec<RuleId> = model.rules.ids().filter(is_other).collect();
        rules.sort_by_key(|&rule| (standing(rule) == Standing::Agrees, precedence(model, rule)));
        let other = |rule| OtherRule {
            text: self.rule_text(rule),
            span: model.rules[rule].value.span,
            standing: standing(rule),
        };
        rules.into_iter().map(other).collect()
    }

    fn rule_text(self, rule: RuleId) -> String {
        let rule = &self.model().rules[rule];
        let key = toml_key(&self.model().side_name(rule.key.side));
        let value = string_literal(&self.model().side_name(rule.value.side));
        match (rule.origin, rule.response) {
            (Origin::Pairs, response) => format!("[pairs.{}] {key} = {value}", response.word()),
            (Origin::SameTeam, response) => format!("[pairs.same_team.{}] {key} = {value}", response.word()),
            (Origin::OwnList, Response::Ignore) => format!("[layers.{key}] ignores = {value}"),
            (Origin::OwnList, _) => format!("[layers.{key}] collides_with = {value}"),
            (Origin::EmptyList, _) => format!("[layers.{key}] collides_with = []"),
        }
    }
}

/// The name to show for `layer`, which is not in `list`. This is the declared name if no copy of the layer is
/// in the list.
fn name_in(model: &Model, layer: LayerId, list: LayerSet) -> &str {
    let layer = &model.layers[layer];
    if (layer.family & list).is_empty() { layer.declared.written() } else { &layer.declared.name }
}
