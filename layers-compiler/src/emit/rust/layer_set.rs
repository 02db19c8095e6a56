//! The `Layers` set, and the function `pair`, which puts the two objects of a contact in a given order.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::{Writer, ident};

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let operators = [
        operator(["BitOr", "bitor"], ["BitOrAssign", "bitor_assign"], "union"),
        operator(["BitAnd", "bitand"], ["BitAndAssign", "bitand_assign"], "intersection"),
        operator(["Sub", "sub"], ["SubAssign", "sub_assign"], "difference"),
    ];
    [layers(w), iteration(), conversions()].into_iter().chain(operators).chain([debug(), pair()]).collect()
}

fn layers(w: &Writer<'_>) -> TokenStream {
    let (positions, all) = (&w.positions_type, w.positions(w.view.all_layers()));
    quote! {
        /// A set of layers. The set stores the positions of the layers and not their categories, so packing
        /// does not affect it.
        ///
        /// You can convert a layer, a `set::` slice or a per-team constant into a `Layers`.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct Layers {
            positions: #positions,
        }

        #[allow(dead_code)]
        impl Layers {
            /// The empty set.
            #[must_use]
            pub const fn empty() -> Self {
                Self { positions: 0 }
            }

            /// The set of all layers.
            #[must_use]
            pub const fn all() -> Self {
                Self { positions: #all }
            }

            /// The set of the given layers.
            #[must_use]
            pub const fn of(mut layers: &[Layer]) -> Self {
                let mut positions = 0;
                while let [layer, rest @ ..] = layers {
                    positions |= 1 << *layer as u32;
                    layers = rest;
                }
                Self { positions }
            }

            /// The layers that are in either set. The same as `|`, but usable in constants.
            #[must_use]
            pub const fn union(self, other: Self) -> Self {
                Self { positions: self.positions | other.positions }
            }

            /// The layers that are in both sets. The same as `&`, but usable in constants.
            #[must_use]
            pub const fn intersection(self, other: Self) -> Self {
                Self { positions: self.positions & other.positions }
            }

            /// The layers that are in this set and not in `other`. The same as `-`, but usable in constants.
            #[must_use]
            pub const fn difference(self, other: Self) -> Self {
                Self { positions: self.positions & !other.positions }
            }

            /// The layers that are not in this set. The same as `!`, but usable in constants.
            #[must_use]
            pub const fn complement(self) -> Self {
                Self::all().difference(self)
            }

            /// The number of layers in the set.
            #[must_use]
            pub const fn len(self) -> usize {
                self.positions.count_ones() as usize
            }

            /// Whether the set is empty.
            #[must_use]
            pub const fn is_empty(self) -> bool {
                self.positions == 0
            }

            /// Whether the set contains all of `layers`.
            #[must_use]
            pub fn contains(self, layers: impl ::core::convert::Into<Self>) -> bool {
                layers.into().difference(self).is_empty()
            }

            /// Whether the set contains any of `layers`.
            #[must_use]
            pub fn intersects(self, layers: impl ::core::convert::Into<Self>) -> bool {
                !(self & layers).is_empty()
            }

            /// Adds `layers`.
            pub fn insert(&mut self, layers: impl ::core::convert::Into<Self>) {
                *self |= layers;
            }

            /// Removes `layers`.
            pub fn remove(&mut self, layers: impl ::core::convert::Into<Self>) {
                *self -= layers;
            }

            /// The layers of the set, in the order of the layer file.
            #[must_use]
            pub const fn iter(self) -> LayersIter {
                LayersIter { rest: self }
            }

            const fn holds(self, layer: Layer) -> bool {
                self.intersection(Self::of(&[layer])).positions != 0
            }
        }
    }
}

