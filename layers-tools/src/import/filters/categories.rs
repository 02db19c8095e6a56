//! Sorts the shapes of a game by their category. Each category becomes one layer.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use layers_compiler::internal::{Engine, Filter, low_bits};

use crate::game::{Game, ObjectKind};
use crate::game::{bits_named_by, single_bits};

pub struct Category<'g> {
    /// Its mask accepts whatever one of the shapes accepts. Its group is the fixed group, or 0.
    pub filter: Filter,
    pub shapes: Vec<&'g ObjectKind>,
    /// The group indexes that game code gives to some of the shapes.
    pub run_time_indexes: BTreeSet<i32>,
    /// Whether the import added shapes with no filter, which a table does not list.
    pub has_added_default: bool,
}

impl Category<'_> {
    fn empty(filter: Filter) -> Self {
        Self { filter, shapes: Vec::new(), run_time_indexes: BTreeSet::new(), has_added_default: false }
    }

    /// Whether the game names the category, but no recorded shape has it.
    pub fn is_unseen(&self) -> bool {
        self.shapes.is_empty() && !self.has_added_default
    }

    /// The numbers that one of the shapes has in the layer file.
    pub fn filter_of(&self, shape: &ObjectKind) -> Filter {
        Filter { mask: shape.filter.mask, ..self.filter }
    }
}

pub fn of_shapes(game: &Game) -> Vec<Category<'_>> {
    let mut categories: IndexMap<(u64, i32), Category<'_>> = IndexMap::new();
    for shape in game.shapes() {
        // A row of a table names its group, so that group is fixed.
        let group = if game.is_recorded() { 0 } else { shape.filter.group };
        let filter = Filter { group, ..shape.filter };
        let category = categories.entry((filter.category, group)).or_insert_with(|| Category::empty(filter));
        category.filter.mask |= filter.mask;
        category.shapes.push(shape);
    }
    let mut categories: Vec<Category<'_>> = categories.into_values().collect();
    if game.is_recorded() {
        sort_out_indexes(&mut categories);
    }
    categories
}

/// An index is a fixed group only if every category that uses the index has no other index.
fn sort_out_indexes(categories: &mut [Category<'_>]) {
    let indexes_of = |category: &Category<'_>| -> BTreeSet<i32> {
        let mut indexes = BTreeSet::new();
        for shape in &category.shapes {
            indexes.extend(shape.objects.iter().map(|object| object.filter.group));
            indexes.extend(&shape.run_time_indexes);
        }
        indexes
    };
    let all: Vec<BTreeSet<i32>> = categories.iter().map(indexes_of).collect();
    let handed_out: BTreeSet<i32> =
        all.iter().filter(|indexes| indexes.len() > 1).flatten().copied().collect();
    for (category, mut indexes) in categories.iter_mut().zip(all) {
        indexes.remove(&0);
        match indexes.first() {
            Some(index) if !handed_out.contains(index) => category.filter.group = *index,
            _ => category.run_time_indexes = indexes,
        }
    }
}

/// Adds the categories that a mask or a constant names, and that no recorded shape has, as far as the engine has room.
/// Their own masks are not known, so each accepts every recorded shape.
pub fn add_unseen(categories: &mut Vec<Category<'_>>, game: &Game, engine: &Engine) {
    let owned = game.owned_bits();
    let mut unseen = 0;
    for kind in game.kinds.iter().filter(|kind| !game.has_default_bits(kind)) {
        unseen |= bits_named_by(kind.filter.mask, owned) & !owned;
    }
    for &category in game.category_names.keys().filter(|category| category.is_power_of_two()) {
        if game.shapes().all(|shape| shape.filter.category != category) {
            unseen |= category;
        }
    }
    unseen &= low_bits(game.engine.bits);
    let recorded = game.shapes().fold(0, |all, shape| all | shape.filter.category);
    let room = (engine.bits as usize).saturating_sub(categories.len());
    for category in single_bits(unseen).take(room) {
        categories.push(Category::empty(Filter { category, mask: (recorded & !unseen) | owned, group: 0 }));
    }
    categories.sort_by_key(|it| it.filter.category.trailing_zeros());
}

/// The position of the category that shapes with no filter act as. For a table, it is added if there is none.
pub fn default_position(categories: &mut Vec<Category<'_>>, game: &Game, engine: &Engine) -> Option<usize> {
    let unfiltered = game.unfiltered;
    let stand_ins =
        (0..categories.len()).filter(|&it| acts_as_default(&categories[it], categories, game, engine));
    let found = stand_ins.min_by_key(|&it| categories[it].filter != unfiltered);
    if found.is_some() || game.is_recorded() {
        return found;
    }
    let has_its_category =
        |it: &Category<'_>| it.filter.category == unfiltered.category && it.filter.group == 0;
    let position = categories.iter().position(has_its_category).unwrap_or_else(|| {
        categories.insert(0, Category::empty(unfiltered));
        0
    });
    categories[position].filter.mask |= unfiltered.mask;
    categories[position].has_added_default = true;
    Some(position)
}

/// Whether shapes with no filter keep all their pairs if this category stands in for them.
fn acts_as_default(category: &Category<'_>, all: &[Category<'_>], game: &Game, engine: &Engine) -> bool {
    let (own, unfiltered, rule) = (category.filter, game.unfiltered, game.rule());
    let is_alike = |other: Filter| {
        (rule.collides(own, other) && unfiltered.accepts(other)) == rule.collides(unfiltered, other)
    };
    let is_found_alike = |query: &ObjectKind| {
        game.engine.finds(query.filter, own) == game.engine.finds(query.filter, unfiltered)
    };
    let is_a_candidate =
        |shape: &&ObjectKind| !shape.is_sensor || (game.is_recorded() && game.is_unfiltered(shape));
    (own.category == 1 || !engine.default_is_bit_0())
        && category.shapes.iter().any(is_a_candidate)
        && game.queries().all(is_found_alike)
        && all
            .iter()
            .all(|it| is_alike(it.filter) && it.shapes.iter().all(|shape| is_alike(it.filter_of(shape))))
}
