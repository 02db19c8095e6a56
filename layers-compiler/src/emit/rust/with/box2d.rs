//! Code for `box2d-rs` and `boxdd`.

use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn box2d_rs() -> TokenStream {
    let filters = filter_conversions();
    quote! {
        use dependency::b2_fixture::B2filter as Theirs;

        #filters
    }
}

pub(super) fn boxdd() -> TokenStream {
    let filters = filter_conversions();
    quote! {
        use dependency::Filter as Theirs;

        #filters

        impl ::core::convert::From<QueryFilter> for dependency::QueryFilter {
            fn from(query: QueryFilter) -> Self {
                <Self as ::core::default::Default>::default().category(query.category_bits).mask(query.mask_bits)
            }
        }
    }
}

/// Both crates name the three fields as we do.
fn filter_conversions() -> TokenStream {
    quote! {
        impl ::core::convert::From<Filter> for Theirs {
            fn from(filter: Filter) -> Self {
                let Filter { category_bits, mask_bits, group_index } = filter;
                Self { category_bits, mask_bits, group_index }
            }
        }

        impl ::core::convert::From<Theirs> for Filter {
            fn from(filter: Theirs) -> Self {
                let Theirs { category_bits, mask_bits, group_index } = filter;
                Self { category_bits, mask_bits, group_index }
            }
        }
    }
}
