//! The SAT solver, with its work counted in steps so that no result depends on a clock.

use std::cell::Cell;

pub(super) use batsat::Lit;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};

/// The number of conflicts between two checks of the step count.
const SLICE: u32 = 100;

/// Interrupts the solver after each slice, because a callback cannot read the solver's step count.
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

pub(super) struct Sat {
    solver: Solver<Meter>,
    clause: Vec<Lit>,
}

impl Sat {
    pub fn new() -> Self {
        Self { solver: Solver::new(SolverOpts::default(), Meter::default()), clause: Vec::new() }
    }

    pub fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn variables(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.variable()).collect()
    }

    /// Requires that at least one of `literals` is true.
    pub fn require(&mut self, literals: &[Lit]) {
        self.clause.clear();
        self.clause.extend_from_slice(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Requires that `mask` and `category` have a bit in common.
    pub fn accept(&mut self, mask: &[Lit], category: &[Lit]) {
        let through = self.variables(mask.len());
        for (bit, &through_bit) in through.iter().enumerate() {
            self.require(&[!through_bit, mask[bit]]);
            self.require(&[!through_bit, category[bit]]);
        }
        self.require(&through);
    }

    pub fn reject(&mut self, mask: &[Lit], category: &[Lit], unless: Option<Lit>) {
        for bit in 0..mask.len().min(category.len()) {
            match unless {
                Some(unless) => self.require(&[!mask[bit], !category[bit], unless]),
                None => self.require(&[!mask[bit], !category[bit]]),
            }
        }
    }

    pub fn differ(&mut self, a: &[Lit], b: &[Lit]) {
        let differs = self.variables(a.len());
        for (bit, &differs_here) in differs.iter().enumerate() {
            self.require(&[!differs_here, a[bit], b[bit]]);
            self.require(&[!differs_here, !a[bit], !b[bit]]);
        }
        self.require(&differs);
    }

    /// Searches until the total number of steps is about `steps`. `None` if the search has not finished.
    pub fn solve(&mut self, steps: u64) -> Option<bool> {
        while self.steps() < steps {
            self.solver.cb().conflicts.set(0);
            let verdict = self.solver.solve_limited(&[]);
            if verdict != lbool::UNDEF {
                return Some(verdict == lbool::TRUE);
            }
        }
        None
    }

    pub fn steps(&self) -> u64 {
        self.solver.num_propagations() + self.solver.cb().learnt_literals
    }

    /// Whether `literal` is true in the solution that was found.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
