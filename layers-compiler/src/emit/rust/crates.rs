//! The crates that `with` can name. A new one is a row here and its templates.

use std::fmt::Write as _;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::template::fill;
use super::writer::{Writer, literals, tokens};

pub(super) struct Crate {
    pub name: &'static str,
    /// The engine that it needs, if it is a physics crate.
    pub engine: Option<&'static str>,
    /// The path of its filter type, which the templates call `Theirs`.
    filter: &'static str,
    templates: &'static [&'static str],
    /// More, for a file with one bit to a layer.
    unpacked: &'static str,
    /// Whether `Filter::apply_to` takes some type of this crate.
    takes_filters: bool,
    /// The Bevy components that a filter converts into.
    pub components: &'static [&'static str],
}

const SERDE: &str = "serde";
pub(super) const BEVY: &str = "bevy";

const PLAIN: Crate = Crate {
    name: SERDE,
    engine: None,
    filter: "",
    templates: &[],
    unpacked: "",
    takes_filters: false,
    components: &[],
};
const BOX2D: &str = include_str!("templates/with/box2d.rs.in");
const RAPIER: Crate = Crate {
    name: "rapier2d",
    engine: Some("rapier"),
    filter: "geometry::InteractionGroups",
    templates: &[include_str!("templates/with/rapier.rs.in")],
    takes_filters: true,
    ..PLAIN
};
const BEVY_RAPIER: Crate = Crate {
    name: "bevy_rapier2d",
    engine: Some("rapier"),
    filter: "geometry::CollisionGroups",
    templates: &[include_str!("templates/with/bevy_rapier.rs.in")],
    components: &["CollisionGroups", "SolverGroups"],
    ..PLAIN
};
const AVIAN: Crate = Crate {
    name: "avian2d",
    engine: Some("avian"),
    filter: "prelude::CollisionLayers",
    templates: &[include_str!("templates/with/avian.rs.in")],
    unpacked: include_str!("templates/with/avian_unpacked.rs.in"),
    components: &["CollisionLayers"],
    ..PLAIN
};

pub(super) static CRATES: [Crate; 10] = [
    PLAIN,
    Crate {
        name: "box2d_rs",
        engine: Some("box2d-2"),
        filter: "b2_fixture::B2filter",
        templates: &[BOX2D],
        ..PLAIN
    },
    Crate {
        name: "boxdd",
        engine: Some("box2d-3"),
        filter: "Filter",
        templates: &[BOX2D, include_str!("templates/with/boxdd.rs.in")],
        ..PLAIN
    },
    RAPIER,
    Crate { name: "rapier3d", ..RAPIER },
    BEVY_RAPIER,
    Crate { name: "bevy_rapier3d", ..BEVY_RAPIER },
    AVIAN,
    Crate { name: "avian3d", ..AVIAN },
    Crate { name: BEVY, takes_filters: true, ..PLAIN },
];

impl Crate {
    /// As Rust spells it, or as `Cargo.toml` does.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.replace('-', "_");
        CRATES.iter().find(|known| known.name == name)
    }

    /// `span` is where the user named it, and so where Rust says that it is not a dependency.
    fn impls(&self, w: &Writer<'_>, all: &[&Self], span: Span) -> TokenStream {
        let code = match self.name {
            SERDE => serde(w),
            BEVY => bevy(w, all),
            _ => {
                let unpacked = if w.view.may_pack() { "" } else { self.unpacked };
                let templates =
                    self.templates.concat() + include_str!("templates/with/layer.rs.in") + unpacked;
                format!("use dependency::{} as Theirs;", self.filter) + &fill(w, &templates, &[])
            }
        };
        let (name, code) = (Ident::new(self.name, span), tokens(&code));
        let import = quote_spanned!(span=> use ::#name as dependency;);
        quote!(const _: () = { #import #code };)
    }
}

/// Adds the types that the crates bring to `exports`.
pub(super) fn all(w: &Writer<'_>, crates: &[&Crate], spans: &[Span], exports: &mut String) -> TokenStream {
    let mut shared = String::new();
    if crates.iter().any(|named| named.engine.is_some()) {
        shared += include_str!("templates/with/engine.rs.in");
        *exports += "UnknownCategory,";
    }
    if crates.iter().any(|named| named.takes_filters) {
        shared += include_str!("templates/with/apply.rs.in");
    }
    let mut code = tokens(&fill(w, &shared, &[]));
    for (named, span) in crates.iter().zip(spans) {
        code.extend(named.impls(w, crates, *span));
    }
    code
}

/// Avian's `PhysicsLayer` needs `Default`, even of a file that names no default layer.
pub(super) fn need_default(w: &Writer<'_>, crates: &[&Crate]) -> bool {
    !w.view.may_pack() && crates.iter().any(|named| !named.unpacked.is_empty())
}

fn serde(w: &Writer<'_>) -> String {
    let mut named = String::new();
    for (kind, names) in [("Layer", w.layer_names()), ("Team", w.team_names())] {
        if !names.is_empty() {
            let values = [("Named", kind), ("names", &literals(&names))];
            named += &fill(w, include_str!("templates/with/serde_named.rs.in"), &values);
        }
    }
    fill(w, include_str!("templates/with/serde.rs.in"), &[("named", &named)])
}

fn bevy(w: &Writer<'_>, crates: &[&Crate]) -> String {
    let mut components = String::new();
    for Crate { name, components: kinds, .. } in crates.iter().filter(|named| !named.components.is_empty()) {
        for kind in *kinds {
            _ = write!(
                components,
                "self.insert(<::{name}::prelude::{kind} as ::core::convert::From<Filter>>::from(filter));"
            );
        }
        let sensor = format!("::{name}::prelude::Sensor");
        _ = write!(
            components,
            "if filter.is_sensor() {{ self.insert({sensor}); }} else {{ self.remove::<{sensor}>(); }}"
        );
    }
    let template = include_str!("templates/with/bevy.rs.in");
    let for_entity = |entity| fill(w, template, &[("Entity", entity), ("components", &components)]);
    for_entity("EntityCommands") + &for_entity("EntityWorldMut")
}
