//! The grid of a recording or a table: its rows, and what each cell shows.

use indexmap::IndexMap;
use layers_compiler::internal::prose::{abridged, count};
use serde::Serialize;

use super::facts::{self, Table};
use crate::answer::{CheckResult, Verdict};
use crate::error::{Error, ErrorKind, Result};
use crate::game::conditions::{Judgement, Pair};
use crate::game::{Actor, Game, Object, actors, is_all_but_some};

/// With more rows than this, objects that have the same settings share a row.
const ROWS_WITHOUT_FOLDING: usize = 64;
const MAX_ROWS: usize = 300;
const NAMES_OF_A_FOLDED_ROW: usize = 3;

pub struct GameGrid<'g> {
    game: &'g Game,
    /// The queries come last, and have no column.
    pub(super) rows: Vec<Row>,
    pub(super) column_count: usize,
    owned_bits: u64,
}

pub(super) struct Row {
    pub name: String,
    pub object: Object,
}

/// Marks a cell that may show a mistake.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Flag {
    /// One mask lists the category of the other object, but the other mask refuses the pair.
    Refused,
    /// The filters allow the pair, and the engine does not.
    Stopped,
    /// The two collide, but the game is not told.
    Untold,
    Unknown,
}

pub(super) struct Cell {
    pub verdict: Verdict,
    pub flag: Option<Flag>,
}

impl<'g> GameGrid<'g> {
    pub fn of(game: &'g Game) -> Result<Self> {
        let actors = actors(game);
        let mut rows: Vec<Row> = if actors.len() > ROWS_WITHOUT_FOLDING {
            folded(actors)
        } else {
            actors
                .into_iter()
                .map(|actor| Row { name: actor.name().to_owned(), object: actor.object })
                .collect()
        };
        if rows.len() > MAX_ROWS {
            let message =
                format!("the game has {} kinds of object, and a grid can show {MAX_ROWS}", rows.len());
            return Err(Error::of(ErrorKind::Undecided, message)
                .help("Ask about one object with `layers explain NAME FILE`."));
        }
        rows.sort_by_key(|row| row.object.is_query);
        number_namesakes(&mut rows);
        let column_count = rows.iter().filter(|row| !row.object.is_query).count();
        Ok(Self { game, rows, column_count, owned_bits: game.owned_bits() })
    }

    pub(super) fn columns(&self) -> &[Row] {
        &self.rows[..self.column_count]
    }

    pub(super) fn cell(&self, row: &Row, column: &Row) -> Cell {
        let judgement = self.pair(row, column).judge();
        Cell { verdict: judgement.verdict(), flag: self.flag(&row.object, &column.object, judgement) }
    }

    /// Explains the verdict of a cell. Cells with no flag share a few sentences, which keeps the page small.
    pub(super) fn sentence(&self, row: &Row, column: &Row) -> String {
        let Cell { verdict, flag } = self.cell(row, column);
        if flag.is_none() {
            return if verdict.meets() { "Every check passes." } else { "The filters keep the two apart." }
                .to_owned();
        }
        let answer = self.pair(row, column).answer();
        let shown = if answer.has(CheckResult::Fail) { CheckResult::Fail } else { CheckResult::Unknown };
        let checks = answer.checks.iter().filter(|check| check.result == shown);
        let sentences = checks.map(|check| {
            let help =
                if shown == CheckResult::Fail { check.help.as_deref().unwrap_or_default() } else { "" };
            format!("The check `{}`: {}. {help}", check.code.word(), check.message)
        });
        sentences.collect::<Vec<_>>().join(" ").trim_end().to_owned()
    }

    /// The legend explains only the marks that occur in the grid.
    pub(super) fn legend(&self) -> Vec<String> {
        let cells =
            self.rows.iter().flat_map(|row| self.columns().iter().map(move |column| self.cell(row, column)));
        let mut flags: Vec<Flag> = cells.filter_map(|cell| cell.flag).collect();
        flags.sort();
        flags.dedup();
        let usual =
            "X collide, or the query hits. O overlap (reported, but they pass through). . no collision."
                .to_owned();
        std::iter::once(usual)
            .chain(flags.iter().map(|flag| format!("{} {}.", flag.mark(), flag.meaning())))
            .collect()
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let source = if self.game.is_recorded() {
            "A recording has only what was played"
        } else {
            "A table has only the filters"
        };
        vec![
            format!("Engine {}, {}. {source}.", self.game.engine.name, count(self.rows.len(), "row")),
            "For every check of one pair, use `layers explain A B FILE`.".to_owned(),
        ]
    }

