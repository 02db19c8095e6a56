//! An edit that cannot be made as it is. The designer gets buttons that make it possible, or else the reason.

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Code, Draft, Engine, Run, Subject};

use super::action::{Choice, Edit};
use super::planning::{PlanError, apply};
use super::question::{self, Question};
use super::{ways_out, words};
use crate::edit::{Field, NameKind, Setting, Teams};
use crate::error::Error;

struct Refusal<'a> {
    now: &'a Run,
    view: Draft<'a>,
    edits: &'a [Edit],
}

pub fn ask_or_refuse(now: &Run, edits: &[Edit], error: Error) -> PlanError {
    let Some(view) = now.draft() else { return error.into() };
    let (text, choices) = Refusal { now, view, edits }.ways_out(&error);
    if !choices.is_empty() {
        return PlanError::Asks(
            Question { choices, ..Question::new("One more thing is needed", text) }.with_topics().into(),
        );
    }
    if let [Edit::Join { name, group, on: true }] = edits
        && view.groups().iter().any(|it| it.name == group && it.members.is_empty())
        && error.code == Some(Code::GroupConflict)
    {
        let (name, group) = (quoted(name), quoted(group));
        return Error::new(format!("the group {group} is already right, and needs no members")).help(format!(
            "Game code gives the parts of each object their own {group}. So the group decides for the {name} parts of one \
             object, and the grid decides for those of different objects."
        )).into();
    }
    let is_about_numbers = matches!(edits, [Edit::Field { field: Field::Bit(_) | Field::Index(_), .. }]);
    let help = match error.code {
        // For these codes, the compiler's own help gives the limit or the reason.
        None | Some(Code::Limit | Code::InvalidValue | Code::Unsupported) => error.help.clone(),
        Some(_) if is_about_numbers => None,
        Some(code) => Some(words::help(code, None).to_owned()),
    };
    PlanError::Refused(Error { help, ..error })
}

