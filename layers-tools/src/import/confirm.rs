//! Compiles the written file and compares it with the game, pair by pair.

use layers_compiler::internal::prose::{count, list, quoted};
use layers_compiler::internal::{
    BitSet, Code, Document, Engine, Filter, Run, View, WIDEST_ENGINE, Warnings, low_bits, run,
};

use super::setup::{OldCategory, Setup};
use super::write::{self, Options};
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;

/// Warnings that are true of the game itself, each with the reason why the file keeps the cause.
const KEPT_AS_IN_THE_GAME: [(Code, &str); 5] = [
    (Code::InertLayer, "A layer that meets nothing is kept, because the game has it."),
    (Code::UselessGroup, "A group that changes no pair is kept, because game code may use its index."),
    (
        Code::NoEffect,
        "A state that changes nothing, or a query that finds nothing, is kept because the game has it.",
    ),
    (Code::NoDefaultLayer, "In this engine, no layer acts exactly like a shape with no filter."),
    (Code::SuspiciousName, "The game has a comma in a layer's name."),
];

/// One way to write the game, compiled.
struct Attempt {
    options: Options,
    text: String,
    run: Run,
}

impl Attempt {
    /// Uses at most `budget` bits. The pins are removed only if the layers do not fit with them.
    fn new(setup: &Setup, budget: u32) -> Self {
        let pack = setup.layers().len() > budget as usize;
        let mut attempt = Self::with(
            setup,
            Options { budget, pack, keeps_pins: true, names_default: true, allowed: Vec::new() },
        );
        if attempt.is_too_large() && setup.rows.iter().any(|row| row.pin.is_some_and(|bit| bit > 0)) {
            attempt = Self::with(setup, Options { keeps_pins: false, ..attempt.options });
        }
        if attempt.run.problems.has(Code::Unsupported) {
            attempt = Self::with(setup, Options { names_default: false, ..attempt.options });
        }
        let allowed: Vec<_> =
            KEPT_AS_IN_THE_GAME.into_iter().filter(|(code, _)| attempt.run.problems.has(*code)).collect();
        if attempt.run.compiled.is_some() && !allowed.is_empty() {
            attempt = Self::with(setup, Options { allowed, ..attempt.options });
        }
        attempt
    }

    fn with(setup: &Setup, options: Options) -> Self {
        let text = write::toml(setup, &options);
        Self { run: run(&Document::new("the imported file", text.as_bytes()), Warnings::Pass), options, text }
    }

    fn is_too_large(&self) -> bool {
        self.run.problems.has(Code::TooManyCategories)
    }

    /// Fails if any pair of rows behaves differently from the game. Returns the rows that behave differently
    /// with a shape that has no filter.
    fn compare(&self, setup: &Setup) -> Result<BitSet> {
        compare(setup, clean(&self.run, setup)?)
    }
}

/// The layer file for `game`, known to compile with no warning and to behave the same.
pub fn layer_file(setup: Setup, remarks: &mut Vec<Remark>) -> Result<String> {
    let engine = setup.engine;
    let mut attempt = Attempt::new(&setup, engine.bits);
    let mut differing = attempt.compare(&setup)?;
    // A layer may have been given a bit that is outside the engine's default mask.
    let reach = engine.unfiltered.mask.count_ones();
    if !differing.is_empty() && reach < engine.bits {
        let narrow = Attempt::new(&setup, reach);
        if narrow.compare(&setup).is_ok_and(BitSet::is_empty) {
            attempt = narrow;
            differing = BitSet::EMPTY;
            remarks.push(Remark::Note(format!(
                "the file sets `max_bits = {reach}` and keeps no higher bit, because in {} the mask of a \
                 shape with no filter has only these bits.",
                engine.name
            )));
        }
    }
    // This is the one thing that breaks a game in silence, so it is printed first.
    let changed = changed_categories(&setup, clean(&attempt.run, &setup)?);
    remarks.extend(closing_remarks(&setup, &attempt.options, differing, changed.len()));
    remarks.splice(..0, changed);
    Ok(attempt.text)
}

