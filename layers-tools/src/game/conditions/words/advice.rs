//! Advice on changing a mask or a category. Each change is tried on the whole game first.

use layers_compiler::internal::Filter;

use super::filters::filter_place;
use super::{Pair, name};
use crate::game::Object;
use crate::game::bits::{bits_with_value, is_every_bit};
use crate::game::conditions::Sides;
use crate::game::conditions::trial::{Edit, free_bit, own_category, side_effects};

/// A game with more kinds than this gets no plan for a new category. The plan would be too long to follow.
const MAX_KINDS_FOR_A_PLAN: usize = 100;

impl<'g> Pair<'g> {
    /// `refusing` are the sides whose masks refuse the other side.
    pub(super) fn how_to_join(self, refusing: Sides) -> String {
        let views = self.seen_from(refusing);
        let edit = |pair: &Self| {
            let Filter { category, .. } = pair.b.filter;
            Edit {
                object: pair.a,
                filter: Filter { mask: pair.a.filter.mask | bits_to_add(category), ..pair.a.filter },
            }
        };
        let step = |pair: &Self| {
            format!(
                "{} to the mask of {}",
                self.bits(bits_to_add(pair.b.filter.category)),
                filter_place(pair.a)
            )
        };
        let mut help = format!("Add {}.", views.iter().map(step).collect::<Vec<_>>().join(", and "));
        if views.iter().any(|pair| !pair.a.is_query) {
            help += &format!(" The mask is set with {}.", self.api().mask);
        }
        if let Some(effects) = self.side_effects(&views.iter().map(edit).collect::<Vec<_>>()) {
            help += &format!(" That would also {effects}.");
            help += &self
                .new_category(true)
                .map(|plan| format!(" To change only this pair, {plan}."))
                .unwrap_or_default();
        }
        help
    }

    /// `views` are the ways to see the pair in which the mask of `a` may change, the easiest first.
    pub(super) fn how_to_part(self, views: &[Self]) -> Option<String> {
        let mut harmful = None;
        for pair in views {
            let bits = pair.accepted_bits();
            let (object, what, filter) = if pair.is_through_a_part() {
                (pair.b, "category", Filter { category: pair.b.filter.category & !bits, ..pair.b.filter })
            } else {
                (pair.a, "mask", Filter { mask: pair.a.filter.mask & !bits, ..pair.a.filter })
            };
            let bits = self.bits(bits);
            match self.side_effects(&[Edit { object, filter }]) {
                None => {
                    return Some(format!(
                        "To keep the two apart, remove {bits} from the {what} of {}.",
                        filter_place(object)
                    ));
                }
                Some(effects) => {
                    _ = harmful
                        .get_or_insert((format!("{bits} from the {what} of {}", name(object)), effects))
                }
            }
        }
        let plan = self.new_category(false).map(|plan| format!("To keep the two apart, {plan}."));
        match (plan, harmful) {
            (Some(plan), Some((change, effects))) => {
                Some(format!("{plan} Removing {change} would also {effects}."))
            }
            (None, Some((change, effects))) => {
                Some(format!("To keep the two apart, remove {change}. That would also {effects}."))
            }
            (plan, None) => plan,
        }
    }

    pub(super) fn how_to_leave_the_group(self) -> String {
        let tried = self.seen_from(Sides::Both).into_iter().map(|pair| {
            (
                pair.a,
                self.side_effects(&[Edit { object: pair.a, filter: Filter { group: 0, ..pair.a.filter } }]),
            )
        });
        let (object, effects) =
            tried.min_by_key(|(_, effects)| effects.as_ref().map(String::len)).unwrap_or((self.a, None));
        let also = effects.map(|effects| format!(" That would also {effects}.")).unwrap_or_default();
        format!("To let the masks decide, give the group index 0 to {}.{also}", filter_place(object))
    }

    fn side_effects(self, edits: &[Edit<'_>]) -> Option<String> {
        let asked = [self.a.family(), self.b.family()];
        side_effects(self.game, edits, |a, b| {
            asked == [a.family(), b.family()] || asked == [b.family(), a.family()]
        })
    }

    /// The shortest way to change only this pair, by giving one of the two a category of its own.
    fn new_category(self, should_meet: bool) -> Option<String> {
        if self.game.kinds.len() > MAX_KINDS_FOR_A_PLAN {
            return None;
        }
        let bit = free_bit(self.game)?;
        let plan = |mover: &'g Object, other: &'g Object| {
            let needs_its_mask =
                should_meet && !mover.filter.accepts(other.filter) && !std::ptr::eq(mover, other);
            let added = if needs_its_mask { bits_to_add(other.filter.category) } else { 0 };
            let edit =
                Edit { object: mover, filter: Filter { mask: mover.filter.mask | added, ..mover.filter } };
            let mut steps = own_category(self.game, &edit, bit, Some(other))?.in_words();
            steps.extend(
                needs_its_mask.then(|| format!("add {} to the mask of {}", self.bits(added), name(mover))),
            );
            let rest = if steps.is_empty() { String::new() } else { format!(". Then {}", steps.join("; ")) };
            Some(format!(
                "give {} a category of its own, {}{rest}",
                filter_place(mover),
                bits_with_value(bit)
            ))
        };
        let movers = [(self.b, self.a), (self.a, self.b)].into_iter().filter(|(mover, _)| !mover.is_query);
        movers.filter_map(|(mover, other)| plan(mover, other)).min_by_key(String::len)
    }
}

/// A mask needs only one bit of a category that has every bit.
fn bits_to_add(category: u64) -> u64 {
    if is_every_bit(category) { 1 << category.ilog2() } else { category }
}
