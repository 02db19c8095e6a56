//! If this compiles, the generated conversions suit these versions.

pub mod bevy_rapier {
    layers_macro::layers!(
        "../../../examples/arena/layers.toml",
        with = [bevy_rapier2d, bevy, bevy_component]
    );
}

pub mod avian {
    layers_macro::layers!("../../../examples/bevy-avian/layers.toml", with = [avian2d, bevy, bevy_component]);
}

#[cfg(feature = "probes")]
#[rustfmt::skip]
#[path = "target/avian.rs"]
pub mod avian_probe;

#[cfg(feature = "probes")]
#[rustfmt::skip]
#[path = "target/bevy-rapier.rs"]
pub mod bevy_rapier_probe;
