//! Everything that the page shows for one version of the file.

use layers_compiler::internal::Draft;
use serde::Serialize;

use super::answers::{Answers, Shown};
use super::boards::{Board, boards};
use crate::edit::declared_layers;
use crate::grid::GameGrid;
use crate::grid::facts::{self, Table};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Matrix<'a> {
    boards: Vec<Board<'a>>,
    answers: Vec<Shown>,
    /// The names of the layers as the file declares them, without the team copies.
    layers: Vec<&'a str>,
    sets: Vec<&'a str>,
    bits: u32,
    /// `None` if there are no numbers.
    bits_left: Option<u32>,
    is_packed: bool,
    /// Whether the grid shows a recording or a table, and not a layer file.
    is_a_game: bool,
    notes: Vec<String>,
    tables: Vec<Table>,
}

impl<'a> Matrix<'a> {
    /// Cells that differ from the same cell in `opened` are marked as changed.
    pub fn of(view: Draft<'a>, opened: Option<Draft<'_>>) -> Self {
        let mut answers = Answers::default();
        Self {
            boards: boards(view, opened, &mut answers),
            answers: answers.all,
            layers: declared_layers(view),
            sets: view.sets().iter().map(|set| set.name).collect(),
            bits: view.budget(),
            bits_left: view.numbered().map(|view| facts::free_bits(view).count_ones()),
            is_packed: view.packed() == Some(true),
            is_a_game: false,
            notes: facts::notes(view),
            tables: facts::tables(view),
        }
    }

    pub fn of_game(grid: &'a GameGrid<'_>) -> Self {
        let mut answers = Answers::default();
        Self {
            boards: vec![Board::of_game(grid, &mut answers)],
            answers: answers.all,
            layers: Vec::new(),
            sets: Vec::new(),
            bits: grid.bits(),
            bits_left: None,
            is_packed: false,
            is_a_game: true,
            notes: grid.notes(),
            tables: vec![grid.table()],
        }
    }
}
