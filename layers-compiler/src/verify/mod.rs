//! Tests the numbers with the engine's rule, and compares the result with the matrix.
//!
//! This module imports nothing from `assign`. Only this module can make a [`Compiled`].

#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use crate::base::assignment::{Assignment, step};
use crate::base::engine::{Filter, Groups, Overlaps, low_bits};
use crate::base::id::{FilterId, LayerId};
use crate::base::prose::quoted;
use crate::base::response::Response;
use crate::matrix::{Analysis, Matrix};
use crate::resolve::model::{DefaultLayer, Model};

/// Filters that were checked, pair by pair, to give exactly what the layer file declares.
pub struct Compiled {
    analysis: Arc<Analysis>,
    numbers: Assignment,
}

impl Compiled {
    pub(crate) fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub(crate) fn numbers(&self) -> &Assignment {
        &self.numbers
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiled").field("source", &self.analysis.document).finish_non_exhaustive()
    }
}

/// The error says which promise the numbers break.
pub(crate) fn verify(analysis: Arc<Analysis>, numbers: Assignment) -> Result<Compiled, String> {
    let Analysis { model, matrix, is_sound, .. } = &*analysis;
    ensure(*is_sound, || "the rules do not give one clear answer for each pair".into())?;
    let lengths = [numbers.filters.len(), numbers.group_indexes.len(), numbers.queries.len()];
    ensure(lengths == [model.all_filters().len(), model.groups.len(), model.queries.len()], || {
        "numbers are missing".into()
    })?;
    categories(model, &numbers)?;
    pairs(model, matrix, &numbers)?;
    own_bits(model, matrix, &numbers)?;
    queries(model, matrix, &numbers)?;
    groups(model, &numbers)?;
    default_layer(model, matrix, &numbers)?;
    solver_groups(model, matrix, &numbers)?;
    Ok(Compiled { analysis, numbers })
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn categories(model: &Model, numbers: &Assignment) -> Result<(), String> {
    for (f, filter) in numbers.filters.entries() {
        let name = || quoted(model.name(f));
        ensure(filter.category != 0, || format!("{} has no category", name()))?;
        ensure(filter.category | filter.mask <= low_bits(model.settings.budget), || {
            format!("{} uses bits outside `max_bits`", name())
        })?;
        ensure(numbers.packed || filter.category.is_power_of_two(), || {
            format!("{} has several bits", name())
        })?;
        let owner = numbers.filters.ids().find(|&other| numbers.filters[other].category == filter.category);
        ensure(owner == Some(model.layer_of(f).into()), || {
            format!("{} has another layer's category", name())
        })?;
    }
    Ok(())
}

fn pairs(model: &Model, matrix: &Matrix, numbers: &Assignment) -> Result<(), String> {
    for (f, &a) in numbers.filters.entries() {
        for (g, &b) in numbers.filters.entries() {
            let declared = matrix.meets(f).contains(g);
            // The masks must also give the right result without the group, because game code may replace the
            // group index.
            ensure(model.settings.engine.collides(a, b) == declared && a.masks_agree(b) == declared, || {
                format!("{} and {} get the wrong answer", quoted(model.name(f)), quoted(model.name(g)))
            })?;
        }
    }
    Ok(())
}

/// A pinned bit, and bit 0, each belong to one layer, even in a packed file.
fn own_bits(model: &Model, matrix: &Matrix, numbers: &Assignment) -> Result<(), String> {
    let pin = |layer: LayerId| model.layers[layer].pin.map(|pin| pin.value);
    let layers = model.all_layers().iter();
    let on_bit_0 = layers
        .clone()
        .find(|&layer| pin(layer) == Some(0))
        .or_else(|| layers.clone().find(|&layer| pin(layer).is_none()));
    ensure(on_bit_0.is_some() || numbers.filters.iter().all(|filter| filter.mask & 1 == 0), || {
        "a mask has bit 0, and no layer does".into()
    })?;
    for (layer, bit) in
        layers.filter_map(|layer| Some((layer, pin(layer).or((on_bit_0 == Some(layer)).then_some(0))?)))
    {
        let is_exact = |(f, filter): (FilterId, &Filter)| {
            let category_is_right = if model.layer_of(f) == layer {
                filter.category == 1 << bit
            } else {
                filter.category >> bit & 1 == 0
            };
            category_is_right && (filter.mask >> bit & 1 == 1) == matrix.partners(f).contains(layer)
        };
        ensure(numbers.filters.entries().all(is_exact), || {
            format!("{} is not the only layer on bit {bit}", quoted(model.name(layer)))
        })?;
    }
    Ok(())
}

fn queries(model: &Model, matrix: &Matrix, numbers: &Assignment) -> Result<(), String> {
    for (query, &own) in model.queries.iter().zip(numbers.queries.iter()) {
        let name = || quoted(&query.declared.name);
        ensure(own.category | own.mask <= low_bits(model.settings.budget), || {
            format!("the query {} uses bits outside `max_bits`", name())
        })?;
        for (f, &filter) in numbers.filters.entries() {
            let is_found = model.settings.engine.finds(own, filter);
            // The query's mask must also give the right result alone, because generated code can test only
            // that mask.
            let mask_holds = own.accepts(filter) == matrix.hits(model, query).contains(model.layer_of(f));
            ensure(is_found == matrix.finds(model, query, f) && mask_holds, || {
                format!("the query {} gets the wrong answer for {}", name(), quoted(model.name(f)))
            })?;
        }
    }
    Ok(())
}

fn groups(model: &Model, numbers: &Assignment) -> Result<(), String> {
    let engine = model.settings.engine;
    let limit = 1_i128 << (engine.group_bits - 1);
    let mut ranges: Vec<(i128, i128)> = Vec::new();
    for (group, &first) in model.groups.iter().zip(numbers.group_indexes.iter()) {
        let problem = || format!("the group {} has a wrong index", quoted(&group.declared.name));
        for member in group.members.iter() {
            ensure(numbers.filters[member.into()].group == first, problem)?;
        }
        if !engine.has_group(group.rule) {
            ensure(first == 0, problem)?;
            continue;
        }
        let shape = Filter { group: first, ..Filter::default() };
        ensure(engine.group_override(shape, shape) == Some(group.rule), problem)?;
        let as_pinned = if engine.groups == Groups::NeverOnly { -i64::from(first) } else { first.into() };
        ensure(group.pin.is_none_or(|pin| pin.value == as_pinned), problem)?;
        let last = i128::from(first) + i128::from(step(first)) * i128::from(group.instance_count() - 1);
        let (low, high) = (last.min(first.into()), last.max(first.into()));
        ensure(
            -limit <= low && high < limit && ranges.iter().all(|other| high < other.0 || other.1 < low),
            problem,
        )?;
        ranges.push((low, high));
    }
    for (f, filter) in numbers.filters.entries() {
        let own = model.fixed_group_of(model.layer_of(f)).map(|group| numbers.group_indexes[group]);
        ensure(filter.group == 0 || Some(filter.group) == own, || {
            format!("{} has a group index that it should not have", quoted(model.name(f)))
        })?;
    }
    Ok(())
}

fn default_layer(model: &Model, matrix: &Matrix, numbers: &Assignment) -> Result<(), String> {
    let (DefaultLayer::Named(default), engine) = (model.default_layer, model.settings.engine) else {
        return Ok(());
    };
    for (f, &filter) in numbers.filters.entries() {
        ensure(
            engine.collides(engine.unfiltered, filter) == matrix.meets(default.value).contains(f),
            || format!("{} and a shape with no filter get the wrong answer", quoted(model.name(f))),
        )?;
    }
    Ok(())
}

fn solver_groups(model: &Model, matrix: &Matrix, numbers: &Assignment) -> Result<(), String> {
    let are_needed = model.settings.engine.overlaps == Overlaps::SolverGroups
        && model.rules.iter().any(|rule| rule.response == Response::Overlap);
    let count = numbers.solver.as_ref().map(|solver| solver.len());
    ensure(count == are_needed.then_some(model.layers.len()), || {
        "solver groups are missing, or are present where they are not needed".into()
    })?;
    let Some(solver) = &numbers.solver else { return Ok(()) };
    for (a, own) in solver.entries() {
        ensure(own.category | own.mask <= low_bits(model.settings.budget), || {
            format!("the solver groups of {} use bits outside `max_bits`", quoted(model.name(a)))
        })?;
        for b in matrix.partners(a).iter() {
            ensure(own.masks_agree(solver[b]) != matrix.passes(a).contains(b), || {
                format!("{} and {} get the wrong solver groups", quoted(model.name(a)), quoted(model.name(b)))
            })?;
        }
    }
    Ok(())
}
