//! Lists each layer, with the nodes that are on the layer and the nodes that scan it.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use layers_compiler::internal::prose::{brief, visible};
use textwrap::{Options, WordSeparator, WordSplitter};

use super::context::Context;
use crate::game::Space;
use crate::game::godot::layers::{is_nearly_all, layer_bit, picks_layer};
use crate::game::godot::{NodeLocation, PhysicsNode, Project, Property, Role};
use crate::styled::{Styled, Tone};

const WIDTH: usize = 110;
/// How many names are shown for one role on one layer.
const NAMES_SHOWN: usize = 40;
/// A placeholder for a space at which a line must not break.
const TIE: &str = "\u{1}";

/// The nodes that are on a layer, and the nodes that scan it.
struct Users<'p> {
    bits: u32,
    on_it: Vec<&'p PhysicsNode>,
    scanning: Vec<&'p PhysicsNode>,
}

impl<'p> Users<'p> {
    fn of(nodes: &[&'p PhysicsNode], bits: u32, has_it: impl Fn(u32) -> bool) -> Self {
        let on_it: Vec<&PhysicsNode> = nodes.iter().copied().filter(|node| has_it(node.layer())).collect();
        let has_areas = on_it.iter().any(|node| !node.role.is_body() || node.role == Role::Unknown);
        let has_bodies = on_it.iter().any(|node| node.role.is_body());
        // Whether the node can find anything on the layer. A node that scans an empty layer is listed too,
        // because that may be a mistake.
        let finds_something = |node: &PhysicsNode| {
            on_it.is_empty() || (has_areas && finds_areas(node)) || (has_bodies && finds_bodies(node))
        };
        let scanning = nodes
            .iter()
            .copied()
            .filter(|node| node.role.scans() && has_it(node.mask()) && finds_something(node))
            .collect();
        Self { bits, on_it, scanning }
    }

    fn is_empty(&self) -> bool {
        self.on_it.is_empty() && self.scanning.is_empty()
    }
}

fn finds_areas(node: &PhysicsNode) -> bool {
    match node.role {
        Role::Cast => node.may_be_on(Property::CollideWithAreas),
        role => matches!(role, Role::Area | Role::Unknown),
    }
}

fn finds_bodies(node: &PhysicsNode) -> bool {
    node.role != Role::Cast || node.may_be_on(Property::CollideWithBodies)
}

pub fn layers(context: &Context<'_>) -> Styled {
    let project = context.project;
    let mut text = Styled::default();
    for space in Space::ALL {
        let mut listed = HashSet::new();
        let nodes: Vec<&PhysicsNode> = context
            .in_play(space)
            .filter(|node| {
                node.is_on(Property::CollisionEnabled)
                    && listed.insert((Rc::as_ptr(shown_at(project, node)), node.layer(), node.mask()))
            })
            .collect();
        for number in 1..=32 {
            let name = project.settings.name(space, number);
            let users = Users::of(&nodes, layer_bit(number), |bitmask| picks_layer(bitmask, number));
            if name.is_some() || !users.is_empty() {
                let name = name.map_or("no name".to_owned(), visible);
                add_layer(&mut text, project, &format!("{} layer {number}: {name}", space.word()), &users);
            }
        }
        let users = Users::of(&nodes, u32::MAX, is_nearly_all);
        if !users.is_empty() {
            add_layer(&mut text, project, &format!("Most {} layers", space.word()), &users);
        }
    }
    text.toned(
        Tone::Faint,
        "+N: there are N more nodes with that name. *: may change during play. --format json lists every node.\n",
    );
    text
}

fn add_layer(text: &mut Styled, project: &Project, title: &str, users: &Users<'_>) {
    text.toned(Tone::Heading, title).plain("\n");
    add_nodes(text, "on it", &users.on_it, Naming { project, property: Property::Layer, bits: users.bits });
    add_nodes(
        text,
        "scan it",
        &users.scanning,
        Naming { project, property: Property::Mask, bits: users.bits },
    );
    text.plain("\n");
}

/// One paragraph for each role. Only the first has the heading.
fn add_nodes(text: &mut Styled, mut heading: &str, nodes: &[&PhysicsNode], naming: Naming<'_>) {
    if nodes.is_empty() {
        text.plain(format!("  {heading:9}")).toned(Tone::Faint, "nothing\n");
    }
    let mut by_role: BTreeMap<Role, Vec<&PhysicsNode>> = BTreeMap::new();
    for node in nodes {
        by_role.entry(node.role).or_default().push(node);
    }
    for (role, nodes) in by_role {
        let start = format!("  {heading:9}{:12}", role_in_words(role));
        text.plain(wrapped(&start, &naming.names(&nodes)) + "\n");
        heading = "";
    }
}

fn wrapped(start: &str, names: &str) -> String {
    let indent = " ".repeat(start.len());
    let options = Options::new(WIDTH)
        .initial_indent(start)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(names, options).replace(TIE, " ")
}

/// The scene that gave the node its layer and mask, or a later scene that inherits from that one.
fn shown_at<'p>(project: &'p Project, node: &'p PhysicsNode) -> &'p Rc<NodeLocation> {
    let shown = project.lineage(node).find(|node| node.is_configured_here() || node.is_an_inherited_scene());
    shown.map_or(&node.configured_at, |node| &node.location)
}

/// Writes the names of the nodes in one row.
#[derive(Clone, Copy)]
struct Naming<'p> {
    project: &'p Project,
    /// A node gets a `*` if these bits of this property may change in play.
    property: Property,
    bits: u32,
}

impl Naming<'_> {
    /// The rarest names come first, because a node that is on the wrong layer is usually alone there.
    fn names(self, nodes: &[&PhysicsNode]) -> String {
        let mut by_name: BTreeMap<(Option<&str>, &str), Vec<&PhysicsNode>> = BTreeMap::new();
        for node in nodes {
            let location = shown_at(self.project, node);
            by_name
                .entry((location.owner.as_deref().map(without_number), without_number(&location.name)))
                .or_default()
                .push(node);
        }
        let mut groups: Vec<Vec<&PhysicsNode>> = by_name.into_values().collect();
        groups.sort_by_key(Vec::len);
        let mut names: Vec<String> = groups.iter().take(NAMES_SHOWN).map(|group| self.name(group)).collect();
        let hidden: usize = groups.iter().skip(NAMES_SHOWN).map(Vec::len).sum();
        if hidden > 0 {
            names.push(format!("and {hidden} more"));
        }
        names.join(", ")
    }

    fn name(self, nodes: &[&PhysicsNode]) -> String {
        let first = shown_at(self.project, nodes[0]);
        let file = self.project.file_of(first).rsplit('/').next().unwrap_or_default();
        let may_change =
            |node: &&PhysicsNode| node.changes_to(self.property, self.bits).any(|change| change.is_aimed);
        let star = if nodes.iter().any(may_change) { "*" } else { "" };
        let more = if nodes.len() > 1 { format!(" +{}", nodes.len() - 1) } else { String::new() };
        format!("{}{star} ({}:{}{more})", brief(&first.title()), visible(file), first.line).replace(' ', TIE)
    }
}

/// `Wall` and `Wall2` are one name.
fn without_number(name: &str) -> &str {
    if name.ends_with("2D") || name.ends_with("3D") {
        return name;
    }
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
}

fn role_in_words(role: Role) -> &'static str {
    match role {
        Role::Scenery => "geometry",
        Role::Character => "characters",
        Role::Rigid => "rigid",
        Role::Area => "areas",
        Role::Cast => "casts",
        Role::Unknown => "others",
    }
}
