//! The shapes to try a case on, and what each pair of them should do.

use crate::case::Case;

/// A layer or a state, perhaps in an instance of a run-time group.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'c> {
    pub filter: usize,
    pub name: &'c str,
    pub instance: Option<(&'c str, usize)>,
}

impl Case {
    /// Every filter; then, for each run-time group, two in its first instance and one in its last.
    pub fn shapes(&self) -> Vec<Shape<'_>> {
        let shape = |filter: usize, instance| Shape { filter, name: &self.names[filter], instance };
        let mut shapes: Vec<Shape<'_>> = (0..self.names.len()).map(|filter| shape(filter, None)).collect();
        let last = self.names.len() - 1;
        for group in &self.groups {
            let members = [(0, 0), (last, 0), (last, group.instances - 1)];
            shapes.extend(members.map(|(filter, n)| shape(filter, Some((&group.name, n)))));
        }
        shapes
    }

    pub fn shapes_meet(&self, a: Shape<'_>, b: Shape<'_>) -> bool {
        match a.instance.filter(|_| a.instance == b.instance) {
            Some((name, _)) => self.groups.iter().any(|group| group.name == name && group.always),
            None => self.meets[a.filter][b.filter],
        }
    }

    /// 0 for no contact, 1 for one that blocks, and 2 for one that is only reported.
    pub fn response(&self, a: Shape<'_>, b: Shape<'_>) -> u8 {
        u8::from(self.shapes_meet(a, b)) << u8::from(self.passes(a.filter, b.filter))
    }

    /// Whether only an `always` group can give one of the pairs.
    pub fn needs_an_always_group(&self) -> bool {
        let is_forced =
            |&(a, b): &(Shape<'_>, Shape<'_>)| self.shapes_meet(a, b) && !self.meets[a.filter][b.filter];
        pairs(&self.shapes()).iter().any(is_forced)
    }

    /// Rust statements that make `shapes` and `queries`, from the generated code in `module`.
    pub fn rust_values(&self, module: &str) -> String {
        let shape = |shape: &Shape<'_>| {
            let in_group = |(group, n): (&str, usize)| {
                format!(".with_group({module}::group::{}.instance({n}).unwrap())", group.to_uppercase())
            };
            format!(
                "{module}::Filter::named({:?}).unwrap(){},",
                shape.name,
                shape.instance.map(in_group).unwrap_or_default()
            )
        };
        let shapes: String = self.shapes().iter().map(shape).collect();
        let queries: String = self
            .queries
            .iter()
            .map(|query| format!("{module}::query::{},", query.name.to_uppercase()))
            .collect();
        format!("let shapes = vec![{shapes}]; let queries: Vec<{module}::QueryFilter> = vec![{queries}];")
    }
}

/// Every two, each with itself too.
pub fn pairs<T: Copy>(shapes: &[T]) -> Vec<(T, T)> {
    (0..shapes.len()).flat_map(|a| shapes[a..].iter().map(move |&b| (shapes[a], b))).collect()
}
