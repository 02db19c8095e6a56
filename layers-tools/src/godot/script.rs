//! What a GDScript or C# file may do to layers and masks.
//!
//! This looks at words, a line at a time. Whatever it cannot pin down may be any node, and any bits.

use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Property {
    Layer,
    Mask,
    Monitorable,
}

impl Property {
    pub const ALL: [Self; 3] = [Self::Layer, Self::Mask, Self::Monitorable];

    /// In GDScript and scenes, and in C#.
    pub(super) fn spellings(self) -> [&'static str; 2] {
        match self {
            Self::Layer => ["collision_layer", "CollisionLayer"],
            Self::Mask => ["collision_mask", "CollisionMask"],
            Self::Monitorable => ["monitorable", "Monitorable"],
        }
    }
}

/// The nodes that a change may be made to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The one that has the script.
    Own,
    Named(String),
    Typed(String),
    /// One that the script makes itself, which is in no scene.
    New,
    /// Any of the scene that has this change, which is an animation's.
    InScene,
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub property: Property,
    pub target: Target,
    /// The bits that it may turn on. `None` if they are not written as a number.
    pub bits: Option<u32>,
    pub line: usize,
}

/// Which of an area's reports are used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Listens {
    pub bodies: bool,
    pub areas: bool,
}

impl Listens {
    pub fn to(signal: &str) -> Self {
        let signal = signal.replace('_', "").to_ascii_lowercase().replace("shape", "");
        let what = signal.strip_suffix("entered").or(signal.strip_suffix("exited"));
        Self { bodies: what == Some("body"), areas: what == Some("area") }
    }

    pub fn and(self, other: Self) -> Self {
        Self { bodies: self.bodies || other.bodies, areas: self.areas || other.areas }
    }
}

#[derive(Clone, Default)]
pub struct Script {
    pub class_name: Option<String>,
    /// A class or a path.
    pub extends: Option<String>,
    pub changes: Vec<Change>,
    /// The signals of its own node that it connects.
    pub listens: Listens,
    /// Whether it makes bodies or areas, which start on layer 1.
    pub makes_objects: bool,
    /// Each `res://` and `uid://` in it.
    pub mentions: Vec<String>,
}

impl Script {
    pub fn read(text: &str) -> Self {
        let lines = Vec::from_iter(text.lines().map(without_comment));
        let (mut script, mut variables) = (Self::default(), None);
        for (line, number) in lines.iter().zip(1..) {
            script.read_heading(line);
            script.listens = script.listens.and(connected_in(line));
            script.makes_objects |= makes_an_object(line);
            let is_file = |text: &&str| text.starts_with("res://") || text.starts_with("uid://");
            script.mentions.extend(line.split(['"', '\'']).filter(is_file).map(String::from));
            for property in Property::ALL {
                for (start, word) in
                    property.spellings().into_iter().flat_map(|word| line.match_indices(word))
                {
                    let Some((receiver, bits)) = write_in(&line[..start], &line[start + word.len()..]) else {
                        continue;
                    };
                    let target = target_of(receiver, variables.get_or_insert_with(|| declarations(&lines)));
                    script.changes.push(Change { property, target, bits, line: number });
                }
            }
        }
        script
    }

