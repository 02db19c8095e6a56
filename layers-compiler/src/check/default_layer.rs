//! Finds files that do not say what a shape with no filter meets.

use crate::base::diagnostic::{Code, Finding, Fix, Report};
use crate::base::id::{Id, LayerId};
use crate::base::prose::{list, quoted, string_literal};
use crate::matrix::Matrix;
use crate::resolve::model::{DefaultLayer, Model};

const ALL_FILTERED: &str = "default_layer = false";

pub(super) fn unsaid(model: &Model, matrix: &Matrix, report: &mut Report) {
    if !matches!(model.default_layer, DefaultLayer::Unsaid) || model.settings.in_doubt {
        return;
    }
    if let Some(since) = model.settings.engine.no_default_layer_since {
        no_layer_stands_for_it(model, since, report);
    } else if model.settings.engine.default_is_bit_0() {
        bit_0_by_chance(model, report);
    } else if model.settings.engine.mutual_queries {
        solid_by_the_spare_bit(model, matrix, report);
    }
}

fn no_layer_stands_for_it(model: &Model, since: &str, report: &mut Report) {
    report.add(Code::NoDefaultLayer, model.layers[LayerId::at(0)].declared.span, || {
        let message = format!("in \"{}\", a shape with no filter {since}", model.settings.engine.name);
        let help = format!(
            "Level geometry often has no filter. Make sure that the game gives every shape a filter, and \
             write at the top of the file: {ALL_FILTERED}"
        );
        Finding::new(message, "no layer can act like such a shape", help).fix(Fix::DefaultLayer(None))
    });
}

fn bit_0_by_chance(model: &Model, report: &mut Report) {
    if model.layers.iter().any(|layer| layer.pin.is_some_and(|pin| pin.value == 0)) {
        return;
    }
    let first = model.layers.iter().find(|layer| layer.pin.is_none());
    report.add(Code::NoDefaultLayer, first.unwrap_or(&model.layers[LayerId::at(0)]).declared.span, || {
        let line = first.map(|layer| format!("default_layer = {}", string_literal(&layer.declared.name)));
        let (message, label) = match first {
            Some(layer) => (
                format!(
                    "a shape with no filter acts as {}, only because that layer comes first",
                    quoted(&layer.declared.name)
                ),
                "gets bit 0",
            ),
            None => (
                "a shape with no filter meets nothing, because no layer has bit 0".to_owned(),
                "no layer has `bit = 0`",
            ),
        };
        let help = format!(
            "Level geometry often has no filter. To say which layer such a shape belongs to, write at the \
             top of the file: {}\n\
             If the game gives every shape a filter, write: {ALL_FILTERED}",
            line.as_deref().unwrap_or("default_layer = \"NAME\", and delete that layer's `bit`"),
        );
        let mut finding = Finding::new(message, label, help);
        if let Some(layer) = first {
            finding = finding.fix(Fix::DefaultLayer(Some(layer.declared.name.to_string())));
        }
        finding.fix(Fix::DefaultLayer(None))
    });
}

fn solid_by_the_spare_bit(model: &Model, matrix: &Matrix, report: &mut Report) {
    let found = model.queried() - model.sensors();
    let solid = model
        .all_filters()
        .filter(|filter| matrix.partners(filter).is_empty() && found.contains(model.layer_of(filter)));
    let Some(first) = solid.first() else { return };
    let Some(query) = model.queries.iter().find(|query| query.always_finds().contains(model.layer_of(first)))
    else {
        return;
    };
    report.add(Code::NoDefaultLayer, model.declared(first).span, || {
        let mut names: Vec<String> =
            solid.iter().map(|filter| quoted(model.declared(filter).written())).collect();
        names.dedup();
        let finding = Finding::new(
            format!("a shape with no filter blocks {}, which should meet nothing", list(names, "and")),
            "meets no layer",
            format!(
                "In \"{}\", if a query can find a shape, then that shape also blocks every shape with no \
                 filter, such as level geometry. Remove the layer from the query. Or make sure that the \
                 game gives every shape a filter, and write at the top of the file: {ALL_FILTERED}",
                model.settings.engine.name
            ),
        );
        finding.also(query.hit_list.span, "this query must find the layer").fix(Fix::DefaultLayer(None))
    });
}
