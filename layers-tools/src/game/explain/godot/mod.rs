//! A question about a Godot project. A name is an actor, and a verdict says what one part does with another.

mod answers;

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::quoted;

use super::present::{Answer, List, MAX_JSON_PAIRS, MAX_PAIRS, Question, too_many};
use crate::answer::{PairAnswer, Tally, Verdict};
use crate::error::{Error, Result};
use crate::game::godot::{NodeId, Pair, PairFinding, PhysicsNode, Project, Role, Traits};

/// With more pairs of parts than this, an answer is a list for each part.
const MAX_PAIRS_OF_PARTS: usize = 400;

/// Parts that get the same verdicts. A project has few such groups, however many nodes it has.
struct Alike<'p> {
    traits: Traits,
    nodes: Vec<&'p PhysicsNode>,
}

/// Everything that one name means.
struct Named<'p> {
    parts: Vec<Alike<'p>>,
    /// Each actor, as positions in `parts`.
    actors: IndexSet<Vec<usize>>,
}

pub struct Actors<'p> {
    project: &'p Project,
    a: Named<'p>,
    b: Named<'p>,
    /// False if the user named only A, and so asked what A meets.
    has_b: bool,
}

/// What one group of parts does with another.
struct Directed<'q, 'p> {
    a: &'q Alike<'p>,
    b: &'q Alike<'p>,
    pair: Pair<'p>,
    finding: PairFinding,
}

/// A group of A's parts and a group of B's parts. A direction is missing if it ends at a cast, which nothing can meet.
struct Meeting<'q, 'p> {
    forward: Option<Directed<'q, 'p>>,
    backward: Option<Directed<'q, 'p>>,
}

impl Directed<'_, '_> {
    fn verdict(&self) -> Verdict {
        self.finding.verdict()
    }

    fn count(&self) -> usize {
        self.a.nodes.len() * self.b.nodes.len()
    }

    fn is_passive(&self) -> bool {
        self.a.traits.is_passive_towards(&self.b.traits)
    }
}

impl<'q, 'p> Meeting<'q, 'p> {
    fn both(&self) -> impl Iterator<Item = &Directed<'q, 'p>> {
        self.forward.iter().chain(&self.backward)
    }

    /// What B's part does counts only if A's part is there to be met. So a detector of B cannot hide that a detector of A
    /// is broken.
    fn has(&self, verdict: Verdict) -> bool {
        let counts_backward = self.forward.as_ref().is_none_or(Directed::is_passive);
        let has_it =
            |pairs: &Option<Directed<'_, '_>>| pairs.as_ref().is_some_and(|it| it.verdict() == verdict);
        has_it(&self.forward) || (counts_backward && has_it(&self.backward))
    }
}

impl<'p> Named<'p> {
    /// `parents` are the casts of the question. Their parents get their own answers.
    fn of(project: &'p Project, found: &[Vec<NodeId>], casts: &[&PhysicsNode]) -> Self {
        let mut ids: Vec<NodeId> =
            found.iter().flatten().copied().collect::<IndexSet<_>>().into_iter().collect();
        ids.sort_by_key(|&id| {
            (project.file_of(&project.all_nodes[id].location), project.all_nodes[id].location.line, id)
        });
        let parents: IndexSet<_> =
            casts.iter().filter_map(|cast| cast.parent.as_ref().map(std::rc::Rc::as_ptr)).collect();
        let mut groups: IndexMap<(Traits, Option<NodeId>), Vec<&PhysicsNode>> = IndexMap::new();
        let mut positions = IndexMap::new();
        for id in ids {
            let node = &project.all_nodes[id];
            let is_particular = Pair::is_particular(project, node)
                || parents.contains(&std::rc::Rc::as_ptr(&node.created_at));
            let group = groups.entry((Traits::at_best(node), is_particular.then_some(id)));
            positions.insert(id, group.index());
            group.or_default().push(node);
        }
        let actor = |parts: &Vec<NodeId>| {
            parts.iter().map(|id| positions[id]).collect::<IndexSet<usize>>().into_iter().collect()
        };
        Self {
            actors: found.iter().map(actor).collect(),
            parts: groups.into_iter().map(|((traits, _), nodes)| Alike { traits, nodes }).collect(),
        }
    }

    fn node_count(&self) -> usize {
        self.parts.iter().map(|group| group.nodes.len()).sum()
    }
}

impl<'p> Actors<'p> {
    pub fn new(project: &'p Project, a: &str, b: Option<&str>) -> Result<Self> {
        let found = [project.find(a)?, project.find(b.unwrap_or("*"))?];
        let nodes = || found.iter().flatten().flatten().map(|&id| &project.all_nodes[id]);
        if nodes().all(|node| node.role == Role::Cast) {
            return Err(Error::new("a cast finds bodies and areas, and never another cast").help(format!(
                "Name a body or an area after {}. Or name only the cast, to see everything that it hits.",
                quoted(a)
            )));
        }
        let casts: Vec<&PhysicsNode> = nodes().filter(|node| node.role == Role::Cast).collect();
        let question = Self {
            project,
            a: Named::of(project, &found[0], &casts),
            b: Named::of(project, &found[1], &casts),
            has_b: b.is_some(),
        };
        if question.a.parts.len() * question.b.parts.len() > MAX_PAIRS / 10 {
            return Err(question.too_many());
        }
        Ok(question)
    }

