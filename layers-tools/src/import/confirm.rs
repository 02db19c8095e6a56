//! Compiles the written file and compares it with the game, pair by pair.

use layers_compiler::internal::prose::{count, list, quoted};
use layers_compiler::internal::{
    BitSet, Code, Document, Filter, Run, View, WIDEST_ENGINE, Warnings, low_bits, run,
};

use super::game::Game;
use super::write::{self, Options};
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;

/// Warnings about things that the game really has, and why the file keeps them.
const KEPT_AS_IN_THE_GAME: [(Code, &str); 4] = [
    (Code::UselessGroup, "A group that changes no pair is kept, since game code may use its index."),
    (
        Code::NoEffect,
        "A state that drops nothing, or a query that finds nothing, is kept, since the game has it.",
    ),
    (Code::NoDefaultLayer, "In this engine, no layer acts just as a shape with no filter does."),
    (Code::SuspiciousName, "The game has a comma in a layer's name."),
];

/// One way to write the game, compiled.
struct Attempt {
    options: Options,
    text: String,
    run: Run,
}

impl Attempt {
    /// Uses at most `budget` bits, and gives up the pins only if they are in the way.
    fn new(game: &Game, budget: u32) -> Self {
        let pack = game.layers().len() > budget as usize;
        let mut attempt = Self::with(
            game,
            Options { budget, pack, keeps_pins: true, names_default: true, allowed: Vec::new() },
        );
        if attempt.is_too_large() && game.rows.iter().any(|row| row.pin.is_some_and(|bit| bit > 0)) {
            attempt = Self::with(game, Options { keeps_pins: false, ..attempt.options });
        }
        if attempt.run.problems.has(Code::Unsupported) {
            attempt = Self::with(game, Options { names_default: false, ..attempt.options });
        }
        let allowed: Vec<_> =
            KEPT_AS_IN_THE_GAME.into_iter().filter(|(code, _)| attempt.run.problems.has(*code)).collect();
        if attempt.run.compiled.is_some() && !allowed.is_empty() {
            attempt = Self::with(game, Options { allowed, ..attempt.options });
        }
        attempt
    }

    fn with(game: &Game, options: Options) -> Self {
        let text = write::toml(game, &options);
        Self { run: run(&Document::new("the imported file", text.as_bytes()), Warnings::Pass), options, text }
    }

    fn is_too_large(&self) -> bool {
        self.run.problems.has(Code::TooManyCategories)
    }

    /// Fails if two rows meet otherwise than in the game. Gives the rows that a shape with no filter does.
    fn compare(&self, game: &Game) -> Result<BitSet> {
        compare(game, clean(&self.run, game)?)
    }
}

/// The layer file for `game`, known to compile with no warning and to behave the same.
pub fn layer_file(mut game: Game, remarks: &mut Vec<Remark>) -> Result<String> {
    let engine = game.engine;
    let mut attempt = Attempt::new(&game, engine.bits);
    if let Some(frugal) = game.frugal.take().filter(|_| attempt.is_too_large()) {
        game = *frugal;
        attempt = Attempt::new(&game, engine.bits);
    }
    remarks.extend(game.notes.drain(..).map(Remark::Note));
    let mut differing = attempt.compare(&game)?;
    // A layer may have been dealt a bit that the engine's default mask does not reach.
    let reach = engine.unfiltered.mask.count_ones();
    if !differing.is_empty() && reach < engine.bits {
        let narrow = Attempt::new(&game, reach);
        if narrow.compare(&game).is_ok_and(BitSet::is_empty) {
            (attempt, differing) = (narrow, BitSet::EMPTY);
            remarks.push(Remark::Note(format!(
                "the file sets `max_bits = {reach}`, and keeps no higher bit, since a shape with no filter \
                 accepts no other in {}.",
                engine.name
            )));
        }
    }
    remarks.extend(closing_remarks(&game, &attempt.options, differing));
    Ok(attempt.text)
}

fn closing_remarks(game: &Game, options: &Options, differing: BitSet) -> Vec<Remark> {
    let (layers, mut remarks) = (game.layers().len(), Vec::new());
    if !options.keeps_pins {
        remarks.push(Remark::Note(
            "the layers do not fit around the pinned bits, so they get new numbers.".to_owned(),
        ));
    }
    if let Some(default) = game.default_row.filter(|_| !options.names_default && differing.is_empty()) {
        let (name, engine) = (quoted(&game.rows[default].name), game.engine.name);
        remarks.push(Remark::Note(match game.unfiltered {
            Some(_) => format!(
                "in {engine}, a shape with no filter does not act quite as {name} does, so the file names \
                 no `default_layer`."
            ),
            None => format!(
                "in {engine}, a shape with no filter cannot act as {name} does, so give every shape a \
                 filter."
            ),
        }));
    }
    if options.pack {
        remarks.push(Remark::Note(format!(
            "{layers} layers need more than the {} bits of {}, so the file sets `pack = true`. Game code \
             must test a category with ==, never with &.",
            options.budget, game.engine.name
        )));
    }
    if !differing.is_empty() {
        remarks.push(Remark::Warning(format!(
            "in {}, a shape with no filter cannot meet {} as it does in the game. Give every shape a \
             filter.",
            game.engine.name,
            list(differing.iter().map(|row| quoted(&game.rows[row].name)), "and")
        )));
    }
    let input_rows = game.rows.iter().filter(|row| !row.is_added).count();
    let pairs = input_rows * (input_rows + 1) / 2
        + input_rows * (game.queries.len() + usize::from(game.unfiltered.is_some()));
    let verdict = match differing.len() {
        0 => "none differs".to_owned(),
        differ => format!("all but {differ} are the same"),
    };
    remarks.push(Remark::Note(format!(
        "imported {}, {}, {} and {}; compared {} with the input, and {verdict}.",
        count(layers, "layer"),
        count(game.rows.len() - layers, "state"),
        count(game.groups.len(), "group"),
        if game.queries.len() == 1 {
            "1 query".to_owned()
        } else {
            format!("{} queries", game.queries.len())
        },
        count(pairs, "pair")
    )));
    remarks
}

