//! Describes the nodes that only one version has, by what they meet.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::matching::Version;
use super::outcome;
use super::strangers::Stranger;
use crate::answer::Verdict;
use crate::game::diff::{Listed, Meetings, Names};
use crate::game::godot::{NodeId, Role, Shapes, Traits};

/// The nodes in play that have the same traits.
struct Alike {
    traits: Traits,
    first: NodeId,
    names: Names,
}

pub fn listed(version: &Version<'_>, strangers: Vec<Stranger>) -> Vec<Listed> {
    if strangers.is_empty() {
        return Vec::new();
    }
    // Instances that keep the settings of their scene are named once, as that scene's node.
    let stand_ins = version.project.stand_ins(|id, base| version.traits[id] == version.traits[base]);
    let mut by_traits: IndexMap<Traits, IndexSet<NodeId>> = IndexMap::new();
    for id in (0..stand_ins.len()).filter(|&id| version.is_in_play(id)) {
        by_traits.entry(version.traits[id]).or_default().insert(stand_ins[id]);
    }
    let alike = |(traits, ids): (Traits, IndexSet<NodeId>)| {
        let names: IndexSet<String> = ids.iter().map(|&id| version.node(id).location.title()).collect();
        Alike { traits, first: ids[0], names: names.into_iter().collect() }
    };
    let everything: Vec<Alike> = by_traits.into_iter().map(alike).collect();

    let mut known: HashMap<Traits, Rc<Meetings>> = HashMap::new();
    let describe = |Stranger { node, name, location }| Listed {
        is_query: version.node(node).role == Role::Cast,
        name,
        file: location.file,
        line: location.line,
        meetings: known
            .entry(version.traits[node])
            .or_insert_with(|| meetings(version, stand_ins[node], &everything).into())
            .clone(),
    };
    strangers.into_iter().map(describe).collect()
}

fn meetings(version: &Version<'_>, id: NodeId, everything: &[Alike]) -> Meetings {
    let own = &version.traits[id];
    let mut rows: BTreeMap<(bool, Verdict), Vec<Names>> = BTreeMap::new();
    // With Godot's defaults a node meets its own copies, which says nothing about the game.
    for other in everything.iter().filter(|other| other.names.len() > 1 || other.first != id) {
        for (is_reversed, a, b) in [(false, own, &other.traits), (true, &other.traits, own)] {
            let verdict = outcome(version, a, b).verdict;
            if verdict != Verdict::None {
                rows.entry((is_reversed, verdict)).or_default().push(other.names.clone());
            }
        }
    }
    let alarm = match own.shapes {
        Shapes::Missing | Shapes::Empty => Some("has no shape, so it meets nothing"),
        Shapes::Disabled => Some("has its shape disabled, so it meets nothing"),
        Shapes::Active if rows.is_empty() => Some("meets nothing"),
        Shapes::Active if own.listens() && rows.keys().all(|(is_reversed, _)| *is_reversed) => {
            Some("detects nothing")
        }
        Shapes::Active => None,
    };
    let with_verb =
        |((is_reversed, verdict), names): ((bool, Verdict), _)| (verdict.directed_verb(is_reversed), names);
    Meetings { rows: rows.into_iter().map(with_verb).collect(), alarm }
}
