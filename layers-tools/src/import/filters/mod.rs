//! Imports the categories, masks and groups that a game was seen to have.

mod groups;
mod pins;
mod plan;
mod sets;
mod states;
mod table;

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Engine, Overlaps};

use self::table::Table;
use super::game::Game;
use crate::audit;
use crate::error::Result;
use crate::remark::Remark;
use crate::seen::{Kind, Origin, Seen};

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// The engine that the layer file is for, if it is not the game's.
    pub engine: Option<&'static Engine>,
    pub every_shape_has_a_filter: bool,
}

pub fn filters(seen: &Seen, options: Options, remarks: &mut Vec<Remark>) -> Result<Game> {
    let said = |finding: audit::Finding| {
        let place = if seen.origin == Origin::Recording {
            format!(" See {}.", finding.places[0])
        } else {
            String::new()
        };
        Remark::Audit(format!("{}: {}.{place}", finding.code.name, finding.message))
    };
    remarks.extend(audit::findings(seen).into_iter().map(said));
    let mut seen = seen.clone();
    let has_a_solid_twin =
        |part: &Kind, all: &[Kind]| all.iter().any(|it| it.filter == part.filter && !it.is_sensor);
    let all = seen.kinds.clone();
    for part in seen.kinds.extract_if(.., |kind| kind.is_only_a_part() && has_a_solid_twin(kind, &all)) {
        let name = quoted(&part.name);
        remarks.push(Remark::Note(format!(
            "{name} is a part of a body, and shares its filter. Go on setting its sensor flag yourself."
        )));
    }
    let game = plan::game(Table::of(&seen, options, remarks)?)?;
    remarks.extend(what_is_not_kept(&seen, game.engine));
    Ok(game)
}

fn what_is_not_kept(seen: &Seen, engine: &Engine) -> Vec<Remark> {
    let mut remarks = Vec::new();
    if seen.origin == (Origin::Table { tells_sensors: false }) {
        remarks.push(Remark::Note(
            "the table has no `sensor` column, so every layer is solid. Add one if the game has triggers."
                .to_owned(),
        ));
    }
    let has_solver_groups =
        seen.shapes().filter(|shape| shape.sightings.iter().any(|it| it.has_solver_groups));
    let has_solver_groups: Vec<String> = has_solver_groups.map(|shape| quoted(&shape.name)).collect();
    if !has_solver_groups.is_empty() && engine.overlaps == Overlaps::SolverGroups {
        remarks.push(Remark::Warning(format!(
            "the solver groups of {} are not imported, so every pair that meets now blocks. Put those that should \
             not under [pairs.overlap].",
            abridged(has_solver_groups)
        )));
    }
    let narrowed = seen.shapes().filter(|shape| {
        let partners = seen.shapes().filter(|other| other.filter.masks_agree(shape.filter));
        let kept = partners
            .filter(|other| !seen.is_unfiltered(other))
            .fold(0, |all, other| all | other.filter.category);
        shape.filter.mask & !kept != 0 && !seen.is_unfiltered(shape)
    });
    let narrowed: Vec<String> = narrowed.map(|shape| quoted(&shape.name)).collect();
    if engine.mutual_queries && !narrowed.is_empty() {
        let listing = if seen.origin == Origin::Recording {
            "Declare any query that was not recorded under [queries]"
        } else {
            "Give each query a row, with `query` in a column called `what`"
        };
        remarks.push(Remark::Warning(format!(
            "the masks of {} now hold only their partners. In {} a shape's mask must accept a query too, so a query \
             that keeps its own numbers may stop finding them. {listing}, and cast with the generated constants.",
            abridged(narrowed),
            engine.name
        )));
    }
    remarks
}
