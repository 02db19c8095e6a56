//! Stage six: the numbers are run through the engine's rule and compared with the matrix.
//!
//! This imports nothing from `assign`, and it alone can make a [`Compiled`].

use crate::assignment::{Assignment, step};
use crate::engine::{Filter, Groups, low_bits};
use crate::matrix::Matrix;
use crate::model::Model;
use crate::prose::quoted;
use crate::source::Source;

/// Filters that were checked, pair by pair, to give exactly what the layer file declares.
#[derive(Debug)]
pub struct Compiled {
    source: Source,
    model: Model,
    matrix: Matrix,
    numbers: Assignment,
}

#[doc(hidden)]
impl Compiled {
    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    pub fn numbers(&self) -> &Assignment {
        &self.numbers
    }

    pub fn query_category(&self) -> u64 {
        low_bits(self.model.settings.budget)
    }
}

/// The error says which promise the numbers break.
pub(crate) fn verify(
    source: Source,
    model: Model,
    matrix: Matrix,
    numbers: Assignment,
) -> Result<Compiled, String> {
    let lengths = [numbers.filters.len(), numbers.group_indexes.len(), numbers.query_masks.len()];
    ensure(lengths == [model.filter_count(), model.groups.len(), model.queries.len()], || {
        "numbers are missing".into()
    })?;
    categories(&model, &numbers)?;
    pairs(&model, &matrix, &numbers)?;
    own_bits(&model, &matrix, &numbers)?;
    queries(&model, &numbers)?;
    groups(&model, &numbers)?;
    Ok(Compiled { source, model, matrix, numbers })
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn categories(model: &Model, numbers: &Assignment) -> Result<(), String> {
    for (f, filter) in numbers.filters.iter().enumerate() {
        let name = || quoted(model.name(f));
        ensure(filter.category != 0, || format!("{} has no category", name()))?;
        ensure(filter.category | filter.mask <= low_bits(model.settings.budget), || {
            format!("{} leaves the budget", name())
        })?;
        ensure(numbers.packed || filter.category.is_power_of_two(), || {
            format!("{} has several bits", name())
        })?;
        let owner = numbers.filters.iter().position(|other| other.category == filter.category);
        ensure(owner == Some(model.layer_of(f)), || format!("{} has another layer's category", name()))?;
    }
    Ok(())
}

fn pairs(model: &Model, matrix: &Matrix, numbers: &Assignment) -> Result<(), String> {
    for (f, &a) in numbers.filters.iter().enumerate() {
        for (g, &b) in numbers.filters.iter().enumerate() {
            let declared = matrix.meets(f).contains(g);
            // The masks must hold alone too, since game code may replace the group index.
            ensure(model.settings.engine.collides(a, b) == declared && a.masks_agree(b) == declared, || {
                format!("{} and {} get the wrong answer", quoted(model.name(f)), quoted(model.name(g)))
            })?;
        }
    }
    Ok(())
}

/// A pinned bit and bit 0 belong to one layer, packed or not.
fn own_bits(model: &Model, matrix: &Matrix, numbers: &Assignment) -> Result<(), String> {
    let pin = |layer: usize| model.layers[layer].pin.map(|pin| pin.value);
    let layers = model.all_layers().iter();
    let on_bit_0 = layers
        .clone()
        .find(|&layer| pin(layer) == Some(0))
        .or_else(|| layers.clone().find(|&layer| pin(layer).is_none()));
    ensure(on_bit_0.is_some() || numbers.filters.iter().all(|filter| filter.mask & 1 == 0), || {
        "a mask has bit 0, and no layer does".into()
    })?;
    for (layer, bit) in
        layers.filter_map(|layer| Some((layer, pin(layer).or((on_bit_0 == Some(layer)).then_some(0))?)))
    {
        let is_exact = |(f, filter): (usize, &Filter)| {
            let category_is_right = if model.layer_of(f) == layer {
                filter.category == 1 << bit
            } else {
                filter.category >> bit & 1 == 0
            };
            category_is_right && (filter.mask >> bit & 1 == 1) == matrix.meets(f).contains(layer)
        };
        ensure(numbers.filters.iter().enumerate().all(is_exact), || {
            format!("{} does not keep bit {bit} to itself", quoted(model.name(layer)))
        })?;
    }
    Ok(())
}

fn queries(model: &Model, numbers: &Assignment) -> Result<(), String> {
    for (query, &mask) in model.queries.iter().zip(&numbers.query_masks) {
        let name = || quoted(&query.declared.name);
        ensure(mask <= low_bits(model.settings.budget), || {
            format!("the query {} leaves the budget", name())
        })?;
        for (f, filter) in numbers.filters.iter().enumerate() {
            let declared = query.hits.contains(model.layer_of(f));
            let is_hidden = declared && model.settings.engine.mutual_queries && filter.mask == 0;
            ensure((mask & filter.category != 0) == declared && !is_hidden, || {
                format!("the query {} gets the wrong answer for {}", name(), quoted(model.name(f)))
            })?;
        }
    }
    Ok(())
}

fn groups(model: &Model, numbers: &Assignment) -> Result<(), String> {
    let engine = model.settings.engine;
    let limit = 1_i128 << (engine.group_bits - 1);
    let mut ranges: Vec<(i128, i128)> = Vec::new();
    for (group, &first) in model.groups.iter().zip(&numbers.group_indexes) {
        let problem = || format!("the group {} has a wrong index", quoted(&group.declared.name));
        for member in group.members.iter() {
            ensure(numbers.filters[member].group == first, problem)?;
        }
        if !engine.has_group(group.collide) {
            ensure(first == 0, problem)?;
            continue;
        }
        let shape = Filter { group: first, ..Filter::default() };
        ensure(engine.group_override(shape, shape) == Some(group.collide), problem)?;
        let as_pinned = if engine.groups == Groups::NeverOnly { -i64::from(first) } else { first.into() };
        ensure(group.pin.is_none_or(|pin| pin.value == as_pinned), problem)?;
        let last = i128::from(first) + i128::from(step(first)) * i128::from(group.instance_count() - 1);
        let (low, high) = (last.min(first.into()), last.max(first.into()));
        ensure(
            -limit <= low && high < limit && ranges.iter().all(|other| high < other.0 || other.1 < low),
            problem,
        )?;
        ranges.push((low, high));
    }
    for (f, filter) in numbers.filters.iter().enumerate() {
        let own = model.fixed_group_of(model.layer_of(f)).map(|group| numbers.group_indexes[group]);
        ensure(filter.group == 0 || Some(filter.group) == own, || {
            format!("{} has a stray group index", quoted(model.name(f)))
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Report;

    const FILE: &str = r#"
        engine = "box2d-3"
        max_bits = 8
        [layers]
        wall = {}
        ghost = { bit = 3 }
        hero = {}
        [pairs.collide]
        hero = ["wall", "hero"]
        [states.dashing]
        layer = "hero"
        ignores = "hero"
        [groups]
        walls = { rule = "never", members = "wall", index = -1 }
        ragdoll = { rule = "never", instances = 5 }
        [queries.look]
        hits = "ghost"
    "#;

    /// Verifies numbers that were worked out on paper, after `damage`.
    fn check(damage: impl FnOnce(&mut Assignment)) -> Result<(), String> {
        let (source, report) = (Source::new("test", FILE), &mut Report::new(false));
        let model = crate::resolve::resolve(&crate::read::read(&source, report).unwrap(), report).unwrap();
        let filters = [(0x1, 0x2, -1), (0x8, 0x80, 0), (0x2, 0x3, 0), (0x2, 0x1, 0)];
        let mut numbers = Assignment {
            filters: filters.map(|(category, mask, group)| Filter { category, mask, group }).to_vec(),
            group_indexes: vec![-1, -2],
            query_masks: vec![0x8],
            packed: false,
            spare_bit: Some(7),
        };
        damage(&mut numbers);
        let matrix = Matrix::new(&model);
        verify(source, model, matrix, numbers).map(drop)
    }

    #[test]
    fn accepts_right_numbers() {
        assert_eq!(check(|_| {}), Ok(()));
    }

    #[test]
    fn refuses_wrong_numbers() {
        type Damage = fn(&mut Assignment);
        let cases: [(Damage, &str); 15] = [
            (|n| n.filters[0].mask = 0, "`wall` and `hero` get the wrong answer"),
            (|n| n.filters[3].mask = 0x3, "`hero` and `dashing` get the wrong answer"),
            (|n| n.filters[0].mask = 0x3, "`wall` and `wall` get the wrong answer"),
            (|n| n.filters[2].group = -1, "`wall` and `hero` get the wrong answer"),
            (|n| n.filters[1].category = 0, "`ghost` has no category"),
            (|n| n.filters[1].category = 0x1, "`ghost` has another layer's category"),
            (|n| n.filters[1].category = 0x10, "`ghost` does not keep bit 3 to itself"),
            (|n| n.filters[1].mask = 0x100, "`ghost` leaves the budget"),
            (|n| n.filters[1].mask = 0, "the query `look` gets the wrong answer for `ghost`"),
            (|n| n.query_masks[0] = 0x9, "the query `look` gets the wrong answer for `wall`"),
            (|n| n.group_indexes[1] = -1, "the group `ragdoll` has a wrong index"),
            (|n| n.group_indexes[1] = 2, "the group `ragdoll` has a wrong index"),
            (|n| n.group_indexes[1] = i32::MIN, "the group `ragdoll` has a wrong index"),
            (|n| n.filters[1].group = -3, "`ghost` has a stray group index"),
            (|n| n.query_masks.clear(), "numbers are missing"),
        ];
        for (damage, reason) in cases {
            assert_eq!(check(damage), Err(reason.to_owned()));
        }
    }
}
