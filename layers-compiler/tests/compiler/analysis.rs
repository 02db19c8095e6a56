//! What an editor gets from a file that does not compile.

use layers_compiler::internal::{Document, Draft, Edit, Role, Span, Warnings, analyse, run};
use layers_testkit::{Rng, Target, damaged, random};

use crate::{ALL_COLLIDE, numbered_layers};

fn document(text: impl AsRef<[u8]>) -> Document {
    Document::new("layers.toml", text.as_ref())
}

/// Each layer and state with its partners.
fn rows(view: Draft<'_>) -> Vec<String> {
    let row = |name, partners| format!("{name}: {}", view.names(partners).collect::<Vec<_>>().join(" "));
    view.filters().iter().map(|filter| row(filter.name, filter.partners)).collect()
}

#[test]
fn a_half_typed_line_costs_no_other_line() {
    for (typed, hero) in [
        ("hero = [\"wall\", ", "hero: wall"),
        ("hero = [\n  \"wall\",\n  \"co", "hero: wall"),
        ("hero = [\"wall\", coi]", "hero: wall"),
        ("hero = ", "hero: "),
        ("her", "hero: "),
        ("hero = { a = ", "hero: "),
        ("coin = \"coin\"", "hero: "),
    ] {
        let text = format!(
            "[layers]\nwall = {{\n  doc = \"x\",\n  bit = 0 }}\nhero = {{}}\ncoin = \
             {{}}\n[pairs.collide]\ncoin = \"coin\"\n{typed}\nwall = \"wall\"\n[states.gone\nlayer = \
             \"coin\"\nonly = []\n"
        );
        let front = analyse(&document(&text));
        let analysis = front.analysis.as_deref().unwrap();
        assert_eq!(rows(Draft::unnumbered(analysis))[1..], [hero, "coin: coin", "gone: "], "{typed}");
        assert!(rows(Draft::unnumbered(analysis))[0].starts_with("wall: wall") && !analysis.is_sound);
        let reference = analysis.symbols.at(text.rfind("coin").unwrap()).unwrap();
        assert_eq!(&text[reference.span.start..reference.span.end], "\"coin\"");
        assert_eq!(
            front.finish().problems.kept.iter().map(|it| it.code.as_str()).collect::<Vec<_>>(),
            ["syntax"]
        );
    }
}

#[test]
fn an_editor_and_a_build_find_the_same_problems() {
    let rng = &mut Rng::with_seed(0);
    for seed in 0..400 {
        let document = document(damaged(
            &[random::rules, random::game][seed as usize % 2](seed / 2, Target::BOX2D).toml,
            rng,
        ));
        let [edited, built] = [analyse(&document).finish(), run(&document, Warnings::Pass)]
            .map(|run| run.problems.kept.iter().map(|problem| problem.plain()).collect::<Vec<_>>());
        assert_eq!(edited, built);
    }
}

#[test]
fn a_file_that_is_out_of_bits_still_has_its_pairs() {
    let run = run(&document(numbered_layers(20) + ALL_COLLIDE), Warnings::Pass);
    let view = run.draft().unwrap();
    assert!(view.filters().iter().all(|filter| filter.partners.len() == 20 && filter.numbers.is_none()));
}

#[test]
fn every_mention_leads_to_its_symbol_even_in_a_broken_entry() {
    let text = "layers = [\"Big Rock\", \"b\"]\nsets.b = \"big-rock\"\npairs.collide.typo = [\"BIG_ROCK\", \
                \"@b\"]\nqueries.q.hits = \"big rock\"\nstates.s = { layer = \"b\", ignores = \"big_rock\" }";
    let analysis = analyse(&document(text)).analysis.unwrap();
    let mentions = |needle: &str| {
        let symbol = analysis.symbols.at(text.find(needle).unwrap()).unwrap().symbol;
        let mut mentions: Vec<_> =
            analysis.symbols.all().filter(|mention| mention.symbol == symbol).collect();
        mentions.sort_by_key(|mention| mention.span);
        mentions
            .iter()
            .map(|it| (&text[it.span.start..it.span.end], it.role == Role::Declares))
            .collect::<Vec<_>>()
    };
    let references =
        ["\"big-rock\"", "\"BIG_ROCK\"", "\"big rock\"", "\"big_rock\""].map(|text| (text, false));
    assert_eq!(mentions("BIG"), [&[("\"Big Rock\"", true)][..], &references].concat());
    assert_eq!(mentions("@b"), [("b", true), ("\"@b\"", false)]);
    assert!(analysis.symbols.at(text.find("typo").unwrap()).is_none());
}

#[test]
fn a_new_line_gets_the_files_line_end_and_mixed_ones_stay() {
    let document = document("\u{FEFF}a\r\nb\nc\r\n");
    let across_lines = Edit { span: Span { start: 2, end: 5 }, text: "y".into() };
    assert_eq!(document.edited(&[across_lines]), "\u{FEFF}a\r\ny\r\n".as_bytes());
    let edit = Edit { span: Span { start: 4, end: 4 }, text: "x\n".into() };
    assert_eq!(document.edited(&[edit]), "\u{FEFF}a\r\nb\nx\r\nc\r\n".as_bytes());
}
