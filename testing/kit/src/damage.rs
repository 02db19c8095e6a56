//! Seeded slips in a layer file, as a person would make them.

use fastrand::Rng;

const WORDS: [&str; 24] = [
    "\"*\"",
    "\"@set_0\"",
    "\"layer_1\"",
    "\"Layer 2\"",
    "\"nobody\"",
    "\"state_0\"",
    "[]",
    "{}",
    "0",
    "-1",
    "3",
    "99",
    "true",
    "\"never\"",
    "\"rapier\"",
    "pack",
    "doc",
    "bit",
    "engine",
    "ignores",
    "only",
    "max_bits",
    "lints",
    "layr",
];

/// `toml` with one to three lines or words dropped, doubled, moved or replaced.
pub fn damaged(toml: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = toml.lines().map(String::from).collect();
    for _ in 0..rng.usize(1..=3) {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        let [word, second] = [(); 2].map(|()| WORDS[rng.usize(..WORDS.len())]);
        let line = lines[at].clone();
        let (key, value) = line.split_once(" = ").unwrap_or((&line, ""));
        match rng.u8(..8) {
            0 => lines[at].clear(),
            1 => lines.insert(other, line),
            2 => lines.swap(at, other),
            3 => lines.insert(at, format!("{word} = {second}")),
            4 if !value.is_empty() => lines[at] = format!("{word} = {value}"),
            5 | 6 if !value.is_empty() => lines[at] = format!("{key} = {word}"),
            _ if !line.is_empty() => {
                let dropped = rng.usize(..line.chars().count());
                lines[at] =
                    line.chars().enumerate().filter(|(at, _)| *at != dropped).map(|(_, c)| c).collect();
            }
            _ => {}
        }
    }
    lines.join("\n") + "\n"
}
