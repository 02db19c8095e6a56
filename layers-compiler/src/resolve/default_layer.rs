//! The layer that shapes with no filter act as.

use super::model::{DefaultLayer, Model, Side};
use super::scope::Scope;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::At;
use crate::base::prose::quoted;
use crate::read::file;
use crate::read::value::Field;

/// If a shape with no filter has category 1 in this engine, this function pins the layer to bit 0.
pub(super) fn resolve(
    field: &Field<file::DefaultLayer>,
    model: &mut Model,
    scope: &mut Scope<'_>,
    report: &mut Report,
) {
    if !field.is_missing() {
        model.default_layer = DefaultLayer::EveryShapeHasAFilter;
    }
    let Some(&At { value: file::DefaultLayer::Named(ref name), span }) = field.given() else { return };
    let Some(reference) = scope.reference(&At { value: name.clone(), span }, report) else { return };
    let (Side::Layer(id) | Side::Copy(id)) = reference.side else {
        return report.add(Code::InvalidValue, span, || {
            let help = "Name one layer that is not per-team, such as the walls of the level.";
            Finding::new(
                format!("a shape with no filter acts as one layer, not as {}", quoted(name)),
                "not a single layer",
                help,
            )
        });
    };
    model.default_layer = DefaultLayer::Named(At { value: id, span });
    // If the engine is misspelled, the intended engine may not need the pin.
    if model.settings.is_engine_broken || !model.settings.engine.default_is_bit_0() {
        return;
    }
    let is_in_the_way = |layer| model.layers[layer].pin.is_some_and(|pin| (pin.value == 0) != (layer == id));
    let Some((other, pin)) = model
        .layers
        .ids()
        .find(|&layer| is_in_the_way(layer))
        .and_then(|layer| Some((layer, model.layers[layer].pin?)))
    else {
        model.layers[id].pin.get_or_insert(At { value: 0, span });
        return;
    };
    report.add(Code::BitConflict, pin.span, || {
        let (name, other) = (quoted(model.name(id)), quoted(model.name(other)));
        Finding::new(
            format!("the default layer {name} needs bit 0, but {other} has `bit = {}`", pin.value),
            "pinned here",
            "A shape with no filter is on bit 0. Delete this `bit`, or make the layer on bit 0 the \
             `default_layer`.",
        )
        .also(span, "needs bit 0")
    });
}
