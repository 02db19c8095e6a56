//! Reads the name and the numbers of each row, and reports every cell that cannot be read.

use std::cell::RefCell;

use layers_compiler::internal::name::{self, Forms};
use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Engine, Filter, limits};

use super::csv::Record;
use super::header::{Column, Header};
use crate::error::{Error, Result};
use crate::game::{Location, Object};
use crate::number::{self, Constants, Names, Number};
use crate::remark::Remark;

const EMPTY_CELL_HELP: &str = "Write the number. Box2D's defaults are the category 1 and the mask 0xFFFF. \
                               Delete rows that are not filters.";
/// A category may refer to the category of another row. This is the longest allowed chain of such references.
const MAX_DEPTH: usize = 8;
/// The names that spreadsheets give to a row of totals.
const TOTALS: [&str; 8] = ["total", "totals", "grand_total", "subtotal", "sum", "summe", "합계", "合計"];

pub struct Cells<'c> {
    header: &'c Header,
    records: &'c [Record],
    names: &'c [&'c str],
    constants: &'c Constants,
    /// The categories that have been computed, or are being computed.
    categories: RefCell<Vec<Option<Result<Number>>>>,
}

pub struct Objects {
    /// The width that the categories and masks need.
    pub width: u32,
    pub objects: Vec<Object>,
}

/// A row's values, before the width of the table's numbers is known.
struct Row<'c> {
    name: &'c str,
    line: usize,
    category: Number,
    mask: Number,
    group: Number,
    is_query: bool,
    is_sensor: bool,
}

impl Row<'_> {
    fn group_index(&self, width: u32, engine: Option<&Engine>, remarks: &mut Vec<Remark>) -> Result<i32> {
        let name = quoted(self.name);
        let index = number::group_index(self.group, width, engine)
            .map_err(|error| error.at(&format!("the group of {name}")))?;
        if index < 0 && self.group.value > 0 {
            remarks.push(Remark::Note(format!(
                "the group {} of {name} is {index} in a 16-bit index.",
                self.group.value
            )));
        }
        Ok(index)
    }
}

/// Errors, each with the number of its row.
#[derive(Default)]
struct Mistakes(Vec<(usize, Error)>);

impl Mistakes {
    fn add(&mut self, line: usize, error: Error) {
        self.0.push((line, error.at(&format!("row {line}"))));
    }

    /// Keeps the error and gives a default value, so that the other cells can be checked too.
    fn or_default<T: Default>(&mut self, line: usize, result: Result<T>) -> T {
        result.map_err(|error| self.add(line, error)).unwrap_or_default()
    }

    fn into_result(mut self) -> Result {
        self.0.sort_by_key(|(line, _)| *line);
        Error::all(self.0.into_iter().map(|(_, error)| error).collect())
    }
}

