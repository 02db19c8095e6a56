//! Each kind of thing that a [`View`](super::View) lists.

use crate::base::bitset::{FilterSet, LayerSet};
use crate::base::engine::{Filter, GroupRule};
use crate::base::id::{FilterId, LayerId, QueryId, TeamId};
use crate::base::response::Response;
use crate::declare::Declared;

/// A layer or a state.
#[derive(Clone, Copy)]
pub struct FilterItem<'a, N = Filter> {
    pub id: FilterId,
    pub name: &'a str,
    pub doc: Option<&'a str>,
    /// For a layer, its own id. For a state, the id of its layer.
    pub layer: LayerId,
    /// The fixed group that this filter is in.
    pub group: Option<&'a str>,
    /// The layers that this filter collides with.
    pub partners: LayerSet,
    /// The layers and states that this filter collides with.
    pub meets: FilterSet,
    /// The layers that this filter does not block if it meets them. For a sensor, that is every layer.
    pub passes: LayerSet,
    pub is_sensor: bool,
    /// Whether game code sets the sensor flag of each shape. Such a layer counts as solid.
    pub is_mixed: bool,
    pub copy: Option<CopyItem<'a>>,
    /// The solver groups, if the engine has them and the file needs them.
    pub solver: Option<Filter>,
    pub numbers: N,
}

impl<'a, N> FilterItem<'a, N> {
    /// The name as the file declares it. For a team's copy, that name does not include the team.
    pub fn written(&self) -> &'a str {
        self.copy.map_or(self.name, |copy| copy.of)
    }

    pub fn is_state(&self) -> bool {
        self.id != self.layer.into()
    }

    pub fn response_to(&self, layer: LayerId) -> Response {
        Response::of(self.partners.contains(layer), self.passes.contains(layer))
    }

    /// The layers that this filter meets and does not block.
    pub fn overlaps(&self) -> LayerSet {
        self.partners & self.passes
    }
}

/// The declaration from which a team's copy of a layer, a state or a query was made.
#[derive(Clone, Copy, PartialEq)]
pub struct CopyItem<'a> {
    pub team: TeamId,
    pub team_name: &'a str,
    /// The declared name.
    pub of: &'a str,
}

#[derive(Clone, Copy)]
pub struct GroupItem<'a, N = Indexes> {
    pub name: &'a str,
    pub doc: Option<&'a str>,
    pub rule: GroupRule,
    /// Empty for a run-time group.
    pub members: LayerSet,
    /// `None` for a group that is not a range.
    pub instances: Option<i64>,
    pub numbers: N,
}

/// Instance n has the index `first + n * step`.
#[derive(Clone, Copy)]
pub struct Indexes {
    pub first: i32,
    pub step: i32,
}

#[derive(Clone, Copy)]
pub struct QueryItem<'a, N = Filter> {
    pub id: QueryId,
    pub copy: Option<CopyItem<'a>>,
    pub name: &'a str,
    pub doc: Option<&'a str>,
    /// The layer or state that the query moves.
    pub mover: Option<FilterId>,
    pub hits: LayerSet,
    pub numbers: N,
}

/// A per-team layer, state or query.
pub struct Family<'a> {
    /// The declared name.
    pub name: &'a str,
    pub doc: Option<&'a str>,
    /// The copies' names, in the order of the teams.
    pub copies: Vec<&'a str>,
}

pub(super) fn families<'a>(declarations: impl Iterator<Item = &'a Declared>) -> Vec<Family<'a>> {
    let mut families: Vec<Family<'a>> = Vec::new();
    for declared in declarations {
        let Some(copy) = &declared.copy else { continue };
        match families.last_mut().filter(|last| last.name == copy.of) {
            Some(family) => family.copies.push(&declared.name),
            None => families.push(Family {
                name: &copy.of,
                doc: declared.doc.as_deref(),
                copies: vec![&declared.name],
            }),
        }
    }
    families
}

#[derive(Clone, Copy)]
pub struct SetItem<'a> {
    pub name: &'a str,
    pub layers: LayerSet,
}
