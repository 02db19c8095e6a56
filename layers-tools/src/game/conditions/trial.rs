//! Tries a change of some filters on the whole game, so that advice never has an effect that it does not name.

use indexmap::IndexSet;
use layers_compiler::internal::prose::{list, visible};
use layers_compiler::internal::{Filter, low_bits};

use super::judge;
use crate::game::bits::{bits_named_by, single_bits};
use crate::game::{Game, Object, ObjectKind};

/// An answer names this many other pairs, and then says that there are more.
const PAIRS_NAMED: usize = 6;

/// The line that makes an object, with another filter.
pub struct Edit<'g> {
    pub object: &'g Object,
    pub filter: Filter,
}

/// Whether one line of the game makes both objects, with the same filter.
fn is_made_alike(a: &Object, b: &Object) -> bool {
    (a.filter.category, a.filter.mask) == (b.filter.category, b.filter.mask)
        && a.family() == b.family()
        && a.frames == b.frames
}

fn with_filter(object: &Object, filter: Filter) -> Object {
    Object { filter, ..object.clone() }
}

/// The pairs whose verdict the edits change, as text, apart from the pairs that `is_meant`.
pub fn side_effects(
    game: &Game,
    edits: &[Edit<'_>],
    is_meant: impl Fn(&Object, &Object) -> bool,
) -> Option<String> {
    let edited: Vec<Object> = edits.iter().map(|edit| with_filter(edit.object, edit.filter)).collect();
    let mut pairs: IndexSet<(&str, &str, bool)> = IndexSet::new();
    for (edit, after) in edits.iter().zip(&edited) {
        let before = edit.object;
        let may_change = |kind: &&ObjectKind| {
            let [old, new] = [before.filter, after.filter]
                .map(|own| (own.accepts(kind.filter), kind.filter.accepts(own), own.group));
            old != new || edits.iter().any(|edit| edit.object.filter.mask == kind.filter.mask)
        };
        for other in game.kinds.iter().filter(may_change).flat_map(|kind| &kind.objects) {
            if (before.is_query && other.is_query) || other.is_an_arcade_group() || is_meant(before, other) {
                continue;
            }
            let other_after = edits
                .iter()
                .position(|edit| is_made_alike(edit.object, other))
                .map_or(other, |it| &edited[it]);
            let [old, new] =
                [judge(game, before, other), judge(game, after, other_after)].map(|it| it.verdict());
            let starts = old == crate::answer::Verdict::None;
            if old != new && !pairs.contains(&(other.family(), before.family(), starts)) {
                pairs.insert((before.family(), other.family(), starts));
            }
            if pairs.len() > PAIRS_NAMED {
                return Some(in_words(&pairs));
            }
        }
    }
    if pairs.is_empty() { None } else { Some(in_words(&pairs)) }
}

fn in_words(pairs: &IndexSet<(&str, &str, bool)>) -> String {
    let effect = |&(a, b, starts): &(&str, &str, bool)| {
        let [a, b] = [a, b].map(visible);
        if starts { format!("let {a} meet {b}") } else { format!("stop {a} from meeting {b}") }
    };
    let mut effects: Vec<String> = pairs.iter().take(PAIRS_NAMED).map(effect).collect();
    if pairs.len() > PAIRS_NAMED {
        effects.push("change more pairs".to_owned());
    }
    list(effects, "and")
}

/// A bit that no category has, and that no mask accepts or excludes on purpose.
pub fn free_bit(game: &Game) -> Option<u64> {
    let owned = game.owned_bits();
    let named = game.kinds.iter().fold(1, |all, kind| all | bits_named_by(kind.filter.mask, owned));
    single_bits(low_bits(game.engine.bits) & !owned & !named)
        .find(|bit| !game.category_names.contains_key(bit))
}

/// The masks to change if some objects get a new bit as their category.
#[derive(Default)]
pub struct MaskEdits {
    pub add: IndexSet<String>,
    pub remove: IndexSet<String>,
}

/// `mover` gets the category `bit`, and the mask that it is given here. Its pair with `reversed` turns round, and every
/// other pair stays. `None` if the masks of other objects cannot give that result.
pub fn own_category(game: &Game, mover: &Edit<'_>, bit: u64, reversed: Option<&Object>) -> Option<MaskEdits> {
    let mut edits = MaskEdits::default();
    for other in game.objects().filter(|other| !other.is_an_arcade_group()) {
        let is_mutual = game.engine.mutual_queries || !other.is_query;
        let did_meet = other.filter.accepts(mover.object.filter)
            && (!is_mutual || mover.object.filter.accepts(other.filter));
        let should_meet = did_meet != reversed.is_some_and(|it| is_made_alike(it, other));
        let is_the_mover = is_made_alike(mover.object, other);
        let is_accepted = is_the_mover || !is_mutual || mover.filter.accepts(other.filter);
        let has_the_bit = other.filter.mask & bit != 0;
        if other.switches.tests_no_masks || (has_the_bit && is_accepted) == should_meet {
            continue;
        }
        // A category with every bit has the new bit too, so a change of that bit would reach further.
        let is_shared =
            game.shapes().any(|it| it.filter.category & bit != 0 && it.filter.accepts(other.filter));
        if !is_accepted || (is_shared && (other.filter.mask & !bit == 0)) {
            return None;
        }
        if should_meet { &mut edits.add } else { &mut edits.remove }.insert(mask_owner(game, other));
    }
    Some(edits)
}

/// The name of an object, with its mask if another object of that name has another mask.
fn mask_owner(game: &Game, object: &Object) -> String {
    let mut with_other_masks = game.kinds.iter().filter(|kind| kind.filter.mask != object.filter.mask);
    let name = visible(object.family());
    if with_other_masks.any(|kind| kind.objects[0].family() == object.family()) {
        format!("{name} (where it is {:#X})", object.filter.mask)
    } else {
        name
    }
}

impl MaskEdits {
    /// Text like `add that bit to the mask of Ship`. Every mask is named, because a missed mask would break the game.
    pub fn in_words(&self) -> Vec<String> {
        let mut steps = Vec::new();
        for (verb, masks) in [("add that bit to", &self.add), ("remove that bit from", &self.remove)] {
            if !masks.is_empty() {
                let noun = if masks.len() == 1 { "mask" } else { "masks" };
                steps.push(format!("{verb} the {noun} of {}", list(masks.iter().cloned(), "and")));
            }
        }
        steps
    }
}
