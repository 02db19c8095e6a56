//! The crates that `with` can name. To add a crate, add a row to [`CRATES`] and a function that generates its
//! code.
//!
//! In the generated code, the crate is called `dependency`. Its types keep their own names, which rustdoc
//! shows.

mod avian;
mod bevy;
mod box2d;
mod rapier;
mod serde;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::writer::{Writer, ident};
use crate::base::engine::{AVIAN, BOX2D_2, BOX2D_3, Engine, RAPIER};
use crate::view::View;

pub(super) struct Crate {
    pub name: &'static str,
    pub role: CrateRole,
}

#[derive(Clone, Copy)]
pub(super) enum CrateRole {
    Serde,
    Bevy,
    /// This is not a crate. The option makes `Filter` a Bevy component.
    BevyComponent,
    Physics(&'static Physics),
}

pub(super) struct Physics {
    pub engine: &'static Engine,
    /// The path of the crate's own filter type, from the crate's root.
    filter_type: &'static [&'static str],
    /// Generates the conversions of filters and queries, given the crate's filter type.
    conversions: fn(&TokenStream) -> TokenStream,
    /// Generates extra code for a file in which each layer has its own bit. The code needs `Layer` to have a
    /// default.
    unpacked: Option<fn() -> TokenStream>,
    /// Generates the code that lets `Filter::apply_to` take types of this crate. Returns `None` if there is
    /// no such type for this file.
    targets: fn(View<'_>) -> Option<TokenStream>,
    /// Whether a file with `events = true` gets `event_pair` for this crate.
    has_event_pairs: bool,
    /// Turns events on for `entity`, which is an `EntityWorldMut`, given the name of the plugin's crate.
    entity_events: Option<fn(&Ident) -> TokenStream>,
    /// The Bevy components that a filter converts into.
    components: &'static [&'static str],
}

const BOX2D_RS: Physics = Physics {
    engine: &BOX2D_2,
    filter_type: &["b2_fixture", "B2filter"],
    conversions: box2d::filter_conversions,
    unpacked: None,
    targets: |_| None,
    has_event_pairs: false,
    entity_events: None,
    components: &[],
};
const BOXDD: Physics = Physics {
    engine: &BOX2D_3,
    filter_type: &["Filter"],
    conversions: box2d::boxdd,
    targets: box2d::boxdd_targets,
    ..BOX2D_RS
};
const PLAIN_RAPIER: Physics = Physics {
    engine: &RAPIER,
    filter_type: &["geometry", "InteractionGroups"],
    conversions: rapier::plain,
    targets: rapier::targets,
    has_event_pairs: true,
    ..BOX2D_RS
};
const BEVY_RAPIER: Physics = Physics {
    engine: &RAPIER,
    filter_type: &["geometry", "CollisionGroups"],
    conversions: rapier::for_bevy,
    entity_events: Some(rapier::entity_events),
    components: &["CollisionGroups", "SolverGroups"],
    ..BOX2D_RS
};
const BEVY_AVIAN: Physics = Physics {
    engine: &AVIAN,
    filter_type: &["prelude", "CollisionLayers"],
    conversions: avian::conversions,
    unpacked: Some(avian::physics_layer),
    entity_events: Some(avian::entity_events),
    components: &["CollisionLayers"],
    ..BOX2D_RS
};

pub(super) static CRATES: [Crate; 11] = [
    Crate { name: "serde", role: CrateRole::Serde },
    Crate { name: "box2d_rs", role: CrateRole::Physics(&BOX2D_RS) },
    Crate { name: "boxdd", role: CrateRole::Physics(&BOXDD) },
    Crate { name: "rapier2d", role: CrateRole::Physics(&PLAIN_RAPIER) },
    Crate { name: "rapier3d", role: CrateRole::Physics(&PLAIN_RAPIER) },
    Crate { name: "bevy_rapier2d", role: CrateRole::Physics(&BEVY_RAPIER) },
    Crate { name: "bevy_rapier3d", role: CrateRole::Physics(&BEVY_RAPIER) },
    Crate { name: "avian2d", role: CrateRole::Physics(&BEVY_AVIAN) },
    Crate { name: "avian3d", role: CrateRole::Physics(&BEVY_AVIAN) },
    Crate { name: "bevy", role: CrateRole::Bevy },
    Crate { name: "bevy_component", role: CrateRole::BevyComponent },
];

