//! Entry points for the fuzzers. Each runs one reader to its end without I/O, and panics only on a bug, never
//! on bad input.

use layers_compiler::internal::prose::is_disruptive;
use layers_compiler::internal::{
    Code, Document, ENGINES, Problem, Response, Snapshot, View, Warnings, analyse, run,
};
use layers_tools::edit::{self, Field, NameKind, New, Original, Setting, Teams};
use layers_tools::error::{ErrorKind, Result};
use layers_tools::explain;
use layers_tools::game::Sources;
use layers_tools::game::audit::audit;
use layers_tools::game::godot::{File, Project, Settings};
use layers_tools::grid::session::{Contents, Session};
use layers_tools::grid::{self, page};
use layers_tools::import::{self, Setup};
use layers_tools::languages::{LANGUAGES, Options};
use layers_tools::number::Constants;
use layers_tools::remark::Remark;
use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::console::Terminal;
use crate::lsp::Server;
use crate::report::{self, Item};

fn assert_printable(text: &str) {
    assert!(!text.chars().any(|c| c != '\n' && is_disruptive(c)), "unprintable: {text:?}");
}

pub fn layer_file(bytes: &[u8]) {
    let document = Document::new("layers.toml", bytes);
    let run = analyse(&document).finish();
    assert!(run.compiled.is_some() != run.problems.kept.iter().any(Problem::is_error));
    assert!(!run.problems.has(Code::Internal));
    for problem in run.problems.with_notes() {
        assert_printable(&problem.plain());
        for fix in edit::quick_fixes(problem, &run.problems) {
            assert!(
                !Snapshot::new(&fix.document).problems().has(Code::Syntax),
                "{} breaks the file",
                fix.kind.title()
            );
        }
    }
    assert_printable(&report::human(&run.problems, Terminal { colour: false, width: Some(60) }));
    assert_printable(&report::github(&Item::of_problems(&run.problems)));
    if let Some(compiled) = &run.compiled {
        let outputs =
            LANGUAGES.iter().filter_map(|language| language.write(compiled, &Options::default()).ok());
        outputs.for_each(|code| assert_printable(&code));
    }
    if let Some(view) = run.draft() {
        for name in ["*", view.filters()[0].name] {
            let explained =
                explain::explain(&[name], Some(view), &Constants::default()).expect("a name of the file");
            assert_printable(&Terminal::default().render(&explained));
        }
        let grids =
            [Terminal::default().render(&grid::text(view, Some(40))), grid::markdown(view), page::html(view)];
        grids.iter().for_each(|text| assert_printable(text));
    }
}

/// The grid's editor opens half of the file, and then sees all of it.
fn show_in_the_grid(bytes: &[u8]) {
    let mut session = Session::new("layers.toml");
    for bytes in [&bytes[..bytes.len() / 2], bytes] {
        session.see(Contents::Bytes { bytes: bytes.to_vec(), is_read_only: false });
        assert!(serde_json::to_string(&session.state()).is_ok());
    }
}

