//! One line of a recording.

use layers_compiler::internal::prose::{list, quoted, visible};
use layers_compiler::internal::{ENGINES, Engine, Filter, Overlaps, limits, low_bits};
use serde::Deserialize;

use crate::error::{Error, ErrorKind, Result};
use crate::game::BodyType;
use crate::game::conditions::DEFAULT_COLLISION_TYPES;
use crate::game::switches::{ArcadeGroup, Collider, Skip, Switches, UnknownField};

const MAX_FRAMES: usize = 3;
const MAX_FIELDS: usize = 8;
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
    body: Option<BodyType>,
    label: Option<String>,
    near: Option<String>,
    at: Option<Vec<String>>,
    collision_types: Option<bool>,
    solver_groups: Option<bool>,
    part: Option<bool>,
    probe: Option<String>,
    set_at: Option<Vec<String>>,
    shape: Option<String>,
    enabled: Option<bool>,
    events: Option<bool>,
    sensor_events: Option<bool>,
    active_types: Option<u16>,
    solver: Option<WrittenFilter>,
    meets_non_dynamic: Option<bool>,
    responds: Option<bool>,
    shape_filter: Option<WrittenFilter>,
    immovable: Option<bool>,
    massless: Option<bool>,
    collision_type: Option<u64>,
    solid_tiles: Option<bool>,
    skips: Option<Vec<Skip>>,
    filtered: Option<bool>,
    collider: Option<WrittenCollider>,
    unknown_fields: Option<Vec<String>>,
    unknown_filter_fields: Option<Vec<String>>,
}

/// A category and a mask.
type WrittenFilter = [String; 2];

#[derive(Deserialize)]
struct WrittenCollider {
    side: String,
    other: String,
    first: bool,
    overlap: bool,
    group: Option<WrittenFilter>,
    group_name: Option<String>,
    by_tiles: Option<bool>,
    misplaced: Option<bool>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum What {
    Shape,
    Query,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Entry {
    pub numbers: Numbers,
    pub group: i128,
    pub body: Option<BodyType>,
    pub label: Option<String>,
    pub near: Option<String>,
    pub frames: Vec<String>,
    pub switches: Switches,
    /// The frames where the filter was last set.
    pub filter_frames: Vec<String>,
    pub collider: Option<Collider>,
    pub collision_type: Option<u64>,
    /// The name of the probe that printed the line. Older probes leave it out.
    pub probe: Option<String>,
}

/// The values, other than the group, that make two objects different kinds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Numbers {
    pub is_query: bool,
    pub category: u64,
    pub mask: u64,
    pub is_sensor: bool,
}

/// The line that a probe prints when it reaches its limit.
#[derive(Deserialize)]
struct Limit {
    lost: String,
}

/// If this is the probe's line about its limit, returns what the probe says to do.
pub fn parse_limit(json: &[u8]) -> Option<String> {
    let Limit { lost } = serde_json::Deserializer::from_slice(json).into_iter().next()?.ok()?;
    Some(visible(&shortened(&lost, MAX_FRAME_CHARS)))
}

/// `json` starts with `{`. Text after the JSON object is ignored, such as the source location that a browser
/// adds.
pub fn parse(json: &[u8]) -> Result<(&'static Engine, Entry)> {
    let text = String::from_utf8_lossy(json.trim_ascii_end());
    let written = match serde_json::Deserializer::from_str(&text).into_iter::<Written>().next() {
        Some(Ok(written)) => written,
        Some(Err(cause)) if !cause.is_eof() => return Err(broken(&cause)),
        _ => return Err(Error::of(ErrorKind::Empty, "it is cut off before its `}`")),
    };
    let engine = engine_named(&written.engine)?;
    Ok((engine, entry_of(written, engine)?))
}

fn broken(cause: &serde_json::Error) -> Error {
    let cause = cause.to_string();
    let without_position = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    Error::new(shortened(without_position, MAX_FRAME_CHARS))
}

fn engine_named(name: &str) -> Result<&'static Engine> {
    Engine::named(name).ok_or_else(|| {
        let engines = list(ENGINES.iter().map(|engine| quoted(engine.name)), "and");
        Error::new(format!("there is no engine called {}", quoted(name)))
            .help(format!("The engines are {engines}."))
    })
}

