//! Imports the categories, masks and groups that a game was seen to have.

mod categories;
mod groups;
mod names;
mod pins;
mod rows;
mod sets;
mod warnings;

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{BitSet, Engine, Filter, Severity, limits};

use self::groups::Groups;
use self::rows::Rows;
use super::setup::{Query, Setup};
use crate::error::{Error, Result};
use crate::game::is_all_but_some;
use crate::game::{Game, ObjectKind, audit};
use crate::remark::Remark;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// The engine that the layer file is for, if it differs from the game's engine.
    pub engine: Option<&'static Engine>,
    pub every_shape_has_a_filter: bool,
}

pub fn filters(game: &Game, options: Options, remarks: &mut Vec<Remark>) -> Result<Setup> {
    check_counts(game)?;
    let engine = options.engine.unwrap_or(game.engine);
    let mut categories = categories::of_shapes(game);
    if game.is_recorded() {
        categories::add_unseen(&mut categories, game, engine);
    }
    // A table does not show whether the game has shapes with no filter.
    let was_seen_unfiltered =
        game.is_recorded() && engine == game.engine && game.shapes().any(|shape| game.is_unfiltered(shape));
    let may_lack_a_filter = !options.every_shape_has_a_filter && (was_seen_unfiltered || !game.is_recorded());
    let wants_a_default = may_lack_a_filter && engine.no_default_layer_since.is_none();
    let default_row =
        if wants_a_default { categories::default_position(&mut categories, game, engine) } else { None };
    let Rows { rows, filters } = rows::rows(game, &categories, default_row, engine)?;

    let all_rows = BitSet::below(rows.len());
    let groups = Groups { game, engine, categories: &categories, rows: &rows }.all(remarks);
    let mut setup = Setup {
        origin: if game.is_recorded() { "a recording" } else { "a table of filters" }.to_owned(),
        is_partial: game.is_recorded(),
        engine,
        sets: sets::sets(&rows, BitSet::below(categories.len())),
        rows,
        groups,
        queries: Vec::new(),
        default_row,
        unfiltered: wants_a_default
            .then(|| all_rows.filter(|row: usize| game.rule().collides(game.unfiltered, filters[row]))),
        has_shapes_with_no_filter: wants_a_default || (may_lack_a_filter && was_seen_unfiltered),
        audit_findings: audit::findings(game)
            .iter()
            .filter(|finding| finding.severity != Severity::Note)
            .count(),
    };
    setup.queries = game.queries().map(|it| query(game, it, &setup, &filters, remarks)).collect();
    remarks.extend(warnings::all(game, &setup, may_lack_a_filter));
    Ok(setup)
}

fn check_counts(game: &Game) -> Result {
    let queries = game.queries().count();
    if queries > limits::DECLARATIONS {
        let message = format!(
            "there are {queries} kinds of query, and the limit of a layer file is {}",
            limits::DECLARATIONS
        );
        return Err(Error::new(message).help("`layers audit` lists the kinds."));
    }
    if game.shapes().next().is_none() {
        return Err(
            Error::new("there are only queries, and no shape").help("A layer file needs at least one layer.")
        );
    }
    Ok(())
}

/// In a layer file, a query finds a layer in all its states.
fn query(
    game: &Game,
    cast: &ObjectKind,
    setup: &Setup,
    filters: &[Filter],
    remarks: &mut Vec<Remark>,
) -> Query {
    let rows = BitSet::below(filters.len());
    let found = rows.filter(|row: usize| game.engine.finds(cast.filter, filters[row]));
    let hits = rows.filter(|row: usize| found.contains(setup.rows[row].state_of.unwrap_or(row)));
    if hits != found {
        remarks.push(Remark::Warning(format!(
            "the query {} now also finds {}, because a query finds a layer in all its states. If that is wrong, \
             make a layer of each such state, with `layers add --like`.",
            quoted(&cast.name),
            abridged((hits - found).iter().map(|row| quoted(&setup.rows[row].name)).collect())
        )));
    }
    Query {
        name: cast.name.clone(),
        hits,
        finds_more: hits != found,
        wants_all: is_all_but_some(cast.filter.mask, game.owned_bits()),
    }
}
