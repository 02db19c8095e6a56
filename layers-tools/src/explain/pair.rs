//! The verdict on two filters: first by the file's rules, then by the numbers.

use layers_compiler::internal::prose::{count, quoted};
use layers_compiler::internal::{DEFAULT_ENGINE, Engine, Excerpt, FilterId, Span, Standing, View, hex};

use super::operand::{self, Operand};
use super::reason::Reason;
use crate::refusal::Result;
use crate::styled::{Styled, Tone};

const OTHER_RULES_SHOWN: usize = 20;
const OTHER_CAUSES: &str = "If they still pass through each other, check that one body is dynamic, that \
                            they are not on the same body or tied by a joint, and that neither is a sensor.";

pub fn pair(texts: [&str; 2], view: Option<View<'_>>) -> Result<Styled> {
    let ([a, b], width) = operand::read(texts, view)?;
    let engine = view.map_or(DEFAULT_ENGINE, View::engine);
    let collide = engine.collides(a.numbers, b.numbers);
    let (tone, verdict) = if collide { (Tone::Yes, "collide") } else { (Tone::No, "no collision") };
    let mut text = Styled::default();
    text.toned(tone, verdict).plain(format!(": {} and {}\n", a.label, b.label));
    if let (Some(view), Some(f), Some(g)) = (view, a.filter, b.filter) {
        text.heading("In the file").plain(in_the_file(view, f, g));
    }
    text.heading("In the numbers").plain(in_the_numbers(
        engine,
        width,
        view.is_some_and(View::packed),
        &a,
        &b,
    ));
    if collide {
        text.plain(format!("\n{OTHER_CAUSES}\n"));
    }
    Ok(text)
}

fn in_the_file(view: View<'_>, f: FilterId, g: FilterId) -> String {
    let (f, g) = (view.filter(f), view.filter(g));
    let show = |Reason { sentence, span }| {
        format!("  {sentence}\n{}", span.map(|span| quote(view, span)).unwrap_or_default())
    };
    let mut text = String::new();
    for (own, other) in [(f, g), (g, f)].into_iter().take(if f.id == g.id { 1 } else { 2 }) {
        if let Some(cause) = view.dropped(own.id, other.layer) {
            text += &show(cause.into());
        } else if own.is_state() {
            let (state, layer) = (quoted(own.name), quoted(view.name(own.layer)));
            text += &format!("  The state {state} follows its layer {layer} here.\n");
        }
    }
    if view.filter(f.layer).partners.contains(g.layer) && !f.meets.contains(g.id) {
        let [a, b] = [f.layer, g.layer].map(|layer| quoted(view.name(layer)));
        text += &format!("  Otherwise {a} and {b} would collide.\n");
    }
    text += &show(view.cause(f.layer, g.layer).into());

    let rivals = view.rivals(f.layer, g.layer);
    for rival in rivals.iter().take(OTHER_RULES_SHOWN) {
        let said = &rival.text;
        let sentence = match rival.standing {
            Standing::Agrees => format!("{said} agrees."),
            Standing::LosesToGroup => format!("It beats {said}: a group overrides every rule."),
            Standing::LosesTie => {
                format!("It beats {said}: they are equally specific, and a tie goes to ignore.")
            }
            Standing::LessSpecific => format!("It beats {said}, which is less specific."),
        };
        text += &show(Reason { sentence, span: Some(rival.span) });
    }
    if rivals.len() > OTHER_RULES_SHOWN {
        text += &format!("  … and {}.\n", count(rivals.len() - OTHER_RULES_SHOWN, "more rule"));
    }
    text
}

/// The place, and its source line.
fn quote(view: View<'_>, span: Span) -> String {
    let excerpt = Excerpt::new(view.document(), vec![(span, String::new())]);
    let place =
        excerpt.labels.iter().map(|label| format!("    {}:{}:{}\n", excerpt.file, label.line, label.column));
    place.chain(excerpt.plain().lines().map(|line| format!("   {}\n", line.trim_end()))).collect()
}

fn in_the_numbers(engine: &Engine, width: u32, packed: bool, a: &Operand, b: &Operand) -> String {
    let hex = |bits: u64| hex(bits, width);
    let mut lines = Vec::new();
    let by_group = engine.group_override(a.numbers, b.numbers);
    match (by_group, a.numbers.group, b.numbers.group) {
        (Some(rule), index, _) => {
            let rule = rule.word();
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
