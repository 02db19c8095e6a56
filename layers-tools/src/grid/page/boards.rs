//! The grids of a page, called boards. One board has every layer, state and query. A file with teams also has
//! boards in which all copies of a layer share one row.

use std::ops::Range;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{CopyItem, Document, Draft, Filter, Id, QueryItem, Response};
use serde::Serialize;

use super::answers::{Answer, Answers};
use crate::edit::{NameKind, Teams};
use crate::grid::facts::Item;
use crate::grid::game::{GameGrid, Row};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board<'a> {
    /// Which pairs of team copies a cell covers, if both its rows are per-team. With `Any`, each copy has its
    /// own row.
    teams: Teams,
    /// Queries come last, and have no column.
    heads: Vec<Head<'a>>,
    /// Each cell is an index into the list of answers.
    cells: Vec<Vec<usize>>,
}

/// The heading of a row, and of the column with the same name.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Head<'a> {
    kind: NameKind,
    name: &'a str,
    declared: &'a str,
    doc: Option<&'a str>,
    /// For a state, the layer of the state. For a query, the layer or state that the query moves.
    of: Option<&'a str>,
    is_sensor: bool,
    is_mixed: bool,
    is_default: bool,
    has_a_team: bool,
    sets: Vec<&'a str>,
    #[serde(skip)]
    team: Option<usize>,
    /// The name of `of` on a board where all team copies share one row.
    #[serde(skip)]
    declared_of: Option<&'a str>,
}

impl<'a> Head<'a> {
    fn of_filter(view: Draft<'a>, item: &Item<'a>) -> Self {
        let layer = view.filter(item.layer);
        let sets = view.sets().into_iter().filter(|set| set.layers.contains(item.layer));
        Self {
            kind: if item.is_state() { NameKind::State } else { NameKind::Layer },
            name: item.name,
            declared: item.written(),
            doc: item.doc,
            of: item.is_state().then_some(layer.name),
            declared_of: item
                .is_state()
                .then(|| if item.copy.is_some() { layer.written() } else { layer.name }),
            is_sensor: item.is_sensor,
            is_mixed: item.is_mixed,
            is_default: !item.is_state() && view.default_layer() == Some(item.layer),
            has_a_team: layer.copy.is_some(),
            team: layer.copy.map(team_of),
            sets: sets.map(|set| set.name).collect(),
        }
    }

    fn of_query(view: Draft<'a>, query: &QueryItem<'a, Option<Filter>>) -> Self {
        let mover = query.mover.map(|mover| view.filter(mover));
        Self {
            kind: NameKind::Query,
            name: query.name,
            declared: query.copy.map_or(query.name, |copy| copy.of),
            doc: query.doc,
            of: mover.map(|mover| mover.name),
            declared_of: mover.map(|mover| if query.copy.is_some() { mover.written() } else { mover.name }),
            is_sensor: false,
            is_mixed: false,
            is_default: false,
            has_a_team: query.copy.is_some(),
            team: query.copy.map(team_of),
            sets: Vec::new(),
        }
    }

    fn of_game(row: &'a Row) -> Self {
        Self {
            kind: if row.object.is_query { NameKind::Query } else { NameKind::Layer },
            name: &row.name,
            declared: &row.name,
            doc: None,
            of: None,
            declared_of: None,
            is_sensor: row.object.is_sensor,
            is_mixed: false,
            is_default: false,
            has_a_team: false,
            team: None,
            sets: Vec::new(),
        }
    }

    fn of_all(copies: &[Self]) -> Self {
        let mut head = Self { name: copies[0].declared, of: copies[0].declared_of, ..copies[0].clone() };
        head.sets.retain(|set| copies.iter().all(|copy| copy.sets.contains(set)));
        head
    }
}

impl<'a> Board<'a> {
    pub fn of_game(grid: &'a GameGrid<'_>, answers: &mut Answers) -> Self {
        // The answers of a game quote no file, so the document is empty.
        let document = Document::new("", b"");
        let mut cells = Vec::new();
        for row in &grid.rows {
            let answer = |column| answers.position_of(Answer::of_game(grid, row, column), &document);
            cells.push(grid.columns().iter().map(answer).collect());
        }
        Self { teams: Teams::Any, heads: grid.rows.iter().map(Head::of_game).collect(), cells }
    }
}

fn team_of(copy: CopyItem<'_>) -> usize {
    copy.team.position()
}

