//! The messages of the check `filters`.

use layers_compiler::internal::prose::{abridged, quoted, visible};
use layers_compiler::internal::{Filter, GroupRule};

use super::{Pair, Wording, name};
use crate::answer::Check;
use crate::game::conditions::arcade::best_link;
use crate::game::conditions::filters::may_share_a_group;
use crate::game::conditions::{Reason, Sides};
use crate::game::{Object, is_every_bit};

impl Pair<'_> {
    pub(super) fn filters(self, reason: Reason) -> Wording {
        let mut wording = match reason {
            Reason::MasksRefuse(sides) => self.masks_refuse(sides),
            Reason::NotFiltered => Wording::new("`collideTiles` and `overlapTiles` test no filter"),
            Reason::SensorMaskRefuses(sides) => {
                let refusal = self.masks_refuse(sides);
                Wording {
                    message: refusal.message + ". A shared group does not override the mask of a sensor",
                    ..refusal
                }
            }
            Reason::ShapeFiltersRefuse(sides) => self.for_each(sides, Self::shape_filter_refuses),
            Reason::SolverGroupsRefuse { sides, .. } => self.for_each(sides, Self::solver_groups_refuse),
            Reason::ArcadeGroupRefuses(sides) => self.arcade_group_refuses(sides),
            Reason::GroupNever => self.shared_group(GroupRule::Never),
            Reason::GroupAlways => self.shared_group(GroupRule::Always),
            Reason::LeftToBodies => Wording::new("the game set no filter on either shape"),
            _ => self.masks_agree(),
        };
        if may_share_a_group(self.a, self.b) && !self.a.is_query && !self.b.is_query {
            let always = self.a.filter.group > 0 && self.game.rule().has_group(GroupRule::Always);
            let rule = if always { GroupRule::Always } else { GroupRule::Never };
            wording.message +=
                &format!(". But two objects with the same group index {} collide", rule.word());
        } else if reason == Reason::Pass(Check::Filters) && self.a.raw_group != 0 && self.b.raw_group != 0 {
            wording.message += &format!(
                ". Their group indexes differ ({} and {}), which does not keep them apart",
                self.a.raw_group, self.b.raw_group
            );
        }
        wording
    }

    fn for_each(self, sides: Sides, describe: fn(Self) -> Wording) -> Wording {
        let parts: Vec<Wording> = self.seen_from(sides).into_iter().map(describe).collect();
        let messages: Vec<&str> = parts.iter().map(|part| part.message.as_str()).collect();
        let helps: Vec<&str> = parts.iter().filter_map(|part| part.help.as_deref()).collect();
        Wording::new(messages.join("; ")).help(helps.join(" "))
    }

    fn masks_refuse(self, sides: Sides) -> Wording {
        let wording = self.for_each(sides, Self::mask_refuses);
        match [self.a, self.b]
            .into_iter()
            .find(|it| it.filter.category == 0 && (!it.is_query || self.game.engine.mutual_queries))
        {
            Some(object) => wording.help(format!("Give a category to {}.", filter_place(object))),
            None => wording.help(self.how_to_join(sides)),
        }
    }

    /// In this function and the functions below, `a` is the side that refuses.
    fn mask_refuses(self) -> Wording {
        let (own, other) = (name(self.a), name(self.b));
        if self.b.filter.category == 0 {
            return Wording::new(format!("{other} has the category 0, which no mask accepts"));
        }
        let category = self.bits(self.b.filter.category);
        let is_default = self.game.default_filters().any(|default| default == self.b.filter);
        let what = if is_default {
            format!("{other} has no filter, so it has the default category")
        } else {
            format!("the category of {other} is")
        };
        let separator = if is_default { "," } else { "" };
        Wording::new(format!(
            "{own} refuses {other}: {what}{separator} {category}, and the mask of {own} is {:#X}",
            self.a.filter.mask
        ))
    }

    fn shape_filter_refuses(self) -> Wording {
        let [own, other] = [self.a, self.b].map(|shape| shape.switches.shape_filter.unwrap_or_default());
        Wording::new(format!(
            "the bodies' filters agree, but the shape of {} {}",
            name(self.a),
            refusal(own, other, self.b)
        ))
        .help(format!(
            "Change `collisionFilterMask` on the shape of {}, and not on its body.",
            self.a.with_place()
        ))
    }

    fn solver_groups_refuse(self) -> Wording {
        let [own, other] = [self.a, self.b].map(|shape| shape.switches.solver_groups.unwrap_or_default());
        let refusal = refusal(own, other, self.b);
        Wording::new(format!(
            "the masks agree, but in its solver groups {} {refusal}. So the two do not block each other",
            name(self.a)
        ))
        .help(format!(
            "If the two should block each other, change the solver groups of {}.",
            filter_place(self.a)
        ))
    }

    fn arcade_group_refuses(self, sides: Sides) -> Wording {
        let groups = self.seen_from(sides).into_iter().filter_map(|pair| {
            let group = best_link(pair.a, pair.b)?.a.group.as_ref()?;
            let title = group.name.as_ref().map(|title| format!(" {}", quoted(title))).unwrap_or_default();
            let Filter { category, mask, .. } = group.filter;
            Some(format!(
                "{} is in a group{title} with the category {category:#X} and the mask {mask:#X}",
                name(pair.a)
            ))
        });
        let groups = groups.collect::<Vec<_>>().join(", and ");
        Wording::new(format!(
            "the two masks agree, but {groups}. Arcade tests the group first, and that test fails"
        ))
        .help(format!(
            "Call `setCollisionCategory(-1).setCollidesWith(-1)` on the group of {}, so that the filters \
             of its members decide.",
            self.places(sides, "and")
        ))
    }

    fn shared_group(self, rule: GroupRule) -> Wording {
        Wording::new(format!(
            "both have the group index {}, which means {} collide, whatever the masks say",
            self.a.raw_group,
            rule.word()
        ))
        .help(self.how_to_leave_the_group())
    }

    fn masks_agree(self) -> Wording {
        let query = [self.a, self.b].into_iter().find(|object| object.is_query);
        if let Some(query) = query.filter(|query| query.switches.tests_no_masks) {
            return Wording::new(format!("{} has no groups, so it tests no masks", name(query)));
        }
        let sides = match query {
            Some(_) if !self.game.engine.mutual_queries && self.a.is_query => Sides::A,
            Some(_) if !self.game.engine.mutual_queries => Sides::B,
            _ => Sides::Both,
        };
        let mut views = self.seen_from(sides);
        views.retain(|pair| !is_every_bit(pair.accepted_bits()));
        let start = if sides == Sides::Both {
            "each mask accepts the other's category"
        } else {
            "the mask of the cast accepts the category"
        };
        // Prefer the side with the fewest bits to change. That side is the easiest to fix, and one wrong bit
        // is the most likely cause.
        let have_no_filter =
            views.iter().all(|pair| self.game.default_filters().any(|default| default == pair.a.filter));
        let details: Vec<String> = views.iter().map(|pair| pair.acceptance()).collect();
        let message =
            if have_no_filter { start.to_owned() } else { format!("{start}: {}", details.join("; ")) };
        views.sort_by_key(|pair| (!pair.is_through_a_part(), pair.accepted_bits().count_ones()));
        Wording { message, help: self.how_to_part(&views) }
    }

    /// The bits of `b` that the mask of `a` has.
    pub(super) fn accepted_bits(self) -> u64 {
        self.a.filter.mask & self.b.filter.category
    }

    /// Whether `a` accepts only some bits of a category that has several.
    pub(super) fn is_through_a_part(self) -> bool {
        self.accepted_bits() != self.b.filter.category && !is_every_bit(self.b.filter.category)
    }

    fn acceptance(self) -> String {
        let (own, bits) = (name(self.a), self.bits(self.accepted_bits()));
        if !self.is_through_a_part() {
            return format!("{own} accepts {bits}");
        }
        let owners = self.game.shapes().filter(|kind| kind.filter.category == self.accepted_bits());
        let owners: Vec<String> = owners.map(|kind| visible(kind.title())).collect();
        let whose = if owners.is_empty() {
            String::new()
        } else {
            format!(", which is the category of {}", abridged(owners))
        };
        format!("{own} accepts {} only through {bits}{whose}", name(self.b))
    }

    pub(super) fn bits(self, bits: u64) -> String {
        if is_every_bit(bits) { "every bit".to_owned() } else { self.game.bits_in_words(bits) }
    }
}

/// Returns text like `has the mask 0x2, which refuses the category 0x4 of Coin`.
fn refusal(own: Filter, other: Filter, owner: &Object) -> String {
    format!(
        "has the mask {:#X}, which refuses the category {:#X} of {}",
        own.mask,
        other.category,
        name(owner)
    )
}

/// Names the object, with the source line where its filter should be changed.
pub(super) fn filter_place(object: &Object) -> String {
    match &object.filter_set_at {
        Some(location) => format!("{} (last set at {location})", name(object)),
        None => object.with_place(),
    }
}
