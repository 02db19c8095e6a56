//! Packs a file whose teams are all alike, by solving for the declared layers and not for their copies.
//!
//! The bits are cut into fields. In a field, each team has a code; a copy's category has its team's
//! code or nothing, and a mask accepts its own team's code, the others', both or neither. So the
//! solver's work does not grow with the number of teams.

use super::plan::Shared;
use super::problem::{Half, Problem};
use super::sat::{Lit, Sat};
use crate::base::engine::low_bits;
use crate::base::id::{Id, LayerId, TeamId};
use crate::base::lean::Gather;
use crate::declare::Declared;
use crate::resolve::model::Model;

/// For each way to cut the bits. Lowering it could refuse a file that packs today.
const MAX_STEPS: u64 = 60_000;

#[derive(Clone, Copy, PartialEq)]
enum Code {
    /// One bit, the same for every team and for layers that have none.
    Plain,
    /// The team's number from 0, which no mask accepts. It only tells copies apart.
    Tag,
    /// The team's number from 1. A mask accepts all or none.
    Number,
    /// Half of the field's bits, so that no code lies within another. The other half accepts all the others.
    Half,
    /// A bit for each team. Only this lets a mask accept its own team alone.
    Single,
}

struct Field {
    shift: usize,
    all: u64,
    /// By team.
    codes: Vec<u64>,
}

impl Code {
    fn of_teams(self, teams: usize) -> Vec<u64> {
        match self {
            Self::Plain => vec![1; teams],
            Self::Tag => (0..teams as u64).gather(),
            Self::Number => (1..=teams as u64).gather(),
            Self::Single => (0..teams.min(64)).map(|team| 1 << team).gather(),
            Self::Half => {
                let halves = |width: u32| -> Vec<u64> {
                    (0..1 << width).filter(|code: &u64| code.count_ones() == width / 2).take(teams).gather()
                };
                (2..).map(halves).find(|codes| codes.len() == teams).unwrap_or_default()
            }
        }
    }
}

fn width(codes: &[u64]) -> usize {
    codes.last().map_or(0, |last| (u64::BITS - last.leading_zeros()) as usize).max(1)
}

/// Each way to cut `bits`, with the fewest given to teams first.
fn layouts(teams: usize, bits: usize) -> Vec<Vec<Code>> {
    let kinds = [Code::Half, Code::Single, Code::Number, Code::Tag];
    let coded = |code: Code| width(&code.of_teams(teams));
    let widths = [coded(Code::Half), teams, coded(Code::Number), coded(Code::Tag)];
    let mut layouts = Vec::new();
    for spent in 0..=bits {
        for choice in 0..4 * 4 * 3 * 2 {
            let counts = [choice % 4, choice / 4 % 4, choice / 16 % 3, choice / 48];
            if (0..4).fold(0, |sum, kind| sum + counts[kind] * widths[kind]) == spent {
                let mut layout = vec![Code::Plain; bits - spent];
                for kind in 0..4 {
                    layout.resize(layout.len() + counts[kind], kinds[kind]);
                }
                layouts.push(layout);
            }
        }
    }
    layouts
}

/// A row or a layer: the first with its declaration, and its team.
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

/// What a half comes to when all teams are alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Test {
    row: usize,
    layer: usize,
    is_same_team: bool,
}

/// The problem's demands, each said once.
#[derive(Default)]
struct Demands {
    accept: Vec<[Test; 2]>,
    /// At least one of the two must fail.
    reject: Vec<[Test; 2]>,
}

impl Demands {
    fn new(problem: &Problem, members: &[Member]) -> Self {
        let test = |Half { row, layer }: Half| {
            let (row, layer) = (members[row], members[layer.position()]);
            Test {
                row: row.class,
                layer: layer.class,
                is_same_team: row.team.is_some() && row.team == layer.team,
            }
        };
        let note = |list: &mut Vec<[Test; 2]>, tests: [Test; 2]| {
            if let Err(position) = list.binary_search(&tests) {
                list.insert(position, tests);
            }
        };
        let mut demands = Self::default();
        for (row, wants) in problem.rows.iter().enumerate() {
            for layer in (wants.accepts | wants.rejects).iter() {
                let test = test(Half { row, layer });
                if wants.accepts.contains(layer) {
                    note(&mut demands.accept, [test; 2]);
                }
                if wants.rejects.contains(layer) {
                    note(&mut demands.reject, [test; 2]);
                }
            }
        }
        for &[a, b] in &problem.either_rejects {
            note(&mut demands.reject, [test(a), test(b)]);
        }
        demands
    }
}

