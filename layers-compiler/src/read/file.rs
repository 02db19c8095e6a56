//! The layer file as it is written. The doc comments are an editor's hover text.

use super::key::Key;
pub use super::table::Entries;
use super::table::{Slot, fill, table};
use super::value::{Field, FromToml, Names, Reader, Value, WhichTeam};
use crate::base::diagnostic::Level;
use crate::base::engine::{Engine, GroupRule};

table! {
    /// Says what collides with what. `layers` compiles it into collision filters.
    #[schemars(title = "Layer file", extend("required" = ["layers"]))]
    File("a layer file") {
        /// The version of the file format. The line is optional: 1, 2 and no line all mean the same.
        #[key(setting, no_pairs)]
        #[schemars(range(min = 1, max = super::FORMAT_VERSION))]
        version: i64,
        /// The physics engine that the numbers are for. The default is "box2d-2", with 16 categories.
        #[key(setting, no_pairs)]
        engine: &'static Engine,
        /// Use only this many of the engine's low bits.
        #[key(setting, no_pairs)]
        #[schemars(range(min = 1, max = 64))]
        max_bits: i64,
        /// Let layers share bits when there are too many for one bit each.
        #[key(setting, no_pairs)]
        pack: bool,
        /// Make the generated code turn on the engine's collision events, so that every declared pair is
        /// reported.
        #[key(setting, no_pairs)]
        events: bool,
        /// The layer that a shape with no filter acts as, or false if the game gives every shape a filter.
        #[key(setting, no_pairs, reference)]
        default_layer: DefaultLayer,
        /// The names of the teams, or the number of teams: 3 gives team1, team2 and team3.
        #[key(setting)]
        teams: Teams,
        /// The kinds of object in the game: a list of names, or a section for each layer.
        layers: Layers,
        /// Named lists of layers, used as "@name". A set needs no bit.
        #[key(references, kept_if_empty)]
        sets: Entries<Names>,
        /// Which layers collide. A pair works in both directions.
        pairs: Pairs,
        /// A state is a layer with fewer collisions, which game code can switch to. A state needs no bit.
        states: Entries<State>,
        /// Shapes in the same group never collide, or always collide, whatever the pairs say.
        groups: Entries<Group>,
        /// Filters for ray casts, overlap tests and character controllers.
        queries: Entries<Query>,
        /// What to do about each kind of warning.
        #[key(no_pairs)]
        #[schemars(schema_with = "crate::tooling::schema::lints")]
        lints: Entries<Level>,
    }
}

table! {
    /// One kind of object in the game.
    Layer("a layer") {
        /// A description, shown in generated code and reports.
        #[key(no_pairs)]
        doc: String,
        /// Keep this layer on this bit, counted from 0.
        #[key(no_pairs)]
        #[schemars(range(min = 0, max = 63))]
        bit: i64,
        /// The contacts of a sensor are reported, but a sensor never blocks anything. Write "mixed" if game
        /// code sets the sensor flag of each shape.
        sensor: Sensor,
        /// Make one copy of this layer for each team, named TEAM_LAYER.
        per_team: bool,
        /// The layers that this layer collides with. Other rules can add more layers. An empty list is the
        /// same as `ignores = "*"`.
        #[key(references)]
        collides_with: Names,
        /// The layers that this layer passes through.
        #[key(references)]
        ignores: Names,
    }
}

table! {
    /// A rule that names a layer beats a rule that names a set, and a set beats "*". If two rules are equally
    /// specific, ignore beats overlap, and overlap beats collide. A pair with no rule does not collide.
    Pairs("[pairs]") {
        /// Pairs that collide. Keys and values are a layer, an "@set" or "*".
        #[key(references, rows)]
        collide: Entries<Names>,
        /// Pairs that pass through each other. Keys and values are a layer, an "@set" or "*".
        #[key(references, rows)]
        ignore: Entries<Names>,
        /// Pairs that are reported, but pass through each other. Keys and values are a layer, an "@set" or "*".
        #[key(references, rows)]
        overlap: Entries<Names>,
        /// Rules for two per-team layers of the same team. These rules beat every rule that does not name two
        /// team copies.
        same_team: SameTeam,
    }
}

table! {
    /// Rules that apply only within a team.
    SameTeam("[pairs.same_team]") {
        /// Pairs that collide if both are in the same team.
        #[key(references, rows)]
        collide: Entries<Names>,
        /// Pairs that pass through each other if both are in the same team.
        #[key(references, rows)]
        ignore: Entries<Names>,
        /// Pairs that are reported, but pass through each other, if both are in the same team.
        #[key(references, rows)]
        overlap: Entries<Names>,
    }
}