fn entry_of(written: Written, engine: &Engine) -> Result<Entry> {
    let is_query = written.what == What::Query;
    Ok(Entry {
        numbers: Numbers {
            is_query,
            category: bits("category", &written.category, engine)?,
            mask: bits("mask", &written.mask, engine)?,
            is_sensor: written.sensor == Some(true) && !is_query,
        },
        switches: switches_of(&written, engine)?,
        group: written.group.unwrap_or(0),
        body: written.body,
        collision_type: written.collision_type,
        label: as_label(written.label),
        near: as_label(written.near),
        frames: frames(written.at),
        filter_frames: frames(written.set_at),
        collider: written.collider.map(|collider| collider_of(collider, engine)).transpose()?,
        probe: as_label(written.probe),
    })
}

fn switches_of(written: &Written, engine: &Engine) -> Result<Switches> {
    // Older probes for Rapier say only whether these two settings differ from their defaults.
    let is_rapier = engine.overlaps == Overlaps::SolverGroups;
    let has_default_types = is_rapier && written.collision_types != Some(true);
    let mut solver_groups = filter(written.solver.as_ref(), engine)?;
    if solver_groups.is_none() && is_rapier && written.solver_groups != Some(true) {
        solver_groups = Some(engine.unfiltered);
    }
    Ok(Switches {
        shape: as_label(written.shape.clone()),
        is_enabled: written.enabled,
        has_contact_events: written.events,
        has_sensor_events: written.sensor_events,
        collision_types: written.active_types.or(has_default_types.then_some(DEFAULT_COLLISION_TYPES)),
        solver_groups,
        has_solver_groups: is_rapier && solver_groups != Some(engine.unfiltered),
        meets_non_dynamic: written.meets_non_dynamic,
        responds: written.responds,
        shape_filter: filter(written.shape_filter.as_ref(), engine)?,
        is_immovable: written.immovable,
        is_massless: written.massless == Some(true),
        has_solid_tiles: written.solid_tiles,
        skips: written.skips.clone(),
        tests_no_masks: written.filtered == Some(false),
        is_part: written.part == Some(true),
        unknown_fields: unknown_fields(written, engine),
    })
}

fn unknown_fields(written: &Written, engine: &Engine) -> Vec<UnknownField> {
    // Older probes have one list. Where a filter is an object of its own, they name a field outside that object
    // only if it starts like `collisionFilter`.
    let has_a_filter_object = engine.js_group_field.is_some() && engine.js_aliases.is_none();
    let anywhere = written.unknown_fields.iter().flatten().map(|name| {
        (name, has_a_filter_object && written.probe.is_some() && !name.to_lowercase().starts_with("col"))
    });
    let in_the_filter = written.unknown_filter_fields.iter().flatten().map(|name| (name, true));
    let field = |(name, is_in_the_filter): (&String, bool)| UnknownField {
        name: shortened(name, limits::NAME_CHARS),
        is_in_the_filter,
    };
    in_the_filter.chain(anywhere).take(MAX_FIELDS).map(field).collect()
}

fn collider_of(written: WrittenCollider, engine: &Engine) -> Result<Collider> {
    let name = as_label(written.group_name);
    Ok(Collider {
        own_side: shortened(&written.side, MAX_FRAME_CHARS),
        other_side: shortened(&written.other, MAX_FRAME_CHARS),
        is_first: written.first,
        is_overlap: written.overlap,
        is_by_tiles: written.by_tiles == Some(true),
        is_misplaced: written.misplaced == Some(true),
        group: filter(written.group.as_ref(), engine)?.map(|filter| ArcadeGroup { name, filter }),
    })
}

fn filter(written: Option<&WrittenFilter>, engine: &Engine) -> Result<Option<Filter>> {
    let Some([category, mask]) = written else { return Ok(None) };
    Ok(Some(Filter {
        category: bits("category", category, engine)?,
        mask: bits("mask", mask, engine)?,
        group: 0,
    }))
}

fn frames(written: Option<Vec<String>>) -> Vec<String> {
    written.iter().flatten().take(MAX_FRAMES).map(|frame| shortened(frame, MAX_FRAME_CHARS)).collect()
}

fn as_label(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty()).map(|text| shortened(&text, limits::NAME_CHARS))
}

fn shortened(text: &str, chars: usize) -> String {
    text.chars().take(chars).collect()
}

fn bits(key: &str, text: &str, engine: &Engine) -> Result<u64> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).filter(|it| !it.starts_with('+'));
    let bits = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
    bits.filter(|&bits| bits <= low_bits(engine.bits)).ok_or_else(|| {
        Error::new(format!(
            "the {key} {} is not a hex number like 0x4, within the {} bits of {}",
            quoted(text),
            engine.bits,
            engine.name
        ))
    })
}
