//! Computes what a write does, from its literals and from the constants of the project's scripts.

use super::files::{FileId, Files};
use super::property::{Certainty, Effect, Property};
use super::script::{Operation, Script, Write};
use crate::number::literal_expression;

/// A constant may use other constants. This limit ends the search if the constants form a cycle.
const MAX_DEPTH: usize = 8;
const MAX_EXPRESSION_BYTES: usize = 1000;

/// A script, with the file that it is in.
#[derive(Clone, Copy)]
pub struct Scope<'f> {
    pub files: &'f Files,
    pub file: FileId,
    pub script: &'f Script,
}

impl Scope<'_> {
    pub fn effect_of(self, write: &Write) -> Effect {
        let exact = |sets, clears| Effect { sets, clears, certainty: Certainty::Exact };
        let effect = match &write.operation {
            Operation::Assign(value) if write.property == Property::Processes => {
                let mode = value.replace('_', "").to_ascii_lowercase();
                let is_a_mode = mode.contains("processmode") && !mode.contains([' ', '?']);
                let is_on = if is_a_mode {
                    Some(!mode.ends_with("disabled"))
                } else {
                    self.number(value).map(|mode| mode != 4)
                };
                is_on.map(|is_on| Effect::assigning(is_on.into()))
            }
            Operation::Assign(value) if !write.property.is_a_bitmask() => {
                self.number(value).map(|value| Effect::assigning((value != 0).into()))
            }
            Operation::Assign(value) => self.number(value).map(Effect::assigning),
            Operation::Or(bits) => self.number(bits).map(|bits| exact(bits, 0)),
            Operation::And(bits) => Some(self.number(bits).map_or(ONLY_CLEARS, |bits| exact(0, !bits))),
            Operation::Toggle(bits) => self.number(bits).map(Effect::either_way),
            Operation::SetLayer { number, is_on } => {
                let bit = self.number(number).and_then(|number| 1_u32.checked_shl(number.checked_sub(1)?));
                match (bit, self.number(is_on)) {
                    (Some(bit), Some(0)) => Some(exact(0, bit)),
                    (Some(bit), Some(_)) => Some(exact(bit, 0)),
                    (Some(bit), None) => Some(Effect::either_way(bit)),
                    (None, Some(0)) => Some(ONLY_CLEARS),
                    (None, Some(_)) => Some(Effect { clears: 0, ..Effect::UNKNOWN }),
                    (None, None) => None,
                }
            }
            Operation::Poll => Some(Effect { clears: 0, ..Effect::either_way(1) }),
            Operation::Unknown => None,
        };
        effect.unwrap_or(Effect::UNKNOWN)
    }

    fn number(self, code: &str) -> Option<u32> {
        let number = literal_expression(&self.with_literals(code, MAX_DEPTH)?, self.script.language)?;
        number.bits(u32::BITS)?.try_into().ok()
    }

    /// Returns `code` with each name replaced by its literal value. `None` if a name is not a constant.
    fn with_literals(self, code: &str, depth: usize) -> Option<String> {
        let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        let (mut result, mut rest) = (String::new(), code);
        while let Some(start) = rest.find(is_in_a_name) {
            let end = rest[start..].find(|c| !is_in_a_name(c)).map_or(rest.len(), |length| start + length);
            result += &rest[..start];
            match &rest[start..end] {
                "true" => result.push('1'),
                "false" => result.push('0'),
                word if word.starts_with(|c: char| c.is_ascii_digit()) || ["uint", "int"].contains(&word) => {
                    result += word
                }
                name => result += &self.constant(name, depth.checked_sub(1)?)?.to_string(),
            }
            rest = &rest[end..];
        }
        Some(result + rest).filter(|result| result.len() <= MAX_EXPRESSION_BYTES)
    }

    /// `name` may start with a class name or with the name of an autoload.
    fn constant(self, name: &str, depth: usize) -> Option<u32> {
        for (file, script) in self.files.lineage(self.file, self.script) {
            if let Some(value) = script.constants.get(name) {
                let literal = Self { file, script, ..self }.with_literals(value, depth)?;
                return literal_expression(&literal, script.language)?.bits(u32::BITS)?.try_into().ok();
            }
        }
        let (owner, member) = name.split_once('.')?;
        let file = self.files.script_called(owner)?;
        Self { file, script: self.files.script(file)?, ..self }.constant(member, depth)
    }
}

