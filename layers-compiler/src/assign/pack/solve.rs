//! Hands a [`Problem`] to the SAT solver, with a variable for each category bit and mask bit.

use super::bound;
use super::plan::Shared;
use super::problem::{Half, Problem};
use super::sat::{Lit, Sat};
use crate::base::id::{Id, IdVec, LayerId};

/// Bounds memory. Lowering it could refuse a file that packs today.
const MAX_SIZE: usize = 450_000;

pub(super) enum Progress {
    Found(Shared),
    NoneExists,
    TooLarge,
    Undecided,
}

/// A search that can be paused, and taken up again.
pub(super) struct Search {
    problem: Problem,
    encoding: Option<Encoding>,
}

impl Search {
    pub fn new(problem: Problem) -> Self {
        Self { problem, encoding: None }
    }

    pub fn steps(&self) -> u64 {
        self.encoding.as_ref().map_or(0, |encoding| encoding.sat.steps())
    }

    /// Enough to set every variable a few times over.
    pub fn steps_if_easy(&self) -> u64 {
        20_000 + 12 * self.problem.size() as u64
    }

    /// Searches until it has taken about `steps` in all.
    pub fn advance_to(&mut self, steps: u64) -> Progress {
        let problem = &self.problem;
        let encoding = match &mut self.encoding {
            Some(encoding) => encoding,
            none => {
                let rivals = bound::rivals(problem);
                if bound::least_bits(problem, &rivals) > problem.bits {
                    return Progress::NoneExists;
                }
                if problem.size() > MAX_SIZE {
                    return Progress::TooLarge;
                }
                none.insert(Encoding::new(problem, &rivals))
            }
        };
        while let Some(exists) = encoding.sat.solve(steps) {
            if !exists {
                return Progress::NoneExists;
            }
            let shared = encoding.numbers();
            if !problem.is_distinct || !encoding.separate_equal_categories(problem, &shared) {
                return Progress::Found(shared);
            }
        }
        Progress::Undecided
    }
}

struct Encoding {
    sat: Sat,
    categories: IdVec<LayerId, Vec<Lit>>,
    masks: Vec<Vec<Lit>>,
}

impl Encoding {
    fn new(problem: &Problem, rivals: &[Half]) -> Self {
        let mut sat = Sat::new();
        let mut variables = |is_used: bool| sat.variables(if is_used { problem.bits } else { 0 });
        let categories: IdVec<LayerId, _> = (0..problem.layer_count)
            .map(|layer| variables(problem.layers.contains(LayerId::at(layer))))
            .collect();
        // A mask with nothing to accept stays empty, and so rejects everything.
        let masks: Vec<_> =
            problem.rows.iter().map(|row| variables(row.needs_a_bit || !row.accepts.is_empty())).collect();

        for layer in problem.layers.iter() {
            sat.require(&categories[layer]);
        }
        for (row, wants) in problem.rows.iter().enumerate() {
            let mask = &masks[row];
            if wants.needs_a_bit {
                sat.require(mask);
            }
            for layer in wants.rejects.iter() {
                sat.reject(mask, &categories[layer], None);
            }
        }
        // Bits are interchangeable, so rivals may as well take them in order.
        for (bit, half) in rivals.iter().enumerate() {
            sat.require(&[masks[half.row][bit]]);
            sat.require(&[categories[half.layer][bit]]);
        }
        for half in &problem.accepting() {
            if !rivals.contains(half) {
                sat.accept(&masks[half.row], &categories[half.layer]);
            }
        }
        for &[a, b] in &problem.either_rejects {
            if !masks[a.row].is_empty() && !masks[b.row].is_empty() {
                let second_rejects = sat.variable();
                sat.reject(&masks[a.row], &categories[a.layer], Some(second_rejects));
                sat.reject(&masks[b.row], &categories[b.layer], Some(!second_rejects));
            }
        }
        Self { sat, categories, masks }
    }

    /// Most categories differ unasked, so only those that came out equal get clauses.
    fn separate_equal_categories(&mut self, problem: &Problem, shared: &Shared) -> bool {
        let mut found = false;
        for a in problem.layers.iter() {
            for b in problem.layers.filter(|b| b < a && shared.categories[a] == shared.categories[b]).iter() {
                found = true;
                self.sat.differ(&self.categories[a], &self.categories[b]);
            }
        }
        found
    }

    fn numbers(&self) -> Shared {
        let number = |bits: &Vec<Lit>| {
            bits.iter().rev().fold(0, |number, &bit| number << 1 | u64::from(self.sat.holds(bit)))
        };
        Shared {
            categories: self.categories.iter().map(number).collect(),
            masks: self.masks.iter().map(number).collect(),
        }
    }
}
