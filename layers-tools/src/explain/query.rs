//! Whether a query finds a shape.

use layers_compiler::internal::prose::{brief, quoted};
use layers_compiler::internal::{Draft, Engine, Filter, FilterId};

use super::operand::{Query, Shape, no_numbers};
use super::reason::{self, Reason};
use crate::error::Result;
use crate::styled::{Styled, Tone};

pub fn finds(query: &Query<'_>, shape: &Shape<'_>, view: Draft<'_>) -> Result<bool> {
    match (query.numbers.zip(shape.numbers), shape.filter) {
        (Some((query, shape)), _) => Ok(view.engine().finds(query, shape)),
        (None, Some(filter)) => Ok(view.finds(query.id, filter)),
        (None, None) => Err(no_numbers()),
    }
}

pub fn hit(query: &Query<'_>, shape: &Shape<'_>, view: Draft<'_>) -> Result<Styled> {
    let (tone, verdict) = if finds(query, shape, view)? { (Tone::Yes, "hit") } else { (Tone::No, "no hit") };
    let mut text = Styled::default();
    text.toned(tone, verdict).plain(format!(": the query {} and {}\n", brief(query.name), shape.label));
    if let Some(filter) = shape.filter.map(|filter| view.filter(filter)) {
        text.heading("In the file");
        if filter.is_state() && query.mover.is_none() {
            let (state, layer) = (quoted(&shape.label), quoted(view.filter(filter.layer).written()));
            text.plain(format!("  A query finds a layer in any state, so {state} counts as {layer}.\n"));
        }
        text.plain(Reason::from(view.query_cause(query.id, filter.layer)).with_source(view.document()));
        text.plain(query.mover.map(|mover| against_mover(query, mover, filter.id, view)).unwrap_or_default());
    }
    if let Some((own, other)) = query.numbers.zip(shape.numbers) {
        let engine = view.engine();
        text.heading("In the numbers").plain(mask_test(engine, ("the query", own), (&shape.label, other)));
        if engine.mutual_queries {
            text.plain(mask_test(engine, (&shape.label, other), ("the query", own)));
        }
    }
    Ok(text)
}

/// Says what the mover and the shape do and why, and whether the query gets the same result.
fn against_mover(query: &Query<'_>, mover: FilterId, shape: FilterId, view: Draft<'_>) -> String {
    let (mover, shape) = (view.filter(mover), view.filter(shape));
    let (response, own, other) =
        (view.response(&mover, &shape), quoted(mover.written()), quoted(shape.written()));
    let mut text = format!("  {own} and {other} {}.\n", response.verb());
    text += &reason::between(view, mover.id, shape.id).with_source(view.document());
    if view.finds(query.id, shape.id) && !response.meets() {
        text += &format!(
            "  But in \"{}\" a query cannot see another shape's state, so it takes {other} for {}, and the \
             controller stops there. Game code must leave that shape out of the cast.\n",
            view.engine().name,
            quoted(view.filter(shape.layer).written())
        );
    }
    text
}

fn mask_test(engine: &Engine, from: (&str, Filter), to: (&str, Filter)) -> String {
    format!("  {}\n", super::pair::mask_test(engine.bits, from, to))
}