fn changed_categories(setup: &Setup, view: View<'_>) -> Vec<Remark> {
    let mut warnings = Vec::new();
    for (row, layer) in setup.layers().iter().map(|row| &setup.rows[row]).zip(view.layers()) {
        let Some(OldCategory { bits, places }) =
            row.old.as_ref().filter(|old| old.bits != layer.numbers.category)
        else {
            continue;
        };
        let cause = match bits.count_ones() {
            1 if bits.ilog2() >= setup.engine.bits => {
                format!("{} has only {} bits", setup.engine.name, setup.engine.bits)
            }
            1 if setup.layers().len() > setup.engine.bits as usize => "the layers are packed".to_owned(),
            1 => "another layer needs that bit".to_owned(),
            _ => "the category of a layer is one bit".to_owned(),
        };
        let places = if places.is_empty() { String::new() } else { format!(" See {places}.") };
        warnings.push(Remark::Warning(format!(
"the category of {} changes from {bits:#X} to {:#X}, because {cause}. Game code or saved data that \
             compares a category with {bits:#X} will stop matching.{places}",
quoted(&row.name), layer.numbers.category
)));
    }
    warnings
}

fn closing_remarks(setup: &Setup, options: &Options, differing: BitSet, changed: usize) -> Vec<Remark> {
    let layers = setup.layers().len();
    let mut remarks = Vec::new();
    if let Some(default) = setup.default_row
        && !options.names_default
        && differing.is_empty()
    {
        let name = quoted(&setup.rows[default].name);
        let engine = setup.engine.name;
        remarks.push(Remark::Note(match setup.unfiltered {
            Some(_) => format!(
                "in {engine}, a shape with no filter does not act exactly like {name}, so the file has no \
                 `default_layer`."
            ),
            None => format!(
                "in {engine}, a shape with no filter cannot act like {name}, so give every shape a filter."
            ),
        }));
    }
    if options.pack {
        remarks.push(Remark::Note(format!(
            "{layers} layers need more than the {} bits of {}, so the file sets `pack = true`. Game code \
             must test a category with ==, never with &.",
            options.budget, setup.engine.name
        )));
    }
    if !differing.is_empty() {
        remarks.push(Remark::Warning(format!(
            "in {}, a shape with no filter cannot meet {} as it does in the game. Give every shape a \
             filter.",
            setup.engine.name,
            list(differing.iter().map(|row| quoted(&setup.rows[row].name)), "and")
        )));
    }
    remarks.push(summary(setup, differing, changed));
    remarks
}

fn summary(setup: &Setup, differing: BitSet, changed_categories: usize) -> Remark {
    let layers = setup.layers().len();
    let input_rows = setup.rows.iter().filter(|row| !row.is_added).count();
    let pairs = input_rows * (input_rows + 1) / 2
        + input_rows * (setup.queries.len() + usize::from(setup.unfiltered.is_some()));
    let queries = if setup.queries.len() == 1 {
        "1 query".to_owned()
    } else {
        format!("{} queries", setup.queries.len())
    };
    let mut text = format!(
        "imported {}, {}, {} and {queries}. Compared {} with the input",
        count(layers, "layer"),
        count(setup.rows.len() - layers, "state"),
        count(setup.groups.len(), "group"),
        count(pairs, "pair")
    );
    let has_exceptions = !differing.is_empty()
        || setup.groups.iter().any(|group| group.comment.is_some())
        || setup.queries.iter().any(|query| query.finds_more);
    text +=
        if has_exceptions { ": they are the same, except as the warnings say." } else { ": none differs." };
    if changed_categories == 0 && setup.rows.iter().any(|row| row.old.is_some()) {
        text += " No category changes.";
    }
    if setup.audit_findings > 0 {
        text += &format!(" The file keeps {} of `layers audit`.", count(setup.audit_findings, "finding"));
    }
    Remark::Note(text)
}

fn clean<'r>(outcome: &'r Run, setup: &Setup) -> Result<View<'r>> {
    let problem = outcome.problems.kept.iter().max_by_key(|problem| problem.is_error());
    let message = problem.map_or("", |problem| &problem.message);
    match &outcome.compiled {
        Some(compiled) if problem.is_none() => Ok(View::of(compiled)),
        _ if outcome.problems.has(Code::TooManyCategories) => Err(does_not_fit(setup, message)),
        _ => {
            Err(Error::of(ErrorKind::ImportBroken, format!("the imported file would not compile: {message}")))
        }
    }
}

fn does_not_fit(setup: &Setup, cause: &str) -> Error {
    let mut help = Vec::new();
    if !setup.groups.is_empty() {
        help.push(
            "In a layer file, rows that have the same category but different groups each need their own category."
                .to_owned(),
        );
    }
    let Engine { name: widest, bits, .. } = WIDEST_ENGINE;
    if setup.engine.bits < *bits {
        help.push(format!(
            "Import with `--engine {widest}`, which has {bits} bits. Then merge layers in the imported file."
        ));
    } else {
        help.push("Merge rows that do the same job, and import again.".to_owned());
    }
    if let Some(added) =
        setup.default_row.map(|row| &setup.rows[row]).filter(|row| row.is_added && !setup.is_partial)
    {
        help.push(format!(
            "The layer {} is for shapes with no filter. If the game has none, add --no-default-layer.",
            quoted(&added.name)
        ));
    }
    Error::new(format!("this game does not fit {}: {cause}", setup.engine.name)).help(help.join("\n"))
}

