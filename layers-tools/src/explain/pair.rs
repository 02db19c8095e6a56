//! The verdict on two filters: first by the file's rules, then by the numbers.

use layers_compiler::internal::prose::{count, list, quoted};
use layers_compiler::internal::{
    DEFAULT_ENGINE, Draft, Engine, Filter, FilterId, GroupRule, Overlaps, Response, Standing, hex,
};

use super::operand::{Shape, no_numbers};
use super::reason::Reason;
use crate::error::Result;
use crate::styled::{Styled, Tone};

const OTHER_RULES_SHOWN: usize = 20;
const OTHER_CAUSES: &str = "If the two still pass through each other, check the game: one body must be \
    dynamic, the shapes must not be on the same body or on two bodies with a joint, and neither shape may \
    be a sensor.";

pub fn pair(a: &Shape<'_>, b: &Shape<'_>, view: Option<Draft<'_>>, width: u32) -> Result<Styled> {
    let engine = view.map_or(DEFAULT_ENGINE, Draft::engine);
    let (named, numbers) = (view.zip(a.filter.zip(b.filter)), a.numbers.zip(b.numbers));
    let verdict = response(a, b, view)?;
    let word = match verdict {
        Response::Ignore => "no collision",
        Response::Overlap => "overlap",
        Response::Collide => "collide",
    };
    let mut text = Styled::default();
    text.toned(Tone::of(verdict), word).plain(format!(": {} and {}\n", a.label, b.label));
    if let Some((view, (f, g))) = named {
        text.heading("In the file").plain(in_the_file(view, f, g));
        text.plain(
            reversal(view, if verdict == Response::Ignore { GroupRule::Always } else { GroupRule::Never })
                .unwrap_or_default(),
        );
    }
    if let Some((x, y)) = numbers {
        let is_packed = named.is_some_and(|(view, _)| view.packed() == Some(true));
        text.heading("In the numbers").plain(in_the_numbers(
            engine,
            width,
            is_packed,
            [(&a.label, x), (&b.label, y)],
        ));
    }
    // An answer for all teams has several parts and no numbers. Each part would repeat this text, so it is
    // left out there.
    if verdict == Response::Collide && numbers.is_some() {
        text.plain(format!("\n{OTHER_CAUSES}\n"));
    } else if verdict == Response::Overlap {
        text.plain(format!(
            "\nThe contact is reported, and they pass through each other{}.\n",
            what_an_overlap_needs(engine)
        ));
    }
    Ok(text)
}

pub fn response(a: &Shape<'_>, b: &Shape<'_>, view: Option<Draft<'_>>) -> Result<Response> {
    match (view.zip(a.filter.zip(b.filter)), a.numbers.zip(b.numbers)) {
        (Some((view, (f, g))), _) => Ok(view.response(&view.filter(f), &view.filter(g))),
        (None, Some((a, b))) => Ok(raw_verdict(view.map_or(DEFAULT_ENGINE, Draft::engine), view, a, b)),
        (None, None) => Err(no_numbers()),
    }
}

/// A raw filter has the same overlaps as the layer that has its category.
fn raw_verdict(engine: &Engine, view: Option<Draft<'_>>, a: Filter, b: Filter) -> Response {
    let layers = view.map(Draft::layers).unwrap_or_default();
    let layer =
        |own: Filter| layers.iter().find(|layer| layer.numbers.is_some_and(|it| it.category == own.category));
    let passes = match (layer(a), layer(b)) {
        (Some(a), Some(b)) => a.passes.contains(b.layer),
        (a, b) => a.or(b).is_some_and(|layer| layer.is_sensor),
    };
    Response::of(engine.collides(a, b), passes)
}

fn what_an_overlap_needs(engine: &Engine) -> &'static str {
    match engine.overlaps {
        Overlaps::Callback if !engine.has_sensor_flag => ", if game code separates only the pairs that block",
        Overlaps::Callback => {
            ", if game code sets each sensor's flag and turns off contacts that do not block"
        }
        Overlaps::SolverGroups => {
            ", if game code sets each sensor's flag and each collider's solver groups.\n\
             A character controller ignores both settings, so give the controller a query with `moves`"
        }
        Overlaps::SensorsOnly => ", if game code sets the sensor's flag",
    }
}

