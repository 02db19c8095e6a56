//! Code for Rapier and for its Bevy plugin.

use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn plain() -> TokenStream {
    quote! {
        use dependency::geometry::InteractionGroups as Theirs;
        use dependency::geometry::{Collider, ColliderBuilder, Group};

        // `new` takes another argument from Rapier 0.31 on.
        const fn groups(category: u32, mask: u32) -> Theirs {
            Theirs::all()
                .with_memberships(Group::from_bits_retain(category))
                .with_filter(Group::from_bits_retain(mask))
        }

        impl ::core::convert::From<Filter> for Theirs {
            fn from(filter: Filter) -> Self {
                groups(filter.category_bits, filter.mask_bits)
            }
        }

        impl ::core::convert::From<Theirs> for Filter {
            fn from(groups: Theirs) -> Self {
                Self {
                    category_bits: groups.memberships.bits(),
                    mask_bits: groups.filter.bits(),
                    group_index: 0,
                }
            }
        }

        impl ::core::convert::From<QueryFilter> for Theirs {
            fn from(query: QueryFilter) -> Self {
                groups(query.category_bits, query.mask_bits)
            }
        }

        impl ::core::convert::From<QueryFilter> for dependency::pipeline::QueryFilter<'_> {
            fn from(query: QueryFilter) -> Self {
                Self::new().groups(::core::convert::Into::into(query))
            }
        }

        impl Filterable for Collider {
            fn take_filter(&mut self, filter: Filter) {
                self.set_collision_groups(::core::convert::Into::into(filter));
                self.set_solver_groups(::core::convert::Into::into(filter.solver_groups()));
                self.set_sensor(filter.is_sensor());
            }
        }

        impl Filterable for ColliderBuilder {
            fn take_filter(&mut self, filter: Filter) {
                self.collision_groups = ::core::convert::Into::into(filter);
                self.solver_groups = ::core::convert::Into::into(filter.solver_groups());
                self.is_sensor = filter.is_sensor();
            }
        }
    }
}

pub(super) fn for_bevy() -> TokenStream {
    quote! {
        use dependency::geometry::CollisionGroups as Theirs;
        use dependency::geometry::{Group, SolverGroups};

        impl ::core::convert::From<Filter> for Theirs {
            fn from(filter: Filter) -> Self {
                Self::new(
                    Group::from_bits_retain(filter.category_bits),
                    Group::from_bits_retain(filter.mask_bits),
                )
            }
        }

        impl ::core::convert::From<Filter> for SolverGroups {
            fn from(filter: Filter) -> Self {
                let groups: Theirs = ::core::convert::Into::into(filter.solver_groups());
                Self::new(groups.memberships, groups.filters)
            }
        }

        impl ::core::convert::From<Theirs> for Filter {
            fn from(groups: Theirs) -> Self {
                Self {
                    category_bits: groups.memberships.bits(),
                    mask_bits: groups.filters.bits(),
                    group_index: 0,
                }
            }
        }

        impl ::core::convert::From<QueryFilter> for Theirs {
            fn from(query: QueryFilter) -> Self {
                Self::new(
                    Group::from_bits_retain(query.category_bits),
                    Group::from_bits_retain(query.mask_bits),
                )
            }
        }

        impl ::core::convert::From<QueryFilter> for dependency::pipeline::QueryFilter<'_> {
            fn from(query: QueryFilter) -> Self {
                Self::new().groups(::core::convert::Into::into(query))
            }
        }
    }
}
