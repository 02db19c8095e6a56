//! One line of a recording.

use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{ENGINES, Engine, limits, low_bits};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::seen::model::{Body, What};

const MAX_FRAMES: usize = 3;
const MAX_FRAME_CHARS: usize = 400;

/// Unknown keys are ignored, so that a newer probe's lines can be read.
#[derive(Deserialize)]
struct Written {
    engine: String,
    what: What,
    category: String,
    mask: String,
    group: Option<i128>,
    sensor: Option<bool>,
    body: Option<Body>,
    label: Option<String>,
    near: Option<String>,
    at: Option<Vec<String>>,
    collision_types: Option<bool>,
    solver_groups: Option<bool>,
    part: Option<bool>,
}

pub struct Entry {
    pub engine: &'static Engine,
    pub key: Key,
    pub group: i128,
    pub spot: Spot,
}

/// What tells kinds apart, but for the group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub what: What,
    pub category: u64,
    pub mask: u64,
    pub is_sensor: bool,
}

/// What tells the places of one kind apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Spot {
    pub body: Option<Body>,
    pub label: Option<String>,
    pub near: Option<String>,
    pub frames: Vec<String>,
    pub has_collision_types: bool,
    pub has_solver_groups: bool,
    pub is_part: bool,
}

pub enum Parsed {
    /// With how many bytes it took.
    Entry(Entry, usize),
    /// The text ends before the object does.
    CutOff,
}

/// `json` starts with `{`. What follows the object, such as a browser's note of where it came from, is left.
pub fn parse(json: &[u8]) -> Result<Parsed> {
    let text = String::from_utf8_lossy(json.trim_ascii_end());
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Written>();
    let written = match values.next() {
        Some(Ok(written)) => written,
        Some(Err(cause)) if !cause.is_eof() => {
            let cause = cause.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
            return Err(Error::new(format!(
                "the probe's line is broken: {}",
                shortened(cause, MAX_FRAME_CHARS)
            )));
        }
        _ => return Ok(Parsed::CutOff),
    };
    let engine = Engine::named(&written.engine).ok_or_else(|| {
        let engines = list(ENGINES.iter().map(|engine| quoted(engine.name)), "and");
        Error::new(format!("there is no engine called {}", quoted(&written.engine)))
            .help(format!("The engines are {engines}."))
    })?;
    let key = Key {
        what: written.what,
        category: bits("category", &written.category, engine)?,
        mask: bits("mask", &written.mask, engine)?,
        is_sensor: written.sensor == Some(true) && written.what == What::Shape,
    };
    let text_of = |text: Option<String>| {
        text.filter(|it| !it.trim().is_empty()).map(|it| shortened(&it, limits::NAME_CHARS))
    };
    let spot = Spot {
        body: written.body,
        label: text_of(written.label),
        near: text_of(written.near),
        frames: written
            .at
            .iter()
            .flatten()
            .take(MAX_FRAMES)
            .map(|it| shortened(it, MAX_FRAME_CHARS))
            .collect(),
        has_collision_types: written.collision_types == Some(true),
        has_solver_groups: written.solver_groups == Some(true),
        is_part: written.part == Some(true),
    };
    // Bytes that were replaced have moved the offsets.
    let used = if text.len() <= json.len() { values.byte_offset() } else { json.len() };
    Ok(Parsed::Entry(Entry { engine, key, group: written.group.unwrap_or(0), spot }, used))
}

fn shortened(text: &str, chars: usize) -> String {
    text.chars().take(chars).collect()
}

fn bits(key: &str, text: &str, engine: &Engine) -> Result<u64> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).filter(|it| !it.starts_with('+'));
    let bits = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
    bits.filter(|&bits| bits <= low_bits(engine.bits)).ok_or_else(|| {
        let (text, name, width) = (quoted(text), engine.name, engine.bits);
        Error::new(format!(
            "the {key} {text} is not a hex number like 0x4, within the {width} bits of {name}"
        ))
    })
}
