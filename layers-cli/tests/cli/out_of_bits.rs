//! A file with too many layers still shows its pairs, with the error and its status.

use layers_testkit::known;

use crate::Folder;

#[test]
fn matrix_explain_and_diff_answer_and_then_fail() {
    let folder = Folder::with(&known::loners(17, "").toml);
    folder.write("old.toml", known::loners(16, "").toml);
    for (line, answer) in [
        ("matrix", "17 layer_16  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  X\n"),
        ("matrix --format markdown", "too few for these 17 layers"),
        ("matrix --format html", "\"verdict\":\"collide\""),
        ("matrix --format html", "\"bitsLeft\":null"),
        ("explain layer_16 layer_16", "collide: layer_16 and layer_16\n\nIn the file"),
        ("explain layer_3", "collides with   layer_3\n"),
        ("diff old.toml layers.toml", "+ layer layer_16, which collides with layer_16"),
        ("diff layers.toml old.toml", "could not be compared"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == 1 && ran.stdout.contains(answer), "{line}:\n{}", ran.stdout);
        assert_eq!(ran.stderr.matches("error[too-many-categories]").count(), 1, "{line}");
    }
    folder.run("decode 1").fails(1, &["too-many-categories"]);
    folder.run("explain layer_0 1,1").fails(1, &["no numbers"]);
}

#[test]
fn any_other_error_leaves_the_pairs_in_doubt() {
    Folder::with(&(known::loners(17, "").toml + "typo = \"layer_0\""))
        .run("matrix")
        .fails(1, &["unknown-name"]);
}
