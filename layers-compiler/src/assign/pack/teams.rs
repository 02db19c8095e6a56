//! Packs a file whose teams all have the same rules. The solver works on the declared layers, and not on
//! their copies.
//!
//! The bits are divided into fields. In each field, each team has a code. The category of a copy has its
//! team's code in a field, or nothing. A mask accepts its own team's code, the codes of the other teams,
//! both, or neither. So the solver's work does not grow with the number of teams.

use std::collections::BTreeSet;

use super::constraints::{Constraints, MaskTest};
use super::plan::SharedNumbers;
use super::sat::{Lit, Sat};
use crate::base::engine::low_bits;
use crate::base::id::{Id, LayerId, TeamId};
use crate::declare::Declared;
use crate::resolve::model::Model;

/// The limit for each way to divide the bits. A lower limit could refuse a file that packs today.
const MAX_STEPS: u64 = 60_000;

#[derive(Clone, Copy, PartialEq)]
enum Code {
    /// One bit, which is the same for every team and for layers that have no team.
    Plain,
    /// The team's number, counted from 0. No mask accepts this field, which only makes the copies differ.
    Tag,
    /// The team's number, counted from 1. A mask accepts all teams or no team.
    Number,
    /// Half of the field's bits, so that no code contains another code. A mask with the remaining half
    /// accepts all other teams.
    Half,
    /// One bit for each team. Only this code lets a mask accept its own team and no other team.
    Single,
}

struct Field {
    shift: usize,
    all: u64,
    /// The code of each team.
    codes: Vec<u64>,
}

impl Code {
    fn of_teams(self, teams: usize) -> Vec<u64> {
        match self {
            Self::Plain => vec![1; teams],
            Self::Tag => (0..teams as u64).collect(),
            Self::Number => (1..=teams as u64).collect(),
            Self::Single => (0..teams.min(64)).map(|team| 1 << team).collect(),
            Self::Half => {
                let halves = |width: u32| -> Vec<u64> {
                    (0..1 << width).filter(|code: &u64| code.count_ones() == width / 2).take(teams).collect()
                };
                (2..).map(halves).find(|codes| codes.len() == teams).unwrap_or_default()
            }
        }
    }
}

fn width(codes: &[u64]) -> usize {
    codes.last().map_or(0, |last| (u64::BITS - last.leading_zeros()) as usize).max(1)
}

/// The kinds of field that contain a team's code, and how many of each kind a layout may have.
const MOST_FIELDS: [(Code, usize); 4] =
    [(Code::Half, 3), (Code::Single, 3), (Code::Number, 2), (Code::Tag, 1)];

/// Each way to divide `bits` into fields. Layouts that use fewer bits for teams come first. The remaining
/// bits are plain.
fn layouts(teams: usize, bits: usize) -> Vec<Vec<Code>> {
    // Each choice of team fields, with the number of bits that it needs.
    let mut choices: Vec<(usize, Vec<Code>)> = vec![(0, Vec::new())];
    for (code, most) in MOST_FIELDS {
        let field_width = if code == Code::Single { teams } else { width(&code.of_teams(teams)) };
        let earlier = std::mem::take(&mut choices);
        for count in 0..=most {
            for (spent, fields) in &earlier {
                choices.push((spent + count * field_width, [fields.clone(), vec![code; count]].concat()));
            }
        }
    }
    choices.retain(|&(spent, _)| spent <= bits);
    choices.sort_by_key(|&(spent, _)| spent);
    choices.into_iter().map(|(spent, fields)| [vec![Code::Plain; bits - spent], fields].concat()).collect()
}

/// A row or a layer, identified by the first copy of its declaration and by its team.
#[derive(Clone, Copy)]
struct Member {
    class: usize,
    team: Option<TeamId>,
}

fn members(model: &Model) -> Vec<Member> {
    let mut members: Vec<Member> = Vec::new();
    let mut last = None;
    let mut add = |declared: &Declared, team: Option<TeamId>| {
        let follows = last.replace(declared.span) == Some(declared.span);
        members.push(Member {
            class: members.last().filter(|_| follows).map_or(members.len(), |before| before.class),
            team,
        });
    };
    for filter in model.all_filters().iter() {
        add(model.declared(filter), model.declared(model.layer_of(filter)).team());
    }
    for query in model.queries.iter() {
        add(&query.declared, query.declared.team());
    }
    members
}

/// A mask test without its team numbers, which do not matter when all teams have the same rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Test {
    row: usize,
    layer: usize,
    is_same_team: bool,
}

/// The constraints of the problem, without duplicates.
#[derive(Default)]
struct Demands {
    accept: BTreeSet<Test>,
    /// At least one of the two tests must fail. The two may be the same test.
    reject: BTreeSet<[Test; 2]>,
}

impl Demands {
    fn new(constraints: &Constraints, members: &[Member]) -> Self {
        let test = |MaskTest { row, layer }: MaskTest| {
            let (row, layer) = (members[row], members[layer.position()]);
            Test {
                row: row.class,
                layer: layer.class,
                is_same_team: row.team.is_some() && row.team == layer.team,
            }
        };
        let mut demands = Self::default();
        for (row, wants) in constraints.rows.iter().enumerate() {
            for layer in (wants.accepts | wants.rejects).iter() {
                let test = test(MaskTest { row, layer });
                if wants.accepts.contains(layer) {
                    demands.accept.insert(test);
                }
                if wants.rejects.contains(layer) {
                    demands.reject.insert([test; 2]);
                }
            }
        }
        for &[a, b] in &constraints.either_rejects {
            demands.reject.insert([test(a), test(b)]);
        }
        demands
    }
}

