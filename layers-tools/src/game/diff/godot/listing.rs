//! Describes the nodes that only one version has, by what they meet.

use std::collections::{BTreeMap, HashMap};

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, quoted};

use super::matching::Version;
use super::outcome;
use crate::answer::Verdict;
use crate::game::diff::{Listed, Meetings};
use crate::game::godot::{NodeId, Role, Shapes, Traits};

/// Each name is a node's title.
type Names = IndexSet<String>;

/// Instances that keep the settings of their scene are listed once, as that scene's node.
pub fn listed(version: &Version<'_>, ids: &[NodeId]) -> Vec<Listed> {
    let stand_ins = version.project.stand_ins(|id, base| version.traits[id] == version.traits[base]);
    let mut everything: IndexMap<Traits, IndexSet<NodeId>> = IndexMap::new();
    for id in (0..stand_ins.len()).filter(|&id| !ids.is_empty() && version.is_in_play(id)) {
        everything.entry(version.traits[id]).or_default().insert(stand_ins[id]);
    }
    let mut by_stand_in: IndexMap<NodeId, NodeId> = IndexMap::new();
    for &id in ids.iter().filter(|&&id| version.is_in_play(id)) {
        // If the base node is new too, show the base node. Otherwise show the first new instance.
        let is_new = ids.binary_search(&stand_ins[id]).is_ok();
        by_stand_in.entry(stand_ins[id]).or_insert(if is_new { stand_ins[id] } else { id });
    }
    let mut known: HashMap<Traits, Meetings> = HashMap::new();
    let describe = |(stand_in, id): (NodeId, NodeId)| {
        let (node, traits) = (version.node(id), version.traits[id]);
        let meetings = known.entry(traits).or_insert_with(|| meetings(version, stand_in, &everything));
        // Describes one more instance of an existing scene. The scene is not new, so its pairs are not
        // listed.
        let further_instance = || Meetings {
            in_words: "is one more instance of its scene".to_owned(),
            alarm: None,
            ..meetings.clone()
        };
        Listed {
            kind: if node.role == Role::Cast { "query" } else { "shape" },
            name: node.location.title(),
            file: version.project.locate(&node.location).file,
            line: node.location.line,
            meetings: if id == stand_in { meetings.clone() } else { further_instance() },
        }
    };
    by_stand_in.into_iter().map(describe).collect()
}

fn meetings(version: &Version<'_>, id: NodeId, everything: &IndexMap<Traits, IndexSet<NodeId>>) -> Meetings {
    let own = &version.traits[id];
    let mut rows: BTreeMap<(bool, Verdict), Names> = BTreeMap::new();
    // With Godot's defaults a node meets its own copies, which says nothing about the game.
    for (traits, others) in everything.iter().filter(|(_, others)| others.len() > 1 || others[0] != id) {
        for (is_reversed, a, b) in [(false, own, traits), (true, traits, own)] {
            let verdict = outcome(version, a, b).verdict;
            if verdict != Verdict::None {
                rows.entry((is_reversed, verdict))
                    .or_default()
                    .extend(others.iter().map(|&other| version.node(other).location.title()));
            }
        }
    }
    let alarm = match own.shapes {
        Shapes::Missing | Shapes::Empty => Some("has no shape, so it meets nothing"),
        Shapes::Disabled => Some("has its shape disabled, so it meets nothing"),
        Shapes::Active if rows.is_empty() => Some("meets nothing"),
        Shapes::Active => {
            (own.listens() && rows.keys().all(|(is_reversed, _)| *is_reversed)).then_some("detects nothing")
        }
    };
    let in_words = |(&(is_reversed, verdict), names): (&(bool, Verdict), &Names)| {
        format!(
            "{} {}",
            verdict.directed_verb(is_reversed),
            abridged(names.iter().map(|name| quoted(name)).collect())
        )
    };
    Meetings {
        in_words: rows.iter().map(in_words).collect::<Vec<String>>().join("; "),
        meets: rows.into_values().flatten().collect::<Names>().into_iter().collect(),
        alarm,
    }
}
