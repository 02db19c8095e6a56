//! The facts that every format of the grid shows. They are plain text that is not yet escaped.

use layers_compiler::internal::prose::count;
use layers_compiler::internal::{
    Describer, Draft, Filter, FilterItem, GroupItem, Indexes, LayerSet, QueryItem, Response, View, low_bits,
    spare_bit_note,
};
use serde::Serialize;

use layers_compiler::internal::prose::bit_list;

const NO_NUMBER: &str = "none";

pub type Item<'a> = FilterItem<'a, Option<Filter>>;

/// The mark of a cell in the text and Markdown formats.
pub fn mark(verdict: Response) -> &'static str {
    match verdict {
        Response::Ignore => ".",
        Response::Overlap => "O",
        Response::Collide => "X",
    }
}

fn has_overlaps(view: Draft<'_>) -> bool {
    view.layers().iter().any(|layer| !layer.overlaps().is_empty())
}

pub fn legend(view: Draft<'_>) -> String {
    let overlap = if has_overlaps(view) { " O overlap (reported, but they pass through)," } else { "" };
    format!("X collide,{overlap} . no collision.")
}

pub fn free_bits(view: View<'_>) -> u64 {
    view.filters()
        .iter()
        .fold(low_bits(view.budget()), |free, it| free & !(it.numbers.category | it.numbers.mask))
}

/// Sentences about the whole file, such as its engine and the number of free bits.
pub fn notes(draft: Draft<'_>) -> Vec<String> {
    let budget = count(draft.budget() as usize, "bit");
    let Some(view) = draft.numbered() else {
        let (engine, layers) = (draft.engine().name, count(draft.all_layers().len(), "layer"));
        let has_room = draft.all_layers().len() <= draft.budget() as usize;
        let cause =
            if has_room { "the file has an error".to_owned() } else { format!("too few for these {layers}") };
        return vec![format!("Engine {engine}, {budget}: {cause}, so there are no numbers.")];
    };
    let free = free_bits(view);
    let which = if free == 0 { String::new() } else { format!(" ({})", bit_list(free)) };
    let mut notes = vec![format!(
        "Engine {}, {budget}: {} used, {} left{which}.",
        view.engine().name,
        view.budget() - free.count_ones(),
        free.count_ones()
    )];
    let sensors = view.sensors();
    notes
        .extend((!sensors.is_empty()).then(|| {
            format!("Sensors, which never block: {}.", view.in_words(sensors, None, str::to_owned))
        }));
    if !view.mixed().is_empty() {
        notes.push(format!(
            "Solid, unless game code makes a shape a sensor: {}.",
            view.in_words(view.mixed(), None, str::to_owned)
        ));
    }
    notes.extend(view.spare_bit().map(spare_bit_note));
    notes.extend(Describer { view, name: str::to_owned, text: str::to_owned }.overview());
    notes
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FactTable"))]
pub struct Table {
    pub title: &'static str,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

/// Category, mask and group index.
pub fn numbers_of(view: Draft<'_>, filter: Option<Filter>) -> [String; 3] {
    let hex = |bits| view.engine().hex(bits);
    filter
        .map_or([NO_NUMBER; 3].map(String::from), |it| [hex(it.category), hex(it.mask), it.group.to_string()])
}

/// The index of a group, or its range of indexes.
pub fn indexes(group: &GroupItem<'_, Option<Indexes>>) -> String {
    let Some(Indexes { first, step }) = group.numbers else { return NO_NUMBER.to_owned() };
    let last = i64::from(first) + i64::from(step) * (group.instances.unwrap_or(1) - 1);
    if last == i64::from(first) { first.to_string() } else { format!("{first} to {last}") }
}

/// What a query hits. For a character controller, the text also names the layer that the query moves.
pub fn hits(view: Draft<'_>, query: &QueryItem<'_, Option<Filter>>) -> String {
    let hits = view.in_words(query.hits, query.copy, str::to_owned);
    match query.mover {
        Some(mover) => format!("what blocks {}: {hits}", view.name(mover)),
        None => hits,
    }
}

/// The tables that have rows.
pub fn tables(view: Draft<'_>) -> Vec<Table> {
    let names = |layers: LayerSet| view.in_words(layers, None, str::to_owned);
    let row = |name: &str, cells: &[String], doc: Option<&str>| {
        let doc = doc.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        [&[name.to_owned()], cells, &[doc]].concat()
    };
    let layers =
        view.layers().into_iter().map(|layer| row(layer.name, &numbers_of(view, layer.numbers), layer.doc));
    let states = view.states().into_iter().map(|state| {
        let layer = view.filter(state.layer);
        let own = [
            layer.name.to_owned(),
            view.in_words(layer.partners - state.partners, layer.copy, str::to_owned),
        ];
        row(state.name, &[&own[..], &numbers_of(view, state.numbers)].concat(), state.doc)
    });
    let groups = view.groups().into_iter().map(|group| {
        let members =
            if group.members.is_empty() { "chosen by game code".to_owned() } else { names(group.members) };
        row(group.name, &[format!("{} collide", group.rule.word()), members, indexes(&group)], group.doc)
    });
    let queries = view.queries().into_iter().map(|query| {
        let [category, mask, _] = numbers_of(view, query.numbers);
        row(query.name, &[hits(view, &query), category, mask], query.doc)
    });
    let sets = view.sets().into_iter().map(|set| row(&format!("@{}", set.name), &[names(set.layers)], None));
    let mut tables = vec![
        table("Layers", &["Layer", "Category", "Mask", "Group index"], layers.collect()),
        table("Sets", &["Set", "Contains"], sets.collect()),
        table(
            "States",
            &["State", "Of layer", "Ignores", "Category", "Mask", "Group index"],
            states.collect(),
        ),
        table("Groups", &["Group", "Rule", "Members", "Index"], groups.collect()),
        table("Queries", &["Query", "Hits", "Category", "Mask"], queries.collect()),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// Builds a table whose last column has the doc of each row. The column is left out if no row has a doc.
fn table(title: &'static str, headings: &[&'static str], mut rows: Vec<Vec<String>>) -> Table {
    let mut headings = headings.to_vec();
    if rows.iter().any(|row| !row[headings.len()].is_empty()) {
        headings.push("About");
    }
    rows.iter_mut().for_each(|row| row.truncate(headings.len()));
    Table { title, headings, rows }
}
