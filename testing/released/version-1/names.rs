#![deny(warnings)]

mod collision {
    include!("out.rs");

    // A game's own items, which a new generated name would clash with.
    pub struct Layers;
    pub struct Team;
    pub fn pair() {}
    impl Layer {
        pub fn is_sensor(self) {}
        pub fn collides_with(self) {}
        pub fn team(self) {}
    }
    impl Filter {
        pub fn blocks(self) {}
        pub fn without(self) {}
    }
    impl Default for Layer {
        fn default() -> Self {
            Self::Coin
        }
    }
    impl From<Layer> for Filter {
        fn from(layer: Layer) -> Self {
            layer.filter()
        }
    }
}

use std::fmt::{Debug, Display};
use std::hash::Hash;

use collision::{Filter, Group, GroupRange, Layer, ParseLayerError, QueryFilter, group, query, set, state};

fn value<T: Copy + Debug + Eq + Hash + Send + Sync>(_: T) {}
fn ordered<T: Ord + Display>(_: T) {}
fn error<T: Copy + Eq + std::error::Error>(_: T) {}

const PLAYER: Filter = Filter { category_bits: 0x4_u16, mask_bits: 0xFF_u16, group_index: 0_i16 };
const CLIMBABLE: QueryFilter = QueryFilter { category_bits: 0xFFFF_u16, mask_bits: 0x200_u16 };
const ALL: [Layer; 10] = Layer::ALL;
const GROUND: &[Layer] = set::GROUND;
const RAGDOLL: GroupRange = group::RAGDOLL;
const SECOND: Option<Group> = RAGDOLL.instance(1_usize);
const FACTS: (bool, bool, usize, i16) =
    (PLAYER.collides_with(collision::COIN), CLIMBABLE.hits(PLAYER), RAGDOLL.instances(), group::WALKERS.index());
const NAMES: (&str, Option<Filter>, Option<Layer>) = (Layer::Coin.name(), Filter::named("player"), Layer::from_category(4));
const SWAPPED: Filter = state::PLAYER_DASHING.with_group_of(Layer::Player.filter().with_group(group::WALKERS));

fn main() {
    assert_eq!((PLAYER, CLIMBABLE), (collision::PLAYER, query::CLIMBABLE));
    assert_eq!((ALL[2], ALL[2] as u8, GROUND), (Layer::Player, 2, &[Layer::Terrain, Layer::Platform][..]));
    assert_eq!((SECOND.map(Group::index), FACTS), (Some(-3), (true, false, 200, -1)));
    assert_eq!(NAMES, ("coin", Some(PLAYER), Some(Layer::Player)));
    assert_eq!(SWAPPED, Filter { category_bits: 4, mask_bits: 0xC7, group_index: -1 });
    let parsed: Result<Layer, ParseLayerError> = "nobody".parse();
    error(parsed.unwrap_err());
    let _ = (value(PLAYER), value(CLIMBABLE), value(ALL), value(RAGDOLL), value(group::WALKERS), ordered(ALL[0]));

    let layer = Layer::default();
    let _ = (collision::Layers, collision::Team, collision::pair(), layer.is_sensor(), layer.collides_with(), layer.team());
    let _ = (Filter::from(layer).blocks(), PLAYER.without());
}
