//! Code for `bevy`: a filter is applied to an entity.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::rust::writer::ident;

/// `plugins` are the crates of `with`, each with the components that a filter converts into.
pub(super) fn impls(plugins: &[(&str, &[&str])]) -> TokenStream {
    let plugins = plugins.iter().filter(|(_, components)| !components.is_empty());
    let inserts: TokenStream = plugins.map(|(plugin, components)| inserts(plugin, components)).collect();
    let entities = ["EntityCommands", "EntityWorldMut"].map(ident);
    quote! {
        #(
            impl Filterable for dependency::prelude::#entities<'_> {
                fn take_filter(&mut self, filter: Filter) {
                    #inserts
                }
            }
        )*
    }
}

fn inserts(plugin: &str, components: &[&str]) -> TokenStream {
    let (plugin, components) = (ident(plugin), components.iter().copied().map(ident));
    quote! {
        #(self.insert(<::#plugin::prelude::#components as ::core::convert::From<Filter>>::from(filter));)*
        if filter.is_sensor() {
            self.insert(::#plugin::prelude::Sensor);
        } else {
            self.remove::<::#plugin::prelude::Sensor>();
        }
    }
}

pub(super) fn component_attributes() -> TokenStream {
    quote! {
        #[derive(::bevy::prelude::Component)]
        #[component(immutable, on_insert = Filter::on_insert)]
    }
}

/// A bundle could not do this, since only some filters bring a `Sensor`, and the others must remove it.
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
