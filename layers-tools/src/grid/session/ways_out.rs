//! The buttons that fix each problem. Each button says what it does to the game, and its fix is tested before
//! the button is offered.

use layers_compiler::internal::prose::{count, quoted};
use layers_compiler::internal::{
    Code, Draft, ENGINES, GroupRule, Problem, Problems, Response, Run, Snapshot, Subject,
};

use super::action::{Action, Choice, Edit, ProblemId};
use super::planning::solution;
use super::words;
use crate::edit::{NameKind, Setting, Teams, quick_fixes};

/// How many merges are offered.
const MERGES: usize = 3;
/// In a file with more layers than this, testing each button would slow down every click.
const MAX_LAYERS_TRIED: usize = 64;

/// A button whose fix has not been tested yet.
pub struct Offer {
    pub title: String,
    pub edits: Vec<Edit>,
}

fn offer(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Offer {
    Offer { title: title.into(), edits: edits.into_iter().collect() }
}

/// The compiler's own fixes. The fix that deletes the faulty entry is offered only if the file has no grid to
/// edit.
pub fn quick(problem: &Problem, all: &Problems, has_a_grid: bool) -> Vec<Choice> {
    // `edits` offers its own buttons for these problems, in plainer words.
    if problem.code == Code::NoDefaultLayer {
        return Vec::new();
    }
    let mut choices = Vec::new();
    for (position, fix) in quick_fixes(problem, all).iter().enumerate() {
        if fix.kind.is_last_resort()
            && (has_a_grid || Snapshot::new(&fix.document).problems().errors >= all.errors)
        {
            continue;
        }
        let action = Action::Fix { problem: ProblemId::of(problem), fix: position };
        choices.push(Choice { title: words::fix_title(&fix.kind), action });
    }
    choices
}

/// The buttons for a file whose pairs are certain. `path` has the keys that lead to the problem. `run` is
/// `None` while a packing is in progress.
///
/// A fix that needs a packing search is not tested here. It is tested when the designer clicks it.
pub fn edits(problem: &Problem, view: Draft<'_>, run: Option<&Run>, path: &[String]) -> Vec<Choice> {
    let layers = view.all_layers().len();
    let is_slow = layers > MAX_LAYERS_TRIED || (view.may_pack() && layers > view.budget() as usize);
    let works = |offer: &Offer| {
        let starts_a_packing =
            offer.edits.iter().any(|edit| matches!(edit, Edit::Setting { setting: Setting::Pack(true) }));
        is_slow || starts_a_packing || run.is_none_or(|run| solution(run, problem, &offer.edits).is_some())
    };
    let choice = |Offer { title, edits }| Choice {
        title,
        action: Action::Solve { problem: ProblemId::of(problem), edits },
    };
    offers(problem, view, path).into_iter().filter(works).map(choice).collect()
}

fn offers(problem: &Problem, view: Draft<'_>, path: &[String]) -> Vec<Offer> {
    let subject = match path {
        [table, name, ..] => {
            NameKind::ALL.into_iter().find(|kind| kind.table() == table).map(|kind| (name.clone(), kind))
        }
        _ => None,
    };
    let removal = |effect: &str| {
        subject.clone().map(|(name, kind)| {
            offer(format!("Remove {}{effect}", quoted(&name)), [Edit::Remove { name, kind }])
        })
    };
    let mut offers: Vec<Offer> = match (problem.code, path.first().map(String::as_str)) {
        (Code::TooManyCategories, _) => more_room(view),
        (Code::InertLayer, _) => {
            let none = subject
                .clone()
                .map(|(name, kind)| offer("It should touch nothing", [Edit::Row { name, kind, all: false }]));
            none.into_iter().chain(removal("")).collect()
        }
        (Code::NoEffect, Some("teams")) => vec![offer("Remove the teams", [Setting::NoTeams.into()])],
        (Code::NoEffect | Code::UselessGroup | Code::EmptySet, _) => removal("").into_iter().collect(),
        (Code::Unsupported, Some("groups")) => removal(loss_of_a_group(view, path)).into_iter().collect(),
        (Code::NoDefaultLayer, _) => {
            let first = view
                .layers()
                .into_iter()
                .next()
                .filter(|it| it.copy.is_none() && view.engine().default_is_bit_0());
            first
                .map(|layer| default_layer(Some(layer.name)))
                .into_iter()
                .chain([default_layer(None)])
                .collect()
        }
        (_, Some("default_layer")) => vec![default_layer(None)],
        (Code::Unsupported, _) => match &problem.subject {
            Some(Subject::SolidOverlap(names)) => {
                let is_within_a_team = path.iter().any(|key| key == "same_team");
                instead_of_an_overlap(names, if is_within_a_team { Teams::Same } else { Teams::Any })
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    if problem.code.is_warning() {
        let allowed = Setting::Lint(problem.code.as_str().to_owned(), Some("allow".to_owned()));
        offers.push(offer("Hide this kind of warning", [allowed.into()]));
    }
    offers
}

fn loss_of_a_group(view: Draft<'_>, path: &[String]) -> &'static str {
    let group = view.groups().into_iter().find(|group| path.get(1).is_some_and(|name| name == group.name));
    match group.map(|group| (group.rule, group.members.is_empty())) {
        Some((GroupRule::Never, true)) => {
            ". The parts of one object will then hit each other, unless a programmer prevents that in another way"
        }
        Some((_, true)) => {
            ". The parts will then follow the grid, and a programmer must remove the group from the game"
        }
        _ => ". Its members will then follow the rules of the grid",
    }
}

fn default_layer(layer: Option<&str>) -> Offer {
    let title = layer
        .map_or("Use no default layer. A programmer must give every shape a filter".to_owned(), |it| {
            format!("Let them act as {}", quoted(it))
        });
    offer(title, [Setting::DefaultLayer(layer.map(String::from)).into()])
}

/// The buttons for an overlap of two solid layers, in an engine that reports an overlap only if one layer is
/// a sensor.
pub fn instead_of_an_overlap(names: &[String; 2], teams: Teams) -> Vec<Offer> {
    let names = names.each_ref().map(String::as_str);
    let set =
        |response| Edit::Set { a: names[0].to_owned(), b: names[1].to_owned(), response, teams, cell: None };
    let sensor = |name: &str| {
        let title = format!(
            "Make {} a sensor. Nothing will block it any more, and a programmer must make its shapes sensors",
            quoted(name)
        );
        offer(title, [Edit::Sensor { name: name.to_owned(), on: true }])
    };
    let both = names.map(quoted).join(" and ");
    let mut offers: Vec<Offer> =
        names[..if names[0] == names[1] { 1 } else { 2 }].iter().map(|name| sensor(name)).collect();
    offers.push(offer(format!("Let {both} collide. They will block each other"), [set(Response::Collide)]));
    offers.push(offer(
        format!("Let {both} ignore each other. The game will not be told when they touch"),
        [set(Response::Ignore)],
    ));
    offers
}

fn more_room(view: Draft<'_>) -> Vec<Offer> {
    let (engine, needed) = (view.engine(), view.all_layers().len());
    let mut offers = Vec::new();
    if view.budget() < engine.bits {
        offers.push(offer(
            format!("Use all the room of the engine, which is {} layers", engine.bits),
            [Setting::MaxBits(None).into()],
        ));
    }
    let is_pinned = |layer| view.pin(layer).is_some() && view.default_layer() != Some(layer);
    if !view.may_pack() {
        offers.push(offer(
            "Try packing. No pair will change, but numbers may move with any change",
            [Setting::Pack(true).into()],
        ));
    } else if view.all_layers().iter().any(is_pinned) {
        offers.push(offer(words::RELEASE_THE_NUMBERS, [Edit::Unpin]));
    }
    offers.extend(merges(view));
    for wider in ENGINES
        .iter()
        .filter(|it| it.bits > engine.bits && it.bits as usize >= needed && view.budget() == engine.bits)
    {
        let title = format!(
            "The game runs on {}, or a programmer will move it there ({} layers)",
            wider.title, wider.bits
        );
        offers.push(offer(title, [Setting::Engine(wider.name.to_owned()).into()]));
    }
    offers
}

/// Offers to merge the most similar layers. The later layer is merged into the earlier layer, so that fewer
/// numbers change.
fn merges(view: Draft<'_>) -> Vec<Offer> {
    let layers: Vec<_> = view.layers().into_iter().filter(|layer| layer.copy.is_none()).collect();
    let mut pairs = Vec::new();
    for (position, later) in layers.iter().enumerate().rev() {
        for earlier in layers[..position].iter().filter(|earlier| earlier.is_sensor == later.is_sensor) {
            let differs = |other| later.response_to(other) != earlier.response_to(other);
            pairs.push((view.all_layers().filter(differs).len(), later.name, earlier.name));
        }
    }
    pairs.sort_by_key(|(differing, ..)| *differing);
    pairs.dedup_by_key(|(_, later, _)| *later);
    let choice = |(differing, later, earlier): (usize, &str, &str)| {
        let cost = if differing == 0 {
            "no pair would change".to_owned()
        } else {
            format!("{} would change", count(differing, "pair"))
        };
        let edit = Edit::Merge { name: later.to_owned(), into: earlier.to_owned() };
        offer(format!("Merge {} into {} ({cost})", quoted(later), quoted(earlier)), [edit])
    };
    pairs.into_iter().take(MERGES).map(choice).collect()
}
