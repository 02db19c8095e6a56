//! What `explain` was asked about: names from the file, or raw numbers.

use layers_compiler::internal::name::{closest, lookup_key, near_miss};
use layers_compiler::internal::prose::{brief, list, quoted};
use layers_compiler::internal::{Filter, FilterId, FilterItem, View};

use crate::number;
use crate::refusal::{Refusal, Result};

pub struct Operand {
    pub label: String,
    pub numbers: Filter,
    /// `None` if it is raw.
    pub filter: Option<FilterId>,
}

pub fn looks_raw(text: &str) -> bool {
    text.contains(',') && text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

pub fn find<'a>(view: View<'a>, text: &str) -> Option<FilterItem<'a>> {
    let key = lookup_key(text);
    view.filters().into_iter().find(|filter| lookup_key(filter.name) == key)
}

enum Parsed {
    Named(Operand),
    Raw([i128; 3]),
}

/// The operands, and the width to show their numbers in.
pub fn read(texts: [&str; 2], view: Option<View<'_>>) -> Result<([Operand; 2], u32)> {
    let [a, b] = texts.map(|text| parse(text, view));
    let (a, b) = (a?, b?);
    let raw_bits = |parsed: &Parsed| match *parsed {
        Parsed::Raw([category, mask, _]) => vec![category, mask],
        Parsed::Named(_) => Vec::new(),
    };
    let needed = number::width([raw_bits(&a), raw_bits(&b)].concat());
    let width = view.map_or(needed, |view| view.engine().bits);
    Ok(([finish(a, texts[0], width)?, finish(b, texts[1], width)?], width))
}

fn parse(text: &str, view: Option<View<'_>>) -> Result<Parsed> {
    if let Some(view) = view {
        if let Some(FilterItem { id, name, numbers, .. }) = find(view, text) {
            return Ok(Parsed::Named(Operand { label: brief(name), numbers, filter: Some(id) }));
        }
        if !looks_raw(text) {
            return Err(unknown(view, text));
        }
    }
    let values: Vec<i128> = text
        .split(',')
        .map(number::parse)
        .collect::<Result<_>>()
        .map_err(|refusal| refusal.at(&format!("in {}", quoted(text))))?;
    match values[..] {
        [category, mask] => Ok(Parsed::Raw([category, mask, 0])),
        [category, mask, group] => Ok(Parsed::Raw([category, mask, group])),
        _ => Err(Refusal::new(format!("{} is not a filter", quoted(text))).help(RAW_FORM)),
    }
}

const RAW_FORM: &str = "A raw filter is CATEGORY,MASK or CATEGORY,MASK,GROUP, like 0x2,0xF000,-1.";

fn finish(parsed: Parsed, text: &str, width: u32) -> Result<Operand> {
    let [category, mask, group] = match parsed {
        Parsed::Named(operand) => return Ok(operand),
        Parsed::Raw(values) => values,
    };
    let too_wide = |part: &str, width: u32| {
        Refusal::new(format!("the {part} of {} does not fit in {width} bits", quoted(text)))
    };
    let numbers = Filter {
        category: number::bits(category, width).ok_or_else(|| too_wide("category", width))?,
        mask: number::bits(mask, width).ok_or_else(|| too_wide("mask", width))?,
        group: group.try_into().map_err(|_| too_wide("group", 32))?,
    };
    Ok(Operand { label: brief(text.trim()), numbers, filter: None })
}

fn unknown(view: View<'_>, text: &str) -> Refusal {
    let names = || view.filters().into_iter().map(|filter| filter.name);
    let key = lookup_key(text.trim().trim_start_matches('@'));
    let help = if let Some(set) = view.sets().iter().find(|set| lookup_key(set.name) == key) {
        format!(
            "That is a set. Ask about one of its layers: {}.",
            list(view.names(set.layers).map(quoted), "or")
        )
    } else if let Some(guess) = near_miss(text, names()) {
        format!("Did you mean {}?", quoted(guess))
    } else if number::parse(text).is_ok() {
        format!("{RAW_FORM} For one number, use `layers decode`.")
    } else {
        format!("The nearest name is {}.", quoted(closest(text, names()).map_or("", |(name, _)| name)))
    };
    Refusal::new(format!("there is no layer or state called {}", quoted(text))).help(help)
}
