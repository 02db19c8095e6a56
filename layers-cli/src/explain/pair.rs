//! The verdict on two filters: first by the file's rules, then by the numbers.

use layers_compiler::Compiled;
use layers_compiler::internal::engine::{self, DEFAULT_ENGINE, Engine};
use layers_compiler::internal::model::Rule;
use layers_compiler::internal::prose::{count, quoted};
use layers_compiler::internal::{Excerpt, Span, precedence};

use super::operand::{self, Operand};
use super::reason::{self, Reason, rule_text};
use crate::console::{BOLD, GREEN, Look, RED};
use crate::failure::Result;

const OTHER_RULES_SHOWN: usize = 20;
const OTHER_CAUSES: &str = "If they still pass through each other, check that one body is dynamic, that they are not on the same body or tied by a joint, and that neither is a sensor.";

pub fn pair(texts: [&str; 2], compiled: Option<&Compiled>, look: Look) -> Result<String> {
    let ([a, b], width) = operand::read(texts, compiled)?;
    let engine = compiled.map_or(DEFAULT_ENGINE, |compiled| compiled.model().settings.engine);
    let collide = engine.collides(a.numbers, b.numbers);
    let verdict = if collide { look.paint(GREEN, "collide") } else { look.paint(RED, "no collision") };
    let mut sections = vec![format!("{verdict}: {} and {}\n", a.label, b.label)];
    if let (Some(compiled), Some(f), Some(g)) = (compiled, a.filter, b.filter) {
        sections.push(format!("{}\n{}", look.paint(BOLD, "In the file"), in_the_file(compiled, f, g)));
    }
    let packed = compiled.is_some_and(|compiled| compiled.numbers().packed);
    sections.push(format!(
        "{}\n{}",
        look.paint(BOLD, "In the numbers"),
        in_the_numbers(engine, width, packed, &a, &b)
    ));
    if collide {
        sections.push(format!("{OTHER_CAUSES}\n"));
    }
    Ok(sections.join("\n"))
}

fn in_the_file(compiled: &Compiled, f: usize, g: usize) -> String {
    let model = compiled.model();
    let (a, b) = (model.layer_of(f), model.layer_of(g));
    let show = |reason: Reason| {
        format!(
            "  {}\n{}",
            reason.sentence,
            reason.span.map(|span| quote(compiled, span)).unwrap_or_default()
        )
    };
    let layers_collide = compiled.matrix().partners(a).contains(b);
    let mut text = String::new();
    let ends = if f == g { &[(f, b)][..] } else { &[(f, b), (g, a)] };
    for &(filter, other) in ends.iter().filter(|(filter, _)| model.state(*filter).is_some()) {
        let (state, layer) = (quoted(model.name(filter)), quoted(model.name(model.layer_of(filter))));
        text += &match reason::dropped(model, filter, other).filter(|_| layers_collide) {
            Some(reason) => show(reason),
            None => format!("  The state {state} follows its layer {layer} here.\n"),
        };
    }
    if layers_collide && !compiled.matrix().meets(f).contains(g) {
        text +=
            &format!("  Otherwise {} and {} would collide.\n", quoted(model.name(a)), quoted(model.name(b)));
    }
    text += &show(reason::between_layers(compiled, a, b));

    let decision = compiled.matrix().decision(a, b);
    let winner = decision.rule.filter(|_| decision.group.is_none());
    let mut others: Vec<&Rule> = model.rules.iter().filter(|rule| rule.covers(a, b)).collect();
    others.retain(|rule| winner.is_none_or(|winner| winner.value.span != rule.value.span));
    others.sort_by_key(|rule| (rule.collide == layers_collide, precedence(rule)));
    for rule in others.iter().take(OTHER_RULES_SHOWN) {
        let said = rule_text(model, rule);
        let sentence = match winner {
            _ if rule.collide == layers_collide => format!("{said} agrees."),
            None => format!("It beats {said}: a group overrides every rule."),
            Some(winner) if winner.specificity() == rule.specificity() => {
                format!("It beats {said}: they are equally specific, and a tie goes to ignore.")
            }
            Some(_) => format!("It beats {said}, which is less specific."),
        };
        text += &show(Reason { sentence, span: Some(rule.value.span) });
    }
    if others.len() > OTHER_RULES_SHOWN {
        text += &format!("  … and {}.\n", count(others.len() - OTHER_RULES_SHOWN, "more rule"));
    }
    text
}

/// The place, and its source line.
fn quote(compiled: &Compiled, span: Span) -> String {
    let excerpt = Excerpt::new(compiled.source(), vec![(span, String::new())]);
    let place =
        excerpt.labels.iter().map(|label| format!("    {}:{}:{}\n", excerpt.file, label.line, label.column));
    place.chain(excerpt.plain().lines().map(|line| format!("   {}\n", line.trim_end()))).collect()
}

fn in_the_numbers(engine: &Engine, width: u32, packed: bool, a: &Operand, b: &Operand) -> String {
    let hex = |bits: u64| engine::hex(bits, width);
    let mut lines = Vec::new();
    let by_group = engine.group_override(a.numbers, b.numbers);
    match (by_group, a.numbers.group, b.numbers.group) {
        (Some(collide), index, _) => {
            let rule = if collide { "always" } else { "never" };
            lines.push(format!(
                "Both have the group index {index}, which means {rule} collide. That overrides the masks:"
            ));
        }
        (None, 0, 0) => {}
        (None, x, y) if x == y => {
            lines.push(format!("\"{}\" has no group index, so the masks decide:", engine.name))
        }
        (None, x, y) => lines.push(format!("The group indexes {x} and {y} differ, so the masks decide:")),
    }
    for (from, to) in [(a, b), (b, a)].into_iter().take(if a.label == b.label { 1 } else { 2 }) {
        let (mask, category) = (from.numbers.mask, to.numbers.category);
        let answer = if from.numbers.accepts(to.numbers) { "accepts" } else { "rejects" };
        lines.push(format!(
            "mask {} & category {} = {}   {} {answer} {}",
            hex(mask),
            hex(category),
            hex(mask & category),
            from.label,
            to.label
        ));
    }
    if by_group.is_none() && a.numbers.accepts(b.numbers) != b.numbers.accepts(a.numbers) {
        let is_by_design = packed && a.filter.is_some() && b.filter.is_some();
        let why =
            if is_by_design { " With packed numbers, one no is often all that a pair gets." } else { "" };
        lines.push(format!("Both must accept, so one side alone is not enough.{why}"));
    }
    lines.iter().map(|line| format!("  {line}\n")).collect()
}
