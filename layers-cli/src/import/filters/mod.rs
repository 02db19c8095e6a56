//! Imports a table of categories, masks and groups.

mod audit;
mod plan;
mod states;
mod table;

use std::path::Path;

use layers_compiler::internal::encoding::decode;
use layers_compiler::internal::engine::Engine;

use super::game::{Game, Remark};
use super::input;
use crate::failure::{Failure, Result};

pub fn filters(path: &Path, engine: Option<&'static Engine>, remarks: &mut Vec<Remark>) -> Result<Game> {
    let bytes = input::bytes(path).map_err(|cause| Failure::io("read", path, &cause))?;
    from_bytes(&bytes, engine, remarks).map_err(|failure| failure.at(&path.to_string_lossy()))
}

pub fn from_bytes(bytes: &[u8], engine: Option<&'static Engine>, remarks: &mut Vec<Remark>) -> Result<Game> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Failure::rejected("this is a spreadsheet workbook, not CSV text")
            .help("In the spreadsheet, use Save As and choose CSV UTF-8."));
    }
    let table = table::read(&input::text(decode(bytes))?, remarks)?;
    remarks.extend(audit::findings(&table).into_iter().map(Remark::Audit));
    Ok(plan::game(table, engine, remarks))
}
