//! Hands a [`Problem`] to the SAT solver, with a variable for each category bit and mask bit.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::bound;
use super::plan::Shared;
use super::problem::{Half, Problem};
use crate::base::id::{Id, IdVec, LayerId};

/// Bounds memory. Lowering it could refuse a file that packs today.
const MAX_SIZE: usize = 450_000;
/// Conflicts between two looks at the step count.
const SLICE: u32 = 100;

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
        self.encoding.as_ref().map_or(0, Encoding::steps)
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
        while encoding.steps() < steps {
            encoding.solver.cb().conflicts.set(0);
            let verdict = encoding.solver.solve_limited(&[]);
            if verdict == lbool::FALSE {
                return Progress::NoneExists;
            }
            if verdict == lbool::TRUE {
                let shared = encoding.numbers();
                if !encoding.separate_equal_categories(problem, &shared) {
                    return Progress::Found(shared);
                }
            }
        }
        Progress::Undecided
    }
}

/// Interrupts the solver after each slice, since a callback cannot see its step count.
#[derive(Default)]
struct Meter {
    conflicts: Cell<u32>,
    learnt_literals: u64,
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            *self.conflicts.get_mut() += 1;
            self.learnt_literals += clause.len() as u64;
        }
    }

    fn stop(&self) -> bool {
        self.conflicts.get() >= SLICE
    }
}

struct Encoding {
    solver: Solver<Meter>,
    clause: Vec<Lit>,
    categories: IdVec<LayerId, Vec<Lit>>,
    masks: Vec<Vec<Lit>>,
}

impl Encoding {
    fn new(problem: &Problem, rivals: &[Half]) -> Self {
        let solver = Solver::new(SolverOpts::default(), Meter::default());
        let mut this = Self { solver, clause: Vec::new(), categories: Vec::new().into(), masks: Vec::new() };
        let width = |is_used: bool| if is_used { problem.bits } else { 0 };
        this.categories = (0..problem.layer_count)
            .map(|layer| this.variables(width(problem.layers.contains(LayerId::at(layer)))))
            .collect();
        // A mask with nothing to accept stays empty, and so rejects everything.
        this.masks = problem
            .rows
            .iter()
            .map(|row| this.variables(width(row.needs_a_bit || !row.accepts.is_empty())))
            .collect();

        for layer in problem.layers.iter() {
            this.require(&this.categories[layer].clone());
        }
        for (row, wants) in problem.rows.iter().enumerate() {
            if wants.needs_a_bit {
                this.require(&this.masks[row].clone());
            }
            for layer in wants.rejects.iter() {
                this.reject(Half { row, layer }, None);
            }
        }
        // Bits are interchangeable, so rivals may as well take them in order.
        for (bit, half) in rivals.iter().enumerate() {
            this.require(&[this.masks[half.row][bit]]);
            this.require(&[this.categories[half.layer][bit]]);
        }
        for half in problem.accepting().filter(|half| !rivals.contains(half)) {
            this.accept(half);
        }
        for &[a, b] in &problem.either_rejects {
            if !this.masks[a.row].is_empty() && !this.masks[b.row].is_empty() {
                let second_rejects = this.variables(1)[0];
                this.reject(a, Some(second_rejects));
                this.reject(b, Some(!second_rejects));
            }
        }
        this
    }

    fn variables(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| Lit::new(self.solver.new_var_default(), true)).collect()
    }

    /// At least one of `literals` holds.
    fn require(&mut self, literals: &[Lit]) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn accept(&mut self, half: Half) {
        let through = self.variables(self.masks[half.row].len());
        for (bit, &through_bit) in through.iter().enumerate() {
            self.require(&[!through_bit, self.masks[half.row][bit]]);
            self.require(&[!through_bit, self.categories[half.layer][bit]]);
        }
        self.require(&through);
    }

    fn reject(&mut self, half: Half, unless: Option<Lit>) {
        for bit in 0..self.masks[half.row].len() {
            let (mask, category) = (self.masks[half.row][bit], self.categories[half.layer][bit]);
            match unless {
                Some(unless) => self.require(&[!mask, !category, unless]),
                None => self.require(&[!mask, !category]),
            }
        }
    }

    /// Most categories differ unasked, so only those that came out equal get clauses.
    fn separate_equal_categories(&mut self, problem: &Problem, shared: &Shared) -> bool {
        let mut found = false;
        for a in problem.layers.iter() {
            for b in problem.layers.iter().filter(|&b| b < a && shared.categories[a] == shared.categories[b])
            {
                found = true;
                let differs = self.variables(problem.bits);
                for (bit, &differs_here) in differs.iter().enumerate() {
                    let (x, y) = (self.categories[a][bit], self.categories[b][bit]);
                    self.require(&[!differs_here, x, y]);
                    self.require(&[!differs_here, !x, !y]);
                }
                self.require(&differs);
            }
        }
        found
    }

    fn steps(&self) -> u64 {
        self.solver.num_propagations() + self.solver.cb().learnt_literals
    }

    fn numbers(&self) -> Shared {
        let number = |bits: &Vec<Lit>| {
            bits.iter()
                .rev()
                .fold(0, |number, &bit| number << 1 | u64::from(self.solver.value_lit(bit) == lbool::TRUE))
        };
        Shared {
            categories: self.categories.iter().map(number).collect(),
            masks: self.masks.iter().map(number).collect(),
        }
    }
}
