//! Puts a judgement into words, with the place of each fault and its fix in the editor.

use layers_compiler::internal::prose::visible;

use super::{Fault, Judgement, MAIN_SWITCHES, Side, Traits, judge};
use crate::answer::{Check, CheckAnswer, CheckResult, PairAnswer, Party};
use crate::game::godot::files::FileLine;
use crate::game::godot::{Change, PhysicsNode, Project, Property, Role, Shapes};

#[derive(Clone, Copy)]
pub struct Pair<'p> {
    pub project: &'p Project,
    pub a: &'p PhysicsNode,
    pub b: &'p PhysicsNode,
}

/// A line of a script or an animation that may change the answer.
pub struct PossibleChange {
    pub place: String,
    pub effect: String,
}

struct Words {
    message: String,
    help: String,
}

fn name(node: &PhysicsNode) -> String {
    visible(&node.location.title())
}

impl<'p> Pair<'p> {
    pub fn judge(self) -> Judgement {
        judge(&self.project.settings, &Traits::of(self.a), &Traits::of(self.b))
    }

    pub fn reversed(self) -> Self {
        Self { a: self.b, b: self.a, ..self }
    }

    pub fn answer(self) -> PairAnswer {
        let judgement = self.judge();
        let last = if self.a.role == Role::Cast { Check::Query } else { Check::Events };
        let mut checks = Vec::new();
        for code in [Check::Shapes, Check::Bodies, Check::Filters, last] {
            let faults: Vec<Fault> =
                judgement.faults.iter().copied().filter(|fault| fault.check() == code).collect();
            if faults.is_empty() {
                checks.extend(self.passed(code));
            }
            for Words { message, help } in faults.into_iter().map(|fault| self.describe(fault)) {
                checks.push(CheckAnswer { code, result: CheckResult::Fail, message, help: Some(help) });
            }
        }
        let [a, b] = [self.a, self.b].map(|node| self.party(node));
        PairAnswer {
            a,
            b,
            verdict: judgement.verdict(),
            blocks: judgement.blocks,
            reported: judgement.reported,
            checks,
        }
    }

    pub fn message(self, fault: Fault) -> String {
        self.describe(fault).message
    }

    fn party(self, node: &PhysicsNode) -> Party {
        let location = self.project.locate(&node.location);
        Party { name: node.location.title(), file: Some(location.file), line: Some(location.line) }
    }

    /// `None` if the check does not apply to such a pair.
    fn passed(self, code: Check) -> Option<CheckAnswer> {
        let (a, b) = (self.a, self.b);
        let pass = |message: String| CheckAnswer { code, result: CheckResult::Pass, message, help: None };
        Some(match code {
            Check::Shapes if a.role == Role::Cast => pass(format!("{} has an enabled shape", name(b))),
            Check::Shapes => pass("each has an enabled shape".to_owned()),
            Check::Bodies => match [a, b].into_iter().find(|node| node.role == Role::Unknown) {
                None => pass(format!("{} and {}", visible(&a.class), visible(&b.class))),
                Some(node) => CheckAnswer {
                    result: CheckResult::Unknown,
                    help: Some(format!(
                        "Open {} in the editor, to see whether it is a body or an area.",
                        name(node)
                    )),
                    ..pass(format!(
                        "{} comes from an imported model or an extension, so its kind is unknown",
                        name(node)
                    ))
                },
            },
            Check::Filters => {
                let shared = self.layers(a, a.mask() & b.layer());
                let help = format!(
                    "To keep the two apart, untick {shared} in the mask of {} ({}).",
                    name(a),
                    self.place_of(a, Property::Mask)
                );
                CheckAnswer {
                    help: Some(help),
                    ..pass(format!("{} scans {shared}, and {} is there", name(a), name(b)))
                }
            }
            Check::Query => pass(format!(
                "{} is enabled, and `{}` is on",
                name(a),
                Traits::of(b).cast_switch().spellings()[0]
            )),
            Check::Events => pass(self.how_it_is_told()?),
        })
    }

    fn how_it_is_told(self) -> Option<String> {
        let (a, signal) = (name(self.a), Traits::of(self.b).signal());
        match self.a.role {
            Role::Character | Role::Rigid if self.b.role == Role::Area => None,
            Role::Character => {
                Some(format!("{a} finds the contact with `get_slide_collision` or `move_and_collide`"))
            }
            Role::Area | Role::Rigid if self.a.is_on(signal) => {
                Some(format!("{a} has `{}` connected", signal_name(signal)))
            }
            Role::Area | Role::Rigid if Traits::of(self.a).is_on(signal) => {
                Some(format!("a script asks {a} for the objects that touch it"))
            }
            Role::Area | Role::Rigid => Some(format!(
                "{a} emits `{}`, but no connection to that signal was found",
                signal_name(signal)
            )),
            _ => None,
        }
    }

