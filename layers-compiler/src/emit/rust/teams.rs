//! The `Team` enum, and the type of the per-team constants.

use std::fmt::Write as _;

use proc_macro2::TokenStream;

use super::template::fill;
use super::writer::{Writer, choices, literals, tokens, variant};
use crate::base::prose::markdown_name;

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let (mut variants, mut all, mut teams_of_layers) = (String::new(), String::new(), String::new());
    for team in &w.view.teams() {
        let (docs, team_variant) =
            (w.docs(&[format!("The team {}.", markdown_name(team.name))]), variant(team.name));
        _ = write!(variants, "{docs} {team_variant},");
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
    let mut code =
        w.enumeration("/// A team, which has its own copy of each per-team layer.", "Team", &variants);
    code.extend(tokens(&fill(w, include_str!("templates/teams.rs.in"), &values)));
    code
}