fn clean<'r>(outcome: &'r Run, game: &Game) -> Result<View<'r>> {
    let problem = outcome.problems.kept.iter().max_by_key(|problem| problem.is_error());
    let message = problem.map_or("", |problem| &problem.message);
    match &outcome.compiled {
        Some(compiled) if problem.is_none() => Ok(View::of(compiled)),
        _ if outcome.problems.has(Code::TooManyCategories) => {
            let (widest, bits) = (WIDEST_ENGINE.name, WIDEST_ENGINE.bits);
            let help = if game.engine.bits < bits {
                format!(
                    "Import with `--engine {widest}`, which has {bits} bits, and merge layers from there."
                )
            } else {
                "Merge rows that do the same job, and import again.".to_owned()
            };
            let cause = "Rows that share a category but not a group each need a category of their own in a \
                         layer file.";
            let mut help = if game.groups.is_empty() { help } else { format!("{cause}\n{help}") };
            if let Some(added) = game.default_row.map(|row| &game.rows[row]).filter(|row| row.is_added) {
                help += &format!(
                    "\nThe layer {} is for shapes with no filter. If the game has none, add \
                     --no-default-layer.",
                    quoted(&added.name)
                );
            }
            Err(Error::new(format!("this game does not fit {}: {message}", game.engine.name)).help(help))
        }
        _ => {
            Err(Error::of(ErrorKind::ImportBroken, format!("the imported file would not compile: {message}")))
        }
    }
}

fn compare(game: &Game, view: View<'_>) -> Result<BitSet> {
    let differs = |what: String| {
        Error::of(ErrorKind::ImportDiffers, format!("the imported file would {what}"))
            .help("This is a bug in `layers`. Please report it, with the input.")
    };
    let (written, mut filters) = (view.filters(), Vec::<Filter>::new());
    for row in &game.rows {
        let filter = written.iter().find(|filter| filter.name == row.name);
        let filter = filter.filter(|filter| filter.is_sensor == row.is_sensor);
        filters.push(
            filter.ok_or_else(|| differs(format!("lose {}, or its sensor flag", quoted(&row.name))))?.numbers,
        );
    }
    for (a, row) in game.rows.iter().enumerate() {
        if let Some(b) = (0..filters.len())
            .find(|&b| game.engine.collides(filters[a], filters[b]) != row.meets.contains(b))
        {
            return Err(differs(format!(
                "change whether {} and {} collide",
                quoted(&row.name),
                quoted(&game.rows[b].name)
            )));
        }
    }
    for (query, numbers) in game.queries.iter().zip(view.queries().iter().map(|query| query.numbers)) {
        let is_wrong = |&row: &usize| game.engine.finds(numbers, filters[row]) != query.hits.contains(row);
        if let Some(row) = (0..filters.len()).find(is_wrong) {
            return Err(differs(format!(
                "change whether {} finds {}",
                quoted(&query.name),
                quoted(&game.rows[row].name)
            )));
        }
    }
    let Some(unfiltered) = game.unfiltered else { return Ok(BitSet::EMPTY) };
    let engine = game.engine;
    let differing = BitSet::below(filters.len()).filter(|row: usize| {
        !game.rows[row].is_added
            && engine.collides(engine.unfiltered, filters[row]) != unfiltered.contains(row)
    });
    // With any other default filter, a layer on bit 0 is not enough to make sure of it.
    let is_certain = engine.default_is_bit_0() && engine.unfiltered.mask == low_bits(engine.bits);
    match differing.first().filter(|_| is_certain) {
        Some(row) => Err(differs(format!(
            "change what {} does to a shape with no filter",
            quoted(&game.rows[row].name)
        ))),
        None => Ok(differing),
    }
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::DEFAULT_ENGINE;

    use super::*;
    use crate::import::game::Row;

    fn error(rows: &[(&str, &[usize], Option<usize>)]) -> Error {
        let row = |&(name, meets, state_of): &(&str, &[usize], _)| Row {
            name: name.into(),
            meets: meets.iter().copied().collect::<BitSet>(),
            state_of,
            ..Row::default()
        };
        let rows = rows.iter().map(row).collect();
        let game = Game {
            origin: String::new(),
            engine: DEFAULT_ENGINE,
            rows,
            sets: Vec::new(),
            groups: Vec::new(),
            queries: Vec::new(),
            default_row: None,
            unfiltered: None,
            notes: Vec::new(),
            frugal: None,
        };
        layer_file(game, &mut Vec::new()).unwrap_err()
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
