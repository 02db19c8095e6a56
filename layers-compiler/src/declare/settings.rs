//! The keys that apply to the whole file, and the pinned bits that must fit those keys.

use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::At;
use crate::base::engine::{BodyRule, DEFAULT_ENGINE, Engine, WIDEST_ENGINE};
use crate::base::name;
use crate::base::prose::{list, quoted};
use crate::read::Read;
use crate::read::file::File;

pub struct Settings {
    pub engine: &'static Engine,
    /// How many low bits may be used.
    pub budget: u32,
    pub pack: bool,
    pub events: bool,
    /// Whether a setting has an error. It is then unknown how many layers fit.
    pub in_doubt: bool,
    /// Whether the key `engine` has an error. The field `engine` then has only a substitute.
    pub is_engine_broken: bool,
}

pub(crate) fn settings(read: &Read, report: &mut Report) -> Settings {
    let file = &read.file;
    lint_levels(file, report);
    if let Some(version) = file.version.given().filter(|version| version.value < 1) {
        report.add(Code::InvalidValue, version.span, || {
            let help = "Delete the line. A layer file needs no `version`.";
            Finding::new(
                format!("there is no version {} of the format", version.value),
                "unknown version",
                help,
            )
        });
    }
    // A misspelled engine must not cause errors that the intended engine would not have.
    let fallback = if file.engine.is_broken() { WIDEST_ENGINE } else { DEFAULT_ENGINE };
    let engine = file.engine.value().copied().unwrap_or(fallback);
    let mut settings = Settings {
        engine,
        budget: engine.bits,
        pack: file.pack.value() == Some(&true),
        events: file.events.value() == Some(&true),
        is_engine_broken: file.engine.is_broken(),
        in_doubt: file.engine.is_broken() || file.max_bits.is_broken() || file.pack.is_broken(),
    };
    if let Some(max_bits) = file.max_bits.given() {
        match u32::try_from(max_bits.value) {
            Ok(budget) if (1..=engine.bits).contains(&budget) => settings.budget = budget,
            _ => {
                settings.in_doubt = true;
                report.add(Code::InvalidValue, max_bits.span, || {
                    Finding::new(
                        format!("`max_bits` cannot be {}", max_bits.value),
                        format!("the engine \"{}\" has {} bits", engine.name, engine.bits),
                        format!(
                            "Choose a number from 1 to {}, or delete the line to use every bit.",
                            engine.bits
                        ),
                    )
                });
            }
        }
    }
    if let Some(key) = file.events.given().filter(|key| key.value && !engine.has_event_flags()) {
        report.add(Code::NoEventFlags, key.span, || no_event_flags(engine));
    }
    settings
}

fn no_event_flags(engine: &Engine) -> Finding {
    let never = match engine.conditions.contacts.bodies {
        _ if engine.conditions.needs_a_collider => {
            "The engine reports only the pairs that game code passes to `collider` or `overlap`."
        }
        BodyRule::NotBothStatic => "The engine never reports two static bodies.",
        BodyRule::OneActive => {
            "The engine never reports two static or kinematic bodies, unless game code keeps one of the bodies active."
        }
        BodyRule::OneDynamicOrKinematicWithSensor => {
            "The engine never reports two static bodies. A kinematic body meets a static or kinematic body \
             only if that body is a sensor, or if game code sets `mCollideKinematicVsNonDynamic`."
        }
        _ => {
            "The engine never reports two static or kinematic bodies: one body of each pair must be dynamic."
        }
    };
    let message =
        format!("`events` changes nothing, because \"{}\" has no event flags to turn on", engine.name);
    Finding::new(message, "not needed for this engine", format!("{never} You can delete this line."))
}

fn lint_levels(file: &File, report: &mut Report) {
    let warnings = || Code::WARNINGS.iter().map(|code| code.as_str());
    for (key, level) in file.lints.entries() {
        let named = |code: &&Code| code.as_str() == key.value;
        match (Code::WARNINGS.iter().find(named), level) {
            (Some(&code), Some(level)) => report.set_level(code, *level),
            (Some(_), None) => {}
            (None, _) => report.add(Code::UnknownKey, key.span, || {
                let is_error = Code::ALL.iter().any(|code| named(&code) && !code.is_warning());
                let problem = if is_error {
                    "is an error, and [lints] can change only warnings and notes"
                } else {
                    "is not a warning"
                };
                let help = match name::near_miss(&key.value, &warnings().collect::<Vec<_>>()) {
                    Some(guess) => format!("Did you mean `{guess}`?"),
                    None => format!("The warnings are {}.", list(warnings().map(quoted), "and")),
                };
                Finding::new(format!("{} {problem}", quoted(&key.value)), "not a key of [lints]", help)
            }),
        }
    }
}

pub(crate) fn pin(bit: At<i64>, settings: &Settings, report: &mut Report) -> Option<At<u32>> {
    let fitting = u32::try_from(bit.value).ok().filter(|&bit| bit < settings.budget);
    if fitting.is_none() {
        report.add(Code::InvalidValue, bit.span, || {
            let (asked, position) = (bit.value, bit.value.trailing_zeros());
            let help = if asked.count_ones() == 1 && position < settings.budget {
                format!(
                    "`bit` is the position of a bit, and not the value of the category. For the category \
                     {asked:#06X}, write `bit = {position}`."
                )
            } else {
                "Choose a bit in that range, or delete the line so that `layers` chooses a bit.".to_owned()
            };
            let range = format!("bits run from 0 to {}", settings.budget - 1);
            Finding::new(format!("there is no bit {asked}"), range, help)
        });
    }
    fitting.map(|value| At { value, span: bit.span })
}
