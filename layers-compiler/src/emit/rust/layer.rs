//! The `Layer` enum.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::writer::{Writer, constant, with_choices};

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    [declaration(w), methods(w), text_conversions(w)].into_iter().collect()
}

fn declaration(w: &Writer<'_>) -> TokenStream {
    let (overview, attributes) = (w.docs(&w.describe.overview()), w.enum_attributes());
    let docs = w.view.layers().into_iter().map(|layer| w.docs_of(layer.doc, &w.describe.filter(&layer)));
    let variants = w.variants.iter();
    quote! {
        /// A collision layer.
        ///
        #overview
        #attributes
        pub enum Layer {
            #(#docs #variants,)*
        }
    }
}

fn methods(w: &Writer<'_>) -> TokenStream {
    let (bits, variants, names) = (&w.bits_type, w.variants.to_vec(), w.layer_names());
    let count = Literal::usize_unsuffixed(names.len());
    let constants = names.iter().copied().map(constant);
    let categories = w.view.layers().into_iter().map(|layer| w.bits(layer.numbers.category));
    quote! {
        #[allow(dead_code, clippy::pedantic, clippy::invisible_characters)]
        impl Layer {
            /// Every layer, in the order of the layer file.
            pub const ALL: [Self; #count] = [#(Self::#variants,)*];

            /// The filter to give a shape of this layer.
            #[must_use]
            pub const fn filter(self) -> Filter {
                match self { #(Self::#variants => #constants,)* }
            }

            /// The name in the layer file.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self { #(Self::#variants => #names,)* }
            }

            /// The layer that has exactly this category. A state has the category of its layer.
            #[must_use]
            pub const fn from_category(category_bits: #bits) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match category_bits {
                    #(#categories => Self::#variants,)*
                    _ => return ::core::option::Option::None,
                })
            }
        }
    }
}

fn text_conversions(w: &Writer<'_>) -> TokenStream {
    const UNKNOWN: &str = "no collision layer has this name";
    let (variants, names) = (w.variants.iter(), w.layer_names());
    let unknown = with_choices(UNKNOWN, &names);
    quote! {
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

        /// The error for a name that is not exactly the name of a layer.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct ParseLayerError(());

        impl ::core::fmt::Display for ParseLayerError {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(#unknown)
            }
        }

        impl ::core::error::Error for ParseLayerError {}
    }
}

/// Implements `Default` if the file names a default layer. If the file names none and `is_needed` is true,
/// the default is the layer with the lowest category.
pub(super) fn default(w: &Writer<'_>, is_needed: bool) -> TokenStream {
    let lowest = || w.view.all_layers().iter().min_by_key(|&layer| w.view.filter(layer).numbers.category);
    let layer = w.view.default_layer().or(if is_needed { lowest() } else { None });
    let Some(variant) = layer.map(|layer| &w.variants[layer]) else { return TokenStream::new() };
    quote! {
        #[allow(clippy::derivable_impls)]
        impl ::core::default::Default for Layer {
            fn default() -> Self {
                Self::#variant
            }
        }
    }
}
