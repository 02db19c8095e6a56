//! Code for `bevy`: a filter is applied to an entity.

use proc_macro2::TokenStream;
use quote::quote;

use super::Crate;
use crate::emit::rust::contacts::unless_mixed;
use crate::emit::rust::writer::ident;
use crate::view::View;

/// `crates` are all that `with` names.
pub(super) fn impls(crates: &[&Crate], view: View<'_>) -> TokenStream {
    let sets_event_flags = view.sets_event_flags();
    let plugins = crates.iter().filter(|named| !named.components().is_empty());
    let inserts: TokenStream = plugins.clone().map(|plugin| inserts(view, plugin)).collect();
    let entity = quote!(dependency::prelude::EntityWorldMut<'_>);
    let events = plugins.filter_map(|plugin| Some(plugin.physics()?.entity_events?(&ident(plugin.name))));
    let function = sets_event_flags.then(|| quote!(fn turn_on_events(entity: &mut #entity) { #(#events)* }));
    let later =
        sets_event_flags.then(|| quote!(self.queue(|mut entity: #entity| turn_on_events(&mut entity));));
    let at_once = sets_event_flags.then(|| quote!(turn_on_events(self);));
    quote! {
        #function

        impl Filterable for dependency::prelude::EntityCommands<'_> {
            fn take_filter(&mut self, filter: Filter) {
                #inserts
                #later
            }
        }

        impl Filterable for #entity {
            fn take_filter(&mut self, filter: Filter) {
                #inserts
                #at_once
            }
        }
    }
}

fn inserts(view: View<'_>, named: &Crate) -> TokenStream {
    let (plugin, components) = (ident(named.name), named.components().iter().copied().map(ident));
    let sensor = quote! {
        if filter.is_sensor() {
            self.insert(::#plugin::prelude::Sensor);
        } else {
            self.remove::<::#plugin::prelude::Sensor>();
        }
    };
    let sensor = unless_mixed(view, sensor);
    quote! {
        #(self.insert(<::#plugin::prelude::#components as ::core::convert::From<Filter>>::from(filter));)*
        #sensor
    }
}

pub(super) fn component_attributes() -> TokenStream {
    quote! {
        #[derive(::bevy::prelude::Component)]
        #[component(immutable, on_insert = Filter::on_insert)]
    }
}

/// A bundle cannot do this, because some filters must add a `Sensor` and the other filters must remove it.
pub(super) fn insert_hook() -> TokenStream {
    quote! {
        impl Filter {
            fn on_insert(
                mut world: ::bevy::ecs::world::DeferredWorld<'_>,
                context: ::bevy::ecs::lifecycle::HookContext,
            ) {
                if let ::core::option::Option::Some(&filter) = world.get::<Self>(context.entity) {
                    filter.apply_to(world.commands().entity(context.entity));
                }
            }
        }
    }
}
