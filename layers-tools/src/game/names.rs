//! Names each kind in a recording: from its constant, its label or its place.

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexMap;
use layers_compiler::internal::limits;
use layers_compiler::internal::name::{composed, lookup_key, pascal_case, upper_snake, why_invalid, words};

use super::model::{Game, ObjectKind};
use super::object::{Object, without_number};
use super::recording::frames::file_of;

/// The length limit of a name. It leaves room for a suffix that makes the name unique.
const MAX_CHARS: usize = limits::NAME_CHARS / 2 - 8;
/// A file that creates shapes of this many categories is a helper, so no kind is named after that file.
const CATEGORIES_OF_A_HELPER: usize = 3;

/// Names the kinds that have no name. If two kinds would get the same name, a kind with a constant has
/// priority, and then the first kind.
pub fn name_kinds(game: &mut Game, layer_names: &BTreeMap<u64, String>) {
    let mut taken = TakenNames::of(game.kinds.iter().map(|kind| &kind.name));
    let helper_files = helper_files(game);
    let mut unnamed: Vec<usize> =
        (0..game.kinds.len()).filter(|&kind| game.kinds[kind].name.is_empty()).collect();
    unnamed.sort_by_key(|&kind| !game.category_names.contains_key(&game.kinds[kind].filter.category));
    for position in unnamed {
        let kind = &game.kinds[position];
        let candidates = candidates(game, kind, layer_names.get(&kind.filter.category), &helper_files);
        let name = taken.take_first_free(&candidates);
        game.kinds[position].set_name(name, candidates[0].clone());
    }
}

/// The names that would suit a kind, the best first. `layer` is what a layer file calls its category.
fn candidates(
    game: &Game,
    kind: &ObjectKind,
    layer: Option<&String>,
    helper_files: &HashSet<String>,
) -> Vec<String> {
    let labels = kind.objects.iter().filter_map(|object| object.location.label.as_deref());
    let label = commonest(labels.filter_map(as_name));
    let file = commonest(kind.objects.iter().filter_map(|object| name_from_file(object, helper_files)));
    if kind.is_query {
        return vec![label.or(file).map_or("query".to_owned(), |name| name + "_query")];
    }
    let constant = game.category_names.get(&kind.filter.category).and_then(|name| as_name(&name.short));
    let first_object = &kind.objects[0];
    let has_one_label = label.is_some()
        && kind.objects.iter().all(|object| object.location.label == first_object.location.label);
    if game.is_unfiltered(kind) {
        // The game did not choose this category for the sensor, so the constant is not its name.
        if kind.is_sensor {
            let name = match label {
                Some(label) if has_one_label => label,
                _ => "unfiltered_sensor".to_owned(),
            };
            return vec![name.clone(), name + "_sensor"];
        }
        if constant.is_none() && !has_one_label {
            return vec!["default".to_owned()];
        }
    }

    let declared = if label.is_none() { constant.or(layer.cloned()) } else { constant };
    let has_only_a_file = declared.is_none() && label.is_none() && file.is_some();
    let own_name = label.or(file);
    let best =
        declared.or(own_name.clone()).unwrap_or_else(|| format!("category_{:x}", kind.filter.category));
    let mut suffixes = Vec::new();
    if kind.is_sensor {
        suffixes.push("sensor".to_owned());
    }
    suffixes.extend(own_name.filter(|name| *name != best));
    if has_only_a_file {
        // A line number is a more useful suffix than a counter.
        suffixes.push(first_object.location.line.to_string());
    }
    let mut candidates = vec![best.clone()];
    for suffix in suffixes {
        candidates.push(if suffix.starts_with(&best) { suffix } else { format!("{best}_{suffix}") });
    }
    candidates
}

/// `enemy` for an object that was made in `src/Enemy.lua`.
fn name_from_file(object: &Object, helper_files: &HashSet<String>) -> Option<String> {
    if object.frames.is_empty() {
        return None;
    }
    let mut files = object.frames.iter().map(|frame| file_of(frame));
    let path = files.find(|file| !helper_files.contains(*file)).unwrap_or(&object.location.file);
    let file_name = path.rsplit(['/', '\\']).next()?;
    as_name(file_name.split('.').next()?)
}

