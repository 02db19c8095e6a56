//! What scripts and animations may change while the game runs.

use std::collections::HashMap;

use super::class::types_of;
use super::files::{Contents, FileId, Files};
use super::object::Object;
use super::script::{Change, Property, Script, Target};

/// For each `Property`, the first file and line that changes it.
type Causes = [Option<(FileId, usize)>; 3];

#[derive(Default)]
pub struct Changes {
    by_target: HashMap<Target, Causes>,
    by_scene: HashMap<FileId, Causes>,
    /// The layers that something is put on by number.
    pub known_layers: u32,
    /// A file and a line that puts something on layers that cannot be told.
    pub unknown_layers: Option<(FileId, usize)>,
}

impl Changes {
    /// An addon's scripts all count, since one can be used by its class name alone.
    pub fn of(files: &Files) -> Self {
        let mut all = Self::default();
        for (file, id) in files.all.iter().zip(0..) {
            match &file.contents {
                Contents::Script(script) => {
                    all.known_layers |= u32::from(script.makes_objects);
                    script.changes.iter().for_each(|change| all.add(id, change));
                }
                Contents::Scene(scene) => {
                    // An animation in a file of its own may be played in any scene.
                    let anywhere =
                        |it: &Change| it.target == Target::InScene && !file.path.ends_with(".tscn");
                    for change in &scene.changes {
                        let target = if anywhere(change) { Target::Any } else { change.target.clone() };
                        all.add(id, &Change { target, ..*change });
                    }
                    let is_unread =
                        |it| files.follow(id, it).is_none_or(|other| files.scene(other).is_none());
                    for animation in scene
                        .references
                        .iter()
                        .filter(|it| it.class.starts_with("Animation") && is_unread(it))
                    {
                        all.by_scene.insert(id, [Some((id, animation.line)); 3]);
                    }
                }
                _ => {}
            }
        }
        all
    }

    fn add(&mut self, file: FileId, change: &Change) {
        match (change.property, change.bits) {
            (Property::Layer, Some(bits)) => self.known_layers |= bits,
            (Property::Layer, None) => _ = self.unknown_layers.get_or_insert((file, change.line)),
            _ => {}
        }
        let causes = match change.target {
            Target::InScene => self.by_scene.entry(file).or_default(),
            _ => self.by_target.entry(change.target.clone()).or_default(),
        };
        causes[change.property as usize].get_or_insert((file, change.line));
    }

    /// Marks what may be changed from outside: by the node's name, its scene or its class.
    pub fn mark(&self, object: &mut Object) {
        let types = types_of(&object.class, object.role, object.space).into_iter().map(Target::Typed);
        let targets = Vec::from_iter(
            [Target::Named(object.here.name.clone())].into_iter().chain(types).chain([Target::Any]),
        );
        let in_scene = self.by_scene.get(&object.here.file);
        for causes in
            in_scene.into_iter().chain(targets.iter().filter_map(|target| self.by_target.get(target)))
        {
            add_causes(object, causes);
        }
    }

    /// Marks what comes of giving a node a script of the file `from`.
    pub fn attach(&self, files: &Files, from: FileId, script: &Script, object: &mut Object) {
        for (file, script) in files.lineage(from, script) {
            object.listens = object.listens.and(script.listens);
            let is_built_in = files.script(file).is_none();
            for change in script.changes.iter().filter(|change| change.target == Target::Own) {
                let line = if is_built_in { object.here.line } else { change.line };
                object.changed_by[change.property as usize].get_or_insert((file, line));
            }
            if let Some(causes) =
                script.class_name.clone().and_then(|name| self.by_target.get(&Target::Typed(name)))
            {
                add_causes(object, causes);
            }
        }
    }
}

fn add_causes(object: &mut Object, causes: &Causes) {
    for (known, cause) in object.changed_by.iter_mut().zip(causes) {
        *known = known.or(*cause);
    }
}
