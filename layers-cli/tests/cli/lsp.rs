//! `layers lsp`, over its pipes. In a text, `¦` is the cursor.

use layers_testkit::{Editor, known};
use serde_json::{Value, json};

use crate::Folder;

const HEAD: &str = "version = 2\ndefault_layer = 'wall'\nlayers = ['wall', 'hero', '박쥐 🦇']\n";

fn editor(file: &str) -> Editor {
    Editor::start(Folder::new().command(&["lsp"]).current_dir("."), &format!("file:///game/{file}"))
}

fn ask(marked: &str, method: &str) -> Value {
    let before = marked.split_once('¦').unwrap().0;
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
    let at = json!({ "line": before.matches('\n').count(), "character": column });
    let mut editor = editor("layers.toml");
    editor.open(&marked.replace('¦', ""));
    let params = json!({
        "textDocument": { "uri": editor.uri }, "position": at, "range": { "start": at, "end": at },
        "newName": "영웅", "context": { "includeDeclaration": true },
    });
    let response = editor.request(&format!("textDocument/{method}"), params);
    response.get("result").unwrap_or(&response["error"]).clone()
}

fn edited(marked: &str, edits: &[Value]) -> String {
    let mut units: Vec<u16> = marked.replace('¦', "").encode_utf16().collect();
    for edit in edits.iter().rev() {
        let offset = |end: &str| {
            let [line, column] =
                ["line", "character"].map(|key| edit["range"][end][key].as_u64().unwrap() as usize);
            units.split_inclusive(|&unit| unit == 10).take(line).map(<[u16]>::len).sum::<usize>() + column
        };
        let range = offset("start")..offset("end");
        units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

fn applied(marked: &str, change: &Value) -> String {
    edited(marked, change["changes"]["file:///game/layers.toml"].as_array().unwrap())
}

fn column(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn diagnostics_have_both_ends_and_utf_16_columns_and_notes_are_hints() {
    let mut editor = editor("a.layers.toml");
    editor.open(&format!("{HEAD}pairs.collide.'박쥐 🦇' = 'hero'\r\npairs.ignore.hero = ['박쥐 🦇']"));
    let [problem] = &editor.diagnostics()[..] else { panic!() };
    let range = |line, start, end| json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } });
    assert_eq!((&problem["code"], &problem["range"]), (&json!("contradiction"), &range(4, 21, 28)));
    assert_eq!(problem["relatedInformation"][0]["location"]["range"], range(3, 24, 30));
    editor.change("default_layer = false\nevents = true\nlayers = 'a'\npairs.collide.a = 'a'");
    assert_eq!(editor.diagnostics()[0]["severity"], 4);
}

#[test]
fn completion_offers_what_is_valid_there_even_in_half_typed_text() {
    let all = ["wall", "hero", "박쥐 🦇", "*"];
    for (tail, expected) in [
        ("[pairs.collide]\nhero = ['wall', 'h¦\n[sets]\n", &all[..]),
        ("[pairs.collide]\nhero = ['wall',\nwall = [¦]", &all),
        ("[pairs.collide]\nhero = [\n[states.s]\nlayer = ¦", &all[..3]),
        ("[pairs.collide]\nhe¦", &all),
        ("sets.a = 'hero'\nsets.b = ['¦']", &["wall", "hero", "박쥐 🦇", "@a", "*"]),
        ("pairs.collide.hero = 'wall'\nstates.s = { layer = 'hero', ignores = ¦ }", &["wall", "*"]),
        ("[pairs.¦", &["collide", "overlap", "ignore", "same_team"]),
        ("[groups.g]\nrule = \"¦\"", &["never", "always"]),
        ("pack = ¦", &["true", "false"]),
        ("[queries.q]\n¦", &["doc", "hits", "ignores", "moves", "team"]),
        ("[pairs.collide]\n# ¦", &[]),
    ] {
        let [mut found, mut expected] = [
            column(&ask(&format!("{HEAD}{tail}"), "completion"), "label"),
            expected.iter().map(|it| it.to_string()).collect(),
        ];
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{tail}");
    }
    for (typed, result) in [
        ("박¦", "\"박쥐 🦇\""),
        ("hero = ['¦']", "hero = ['박쥐 🦇']"),
        ("hero = [\"박¦]", "hero = [\"박쥐 🦇\"]"),
    ] {
        let marked = format!("{HEAD}[pairs.collide]\n{typed}");
        let edit = ask(&marked, "completion")[2]["textEdit"].clone();
        assert_eq!(edited(&marked, &[edit]), format!("{HEAD}[pairs.collide]\n{result}"));
    }
}

#[test]
fn hover_tells_of_a_name_and_of_a_rule() {
    let text = |marked: &str| ask(marked, "hover")["contents"]["value"].as_str().unwrap().to_owned();
    let name = text(&crate::generated_rust::ARENA.replacen("loot = {", "lo¦ot = {", 1));
    assert!(
        ["Rests against walls", "overlaps        unit", "`0x00000004`"].iter().all(|it| name.contains(it)),
        "{name}"
    );
    let rule = text(&format!("{HEAD}pairs.collide.wall = '¦*'\npairs.ignore.wall = 'hero'"));
    assert_eq!(
        rule,
        "This rule decides `wall` with `wall` and `wall` with `박쥐 🦇`.\n\nThis rule loses for `wall` with \
         `hero`."
    );
}