fn helper_files(game: &Game) -> HashSet<String> {
    let mut categories: HashMap<&str, HashSet<u64>> = HashMap::new();
    for object in game.objects().filter(|object| !object.is_query) {
        for frame in &object.frames {
            categories.entry(file_of(frame)).or_default().insert(object.filter.category);
        }
    }
    categories.retain(|_, categories| categories.len() >= CATEGORIES_OF_A_HELPER);
    categories.into_keys().map(String::from).collect()
}

/// If several names are equally common, the first of them.
fn commonest(names: impl Iterator<Item = String>) -> Option<String> {
    let mut counts: IndexMap<String, usize> = IndexMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(name, _)| name)
}

/// Turns a label into a name: lower case, with `_` between words, and without a number at the end.
pub fn as_name(text: &str) -> Option<String> {
    let mut words = words(&composed(text));
    while words.len() > 1 && words.pop_if(|word| word.chars().all(|c| c.is_ascii_digit())).is_some() {}
    let name: String = composed(&words.join("_").to_lowercase()).chars().take(MAX_CHARS).collect();
    if why_invalid(&name).is_some() {
        return None;
    }
    Some(name)
}

/// The same for all labels that differ only in their digits, such as `Coin`, `Coin 2` and `Coin 17`.
pub fn without_digits(label: &str) -> String {
    without_number(label).chars().filter(|c| !c.is_ascii_digit()).collect()
}

/// Chooses names that count as different names in a layer file.
#[derive(Default)]
pub struct TakenNames {
    /// Each taken name in three forms: as a reference is looked up, as a constant, and as a variant.
    forms: [HashSet<String>; 3],
    /// For each name, the last number that was put after it.
    last_numbers: HashMap<String, usize>,
}

impl TakenNames {
    pub fn of<'n>(names: impl IntoIterator<Item = &'n String>) -> Self {
        let mut taken = Self::default();
        for name in names {
            taken.insert(name);
        }
        taken
    }

    fn forms_of(name: &str) -> [String; 3] {
        [lookup_key(name), upper_snake(name), pascal_case(name)]
    }

    fn insert(&mut self, name: &str) {
        for (taken, form) in self.forms.iter_mut().zip(Self::forms_of(name)) {
            taken.insert(form);
        }
    }

    fn is_free(&self, name: &str) -> bool {
        self.forms.iter().zip(Self::forms_of(name)).all(|(taken, form)| !taken.contains(&form))
    }

    /// If no candidate is free, the first gets a number.
    pub fn take_first_free(&mut self, candidates: &[String]) -> String {
        let free = candidates.iter().find(|name| self.is_free(name)).cloned();
        let name = free.unwrap_or_else(|| self.numbered(&candidates[0]));
        self.insert(&name);
        name
    }

    fn numbered(&mut self, wanted: &str) -> String {
        loop {
            let number = self.last_numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            let name = format!("{wanted}_{number}");
            if self.is_free(&name) {
                return name;
            }
        }
    }
}

/// `wanted`, with a number after it if the name would clash with one of `names`.
pub fn free_name(names: &[String], wanted: &str) -> String {
    TakenNames::of(names).take_first_free(&[wanted.to_owned()])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::game::examples::recording;

    #[test]
    fn a_name_comes_from_the_label_or_else_the_file_or_else_the_category() {
        let game = recording(
            "planck",
            &[
                (2, 1, json!({ "label": "Big Coin 17" })),
                (2, 1, json!({ "label": "Big Coin 18", "sensor": true })),
                (4, 1, json!({ "at": ["src/Enemy.js:3:1"] })),
                (16, 1, json!({})),
            ],
        );
        let names: Vec<&str> = game.kinds.iter().map(|kind| kind.name.as_str()).collect();
        assert_eq!(names, ["big_coin", "big_coin_sensor", "enemy", "category_10"]);
    }
}