    fn read_heading(&mut self, line: &str) {
        let mut words = line.split([' ', '\t', ':', ',', '"', '\'']).filter(|word| !word.is_empty());
        if let Some((_, class)) = line.split_once("partial class ") {
            let mut names = class.split(|c| !is_name(c)).filter(|name| !name.is_empty()).map(String::from);
            (self.class_name, self.extends) = (names.next(), names.next());
        } else if line.starts_with(['@', 'c', 'e']) && !line.starts_with("class ") {
            if words.any(|word| word == "class_name") {
                self.class_name = words.next().map(String::from);
            }
            if let Some((_, base)) = line.split_once("extends ") {
                self.extends.get_or_insert(base.trim_matches([' ', '"', '\'']).to_owned());
            }
        }
    }
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn first_name(text: &str) -> &str {
    text.trim_start().split(|c| !is_name(c)).next().unwrap_or_default()
}

fn last_name(text: &str) -> &str {
    text.rsplit(|c| !is_name(c)).next().unwrap_or_default()
}

/// Only the start of a line is looked at, so that a line of data costs little.
fn without_comment(line: &str) -> &str {
    const LONGEST: usize = 2000;
    let mut quote = None;
    let end = line.char_indices().find(|&(position, c)| {
        match c {
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        position > LONGEST || (quote.is_none() && (c == '#' || line[position..].starts_with("//")))
    });
    end.map_or(line, |(end, _)| &line[..end]).trim_end()
}

fn connected_in(line: &str) -> Listens {
    let line = line.trim_start().trim_start_matches("self.").trim_start_matches("this.");
    match (line.strip_prefix("connect("), line.split_once(".connect(").or(line.split_once(" +="))) {
        (Some(arguments), _) => Listens::to(first_name(arguments.trim_start_matches([' ', '&', '"', '\'']))),
        (_, Some((signal, _))) => Listens::to(signal),
        _ => Listens::default(),
    }
}

fn makes_an_object(line: &str) -> bool {
    let is_made = line.contains(".new(") || line.contains("new ") || line.contains("_create(");
    is_made
        && ["Body2D", "Body3D", "Area2D", "Area3D", "PhysicsServer"].iter().any(|class| line.contains(class))
}

/// If the property between these two halves of a line is written: what it is written on, and its new bits.
fn write_in<'l>(before: &'l str, after: &str) -> Option<(&'l str, Option<u32>)> {
    let setters = ["set_physics_layer_", "SetPhysicsLayer", "set_", "Set"];
    if let Some(receiver) = setters.iter().find_map(|setter| before.strip_suffix(setter)) {
        return (last_name(receiver.trim_end()) != "func").then(|| (receiver, set_by_call(after)));
    }
    // As in `set_deferred("collision_layer", 0)`, or in a tween.
    if before.ends_with(['"', '\'']) || before.ends_with("PropertyName.") {
        let (call, arguments) = before.rsplit_once('(')?;
        let function = last_name(call);
        let is_on_the_callee = function.to_ascii_lowercase().starts_with("set");
        let receiver = if is_on_the_callee { &call[..call.len() - function.len()] } else { "()." };
        let value = after.split_once(',').filter(|_| !arguments.contains(',')).map(|(_, value)| value);
        return Some((receiver, value.and_then(|value| number(value.trim_end_matches(')')))));
    }
    if before.ends_with(is_name) || last_name(before.trim_end()) == "var" {
        return None;
    }
    match after
        .split_once('=')
        .filter(|(_, value)| !value.starts_with('='))
        .map(|(sign, value)| (sign.trim(), value))?
    {
        ("" | "|" | "^", value) => Some((before, number(value))),
        ("&", _) => Some((before, Some(0))),
        ("+" | "-" | "*" | "<<" | ">>", _) => Some((before, None)),
        _ => None,
    }
}

/// `rest` follows `set_collision_layer`.
fn set_by_call(rest: &str) -> Option<u32> {
    let (ending, arguments) = rest.split_once('(')?;
    let arguments = arguments.split(')').next()?;
    if !ending.trim_start_matches('_').to_ascii_lowercase().starts_with("value") {
        return number(arguments);
    }
    match arguments.split_once(',')? {
        (_, value) if value.trim() == "false" => Some(0),
        (layer, _) => 1_u32.checked_shl(number(layer)?.checked_sub(1)?),
    }
}

fn number(text: &str) -> Option<u32> {
    let text = text.trim().trim_end_matches([';', 'u']).replace('_', "");
    match text.split_at_checked(2) {
        Some(("0b", digits)) => u32::from_str_radix(digits, 2).ok(),
        Some(("0x", digits)) => u32::from_str_radix(digits, 16).ok(),
        _ => text.parse().ok(),
    }
}

/// `receiver` is all of the line before the property or its setter.
fn target_of(receiver: &str, variables: &HashMap<&str, Target>) -> Target {
    let Some(receiver) = receiver.strip_suffix('.') else {
        // A longer name, such as the physics server's `body_set_collision_layer`.
        return if receiver.ends_with(is_name) { Target::Any } else { Target::Own };
    };
    let name = last_name(receiver);
    match node_path(receiver) {
        Some(target) => target,
        None if receiver[..receiver.len() - name.len()].ends_with('.') => Target::Any,
        None if matches!(name, "self" | "this" | "super") => Target::Own,
        None => variables.get(name).cloned().unwrap_or(Target::Any),
    }
}

/// For code that ends in `$Path/Name`, `%Name` or `get_node("Name")`.
fn node_path(code: &str) -> Option<Target> {
    let path = match code.trim_end_matches(')').strip_suffix('"') {
        Some(inside) => {
            let (call, path) = inside.rsplit_once('"')?;
            (call.ends_with(['$', '%']) || call.contains("get_node") || call.contains("GetNode"))
                .then_some(path)?
        }
        None => {
            let path = code.rsplit(|c| !is_name(c) && c != '/').next()?;
            code[..code.len() - path.len()].ends_with(['$', '%']).then_some(path)?
        }
    };
    let name = path.rsplit(['/', '%']).next()?;
    Some(if name.starts_with('.') { Target::Any } else { Target::Named(name.to_owned()) })
}

/// What each variable and parameter can hold. A name that is declared in two ways can hold anything.
fn declarations<'l>(lines: &[&'l str]) -> HashMap<&'l str, Target> {
    let variables =
        lines.iter().filter_map(|line| Some(line.split_once("var ").or(line.split_once("for "))?.1));
    let parameters = lines.iter().filter_map(|line| Some(line.split_once("func")?.1.split_once('(')?.1));
    let mut found = HashMap::new();
    for declaration in
        variables.chain(parameters.flat_map(|all| all.split(')').take(1).flat_map(|all| all.split(','))))
    {
        let (left, value) = declaration.split_once('=').unwrap_or((declaration, ""));
        let class =
            left.split_once(':').map(|(_, class)| first_name(class)).filter(|class| !class.is_empty());
        let value = value.split(" as ").next().unwrap_or(value).trim().trim_end_matches(';');
        let is_made = value.contains(".new(") || value.contains(".create(") || value.starts_with("new ");
        let target = node_path(value)
            .or(is_made.then_some(Target::New))
            .or(class.map(|class| Target::Typed(class.to_owned())))
            .unwrap_or(Target::Any);
        let known = found.entry(first_name(left)).or_insert(target.clone());
        if *known != target {
            *known = Target::Any;
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_is_told_from_a_read_and_has_its_target_and_bits() {
        let named = |name: &str| Target::Named(name.to_owned());
        for (code, expected) in [
            ("collision_layer = 4 # four", Some((Target::Own, Some(4)))),
            ("self.collision_mask |= 0b110", Some((Target::Own, Some(6)))),
            ("if dead: set_collision_layer_value(3, true)", Some((Target::Own, Some(4)))),
            ("set_collision_layer_value(WALLS, false)", Some((Target::Own, Some(0)))),
            ("set_collision_layer_value(WALLS, on)", Some((Target::Own, None))),
            ("set_deferred(\"collision_layer\", 8)", Some((Target::Own, Some(8)))),
            ("$Body/Hitbox.collision_layer = 1 << 3", Some((named("Hitbox"), None))),
            ("%Door.set_deferred(&\"monitorable\", on)", Some((named("Door"), None))),
            (
                "@onready var box: Area2D = $\"My box\"\nbox.collision_mask = 2",
                Some((named("My box"), Some(2))),
            ),
            (
                "func hit(who: Player):\n\twho.collision_mask = 2",
                Some((Target::Typed("Player".into()), Some(2))),
            ),
            ("var ray := RayCast2D.new()\nray.collision_mask = 2", Some((Target::New, Some(2)))),
            ("var a = $A\nfunc f(a):\n\ta.collision_mask = 2", Some((Target::Any, Some(2)))),
            ("get_parent().collision_layer = 2", Some((Target::Any, Some(2)))),
            ("tween.tween_property(door, \"collision_layer\", 2, 1)", Some((Target::Any, None))),
            ("CollisionLayer = 2u;", Some((Target::Own, Some(2)))),
            ("GetNode<Area2D>(\"Sight\").SetCollisionMaskValue(2, true);", Some((named("Sight"), Some(2)))),
            ("# collision_layer = 4", None),
            ("if collision_layer == 4 or collision_mask >= 2:", None),
            ("var collision_mask = 4\nold_collision_mask = collision_mask", None),
            ("func set_collision_mask(value):\n\tget_collision_mask_value(1)", None),
        ] {
            let found = Script::read(code).changes.into_iter().map(|change| (change.target, change.bits));
            assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{code}");
        }
    }
}
