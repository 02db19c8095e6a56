//! The options that name the game's own constants.

use std::path::PathBuf;

use layers_tools::number::Constants;

use crate::failure::{Failure, Result};
use crate::files::bytes;

#[derive(clap::Args)]
pub struct ConstantFiles {
    /// Read named numbers from this source file of the game; may be repeated
    #[arg(long = "constants", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

impl ConstantFiles {
    pub fn read(&self) -> Result<Constants> {
        let file = |path: &PathBuf| {
            Ok((path.display().to_string(), bytes(path).map_err(|cause| Failure::io("read", path, &cause))?))
        };
        Ok(Constants::read(&self.paths.iter().map(file).collect::<Result<Vec<_>>>()?)?)
    }
}
