//! Arcade tests only the pairs that the game passes to `collider` or `overlap`. The choice of call also
//! decides whether a pair blocks.

use layers_compiler::internal::Filter;

use super::{Judgement, Reason, Sides, all};
use crate::answer::Check;
use crate::game::switches::Collider;
use crate::game::{BodyType, Object};

/// One call of `collider` or `overlap` that includes both objects.
#[derive(Clone, Copy)]
pub(super) struct Link<'o> {
    /// The argument of the call that includes the first object.
    pub a: &'o Collider,
    /// The sides whose group filter prevents the test of the pair.
    refusing_groups: Option<Sides>,
    /// The sides that a search of their group does not find.
    misplaced: Option<Sides>,
}

/// If several calls include both objects, returns the call with the strongest result.
pub(super) fn best_link<'o>(a: &'o Object, b: &'o Object) -> Option<Link<'o>> {
    let mut links = Vec::new();
    for own in a.colliders.iter().flatten() {
        for other in b.colliders.iter().flatten().filter(|other| own.is_counterpart_of(other)) {
            let misplaced = Sides::of(is_missed(own, other), is_missed(other, own));
            links.push(Link { a: own, refusing_groups: refusing_groups(a, own, b, other), misplaced });
        }
    }
    let masks_agree = a.filter.masks_agree(b.filter);
    let fails = |link: &Link<'_>| {
        link.refusing_groups.or(link.misplaced).is_some() || !(masks_agree || link.a.is_by_tiles)
    };
    links.into_iter().min_by_key(|link| (fails(link), link.a.is_overlap))
}

/// Of two groups, Arcade goes through the members of the first, and searches only the second.
fn is_missed(own: &Collider, other: &Collider) -> bool {
    own.is_misplaced && !(own.is_first && other.group.is_some())
}

fn refusing_groups(a: &Object, own: &Collider, b: &Object, other: &Collider) -> Option<Sides> {
    let group_filter = |collider: &Collider| collider.group.as_ref().map(|group| group.filter);
    let refuses = |group: Filter, against: Filter| !group.masks_agree(against);
    match (group_filter(own), group_filter(other)) {
        (None, None) => None,
        (Some(group), None) => refuses(group, b.filter).then_some(Sides::A),
        (None, Some(group)) => refuses(group, a.filter).then_some(Sides::B),
        (Some(of_a), Some(of_b)) if refuses(of_a, of_b) => Some(Sides::Both),
        // Each member of the first group is then tested against the second group.
        (Some(_), Some(of_b)) if own.is_first => refuses(of_b, a.filter).then_some(Sides::B),
        (Some(of_a), Some(_)) => refuses(of_a, b.filter).then_some(Sides::A),
    }
}

/// `shapes` and `filters` are the results of the checks that all engines have.
pub(super) fn judge(a: &Object, b: &Object, mut shapes: Reason, mut filters: Reason) -> Judgement {
    let link = best_link(a, b);
    let is_overlap = link.is_some_and(|link| link.a.is_overlap);
    let is_known = a.colliders.is_some() && b.colliders.is_some();
    let events = match link.and_then(|link| link.misplaced) {
        Some(sides) => Reason::Misplaced(sides),
        None => Reason::unless(is_known.then_some(link.is_some()), Reason::NoCollider),
    };
    let is_by_tiles = link.is_some_and(|link| link.a.is_by_tiles);
    if is_by_tiles {
        filters = Reason::NotFiltered;
    }

    // An overlap finds every tile, solid or not.
    let without_tiles = Sides::that(a, b, |layer| layer.switches.has_solid_tiles == Some(false));
    if let Some(sides) = without_tiles
        && !is_overlap
        && !is_by_tiles
        && shapes.passes() != Some(false)
    {
        shapes = Reason::NoSolidTile(sides);
    }
    if let Some(sides) = link.and_then(|link| link.refusing_groups)
        && filters.passes() != Some(false)
    {
        filters = Reason::ArcadeGroupRefuses(sides);
    }
    let bodies = if is_overlap { Reason::Pass(Check::Bodies) } else { check_bodies(a, b) };

    let is_tested = all([shapes.passes(), filters.passes(), events.passes()]);
    Judgement {
        reasons: [shapes, bodies, filters, events].map(Some),
        is_query: false,
        blocks: all([is_tested, bodies.passes(), Some(!is_overlap)]),
        // The callback runs for two immovable bodies too.
        reported: all([is_tested, Some(bodies != Reason::StaticAgainstTiles)]),
    }
}

fn check_bodies(a: &Object, b: &Object) -> Reason {
    let is_a_tilemap = |object: &Object| object.switches.has_solid_tiles.is_some();
    if is_a_tilemap(a) || is_a_tilemap(b) {
        let is_one_dynamic = [a, b].iter().any(|object| object.body == Some(BodyType::Dynamic));
        return Reason::unless(Some(is_one_dynamic), Reason::StaticAgainstTiles);
    }
    let are_immovable = all([a.switches.is_immovable, b.switches.is_immovable]);
    Reason::unless(are_immovable.map(|both| !both), Reason::BothImmovable)
}