/// Names the run-time groups that have this rule. Any of those groups would reverse the verdict.
fn reversal(view: Draft<'_>, rule: GroupRule) -> Option<String> {
    let groups = view.groups().into_iter().filter(|group| group.members.is_empty() && group.rule == rule);
    let names: Vec<String> = groups.map(|group| quoted(group.name)).collect();
    if names.is_empty() {
        return None;
    }
    Some(format!(
        "  But two shapes {} collide if game code puts them in the same run-time group: {}.\n",
        rule.word(),
        list(names, "or")
    ))
}

fn in_the_file(view: Draft<'_>, f: FilterId, g: FilterId) -> String {
    let (f, g) = (view.filter(f), view.filter(g));
    let show = |reason: Reason| reason.with_source(view.document());
    let written = |layer| quoted(view.filter(layer).written());
    let mut text = String::new();
    for (own, other) in [(f, g), (g, f)].into_iter().take(if f.id == g.id { 1 } else { 2 }) {
        if let Some(cause) = view.dropped(own.id, other.layer) {
            text += &show(cause.into());
        } else if own.is_state() {
            let (state, layer) = (quoted(own.written()), written(own.layer));
            text += &format!("  The state {state} follows its layer {layer} here.\n");
        }
    }
    if view.filter(f.layer).partners.contains(g.layer) && !f.meets.contains(g.id) {
        let [a, b] = [f.layer, g.layer].map(written);
        text += &format!("  Without the state, {a} and {b} would meet.\n");
    }
    text += &show(view.cause(f.layer, g.layer).into());
    if f.meets.contains(g.id) {
        text.extend(view.overlap_cause(f.layer, g.layer).map(|cause| show(cause.into())));
    }

    let others = view.other_rules(f.layer, g.layer);
    for other in others.iter().take(OTHER_RULES_SHOWN) {
        let said = &other.text;
        let sentence = match other.standing {
            Standing::Agrees => format!("{said} agrees."),
            Standing::LosesToGroup => format!("It beats {said}: a group overrides every rule."),
            Standing::LosesTie => {
                format!(
                    "It beats {said}: the rules are equally specific, and then ignore beats overlap, and \
                     overlap beats collide."
                )
            }
            Standing::LosesToSameTeam => format!("It beats {said}: a same-team rule has priority."),
            Standing::LosesToTwoCopies => {
                format!("It beats {said}: a rule that names two team copies has priority.")
            }
            Standing::LessSpecific => format!("It beats {said}, which is less specific."),
        };
        text += &show(Reason { sentence, span: Some(other.span) });
    }
    if others.len() > OTHER_RULES_SHOWN {
        text += &format!("  … and {}.\n", count(others.len() - OTHER_RULES_SHOWN, "more rule"));
    }
    text
}

pub fn in_the_numbers(engine: &Engine, width: u32, is_packed: bool, [a, b]: [(&str, Filter); 2]) -> String {
    let mut lines = Vec::new();
    let by_group = engine.group_override(a.1, b.1);
    match (by_group, a.1.group, b.1.group) {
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
    lines.push(mask_test(width, a, b));
    if a != b {
        lines.push(mask_test(width, b, a));
    }
    if by_group.is_none() && a.1.accepts(b.1) != b.1.accepts(a.1) {
        let why = if is_packed {
            " With packed numbers, it is normal that only one of the two masks refuses."
        } else {
            ""
        };
        lines.push(format!("Both masks must accept. One mask is not enough.{why}"));
    }
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// One of the two mask tests, with its arithmetic.
pub fn mask_test(width: u32, (name, from): (&str, Filter), (other, to): (&str, Filter)) -> String {
    let [mask, category, both] =
        [from.mask, to.category, from.mask & to.category].map(|bits| hex(bits, width));
    let answer = if from.accepts(to) { "accepts" } else { "refuses" };
    format!("mask {mask} & category {category} = {both}   {name} {answer} {other}")
}
