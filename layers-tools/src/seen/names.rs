//! Names each kind in a recording: from its constant, its label or its place.

use std::collections::{BTreeMap, HashMap, HashSet};

use layers_compiler::internal::limits;
use layers_compiler::internal::name::{Forms, composed, why_invalid, words};

use super::model::{Kind, Seen, Sighting, What};
use super::places::file_of;

/// Leaves room for what tells two names apart.
const MAX_CHARS: usize = limits::NAME_CHARS / 2 - 8;

/// Names those that have none. Of two that would share a name, one that has it from a constant gets it
/// plain, and else the first.
pub fn name_kinds(seen: &mut Seen) {
    let mut taken: Vec<Forms> = seen.kinds.iter().map(|kind| Forms::of(&kind.name)).collect();
    let shared_files = shared_files(seen);
    let mut unnamed: Vec<_> =
        seen.kinds.iter().enumerate().filter(|(_, kind)| kind.name.is_empty()).collect();
    unnamed.sort_by_key(|(_, kind)| !seen.category_names.contains_key(&kind.filter.category));
    let mut names = Vec::new();
    for (index, kind) in unnamed {
        let wishes = wishes(seen, kind, &shared_files);
        let name = wishes
            .iter()
            .find(|name| is_free(&taken, name))
            .cloned()
            .unwrap_or_else(|| numbered(&taken, &wishes[0]));
        taken.push(Forms::of(&name));
        names.push((index, name));
    }
    for (index, name) in names {
        seen.kinds[index].name = name;
    }
}

/// The best first.
fn wishes(seen: &Seen, kind: &Kind, shared_files: &HashSet<&str>) -> Vec<String> {
    let label =
        commonest(kind.sightings.iter().filter_map(|sighting| as_name(sighting.place.label.as_deref()?)));
    let own_file = |sighting: &Sighting| {
        let mut files = sighting.frames.iter().map(|frame| file_of(frame));
        let file = files
            .find(|file| !shared_files.contains(file))
            .or(sighting.frames.first().and(Some(&sighting.place.file)))?;
        as_name(file.rsplit(['/', '\\']).next()?.split('.').next()?)
    };
    let place = commonest(kind.sightings.iter().filter_map(own_file));
    if kind.what == What::Query {
        return vec![label.or(place).map_or("query".to_owned(), |name| name + "_query")];
    }
    let constant = seen.category_names.get(&kind.filter.category).and_then(|name| as_name(&name.short));
    let has_one_label = kind.sightings.iter().all(|it| it.place.label == kind.sightings[0].place.label);
    if seen.is_unfiltered(kind)
        && (kind.is_sensor || constant.is_none())
        && (label.is_none() || !has_one_label)
    {
        return vec![if kind.is_sensor { "unfiltered_sensor" } else { "default" }.to_owned()];
    }
    // Where a file's name is all there is, its line says more than a count would.
    let line = (constant.is_none() && label.is_none() && place.is_some())
        .then(|| kind.sightings[0].place.line.to_string());
    let mut sources = [constant, label.or(place)].into_iter().flatten();
    let first = sources.next().unwrap_or_else(|| format!("category_{:x}", kind.filter.category));
    let suffixes = kind
        .is_sensor
        .then(|| "sensor".to_owned())
        .into_iter()
        .chain(sources.filter(|it| *it != first))
        .chain(line);
    let joined =
        |suffix: String| if suffix.starts_with(&first) { suffix } else { format!("{first}_{suffix}") };
    std::iter::once(first.clone()).chain(suffixes.map(joined)).collect()
}

/// The files through which shapes of three categories or more are made, so that they name none.
fn shared_files(seen: &Seen) -> HashSet<&str> {
    let mut categories: HashMap<&str, HashSet<u64>> = HashMap::new();
    for kind in seen.shapes() {
        for frame in kind.sightings.iter().flat_map(|sighting| &sighting.frames) {
            categories.entry(file_of(frame)).or_default().insert(kind.filter.category);
        }
    }
    categories.into_iter().filter(|(_, categories)| categories.len() >= 3).map(|(file, _)| file).collect()
}

/// Of equals, the first.
fn commonest(names: impl Iterator<Item = String>) -> Option<String> {
    let mut counts: BTreeMap<String, (usize, std::cmp::Reverse<usize>)> = BTreeMap::new();
    for (position, name) in names.enumerate() {
        counts.entry(name).or_insert((0, std::cmp::Reverse(position))).0 += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(name, _)| name)
}

/// In lower case, with `_` between its words, and without a number at the end such as `Coin 17` has.
fn as_name(text: &str) -> Option<String> {
    let mut words = words(&composed(text));
    while words.len() > 1 && words.pop_if(|word| word.chars().all(|c| c.is_ascii_digit())).is_some() {}
    let name: String = composed(&words.join("_").to_lowercase()).chars().take(MAX_CHARS).collect();
    why_invalid(&name).is_none().then_some(name)
}

fn is_free(taken: &[Forms], name: &str) -> bool {
    let forms = Forms::of(name);
    taken.iter().all(|other| forms.clash(other).is_none())
}

fn numbered(taken: &[Forms], wanted: &str) -> String {
    (2..).map(|number| format!("{wanted}_{number}")).find(|name| is_free(taken, name)).unwrap_or_default()
}

/// `wanted`, with a number after it if one of `names` is like it.
pub fn free_name(names: &[String], wanted: &str) -> String {
    let taken: Vec<Forms> = names.iter().map(|name| Forms::of(name)).collect();
    if is_free(&taken, wanted) { wanted.to_owned() } else { numbered(&taken, wanted) }
}
