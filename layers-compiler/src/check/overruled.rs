//! Finds rules and lists that have no effect, because another rule wins.

use super::rules::says;
use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Fix, Report, Subject};
use crate::base::id::{IdVec, LayerId};
use crate::base::prose::{quoted, string_literal, toml_key};
use crate::base::response::Response;
use crate::matrix::Matrix;
use crate::resolve::model::{Model, Origin, OwnList, Rule, Side};

/// How many winning rules are shown with their source line.
const LABELLED: usize = 4;

type PerLayer = IdVec<LayerId, LayerSet>;

/// `one_sided` has, for each layer, the askers that were already reported.
pub(super) fn all(model: &Model, matrix: &Matrix, one_sided: &PerLayer, report: &mut Report) {
    let layers = || model.layers.ids();
    let grouped =
        |layer| model.fixed_group_of(layer).map_or(LayerSet::EMPTY, |group| model.groups[group].members);
    let open = layers().map(|layer| model.all_layers() - grouped(layer)).collect();
    let check = Check { model, matrix, open };
    let left_out: PerLayer = layers().map(|layer| check.left_out(layer, one_sided[layer])).collect();
    for family in model.families() {
        check.short_list(family, &left_out, report);
    }
    let mut said: PerLayer = layers().map(|a| one_sided[a] | left_out[a]).collect();
    for a in model.layers.ids() {
        for b in (one_sided[a] | left_out[a]).iter() {
            said[b].insert(a);
        }
    }
    // Only an `ignore` rule can lose to a less exact rule.
    let has_ignores = model.rules.iter().any(|rule| rule.response == Response::Ignore);
    let contested = if has_ignores { model.all_layers() } else { LayerSet::EMPTY };
    let exact: PerLayer =
        layers().map(|a| contested.filter(|b| check.winner(a, b).is_some_and(names_one_pair))).collect();
    for rule in model.rules.iter() {
        check.rule(rule, &said, &exact, report);
    }
}

/// Whether each side names a single layer. No rule is more exact, so it is never reported that such a rule
/// wins.
fn names_one_pair(rule: &Rule) -> bool {
    [rule.key.side, rule.value.side].iter().all(|side| matches!(side, Side::Layer(_) | Side::Copy(_)))
}

struct Check<'c> {
    model: &'c Model,
    matrix: &'c Matrix,
    /// For each layer, the other layers whose pair with it is not decided by a fixed group.
    open: PerLayer,
}

