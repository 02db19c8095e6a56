//! `layers lsp` against the servers of Tombi and Taplo, which must be on PATH.

use std::process::Command;
use std::time::Instant;

use layers_testkit::{Editor, random, repository};
use serde_json::json;

use crate::measure;

/// Milliseconds from a keystroke to diagnostics, and for a completion of the key `bit`.
fn keystroke(editor: &mut Editor, text: &str, round: usize) -> [f64; 2] {
    let start = Instant::now();
    // Every second keystroke makes a mistake, so that a late answer to the previous keystroke is not counted.
    let is_wrong = round.is_multiple_of(2);
    editor.change(&format!("{text}{}", if is_wrong { "[layers.x]\nbti = 1\n" } else { "" }));
    while editor.diagnostics().iter().any(|problem| problem.to_string().contains("bti")) != is_wrong {}
    let (checked, line) =
        (start.elapsed(), text.lines().position(|line| line == "[layers.layer_0]").unwrap() + 1);
    let place =
        json!({ "textDocument": { "uri": editor.uri }, "position": { "line": line, "character": 0 } });
    let found = editor.request("textDocument/completion", place);
    let completed = start.elapsed() - checked;
    assert!(found.to_string().contains("\"bit\""), "{found}");
    [checked, completed].map(|time| time.as_secs_f64() * 1000.0)
}

pub fn run() {
    println!("| Layers | Server | Diagnostics | Completion |\n|--:|---|--:|--:|");
    for (layers, settings) in [(32, "engine = \"box2d-3\""), (128, "pack = true")] {
        let schema = repository().join("schema/layers.schema.json");
        let toml = random::noise(1, settings, layers, 0.4)
            .toml
            .replace("[layers.layer_0]\n", "[layers.layer_0]\n\n");
        let text = format!("#:schema {}\n{toml}", schema.display());
        let path = measure::scratch_file(&text).with_file_name("layers.toml");
        std::fs::write(&path, &text).unwrap();
        let uri = format!("file://{}", path.display());
        let mut editors = [
            ("layers", measure::layers(), &["lsp"][..]),
            ("tombi", Command::new("tombi"), &["lsp", "--offline"]),
            ("taplo", Command::new("taplo"), &["lsp", "--no-auto-config", "stdio"]),
        ]
        .map(|(name, mut command, arguments)| {
            let mut editor = Editor::start(command.args(arguments), &uri);
            editor.open(&text);
            editor.diagnostics();
            (name, editor, Vec::new())
        });
        for round in 0..21 {
            editors.iter_mut().for_each(|(_, editor, times)| times.push(keystroke(editor, &text, round)));
        }
        for (name, _, times) in &mut editors {
            let [checked, completed] = [0, 1].map(|part| {
                times.sort_by(|a, b| a[part].total_cmp(&b[part]));
                times[times.len() / 2][part]
            });
            println!("| {layers} | `{name}` | {checked:.1} ms | {completed:.1} ms |");
        }
    }
}
