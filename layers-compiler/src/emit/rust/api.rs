//! What version 2 adds: contacts, the `Layers` set, and filters that are narrowed while the game runs.

use std::fmt::Write as _;

use proc_macro2::Literal;

use super::template::fill;
use super::writer::{Writer, constant};
use crate::base::bitset::LayerSet;
use crate::base::engine::{GroupRule, Overlaps, low_bits};

const UNFINDABLE: &str = "///
    /// This engine finds no shape whose mask is empty. If a layer or a state meets nothing, let a
    /// query in the layer file hit that layer: it then gets a spare bit, and this query finds it too.";

pub(super) fn all(w: &Writer<'_>) -> String {
    let mut code = contacts(w) + &layers(w);
    if w.view.engine().overlaps == Overlaps::SolverGroups {
        code += &solver_groups(w);
    }
    // Where layers may share a bit, to clear one layer's bits would drop others.
    if !w.view.may_pack() {
        code += &masks(w);
    }
    code
}

fn contacts(w: &Writer<'_>) -> String {
    let (mut passes, mut queries) = (String::new(), String::new());
    for layer in &w.view.layers() {
        _ = write!(passes, "{},", w.positions(layer.passes));
    }
    for query in &w.view.queries() {
        let name = Literal::byte_string(query.name.as_bytes());
        _ = write!(queries, "{name} => ::core::option::Option::Some(query::{}),", constant(query.name));
    }
    let hex = format!("\"{{:#0{}X}}\"", w.view.engine().bits / 4 + 2);
    let sensors = w.positions(w.view.sensors());
    let values = [("sensors", &*sensors), ("passes", &passes), ("queries", &queries), ("hex", &hex)];
    fill(w, include_str!("templates/contacts.rs.in"), &values)
}

fn layers(w: &Writer<'_>) -> String {
    let mut operators = String::new();
    for (name, by) in [("BitOr", "union"), ("BitAnd", "intersection"), ("Sub", "difference")] {
        let method = name.to_ascii_lowercase();
        let (assign_trait, assign) = (format!("{name}Assign"), format!("{method}_assign"));
        let values = [
            ("Trait", name),
            ("method", &method),
            ("Assign", &assign_trait),
            ("assign", &assign),
            ("by", by),
        ];
        operators += &fill(w, include_str!("templates/operator.rs.in"), &values);
    }
    let all = w.positions(w.view.all_layers());
    fill(w, include_str!("templates/layers.rs.in"), &[("all", &all), ("operators", &operators)])
}

fn solver_groups(w: &Writer<'_>) -> String {
    let mut arms = String::new();
    for layer in &w.view.layers() {
        if let Some(solver) = layer.solver {
            let own = w.bits(layer.numbers.category);
            _ = write!(arms, "{own} => ({}, {}),", w.bits(solver.category), w.bits(solver.mask));
        }
    }
    let all = w.bits(w.view.engine().unfiltered.mask);
    fill(w, include_str!("templates/solver_groups.rs.in"), &[("arms", &arms), ("all", &all)])
}

fn masks(w: &Writer<'_>) -> String {
    let usable = w.bits(low_bits(w.view.budget()));
    let values = [
        ("leave_group", &*leave_group(w)),
        ("keep_findable", &keep_findable(w)),
        ("unfindable", if w.view.engine().mutual_queries { UNFINDABLE } else { "" }),
        ("usable", &usable),
    ];
    fill(w, include_str!("templates/masks.rs.in"), &values)
}

fn categories(w: &Writer<'_>, layers: LayerSet) -> u64 {
    layers.iter().fold(0, |bits, layer| bits | w.view.filter(layer).numbers.category)
}

/// An `always` index would bring back the very contact that is dropped, so it goes, as in a state.
fn leave_group(w: &Writer<'_>) -> String {
    let mut arms = String::new();
    for group in &w.view.groups() {
        if group.rule == GroupRule::Always && group.numbers.first != 0 && !group.members.is_empty() {
            let (index, members) = (group.numbers.first, w.bits(categories(w, group.members)));
            _ = write!(arms, "{index} if categories & {members} != 0 => 0,");
        }
    }
    if arms.is_empty() {
        arms
    } else {
        format!("let group_index = match group_index {{ {arms} kept => kept }};")
    }
}

/// A state that meets nothing gets the spare bit, if a declared query must still find it.
fn keep_findable(w: &Writer<'_>) -> String {
    let queried = w.view.queried();
    let spare = w.view.engine().spare_bit(w.view.budget(), categories(w, w.view.all_layers()));
    let Some(spare) = spare.filter(|_| !queried.is_empty()) else { return String::new() };
    format!(
        "let is_queried = category_bits & {} != 0;
        let mask_bits = if mask_bits == 0 && is_queried {{ {} }} else {{ mask_bits }};",
        w.bits(categories(w, queried)),
        w.bits(1 << spare)
    )
}
