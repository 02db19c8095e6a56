//! Compiles the layer file to `platformer.layers.rs` in `OUT_DIR`.

fn main() {
    layers_compiler::Build::new("../platformer.layers.toml").deny_warnings(true).run();
}