/// For each field: whether the class's category is in it, and whether its mask accepts its own team, and the others.
#[derive(Default)]
struct Variables {
    category: Vec<Lit>,
    own: Vec<Lit>,
    others: Vec<Lit>,
}

pub(super) fn solve(model: &Model, problem: &Problem) -> Option<Shared> {
    let teams = Some(model.teams.len()).filter(|&teams| teams > 1)?;
    let members = &members(model)[..problem.rows.len()];
    let demands = Demands::new(problem, members);
    // Teams that are not alike ask a test both to pass and to fail.
    if demands.accept.iter().any(|tests| demands.reject.binary_search(tests).is_ok()) {
        return None;
    }
    layouts(teams, problem.bits).iter().find_map(|layout| {
        let (mut sat, classes) = encode(problem, members, &demands, layout);
        sat.solve(MAX_STEPS)?.then(|| numbers(problem, members, &fields(layout, teams), &sat, &classes))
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
    layout.iter().map(field).gather()
}

fn encode(
    problem: &Problem,
    members: &[Member],
    demands: &Demands,
    layout: &[Code],
) -> (Sat, Vec<Variables>) {
    let mut sat = Sat::new();
    let mut classes: Vec<Variables> = members.iter().map(|_| Variables::default()).gather();
    let in_fields = |literals: &[Lit], wanted: fn(Code) -> bool| -> Vec<Lit> {
        (0..layout.len()).filter(|&field| wanted(layout[field])).map(|field| literals[field]).gather()
    };
    let mut kinds: Vec<usize> = problem.layers.iter().map(|layer| members[layer.position()].class).gather();
    kinds.dedup();
    for (position, &kind) in kinds.iter().enumerate() {
        let category = sat.variables(layout.len());
        sat.require(&in_fields(&category, |code| code != Code::Tag));
        let by_team = in_fields(&category, |code| code != Code::Plain);
        if members[kind].team.is_none() {
            for &literal in &by_team {
                sat.require(&[!literal]);
            }
        } else if problem.is_distinct {
            sat.require(&by_team);
        }
        // A tag of 0 cannot be seen, so it does not make two categories differ.
        for &other in &kinds[..if problem.is_distinct { position } else { 0 }] {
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
        if (0..members.len()).any(|copy| members[copy].class == row && problem.rows[copy].needs_a_bit) {
            sat.require(&[&own[..], &others].concat());
        }
        (classes[row].own, classes[row].others) = (own, others);
    }
    let sides = |test: Test| {
        let row = &classes[test.row];
        (if test.is_same_team { &row.own } else { &row.others }, &classes[test.layer].category)
    };
    for &[test, _] in &demands.accept {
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
    problem: &Problem,
    members: &[Member],
    fields: &[Field],
    sat: &Sat,
    classes: &[Variables],
) -> Shared {
    let gather = |member: Member, literals: &[Lit], part: fn(&Field, u64) -> u64| {
        let team = member.team.map_or(0, Id::position);
        let mut bits = 0;
        for (position, &literal) in literals.iter().enumerate() {
            let field = &fields[position];
            bits |= if sat.holds(literal) { part(field, field.codes[team]) << field.shift } else { 0 };
        }
        bits
    };
    let category = |layer: usize| match problem.layers.contains(LayerId::at(layer)) {
        true => gather(members[layer], &classes[members[layer].class].category, |_, code| code),
        false => 0,
    };
    let mask = |row: usize| {
        let (member, wants) = (members[row], &problem.rows[row]);
        if wants.accepts.is_empty() && !wants.needs_a_bit {
            return 0;
        }
        let Variables { own, others, .. } = &classes[member.class];
        gather(member, own, |_, code| code) | gather(member, others, |field, code| field.all & !code)
    };
    Shared {
        categories: (0..problem.layer_count).map(category).collect(),
        masks: (0..members.len()).map(mask).gather(),
    }
}
