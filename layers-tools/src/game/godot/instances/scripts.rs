//! Applies the writes of a scene's scripts and animations to the nodes of the scene.

use std::rc::Rc;

use super::{Resolver, last_name, parent};
use crate::game::godot::class::is_shape;
use crate::game::godot::effects::Scope;
use crate::game::godot::files::{FileId, FileLine};
use crate::game::godot::node::{Change, NodeId};
use crate::game::godot::property::{Certainty, Effect, Property};
use crate::game::godot::scene::{Node, NodeScript, ROOT, Scene};
use crate::game::godot::scene::{follow, is_below};
use crate::game::godot::script::{Moment, Script, Target};

/// A change that could affect anything. It is used, for example, for a script that is missing.
pub(super) fn any_change(cause: FileLine) -> Rc<[Change]> {
    Property::ALL
        .map(|property| Change {
            property,
            effect: Effect::UNKNOWN,
            cause,
            is_aimed: false,
            is_at_start: false,
        })
        .into()
}

impl<'p> Resolver<'p> {
    pub(super) fn add_scripts_and_animations(&mut self, file: FileId, scene: &'p Scene) {
        let mut for_every_node: Vec<Change> = Vec::new();
        for written in &scene.nodes {
            match written.script.as_ref().map(|script| self.script_of(file, scene, script)) {
                Some(Some((from, script))) => for_every_node.extend(self.attach(file, written, from, script)),
                Some(None) => {
                    self.mark_below(file, &written.path, &any_change(FileLine { file, line: written.line }))
                }
                None => {}
            }
        }
        for track in &scene.tracks {
            let cause = FileLine { file, line: track.line };
            let change = Change {
                property: track.property,
                effect: Effect::UNKNOWN,
                cause,
                is_aimed: track.path.is_some(),
                is_at_start: false,
            };
            match &track.path {
                // An animation player is most often a child of the top node, and its paths then start there.
                Some(path) => self.change_at(file, ROOT, path, track.line, change),
                None => for_every_node.push(change),
            }
        }
        for animation in scene.references.iter().filter(|reference| reference.class.starts_with("Animation"))
        {
            if self.files.follow(file, animation).is_none_or(|other| self.files.scene(other).is_none()) {
                for_every_node.extend(any_change(FileLine { file, line: animation.line }).iter());
            }
        }
        self.mark_below(file, ROOT, &for_every_node.into());
    }

    /// `None` if the script is missing.
    fn script_of(
        &self,
        file: FileId,
        scene: &'p Scene,
        script: &'p NodeScript,
    ) -> Option<(FileId, &'p Script)> {
        match script {
            NodeScript::BuiltIn(script) => Some((file, script)),
            NodeScript::File(reference) => {
                let id = self.files.follow(file, &scene.references[*reference])?;
                Some((id, self.files.script(id)?))
            }
        }
    }

    fn mark_below(&mut self, file: FileId, top: &str, changes: &Rc<[Change]>) {
        for (_, &id) in
            self.trees[&file].nodes.iter().filter(|(path, _)| !changes.is_empty() && is_below(path, top))
        {
            self.nodes[id].add_changes(changes);
        }
    }

