//! Imports the categories, masks and groups that a game was seen to have.

mod groups;
mod pins;
mod plan;
mod sets;
mod states;
mod table;
mod unseen;

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Engine, Overlaps};

use self::table::Table;
use super::setup::Setup;
use crate::error::Result;
use crate::game::audit::{self, Finding};
use crate::game::{Game, ObjectKind, Origin};
use crate::remark::Remark;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// The engine that the layer file is for, if it differs from the game's engine.
    pub engine: Option<&'static Engine>,
    pub every_shape_has_a_filter: bool,
}

pub fn filters(game: &Game, options: Options, remarks: &mut Vec<Remark>) -> Result<Setup> {
    remarks.extend(audit::findings(game).iter().map(|finding| finding_as_remark(game, finding)));
    let game = without_parts(game, remarks);
    let mut table = Table::of(&game, options, remarks)?;
    if game.is_recorded() {
        unseen::add_rows(&mut table, &game, remarks)?;
    }
    let setup = plan::setup(table)?;
    if game.origin == (Origin::Table { has_sensor_column: false }) {
        remarks.push(Remark::Note(
            "the table has no `sensor` column, so every layer is solid. Add the column if the game has \
             sensors or triggers."
                .to_owned(),
        ));
    }
    if game.is_recorded() {
        remarks.push(Remark::Note(
            "a recording has only what was played. A shape that was not recorded will pass through the \
             generated filters until you add it to the file."
                .to_owned(),
        ));
    }
    remarks.extend(shared_indexes(&game));
    remarks.extend(lost_solver_groups(&game, setup.engine));
    remarks.extend(narrowed_masks(&game, setup.engine));
    Ok(setup)
}

fn finding_as_remark(game: &Game, finding: &Finding) -> Remark {
    let mut text = format!("{}: {}.", finding.code.as_str(), finding.message);
    if game.is_recorded() {
        text += &format!(" See {}.", finding.locations[0]);
    }
    Remark::Audit(text)
}

/// A sensor on a solid body of matter-js has that body's filter, so it needs no layer of its own.
fn without_parts(game: &Game, remarks: &mut Vec<Remark>) -> Game {
    let mut kinds = Vec::new();
    for kind in &game.kinds {
        let has_a_solid_twin =
            || game.kinds.iter().any(|other| other.filter == kind.filter && !other.is_sensor);
        if kind.is_only_a_part() && has_a_solid_twin() {
            remarks.push(Remark::Note(format!(
                "{} is a part of a body, and has the filter of that body. Game code must still set the \
                 sensor flag of this part.",
                quoted(&kind.name)
            )));
        } else {
            kinds.push(kind.clone());
        }
    }
    Game {
        probe: game.probe.clone(),
        kinds,
        category_names: game.category_names.clone(),
        lost_lines: game.lost_lines.clone(),
        ..*game
    }
}

fn names_of_shapes(game: &Game, wanted: impl Fn(&ObjectKind) -> bool) -> Vec<String> {
    game.shapes().filter(|shape| wanted(shape)).map(|shape| quoted(&shape.name)).collect()
}

/// The layer file gives a fixed group and a run-time group different indexes, but the game may use one index
/// for both.
fn shared_indexes(game: &Game) -> Vec<Remark> {
    let mut warnings = Vec::new();
    for fixed in game.shapes().filter(|shape| shape.filter.group != 0) {
        let sharers = names_of_shapes(game, |shape| shape.run_time_indexes.contains(&fixed.filter.group));
        if !sharers.is_empty() {
            let name = quoted(&fixed.name);
            warnings.push(Remark::Warning(format!(
                "{name} always has the group index {}, and one object of {} has that index too. The file \
                 gives {name} a fixed group, and keeps the two apart. If {name} is a part of that object, \
                 delete the fixed group.",
                fixed.objects[0].raw_group,
                abridged(sharers)
            )));
        }
    }
    warnings
}

fn lost_solver_groups(game: &Game, engine: &Engine) -> Option<Remark> {
    let names =
        names_of_shapes(game, |shape| shape.objects.iter().any(|object| object.switches.has_solver_groups));
    if names.is_empty() || engine.overlaps != Overlaps::SolverGroups {
        return None;
    }
    Some(Remark::Warning(format!(
        "the solver groups of {} are not imported, so every pair that meets now blocks. List the pairs \
         that should not block under [pairs.overlap].",
        abridged(names)
    )))
}

/// Whether the shape's mask has a bit that none of its partners has.
fn has_spare_mask_bits(game: &Game, shape: &ObjectKind) -> bool {
    let partners =
        game.shapes().filter(|other| other.filter.masks_agree(shape.filter) && !game.is_unfiltered(other));
    let kept = partners.fold(0, |all, other| all | other.filter.category);
    shape.filter.mask & !kept != 0
}

fn narrowed_masks(game: &Game, engine: &Engine) -> Option<Remark> {
    let names = names_of_shapes(game, |shape| !game.is_unfiltered(shape) && has_spare_mask_bits(game, shape));
    if names.is_empty() || !engine.mutual_queries {
        return None;
    }
    let advice = if game.is_recorded() {
        "Declare any query that was not recorded under [queries]"
    } else {
        "Give each query a row, with `query` in a column called `what`"
    };
    Some(Remark::Warning(format!(
        "the masks of {} now contain only the layers that they meet. In {}, the mask of a shape must also \
         accept a query. So a query that keeps its old numbers may no longer find these shapes. {advice}, \
         and use the generated constants for every cast.",
        abridged(names),
        engine.name
    )))
}
