//! Reads the input of a command that takes a layer file or a game.

use std::io::Read;
use std::path::Path;

use layers_compiler::internal::{Document, holds_layers, read_bounded};
use layers_tools::game::godot::Project;
use layers_tools::game::{Game, Sources};
use layers_tools::number::Constants;
use layers_tools::remark::Remark;

use crate::failure::{Failure, Result};
use crate::files::{self, DEFAULT_FILE};
use crate::layer_file::LoadedFile;
use crate::{console, godot_project};

pub enum Input {
    LayerFile(Box<LoadedFile>),
    /// A recording or a table.
    Game(Game),
    Godot(Box<Project>),
}

impl Input {
    pub fn read(path: &Path, constants: &Constants) -> Result<Self> {
        // Any other folder gets the message for a file that cannot be read.
        if let Some(folder) =
            godot_project::folder(path)?.filter(|folder| folder.join(godot_project::SETTINGS).exists())
        {
            return Ok(Self::Godot(godot_project::read_project(&folder)?.into()));
        }
        let mut stream = files::stream(path)?;
        let start = read_bounded(&mut stream).map_err(|cause| Failure::io("read", path, &cause))?;
        Self::of(&files::name(path), &start, stream, constants)
    }

    /// `start` is the input up to the size limit of a layer file, and `rest` is the remaining input.
    pub fn of(name: &str, start: &[u8], rest: impl Read, constants: &Constants) -> Result<Self> {
        let as_a_layer_file = || LoadedFile::of(&Document::new(name, start));
        if !Sources::is_recording_or_table(name, start) {
            return Ok(Self::LayerFile(as_a_layer_file().into()));
        }
        let mut remarks = Vec::new();
        let mut sources = Sources::new(None, constants);
        let game = sources
            .add_either(name, start.chain(rest), &mut remarks)
            .and_then(|()| sources.finish(None, &mut remarks));
        console::tell_remarks(&remarks);
        Ok(Self::Game(game?))
    }

    /// Warnings about the parts of a game that could not be read.
    pub fn gaps(&self) -> Vec<Remark> {
        match self {
            Self::LayerFile(_) => Vec::new(),
            Self::Game(game) => game.remarks(),
            Self::Godot(project) => project.remarks(),
        }
    }

    /// The kind of input, for use in a message.
    pub fn what(&self) -> &'static str {
        match self {
            Self::LayerFile(_) => "a layer file",
            Self::Game(game) if game.is_recorded() => "a recording",
            Self::Game(_) => "a table",
            Self::Godot(_) => "a Godot project",
        }
    }
}

/// For a command that was given no file.
pub fn default_path() -> &'static Path {
    let [layer_file, project] = [DEFAULT_FILE, godot_project::SETTINGS].map(Path::new);
    if !layer_file.exists() && project.exists() { project } else { layer_file }
}

/// Whether an argument that may be a name or a file is a file.
pub fn is_a_file(path: &Path) -> bool {
    let is_a_game = || {
        let start = if path.is_file() { files::bytes(path).unwrap_or_default() } else { Vec::new() };
        // `query.log` may be a name in the layer file.
        let is_a_name = ["query.", "group."].iter().any(|prefix| path.to_string_lossy().starts_with(prefix));
        (path.exists() || !is_a_name) && Sources::is_recording_or_table(&files::name(path), &start)
    };
    files::is_standard_stream(path)
        || holds_layers(path)
        // A scene file names nodes of its project. And a folder that has no project may have the same name as
        // a node.
        || path.ends_with(godot_project::SETTINGS)
        || path.join(godot_project::SETTINGS).is_file()
        || (path.is_file() && path.extension() == Some("toml".as_ref()))
        || (path.extension().is_some() && is_a_game())
}