    fn meeting<'q>(&self, a: &'q Alike<'p>, b: &'q Alike<'p>) -> Meeting<'q, 'p> {
        let directed = |a: &'q Alike<'p>, b: &'q Alike<'p>| {
            let pair = Pair { project: self.project, a: a.nodes[0], b: b.nodes[0] };
            if b.traits.role == Role::Cast {
                return None;
            }
            Some(Directed { a, b, pair, finding: pair.judge() })
        };
        Meeting { forward: directed(a, b), backward: directed(b, a) }
    }

    /// Row by row.
    fn meetings(&self) -> Vec<Meeting<'_, 'p>> {
        self.a.parts.iter().flat_map(|a| self.b.parts.iter().map(move |b| self.meeting(a, b))).collect()
    }

    /// For each pair of actors in which no pair of parts has the verdict, the positions of its meetings.
    fn actors_without(&self, verdict: Verdict, meetings: &[Meeting<'_, '_>]) -> Vec<Vec<usize>> {
        let has: Vec<bool> = meetings.iter().map(|meeting| meeting.has(verdict)).collect();
        let mut failing = Vec::new();
        for a in &self.a.actors {
            for b in &self.b.actors {
                let cells =
                    || a.iter().flat_map(|row| b.iter().map(move |column| row * self.b.parts.len() + column));
                if !cells().any(|cell| has[cell]) {
                    failing.push(cells().take(MAX_PAIRS_OF_PARTS).collect());
                }
            }
        }
        failing
    }
}

impl Question for Actors<'_> {
    fn pairs(&self) -> Result<Vec<PairAnswer>> {
        let mut meetings = self.meetings();
        meetings.sort_by_key(|it| {
            (!it.both().take(1).any(|it| it.verdict().meets()), !it.both().any(|it| it.verdict().meets()))
        });
        let mut answers = Vec::new();
        for pairs in
            meetings.iter().filter(|it| self.has_b || it.forward.is_some()).filter_map(|it| it.both().next())
        {
            if !self.has_b && pairs.verdict() == Verdict::None {
                continue;
            }
            if answers.len() + pairs.count() > MAX_JSON_PAIRS {
                return Err(self.too_many());
            }
            for &a in &pairs.a.nodes {
                answers.extend(pairs.b.nodes.iter().map(|&b| Pair { project: self.project, a, b }.answer()));
            }
        }
        Ok(answers)
    }

    fn tally(&self, expected: Verdict) -> Tally {
        let meetings = self.meetings();
        if expected != Verdict::None {
            let pairs = self.a.actors.len() * self.b.actors.len();
            return Tally { pairs, unexpected: self.actors_without(expected, &meetings).len() };
        }
        let count = |it: &Meeting<'_, '_>| it.both().next().map_or(0, Directed::count);
        let unexpected = meetings.iter().filter(|it| it.both().any(|it| it.verdict() != Verdict::None));
        Tally { pairs: meetings.iter().map(count).sum(), unexpected: unexpected.map(count).sum() }
    }

    fn unexpected(&self, expected: Verdict) -> Vec<Answer> {
        let meetings = self.meetings();
        let shown: Vec<&Meeting<'_, '_>> = if expected == Verdict::None {
            meetings
                .iter()
                .filter(|it| it.both().any(|it| it.verdict() != Verdict::None))
                .take(MAX_PAIRS_OF_PARTS)
                .collect()
        } else {
            let failing = self.actors_without(expected, &meetings);
            let cells: IndexSet<usize> = failing.into_iter().flatten().take(MAX_PAIRS_OF_PARTS).collect();
            cells.into_iter().map(|cell| &meetings[cell]).collect()
        };
        answers::of(&shown)
    }

    fn answers(&self) -> Option<Vec<Answer>> {
        if !self.has_b || self.a.parts.len() * self.b.parts.len() > MAX_PAIRS_OF_PARTS {
            return None;
        }
        Some(answers::of(&self.meetings().iter().collect::<Vec<_>>()))
    }

    fn list_count(&self) -> usize {
        self.a.parts.len()
    }

    fn lists(&self) -> Vec<List> {
        let list = |a| answers::list(self.project, a, self.b.parts.iter().map(|b| self.meeting(a, b)));
        self.a.parts.iter().map(list).collect()
    }

    fn too_many(&self) -> Error {
        too_many(self.a.node_count(), self.b.node_count())
            .help("Use a more specific name, such as `Owner/Node`. `layers audit` lists the names.")
    }
}
