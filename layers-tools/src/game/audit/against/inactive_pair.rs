//! The layer file says that two layers meet, and the masks agree, but another condition of the engine fails.

use std::collections::{BTreeSet, HashSet};

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{FilterItem, FilterSet, Overlaps, Response, View};

use crate::answer::Check;
use crate::game::audit::shared::{group_by, pair_key};
use crate::game::audit::{Code, Finding};
use crate::game::conditions::{Pair, Reason};
use crate::game::{BodyType, Game, Object, ObjectKind};

/// The objects of one kind that have the same body type and flags.
struct Variant<'g> {
    kind: &'g ObjectKind,
    declared: FilterItem<'g>,
    objects: Vec<&'g Object>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    Fails(Check),
    /// The file says overlap, and the solver groups let the two block.
    Blocks,
    /// The file says collide, and the solver groups let the two pass.
    Passes,
}

/// `matches` has the layers and states that each kind matches.
pub fn find(game: &Game, file: View<'_>, matches: &[FilterSet]) -> Vec<Finding> {
    let variants = variants(game, file, matches);
    let mut inactive = Vec::new();
    // The pairs of layers of which some recorded pair may be reported.
    let mut reported = BTreeSet::new();
    for (position, a) in variants.iter().enumerate() {
        for b in &variants[position..] {
            if pair(game, [a, b]).judge().reported != Some(false) {
                reported.extend([[a.declared.layer, b.declared.layer], [b.declared.layer, a.declared.layer]]);
            }
            inactive.extend(causes(game, a, b).into_iter().map(|cause| (cause, [a, b])));
        }
    }
    // An overlap exists only to be reported. If it blocks, or is never reported, it is certainly broken.
    let is_certain = |cause: Cause, [a, b]: [&Variant<'_>; 2]| {
        a.declared.response_to(b.declared.layer) == Response::Overlap
            && (cause == Cause::Blocks || !reported.contains(&[a.declared.layer, b.declared.layer]))
    };
    let mut findings = Vec::new();
    for ((cause, is_certain), found) in group_by(inactive, |&(cause, pair)| (cause, is_certain(cause, pair)))
    {
        let pairs: Vec<_> = found.into_iter().map(|(_, pair)| pair).collect();
        findings.push(describe(game, file, cause, &pairs).only_a_note_if(!is_certain));
    }
    findings
}

fn variants<'g>(game: &'g Game, file: View<'g>, matches: &[FilterSet]) -> Vec<Variant<'g>> {
    let enabled = game.objects().filter(|object| object.switches.is_enabled == Some(true));
    let enabled: HashSet<_> = enabled.map(|object| (&object.frames, object.title())).collect();
    // An object in a pool is disabled in one line of the recording, and enabled in another.
    let is_resting = |object: &'g Object| {
        object.switches.is_enabled == Some(false) && enabled.contains(&(&object.frames, object.title()))
    };
    let mut variants: IndexMap<_, Variant<'g>> = IndexMap::new();
    for (kind, filters) in game.kinds.iter().zip(matches) {
        let Some(declared) = filters.first().map(|id| file.filter(id)) else { continue };
        for object in kind.objects.iter().filter(|object| !object.is_an_arcade_group() && !is_resting(object))
        {
            let key = (&kind.name, object.body, &object.switches, &object.colliders);
            variants
                .entry(key)
                .or_insert(Variant { kind, declared, objects: Vec::new() })
                .objects
                .push(object);
        }
    }
    variants.into_values().collect()
}

