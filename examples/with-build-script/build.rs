//! Compiles the layer file to `platformer.layers.rs` in `OUT_DIR`.

fn main() {
    layers_compiler::Build::new("../platformer.layers.toml").with(["box2d_rs"]).deny_warnings(true).run();
}
