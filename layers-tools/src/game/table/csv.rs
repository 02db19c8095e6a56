//! Splits CSV text into rows, as people save it.

/// A row that is not empty.
pub struct Record {
    pub number: usize,
    pub cells: Vec<String>,
    /// Whether a quote in this row is not closed, and so includes later rows.
    pub has_open_quote: bool,
}

pub fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let records = std::iter::from_fn(move || {
        let start = reader.position().clone();
        // The reader cannot fail here, because the text is in memory and rows may have any length.
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let raw = &text.as_bytes()[start.byte() as usize..reader.position().byte() as usize];
        let empty_lines = raw.iter().take_while(|&&byte| byte == b'\n').count();
        let mut cells: Vec<String> = record.iter().map(tidy).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let has_open_quote = has_open_quote(&raw[empty_lines..], delimiter);
        Some(Record { number: start.line() as usize + empty_lines, cells, has_open_quote })
    });
    records.filter(|record| record.has_open_quote || !record.cells.is_empty())
}

/// The CSV reader continues a quoted cell until the next quote, even many rows later, or until the end of the
/// file.
fn has_open_quote(mut rest: &[u8], delimiter: u8) -> bool {
    loop {
        if let Some(quoted) = rest.strip_prefix(b"\"") {
            let mut end = 0;
            while !matches!(quoted[end..], [] | [b'"']) && (quoted[end] != b'"' || quoted[end + 1] == b'"') {
                end += if quoted[end] == b'"' { 2 } else { 1 };
            }
            let Some(after) = quoted.get(end + 1..) else { return true };
            let ends_the_cell = after.trim_ascii_start().first().is_none_or(|&byte| byte == delimiter)
                || after[0] == delimiter;
            if quoted[..end].contains(&b'\n') && !ends_the_cell {
                return true;
            }
            rest = after;
        }
        let Some(next) = rest.iter().position(|&byte| byte == delimiter) else { return false };
        rest = &rest[next + 1..];
    }
}

fn tidy(cell: &str) -> String {
    let trimmed = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    // The reader keeps quotes that come after a space, as in `a, "b"`.
    let unquoted = if cell.starts_with('"') {
        None
    } else {
        trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
    };
    unquoted.unwrap_or(trimmed).to_owned()
}