    pub(super) fn table(&self) -> Table {
        let cells = |Row { name, object }: &Row| {
            let [category, mask] =
                [object.filter.category, object.filter.mask].map(|bits| format!("{bits:#X}"));
            let place = format!("{}:{}", object.location.file, object.location.line);
            vec![name.clone(), category, mask, settings(object).join(", "), place]
        };
        Table {
            title: "Objects",
            headings: vec!["Name", "Category", "Mask", "Settings", "Made at"],
            rows: self.rows.iter().map(cells).collect(),
        }
    }

    pub(super) fn bits(&self) -> u32 {
        self.game.engine.bits
    }

    fn pair<'p>(&'p self, row: &'p Row, column: &'p Row) -> Pair<'p> {
        Pair { game: self.game, a: &row.object, b: &column.object }
    }

    fn flag(&self, a: &Object, b: &Object, judgement: Judgement) -> Option<Flag> {
        let asks_in_vain = |own: &Object, other: &Object| {
            let asks = own.filter.accepts(other.filter) && !is_all_but_some(own.filter.mask, self.owned_bits);
            asks && !other.filter.accepts(own.filter) && !other.is_query
        };
        match judgement.verdict() {
            Verdict::Unknown => Some(Flag::Unknown),
            Verdict::Collide => (judgement.reported == Some(false)).then_some(Flag::Untold),
            _ if judgement.is_stopped_by_the_engine() => Some(Flag::Stopped),
            Verdict::None if asks_in_vain(a, b) || asks_in_vain(b, a) => Some(Flag::Refused),
            _ => None,
        }
    }
}

impl Cell {
    pub fn mark(&self) -> &'static str {
        self.flag.map_or(facts::mark(self.verdict.response()), Flag::mark)
    }
}

impl Flag {
    fn mark(self) -> &'static str {
        match self {
            Self::Refused => "!",
            Self::Stopped => "#",
            Self::Untold => "x",
            Self::Unknown => "?",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Refused => "the mask of one object accepts the other object, but the other mask refuses",
            Self::Stopped => "the masks allow the pair, and the engine does not",
            Self::Untold => "collide, but the game is not told",
            Self::Unknown => "the masks allow the pair, and the other conditions are unknown",
        }
    }
}

fn folded(actors: Vec<Actor>) -> Vec<Row> {
    let mut groups: IndexMap<_, Vec<&Actor>> = IndexMap::new();
    for actor in &actors {
        let Object { name, body, switches, colliders, .. } = &actor.object;
        groups.entry((name, body, switches, colliders)).or_default().push(actor);
    }
    let row = |group: Vec<&Actor>| {
        let mut names: Vec<String> =
            group.iter().take(NAMES_OF_A_FOLDED_ROW).map(|actor| actor.name().to_owned()).collect();
        names.extend(
            (group.len() > names.len()).then(|| format!("{} more", group.len() - NAMES_OF_A_FOLDED_ROW)),
        );
        Row { name: abridged(names), object: group[0].object.clone() }
    };
    groups.into_values().map(row).collect()
}

/// Adds a number to rows that have the same name. One label may have several rows, such as a body and its
/// sensor, or a hero before and during a dash.
fn number_namesakes(rows: &mut [Row]) {
    let mut counts: IndexMap<String, usize> = IndexMap::new();
    for row in rows {
        let seen = counts.entry(row.name.clone()).or_default();
        *seen += 1;
        if *seen > 1 {
            row.name += &format!(" ({seen})");
            // The sentences about this row must not name the first row.
            row.object.location.label = Some(row.name.clone());
        }
    }
}

fn settings(object: &Object) -> Vec<String> {
    let flags = [
        (object.is_query, "query"),
        (object.is_sensor, "sensor"),
        (object.switches.is_enabled == Some(false), "disabled"),
        (object.has_many_groups, "each has its own group"),
    ];
    let mut words: Vec<String> = object.body.map(|body| body.word().to_owned()).into_iter().collect();
    words.extend(object.switches.shape.clone());
    words.extend(flags.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned()));
    words.extend(
        (object.raw_group != 0 && !object.has_many_groups).then(|| format!("group {}", object.raw_group)),
    );
    words
}