table! {
    /// A layer with fewer collisions, such as the player during a dash.
    #[schemars(extend("required" = ["layer"]))]
    State("a state") {
        /// A description, shown in generated code and reports.
        #[key(no_pairs)]
        doc: String,
        /// The layer that this state belongs to.
        #[key(reference)]
        layer: String,
        /// The state meets only these layers. Its layer must meet them too.
        #[key(references, kept_if_empty)]
        only: Names,
        /// The state passes through these layers.
        #[key(references)]
        ignores: Names,
    }
}

table! {
    /// A group with `members` is a fixed group. Game code assigns any other group to shapes.
    #[schemars(extend(
        "required" = ["rule"],
        "not" = {"required": ["members", "instances"]},
    ))]
    Group("a group") {
        /// A description, shown in generated code and reports.
        #[key(no_pairs)]
        doc: String,
        /// Whether shapes in the same group "never" or "always" collide.
        rule: GroupRule,
        /// The layers whose shapes are all in this group.
        #[key(references, kept_if_empty)]
        members: Names,
        /// How many separate groups game code can assign, such as one for each ragdoll.
        #[schemars(range(min = 1))]
        instances: i64,
        /// Keep this group index: negative for "never", positive for "always".
        index: i64,
    }
}

table! {
    /// What a ray cast, an overlap test or a character controller finds.
    #[schemars(extend("oneOf" = [{"required": ["hits"]}, {"required": ["moves"]}]))]
    Query("a query") {
        /// A description, shown in generated code and reports.
        #[key(no_pairs)]
        doc: String,
        /// The layers that the query finds, in all their states.
        #[key(references, kept_if_empty)]
        hits: Names,
        /// For a character controller, in place of `hits`: the layer or state that the controller moves. The
        /// query finds the layers that block this layer or state.
        #[key(reference, names_states)]
        moves: String,
        /// The layers that the query does not find.
        #[key(references)]
        ignores: Names,
        /// Make one query for each team. Of the per-team layers, the query finds only those of its "own"
        /// team, or only those of the "others".
        team: WhichTeam,
    }
}

impl Key {
    /// The key that has a plain value or a list at `path`. For an entry such as `sets.foes`, that of its table.
    pub fn at(path: &[&str]) -> Option<Self> {
        File::key_at(path, Self::ROOT)
    }
}

/// Whether `name` is a key that belongs above the first section.
pub fn is_setting(name: &str) -> bool {
    File::KEYS.iter().any(|key| key.setting && key.name == name)
}

/// A list of names, or a table of layers.
pub struct Layers(pub Entries<Layer>);

impl FromToml for Layers {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if value.value.is_table() {
            return Entries::from_toml(value, key, reader).map(Self);
        }
        if value.value.as_array().is_some_and(|items| items.iter().any(|item| item.get_ref().is_table())) {
            let help = "Give each layer a section with its name in the title, like [layers.player].";
            return reader.wrong_type(value, key, "a list of names, or a section for each layer", help);
        }
        let names = Names::from_toml(value, key, reader)
            .filter(|names| !(names.incomplete && names.items.is_empty()))?;
        Some(Self(Entries(names.items.into_iter().map(|name| (name, None)).collect())))
    }

    fn key_at(path: &[&str], key: Key) -> Option<Key> {
        Entries::<Layer>::key_at(path, key)
    }
}

pub enum DefaultLayer {
    Named(String),
    EveryShapeHasAFilter,
}

impl FromToml for DefaultLayer {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if value.value.is_str() {
            return String::from_toml(value, key, reader).map(Self::Named);
        }
        if value.value.as_bool() == Some(false) {
            return Some(Self::EveryShapeHasAFilter);
        }
        let help = "Name the layer that a shape with no filter belongs to, like \"wall\". If the game \
            gives every shape a filter, write false.";
        reader.wrong_type(value, key, "one layer's name, or false", help)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sensor {
    No,
    Yes,
    Mixed,
}

impl FromToml for Sensor {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match value.value.as_bool() {
            Some(true) => Some(Self::Yes),
            Some(false) => Some(Self::No),
            None if value.value.as_str() == Some("mixed") => Some(Self::Mixed),
            None => {
                let help = "Write true or false, without quotes. If only some shapes of the layer are sensors, \
                    write \"mixed\".";
                reader.wrong_type(value, key, "true, false or \"mixed\"", help)
            }
        }
    }
}

pub enum Teams {
    Count(i64),
    Named(Names),
}

impl FromToml for Teams {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if value.value.is_integer() {
            return i64::from_toml(value, key, reader).map(Self::Count);
        }
        if value.value.is_array() || value.value.is_str() {
            return Names::from_toml(value, key, reader).filter(|names| !names.incomplete).map(Self::Named);
        }
        let help = "At the top of the file, write teams = [\"red\", \"blue\"], or teams = 2.";
        reader.wrong_type(value, key, "a list of names, or a number", help)
    }
}
