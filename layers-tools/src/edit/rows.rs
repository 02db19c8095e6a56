//! Gives many pairs one response, by one rule where that is enough.

use layers_compiler::internal::{Cause, Code, Draft, LayerId, LayerSet, Response, analyse};

use super::lists::{Additions, Rows, add_to_row, take_out_where};
use super::lost_partners::drop_lost_partners;
use super::names::{Meanings, NameKind, Named, key_of, look_up};
use super::proof::{Edited, Original, pairs_are, pairs_change_only_for, pairs_stay};
use super::remark::EditRemark;
use super::text::Text;
use crate::error::{Error, Result};

/// Sets a whole row. A layer meets everything or nothing. A state meets all or none of its layer's partners.
/// A query finds all layers or none.
pub fn all_or_none(file: Original<'_>, name: &str, kind: NameKind, is_all: bool) -> Result<Edited> {
    if kind == NameKind::Layer {
        return set_rule(file, [name, "*"], if is_all { Response::Collide } else { Response::Ignore });
    }
    let (view, mut text) = (file.view, file.text());
    let name = Named::declared(view, name, Some(kind))?.name;
    let key = key_of(&text, kind.table(), name);
    let (path, star) = (|list| [kind.table(), &key, list], text.string("*"));
    text.assign(&path("ignores"), None);
    match kind {
        NameKind::State => text.assign(&path("only"), (!is_all).then_some("[]")),
        _ if text.find(&path("hits")).is_some() => {
            text.assign(&path("hits"), Some(if is_all { &star } else { "[]" }))
        }
        _ => text.assign(&path("ignores"), (!is_all).then_some(&star)),
    }
    file.prove(&text, Code::WARNINGS, |new| match kind {
        NameKind::State => pairs_are(view, new, |shape, _, was| (shape.written() != name).then_some(was)),
        _ => pairs_stay(view, new, Some(name)),
    })
}

/// Each side is a layer, a set with its `@`, or `*`. A pair that a group decides stays as it is.
pub fn set_rule(file: Original<'_>, [key, value]: [&str; 2], wanted: Response) -> Result<Edited> {
    let (view, mut text, meanings) = (file.view, file.text(), Meanings::of(file.view));
    for side in [key, value].into_iter().filter(|side| *side != "*") {
        look_up(view, side, &[if side.starts_with('@') { NameKind::Set } else { NameKind::Layer }])?;
    }
    let [ours, theirs] = [key, value].map(|side| meanings.layers_of(side));
    let is_within = |a: LayerSet, b: LayerSet| {
        !a.is_empty() && !b.is_empty() && (a - ours).is_empty() && (b - theirs).is_empty()
    };
    take_out_where(&mut text, |list, item| {
        let (["pairs", .., own] | ["layers", own, _]) = list.keys()[..] else { return false };
        // Friendly fire is a separate choice, which a rule for all layers must not change.
        if wanted.meets() && list.is_under(&["pairs", "same_team"]) {
            return false;
        }
        let [a, b] = [own, &item.text].map(|side| meanings.layers_of(side));
        (is_within(a, b) || is_within(b, a)) && !(wanted.meets() && are_one_team(view, a | b))
    });
    // A pair with no rule is ignored, so usually no rule is needed. But a layer that should meet nothing
    // needs a rule that says so. A set needs a rule too, for the members that are added later.
    let table = ["pairs", wanted.word()];
    let has_a_set = [key, value].iter().any(|side| side.starts_with('@'));
    if wanted.meets() || value == "*" || has_a_set || !differing(&text, [ours, theirs], wanted).is_empty() {
        add_to_row(&mut text, &table, key, value);
    }
    let (rows, mut additions) = (Rows::of(&text), Additions::default());
    for (a, b) in differing(&text, [ours, theirs], wanted) {
        additions.add(&rows.path(&table, view.filter(a).written()), view.filter(b).written());
    }
    additions.apply(&mut text);
    let mut remarks = drop_lost_partners(&mut text);
    let edited = file.prove(&text, Code::WARNINGS, |new| {
        if !differing_in(new, [ours, theirs], wanted).is_empty() {
            return Err(Error::new("a rule for some of the teams prevents this change")
                .help("Set those pairs one by one."));
        }
        pairs_change_only_for(ours, view, new)
    })?;
    if wanted.meets()
        && let Some(new) = edited.run.draft()
    {
        let pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
        let ruled: Vec<_> = pairs.filter(|&(a, b)| new.is_decided_within_team(a, b)).collect();
        let is_off = |&(a, b): &(LayerId, LayerId)| !new.filter(a).response_to(b).meets();
        if !ruled.is_empty() && ruled.iter().all(is_off) {
            remarks.push(EditRemark::FriendlyFireStaysOff);
        }
    }
    Ok(edited.with_remarks(remarks))
}

fn are_one_team(view: Draft<'_>, layers: LayerSet) -> bool {
    let teams: Vec<_> = layers.iter().map(|layer| view.filter(layer).copy.map(|copy| copy.team)).collect();
    teams.iter().all(|team| team.is_some() && *team == teams[0])
}

fn differing(text: &Text, sides: [LayerSet; 2], wanted: Response) -> Vec<(LayerId, LayerId)> {
    let analysis = analyse(&text.document).analysis;
    analysis.map(|analysis| differing_in(Draft::unnumbered(&analysis), sides, wanted)).unwrap_or_default()
}

/// The pairs whose response differs from the wanted response, each once. Pairs that a group or a same-team
/// rule decides are left out.
fn differing_in(view: Draft<'_>, [ours, theirs]: [LayerSet; 2], wanted: Response) -> Vec<(LayerId, LayerId)> {
    let differs = |&(a, b): &(LayerId, LayerId)| {
        let (has_a_sensor, found) =
            (!(view.sensors() & [a, b].into_iter().collect()).is_empty(), view.filter(a).response_to(b));
        let is_as_wanted = found == wanted || (has_a_sensor && found.meets() && wanted.meets());
        let comes_twice = b < a && ours.contains(b) && theirs.contains(a);
        !is_as_wanted
            && !comes_twice
            && !view.is_decided_within_team(a, b)
            && !matches!(view.cause(a, b), Cause::Group { .. })
    };
    ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))).filter(differs).collect()
}