    /// Applies a script to a node. Returns the changes that may be about any node of the scene.
    fn attach(&mut self, file: FileId, written: &Node, from: FileId, script: &'p Script) -> Vec<Change> {
        let own = self.trees[&file].nodes.get(&written.path).copied();
        let lineage: Vec<(FileId, &Script)> = self.files.lineage(from, script).collect();
        if let Some(node) = own.map(|id| &mut self.nodes[id]) {
            node.class_names =
                lineage.iter().filter_map(|(_, script)| script.class_name.as_deref().map(Rc::from)).collect();
            node.start_writes.retain(|(moment, _)| *moment == Moment::Init);
        }
        let mut for_every_node = Vec::new();
        // The base class comes first, as when each function starts with `super()`.
        for (position, &(script_file, script)) in lineage.iter().enumerate().rev() {
            let runs =
                |moment| !lineage[..position].iter().any(|(_, derived)| derived.replaces.contains(&moment));
            let scope = Scope { files: self.files, file: script_file, script };
            let cause = |line| FileLine { file: script_file, line };
            for write in script.writes.iter().filter(|write| runs(write.moment)) {
                let change = Change {
                    property: write.property,
                    effect: scope.effect_of(write),
                    cause: cause(write.line),
                    is_aimed: true,
                    is_at_start: write.moment != Moment::InPlay,
                };
                match (&write.target, own) {
                    (Target::Own, None) if write.property == Property::Processes => {
                        self.change_at(file, &written.path, ROOT, written.line, change)
                    }
                    (Target::Own, Some(id)) => self.change_own_node(id, write.moment, change),
                    (Target::Own, None) if write.property.is_of_a_shape() => {
                        self.change_at(file, &written.path, ROOT, written.line, change)
                    }
                    (Target::Path(path), _) => {
                        self.change_at(file, &written.path, path, written.line, change)
                    }
                    (Target::Typed(_) | Target::Any, _) if write.property.is_of_a_shape() => {
                        let is_aimed = matches!(&write.target, Target::Typed(class) if is_shape(class));
                        for_every_node.push(Change { is_aimed, ..change });
                    }
                    _ => {}
                }
            }
            for (owner, line) in &script.idle_handlers {
                self.mark_handler(file, &written.path, owner, cause(*line));
            }
            let made = script.makes_shapes_at.map(cause);
            for_every_node.extend(made.map(|cause| Change {
                property: Property::Shape,
                effect: Effect::UNKNOWN,
                cause,
                is_aimed: true,
                is_at_start: false,
            }));
        }
        for_every_node
    }

    /// The editor names a handler after its node: `_on_hit_box_body_entered`. `owner` is empty for the script's own node.
    fn mark_handler(&mut self, file: FileId, top: &str, owner: &str, handler: FileLine) {
        for (path, &id) in self.trees[&file].nodes.iter().filter(|(path, _)| is_below(path, top)) {
            let node = &mut self.nodes[id];
            let has_its_name =
                node.location.name.replace(['_', ' '], "").eq_ignore_ascii_case(&owner.replace('_', ""));
            if node.has(Property::BodySignal) && (has_its_name || (owner.is_empty() && path == top)) {
                node.handler = Some(handler);
            }
        }
    }

    fn change_own_node(&mut self, id: NodeId, moment: Moment, change: Change) {
        let node = &mut self.nodes[id];
        let is_exact = change.effect.certainty == Certainty::Exact;
        // If the class of the node has no such property, the name is a variable of the script.
        if !node.has(change.property) {
            return;
        }
        self.paths.found.insert(change.cause);
        if is_exact && matches!(moment, Moment::Init | Moment::Ready) && !is_a_signal(change.property) {
            node.start_writes.push((moment, change));
        } else {
            self.change_node(id, change);
        }
    }

    fn change_node(&mut self, id: NodeId, change: Change) {
        let node = &mut self.nodes[id];
        if is_a_signal(change.property) && change.effect.certainty == Certainty::Exact {
            node.written.set(change.property, node.has(change.property).into());
        } else {
            node.add_changes(&Rc::from([change]));
        }
    }

    /// `path` starts at the node `start`.
    fn change_at(&mut self, file: FileId, start: &str, path: &str, line: usize, change: Change) {
        let full_path = self.join(file, start, path);
        if let (Some(top), Property::Processes) = (&full_path, change.property) {
            self.mark_below(file, top, &Rc::from([change]));
            if self.trees[&file].nodes.keys().any(|path| is_below(path, top)) {
                self.paths.found.insert(change.cause);
            }
        }
        let shape_path = if change.property.is_of_a_shape() { full_path.as_deref() } else { None };
        let owner = shape_path.and_then(|path| {
            let owner = self.own_node_at(file, parent(path), line)?;
            self.nodes[owner]
                .shapes
                .iter()
                .any(|shape| shape.location.name == last_name(path))
                .then_some(owner)
        });
        match owner.or_else(|| self.own_node_at(file, full_path.as_deref()?, line)) {
            Some(id) => {
                self.change_node(id, change);
                self.paths.found.insert(change.cause)
            }
            None => self.paths.lost.insert(change.cause),
        };
    }

    /// `None` if the path leaves the scene.
    fn join(&self, file: FileId, start: &str, path: &str) -> Option<String> {
        let Some(unique) = path.strip_prefix('%') else { return follow(start, path) };
        let (name, rest) = unique.split_once('/').unwrap_or((unique, ROOT));
        follow(&self.files.scene(file)?.nodes.iter().find(|node| node.name == name)?.path, rest)
    }
}

fn is_a_signal(property: Property) -> bool {
    matches!(property, Property::BodySignal | Property::AreaSignal)
}
