//! The result of one check, with its cause.

use layers_compiler::internal::BodyRule;

use crate::answer::{Check, CheckResult};
use crate::game::Object;
use crate::game::switches::Skip;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Pass(Check),
    Unknown(Check),

    Disabled(Sides),
    NoShape(Sides),
    NoSolidTile(Sides),
    /// The engine has no test for these shape types.
    NoTest,

    BodyTypes(BodyRule),
    /// Bullet's default filter for bodies that are not dynamic refuses itself.
    DefaultFilters,
    /// In Avian, neither collider has a rigid body.
    NoBodies,
    /// In Avian, a solid collider has no rigid body. That may be meant, so it is a fault only if the pair is not
    /// reported either.
    NoBody(Sides),
    /// No dynamic body of the pair has a mass.
    Massless(Sides),
    BothImmovable,
    StaticAgainstTiles,

    MasksRefuse(Sides),
    ShapeFiltersRefuse(Sides),
    /// In Box2D 3, a shared group does not override the mask of a sensor.
    SensorMaskRefuses(Sides),
    /// The filter of the Arcade group that contains this side refuses the pair.
    ArcadeGroupRefuses(Sides),
    /// A game uses solver groups on purpose, to get an overlap in Rapier. So this is a fault only if the pair
    /// is not reported either.
    SolverGroupsRefuse {
        sides: Sides,
        is_fault: bool,
    },
    GroupNever,
    GroupAlways,
    /// The filters refuse the pair, but the check of the bodies explains why.
    LeftToBodies,

    /// The call that tests the pair ignores the filters.
    NotFiltered,
    EventsOff,
    SensorEventsOff(Sides),
    /// In Arcade, the body has another type than its group.
    Misplaced(Sides),
    NoCollider,

    CastDisabled,
    Skipped(Skip),
}

/// Which of the two objects something is true of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sides {
    A,
    B,
    Both,
}

impl Sides {
    pub(super) fn of(a: bool, b: bool) -> Option<Self> {
        match (a, b) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::A),
            (false, true) => Some(Self::B),
            (false, false) => None,
        }
    }

    pub(super) fn that(a: &Object, b: &Object, test: impl Fn(&Object) -> bool) -> Option<Self> {
        Self::of(test(a), test(b))
    }
}

impl Reason {
    pub fn check(self) -> Check {
        match self {
            Self::Pass(check) | Self::Unknown(check) => check,
            Self::Disabled(_) | Self::NoShape(_) | Self::NoSolidTile(_) | Self::NoTest => Check::Shapes,
            Self::BodyTypes(_)
            | Self::DefaultFilters
            | Self::NoBodies
            | Self::NoBody(_)
            | Self::Massless(_)
            | Self::BothImmovable
            | Self::StaticAgainstTiles => Check::Bodies,
            Self::MasksRefuse(_)
            | Self::ShapeFiltersRefuse(_)
            | Self::SensorMaskRefuses(_)
            | Self::ArcadeGroupRefuses(_)
            | Self::SolverGroupsRefuse { .. }
            | Self::GroupNever
            | Self::GroupAlways
            | Self::LeftToBodies
            | Self::NotFiltered => Check::Filters,
            Self::EventsOff | Self::SensorEventsOff(_) | Self::NoCollider | Self::Misplaced(_) => {
                Check::Events
            }
            Self::CastDisabled | Self::Skipped(_) => Check::Query,
        }
    }

    pub fn result(self) -> CheckResult {
        CheckResult::of(self.passes())
    }

    pub(super) fn passes(self) -> Option<bool> {
        match self {
            Self::Pass(_) | Self::GroupAlways | Self::LeftToBodies | Self::NotFiltered => Some(true),
            Self::SolverGroupsRefuse { is_fault, .. } => Some(!is_fault),
            Self::Unknown(_) => None,
            _ => Some(false),
        }
    }

    /// Returns `fault` if the condition is known to be false.
    pub(super) fn unless(holds: Option<bool>, fault: Self) -> Self {
        match holds {
            Some(true) => Self::Pass(fault.check()),
            Some(false) => fault,
            None => Self::Unknown(fault.check()),
        }
    }
}
