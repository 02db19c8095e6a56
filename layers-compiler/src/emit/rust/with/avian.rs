//! Code for `avian2d` and `avian3d`.

use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn conversions() -> TokenStream {
    quote! {
        use dependency::prelude::CollisionLayers as Theirs;

        impl ::core::convert::From<Filter> for Theirs {
            fn from(filter: Filter) -> Self {
                Self::from_bits(filter.category_bits, filter.mask_bits)
            }
        }

        impl ::core::convert::From<Theirs> for Filter {
            fn from(layers: Theirs) -> Self {
                Self { category_bits: layers.memberships.0, mask_bits: layers.filters.0, group_index: 0 }
            }
        }

        impl ::core::convert::From<QueryFilter> for dependency::prelude::SpatialQueryFilter {
            fn from(query: QueryFilter) -> Self {
                Self::from_mask(query.mask_bits)
            }
        }
    }
}

pub(super) fn physics_layer() -> TokenStream {
    quote! {
        impl dependency::prelude::PhysicsLayer for Layer {
            fn to_bits(&self) -> u32 {
                self.filter().category_bits
            }

            fn all_bits() -> u32 {
                Layers::all().categories()
            }
        }

        impl ::core::convert::From<Layers> for dependency::prelude::LayerMask {
            fn from(layers: Layers) -> Self {
                Self(layers.categories())
            }
        }
    }
}
