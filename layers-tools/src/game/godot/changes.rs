//! What scripts and animations may change while the game runs.
//!
//! `scripts` handles a write to the script's own node, or to a path that exists in its scene. This module
//! handles all other writes, which we call loose. A loose write counts for every node that has a certain name
//! or class.

use super::files::FileId;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::class::{Role, space_of, types_of};
use super::effects::Scope;
use super::files::{Contents, FileLine, Files};
use super::node::{Change, PhysicsNode};
use super::property::{Effect, Property};
use super::script::{Target, Write};
use crate::game::Space;

/// The nodes that a loose write may be about.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Reach {
    Named(String),
    Typed(String),
    Any,
}

/// A line that may put a body or an area on some layers, where no scene shows that node.
pub struct Newcomer {
    pub effect: Effect,
    pub cause: FileLine,
    /// `None` if it is unknown whether the node is an area or a body.
    pub is_an_area: Option<bool>,
    pub space: Option<Space>,
}

/// Records, for each line, whether its path led to a node in every scene that has the script.
#[derive(Default)]
pub struct Paths {
    pub found: HashSet<FileLine>,
    pub lost: HashSet<FileLine>,
}

#[derive(Default)]
pub struct LooseChanges {
    by_reach: HashMap<Reach, Vec<Change>>,
    pub newcomers: Vec<Newcomer>,
}

impl LooseChanges {
    /// A script that is not among the `running` files changes nothing.
    pub fn of(files: &Files, running: &BTreeSet<FileId>, paths: &Paths) -> Self {
        let mut all = Self::default();
        let is_loose = |cause| !paths.found.contains(&cause) || paths.lost.contains(&cause);
        for &file in running {
            let scripts = match &files.all[file].contents {
                Contents::Script(script) => std::slice::from_ref(script),
                Contents::Scene(scene) => &scene.built_in_scripts[..],
                _ => continue,
            };
            for script in scripts {
                all.add_script(Scope { files, file, script }, &is_loose);
            }
            for track in files.scene(file).iter().flat_map(|scene| &scene.tracks) {
                let cause = FileLine { file, line: track.line };
                // An animation in a file of its own may be played in any scene.
                let is_in_a_scene = files.all[file].path.ends_with(".tscn");
                if is_loose(cause) && (track.path.is_some() || !is_in_a_scene) {
                    let change = Change {
                        property: track.property,
                        effect: Effect::UNKNOWN,
                        cause,
                        is_aimed: true,
                        is_at_start: false,
                    };
                    all.add(reach_of_path(track.path.as_deref().unwrap_or("."), track.property), change);
                }
            }
        }
        all
    }

    fn add_script(&mut self, scope: Scope<'_>, is_loose: &impl Fn(FileLine) -> bool) {
        for &(line, class) in &scope.script.made_objects {
            let (cause, is_an_area) =
                (FileLine { file: scope.file, line }, Some(class.to_lowercase().starts_with("area")));
            self.newcomers.push(Newcomer {
                effect: Effect::assigning(1),
                cause,
                is_an_area,
                space: space_of(class),
            });
        }
        for write in &scope.script.writes {
            let cause = FileLine { file: scope.file, line: write.line };
            let change = Change {
                property: write.property,
                effect: scope.effect_of(write),
                cause,
                is_aimed: true,
                is_at_start: false,
            };
            match &write.target {
                Target::Path(path) if is_loose(cause) => {
                    self.add(reach_of_path(path, write.property), change)
                }
                Target::Typed(class) => self.add(Reach::Typed(class.clone()), change),
                Target::Any => self.add(Reach::Any, change),
                Target::Own | Target::Path(_) | Target::New(_) => {}
            }
            if write.property == Property::Layer
                && (!matches!(write.target, Target::Path(_)) || is_loose(cause))
            {
                self.add_newcomer(scope, write, change);
            }
        }
    }

    /// A script may also be attached to a node that is created during play.
    fn add_newcomer(&mut self, scope: Scope<'_>, write: &Write, Change { effect, cause, .. }: Change) {
        let class = match &write.target {
            Target::Own => native_class(scope),
            Target::Typed(class) | Target::New(class) => {
                let script =
                    scope.files.script_called(class).and_then(|file| Some((file, scope.files.script(file)?)));
                script.map_or(class.as_str(), |(file, script)| native_class(Scope { file, script, ..scope }))
            }
            Target::Path(_) | Target::Any => "",
        };
        let is_an_area = Role::of(class).map(|role| role == Role::Area);
        self.newcomers.push(Newcomer { effect, cause, is_an_area, space: space_of(class) });
    }

    fn add(&mut self, reach: Reach, change: Change) {
        let is_vague = match &reach {
            Reach::Named(_) => false,
            Reach::Typed(class) => {
                ["Node", "Object", "Variant", "Node2D", "Node3D", "CanvasItem"].contains(&class.as_str())
            }
            Reach::Any => true,
        };
        // If the target has no name and no type, a write such as `button.disabled = true` is probably not
        // about a shape.
        if !(is_vague && change.property.has_a_common_name()) {
            let is_aimed = matches!(reach, Reach::Named(_));
            self.by_reach.entry(reach).or_default().push(Change { is_aimed, ..change });
        }
    }

    /// Gives each node the lines that may affect the node through its name or its class. A base node is
    /// handled before its overrides.
    pub fn mark(&self, nodes: &mut [PhysicsNode]) {
        let shared: HashMap<&Reach, Rc<[Change]>> =
            self.by_reach.iter().map(|(reach, changes)| (reach, changes[..].into())).collect();
        for id in 0..if shared.is_empty() { 0 } else { nodes.len() } {
            let inherited = nodes[id].base.map(|base| nodes[base].changes.clone()).unwrap_or_default();
            let node = &mut nodes[id];
            let own = reaches_of(node).into_iter().filter_map(|reach| shared.get(&reach));
            for changes in inherited.iter().chain(own) {
                node.add_changes(changes);
            }
        }
    }
}

fn reaches_of(node: &PhysicsNode) -> Vec<Reach> {
    let mut reaches = vec![Reach::Any, Reach::Named(node.location.name.clone())];
    reaches.extend(node.class_names.iter().map(|name| Reach::Typed(name.to_string())));
    // An override has the class of its base node, so it already has these lines.
    if node.base.is_none() {
        reaches.extend(types_of(&node.class, node.role, node.space).into_iter().map(Reach::Typed));
    }
    reaches
}

/// For a path that leads to no node, only the last name is useful. For a shape, the name of the shape's owner
/// is used.
fn reach_of_path(path: &str, property: Property) -> Reach {
    match path.rsplit(['/', '%']).nth(property.is_of_a_shape().into()) {
        Some(name) if !name.is_empty() && !name.starts_with('.') => Reach::Named(name.to_owned()),
        _ => Reach::Any,
    }
}

/// The built-in Godot class that a script extends, or an empty string.
fn native_class<'f>(scope: Scope<'f>) -> &'f str {
    let last = scope.files.lineage(scope.file, scope.script).last();
    last.and_then(|(_, script)| script.extends.as_deref()).unwrap_or_default()
}
