//! `layers diff --since`, and `--fail-on moved`.

use std::process::Command;

use crate::Folder;

const BEFORE: &str = "layers = ['a', 'b']\n[pairs.collide]\na = 'b'\n";

pub fn git(folder: &Folder, arguments: &str) -> String {
    let mut command = Command::new("git");
    command
        .args(["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"])
        .args(arguments.split(' '));
    let output = command.current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn commit(folder: &Folder) {
    for step in ["init -q -b main", "add -A", "commit -q -m first"] {
        git(folder, step);
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine has no git")]
fn the_old_version_comes_from_git_and_nothing_changes() {
    let folder = Folder::with(BEFORE);
    folder.write("my game/other.toml", BEFORE);
    folder.run("diff --since main").fails(2, &["git says", "name both versions"]);
    commit(&folder);
    assert_eq!(folder.run("diff --since main").ok(), "No change in behaviour or numbers.\n");

    folder
        .write("my game/other.toml", BEFORE.replace("a = 'b'", "a = 'a'\nb = 'b'"))
        .write("new.toml", BEFORE);
    let status = git(&folder, "status --porcelain");
    let changes =
        folder.run_args(&["diff", "--since", "HEAD", "my game/other.toml", "--format", "json"]).json();
    assert_eq!(changes["stopped"], serde_json::json!([["a", "b"]]));
    assert_eq!(git(&folder, "status --porcelain"), status);

    folder.run("diff --since mian").fails(2, &["no revision called `mian`"]);
    folder.run("diff --since=--output=x").fails(2, &["no revision"]);
    folder.run("diff --since main new.toml").fails(2, &["has no file called `new.toml`"]);
    folder.run("diff --since main layers.toml new.toml").fails(2, &["--since"]);
}

#[test]
fn moved_allows_a_new_layer_at_the_end_and_a_changed_pair() {
    let status = |new: &str| {
        Folder::with(BEFORE).write("new.toml", new).run("diff layers.toml new.toml --fail-on moved").status
    };
    assert_eq!(status("layers = ['a', 'b', 'c']\n[pairs.collide]\na = ['b', 'c', 'a']\n"), 0);
    assert_eq!(status("layers = ['a', 'c', 'b']\n[pairs.collide]\na = ['b', 'c']\n"), 1);
}

const CHANGED: &str = "layers = ['a', 'b']\n[pairs.collide]\na = 'a'\n";

#[test]
#[cfg_attr(windows, ignore = "Wine has no git")]
fn the_old_version_is_that_of_the_merge_base() {
    let folder = Folder::with(BEFORE);
    commit(&folder);
    git(&folder, "branch feature");
    folder.write("layers.toml", CHANGED);
    git(&folder, "commit -qam later");
    git(&folder, "checkout -q feature");
    folder.run("diff --since main --fail-on numbers").ok();
    // The branch makes the same edit as main did. It is still an edit of this branch.
    folder.write("layers.toml", CHANGED);
    assert_eq!(folder.run("diff --since main --fail-on behaviour").status, 1);
}

#[test]
#[cfg_attr(windows, ignore = "Wine has no git")]
fn the_old_table_is_read_with_the_old_constants() {
    let folder = Folder::new();
    folder
        .write("game.csv", "name,category,mask\nhero,1,MASK\nwall,2,1\n")
        .write("bits.h", "#define MASK 2\n");
    commit(&folder);
    folder.write("bits.h", "#define MASK 4\n");
    let changes = folder.run("diff --since main game.csv --constants bits.h --format json").json();
    assert_eq!(changes["stopped"], serde_json::json!([["hero", "wall"]]));
}

#[test]
#[cfg(unix)]
fn the_target_of_a_link_comes_from_the_old_commit() {
    let folder = Folder::new();
    folder.write("shared/real.toml", BEFORE);
    std::os::unix::fs::symlink("shared/real.toml", folder.path("layers.toml")).unwrap();
    commit(&folder);
    folder.run("diff --since main --fail-on numbers").ok();
    folder.write("shared/real.toml", CHANGED);
    assert_eq!(folder.run("diff --since main --fail-on behaviour").status, 1);
}

#[test]
#[cfg_attr(windows, ignore = "Wine has no git")]
fn a_submodule_is_read_at_its_old_commit() {
    let folder = Folder::new();
    folder.write("shared/layers.toml", BEFORE);
    for step in ["init -q -b main", "add -A", "commit -qm first"] {
        git(&folder, &format!("-C shared {step}"));
    }
    commit(&folder);
    folder.run("diff --since main shared/layers.toml --fail-on numbers").ok();
    folder.write("shared/layers.toml", CHANGED);
    git(&folder, "-C shared commit -qam second");
    assert_eq!(folder.run("diff --since main shared/layers.toml --fail-on behaviour").status, 1);
}

#[test]
#[cfg_attr(windows, ignore = "Wine has no git")]
fn a_hook_in_a_linked_worktree_reads_the_file_that_was_named() {
    let folder = Folder::new();
    folder.write("main/layers.toml", CHANGED).write("main/game/layers.toml", BEFORE);
    for step in ["init -q -b main", "add -A", "commit -qm first", "worktree add -q ../linked"] {
        git(&folder, &format!("-C main {step}"));
    }
    let gate = || {
        let mut command =
            folder.command(&["diff", "--since", "HEAD", "game/layers.toml", "--fail-on", "behaviour"]);
        // This is what git sets for a hook.
        command.current_dir(folder.path("linked")).env("GIT_DIR", folder.path("main/.git/worktrees/linked"));
        command.output().unwrap().status.code()
    };
    assert_eq!(gate(), Some(0));
    folder.write("linked/game/layers.toml", CHANGED);
    assert_eq!(gate(), Some(1));
}
