//! Keeps each layer's bit where it can, and says why where it cannot.

use std::collections::BTreeMap;

use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{BitSet, Filter};

use super::table::{RowRoles, Table};

pub struct Pins<'t> {
    pub table: &'t Table,
    pub layers: BitSet,
    pub roles: RowRoles,
}

/// Why a layer's bit is not kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    NotOneBit,
    TooHigh,
    /// The given row has the bit, because that row is the default layer.
    HeldByDefault(usize),
    SharedWith(usize),
}

impl Pins<'_> {
    /// Each row's pin.
    pub fn all(&self) -> Vec<Option<u32>> {
        let table = self.table;
        let mut pins: Vec<Option<u32>> = table.rows().iter().map(|row| self.own_bit(row).ok()).collect();
        if self.layers.len() >= table.engine.bits as usize {
            return pins;
        }
        let mut taken = table.owned_bits() | 1;
        for row in self.layers.iter() {
            if pins[row].is_none() && Some(row) != self.roles.default {
                pins[row] = self.equivalent_bit(row, taken);
                taken |= pins[row].map_or(0, |bit| 1 << bit);
            }
        }
        pins
    }

    fn own_bit(&self, row: usize) -> Result<u32, Loss> {
        let engine = self.table.engine;
        let category = self.table.filters[row].category;
        if let Some(default) = self.roles.default
            && engine.default_is_bit_0()
            && category == 1
        {
            return if default == row { Ok(0) } else { Err(Loss::HeldByDefault(default)) };
        }
        if !category.is_power_of_two() {
            return Err(Loss::NotOneBit);
        }
        if category.trailing_zeros() >= engine.bits {
            return Err(Loss::TooHigh);
        }
        self.rival(row).map_or(Ok(category.trailing_zeros()), |rival| Err(Loss::SharedWith(rival)))
    }

    /// Another layer that has a stronger claim to the bit of this row.
    fn rival(&self, row: usize) -> Option<usize> {
        let category_of = |row: usize| self.table.filters[row].category;
        // The category of a default row may have every bit. That category is not kept, so it takes no bit
        // from another row.
        let claims_nothing =
            |other: usize| Some(other) == self.roles.default && !category_of(other).is_power_of_two();
        let sharers = self.layers.filter(|other| {
            other != row && !claims_nothing(other) && category_of(other) & category_of(row) != 0
        });
        if self.layers.len() > self.table.engine.bits as usize {
            return sharers.first();
        }
        // If there are enough bits, the first of several layers that share a bit can keep that bit.
        sharers.iter().find(|&other| other < row && category_of(other) == category_of(row))
    }

    /// A free bit that the game's masks already treat like the old category of the row. With such a bit, only
    /// the code of that row must change.
    fn equivalent_bit(&self, row: usize, taken: u64) -> Option<u32> {
        let old = self.table.filters[row];
        let mut free = (0..self.table.engine.bits).filter(|bit| taken >> bit & 1 == 0);
        free.find(|bit| {
            let new = Filter { category: 1 << bit, ..old };
            self.table.filters.iter().all(|&other| new.masks_agree(other) == old.masks_agree(other))
        })
    }

    /// One for each cause.
    pub fn notes(&self) -> Vec<String> {
        let mut names_by_loss: BTreeMap<Loss, Vec<String>> = BTreeMap::new();
        for row in (self.layers & self.roles.input).iter().filter(|&row| Some(row) != self.roles.default) {
            if let Err(loss) = self.own_bit(row) {
                names_by_loss.entry(loss).or_default().push(self.name(row));
            }
        }
        let mut notes = Vec::new();
        for (loss, names) in names_by_loss {
            notes.push(format!(
                "the old bit was not kept for {}, because {}. Game code must take the new numbers from the \
                 generated constants.",
                list(names, "and"),
                self.in_words(loss)
            ));
        }
        notes
    }

    fn name(&self, row: usize) -> String {
        quoted(&self.table.names[row])
    }

    fn in_words(&self, loss: Loss) -> String {
        let engine = self.table.engine;
        match loss {
            Loss::NotOneBit => "a layer's category must be one bit".to_owned(),
            Loss::TooHigh => format!("{} has only {} bits", engine.name, engine.bits),
            Loss::HeldByDefault(holder) => {
                format!(
                    "bit 0 (value 0x1) goes to {}, which is the layer for shapes with no filter",
                    self.name(holder)
                )
            }
            Loss::SharedWith(rival) => format!("{} has that bit too", self.name(rival)),
        }
    }
}
