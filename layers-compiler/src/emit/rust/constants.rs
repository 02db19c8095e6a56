//! A constant for each layer, state, group, query and set.

use std::fmt::Write as _;

use super::template::fill;
use super::writer::{Writer, constant, decimal};
use crate::view::{Family, FilterItem};

pub(super) fn all(w: &Writer<'_>) -> String {
    let layers = filters(w, &w.view.layers(), "") + &per_team(w, &w.view.per_team_layers(), "", "Filter");
    let states = filters(w, &w.view.states(), "super::")
        + &per_team(w, &w.view.per_team_states(), "super::", "Filter");
    let queries = queries(w) + &per_team(w, &w.view.per_team_queries(), "super::", "QueryFilter");
    let values = [
        ("layers", &*layers),
        ("states", &states),
        ("groups", &groups(w)),
        ("queries", &queries),
        ("sets", &sets(w)),
    ];
    fill(w, include_str!("templates/constants.rs.in"), &values)
}

/// A game need not use every constant.
fn item(docs: &str, name: &str, kind: &str, value: &str) -> String {
    format!("{docs} #[allow(dead_code)] pub const {}: {kind} = {value};", constant(name))
}

/// `scope` leads to the types from where the constants go.
fn filters(w: &Writer<'_>, filters: &[FilterItem<'_>], scope: &str) -> String {
    let (mut code, kind) = (String::new(), format!("{scope}Filter"));
    for filter in filters {
        let (category, mask) = (w.bits(filter.numbers.category), w.bits(filter.numbers.mask));
        let group = decimal(filter.numbers.group.into());
        let value =
            format!("{kind} {{ category_bits: {category}, mask_bits: {mask}, group_index: {group} }}");
        code += &item(&w.docs_of(filter.doc, &w.describe.filter(filter)), filter.name, &kind, &value);
    }
    code
}

fn per_team(w: &Writer<'_>, families: &[Family<'_>], scope: &str, each: &str) -> String {
    let (mut code, kind) = (String::new(), format!("{scope}PerTeam<{scope}{each}>"));
    for family in families {
        let mut copies = String::new();
        for copy in &family.copies {
            _ = write!(copies, "{},", constant(copy));
        }
        let value = format!("{scope}PerTeam {{ copies: [{copies}] }}");
        code += &item(&w.docs_of(family.doc, &w.describe.per_team(family)), family.name, &kind, &value);
    }
    code
}

fn groups(w: &Writer<'_>) -> String {
    let mut code = String::new();
    for group in &w.view.groups() {
        let index = decimal(group.numbers.first.into());
        let (kind, fields) = match group.instances {
            Some(count) => ("super::GroupRange", format!("first: {index}, instances: {}", decimal(count))),
            None => ("super::Group", format!("index: {index}")),
        };
        code += &item(
            &w.docs_of(group.doc, &w.describe.group(group)),
            group.name,
            kind,
            &format!("{kind} {{ {fields} }}"),
        );
    }
    code
}

fn queries(w: &Writer<'_>) -> String {
    let (mut code, kind) = (String::new(), "super::QueryFilter");
    for query in &w.view.queries() {
        let (category, mask) = (w.bits(query.numbers.category), w.bits(query.numbers.mask));
        let value = format!("{kind} {{ category_bits: {category}, mask_bits: {mask} }}");
        code += &item(&w.docs_of(query.doc, &w.describe.query(query)), query.name, kind, &value);
    }
    code
}

fn sets(w: &Writer<'_>) -> String {
    let mut code = String::new();
    for set in &w.view.sets() {
        let mut variants = String::new();
        for layer in set.layers.iter() {
            _ = write!(variants, "super::Layer::{},", w.variants[layer]);
        }
        code += &item(&w.docs(&w.describe.set(set)), set.name, "&[super::Layer]", &format!("&[{variants}]"));
    }
    code
}