impl Crate {
    /// Finds a crate by its name, with `_` as in Rust or with `-` as in `Cargo.toml`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.replace('-', "_");
        CRATES.iter().find(|known| known.name == name)
    }

    fn physics(&self) -> Option<&'static Physics> {
        match self.role {
            CrateRole::Physics(physics) => Some(physics),
            CrateRole::Serde | CrateRole::Bevy | CrateRole::BevyComponent => None,
        }
    }

    /// The Bevy components that a filter converts into. Empty unless it is a physics plugin.
    pub fn components(&self) -> &'static [&'static str] {
        self.physics().map_or(&[], |physics| physics.components)
    }

    pub fn takes_filters(&self, view: View<'_>) -> bool {
        matches!(self.role, CrateRole::Bevy)
            || self.physics().is_some_and(|physics| (physics.targets)(view).is_some())
    }

    fn has_event_pairs(&self) -> bool {
        self.physics().is_some_and(|physics| physics.has_event_pairs)
    }

    /// `span` is where the user named the crate. If the crate is not a dependency, rustc reports the error
    /// there.
    fn impls(&self, w: &Writer<'_>, all: &[&Self], span: Span) -> TokenStream {
        let impls = match self.role {
            CrateRole::Serde => serde::impls(w),
            CrateRole::Bevy => bevy::impls(all, w.view),
            CrateRole::BevyComponent => return bevy::insert_hook(),
            CrateRole::Physics(physics) => {
                let path = physics.filter_type.iter().copied().map(ident);
                let theirs = quote!(dependency #(::#path)*);
                let (filters, layers) = ((physics.conversions)(&theirs), layer_conversions(&theirs));
                let unpacked = if w.view.may_pack() { None } else { physics.unpacked.map(|write| write()) };
                let targets = (physics.targets)(w.view);
                let events = self.has_event_pairs().then(rapier::contact_event);
                quote!(#filters #targets #layers #unpacked #events)
            }
        };
        let name = Ident::new(self.name, span);
        let import = quote_spanned!(span=> use ::#name as dependency;);
        quote!(const _: () = { #import #impls };)
    }
}

pub(super) fn all(w: &Writer<'_>, crates: &[&Crate], spans: &[Span]) -> TokenStream {
    let unknown_category = has_physics_crate(crates).then(|| unknown_category(w));
    let apply_to = crates.iter().any(|named| named.takes_filters(w.view)).then(|| apply_to(w));
    let event_pair = has_event_pairs(crates).then(rapier::event_pair);
    let impls = crates.iter().zip(spans).map(|(named, &span)| named.impls(w, crates, span));
    quote!(#unknown_category #apply_to #event_pair #(#impls)*)
}

/// What goes on the declaration of `Filter`.
pub(super) fn filter_attributes(crates: &[&Crate]) -> Option<TokenStream> {
    crates.iter().any(|named| matches!(named.role, CrateRole::BevyComponent)).then(bevy::component_attributes)
}

pub(super) fn has_physics_crate(crates: &[&Crate]) -> bool {
    crates.iter().any(|named| named.physics().is_some())
}

pub(super) fn has_event_pairs(crates: &[&Crate]) -> bool {
    crates.iter().any(|named| named.has_event_pairs())
}

/// Avian's `PhysicsLayer` needs `Default`, even if the file names no default layer.
pub(super) fn needs_default(w: &Writer<'_>, crates: &[&Crate]) -> bool {
    !w.view.may_pack()
        && crates.iter().filter_map(|named| named.physics()).any(|physics| physics.unpacked.is_some())
}

fn unknown_category(w: &Writer<'_>) -> TokenStream {
    let bits = &w.bits_type;
    quote! {
        /// The error for a category that belongs to no layer. The shape was not given a filter from the layer
        /// file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct UnknownCategory(#bits);

        impl ::core::fmt::Display for UnknownCategory {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "no collision layer has the category {:#X}", self.0)
            }
        }

        impl ::core::error::Error for UnknownCategory {}
    }
}

fn apply_to(w: &Writer<'_>) -> TokenStream {
    let events = w.view.sets_event_flags().then(|| {
        quote! {
            ///
            /// This method also turns on the engine's collision events. Event flags that were already on stay
            /// on.
        }
    });
    quote! {
        /// The types that `Filter::apply_to` takes. Do not name or implement this trait in game code.
        #[doc(hidden)]
        pub trait Filterable {
            fn take_filter(&mut self, filter: Filter);
        }

        impl<Target: Filterable> Filterable for &mut Target {
            fn take_filter(&mut self, filter: Filter) {
                Target::take_filter(self, filter);
            }
        }

        #[allow(dead_code)]
        impl Filter {
            /// Applies the filter to a collider. This sets which layers the collider meets, which layers it
            /// blocks, and whether it is a sensor. The argument can be a builder, a collider or a Bevy
            /// entity, or a `&mut` to one of these. The method returns its argument.
            #events
            pub fn apply_to<Target: Filterable>(self, mut target: Target) -> Target {
                target.take_filter(self);
                target
            }
        }
    }
}

fn layer_conversions(theirs: &TokenStream) -> TokenStream {
    quote! {
        impl ::core::convert::From<Layer> for #theirs {
            fn from(layer: Layer) -> Self {
                ::core::convert::Into::into(layer.filter())
            }
        }

        impl ::core::convert::TryFrom<#theirs> for Layer {
            type Error = UnknownCategory;

            fn try_from(filter: #theirs) -> ::core::result::Result<Self, UnknownCategory> {
                let filter: Filter = ::core::convert::Into::into(filter);
                Self::from_category(filter.category_bits).ok_or(UnknownCategory(filter.category_bits))
            }
        }
    }
}
