#![doc = include_str!("../README.md")]

mod argument;
mod expand;

/// Compiles a layer file into constants. The path is relative to the crate's `Cargo.toml`.
///
/// Call the macro once, inside its own module: `mod collision { layers_macro::layers!("layers.toml"); }`. The
/// crate is built again when the file changes. A mistake in the file is a compile error with its line and
/// column. A warning appears as the use of a deprecated item that has the name of the lint, because a macro
/// has no other way to warn on stable Rust.
///
/// # What it generates
///
/// For a file with the layers `player` and `coin`, a state, two groups, a query and a set:
///
/// ```text
/// pub const PLAYER: Filter;
/// pub const COIN: Filter;
/// pub mod state { pub const PLAYER_DASHING: Filter; }
/// pub mod group { pub const MONSTERS: Group; pub const RAGDOLL: GroupRange; }
/// pub mod query { pub const LINE_OF_SIGHT: QueryFilter; }
/// pub mod set { pub const FOES: &[Layer]; }
///
/// pub enum Layer { Player, Coin }     // ALL, filter, name, from_category, Display, FromStr
/// pub struct Filter { pub category_bits: u16, pub mask_bits: u16, pub group_index: i16 }
///                                     // named, collides_with, with_group, with_group_of
/// pub struct QueryFilter { pub category_bits: u16, pub mask_bits: u16 }   // hits
/// pub struct Group;                   // index
/// pub struct GroupRange;              // instance, instances
/// pub struct ParseLayerError;
///
/// pub struct Layers;                  // a set: of, contains, iter, | & - !
/// pub fn pair(first, second, (layer_a, a), (layer_b, b)) -> Option<(T, T)>;
/// Layer::{is_sensor, collides_with, default}
/// Filter::{is_sensor, blocks, without, and}
/// QueryFilter::{named, hitting, with, without}
///
/// pub fn event_pair(first, second, event, &colliders) // with `rapier2d` or `rapier3d`
/// pub enum Team { Red, Blue }         // with teams: ALL, name, Display, FromStr, Layer::team
/// pub const UNIT: PerTeam<Filter>;    // of
/// ```
///
/// # Options
///
/// `layers!("layers.toml", with = [serde, rapier2d], derive = [my_game::Inspect])`
///
/// - `with` adds conversions for crates that you depend on: `serde`, `box2d_rs`, `boxdd`, `rapier2d`,
///   `rapier3d`, `bevy_rapier2d`, `bevy_rapier3d`, `avian2d`, `avian3d` and `bevy`. Together with `bevy`,
///   `bevy_component` makes a filter a component, which you can spawn in a tuple.
/// - `derive` adds derive macros to `Layer` and `Team`.
///
/// The integer types depend on the file's `engine`. The code is `no_std`, and the doc of each constant lists
/// the layers that it meets. Methods are `const`, except for methods that take `impl Into<Layers>`.
#[proc_macro]
pub fn layers(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand::expand(input.into()).into()
}