fn iteration() -> TokenStream {
    quote! {
        /// The layers of a set, from `Layers::iter`.
        #[derive(Clone, Debug)]
        pub struct LayersIter {
            rest: Layers,
        }

        impl ::core::iter::Iterator for LayersIter {
            type Item = Layer;

            fn next(&mut self) -> ::core::option::Option<Layer> {
                let layer = *Layer::ALL.get(self.rest.positions.trailing_zeros() as usize)?;
                self.rest.remove(layer);
                ::core::option::Option::Some(layer)
            }

            fn size_hint(&self) -> (usize, ::core::option::Option<usize>) {
                (self.rest.len(), ::core::option::Option::Some(self.rest.len()))
            }
        }

        impl ::core::iter::IntoIterator for Layers {
            type Item = Layer;
            type IntoIter = LayersIter;

            fn into_iter(self) -> LayersIter {
                self.iter()
            }
        }

        impl ::core::iter::FromIterator<Layer> for Layers {
            fn from_iter<I: ::core::iter::IntoIterator<Item = Layer>>(layers: I) -> Self {
                ::core::iter::Iterator::fold(layers.into_iter(), Self::empty(), |set, layer| set | layer)
            }
        }
    }
}

fn conversions() -> TokenStream {
    quote! {
        impl ::core::convert::From<Layer> for Layers {
            fn from(layer: Layer) -> Self {
                Self::of(&[layer])
            }
        }

        impl ::core::convert::From<&[Layer]> for Layers {
            fn from(layers: &[Layer]) -> Self {
                Self::of(layers)
            }
        }

        impl<const COUNT_: usize> ::core::convert::From<[Layer; COUNT_]> for Layers {
            fn from(layers: [Layer; COUNT_]) -> Self {
                Self::of(&layers)
            }
        }

        impl<Other: ::core::convert::Into<Layers>> ::core::ops::BitOr<Other> for Layer {
            type Output = Layers;

            fn bitor(self, other: Other) -> Layers {
                Layers::of(&[self]).union(other.into())
            }
        }

        impl ::core::ops::Not for Layer {
            type Output = Layers;

            fn not(self) -> Layers {
                Layers::of(&[self]).complement()
            }
        }

        impl ::core::ops::Not for Layers {
            type Output = Self;

            fn not(self) -> Self {
                self.complement()
            }
        }
    }
}

/// Implements an operator and its assigning form, such as `|` and `|=`. Each is given as a trait and a
/// method. Both call the same method of `Layers`.
fn operator(binary: [&str; 2], assigning: [&str; 2], by: &str) -> TokenStream {
    let ([binary_trait, method], [assign_trait, assign]) = (binary.map(ident), assigning.map(ident));
    let by = ident(by);
    quote! {
        impl<Other: ::core::convert::Into<Self>> ::core::ops::#binary_trait<Other> for Layers {
            type Output = Self;

            fn #method(self, other: Other) -> Self {
                self.#by(other.into())
            }
        }

        impl<Other: ::core::convert::Into<Self>> ::core::ops::#assign_trait<Other> for Layers {
            fn #assign(&mut self, other: Other) {
                *self = self.#by(other.into());
            }
        }
    }
}

fn debug() -> TokenStream {
    quote! {
        impl ::core::fmt::Debug for Layers {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let mut separator = "";
                f.write_str("Layers(")?;
                for layer in *self {
                    f.write_str(::core::mem::replace(&mut separator, " | "))?;
                    ::core::fmt::Debug::fmt(&layer, f)?;
                }
                f.write_str(")")
            }
        }
    }
}

fn pair() -> TokenStream {
    quote! {
        /// Puts the two objects of a contact in order: the object on a layer of `first`, and then the object
        /// on a layer of `second`. Returns `None` if the objects are not on such layers.
        ///
        /// Engines report the two objects of a contact in any order. If both orders match, the given order is
        /// kept.
        #[must_use]
        #[allow(dead_code)]
        pub fn pair<Thing>(
            first: impl ::core::convert::Into<Layers>,
            second: impl ::core::convert::Into<Layers>,
            a: (Layer, Thing),
            b: (Layer, Thing),
        ) -> ::core::option::Option<(Thing, Thing)> {
            let (first, second) = (first.into(), second.into());
            if first.holds(a.0) && second.holds(b.0) {
                ::core::option::Option::Some((a.1, b.1))
            } else if first.holds(b.0) && second.holds(a.0) {
                ::core::option::Option::Some((b.1, a.1))
            } else {
                ::core::option::Option::None
            }
        }
    }
}
