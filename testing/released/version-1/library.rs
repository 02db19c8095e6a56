#![deny(warnings)]

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use layers_compiler::{Build, Compiled, Diagnostic, Outcome, Source, compile};

fn shareable<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>(_: &T) {}

fn main() {
    let missing: std::io::Result<Source> = Source::read("no such file");
    assert!(missing.is_err());
    let source = Source::new(String::from("layers.toml"), b"layers = \"a\"").clone();
    let outcome: Outcome = compile(&source);
    let diagnostic: Diagnostic = outcome.diagnostics()[0].clone();
    let code: &'static str = diagnostic.code();
    assert_eq!((code, diagnostic.is_error(), diagnostic.line(), diagnostic.column()), ("inert-layer", false, 1, 10));
    let compiled: &Compiled = outcome.compiled().unwrap();
    assert!(compiled.to_json().contains("maskBits") && compiled.to_rust().contains("mask_bits"));
    assert_eq!(outcome.omitted(), 0_usize);

    let build: Build = Build::new("layers.toml").deny_warnings(true).json("layers.json").clone();
    let _: fn(Build) = Build::run;
    let _ = (shareable(&source), shareable(&outcome), shareable(&diagnostic), shareable(compiled), shareable(&build));
    let error: Box<dyn std::error::Error + Send + Sync> = diagnostic.into();
    assert!(error.to_string().contains("`a`"));
}