fn pair<'g>(game: &'g Game, [a, b]: [&Variant<'g>; 2]) -> Pair<'g> {
    Pair { game, a: a.objects[0], b: b.objects[0] }
}

fn causes(game: &Game, a: &Variant<'_>, b: &Variant<'_>) -> Vec<Cause> {
    let pair = pair(game, [a, b]);
    let are_static = [pair.a, pair.b].iter().all(|object| object.body == Some(BodyType::Static));
    if are_static
        || !a.declared.meets.contains(b.declared.id)
        || !game.rule().collides(pair.a.filter, pair.b.filter)
    {
        return Vec::new();
    }
    let judgement = pair.judge();
    let is_solver_groups = |reason: &Reason| matches!(reason, Reason::SolverGroupsRefuse { .. });
    let faults = judgement.faults().filter(|fault| !is_solver_groups(fault));
    let mut causes: Vec<Cause> = faults.map(|fault| Cause::Fails(fault.check())).collect();
    // In other engines a callback turns a contact into an overlap, and no recording shows that.
    if game.engine.overlaps == Overlaps::SolverGroups && !pair.a.is_sensor && !pair.b.is_sensor {
        let are_solved =
            pair.a.switches.solver_groups.zip(pair.b.switches.solver_groups).map(|(a, b)| a.masks_agree(b));
        let is_one_dynamic = [pair.a, pair.b].iter().any(|object| object.body == Some(BodyType::Dynamic));
        match (a.declared.response_to(b.declared.layer), are_solved) {
            (Response::Overlap, Some(true)) if is_one_dynamic => causes.push(Cause::Blocks),
            (Response::Collide, Some(false)) => causes.push(Cause::Passes),
            _ => {}
        }
    }
    causes
}

fn describe(game: &Game, file: View<'_>, cause: Cause, pairs: &[[&Variant<'_>; 2]]) -> Finding {
    let in_words =
        |[a, b]: &[&Variant<'_>; 2]| format!("{} with {}", quoted(a.declared.name), quoted(b.declared.name));
    let listed = abridged(pairs.iter().map(in_words).collect::<IndexSet<_>>().into_iter().collect());
    let set_solver_groups = "Set the solver groups as well as the collision groups. The generated \
        `apply_to` sets both, and so does `apply` in JavaScript.";
    let (message, help) = match cause {
        Cause::Blocks => (
            format!(
                "the file says overlap, but these pairs block, because their solver groups accept each other: {listed}"
            ),
            set_solver_groups.to_owned(),
        ),
        Cause::Passes => (
            format!(
                "the file says collide, but these pairs pass through each other, because their solver \
                 groups refuse each other: {listed}"
            ),
            set_solver_groups.to_owned(),
        ),
        Cause::Fails(check) => {
            let first = pair(game, pairs[0]);
            let fault = first.judge().faults().find(|fault| fault.check() == check);
            let answer = first.describe(fault.unwrap_or(Reason::Unknown(check)));
            let effect = if check == Check::Events {
                "the game is not told"
            } else {
                "the engine does not let them meet"
            };
            let message = format!(
                "the file says that these pairs meet, but {effect}: {listed}. For the first pair, {}",
                answer.message
            );
            (message, answer.help.unwrap_or_default() + shortcut(file, check))
        }
    };
    let verb = match cause {
        Cause::Blocks => "blocks",
        Cause::Fails(Check::Events) => "is not reported with",
        Cause::Passes | Cause::Fails(_) => "misses",
    };
    let variants = || pairs.iter().flatten();
    let locations = variants().flat_map(|variant| &variant.objects).map(|object| object.location.clone());
    Finding::new(Code::InactivePair, locations, message, help)
        .about(&variants().map(|variant| variant.kind).collect::<Vec<_>>())
        .with_pairs(pairs.iter().map(|[a, b]| pair_key(a.kind, verb, b.kind)))
}

/// How generated code can fix every such pair at once.
fn shortcut(file: View<'_>, check: Check) -> &'static str {
    let engine = file.engine();
    let sets_it =
        check == Check::Events || (check == Check::Bodies && engine.overlaps == Overlaps::SolverGroups);
    match (sets_it && engine.has_event_flags(), file.asks_for_events()) {
        (false, _) => "",
        (true, false) => {
            " Or write `events = true` in the layer file. The generated code then sets this for every shape."
        }
        (true, true) => {
            " The file has `events = true`, so check that the game applies its filters with the generated code."
        }
    }
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::{Document, Warnings, run};
    use serde_json::{Value, json};

    use super::*;
    use crate::game::examples::recording;

    const FILE: &str = "version = 2\n\
        engine = 'rapier'\n\
        default_layer = false\n\
        layers = ['hero', 'loot']\n\
        pairs.overlap.hero = 'loot'";

    /// The start of each message. Both objects work, but for the keys that are given.
    fn said(heroes: &[Value], loot: Value) -> Vec<String> {
        let object = |category: u64, keys: &Value| {
            let solver = format!("{category:#x}");
            let mut all = json!({ "body": "dynamic", "shape": "ball", "enabled": true, "events": false, "solver": [solver, solver] });
            all.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
            (category, 3 - category, all)
        };
        let objects: Vec<_> = heroes.iter().map(|hero| object(1, hero)).chain([object(2, &loot)]).collect();
        let compiled = run(&Document::new("layers.toml", FILE.as_bytes()), Warnings::Pass).compiled.unwrap();
        let comparison = super::super::compare(&recording("rapier", &objects), View::of(&compiled)).unwrap();
        comparison
            .findings
            .iter()
            .map(|finding| finding.message.split(':').next().unwrap().to_owned())
            .collect()
    }

    #[test]
    fn each_condition_is_a_finding_of_its_own() {
        let (told, all) = (|| json!({ "events": true }), json!(["0xffffffff", "0xffffffff"]));
        assert!(said(&[told()], json!({})).is_empty());
        assert_eq!(
            said(&[json!({})], json!({})),
            ["the file says that these pairs meet, but the game is not told"]
        );
        assert_eq!(
            said(&[json!({ "events": true, "body": "kinematic" })], json!({ "body": "static" })),
            ["the file says that these pairs meet, but the engine does not let them meet"]
        );
        assert_eq!(
            said(&[json!({ "events": true, "solver": all })], json!({ "solver": all })),
            ["the file says overlap, but these pairs block, because their solver groups accept each other"]
        );
    }

    #[test]
    fn two_static_bodies_and_a_pooled_object_are_no_finding() {
        assert!(said(&[json!({ "body": "static" })], json!({ "body": "static" })).is_empty());
        let [enabled, disabled] = [true, false].map(|enabled| json!({ "events": true, "enabled": enabled }));
        assert!(said(&[enabled, disabled.clone()], json!({})).is_empty());
        assert_eq!(said(&[disabled], json!({})).len(), 1);
    }
}
