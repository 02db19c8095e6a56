//! Finds the layer or state that one shape acts as, or says how the shape differs from the most similar
//! layer.

use layers_compiler::internal::prose::{abridged, quoted, string_literal, visible};
use layers_compiler::internal::{Filter, FilterItem, FilterSet, View};

use crate::game::audit::shared::names;
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind};

pub struct Judge<'j> {
    game: &'j Game,
    file: View<'j>,
    /// The file's layers, and then its states.
    declared: Vec<FilterItem<'j>>,
}

impl<'j> Judge<'j> {
    pub fn new(game: &'j Game, file: View<'j>) -> Self {
        let mut declared = file.filters();
        // If the shapes of the default layer really have no filter, other shapes must be tested against those numbers.
        if let Some(default) =
            declared.iter_mut().find(|it| file.default_layer().is_some_and(|layer| it.id == layer.into()))
            && game.shapes().any(|shape| game.is_unfiltered(shape))
            && game.shapes().all(|shape| shape.filter.category != default.numbers.category)
        {
            default.numbers = game.unfiltered;
        }
        Self { game, file, declared }
    }

    /// The layers and states that have the shape's category, its partners and its sensor flag.
    pub fn passes_as(&self, shape: &ObjectKind) -> Result<FilterSet, Box<Finding>> {
        let has_no_filter = self.has_no_filter(shape);
        if has_no_filter && self.file.filters_every_shape() {
            let met = self.partners_of(shape.filter).iter().map(|id| format!("meets {}", self.file.name(id)));
            return Err(missing_filter(shape).with_pairs(met).into());
        }
        let filters = match self.file.default_layer() {
            Some(layer) if has_no_filter => FilterSet::one(layer.into()),
            _ => self.match_with_every_index(shape)?,
        };
        let has_own_flag = self.game.engine.has_sensor_flag && !shape.is_only_a_part();
        match filters.first().map(|id| self.file.filter(id)) {
            Some(declared) if has_own_flag && !declared.is_mixed && declared.is_sensor != shape.is_sensor => {
                Err(self.sensor_mismatch(shape, &declared).into())
            }
            _ => Ok(filters),
        }
    }

    /// A layer may have the same numbers as the engine's default filter.
    fn has_no_filter(&self, shape: &ObjectKind) -> bool {
        self.game.is_unfiltered(shape)
            && self.declared.iter().all(|declared| declared.numbers != shape.filter)
    }

    fn match_with_every_index(&self, shape: &ObjectKind) -> Result<FilterSet, Box<Finding>> {
        // An index that the game assigned at run time may equal the index of a fixed group by chance.
        for &group in &shape.run_time_indexes {
            self.match_by_partners(shape, Filter { group, ..shape.filter })?;
        }
        self.match_by_partners(shape, shape.filter)
    }

    fn match_by_partners(&self, shape: &ObjectKind, filter: Filter) -> Result<FilterSet, Box<Finding>> {
        let partners = self.partners_of(filter);
        let same_category: Vec<&FilterItem<'_>> =
            self.declared.iter().filter(|declared| declared.numbers.category == filter.category).collect();
        if same_category.is_empty() {
            return Err(self.unknown_category(shape, partners).into());
        }
        let same_partners: FilterSet = same_category
            .iter()
            .filter(|declared| declared.meets == partners)
            .map(|declared| declared.id)
            .collect();
        if same_partners.is_empty() {
            Err(self.other_partners(shape, filter, &same_category).into())
        } else {
            Ok(same_partners)
        }
    }

    /// The declared filters that a shape with this filter meets.
    fn partners_of(&self, filter: Filter) -> FilterSet {
        let met = self.declared.iter().filter(|declared| self.game.engine.collides(filter, declared.numbers));
        met.map(|declared| declared.id).collect()
    }

