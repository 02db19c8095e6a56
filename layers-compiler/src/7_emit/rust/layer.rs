//! The `Layer` enum.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::writer::{Writer, constant};

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let (bits_type, variants, layers) = (&w.bits_type, &*w.variants, w.view.layers());
    let count = Literal::usize_unsuffixed(layers.len());
    let constants = layers.iter().map(|layer| constant(layer.name));
    let names: Vec<Literal> = layers.iter().map(|layer| Literal::string(layer.name)).collect();
    let categories = layers.iter().map(|layer| w.bits(layer.numbers.category));
    let variant_docs = layers.iter().map(|layer| w.docs_of(layer.doc, &w.describe.filter(layer)));
    let overview = w.docs(&w.describe.overview());
    quote! {
        /// A collision layer.
        ///
        #overview
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(dead_code, non_camel_case_types, clippy::style, clippy::pedantic)]
        pub enum Layer {
            #(#variant_docs #variants,)*
        }

        #[allow(dead_code, clippy::pedantic, clippy::invisible_characters)]
        impl Layer {
            /// Every layer, in the order declared.
            pub const ALL: [Self; #count] = [#(Self::#variants),*];

            /// The filter to give a shape of this layer.
            #[must_use]
            pub const fn filter(self) -> Filter {
                match self { #(Self::#variants => #constants,)* }
            }

            /// The name as the layer file declares it.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self { #(Self::#variants => #names,)* }
            }

            /// The layer of a shape with exactly this category, whatever its state.
            #[must_use]
            pub const fn from_category(category_bits: #bits_type) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match category_bits {
                    #(#categories => Self::#variants,)*
                    _ => return ::core::option::Option::None,
                })
            }
        }

        impl ::core::fmt::Display for Layer {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }

        #[allow(clippy::pedantic, clippy::invisible_characters)]
        impl ::core::str::FromStr for Layer {
            type Err = ParseLayerError;

            fn from_str(name: &str) -> ::core::result::Result<Self, ParseLayerError> {
                ::core::result::Result::Ok(match name {
                    #(#names => Self::#variants,)*
                    _ => return ::core::result::Result::Err(ParseLayerError(())),
                })
            }
        }

        /// No layer has exactly the name that was parsed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct ParseLayerError(());

        impl ::core::fmt::Display for ParseLayerError {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad("no collision layer has this name")
            }
        }

        impl ::core::error::Error for ParseLayerError {}
    }
}
