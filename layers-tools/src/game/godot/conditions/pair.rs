//! Judges two particular nodes. This adds what their traits do not show: where they are in their scene, and what their
//! scripts may do.

use super::{Fault, Judgement, MAIN_SWITCHES, Traits, judge};
use crate::answer::Verdict;
use crate::game::Space;
use crate::game::godot::class::Role;
use crate::game::godot::files::FileLine;
use crate::game::godot::node::{Change, PhysicsNode};
use crate::game::godot::project::Project;
use crate::game::godot::property::Property;
use crate::game::godot::unmodelled::DividerKind;

#[derive(Clone, Copy)]
pub struct Pair<'p> {
    pub project: &'p Project,
    pub a: &'p PhysicsNode,
    pub b: &'p PhysicsNode,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Finding {
    pub judgement: Judgement,
    /// The lines that must run before the two meet.
    pub once: Vec<FileLine>,
    /// The line that makes the verdict unknown.
    pub doubt: Option<(FileLine, Doubt)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Doubt {
    /// The line may set the property, and it is not known whether it runs, or with what value.
    Write(Property),
    Exception,
    Unmodelled,
    Mode(Property),
    Viewport,
    Joint,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict()
    }
}

impl<'p> Pair<'p> {
    pub fn reversed(self) -> Self {
        Self { a: self.b, b: self.a, ..self }
    }

    /// A switch that a script turns on counts as on, as it does for `diff`.
    pub fn judge(self) -> Finding {
        let traits = [self.a, self.b].map(Traits::at_best);
        let mut judgement = self.judge_as(traits);
        let mut once = Vec::new();
        let mut doubt = self.odd_mode(traits);
        if judgement.verdict().meets() {
            let at_start = [self.a, self.b].map(Traits::of);
            if !self.judge_as(at_start).verdict().meets() {
                let turned_on = self.lines_that_turn_on(at_start, traits);
                once = turned_on.iter().filter(|change| change.is_aimed).map(|change| change.cause).collect();
                if once.is_empty() {
                    doubt = doubt.or(turned_on.first().map(|it| (it.cause, Doubt::Write(it.property))));
                }
            }
            doubt = doubt
                .or_else(|| self.write_that_parts(traits))
                .or_else(|| self.exception())
                .or_else(|| self.divider());
        } else if judgement.verdict() == Verdict::None {
            doubt = self.write_that_joins(traits);
        }
        if !judgement.faults.iter().any(|fault| fault.check() == crate::answer::Check::Bodies) {
            doubt = doubt.or_else(|| Some((self.marked(Property::Unmodelled)?, Doubt::Unmodelled)));
        }
        if doubt.is_some() {
            (judgement.blocks, judgement.reported) = (None, None);
        }
        once.sort();
        once.dedup();
        Finding { judgement, once, doubt }
    }

    fn judge_as(self, [a, b]: [Traits; 2]) -> Judgement {
        let mut judgement = judge(&self.project.settings, &a, &b);
        let is_its_parent =
            self.a.parent.as_ref().is_some_and(|parent| std::rc::Rc::ptr_eq(parent, &self.b.created_at));
        if is_its_parent && self.a.has(Property::ExcludeParent) && a.is_on(Property::ExcludeParent) {
            judgement.faults.push(Fault::OwnParent);
            (judgement.blocks, judgement.reported) = (Some(false), Some(false));
        }
        judgement
    }

    fn odd_mode(self, traits: [Traits; 2]) -> Option<(FileLine, Doubt)> {
        if self.judge_as(traits).verdict() != Verdict::Unknown {
            return None;
        }
        let (node, mode) =
            [self.a, self.b].into_iter().zip(traits).find_map(|(node, it)| Some((node, it.odd_mode()?)))?;
        let location = node.set_at(mode).unwrap_or(&node.location);
        Some((
            node.start_write(mode).unwrap_or(FileLine { file: location.file, line: location.line }),
            Doubt::Mode(mode),
        ))
    }

