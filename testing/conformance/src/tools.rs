//! Runs the real `layers` binary, and the programs that consume its output.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use layers_testkit::{Case, Shape, repository};
use serde_json::json;

use crate::verdict::Trial;

pub fn here(path: &str) -> PathBuf {
    repository().join("testing/conformance").join(path)
}

/// An empty folder, inside the repository so that `node_modules` is found from it.
pub fn scratch(name: &str) -> PathBuf {
    let folder = here("target/scratch").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// What the command prints. A program that is missing fails the test.
pub fn run(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|cause| panic!("{command:?}: {cause}; run testing/conformance/install"));
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout
}

/// A harness prints a digit for each question.
pub fn answers(command: &mut Command) -> Vec<u8> {
    run(command)
        .chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| c.to_digit(4).expect("only answers") as u8)
        .collect()
}

pub fn emit(toml: &str, output: &Path) {
    emit_with(toml, output, &[]);
}

pub fn emit_with(toml: &str, output: &Path, options: &[&str]) {
    let input = output.with_extension("toml");
    fs::write(&input, toml).unwrap();
    run(layers().arg("build").arg(input).arg("-o").arg(output).args(options));
}

pub fn layers() -> Command {
    Command::new(std::env::var_os("LAYERS").expect("LAYERS names the binary; use `.ci/run engines`"))
}

/// Writes `case_N.<extension>` for each case.
pub fn emit_all(trial: &Trial<'_>, folder: &Path, extension: &str) {
    for (n, case) in trial.cases.iter().enumerate() {
        let path = folder.join(format!("case_{n}.{extension}"));
        emit(&case.toml, &path);
        if trial.sabotage {
            let spoiled = fs::read_to_string(&path).unwrap().replace("00FF", "00FE");
            fs::write(path, spoiled).unwrap();
        }
    }
}

/// A new folder with each case's module, and `plan.json`, which says what to build from them.
pub fn emit_planned(trial: &Trial<'_>, name: &str, extension: &str) -> PathBuf {
    let folder = scratch(name);
    emit_all(trial, &folder, extension);
    let entry = |(n, case): (usize, &Case)| {
        let shape = |shape: &Shape<'_>| {
            let (group, instance) = shape.instance.unzip();
            json!({ "name": shape.name, "group": group, "instance": instance })
        };
        let shapes: Vec<_> = case.shapes().iter().map(shape).collect();
        let queries: Vec<&String> = case.queries.iter().map(|query| &query.name).collect();
        json!({ "module": format!("case_{n}"), "shapes": shapes, "queries": queries })
    };
    let plan: Vec<_> = trial.cases.iter().enumerate().map(entry).collect();
    fs::write(folder.join("plan.json"), json!(plan).to_string()).unwrap();
    folder
}

/// The answers of a harness in `python/`.
pub fn python(harness: &str, pymunk: u8, trial: &Trial<'_>) -> Vec<u8> {
    let folder = emit_planned(trial, &format!("python-{harness}-{pymunk}"), "py");
    answers(python_with(pymunk).arg(here(&format!("python/{harness}.py"))).current_dir(folder))
}

/// Python, with version 6 or 7 of pymunk.
pub fn python_with(pymunk: u8) -> Command {
    let mut command = Command::new(here(".venv/bin/python"));
    command.arg("-B").envs((pymunk == 6).then(|| ("PYTHONPATH", here(".venv/pymunk-6"))));
    command
}

/// The answers of a harness in `javascript/`. After a space comes its argument.
pub fn node(harness: &str, trial: &Trial<'_>) -> Vec<u8> {
    let folder = emit_planned(trial, &format!("node-{harness}"), "mjs");
    let (harness, argument) = harness.split_once(' ').unwrap_or((harness, ""));
    let main = format!("{harness}.mjs");
    for file in [
        "plan.mjs",
        "phaser-game.mjs",
        "phaser-page.mjs",
        "phaser-scene.mjs",
        "arcade-scene.mjs",
        "jolt-world.mjs",
        &main,
    ] {
        fs::copy(here("javascript").join(file), folder.join(file)).unwrap();
    }
    answers(Command::new("node").args([&main, argument]).current_dir(folder))
}

pub fn c_compiler(language: &str) -> Command {
    let (program, standard) = if language == "c" { ("cc", "-std=c99") } else { ("c++", "-std=c++11") };
    let mut command = Command::new(program);
    command.args([standard, "-Wall", "-Wextra", "-pedantic", "-Werror"]);
    command
}

pub const BULLET: &[&str] =
    &["-isystem/usr/include/bullet", "-lBulletDynamics", "-lBulletCollision", "-lLinearMath"];

/// The folder of the headers that come with `boxdd`.
pub fn box2d_3_headers() -> PathBuf {
    let arguments = "metadata --format-version=1 --filter-platform=host-tuple --features=rust-engines";
    let metadata = run(Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(here("")));
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let package = packages.iter().find(|package| package["name"] == "boxdd-sys").unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("third-party/box2d/include")
}

/// For conda-forge's build, which has 16-bit object layers. The defines must be those that it was built with.
pub fn jolt_compiler() -> Command {
    let mut command = c_compiler("c++");
    let jolt = here("target/jolt").display().to_string();
    let defines = ["NDEBUG", "JPH_SHARED_LIBRARY", "JPH_CROSS_PLATFORM_DETERMINISTIC", "JPH_OBJECT_STREAM"];
    command
        .args(["-std=c++17", "-march=haswell", "-ffp-contract=off", "-pthread"])
        .args(defines.map(|name| format!("-D{name}")));
    command.args([
        format!("-isystem{jolt}/include"),
        format!("-L{jolt}/lib"),
        format!("-Wl,-rpath,{jolt}/lib"),
    ]);
    command
}

/// Type-checks `files` and compiles them to `out/`.
pub fn tsc(folder: &Path, files: &[String]) {
    fs::write(folder.join("package.json"), r#"{ "type": "commonjs" }"#).unwrap();
    let options = json!({
        "strict": true, "noUnusedLocals": true, "noUnusedParameters": true,
        "declaration": true, "isolatedDeclarations": true,
        "target": "es2020", "module": "nodenext", "outDir": "out", "types": ["node"],
    });
    fs::write(
        folder.join("tsconfig.json"),
        json!({ "compilerOptions": options, "files": files }).to_string(),
    )
    .unwrap();
    run(Command::new(repository().join("testing/node_modules/.bin/tsc")).current_dir(folder));
}

pub fn javac(folder: &Path) -> Command {
    let mut command = Command::new("javac");
    command.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
    // Newer compilers warn that Java 8 is old.
    command
        .args(["--release", "8", "-encoding", "UTF-8", "-Xlint:all,-options", "-Werror", "-d", "."])
        .current_dir(folder);
    command
}

pub fn mcs(folder: &Path) -> Command {
    let mut command = Command::new("mcs");
    command
        .args(["-langversion:6", "-warn:4", "-warnaserror", "-checked", "-out:out.exe"])
        .current_dir(folder);
    command
}