    fn describe(self, fault: Fault) -> Words {
        let [a, b] = [self.a, self.b].map(name);
        let (message, help) = match fault {
            Fault::NoShape(side, shapes) => return self.no_shape(self.node(side), shapes),
            Fault::NotInPhysics(side, switch) => return self.switch_is_off(self.node(side), switch),
            Fault::NotScanned => return self.not_scanned(),
            Fault::Off(switch) => return self.switch_is_off(self.a, switch),
            Fault::NotMonitorable => return self.switch_is_off(self.b, Property::Monitorable),
            Fault::OtherSpace => (
                format!("{a} is {}, and {b} is {}", self.a.space.word(), self.b.space.word()),
                "2D and 3D nodes never meet. Use two 2D nodes, or two 3D nodes.".to_owned(),
            ),
            Fault::StaticBody => (
                format!("{a} is static, so nothing stops it and it detects nothing"),
                format!(
                    "Give the other node as the first name. Or make {a} a character body, a rigid body or an area."
                ),
            ),
            Fault::BodyAgainstArea => (
                format!(
                    "{a} is a body and {b} is an area. An area stops nothing, and a body never detects an area"
                ),
                format!("Let {b} detect {a}, or add an area to {a}. To block {a}, make {b} a static body."),
            ),
            Fault::UnmonitorableMissesStatic => (
                format!(
                    "`monitorable` is off for {a}, and in Godot Physics such an area misses static bodies and tiles"
                ),
                format!(
                    "Tick Monitorable on {a} ({}). To hide {a} from other areas, clear its layer instead.",
                    self.place_of(self.a, Property::Monitorable)
                ),
            ),
            Fault::JoltMissesStatic => (
                "with Jolt in Godot 4.4, areas miss static bodies".to_owned(),
                "In Project Settings, turn on Jolt Physics 3D > Simulation > Areas Detect Static Bodies."
                    .to_owned(),
            ),
            Fault::WrongSignal => {
                let needed = Traits::of(self.b).signal();
                let (kind, other) =
                    if needed == Property::AreaSignal { ("an area", "bodies") } else { ("a body", "areas") };
                (
                    format!("{b} is {kind}, and {a} listens only for {other}"),
                    format!(
                        "Connect `{}` of {a} ({}).",
                        signal_name(needed),
                        self.project.place(&self.a.location)
                    ),
                )
            }
        };
        Words { message, help }
    }

    fn not_scanned(self) -> Words {
        let (a, b) = (self.a, self.b);
        let mut message = format!(
            "{} scans {}, and {} is on {}",
            name(a),
            self.layers(a, a.mask()),
            name(b),
            self.layers(b, b.layer())
        );
        if b.role.scans() && b.mask() & a.layer() != 0 {
            message += &format!(". Only {} scans the other", name(b));
        }
        let [mask_at, layer_at] = [self.place_of(a, Property::Mask), self.place_of(b, Property::Layer)];
        let help = match (a.mask(), b.layer()) {
            (0, 0) => format!(
                "Put {} on a layer ({layer_at}), and tick that layer in the mask of {} ({mask_at}).",
                name(b),
                name(a)
            ),
            (_, 0) => format!("Put {} on a layer that {} scans ({layer_at}).", name(b), name(a)),
            (mask, layer) => {
                let one_of = if layer.is_power_of_two() { "" } else { "one of " };
                let other_way = if mask == 0 {
                    String::new()
                } else {
                    format!(" Or put {} on a layer that {} scans ({layer_at}).", name(b), name(a))
                };
                format!(
                    "Under Collision > Mask of {} ({mask_at}), tick {one_of}{}.{other_way}",
                    name(a),
                    self.layers(b, layer)
                )
            }
        };
        Words { message, help }
    }

