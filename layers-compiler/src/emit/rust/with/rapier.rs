//! Code for Rapier and for its Bevy plugin.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::emit::rust::contacts::unless_mixed;
use crate::view::View;

pub(super) fn plain(theirs: &TokenStream) -> TokenStream {
    quote! {
        use dependency::geometry::Group;

        // `new` takes another argument from Rapier 0.31 on.
        const fn groups(category: u32, mask: u32) -> #theirs {
            <#theirs>::all()
                .with_memberships(Group::from_bits_retain(category))
                .with_filter(Group::from_bits_retain(mask))
        }

        impl ::core::convert::From<Filter> for #theirs {
            fn from(filter: Filter) -> Self {
                groups(filter.category_bits, filter.mask_bits)
            }
        }

        impl ::core::convert::From<#theirs> for Filter {
            fn from(groups: #theirs) -> Self {
                Self {
                    category_bits: groups.memberships.bits(),
                    mask_bits: groups.filter.bits(),
                    group_index: 0,
                }
            }
        }

        impl ::core::convert::From<QueryFilter> for #theirs {
            fn from(query: QueryFilter) -> Self {
                groups(query.category_bits, query.mask_bits)
            }
        }

        impl ::core::convert::From<QueryFilter> for dependency::pipeline::QueryFilter<'_> {
            fn from(query: QueryFilter) -> Self {
                Self::new().groups(::core::convert::Into::into(query))
            }
        }
    }
}

pub(super) fn targets(view: View<'_>) -> Option<TokenStream> {
    let events = quote!(dependency::pipeline::ActiveEvents::COLLISION_EVENTS);
    let all_types = quote!(dependency::geometry::ActiveCollisionTypes);
    // Every pair of body types in which one body can move.
    let types = quote!(#all_types::all().difference(#all_types::FIXED_FIXED));
    let of_collider = view.sets_event_flags().then(|| {
        quote! {
            self.set_active_events(self.active_events() | #events);
            self.set_active_collision_types(self.active_collision_types() | #types);
        }
    });
    let of_builder = view.sets_event_flags().then(|| {
        quote! {
            self.active_events |= #events;
            self.active_collision_types |= #types;
        }
    });
    let sensor_of_collider = unless_mixed(view, quote!(self.set_sensor(filter.is_sensor());));
    let sensor_of_builder = unless_mixed(view, quote!(self.is_sensor = filter.is_sensor();));
    Some(quote! {
        impl Filterable for dependency::geometry::Collider {
            fn take_filter(&mut self, filter: Filter) {
                self.set_collision_groups(::core::convert::Into::into(filter));
                self.set_solver_groups(::core::convert::Into::into(filter.solver_groups()));
                #sensor_of_collider
                #of_collider
            }
        }

        impl Filterable for dependency::geometry::ColliderBuilder {
            fn take_filter(&mut self, filter: Filter) {
                self.collision_groups = ::core::convert::Into::into(filter);
                self.solver_groups = ::core::convert::Into::into(filter.solver_groups());
                #sensor_of_builder
                #of_builder
            }
        }
    })
}

pub(super) fn entity_events(plugin: &Ident) -> TokenStream {
    let (events, types) =
        (quote!(::#plugin::prelude::ActiveEvents), quote!(::#plugin::prelude::ActiveCollisionTypes));
    quote! {
        let (events, types) = (#events::COLLISION_EVENTS, #types::all().difference(#types::STATIC_STATIC));
        entity.entry::<#events>().and_modify(|mut own| *own |= events).or_insert(events);
        entity.entry::<#types>().and_modify(|mut own| *own |= types).or_insert(types);
    }
}

/// A trait lets one function serve both `rapier2d` and `rapier3d`.
pub(super) fn event_pair() -> TokenStream {
    quote! {
        /// The types that `event_pair` takes. Do not name or implement this trait in game code.
        #[doc(hidden)]
        pub trait ContactEvent {
            type ColliderSet;
            type ColliderHandle;

            fn sides(self, colliders: &Self::ColliderSet) -> ::core::option::Option<[(Layer, Self::ColliderHandle); 2]>;
        }

        /// Puts the two colliders of a `CollisionEvent` in order: the collider on a layer of `first`, and
        /// then the collider on a layer of `second`. Returns `None` if the colliders are not on such layers.
        ///
        /// Also returns `None` if a collider has been removed, or has a category that belongs to no layer.
        #[must_use]
        #[allow(dead_code)]
        pub fn event_pair<Event: ContactEvent>(
            first: impl ::core::convert::Into<Layers>,
            second: impl ::core::convert::Into<Layers>,
            event: Event,
            colliders: &Event::ColliderSet,
        ) -> ::core::option::Option<(Event::ColliderHandle, Event::ColliderHandle)> {
            let [a, b] = event.sides(colliders)?;
            pair(first, second, a, b)
        }
    }
}

pub(super) fn contact_event() -> TokenStream {
    quote! {
        impl ContactEvent for dependency::geometry::CollisionEvent {
            type ColliderSet = dependency::geometry::ColliderSet;
            type ColliderHandle = dependency::geometry::ColliderHandle;

            fn sides(self, colliders: &Self::ColliderSet) -> ::core::option::Option<[(Layer, Self::ColliderHandle); 2]> {
                let side = |handle| {
                    let category = colliders.get(handle)?.collision_groups().memberships.bits();
                    Layer::from_category(category).map(|layer| (layer, handle))
                };
                ::core::option::Option::Some([side(self.collider1())?, side(self.collider2())?])
            }
        }
    }
}

pub(super) fn for_bevy(theirs: &TokenStream) -> TokenStream {
    quote! {
        use dependency::geometry::{Group, SolverGroups};

        impl ::core::convert::From<Filter> for #theirs {
            fn from(filter: Filter) -> Self {
                Self::new(
                    Group::from_bits_retain(filter.category_bits),
                    Group::from_bits_retain(filter.mask_bits),
                )
            }
        }

        impl ::core::convert::From<Filter> for SolverGroups {
            fn from(filter: Filter) -> Self {
                let groups: #theirs = ::core::convert::Into::into(filter.solver_groups());
                Self::new(groups.memberships, groups.filters)
            }
        }

        impl ::core::convert::From<#theirs> for Filter {
            fn from(groups: #theirs) -> Self {
                Self {
                    category_bits: groups.memberships.bits(),
                    mask_bits: groups.filters.bits(),
                    group_index: 0,
                }
            }
        }

        impl ::core::convert::From<QueryFilter> for #theirs {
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
