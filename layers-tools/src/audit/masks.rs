//! Masks that ask for what they cannot get.

use super::finding::{Code, Finding, agreeing, grouped, names, places};
use crate::seen::{Kind, Origin, Seen, is_all_but_some, is_every_bit};

pub fn one_sided(seen: &Seen) -> Vec<Finding> {
    // Kinds that differ only in their sensor flag have one mask, and so one cause.
    let (alike, owned) = (grouped(seen.shapes(), |shape| shape.filter), seen.owned_bits());
    let shapes: Vec<&Kind> = alike.iter().map(|(_, kinds)| kinds[0]).collect();
    // For each bit, what the shapes that have it accept.
    let holders = |bit: u32| {
        shapes
            .iter()
            .map(|it| it.filter)
            .filter(move |it| it.category >> bit & 1 == 1 && !is_every_bit(it.category))
    };
    let accepted: Vec<u64> =
        (0..u64::BITS).map(|bit| holders(bit).fold(0, |all, it| all | it.mask)).collect();
    let is_refused = |asker: &Kind, other: &Kind| {
        // An empty mask is meant to refuse. And where another shape with that bit accepts, the request is for that one.
        let (asked, own) = (asker.filter.mask & other.filter.category, asker.filter.category);
        let is_meant = other.filter.mask == 0
            || (0..accepted.len()).all(|bit| asked >> bit & 1 == 0 || accepted[bit] & own != 0);
        let is_up_to_masks = seen.rule().group_override(asker.filter, other.filter).is_none();
        let is_asked_for =
            asked != 0 && !other.filter.accepts(asker.filter) && !is_every_bit(other.filter.category);
        is_asked_for && !is_meant && is_up_to_masks && asker.filter.category != 0
    };
    let askers = (0..shapes.len()).filter(|&asker| !is_all_but_some(shapes[asker].filter.mask, owned));
    let mut pairs: Vec<(usize, usize)> = askers
        .flat_map(|asker| (0..shapes.len()).map(move |other| (asker, other)))
        .filter(|&(asker, other)| is_refused(shapes[asker], shapes[other]))
        .collect();
    // The mask that has a part in the most pairs is their likeliest cause.
    let mut findings = Vec::new();
    while !pairs.is_empty() {
        let mut counts = vec![[0; 2]; shapes.len()];
        for &(asker, refuser) in &pairs {
            counts[asker][0] += 1;
            counts[refuser][1] += 1;
        }
        let busiest = |side: usize| {
            (0..shapes.len()).rev().max_by_key(|&shape| counts[shape][side]).unwrap_or_default()
        };
        let (asker, refuser) = (busiest(0), busiest(1));
        let is_the_askers = counts[asker][0] >= counts[refuser][1];
        let is_its =
            |pair: &mut (usize, usize)| if is_the_askers { pair.0 == asker } else { pair.1 == refuser };
        let (mut askers, mut refusers): (Vec<usize>, Vec<usize>) = pairs.extract_if(.., is_its).unzip();
        askers.dedup();
        refusers.dedup();
        let [askers, refusers] =
            [askers, refusers].map(|all| Vec::from_iter(all.into_iter().flat_map(|it| alike[it].1.clone())));
        findings.push(refused(seen, &askers, &refusers, is_the_askers));
    }
    findings
}

fn refused(seen: &Seen, askers: &[&Kind], refusers: &[&Kind], starts_at_askers: bool) -> Finding {
    let message = format!(
        "{} {} for {}, and {} refused, so they pass through each other",
        names(askers),
        agreeing(askers, "asks", "ask"),
        names(refusers),
        agreeing(askers, "is", "are"),
    );
    let bits =
        |kinds: &[&Kind]| seen.bits_in_words(kinds.iter().fold(0, |all, kind| all | kind.filter.category));
    let help = format!(
        "Both masks must agree. If they should meet, add {} to the mask of {}. If not, take {} out of the mask of {}.",
        bits(askers),
        names(refusers),
        bits(refusers),
        names(askers)
    );
    let unplayed = " If another shape of that category is meant, play until it appears.";
    let help = help + if seen.origin == Origin::Recording { unplayed } else { "" };
    let sides = if starts_at_askers { [askers, refusers] } else { [refusers, askers] };
    Finding::new(Code::ONE_SIDED, places(&sides.concat()), message, help)
}

/// Bits that the same masks have are one finding.
pub fn unused_bits(seen: &Seen) -> Vec<Finding> {
    let owned = seen.owned_bits();
    let of_defaults = seen.defaults().map(|it| it.category).filter(|it| it.is_power_of_two()).sum::<u64>();
    let of_queries = seen
        .queries()
        .map(|query| query.filter.category)
        .filter(|&it| seen.engine.mutual_queries && !is_every_bit(it));
    let in_use = of_queries.fold(owned | of_defaults, |all, category| all | category);
    let exact: Vec<&Kind> =
        seen.kinds.iter().filter(|kind| !is_all_but_some(kind.filter.mask, owned)).collect();
    let holders =
        |bit: &u64| Vec::from_iter((0..exact.len()).filter(|&kind| exact[kind].filter.mask & bit != 0));
    let idle = (0..u64::BITS)
        .map(|position| 1 << position)
        .filter(|bit| bit & in_use == 0 && !holders(bit).is_empty());
    // A bit that the source names belongs to something, which may only not have been played.
    let is_named = |bit: &u64| seen.origin == Origin::Recording && seen.category_names.contains_key(bit);
    let finding = |((holders, is_named), bits): ((Vec<usize>, bool), Vec<u64>)| {
        let (holders, bits) =
            (Vec::from_iter(holders.into_iter().map(|kind| exact[kind])), bits.into_iter().sum());
        let (has, help) = match seen.origin {
            Origin::Recording => {
                ("that was seen has", "If such a shape comes later in the game, record that far. If not, it")
            }
            Origin::Table { .. } => ("has", "If the table lacks a row, add it. If not, the shape"),
        };
        let message = format!(
            "{} {} for {} ({bits:#X}), which no shape {has}",
            names(&holders),
            agreeing(&holders, "asks", "ask"),
            seen.bits_in_words(bits)
        );
        let help = format!("{help} may never get its category, or the mask may be out of date.");
        Finding::new(Code::UNUSED_MASK_BITS, places(&holders), message, help).only_a_note_if(is_named)
    };
    grouped(idle, |bit| (holders(bit), is_named(bit))).into_iter().map(finding).collect()
}
