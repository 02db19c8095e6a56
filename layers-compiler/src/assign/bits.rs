//! One bit for each layer.

use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::id::{FilterId, IdVec, LayerId, QueryId};
use crate::base::prose::quoted;
use crate::matrix::Matrix;
use crate::resolve::model::Model;

pub(super) struct Bits {
    pub categories: IdVec<LayerId, u64>,
    pub masks: IdVec<FilterId, u64>,
    pub query_masks: IdVec<QueryId, u64>,
    pub packed: bool,
    pub spare_bit: Option<u32>,
}

/// The first item for which no bit was left.
#[derive(Clone, Copy)]
pub(super) enum Shortage {
    Layer(LayerId),
    Spare { query: QueryId, filter: FilterId },
}

/// Whether no two layers are pinned to the same bit.
pub(super) fn check_pins(model: &Model, report: &mut Report) -> bool {
    let pins: Vec<_> =
        model.layers.iter().filter_map(|layer| Some((&layer.declared.name, layer.pin?))).collect();
    let mut sound = true;
    for (position, (name, pin)) in pins.iter().enumerate() {
        let Some((first_name, first)) = pins[..position].iter().find(|(_, first)| first.value == pin.value)
        else {
            continue;
        };
        sound = false;
        report.add(Code::BitConflict, pin.span, || {
            Finding::new(
                format!("{} and {} both have `bit = {}`", quoted(first_name), quoted(name), pin.value),
                "already taken",
                "Each layer needs its own bit. Change one `bit`, or delete that line so that `layers` \
                 chooses a free bit.",
            )
            .also(first.span, format!("already used by {}", quoted(first_name)))
        });
    }
    sound
}

/// The bits of the budget that no layer pins, lowest first.
pub(super) fn unpinned_bits(model: &Model) -> impl Iterator<Item = u32> {
    let pinned =
        model.layers.iter().filter_map(|layer| layer.pin).fold(0_u64, |bits, pin| bits | 1 << pin.value);
    (0..model.settings.budget).filter(move |bit| pinned >> bit & 1 == 0)
}

pub(super) fn categories(model: &Model) -> Result<IdVec<LayerId, u64>, Shortage> {
    let mut free = unpinned_bits(model);
    let mut categories = Vec::with_capacity(model.layers.len());
    for layer in model.layers.ids() {
        categories.push(match model.layers[layer].pin {
            Some(pin) => 1 << pin.value,
            None => 1 << free.next().ok_or(Shortage::Layer(layer))?,
        });
    }
    Ok(categories.into())
}

pub(super) fn masks(
    model: &Model,
    matrix: &Matrix,
    categories: IdVec<LayerId, u64>,
) -> Result<Bits, Shortage> {
    let mask_of = |layers: LayerSet| layers.iter().fold(0, |mask, layer| mask | categories[layer]);
    let mut masks: IdVec<FilterId, u64> =
        model.all_filters().iter().map(|filter| mask_of(matrix.partners(filter))).collect();
    let owned = mask_of(model.all_layers());
    let mut spare_bit = None;
    for (id, query) in model.queries.entries().filter(|_| model.settings.engine.mutual_queries) {
        for filter in masks.ids() {
            let mask = &mut masks[filter];
            if *mask == 0 && query.always_finds().contains(model.layer_of(filter)) {
                spare_bit = model.settings.engine.spare_bit(model.settings.budget, owned);
                *mask = 1 << spare_bit.ok_or(Shortage::Spare { query: id, filter })?;
            }
        }
    }
    let query_masks = model.queries.iter().map(|query| mask_of(matrix.hits(model, query))).collect();
    Ok(Bits { categories, masks, query_masks, packed: false, spare_bit })
}
