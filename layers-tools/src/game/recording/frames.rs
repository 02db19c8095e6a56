//! Chooses the stack frame to show for an object. Games wrap their engine in helper functions, so the first
//! frame is often the same for all objects.

use std::collections::{HashMap, HashSet};

/// A frame of a stack, without its column.
#[derive(Debug, PartialEq)]
pub struct Frame<'f> {
    pub file: &'f str,
    pub line: usize,
}

impl<'f> Frame<'f> {
    /// `file:line`, perhaps with a column after it.
    pub fn parse(text: &'f str) -> Option<Self> {
        let frame = Self::split_off_number(text)?;
        Self::split_off_number(frame.file).or(Some(frame))
    }

    fn split_off_number(text: &'f str) -> Option<Self> {
        let (file, line) = text.rsplit_once(':')?;
        Some(Self { file, line: line.parse().ok()? })
    }
}

pub fn file_of(frame: &str) -> &str {
    Frame::parse(frame).map_or(frame, |frame| frame.file)
}

/// What the stacks of a recording show about the game's helper functions.
pub struct Stacks<'f> {
    /// The frames that were reached from several callers.
    helpers: HashSet<&'f str>,
    /// A file that contains a helper, and through which every shape is created.
    wrapper: Option<&'f str>,
    /// For each second frame of a stack, the first frames that it calls.
    callees: HashMap<&'f str, HashSet<&'f str>>,
}

impl<'f> Stacks<'f> {
    pub fn of(stacks: &[&'f [String]]) -> Self {
        let helpers = helpers_in(stacks);
        let mut callees: HashMap<&str, HashSet<&str>> = HashMap::new();
        let mut first_files = HashSet::new();
        for stack in stacks {
            first_files.extend(stack.first().map(|frame| file_of(frame)));
            if let [first, second, ..] = stack {
                callees.entry(second).or_default().insert(first);
            }
        }
        let has_a_wrapper = first_files.len() == 1 && !helpers.is_empty();
        let wrapper = if has_a_wrapper { first_files.into_iter().next() } else { None };
        Self { helpers, wrapper, callees }
    }

    /// The first frame that distinguishes this stack from other stacks.
    pub fn telling_frame<'s>(&self, stack: &'s [String]) -> Option<Frame<'s>> {
        let candidates = if self.starts_in_the_wrapper(stack) { &stack[1..] } else { stack };
        let own = candidates.iter().find(|frame| !self.helpers.contains(frame.as_str()));
        Frame::parse(own.or(stack.last())?)
    }

    /// A line of the wrapper is a helper, even if it has had only one caller so far.
    fn starts_in_the_wrapper(&self, stack: &[String]) -> bool {
        let [first, second, ..] = stack else { return false };
        Some(file_of(first)) == self.wrapper
            && file_of(second) != file_of(first)
            && self.callees[second.as_str()].len() == 1
    }
}

fn helpers_in<'f>(stacks: &[&'f [String]]) -> HashSet<&'f str> {
    let mut first_callers: HashMap<&[String], &String> = HashMap::new();
    let mut helpers = HashSet::new();
    for stack in stacks {
        for depth in 1..stack.len() {
            let caller = &stack[depth];
            if *first_callers.entry(&stack[..depth]).or_insert(caller) != caller {
                helpers.insert(stack[depth - 1].as_str());
            }
        }
    }
    helpers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_with_two_callers_is_skipped() {
        let hero = ["physics.js:3:9".to_owned(), "hero.js:7:1".to_owned()];
        let wall = ["physics.js:3:9".to_owned(), "wall.js:2:1".to_owned()];
        let frame = |file, line| Some(Frame { file, line });
        assert_eq!(Stacks::of(&[&hero]).telling_frame(&hero), frame("physics.js", 3));
        assert_eq!(Stacks::of(&[&hero, &wall]).telling_frame(&hero), frame("hero.js", 7));
    }
}
