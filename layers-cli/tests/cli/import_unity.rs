use layers_testkit::{Case, corpus};
use serde_json::json;

use crate::Folder;

const TAGS: &str = "%YAML 1.1\n--- !u!78 &1\nTagManager:\n  tags:\n  - NotALayer\n  layers:\n  - Default\n  \
                    - \n  - Hero\n  - Ghost\n  m_RenderingLayers:\n  - NorThis\n";
const TAG_FILE: &str = "ProjectSettings/TagManager.asset";
const FILE_2D: &str = "ProjectSettings/Physics2DSettings.asset";
const FILE_3D: &str = "ProjectSettings/DynamicsManager.asset";

fn matrix(off: &[(usize, usize)]) -> String {
    let mut rows = [u32::MAX; 32];
    for &(a, b) in off {
        rows[a] &= !(1 << b);
        rows[b] &= !(1 << a);
    }
    let digits: String =
        rows.iter().flat_map(|row| row.to_le_bytes()).map(|byte| format!("{byte:02x}")).collect();
    format!("Physics:\n  m_LayerCollisionMatrix: {digits}\n")
}

/// The 3D matrix differs from all on only in a slot with no name.
fn project() -> Folder {
    let folder = Folder::new();
    folder.write(TAG_FILE, TAGS).write(FILE_2D, matrix(&[(2, 3), (3, 3)])).write(FILE_3D, matrix(&[(1, 2)]));
    folder
}

fn layer_names(folder: &Folder) -> (Vec<String>, String) {
    let ran = folder.run("import unity .");
    let stderr = ran.stderr.clone();
    let output = Folder::with(&ran.ok()).run("build --deny-warnings").json();
    (serde_json::from_value(output["collides"]["Default"].clone()).unwrap(), stderr)
}

#[test]
fn takes_the_matrix_that_was_edited() {
    let folder = project();
    let ran = folder.run("import unity ProjectSettings");
    insta::assert_snapshot!(format!("{}\n{}", ran.stderr, ran.stdout));
    let expected =
        json!({ "Default": ["Default", "Hero", "Ghost"], "Hero": ["Default", "Hero"], "Ghost": ["Default"] });
    assert_eq!(Folder::with(&ran.ok()).run("build --deny-warnings").json()["collides"], expected);
    assert!(folder.run("import unity . --physics 3d").stderr.contains("the 3D matrix is all on"));
    folder.write(FILE_3D, matrix(&[(0, 0)])).run("import unity .").fails(2, &["both", "--physics 2d"]);
}

#[test]
fn reads_unity_4() {
    let folder = project();
    folder.write(
        TAG_FILE,
        "TagManager:\r\n  Builtin Layer 0: Default\r\n  Builtin Layer 1: \r\n  User Layer 8: Hero\r\n  User \
         Layer 9:\r\n",
    );
    assert_eq!(layer_names(&folder).0, ["Default", "Hero"]);
}

#[test]
fn names_are_unquoted_and_told_apart() {
    let folder = project();
    let names = [
        "\"\\uD50C\\xE9\\uD83D\\uDE00\"",
        "'it''s: odd'",
        "a long\n    name",
        "hero",
        "Hero 2",
        "'--UI--'",
        "'---'",
    ];
    folder.write(TAG_FILE, TAGS.replace("  - Ghost\n", &names.map(|name| format!("  - {name}\n")).concat()));
    let (names, said) = layer_names(&folder);
    assert_eq!(
        names,
        ["Default", "Hero", "플é😀", "it's: odd", "a long name", "hero 6", "Hero 2", "UI--", "Layer 9"]
    );
    assert!(
        said.contains("renamed `hero` in slot 6 to `hero 6`: its name is a duplicate of slot 2's."),
        "{said}"
    );
}

