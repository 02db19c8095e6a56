//! Tells a designer that the layers do not fit, and the ways out.

use super::bits::Shortage;
use super::pack::PackError;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::engine::{ENGINES, Engine, GroupRule};
use crate::base::id::LayerId;
use crate::base::prose::{count, list, quoted};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

const MERGE_COST: &str = "The price: game code can no longer tell them apart by category, and needs user \
                          data for that; and the layers after them get new numbers.";

/// `pack_error` is why packing failed, if it was tried.
pub(super) fn report(
    model: &Model,
    matrix: Option<&Matrix>,
    shortage: Shortage,
    pack_error: Option<PackError>,
    report: &mut Report,
) {
    let (layers, budget) = (count(model.layers.len(), "layer"), model.settings.budget as usize);
    let bits = count(budget, "bit");
    let (span, label, unpacked) = match shortage {
        Shortage::Layer(layer) => (
            model.declared(layer).span,
            "the first layer with no bit of its own".to_owned(),
            format!("this file has {layers}, and there is room for {budget}"),
        ),
        Shortage::Spare { query, filter } => (
            model.queries[query].declared.span,
            format!("hits {}, which collides with nothing", quoted(model.name(filter))),
            format!(
                "the query {} needs a spare bit, and the layers leave none",
                quoted(&model.queries[query].declared.name)
            ),
        ),
    };
    let message = match pack_error {
        None => unpacked,
        Some(PackError::NotFound) => {
            format!(
                "a way to pack {layers} into {bits} was not found; one may exist, but the search reached \
                 its limit"
            )
        }
        Some(PackError::Impossible) => format!("it is impossible to pack these {layers} into {bits}"),
        Some(PackError::SelfOnly(self_only)) => format!(
            "it is impossible to pack these {layers} into {bits}: {} of them collide with themselves but \
             not with each other, and each of those needs a bit",
            self_only.len()
        ),
    };
    report.add(Code::TooManyCategories, span, || {
        Finding::new(message, label, ways_out(model, matrix, shortage, pack_error).join("\n- "))
    });
}

fn ways_out(
    model: &Model,
    matrix: Option<&Matrix>,
    shortage: Shortage,
    pack_error: Option<PackError>,
) -> Vec<String> {
    let (settings, engine) = (&model.settings, model.settings.engine);
    let needed = model.layers.len() + usize::from(matches!(shortage, Shortage::Spare { .. }));
    let mut ways = vec![match shortage {
        _ if pack_error.is_some() => "Ways to make room:".to_owned(),
        Shortage::Spare { .. } => format!(
            "In \"{}\", a query finds a shape that collides with nothing only through a bit that no layer \
             has, other than bit 0. Take that layer out of the query, or make room:",
            engine.name
        ),
        Shortage::Layer(_) => {
            format!(
                "The file is {} over. Ways to make room:",
                count(needed - settings.budget as usize, "layer")
            )
        }
    }];
    if let Some(PackError::SelfOnly(self_only)) = pack_error.filter(|_| engine.has_group(GroupRule::Always)) {
        ways.push(format!(
            "Replace the layers that hit only their own kind, such as {}, with one layer that does not \
             collide with itself, and a group with rule = \"always\" and instances = {}. Game code gives \
             each kind one instance.",
            list(model.names(self_only).take(2).map(quoted), "and"),
            self_only.len()
        ));
    }
    if model.layers.iter().any(|layer| layer.declared.copy.is_some()) {
        ways.push(format!(
            "Use fewer teams, or make fewer layers per team: each counts {} times.",
            model.teams.len()
        ));
    }
    let twins = matrix.map(|matrix| identical_layers(model, matrix)).unwrap_or_default();
    let merge = match twins.is_empty() {
        true => "Merge two layers. No two collide with the same things, so some pairs will change".to_owned(),
        false => format!("Merge layers that collide with the same things: {}", twins.join("; ")),
    };
    if matrix.is_some() {
        ways.push(format!("{merge}. {MERGE_COST}"));
    }
    ways.push(
        "Turn a layer that is another one minus some partners, such as a dashing player, into a state under \
         [states]. A state costs no bit, and has its layer's category."
            .to_owned(),
    );
    if engine.has_group(GroupRule::Never) {
        ways.push(
            "Replace layers that only keep a team or a ragdoll from hitting itself with a group under \
             [groups]. Groups are free."
                .to_owned(),
        );
    }
    if !settings.pack {
        ways.push(
            "Write `pack = true` at the top of the file, to let layers share bits. The price: numbers may \
             change with any edit, and game code must test `category == X`, never `category & X`."
                .to_owned(),
        );
    } else if model.layers.iter().any(|layer| layer.pin.is_some_and(|pin| pin.value > 0)) {
        ways.push("Delete `bit` from layers that do not need it. A pinned bit is never shared.".to_owned());
    }
    let least = match pack_error {
        None => needed,
        Some(PackError::SelfOnly(self_only)) => self_only.len(),
        Some(_) => settings.budget as usize + 1,
    };
    if settings.budget < engine.bits && least <= engine.bits as usize {
        ways.push(format!("Raise `max_bits`: the engine has {}.", engine.bits));
    }
    let is_enough = |other: &&Engine| other.bits > engine.bits && least <= other.bits as usize;
    let wider: Vec<_> = ENGINES
        .iter()
        .filter(is_enough)
        .map(|other| format!("\"{}\" ({})", other.name, other.bits))
        .collect();
    if !wider.is_empty() {
        ways.push(format!("If the game runs on a wider engine, name it in `engine`: {}.", list(wider, "or")));
    }
    ways
}

/// The first few sets of layers with equal rows.
fn identical_layers(model: &Model, matrix: &Matrix) -> Vec<String> {
    let layers = model.all_layers();
    let is_twin = |a: LayerId, b: LayerId| {
        (matrix.meets(a), matrix.passes(a)) == (matrix.meets(b), matrix.passes(b))
            && matrix.are_alike_to_queries(model, a, b)
    };
    let twins_of = |a: LayerId| layers.filter(|b| is_twin(a, b));
    let sets = layers
        .iter()
        .map(|a| (a, twins_of(a)))
        .filter(|(a, twins)| twins.len() > 1 && twins.first() == Some(*a));
    // Copies of one layer cannot be merged by hand.
    let sets = sets.filter(|(a, twins)| !(*twins - model.layers[*a].family).is_empty());
    sets.take(3).map(|(_, twins)| model.listed(twins)).collect()
}
