//! Seeded runs of edits, on files in each style and encoding, against the test kit's model.

use layers_compiler::internal::{Document, Id, Response, Warnings, run};
use layers_testkit::{Case, Rng, TARGETS, random};
use layers_tools::edit::{self, Edited, Original, Teams};
use layers_tools::error::Error;
use serde_json::Value;

/// The kit writes a section for each table. `style` 1 gives dotted keys, 2 inline tables, and 3 a line to each name.
fn restyled(toml: &str, style: u64) -> String {
    let mut sections = toml.split("\n[");
    let mut text = sections.next().unwrap().to_owned() + "\n";
    for section in sections {
        let (header, body) = section.split_once(']').unwrap();
        let lines: Vec<&str> = body.lines().filter(|line| !line.is_empty()).collect();
        text += &match style {
            1 if !lines.is_empty() => lines.iter().map(|line| format!("{header}.{line}\n")).collect(),
            1 | 2 => format!("{header} = {{ {} }}\n", lines.join(", ")),
            3 => format!(
                "\n[{header}]{}\n",
                body.replace("[\"", "[\n  \"").replace(", ", ",\n  ").replace("\"]", "\",\n]")
            ),
            _ => format!("[{header}]{body}\n"),
        };
    }
    text.lines()
        .enumerate()
        .map(|(n, line)| if n % 2 == 0 { format!("{line} # 말 {n}.\n") } else { format!("{line}\n") })
        .collect()
}

