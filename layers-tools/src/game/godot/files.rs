//! The files of a project, and the references between them.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::sync::Arc;

use super::import::{import_makes_physics, layers_of_model};
use super::scene::{Reference, Scene};
use super::script::Script;
use super::settings::Settings;
use super::syntax::decode;
use crate::game::Space;
use crate::number::Language;

const MODELS: [&str; 7] = ["glb", "gltf", "blend", "fbx", "dae", "obj", "escn"];

pub struct File {
    /// The path relative to the folder of the project, with `/` as the separator.
    pub(super) path: String,
    pub(super) contents: Contents,
}

pub(super) enum Contents {
    Scene(Box<Scene>),
    Script(Arc<Script>),
    /// A `.uid` file, with the uid of the script that has the same name.
    Uid(String),
    /// An `.import` file, with the layers on which its model may have bodies, if those layers are known.
    Import {
        layers: Option<u32>,
        makes_physics: bool,
    },
    Binary,
    Broken {
        line: usize,
        cause: String,
    },
}

/// Something that the audit could not see.
pub struct Unread {
    pub file: String,
    pub line: usize,
    pub gap: Gap,
}

impl Unread {
    /// The file that was not read. `None` if only a part of a file was not read.
    pub fn whole_file(&self) -> Option<&str> {
        match &self.gap {
            Gap::Broken { .. } | Gap::Cycle { .. } | Gap::BinaryScene => Some(&self.file),
            Gap::Missing { path, .. } | Gap::BinaryResource { path } | Gap::Imported { path, .. } => {
                Some(path)
            }
            Gap::OddNumber { .. } => None,
        }
    }

    /// The same file, as a path from the folder of the project.
    pub fn path(&self) -> Option<String> {
        let name = self.whole_file()?;
        Some(if name == self.file { self.file.clone() } else { resolve(&self.file, name) })
    }

    /// The layers of `space` on which the unread part may have a body or an area.
    pub fn may_use(&self, space: Space) -> u32 {
        match &self.gap {
            // A missing script counts only for the scene that has it.
            Gap::OddNumber { .. } | Gap::Missing { is_a_script: true, .. } => 0,
            Gap::Imported { path, .. } if is_model(path) && space == Space::TwoD => 0,
            Gap::Imported { layers: Some(layers), .. } => *layers,
            _ => u32::MAX,
        }
    }
}

#[derive(PartialEq)]
pub enum Gap {
    Broken {
        cause: String,
    },
    Missing {
        path: String,
        is_a_script: bool,
    },
    Cycle {
        through: String,
    },
    BinaryScene,
    BinaryResource {
        path: String,
    },
    /// A model, or a level from an editor such as Tiled.
    Imported {
        path: String,
        layers: Option<u32>,
        is_a_model: bool,
        /// Whether the settings of the import ask for a body or an area.
        makes_physics: bool,
    },
    OddNumber {
        text: String,
    },
}

impl Gap {
    /// Whether Godot cannot load the scene either.
    pub fn is_broken(&self) -> bool {
        matches!(self, Self::Broken { .. } | Self::Cycle { .. })
    }

    /// Why a whole scene was not read.
    pub fn cause(&self) -> &str {
        match self {
            Self::Broken { cause } => cause,
            Self::Cycle { .. } => "it contains an instance of itself",
            _ => "it is a binary scene",
        }
    }

    pub fn import_makes_physics(&self) -> bool {
        matches!(self, Self::Imported { makes_physics: true, .. })
    }
}

