//! Finds a table's header, and which column is which.

use std::sync::LazyLock;

use indexmap::IndexMap;
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{ENGINES, FilterField, name};

use super::csv::{Record, records};
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Name,
    Category,
    Mask,
    Group,
    Sensor,
    What,
}

impl Column {
    const ALL: [Self; 6] = [Self::Name, Self::Category, Self::Mask, Self::Group, Self::Sensor, Self::What];
    const REQUIRED: [Self; 3] = [Self::Name, Self::Category, Self::Mask];

    pub fn usual_heading(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Category => "category",
            Self::Mask => "mask",
            Self::Group => "group",
            Self::Sensor => "sensor",
            Self::What => "what",
        }
    }

    /// Other headings for this column. For a field of the filter, these are the names that the engines use.
    fn other_headings(self) -> Vec<&'static str> {
        let in_engines = |field| ENGINES.iter().flat_map(|engine| engine.field_names(field)).collect();
        match self {
            Self::Name => vec!["layer", "layerName"],
            Self::Category => in_engines(FilterField::Category),
            Self::Mask => in_engines(FilterField::Mask),
            Self::Group => in_engines(FilterField::Group),
            Self::Sensor => vec!["isSensor", "trigger", "isTrigger"],
            Self::What => Vec::new(),
        }
    }

    fn of(heading: &str) -> Option<Self> {
        COLUMNS_BY_HEADING.get(&plain(heading)).copied()
    }
}

static COLUMNS_BY_HEADING: LazyLock<IndexMap<String, Column>> = LazyLock::new(|| {
    let mut columns = IndexMap::new();
    for column in Column::ALL {
        columns.extend(column.other_headings().into_iter().map(|heading| (plain(heading), column)));
    }
    // These headings have priority, because Jolt calls its category `group`.
    columns.extend(Column::ALL.map(|column| (column.usual_heading().to_owned(), column)));
    columns
});

/// In lower case, and without punctuation.
fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Where each [`Column`] is.
type Positions = [Option<usize>; Column::ALL.len()];

const HEADER_HELP: &str = "The table needs a header row with the columns `name`, `category` and `mask`. \
    The columns `group`, `sensor` and `what` are optional. Bullet, Jolt and cannon-es call the category a \
    group: put that value under `category`.";

pub struct Header {
    pub record: Record,
    delimiter: u8,
    positions: Positions,
}

impl Header {
    pub fn cell<'r>(&self, record: &'r Record, column: Column) -> &'r str {
        self.positions[column as usize]
            .and_then(|position| record.cells.get(position))
            .map_or("", String::as_str)
    }

    pub fn has(&self, column: Column) -> bool {
        self.positions[column as usize].is_some()
    }

    fn looks_like_a_filter(&self, record: &Record) -> bool {
        let is_code = |cell: &str| {
            cell.contains(['|', '~'])
                || cell.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '('))
                || (!cell.is_empty()
                    && cell.chars().all(|c| c.is_ascii_uppercase() || matches!(c, '_' | '.')))
        };
        [Column::Category, Column::Mask].into_iter().all(|column| is_code(self.cell(record, column)))
    }

    /// Refuses a row with an unclosed quote, which would include the rows after it.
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
    Error::new("a cell opens a quote and does not close it, so the cell would include the rows after it")
        .help(
            "End the cell with a quote too, or delete the opening quote. To have a quote inside quotes, \
             write it twice.",
        )
        .at(&format!("row {}", record.number))
}

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// Whether a row has two of the headings, and so is meant as a header.
pub fn has_header(text: &str) -> bool {
    let is_one = |record: Record| record.cells.iter().filter_map(|cell| Column::of(cell)).count() >= 2;
    DELIMITERS.into_iter().any(|delimiter| records(text, delimiter).any(is_one))
}

/// A row that has only some of the required headings.
struct PartialHeader {
    row: usize,
    missing: Vec<Column>,
}

fn missing_columns(record: &Record) -> Vec<Column> {
    let present: Vec<Column> = record.cells.iter().filter_map(|cell| Column::of(cell)).collect();
    Column::REQUIRED.into_iter().filter(|column| !present.contains(column)).collect()
}

/// The first row that has the three needed headings under some delimiter, and the rows after it.
pub fn find<'t>(
    text: &'t str,
    remarks: &mut Vec<Remark>,
) -> Result<(Header, impl Iterator<Item = Record> + use<'t>)> {
    let mut nearest: Option<PartialHeader> = None;
    for delimiter in DELIMITERS {
        let mut rows = records(text, delimiter);
        while let Some(record) = rows.next() {
            let missing = missing_columns(&record);
            if missing.is_empty() {
                let header = Header { positions: positions(&record, remarks)?, record, delimiter };
                header.check_quotes(&header.record)?;
                refuse_filters_above(&header, records(text, delimiter))?;
                return Ok((header, rows));
            }
            if missing.len() < nearest.as_ref().map_or(Column::REQUIRED.len(), |best| best.missing.len()) {
                nearest = Some(PartialHeader { row: record.number, missing });
            }
        }
    }
    if let Some(record) = records(text, b',').find(|record| record.has_open_quote) {
        return Err(open_quote(&record));
    }
    let message = match nearest {
        Some(PartialHeader { row, missing }) => format!(
            "row {row}: the header has no {} column",
            list(missing.iter().map(|column| quoted(column.usual_heading())), "or")
        ),
        None if text.trim().is_empty() => {
            return Err(Error::of(ErrorKind::Empty, "this file is empty").help(HEADER_HELP));
        }
        None => "found no header row".to_owned(),
    };
    Err(Error::new(message).help(HEADER_HELP))
}

/// Rows above the header are skipped as a title. If sorting has moved filters there, they would be lost, so
/// that is an error.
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

fn positions(header: &Record, remarks: &mut Vec<Remark>) -> Result<Positions> {
    let row = format!("row {}", header.number);
    let mut positions = Positions::default();
    let mut unread = Vec::new();
    for (position, heading) in header.cells.iter().enumerate().filter(|(_, heading)| !heading.is_empty()) {
        let Some(column) = Column::of(heading) else {
            unread.push(heading);
            continue;
        };
        if let Some(first) = positions[column as usize].replace(position) {
            let message = format!(
                "{} and {} are both the {} column",
                quoted(&header.cells[first]),
                quoted(heading),
                column.usual_heading()
            );
            return Err(Error::new(message).help("Delete or rename one of the two columns.").at(&row));
        }
    }
    // To skip a misspelt group column would change the behaviour without a message.
    if positions[Column::Group as usize].is_none()
        && let Some(heading) = unread.iter().find(|heading| looks_like_group(heading))
    {
        let message = format!("it is unclear whether the column {} is the group index", quoted(heading));
        return Err(Error::new(message)
            .help("If the column is the group index, call it `group`. If not, delete the column.")
            .at(&row));
    }
    if !unread.is_empty() {
        let headings = list(unread.iter().take(20).map(|heading| quoted(heading)), "and");
        remarks.push(Remark::Note(format!("columns that were not read: {headings}.")));
    }
    Ok(positions)
}

fn looks_like_group(heading: &str) -> bool {
    heading.to_lowercase().contains("group")
        || name::near_miss(heading, &Column::Group.other_headings()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_may_be_the_name_of_an_engines_field() {
        for heading in ["filter.categoryBits", "Categories", "memberships", "m_collisionFilterGroup"] {
            assert_eq!(Column::of(heading), Some(Column::Category), "{heading}");
        }
        assert_eq!(Column::of("collisionMask"), Some(Column::Mask));
        assert_eq!(Column::of("Group"), Some(Column::Group));
    }
}