/// The file's own bytes pick the edits.
pub fn edits(bytes: &[u8]) {
    show_in_the_grid(bytes);
    let before = run(&Document::new("layers.toml", bytes), Warnings::Pass);
    let Some(file) = Original::of(&before) else { return };
    let mut names: Vec<&str> = file.view.filters().iter().map(|it| it.written()).collect();
    names.extend(file.view.sets().iter().chain(&file.view.teams()).map(|it| it.name));
    names.extend(
        file.view.groups().iter().map(|it| it.name).chain(file.view.queries().iter().map(|it| it.name)),
    );
    let pick = bytes.iter().fold(0_usize, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let [a, b] = [pick, pick >> 8].map(|pick| names[pick % names.len()]);
    let is_on = pick >> 19 & 1 == 0;
    let results = [
        edit::set(
            file,
            [a, b],
            Response::ALL[(pick >> 16) % 3],
            [Teams::Any, Teams::Same, Teams::Others][(pick >> 24) % 3],
        ),
        edit::rename(file, a, "새 it's", None),
        edit::remove(file, b, None),
        edit::pin(file),
        edit::add(file, "새 it's"),
        edit::reorder(file, a, (pick >> 16) % file.view.all_layers().len()),
        edit::describe(file, a, None, ["", "It's \"so\".\nReally."][pick >> 16 & 1]),
        edit::mark_sensor(file, b, pick >> 17 & 1 == 0),
        edit::set_member(file, file.view.sets().first().map_or("", |set| set.name), a, pick >> 18 & 1 == 0),
        edit::declare(file, "새", &New::State { layer: a.to_owned() }),
        edit::declare(file, "새", &New::Query { moves: is_on.then(|| a.to_owned()) }),
        edit::declare(file, "새", &New::Group { member: is_on.then(|| a.to_owned()) }),
        edit::declare(file, "새", if is_on { &New::Set } else { &New::Team }),
        edit::all_or_none(
            file,
            a,
            [NameKind::Layer, NameKind::State, NameKind::Query][(pick >> 20) % 3],
            is_on,
        ),
        edit::query_hit(file, a, b, is_on),
        edit::group_member(file, a, b, is_on),
        edit::merge(file, a, b),
        edit::set_field(file, a, &Field::PerTeam(is_on)),
        edit::set_field(file, a, &Field::Always(is_on)),
        edit::change_setting(file, &Setting::Engine(ENGINES[(pick >> 20) % ENGINES.len()].name.to_owned())),
        edit::change_setting(file, &Setting::DefaultLayer(is_on.then(|| a.to_owned()))),
    ];
    for result in results.into_iter().chain(edit::fix(file).map(Ok)) {
        match result {
            Ok(edited) => assert!(edited.run.draft().is_some()),
            Err(error) => assert!(error.kind != ErrorKind::EditBroken, "{error:?}"),
        }
    }
}

/// Every request, at places that the file's own bytes pick.
pub fn editor(bytes: &[u8]) {
    let (text, uri) = (String::from_utf8_lossy(bytes), "file:///layers.toml");
    let mut server = Server::new(std::sync::mpsc::channel().0);
    let opened = json!({ "textDocument": { "uri": uri, "languageId": "toml", "version": 0, "text": text } });
    server.take(Notification::new("textDocument/didOpen".to_owned(), opened).into());
    let lines = text.lines().count() + 1;
    for pick in bytes.chunks_exact(2).rev().take(4) {
        let at = json!({ "line": usize::from(pick[0]) % lines, "character": pick[1] % 48 });
        let range = json!({ "start": at, "end": { "line": lines, "character": 0 } });
        let context = json!({ "triggerKind": 1, "includeDeclaration": true, "diagnostics": [] });
        let file = json!({ "uri": uri });
        let params = json!({ "textDocument": file, "position": at, "range": range, "newName": "새", "context": context });
        for method in [
            "completion",
            "hover",
            "definition",
            "references",
            "prepareRename",
            "rename",
            "documentSymbol",
            "codeAction",
        ] {
            server.take(Request::new(0.into(), format!("textDocument/{method}"), &params).into());
            assert!(matches!(server.outbox.pop(), Some(Message::Response(_))));
        }
    }
}

fn assert_imports_or_explains(read: impl FnOnce(&mut Vec<Remark>) -> Result<Setup>) {
    let remarks = &mut Vec::new();
    if let Err(error) = read(remarks).and_then(|setup| import::layer_file(setup, remarks)) {
        assert!(!matches!(error.kind, ErrorKind::ImportBroken | ErrorKind::ImportDiffers), "{error:?}");
    }
}

/// The text before a form feed, and the constants in what comes after it.
fn with_constants(bytes: &[u8]) -> (&[u8], Constants) {
    let (text, source) = bytes.split_at(bytes.iter().position(|&byte| byte == 0xC).unwrap_or(bytes.len()));
    (text, Constants::read(&[("source".to_owned(), source.to_vec())]).unwrap_or_default())
}

pub fn filter_table(bytes: &[u8]) {
    let (table, constants) = with_constants(bytes);
    let engine = ENGINES.get(table.len() % (2 * ENGINES.len()));
    let options = import::Options { engine, every_shape_has_a_filter: table.len().is_multiple_of(5) };
    assert_imports_or_explains(|remarks| {
        let mut sources = Sources::new(engine, &constants);
        sources.add_table("table", table, remarks)?;
        import::filters(&sources.finish(None, remarks)?, options, remarks)
    });
}

/// It is audited alone and against the starter, and imported.
pub fn recording(bytes: &[u8]) {
    let (log, constants) = with_constants(bytes);
    let compiled =
        run(&Document::new("layers.toml", edit::starter(&ENGINES[0]).as_bytes()), Warnings::Pass).compiled;
    assert_imports_or_explains(|remarks| {
        let mut sources = Sources::new(None, &constants);
        sources.add_either("log", log, remarks)?;
        let game = sources.finish(None, remarks)?;
        for audit in [None, compiled.as_ref().map(View::of)].into_iter().flat_map(|file| audit(&game, file)) {
            assert_printable(&report::audit::human(&audit, Terminal::default()));
            assert_eq!(
                report::github(&Item::of_findings(&audit.findings)).lines().count(),
                audit.findings.len()
            );
        }
        import::filters(&game, import::Options::default(), remarks)
    });
}

/// The input is several files, separated by form feeds, so that scenes can instance each other and have a
/// script.
pub fn godot(bytes: &[u8]) {
    let mut parts = bytes.split(|&byte| byte == b'\x0c');
    let Ok(settings) = Settings::read("project.godot", parts.next().unwrap_or_default()) else { return };
    let files = ["a.tscn", "b.tscn", "c.gd", "addons/d/e.tscn", "f.tres"].into_iter().zip(parts);
    let files = files.map(|(path, bytes)| File::read(path.to_owned(), || Ok(bytes.to_vec())));
    if let Ok(audit) = layers_tools::game::audit::godot::audit(&Project::new("", settings, files.collect())) {
        assert_printable(&report::audit::human(&audit, Terminal::default()));
        assert_eq!(report::github(&Item::of_findings(&audit.findings)).lines().count(), audit.findings.len());
    }
}

/// The same bytes stand in for every asset.
pub fn unity_assets(bytes: &[u8]) {
    let physics = Some(import::Physics::TwoD);
    assert_imports_or_explains(|remarks| import::unity(&|_| Ok(bytes.to_vec()), physics, None, remarks));
}

/// The input is two operands of `explain`, separated by a space. The first is also given to `decode`.
pub fn raw_filter(bytes: &[u8]) {
    let (text, constants) = with_constants(bytes);
    let text = String::from_utf8_lossy(text);
    let (a, b) = text.split_once(' ').unwrap_or((&text, "1,1"));
    let starter = Document::new("layers.toml", edit::starter(&ENGINES[0]).as_bytes());
    let compiled = run(&starter, Warnings::Pass).compiled;
    for view in [None, compiled.as_ref().map(View::of)] {
        let decoded = view.and_then(|view| explain::decode(a, view, &constants).ok());
        let explained = explain::explain(&[a, b], view.map(Into::into), &constants)
            .ok()
            .map(|text| Terminal::default().render(&text));
        explained.iter().chain(&decoded).for_each(|text| assert_printable(text));
    }
}
