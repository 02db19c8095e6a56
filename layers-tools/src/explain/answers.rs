//! Lists every pair that a question about a layer file covers, for `--format json` and `--expect`.

use layers_compiler::internal::{DEFAULT_ENGINE, Draft, FilterId, Response};

use super::operand::{Argument, Operand, Query, Shape};
use super::{pair, query, reason};
use crate::answer::{Check, CheckAnswer, CheckResult, PairAnswer, Party, Verdict};
use crate::error::{Error, Result};

/// With one argument, the other side is every layer.
pub fn answers(arguments: &[Argument<'_>], view: Option<Draft<'_>>, width: u32) -> Result<Vec<PairAnswer>> {
    let every_layer = view.map(|view| Argument::from(Operand::Layers("*".to_owned(), view.all_layers())));
    let Some(second) = arguments.get(1).or(every_layer.as_ref()) else {
        return Err(
            Error::new("one raw filter is not a pair").help("Give a second raw filter, or a layer file.")
        );
    };
    let others = members(second, view);
    let mut answers = Vec::new();
    for a in members(&arguments[0], view) {
        for b in &others {
            answers.push(answer(&a, b, view, width)?);
        }
    }
    Ok(answers)
}

/// A set gives each of its layers.
fn members<'a>(argument: &Argument<'a>, view: Option<Draft<'a>>) -> Vec<Operand<'a>> {
    let mut members = Vec::new();
    for operand in &argument.operands {
        match (operand, view) {
            (Operand::Layers(_, layers), Some(view)) => {
                members.extend(layers.iter().map(|layer| Operand::Shape(Shape::of(view, layer.into()))));
            }
            _ => members.push(operand.clone()),
        }
    }
    members
}

fn answer(a: &Operand<'_>, b: &Operand<'_>, view: Option<Draft<'_>>, width: u32) -> Result<PairAnswer> {
    let (verdict, message) = match (a, b, view) {
        (Operand::Shape(a), Operand::Shape(b), _) => of_shapes(a, b, view, width)?,
        (Operand::Query(query), Operand::Shape(shape), Some(view))
        | (Operand::Shape(shape), Operand::Query(query), Some(view)) => of_query(query, shape, view)?,
        _ => {
            return Err(Error::new("--format json and --expect need two layers, or a query and a layer")
                .help("A group has no verdict, and a query never finds another query."));
        }
    };
    // Without `events = true`, a layer file does not say whether the game turns events on.
    let needs_flags = view.is_some_and(|view| view.engine().has_event_flags() && !view.asks_for_events());
    let is_unknown = needs_flags && matches!(verdict, Verdict::Collide | Verdict::Overlap);
    let result = CheckResult::of(Some(verdict.meets()));
    Ok(PairAnswer {
        reverse: None,
        a: party(a, view),
        b: party(b, view),
        verdict,
        blocks: Some(verdict == Verdict::Collide),
        reported: (!is_unknown).then_some(verdict.meets()),
        checks: vec![CheckAnswer { code: Check::Filters, result, message, help: None }],
    })
}

fn of_shapes(a: &Shape<'_>, b: &Shape<'_>, view: Option<Draft<'_>>, width: u32) -> Result<(Verdict, String)> {
    let verdict = match pair::response(a, b, view)? {
        Response::Ignore => Verdict::None,
        Response::Overlap => Verdict::Overlap,
        Response::Collide => Verdict::Collide,
    };
    let message = match (view, a.filter.zip(b.filter), a.numbers.zip(b.numbers)) {
        (Some(view), Some((f, g)), _) => reason::between(view, f, g).sentence,
        (_, _, Some((x, y))) => {
            let engine = view.map_or(DEFAULT_ENGINE, Draft::engine);
            let lines = pair::in_the_numbers(engine, width, false, [(&a.label, x), (&b.label, y)]);
            lines.lines().map(str::trim).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    };
    Ok((verdict, message))
}

fn of_query(query: &Query<'_>, shape: &Shape<'_>, view: Draft<'_>) -> Result<(Verdict, String)> {
    let hits = query::finds(query, shape, view)?;
    let by_the_file = |filter: FilterId| {
        reason::Reason::from(view.query_cause(query.id, view.filter(filter).layer)).sentence
    };
    let by_the_numbers = if hits { "The masks allow the hit." } else { "A mask refuses the hit." };
    let message = shape.filter.map_or(by_the_numbers.to_owned(), by_the_file);
    Ok((if hits { Verdict::Hit } else { Verdict::None }, message))
}

/// A state has the line of its layer. A query has only a file and no line.
fn party(operand: &Operand<'_>, view: Option<Draft<'_>>) -> Party {
    let file = view.map(|view| view.document().name().to_owned());
    match (operand, view) {
        (Operand::Shape(Shape { filter: Some(filter), .. }), Some(view)) => Party {
            name: view.name(*filter).to_owned(),
            file,
            line: Some(view.line_of(view.filter(*filter).layer)),
        },
        (Operand::Query(query), _) => Party { name: query.name.to_owned(), file, line: None },
        _ => Party { name: operand.label(), file: None, line: None },
    }
}
