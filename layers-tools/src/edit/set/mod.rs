//! Gives one pair a response. It uses the first candidate edit that changes exactly that pair.

mod candidates;
mod request;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Draft, FilterId, Id, LayerId, LayerSet, Response, analyse};

use self::request::Request;
use super::lost_partners::drop_lost_partners;
use super::names::{NameKind, layers_of, look_up};
use super::proof::{Edited, Original, Shape, pairs_are};
use super::teams::Teams;
use super::text::Text;
use crate::error::{Error, Result};
use crate::explain::reason;

/// The warnings that may appear simply because a pair is added or removed.
const IMPLIED: [Code; 4] = [Code::InertLayer, Code::NoEffect, Code::UselessGroup, Code::NoDefaultLayer];

pub fn set(file: Original<'_>, names: [&str; 2], wanted: Response, teams: Teams) -> Result<Edited> {
    set_as(file, names, [wanted; 2], teams)
}

/// For a pair that has a sensor. The pair overlaps now, and will collide as soon as neither layer is a
/// sensor.
pub fn collide_but_for_sensor(file: Original<'_>, names: [&str; 2], teams: Teams) -> Result<Edited> {
    set_as(file, names, [Response::Overlap, Response::Collide], teams)
}

fn set_as(
    file: Original<'_>,
    [a, b]: [&str; 2],
    [wanted, written]: [Response; 2],
    teams: Teams,
) -> Result<Edited> {
    let [a, b] = [a, b].map(|name| look_up(file.view, name, &[NameKind::Layer, NameKind::State]));
    let mut sides = [a?, b?];
    sides.sort_by_key(|side| side.kind != NameKind::State);
    let request = Request { view: file.view, sides, wanted, written, teams };
    let pairs = request.pairs();
    request.refuse_the_impossible(&pairs)?;
    let mut asked = vec![LayerSet::EMPTY; file.view.filters().len()];
    pairs.iter().for_each(|(shape, layer)| asked[shape.id.position()].insert(*layer));
    let is_asked = |shape: FilterId, layer| asked[shape.position()].contains(layer);
    let named = layers_of(file.view, sides[1].name);
    // If a state stops dropping a layer, it does so for every team. Each copy of the state then follows its
    // own layer.
    let is_taken_back = |shape: FilterId, layer| {
        sides[0].kind == NameKind::State && !asked[shape.position()].is_empty() && named.contains(layer)
    };
    let check = |new: Draft<'_>| {
        refuse_if_outranked(new, &pairs, wanted)?;
        pairs_are(file.view, new, |shape, layer, was| match is_asked(shape.id, layer) {
            true => Some(wanted),
            false if was == Response::Ignore && is_taken_back(shape.id, layer) => None,
            // A state follows its layer, as far as the state's own lists allow.
            false => (!is_asked(shape.layer.into(), layer)).then_some(was),
        })
    };
    let with_remarks = |mut text: Text| {
        // The unchanged file has no lost partners in its states.
        let is_changed = text.document.text() != file.view.document().text();
        let remarks = if is_changed && !wanted.meets() { drop_lost_partners(&mut text) } else { Vec::new() };
        (text, [request.remarks(), remarks].concat())
    };
    let mut candidates: Vec<_> = request.candidates(file.text()).into_iter().map(with_remarks).collect();
    // Check the pairs first, because that is quick and a packing may be slow.
    let is_hopeless = |text: &Text| {
        let analysis = analyse(&text.document).analysis.filter(|analysis| analysis.is_sound);
        analysis.is_some_and(|analysis| check(Draft::unnumbered(&analysis)).is_err())
    };
    let last = candidates.pop();
    candidates.retain(|(text, _)| !is_hopeless(text));
    candidates.extend(last);
    let mut error = Error::new("no edit can give this pair that response");
    // If every candidate causes a new warning, accept the warning for a rule that loses its last pair. The
    // user asked for that result.
    for implied in [&IMPLIED[..], &[&IMPLIED[..], &[Code::Overruled]].concat()] {
        for (text, remarks) in &candidates {
            match file.prove(text, implied, check) {
                Ok(edited) => return Ok(edited.with_remarks(remarks.clone())),
                Err(cause) => error = cause,
            }
        }
    }
    Err(error)
}

/// If a rule in the new text still keeps a requested pair from the `wanted` response, returns an error that
/// names the rule.
fn refuse_if_outranked(new: Draft<'_>, pairs: &[(Shape<'_>, LayerId)], wanted: Response) -> Result {
    let found = |&(shape, layer): &(Shape<'_>, LayerId)| new.filter(shape.id).response_to(layer);
    let Some(pair @ (shape, layer)) = pairs.iter().find(|pair| found(pair) != wanted) else { return Ok(()) };
    let (a, b, why) =
        (quoted(shape.name), quoted(new.name(*layer)), reason::between(new, shape.id, (*layer).into()));
    Err(Error::new(format!("{a} and {b} would still {}, because another rule wins", found(pair).verb()))
        .help(format!("{}\nChange that rule, or set this pair separately for each team.", why.sentence)))
}
