//! Answers "why don't these two meet?" for a Godot project. The verdict says what A does with B.

mod human;

use indexmap::IndexMap;
use layers_compiler::internal::prose::quoted;

use super::{MAX_JSON_PAIRS, MAX_PAIRS, too_many};
use crate::answer::{PairAnswer, Tally, Verdict};
use crate::error::{Error, Result};
use crate::game::godot::{Judgement, Pair, PhysicsNode, Project, Role, Traits, judge};

/// Nodes that get the same verdicts. A project has few such groups, however many nodes it has.
struct Alike<'p> {
    traits: Traits,
    nodes: Vec<&'p PhysicsNode>,
}

pub struct Question<'p> {
    project: &'p Project,
    a: Vec<Alike<'p>>,
    b: Vec<Alike<'p>>,
    /// False if the user named only A, and so asked what A meets.
    has_b: bool,
}

/// All pairs between two groups of nodes. These pairs all have the same judgement.
struct Pairs<'q, 'p> {
    a: &'q Alike<'p>,
    b: &'q Alike<'p>,
    judgement: Judgement,
}

impl Pairs<'_, '_> {
    fn count(&self) -> usize {
        self.a.nodes.len() * self.b.nodes.len()
    }
}

impl<'p> Question<'p> {
    pub fn new(project: &'p Project, a: &str, b: Option<&str>) -> Result<Self> {
        let mut question = Self {
            project,
            a: alike(project.find(a)?),
            b: alike(project.find(b.unwrap_or("*"))?),
            has_b: b.is_some(),
        };
        let are_casts = |groups: &[Alike<'_>]| groups.iter().all(|group| group.traits.role == Role::Cast);
        // No node can meet a cast. So if B is a cast, the user must mean what the cast finds.
        if are_casts(&question.b) {
            std::mem::swap(&mut question.a, &mut question.b);
        }
        if are_casts(&question.b) {
            return Err(Error::new("a cast finds bodies and areas, and never another cast").help(format!(
                "Name a body or an area after {}. Or name only the cast, to see everything that it hits.",
                quoted(a)
            )));
        }
        if question.a.len() * question.b.len() > MAX_PAIRS {
            return Err(question.too_many());
        }
        Ok(question)
    }

    pub fn tally(&self, expected: Verdict) -> Tally {
        let unexpected = self.pairs().filter(|pairs| pairs.judgement.verdict() != expected);
        Tally {
            pairs: self.pairs().map(|pairs| pairs.count()).sum(),
            unexpected: unexpected.map(|pairs| pairs.count()).sum(),
        }
    }

    /// The answers for JSON. If the user named no B, only the pairs that may meet are returned.
    pub fn answers(&self) -> Result<Vec<PairAnswer>> {
        let mut answers = Vec::new();
        for pairs in self.pairs().filter(|pairs| self.has_b || pairs.judgement.verdict() != Verdict::None) {
            if answers.len() + pairs.count() > MAX_JSON_PAIRS {
                return Err(self.too_many());
            }
            for &a in &pairs.a.nodes {
                answers.extend(pairs.b.nodes.iter().map(|&b| Pair { project: self.project, a, b }.answer()));
            }
        }
        Ok(answers)
    }

    fn pairs(&self) -> impl Iterator<Item = Pairs<'_, 'p>> {
        let targets = self.b.iter().filter(|b| b.traits.role != Role::Cast);
        self.a.iter().flat_map(move |a| targets.clone().map(move |b| self.pairs_of(a, b)))
    }

    fn pairs_of<'q>(&self, a: &'q Alike<'p>, b: &'q Alike<'p>) -> Pairs<'q, 'p> {
        Pairs { a, b, judgement: judge(&self.project.settings, &a.traits, &b.traits) }
    }

    fn too_many(&self) -> Error {
        let [a, b] = [&self.a, &self.b].map(|groups| groups.iter().map(|group| group.nodes.len()).sum());
        too_many(a, b).help("Use a more specific name, such as `Owner/Node`. `layers audit` lists the names.")
    }
}

fn alike(nodes: Vec<&PhysicsNode>) -> Vec<Alike<'_>> {
    let mut groups: IndexMap<Traits, Vec<&PhysicsNode>> = IndexMap::new();
    for node in nodes {
        groups.entry(Traits::of(node)).or_default().push(node);
    }
    groups.into_iter().map(|(traits, nodes)| Alike { traits, nodes }).collect()
}
