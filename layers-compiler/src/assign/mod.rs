//! Bits for the layers, and indexes for the groups.

mod bits;
mod indexes;
mod overflow;
mod pack;
mod solver_groups;
mod unfiltered;

use self::bits::{Bits, Shortage};
use crate::base::assignment::Assignment;
use crate::base::diagnostic::Report;
use crate::base::engine::{Filter, low_bits};
use crate::matrix::Matrix;
use crate::resolve::model::{Model, Query};

/// Without a matrix there is no result, but the problems that do not depend on the matrix are still reported.
pub(crate) fn assign(model: &Model, matrix: Option<&Matrix>, report: &mut Report) -> Option<Assignment> {
    let group_indexes = indexes::for_groups(model, report);
    let pins_are_sound = bits::check_pins(model, report);
    if model.settings.in_doubt {
        return None;
    }
    let bits = choose_bits(model, matrix.filter(|_| pins_are_sound), report)?;
    let bits = unfiltered::keep_promise(model, matrix?, bits, report)?;
    let solver = solver_groups::assign(model, matrix?, report);
    let filter = |filter| Filter {
        category: bits.categories[model.layer_of(filter)],
        mask: bits.masks[filter],
        group: model.group_carried_by(filter).map_or(0, |group| group_indexes[group]),
    };
    let filters = model.all_filters().iter().map(filter).collect();
    let query = |(query, &mask): (&Query, &u64)| {
        // In some engines, the shape's mask must accept the query too. There, a query whose category has
        // every usable bit passes any mask. A query with the category of its mover passes only the masks that
        // accept the mover.
        let mover = query.mover.filter(|_| model.settings.engine.mutual_queries);
        let category =
            mover.map_or(low_bits(model.settings.budget), |mover| bits.categories[model.layer_of(mover)]);
        Filter { category, mask, group: 0 }
    };
    let queries = model.queries.iter().zip(bits.query_masks.iter()).map(query).collect();
    Some(Assignment {
        filters,
        group_indexes,
        queries,
        solver,
        packed: bits.packed,
        spare_bit: bits.spare_bit,
    })
}

fn choose_bits(model: &Model, matrix: Option<&Matrix>, report: &mut Report) -> Option<Bits> {
    let one_each = || -> Result<Option<Bits>, Shortage> {
        let categories = bits::categories(model)?;
        matrix.map(|matrix| bits::masks(model, matrix, categories)).transpose()
    };
    let shortage = match one_each() {
        Ok(bits) => return bits,
        Err(shortage) => shortage,
    };
    let mut pack_error = None;
    if model.settings.pack {
        match pack::pack(model, matrix?, model.settings.budget) {
            Ok(bits) => return Some(bits),
            Err(reason) => pack_error = Some(reason),
        }
    }
    overflow::report(model, matrix, shortage, pack_error, report);
    None
}
