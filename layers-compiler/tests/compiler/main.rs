//! The library, through its public interface.

mod analysis;
mod box2d;
mod diagnostics;
mod help;
mod lints;
mod meaning;
mod movers;
mod notes;
mod packing;
mod released;
mod saved_files;
mod schemas;
mod teams_and_sensors;

use layers_compiler::{Source, compile};
use serde_json::Value;

fn json(toml: impl AsRef<[u8]>) -> Value {
    let outcome = compile(&Source::new("layers.toml", &toml));
    let compiled = outcome
        .compiled()
        .unwrap_or_else(|| panic!("{:#?}\n{}", found(&toml), String::from_utf8_lossy(toml.as_ref())));
    serde_json::from_str(&compiled.to_json()).unwrap()
}

/// Most files of these tests name no default layer. `lints.rs` tests that warning.
fn found(toml: impl AsRef<[u8]>) -> Vec<String> {
    all_found(toml).into_iter().filter(|it| !it.ends_with("no-default-layer")).collect()
}

/// Each diagnostic as `line:column code`.
fn all_found(toml: impl AsRef<[u8]>) -> Vec<String> {
    let outcome = compile(&Source::new("layers.toml", toml));
    assert_eq!(outcome.compiled().is_none(), outcome.diagnostics().iter().any(|d| d.is_error()));
    outcome.diagnostics().iter().map(|d| format!("{}:{} {}", d.line(), d.column(), d.code())).collect()
}

/// Every message and help text.
fn said(toml: impl AsRef<[u8]>) -> String {
    let outcome = compile(&Source::new("layers.toml", toml));
    outcome.diagnostics().iter().map(|d| format!("{d}\n{}\n", miette::Diagnostic::help(d).unwrap())).collect()
}

fn numbered_layers(count: usize) -> String {
    format!("layers = {:?}\n", (0..count).map(|layer| format!("l{layer}")).collect::<Vec<_>>())
}

const EVERY_KEY_OF_VERSION_1: &str = include_str!("../../../testing/released/version-1/files/every-key.toml");
const ALL_COLLIDE: &str = "[pairs.collide]\n\"*\" = \"*\"\n";
