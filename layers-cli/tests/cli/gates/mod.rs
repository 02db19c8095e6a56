//! Each gate, from both sides. A test makes one seeded change to an untidy input, and a small model in the test says
//! whether a collision changed. The gate must agree, and it must pass if lines only move.

mod godot;
mod layer_files;
mod recordings;

/// Counts both outcomes, so that a test cannot pass by never seeing one of them.
#[derive(Default)]
struct Tally {
    failed: usize,
    passed: usize,
}

impl Tally {
    #[track_caller]
    fn expect(&mut self, must_fail: bool, ran: &crate::Ran, input: &str) {
        assert_eq!(ran.status, i32::from(must_fail), "{input}\n{}{}", ran.stdout, ran.stderr);
        *if must_fail { &mut self.failed } else { &mut self.passed } += 1;
    }

    #[track_caller]
    fn assert_saw_both(&self, at_least: usize) {
        assert!(self.failed.min(self.passed) >= at_least, "{} failed, {} passed", self.failed, self.passed);
    }
}