    fn no_shape(self, node: &PhysicsNode, shapes: Shapes) -> Words {
        let shape = node.shapes.iter().find(|shape| shape.has_geometry == (shapes == Shapes::Disabled));
        let location = shape.map_or(&node.location, |shape| &shape.location);
        let (owner, part, place) = (name(node), visible(&location.name), self.project.place(location));
        let (message, help) = match shapes {
            Shapes::Disabled => {
                (format!("the shape of {owner} is disabled"), format!("Untick Disabled on {part} ({place})."))
            }
            Shapes::Empty => (
                format!("the shape node of {owner} is empty"),
                format!("Give {part} a shape or a polygon ({place})."),
            ),
            _ if node.is_of_tiles() => (
                format!("no tile of {owner} has a collision polygon"),
                format!("In the TileSet of {owner} ({place}), add a physics layer and draw the polygons."),
            ),
            _ if node.role == Role::Cast => {
                (format!("{owner} has no shape"), format!("Set Shape on {owner} ({place})."))
            }
            _ => (
                format!("{owner} has no collision shape"),
                format!("Add a CollisionShape{} as a direct child of {owner} ({place}).", node.space.word()),
            ),
        };
        Words { message, help }
    }

    fn switch_is_off(self, node: &PhysicsNode, switch: Property) -> Words {
        let (key, place) = (switch.spellings()[0], self.place_of(node, switch));
        let (state, fix) =
            if switch == Property::ReportsContacts { ("0", "1 or more") } else { ("off", "true") };
        Words {
            message: format!("`{key}` is {state} for {}", name(node)),
            help: format!("Set `{key}` to {fix} on {} ({place}).", name(node)),
        }
    }

    /// The lines that may change a bit or a flag on which the answer depends. Lines that name the node come
    /// first.
    pub fn possible_changes(self) -> Vec<PossibleChange> {
        let (a, b) = (self.a, self.b);
        let may_get = |node: &PhysicsNode, property| {
            node.changes(property)
                .filter(|change| change.is_aimed)
                .fold(0, |bits, change| bits | change.effect.sets)
        };
        let mut relevant = vec![
            (a, Property::Mask, b.layer() | may_get(b, Property::Layer)),
            (b, Property::Layer, a.mask() | may_get(a, Property::Mask)),
        ];
        let of_a = [
            Property::Monitoring,
            Property::ContactMonitor,
            Property::ReportsContacts,
            Traits::of(b).cast_switch(),
        ];
        relevant.extend(of_a.into_iter().filter(|&switch| a.has(switch)).map(|switch| (a, switch, 1)));
        if a.role == Role::Area {
            relevant.extend(match b.role {
                Role::Area => Some((b, Property::Monitorable, 1)),
                Role::Scenery => Some((a, Property::Monitorable, 1)),
                _ => None,
            });
        }
        for node in [a, b] {
            let own = MAIN_SWITCHES.into_iter().filter(|&switch| node.has(switch));
            relevant.extend(
                own.chain([Property::ShapeDisabled, Property::Shape]).map(|switch| (node, switch, 1)),
            );
        }
        let mut found: Vec<(&PhysicsNode, &Change)> = Vec::new();
        for (node, property, bits) in relevant {
            found.extend(node.changes_to(property, bits).map(|change| (node, change)));
        }
        found.sort_by_key(|(_, change)| (!change.is_aimed, change.cause));
        found.dedup_by_key(|(_, change)| change.cause);
        found.into_iter().map(|(node, change)| self.possible_change(node, change)).collect()
    }

    fn possible_change(self, node: &PhysicsNode, change: &Change) -> PossibleChange {
        let what = if change.property.is_of_a_shape() {
            "a shape".to_owned()
        } else {
            format!("`{}`", change.property.spellings()[0])
        };
        let doubt = if change.is_aimed { "" } else { ", if the line is about that node" };
        PossibleChange {
            place: self.place_of_line(change.cause),
            effect: format!("may change {what} of {}{doubt}", name(node)),
        }
    }

    fn node(self, side: Side) -> &'p PhysicsNode {
        if side == Side::A { self.a } else { self.b }
    }

    fn layers(self, node: &PhysicsNode, bitmask: u32) -> String {
        self.project.settings.layers_in_words(node.space, bitmask)
    }

    /// The line to edit: in the node's script if that sets the property, and otherwise in a scene.
    fn place_of(self, node: &PhysicsNode, property: Property) -> String {
        match node.start_write(property) {
            Some(line) => self.place_of_line(line),
            None => self.project.place(node.set_at(property).unwrap_or(&node.created_at)),
        }
    }

    fn place_of_line(self, line: FileLine) -> String {
        visible(&format!("{}{}", self.project.folder, self.project.in_words(line)))
    }
}

fn signal_name(signal: Property) -> &'static str {
    if signal == Property::AreaSignal { "area_entered" } else { "body_entered" }
}