    /// The layer or state that has the name of this kind. An import gives a kind's name to its filter.
    fn namesake(&self, shape: &ObjectKind) -> Option<&FilterItem<'_>> {
        self.declared.iter().find(|declared| declared.name == shape.name)
    }

    fn unknown_category(&self, shape: &ObjectKind, partners: FilterSet) -> Finding {
        let all: Vec<&FilterItem<'_>> = self.declared.iter().collect();
        let nearest = self.namesake(shape).unwrap_or_else(|| nearest(&all, partners));
        let mut message = format!(
            "no layer has the category {:#X} of {}. The most similar layer is {}",
            shape.filter.category,
            names(&[shape]),
            quoted(nearest.name),
        );
        if partners != nearest.meets {
            message += &format!(", but this shape {}", self.differences(partners, nearest));
        }
        let help = format!(
            "Give the shape the generated filter of {}, or declare a layer for the shape.",
            quoted(nearest.name)
        );
        Finding::new(Code::UndeclaredFilter, shape.locations(), message, help)
            .about(&[shape])
            .with_pairs(self.wrong_pairs(partners, nearest))
    }

    /// `same_category` is a layer, and then its states.
    fn other_partners(
        &self,
        shape: &ObjectKind,
        filter: Filter,
        same_category: &[&FilterItem<'_>],
    ) -> Finding {
        let partners = self.partners_of(filter);
        let layer = same_category[0];
        let nearest = nearest(same_category, partners);
        let mut message = format!(
            "the shape {} differs from {} in the layer file: the shape {}",
            names(&[shape]),
            quoted(nearest.name),
            self.differences(partners, nearest)
        );
        if self.partners_of(Filter { group: 0, ..filter }) != partners {
            message += &format!(", through its group {}", filter.group);
        }
        let use_generated = format!(
            "Give the shape the generated filter of {}.",
            quoted(self.namesake(shape).unwrap_or(nearest).name)
        );
        let differing =
            ((partners - nearest.meets) | (nearest.meets - partners)).iter().map(|id| self.file.name(id));
        let only_drops_partners = (partners - layer.meets).is_empty();
        if !only_drops_partners {
            let help =
                format!("{use_generated} Or, if the game is right, change those pairs in the layer file.");
            return Finding::new(Code::UndeclaredFilter, shape.locations(), message, help)
                .about(&[shape])
                .naming(differing)
                .with_pairs(self.wrong_pairs(partners, nearest));
        }
        let dropped = (layer.meets - partners).among(self.file.all_layers());
        let dropped: Vec<String> = self.file.names(dropped).map(string_literal).collect();
        let help = format!(
            "{use_generated} Or, if the difference is intended, declare a state with layer = {} and ignores = [{}].",
            string_literal(layer.name),
            dropped.join(", ")
        );
        Finding::new(Code::UndeclaredState, shape.locations(), message, visible(&help))
            .about(&[shape])
            .naming(differing)
            .with_pairs(self.wrong_pairs(partners, nearest))
    }

    fn wrong_pairs(&self, partners: FilterSet, declared: &FilterItem<'_>) -> Vec<String> {
        let mut pairs = vec![format!("is most like {}", declared.name)];
        for (verb, filters) in [("meets", partners - declared.meets), ("misses", declared.meets - partners)] {
            pairs.extend(filters.iter().map(|id| format!("{verb} {}", self.file.name(id))));
        }
        pairs
    }

    fn differences(&self, partners: FilterSet, declared: &FilterItem<'_>) -> String {
        let mut parts = Vec::new();
        for (verb, filters) in
            [("also meets", partners - declared.meets), ("passes through", declared.meets - partners)]
        {
            if !filters.is_empty() {
                parts.push(format!("{verb} {}", self.listed(filters)));
            }
        }
        parts.join(", and ")
    }

    /// A state is not listed if its layer is listed.
    fn listed(&self, filters: FilterSet) -> String {
        let mut names = Vec::new();
        for declared in self.declared.iter().filter(|declared| filters.contains(declared.id)) {
            if !(declared.is_state() && filters.contains(declared.layer.into())) {
                names.push(quoted(declared.name));
            }
        }
        abridged(names)
    }

    fn sensor_mismatch(&self, shape: &ObjectKind, declared: &FilterItem<'_>) -> Finding {
        let name = names(&[shape]);
        let layer = quoted(self.file.name(declared.layer));
        let (actual, declared_as) =
            if shape.is_sensor { ("a sensor", "solid") } else { ("solid", "a sensor") };
        let message = if self.has_no_filter(shape) {
            format!(
                "the shape {name} is {actual} and has no filter, but the default layer {layer} is {declared_as}"
            )
        } else {
            format!("the shape {name} is {actual}, but the layer {layer} is {declared_as}")
        };
        let help = match self.namesake(shape).filter(|namesake| namesake.is_sensor == shape.is_sensor) {
            Some(namesake) => format!("Give the shape the generated filter of {}.", quoted(namesake.name)),
            None => "Set the sensor flag of the shape to match the layer. In Rust, the generated \
                `apply_to` does this. Or give the shape the filter of another layer. If the layer \
                     has both sensors and solid shapes, write `sensor = \"mixed\"`."
                .to_owned(),
        };
        let met = declared.meets.iter().map(|id| format!("meets {}", self.file.name(id)));
        Finding::new(Code::SensorMismatch, shape.locations(), message, help).about(&[shape]).with_pairs(met)
    }
}

/// The candidate whose partners differ least. There is at least one candidate.
fn nearest<'c, 'j>(candidates: &[&'c FilterItem<'j>], partners: FilterSet) -> &'c FilterItem<'j> {
    let distance =
        |declared: &&FilterItem<'_>| ((declared.meets - partners) | (partners - declared.meets)).len();
    candidates.iter().copied().min_by_key(distance).unwrap_or(candidates[0])
}

fn missing_filter(shape: &ObjectKind) -> Finding {
    let message = format!(
        "{} has no filter, although the layer file says that every shape has a filter",
        names(&[shape])
    );
    let help = "Give the shape the filter of a layer. Or set `default_layer` to the layer that shapes with \
        no filter belong to.";
    Finding::new(Code::UndeclaredFilter, shape.locations(), message, help).about(&[shape])
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::{Document, Warnings, run};

    use super::*;
    use crate::game::examples::table;

    /// `wall`, `hero` and `coin` have the categories 1, 2 and 4.
    const FILE: &str = "default_layer = false\nlayers = { wall = {}, hero = {}, coin.sensor = true }\n\
                        pairs.collide.hero = ['wall', 'coin']";

    fn code_for(row: &str) -> Option<Code> {
        let compiled = run(&Document::new("layers.toml", FILE.as_bytes()), Warnings::Pass).compiled.unwrap();
        let game = table("box2d-2", row);
        Judge::new(&game, View::of(&compiled)).passes_as(&game.kinds[0]).err().map(|finding| finding.code)
    }

    #[test]
    fn a_shape_is_judged_by_what_it_meets() {
        assert_eq!(code_for("hero,2,0xFFFF"), None);
        assert_eq!(code_for("hero,2,1"), Some(Code::UndeclaredState));
        assert_eq!(code_for("crate,8,2"), Some(Code::UndeclaredFilter));
        assert_eq!(code_for("wall,1,0xFFFF"), Some(Code::UndeclaredFilter));
        assert_eq!(code_for("coin,4,2"), Some(Code::SensorMismatch));
    }
}
