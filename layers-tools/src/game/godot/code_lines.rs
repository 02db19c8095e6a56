//! The script lines that set or call something about collisions, and whose effect the project's nodes do not show.

use super::property::Property;
use super::scene::{Scene, is_below};
use super::unmodelled::DividerKind;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use super::effects::Scope;
use super::files::{Contents, FileId, FileLine};
use super::project::Project;
use super::property::Effect;
use super::script::Script;

pub struct CodeLine<'p> {
    pub file: &'p str,
    pub line: usize,
    pub function: &'p str,
    pub code: Cow<'p, str>,
    /// What the line writes. This changes if a constant of the line changes.
    effects: Vec<Effect>,
}

impl<'p> CodeLine<'p> {
    /// What stays the same when the line only moves within its function, or gets other spaces.
    pub fn meaning(&self) -> (&'p str, String, Vec<Effect>) {
        (self.function, self.code.split_whitespace().collect(), self.effects.clone())
    }
}

impl Project {
    pub fn code_lines(&self) -> Vec<CodeLine<'_>> {
        let start_writes = self.all_nodes.iter().flat_map(|node| &node.start_writes);
        let known: HashSet<FileLine> = start_writes.map(|(_, change)| change.cause).collect();
        let mut lines = Vec::new();
        for &file in &self.running_files {
            match &self.files.all[file].contents {
                Contents::Script(script) => lines.extend(self.lines_of(file, script, &known)),
                Contents::Scene(scene) => {
                    lines.extend(self.settings_of(file, scene));
                    // All lines of a built-in script have one place, so that place does not tell which are known.
                    lines.extend(
                        scene.built_in_scripts.iter().flat_map(|it| self.lines_of(file, it, &HashSet::new())),
                    );
                }
                _ => {}
            }
        }
        lines
    }

    /// The settings of a scene that concern only some pairs of its nodes.
    fn settings_of<'p>(&'p self, file: FileId, scene: &'p Scene) -> Vec<CodeLine<'p>> {
        let line = |line, code: String| CodeLine {
            file: &self.files.all[file].path,
            line,
            function: "",
            code: code.into(),
            effects: Vec::new(),
        };
        let mut lines = Vec::new();
        for node in scene.nodes.iter().filter(|node| node.value(Property::ExcludeParent) == Some(0)) {
            lines.push(line(node.line, format!("exclude_parent = false, on {}", node.path)));
        }
        let paths = || self.trees.get(&file).into_iter().flat_map(|tree| tree.nodes.keys());
        for divider in &scene.dividers {
            match &divider.kind {
                DividerKind::Joint([a, b]) => {
                    lines.push(line(divider.line, format!("a joint between {a} and {b}")))
                }
                DividerKind::Viewport { path: top, divides_3d }
                    if paths().any(|path| !is_below(path, top)) =>
                {
                    let inside: BTreeSet<&String> = paths().filter(|path| is_below(path, top)).collect();
                    let world = if *divides_3d { " with its own 3D world" } else { "" };
                    lines.extend(
                        inside
                            .iter()
                            .map(|path| line(divider.line, format!("{path} in a SubViewport{world}"))),
                    );
                }
                DividerKind::Viewport { .. } => {}
            }
        }
        lines
    }

    fn lines_of<'p>(
        &'p self,
        file: FileId,
        script: &'p Script,
        known: &HashSet<FileLine>,
    ) -> Vec<CodeLine<'p>> {
        let scope = Scope { files: &self.files, file, script };
        let mut lines = Vec::new();
        for statement in &script.statements {
            let place = FileLine { file, line: statement.line };
            let is_on_a_node = self.lines_with_a_node.contains(&place);
            if known.contains(&place) || !(statement.is_about_collisions || is_on_a_node) {
                continue;
            }
            let writes = script.writes.iter().filter(|write| write.line == statement.line);
            lines.push(CodeLine {
                file: &self.files.all[file].path,
                line: statement.line,
                function: &statement.function,
                code: statement.code.as_str().into(),
                effects: writes.map(|write| scope.effect_of(write)).collect(),
            });
        }
        lines
    }
}
