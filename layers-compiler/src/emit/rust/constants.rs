//! A constant for each layer, state, group, query and set.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::{Writer, constant, decimal};
use crate::view::{Family, FilterItem, GroupItem, QueryItem, SetItem};

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    // Each of these is the path from the module of a constant to the generated types.
    let (top, inner) = (&TokenStream::new(), &quote!(super::));
    let (filter_type, query_type) = (&quote!(Filter), &quote!(QueryFilter));
    let view = w.view;
    let layers = view.layers().into_iter().map(|layer| filter(w, &layer, top));
    let team_layers = view.per_team_layers().into_iter().map(|family| per_team(w, &family, top, filter_type));
    let states = view.states().into_iter().map(|state| filter(w, &state, inner));
    let team_states =
        view.per_team_states().into_iter().map(|family| per_team(w, &family, inner, filter_type));
    let groups = view.groups().into_iter().map(|item| group(w, &item));
    let queries = view.queries().into_iter().map(|item| query(w, &item));
    let team_queries =
        view.per_team_queries().into_iter().map(|family| per_team(w, &family, inner, query_type));
    let sets = view.sets().into_iter().map(|item| set(w, &item));
    quote! {
        #(#layers)*
        #(#team_layers)*

        /// The filters of states. A state is a layer with fewer collisions.
        pub mod state {
            #(#states)*
            #(#team_states)*
        }

        /// Group indexes, for `Filter::with_group`.
        pub mod group {
            #(#groups)*
        }

        /// Filters for ray casts and overlap tests.
        pub mod query {
            #(#queries)*
            #(#team_queries)*
        }

        /// Named lists of layers.
        pub mod set {
            #(#sets)*
        }
    }
}

fn filter(w: &Writer<'_>, filter: &FilterItem<'_>, scope: &TokenStream) -> TokenStream {
    let (docs, name) = (w.docs_of(filter.doc, &w.describe.filter(filter)), constant(filter.name));
    let (category, mask) = (w.bits(filter.numbers.category), w.bits(filter.numbers.mask));
    let group = decimal(filter.numbers.group.into());
    quote! {
        #docs
        #[allow(dead_code)]
        pub const #name: #scope Filter =
            #scope Filter { category_bits: #category, mask_bits: #mask, group_index: #group };
    }
}

fn per_team(w: &Writer<'_>, family: &Family<'_>, scope: &TokenStream, each: &TokenStream) -> TokenStream {
    let (docs, name) = (w.docs_of(family.doc, &w.describe.per_team(family)), constant(family.name));
    let copies = family.copies.iter().copied().map(constant);
    quote! {
        #docs
        #[allow(dead_code)]
        pub const #name: #scope PerTeam<#scope #each> = #scope PerTeam { copies: [#(#copies,)*] };
    }
}

fn group(w: &Writer<'_>, group: &GroupItem<'_>) -> TokenStream {
    let (docs, name) = (w.docs_of(group.doc, &w.describe.group(group)), constant(group.name));
    let index = decimal(group.numbers.first.into());
    let (kind, fields) = match group.instances.map(decimal) {
        Some(count) => (quote!(GroupRange), quote!(first: #index, instances: #count)),
        None => (quote!(Group), quote!(index: #index)),
    };
    quote! {
        #docs
        #[allow(dead_code)]
        pub const #name: super::#kind = super::#kind { #fields };
    }
}

fn query(w: &Writer<'_>, query: &QueryItem<'_>) -> TokenStream {
    let (docs, name) = (w.docs_of(query.doc, &w.describe.query(query)), constant(query.name));
    let (category, mask) = (w.bits(query.numbers.category), w.bits(query.numbers.mask));
    quote! {
        #docs
        #[allow(dead_code)]
        pub const #name: super::QueryFilter = super::QueryFilter { category_bits: #category, mask_bits: #mask };
    }
}

fn set(w: &Writer<'_>, set: &SetItem<'_>) -> TokenStream {
    let (docs, name) = (w.docs(&w.describe.set(set)), constant(set.name));
    let variants = set.layers.iter().map(|layer| &w.variants[layer]);
    quote! {
        #docs
        #[allow(dead_code)]
        pub const #name: &[super::Layer] = &[#(super::Layer::#variants,)*];
    }
}
