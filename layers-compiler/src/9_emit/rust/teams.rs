//! The `Team` enum, and the type of the per-team constants.

use std::fmt::Write as _;

use proc_macro2::TokenStream;
use quote::quote;

use super::template::{fill, tokens};
use super::writer::{Writer, choices, literals, variant};
use crate::base::prose::markdown_name;

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let (mut variants, mut all, mut teams_of_layers) = (TokenStream::new(), String::new(), String::new());
    for team in w.view.teams() {
        let (docs, team_variant) =
            (w.docs(&[format!("The team {}.", markdown_name(team.name))]), variant(team.name));
        variants.extend([quote!(#docs #team_variant,)]);
        _ = write!(all, "Self::{team_variant},");
        for layer in team.layers.iter() {
            _ = write!(teams_of_layers, "| Self::{}", w.variants[layer]);
        }
        if !team.layers.is_empty() {
            _ = write!(teams_of_layers, "=> ::core::option::Option::Some(Team::{team_variant}),");
        }
    }
    let names = w.team_names();
    let values = [
        ("count", &*names.len().to_string()),
        ("all", &all),
        ("names", &literals(&names)),
        ("unknown", &choices("no team has this name", &names).to_string()),
        ("teams_of_layers", &teams_of_layers),
    ];
    let (derives, rest) = (&w.derives, tokens(&fill(w, include_str!("templates/teams.rs.in"), &values)));
    quote! {
        /// A team, which has its own copy of each per-team layer.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash #derives)]
        #[allow(dead_code, non_camel_case_types, clippy::style, clippy::pedantic)]
        pub enum Team { #variants }

        #rest
    }
}
