use std::process::Stdio;

use layers_testkit::{known, repository};

use crate::{Folder, PLATFORMER, Ran};

#[test]
fn every_command_has_an_example_in_its_help() {
    let folder = Folder::new();
    let help = folder.run("--help").ok();
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed
        .filter(|command| *command != "help")
        .chain(["import recording", "import unity", "import filters"])
        .collect();
    assert_eq!(commands.len(), 22);
    for command in commands {
        let help = folder.run(&format!("{command} --help")).ok();
        assert!(help.split_once("Example:").unwrap().1.contains(&format!("layers {command}")), "{help}");
    }
}

#[test]
fn usage_and_io_problems_exit_with_2() {
    let folder = Folder::new();
    folder.run("build --emit cobol").fails(2, &["cobol"]);
    folder.run("build").fails(2, &["no such file", "layers init"]);
    folder.run("matrix .").fails(2, &["it is a folder"]);
}

#[test]
fn init_starts_a_clean_file_and_never_overwrites() {
    let folder = Folder::new();
    folder.run("init").ok();
    folder.run("check --deny-warnings").ok();
    let uncommented = folder
        .read("layers.toml")
        .lines()
        .map(|line| {
            line.strip_prefix("# ")
                .filter(|rest| rest.starts_with('[') || rest.contains(" = "))
                .unwrap_or(line)
        })
        .collect::<Vec<_>>()
        .join("\n");
    assert!(folder.pipe(&uncommented, "build - --deny-warnings").ok().contains("player_dashing"));
    folder.write("layers.toml", "mine").run("init").fails(2, &["already exists"]);
    assert_eq!(folder.read("layers.toml"), "mine");
}

#[test]
fn the_schemas_are_fresh() {
    for (command, file) in
        [("schema", "schema/layers.schema.json"), ("schema output", "schema/output.schema.json")]
    {
        let committed = std::fs::read_to_string(repository().join(file)).unwrap();
        assert!(Folder::new().run(command).ok() == committed, "run: cargo run -- {command} > {file}");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Folder::new().run(&format!("completions {shell}")).ok().contains("deny-warnings"));
    }
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let folder = Folder::with("layers = \"a\"");
    for arguments in [&["check"][..], &["matrix"], &["explain", "a", "a"]] {
        let is_coloured = |variables: &[(&str, &str)]| {
            Ran::from(folder.command(arguments).envs(variables.to_vec()).output().unwrap())
                .ok()
                .contains('\u{1b}')
        };
        let forced = ("CLICOLOR_FORCE", "1");
        assert_eq!(
            [is_coloured(&[]), is_coloured(&[forced]), is_coloured(&[forced, ("NO_COLOR", "1")])],
            [false, true, false]
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(PLATFORMER);
    folder.write("big.toml", known::teams(31, "engine = \"box2d-3\"\ndefault_layer = false").toml);
    for arguments in [&["matrix", "big.toml", "--format", "html"][..], &["completions", "bash"], &["check"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran =
            Ran::from(folder.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap());
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    }
}