    fn lines_that_turn_on(self, at_start: [Traits; 2], at_best: [Traits; 2]) -> Vec<&'p Change> {
        let mut lines = Vec::new();
        for ((node, before), after) in [self.a, self.b].into_iter().zip(at_start).zip(at_best) {
            let is_turned_on = |property: &Property| {
                if property.is_of_a_shape() {
                    before.shapes != after.shapes
                } else {
                    before.is_on(*property) != after.is_on(*property)
                }
            };
            for property in Property::ALL.into_iter().filter(is_turned_on) {
                let may_turn_on =
                    |change: &&Change| property != Property::ShapeDisabled || change.effect.clears & 1 != 0;
                lines.extend(node.changes_to(property, 1).filter(may_turn_on));
            }
        }
        lines
    }

    /// A line that may run at the start, and after which the two do not meet.
    fn write_that_parts(self, traits: [Traits; 2]) -> Option<(FileLine, Doubt)> {
        let mut worst = traits;
        for (side, change) in self.aimed_changes().filter(|(_, change)| change.is_at_start) {
            let (property, values) = (change.property, &mut worst[side].values);
            // A switch that another line turns on again is only off for a time.
            let node = [self.a, self.b][side];
            let comes_back = !property.is_a_bitmask()
                && node.changes(property).any(|it| it.is_aimed && !it.is_at_start && it.effect.sets & 1 != 0);
            if (property.is_a_bitmask() || property.is_a_switch())
                && !comes_back
                && !property.spellings().is_empty()
            {
                values.set(property, values.get(property) & !change.effect.clears);
                if !self.judge_as(worst).verdict().meets() {
                    return Some((change.cause, Doubt::Write(property)));
                }
            }
        }
        None
    }

    /// A line that may add the missing layer.
    fn write_that_joins(self, mut best: [Traits; 2]) -> Option<(FileLine, Doubt)> {
        for (side, change) in self.aimed_changes().filter(|(_, change)| change.property.is_a_bitmask()) {
            let values = &mut best[side].values;
            values.set(change.property, values.get(change.property) | change.effect.sets);
            if self.judge_as(best).verdict().meets() {
                return Some((change.cause, Doubt::Write(change.property)));
            }
        }
        None
    }

    fn aimed_changes(self) -> impl Iterator<Item = (usize, &'p Change)> {
        let all = |node: &'p PhysicsNode| {
            node.changes
                .iter()
                .flat_map(|list| list.iter())
                .filter(|change| change.is_aimed && node.has(change.property))
        };
        all(self.a).map(|change| (0, change)).chain(all(self.b).map(|change| (1, change)))
    }

    fn marked(self, mark: Property) -> Option<FileLine> {
        self.aimed_changes().find(|(_, change)| change.property == mark).map(|(_, change)| change.cause)
    }

    /// An exception is between two bodies, or between a cast and what it finds.
    fn exception(self) -> Option<(FileLine, Doubt)> {
        let is_one_actor = self.a.created_at.file == self.b.created_at.file;
        let applies = |(side, change): &(usize, &Change)| {
            let is_an_exception = change.property == Property::Exception
                || (change.property == Property::OwnException && is_one_actor);
            is_an_exception && if self.a.role == Role::Cast { *side == 0 } else { self.a.role.is_body() }
        };
        self.aimed_changes().find(applies).map(|(_, change)| (change.cause, Doubt::Exception))
    }

    fn divider(self) -> Option<(FileLine, Doubt)> {
        let file = self.a.location.file;
        if self.b.location.file != file {
            return None;
        }
        let scene = self.project.files.scene(file)?;
        let mut dividers = scene
            .dividers
            .iter()
            .filter(|it| it.may_part(self.a.path(), self.b.path(), self.a.space == Space::ThreeD));
        dividers.find_map(|divider| {
            let doubt = match divider.kind {
                DividerKind::Viewport { .. } => Doubt::Viewport,
                DividerKind::Joint(_) if self.a.role.is_body() => Doubt::Joint,
                DividerKind::Joint(_) => return None,
            };
            Some((FileLine { file, line: divider.line }, doubt))
        })
    }

    /// Whether another node with the same traits may get another answer.
    pub fn is_particular(project: &Project, node: &PhysicsNode) -> bool {
        let has_dividers =
            project.files.scene(node.location.file).is_some_and(|scene| !scene.dividers.is_empty());
        has_dividers
            || node.parent.is_some()
            || node.changes.iter().any(|list| list.iter().any(|change| change.is_aimed))
    }

    /// The lines that may change a bit or a flag on which the answer depends, each with its node.
    pub(super) fn possible_changes(self) -> Vec<(&'p PhysicsNode, &'p Change)> {
        let (a, b) = (self.a, self.b);
        let mut relevant = vec![(a, Property::Mask, b.layer()), (b, Property::Layer, a.mask())];
        let of_a = [
            Property::Monitoring,
            Property::ContactMonitor,
            Property::ReportsContacts,
            Property::Freeze,
            Traits::of(b).cast_switch(),
        ];
        relevant.extend(of_a.into_iter().filter(|&switch| a.has(switch)).map(|switch| (a, switch, 1)));
        if a.role == Role::Area {
            relevant.extend(match b.role {
                Role::Area => Some((b, Property::Monitorable, 1)),
                Role::Scenery => Some((a, Property::Monitorable, 1)),
                _ => None,
            });
        }
        for node in [a, b] {
            let own = MAIN_SWITCHES.into_iter().filter(|&switch| node.has(switch));
            relevant.extend(
                own.chain([Property::ShapeDisabled, Property::Shape]).map(|switch| (node, switch, 1)),
            );
        }
        let mut found: Vec<(&PhysicsNode, &Change)> = Vec::new();
        for (node, property, bits) in relevant {
            found.extend(node.changes_to(property, bits).map(|change| (node, change)));
        }
        found.sort_by_key(|(_, change)| (change.cause, !change.is_aimed));
        found.dedup_by_key(|(_, change)| change.cause);
        found
    }
}