fn would(change: String) -> Error {
    Error::of(ErrorKind::ImportDiffers, format!("the imported file would {change}"))
        .help("This is a bug in `layers`. Please report it, with the input.")
}

fn compare(setup: &Setup, view: View<'_>) -> Result<BitSet> {
    let filters = compiled_filters(setup, view)?;
    let name = |row: usize| quoted(&setup.rows[row].name);
    for (a, row) in setup.rows.iter().enumerate() {
        for b in 0..filters.len() {
            if setup.engine.collides(filters[a], filters[b]) != row.meets.contains(b) {
                return Err(would(format!("change whether {} and {} collide", name(a), name(b))));
            }
        }
    }
    for (query, compiled) in setup.queries.iter().zip(view.queries()) {
        for (row, &filter) in filters.iter().enumerate() {
            if setup.engine.finds(compiled.numbers, filter) != query.hits.contains(row) {
                return Err(would(format!("change whether {} finds {}", quoted(&query.name), name(row))));
            }
        }
    }
    compare_with_no_filter(setup, &filters)
}

/// The numbers that the file gives each row.
fn compiled_filters(setup: &Setup, view: View<'_>) -> Result<Vec<Filter>> {
    let compiled = view.filters();
    let mut filters = Vec::new();
    for row in &setup.rows {
        match compiled.iter().find(|filter| filter.name == row.name) {
            Some(filter) if (filter.is_sensor, filter.is_mixed) == (row.is_sensor, row.is_mixed) => {
                filters.push(filter.numbers)
            }
            _ => return Err(would(format!("lose {}, or its sensor flag", quoted(&row.name)))),
        }
    }
    Ok(filters)
}

/// The rows that behave differently from the game when they touch a shape with no filter.
fn compare_with_no_filter(setup: &Setup, filters: &[Filter]) -> Result<BitSet> {
    let Some(met_in_game) = setup.unfiltered else { return Ok(BitSet::EMPTY) };
    let engine = setup.engine;
    let differing = BitSet::below(filters.len()).filter(|row: usize| {
        !setup.rows[row].is_added
            && engine.collides(engine.unfiltered, filters[row]) != met_in_game.contains(row)
    });
    // With any other default filter, a layer on bit 0 is not enough to make sure of it.
    let is_certain = engine.default_is_bit_0() && engine.unfiltered.mask == low_bits(engine.bits);
    match differing.first() {
        Some(row) if is_certain => Err(would(format!(
            "change what {} does to a shape with no filter",
            quoted(&setup.rows[row].name)
        ))),
        _ => Ok(differing),
    }
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::DEFAULT_ENGINE;

    use super::*;
    use crate::import::setup::Row;

    fn error(rows: &[(&str, &[usize], Option<usize>)]) -> Error {
        let row = |&(name, meets, state_of): &(&str, &[usize], _)| Row {
            name: name.into(),
            meets: meets.iter().copied().collect::<BitSet>(),
            state_of,
            ..Row::default()
        };
        let rows = rows.iter().map(row).collect();
        let setup = Setup {
            origin: String::new(),
            is_partial: false,
            engine: DEFAULT_ENGINE,
            rows,
            sets: Vec::new(),
            groups: Vec::new(),
            queries: Vec::new(),
            default_row: None,
            unfiltered: None,
            has_shapes_with_no_filter: false,
            audit_findings: 0,
        };
        layer_file(setup, &mut Vec::new()).unwrap_err()
    }

    #[test]
    fn refuses_a_file_that_differs_from_the_game() {
        // The file compiles cleanly, but no state can collide with more than its layer does.
        let error = error(&[("a", &[0, 2], None), ("b", &[1, 2], None), ("c", &[0, 1, 2], Some(1))]);
        assert_eq!(error.kind, ErrorKind::ImportDiffers);
        assert_eq!(error.message, "the imported file would change whether `a` and `c` collide");
    }

    #[test]
    fn refuses_a_file_that_does_not_compile() {
        assert_eq!(error(&[("a", &[0], None), ("A", &[1], None)]).kind, ErrorKind::ImportBroken);
    }
}
