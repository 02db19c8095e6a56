//! What `layers!` or a build script adds to a game's build.

use layers_testkit::{Project, Target, known};

use crate::measure::{self, SCRATCH, USES_MACRO};

/// The platformer, with six more layers.
fn sixteen_layers() -> String {
    let extra: String = (0..6).map(|n| format!("extra_{n} = {{ collides_with = \"*\" }}\n")).collect();
    known::platformer(Target::BOX2D).toml.replace("\n[sets]", &format!("{extra}\n[sets]"))
}

fn cold_build(project: &Project) -> measure::Run {
    let target = project.folder.join("cold");
    let _ = std::fs::remove_dir_all(&target);
    measure::succeeding(project.command(&["build", "--offline"]).env("CARGO_TARGET_DIR", target))
}

fn compare_cold_builds((our_name, ours): (&str, &Project), (peer_name, peer): (&str, &Project)) {
    measure::succeeding(&mut peer.command(&["fetch"]));
    let [with_layers, with_peer] =
        measure::compare(3, |run| run.cpu_seconds, [&|| cold_build(ours), &|| cold_build(peer)]);
    println!(
        "Cold debug build, CPU: {our_name} {with_layers:.1} s, {peer_name} {with_peer:.1} s, ratio {:.2}",
        with_layers / with_peer
    );
}

/// Our build script as `docs/rust.md` shows it, against the crates that a hand-written script would need.
fn compare_build_scripts(toml: &str) {
    let compiler = layers_testkit::repository().join("layers-compiler");
    let ours = Project::with_dependencies(
        SCRATCH,
        "with-build-script",
        &format!("[build-dependencies]\nlayers-compiler = {{ path = {compiler:?} }}\n"),
    );
    ours.write("layers.toml", toml)
        .write(
            "build.rs",
            "fn main() { layers_compiler::Build::new(\"layers.toml\").json(\"layers.json\").run(); }",
        )
        .write(
            "src/main.rs",
            USES_MACRO.replace(
                "layers_macro::layers!(\"layers.toml\")",
                "include!(concat!(env!(\"OUT_DIR\"), \"/layers.rs\"))",
            ),
        );
    let crates = "[build-dependencies]\nserde = { version = \"1\", features = [\"derive\"] }\ntoml = \"1\"\nserde_json = \"1\"\nquote = \"1\"\n";
    let peer = Project::with_dependencies(SCRATCH, "with-own-script", crates);
    peer.write("build.rs", "fn main() {}").write("src/main.rs", "fn main() {}");
    compare_cold_builds(("build.rs with JSON", &ours), ("the crates of a hand-written script", &peer));
}

pub fn run() {
    let toml = sixteen_layers();
    compare_build_scripts(&toml);
    let ours = measure::macro_project("with-layers", &toml);
    let peer =
        Project::with_dependencies(SCRATCH, "with-static-toml", "[dependencies]\nstatic-toml = \"=1.3.0\"\n");
    peer.write("layers.toml", toml.replace('@', "").replace("crate", "barrel")).write(
        "src/main.rs",
        "static_toml::static_toml! { static FILE = include_toml!(\"layers.toml\"); }\nfn main() { \
         println!(\"{}\", FILE.engine); }\n",
    );
    compare_cold_builds(("`layers!`", &ours), ("static-toml", &peer));

    // The same dependencies, so that only the expansion differs.
    let generated = measure::macro_project("with-generated-code", &toml);
    let code = measure::succeeding(
        measure::layers().args(["build", "--emit", "rust"]).current_dir(&generated.folder),
    )
    .printed;
    generated
        .write("src/collision.rs", code)
        .write("src/main.rs", USES_MACRO.replace(" { layers_macro::layers!(\"layers.toml\"); }", ";"));
    let jobs: [&dyn Fn() -> measure::Run; 2] =
        [&|| measure::check_after_touch(&ours), &|| measure::check_after_touch(&generated)];
    let [expanding, reading] = measure::compare(61, |run| run.millis, jobs);
    println!(
        "`cargo check` after a touch: `layers!` {expanding:.0} ms, generated code {reading:.0} ms, ratio \
         {:.2}",
        expanding / reading
    );
}