#[test]
fn each_fault_names_its_cause_and_its_mend() {
    let lopsided = matrix(&[]).replacen("ffff", "fbff", 1);
    for (file, contents, saying) in [
        (TAG_FILE, "\0\0\x02\x7f", &["TagManager.asset", "binary", "Force Text"][..]),
        (
            TAG_FILE,
            "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
            &["Git LFS", "git lfs pull"],
        ),
        (TAG_FILE, "TagManager:\n", &["no list of layers"]),
        (FILE_2D, &matrix(&[])[..100], &["Physics2DSettings.asset", "cut off", "Restore", "--physics 3d"]),
        (FILE_2D, &lopsided, &["row 2 says that `Hero` collides with `Default`"]),
        (FILE_3D, &"#".repeat((1 << 20) + 1), &["1 MiB"]),
    ] {
        project().write(file, contents).run("import unity .").fails(1, saying);
    }
    let folder = project();
    std::fs::remove_file(folder.path(FILE_3D)).unwrap();
    folder.run("import unity .").fails(2, &["DynamicsManager.asset", "missing", "--physics 2d"]);
    folder.run("import unity . --physics 2d").ok();
    folder.run("import unity elsewhere").fails(2, &["no such folder"]);
}

#[test]
fn every_yaml_escape_is_read() {
    let folder = project();
    let names =
        "  - \"a\\0\\a\\b\\v\\f\\e\\N\\\tz\"\n  - \"b\\L\\P\\_\\/\"\n  - \"long\\\n    er\\\n    \\ name\"\n";
    folder.write(TAG_FILE, TAGS.replace("  - Ghost\n", names));
    assert_eq!(layer_names(&folder).0[2..], ["a        z", "b\u{2028}\u{2029}\u{A0}/", "longer name"]);
}

#[test]
fn colliders_that_override_the_matrix_are_named() {
    let collider = |bits: u32| {
        format!(
            "%YAML 1.1\nBoxCollider:\n  m_ExcludeLayers:\n    serializedVersion: 2\n    m_Bits: {bits}\n  \
             m_Mask:\n    m_Bits: 9\n"
        )
    };
    let folder = project();
    assert!(folder.run("import unity .").stderr.contains("no Assets folder"));
    folder.write("Assets/plain.unity", collider(0));
    assert!(!folder.run("import unity .").stderr.contains("warning"));
    folder
        .write(
            "Assets/a b/ghost.prefab",
            format!("%YAML 1.1\n  mesh: {}\n{}", "0".repeat(2 << 20), collider(4)).replace('\n', "\r\n"),
        )
        .write(
            "Assets/level.unity",
            "%YAML 1.1\n    - target: {}\n      propertyPath: m_IncludeLayers.m_Bits\n      value: 8\n",
        )
        .write("Assets/packed.unity", "\0\0\x01");
    let said = folder.run("import unity ProjectSettings").stderr.replace('\\', "/");
    assert!(said.contains("in `Assets/a b/ghost.prefab` and `Assets/level.unity`. "), "{said}");
    assert!(said.contains("could not read `Assets/packed.unity`") && !said.contains("effector"), "{said}");
    folder.write("Assets/ledge.prefab", "%YAML 1.1\nPlatformEffector2D:\n  m_UseColliderMask: 1\n");
    assert!(folder.run("import unity .").stderr.contains("Use Collider Mask on in `Assets"));
}

#[test]
fn the_first_edit_of_an_import_changes_one_pair() {
    let folder = project();
    let toml = folder.write(FILE_2D, matrix(&[(0, 3), (2, 3), (3, 3)])).run("import unity .").ok();
    assert!(toml.contains("\nGhost = []\n") && !toml.contains("collides_with"), "{toml}");
    folder.write("layers.toml", toml.replace("\nGhost = []", "\nGhost = [\"Hero\"]"));
    let diff = folder.pipe(&toml, "diff - layers.toml --format json").json();
    assert_eq!((&diff["started"], &diff["stopped"]), (&json!([["Hero", "Ghost"]]), &json!([])));
}

#[test]
#[ignore = "needs the corpus that LAYERS_CORPUS names"]
fn real_games() {
    for expected in corpus::unity_matrices() {
        let toml = Folder::new()
            .run_args(&["import", "unity", expected.project.to_str().unwrap(), "--physics", expected.physics])
            .ok();
        let output = Folder::with(&toml).run("build --deny-warnings").json();
        assert_eq!(
            (output["layers"].as_object().unwrap().len(), toml.contains("pack = true")),
            (expected.names.len(), expected.names.len() > 16)
        );
        let is_repeat = |at: usize| expected.names[..at].contains(&expected.names[at]);
        let names = (0..expected.names.len())
            .map(|at| expected.names[at].clone() + if is_repeat(at) { " 27" } else { "" })
            .collect();
        Case { names, toml, ..expected.case("") }.assert_holds_in(&output);
    }
}
