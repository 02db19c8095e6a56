//! Reads each row's name and numbers, and reports every cell that it cannot.

use std::cell::RefCell;

use layers_compiler::internal::name::{self, Forms};
use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{
    DEFAULT_ENGINE, ENGINES, Engine, Filter, GroupRule, Groups, limits, low_bits,
};

use super::TableOptions;
use super::csv::Record;
use super::header::{self, COLUMNS, Header};
use crate::error::{Error, Result};
use crate::import::game::Remark;
use crate::number::{self, Constants, Names, Number};

const EMPTY_CELL_HELP: &str = "Write the number. Box2D's defaults are the category 1 and the mask 0xFFFF. \
                               Delete rows that are not filters.";
/// How many rows deep one category may be written in terms of another.
const MAX_DEPTH: usize = 8;

#[derive(Clone)]
pub struct Table {
    pub names: Vec<String>,
    pub filters: Vec<Filter>,
    /// The engine that the layer file is for.
    pub engine: &'static Engine,
    /// What a shape with no filter has, if the game may have one.
    pub unfiltered: Option<Filter>,
}

impl Table {
    /// The engine whose rule the numbers follow. A table with groups is not from one that has none.
    pub fn rule(&self) -> &'static Engine {
        if self.engine.groups == Groups::None { DEFAULT_ENGINE } else { self.engine }
    }
}

pub fn read(text: &str, options: &TableOptions, remarks: &mut Vec<Remark>) -> Result<Table> {
    let (header, body) = header::find(text, remarks)?;
    // Tables that were pasted together repeat their header.
    let records: Vec<Record> =
        body.filter(|record| record.cells != header.record.cells).take(limits::DECLARATIONS + 1).collect();
    if let Some(extra) = records.get(limits::DECLARATIONS) {
        let message =
            format!("the table has more than {} filters, the limit of a layer file", limits::DECLARATIONS);
        return Err(Error::new(message).at(&format!("row {}", extra.number)));
    }
    if records.is_empty() {
        let message = format!("there is no filter under the header in row {}", header.record.number);
        return Err(Error::new(message).help("Add one row for each kind of shape."));
    }
    let names: Vec<String> = records.iter().map(|record| name::composed(header.cell(record, 0))).collect();
    let cells = Cells {
        header: &header,
        records: &records,
        names: &names.iter().map(String::as_str).collect::<Vec<_>>(),
        constants: &options.constants,
        categories: RefCell::new(vec![None; records.len()]),
    };
    let (width, filters) = cells.filters(options.engine, remarks)?;
    let engine = options.engine.unwrap_or_else(|| narrowest_engine(width, &filters));
    // A table that is wider than the engine comes from another, whose default mask is as wide.
    let mask = if width > engine.bits { low_bits(width) } else { engine.unfiltered.mask };
    let unfiltered = (!options.every_shape_has_a_filter).then_some(Filter { mask, ..engine.unfiltered });
    let table = Table { names, filters, engine, unfiltered };
    if options.engine.is_none() && engine != DEFAULT_ENGINE {
        remarks.push(Remark::Note(format!(
            "the numbers do not fit 16 bits, so the engine is {}, where a shape with no filter has the mask \
             {mask:#X}. Choose another with --engine.",
            engine.name
        )));
    }
    if engine != table.rule() && table.filters.iter().any(|filter| filter.group != 0) {
        remarks.push(Remark::Note(format!(
            "{} has no group index, so the groups were read by Box2D's rule, and their pairs go into the \
             masks.",
            engine.name
        )));
    }
    Ok(table)
}

pub fn holds_index(engine: &Engine, rule: GroupRule, index: i32) -> bool {
    engine.has_group(rule) && i128::from(index).abs() <= engine.farthest_index(rule)
}

fn narrowest_engine(width: u32, filters: &[Filter]) -> &'static Engine {
    let holds = |engine: &&Engine| {
        let holds_group =
            |filter: &Filter| holds_index(engine, GroupRule::of_index(filter.group.into()), filter.group);
        engine.groups == Groups::Signed && engine.bits >= width && filters.iter().all(holds_group)
    };
    ENGINES.iter().filter(holds).min_by_key(|engine| engine.bits).unwrap_or(DEFAULT_ENGINE)
}

struct Cells<'c> {
    header: &'c Header,
    records: &'c [Record],
    names: &'c [&'c str],
    constants: &'c Constants,
    /// Those that were worked out, or are being worked out.
    categories: RefCell<Vec<Option<Result<Number>>>>,
}

impl Cells<'_> {
    /// The width that the categories and masks need, and each row's filter.
    fn filters(&self, engine: Option<&Engine>, remarks: &mut Vec<Remark>) -> Result<(u32, Vec<Filter>)> {
        let forms: Vec<Forms> = self.names.iter().map(|name| Forms::of(name)).collect();
        let (mut problems, mut numbers) = (Vec::new(), Vec::new());
        for (row, record) in self.records.iter().enumerate() {
            if let Err(error) = self.header.check_quotes(record) {
                problems.push((record.number, error));
                continue;
            }
            let mut keep =
                |error: Error| problems.push((record.number, error.at(&format!("row {}", record.number))));
            // Cells that are in the wrong columns would each be a further mistake.
            if self.check_length(record).map_err(&mut keep).is_ok() {
                self.check_name(row, &forms).unwrap_or_else(&mut keep);
                let cells = [self.category(row, 0), self.number(row, 2, 0), self.number(row, 3, 0)];
                numbers.push((row, cells.map(|cell| cell.map_err(&mut keep).unwrap_or_default())));
            }
        }
        let width = number::width(numbers.iter().flat_map(|(_, [category, mask, _])| [*category, *mask]));
        let mut filters = Vec::new();
        for (row, [category, mask, written]) in numbers {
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
            let [category, mask] = [category, mask].map(|number| number.bits(width).unwrap_or_default());
            filters.push(Filter { category, mask, group });
        }
        problems.sort_by_key(|(line, _)| *line);
        Error::all(problems.into_iter().map(|(_, error)| error).collect())?;
        Ok((width, filters))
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
        let category = self.number(row, 1, depth);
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
            "" if column == 3 => Ok(Number::of(0)),
            "" => Err(Error::new(format!("{name} has no {heading}")).help(EMPTY_CELL_HELP)),
            text => number::parse(
                text,
                Names { constants: self.constants, known: self.names, category: &category },
            )
            .map_err(|error| error.at(&format!("the {heading} of {name}"))),
        }
    }
}
