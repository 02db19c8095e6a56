//! The short source files that make a running game print its filters.
//!
//! Each probe is a file in `sources`. The probes of one language share some code, which replaces a marked
//! line in each file.

use crate::error::{Error, ErrorKind, Result};
use crate::languages::class::JAVA;

const SIGNATURE: &str = "A probe for `layers audit`";
const SHARED_HERE: &str = "// The shared part goes here.\n";
const LOAD_AS_A_SCRIPT: &str = "Load the file with `import \"./layers_probe.js\"` or a script tag.";

pub struct Probe {
    pub name: &'static str,
    /// The suggested file name.
    pub file: &'static str,
    /// What to add to the game. For JavaScript, this is only the call.
    usage: &'static str,
    text: &'static str,
    shared: &'static str,
}

const fn probe(name: &'static str, file: &'static str, text: &'static str, usage: &'static str) -> Probe {
    Probe { name, file, usage, text, shared: "" }
}

const fn script(name: &'static str, text: &'static str, usage: &'static str) -> Probe {
    let shared = concat!(include_str!("sources/shared.js.in"), include_str!("sources/places.js.in"));
    Probe { shared, ..probe(name, "layers_probe.js", text, usage) }
}

const fn phaser_script(name: &'static str, text: &'static str, usage: &'static str) -> Probe {
    let shared = concat!(
        include_str!("sources/phaser.js.in"),
        include_str!("sources/shared.js.in"),
        include_str!("sources/places.js.in")
    );
    Probe { shared, ..script(name, text, usage) }
}

const fn header(name: &'static str, text: &'static str, usage: &'static str) -> Probe {
    Probe { shared: include_str!("sources/shared.h.in"), ..probe(name, "layers_probe.h", text, usage) }
}

const fn rust(name: &'static str, text: &'static str, usage: &'static str) -> Probe {
    Probe { shared: include_str!("sources/shared.rs.in"), ..probe(name, "layers_probe.rs", text, usage) }
}

const fn plugin(name: &'static str, text: &'static str) -> Probe {
    Probe {
        shared: concat!(include_str!("sources/bevy.rs.in"), include_str!("sources/shared.rs.in")),
        ..rust(name, text, "Add `mod layers_probe;`, and `app.add_plugins(layers_probe::plugin)`.")
    }
}

pub static PROBES: [Probe; 16] = [
    probe(
        "pymunk",
        "layers_probe.py",
        include_str!("sources/pymunk.py.in"),
        "Add `import layers_probe` at the top of the game.",
    ),
    probe(
        "love",
        "layers_probe.lua",
        include_str!("sources/love.lua.in"),
        "Add `require \"layers_probe\"` at the top of main.lua.",
    ),
    probe(
        "box2d-2",
        "layers_probe.h",
        include_str!("sources/box2d-2.h.in"),
        "Include the file, and call `layers_probe(world);` after each step.",
    ),
    probe(
        "box2d-3",
        "layers_probe.h",
        include_str!("sources/box2d-3.h.in"),
        "Include the file wherever shapes are created, and call `layers_probe();` after each step.",
    ),
    probe(
        "libgdx",
        "LayersProbe.java",
        include_str!("sources/libgdx.java.in"),
        "Call `LayersProbe.see(world);` after each step.",
    ),
    phaser_script(
        "matter",
        include_str!("sources/matter.js.in"),
        "call `layersProbe(Matter)` before any body is created.",
    ),
    script(
        "planck",
        include_str!("sources/planck.js.in"),
        "call `layersProbe(planck)` before any body is created.",
    ),
    script(
        "rapier-js",
        include_str!("sources/rapier.js.in"),
        "call `layersProbe(RAPIER)` before any collider is created.",
    ),
    rust(
        "rapier",
        include_str!("sources/rapier.rs.in"),
        "Add `mod layers_probe;`, keep a `Probe`, and call `probe.see(&colliders, &bodies)` after each step.",
    ),
    plugin("bevy-rapier", include_str!("sources/bevy-rapier.rs.in")),
    plugin("avian", include_str!("sources/avian.rs.in")),
    header(
        "bullet",
        include_str!("sources/bullet.h.in"),
        "Include the file, and call `layers_probe(world);` after each step.",
    ),
    script(
        "jolt",
        include_str!("sources/jolt.js.in"),
        "call `layersProbe(Jolt)` before the pair filter is created. For C++, use the \
         probe `jolt-cpp`.",
    ),
    header(
        "jolt-cpp",
        include_str!("sources/jolt.h.in"),
        "Include the file, and call `layers_probe(system);` after each update.",
    ),
    script(
        "cannon",
        include_str!("sources/cannon.js.in"),
        "call `layersProbe(CANNON)` before any body is added.",
    ),
    phaser_script(
        "arcade",
        include_str!("sources/arcade.js.in"),
        "call `layersProbe(Phaser)` before the game is created.",
    ),
];

impl Probe {
    /// `package` is for Java.
    pub fn source(&self, package: Option<&str>) -> Result<String> {
        let text = self.text.replace(SHARED_HERE, self.shared);
        let Some(package) = package else { return Ok(text) };
        if !self.file.ends_with(".java") {
            return Err(
                Error::of(ErrorKind::Undecided, "--namespace is only for libgdx").help("Remove the option.")
            );
        }
        JAVA.check_namespace(Some(package))?;
        Ok(format!("package {package};\n\n{text}"))
    }

    /// What to add to the game.
    pub fn usage(&self, is_typescript: bool) -> String {
        match (self.file.ends_with(".js"), is_typescript) {
            (true, true) => format!("Import `layersProbe` from the file, and {}", self.usage),
            (true, false) => format!("Load the file, and {}", self.usage),
            (false, _) => self.usage.to_owned(),
        }
    }

    /// Turns a JavaScript probe into a TypeScript module. The types of the probe are in JSDoc, which
    /// TypeScript reads only in a `.js` file, so the module is not type-checked.
    pub fn typescript(&self) -> Result<String> {
        if !self.file.ends_with(".js") {
            let message =
                format!("the probe for {} is not JavaScript, so it cannot be a TypeScript file", self.name);
            return Err(
                Error::of(ErrorKind::Undecided, message).help(format!("Call the file {}.", self.file))
            );
        }
        let source = self.source(None)?.replace(
            LOAD_AS_A_SCRIPT,
            "Load the file with `import { layersProbe } from \"./layers_probe\"`.",
        );
        Ok(format!("// @ts-nocheck\n/* eslint-disable */\n{source}{}", include_str!("sources/export.ts.in")))
    }

    pub fn is_probe_source(file: &[u8]) -> bool {
        String::from_utf8_lossy(file).contains(SIGNATURE)
    }
}