impl Refusal<'_> {
    /// A button that is offered only if its edits can be made.
    fn instead(&self, title: impl Into<String>, edits: Vec<Edit>) -> Option<Choice> {
        apply(self.now, &edits).ok().map(|_| Choice::of(title, edits))
    }

    /// A button that makes the edits in `first`, and then the refused edits.
    fn after(&self, title: impl Into<String>, first: Vec<Edit>) -> Option<Choice> {
        self.instead(title, [&first, self.edits].concat())
    }

    fn ways_out(&self, error: &Error) -> (String, Vec<Choice>) {
        let view = self.view;
        let default = view.default_layer().map(|layer| view.name(layer));
        let no_default = || vec![Edit::from(Setting::DefaultLayer(None))];
        match (self.edits, error.subject.as_deref()) {
            (_, Some(Subject::SolidOverlap(names))) => self.for_an_overlap(names),
            ([Edit::Remove { name, kind: NameKind::Layer }], _) if Some(name.as_str()) == default => {
                let heirs = view.layers().into_iter().filter(|it| {
                    view.engine().default_is_bit_0() && it.name != name && it.copy.is_none() && !it.is_sensor
                });
                let heir = |heir: &str| {
                    Choice::of(
                        quoted(heir),
                        [Setting::DefaultLayer(Some(heir.to_owned())).into(), self.edits[0].clone()],
                    )
                };
                let none = self.after(words::EVERY_SHAPE_IS_FILTERED, no_default());
                let text = "Shapes with no filter act as this layer. Which layer should they act as now?";
                (text.to_owned(), heirs.map(|layer| heir(layer.name)).chain(none).collect())
            }
            ([Edit::Remove { kind: NameKind::Team, .. }], _) => self.for_the_last_team(),
            ([Edit::Join { group, on: false, .. }], _) if error.code.is_none() => (
                "A group cannot be empty. What should happen to the group?".to_owned(),
                question::for_an_empty_group(view, group, &[]),
            ),
            ([Edit::Field { name, field: Field::Instances(Some(count)) }], _) => {
                self.for_instances(name, *count)
            }
            ([Edit::Setting { setting: Setting::DefaultLayer(Some(layer)) }], _) if error.code.is_some() => {
                let reason = if view.engine().default_is_bit_0() {
                    "A default layer must be solid, must be the same for all teams, and cannot be in a group."
                } else {
                    "In this engine, a shape with no filter meets everything."
                };
                let all = Edit::Row { name: layer.clone(), kind: NameKind::Layer, all: true };
                let choices = [
                    self.after(
                        format!("Let {} meet everything, and make it the default", quoted(layer)),
                        vec![all],
                    ),
                    self.instead(words::EVERY_SHAPE_IS_FILTERED, no_default()),
                ];
                let text = format!("Shapes with no filter cannot act as {}. {reason}", quoted(layer));
                (text, choices.into_iter().flatten().collect())
            }
            ([Edit::Setting { setting: Setting::Engine(name) }], _) => {
                self.for_room(Engine::named(name).map(|it| it.bits))
            }
            ([Edit::Setting { setting: Setting::MaxBits(bits) }], _) => self.for_room(*bits),
            _ if default.is_some() && matches!(error.code, Some(Code::Unsupported | Code::InvalidValue)) => {
                self.for_the_default_layer()
            }
            _ => Default::default(),
        }
    }

    fn for_the_default_layer(&self) -> (String, Vec<Choice>) {
        let text = "This change is not possible while shapes with no filter act as the default layer.";
        let none = self.after(words::EVERY_SHAPE_IS_FILTERED, vec![Setting::DefaultLayer(None).into()]);
        (text.to_owned(), Vec::from_iter(none))
    }

    fn for_an_overlap(&self, names: &[String; 2]) -> (String, Vec<Choice>) {
        let teams = if let [Edit::Set { teams, .. }] = self.edits { Some(*teams) } else { None };
        let choices = ways_out::instead_of_an_overlap(names, teams.unwrap_or(Teams::Any))
            .into_iter()
            .filter_map(|offer| {
                // A click on the pair is replaced by another response. Any other edit follows the offered one.
                let replaces = teams.is_some() && matches!(offer.edits[..], [Edit::Set { .. }]);
                if replaces {
                    self.instead(offer.title, offer.edits)
                } else {
                    self.after(offer.title, offer.edits)
                }
            });
        (words::help(Code::Unsupported, None).to_owned(), choices.collect())
    }

    fn for_the_last_team(&self) -> (String, Vec<Choice>) {
        let view = self.view;
        let mut layers: Vec<&str> = view.layers().iter().filter_map(|layer| Some(layer.copy?.of)).collect();
        layers.dedup();
        let field = |name: &str, field| Edit::Field { name: name.to_owned(), field };
        let queries = view.per_team_queries().into_iter().map(|query| field(query.name, Field::Team(None)));
        let shared = layers.into_iter().map(|layer| field(layer, Field::PerTeam(false)));
        let edits = queries.chain(shared).chain([Setting::NoTeams.into()]).collect();
        let text = "Some layers have a copy for each team, so the file needs its teams.";
        (
            text.to_owned(),
            Vec::from_iter(self.instead("Stop using teams. Each of these layers becomes one layer", edits)),
        )
    }

    fn for_instances(&self, group: &str, wanted: u32) -> (String, Vec<Choice>) {
        let edit = |count| vec![Edit::Field { name: group.to_owned(), field: Field::Instances(Some(count)) }];
        let (mut fits, mut too_many) = (0, wanted);
        while too_many - fits > 1 {
            let middle = fits + (too_many - fits) / 2;
            *if apply(self.now, &edit(middle)).is_ok() { &mut fits } else { &mut too_many } = middle;
        }
        let text = format!("This engine has room for at most {fits} of {} at once.", quoted(group));
        (text, Vec::from_iter(self.instead(format!("Use {fits}"), edit(fits))))
    }

    /// For a change that leaves room for only `bits` layers.
    fn for_room(&self, bits: Option<u32>) -> (String, Vec<Choice>) {
        let is_too_high = |pin: u32| bits.is_some_and(|bits| pin >= bits);
        let layers =
            self.view.layers().into_iter().filter(|it| self.view.pin(it.layer).is_some_and(is_too_high));
        let (names, edits): (Vec<_>, Vec<_>) = layers
            .map(|it| (quoted(it.name), Edit::Field { name: it.name.to_owned(), field: Field::Bit(None) }))
            .unzip();
        if edits.is_empty() {
            return self.for_the_default_layer();
        }
        let names = abridged(names);
        let text = format!("The number that was kept for {names} is too large after this change.");
        (text, Vec::from_iter(self.after(format!("Give {names} a new number"), edits)))
    }
}