fn extension(path: &str) -> String {
    path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

pub fn is_wanted(path: &str) -> bool {
    ["tscn", "tres", "scn", "res", "gd", "cs", "uid"].contains(&extension(path).as_str())
        || path.strip_suffix(".import").is_some_and(is_model)
}

/// Whether a `PackedScene` with this path is made by an importer.
pub(super) fn is_imported(path: &str) -> bool {
    !["", "tscn", "scn", "tres", "res"].contains(&extension(path).as_str())
}

pub(super) fn is_model(path: &str) -> bool {
    MODELS.contains(&extension(path).as_str())
}

impl File {
    pub fn path(&self) -> &str {
        &self.path
    }

    /// `bytes` is called only for a kind of file that can be read.
    pub fn read(path: String, bytes: impl FnOnce() -> io::Result<Vec<u8>>) -> Self {
        let extension = extension(&path);
        let contents = match extension.as_str() {
            "scn" | "res" => Contents::Binary,
            _ => match bytes() {
                Ok(bytes) => Contents::of(&decode(&bytes), &extension),
                Err(cause) => Contents::Broken { line: 1, cause: cause.to_string() },
            },
        };
        Self { path, contents }
    }
}

impl Contents {
    fn of(text: &str, extension: &str) -> Self {
        match extension {
            "gd" => Self::Script(Arc::new(Script::read(text, Language::GdScript))),
            "cs" => Self::Script(Arc::new(Script::read(text, Language::CSharp))),
            "import" => {
                Self::Import { layers: layers_of_model(text), makes_physics: import_makes_physics(text) }
            }
            "uid" => Self::Uid(text.trim().to_owned()),
            _ if text.starts_with("version https://git-lfs") => {
                Self::Broken { line: 1, cause: "it is only a Git LFS pointer. Run `git lfs pull`".to_owned() }
            }
            _ => match Scene::read(text) {
                Ok(scene) => Self::Scene(scene.into()),
                Err(error) => Self::Broken { line: error.line, cause: error.cause.to_owned() },
            },
        }
    }
}

/// A position in `Files::all`.
pub type FileId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileLine {
    pub file: FileId,
    pub line: usize,
}

pub struct Files {
    pub all: Vec<File>,
    by_path: HashMap<String, FileId>,
    /// Windows and macOS ignore letter case in paths, so projects often have paths in the wrong case.
    by_lower_case_path: HashMap<String, FileId>,
    by_uid: HashMap<String, FileId>,
    by_class_name: HashMap<String, FileId>,
    /// The folder of `addons` that is the game itself, since it has the main scene.
    own_addon: Option<String>,
    pub has_a_script_that_places_tiles: bool,
}

impl Files {
    pub fn new(all: Vec<File>, settings: &Settings) -> Self {
        let by_path: HashMap<String, FileId> =
            all.iter().zip(0..).map(|(file, id)| (file.path.clone(), id)).collect();
        let mut by_uid = HashMap::new();
        let mut by_class_name = HashMap::new();
        for (file, id) in all.iter().zip(0..) {
            match &file.contents {
                Contents::Scene(scene) => by_uid.extend(scene.uid.clone().map(|uid| (uid, id))),
                Contents::Script(script) => {
                    by_class_name.extend(script.class_name.clone().map(|name| (name, id)))
                }
                Contents::Uid(uid) => {
                    let script = file.path.rsplit_once('.').and_then(|(path, _)| by_path.get(path));
                    by_uid.extend(script.map(|&script| (uid.clone(), script)));
                }
                Contents::Import { .. } | Contents::Binary | Contents::Broken { .. } => {}
            }
        }
        let by_lower_case_path =
            all.iter().zip(0..).map(|(file, id)| (file.path.to_lowercase(), id)).collect();
        let mut files = Self {
            all,
            by_path,
            by_lower_case_path,
            by_uid,
            by_class_name,
            own_addon: None,
            has_a_script_that_places_tiles: false,
        };
        let main_scene = settings.main_scene.as_deref().and_then(|scene| files.find("", scene));
        files.own_addon = main_scene.and_then(|id| addon(&files.all[id].path)).map(String::from);
        files.has_a_script_that_places_tiles = (0..files.all.len()).any(|id| {
            !files.is_third_party(id) && files.script(id).is_some_and(|script| script.places_tiles)
        });
        for autoload in &settings.autoloads {
            if let Some(script) = files.find("", &autoload.path) {
                files.by_class_name.entry(autoload.name.clone()).or_insert(script);
            }
        }
        files
    }

    pub fn uid_of(&self, id: FileId) -> Option<&str> {
        if let Some(scene) = self.scene(id) {
            return scene.uid.as_deref();
        }
        let beside = self.by_path.get(&format!("{}.uid", self.all[id].path))?;
        if let Contents::Uid(uid) = &self.all[*beside].contents { Some(uid) } else { None }
    }

    /// The scenes of the game, and the scripts that can run: those that a scene, an autoload or another such script
    /// uses, by a path or by a class name.
    pub fn running(&self, in_game: &[FileId], settings: &Settings) -> BTreeSet<FileId> {
        let mut waiting: Vec<FileId> =
            in_game.iter().copied().filter(|&id| self.scene(id).is_some()).collect();
        waiting.extend(settings.autoloads.iter().filter_map(|autoload| self.find("", &autoload.path)));
        let mut running = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            if !running.insert(id) {
                continue;
            }
            waiting.extend(self.used_by(id));
            let built_in = self.scene(id).into_iter().flat_map(|scene| &scene.built_in_scripts);
            for script in built_in.chain(self.script(id)) {
                waiting.extend(self.base_of(id, script).map(|(base, _)| base));
                waiting.extend(script.class_names_used.iter().filter_map(|name| self.script_called(name)));
            }
        }
        running
    }

    /// Finds a script by its `class_name`, or by its name as an autoload.
    pub fn script_called(&self, name: &str) -> Option<FileId> {
        self.by_class_name.get(name).copied()
    }

    pub fn scene(&self, id: FileId) -> Option<&Scene> {
        if let Contents::Scene(scene) = &self.all[id].contents { Some(scene) } else { None }
    }

    pub fn script(&self, id: FileId) -> Option<&Arc<Script>> {
        if let Contents::Script(script) = &self.all[id].contents { Some(script) } else { None }
    }

    /// `name` is a `uid://`, a `res://`, or a path from the file `from`.
    pub fn find(&self, from: &str, name: &str) -> Option<FileId> {
        if name.starts_with("uid://") {
            return self.by_uid.get(name).copied();
        }
        let path = resolve(from, name);
        self.by_path.get(&path).or_else(|| self.by_lower_case_path.get(&path.to_lowercase())).copied()
    }

    /// Finds the file that a reference means. The `uid` has priority, as in Godot. If copied files share a
    /// uid, the path decides.
    pub fn follow(&self, from: FileId, reference: &Reference) -> Option<FileId> {
        let by_path = self.find(&self.all[from].path, &reference.path);
        let agrees = |&id: &FileId| self.scene(id).is_some_and(|scene| scene.uid == reference.uid);
        by_path.filter(agrees).or_else(|| self.find("", reference.uid.as_deref()?)).or(by_path)
    }

    /// A script of the file `from`, and then the scripts that it extends.
    pub fn lineage<'f>(
        &'f self,
        from: FileId,
        script: &'f Script,
    ) -> impl Iterator<Item = (FileId, &'f Script)> {
        // This limit ends the search if scripts extend each other in a cycle.
        const DEEPEST: usize = 32;
        std::iter::successors(Some((from, script)), |&(from, script)| self.base_of(from, script))
            .take(DEEPEST)
    }

    fn base_of(&self, from: FileId, script: &Script) -> Option<(FileId, &Script)> {
        let extends = script.extends.as_deref()?;
        let by_class_name = self.by_class_name.get(extends).copied();
        let base = by_class_name.or_else(|| self.find(&self.all[from].path, extends))?;
        Some((base, self.script(base)?))
    }

    pub fn is_third_party(&self, id: FileId) -> bool {
        addon(&self.all[id].path).is_some_and(|addon| Some(addon) != self.own_addon.as_deref())
    }

    /// The files that a file refers to or mentions.
    pub fn used_by(&self, id: FileId) -> Vec<FileId> {
        match &self.all[id].contents {
            Contents::Scene(scene) => scene.references.iter().filter_map(|it| self.follow(id, it)).collect(),
            Contents::Script(script) => {
                script.mentions.iter().filter_map(|it| self.find(&self.all[id].path, it)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The game's own files, and the files of addons that the game uses.
    pub fn in_game(&self, settings: &Settings) -> Vec<FileId> {
        let mut waiting: Vec<FileId> = (0..self.all.len()).filter(|&id| !self.is_third_party(id)).collect();
        waiting.extend(settings.autoloads.iter().filter_map(|autoload| self.find("", &autoload.path)));
        let mut in_game = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            if in_game.insert(id) {
                waiting.extend(self.used_by(id));
            }
        }
        in_game.into_iter().collect()
    }

    /// What could not be read of one file, or of the files that it needs.
    pub fn unread_in(&self, id: FileId) -> Vec<Unread> {
        let File { path, contents } = &self.all[id];
        let mut unread = Vec::new();
        let mut add = |line, gap| unread.push(Unread { file: path.clone(), line, gap });
        match contents {
            Contents::Broken { line, cause } => add(*line, Gap::Broken { cause: cause.clone() }),
            Contents::Binary if extension(path) == "scn" => add(1, Gap::BinaryScene),
            Contents::Scene(scene) => {
                for number in &scene.odd_numbers {
                    add(number.line, Gap::OddNumber { text: number.text.clone() });
                }
                for reference in &scene.references {
                    if let Some(gap) = self.gap_behind(id, reference) {
                        add(reference.line, gap);
                    }
                }
            }
            _ => {}
        }
        unread
    }

    fn gap_behind(&self, from: FileId, reference: &Reference) -> Option<Gap> {
        let path = reference.path.clone();
        match (reference.class.as_str(), self.follow(from, reference)) {
            ("PackedScene", None) if is_imported(&path) => {
                let import = self
                    .find(&self.all[from].path, &format!("{path}.import"))
                    .map(|id| &self.all[id].contents);
                let (layers, makes_physics) = match import {
                    Some(&Contents::Import { layers, makes_physics }) => (layers, makes_physics),
                    _ => (None, false),
                };
                Some(Gap::Imported { is_a_model: is_model(&path), path, layers, makes_physics })
            }
            (class @ ("PackedScene" | "TileSet" | "Script"), None) => {
                Some(Gap::Missing { path, is_a_script: class == "Script" })
            }
            ("PackedScene" | "TileSet", Some(id)) if extension(&self.all[id].path) == "res" => {
                Some(Gap::BinaryResource { path })
            }
            _ => None,
        }
    }
}

/// `name` is a `res://`, or a path from the file `from`.
fn resolve(from: &str, name: &str) -> String {
    let (folder, rest) = match name.strip_prefix("res://") {
        Some(rest) => ("", rest),
        None => (from.rsplit_once('/').map_or("", |(folder, _)| folder), name),
    };
    let mut parts = Vec::new();
    for part in folder.split('/').chain(rest.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn addon(path: &str) -> Option<&str> {
    path.strip_prefix("addons/")?.split('/').next()
}
