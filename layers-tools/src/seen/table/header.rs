//! Finds a table's header, and which column is which.

use layers_compiler::internal::name;
use layers_compiler::internal::prose::{list, quoted};

use super::csv::{Record, records};
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;

/// Each column's headings, in lower case and without punctuation. The first is its usual one.
pub const COLUMNS: [&[&str]; 6] = [
    &["name", "layer", "layername"],
    &[
        "category",
        "categorybits",
        "filtercategorybits",
        "categories",
        "memberships",
        "collisioncategory",
        "collisionfiltergroup",
        "mcollisionfiltergroup",
    ],
    &["mask", "maskbits", "filtermaskbits", "collisionmask", "collisionfiltermask", "mcollisionfiltermask"],
    &["group", "groupindex", "filtergroupindex"],
    &["sensor", "issensor", "trigger", "istrigger"],
    &["what"],
];
pub const NAME: usize = 0;
pub const CATEGORY: usize = 1;
pub const MASK: usize = 2;
pub const GROUP: usize = 3;
pub const SENSOR: usize = 4;
pub const WHAT: usize = 5;
const HEADER_HELP: &str = "The table needs a header row with the columns name, category and mask, and optionally group, sensor and what. What Bullet, Jolt and cannon-es call a group is the category.";

pub struct Header {
    pub record: Record,
    delimiter: u8,
    /// Where each of [`COLUMNS`] is.
    columns: [Option<usize>; COLUMNS.len()],
}

impl Header {
    /// The cell of `record` in one of [`COLUMNS`].
    pub fn cell<'r>(&self, record: &'r Record, column: usize) -> &'r str {
        self.columns[column].and_then(|position| record.cells.get(position)).map_or("", String::as_str)
    }

    pub fn has(&self, column: usize) -> bool {
        self.columns[column].is_some()
    }

    fn looks_like_a_filter(&self, record: &Record) -> bool {
        let is_code = |cell: &str| {
            cell.contains(['|', '~'])
                || cell.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '('))
                || (!cell.is_empty()
                    && cell.chars().all(|c| c.is_ascii_uppercase() || matches!(c, '_' | '.')))
        };
        [CATEGORY, MASK].into_iter().all(|column| is_code(self.cell(record, column)))
    }

    /// Refuses a row whose quote has taken in the rows after it.
    pub fn check_quotes(&self, record: &Record) -> Result {
        let holds_a_filter = |cell: &String| {
            let later_lines = cell.split_once('\n').map_or("", |(_, rest)| rest);
            !later_lines.is_empty()
                && records(later_lines, self.delimiter).any(|row| self.looks_like_a_filter(&row))
        };
        if record.has_open_quote || record.cells.iter().any(holds_a_filter) {
            Err(open_quote(record))
        } else {
            Ok(())
        }
    }
}

fn open_quote(record: &Record) -> Error {
    Error::new("a cell opens a quote and does not close it, so it would take in the rows after it")
        .help("End the cell with a quote too, or delete the first one. Inside quotes, write a quote twice.")
        .at(&format!("row {}", record.number))
}

fn column_of(heading: &str) -> Option<usize> {
    let plain: String =
        heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    COLUMNS.iter().position(|headings| headings.contains(&plain.as_str()))
}

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// Whether a row has two of the headings, and so is meant as a header.
pub fn has_header(text: &str) -> bool {
    let is_one = |record: Record| record.cells.iter().filter_map(|cell| column_of(cell)).count() >= 2;
    DELIMITERS.into_iter().any(|delimiter| records(text, delimiter).any(is_one))
}

/// The first row that has the three needed headings under some delimiter, and the rows after it.
pub fn find<'t>(
    text: &'t str,
    remarks: &mut Vec<Remark>,
) -> Result<(Header, impl Iterator<Item = Record> + use<'t>)> {
    let mut nearest: Option<(Vec<usize>, usize)> = None;
    for delimiter in DELIMITERS {
        let mut rows = records(text, delimiter);
        while let Some(record) = rows.next() {
            let present: Vec<usize> = record.cells.iter().filter_map(|cell| column_of(cell)).collect();
            let missing: Vec<usize> = (NAME..=MASK).filter(|column| !present.contains(column)).collect();
            if missing.is_empty() {
                let header = Header { columns: columns(&record, remarks)?, record, delimiter };
                header.check_quotes(&header.record)?;
                refuse_filters_above(&header, records(text, delimiter))?;
                return Ok((header, rows));
            }
            if missing.len() < nearest.as_ref().map_or(3, |(fewest, _)| fewest.len()) {
                nearest = Some((missing, record.number));
            }
        }
    }
    if let Some(record) = records(text, b',').find(|record| record.has_open_quote) {
        return Err(open_quote(&record));
    }
    let message = match nearest {
        Some((missing, number)) => format!(
            "row {number}: the header has no {} column",
            list(missing.iter().map(|&column| quoted(COLUMNS[column][0])), "or")
        ),
        None if text.trim().is_empty() => {
            return Err(Error::of(ErrorKind::Empty, "this file is empty").help(HEADER_HELP));
        }
        None => "found no header row".to_owned(),
    };
    Err(Error::new(message).help(HEADER_HELP))
}

/// Rows above the header are skipped as a title, which would lose filters that sorting put there.
fn refuse_filters_above(header: &Header, records: impl Iterator<Item = Record>) -> Result {
    match records
        .take_while(|record| record.number < header.record.number)
        .find(|record| header.looks_like_a_filter(record))
    {
        Some(stray) => Err(Error::new(format!(
            "row {} looks like a filter, but the header is in row {}",
            stray.number, header.record.number
        ))
        .help("Move the header above all filters.")),
        None => Ok(()),
    }
}

fn columns(header: &Record, remarks: &mut Vec<Remark>) -> Result<[Option<usize>; COLUMNS.len()]> {
    let error = |message: String, help: &str| {
        Err(Error::new(message).help(help).at(&format!("row {}", header.number)))
    };
    let mut columns = [None; COLUMNS.len()];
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
                return error(message, "Delete or rename one of them.");
            }
            None if !heading.is_empty() => unread.push(heading),
            _ => {}
        }
    }
    // Skipping a misspelled group column would change the behaviour in silence.
    let is_like_group = |heading: &&&String| {
        heading.to_lowercase().contains("group") || name::near_miss(heading, COLUMNS[GROUP]).is_some()
    };
    if let Some(heading) = unread.iter().find(is_like_group).filter(|_| columns[GROUP].is_none()) {
        return error(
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
