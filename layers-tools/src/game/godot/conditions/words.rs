//! Puts a judgement into words, with the place of each fault and its fix in the editor.

use layers_compiler::internal::prose::visible;

use super::pair::{Doubt, Finding, Pair};
use super::{Fault, Side, Traits};
use crate::answer::Verdict;
use crate::answer::{Check, CheckAnswer, CheckResult, PairAnswer, Party};
use crate::game::godot::files::FileLine;
use crate::game::godot::{PhysicsNode, Property, Role, Shapes};
use layers_compiler::internal::prose::count;

const MAX_SCRIPT_LINES: usize = 4;

struct Words {
    message: String,
    help: String,
}

fn name(node: &PhysicsNode) -> String {
    visible(&node.location.title())
}

impl<'p> Pair<'p> {
    pub fn answer(self) -> PairAnswer {
        let Finding { judgement, doubt, .. } = self.judge();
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
        if let Some((line, doubt)) = doubt {
            // The line may undo a failure, so no fix is certain to be needed.
            checks.iter_mut().for_each(|check| check.help = None);
            checks.push(self.doubt(line, doubt));
        }
        let [a, b] = [self.a, self.b].map(|node| self.party(node));
        let reverse = if self.a.role == Role::Cast { None } else { Some(self.reversed().judge().verdict()) };
        PairAnswer {
            a,
            b,
            verdict: judgement.verdict(),
            blocks: judgement.blocks,
            reported: judgement.reported,
            reverse,
            checks,
        }
    }

    fn doubt(self, line: FileLine, doubt: Doubt) -> CheckAnswer {
        let (code, effect) = match doubt {
            Doubt::Write(property) if property.is_of_a_shape() => {
                (Check::Shapes, "may turn a shape on".to_owned())
            }
            Doubt::Write(property) => {
                let code = if property.is_a_bitmask() { Check::Filters } else { Check::Events };
                (code, format!("may change `{}`, and that reverses the verdict", property.spellings()[0]))
            }
            Doubt::Exception => {
                (Check::Filters, "has a collision exception, which overrides the masks".to_owned())
            }
            Doubt::Unmodelled => (
                Check::Shapes,
                "changes the physics of a node in a way that `layers` does not follow".to_owned(),
            ),
            Doubt::Mode(mode) => {
                (Check::Bodies, format!("sets `{}`, whose rules `layers` does not know", mode.spellings()[0]))
            }
            Doubt::Viewport => (
                Check::Bodies,
                "puts only one of the two in a SubViewport, which has a world of its own".to_owned(),
            ),
            Doubt::Joint => (Check::Bodies, "has a joint that turns off the contacts of the two".to_owned()),
        };
        CheckAnswer {
            code,
            result: CheckResult::Unknown,
            message: format!("{} {effect}", self.place_of_line(line)),
            help: None,
        }
    }

