//! Finds pairs that the file declares as overlaps, but that still block.

use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Fix, Report};
use crate::base::id::LayerId;
use crate::base::prose::{quoted, string_literal, toml_key};
use crate::base::response::Response;
use crate::matrix::Matrix;
use crate::resolve::model::{DefaultLayer, Model, Origin, Rule};

pub(super) fn all(model: &Model, matrix: &Matrix, report: &mut Report) {
    for rule in model.rules.iter().filter(|rule| rule.response == Response::Overlap) {
        lost_to_vaguer(model, matrix, rule, report);
    }
    solid_default_layer(model, matrix, report);
}

fn lost_to_vaguer(model: &Model, matrix: &Matrix, rule: &Rule, report: &mut Report) {
    let covered = |a: LayerId| model.reach(rule, a) & rule.value.layers;
    // A rule that loses every pair gets the warning `overruled` instead.
    if rule.key.layers.iter().all(|a| (covered(a) & matrix.partners(a) & matrix.passes(a)).is_empty()) {
        return;
    }
    let lost = rule.key.layers.iter().find_map(|a| {
        (covered(a) & matrix.blockers(model, a.into())).iter().find_map(|b| {
            let winner = &model.rules[matrix.decision(a, b).rule?];
            (winner.response == Response::Collide && winner.is_vaguer_than(rule, a, b))
                .then_some((a, b, winner))
        })
    });
    let Some((a, b, winner)) = lost else { return };
    report.add(Code::LostOverlap, rule.value.span, || {
        let names = [a, b].map(|layer| model.declared(layer).written().to_owned());
        let (table, scope) =
            if winner.origin == Origin::SameTeam { ("same_team.", " within a team") } else { ("", "") };
        let finding = Finding::new(
            format!(
                "{} and {} block each other{scope}, although a rule says that {} overlap",
                quoted(&names[0]),
                quoted(&names[1]),
                model.quoted_sides(rule)
            ),
            "this rule says that they overlap",
            format!(
                "If the two layers should pass through each other, write this line under \
                 [pairs.{table}overlap]: {} = {}\n\
                 If they should block each other, write the same line under [pairs.{table}collide], to \
                 show that you mean this exception.",
                toml_key(&names[0]),
                string_literal(&names[1])
            ),
        )
        .also(winner.value.span, format!("this rule wins: {} collide", model.quoted_sides(winner)));
        [Response::Overlap, Response::Collide].into_iter().fold(finding, |finding, response| {
            let is_same_team = winner.origin == Origin::SameTeam;
            finding.fix(Fix::AddPair { names: names.clone(), response, is_same_team })
        })
    });
}

/// A shape with no filter is not a sensor. If such a shape has every category, the game cannot identify its
/// layer either.
fn solid_default_layer(model: &Model, matrix: &Matrix, report: &mut Report) {
    let DefaultLayer::Named(default) = model.default_layer else { return };
    let (layer, engine) = (&model.layers[default.value], model.settings.engine);
    let overlapped: LayerSet =
        (matrix.partners(default.value) & matrix.passes(default.value)) - model.sensors();
    if overlapped.is_empty()
        || model.settings.in_doubt
        || engine.no_default_layer_since.is_some()
        || (!layer.is_sensor && engine.default_is_bit_0())
    {
        return;
    }
    report.add(Code::SolidDefaultLayer, default.span, || {
        let name = quoted(&layer.declared.name);
        let message =
            format!("a shape with no filter blocks {}, which {name} only overlaps", model.listed(overlapped));
        let (label, why) = if layer.is_sensor {
            (
                "a sensor",
                "A shape with no filter is solid, unless game code makes it a sensor. Name a solid layer \
                 here, such as the walls of the level"
                    .to_owned(),
            )
        } else {
            (
                "overlaps something",
                format!(
                    "In \"{}\", a shape with no filter blocks everything that it meets. Let those layers \
                     collide with {name}",
                    engine.name
                ),
            )
        };
        Finding::new(
            message,
            label,
            format!(
                "{why}. Or write `default_layer = false`, and make sure that the game gives every shape a \
                 filter."
            ),
        )
    });
}
