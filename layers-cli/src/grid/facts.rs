//! What every format of the grid shows, as plain text that is not yet escaped.

use layers_compiler::Compiled;
use layers_compiler::internal::describe::{self, Describer};
use layers_compiler::internal::model::Declared;
use layers_compiler::internal::prose::{count, list};
use layers_compiler::internal::{BitSet, step};

use crate::number::bit_list;

pub fn collides(compiled: &Compiled, f: usize, g: usize) -> bool {
    let filters = &compiled.numbers().filters;
    compiled.model().settings.engine.collides(filters[f], filters[g])
}

/// The engine, the bits left, and what else holds for the whole file.
pub fn notes(compiled: &Compiled) -> Vec<String> {
    let (settings, numbers) = (&compiled.model().settings, compiled.numbers());
    let used = numbers.filters.iter().fold(0, |all, filter| all | filter.category | filter.mask);
    let free = compiled.query_category() & !used;
    let which = if free == 0 { String::new() } else { format!(" ({})", bit_list(free)) };
    let budget = count(settings.budget as usize, "bit");
    let mut notes = vec![format!(
        "Engine {}, {budget}: {} used, {} left{which}.",
        settings.engine.name,
        used.count_ones(),
        free.count_ones()
    )];
    notes.extend(numbers.spare_bit.map(describe::spare_bit));
    notes.extend(Describer { compiled, name: str::to_owned, text: str::to_owned }.overview());
    notes
}

pub struct Table {
    pub title: &'static str,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

/// Category, mask and group index.
pub fn numbers_of(compiled: &Compiled, filter: usize) -> [String; 3] {
    let (engine, filter) = (compiled.model().settings.engine, compiled.numbers().filters[filter]);
    [engine.hex(filter.category), engine.hex(filter.mask), filter.group.to_string()]
}

/// The tables that have rows.
pub fn tables(compiled: &Compiled) -> Vec<Table> {
    let (model, numbers, matrix) = (compiled.model(), compiled.numbers(), compiled.matrix());
    let names = |layers: BitSet| list(model.names(layers).map(String::from), "and");
    let row = |declared: &Declared, cells: &[String]| {
        let doc = declared.doc.iter().flat_map(|doc| doc.split_whitespace()).collect::<Vec<_>>().join(" ");
        [std::slice::from_ref(&declared.name), cells, &[doc]].concat()
    };
    let layers =
        model.all_layers().iter().map(|layer| row(model.declared(layer), &numbers_of(compiled, layer)));
    let states = (model.layers.len()..model.filter_count()).map(|state| {
        let layer = model.layer_of(state);
        let own = [model.name(layer).to_owned(), names(matrix.partners(layer) - matrix.partners(state))];
        row(model.declared(state), &[&own[..], &numbers_of(compiled, state)].concat())
    });
    let groups = model.groups.iter().zip(&numbers.group_indexes).map(|(group, &first)| {
        let last = i64::from(first) + i64::from(step(first)) * (group.instance_count() - 1);
        let indexes = if last == i64::from(first) { first.to_string() } else { format!("{first} to {last}") };
        let members = if group.is_fixed() { names(group.members) } else { "chosen by game code".to_owned() };
        row(&group.declared, &[format!("{} collide", group.rule_word()), members, indexes])
    });
    let queries = model.queries.iter().zip(&numbers.query_masks).map(|(query, &mask)| {
        let hex = |bits| model.settings.engine.hex(bits);
        row(&query.declared, &[names(query.hits), hex(compiled.query_category()), hex(mask)])
    });
    let mut tables = vec![
        table("Layers", &["Layer", "Category", "Mask", "Group index"], layers.collect()),
        table("States", &["State", "Of layer", "Drops", "Category", "Mask", "Group index"], states.collect()),
        table("Groups", &["Group", "Rule", "Members", "Index"], groups.collect()),
        table("Queries", &["Query", "Hits", "Category", "Mask"], queries.collect()),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// Each row ends with its doc, and that column goes if it is empty.
fn table(title: &'static str, headings: &[&'static str], mut rows: Vec<Vec<String>>) -> Table {
    let mut headings = headings.to_vec();
    if rows.iter().any(|row| !row[headings.len()].is_empty()) {
        headings.push("About");
    }
    rows.iter_mut().for_each(|row| row.truncate(headings.len()));
    Table { title, headings, rows }
}
