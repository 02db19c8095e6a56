//! Turns a number from a debugger into layer names.

use layers_compiler::internal::prose::{brief, list, quoted};
use layers_compiler::internal::{Filter, LayerSet, OneNumber, View, low_bits, spare_bit_note};

use super::operand;
use crate::error::{Error, Result};
use crate::number::{Constants, Number};
use layers_compiler::internal::prose::bit_list;

pub fn decode(text: &str, view: View<'_>, constants: &Constants) -> Result<String> {
    let number = operand::number(text, Some(view.into()), constants)?;
    let both = view.engine().one_number.zip(operand::halves(number, view.engine()));
    match both.filter(|(kind, both)| kind.ordered(*both)[0] != 0) {
        Some((kind, both)) => Ok(one_number(kind, both, view)),
        None => Ok(one_value(bits(number, text, view)?, view)),
    }
}

fn one_number(kind: OneNumber, [category, mask]: [u64; 2], view: View<'_>) -> String {
    let is_it = |numbers: Filter| (numbers.category, numbers.mask) == (category, mask);
    let filters =
        view.filters().into_iter().filter(|filter| is_it(filter.numbers)).map(|filter| brief(filter.name));
    let queries = view.queries().into_iter().filter(|query| is_it(query.numbers));
    let owners: Vec<String> =
        filters.chain(queries.map(|query| format!("the query {}", brief(query.name)))).collect();
    let owners = if owners.is_empty() { "nothing in the file".to_owned() } else { list(owners, "and") };
    let ([upper, lower], [first, second]) =
        (kind.ordered([category, mask]), kind.ordered(["category", "mask"]));
    format!(
        "{:#010X} is the `{}` of {owners}.\n\nIts upper half, the {first}:\n{}\nIts lower half, the {second}:\n{}",
        upper << 16 | lower,
        kind.key(),
        one_value(upper, view),
        one_value(lower, view),
    )
}

fn one_value(bits: u64, view: View<'_>) -> String {
    let (engine, filters) = (view.engine(), view.filters());
    let names = |layers: LayerSet| view.in_words(layers, None, brief);
    let layers_with =
        |bits: u64| view.all_layers().filter(|layer| view.filter(layer).numbers.category & bits != 0);
    let mut lines = vec![format!("{} = {bits} = {bits:#b}", engine.hex(bits))];

    let category_of = filters.iter().find(|filter| filter.numbers.category == bits);
    lines.push(format!(
        "As a category: {}",
        category_of.map_or("no layer has exactly this category".to_owned(), |layer| brief(layer.name))
    ));
    lines.push(format!("As a mask: accepts {}", names(layers_with(bits))));
    if view.packed() {
        lines.push(
            "  Layers share bits in this file, so a mask may accept a layer that refuses the pair with its \
             own mask."
                .to_owned(),
        );
    }
    for filter in filters.iter().filter(|filter| filter.numbers.mask == bits) {
        lines.push(format!(
            "  It is the mask of {}, which collides with {}.",
            brief(filter.name),
            names(filter.partners)
        ));
    }
    for query in view.queries().iter().filter(|query| query.numbers.mask == bits) {
        lines.push(format!("  It is the mask of the query {}.", brief(query.name)));
    }

    let owned = filters.iter().fold(0, |all, filter| all | filter.numbers.category);
    for bit in (0..64).filter(|bit| (bits & owned) >> bit & 1 == 1) {
        lines.push(format!("bit {bit:>2}  {}  {}", engine.hex(1 << bit), names(layers_with(1 << bit))));
    }
    if bits & !owned != 0 {
        lines.push(format!("No layer has {} ({}).", bit_list(bits & !owned), engine.hex(bits & !owned)));
    }
    lines.extend(view.spare_bit().filter(|spare| bits >> spare & 1 == 1).map(spare_bit_note));
    if bits > low_bits(engine.bits) {
        lines.push(format!("The engine \"{}\" has only {} bits.", engine.name, engine.bits));
    }
    lines.join("\n") + "\n"
}

fn bits(number: Number, text: &str, view: View<'_>) -> Result<u64> {
    let engine = view.engine();
    u64::try_from(number.value).ok().or_else(|| number.bits(engine.bits)).ok_or_else(|| {
        Error::new(format!(
            "{} does not fit in the {} bits of \"{}\"",
            quoted(text),
            engine.bits,
            engine.name
        ))
        .help(format!("The lowest negative number is {}.", -(1_i128 << (engine.bits - 1))))
    })
}
