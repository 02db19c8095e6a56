//! Reads the CSV as people save it.

use layers_compiler::internal::Filter;
use layers_compiler::internal::limits;
use layers_compiler::internal::name::{self, Forms};
use layers_compiler::internal::prose::{list, quoted};

use crate::import::game::Remark;
use crate::number;
use crate::refusal::{Refusal, Result};

pub struct Table {
    pub names: Vec<String>,
    pub filters: Vec<Filter>,
    /// 16, 32 or 64: what the categories and masks need.
    pub width: u32,
}

/// Each column's headings, in lower case and without punctuation. The first is its usual one.
const COLUMNS: [&[&str]; 4] = [
    &["name", "layer", "layername"],
    &["category", "categorybits", "filtercategorybits", "categories", "memberships"],
    &["mask", "maskbits", "filtermaskbits"],
    &["group", "groupindex", "filtergroupindex"],
];
const HEADER_HELP: &str =
    "The table needs a header row with the columns name, category and mask, and optionally group.";

const EMPTY_CELL_HELP: &str = "Write the number. Box2D's defaults are the category 1 and the mask 0xFFFF. \
                               Delete rows that are not filters.";

/// A row that is not empty.
struct Record {
    number: usize,
    cells: Vec<String>,
}

pub fn read(text: &str, remarks: &mut Vec<Remark>) -> Result<Table> {
    let (header, body) = find_header(text)?;
    let columns = columns(&header, remarks)?;
    let mut rows: Vec<(usize, String, Forms, [i128; 3])> = Vec::new();
    // Tables that were pasted together repeat their header.
    for record in body.filter(|record| record.cells != header.cells) {
        let place = format!("row {}", record.number);
        if rows.len() == limits::DECLARATIONS {
            return Err(Refusal::new(format!(
                "the table has more than {} filters, the limit of a layer file",
                limits::DECLARATIONS
            ))
            .at(&place));
        }
        let (name, values) = row(&record, &header, columns).map_err(|refusal| refusal.at(&place))?;
        let forms = Forms::of(&name);
        if let Some((number, first, ..)) = rows.iter().find(|(_, _, other, _)| forms.clash(other).is_some()) {
            let message =
                format!("{} counts as the same name as {} in row {number}", quoted(&name), quoted(first));
            return Err(Refusal::new(message)
                .help(
                    "Rename one of them, or delete it. Letter case and punctuation do not tell names apart.",
                )
                .at(&place));
        }
        rows.push((record.number, name, forms, values));
    }
    if rows.is_empty() {
        return Err(Refusal::new(format!("there is no filter under the header in row {}", header.number))
            .help("Add one row for each kind of shape."));
    }
    let width = number::width(rows.iter().flat_map(|(.., [category, mask, _])| [*category, *mask]));
    let bits = |value| number::bits(value, width).unwrap_or_default();
    let filters = rows
        .iter()
        .map(|&(.., [category, mask, group])| Filter {
            category: bits(category),
            mask: bits(mask),
            group: group as i32,
        })
        .collect();
    Ok(Table { names: rows.into_iter().map(|(_, name, ..)| name).collect(), filters, width })
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Text in memory with rows of any length leaves the reader nothing to fail on.
    let records = reader.into_records().map_while(std::result::Result::ok).map(|record| {
        // The position is that of any empty lines before the record.
        let (line, byte) =
            record.position().map_or((1, 0), |position| (position.line() as usize, position.byte() as usize));
        let skipped =
            text.as_bytes()[byte.min(text.len())..].iter().take_while(|&&byte| byte == b'\n').count();
        let mut cells: Vec<String> = record.iter().map(tidy).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Record { number: line + skipped, cells }
    });
    records.filter(|record| !record.cells.is_empty())
}

fn tidy(cell: &str) -> String {
    let trimmed = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    // The reader keeps quotes that come after a space, as in `a, "b"`.
    let unquoted =
        trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| !cell.starts_with('"'));
    unquoted.unwrap_or(trimmed).to_owned()
}

fn column_of(heading: &str) -> Option<usize> {
    let plain: String =
        heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    COLUMNS.iter().position(|headings| headings.contains(&plain.as_str()))
}

