//! Computes the rules that replace the rules of a set, so that the set can be removed and no pair changes.
//!
//! A rule that names a member is more exact than a rule that names the set. So if we simply wrote the
//! members, the new rules would win against rules that the set lost to.

use std::collections::BTreeMap;

use crate::base::bitset::LayerSet;
use crate::base::document::Span;
use crate::base::id::{IdVec, LayerId};
use crate::base::response::Response;
use crate::matrix::{Matrix, rank};
use crate::resolve::model::{Model, Origin, Reference, Rule, Side};
use crate::view::{Numbers, View};

/// One rule to write.
pub struct NewRule {
    /// The entry that the new rule replaces.
    pub entry: Span,
    /// The path of the rule's table, under `pairs`.
    pub table: Vec<&'static str>,
    /// `None` if the new rule has the same key as that entry, and so belongs in the same list.
    pub key: Option<String>,
    pub value: String,
}

impl<N: Numbers> View<'_, N> {
    /// `name` must be spelled as the set is declared.
    pub fn rules_without_set(self, name: &str) -> Vec<NewRule> {
        let (model, matrix) = (self.model(), &self.analysis.matrix);
        let Some((id, set)) = model.sets.entries().find(|(_, set)| set.declared.name == name) else {
            return Vec::new();
        };
        let mut writer = Writer {
            model,
            matrix,
            set: Side::Set(id),
            members: &set.members,
            said: model.rules.iter().map(|rule| (rule_key(rule), rule.response)).collect(),
            new_rules: Vec::new(),
        };
        for (rule_id, rule) in model.rules.entries() {
            if rule.key.side != writer.set && rule.value.side != writer.set {
                continue;
            }
            // A `collides_with` must list all partners, so it also keeps the partners that another rule
            // decides.
            let is_whole_list = rule.is_own() && rule.response.meets();
            let is_needed = |a: LayerId, b: LayerId| {
                let decision = matrix.decision(a, b);
                let response = decision.response(model);
                response == rule.response && (decision.rule == Some(rule_id) || is_whole_list)
            };
            let needed = model.layers.ids().map(|a| model.reach(rule, a).filter(|b| is_needed(a, b)));
            writer.replace(rule, needed.collect());
        }
        writer.new_rules
    }
}

/// Two rules with the same `RuleKey` and different responses contradict each other.
type RuleKey = ((Side, Side), bool);

fn rule_key(rule: &Rule) -> RuleKey {
    (rule.sides(), rule.origin == Origin::SameTeam)
}

struct Writer<'m> {
    model: &'m Model,
    matrix: &'m Matrix,
    set: Side,
    members: &'m [Reference],
    said: BTreeMap<RuleKey, Response>,
    new_rules: Vec<NewRule>,
}

/// How exactly a side is named.
#[derive(Clone, Copy)]
enum Detail {
    /// As it is written, with the members in place of the set.
    Written,
    Layers,
    Copies,
}

impl Writer<'_> {
    /// Covers the `needed` pairs of each layer with the widest rules that change no other pair.
    fn replace(&mut self, rule: &Rule, mut needed: IdVec<LayerId, LayerSet>) {
        use Detail::{Copies, Layers, Written};
        for (for_key, for_value) in
            [(Written, Written), (Written, Layers), (Layers, Layers), (Copies, Copies)]
        {
            if needed.iter().all(|pairs| pairs.is_empty()) {
                return;
            }
            let values = self.sides(rule.value, for_value);
            for key in self.sides(rule.key, for_key) {
                for &value in &values {
                    let new = Rule { key, value, ..*rule };
                    let helps =
                        key.layers.iter().any(|a| !(self.model.reach(&new, a) & needed[a]).is_empty());
                    if helps && rank(&new) <= rank(rule) && self.is_harmless(&new) {
                        for a in (key.layers | value.layers).iter() {
                            needed[a] = needed[a] - self.model.reach(&new, a);
                        }
                        self.add(rule, &new);
                    }
                }
            }
        }
    }

    fn sides(&self, old: Reference, detail: Detail) -> Vec<Reference> {
        let one = |layer: LayerId| match &self.model.layers[layer] {
            own if own.declared.copy.is_none() => Some((Side::Layer(layer), own.family)),
            _ if matches!(detail, Detail::Copies) => Some((Side::Copy(layer), LayerSet::one(layer))),
            own if own.family.first() == Some(layer) && (own.family - old.layers).is_empty() => {
                Some((Side::Family(layer), own.family))
            }
            _ => None,
        };
        match detail {
            Detail::Written if old.side == self.set => self.members.to_vec(),
            Detail::Written => vec![old],
            _ => old
                .layers
                .iter()
                .filter_map(one)
                .map(|(side, layers)| Reference { side, layers, ..old })
                .collect(),
        }
    }

    /// Whether `new` would cause no error, and would lose each pair that now has another response.
    fn is_harmless(&self, new: &Rule) -> bool {
        let (model, is_by_name) = (self.model, new.key.side.is_by_name() && new.value.side.is_by_name());
        let keeps = |a: LayerId, b: LayerId| {
            let decision = self.matrix.decision(a, b);
            let opposes_group =
                decision.group.is_some() && decision.response(model).meets() != new.response.meets();
            let winner = decision.rule.map(|rule| &model.rules[rule]);
            !(is_by_name && opposes_group)
                && winner.is_some_and(|winner| winner.response == new.response || rank(winner) < rank(new))
        };
        self.said.get(&rule_key(new)).is_none_or(|&response| response == new.response)
            && new.key.layers.iter().all(|a| model.reach(new, a).iter().all(|b| keeps(a, b)))
    }

    fn add(&mut self, old: &Rule, new: &Rule) {
        self.said.insert(rule_key(new), new.response);
        self.new_rules.push(NewRule {
            entry: old.value.span,
            table: old.origin.table(old.response),
            key: (new.key.side != old.key.side).then(|| self.model.side_name(new.key.side)),
            value: self.model.side_name(new.value.side),
        });
    }
}
