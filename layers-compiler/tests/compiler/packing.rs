//! `pack = true`.

use layers_testkit::{Case, Rng, TARGETS, Target, corpus, known, random};

use crate::{json, said};

fn assert_packs(case: &Case) {
    let output = json(&case.toml);
    case.assert_holds_in(&output);
    let numbers = case.numbers(&output);
    let budget = u64::MAX >> (64 - output["bits"].as_u64().unwrap());
    for (filter, &(category, mask, _)) in numbers.iter().enumerate() {
        assert!(category != 0 && category | mask <= budget);
        assert_eq!(numbers.iter().position(|other| other.0 == category), Some(case.layer_of(filter)));
    }
}

#[test]
fn changes_nothing_while_one_bit_each_fits() {
    for case in (0..20).map(|seed| random::rules(seed, Target::BOX2D)) {
        assert_eq!(json(format!("pack = true\n{}", case.toml)), json(&case.toml));
    }
}

#[test]
fn random_files_in_every_engine() {
    for (target, first_seed) in TARGETS.into_iter().zip((0..).step_by(10)) {
        (first_seed..first_seed + 4).for_each(|seed| assert_packs(&random::packed(seed, target, 16)));
        assert_packs(&random::packed(first_seed, target, target.bits));
    }
}

#[test]
fn pins_and_bit_0_stay_with_their_layers() {
    let mut case = known::teams(10, "pack = true");
    case.pin(0, 9);
    case.pin(4, 15);
    case.add_state(3, &[0, 1]);
    let numbers = case.numbers(&json(&case.toml));
    for (layer, bit) in [(0, 9), (4, 15), (1, 0)] {
        assert_eq!(numbers[layer].0, 1 << bit);
        for (filter, (category, mask, _)) in numbers.iter().enumerate() {
            assert_eq!(
                (category >> bit & 1 == 1, mask >> bit & 1 == 1),
                (filter == layer, case.meets[filter][layer])
            );
        }
    }
}

#[test]
fn thirty_two_teams_fit_in_16_bits() {
    assert_packs(&known::teams(32, "pack = true"));
}

#[test]
fn declared_teams_fit_far_past_what_the_search_finds() {
    for target in TARGETS {
        let settings = format!("engine = \"{}\"\nmax_bits = 16", target.name);
        assert_packs(&known::declared_teams(63, false, &settings));
        assert_packs(&known::declared_teams(16, true, &settings));
    }
    (2..63).step_by(5).for_each(|teams| assert_packs(&known::declared_teams(teams, false, "")));
}

#[test]
fn sixty_three_teams_can_overlap_their_own_shots_in_rapier() {
    let mut case = known::declared_teams(63, false, "engine = \"rapier\"");
    case.toml = case.toml.replace("same_team.ignore", "same_team.overlap");
    for (unit, shot) in (1..=63).flat_map(|team| [(team, team + 63), (team + 63, team)]) {
        case.meets[unit][shot] = true;
        case.overlap_rules.push((unit, shot));
    }
    assert_packs(&case);
}

#[test]
fn teams_that_are_not_alike_fall_back_to_the_search() {
    let mut case = known::declared_teams(10, false, "");
    case.toml += "pairs.ignore.team1_unit = 'team2_shot'";
    (case.meets[1][12], case.meets[12][1]) = (false, false);
    assert_packs(&case);
}

#[test]
#[ignore = "needs the corpus that LAYERS_CORPUS names"]
fn real_games_fit_in_16_bits_and_in_9() {
    for matrix in corpus::unity_matrices() {
        assert_packs(&matrix.case("pack = true"));
        assert_packs(&matrix.case("pack = true\nmax_bits = 9"));
    }
}

#[test]
fn seventeen_loners_are_impossible_and_get_the_way_out() {
    let said = said(known::loners(17, "pack = true").toml);
    assert!(said.contains("impossible") && said.contains("rule = \"always\" and instances = 17"), "{said}");
}

#[test]
fn a_search_that_gives_up_does_not_claim_impossibility() {
    let said = said(random::noise(1, "pack = true", 48, 0.5).toml);
    assert!(said.contains("no way was found") && !said.contains("impossible"), "{said}");
}

/// Tries every category and mask. `held` has the bit that a layer keeps to itself.
struct Exhaustive<'c> {
    case: &'c Case,
    bits: usize,
    held: Vec<Option<usize>>,
    mutual_queries: bool,
}

impl Exhaustive<'_> {
    fn extends(&self, chosen: &mut Vec<(u8, u8)>) -> bool {
        let (case, f) = (self.case, chosen.len());
        if f == case.names.len() {
            let separates = |hits: &[bool], mask: u8| {
                chosen.iter().zip(hits).all(|(filter, &hit)| (filter.0 & mask != 0) == hit)
            };
            return case
                .queries
                .iter()
                .all(|query| (0..1 << self.bits).any(|mask| separates(&query.hits, mask)));
        }
        for (category, mask) in
            (1..1 << self.bits).flat_map(|category| (0..1 << self.bits).map(move |mask| (category, mask)))
        {
            chosen.push((category, mask));
            if self.allows_last(chosen) && self.extends(chosen) {
                return true;
            }
            chosen.pop();
        }
        false
    }

    fn allows_last(&self, chosen: &[(u8, u8)]) -> bool {
        let (case, f) = (self.case, chosen.len() - 1);
        let (category, mask) = chosen[f];
        let respects = |(layer, bit): (usize, &Option<usize>)| {
            bit.is_none_or(|bit| {
                let category_is_right =
                    if case.layer_of(f) == layer { category == 1 << bit } else { category >> bit & 1 == 0 };
                category_is_right && (mask >> bit & 1 == 1) == case.meets[f][layer]
            })
        };
        let agrees = |(g, other): (usize, &(u8, u8))| {
            (other.0 == category) == (case.layer_of(f) == case.layer_of(g))
                && (mask & other.0 != 0 && other.1 & category != 0) == case.meets[f][g]
        };
        let is_hidden = mask == 0 && self.mutual_queries && case.queries.iter().any(|query| query.hits[f]);
        !is_hidden && self.held.iter().enumerate().all(respects) && chosen.iter().enumerate().all(agrees)
    }
}

#[test]
fn impossible_means_what_an_exhaustive_search_finds() {
    let mut verdicts = [0, 0];
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (bits, mutual_queries) = (if seed % 10 == 0 { 4 } else { rng.usize(2..=3) }, rng.bool());
        let settings = format!(
            "pack = true\nmax_bits = {bits}\nengine = \"{}\"",
            if mutual_queries { "rapier" } else { "avian" }
        );
        let size = bits + rng.usize(0..=1);
        let mut case = random::noise(seed, &settings, size, rng.f64());
        let mut held = vec![None; size];
        if rng.u8(..4) == 0 {
            let (layer, bit) = (rng.usize(..size), rng.usize(..bits));
            case.pin(layer, bit);
            held[layer] = Some(bit);
        }
        if !held.contains(&Some(0)) {
            *held.iter_mut().find(|bit| bit.is_none()).unwrap() = Some(0);
        }
        if rng.bool() {
            case.add_state(rng.usize(..size), &[rng.usize(..size)]);
        }
        if rng.bool() {
            case.add_query(&(0..size).filter(|_| rng.bool()).collect::<Vec<_>>());
        }
        let is_possible = Exhaustive { case: &case, bits, held, mutual_queries }.extends(&mut Vec::new());
        if is_possible {
            assert_packs(&case);
        } else {
            assert!(said(&case.toml).contains("it is impossible"), "{}", case.toml);
        }
        verdicts[usize::from(is_possible)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}
