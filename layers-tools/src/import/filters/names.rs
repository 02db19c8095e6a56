//! Gives each layer and state a name that is true of all its shapes.

use indexmap::IndexSet;
use layers_compiler::internal::name::{why_invalid, words};
use layers_compiler::internal::prose::abridged;

use super::categories::Category;
use crate::game::{Game, ObjectKind, single_bits};
use crate::game::{as_name, without_number};

pub struct Name {
    /// The best first. A later one is used if the earlier ones are taken.
    pub candidates: Vec<String>,
    /// Says what the shapes are, if the name does not.
    pub doc: Option<String>,
}

impl Name {
    fn plain(name: String) -> Self {
        Self { candidates: vec![name], doc: None }
    }
}

/// `widest` is the row of a table that the layer stands for, if there is one.
pub fn of_layer(game: &Game, category: &Category<'_>, widest: Option<&ObjectKind>) -> Name {
    let bits = category.filter.category;
    let numbered = match bits {
        _ if bits.is_power_of_two() => format!("bit_{}", bits.ilog2()),
        _ if bits == game.unfiltered.category => "default".to_owned(),
        0 => "no_category".to_owned(),
        _ => single_bits(bits).take(4).fold("bits".to_owned(), |name, bit| format!("{name}_{}", bit.ilog2())),
    };
    if category.has_added_default {
        return Name {
            candidates: vec!["default".to_owned()],
            doc: Some("Shapes that have no filter".to_owned()),
        };
    }
    if !game.is_recorded() {
        let own = widest.map(|row| row.name.clone()).or_else(|| shared_start(&category.shapes));
        return Name { candidates: own.into_iter().chain([numbered]).collect(), doc: None };
    }
    let constant = game.category_names.get(&bits).and_then(|name| as_name(&name.short));
    match constant.or_else(|| shared_label(&category.shapes)) {
        Some(name) => Name { candidates: vec![name.clone(), format!("{name}_{numbered}")], doc: None },
        None => Name { candidates: vec![numbered], doc: what_was_seen(&category.shapes) },
    }
}

/// `kept` and `dropped` are the partners of the layer that the state meets, and that it does not meet.
pub fn of_state(game: &Game, layer: &str, shapes: &[&ObjectKind], [kept, dropped]: [Vec<&str>; 2]) -> Name {
    if !game.is_recorded() {
        return Name::plain(shapes[0].name.clone());
    }
    let by_partners = match (&kept[..], &dropped[..]) {
        ([], _) => format!("{layer}_off"),
        (_, [one]) => format!("{layer}_without_{one}"),
        ([one], _) => format!("{layer}_only_{one}"),
        _ => format!("{layer}_state"),
    };
    let by_label = shared_label(shapes).filter(|label| label != layer);
    let candidates = by_label.into_iter().chain([by_partners, format!("{layer}_state")]);
    Name {
        candidates: candidates.filter(|name| why_invalid(name).is_none()).collect(),
        doc: what_was_seen(shapes),
    }
}

fn shared_label(shapes: &[&ObjectKind]) -> Option<String> {
    let mut names = shapes
        .iter()
        .flat_map(|shape| &shape.objects)
        .map(|it| it.location.label.as_deref().and_then(as_name));
    let first = names.next()??;
    names.all(|name| name.as_ref() == Some(&first)).then_some(first)
}

/// The labels, and the files of the shapes that have no label.
fn what_was_seen(shapes: &[&ObjectKind]) -> Option<String> {
    let mut seen = IndexSet::new();
    for object in shapes.iter().flat_map(|shape| &shape.objects) {
        match &object.location.label {
            Some(label) => _ = seen.insert(without_number(label)),
            None if object.frames.is_empty() => {}
            None => _ = seen.insert(&object.location.file),
        }
    }
    seen.shift_remove("");
    if seen.is_empty() {
        return None;
    }
    Some(format!("Seen on {}", abridged(seen.into_iter().map(String::from).collect())))
}

/// The words that the names of all these rows start with.
fn shared_start(rows: &[&ObjectKind]) -> Option<String> {
    let mut names = rows.iter().map(|row| words(&row.name));
    let first = names.next()?;
    let shared = names.map(|other| first.iter().zip(other).take_while(|(a, b)| *a == b).count()).min()?;
    Some(first[..shared].join("_")).filter(|name| why_invalid(name).is_none())
}
