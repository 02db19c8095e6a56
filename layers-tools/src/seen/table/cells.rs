//! Reads each row's name and numbers, and reports every cell that it cannot.

use std::cell::RefCell;

use layers_compiler::internal::name::{self, Forms};
use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Engine, Filter, limits};

use super::csv::Record;
use super::header::{CATEGORY, COLUMNS, GROUP, Header, MASK, SENSOR, WHAT};
use crate::error::{Error, Result};
use crate::number::{self, Constants, Names, Number};
use crate::remark::Remark;
use crate::seen::model::{Kind, Place, Sighting, What};

const EMPTY_CELL_HELP: &str = "Write the number. Box2D's defaults are the category 1 and the mask 0xFFFF. \
                               Delete rows that are not filters.";
/// How many rows deep one category may be written in terms of another.
const MAX_DEPTH: usize = 8;
/// What spreadsheets call the row under a table.
const TOTALS: [&str; 8] = ["total", "totals", "grand_total", "subtotal", "sum", "summe", "합계", "合計"];

pub struct Cells<'c> {
    header: &'c Header,
    records: &'c [Record],
    names: &'c [&'c str],
    constants: &'c Constants,
    /// Those that were worked out, or are being worked out.
    categories: RefCell<Vec<Option<Result<Number>>>>,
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

    /// The width that the categories and masks need, and each row.
    pub fn kinds(
        &self,
        file: &str,
        engine: Option<&Engine>,
        remarks: &mut Vec<Remark>,
    ) -> Result<(u32, Vec<Kind>)> {
        let forms: Vec<Forms> = self.names.iter().map(|name| Forms::of(name)).collect();
        let (mut problems, mut rows) = (Vec::new(), Vec::new());
        for (row, record) in self.records.iter().enumerate() {
            let mut keep =
                |error: Error| problems.push((record.number, error.at(&format!("row {}", record.number))));
            if let Err(error) = self.header.check_quotes(record) {
                problems.push((record.number, error));
            } else if self.is_totals(row) {
                let name = quoted(self.names[row]);
                remarks.push(Remark::Note(format!(
                    "row {}, {name}, was taken as a row of totals, and left out.",
                    record.number
                )));
            // Cells that are in the wrong columns would each be a further mistake.
            } else if self.check_length(record).map_err(&mut keep).is_ok() {
                self.check_name(row, &forms).unwrap_or_else(&mut keep);
                let cells = [self.category(row, 0), self.number(row, MASK, 0), self.number(row, GROUP, 0)];
                let numbers = cells.map(|cell| cell.map_err(&mut keep).unwrap_or_default());
                let what = self.what(row).map_err(&mut keep).unwrap_or(What::Shape);
                rows.push((row, numbers, what, self.is_sensor(row).map_err(&mut keep).unwrap_or_default()));
            }
        }
        let width = number::width(rows.iter().flat_map(|(_, [category, mask, _], ..)| [*category, *mask]));
        let mut kinds = Vec::new();
        for (row, [category, mask, written], what, is_sensor) in rows {
            let (line, name) = (self.records[row].number, quoted(self.names[row]));
            let group = number::group_index(written, width, engine).unwrap_or_else(|error| {
                problems.push((line, error.at(&format!("row {line}: the group of {name}"))));
                0
            });
            if group < 0 && written.value > 0 {
                remarks.push(Remark::Note(format!(
                    "the group {} of {name} is {group} in a 16-bit index.",
                    written.value
                )));
            }
            let [category, mask] =
                [category, mask].map(|number| number.bits_for(width, engine).unwrap_or_default());
            let place = Place { file: file.to_owned(), line, ..Place::default() };
            kinds.push(Kind {
                name: self.names[row].to_owned(),
                what,
                filter: Filter { category, mask, group },
                is_sensor: is_sensor && what == What::Shape,
                run_time_group: None,
                indexes: Vec::new(),
                sightings: vec![Sighting { place, group: group.into(), ..Sighting::default() }],
            });
        }
        problems.sort_by_key(|(line, _)| *line);
        Error::all(problems.into_iter().map(|(_, error)| error).collect())?;
        Ok((width, kinds))
    }

    /// A layer may be called so too, and then has a bit that is not the sum of those above it.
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
        let cell = self.header.cell(&self.records[row], SENSOR);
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

    /// A column called `what` may also hold a description, which says nothing.
    fn what(&self, row: usize) -> Result<What> {
        let cell = self.header.cell(&self.records[row], WHAT).to_lowercase();
        match cell.as_str() {
            "query" | "ray" | "raycast" | "cast" => Ok(What::Query),
            _ if name::near_miss(&cell, &["query"]).is_some() => {
                Err(Error::new(format!("{} is neither `shape` nor `query`", quoted(&cell)))
                    .help("Did you mean `query`?"))
            }
            _ => Ok(What::Shape),
        }
    }

    fn check_length(&self, record: &Record) -> Result {
        let (cells, headings) = (record.cells.len(), self.header.record.cells.len());
        if cells <= headings {
            return Ok(());
        }
        Err(Error::new(format!("it has {cells} cells, and the header has {headings}"))
            .help("Give every column a heading, and put quotes around a cell that holds the separator."))
    }

    fn check_name(&self, row: usize, forms: &[Forms]) -> Result {
        let name = self.names[row];
        let too_long = (name.chars().count() > limits::NAME_CHARS).then_some("is too long");
        if let Some(reason) = too_long.or_else(|| name::why_invalid(name)) {
            let shown = if name.is_empty() { String::new() } else { quoted(name) + " " };
            return Err(Error::new(format!("the name {shown}{reason}")).help(format!(
                "Give each row a name of up to {} characters that starts with a letter, a digit or `_`. \
                 Delete rows that are not filters.",
                limits::NAME_CHARS
            )));
        }
        let Some(first) = (0..row).find(|&other| forms[row].clash(&forms[other]).is_some()) else {
            return Ok(());
        };
        let (other, line) = (quoted(self.names[first]), self.records[first].number);
        Err(Error::new(format!("{} counts as the same name as {other} in row {line}", quoted(name)))
            .help("Rename one of them, or delete it. Letter case and punctuation do not tell names apart."))
    }

    fn category(&self, row: usize, depth: usize) -> Result<Number> {
        if let Some(known) = self.categories.borrow()[row].clone() {
            return known;
        }
        self.categories.borrow_mut()[row] = Some(Err(Error::new("")));
        let category = self.number(row, CATEGORY, depth);
        self.categories.borrow_mut()[row] = Some(category.clone());
        category
    }

    fn number(&self, row: usize, column: usize, depth: usize) -> Result<Number> {
        let (name, heading) = (quoted(self.names[row]), COLUMNS[column][0]);
        let category = |other: usize| {
            let known = (depth < MAX_DEPTH).then(|| self.category(other, depth + 1).ok()).flatten();
            known.ok_or_else(|| {
                Error::new(format!(
                    "it needs the category of {}, which cannot be worked out",
                    quoted(self.names[other])
                ))
                .help(
                    "Write that category as a number. If the game's source defines it, name that file with \
                     --constants.",
                )
            })
        };
        match self.header.cell(&self.records[row], column) {
            "" if column == GROUP => Ok(Number::of(0)),
            // Most engines' casts have only a mask.
            "" if column == CATEGORY && matches!(self.what(row), Ok(What::Query)) => Ok(Number::of(-1)),
            "" => Err(Error::new(format!("{name} has no {heading}")).help(EMPTY_CELL_HELP)),
            text => number::parse(
                text,
                Names { constants: self.constants, known: self.names, category: &category },
            )
            .map_err(|error| error.at(&format!("the {heading} of {name}"))),
        }
    }
}
