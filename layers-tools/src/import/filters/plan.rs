//! Decides what each row becomes: a layer or a state, pinned or not, in which group.

use layers_compiler::internal::BitSet;
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{DEFAULT_ENGINE, ENGINES, Engine, GroupRule, Groups};

use super::states;
use super::table::Table;
use crate::import::game::{Game, Group, Remark, Row};

pub fn game(mut table: Table, chosen: Option<&'static Engine>, remarks: &mut Vec<Remark>) -> Game {
    let engine = chosen.unwrap_or_else(|| narrowest_engine(&table));
    if chosen.is_none() && engine != DEFAULT_ENGINE {
        remarks.push(Remark::Note(format!(
            "the numbers do not fit 16 bits, so the engine is {}. Choose another with --engine.",
            engine.name
        )));
    }
    let input_rows = table.filters.len();
    let state_of = states::arrange(&mut table, engine.bits as usize, remarks);
    let all: BitSet = BitSet::below(table.filters.len());
    let layers: BitSet = all.iter().filter(|&row| state_of[row].is_none()).collect();
    let row = |row: usize| {
        let filter = table.filters[row];
        let mut sharers = layers
            .iter()
            .filter(|&other| other != row && table.filters[other].category & filter.category != 0);
        // While no bit is scarce, the first of several layers on one bit can keep it too.
        let is_shared = if layers.len() > engine.bits as usize {
            sharers.next().is_some()
        } else {
            sharers.any(|other| other < row && table.filters[other].category == filter.category)
        };
        let bit = filter.category.trailing_zeros();
        Row {
            name: table.names[row].clone(),
            // The table is read by Box2D's rule, whichever engine the file is for.
            meets: all
                .iter()
                .filter(|&other| DEFAULT_ENGINE.collides(filter, table.filters[other]))
                .collect(),
            pin: (filter.category.is_power_of_two() && !is_shared && bit < engine.bits).then_some(bit),
            state_of: state_of[row],
            is_added: row >= input_rows,
        }
    };
    let rows: Vec<Row> = all.iter().map(row).collect();
    let unpinned: Vec<String> = layers
        .iter()
        .filter(|&layer| rows[layer].pin.is_none())
        .map(|layer| quoted(&rows[layer].name))
        .collect();
    if !unpinned.is_empty() {
        remarks.push(Remark::Note(format!(
            "no bit was kept for {}: the category is shared, is not one bit, or does not fit the engine. \
             Game code must take the new numbers from the generated constants.",
            list(unpinned, "and")
        )));
    }
    Game {
        origin: "a table of filters".to_owned(),
        engine,
        rows,
        groups: groups(&table, layers, engine, remarks),
    }
}

fn holds_index(engine: &Engine, index: i32) -> bool {
    i128::from(index).abs() <= engine.farthest_index(GroupRule::of_index(index.into()))
}

fn narrowest_engine(table: &Table) -> &'static Engine {
    let holds = |engine: &&Engine| {
        engine.groups == Groups::Signed
            && engine.bits >= table.width
            && table.filters.iter().all(|filter| holds_index(engine, filter.group))
    };
    ENGINES.iter().filter(holds).min_by_key(|engine| engine.bits).unwrap_or(DEFAULT_ENGINE)
}

fn groups(table: &Table, layers: BitSet, engine: &Engine, remarks: &mut Vec<Remark>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for index in layers.iter().map(|layer| table.filters[layer].group) {
        if index == 0 || groups.iter().any(|group| group.index == index) {
            continue;
        }
        let keeps_index = engine.has_group(GroupRule::of_index(index.into())) && holds_index(engine, index);
        if engine.groups == Groups::NeverOnly && index > 0 {
            remarks.push(Remark::Note(format!(
                "the group {index} was read by Box2D's rule, as always collide. If it is a Chipmunk group, \
                 which means never, write it as -{index}."
            )));
        } else if !keeps_index {
            remarks.push(Remark::Note(format!(
                "{} cannot hold the group index {index}. Its pairs stay the same.",
                engine.name
            )));
        }
        let name = format!("{}_{}", if index > 0 { "always" } else { "never" }, index.unsigned_abs());
        groups.push(Group {
            name,
            index,
            keeps_index,
            members: layers.iter().filter(|&layer| table.filters[layer].group == index).collect(),
        });
    }
    groups
}