/// The first row that has the three needed headings under some delimiter, and the rows after it.
fn find_header(text: &str) -> Result<(Record, impl Iterator<Item = Record>)> {
    let mut nearest: Option<(Vec<usize>, usize)> = None;
    for delimiter in [b',', b';', b'\t', b'|'] {
        let mut rows = records(text, delimiter);
        while let Some(record) = rows.next() {
            let present: Vec<usize> = record.cells.iter().filter_map(|cell| column_of(cell)).collect();
            let missing: Vec<usize> = (0..3).filter(|column| !present.contains(column)).collect();
            if missing.is_empty() {
                refuse_filters_above(&record, records(text, delimiter))?;
                return Ok((record, rows));
            }
            if missing.len() < nearest.as_ref().map_or(3, |(fewest, _)| fewest.len()) {
                nearest = Some((missing, record.number));
            }
        }
    }
    let message = match nearest {
        Some((missing, number)) => format!(
            "row {number}: the header has no {} column",
            list(missing.iter().map(|&column| quoted(COLUMNS[column][0])), "or")
        ),
        None if text.trim().is_empty() => "this file is empty".to_owned(),
        None => "found no header row".to_owned(),
    };
    Err(Refusal::new(message).help(HEADER_HELP))
}

/// Rows above the header are skipped as a title, which would lose filters that sorting put there.
fn refuse_filters_above(header: &Record, records: impl Iterator<Item = Record>) -> Result {
    let is_filter = |record: &Record| {
        let cells = header.cells.iter().zip(&record.cells);
        cells
            .filter(|(heading, cell)| {
                matches!(column_of(heading), Some(1 | 2)) && number::parse(cell).is_ok()
            })
            .count()
            > 1
    };
    match records.take_while(|record| record.number < header.number).find(is_filter) {
        Some(stray) => Err(Refusal::new(format!(
            "row {} looks like a filter, but the header is in row {}",
            stray.number, header.number
        ))
        .help("Move the header above all filters.")),
        None => Ok(()),
    }
}

/// Where each of [`COLUMNS`] is.
fn columns(header: &Record, remarks: &mut Vec<Remark>) -> Result<[Option<usize>; 4]> {
    let refusal = |message: String, help: &str| {
        Err(Refusal::new(message).help(help).at(&format!("row {}", header.number)))
    };
    let mut columns = [None; 4];
    let mut unread = Vec::new();
    for (position, heading) in header.cells.iter().enumerate() {
        match column_of(heading).map(|column| (column, columns[column].replace(position))) {
            Some((column, Some(first))) => {
                let message = format!(
                    "{} and {} are both the {} column",
                    quoted(&header.cells[first]),
                    quoted(heading),
                    COLUMNS[column][0]
                );
                return refusal(message, "Delete or rename one of them.");
            }
            None if !heading.is_empty() => unread.push(heading),
            _ => {}
        }
    }
    // Skipping a misspelled group column would change the behaviour in silence.
    let is_like_group = |heading: &&&String| {
        heading.to_lowercase().contains("group")
            || name::near_miss(heading, COLUMNS[3].iter().copied()).is_some()
    };
    if let Some(heading) = unread.iter().find(is_like_group).filter(|_| columns[3].is_none()) {
        return refusal(
            format!("the column {} may or may not be the group index", quoted(heading)),
            "Call it `group` if it is. If not, delete it.",
        );
    }
    if !unread.is_empty() {
        remarks.push(Remark::Note(format!(
            "columns that were not read: {}.",
            list(unread.iter().take(20).map(|heading| quoted(heading)), "and")
        )));
    }
    Ok(columns)
}

fn row(record: &Record, header: &Record, columns: [Option<usize>; 4]) -> Result<(String, [i128; 3])> {
    if record.cells.len() > header.cells.len() {
        let message =
            format!("it has {} cells, and the header has {}", record.cells.len(), header.cells.len());
        return Err(Refusal::new(message)
            .help("Give every column a heading, and put quotes around a cell that holds the separator."));
    }
    let cell = |column: usize| {
        columns[column].and_then(|position| record.cells.get(position)).map_or("", String::as_str)
    };
    let name = name::composed(cell(0));
    let too_long = (name.chars().count() > limits::NAME_CHARS).then_some("is too long");
    if let Some(flaw) = too_long.or_else(|| name::flaw(&name)) {
        let help = format!(
            "Give each row a name of up to {} characters that starts with a letter, a digit or `_`. Delete \
             rows that are not filters.",
            limits::NAME_CHARS
        );
        return Err(Refusal::new(if name.is_empty() {
            "the name is empty".to_owned()
        } else {
            format!("the name {} {flaw}", quoted(&name))
        })
        .help(help));
    }
    let value = |column: usize| {
        let (name, heading) = (quoted(&name), COLUMNS[column][0]);
        match cell(column) {
            "" if column == 3 => Ok(0),
            "" => Err(Refusal::new(format!("{name} has no {heading}")).help(EMPTY_CELL_HELP)),
            text => number::parse(text).map_err(|refusal| refusal.at(&format!("the {heading} of {name}"))),
        }
    };
    let values = [value(1)?, value(2)?, value(3)?];
    if i32::try_from(values[2]).is_err() {
        return Err(Refusal::new(format!("the group of {} does not fit in 32 signed bits", quoted(&name)))
            .help("Write a negative group with its minus sign, like -1."));
    }
    Ok((name, values))
}
