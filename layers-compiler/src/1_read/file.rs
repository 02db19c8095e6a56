//! The layer file as it is written. The doc comments are an editor's hover text.

pub use super::table::Entries;
use super::table::table;
use super::value::{Field, FromToml, Names, Reader, Value};
use crate::base::diagnostic::Level;
use crate::base::engine::{Engine, GroupRule};

table! {
    /// Says what collides with what. `layers` compiles it into collision filters.
    #[cfg_attr(feature = "_tools", schemars(title = "Layer file", extend("required" = ["layers"])))]
    File("a layer file") {
        /// The version of the file format.
        #[cfg_attr(feature = "_tools", schemars(range(min = 1, max = super::FORMAT_VERSION)))]
        version: i64,
        /// The physics engine that the numbers are for. The default is "box2d-2", with 16 categories.
        engine: &'static Engine,
        /// Use only this many of the engine's low bits.
        #[cfg_attr(feature = "_tools", schemars(range(min = 1, max = 64)))]
        max_bits: i64,
        /// Let layers share bits when there are too many for one bit each.
        pack: bool,
        /// The kinds of thing in the game: a list of names, or a section for each.
        layers: Layers,
        /// Names for lists of layers, used as "@name". They cost no bits.
        sets: Entries<Names>,
        /// Which layers collide. A pair works in both directions.
        pairs: Pairs,
        /// Narrower filters for a layer, to swap in while the game runs. They cost no bits.
        states: Entries<State>,
        /// Shapes that never, or always, collide with each other, whatever the pairs say.
        groups: Entries<Group>,
        /// Filters for ray casts and overlap tests.
        queries: Entries<Query>,
        /// What to do about each kind of warning.
        #[cfg_attr(feature = "_tools", schemars(schema_with = "super::schema::lints"))]
        lints: Entries<Level>,
    }
}

table! {
    /// One kind of thing in the game.
    Layer("a layer") {
        /// A description, shown in generated code and reports.
        doc: String,
        /// Keep this layer on this bit, counted from 0.
        #[cfg_attr(feature = "_tools", schemars(range(min = 0, max = 63)))]
        bit: i64,
        /// Layers that this one collides with; other rules can add to them. An empty list ignores "*".
        collides_with: Names,
        /// What this layer passes through.
        ignores: Names,
    }
}

table! {
    /// Naming a layer beats a set, which beats "*". Between equals, ignore wins. A pair with no rule does not collide.
    Pairs("[pairs]") {
        /// Pairs that collide. Keys and values are a layer, an "@set" or "*".
        collide: Entries<Names>,
        /// Pairs that pass through each other. Keys and values are a layer, an "@set" or "*".
        ignore: Entries<Names>,
    }
}

table! {
    /// A layer's filter with some of its partners dropped.
    #[cfg_attr(feature = "_tools", schemars(extend("required" = ["layer"])))]
    State("a state") {
        /// A description, shown in generated code and reports.
        doc: String,
        /// The layer that this is a state of.
        layer: String,
        /// Keep only these of the layer's partners.
        only: Names,
        /// Drop these of the layer's partners.
        ignores: Names,
    }
}

table! {
    /// A fixed group if it has `members`; otherwise one that game code hands out.
    #[cfg_attr(feature = "_tools", schemars(extend(
        "required" = ["rule"],
        "not" = {"required": ["members", "instances"]},
    )))]
    Group("a group") {
        /// A description, shown in generated code and reports.
        doc: String,
        /// Whether shapes in the same group "never" or "always" collide.
        rule: GroupRule,
        /// The layers whose shapes are all in this group.
        members: Names,
        /// How many separate groups game code can hand out, such as one for each ragdoll.
        #[cfg_attr(feature = "_tools", schemars(range(min = 1)))]
        instances: i64,
        /// Keep this group index: negative for "never", positive for "always".
        index: i64,
    }
}

table! {
    /// What a ray cast or an overlap test finds.
    #[cfg_attr(feature = "_tools", schemars(extend("required" = ["hits"])))]
    Query("a query") {
        /// A description, shown in generated code and reports.
        doc: String,
        /// The layers that it finds, in all their states.
        hits: Names,
        /// Layers to take out of `hits`.
        ignores: Names,
    }
}

/// A list of names, or a table of layers.
#[derive(Debug)]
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
}
