//! Categories that are not one bit.

use super::finding::{Code, Finding, agreeing, grouped, names, places};
use crate::seen::{Kind, Origin, Seen, is_every_bit};

pub fn no_category(seen: &Seen) -> Vec<Finding> {
    let finding = |shape: &Kind| {
        let message = format!(
            "{} has the category 0, which no mask can accept, so it passes through everything",
            names(&[shape])
        );
        let help =
            "Give it a category of one bit. If it should meet nothing, let its mask be the one that is 0.";
        // Games set both to 0 for what they move and test by hand, such as a beam.
        let is_plainly_meant = shape.filter.mask == 0 && seen.origin == Origin::Recording;
        Finding::new(Code::NO_CATEGORY, shape.places(), message, help).only_a_note_if(is_plainly_meant)
    };
    // In Jolt, that is what a shape with no filter has, which is another finding or none.
    seen.shapes()
        .filter(|shape| shape.filter.category == 0 && !seen.is_unfiltered(shape))
        .map(finding)
        .collect()
}

pub fn several_bits(seen: &Seen) -> Vec<Finding> {
    let by_category = grouped(seen.shapes(), |shape| shape.filter.category);
    let categories: Vec<u64> =
        by_category.iter().map(|(category, _)| *category).filter(|&it| !is_every_bit(it)).collect();
    let is_shared = |bit: &u64| categories.iter().filter(|&&it| it & bit != 0 && it != *bit).count() >= 2;
    let tags: u64 = (0..u64::BITS).map(|position| 1 << position).filter(is_shared).sum();
    let is_tagged = |category: u64| {
        let own = category & !tags;
        own.is_power_of_two() && categories.iter().all(|&other| other == category || other & own == 0)
    };
    // 3 after 1 and 2, and so on.
    let is_counted = |category: u64| {
        category < 64 && (1..category).filter(|it| categories.contains(it)).count() as u64 * 2 >= category
    };
    let odd = seen.shapes().filter(|shape| shape.filter.category.count_ones() > 1);
    let cause = |shape: &&Kind| match shape.filter.category {
        category if is_every_bit(category) => Cause::EveryBit,
        category if is_tagged(category) => Cause::Tag(category & tags),
        category if is_counted(category) => Cause::Counted,
        category => Cause::Other(category),
    };
    // An engine's default may be every category, and that is another finding or none.
    let causes = grouped(odd.filter(|shape| !seen.has_default_bits(shape)), cause);
    causes.into_iter().map(|(cause, shapes)| describe(seen, cause, &shapes)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    EveryBit,
    /// Bits that several categories have beside one of their own.
    Tag(u64),
    Counted,
    Other(u64),
}

fn describe(seen: &Seen, cause: Cause, shapes: &[&Kind]) -> Finding {
    let (own, have) = (names(shapes), agreeing(shapes, "has", "have"));
    let bits = shapes.iter().fold(0, |all, shape| all | shape.filter.category);
    let is_mistaken_for =
        |other: &&Kind| other.filter.category.is_power_of_two() && other.filter.category & bits != 0;
    let others: Vec<&Kind> = seen.shapes().filter(is_mistaken_for).collect();
    let effect = match others[..] {
        [] => "so a mask with any of those bits accepts it".to_owned(),
        _ => format!("so whatever accepts {} accepts {} too", names(&others), agreeing(shapes, "it", "them")),
    };
    let (message, help) = match cause {
        Cause::EveryBit => (
            format!(
                "{own} {have} a mask, but every category, so no other mask can leave {} out",
                agreeing(shapes, "it", "them")
            ),
            "Set the category too, to one bit.",
        ),
        Cause::Tag(tag) => (
            format!(
                "{own} {have} {} beside a bit of {} own, as a tag",
                seen.bits_in_words(tag),
                agreeing(shapes, "its", "their")
            ),
            "That works, but a mask with the tag cannot leave one of them out. In a layer file, a set does this job.",
        ),
        Cause::Counted => {
            let mut numbers: Vec<String> =
                shapes.iter().map(|shape| shape.filter.category.to_string()).collect();
            numbers.dedup();
            (
                format!("{own} {have} a category of several bits ({}), {effect}", numbers.join(", ")),
                "Categories are bits. Number them 1, 2, 4, 8, and not 1, 2, 3, 4.",
            )
        }
        Cause::Other(category) => (
            format!(
                "{own} {have} the category {category:#X}, which is {}, {effect}",
                seen.bits_in_words(category)
            ),
            "Give it one bit of its own. A mask may have been written where the category belongs.",
        ),
    };
    Finding::new(Code::SEVERAL_BITS, places(shapes), message, help)
        .only_a_note_if(matches!(cause, Cause::Tag(_)))
}
