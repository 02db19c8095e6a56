//! Makes sure that a shape with no filter has the same pairs as the default layer.

use super::bits::Bits;
use super::pack;
use crate::base::bitset::FilterSet;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::engine::Filter;
use crate::base::id::LayerId;
use crate::base::prose::{list, quoted};
use crate::matrix::Matrix;
use crate::resolve::model::{DefaultLayer, Model};

/// Returns `bits` if they keep the promise of `default_layer`, and otherwise other bits that keep it.
pub(super) fn keep_promise(model: &Model, matrix: &Matrix, bits: Bits, report: &mut Report) -> Option<Bits> {
    let DefaultLayer::Named(default) = model.default_layer else { return Some(bits) };
    if let Some(since) = model.settings.engine.no_default_layer_since {
        report.add(Code::Unsupported, default.span, || {
            let (engine, name) = (model.settings.engine.name, quoted(model.name(default.value)));
            Finding::new(
                format!("in \"{engine}\", a shape with no filter cannot act as {name}, because such a shape {since}"),
                "not possible in this engine",
                "Write `default_layer = false`. The game must then give every shape a filter, including \
                 the level geometry.",
            )
        });
        return None;
    }
    let unfiltered = model.settings.engine.unfiltered;
    let differing = |bits: &Bits| {
        model.all_filters().filter(|filter| {
            let own = Filter {
                category: bits.categories[model.layer_of(filter)],
                mask: bits.masks[filter],
                group: 0,
            };
            unfiltered.masks_agree(own) != matrix.meets(default.value).contains(filter)
        })
    };
    let wrong = differing(&bits);
    // If the default layer has no pin, its pin had a conflict, which was reported already.
    if wrong.is_empty()
        || (unfiltered.category == 1 && model.layers[default.value].pin.is_none_or(|pin| pin.value != 0))
    {
        return Some(bits);
    }
    let reach = unfiltered.mask.count_ones();
    if bits.packed && reach < model.settings.budget {
        if let Some(narrow) =
            pack::pack(model, matrix, reach).ok().filter(|narrow| differing(narrow).is_empty())
        {
            return Some(narrow);
        }
    }
    report.add(Code::Unsupported, default.span, || describe(model, default.value, wrong));
    None
}

fn describe(model: &Model, default: LayerId, wrong: FilterSet) -> Finding {
    let (engine, name) = (model.settings.engine, quoted(model.name(default)));
    let mut names = model.in_words(wrong.among(model.all_layers()), None, quoted);
    let states = wrong.filter(|filter| model.state(filter).is_some());
    names.extend(states.iter().map(|state| quoted(model.declared(state).written())));
    names.dedup();
    let (verb, help) = if engine.default_is_bit_0() {
        let reach = engine.unfiltered.mask.count_ones();
        (
            "miss",
            format!(
                "The mask of a shape with no filter has only {reach} bits. So every layer that {name} \
                 meets needs a bit below {reach}: list those layers earlier, or set their `bit`. Or write \
                 `max_bits = {reach}` and `pack = true`."
            ),
        )
    } else {
        (
            "also meet",
            format!(
                "A shape with no filter has every category. So it meets every layer that meets anything, \
                 or that a query hits. Let {name} meet these layers too."
            ),
        )
    };
    let finding = Finding::new(
        format!(
            "in \"{}\", a shape with no filter cannot act as {name}, because such a shape would {verb} {}",
            engine.name,
            list(names, "and")
        ),
        "not possible in this engine",
        format!("{help}\nOr write `default_layer = false`. The game must then give every shape a filter."),
    );
    match wrong.first() {
        Some(first) => finding.also(model.declared(first).span, "would differ"),
        None => finding,
    }
}
