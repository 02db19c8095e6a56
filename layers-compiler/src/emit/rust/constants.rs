//! A constant for each layer, state, group, query and set.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::{Writer, constant, decimal, docs, docs_of};

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let layer_count = w.model.layers.len();
    let layers = (0..layer_count).map(|layer| filter(w, layer, &quote!(Filter)));
    let states = (layer_count..w.model.filter_count()).map(|state| filter(w, state, &quote!(super::Filter)));
    let (groups, queries, sets) = (groups(w), queries(w), sets(w));
    quote! {
        #(#layers)*

        /// Narrower filters, to swap in while the game runs.
        pub mod state { #(#states)* }

        /// Group indexes, for `Filter::with_group`.
        pub mod group { #(#groups)* }

        /// Filters for ray casts and overlap tests.
        pub mod query { #(#queries)* }

        /// Named lists of layers.
        pub mod set { #(#sets)* }
    }
}

/// A game need not use every constant.
fn item(
    docs: &TokenStream,
    name: &proc_macro2::Ident,
    kind: &TokenStream,
    value: &TokenStream,
) -> TokenStream {
    quote! {
        #docs
        #[allow(dead_code)]
        pub const #name: #kind = #value;
    }
}

fn filter(w: &Writer<'_>, filter: usize, kind: &TokenStream) -> TokenStream {
    let numbers = w.compiled.numbers().filters[filter];
    let (category, mask, group) =
        (w.bits(numbers.category), w.bits(numbers.mask), decimal(numbers.group.into()));
    let value = quote!(#kind { category_bits: #category, mask_bits: #mask, group_index: #group });
    item(&docs_of(w.model.declared(filter), &w.describe.filter(filter)), &w.constants[filter], kind, &value)
}

fn groups(w: &Writer<'_>) -> impl Iterator<Item = TokenStream> {
    w.model.groups.iter().zip(&w.compiled.numbers().group_indexes).map(|(group, &index)| {
        let index = decimal(index.into());
        let (kind, fields) = match group.instances.map(|count| decimal(count.value)) {
            Some(count) => (quote!(super::GroupRange), quote!(first: #index, instances: #count)),
            None => (quote!(super::Group), quote!(index: #index)),
        };
        item(
            &docs_of(&group.declared, &w.describe.group(group)),
            &constant(&group.declared),
            &kind,
            &quote!(#kind { #fields }),
        )
    })
}

fn queries(w: &Writer<'_>) -> impl Iterator<Item = TokenStream> {
    w.model.queries.iter().zip(&w.compiled.numbers().query_masks).map(|(query, &mask)| {
        let (kind, category, mask) =
            (quote!(super::QueryFilter), w.bits(w.compiled.query_category()), w.bits(mask));
        let value = quote!(#kind { category_bits: #category, mask_bits: #mask });
        item(&docs_of(&query.declared, &w.describe.query(query)), &constant(&query.declared), &kind, &value)
    })
}

fn sets(w: &Writer<'_>) -> impl Iterator<Item = TokenStream> {
    w.model.sets.iter().map(|set| {
        let variants = set.layers.iter().map(|layer| &w.variants[layer]);
        item(
            &docs(&w.describe.set(set)),
            &constant(&set.declared),
            &quote!(&[super::Layer]),
            &quote!(&[#(super::Layer::#variants),*]),
        )
    })
}