    /// The end of the first line of an answer.
    pub fn condition(self, finding: &Finding) -> String {
        let is_untold = finding.verdict() == Verdict::Collide
            && finding.judgement.faults.iter().any(|it| it.check() == Check::Events);
        match (&finding.doubt, &finding.once[..]) {
            (Some((line, _)), _) => format!(", because of {}", self.place_of_line(*line)),
            (None, []) if is_untold => ", but the game is not told".to_owned(),
            (None, []) => String::new(),
            (None, [line]) => format!(", once {} runs", self.place_of_line(*line)),
            (None, [line, ..]) => format!(", once a line such as {} runs", self.place_of_line(*line)),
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
            Check::Shapes
                if Traits::of(a).shapes != Traits::at_best(a).shapes
                    || Traits::of(b).shapes != Traits::at_best(b).shapes =>
            {
                pass("a script or an animation turns a shape on".to_owned())
            }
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
            Check::Query if !a.has(Property::Enabled) => pass(format!("{} finds bodies", name(a))),
            Check::Query if !a.is_on(Property::Enabled) => {
                pass(format!("a script enables {}, or forces its update", name(a)))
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
            Role::Rigid => None,
            Role::Area => Some(format!(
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
            Fault::NotInPhysics(side, Property::Processes) => (
                format!(
                    "`process_mode` is Disabled for {}, which takes it out of the physics",
                    name(self.node(side))
                ),
                format!(
                    "Set Process > Mode to Inherit ({}).",
                    self.place_of(self.node(side), Property::Processes)
                ),
            ),
            Fault::BothConcave => (
                "both have only concave shapes, and Godot has no test for such a pair".to_owned(),
                format!(
                    "Give {a} a convex shape, such as a box or a capsule ({}).",
                    self.project.place(&self.a.location)
                ),
            ),
            Fault::OwnParent => (
                format!("{b} is the parent of {a}, and `exclude_parent` is on. Another copy of {b} is hit"),
                format!(
                    "To hit its own parent, untick Exclude Parent on {a} ({}).",
                    self.project.place(&self.a.location)
                ),
            ),
            Fault::Off(switch) if !self.a.has(switch) => (
                format!(
                    "a {} cannot {}",
                    visible(&self.a.class),
                    if self.a.role == Role::Cast { "find areas" } else { "report contacts" }
                ),
                format!(
                    "Use {} for this.",
                    if self.a.role == Role::Cast { "a RayCast3D or a ShapeCast3D" } else { "an Area3D" }
                ),
            ),
            Fault::StaticBody if self.a.role == Role::Rigid => (
                format!("{a} is frozen, so it counts as static: nothing stops it, and it reports nothing"),
                format!(
                    "Untick Freeze on {a} ({}). Or let {b} report the contact.",
                    self.place_of(self.a, Property::Freeze)
                ),
            ),
            Fault::WrongSignal if !Traits::of(self.a).listens() => (
                format!(
                    "{} has a handler for {a}, but no signal is connected to it",
                    self.a.handler.map(|line| self.place_of_line(line)).unwrap_or_default()
                ),
                format!(
                    "Connect `{}` of {a} ({}).",
                    signal_name(Traits::of(self.b).signal()),
                    self.project.place(&self.a.location)
                ),
            ),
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
                "with Jolt as an extension or in Godot 4.4, areas miss static bodies".to_owned(),
                "In the Project Settings of Jolt, turn on Areas Detect Static Bodies.".to_owned(),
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
                format!("no tile that is placed in {owner} has a collision polygon"),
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

    /// A paragraph about the lines that may change the answer during play. A line that is not known to be about these
    /// nodes is only counted.
    pub fn changes_in_play(self, finding: &Finding) -> Option<String> {
        let is_named = |line| {
            finding.once.first() == Some(&line) || finding.doubt.is_some_and(|(named, _)| named == line)
        };
        let mut changes = self.possible_changes();
        changes.retain(|(_, change)| !is_named(change.cause));
        let aimed: Vec<_> = changes.iter().filter(|(_, change)| change.is_aimed).collect();
        let mut lines = Vec::new();
        if !aimed.is_empty() {
            lines.push("These lines may change the answer during play:".to_owned());
        }
        for (node, change) in aimed.iter().take(MAX_SCRIPT_LINES) {
            let what = if change.property.is_of_a_shape() {
                "a shape".to_owned()
            } else {
                format!("`{}`", change.property.spellings()[0])
            };
            lines.push(format!("  {} may change {what} of {}", self.place_of_line(change.cause), name(node)));
        }
        if aimed.len() > MAX_SCRIPT_LINES {
            lines.push(format!("  … and {} more", aimed.len() - MAX_SCRIPT_LINES));
        }
        if changes.len() > aimed.len() {
            lines.push(format!(
                "Not counted: {} whose node is not known.",
                count(changes.len() - aimed.len(), "script line")
            ));
        }
        if lines.is_empty() { None } else { Some(lines.join("\n")) }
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
