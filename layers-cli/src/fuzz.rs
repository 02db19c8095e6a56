//! Each reader, run to its end without I/O. These panic on a broken promise, never on bad input.

use layers_compiler::internal::Code;
use layers_compiler::internal::prose::is_disruptive;
use layers_compiler::{Source, compile};

use crate::console::Look;
use crate::failure::Result;
use crate::import::{self, Remark};
use crate::{emit, explain, grid, report};

fn assert_printable(text: &str) {
    assert!(!text.chars().any(|c| c != '\n' && is_disruptive(c)), "unprintable: {text:?}");
}

pub fn layer_file(bytes: &[u8]) {
    let outcome = compile(&Source::new("layers.toml", bytes));
    assert!(
        outcome.compiled().is_some() != outcome.diagnostics().iter().any(|diagnostic| diagnostic.is_error())
    );
    for diagnostic in outcome.diagnostics() {
        assert_ne!(diagnostic.code(), Code::Internal.as_str());
        assert_printable(&diagnostic.plain());
    }
    assert_printable(&report::human(&outcome, Look { colour: false, width: Some(60) }));
    assert_printable(&report::github("layers.toml", &outcome));
    if let Some(compiled) = outcome.compiled() {
        let texts = [compiled.to_json(), compiled.to_rust(), emit::c(compiled), emit::typescript(compiled)];
        let grids = [grid::text(compiled, Look::default()), grid::markdown(compiled), grid::html(compiled)];
        texts.iter().chain(&grids).for_each(|text| assert_printable(text));
    }
}

fn assert_imports_or_explains(result: Result<String>) {
    let message = result.err().and_then(|failure| failure.message).unwrap_or_default();
    assert!(!message.starts_with("the imported file would"), "{message}");
}

pub fn filter_table(bytes: &[u8]) {
    let remarks: &mut Vec<Remark> = &mut Vec::new();
    assert_imports_or_explains(
        import::filters::from_bytes(bytes, None, remarks).and_then(|game| import::layer_file(game, remarks)),
    );
}

/// The same bytes stand in for every asset.
pub fn unity_assets(bytes: &[u8]) {
    let remarks: &mut Vec<Remark> = &mut Vec::new();
    let game =
        import::unity::from_assets(&|_| Ok(bytes.to_vec()), Some(import::Physics::TwoD), None, remarks);
    assert_imports_or_explains(game.and_then(|game| import::layer_file(game, remarks)));
}

/// Two operands of `explain`, parted by a space. The first goes to `decode` too.
pub fn raw_filter(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (a, b) = text.split_once(' ').unwrap_or((&text, "1,1"));
    let outcome = compile(&Source::new("layers.toml", include_str!("commands/starter.toml")));
    for compiled in [None, outcome.compiled()] {
        let decoded = compiled.and_then(|compiled| explain::decode(a, compiled).ok());
        explain::pair([a, b], compiled, Look::default())
            .ok()
            .iter()
            .chain(&decoded)
            .for_each(|text| assert_printable(text));
    }
}
