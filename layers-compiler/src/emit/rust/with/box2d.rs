//! Code for `box2d-rs` and `boxdd`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::rust::contacts::unless_mixed;
use crate::view::View;

pub(super) fn boxdd(theirs: &TokenStream) -> TokenStream {
    let filters = filter_conversions(theirs);
    quote! {
        #filters

        impl ::core::convert::From<QueryFilter> for dependency::QueryFilter {
            fn from(query: QueryFilter) -> Self {
                <Self as ::core::default::Default>::default().category(query.category_bits).mask(query.mask_bits)
            }
        }
    }
}

pub(super) fn boxdd_targets(view: View<'_>) -> Option<TokenStream> {
    let events =
        view.sets_event_flags().then(|| quote!(.enable_sensor_events(true).enable_contact_events(true)));
    let sensor = unless_mixed(view, quote!(builder = builder.sensor(filter.is_sensor());));
    Some(quote! {
        impl Filterable for dependency::ShapeDefBuilder {
            fn take_filter(&mut self, filter: Filter) {
                let mut builder = ::core::mem::replace(self, dependency::ShapeDef::builder());
                #sensor
                *self = builder.filter(::core::convert::Into::into(filter)) #events;
            }
        }
    })
}

/// Both crates name the three fields as we do.
pub(super) fn filter_conversions(theirs: &TokenStream) -> TokenStream {
    quote! {
        impl ::core::convert::From<Filter> for #theirs {
            fn from(filter: Filter) -> Self {
                let Filter { category_bits, mask_bits, group_index } = filter;
                Self { category_bits, mask_bits, group_index }
            }
        }

        impl ::core::convert::From<#theirs> for Filter {
            fn from(filter: #theirs) -> Self {
                let #theirs { category_bits, mask_bits, group_index } = filter;
                Self { category_bits, mask_bits, group_index }
            }
        }
    }
}
