//! The `Team` enum, and the type of the per-team constants.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::writer::{Writer, variant, with_choices};
use crate::base::prose::markdown_name;

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    [team(w), text_conversions(w), team_of_layer(w), per_team(w)].into_iter().collect()
}

fn team(w: &Writer<'_>) -> TokenStream {
    let (names, attributes) = (w.team_names(), w.enum_attributes());
    let count = Literal::usize_unsuffixed(names.len());
    let variants: Vec<Ident> = names.iter().copied().map(variant).collect();
    let docs = names.iter().map(|name| w.docs(&[format!("The team {}.", markdown_name(name))]));
    quote! {
        /// A team, which has its own copy of each per-team layer.
        #attributes
        pub enum Team {
            #(#docs #variants,)*
        }

        #[allow(dead_code, clippy::pedantic, clippy::invisible_characters)]
        impl Team {
            /// Every team, in the order of the layer file.
            pub const ALL: [Self; #count] = [#(Self::#variants,)*];

            /// The name in the layer file.
            #[must_use]
            pub const fn name(self) -> &'static str {
                const NAMES: [&str; #count] = [#(#names,)*];
                NAMES[self as usize]
            }
        }
    }
}

fn text_conversions(w: &Writer<'_>) -> TokenStream {
    let unknown = with_choices("no team has this name", &w.team_names());
    quote! {
        impl ::core::fmt::Display for Team {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::core::str::FromStr for Team {
            type Err = ParseTeamError;

            fn from_str(name: &str) -> ::core::result::Result<Self, ParseTeamError> {
                let found = ::core::iter::Iterator::find(&mut Self::ALL.iter(), |team| team.name() == name);
                found.copied().ok_or(ParseTeamError(()))
            }
        }

        /// The error for a name that is not exactly the name of a team.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct ParseTeamError(());

        #[allow(clippy::invisible_characters)]
        impl ::core::fmt::Display for ParseTeamError {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str(#unknown)
            }
        }

        impl ::core::error::Error for ParseTeamError {}
    }
}

fn team_of_layer(w: &Writer<'_>) -> TokenStream {
    let arms = w.view.teams().into_iter().filter(|team| !team.layers.is_empty()).map(|team| {
        let (layers, team) = (team.layers.iter().map(|layer| &w.variants[layer]), variant(team.name));
        quote!(#(| Self::#layers)* => ::core::option::Option::Some(Team::#team))
    });
    quote! {
        #[allow(dead_code, unreachable_patterns)]
        impl Layer {
            /// The team that this layer belongs to, if the layer is per-team.
            #[must_use]
            pub const fn team(self) -> ::core::option::Option<Team> {
                match self {
                    #(#arms,)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    }
}

fn per_team(w: &Writer<'_>) -> TokenStream {
    let count = Literal::usize_unsuffixed(w.view.teams().len());
    quote! {
        /// A filter or a query that has one copy for each team.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(dead_code)]
        pub struct PerTeam<Each> {
            copies: [Each; #count],
        }

        #[allow(dead_code)]
        impl<Each: ::core::marker::Copy> PerTeam<Each> {
            /// The copy for `team`.
            #[must_use]
            pub const fn of(self, team: Team) -> Each {
                self.copies[team as usize]
            }
        }

        impl ::core::convert::From<PerTeam<Filter>> for Layers {
            fn from(per_team: PerTeam<Filter>) -> Self {
                let mut layers = Self::empty();
                for copy in &per_team.copies {
                    layers.insert(Layer::from_category(copy.category_bits).as_slice());
                }
                layers
            }
        }
    }
}
