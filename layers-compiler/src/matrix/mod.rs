//! Decides every pair, and keeps the reason for each decision.

use std::cmp::Reverse;

use crate::base::bitset::{FilterSet, LayerSet};
use crate::base::document::Document;
use crate::base::id::{FilterId, GroupId, Id, IdVec, LayerId, RuleId};
use crate::base::response::Response;
use crate::resolve::model::{Model, Origin, Query, Rule, Side};
use crate::resolve::symbols::Symbols;

/// What is known about a file before any number is chosen, even if the file has errors.
pub struct Analysis {
    pub(crate) document: Document,
    pub(crate) model: Model,
    pub(crate) matrix: Matrix,
    pub symbols: Symbols,
    /// Whether the pairs can be trusted: no error has removed a pair or made a pair doubtful.
    pub is_sound: bool,
}

/// The rule among `rules` that decides the pair of `a` and `b`. If there is no such rule, the two do not
/// collide.
pub fn decide(model: &Model, rules: &[RuleId], a: LayerId, b: LayerId) -> Option<RuleId> {
    let covering = rules.iter().filter(|&&rule| model.covers(rule, a, b));
    covering.min_by_key(|&&rule| precedence(model, rule)).copied()
}

/// How strongly a rule claims its pairs. The higher claim wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub tier: Tier,
    score: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Ordinary,
    SameTeam,
    TwoCopies,
}

pub(crate) fn claim(rule: &Rule) -> Claim {
    let tier = match (rule.origin, rule.key.side, rule.value.side) {
        (Origin::SameTeam, ..) => Tier::SameTeam,
        (_, Side::Copy(_), Side::Copy(_)) => Tier::TwoCopies,
        _ => Tier::Ordinary,
    };
    Claim { tier, score: rule.key.side.score() + rule.value.side.score() }
}

/// The lowest value wins. The position in the file only chooses among rules that agree.
pub(crate) fn precedence(model: &Model, id: RuleId) -> (Rank, RuleId) {
    (rank(&model.rules[id]), id)
}

type Rank = (Reverse<Claim>, Response);

/// The lowest rank wins. That is the strongest claim, and among equal claims the weakest response.
pub(crate) fn rank(rule: &Rule) -> Rank {
    (Reverse(claim(rule)), rule.response)
}

/// Why two layers collide or not.
#[derive(Clone, Copy)]
pub struct Decision {
    /// The fixed group that contains both layers, and so overrides `rule`.
    pub group: Option<GroupId>,
    pub rule: Option<RuleId>,
}

impl Decision {
    /// What the pair would get without its group.
    pub fn by_rules(self, model: &Model) -> Response {
        self.rule.map_or(Response::Ignore, |rule| model.rules[rule].response)
    }

    pub fn response(self, model: &Model) -> Response {
        let by_rules = self.by_rules(model);
        // A group says whether its members meet. A rule may still say that they only overlap.
        self.group
            .map(|group| model.groups[group].response())
            .filter(|group| group.meets() != by_rules.meets())
            .unwrap_or(by_rules)
    }
}

pub struct Matrix {
    /// For each layer, its decisions with itself and with every earlier layer.
    decisions: IdVec<LayerId, IdVec<LayerId, Decision>>,
    meets: IdVec<FilterId, FilterSet>,
    /// For each layer, the layers that it would not block if they met.
    passes: IdVec<LayerId, LayerSet>,
    layers: LayerSet,
}

impl Matrix {
    pub(crate) fn new(model: &Model) -> Self {
        let mut matrix = Self {
            decisions: decisions(model, |_| true),
            meets: Vec::new().into(),
            passes: Vec::new().into(),
            layers: model.all_layers(),
        };
        let filters = model.all_filters();
        matrix.meets = vec![FilterSet::EMPTY; filters.len()].into();
        for f in filters.iter() {
            for g in FilterSet::below(f.position() + 1).iter() {
                if matrix.filters_meet(model, f, g) {
                    matrix.meets[f].insert(g);
                    matrix.meets[g].insert(f);
                }
            }
        }
        let sensors = model.sensors();
        let passes = |a: LayerId| match sensors.contains(a) {
            true => matrix.layers,
            false => {
                sensors | matrix.layers.filter(|b| matrix.decision(a, b).by_rules(model) == Response::Overlap)
            }
        };
        matrix.passes = model.layers.ids().map(passes).collect();
        matrix
    }

