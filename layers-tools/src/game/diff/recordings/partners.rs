//! Compares two variants of an object by what each meets in its own recording. This works even if every number of
//! the game has changed.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::matching::Versions;
use super::objects::Settings;
use super::{Side, outcome};
use crate::game::{Game, Object};

pub struct Partners<'g> {
    game: &'g Game,
    /// For each recording, one object for each distinct set of settings.
    samples: [IndexMap<Settings<'g>, &'g Object>; 2],
    /// For each object, the samples of its variants in the two recordings. Objects that agree in this are one entry.
    objects: IndexSet<[Vec<usize>; 2]>,
    /// For a sample, and for each entry of `objects`, one bit for each behaviour towards that entry's variants.
    rows: [HashMap<usize, Rc<[u8]>>; 2],
}

impl<'g> Partners<'g> {
    pub fn among(game: &'g Game, objects: &'g [Versions]) -> Self {
        let mut partners =
            Self { game, samples: Default::default(), objects: IndexSet::new(), rows: Default::default() };
        for versions in objects {
            let entry = Side::BOTH.map(|side| {
                let samples = &mut partners.samples[side as usize];
                let objects = versions[side as usize].iter().map(|variant| &variant.object);
                objects.map(|object| samples.insert_full(Settings::of(object), object).0).collect()
            });
            partners.objects.insert(entry);
        }
        partners
    }

    /// Towards how many objects the two behave differently. `own` is of the recording `side`.
    pub fn distance(&mut self, side: Side, own: &Object, other: &Object) -> usize {
        let (own, other) = (self.row(side, own), self.row(side.other(), other));
        own.iter().zip(other.iter()).filter(|(a, b)| a != b).count()
    }

    fn row(&mut self, side: Side, object: &Object) -> Rc<[u8]> {
        let samples = &self.samples[side as usize];
        let sample = samples.get_index_of(&Settings::of(object)).expect("each variant has a sample");
        let row = self.rows[side as usize].entry(sample).or_insert_with(|| {
            let bits: Vec<u8> =
                samples.values().map(|other| 1 << outcome(self.game, object, other).behaviour()).collect();
            let of_object =
                |entry: &[Vec<usize>; 2]| entry[side as usize].iter().fold(0, |all, &it| all | bits[it]);
            self.objects.iter().map(of_object).collect()
        });
        row.clone()
    }
}
