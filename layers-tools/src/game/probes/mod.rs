//! The short source files that make a running game print its filters.
//!
//! Each probe is a file in `sources`. The probes of one language share some code, which replaces a marked
//! line in each file.

use std::fmt::Display;

use crate::error::{Error, ErrorKind, Result};
use crate::languages::class::JAVA;

const SIGNATURE: &str = "A probe for `layers audit`";
const SHARED_HERE: &str = "// The shared part goes here.\n";
const LOAD_AS_A_SCRIPT: &str = "Load the file with `import \"./layers_probe.js\"` or a script tag.";

const MAX_LINES: usize = 10_000;
/// How many labels, and how many group indexes, a probe prints for objects that differ only in the digits of their
/// labels or in their indexes. Several lines are needed to tell a run-time group from a fixed one.
pub const MAX_ALIKE: usize = 8;

/// Every probe has the same rule for what it prints. These values replace the marks in its source.
const RULE: [(&str, &dyn Display); 4] = [
    ("{{MAX_LINES}}", &MAX_LINES),
    ("{{MAX_ALIKE}}", &MAX_ALIKE),
    ("{{AT_THE_LIMIT}}", &"Raise MAX_LINES in the file of the probe, and record again."),
    ("{{COULD_NOT_READ}}", &"The probe could not read an object. The error was:"),
];

const SCRIPT: &str = concat!(include_str!("sources/shared.js.in"), include_str!("sources/places.js.in"));
const PHASER: &str = include_str!("sources/phaser.js.in");
const FIELDS: &str = include_str!("sources/fields.js.in");
const HEADER: &str = include_str!("sources/shared.h.in");
const HEADER_FOR_3D: &str = include_str!("sources/bodies.h.in");
const RUST: &str = include_str!("sources/shared.rs.in");

pub struct Probe {
    pub name: &'static str,
    /// The suggested file name.
    pub file: &'static str,
    /// What to add to the game. For JavaScript, this is only the call.
    usage: &'static str,
    text: &'static str,
    shared: &'static [&'static str],
}

const fn probe(name: &'static str, file: &'static str, text: &'static str, usage: &'static str) -> Probe {
    Probe { name, file, usage, text, shared: &[] }
}

const fn script(name: &'static str, text: &'static str, usage: &'static str) -> Probe {
    probe(name, "layers_probe.js", text, usage).with(&[SCRIPT])
}

const fn header(name: &'static str, text: &'static str, usage: &'static str) -> Probe {
    probe(name, "layers_probe.h", text, usage).with(&[HEADER, HEADER_FOR_3D])
}

const fn rust(name: &'static str, text: &'static str, usage: &'static str) -> Probe {
    probe(name, "layers_probe.rs", text, usage).with(&[RUST])
}

const fn plugin(name: &'static str, text: &'static str) -> Probe {
    rust(name, text, "Add `mod layers_probe;`, and `app.add_plugins(layers_probe::plugin)`.")
        .with(&[include_str!("sources/bevy.rs.in"), RUST])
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
    )
    .with(&[HEADER]),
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
    script(
        "matter",
        include_str!("sources/matter.js.in"),
        "call `layersProbe(Matter)` before any body is created.",
    )
    .with(&[PHASER, FIELDS, SCRIPT]),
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
    )
    .with(&[FIELDS, SCRIPT]),
    script(
        "arcade",
        include_str!("sources/arcade.js.in"),
        "call `layersProbe(Phaser)` before the game is created.",
    )
    .with(&[PHASER, SCRIPT]),
];

impl Probe {
    const fn with(self, shared: &'static [&'static str]) -> Self {
        Self { shared, ..self }
    }

    /// Refuses a file name that is for another language, such as `x.js` for a C++ probe.
    pub fn check_extension(&self, extension: &str) -> Result {
        const LANGUAGES: [&[&str]; 7] = [
            &["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"],
            &["h", "hpp", "hh", "hxx", "c", "cc", "cpp"],
            &["py"],
            &["lua"],
            &["java"],
            &["rs"],
            &["cs", "gd", "go", "kt", "json", "toml"],
        ];
        let language = |extension: &str| LANGUAGES.iter().position(|all| all.contains(&extension));
        let own = self.file.rsplit('.').next().unwrap_or_default();
        if language(extension).is_none_or(|other| Some(other) == language(own)) {
            return Ok(());
        }
        let mut help = format!("Call the file {}.", self.file);
        if language(extension) == language("js") {
            help +=
                " For a JavaScript port of an engine that has no probe, see the page \"Recording a game\".";
        }
        let message = format!(
            "the probe for {} is a .{own} file, so it cannot be written as a .{extension} file",
            self.name
        );
        Err(Error::of(ErrorKind::Undecided, message).help(help))
    }

    /// `package` is for Java.
    pub fn source(&self, package: Option<&str>) -> Result<String> {
        let text = self.text.replace(SHARED_HERE, &self.shared.concat());
        let text = RULE.iter().fold(text, |text, (mark, value)| text.replace(mark, &value.to_string()));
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
        self.check_extension("ts")?;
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
