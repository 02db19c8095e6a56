//! What the user must check or change after an import, apart from categories and groups.

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Engine, Overlaps};

use crate::game::{Game, ObjectKind, Origin};
use crate::import::setup::Setup;
use crate::remark::Remark;

pub fn all(game: &Game, setup: &Setup, may_lack_a_filter: bool) -> Vec<Remark> {
    let engine = setup.engine;
    let warnings = [
        unseen_layers(setup),
        if may_lack_a_filter { no_default_layer(engine) } else { other_engine(game, engine) },
        lost_solver_groups(game, engine),
        narrowed_masks(game, engine),
    ];
    let mut remarks: Vec<Remark> = warnings.into_iter().flatten().map(Remark::Warning).collect();
    if game.origin == (Origin::Table { has_sensor_column: false }) {
        let text = "the table has no `sensor` column, so every layer is solid. Add the column if the game has sensors.";
        remarks.push(Remark::Note(text.to_owned()));
    }
    remarks
}

fn unseen_layers(setup: &Setup) -> Option<String> {
    let names: Vec<String> =
        setup.rows.iter().filter(|row| row.is_unseen).map(|row| quoted(&row.name)).collect();
    if names.is_empty() {
        return None;
    }
    Some(format!(
        "no shape of {} was played, although a mask or a constant names the category. Check the lines that the file marks.",
        abridged(names)
    ))
}

fn no_default_layer(engine: &Engine) -> Option<String> {
    let cause = engine.no_default_layer_since?;
    Some(format!(
        "in {}, no layer can act like a shape with no filter, because such a shape {cause}. Give every shape a filter.",
        engine.name
    ))
}

fn other_engine(game: &Game, engine: &Engine) -> Option<String> {
    if engine == game.engine || !game.is_recorded() || !game.shapes().any(|shape| game.is_unfiltered(shape)) {
        return None;
    }
    Some("some shapes have no filter, and the engine changes. Give every shape a filter.".to_owned())
}

fn lost_solver_groups(game: &Game, engine: &Engine) -> Option<String> {
    let shapes =
        game.shapes().filter(|shape| shape.objects.iter().any(|object| object.switches.has_solver_groups));
    let names: Vec<String> = shapes.map(|shape| quoted(&shape.name)).collect();
    if names.is_empty() || engine.overlaps != Overlaps::SolverGroups {
        return None;
    }
    Some(format!(
        "the solver groups of {} are not imported, so every pair that meets now blocks. List the pairs \
         that should not block under [pairs.overlap].",
        abridged(names)
    ))
}

/// Whether the shape's mask has a bit that none of its partners has.
fn has_spare_mask_bits(game: &Game, shape: &ObjectKind) -> bool {
    let partners =
        game.shapes().filter(|other| other.filter.masks_agree(shape.filter) && !game.is_unfiltered(other));
    let kept = partners.fold(0, |all, other| all | other.filter.category);
    shape.filter.mask & !kept != 0
}

fn narrowed_masks(game: &Game, engine: &Engine) -> Option<String> {
    if !engine.mutual_queries
        || !game.shapes().any(|shape| !game.is_unfiltered(shape) && has_spare_mask_bits(game, shape))
    {
        return None;
    }
    Some(format!(
        "a generated mask has only the partners of its layer, and in {} a mask must also accept a cast. So declare \
         every cast under [queries], and use its generated filter.",
        engine.name
    ))
}
