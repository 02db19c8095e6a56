//! The options that name the game's own constants.

use std::path::{Path, PathBuf};

use layers_tools::number::Constants;

use crate::failure::{Failure, Result};
use crate::files::bytes;

#[derive(clap::Args)]
pub struct ConstantFiles {
    /// Read named numbers from this source file of the game, or names from a layer file; may be repeated
    #[arg(long = "constants", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// The enum, class or table that holds the categories, or a pattern such as '*_BIT'
    #[arg(long, value_name = "NAME", requires = "paths")]
    categories: Option<String>,
}

impl ConstantFiles {
    pub fn read(&self) -> Result<Constants> {
        self.read_with(read_file)
    }

    /// `bytes` gives the contents of each file.
    pub fn read_with(&self, mut bytes: impl FnMut(&Path) -> Result<Vec<u8>>) -> Result<Constants> {
        let file = |path: &PathBuf| Ok((path.display().to_string(), bytes(path)?));
        let mut constants = Constants::read(&self.paths.iter().map(file).collect::<Result<Vec<_>>>()?)?;
        constants.clues.family.clone_from(&self.categories);
        Ok(constants)
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    bytes(path).map_err(|cause| Failure::io("read", path, &cause))
}
