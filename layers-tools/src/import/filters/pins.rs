//! Keeps each layer's bit where it can, and says why where it cannot.

use layers_compiler::internal::BitSet;
use layers_compiler::internal::prose::{list, quoted};

use super::table::Table;

pub struct Pins<'t> {
    pub table: &'t Table,
    pub layers: BitSet,
    pub input_rows: BitSet,
    pub default_row: Option<usize>,
}

/// Why a layer's bit is not kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    NotOneBit,
    TooHigh,
    /// This row stands for shapes with no filter.
    HeldByDefault(usize),
    SharedWith(usize),
}

impl Pins<'_> {
    pub fn of(&self, row: usize) -> Result<u32, Loss> {
        let (table, category) = (self.table, self.table.filters[row].category);
        // The every-bit category of a default row is not kept, so it takes nothing from another.
        let rivals = self.layers - self.default_row.into_iter().collect();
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
