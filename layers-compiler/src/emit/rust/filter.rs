//! `Filter`, `QueryFilter` and the group types.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::{Writer, byte_string, constant};
use crate::base::engine::Groups;

/// `attributes` go on `Filter`.
pub(super) fn all(w: &Writer<'_>, attributes: Option<TokenStream>) -> TokenStream {
    [filter(w, attributes), query_filter(w), groups(w)].into_iter().collect()
}

fn filter(w: &Writer<'_>, attributes: Option<TokenStream>) -> TokenStream {
    let (bits, index) = (&w.bits_type, &w.index_type);
    let index_docs = w.docs(&[w.describe.group_index().to_owned()]);
    let named = w.view.filters().into_iter().map(|filter| {
        let (name, constant) = (byte_string(filter.name), constant(filter.name));
        if filter.is_state() { quote!(#name => state::#constant) } else { quote!(#name => #constant) }
    });
    let group_rule = group_rule(w);
    quote! {
        /// The numbers that decide what a shape collides with.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #attributes
        pub struct Filter {
            /// The category, which identifies the layer of the shape.
            pub category_bits: #bits,
            /// The categories that the shape accepts. Both shapes must accept each other.
            pub mask_bits: #bits,
            #index_docs
            pub group_index: #index,
        }

        #[allow(dead_code, clippy::too_many_lines)]
        impl Filter {
            /// The layer or state with exactly this name.
            #[must_use]
            pub const fn named(name: &str) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match name.as_bytes() {
                    #(#named,)*
                    _ => return ::core::option::Option::None,
                })
            }

            /// Whether two filters meet, by the engine's rule. Use it in a custom contact filter.
            #[must_use]
            pub const fn collides_with(self, other: Self) -> bool {
                #group_rule
                self.mask_bits & other.category_bits != 0 && other.mask_bits & self.category_bits != 0
            }

            /// A copy of this filter that is in `group`. The new group replaces any other group.
            #[must_use]
            pub const fn with_group(self, group: Group) -> Self {
                Self { group_index: group.index, ..self }
            }

            /// A copy of this filter that keeps the run-time group of `current`, if `current` has such a
            /// group.
            ///
            /// Use this method when you switch a shape to a state, and when you switch the shape back.
            #[must_use]
            pub const fn with_group_of(self, current: Self) -> Self {
                let declared = match Layer::from_category(current.category_bits) {
                    ::core::option::Option::Some(layer) => layer.filter().group_index,
                    ::core::option::Option::None => 0,
                };
                if current.group_index == 0 || current.group_index == declared {
                    return self;
                }
                Self { group_index: current.group_index, ..self }
            }
        }
    }
}

fn group_rule(w: &Writer<'_>) -> Option<TokenStream> {
    let answer = match w.view.engine().groups {
        Groups::Signed => quote!(self.group_index > 0),
        Groups::NeverOnly => quote!(false),
        Groups::None => return None,
    };
    Some(quote! {
        if self.group_index != 0 && self.group_index == other.group_index {
            return #answer;
        }
    })
}

fn query_filter(w: &Writer<'_>) -> TokenStream {
    let bits = &w.bits_type;
    let category_docs = w.docs(&[w.describe.query_category().to_owned()]);
    let mutual = w.view.engine().mutual_queries.then(|| quote!(&&shape.mask_bits & self.category_bits != 0));
    quote! {
        /// The numbers that decide what a ray cast or an overlap test finds.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[allow(dead_code)]
        pub struct QueryFilter {
            #category_docs
            pub category_bits: #bits,
            /// The categories that the query finds.
            pub mask_bits: #bits,
        }

        #[allow(dead_code)]
        impl QueryFilter {
            /// Whether this query finds a shape with the filter `shape`.
            #[must_use]
            pub const fn hits(self, shape: Filter) -> bool {
                self.mask_bits & shape.category_bits != 0 #mutual
            }
        }
    }
}

fn groups(w: &Writer<'_>) -> TokenStream {
    let (index, private) = (&w.index_type, w.private());
    quote! {
        /// One group index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Group {
            #private index: #index,
        }

        #[allow(dead_code)]
        impl Group {
            /// The number that the engine compares.
            #[must_use]
            pub const fn index(self) -> #index {
                self.index
            }
        }

        /// A range of group indexes that game code assigns, such as one for each ragdoll.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(dead_code)]
        pub struct GroupRange {
            #private first: #index,
            #private instances: usize,
        }

        #[allow(dead_code, clippy::cast_possible_truncation, clippy::cast_possible_wrap)]
        impl GroupRange {
            /// How many instances there are.
            #[must_use]
            pub const fn instances(self) -> usize {
                self.instances
            }

            /// Instance `n`, counted from 0. Returns `None` if `n` is too large.
            #[must_use]
            pub const fn instance(self, n: usize) -> ::core::option::Option<Group> {
                if n >= self.instances {
                    return ::core::option::Option::None;
                }
                let index = self.first + self.first.signum() * n as #index;
                ::core::option::Option::Some(Group { index })
            }
        }
    }
}
