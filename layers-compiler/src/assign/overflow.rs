//! Tells a designer that the layers do not fit, and lists the possible fixes.

use super::bits::Shortage;
use super::pack::PackError;
use crate::base::diagnostic::{Code, Finding, Report, Subject};
use crate::base::engine::{ENGINES, Engine, GroupRule};
use crate::base::id::LayerId;
use crate::base::prose::{count, list, quoted};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

const MERGE_COST: &str = "Game code will then need user data to tell these objects apart, because they \
    have the same category. The layers after them get new numbers.";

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
            "the first layer that does not fit".to_owned(),
            format!("this file has {layers}, and there is room for {budget}"),
        ),
        Shortage::Spare { query, filter } => (
            model.queries[query].declared.span,
            format!("hits {}, which collides with nothing", quoted(model.name(filter))),
            format!(
                "the query {} needs one unused bit, and the layers use all bits",
                quoted(&model.queries[query].declared.name)
            ),
        ),
    };
    let message = match pack_error {
        None => unpacked,
        Some(PackError::NotFound) => {
            format!(
                "no way was found to pack {layers} into {bits}. A way may exist, but the search reached its limit"
            )
        }
        Some(PackError::Impossible) => format!("it is impossible to pack these {layers} into {bits}"),
        Some(PackError::SelfOnly(self_only)) => format!(
            "it is impossible to pack these {layers} into {bits}: {} layers collide with themselves but \
             not with each other, and each such layer needs its own bit",
            self_only.len()
        ),
    };
    report.add(Code::TooManyCategories, span, || {
        Finding::new(message, label, ways_out(model, matrix, shortage, pack_error).join("\n- "))
            .about(Subject::LayerCount(model.layers.len()))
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
            "In \"{}\", a query needs an unused bit to find a shape that collides with nothing. Bit 0 \
             cannot be used for this. Remove that layer from the query, or make room:",
            engine.name
        ),
        Shortage::Layer(_) => {
            format!(
                "The file is {} over the limit. Ways to make room:",
                count(needed - settings.budget as usize, "layer")
            )
        }
    }];
    if let Some(PackError::SelfOnly(self_only)) = pack_error.filter(|_| engine.has_group(GroupRule::Always)) {
        ways.push(format!(
            "Some layers collide only with themselves, such as {}. Replace them with one layer that does \
             not collide with itself, and add a group with rule = \"always\" and instances = {}. Game code \
             then gives each kind of object its own instance of the group.",
            list(model.names(self_only).take(2).map(quoted), "and"),
            self_only.len()
        ));
    }
    if model.layers.iter().any(|layer| layer.declared.copy.is_some()) {
        ways.push(format!(
            "Use fewer teams, or fewer per-team layers. Each per-team layer counts {} times.",
            model.teams.len()
        ));
    }
    let twins = matrix.map(|matrix| identical_layers(model, matrix)).unwrap_or_default();
    let merge = match twins.is_empty() {
        true => "Merge two layers. No two layers collide with the same things, so some pairs will change"
            .to_owned(),
        false => format!("Merge layers that collide with the same things: {}", twins.join("; ")),
    };
    if matrix.is_some() {
        ways.push(format!("{merge}. {MERGE_COST}"));
    }
    ways.push(
        "If a layer is another layer with fewer collisions, such as the player during a dash, make it a \
         state under [states]. A state needs no bit, because it has the category of its layer."
            .to_owned(),
    );
    if engine.has_group(GroupRule::Never) {
        ways.push(
            "If a layer only stops a team or a ragdoll from hitting itself, replace the layer with a group \
             under [groups]. A group needs no bit."
                .to_owned(),
        );
    }
    if !settings.pack {
        ways.push(
            "Write `pack = true` at the top of the file, to let layers share bits. The numbers may then \
             change with any edit, and game code must test `category == X`, never `category & X`."
                .to_owned(),
        );
    } else if model.layers.iter().any(|layer| layer.pin.is_some_and(|pin| pin.value > 0)) {
        ways.push(
            "Delete `bit` from layers that do not need a fixed number. A layer with `bit` cannot share its \
             bit."
                .to_owned(),
        );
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
        ways.push(format!(
            "If the game runs on an engine that has more bits, set `engine` to that engine: {}.",
            list(wider, "or")
        ));
    }
    ways
}

/// The first few sets of layers that have the same partners.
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
    // The copies of one per-team layer cannot be merged by hand.
    let sets = sets.filter(|(a, twins)| !(*twins - model.layers[*a].family).is_empty());
    sets.take(3).map(|(_, twins)| model.listed(twins)).collect()
}