#[test]
fn names_are_found_listed_and_renamed() {
    let marked = format!("{HEAD}pairs.collide.Hero = ['박쥐 🦇', 'wall', 'he¦ro'] # hero");
    let starts = |method| {
        Value::from_iter(
            ask(&marked, method)
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["range"]["start"]["character"].clone()),
        )
    };
    assert_eq!([starts("definition"), starts("references")], [json!([18]), json!([18, 14, 39])]);
    assert_eq!(column(&ask(&marked, "documentSymbol"), "name"), ["wall", "hero", "박쥐 🦇"]);
    let renamed =
        format!("{}pairs.collide.'영웅' = ['박쥐 🦇', 'wall', '영웅'] # hero", HEAD.replace("hero", "영웅"));
    assert_eq!(applied(&marked, &ask(&marked, "rename")), renamed);
    assert!(
        ask(&format!("{marked}\nx = ["), "rename")["message"].as_str().unwrap().contains("Fix the errors")
    );
}

#[test]
fn quick_fixes_offer_each_way_out() {
    let lists =
        |a, b| format!("[layers]\nw = {{}}\na = {{ collides_with = {a} }}\nb = {{ collides_with = {b} }}");
    let flyers = |wall, ignore| {
        format!("{HEAD}sets.s = ['hero']\npairs.collide.wall = {wall}\npairs.ignore.'@s' = {ignore}")
    };
    for (marked, results) in [
        (
            format!("{HEAD}pairs.collide.hero = 'wa¦l'"),
            vec![
                format!("{HEAD}pairs.collide.hero = \"wall\""),
                format!("{}pairs.collide.hero = 'wal'", HEAD.replace("🦇']", "🦇', 'wal']")),
            ],
        ),
        (lists("['w', '¦b']", "['w']"), vec![lists("['w', 'b']", "['w', 'a']"), lists("['w']", "['w']")]),
        (
            flyers("['hero', 'wall']", "['wa¦ll']"),
            vec![
                flyers("['hero', 'wall']", "[]").replace("\npairs.ignore.'@s' = []", ""),
                flyers("['wall']", "['wall']"),
            ],
        ),
    ] {
        let actions = ask(&marked, "codeAction");
        assert_eq!(
            actions.as_array().unwrap().iter().map(|it| applied(&marked, &it["edit"])).collect::<Vec<_>>(),
            results
        );
    }
}

#[test]
fn a_packing_comes_second_and_other_files_and_nonsense_are_let_be() {
    let mut editor = editor("Cargo.toml");
    editor.open("[package");
    editor.send("{ not JSON");
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": "layers.toml" }, "contentChanges": 7 }),
    );
    assert_eq!(editor.request("dance", json!([]))["error"]["code"], -32601);
    editor.uri = "file:///layers.toml".to_owned();
    editor.open(&known::loners(17, "version = 2\ndefault_layer = false\npack = true").toml);
    assert_eq!(editor.diagnostics(), [Value::Null; 0]);
    assert_eq!(editor.diagnostics()[0]["code"], "too-many-categories");
    let lost = json!({ "textDocument": { "uri": editor.uri }, "position": { "line": -1 } });
    assert_eq!(editor.request("textDocument/hover", lost)["error"]["code"], -32602);
}

fn at(editor: &Editor, line: usize, character: usize) -> Value {
    let at = json!({ "line": line, "character": character });
    json!({ "textDocument": { "uri": editor.uri }, "position": at, "range": { "start": at, "end": at }, "newName": "ox" })
}

#[test]
fn edits_keep_a_byte_order_mark_and_the_line_ends() {
    let mut editor = editor("Layers.toml");
    let edits = |editor: &Editor, change: &Value| change["changes"][&editor.uri].as_array().unwrap().clone();
    let text = "\u{FEFF}layers = ['ant']\r\npairs.collide.ant = 'ant'\r\n";
    editor.open(text);
    let renamed = editor.request("textDocument/rename", at(&editor, 0, 13));
    assert_eq!(edited(text, &edits(&editor, &renamed["result"])), text.replace("ant", "ox"));
    let text = "layers.a.collides_with = 'a'\r\n";
    editor.change(text);
    let actions = editor.request("textDocument/codeAction", at(&editor, 0, 7));
    assert_eq!(
        edited(text, &edits(&editor, &actions["result"][0]["edit"])),
        format!("default_layer = 'a'\r\n{text}")
    );
}

#[test]
fn the_clients_capabilities_and_wishes_are_heeded() {
    let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let (mut editor, offered) = Editor::with_capabilities(
        Folder::new().command(&["lsp"]).current_dir("."),
        "file:///layers.toml",
        capabilities,
    );
    assert_eq!(offered["renameProvider"], true);
    editor.open("layers = 'ant'\npairs.collide.ant = 'ant'");
    let renamed = editor.request("textDocument/rename", at(&editor, 0, 11));
    assert_eq!(renamed["result"]["documentChanges"][0]["textDocument"]["version"], 0);
    assert_eq!(
        editor.request("textDocument/hover", at(&editor, 0, 11))["result"]["contents"]["kind"],
        "plaintext"
    );
    assert!(!editor.request("textDocument/completion", at(&editor, 1, 22)).to_string().contains("null"));
    editor.change("layers = 'ant'\npairs.collide.ant = 'and'");
    for (only, is_offered) in [("quickfix", true), ("source.organizeImports", false)] {
        let mut params = at(&editor, 1, 22);
        params["context"] = json!({ "diagnostics": [], "only": [only] });
        assert_eq!(editor.request("textDocument/codeAction", params)["result"][0].is_object(), is_offered);
    }
}

#[test]
fn the_server_ends_when_its_stream_cannot_be_read() {
    for length in ["many", "99999999999999"] {
        Folder::new().pipe(&format!("Content-Length: {length}\r\n\r\n"), "lsp").fails(2, &["Content-Length"]);
    }
}
