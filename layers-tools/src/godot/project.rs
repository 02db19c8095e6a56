//! All that was read of a project.

use std::collections::HashSet;

use super::changes::Changes;
use super::files::{File, FileId, Files, Gap, Unread};
use super::instances::Objects;
use super::object::{Object, Spot};
use super::script::Property;
use super::settings::Settings;

pub struct Project {
    pub settings: Settings,
    /// By file and line.
    pub objects: Vec<Object>,
    pub unread: Vec<Unread>,
    files: Files,
    changes: Changes,
}

impl Project {
    pub fn new(settings: Settings, mut files: Vec<File>) -> Self {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let files = Files::new(files, &settings);
        let (changes, in_game) = (Changes::of(&files), files.in_game(&settings));
        let in_game = Vec::from_iter((0..files.all.len()).filter(|&id| in_game[id]));

        let mut objects = Objects::new(&files, &changes);
        in_game.iter().for_each(|&id| objects.add(id));
        let spawned = spawned_scenes(&files, &in_game);
        objects.mark_bases(|id| spawned.contains(&id));

        let gaps =
            in_game.iter().flat_map(|&id| files.gaps(id).into_iter().map(move |(line, gap)| (id, line, gap)));
        let unread = gaps.chain(objects.cycles).map(|(id, line, gap)| Unread {
            file: files.all[id].path.clone(),
            line,
            gap,
        });
        let (unread, mut objects) = (unread.collect(), objects.all);
        objects.retain(|object| object.is_in_physics);
        objects.sort_by_key(|object| (object.here.file, object.here.line));
        Self { settings, objects, unread, files, changes }
    }

    /// From the project's folder.
    pub fn file_of(&self, spot: &Spot) -> &str {
        &self.files.all[spot.file].path
    }

    pub fn is_third_party(&self, spot: &Spot) -> bool {
        self.files.is_third_party(spot.file)
    }

    /// A file and a line that may change this of an object in play.
    pub fn changed_by(&self, object: &Object, property: Property) -> Option<String> {
        object.changed_by[property as usize].map(|cause| self.in_words(cause))
    }

    /// The layers that scripts put something on, by number.
    pub fn layers_of_scripts(&self) -> u32 {
        self.changes.known_layers
    }

    /// Something that may have objects on any layer: a script's line, or a file that was not read.
    pub fn may_use_any_layer(&self) -> Option<String> {
        let unread = self.unread.iter().find_map(|unread| match &unread.gap {
            Gap::OddNumber { .. } => None,
            Gap::Missing { path } | Gap::BinaryResource { path } | Gap::Model { path } => Some(path.clone()),
            Gap::Broken { .. } | Gap::Cycle { .. } | Gap::BinaryScene => Some(unread.file.clone()),
        });
        self.changes.unknown_layers.map(|cause| self.in_words(cause)).or(unread)
    }

    fn in_words(&self, (file, line): (FileId, usize)) -> String {
        format!("{}:{line}", self.files.all[file].path)
    }
}

/// The files that a script mentions, or that a scene refers to and has no instance of.
fn spawned_scenes(files: &Files, in_game: &[FileId]) -> HashSet<FileId> {
    let spawned_by = |&id: &FileId| {
        let Some(scene) = files.scene(id) else { return files.used_by(id) };
        let instanced: HashSet<usize> = scene.nodes.iter().filter_map(|node| node.instance).collect();
        let others = scene.references.iter().zip(0..).filter(|(_, position)| !instanced.contains(position));
        others.filter_map(|(reference, _)| files.follow(id, reference)).collect()
    };
    in_game.iter().flat_map(spawned_by).collect()
}
