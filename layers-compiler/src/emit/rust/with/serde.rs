//! Code for `serde`. Layers and teams are serialized as their names in the layer file.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::rust::writer::Writer;

pub(super) fn impls(w: &Writer<'_>) -> TokenStream {
    let teams = w.team_names();
    let layer = by_name(&quote!(Layer), &w.layer_names());
    let team = (!teams.is_empty()).then(|| by_name(&quote!(Team), &teams));
    quote! {
        struct ByName<Named: 'static>(&'static [Named], &'static [&'static str]);

        impl<Named: ::core::marker::Copy> dependency::de::Visitor<'_> for ByName<Named> {
            type Value = Named;

            fn expecting(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str("a name from the layer file")
            }

            fn visit_str<Fault: dependency::de::Error>(
                self,
                name: &str,
            ) -> ::core::result::Result<Named, Fault> {
                let position = ::core::iter::Iterator::position(&mut self.1.iter(), |known| *known == name);
                position.map(|position| self.0[position]).ok_or_else(|| Fault::unknown_variant(name, self.1))
            }
        }

        #layer
        #team

        impl dependency::Serialize for Layers {
            fn serialize<To: dependency::Serializer>(
                &self,
                to: To,
            ) -> ::core::result::Result<To::Ok, To::Error> {
                to.collect_seq(*self)
            }
        }

        struct ListOfNames;

        impl<'de> dependency::de::Visitor<'de> for ListOfNames {
            type Value = Layers;

            fn expecting(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str("a list of collision layers' names")
            }

            fn visit_seq<List: dependency::de::SeqAccess<'de>>(
                self,
                mut list: List,
            ) -> ::core::result::Result<Layers, List::Error> {
                let mut layers = Layers::empty();
                while let ::core::option::Option::Some(layer) = list.next_element::<Layer>()? {
                    layers.insert(layer);
                }
                ::core::result::Result::Ok(layers)
            }
        }

        impl<'de> dependency::Deserialize<'de> for Layers {
            fn deserialize<Source: dependency::Deserializer<'de>>(
                source: Source,
            ) -> ::core::result::Result<Self, Source::Error> {
                source.deserialize_seq(ListOfNames)
            }
        }
    }
}

fn by_name(kind: &TokenStream, names: &[&str]) -> TokenStream {
    quote! {
        impl dependency::Serialize for #kind {
            fn serialize<To: dependency::Serializer>(
                &self,
                to: To,
            ) -> ::core::result::Result<To::Ok, To::Error> {
                to.serialize_str(self.name())
            }
        }

        #[allow(clippy::invisible_characters)]
        impl<'de> dependency::Deserialize<'de> for #kind {
            fn deserialize<Source: dependency::Deserializer<'de>>(
                source: Source,
            ) -> ::core::result::Result<Self, Source::Error> {
                source.deserialize_str(ByName(&Self::ALL, &[#(#names,)*]))
            }
        }
    }
}
