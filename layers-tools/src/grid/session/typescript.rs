//! Keeps the page's `protocol.d.ts` in step with the Rust types that the server reads and writes.

use std::collections::BTreeMap;
use std::{env, fs};

use layers_compiler::internal::{Response, Severity};
use ts_rs::{Config, TS, TypeVisitor};

use super::action::Request;
use super::reply::Reply;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/grid/page/web/protocol.d.ts");
const HEADING: &str =
    "// Generated from the Rust types of `grid`. To update it, run the tests with INSTA_UPDATE=always.\n";

/// The declaration of each type that was visited, and of the types that it uses.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if !is_built_in && self.by_name.insert(T::ident(&self.config), T::decl(&self.config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn union_of(name: &str, words: [&str; 3]) -> String {
    format!("type {name} = {};", words.map(|word| format!("{word:?}")).join(" | "))
}

#[test]
fn the_page_has_todays_types() {
    let mut declarations =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Reply<'static>>();
    let of_the_compiler = [
        union_of("Verdict", Response::ALL.map(Response::word)),
        union_of("Severity", [Severity::Error, Severity::Warning, Severity::Note].map(Severity::word)),
    ];
    let mut text = HEADING.to_owned();
    for declaration in of_the_compiler.into_iter().chain(declarations.by_name.into_values()) {
        text.push('\n');
        text.extend(declaration.lines().map(|line| format!("{}\n", line.trim_end())));
    }
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(PATH, &text).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == text, "protocol.d.ts is out of date. {HEADING}");
}
