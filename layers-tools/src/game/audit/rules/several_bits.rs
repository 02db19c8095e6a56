//! A shape's category has several bits, so every mask that has one of those bits accepts the shape.

use indexmap::IndexSet;
use layers_compiler::internal::prose::quoted;

use crate::game::audit::shared::{agreeing, categories, group_by, locations, names, pairs_of, titles};
use crate::game::audit::{Code, Finding};
use crate::game::conditions::trial::{Edit, MaskEdits, free_bit, own_category};
use crate::game::{Game, ObjectKind, bits_with_value, is_every_bit, single_bits};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    /// Several categories share these bits, and each category also has its own bit.
    Tag(u64),
    /// The categories were numbered 1, 2, 3.
    Counted,
    Other(u64),
}

pub fn find(game: &Game) -> Vec<Finding> {
    let in_use = Categories::of(game);
    // A game uses a category with every bit on purpose, so that all masks accept the shape.
    let shapes = game
        .shapes()
        .filter(|shape| shape.filter.category.count_ones() > 1 && !is_every_bit(shape.filter.category));
    let by_cause = group_by(shapes, |shape| in_use.cause_of(shape.filter.category));
    by_cause.iter().map(|(cause, shapes)| describe(game, *cause, shapes)).collect()
}

struct Categories {
    /// The categories of the game's shapes, except a category that has every bit.
    all: IndexSet<u64>,
    /// The bits that at least two categories have together with another bit.
    tags: u64,
}

impl Categories {
    fn of(game: &Game) -> Self {
        let all: IndexSet<u64> = game
            .shapes()
            .map(|shape| shape.filter.category)
            .filter(|&category| !is_every_bit(category))
            .collect();
        let mut tags = 0;
        for bit in single_bits(u64::MAX) {
            let sharers = all.iter().filter(|&&category| category & bit != 0 && category != bit);
            if sharers.count() >= 2 {
                tags |= bit;
            }
        }
        Self { all, tags }
    }

    fn cause_of(&self, category: u64) -> Cause {
        if self.has_one_bit_of_its_own(category) {
            Cause::Tag(category & self.tags)
        } else if self.is_counted(category) {
            Cause::Counted
        } else {
            Cause::Other(category)
        }
    }

    fn has_one_bit_of_its_own(&self, category: u64) -> bool {
        let own = category & !self.tags;
        own.is_power_of_two() && self.all.iter().all(|&other| other == category || other & own == 0)
    }

    /// Whether at least half of the numbers below `category` are categories too.
    fn is_counted(&self, category: u64) -> bool {
        let lower = self.all.iter().filter(|&&other| (1..category).contains(&other));
        category < 64 && lower.count() as u64 * 2 >= category
    }
}

fn describe(game: &Game, cause: Cause, shapes: &[&ObjectKind]) -> Finding {
    let subject = format!("{} {}", names(shapes), agreeing(&titles(shapes), "has", "have"));
    let finding = |message: String, help: &str| {
        Finding::new(Code::SeveralBits, locations(shapes), message, help)
            .about(shapes)
            .with_pairs(pairs_of(game, shapes))
    };
    match cause {
        Cause::Tag(tag) => finding(
            format!(
                "{subject} the shared {}, in addition to a bit of {} own",
                game.bits_in_words(tag),
                agreeing(&titles(shapes), "its", "their")
            ),
            "A mask that has the shared bit accepts all of these shapes, and cannot exclude one of them. \
             If you want that, nothing is wrong. In a layer file, use a set for this.",
        )
        .only_a_note_if(true),
        Cause::Counted => {
            let mut numbers: Vec<String> =
                shapes.iter().map(|shape| shape.filter.category.to_string()).collect();
            numbers.dedup();
            finding(
                format!(
                    "{subject} a category of several bits ({}), {}",
                    numbers.join(", "),
                    effect(game, shapes)
                ),
                &format!(
                    "Each category must be one bit. Use the values 1, 2, 4, 8, and not 1, 2, 3, 4. {}",
                    masks_to_update(game, shapes)
                ),
            )
        }
        Cause::Other(category) => finding(
            format!("{subject} {} in one category, {}", game.bits_in_words(category), effect(game, shapes)),
            &format!(
                "Perhaps a mask was written in place of the category. If so, give the shape a category \
                 with one unused bit. {}",
                masks_to_update(game, shapes)
            ),
        ),
    }
}

/// Names the masks that need the new bit. Without this step, a shape with a new bit would pass through
/// everything.
fn masks_to_update(game: &Game, shapes: &[&ObjectKind]) -> String {
    let Some(bit) = free_bit(game) else { return "The game has no free bit.".to_owned() };
    let mut edits = MaskEdits::default();
    // Each category needs its own bit, and each has its own partners.
    let [first, ..] = shapes else { return String::new() };
    for shape in shapes.iter().filter(|shape| shape.filter.category == first.filter.category) {
        let object = &shape.objects[0];
        let Some(own) = own_category(game, &Edit { object, filter: object.filter }, bit, None) else {
            return String::new();
        };
        edits.add.extend(own.add);
        edits.remove.extend(own.remove);
    }
    let steps = edits.in_words();
    let (name, bit) = (quoted(first.title()), bits_with_value(bit));
    if steps.is_empty() {
        return format!("If {name} gets {bit}, no mask has to change.");
    }
    format!("If {name} gets {bit}, then {}. Otherwise its pairs will change.", steps.join("; "))
}

fn effect(game: &Game, shapes: &[&ObjectKind]) -> String {
    let bits = categories(shapes);
    let owners: Vec<&ObjectKind> = game
        .shapes()
        .filter(|other| other.filter.category.is_power_of_two() && other.filter.category & bits != 0)
        .collect();
    if owners.is_empty() {
        return "so every mask that has one of those bits accepts the shape".to_owned();
    }
    format!(
        "so every mask that accepts {} accepts {} too",
        names(&owners),
        agreeing(&titles(shapes), "it", "them")
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{said, table};

    #[test]
    fn counted_categories_are_a_warning() {
        assert_eq!(
            said(find(&table("box2d-2", "wall,1,7 hero,2,7 crate,3,7"))),
            ["warning: `crate` has a category of several bits (3), so every mask that accepts `wall` and \
                `hero` accepts it too"]
        );
    }

    #[test]
    fn the_help_lists_the_masks_that_need_the_new_bit() {
        let found = find(&table(
            "box2d-2",
            "wall,1,0xFFFF enemy,0x10,0x43 door,0x40,0x10 coin,2,0x40 shot,0x42,0x11",
        ));
        assert!(
            found[0].help.contains("gets bit 2 (value 0x4), then add that bit to the mask of enemy."),
            "{}",
            found[0].help
        );
    }

    #[test]
    fn a_category_of_every_bit_is_not_this_fault() {
        assert!(find(&table("cannon", "ball,2,1 trigger,-1,2")).is_empty());
    }

    #[test]
    fn a_shared_tag_is_a_note() {
        let [note] = &said(find(&table("box2d-2", "bat,0x102,1 rat,0x104,1")))[..] else {
            panic!("not one finding")
        };
        assert!(note.starts_with("note: `bat` and `rat` have the shared bit 8"), "{note}");
    }
}
