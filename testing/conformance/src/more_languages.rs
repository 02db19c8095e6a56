//! Java, C#, Lua, Python and JavaScript, apart from any engine.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use layers_testkit::{Case, Shape, Target, known, repository};

use crate::languages::files;
use crate::tools::{answers, emit, emit_planned, emit_with, here, javac, mcs, node, python, run, scratch};
use crate::verdict::{Trial, assert_rule_holds, assert_rule_holds_within};

/// Writes each of `files` as `Module0`, `Module1` and so on.
fn modules(folder: &Path, extension: &str, files: impl Iterator<Item = String>) -> Vec<String> {
    let write = |(n, toml): (usize, String)| {
        let name = format!("Module{n}.{extension}");
        emit(&toml, &folder.join(&name));
        name
    };
    files.enumerate().map(write).collect()
}

/// A `main` for Java or C#. `spell` gives a name as the language's code has it.
fn statements(
    trial: &Trial<'_>,
    folder: &Path,
    extension: &str,
    spell: fn(&str) -> String,
) -> (Vec<String>, String) {
    let [named, with_group, instance, collides, blocks, hits, category, length, write] = match extension {
        "java" => [
            "named",
            "withGroup",
            "instance",
            "collides",
            "blocks",
            "hits",
            "categoryBits",
            "length",
            "System.out.print",
        ],
        _ => [
            "Named",
            "WithGroup",
            "Instance",
            "Collides",
            "Blocks",
            "Hits",
            "CategoryBits",
            "Length",
            "System.Console.Write",
        ],
    };
    let method = |(n, case): (usize, &Case)| {
        let shape = |shape: &Shape<'_>| {
            let in_group =
                |(group, i)| format!(".{with_group}(Module{n}.Group.{}.{instance}({i}))", spell(group));
            format!(
                "Module{n}.{named}({:?}){},",
                shape.name,
                shape.instance.map(in_group).unwrap_or_default()
            )
        };
        let shapes: String = case.shapes().iter().map(shape).collect();
        let queries: String =
            case.queries.iter().map(|query| format!("Module{n}.Query.{},", spell(&query.name))).collect();
        format!(
            "static void Case{n}() {{
                Module{n}.Filter[] s = {{ {shapes} }};
                Module{n}.QueryFilter[] q = {{ {queries} }};
                for (int a = 0; a < s.{length}; a++) for (int b = a; b < s.{length}; b++)
                    {write}(Module{n}.{blocks}(s[a], s[b]) ? 1 : Module{n}.{collides}(s[a], s[b]) ? 2 : 0);
                for (int a = 0; a < q.{length}; a++) for (int b = 0; b < s.{length}; b++)
                    {write}(q[a].{hits}(s[b].{category}) ? 1 : 0);
            }}\n"
        )
    };
    let methods: String = trial.cases.iter().enumerate().map(method).collect();
    let calls: String = (0..trial.cases.len()).map(|n| format!("Case{n}();")).collect();
    let files = modules(folder, extension, trial.cases.iter().map(|case| case.toml.clone()));
    (files, format!("{methods} static void Run() {{ {calls} }}"))
}

#[test]
fn java_gives_each_matrix() {
    assert_rule_holds(|trial| {
        let folder = scratch("java-rule");
        let (files, body) = statements(trial, &folder, "java", str::to_uppercase);
        let main = format!("class Main {{ {body} public static void main(String[] a) {{ Run(); }} }}");
        fs::write(folder.join("Main.java"), main).unwrap();
        run(javac(&folder).args(files).arg("Main.java"));
        answers(Command::new("java").arg("Main").current_dir(folder))
    });
}

#[test]
fn java_is_clean_and_fits_libgdx() {
    let folder = scratch("java");
    let files = modules(&folder, "java", files());
    // No encoding is named: the file must read the same under any.
    run(javac(&folder).args(["-encoding", "US-ASCII", "-Xdoclint:all,-missing"]).args(files));
    emit_with(
        &known::platformer(Target::BOX2D).toml,
        &folder.join("Layers.java"),
        &["--namespace", "my.game", "--with", "libgdx"],
    );
    run(javac(&folder).arg("-sourcepath").arg(here("java")).arg("Layers.java").arg(here("java/Use.java")));
    run(Command::new("java").args(["-ea", "Use"]).current_dir(folder));
}

/// GWT compiles Java to JavaScript, and has only a part of Java's library.
#[test]
fn java_calls_only_what_gwt_has() {
    const EMULATED: &str = "Object.<init> Object.getClass Enum.<init> Enum.valueOf Enum.ordinal String.charAt \
        String.equals String.hashCode StringBuilder.<init> StringBuilder.append StringBuilder.toString \
        Collections.unmodifiableSet EnumSet.noneOf Set.add IndexOutOfBoundsException.<init> Objects.hash \
        Short.valueOf Integer.valueOf Long.valueOf";
    let folder = scratch("gwt");
    run(javac(&folder).args(modules(&folder, "java", files())));
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let listing = run(Command::new("javap")
        .args(["-p", "-c"])
        .args(paths.filter(|path| path.extension().unwrap() == "class")));
    let calls = listing.lines().filter_map(|line| line.split_once("Method java/")?.1.split(':').next());
    let calls: BTreeSet<String> =
        calls.map(|call| call.rsplit('/').next().unwrap().replace('"', "")).collect();
    assert!(calls.len() > 5);
    assert_eq!(
        calls.iter().filter(|call| !EMULATED.split(' ').any(|it| it == *call)).collect::<Vec<_>>(),
        [""; 0]
    );
}

fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

#[test]
fn csharp_gives_each_matrix() {
    assert_rule_holds(|trial| {
        let folder = scratch("csharp-rule");
        let (files, body) = statements(trial, &folder, "cs", pascal_case);
        fs::write(
            folder.join("Main.cs"),
            format!("class Program {{ {body} static void Main() {{ Run(); }} }}"),
        )
        .unwrap();
        run(mcs(&folder).args(files).arg("Main.cs"));
        answers(Command::new("mono").arg("out.exe").current_dir(folder))
    });
}

#[test]
fn csharp_is_clean_and_works() {
    let folder = scratch("csharp");
    let files = modules(&folder, "cs", files());
    emit_with(&known::platformer(Target::BOX2D).toml, &folder.join("Layers.cs"), &["--namespace", "My.Game"]);
    run(mcs(&folder).args(["-doc:docs.xml", "Layers.cs"]).args(files).arg(here("csharp/Use.cs")));
    run(Command::new("mono").arg("out.exe").current_dir(folder));
}

#[test]
fn lua_gives_each_matrix_in_every_version() {
    assert_rule_holds_within(32, |trial| {
        let folder = emit_planned(trial, "lua-rule", "lua");
        fs::copy(here("love/answer.lua"), folder.join("answer.lua")).unwrap();
        let [oldest, jit, newest] = ["lua5.1", "luajit", "lua5.4"]
            .map(|lua| answers(Command::new(lua).arg(here("love/rule.lua")).current_dir(&folder)));
        assert!(oldest == jit && jit == newest);
        newest
    });
}

#[test]
fn lua_is_clean() {
    let folder = scratch("lua");
    let files = modules(
        &folder,
        "lua",
        files().map(|toml| toml.replace("\"box2d-3\"", "\"matter\"").replace("bit = 63", "bit = 31")),
    );
    run(Command::new("luacheck")
        .args(["--std", "min", "--no-max-line-length"])
        .args(&files)
        .current_dir(&folder));
    for (lua, file) in
        ["lua5.1", "luajit", "lua5.4"].iter().flat_map(|lua| files.iter().map(move |file| (lua, file)))
    {
        run(Command::new(lua).arg(file).current_dir(&folder));
    }
}

#[test]
fn python_gives_each_matrix() {
    assert_rule_holds(|trial| python("rule", 7, trial));
}

#[test]
fn python_is_clean() {
    let folder = scratch("python");
    let files = modules(&folder, "py", files());
    let tool = |name: &str, arguments: &[&str]| {
        run(Command::new(here(".venv/bin").join(name)).args(arguments).current_dir(&folder))
    };
    tool("ruff", &["check", "--isolated", "--no-respect-gitignore", "--select", "E4,E7,E9,F,W,B,UP", "."]);
    tool("mypy", &["--strict", "."]);
    files.iter().for_each(|file| drop(tool("python", &["-W", "error", file])));
}

#[test]
fn javascript_gives_each_matrix() {
    assert_rule_holds(|trial| node("rule", trial));
}

#[test]
fn javascript_is_clean() {
    let folder = scratch("javascript");
    let files = modules(&folder, "mjs", files());
    let options = "--ignoreConfig --noEmit --strict --noUnusedLocals --noUnusedParameters --allowJs \
                   --checkJs --target es2020 --module nodenext";
    run(Command::new(repository().join("testing/node_modules/.bin/tsc"))
        .args(options.split(' '))
        .args(&files)
        .current_dir(&folder));
    files.iter().for_each(|file| drop(run(Command::new("node").arg(file).current_dir(&folder))));
}

#[test]
#[ignore = "needs some 300 packages"]
fn javascript_builds_with_webpack_4() {
    let folder = scratch("webpack");
    let files = modules(&folder, "js", files().filter(|toml| !toml.contains("box2d-3")));
    let script = "require('webpack')({ mode: 'development', entry: process.argv.slice(1) }, (error, stats) => { \
                  if (error || stats.hasErrors()) throw error || stats.toString(); })";
    let entries = files.iter().map(|file| format!("./{file}"));
    run(Command::new("node")
        .args(["--openssl-legacy-provider", "-e", script])
        .args(entries)
        .env("NODE_PATH", here("target/webpack/node_modules"))
        .current_dir(&folder));
    run(Command::new("node").arg(folder.join("dist/main.js")));
}
