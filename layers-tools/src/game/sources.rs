//! Collects the objects of any number of recordings and tables.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Read;

use layers_compiler::internal::{Engine, Filter, View, declares_layers, decode, limits, read_bounded};

use super::model::{Game, ObjectKind, Origin};
use super::names::name_kinds;
use super::recording::{MARKER, Recording};
use super::table;
use crate::error::{Error, ErrorKind, Result, text_of};
use crate::number::{Constants, LabelsByCategory};
use crate::remark::Remark;

pub struct Sources<'c> {
    /// The engine whose rule a table follows.
    engine: Option<&'static Engine>,
    constants: &'c Constants,
    recording: Recording,
    tables: Vec<Game>,
}

impl<'c> Sources<'c> {
    pub fn new(engine: Option<&'static Engine>, constants: &'c Constants) -> Self {
        Self { engine, constants, recording: Recording::default(), tables: Vec::new() }
    }

    pub fn add_recording(&mut self, name: &str, mut log: impl Read, remarks: &mut Vec<Remark>) -> Result {
        let start = read_bounded(&mut log).map_err(|cause| Error::from(cause).at(name))?;
        if self.recording.read(name, start.chain(log), remarks)? {
            Ok(())
        } else {
            Err(no_game_in(name, &decode(&start).text))
        }
    }

    pub fn add_table(&mut self, name: &str, bytes: &[u8], remarks: &mut Vec<Remark>) -> Result {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            let help = "In the spreadsheet, use Save As and choose CSV UTF-8.";
            return Err(Error::new("this is a spreadsheet workbook, not CSV text").help(help).at(name));
        }
        let engine = self.engine.or(self.recording.engine());
        let read =
            text_of(decode(bytes)).and_then(|text| table::read(name, &text, engine, self.constants, remarks));
        self.tables.push(read.map_err(|error| error.at(name))?);
        Ok(())
    }

    /// Reads the input as a recording if it has a line from a probe, and otherwise as a table.
    pub fn add_either(&mut self, name: &str, mut source: impl Read, remarks: &mut Vec<Remark>) -> Result {
        let start = read_bounded(&mut source).map_err(|cause| Error::from(cause).at(name))?;
        if self.recording.read(name, start.chain(source), remarks)? {
            return Ok(());
        }
        let text = decode(&start).text;
        let is_named_so = matches!(extension(name).as_str(), "csv" | "tsv" | "xlsx" | "xls" | "ods")
            && !start.trim_ascii().is_empty();
        if is_named_so || table::has_header(&text) {
            self.add_table(name, &start, remarks)
        } else {
            Err(no_game_in(name, &text))
        }
    }

    /// Whether a file that starts with these bytes is a recording or a table, and not a layer file.
    pub fn is_recording_or_table(name: &str, start: &[u8]) -> bool {
        let decoded = decode(start);
        let has_the_extension =
            ["log", "csv", "tsv", "xlsx", "xls", "ods"].contains(&extension(name).as_str());
        let has_a_probes_line =
            memchr::memmem::find(start, MARKER.as_bytes()).is_some() || decoded.text.contains(MARKER);
        let is_toml = extension(name) == "toml";
        // In a long log, the first line from the probe may come after `start`.
        let is_long = start.len() > limits::FILE_BYTES && !is_toml;
        // A file that is too large has no decoded text.
        let is_a_layer_file =
            declares_layers(&decoded.text) || declares_layers(&String::from_utf8_lossy(start));
        !is_a_layer_file
            && (has_the_extension
                || has_a_probes_line
                || is_long
                || (!is_toml && table::has_header(&decoded.text)))
    }

    /// With a layer `file`, a shape that has no label is named after the layer that has its category.
    pub fn finish(self, file: Option<View<'_>>, remarks: &mut Vec<Remark>) -> Result<Game> {
        let recorded = self.recording.engine().map(|engine| recorded_game(&self.recording, engine));
        let mut games = recorded.into_iter().chain(self.tables);
        let mut game = games.next().ok_or_else(|| nothing_in("the input"))?;
        for other in games {
            if other.engine != game.engine {
                let message = format!(
                    "one source is from {}, and another source is from {}",
                    game.engine.name, other.engine.name
                );
                return Err(Error::new(message).help("Give the engine of the tables with --engine."));
            }
            game.kinds.extend(other.kinds);
        }
        if let Some(choice) = self.constants.categories(&labels_by_category(&game), game.engine)? {
            game.category_names = choice.names;
            // A table has its own names, and uses the constants for its cells.
            if game.is_recorded() {
                remarks.extend(choice.remark);
            }
        }
        if game.unfiltered.mask == 0 && game.shapes().all(|shape| shape.filter.mask == 0) {
            let text = "no shape has a mask. If the game uses a table of pairs to filter collisions, these \
                numbers do not show its filters.";
            remarks.push(Remark::Warning(text.to_owned()));
        }
        let layers = file.map(View::layers).unwrap_or_default();
        // If packed layers share a category, the category gets the name of the first layer.
        let layer_names =
            layers.iter().rev().map(|layer| (layer.numbers.category, layer.name.to_owned())).collect();
        name_kinds(&mut game, &layer_names);
        Ok(game)
    }
}

fn extension(name: &str) -> String {
    name.rsplit('.').next().unwrap_or_default().to_lowercase()
}

/// Each category in use, with the labels of the shapes that have this category.
fn labels_by_category(game: &Game) -> LabelsByCategory<'_> {
    let mut labels = LabelsByCategory::new();
    for shape in game.shapes() {
        let of_category = labels.entry(shape.filter.category).or_default();
        of_category.extend(shape.objects.iter().filter_map(|object| object.location.label.as_deref()));
        of_category.extend(Some(shape.name.as_str()).filter(|row_name| !row_name.is_empty()));
    }
    labels
}

fn recorded_game(recording: &Recording, engine: &'static Engine) -> Game {
    let mut kinds = recording.kinds(engine);
    kinds.sort_by_key(listing_order);
    Game {
        engine,
        origin: Origin::Recording,
        probe: recording.probe().map(String::from),
        unfiltered: engine.unfiltered,
        kinds,
        category_names: BTreeMap::new(),
        lost_lines: recording.lost_lines.clone(),
    }
}

/// Sorts the kinds by category. Within a category, the solid shape whose mask accepts the most comes first.
fn listing_order(kind: &ObjectKind) -> impl Ord + use<> {
    let Filter { category, mask, .. } = kind.filter;
    (
        kind.is_query,
        category.trailing_zeros(),
        Reverse(category.count_ones()),
        kind.is_sensor,
        mask.count_zeros(),
    )
}

fn no_game_in(name: &str, text: &str) -> Error {
    if !declares_layers(text) {
        return nothing_in(name);
    }
    Error::of(ErrorKind::Empty, format!("{name} is a layer file, and not a recording or a table of a game")).help(
        "To check a layer file, use `layers check`. To compare a game with it, use `layers audit GAME --against FILE`.",
    )
}

fn nothing_in(name: &str) -> Error {
    Error::of(
        ErrorKind::Empty,
        format!("{name} contains no line from a probe, and is not a table of filters"),
    )
    .help(
        "A probe prints to standard error, or to the browser's console: record with `game 2> game.log`.\n\
         In a browser, type `layersProbe.save()` in the console. @react-three/cannon cannot be recorded, \
         because its\n\
         engine runs in a worker. For @react-three/rapier, see the top of the probe.\n\
         In LÖVE on Windows, turn `t.console` off, or the log file stays empty.\n\
         If the game has no probe yet, see `layers probe --help`.",
    )
}