/// For each field: whether the category has the team's code, whether the mask accepts its own team, and
/// whether the mask accepts the other teams.
#[derive(Default)]
struct Variables {
    category: Vec<Lit>,
    own: Vec<Lit>,
    others: Vec<Lit>,
}

pub(super) fn solve(model: &Model, constraints: &Constraints) -> Option<SharedNumbers> {
    let teams = Some(model.teams.len()).filter(|&teams| teams > 1)?;
    let members = &members(model)[..constraints.rows.len()];
    let demands = Demands::new(constraints, members);
    // If the teams have different rules, some test must both pass and fail.
    if demands.accept.iter().any(|&test| demands.reject.contains(&[test; 2])) {
        return None;
    }
    layouts(teams, constraints.bits).iter().find_map(|layout| {
        let (mut sat, classes) = encode(constraints, members, &demands, layout);
        sat.solve(MAX_STEPS)?.then(|| numbers(constraints, members, &fields(layout, teams), &sat, &classes))
    })
}

fn fields(layout: &[Code], teams: usize) -> Vec<Field> {
    let mut shift = 0;
    let field = |&code: &Code| {
        let codes = code.of_teams(teams);
        let width = width(&codes);
        shift += width;
        Field { shift: shift - width, all: low_bits(width as u32), codes }
    };
    layout.iter().map(field).collect()
}

fn encode(
    constraints: &Constraints,
    members: &[Member],
    demands: &Demands,
    layout: &[Code],
) -> (Sat, Vec<Variables>) {
    let mut sat = Sat::new();
    let mut classes: Vec<Variables> = members.iter().map(|_| Variables::default()).collect();
    let in_fields = |literals: &[Lit], wanted: fn(Code) -> bool| -> Vec<Lit> {
        (0..layout.len()).filter(|&field| wanted(layout[field])).map(|field| literals[field]).collect()
    };
    let mut kinds: Vec<usize> =
        constraints.layers.iter().map(|layer| members[layer.position()].class).collect();
    kinds.dedup();
    for (position, &kind) in kinds.iter().enumerate() {
        let category = sat.variables(layout.len());
        sat.require(&in_fields(&category, |code| code != Code::Tag));
        let by_team = in_fields(&category, |code| code != Code::Plain);
        if members[kind].team.is_none() {
            for &literal in &by_team {
                sat.require(&[!literal]);
            }
        } else if constraints.is_distinct {
            sat.require(&by_team);
        }
        // The first team's tag is 0, which looks like no tag. So a tag is not enough to make two categories
        // differ.
        for &other in &kinds[..if constraints.is_distinct { position } else { 0 }] {
            let visible = |literals: &[Lit]| in_fields(literals, |code| code != Code::Tag);
            sat.differ(&visible(&category), &visible(&classes[other].category));
        }
        classes[kind].category = category;
    }
    for (row, member) in members.iter().enumerate() {
        if member.class != row {
            continue;
        }
        let (own, others) = (sat.variables(layout.len()), sat.variables(layout.len()));
        for (field, &code) in layout.iter().enumerate() {
            if code == Code::Tag {
                sat.require(&[!others[field]]);
            }
            if member.team.is_none() || code != Code::Single {
                sat.require(&[!own[field], others[field]]);
            }
            if member.team.is_none() || !matches!(code, Code::Single | Code::Half) {
                sat.require(&[own[field], !others[field]]);
            }
        }
        if (0..members.len()).any(|copy| members[copy].class == row && constraints.rows[copy].needs_a_bit) {
            sat.require(&[&own[..], &others].concat());
        }
        (classes[row].own, classes[row].others) = (own, others);
    }
    let sides = |test: Test| {
        let row = &classes[test.row];
        (if test.is_same_team { &row.own } else { &row.others }, &classes[test.layer].category)
    };
    for &test in &demands.accept {
        sat.accept(sides(test).0, sides(test).1);
    }
    for &[a, b] in &demands.reject {
        let second_rejects = (a != b).then(|| sat.variable());
        sat.reject(sides(a).0, sides(a).1, second_rejects);
        sat.reject(sides(b).0, sides(b).1, second_rejects.map(|literal| !literal));
    }
    (sat, classes)
}

fn numbers(
    constraints: &Constraints,
    members: &[Member],
    fields: &[Field],
    sat: &Sat,
    classes: &[Variables],
) -> SharedNumbers {
    let gather = |member: Member, literals: &[Lit], part: fn(&Field, u64) -> u64| {
        let team = member.team.map_or(0, Id::position);
        let mut bits = 0;
        for (position, &literal) in literals.iter().enumerate() {
            let field = &fields[position];
            bits |= if sat.holds(literal) { part(field, field.codes[team]) << field.shift } else { 0 };
        }
        bits
    };
    let category = |layer: usize| match constraints.layers.contains(LayerId::at(layer)) {
        true => gather(members[layer], &classes[members[layer].class].category, |_, code| code),
        false => 0,
    };
    let mask = |row: usize| {
        let (member, wants) = (members[row], &constraints.rows[row]);
        if wants.accepts.is_empty() && !wants.needs_a_bit {
            return 0;
        }
        let Variables { own, others, .. } = &classes[member.class];
        gather(member, own, |_, code| code) | gather(member, others, |field, code| field.all & !code)
    };
    SharedNumbers {
        categories: (0..constraints.layer_count).map(category).collect(),
        masks: (0..members.len()).map(mask).collect(),
    }
}
