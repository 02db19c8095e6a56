//! Imports a table of categories, masks and groups.

mod audit;
mod plan;
mod states;
mod table;

use layers_compiler::internal::Engine;
use layers_compiler::internal::decode;

use super::game::{Game, Remark, text_of};

use crate::refusal::{Refusal, Result};

pub fn filters(bytes: &[u8], engine: Option<&'static Engine>, remarks: &mut Vec<Remark>) -> Result<Game> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Refusal::new("this is a spreadsheet workbook, not CSV text")
            .help("In the spreadsheet, use Save As and choose CSV UTF-8."));
    }
    let table = table::read(&text_of(decode(bytes))?, remarks)?;
    remarks.extend(audit::findings(&table).into_iter().map(Remark::Audit));
    Ok(plan::game(table, engine, remarks))
}
