//! Games wrap their engine in helpers, so the first frame is often the same for everything. This finds the one to show.

use std::collections::{HashMap, HashSet};

pub struct Frames<'f> {
    /// The frames that were reached from several places.
    helpers: HashSet<&'f str>,
    /// A file that has a helper, and through which every shape is made.
    wrapper: Option<&'f str>,
    /// For each frame that is second in a stack, the first frames under it.
    callees: HashMap<&'f str, HashSet<&'f str>>,
}

impl<'f> Frames<'f> {
    pub fn of(stacks: impl Iterator<Item = &'f [String]> + Clone) -> Self {
        let (mut callers, mut helpers) = (HashMap::new(), HashSet::new());
        for stack in stacks.clone() {
            for depth in 1..stack.len() {
                if **callers.entry(&stack[..depth]).or_insert(&stack[depth]) != stack[depth] {
                    helpers.insert(stack[depth - 1].as_str());
                }
            }
        }
        let mut callees: HashMap<&str, HashSet<&str>> = HashMap::new();
        for stack in stacks.clone().filter(|stack| stack.len() > 1) {
            callees.entry(&stack[1]).or_default().insert(&stack[0]);
        }
        let files: HashSet<&str> = stacks.filter_map(<[String]>::first).map(|frame| file_of(frame)).collect();
        let wrapper = files.iter().next().copied().filter(|_| files.len() == 1 && !helpers.is_empty());
        Self { helpers, wrapper, callees }
    }

    /// The file and line of the first frame that tells this stack from others.
    pub fn telling<'s>(&self, stack: &'s [String]) -> Option<(&'s str, usize)> {
        // A line of the wrapper that has been called from one place so far is a helper all the same.
        let is_wrapped = matches!(stack, [first, second, ..] if Some(file_of(first)) == self.wrapper
            && file_of(second) != file_of(first) && self.callees[second.as_str()].len() == 1);
        let mut frames = stack.iter().skip(is_wrapped.into());
        frames
            .find(|frame| !self.helpers.contains(frame.as_str()))
            .or(stack.last())
            .and_then(|frame| split(frame))
    }
}

/// `file:line`, perhaps with a column after it.
fn split(frame: &str) -> Option<(&str, usize)> {
    let (file, line) = frame.rsplit_once(':')?;
    let line = line.parse().ok()?;
    Some(
        file.rsplit_once(':')
            .and_then(|(file, line)| Some((file, line.parse().ok()?)))
            .unwrap_or((file, line)),
    )
}

pub fn file_of(frame: &str) -> &str {
    split(frame).map_or(frame, |(file, _)| file)
}
