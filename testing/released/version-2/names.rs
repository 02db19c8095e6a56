#![deny(warnings)]
mod collision {
    include!("out.rs");
}
use collision::*;

fn show(label: &str, filter: Filter) {
    println!("{label} {} {} {}", filter.category_bits, filter.mask_bits, filter.group_index);
}

// Names that a later release must leave to the game.
#[allow(dead_code)]
impl Filter {
    fn apply(self) {}
    fn bundle(self) {}
    fn moves(self) {}
}

fn main() {
    let limb = RED_UNIT.with_group(group::RAGDOLL.instance(3).unwrap());
    show("unit", UNIT.of(Team::Blue));
    show("shot", Filter::named("red_shot").unwrap());
    show("dashing", state::DASHING.of(Team::Red).with_group_of(limb));
    let aim: QueryFilter = query::AIM.of(Team::Red);
    println!("aim {} {} {} {}", aim.category_bits, aim.mask_bits, aim.hits(BLUE_UNIT), aim.hits(RED_UNIT));
    println!("loot {} {} {}", LOOT.collides_with(RED_UNIT), LOOT.blocks(RED_UNIT), LOOT.blocks(WALL));
    let layer = Layer::from_category(BLUE_SHOT.category_bits).unwrap();
    println!("layer {layer} {} {}", layer.team().unwrap(), group::SHOTS.index());
    println!("water {} {}", WATER.is_sensor(), set::SCENERY.contains(&Layer::Water));

    let mut cover: Layers = Layer::Wall | set::SCENERY;
    cover.insert(UNIT);
    cover.remove(Layer::Water);
    let iterator: LayersIter = cover.iter();
    assert_eq!(iterator.collect::<Layers>(), Layers::of(&[Layer::Wall, Layer::RedUnit, Layer::BlueUnit]));
    assert!(cover.contains(UNIT) && cover.intersects(set::SCENERY) && cover.len() == 3 && !cover.is_empty());
    assert_eq!(cover.union(cover.complement()), Layers::all().difference(Layers::empty()));
    assert_eq!((cover & Layer::Wall) - Layer::Wall, cover.intersection(!cover));
    assert_eq!(pair(UNIT, Layer::Loot, (Layer::Loot, 1), (Layer::RedUnit, 2)), Some((2, 1)));
    assert_eq!(RED_UNIT.without(SHOT), RED_UNIT.and(state::RED_DASHING));
    assert_eq!(QueryFilter::hitting(cover).without(UNIT).with(Layer::BlueUnit), query::RED_AIM);
    assert_eq!(QueryFilter::named("red_aim"), Some(aim));
    assert!(Layer::Water.is_sensor() && Layer::default().collides_with(Layer::Loot));
    let (unknown, units): (Result<Team, ParseTeamError>, PerTeam<Filter>) = ("gold".parse(), UNIT);
    assert!(unknown.is_err() && Team::ALL[0].name() == "red" && units.of(Team::Red) == Layer::RedUnit.into());
}
