//! A constant for each layer, state, group, query and set.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::{Writer, constant, decimal};
use crate::verify::view::{Family, FilterItem};

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let layers = w.view.layers().into_iter().map(|layer| filter(w, &layer, &quote!(Filter)));
    let states = w.view.states().into_iter().map(|state| filter(w, &state, &quote!(super::Filter)));
    let (groups, queries, sets) = (groups(w), queries(w), sets(w));
    let team_layers = per_team(w, &w.view.per_team_layers(), &quote!(), &quote!(Filter));
    let team_states = per_team(w, &w.view.per_team_states(), &quote!(super::), &quote!(Filter));
    let team_queries = per_team(w, &w.view.per_team_queries(), &quote!(super::), &quote!(QueryFilter));
    quote! {
        #(#layers)*
        #team_layers

        /// Narrower filters, to swap in while the game runs.
        pub mod state { #(#states)* #team_states }

        /// Group indexes, for `Filter::with_group`.
        pub mod group { #(#groups)* }

        /// Filters for ray casts and overlap tests.
        pub mod query { #(#queries)* #team_queries }

        /// Named lists of layers.
        pub mod set { #(#sets)* }
    }
}

/// A game need not use every constant.
fn item(docs: &TokenStream, name: &str, kind: &TokenStream, value: &TokenStream) -> TokenStream {
    let name = constant(name);
    quote! {
        #docs
        #[allow(dead_code)]
        pub const #name: #kind = #value;
    }
}

fn filter(w: &Writer<'_>, filter: &FilterItem<'_>, kind: &TokenStream) -> TokenStream {
    let numbers = filter.numbers;
    let (category, mask, group) =
        (w.bits(numbers.category), w.bits(numbers.mask), decimal(numbers.group.into()));
    let value = quote!(#kind { category_bits: #category, mask_bits: #mask, group_index: #group });
    item(&w.docs_of(filter.doc, &w.describe.filter(filter)), filter.name, kind, &value)
}

/// `scope` leads to the types from where the constants go.
fn per_team(w: &Writer<'_>, families: &[Family<'_>], scope: &TokenStream, kind: &TokenStream) -> TokenStream {
    let mut tokens = TokenStream::new();
    for family in families {
        let copies = family.copies.iter().map(|copy| constant(copy));
        let (kind, value) =
            (quote!(#scope PerTeam<#scope #kind>), quote!(#scope PerTeam { copies: [#(#copies),*] }));
        tokens.extend([item(
            &w.docs_of(family.doc, &w.describe.per_team(family)),
            family.name,
            &kind,
            &value,
        )]);
    }
    tokens
}

fn groups(w: &Writer<'_>) -> impl Iterator<Item = TokenStream> {
    w.view.groups().into_iter().map(|group| {
        let index = decimal(group.numbers.first.into());
        let (kind, fields) = match group.instances.map(decimal) {
            Some(count) => (quote!(super::GroupRange), quote!(first: #index, instances: #count)),
            None => (quote!(super::Group), quote!(index: #index)),
        };
        item(&w.docs_of(group.doc, &w.describe.group(&group)), group.name, &kind, &quote!(#kind { #fields }))
    })
}

fn queries(w: &Writer<'_>) -> impl Iterator<Item = TokenStream> {
    w.view.queries().into_iter().map(|query| {
        let (kind, category, mask) =
            (quote!(super::QueryFilter), w.bits(query.numbers.category), w.bits(query.numbers.mask));
        let value = quote!(#kind { category_bits: #category, mask_bits: #mask });
        item(&w.docs_of(query.doc, &w.describe.query(&query)), query.name, &kind, &value)
    })
}

fn sets(w: &Writer<'_>) -> impl Iterator<Item = TokenStream> {
    w.view.sets().into_iter().map(|set| {
        let variants = set.layers.iter().map(|layer| &w.variants[layer]);
        item(
            &w.docs(&w.describe.set(&set)),
            set.name,
            &quote!(&[super::Layer]),
            &quote!(&[#(super::Layer::#variants),*]),
        )
    })
}
