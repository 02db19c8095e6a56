//! Recordings as shells and log tools save them.

use crate::Folder;
use crate::audit::{GAME, audit, shape};

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn logs_as_people_save_them() {
    let folder = Folder::new();
    let clean = audit(&folder, GAME, "");
    let each_line = |form: &str| GAME.lines().map(|line| form.replace("{}", line)).collect::<String>();
    let mut saved: Vec<Vec<u8>> = [
        "{}\r\n",
        "{}\r",
        "layers_probe.js:41 {}\n",
        "12:00:01.250 {} layers_probe.js:41:12\n",
        "12-26 08:00:01.250  4242  4260 W System.err: {}\n",
        "\x1B[33m{}\x1B[0m\n",
        "[0101/1200:INFO:CONSOLE(41)] \"{}\", source: x.js (41)\n",
        "{}\n{}\nprint(\"layers-seen\", line)\n",
        "{}",
    ]
    .map(|form| each_line(form).into())
    .into();
    saved.push(GAME.replace("seen {", "seen\x1B[0m {\"later\":[1],").into());
    saved.push(utf_16(&format!("\u{FEFF}{}", each_line("{}\r\n"))));
    let as_docker =
        |line| format!("{}\n", serde_json::json!({ "log": format!("{line}\n"), "stream": "stderr" }));
    saved.push(GAME.lines().map(as_docker).collect::<String>().into());
    saved.push([b"\xFF\x00\xC3(\n", GAME.as_bytes(), b"\x80\x81"].concat());
    // The reader takes a quarter of a megabyte at a time.
    saved.extend(
        [196_500, 262_100, 262_144]
            .map(|length| format!("{}{GAME}{}", "x".repeat(length), "\n".repeat(300_000)).into()),
    );
    for (position, log) in saved.iter().enumerate() {
        assert_eq!(audit(&folder, log, ""), clean, "{position}");
    }
}

/// Breaks a line after its last space that fits, or else in the middle of a word.
fn wrapped(mut line: &str, width: usize) -> String {
    let mut lines = String::new();
    while line.len() > width {
        let end = line[..width].rfind(' ').map_or(width, |space| space + 1);
        lines += &format!("{}\r\n", &line[..end]);
        line = &line[end..];
    }
    lines + line + "\r\n"
}

#[test]
fn windows_powershell_5_quotes_the_first_line_and_wraps_long_ones() {
    let folder = Folder::new();
    let clean = audit(&folder, GAME, "");
    let (first, rest) = GAME.split_once('\n').unwrap().1.split_once('\n').unwrap();
    let log = format!(
        "love : {first}\nAt line:1 char:1\n+ love . 2> game.log\n    + CategoryInfo          : NotSpecified: \
         (layers-seen {{\"e...evel.lua:31\"]}}:String) [], RemoteException\n \n{rest}"
    );
    for width in [60, 79, 119, 500] {
        let saved: String = log.lines().map(|line| wrapped(line, width)).collect();
        assert_eq!(audit(&folder, utf_16(&format!("\u{FEFF}{saved}")), ""), clean, "{width}");
        assert_eq!(folder.run("audit game.log").stderr, "", "{width}");
    }
}

#[test]
fn a_damaged_line_is_a_warning_and_the_rest_is_audited() {
    let folder = Folder::new();
    let [before, damaged, after] = [2, 4, 8].map(|category| shape(category, 0xFFFF, "a"));
    let noise = "noise\n".repeat(100_000);
    for (bad, saying) in [
        (damaged[..40].to_owned() + "\nSegmentation fault\n", "cut off"),
        (damaged.replace("body", "bo[audio] underrun\ndy"), "cut off"),
        (damaged[..40].to_owned(), "cut off"),
        (damaged.replace("layers-seen", "layers-s[audio]een"), "the start of the line is missing"),
        ("layers-seen nonsense\n".to_owned(), "no `{`"),
        (damaged.replace("\"0x4\"", "4"), "expected a string"),
        (damaged.replace("0x4", "0x10000"), "16 bits"),
        (damaged.replace("\"mask\"", "\"musk\""), "`mask`"),
        (damaged.replace("box2d-2", "box3d"), "no engine"),
    ] {
        let ran = folder.write("game.log", format!("{noise}{before}{bad}{after}")).run("audit game.log");
        assert!(
            ran.stdout.contains("game.log:100002: warning[unreadable]") && ran.stdout.contains(saying),
            "{}",
            ran.stdout
        );
        assert!(
            ran.stdout.matches("[unreadable]").count() == 1 && !ran.stdout.contains("PowerShell"),
            "{}",
            ran.stdout
        );
        assert!(ran.ok().contains("Audited 2 places"));
    }
    folder
        .write("game.log", damaged.replace("box2d-2", "box3d"))
        .run("audit game.log")
        .fails(1, &["game.log:1", "no engine"]);
    folder.write("game.log", before.clone() + &after.replace("box2d-2", "planck"));
    folder.run("audit game.log").fails(1, &["game.log:2", "game.log:1 is from box2d-2"]);
    folder
        .write("game.log", before + &"layers-seen {\"".repeat(100_000))
        .run("audit game.log")
        .fails(1, &["more than 1000"]);
}

#[test]
fn lines_in_a_second_encoding_are_not_lost_in_silence() {
    let [first, second] = [2, 4].map(|category| shape(category, 0xFFFF, "a"));
    let with_mark = utf_16(&format!("\u{FEFF}{first}"));
    for log in [
        [first.as_bytes(), &utf_16(&second)].concat(),
        [&with_mark, second.as_bytes()].concat(),
        [&with_mark[..], b"x", second.as_bytes()].concat(),
    ] {
        let ran = Folder::new().write("game.log", log).run("audit game.log");
        assert!(
            ran.stdout.contains("game.log:2: ") && ran.stdout.contains("another text encoding"),
            "{}",
            ran.stdout
        );
    }
    Folder::new().write("game.log", utf_16(&first)).run("audit game.log").fails(2, &["byte-order mark"]);
}

#[test]
fn what_a_probe_says_is_passed_on_once() {
    let said = "layers probe: this version has no filters.\n";
    let ran = Folder::new().write("game.log", format!("{said}{GAME}{said}")).run("audit game.log");
    assert_eq!(ran.stderr, "warning: game.log: the probe says: this version has no filters.\n");
}
