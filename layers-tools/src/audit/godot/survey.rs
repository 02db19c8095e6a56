//! What the checks ask of a project.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use layers_compiler::internal::prose::{abridged, quoted, visible};

use crate::audit::Finding;
use crate::godot::{Object, Project, Role, Space, Spot};
use crate::seen::Place;

pub struct Survey<'p> {
    pub project: &'p Project,
    folder: &'p str,
    /// The layers that each role is on.
    layers: BTreeMap<(Space, Role), u32>,
}

impl<'p> Survey<'p> {
    pub fn new(project: &'p Project, folder: &'p str) -> Self {
        let mut layers = BTreeMap::new();
        for object in &project.objects {
            *layers.entry((object.space, object.role)).or_default() |= object.layer;
        }
        Self { project, folder, layers }
    }

    pub fn in_play(&self, space: Space) -> impl Iterator<Item = &'p Object> + Clone + use<'p> {
        self.project.objects.iter().filter(move |object| object.is_in_play && object.space == space)
    }

    /// The layers that scenes put such roles on.
    pub fn layers_of(&self, space: Space, wanted: impl Fn(Role) -> bool) -> u32 {
        let found = self.layers.iter().filter(|((its_space, role), _)| *its_space == space && wanted(*role));
        found.fold(0, |all, (_, layers)| all | layers)
    }

    /// One object for each of the game's own spots that `fault` blames. Of several, it is one that `is_sure`.
    pub fn blamed(
        &self,
        fault: impl Fn(&'p Object) -> Option<&'p Rc<Spot>>,
        is_sure: impl Fn(&Object) -> bool,
    ) -> Vec<(&'p Spot, &'p Object)> {
        let (mut found, mut positions) = (Vec::new(), HashMap::new());
        for object in self.project.objects.iter().filter(|object| object.is_in_play) {
            let Some(spot) = fault(object).filter(|spot| !self.project.is_third_party(spot)) else {
                continue;
            };
            let position = *positions.entry(Rc::as_ptr(spot)).or_insert(found.len());
            match found.get_mut(position) {
                None => found.push((&**spot, object)),
                Some((_, known)) if !is_sure(known) => *known = object,
                Some(_) => {}
            }
        }
        found
    }

    pub fn place(&self, spot: &Spot) -> Place {
        Place { label: Some(spot.path.clone()), ..self.line(self.project.file_of(spot), spot.line) }
    }

    pub fn line(&self, file: &str, line: usize) -> Place {
        Place { file: format!("{}{file}", self.folder), line, ..Place::default() }
    }

    /// As in "layer 2 (`walls`) and layer 5".
    pub fn layers_in_words(&self, space: Space, bits: u32) -> String {
        let each = |number| match self.project.settings.name(space, number) {
            Some(name) => format!("layer {number} ({})", quoted(name)),
            None => format!("layer {number}"),
        };
        if bits == 0 { "no layer".to_owned() } else { abridged(numbers(bits).map(each).collect()) }
    }
}

/// What may not hold in play is only a note, and says why.
pub fn unless_changed(finding: Finding, cause: Option<String>) -> Finding {
    match cause {
        Some(cause) => {
            let help =
                format!("{} It may be as meant, since {} can change this.", finding.help, visible(&cause));
            Finding { help, ..finding }.only_a_note_if(true)
        }
        None => finding,
    }
}

/// The layers of a value, as the editor numbers them.
pub fn numbers(bits: u32) -> impl Iterator<Item = u32> {
    (1..=32).filter(move |&number| bits & value(number) != 0)
}

pub fn value(number: u32) -> u32 {
    1 << (number - 1)
}

/// Such a value means "everything", or "all but these", and asks for no layer in particular.
pub fn is_nearly_all(bits: u32) -> bool {
    bits.count_ones() > 16
}

/// The words of `EnemyHitbox2` or `enemies hitbox`, in lower case and in the singular.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    let singular = |word: &str| match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => {
            word.strip_suffix("xes").map_or(word.trim_end_matches('s').to_owned(), |stem| format!("{stem}x"))
        }
    };
    spaced.split(|c: char| !c.is_alphabetic()).map(singular).filter(|word| word.chars().count() > 1).collect()
}
