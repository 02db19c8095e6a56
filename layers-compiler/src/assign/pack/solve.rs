//! Gives [`Constraints`] to the SAT solver, with one variable for each bit of each category and mask.

use super::bound;
use super::constraints::{Constraints, MaskTest};
use super::plan::SharedNumbers;
use super::sat::{Lit, Sat};
use crate::base::id::{Id, IdVec, LayerId};

/// Limits the memory. A lower limit could refuse a file that packs today.
const MAX_SIZE: usize = 450_000;

pub(super) enum Progress {
    Found(SharedNumbers),
    NoneExists,
    TooLarge,
    Undecided,
}

/// A search that can be paused and continued.
pub(super) struct Search {
    constraints: Constraints,
    encoding: Option<Encoding>,
}

impl Search {
    pub fn new(constraints: Constraints) -> Self {
        Self { constraints, encoding: None }
    }

    pub fn steps(&self) -> u64 {
        self.encoding.as_ref().map_or(0, |encoding| encoding.sat.steps())
    }

    /// Enough steps to set every variable a few times.
    pub fn steps_if_easy(&self) -> u64 {
        20_000 + 12 * self.constraints.size() as u64
    }

    /// Searches until the total number of steps is about `steps`.
    pub fn advance_to(&mut self, steps: u64) -> Progress {
        let constraints = &self.constraints;
        let encoding = match &mut self.encoding {
            Some(encoding) => encoding,
            none => {
                let exclusive = bound::exclusive(constraints);
                if bound::least_bits(constraints, &exclusive) > constraints.bits {
                    return Progress::NoneExists;
                }
                if constraints.size() > MAX_SIZE {
                    return Progress::TooLarge;
                }
                none.insert(Encoding::new(constraints, &exclusive))
            }
        };
        while let Some(exists) = encoding.sat.solve(steps) {
            if !exists {
                return Progress::NoneExists;
            }
            let shared = encoding.numbers();
            if !constraints.is_distinct || !encoding.separate_equal_categories(constraints, &shared) {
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
    fn new(constraints: &Constraints, exclusive: &[MaskTest]) -> Self {
        let mut sat = Sat::new();
        let mut variables = |is_used: bool| sat.variables(if is_used { constraints.bits } else { 0 });
        let categories: IdVec<LayerId, _> = (0..constraints.layer_count)
            .map(|layer| variables(constraints.layers.contains(LayerId::at(layer))))
            .collect();
        // A mask with nothing to accept stays empty, and so refuses everything.
        let masks: Vec<_> = constraints
            .rows
            .iter()
            .map(|row| variables(row.needs_a_bit || !row.accepts.is_empty()))
            .collect();

        for layer in constraints.layers.iter() {
            sat.require(&categories[layer]);
        }
        for (row, wants) in constraints.rows.iter().enumerate() {
            let mask = &masks[row];
            if wants.needs_a_bit {
                sat.require(mask);
            }
            for layer in wants.rejects.iter() {
                sat.reject(mask, &categories[layer], None);
            }
        }
        // Bits are interchangeable, so the tests that each need a different bit can take the bits in order.
        for (bit, test) in exclusive.iter().enumerate() {
            sat.require(&[masks[test.row][bit]]);
            sat.require(&[categories[test.layer][bit]]);
        }
        for test in &constraints.accepting() {
            if !exclusive.contains(test) {
                sat.accept(&masks[test.row], &categories[test.layer]);
            }
        }
        for &[a, b] in &constraints.either_rejects {
            if !masks[a.row].is_empty() && !masks[b.row].is_empty() {
                let second_rejects = sat.variable();
                sat.reject(&masks[a.row], &categories[a.layer], Some(second_rejects));
                sat.reject(&masks[b.row], &categories[b.layer], Some(!second_rejects));
            }
        }
        Self { sat, categories, masks }
    }

    /// Most categories differ without any constraint, so only the categories that were equal in a solution
    /// get clauses.
    fn separate_equal_categories(&mut self, constraints: &Constraints, shared: &SharedNumbers) -> bool {
        let mut found = false;
        for a in constraints.layers.iter() {
            for b in
                constraints.layers.filter(|b| b < a && shared.categories[a] == shared.categories[b]).iter()
            {
                found = true;
                self.sat.differ(&self.categories[a], &self.categories[b]);
            }
        }
        found
    }

    fn numbers(&self) -> SharedNumbers {
        let number = |bits: &Vec<Lit>| {
            bits.iter().rev().fold(0, |number, &bit| number << 1 | u64::from(self.sat.holds(bit)))
        };
        SharedNumbers {
            categories: self.categories.iter().map(number).collect(),
            masks: self.masks.iter().map(number).collect(),
        }
    }
}
