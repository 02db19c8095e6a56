//! A number from a debugger, as names.

use layers_compiler::Compiled;
use layers_compiler::internal::engine::low_bits;
use layers_compiler::internal::prose::{brief, list, quoted};
use layers_compiler::internal::{BitSet, describe};

use super::operand;
use crate::failure::{Failure, Result};
use crate::number::{self, bit_list};

pub fn decode(text: &str, compiled: &Compiled) -> Result<String> {
    let (model, numbers) = (compiled.model(), compiled.numbers());
    let engine = model.settings.engine;
    let bits = read(text, compiled)?;
    let names = |filters: BitSet| list(model.names(filters).map(brief), "and");
    let layers_with = |bits: u64| -> BitSet {
        model.all_layers().iter().filter(|&layer| numbers.filters[layer].category & bits != 0).collect()
    };
    let mut lines = vec![format!("{} = {bits} = {bits:#b}", engine.hex(bits))];

    let category_of = numbers.filters.iter().position(|filter| filter.category == bits);
    lines.push(format!(
        "As a category: {}",
        category_of.map_or("no layer has exactly this one".to_owned(), |layer| brief(model.name(layer)))
    ));
    lines.push(format!("As a mask: accepts {}", names(layers_with(bits))));
    if numbers.packed {
        lines.push(
            "  Layers share bits here, so a mask may accept a layer whose own mask says no.".to_owned(),
        );
    }
    for filter in (0..model.filter_count()).filter(|&filter| numbers.filters[filter].mask == bits) {
        lines.push(format!(
            "  It is the mask of {}, which collides with {}.",
            brief(model.name(filter)),
            names(compiled.matrix().partners(filter))
        ));
    }
    for (query, _) in model.queries.iter().zip(&numbers.query_masks).filter(|(_, mask)| **mask == bits) {
        lines.push(format!("  It is the mask of the query {}.", brief(&query.declared.name)));
    }

    let owned = numbers.filters.iter().fold(0, |all, filter| all | filter.category);
    for bit in (0..64).filter(|bit| (bits & owned) >> bit & 1 == 1) {
        lines.push(format!("bit {bit:>2}  {}  {}", engine.hex(1 << bit), names(layers_with(1 << bit))));
    }
    if bits & !owned != 0 {
        lines.push(format!("No layer owns {} ({}).", bit_list(bits & !owned), engine.hex(bits & !owned)));
    }
    lines.extend(numbers.spare_bit.filter(|spare| bits >> spare & 1 == 1).map(describe::spare_bit));
    if bits > low_bits(engine.bits) {
        lines.push(format!("The engine \"{}\" has only {} bits.", engine.name, engine.bits));
    }
    Ok(lines.join("\n") + "\n")
}

fn read(text: &str, compiled: &Compiled) -> Result<u64> {
    let engine = compiled.model().settings.engine;
    let value = number::parse(text).map_err(|failure| {
        match operand::find(compiled.model(), text).map(|filter| compiled.numbers().filters[filter]) {
            Some(filter) => failure.help(format!(
                "That is a name. Its category is {}, and its mask {}.",
                engine.hex(filter.category),
                engine.hex(filter.mask)
            )),
            None => failure,
        }
    })?;
    u64::try_from(value).ok().or_else(|| number::bits(value, engine.bits)).ok_or_else(|| {
        Failure::rejected(format!(
            "{} does not fit in the {} bits of \"{}\"",
            quoted(text),
            engine.bits,
            engine.name
        ))
        .help(format!("The lowest negative number is {}.", -(1_i128 << (engine.bits - 1))))
    })
}
