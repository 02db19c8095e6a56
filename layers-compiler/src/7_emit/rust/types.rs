//! `Filter`, `QueryFilter` and the group types.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::writer::{Writer, constant};
use crate::base::engine::Groups;

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    TokenStream::from_iter([filter(w), query_filter(w), groups(w)])
}

fn filter(w: &Writer<'_>) -> TokenStream {
    let Writer { bits_type, index_type, .. } = w;
    let index_docs = w.docs(&[w.describe.group_index().to_owned()]);
    let shared_group = |answer: TokenStream| {
        quote! {
            if self.group_index != 0 && self.group_index == other.group_index {
                return #answer;
            }
        }
    };
    let group_rule = match w.view.engine().groups {
        Groups::Signed => shared_group(quote!(self.group_index > 0)),
        Groups::NeverOnly => shared_group(quote!(false)),
        Groups::None => TokenStream::new(),
    };
    // Bytes, because a `const fn` cannot match on text.
    let named = w.view.filters().into_iter().map(|filter| {
        let (name, constant) = (Literal::byte_string(filter.name.as_bytes()), constant(filter.name));
        if filter.is_state() { quote!(#name => state::#constant,) } else { quote!(#name => #constant,) }
    });
    quote! {
        /// The numbers that decide what a shape collides with.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Filter {
            /// What the shape is.
            pub category_bits: #bits_type,
            /// The categories that it accepts. Both shapes must accept each other.
            pub mask_bits: #bits_type,
            #index_docs
            pub group_index: #index_type,
        }

        #[allow(dead_code, clippy::too_many_lines)]
        impl Filter {
            /// The layer or state with exactly this name.
            #[must_use]
            pub const fn named(name: &str) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match name.as_bytes() {
                    #(#named)*
                    _ => return ::core::option::Option::None,
                })
            }

            /// The engine's own rule, for a contact filter that replaces it.
            #[must_use]
            pub const fn collides_with(self, other: Self) -> bool {
                #group_rule
                self.mask_bits & other.category_bits != 0 && other.mask_bits & self.category_bits != 0
            }

            /// This filter in `group`, and in no other.
            #[must_use]
            pub const fn with_group(self, group: Group) -> Self {
                Self { group_index: group.index, ..self }
            }

            /// This filter, with the group that game code gave `current`, if it gave one.
            ///
            /// Use it to swap a live shape's state, and to swap it back.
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

fn query_filter(w: &Writer<'_>) -> TokenStream {
    let bits_type = &w.bits_type;
    quote! {
        /// The numbers that decide what a ray cast or an overlap test finds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(dead_code)]
        pub struct QueryFilter {
            /// Every usable bit, for engines in which the shape must accept the query too.
            pub category_bits: #bits_type,
            /// The categories that it finds.
            pub mask_bits: #bits_type,
        }

        #[allow(dead_code)]
        impl QueryFilter {
            /// Whether this query finds a shape with the filter `shape`.
            #[must_use]
            pub const fn hits(self, shape: Filter) -> bool {
                self.mask_bits & shape.category_bits != 0
            }
        }
    }
}

fn groups(w: &Writer<'_>) -> TokenStream {
    let Writer { index_type, private, .. } = w;
    quote! {
        /// One group index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Group {
            #private index: #index_type,
        }

        #[allow(dead_code)]
        impl Group {
            /// The number that the engine compares.
            #[must_use]
            pub const fn index(self) -> #index_type {
                self.index
            }
        }

        /// Group indexes that game code hands out, such as one for each ragdoll.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(dead_code)]
        pub struct GroupRange {
            #private first: #index_type,
            #private instances: usize,
        }

        #[allow(dead_code, clippy::cast_possible_truncation, clippy::cast_possible_wrap)]
        impl GroupRange {
            /// How many instances there are.
            #[must_use]
            pub const fn instances(self) -> usize {
                self.instances
            }

            /// Instance `n`, counted from 0. `None` past the last: it never wraps.
            #[must_use]
            pub const fn instance(self, n: usize) -> ::core::option::Option<Group> {
                if n >= self.instances {
                    return ::core::option::Option::None;
                }
                let index = self.first + self.first.signum() * n as #index_type;
                ::core::option::Option::Some(Group { index })
            }
        }
    }
}