impl Check<'_> {
    fn winner(&self, a: LayerId, b: LayerId) -> Option<&Rule> {
        self.matrix.decision(a, b).rule.map(|rule| &self.model.rules[rule])
    }

    /// The layers whose pair with `layer` has the result that `response` asks for.
    fn agreeing(&self, layer: LayerId, response: Response) -> LayerSet {
        let (model, partners, passes) = (self.model, self.matrix.partners(layer), self.matrix.passes(layer));
        match response {
            Response::Ignore => model.all_layers() - partners,
            Response::Overlap => partners & passes,
            // For a sensor, `collide` means an overlap.
            Response::Collide if model.layers[layer].is_sensor => partners,
            Response::Collide => {
                partners - (partners & passes).filter(|other| !model.layers[other].is_sensor)
            }
        }
    }

    fn rule(&self, rule: &Rule, said: &PerLayer, exact: &PerLayer, report: &mut Report) {
        let (mut holds_somewhere, mut lost, mut to_vaguer) = (false, Vec::new(), Vec::new());
        for a in rule.key.layers.iter() {
            let covered = self.model.reach(rule, a) & rule.value.layers & self.open[a];
            let beaten = covered - self.agreeing(a, rule.response);
            holds_somewhere |= beaten != covered;
            let beaten = if rule.is_own() { beaten - said[a] } else { beaten };
            if !beaten.is_empty() {
                lost.push((a, beaten));
            }
            if rule.response == Response::Ignore && to_vaguer.len() < LABELLED {
                let vaguer = (beaten - exact[a])
                    .filter(|b| self.winner(a, b).is_some_and(|winner| winner.is_vaguer_than(rule, a, b)));
                if !vaguer.is_empty() {
                    to_vaguer.push((a, vaguer));
                }
            }
        }
        if !holds_somewhere && !lost.is_empty() {
            report.add(Code::Overruled, rule.value.span, || self.loses_all(rule, &lost));
        } else if !to_vaguer.is_empty() {
            report.add(Code::Overruled, rule.value.span, || self.loses_to_vaguer(rule, &to_vaguer));
        }
    }

    fn with_winners(&self, mut finding: Finding, lost: &[(LayerId, LayerSet)]) -> Finding {
        let mut labelled = Vec::new();
        for &(a, others) in lost {
            for winner in others.iter().filter_map(|b| self.winner(a, b)) {
                if labelled.len() < LABELLED && !labelled.contains(&winner.value.span) {
                    labelled.push(winner.value.span);
                    finding = finding.also(
                        winner.value.span,
                        format!(
                            "this rule wins: {} {}",
                            self.model.quoted_sides(winner),
                            winner.response.verb()
                        ),
                    );
                }
            }
        }
        finding
    }

    fn loses_all(&self, rule: &Rule, lost: &[(LayerId, LayerSet)]) -> Finding {
        let finding = Finding::new(
            format!(
                "the rule that {} {} does nothing, because other rules win for all of its pairs",
                self.model.quoted_sides(rule),
                rule.response.verb()
            ),
            says(rule),
            "If this rule is right, delete the rules that win, or remove layers from them. If the other \
             rules are right, delete this rule.\n\
             A rule that names a layer beats a rule that names a set, and a set beats \"*\". If two rules \
             are equally specific, ignore beats overlap, and overlap beats collide.",
        );
        let finding = self.with_winners(finding, lost);
        // The rule may still be needed. Within a group, it may keep a pair from overlapping. And if its
        // removal leaves a `collides_with` empty, that list gets a new meaning.
        let touches_a_group = rule.key.layers.iter().any(|a| !(rule.value.layers - self.open[a]).is_empty());
        if touches_a_group || rule.origin == Origin::EmptyList || (rule.is_own() && rule.response.meets()) {
            return finding;
        }
        finding.fix(Fix::RemoveEntry(rule.value.span))
    }

    fn loses_to_vaguer(&self, rule: &Rule, lost: &[(LayerId, LayerSet)]) -> Finding {
        let (model, (a, others)) = (self.model, lost[0]);
        let all = lost.iter().fold(LayerSet::EMPTY, |all, (_, others)| all | *others);
        let own = if rule.key.side.is_by_name() {
            model.side_name(rule.key.side)
        } else {
            model.name(a).to_owned()
        };
        let others = if rule.key.side.is_by_name() { all } else { others };
        let line =
            format!("{} = [{}]", toml_key(&own), model.in_words(others, None, string_literal).join(", "));
        let table = if rule.origin == Origin::SameTeam
            || others.iter().any(|b| self.winner(a, b).is_some_and(|it| it.origin == Origin::SameTeam))
        {
            "same_team.ignore"
        } else {
            "ignore"
        };
        let finding = Finding::new(
            format!(
                "{} still meets {}, although a rule says that {} ignore each other",
                quoted(&own),
                model.listed(others),
                self.model.quoted_sides(rule)
            ),
            says(rule),
            format!(
                "If the two layers should pass through each other, write this line under [pairs.{table}]: \
                 {line}\n\
                 If they should meet, write the same line under [pairs.collide], to show that you mean \
                 this exception."
            ),
        );
        self.with_winners(finding, lost)
    }

    /// The partners that `[pairs.collide]` gives `layer`, and that its `collides_with` lacks.
    fn left_out(&self, layer: LayerId, one_sided: LayerSet) -> LayerSet {
        let model = self.model;
        if model.layers[layer].own_list.is_none() {
            return LayerSet::EMPTY;
        }
        let (mut given, mut listed) = (LayerSet::EMPTY, one_sided);
        for rule in model.rules.iter().filter(|rule| rule.response == Response::Collide) {
            if rule.origin == Origin::Pairs {
                given |= model.reach(rule, layer);
            } else if rule.is_own() && rule.key.layers.contains(layer) {
                listed |= model.reach(rule, layer);
            }
        }
        // The layer's pair with itself has the same cause as the one-sided pairs, which were reported.
        if !one_sided.is_empty() {
            listed |= model.layers[layer].family;
        }
        (given & self.open[layer] & self.agreeing(layer, Response::Collide)) - listed
    }

    fn short_list(&self, family: LayerSet, left_out: &PerLayer, report: &mut Report) {
        let model = self.model;
        let Some(layer) = family.iter().find(|&layer| !left_out[layer].is_empty()) else { return };
        let Some(list) = model.layers[layer].own_list else { return };
        report.add(Code::Overruled, list.span, || {
            let missing = family.iter().fold(LayerSet::EMPTY, |all, copy| all | left_out[copy]);
            let (name, entries) = (
                quoted(model.declared(layer).written()),
                model.in_words(missing, None, string_literal).join(", "),
            );
            let finding = Finding::new(
                format!(
                    "{name} also collides with {}, which is not in its `collides_with`",
                    model.listed(missing)
                ),
                "this list is not complete",
                format!(
                    "If you want these collisions, add {entries} to this list.\n\
                     If not, remove layers from the rule under [pairs.collide], or add {entries} to the \
                     `ignores` of {name}."
                ),
            );
            let written = model.declared(layer).written().to_owned();
            let partners = model.in_words(missing, None, str::to_owned);
            let finding = self
                .with_winners(finding, &[(layer, left_out[layer])])
                .about(Subject::MissingPartners { layer: written.clone(), partners });
            // Other pairs could change too, if a layer has copies, or if the list is empty and so refuses
            // everything.
            let has_copies = (family | missing).iter().any(|layer| model.declared(layer).copy.is_some());
            if has_copies || list.value == OwnList::Empty {
                return finding;
            }
            finding.fix(Fix::AddPartners {
                layer: written,
                list: list.span,
                names: model.names(missing).map(String::from).collect(),
            })
        });
    }
}