    /// The layers that `layer` overlaps, or would overlap if a run-time group made them meet.
    pub fn passes(&self, layer: LayerId) -> LayerSet {
        self.passes[layer]
    }

    fn filters_meet(&self, model: &Model, f: FilterId, g: FilterId) -> bool {
        let (a, b) = (model.layer_of(f), model.layer_of(g));
        self.decision(a, b).response(model).meets()
            && model.kept_by(f).contains(b)
            && model.kept_by(g).contains(a)
    }

    pub fn decision(&self, a: LayerId, b: LayerId) -> Decision {
        self.decisions[a.max(b)][a.min(b)]
    }

    /// The layers and states that a filter collides with.
    pub fn meets(&self, filter: impl Into<FilterId>) -> FilterSet {
        self.meets[filter.into()]
    }

    /// The layers that a filter meets and does not pass through.
    pub fn blockers(&self, model: &Model, filter: FilterId) -> LayerSet {
        self.partners(filter) - self.passes(model.layer_of(filter))
    }

    /// The layers that a query hits.
    pub fn hits(&self, model: &Model, query: &Query) -> LayerSet {
        query.mover.map_or(query.candidates, |mover| query.candidates & self.blockers(model, mover))
    }

    /// Whether a query finds a shape. If the shape's state has dropped the mover, the query notices that only
    /// in an engine with mutual queries.
    pub fn finds(&self, model: &Model, query: &Query, shape: FilterId) -> bool {
        let is_dropped = |mover| model.settings.engine.mutual_queries && !self.meets(mover).contains(shape);
        self.hits(model, query).contains(model.layer_of(shape)) && !query.mover.is_some_and(is_dropped)
    }

    /// Whether every query treats the two layers in the same way.
    pub fn are_alike_to_queries(&self, model: &Model, a: LayerId, b: LayerId) -> bool {
        model
            .queries
            .iter()
            .map(|query| self.hits(model, query))
            .all(|hits| hits.contains(a) == hits.contains(b))
    }

    /// The layers that a filter collides with.
    pub fn partners(&self, filter: impl Into<FilterId>) -> LayerSet {
        self.meets(filter).among(self.layers)
    }
}

/// For each layer, its decisions with itself and with every earlier layer. The rules for which `counts` is
/// true go from the strongest to the weakest. Each rule takes the undecided pairs that it covers.
pub(crate) fn decisions(
    model: &Model,
    counts: fn(&Rule) -> bool,
) -> IdVec<LayerId, IdVec<LayerId, Decision>> {
    let undecided = |a: LayerId| vec![Decision { group: None, rule: None }; a.position() + 1].into();
    let mut decisions: IdVec<LayerId, IdVec<LayerId, Decision>> = model.layers.ids().map(undecided).collect();
    let mut open: IdVec<LayerId, _> = model.layers.ids().map(|a| LayerSet::below(a.position() + 1)).collect();
    for a in model.layers.ids() {
        if let Some(group) = model.fixed_group_of(a) {
            for b in (model.groups[group].members & open[a]).iter() {
                decisions[a][b].group = Some(group);
            }
        }
    }
    let mut ranked: Vec<_> =
        model.rules.entries().filter(|(_, rule)| counts(rule)).map(|(id, _)| precedence(model, id)).collect();
    ranked.sort();
    for (_, id) in ranked {
        let rule = &model.rules[id];
        for a in (rule.key.layers | rule.value.layers).iter() {
            let won = model.reach(rule, a) & open[a];
            open[a] = open[a] - won;
            for b in won.iter() {
                decisions[a][b].rule = Some(id);
            }
        }
    }
    decisions
}
