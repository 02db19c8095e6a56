//! Finds names that were probably meant as something else.

use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Fix, Report};
use crate::base::name::{self, lookup_key};
use crate::base::prose::{quoted, string_literal};
use crate::resolve::model::{Model, Side};

/// How many further places are shown with their source line.
const LABELLED: usize = 4;

pub(super) fn all(model: &Model, report: &mut Report) {
    layers_with_commas(model, report);
    suspicious_teams(model, report);
    layers_named_like_sets(model, report);
}

fn split_at_commas(name: &str) -> Vec<String> {
    name.split(',')
        .map(str::trim)
        .filter(|part| name::why_invalid(part).is_none())
        .map(String::from)
        .collect()
}

fn layers_with_commas(model: &Model, report: &mut Report) {
    for first in model.families().into_iter().filter_map(LayerSet::first) {
        let (name, span) = (model.declared(first).written(), model.declared(first).span);
        if !name.contains(',') {
            continue;
        }
        report.add(Code::SuspiciousName, span, || {
            let names = split_at_commas(name);
            let finding = Finding::new(
                format!("{} is one layer, with a comma in its name", quoted(name)),
                "one name",
                "If you mean several layers, put each name in its own quotes, like [\"wall\", \"player\"]. \
                 If you mean one layer, remove the comma, or write suspicious-name = \"allow\" under \
                 [lints].",
            );
            if names.is_empty() {
                return finding;
            }
            finding.fix(Fix::SplitEntry { key: "layers", entry: span, names })
        });
    }
}

fn suspicious_teams(model: &Model, report: &mut Report) {
    for team in model.teams.iter().map(|team| &team.name) {
        let (name, span) = (team.value.trim(), team.span);
        if name.contains(',') {
            report.add(Code::SuspiciousTeam, span, || {
                let help =
                    "If you mean several teams, put each name in its own quotes, like teams = [\"red\", \"blue\"].";
                Finding::new(
                    format!("{} is one team, with a comma in its name", quoted(name)),
                    "one name",
                    help,
                )
                .fix(
                    Fix::SplitEntry { key: "teams", entry: span, names: split_at_commas(name) },
                )
            });
        } else if model.teams.len() == 1 && name.bytes().all(|byte| byte.is_ascii_digit()) {
            report.add(Code::SuspiciousTeam, span, || {
                let help = format!(
                    "For that many teams, write the number without quotes or brackets: teams = {name}"
                );
                Finding::new(
                    format!("this is one team, which is called {}", quoted(name)),
                    "a name, not a count",
                    help,
                )
            });
        }
    }
}

/// If a set and a layer have the same name, a reference that lacks the `@` silently finds the layer.
fn layers_named_like_sets(model: &Model, report: &mut Report) {
    let sets = model.sets.iter().map(|set| (&set.declared.name, set.declared.span, set.layers));
    let teams = model.teams.iter().map(|team| (&team.name.value, team.name.span, team.layers));
    let layers: Vec<_> =
        model.layers.iter().map(|layer| (lookup_key(layer.declared.written()), layer.family)).collect();
    for (name, declared, held) in sets.chain(teams) {
        let key = lookup_key(name);
        let namesake = layers.iter().find(|(layer, family)| *layer == key && *family != held);
        let Some(first) = namesake.and_then(|(_, family)| family.first()) else { continue };
        let mentions =
            model.references().filter(|it| it.side == Side::Layer(first) || it.side == Side::Family(first));
        let mut places: Vec<_> = mentions.map(|it| it.span).collect();
        places.sort();
        places.dedup();
        let Some((&span, others)) = places.split_first() else { continue };
        report.add(Code::AmbiguousName, span, || {
            let (layer, set) = (quoted(model.declared(first).written()), format!("@{name}"));
            let finding = Finding::new(
                format!(
                    "this names the layer {layer}, and not {}, which contains {}",
                    quoted(&set),
                    model.listed(held)
                ),
                "only the layer",
                format!(
                    "If you mean the set, write {}. If you mean the layer, rename the layer or the set, so \
                     that nobody confuses them.",
                    string_literal(&set)
                ),
            )
            .also(declared, "has the same name")
            .respell(span, Some(string_literal(&set)));
            others.iter().take(LABELLED).fold(finding, |finding, &other| finding.also(other, "and here"))
        });
    }
}
