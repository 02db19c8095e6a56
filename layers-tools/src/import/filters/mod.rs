//! Imports a table of categories, masks and groups.

mod audit;
mod csv;
mod header;
mod plan;
mod states;
mod table;

use layers_compiler::internal::{Engine, decode};

use super::game::{Game, Remark};
use crate::error::{Error, Result, text_of};
use crate::number::Constants;

#[derive(Default)]
pub struct TableOptions {
    /// The engine whose rule the table follows, and that the layer file is for.
    pub engine: Option<&'static Engine>,
    pub constants: Constants,
    pub every_shape_has_a_filter: bool,
}

pub fn filters(bytes: &[u8], options: &TableOptions, remarks: &mut Vec<Remark>) -> Result<Game> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Error::new("this is a spreadsheet workbook, not CSV text")
            .help("In the spreadsheet, use Save As and choose CSV UTF-8."));
    }
    let table = table::read(&text_of(decode(bytes))?, options, remarks)?;
    remarks.extend(audit::findings(&table).into_iter().map(Remark::Audit));
    plan::game(table)
}