impl<'c> Cells<'c> {
    pub fn new(
        header: &'c Header,
        records: &'c [Record],
        names: &'c [&'c str],
        constants: &'c Constants,
    ) -> Self {
        Self { header, records, names, constants, categories: RefCell::new(vec![None; records.len()]) }
    }

    /// Fails with the mistakes of all rows.
    pub fn objects(&self, file: &str, engine: Option<&Engine>, remarks: &mut Vec<Remark>) -> Result<Objects> {
        let forms: Vec<Forms> = self.names.iter().map(|name| Forms::of(name)).collect();
        let mut mistakes = Mistakes::default();
        let mut rows = Vec::new();
        for (row, record) in self.records.iter().enumerate() {
            if let Err(error) = self.header.check_quotes(record) {
                mistakes.0.push((record.number, error));
            } else if self.is_totals(row) {
                let name = quoted(self.names[row]);
                remarks.push(Remark::Note(format!(
                    "row {}, {name}, looks like a row of totals, so it was left out.",
                    record.number
                )));
            } else if let Err(error) = self.check_length(record) {
                // The cells are in the wrong columns, so checking them would only give more errors.
                mistakes.add(record.number, error);
            } else {
                mistakes.or_default(record.number, self.check_name(row, &forms));
                rows.push(self.row(row, &mut mistakes));
            }
        }
        let width = number::width(rows.iter().flat_map(|row| [row.category, row.mask]));
        let mut objects = Vec::new();
        for row in rows {
            let group = mistakes.or_default(row.line, row.group_index(width, engine, remarks));
            let [category, mask] =
                [row.category, row.mask].map(|bits| bits.bits_for(width, engine).unwrap_or_default());
            objects.push(Object {
                name: row.name.to_owned(),
                is_query: row.is_query,
                filter: Filter { category, mask, group },
                raw_group: group.into(),
                is_sensor: row.is_sensor && !row.is_query,
                location: Location::new(file, row.line),
                ..Object::default()
            });
        }
        mistakes.into_result()?;
        Ok(Objects { width, objects })
    }

    fn row(&self, row: usize, mistakes: &mut Mistakes) -> Row<'c> {
        let line = self.records[row].number;
        Row {
            name: self.names[row],
            line,
            category: mistakes.or_default(line, self.category(row, 0)),
            mask: mistakes.or_default(line, self.number(row, Column::Mask, 0)),
            group: mistakes.or_default(line, self.number(row, Column::Group, 0)),
            is_query: mistakes.or_default(line, self.is_query(row)),
            is_sensor: mistakes.or_default(line, self.is_sensor(row)),
        }
    }

    /// A real layer may be called `total` too. Its category is then not the sum of the categories above it.
    fn is_totals(&self, row: usize) -> bool {
        let is_a_layer = |own: Number| {
            let above: i128 =
                (0..row).filter_map(|other| self.category(other, 0).ok()).map(|it| it.value).sum();
            own.value.count_ones() == 1 && own.value != above
        };
        let name = name::lookup_key(self.names[row].trim_end_matches(':'));
        TOTALS.contains(&name.as_str()) && !self.category(row, 0).is_ok_and(is_a_layer)
    }

    fn is_sensor(&self, row: usize) -> Result<bool> {
        let cell = self.header.cell(&self.records[row], Column::Sensor);
        match cell.to_lowercase().as_str() {
            "true" | "yes" | "y" | "1" | "x" | "✓" | "sensor" | "trigger" => Ok(true),
            "" | "false" | "no" | "n" | "0" | "-" => Ok(false),
            _ => Err(Error::new(format!(
                "{} does not say whether {} is a sensor",
                quoted(cell),
                quoted(self.names[row])
            ))
            .help("Write yes or no.")),
        }
    }

    /// A column called `what` may also contain a description, which is ignored.
    fn is_query(&self, row: usize) -> Result<bool> {
        let cell = self.header.cell(&self.records[row], Column::What).to_lowercase();
        match cell.as_str() {
            "query" | "ray" | "raycast" | "cast" => Ok(true),
            _ if name::near_miss(&cell, &["query"]).is_some() => {
                Err(Error::new(format!("{} is neither `shape` nor `query`", quoted(&cell)))
                    .help("Did you mean `query`?"))
            }
            _ => Ok(false),
        }
    }

    fn check_length(&self, record: &Record) -> Result {
        let cells = record.cells.len();
        let headings = self.header.record.cells.len();
        if cells <= headings {
            return Ok(());
        }
        Err(Error::new(format!("it has {cells} cells, and the header has {headings}"))
            .help("Give every column a heading, and put quotes around a cell that contains the separator."))
    }

    fn check_name(&self, row: usize, forms: &[Forms]) -> Result {
        let name = self.names[row];
        let too_long = (name.chars().count() > limits::NAME_CHARS).then_some("is too long");
        if let Some(reason) = too_long.or_else(|| name::why_invalid(name)) {
            let shown = if name.is_empty() { String::new() } else { quoted(name) + " " };
            return Err(Error::new(format!("the name {shown}{reason}")).help(format!(
                "Give each row a name of up to {} characters. The name must start with a letter, a digit \
                 or `_`. Delete rows that are not filters.",
                limits::NAME_CHARS
            )));
        }
        let Some(first) = (0..row).find(|&other| forms[row].clash(&forms[other]).is_some()) else {
            return Ok(());
        };
        let other = quoted(self.names[first]);
        let line = self.records[first].number;
        Err(Error::new(format!("{} counts as the same name as {other} in row {line}", quoted(name))).help(
            "Rename or delete one of the two rows. Names are compared without letter case and punctuation.",
        ))
    }

    fn category(&self, row: usize, depth: usize) -> Result<Number> {
        if let Some(known) = self.categories.borrow()[row].clone() {
            return known;
        }
        self.categories.borrow_mut()[row] = Some(Err(Error::new("")));
        let category = self.number(row, Column::Category, depth);
        self.categories.borrow_mut()[row] = Some(category.clone());
        category
    }

    fn number(&self, row: usize, column: Column, depth: usize) -> Result<Number> {
        let name = quoted(self.names[row]);
        let heading = column.usual_heading();
        let category = |other: usize| {
            let known = if depth < MAX_DEPTH { self.category(other, depth + 1).ok() } else { None };
            known.ok_or_else(|| {
                Error::new(format!(
                    "it needs the category of {}, which cannot be calculated",
                    quoted(self.names[other])
                ))
                .help(
                    "Write that category as a number. If the game's source code defines the category, give \
                     that file to --constants.",
                )
            })
        };
        match self.header.cell(&self.records[row], column) {
            "" if column == Column::Group => Ok(Number::of(0)),
            // Most engines' casts have only a mask.
            "" if column == Column::Category && matches!(self.is_query(row), Ok(true)) => Ok(Number::of(-1)),
            "" => Err(Error::new(format!("{name} has no {heading}")).help(EMPTY_CELL_HELP)),
            text => number::parse(
                text,
                Names { constants: self.constants, known: self.names, category: &category },
            )
            .map_err(|error| error.at(&format!("the {heading} of {name}"))),
        }
    }
}
