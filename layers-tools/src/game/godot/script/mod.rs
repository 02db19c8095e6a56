//! What a GDScript or C# file may do to the physics of a scene.
//!
//! This is not a parser. It looks for words, one line at a time. If the target or the value of a write is
//! unclear, the write counts for any node or for any bits.

mod constants;
mod lines;
mod signals;
mod targets;
mod words;
mod writes;

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

pub use self::targets::Target;
use self::targets::{declarations, target_of};
use self::words::{first_name, is_name};
use self::writes::Found;
pub use self::writes::Operation;
use super::property::Property;
use crate::number::{Language, code_with_short_strings};

/// One line that may change a property.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub property: Property,
    pub target: Target,
    pub operation: Operation,
    pub moment: Moment,
    pub line: usize,
}

/// A line that may set or call something about collisions.
#[derive(Clone)]
pub struct Statement {
    pub line: usize,
    pub function: String,
    pub code: String,
    /// False if that is true only when the line is about a physics node. `disabled = true` may be about a button.
    pub is_about_collisions: bool,
}

/// When a line runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// Always, in `_init`. A scene that instances the node can still override the value.
    Init,
    /// Always, in `_ready`.
    Ready,
    /// In one of those two, but under a condition, or after an `await` or a `return`.
    PerhapsAtStart,
    /// At any other time.
    InPlay,
}

#[derive(Clone)]
pub struct Script {
    pub language: Language,
    pub class_name: Option<String>,
    /// The class or the path that the script extends.
    pub extends: Option<String>,
    pub writes: Vec<Write>,
    /// The text of each constant's value. A member of an enum is called `Enum.MEMBER`.
    pub constants: HashMap<String, String>,
    /// The start-up functions of this script that do not call the same function of the base class.
    pub replaces: Vec<Moment>,
    /// Each line that creates a body or an area, with the name of its class. A new node starts on layer 1.
    pub made_objects: Vec<(usize, &'static str)>,
    /// The first line that makes a collision shape.
    pub makes_shapes_at: Option<usize>,
    /// Each path of a file in the script.
    pub mentions: Vec<String>,
    /// Each name that starts with a capital letter, and so may be the class of another script.
    pub class_names_used: HashSet<String>,
    pub statements: Vec<Statement>,
    /// The functions that are named like the handler of a signal, and that the script never mentions again. Each has the
    /// name of its node, and its line.
    pub idle_handlers: Vec<(String, usize)>,
    pub places_tiles: bool,
}

impl Script {
    pub fn read(text: &str, language: Language) -> Self {
        let code = code_with_short_strings(&text.replace("\r\n", "\n").replace('\r', "\n"), language);
        let (lines, soft_breaks) = (lines::split(&code), lines::soft_breaks(&code));
        // Most scripts write nothing that matters here, and then their variables do not matter either.
        let variables = LazyCell::new(|| declarations(&lines, language));
        let mut script = Self {
            language,
            class_name: None,
            extends: None,
            writes: Vec::new(),
            constants: constants::read(&lines),
            replaces: Vec::new(),
            made_objects: Vec::new(),
            makes_shapes_at: None,
            mentions: Vec::new(),
            class_names_used: HashSet::new(),
            statements: Vec::new(),
            idle_handlers: Vec::new(),
            places_tiles: ["set_cell", "SetCell", "set_pattern", "SetPattern"]
                .iter()
                .any(|call| code.contains(call)),
        };
        let mut function = StartUp::default();
        let mut function_name = "";
        for (line, number) in lines.iter().zip(1..).filter(|(line, _)| !line.is_empty()) {
            script.read_heading(line);
            script.read_what_is_made(line, number);
            let is_file = |text: &&str| {
                text.starts_with("res://") || text.starts_with("uid://") || text.ends_with(".gd")
            };
            let words = line.split(|c| !is_name(c));
            script
                .class_names_used
                .extend(words.filter(|word| word.starts_with(char::is_uppercase)).map(String::from));
            if let Some((_, heading)) = line.split_once("func ").or(line.split_once("void ")) {
                function_name = first_name(heading);
                if let Some(owner) = signals::owner_of_handler(function_name)
                    && code.matches(function_name).count() == 1
                {
                    script.idle_handlers.push((owner.to_owned(), number));
                }
            }
            script.mentions.extend(line.split(['"', '\'']).filter(is_file).map(String::from));
            let moment = function.moment_of(line, &mut script.replaces);
            let mut writes = writes::find(line);
            writes.extend(signals::unmodelled(line));
            if !writes.is_empty() {
                let (whole, continues) =
                    lines::statement(&lines, &soft_breaks, number - 1, language == Language::CSharp);
                script.add_statement(whole, number, function_name, &writes);
                if continues {
                    writes.iter_mut().for_each(|write| write.operation = Operation::Unknown);
                }
            }
            for found in writes.into_iter().chain(signals::find(line)) {
                // `if dead: collision_layer = 0` does not always run.
                let is_conditional =
                    moment != Moment::InPlay && found.receiver.trim_start().contains([' ', ':']);
                let moment = if is_conditional { Moment::PerhapsAtStart } else { moment };
                let target = target_of(found.receiver, &variables);
                script.writes.push(Write {
                    property: found.property,
                    target,
                    operation: found.operation,
                    moment,
                    line: number,
                });
            }
        }
        script
    }

