//! The grids of a page: one with every layer and state, and with teams, those that fold the copies.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Draft, Id};
use serde::Serialize;

use super::answers::{Answer, Answers};
use crate::edit::Teams;
use crate::grid::facts::Item;

#[derive(Serialize)]
pub struct Board<'a> {
    /// Which copies a cell of two per-team rows stands for. With `Any`, each copy has a row.
    teams: Teams,
    heads: Vec<Head<'a>>,
    /// Positions among the answers.
    cells: Vec<Vec<usize>>,
}

/// A row, and its column.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Head<'a> {
    name: &'a str,
    declared: &'a str,
    doc: Option<&'a str>,
    /// For a state, its layer.
    state_of: Option<&'a str>,
    is_sensor: bool,
    has_a_team: bool,
    sets: Vec<&'a str>,
}

impl<'a> Head<'a> {
    fn of(view: Draft<'a>, copies: &[Item<'a>], name: fn(&Item<'a>) -> &'a str) -> Self {
        let (first, layer) = (&copies[0], view.filter(copies[0].layer));
        let sets =
            view.sets().into_iter().filter(|set| copies.iter().all(|copy| set.layers.contains(copy.layer)));
        Self {
            name: name(first),
            declared: first.written(),
            doc: first.doc,
            state_of: first.is_state().then(|| if first.copy.is_some() { name(&layer) } else { layer.name }),
            is_sensor: first.is_sensor,
            has_a_team: layer.copy.is_some(),
            sets: sets.map(|set| set.name).collect(),
        }
    }
}

/// The one to show first comes first.
pub fn boards<'a>(view: Draft<'a>, opened: Option<Draft<'_>>, answers: &mut Answers) -> Vec<Board<'a>> {
    let filters = view.filters();
    let every_copy = every_copy(view, &filters, opened, answers);
    let kinds: &[Teams] = match view.teams().len() {
        _ if view.per_team_layers().is_empty() => &[],
        1 => &[Teams::Same],
        _ => &[Teams::Others, Teams::Same],
    };
    let mut boards: Vec<Board<'a>> =
        kinds.iter().map(|&teams| folded(view, &filters, &every_copy, teams, answers)).collect();
    boards.push(every_copy);
    boards
}

fn every_copy<'a>(
    view: Draft<'a>,
    filters: &[Item<'a>],
    opened: Option<Draft<'_>>,
    answers: &mut Answers,
) -> Board<'a> {
    let known = opened.map(Draft::filters).unwrap_or_default();
    let before: Vec<_> = filters.iter().map(|now| known.iter().find(|old| old.name == now.name)).collect();
    let mut cells = vec![vec![0; filters.len()]; filters.len()];
    for (row, f) in filters.iter().enumerate() {
        for (column, g) in filters.iter().enumerate().skip(row) {
            let was = opened.zip(before[row].zip(before[column])).map(|(old, (f, g))| old.response(f, g));
            cells[row][column] = answers.position_of(Answer::between(view, f, g, was), view.document());
            cells[column][row] = cells[row][column];
        }
    }
    let heads = filters.chunks(1).map(|copy| Head::of(view, copy, |item| item.name)).collect();
    Board { teams: Teams::Any, heads, cells }
}

fn folded<'a>(
    view: Draft<'a>,
    filters: &[Item<'a>],
    every_copy: &Board<'_>,
    teams: Teams,
    answers: &mut Answers,
) -> Board<'a> {
    let families: Vec<&[Item<'a>]> = filters.chunk_by(|a, b| a.written() == b.written()).collect();
    let team_of: Vec<_> = filters.iter().map(|it| view.filter(it.layer).copy.map(|copy| copy.team)).collect();
    let mut cell = |own: &[Item<'a>], others: &[Item<'a>]| {
        let all = own.iter().flat_map(|f| others.iter().map(move |g| [f, g].map(|it| it.id.position())));
        let is_meant = |&[f, g]: &[usize; 2]| {
            team_of[f].zip(team_of[g]).is_none_or(|(a, b)| (a == b) == (teams == Teams::Same))
        };
        // Two states that each belong to one team have the one pair, on every board.
        let has_any = all.clone().any(|pair| is_meant(&pair));
        let pairs: Vec<[usize; 2]> = all.filter(|pair| !has_any || is_meant(pair)).collect();
        let answer_of = |&[f, g]: &[usize; 2]| &answers.all[every_copy.cells[f][g]].answer;
        let mut answer = answer_of(&pairs[0]).clone();
        answer.has_changed = pairs.iter().any(|pair| answer_of(pair).has_changed);
        if let Some(odd) = pairs.iter().find(|pair| answer_of(pair).verdict != answer.verdict) {
            let [usual, odd] =
                [&pairs[0], odd].map(|pair| pair.map(|at| quoted(filters[at].name)).join(" and "));
            let sentence =
                format!("The pair of {usual} is not like that of {odd}. Choose “Each team” to see them all.");
            answer = Answer { verdict: None, sentence, span: None, lock: None, ..answer };
        }
        answers.position_of(answer, view.document())
    };
    let cells =
        families.iter().map(|own| families.iter().map(|others| cell(own, others)).collect()).collect();
    Board {
        teams,
        heads: families.iter().map(|copies| Head::of(view, copies, Item::written)).collect(),
        cells,
    }
}
