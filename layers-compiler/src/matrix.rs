//! Stage three: every pair is decided, and the reason is kept.

use std::cmp::Reverse;

use crate::bitset::BitSet;
use crate::model::{Model, Rule};
use crate::source::Span;

/// The rule that decides whether layers `a` and `b` collide. With none, they do not.
pub fn decide<'r>(rules: impl IntoIterator<Item = &'r Rule>, a: usize, b: usize) -> Option<&'r Rule> {
    rules.into_iter().filter(|rule| rule.covers(a, b)).min_by_key(|rule| precedence(rule))
}

/// Lowest wins: the most specific, then ignore. The place only picks among rules that agree.
pub fn precedence(rule: &Rule) -> (Reverse<u8>, bool, Span) {
    (Reverse(rule.specificity()), rule.collide, rule.value.span)
}

/// Why two layers collide or not.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// The fixed group that holds both, and so overrides `rule`.
    pub group: Option<usize>,
    pub rule: Option<Rule>,
}

impl Decision {
    pub fn rules_say_collide(&self) -> bool {
        self.rule.is_some_and(|rule| rule.collide)
    }
}

#[derive(Debug)]
pub struct Matrix {
    /// For each layer, its decisions with the layers up to itself.
    decisions: Vec<Vec<Decision>>,
    /// For each filter, the filters that it collides with.
    meets: Vec<BitSet>,
    layers: BitSet,
}

impl Matrix {
    pub(crate) fn new(model: &Model) -> Self {
        let mut ranked: Vec<&Rule> = model.rules.iter().collect();
        ranked.sort_by_cached_key(|rule| precedence(rule));
        let row = |a: usize| {
            let contenders = contenders(&ranked, a);
            let group = model.fixed_group_of(a);
            let decision = |b: usize| Decision {
                group: group.filter(|&group| model.groups[group].members.contains(b)),
                rule: decide(contenders.iter().copied(), a, b).copied(),
            };
            (0..=a).map(decision).collect()
        };
        let decisions = (0..model.layers.len()).map(row).collect();
        let mut matrix = Self { decisions, meets: Vec::new(), layers: model.all_layers() };
        let filters = 0..model.filter_count();
        let partners = |f| filters.clone().filter(|&g| matrix.filters_collide(model, f, g)).collect();
        matrix.meets = filters.clone().map(partners).collect();
        matrix
    }

    fn filters_collide(&self, model: &Model, f: usize, g: usize) -> bool {
        let (a, b) = (model.layer_of(f), model.layer_of(g));
        let decision = self.decision(a, b);
        let layers_collide =
            decision.group.map_or(decision.rules_say_collide(), |group| model.groups[group].collide);
        layers_collide && model.keeps(f, b) && model.keeps(g, a)
    }

    pub fn decision(&self, a: usize, b: usize) -> &Decision {
        &self.decisions[a.max(b)][a.min(b)]
    }

    /// The layers and states that a filter collides with.
    pub fn meets(&self, filter: usize) -> BitSet {
        self.meets[filter]
    }

    /// The layers that a filter collides with.
    pub fn partners(&self, filter: usize) -> BitSet {
        self.meets[filter] & self.layers
    }
}

/// The few rules that can win a pair with `layer`, so that no pair has to look at thousands.
fn contenders<'r>(ranked: &[&'r Rule], layer: usize) -> Vec<&'r Rule> {
    let mut covered = BitSet::EMPTY;
    let mut contenders = Vec::with_capacity(ranked.len().min(BitSet::CAPACITY));
    for rule in ranked {
        let now_covered = covered | rule.partners_of(layer);
        if now_covered != covered {
            covered = now_covered;
            contenders.push(*rule);
        }
    }
    contenders
}
