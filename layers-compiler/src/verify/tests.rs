use super::*;
use crate::base::diagnostic::Warnings;
use crate::base::document::Document;
use crate::base::id::Id;
use crate::pipeline::run;

const FILE: &str = r#"
        engine = "box2d-3"
        max_bits = 8
        [layers]
        wall = {}
        ghost = { bit = 3 }
        hero = {}
        [pairs.collide]
        hero = ["wall", "hero"]
        [states.dashing]
        layer = "hero"
        ignores = "hero"
        [groups]
        walls = { rule = "never", members = "wall", index = -1 }
        ragdoll = { rule = "never", instances = 5 }
        [queries.look]
        hits = "ghost"
    "#;

/// Applies `damage` to numbers that were computed on paper, and verifies the result.
fn check(damage: impl FnOnce(&mut Assignment)) -> Result<(), String> {
    let run = run(&Document::new("test", FILE.as_bytes()), Warnings::Pass);
    let filters = [(0x1, 0x2, -1), (0x8, 0x80, 0), (0x2, 0x3, 0), (0x2, 0x1, 0)];
    let mut numbers = Assignment {
        filters: filters
            .map(|(category, mask, group)| Filter { category, mask, group })
            .into_iter()
            .collect(),
        group_indexes: vec![-1, -2].into(),
        queries: vec![Filter { category: 0xFF, mask: 0x8, group: 0 }].into(),
        solver: None,
        packed: false,
        spare_bit: Some(7),
    };
    damage(&mut numbers);
    verify(run.analysis.unwrap(), numbers).map(drop)
}

#[test]
fn accepts_right_numbers() {
    assert_eq!(check(|_| {}), Ok(()));
}

#[test]
fn refuses_wrong_numbers() {
    type Damage = fn(&mut Assignment);
    let cases: [(Damage, &str); 16] = [
        (|n| n.filters[Id::at(0)].mask = 0, "`wall` and `hero` get the wrong answer"),
        (|n| n.filters[Id::at(3)].mask = 0x3, "`hero` and `dashing` get the wrong answer"),
        (|n| n.filters[Id::at(0)].mask = 0x3, "`wall` and `wall` get the wrong answer"),
        (|n| n.filters[Id::at(2)].group = -1, "`wall` and `hero` get the wrong answer"),
        (|n| n.filters[Id::at(1)].category = 0, "`ghost` has no category"),
        (|n| n.filters[Id::at(1)].category = 0x1, "`ghost` has another layer's category"),
        (|n| n.filters[Id::at(1)].category = 0x10, "`ghost` is not the only layer on bit 3"),
        (|n| n.filters[Id::at(1)].mask = 0x100, "`ghost` uses bits outside `max_bits`"),
        (|n| n.filters[Id::at(1)].mask = 0, "the query `look` gets the wrong answer for `ghost`"),
        (|n| n.queries[Id::at(0)].mask = 0x9, "the query `look` gets the wrong answer for `wall`"),
        (|n| n.queries[Id::at(0)].category = 0x7F, "the query `look` gets the wrong answer for `ghost`"),
        (|n| n.group_indexes[Id::at(1)] = -1, "the group `ragdoll` has a wrong index"),
        (|n| n.group_indexes[Id::at(1)] = 2, "the group `ragdoll` has a wrong index"),
        (|n| n.group_indexes[Id::at(1)] = i32::MIN, "the group `ragdoll` has a wrong index"),
        (|n| n.filters[Id::at(1)].group = -3, "`ghost` has a group index that it should not have"),
        (|n| n.queries = Vec::new().into(), "numbers are missing"),
    ];
    for (damage, reason) in cases {
        assert_eq!(check(damage), Err(reason.to_owned()));
    }
}

/// Applies `damage` to numbers for `wall`, `unit` and `loot` that were computed on paper, and verifies the
/// result.
fn check_overlaps(settings: &str, damage: impl FnOnce(&mut Assignment)) -> Result<(), String> {
    let file = format!(
        "version = 2\n{settings}\nlayers = ['wall', 'unit', 'loot']\npairs.collide.wall = ['unit', \
         'loot']\npairs.overlap.loot = 'unit'"
    );
    let filters = |numbers: [(u64, u64); 3]| {
        numbers.map(|(category, mask)| Filter { category, mask, group: 0 }).to_vec()
    };
    let mut numbers = Assignment {
        filters: filters([(1, 6), (2, 5), (4, 3)]).into(),
        group_indexes: Vec::new().into(),
        queries: Vec::new().into(),
        solver: settings.contains("rapier").then(|| filters([(1, 2), (2, 1), (2, 1)]).into()),
        packed: false,
        spare_bit: None,
    };
    damage(&mut numbers);
    verify(run(&Document::new("test", file.as_bytes()), Warnings::Pass).analysis.unwrap(), numbers).map(drop)
}

#[test]
fn refuses_wrong_solver_groups() {
    let with_mask = |layer: usize, mask| {
        check_overlaps("engine = 'rapier'", |n| {
            n.solver.as_mut().unwrap().get_mut(layer).unwrap().mask = mask
        })
    };
    assert_eq!(with_mask(1, 1), Ok(()));
    assert_eq!(with_mask(0, 1).unwrap_err(), "`wall` and `unit` get the wrong solver groups");
    let solid = check_overlaps("engine = 'rapier'", |n| {
        n.solver.as_mut().unwrap().iter_mut().for_each(|it| it.mask = 3)
    });
    assert_eq!(solid.unwrap_err(), "`unit` and `loot` get the wrong solver groups");
    assert_eq!(
        check_overlaps("engine = 'rapier'", |n| n.solver = None).unwrap_err(),
        "solver groups are missing, or are present where they are not needed"
    );
}

#[test]
fn refuses_a_wrong_default() {
    let planck = "engine = 'planck'\ndefault_layer = 'wall'";
    assert_eq!(check_overlaps(planck, |_| {}), Ok(()));
    // Every pair is still right, but planck's default mask ends at bit 15.
    let moved = check_overlaps(planck, |n| {
        n.filters[Id::at(2)].category = 1 << 16;
        n.filters.iter_mut().take(2).for_each(|filter| filter.mask ^= 4 | 1 << 16);
    });
    assert_eq!(moved.unwrap_err(), "`loot` and a shape with no filter get the wrong answer");
    // In Rapier, a shape with no filter meets `wall`, but `wall` does not meet itself.
    let rapier = check_overlaps("engine = 'rapier'\ndefault_layer = 'wall'", |_| {});
    assert_eq!(rapier.unwrap_err(), "`wall` and a shape with no filter get the wrong answer");
}
