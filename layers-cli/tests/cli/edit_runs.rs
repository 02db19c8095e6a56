//! Seeded runs of edits, on files in each style and encoding, against the test kit's model.

use layers_compiler::internal::{Document, Warnings, run};
use layers_testkit::{Case, Rng, TARGETS, random};
use layers_tools::edit::{self, Original, Response};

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

/// The layers that are left, and the response of each two.
struct Model {
    names: Vec<String>,
    responses: Vec<Vec<Response>>,
}

impl Model {
    fn of(case: &Case) -> Self {
        let response = |a: usize, b: usize| match (case.meets[a][b], case.passes(a, b)) {
            (false, _) => Response::Ignore,
            (true, true) => Response::Overlap,
            (true, false) => Response::Collide,
        };
        let layers = 0..case.layer_count;
        let responses = layers.clone().map(|a| layers.clone().map(|b| response(a, b)).collect()).collect();
        Self { names: case.names[layers].to_vec(), responses }
    }

    fn assert_holds_in(&self, json: &serde_json::Value, text: &str) {
        for (name, row) in self.names.iter().zip(&self.responses) {
            let those = |test: fn(Response) -> bool| {
                serde_json::Value::from_iter(
                    self.names.iter().zip(row).filter(|it| test(*it.1)).map(|it| it.0.as_str()),
                )
            };
            assert_eq!(json["collides"][name], those(|it| it != Response::Ignore), "{name} in\n{text}");
            assert_eq!(json["overlaps"][name], those(|it| it == Response::Overlap), "{name} in\n{text}");
        }
    }
}

#[test]
fn each_edit_changes_exactly_what_was_asked_and_keeps_every_comment() {
    let (mut made, mut refused) = ([0; 4], Vec::new());
    for seed in 0..48 {
        let (mut rng, target) = (Rng::with_seed(seed), TARGETS[[0, 2, 4][seed as usize / 16]]);
        let has_teams = seed % 8 >= 4;
        let case = if has_teams {
            random::game(seed / 2 * 4, target)
        } else {
            random::rules(seed, target).upgraded()
        };
        let (text, mut model) = (restyled(&case.toml, seed % 4), Model::of(&case));
        let comments: Vec<&str> = text.lines().filter_map(|line| Some(line.split_once(" # ")?.1)).collect();
        let mut before = run(&Document::new("", &encoded(&text, seed % 3)), Warnings::Pass);
        for step in 0..10 {
            let file = Original::of(&before).unwrap_or_else(|| panic!("{text}"));
            let [a, b] = [(); 2].map(|()| rng.usize(..model.names.len()));
            let copies = [a, b].iter().filter(|&&layer| file.view.layers()[layer].copy.is_some()).count();
            let (new_name, response) = (format!("새 {step}"), Response::ALL[rng.usize(..3)]);
            let kind = [0, 0, 0, 0, 0, 1, 2, 3][rng.usize(..8)] * usize::from(copies == 0);
            let edited = match kind {
                0 => edit::set(file, [&model.names[a], &model.names[b]], response, false),
                1 => edit::rename(file, &model.names[a], &new_name, None),
                2 => edit::remove(file, &model.names[a], None),
                _ => edit::pin(file),
            };
            let Ok(edited) = edited.map_err(|refusal| refused.push(refusal.message)) else { continue };
            match kind {
                0 => (model.responses[a][b], model.responses[b][a]) = (response, response),
                1 => model.names[a] = new_name,
                2 => {
                    model.names.remove(a);
                    model.responses.remove(a);
                    model.responses.iter_mut().for_each(|row| _ = row.remove(a));
                }
                _ => {}
            }
            let now = edited.document.text();
            assert_eq!(edited.document.edited(&[]), encoded(now, seed % 3));
            assert!(comments.iter().all(|comment| now.contains(comment)), "{text}\n{now}");
            model.assert_holds_in(
                &serde_json::from_str(&edited.run.compiled.as_ref().unwrap().to_json()).unwrap(),
                now,
            );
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
    ];
    refused.retain(|message| !causes.iter().any(|cause| message.contains(cause)));
    assert_eq!(refused, [""; 0]);
}
