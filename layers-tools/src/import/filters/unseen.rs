//! Keeps the categories that a game names, but that no recorded shape has.

use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{Filter, limits, low_bits};

use super::table::Table;
use crate::error::{Error, Result};
use crate::game::{Game, as_name, bits_named_by, bits_with_value, free_name, single_bits};
use crate::remark::Remark;

/// Adds a row for each such category. The shape's own mask is unknown, so the row accepts every recorded
/// shape.
pub fn add_rows(table: &mut Table, game: &Game, remarks: &mut Vec<Remark>) -> Result {
    let unseen = unseen_bits(game);
    if table.filters.len() + unseen.count_ones() as usize > limits::DECLARATIONS {
        let message = format!(
            "with the categories that were not recorded, there are more than {} layers",
            limits::DECLARATIONS
        );
        return Err(Error::new(message)
            .help("`layers audit` lists the kinds. In the game, give the same numbers to kinds that do the same job."));
    }
    let recorded = game.shapes().fold(0, |all, shape| all | shape.filter.category);
    let mut added = Vec::new();
    for category in single_bits(unseen) {
        let constant = game.category_names.get(&category).and_then(|name| as_name(&name.short));
        let name = free_name(&table.names, &constant.unwrap_or_else(|| format!("bit_{}", category.ilog2())));
        added.push(format!("{} on {}", quoted(&name), bits_with_value(category)));
        table.unseen.insert(table.filters.len());
        // Nothing says whether two unseen shapes meet.
        let mask = (recorded & !unseen) | game.owned_bits();
        table.push(name, Filter { category, mask, group: 0 }, false);
    }
    if !added.is_empty() {
        remarks.push(Remark::Warning(format!(
            "a mask or a constant names a category that no recorded shape has, so the file keeps a layer \
             for that category: {}. Each such layer meets the shapes whose masks accept it. The recording \
             does not show the mask or the sensor flag of such a layer, so check its pairs.",
            list(added, "and")
        )));
    }
    Ok(())
}

fn unseen_bits(game: &Game) -> u64 {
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
    unseen & low_bits(game.engine.bits)
}
