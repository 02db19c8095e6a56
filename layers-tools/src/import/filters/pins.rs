//! Keeps each layer's bit where it can, and says why where it cannot.

use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{BitSet, Filter};

use super::table::Table;
use crate::seen::is_every_bit;

pub struct Pins<'t> {
    pub table: &'t Table,
    pub layers: BitSet,
    pub input_rows: BitSet,
    pub default_row: Option<usize>,
}

/// Why a layer's bit is not kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    NotOneBit,
    TooHigh,
    /// This row stands for shapes with no filter.
    HeldByDefault(usize),
    SharedWith(usize),
}

impl Pins<'_> {
    fn of(&self, row: usize) -> Result<u32, Loss> {
        let (table, category) = (self.table, self.table.filters[row].category);
        // The every-bit category of a default row is not kept, so it takes nothing from another.
        let is_not_kept = |&default: &usize| !table.filters[default].category.is_power_of_two();
        let rivals = self.layers - self.default_row.filter(is_not_kept).into_iter().collect();
        let sharers = rivals.filter(|other| other != row && table.filters[other].category & category != 0);
        // While no bit is scarce, the first of several layers on one bit can keep it too.
        let rival = if self.layers.len() > table.engine.bits as usize {
            sharers.first()
        } else {
            sharers.iter().find(|&other| other < row && table.filters[other].category == category)
        };
        match (self.default_row.filter(|_| table.engine.default_is_bit_0() && category == 1), rival) {
            (Some(holder), _) if holder == row => Ok(0),
            (Some(holder), _) => Err(Loss::HeldByDefault(holder)),
            _ if !category.is_power_of_two() => Err(Loss::NotOneBit),
            _ if category.trailing_zeros() >= table.engine.bits => Err(Loss::TooHigh),
            (_, Some(rival)) => Err(Loss::SharedWith(rival)),
            _ => Ok(category.trailing_zeros()),
        }
    }

    /// Each row's pin. A layer that loses its bit gets one that the game's masks already treat as its old
    /// one, if there is such. Only that layer's own places must then change.
    pub fn all(&self) -> Vec<Option<u32>> {
        let table = self.table;
        let mut pins: Vec<Option<u32>> = table.rows().iter().map(|row| self.of(row).ok()).collect();
        let categories = table.filters.iter().map(|filter| filter.category).filter(|&it| !is_every_bit(it));
        let mut taken = categories.fold(1, |all, category| all | category);
        let is_roomy = self.layers.len() < table.engine.bits as usize;
        let moved =
            self.layers.filter(|row| is_roomy && pins[row].is_none() && Some(row) != self.default_row);
        for row in moved.iter() {
            let own = table.filters[row];
            let is_alike = |bit: &u32| {
                let new = Filter { category: 1 << bit, ..own };
                taken & new.category == 0
                    && table.filters.iter().all(|&other| new.masks_agree(other) == own.masks_agree(other))
            };
            pins[row] = (0..table.engine.bits).find(is_alike);
            taken |= pins[row].map_or(0, |bit| 1 << bit);
        }
        pins
    }

    /// One for each cause.
    pub fn notes(&self) -> Vec<String> {
        let name = |row: usize| quoted(&self.table.names[row]);
        let layers = (self.layers & self.input_rows) - self.default_row.into_iter().collect();
        let mut losses: Vec<(Loss, usize)> =
            layers.iter().filter_map(|row| Some((self.of(row).err()?, row))).collect();
        losses.sort();
        let note = |same: &[(Loss, usize)]| {
            let cause = match same[0].0 {
                Loss::NotOneBit => "a layer's category must be one bit".to_owned(),
                Loss::TooHigh => {
                    format!("{} has only {} bits", self.table.engine.name, self.table.engine.bits)
                }
                Loss::HeldByDefault(holder) => {
                    format!("bit 0 goes to {}, which stands for shapes with no filter", name(holder))
                }
                Loss::SharedWith(rival) => format!("{} has that bit too", name(rival)),
            };
            let names = list(same.iter().map(|&(_, row)| name(row)), "and");
            format!(
                "no bit was kept for {names}, since {cause}. Game code must take the new numbers from the generated constants."
            )
        };
        losses.chunk_by(|a, b| a.0 == b.0).map(note).collect()
    }
}