const ONLY_CLEARS: Effect = Effect { sets: 0, clears: u32::MAX, certainty: Certainty::KnownBits };

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::godot::script::{Moment, Target};
    use crate::game::godot::{File, Settings};

    const CONSTANTS: &str = "class_name Layers\nconst WALLS := 1 << 2\nconst BOTH: int = WALLS | 1\nenum Number {\n A = 2,\n B }\nvar SOME = 4\nconst RING = RING";

    /// Each write as its target, its moment, and the bits that it may set and clear.
    fn read(code: &str) -> Vec<(Target, Moment, u32, u32)> {
        let name = if code.ends_with([';', '}']) { "a.cs" } else { "a.gd" };
        let file = |name: &str, text: &str| File::read(name.to_owned(), || Ok(text.as_bytes().to_vec()));
        let files = Files::new(vec![file(name, code), file("layers.gd", CONSTANTS)], &Settings::default());
        let scope = Scope { files: &files, file: 0, script: files.script(0).unwrap() };
        let describe = |write: &Write| {
            (write.target.clone(), write.moment, scope.effect_of(write).sets, scope.effect_of(write).clears)
        };
        scope.script.writes.iter().map(describe).collect()
    }

    #[test]
    fn a_write_sets_and_clears_the_bits_of_its_literals_and_constants() {
        const ALL: u32 = u32::MAX;
        for (code, sets, clears) in [
            ("collision_layer = 4 # four", 4, !4),
            ("self.collision_mask |= 0b110", 6, 0),
            ("collision_mask &= ~Layers.WALLS", 0, 4),
            ("collision_mask = Layers.BOTH", 5, !5),
            ("const OWN = 8\ncollision_mask = OWN", 8, !8),
            ("extends Layers\nset_collision_layer_value(Number.B, true)", 4, 0),
            ("set_collision_layer_value(3, is_on(a, b))", 4, 4),
            ("set_collision_layer_value(some, false)", 0, ALL),
            ("set_deferred(\"collision_layer\", 8)", 8, !8),
            ("set_deferred(&\"monitoring\", false)", 0, ALL),
            ("max_contacts_reported = 8", 1, !1),
            ("collision_layer = 1 << bit", ALL, ALL),
            ("collision_layer = Layers.SOME", ALL, ALL),
            ("collision_layer = Layers.RING", ALL, ALL),
            ("collision_layer = ALL", ALL, ALL),
            ("private const uint Walls = 2;\nCollisionLayer = Walls | 1u;", 3, !3),
        ] {
            assert_eq!(read(code), [(Target::Own, Moment::InPlay, sets, clears)], "{code}");
        }
    }

    #[test]
    fn a_write_is_told_from_a_read_and_has_its_target() {
        let path = |path: &str| Some(Target::Path(path.to_owned()));
        for (code, expected) in [
            ("$Body/Hitbox.collision_layer = 8", path("Body/Hitbox")),
            ("%Door.set_deferred(&\"monitorable\", on)", path("%Door")),
            ("@onready var box: Area2D = $\"My box\"\nbox.body_entered.connect(hit)", path("My box")),
            ("$Left.connect(\"area_exited\", hit)", path("Left")),
            ("for body in $Eye.get_overlapping_bodies():", path("Eye")),
            ("body.get_node(\"Hurt\").monitoring = true", path("/Hurt")),
            ("_eye = GetNode<Area2D>(\"Sight\");\n_eye.BodyEntered += Hit;", path("Sight")),
            ("func hit(who: Player):\n\twho.collision_mask = 2", Some(Target::Typed("Player".into()))),
            ("var ray := RayCast2D.new()\nray.collision_mask = 2", Some(Target::New("RayCast2D".into()))),
            ("PhysicsServer2D.body_set_collision_mask(rid, 1)", Some(Target::New(String::new()))),
            ("PhysicsServer2D.body_set_collision_mask(door.get_rid(), 1)", Some(Target::Any)),
            ("var a = $A\nfunc f(a):\n\ta.collision_mask = 2", Some(Target::Any)),
            ("get_parent().collision_layer = 2", Some(Target::Any)),
            ("tween.tween_property(door, \"collision_layer\", 2, 1)", Some(Target::Any)),
            ("# collision_layer = 4", None),
            ("if collision_layer == 4 or collision_mask >= 2:", None),
            ("var collision_mask = 4\nold_collision_mask = collision_mask", None),
            ("func set_collision_mask(value):\n\tget_collision_mask_value(1)", None),
            ("disconnect(\"body_entered\", hit)\nbody_entered.disconnect(hit)", None),
        ] {
            assert_eq!(
                read(code).into_iter().map(|write| write.0).collect::<Vec<_>>(),
                expected.as_slice(),
                "{code}"
            );
        }
    }

    #[test]
    fn only_a_line_that_always_runs_belongs_to_the_start() {
        use Moment::{InPlay, Init, PerhapsAtStart, Ready};
        let moments = |code: &str| {
            read(&code.replace('@', "collision_mask = 2"))
                .into_iter()
                .map(|write| write.1)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            moments("func _init():\n\t@\nfunc _ready() -> void:\n\n\t@\nfunc f():\n\t@"),
            [Init, Ready, InPlay]
        );
        assert_eq!(
            moments("func _ready():\n\tif a:\n\t\t@\n\tif b: @\n\t@\n\tif c:\n\t\treturn\n\t@"),
            [PerhapsAtStart, PerhapsAtStart, Ready, PerhapsAtStart]
        );
        assert_eq!(
            moments(
                "  public override void _Ready()\n  {\n    @;\n    if (a)\n    @;\n  }\n  void F() {\n    @;\n  }"
            ),
            [Ready, PerhapsAtStart, InPlay]
        );
    }
}