/// The board that the page shows by default comes first.
pub fn boards<'a>(view: Draft<'a>, opened: Option<Draft<'_>>, answers: &mut Answers) -> Vec<Board<'a>> {
    let every_copy = every_copy(view, opened, answers);
    let kinds: &[Teams] = match view.teams().len() {
        _ if every_copy.heads.iter().all(|head| !head.has_a_team) => &[],
        1 => &[Teams::Same],
        _ => &[Teams::Others, Teams::Same],
    };
    let mut boards: Vec<Board<'a>> =
        kinds.iter().map(|&teams| folded(view, &every_copy, teams, answers)).collect();
    boards.push(every_copy);
    boards
}

fn every_copy<'a>(view: Draft<'a>, opened: Option<Draft<'_>>, answers: &mut Answers) -> Board<'a> {
    let (filters, queries) = (view.filters(), view.queries());
    let (known, known_queries) = opened.map(|old| (old.filters(), old.queries())).unwrap_or_default();
    // A new name counts as a rename if it has the same position as a name that is gone.
    let renamed = |position: usize| {
        known
            .get(position)
            .filter(|old| known.len() == filters.len() && filters.iter().all(|now| now.name != old.name))
    };
    let earlier = |(position, now): (usize, &Item<'_>)| {
        known.iter().find(|old| old.name == now.name).or_else(|| renamed(position))
    };
    let before: Vec<_> = filters.iter().enumerate().map(earlier).collect();
    let mut cells = vec![vec![0; filters.len()]; filters.len()];
    for (row, f) in filters.iter().enumerate() {
        for (column, g) in filters.iter().enumerate().skip(row) {
            let was = opened.map(|old| {
                before[row].zip(before[column]).map_or(Response::Ignore, |(f, g)| old.response(f, g))
            });
            cells[row][column] = answers.position_of(Answer::between(view, f, g, was), view.document());
            cells[column][row] = cells[row][column];
        }
    }
    for query in &queries {
        let old = opened.zip(known_queries.iter().find(|old| old.name == query.name));
        let cell = |(shape, before): (&Item<'_>, &Option<&Item<'_>>)| {
            let was = opened
                .map(|_| old.zip(*before).is_some_and(|((old, query), shape)| old.finds(query.id, shape.id)));
            answers.position_of(Answer::of_query(view, query, shape, was), view.document())
        };
        cells.push(filters.iter().zip(&before).map(cell).collect());
    }
    let heads = filters.iter().map(|item| Head::of_filter(view, item));
    Board {
        teams: Teams::Any,
        heads: heads.chain(queries.iter().map(|it| Head::of_query(view, it))).collect(),
        cells,
    }
}

fn folded<'a>(view: Draft<'a>, every_copy: &Board<'a>, teams: Teams, answers: &mut Answers) -> Board<'a> {
    let heads = &every_copy.heads;
    let lengths = heads.chunk_by(|a, b| (a.kind, a.declared) == (b.kind, b.declared)).map(<[_]>::len);
    let families: Vec<Range<usize>> =
        lengths.scan(0, |start, length| Some(std::mem::replace(start, *start + length)..*start)).collect();
    let mut cell = |own: &Range<usize>, others: &Range<usize>| {
        let all = own.clone().flat_map(|f| others.clone().map(move |g| [f, g]));
        let is_meant = |&[f, g]: &[usize; 2]| {
            heads[f].team.zip(heads[g].team).is_none_or(|(a, b)| (a == b) == (teams == Teams::Same))
        };
        // Two states that each belong to one team form only one pair, so every board shows that pair.
        let has_any = all.clone().any(|pair| is_meant(&pair));
        let pairs: Vec<[usize; 2]> = all.filter(|pair| !has_any || is_meant(pair)).collect();
        let answer_of = |&[f, g]: &[usize; 2]| &answers.all[every_copy.cells[f][g]].answer;
        let mut answer = answer_of(&pairs[0]).clone();
        answer.has_changed = pairs.iter().any(|pair| answer_of(pair).has_changed);
        if let Some(odd) = pairs.iter().find(|pair| answer_of(pair).verdict != answer.verdict) {
            let [usual, odd] =
                [&pairs[0], odd].map(|pair| pair.map(|at| quoted(heads[at].name)).join(" and "));
            let sentence = format!(
                "The pair of {usual} differs from the pair of {odd}. Choose “Each team” to see all pairs."
            );
            answer = Answer { verdict: None, sentence, span: None, lock: None, ..answer };
        }
        answers.position_of(answer, view.document())
    };
    let columns = || families.iter().filter(|family| heads[family.start].kind != NameKind::Query);
    let cells = families.iter().map(|own| columns().map(|others| cell(own, others)).collect()).collect();
    Board {
        teams,
        heads: families.iter().map(|copies| Head::of_all(&heads[copies.clone()])).collect(),
        cells,
    }
}
