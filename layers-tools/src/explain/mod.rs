//! Puts a pair, a name, or a number from a debugger into words.

mod answers;
mod decode;
mod listing;
mod operand;
mod pair;
mod query;
pub(crate) mod reason;
mod teams;

use layers_compiler::internal::Draft;

pub use self::decode::decode;
use self::operand::Operand;
pub use self::operand::{FileNeed, file_need};
use crate::answer::PairAnswer;
use crate::error::{Error, Result};
use crate::number::Constants;
use crate::styled::Styled;

/// Answers for one operand or for two. Raw filters need no file.
pub fn explain(texts: &[&str], view: Option<Draft<'_>>, constants: &Constants) -> Result<Styled> {
    let (arguments, width) = operand::read(texts, view, constants)?;
    let mut text = teams::for_every_team(&arguments, |operands| answer(operands, view, width))?;
    for note in view.into_iter().flat_map(|view| operand::namesakes(texts, view)) {
        text.plain(format!("\n{note}\n"));
    }
    Ok(text)
}

/// Like `explain`, but returns one answer for each pair that the question covers.
pub fn answers(texts: &[&str], view: Option<Draft<'_>>, constants: &Constants) -> Result<Vec<PairAnswer>> {
    let (arguments, width) = operand::read(texts, view, constants)?;
    answers::answers(&arguments, view, width)
}

fn answer(operands: &[Operand<'_>], view: Option<Draft<'_>>, width: u32) -> Result<Styled> {
    use Operand::{Group, Layers, Query, Shape};
    match (operands, view) {
        ([Shape(a), Shape(b)], _) => pair::pair(a, b, view, width),
        ([Query(query), Shape(shape)] | [Shape(shape), Query(query)], Some(view)) => {
            query::hit(query, shape, view)
        }
        ([Group(group), rest @ ..] | [rest @ .., Group(group)], Some(view)) => {
            Ok(listing::group(group, rest.first(), view))
        }
        ([Query(_), Query(_)], _) => Err(Error::new("a query finds layers, and never another query")
            .help("Name a layer after the query. Or name only the query, to see all layers that it hits.")),
        ([argument], Some(view)) => listing::partners(argument, ("*", view.all_layers()), view),
        (
            [Layers(label, among), argument @ (Shape(_) | Query(_))] | [argument, Layers(label, among)],
            Some(view),
        ) => listing::partners(argument, (label, *among), view),
        _ => {
            Err(Error::new("one raw filter is not a pair").help("Give a second raw filter, or a layer file."))
        }
    }
}
