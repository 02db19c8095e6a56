//! The methods for contacts: whether a shape is a sensor, and whether a pair blocks.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::writer::{Writer, byte_string, constant};
use crate::base::engine::{OneNumber, Overlaps};
use crate::view::View;

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    [layer_methods(w), filter_methods(w), debug_in_hex(w), named_query(w)].into_iter().collect()
}

fn layer_methods(w: &Writer<'_>) -> TokenStream {
    let sensors = w.positions(w.view.sensors());
    quote! {
        #[allow(dead_code)]
        impl Layer {
            /// Whether shapes of this layer should be sensors, which are reported but never block.
            #[must_use]
            pub const fn is_sensor(self) -> bool {
                Layers { positions: #sensors }.holds(self)
            }

            /// Whether shapes of the two layers meet. A pair that meets either blocks or overlaps.
            #[must_use]
            pub const fn collides_with(self, other: Self) -> bool {
                self.filter().collides_with(other.filter())
            }
        }
    }
}

/// `statements` set the sensor flag of `filter`. This skips them for a layer with `sensor = "mixed"`.
pub(super) fn unless_mixed(view: View<'_>, statements: TokenStream) -> TokenStream {
    let mixed: Vec<Literal> = view
        .mixed()
        .iter()
        .map(|layer| Literal::u64_unsuffixed(view.filter(layer).numbers.category))
        .collect();
    if mixed.is_empty() {
        return statements;
    }
    quote!(if ![#(#mixed),*].contains(&filter.category_bits) { #statements })
}

fn filter_methods(w: &Writer<'_>) -> TokenStream {
    let positions = &w.positions_type;
    let passes = w.view.layers().into_iter().map(|layer| w.positions(layer.passes));
    quote! {
        #[allow(dead_code)]
        impl Filter {
            /// Whether a shape with this filter should be made a sensor.
            #[must_use]
            pub const fn is_sensor(self) -> bool {
                match Layer::from_category(self.category_bits) {
                    ::core::option::Option::Some(layer) => layer.is_sensor(),
                    ::core::option::Option::None => false,
                }
            }

            /// Whether the two shapes meet and push each other apart. If they meet but do not push, they
            /// overlap. A shape whose category belongs to no layer blocks everything that it meets, except
            /// sensors.
            #[must_use]
            #[allow(clippy::too_many_lines)]
            pub const fn blocks(self, other: Self) -> bool {
                const PASSES: [#positions; Layer::ALL.len()] = [#(#passes,)*];
                let layers =
                    (Layer::from_category(self.category_bits), Layer::from_category(other.category_bits));
                let passes = match layers {
                    (::core::option::Option::Some(a), ::core::option::Option::Some(b)) =>
                        Layers { positions: PASSES[a as usize] }.holds(b),
                    _ => self.is_sensor() || other.is_sensor(),
                };
                self.collides_with(other) && !passes
            }
        }

        impl ::core::convert::From<Layer> for Filter {
            fn from(layer: Layer) -> Self {
                layer.filter()
            }
        }
    }
}

fn debug_in_hex(w: &Writer<'_>) -> TokenStream {
    let hex = format!("{{:#0{}X}}", w.view.engine().hex(0).len());
    quote! {
        impl ::core::fmt::Debug for Filter {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct("Filter")
                    .field("category_bits", &::core::format_args!(#hex, self.category_bits))
                    .field("mask_bits", &::core::format_args!(#hex, self.mask_bits))
                    .field("group_index", &self.group_index)
                    .finish()
            }
        }

        impl ::core::fmt::Debug for QueryFilter {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct("QueryFilter")
                    .field("category_bits", &::core::format_args!(#hex, self.category_bits))
                    .field("mask_bits", &::core::format_args!(#hex, self.mask_bits))
                    .finish()
            }
        }
    }
}

fn named_query(w: &Writer<'_>) -> TokenStream {
    let queries = w.view.queries();
    let names = queries.iter().map(|query| byte_string(query.name));
    let constants = queries.iter().map(|query| constant(query.name));
    quote! {
        #[allow(dead_code, unreachable_code, clippy::pedantic, clippy::complexity)]
        impl QueryFilter {
            /// The query with exactly this name.
            #[must_use]
            pub const fn named(name: &str) -> ::core::option::Option<Self> {
                match name.as_bytes() {
                    #(#names => ::core::option::Option::Some(query::#constants),)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    }
}

pub(super) fn solver_groups(w: &Writer<'_>) -> TokenStream {
    if w.view.engine().overlaps != Overlaps::SolverGroups {
        return TokenStream::new();
    }
    let arms = w.view.layers().into_iter().filter_map(|layer| {
        let solver = layer.solver?;
        let [own, category, mask] =
            [layer.numbers.category, solver.category, solver.mask].map(|bits| w.bits(bits));
        Some(quote!(#own => (#category, #mask)))
    });
    let all = w.bits(w.view.engine().unfiltered.mask);
    quote! {
        #[allow(dead_code, clippy::match_same_arms, clippy::match_single_binding)]
        impl Filter {
            /// The solver groups of a collider. They let overlapping pairs pass through each other.
            #[must_use]
            pub const fn solver_groups(self) -> Self {
                let (category_bits, mask_bits) = match self.category_bits {
                    #(#arms,)*
                    _ => (#all, #all),
                };
                Self { category_bits, mask_bits, group_index: 0 }
            }
        }
    }
}

pub(super) fn object_layer(w: &Writer<'_>) -> TokenStream {
    if w.view.engine().one_number != Some(OneNumber::ObjectLayer) {
        return TokenStream::new();
    }
    let types = [quote!(Filter), quote!(QueryFilter)];
    quote! {#(
        #[allow(dead_code)]
        impl #types {
            /// The object layer for Jolt's mask filter. Jolt must have 32-bit object layers.
            #[must_use]
            pub const fn object_layer(self) -> u32 {
                ((self.mask_bits as u32) << 16) | self.category_bits as u32
            }
        }
    )*}
}
