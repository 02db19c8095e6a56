//! Reads an importer's input, within the size limit.

use std::path::Path;

use layers_compiler::internal::encoding::{Decoded, read_bounded};
use layers_compiler::internal::open;

use crate::failure::{Failure, Result};
use crate::files;

pub fn bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    if files::is_standard_stream(path) { read_bounded(std::io::stdin()) } else { read_bounded(open(path)?) }
}

pub fn text(decoded: Decoded) -> Result<String> {
    match decoded.fault {
        None => Ok(decoded.text),
        Some(fault) => Err(Failure::rejected(fault.cause()).help(fault.mend())),
    }
}
