//! The script lines that set or call something about collisions, and whose effect the project's nodes do not show.

use std::collections::HashSet;

use super::effects::Scope;
use super::files::{Contents, FileId, FileLine};
use super::project::Project;
use super::property::Effect;
use super::script::Script;

pub struct CodeLine<'p> {
    pub file: &'p str,
    pub line: usize,
    pub function: &'p str,
    pub code: &'p str,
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
                code: &statement.code,
                effects: writes.map(|write| scope.effect_of(write)).collect(),
            });
        }
        lines
    }
}