fn encoded(text: &str, encoding: u64) -> Vec<u8> {
    match encoding {
        0 => text.into(),
        1 => format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

/// The layers that are left, and the response of each two. `None` is one that the last edit was free to change.
struct Model {
    names: Vec<String>,
    responses: Vec<Vec<Option<Response>>>,
    sensors: Vec<bool>,
}

#[derive(Clone, Debug)]
enum Step {
    Set(usize, usize, Response),
    Rename(usize, String),
    Remove(usize),
    Pin,
    Add(String),
    Reorder(usize, usize),
    Describe(usize, &'static str),
    Sensor(usize, bool),
    Member(usize, String, bool),
}

impl Step {
    fn on(&self, file: Original<'_>, names: &[String]) -> Result<Edited, Error> {
        match self {
            Self::Set(a, b, response) => edit::set(file, [&names[*a], &names[*b]], *response, Teams::Any),
            Self::Rename(a, name) => edit::rename(file, &names[*a], name, None),
            Self::Remove(a) => edit::remove(file, &names[*a], None),
            Self::Pin => edit::pin(file),
            Self::Add(name) => edit::add(file, name),
            Self::Reorder(a, b) => {
                let before = &file.view.layers()[..*b];
                let declared =
                    before.iter().filter(|it| it.copy.is_none_or(|copy| copy.team.position() == 0));
                edit::reorder(file, &names[*a], declared.count())
            }
            Self::Describe(a, doc) => edit::describe(file, &names[*a], None, doc),
            Self::Sensor(a, is_one) => edit::mark_sensor(file, &names[*a], *is_one),
            Self::Member(a, set, is_one) => edit::set_member(file, set, &names[*a], *is_one),
        }
    }
}

fn shift<T>(items: &mut Vec<T>, from: usize, to: Option<usize>) {
    let item = items.remove(from);
    if let Some(to) = to {
        items.insert(to, item);
    }
}

fn response(meets: bool, passes: bool) -> Response {
    [[Response::Ignore; 2], [Response::Collide, Response::Overlap]][usize::from(meets)][usize::from(passes)]
}

impl Model {
    fn of(case: &Case) -> Self {
        let layers = 0..case.layer_count;
        let row =
            |a: usize| layers.clone().map(|b| Some(response(case.meets[a][b], case.passes(a, b)))).collect();
        Self {
            names: case.names[layers.clone()].to_vec(),
            responses: layers.clone().map(row).collect(),
            sensors: layers.clone().map(|layer| case.sensors.contains(&layer)).collect(),
        }
    }

    fn change_row(&mut self, a: usize, change: impl Fn(Option<Response>) -> Option<Response>) {
        for b in 0..self.names.len() {
            self.responses[a][b] = change(self.responses[a][b]);
            self.responses[b][a] = self.responses[a][b];
        }
    }

    fn shift(&mut self, from: usize, to: Option<usize>) {
        shift(&mut self.names, from, to);
        shift(&mut self.sensors, from, to);
        shift(&mut self.responses, from, to);
        self.responses.iter_mut().for_each(|row| shift(row, from, to));
    }

    fn take(&mut self, step: &Step, json: &Value) {
        match step.clone() {
            Step::Set(a, b, it) => (self.responses[a][b], self.responses[b][a]) = (Some(it), Some(it)),
            Step::Rename(a, name) => self.names[a] = name,
            Step::Remove(a) => self.shift(a, None),
            Step::Pin => {}
            Step::Add(name) => {
                self.names.push(name);
                self.sensors.push(false);
                self.responses.push(Vec::new());
                self.responses.iter_mut().for_each(|row| row.resize(self.names.len(), None));
            }
            Step::Reorder(a, b) => self.shift(a, Some(b)),
            Step::Describe(a, doc) => {
                assert_eq!(json["layers"][&self.names[a]]["doc"].as_str().unwrap_or_default(), doc)
            }
            Step::Sensor(a, is_one) => {
                self.sensors[a] = is_one;
                self.change_row(a, |was| match (was?, is_one) {
                    (Response::Collide, true) => Some(Response::Overlap),
                    (Response::Overlap, false) => None,
                    _ => was,
                });
            }
            Step::Member(a, set, is_one) => {
                assert_eq!(has(&json["sets"][set], &self.names[a]), is_one);
                self.change_row(a, |_| None);
            }
        }
    }

    /// What was free to change is held to its new value from here on.
    fn assert_holds_in(&mut self, json: &Value, text: &str) {
        let layers = json["layers"].as_object().unwrap().iter();
        let found: Vec<_> = layers.map(|(name, it)| (name.as_str(), it["sensor"] == true)).collect();
        let wanted = self.names.iter().map(String::as_str).zip(self.sensors.iter().copied());
        assert_eq!(found, wanted.collect::<Vec<_>>(), "{text}");
        for (a, row) in self.names.iter().zip(&mut self.responses) {
            for (b, wanted) in self.names.iter().zip(row.iter_mut()) {
                wanted.get_or_insert(response(has(&json["collides"][a], b), has(&json["overlaps"][a], b)));
            }
            let those = |test: fn(Option<Response>) -> bool| {
                Value::from_iter(
                    self.names.iter().zip(row.iter()).filter(|it| test(*it.1)).map(|it| it.0.as_str()),
                )
            };
            assert_eq!(json["collides"][a], those(|it| it != Some(Response::Ignore)), "{a} in\n{text}");
            assert_eq!(json["overlaps"][a], those(|it| it == Some(Response::Overlap)), "{a} in\n{text}");
        }
    }
}

fn has(list: &Value, name: &str) -> bool {
    list.as_array().unwrap().iter().any(|item| item == name)
}

#[test]
fn each_edit_changes_exactly_what_was_asked_and_loses_no_comment_in_silence() {
    let (mut made, mut refused) = ([0; 9], Vec::new());
    for seed in 0..48 {
        let (mut rng, target) = (Rng::with_seed(seed), TARGETS[[0, 2, 4][seed as usize / 16]]);
        let has_teams = seed % 8 >= 4;
        let case = if has_teams { random::game(seed / 2 * 4, target) } else { random::rules(seed, target) };
        let (text, mut model) = (restyled(&case.toml, seed % 4), Model::of(&case));
        let mut comments: Vec<&str> =
            text.lines().filter_map(|line| Some(line.split_once(" # ")?.1)).collect();
        let mut before = run(&Document::new("", &encoded(&text, seed % 3)), Warnings::Pass);
        for round in 0..20 {
            let file = Original::of(&before).unwrap_or_else(|| panic!("{text}"));
            let [a, b] = [(); 2].map(|()| rng.usize(..model.names.len()));
            let has_a_copy = [a, b].iter().any(|&layer| file.view.layers()[layer].copy.is_some());
            let set = rng.choice(file.view.sets()).map(|set| set.name.to_owned());
            let (kind, step) = match (rng.usize(..14), set) {
                (kind @ 1, _) if !has_a_copy => (kind, Step::Rename(a, format!("새 {round}"))),
                (kind @ 2, _) if !has_a_copy => (kind, Step::Remove(a)),
                (kind @ 3, _) => (kind, Step::Pin),
                (kind @ 4, _) => (kind, Step::Add(format!("새 {round}"))),
                (kind @ 5, _) if !has_a_copy => (kind, Step::Reorder(a, b)),
                (kind @ 6, _) if !has_a_copy => (kind, Step::Describe(a, ["", "It's.", "\"A\"\nB"][b % 3])),
                (kind @ 7, _) if !has_a_copy => (kind, Step::Sensor(a, !model.sensors[a])),
                (kind @ 8, Some(set)) => (kind, Step::Member(a, set, rng.bool())),
                _ => (0, Step::Set(a, b, Response::ALL[rng.usize(..3)])),
            };
            let edited = step.on(file, &model.names).map_err(|error| refused.push(error.message));
            let Ok(edited) = edited else { continue };
            let now = edited.run.document.text();
            assert_eq!(edited.run.document.edited(&[]), encoded(now, seed % 3));
            let lost = comments.iter().filter(|comment| !now.contains(**comment)).count();
            let is_told =
                edited.remarks.iter().any(|remark| matches!(remark, edit::EditRemark::CommentsDeleted(_)));
            assert_eq!(is_told, lost > 0, "{text}\n{now}");
            comments.retain(|comment| now.contains(comment));
            let Some(compiled) = &edited.run.compiled else {
                assert!(matches!(step, Step::Add(_)) && model.names.len() + 2 >= target.bits, "{now}");
                continue;
            };
            let json = serde_json::from_str(&compiled.to_json()).unwrap();
            model.take(&step, &json);
            model.assert_holds_in(&json, &format!("{now}\nafter {step:?}"));
            (before, made[kind]) = (edited.run, made[kind] + 1);
        }
    }
    assert!(made.iter().all(|&count| count > 10), "{made:?}");
    let causes = [
        "decides the pair",
        "is a sensor",
        "is the default layer",
        "is packed",
        "cannot act as",
        "the state ",
        "has no members",
        "no layers",
        " through ",
    ];
    refused.retain(|message| !causes.iter().any(|cause| message.contains(cause)));
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn a_pair_of_per_team_layers_changes_only_for_the_teams_that_were_asked_for() {
    let (mut made, mut refused) = (0, Vec::new());
    for seed in 0..60 {
        let (mut rng, case) = (Rng::with_seed(seed), random::game(seed * 4, TARGETS[2]));
        let mut model = Model::of(&case);
        let mut before = run(&Document::new("", case.toml.as_bytes()), Warnings::Pass);
        // A copy is named `TEAM_kind_N`.
        let copies: Vec<Option<(&str, String)>> = case.names[..case.layer_count]
            .iter()
            .map(|name| name.split_once("_kind_").map(|(team, number)| (team, format!("kind_{number}"))))
            .collect();
        let declared: Vec<&str> = copies.iter().flatten().map(|(_, of)| of.as_str()).collect();
        for _ in 0..if declared.is_empty() { 0 } else { 5 } {
            let names = [(); 2].map(|()| declared[rng.usize(..declared.len())]);
            let (wanted, teams) =
                (Response::ALL[rng.usize(..3)], [Teams::Same, Teams::Others][rng.usize(..2)]);
            let edited = edit::set(Original::of(&before).unwrap(), names, wanted, teams);
            let Ok(edited) = edited.map_err(|error| refused.push(error.message)) else { continue };
            for (a, b) in (0..copies.len()).flat_map(|a| (0..copies.len()).map(move |b| (a, b))) {
                if let (Some((team, of)), Some((other_team, other))) = (&copies[a], &copies[b])
                    && [of, other] == names
                    && (team == other_team) == (teams == Teams::Same)
                {
                    (model.responses[a][b], model.responses[b][a]) = (Some(wanted), Some(wanted));
                }
            }
            let json = serde_json::from_str(&edited.run.compiled.as_ref().unwrap().to_json()).unwrap();
            model.assert_holds_in(&json, edited.run.document.text());
            (before, made) = (edited.run, made + 1);
        }
    }
    let causes = ["decides the pair", "is a sensor", "another rule wins"];
    refused.retain(|message| !causes.iter().any(|cause| message.contains(cause)));
    // Where teammates differ from team to team, no one rule can hold them as they are.
    let is_a_side_effect = |message: &String| message.contains("is not possible on its own");
    assert!(made > 150 && refused.len() < 10 && refused.iter().all(is_a_side_effect), "{made} {refused:#?}");
}

#[test]
fn any_set_can_be_removed_and_no_pair_changes() {
    let mut removed = 0;
    for seed in (0..400).filter(|seed| seed % 4 != 3) {
        let target = TARGETS[seed as usize / 2 % 3];
        let case = if seed % 2 == 0 { random::game(seed, target) } else { random::rules(seed, target) };
        let before = run(&Document::new("", restyled(&case.toml, seed % 5).as_bytes()), Warnings::Pass);
        let file = Original::of(&before).unwrap();
        for set in file.view.sets() {
            let edited = edit::remove(file, set.name, Some(edit::NameKind::Set));
            let edited =
                edited.unwrap_or_else(|error| panic!("{}: {}\n{}", set.name, error.message, case.toml));
            case.assert_holds_in(&serde_json::from_str(&edited.run.compiled.unwrap().to_json()).unwrap());
            removed += 1;
        }
    }
    assert!(removed > 200, "{removed}");
}
