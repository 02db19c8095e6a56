//! A project's files, and how one leads to another.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::scene::{Reference, Scene};
use super::script::Script;
use super::settings::Settings;
use super::syntax::decode;

const MODELS: [&str; 7] = ["glb", "gltf", "blend", "fbx", "dae", "obj", "escn"];

pub struct File {
    /// From the project's folder, with `/`.
    pub(super) path: String,
    pub(super) contents: Contents,
}

pub(super) enum Contents {
    Scene(Scene),
    Script(Arc<Script>),
    /// That of the script beside it.
    Uid(String),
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

#[derive(PartialEq)]
pub enum Gap {
    Broken { cause: String },
    Missing { path: String },
    Cycle { through: String },
    BinaryScene,
    BinaryResource { path: String },
    Model { path: String },
    OddNumber { text: String },
}

fn extension(path: &str) -> String {
    path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

pub fn is_wanted(path: &str) -> bool {
    ["tscn", "tres", "scn", "res", "gd", "cs", "uid"].contains(&extension(path).as_str())
}

pub(super) fn is_model(path: &str) -> bool {
    MODELS.contains(&extension(path).as_str())
}

impl File {
    /// `bytes` is called only for a kind of file that can be read.
    pub fn read(path: String, bytes: impl FnOnce() -> io::Result<Vec<u8>>) -> Self {
        let extension = extension(&path);
        let from_text = |bytes: Vec<u8>| match (extension.as_str(), decode(&bytes)) {
            ("gd" | "cs", text) => Contents::Script(Arc::new(Script::read(&text))),
            ("uid", text) => Contents::Uid(text.trim().to_owned()),
            (_, text) if text.starts_with("version https://git-lfs") => Contents::Broken {
                line: 1,
                cause: "it only points into Git LFS, so run `git lfs pull`".to_owned(),
            },
            (_, text) => Scene::read(&text).map_or_else(
                |error| Contents::Broken { line: error.line, cause: error.cause.to_owned() },
                Contents::Scene,
            ),
        };
        let contents = match extension.as_str() {
            "scn" | "res" => Contents::Binary,
            _ => {
                bytes().map_or_else(|cause| Contents::Broken { line: 1, cause: cause.to_string() }, from_text)
            }
        };
        Self { path, contents }
    }
}

/// A position in `Files::all`.
pub type FileId = usize;

pub struct Files {
    pub all: Vec<File>,
    by_path: HashMap<String, FileId>,
    /// Windows and macOS find a file in any letter case.
    by_lower_case_path: HashMap<String, FileId>,
    by_uid: HashMap<String, FileId>,
    by_class_name: HashMap<String, FileId>,
    /// The folder of `addons` that is the game itself, since it has the main scene.
    own_addon: Option<String>,
}

impl Files {
    pub fn new(all: Vec<File>, settings: &Settings) -> Self {
        let by_path: HashMap<String, FileId> =
            all.iter().zip(0..).map(|(file, id)| (file.path.clone(), id)).collect();
        let (mut by_uid, mut by_class_name) = (HashMap::new(), HashMap::new());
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
                Contents::Binary | Contents::Broken { .. } => {}
            }
        }
        let by_lower_case_path =
            all.iter().zip(0..).map(|(file, id)| (file.path.to_lowercase(), id)).collect();
        let mut files = Self { all, by_path, by_lower_case_path, by_uid, by_class_name, own_addon: None };
        let main_scene = settings.main_scene.as_deref().and_then(|scene| files.find("", scene));
        files.own_addon = main_scene.and_then(|id| addon(&files.all[id].path)).map(String::from);
        files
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
        let path = parts.join("/");
        self.by_path.get(&path).or_else(|| self.by_lower_case_path.get(&path.to_lowercase())).copied()
    }

    /// The `uid` comes first, as in Godot. Between copies that share one, the path decides.
    pub fn follow(&self, from: FileId, reference: &Reference) -> Option<FileId> {
        let by_path = self.find(&self.all[from].path, &reference.path);
        let agrees = |&id: &FileId| self.scene(id).is_some_and(|scene| scene.uid == reference.uid);
        by_path.filter(agrees).or_else(|| self.find("", reference.uid.as_deref()?)).or(by_path)
    }

    /// A script of the file `from`, and those that it extends.
    pub fn lineage<'f>(
        &'f self,
        from: FileId,
        script: &'f Script,
    ) -> impl Iterator<Item = (FileId, &'f Script)> {
        // Scripts that extend each other in a ring must end too.
        const DEEPEST: usize = 32;
        let base = |&(from, script): &(FileId, &Script)| {
            let extends = script.extends.as_deref()?;
            let id = self
                .by_class_name
                .get(extends)
                .copied()
                .or_else(|| self.find(&self.all[from].path, extends))?;
            Some((id, &**self.script(id)?))
        };
        std::iter::successors(Some((from, script)), base).take(DEEPEST)
    }

    pub fn is_third_party(&self, id: FileId) -> bool {
        addon(&self.all[id].path).is_some_and(|addon| Some(addon) != self.own_addon.as_deref())
    }

    /// The files that a file refers to or mentions.
    pub fn used_by(&self, id: FileId) -> Vec<FileId> {
        match &self.all[id].contents {
            Contents::Scene(scene) => scene.references.iter().filter_map(|it| self.follow(id, it)).collect(),
            Contents::Script(script) => script.mentions.iter().filter_map(|it| self.find("", it)).collect(),
            _ => Vec::new(),
        }
    }

    /// For each file, whether it is the game's own, or one that the game brings in.
    pub fn in_game(&self, settings: &Settings) -> Vec<bool> {
        let own = (0..self.all.len()).filter(|&id| !self.is_third_party(id));
        let mut waiting =
            Vec::from_iter(own.chain(settings.autoloads.iter().filter_map(|it| self.find("", it))));
        let mut in_game = vec![false; self.all.len()];
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut in_game[id], true) {
                waiting.extend(self.used_by(id));
            }
        }
        in_game
    }

    /// What could not be read of one file, or of those that it needs.
    pub fn gaps(&self, id: FileId) -> Vec<(usize, Gap)> {
        let File { path, contents } = &self.all[id];
        match contents {
            Contents::Broken { line, cause } => vec![(*line, Gap::Broken { cause: cause.clone() })],
            Contents::Binary if extension(path) == "scn" => vec![(1, Gap::BinaryScene)],
            Contents::Scene(scene) => {
                let odd = scene
                    .odd_numbers
                    .iter()
                    .map(|(line, text)| (*line, Gap::OddNumber { text: text.clone() }));
                let needed =
                    scene.references.iter().filter_map(|it| Some((it.line, self.gap_behind(id, it)?)));
                odd.chain(needed).collect()
            }
            _ => Vec::new(),
        }
    }

    fn gap_behind(&self, from: FileId, reference: &Reference) -> Option<Gap> {
        let path = reference.path.clone();
        match (reference.class.as_str(), self.follow(from, reference)) {
            ("PackedScene", None) if is_model(&path) => Some(Gap::Model { path }),
            ("PackedScene" | "TileSet" | "Script", None) => Some(Gap::Missing { path }),
            ("PackedScene" | "TileSet", Some(id)) if extension(&self.all[id].path) == "res" => {
                Some(Gap::BinaryResource { path })
            }
            _ => None,
        }
    }
}

fn addon(path: &str) -> Option<&str> {
    path.strip_prefix("addons/")?.split('/').next()
}