    fn add_statement(&mut self, code: String, line: usize, function: &str, writes: &[Found<'_>]) {
        let names_a_shape =
            ["ollision", "hape", "box", "Box", "ray", "Ray"].iter().any(|word| code.contains(word));
        let is_about_collisions =
            writes.iter().any(|write| !write.property.has_a_common_name() || names_a_shape);
        self.statements.push(Statement { line, function: function.to_owned(), code, is_about_collisions });
    }

    fn read_heading(&mut self, line: &str) {
        let mut words = line.split([' ', '\t', ':', ',', '"', '\'']).filter(|word| !word.is_empty());
        if let Some((_, class)) = line.split_once("partial class ") {
            let mut names = class.split(|c| !is_name(c)).filter(|name| !name.is_empty()).map(String::from);
            self.class_name = names.next();
            self.extends = names.next();
        } else if line.starts_with(['@', 'c', 'e']) && !line.starts_with("class ") {
            if words.any(|word| word == "class_name") {
                self.class_name = words.next().map(String::from);
            }
            if let Some((_, base)) = line.split_once("extends ") {
                let base = base.split(" class_name ").next().unwrap_or(base);
                self.extends.get_or_insert(base.trim_matches([' ', '"', '\'']).to_owned());
            }
        }
    }

    fn read_what_is_made(&mut self, line: &str, number: usize) {
        const OBJECTS: [&str; 6] = ["Body2D", "Body3D", "Area2D", "Area3D", "body_create", "area_create"];
        const SHAPES: [&str; 4] = ["CollisionShape", "CollisionPolygon", "shape_owner", "_add_shape"];
        if (line.contains("add_child") || line.contains("AddChild")) && line.contains("hape") {
            self.makes_shapes_at.get_or_insert(number);
        }
        if line.contains(".new(")
            || line.contains("new ")
            || line.contains("_create")
            || line.contains("_shape")
        {
            let is_new = |class: &str| {
                line.contains(&format!("{class}.new(")) || (line.contains("new ") && line.contains(class))
            };
            let made = OBJECTS
                .into_iter()
                .filter(|class| is_new(class) || (class.ends_with("_create") && line.contains(class)));
            self.made_objects.extend(made.map(|class| (number, class)));
            let makes_a_shape =
                SHAPES.iter().any(|word| line.contains(word) && (word.contains('_') || line.contains("new")));
            self.makes_shapes_at = self.makes_shapes_at.or(makes_a_shape.then_some(number));
        }
    }
}

/// Follows the lines of a script, to tell which of them always run at the start.
#[derive(Default)]
struct StartUp {
    /// Set from the heading of `_init` or `_ready` until the end of that function.
    moment: Option<Moment>,
    /// Set after a line that may return, or that waits.
    may_have_left: bool,
    /// In C#, how many `#if` are open.
    open_directives: usize,
    heading_indent: usize,
    /// The indentation of the function's own statements.
    body_indent: Option<usize>,
    /// In C#, the line before may be an `if` with no braces, or the brace of the function.
    is_after_a_condition: bool,
}

impl StartUp {
    fn moment_of(&mut self, line: &str, replaces: &mut Vec<Moment>) -> Moment {
        let code = line.trim_start();
        let indent = line.len() - code.len();
        if let Some(directive) = code.strip_prefix('#') {
            self.open_directives += usize::from(first_name(directive) == "if");
            self.open_directives =
                self.open_directives.saturating_sub(usize::from(first_name(directive) == "endif"));
            return Moment::InPlay;
        }
        if let Some(moment) = heading(code, indent) {
            *self = Self {
                moment: Some(moment),
                heading_indent: indent,
                open_directives: self.open_directives,
                ..Self::default()
            };
            replaces.push(moment);
            return Moment::InPlay;
        }
        if code == "{" {
            return Moment::InPlay;
        }
        let Some(moment) = self.moment else { return Moment::InPlay };
        if code.starts_with("super") || code.starts_with("base._Ready") {
            replaces.retain(|replaced| *replaced != moment);
        }
        if indent <= self.heading_indent {
            self.moment = None;
            return Moment::InPlay;
        }
        self.may_have_left |= code.split(|c| !is_name(c)).any(|word| word == "return" || word == "await");
        let is_after_a_condition =
            std::mem::replace(&mut self.is_after_a_condition, code.starts_with("if") && code.ends_with(')'));
        let is_nested = indent != *self.body_indent.get_or_insert(indent);
        if is_nested || is_after_a_condition || self.may_have_left || self.open_directives > 0 {
            Moment::PerhapsAtStart
        } else {
            moment
        }
    }
}

/// A function of an inner class is indented, and is not the node's own.
fn heading(code: &str, indent: usize) -> Option<Moment> {
    let function = if indent == 0 { code.strip_prefix("func ") } else { None };
    match function.map(first_name) {
        Some("_init") => Some(Moment::Init),
        Some("_ready") => Some(Moment::Ready),
        _ => code.contains("void _Ready(").then_some(Moment::Ready),
    }
}
