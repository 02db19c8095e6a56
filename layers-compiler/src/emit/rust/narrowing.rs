//! States and queries that are made while the game runs.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::writer::Writer;
use crate::base::bitset::LayerSet;
use crate::base::engine::{GroupRule, low_bits};

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    // If layers may share a bit, then clearing the bits of one layer would remove other layers too.
    if w.view.may_pack() {
        return TokenStream::new();
    }
    [states(w), queries(w)].into_iter().collect()
}

fn states(w: &Writer<'_>) -> TokenStream {
    let (bits, leave_group, keep_findable) = (&w.bits_type, leave_group(w), keep_findable(w));
    quote! {
        #[allow(dead_code)]
        impl Layers {
            fn categories(self) -> #bits {
                ::core::iter::Iterator::fold(self.iter(), 0, |bits, layer| bits | layer.filter().category_bits)
            }
        }

        #[allow(dead_code, clippy::pedantic, clippy::complexity)]
        impl Filter {
            /// A copy of this filter that ignores `layers`, like a state. The copy keeps a group that game
            /// code has set.
            #[must_use]
            pub fn without(self, layers: impl ::core::convert::Into<Layers>) -> Self {
                self.dropping(layers.into().categories())
            }

            /// Combines two states. Returns this filter without the layers that the state `other` ignores.
            #[must_use]
            pub const fn and(self, other: Self) -> Self {
                match Layer::from_category(other.category_bits) {
                    ::core::option::Option::Some(layer) =>
                        self.dropping(layer.filter().mask_bits & !other.mask_bits),
                    ::core::option::Option::None => self.dropping(!other.mask_bits),
                }
            }

            const fn dropping(self, categories: #bits) -> Self {
                let mask_bits = self.mask_bits & !categories;
                let (category_bits, group_index) = (self.category_bits, self.group_index);
                #leave_group
                #keep_findable
                Self { category_bits, mask_bits, group_index }
            }
        }
    }
}

fn queries(w: &Writer<'_>) -> TokenStream {
    let usable = w.bits(low_bits(w.view.budget()));
    let unfindable = w.view.engine().mutual_queries.then(|| {
        quote! {
            ///
            /// In this engine, a query cannot find a shape whose mask is empty. If a layer or a state meets
            /// nothing, declare a query in the layer file that hits the layer. The layer then gets a spare
            /// bit in its mask, and this query finds the layer too.
        }
    });
    let refusing = w.view.engine().mutual_queries.then(|| {
        quote! {
            ///
            /// In this engine, the mask of a shape must also accept the query. A query that `moves` a layer
            /// has the category of that layer. So the query still misses the layers that the moving layer
            /// does not meet, and `hits` tells you which. To find such a layer, cast a second query from
            /// `QueryFilter::hitting`.
        }
    });
    quote! {
        #[allow(dead_code)]
        impl QueryFilter {
            /// A query that finds only the shapes of `layers`.
            #unfindable
            #[must_use]
            pub fn hitting(layers: impl ::core::convert::Into<Layers>) -> Self {
                Self { category_bits: #usable, mask_bits: layers.into().categories() }
            }

            /// A copy of this query, with `layers` added to its mask.
            #refusing
            #[must_use]
            pub fn with(self, layers: impl ::core::convert::Into<Layers>) -> Self {
                Self { mask_bits: self.mask_bits | layers.into().categories(), ..self }
            }

            /// A copy of this query that does not find `layers`.
            #[must_use]
            pub fn without(self, layers: impl ::core::convert::Into<Layers>) -> Self {
                Self { mask_bits: self.mask_bits & !layers.into().categories(), ..self }
            }
        }
    }
}

fn categories(w: &Writer<'_>, layers: LayerSet) -> u64 {
    layers.iter().fold(0, |bits, layer| bits | w.view.filter(layer).numbers.category)
}

/// The index of an `always` group would bring back the contact that is being removed. So the filter leaves
/// the group, as a state does.
fn leave_group(w: &Writer<'_>) -> Option<TokenStream> {
    let mut groups = w.view.groups();
    groups.retain(|group| {
        group.rule == GroupRule::Always && group.numbers.first != 0 && !group.members.is_empty()
    });
    let indexes = groups.iter().map(|group| Literal::i32_unsuffixed(group.numbers.first));
    let members = groups.iter().map(|group| w.bits(categories(w, group.members)));
    (!groups.is_empty()).then(|| {
        quote! {
            let group_index = match group_index {
                #(#indexes if categories & #members != 0 => 0,)*
                kept => kept
            };
        }
    })
}

/// A filter that meets nothing gets the spare bit, if a declared query must still find it.
fn keep_findable(w: &Writer<'_>) -> Option<TokenStream> {
    let queried = Some(w.view.queried()).filter(|queried| !queried.is_empty())?;
    let spare = w.view.engine().spare_bit(w.view.budget(), categories(w, w.view.all_layers()))?;
    let (queried, spare) = (w.bits(categories(w, queried)), w.bits(1 << spare));
    Some(quote! {
        let is_queried = category_bits & #queried != 0;
        let mask_bits = if mask_bits == 0 && is_queried { #spare } else { mask_bits };
    })
}
