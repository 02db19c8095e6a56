//! A signal is connected, but a setting of the node itself prevents the signal. The code is `dead-signal`.

use std::collections::HashSet;
use std::rc::Rc;

use layers_compiler::internal::prose::quoted;

use super::context::{Context, Fault, unless_changed};
use super::signals::Signals;
use crate::game::audit::{Code, Finding};
use crate::game::godot::{NodeId, PhysicsNode, Project, Property, Role, Shapes};

/// A setting that a node needs before it can emit a signal.
struct Need {
    property: Property,
    roles: &'static [Role],
    cause: &'static str,
    help: &'static str,
}

const NEEDS: [Need; 5] = [
    Need {
        property: Property::Mask,
        roles: &[Role::Area],
        cause: "it scans no layer",
        help: "In the mask of the node, tick the layer of the objects that it should detect.",
    },
    Need {
        property: Property::Monitoring,
        roles: &[Role::Area],
        cause: "`monitoring` is off",
        help: "Tick Monitoring.",
    },
    Need {
        property: Property::ContactMonitor,
        roles: &[Role::Rigid],
        cause: "`contact_monitor` is off",
        help: "Under Solver, tick Contact Monitor, and set Max Contacts Reported to 1 or more.",
    },
    Need {
        property: Property::ReportsContacts,
        roles: &[Role::Rigid],
        cause: "`max_contacts_reported` is 0",
        help: "Under Solver, set Max Contacts Reported to 1 or more.",
    },
    Need {
        property: Property::Shape,
        roles: &[Role::Area, Role::Rigid],
        cause: "it has no shape",
        help: "Give the node a collision shape as a direct child, and set the Shape of that child.",
    },
];

impl Need {
    /// A disabled shape counts as a shape, because games enable shapes in many ways.
    fn is_met(&self, node: &PhysicsNode) -> bool {
        if self.property == Property::Shape {
            node.best_shape() >= Shapes::Disabled
        } else {
            node.is_on(self.property)
        }
    }
}

/// A node is reported for the first of its needs that is not met.
pub fn find(context: &Context<'_>) -> Vec<Finding> {
    let project = context.project;
    // If the project has no shape at all, then its shapes must come from something that was not read.
    let has_shapes = project.all_nodes.iter().flat_map(|node| &node.shapes).any(|shape| shape.has_geometry);
    let mut reported = HashSet::new();
    let mut findings = Vec::new();
    for need in NEEDS.iter().filter(|need| has_shapes || need.property != Property::Shape) {
        let templates = fixed_by_an_instance(project, need);
        for fault in context.faults(|node| {
            if templates.contains(&std::ptr::from_ref(node)) {
                return None;
            }
            fault_of(project, node, need)
        }) {
            if reported.insert(Rc::as_ptr(&fault.node.created_at)) {
                // If other instances of a component are set up and this instance is not, the game may not
                // need the component here.
                let mut bases = project.lineage(fault.node).skip(1);
                let is_a_component =
                    bases.any(|base| !need.is_met(base) && templates.contains(&std::ptr::from_ref(base)));
                findings.push(describe(project, &fault, need, is_a_component));
            }
        }
    }
    findings
}

/// The nodes for which some scene that instances the node provides the needed setting.
fn fixed_by_an_instance(project: &Project, need: &Need) -> HashSet<*const PhysicsNode> {
    let mut fixed: HashSet<NodeId> = HashSet::new();
    for (id, node) in project.all_nodes.iter().enumerate().rev() {
        if fixed.contains(&id) || need.is_met(node) || is_changed(node, need) {
            fixed.extend(node.base);
        }
    }
    fixed.into_iter().map(|id| std::ptr::from_ref(&project.all_nodes[id])).collect()
}

fn is_changed(node: &PhysicsNode, need: &Need) -> bool {
    node.changes_to(need.property, u32::MAX).any(|change| change.is_aimed)
}

fn fault_of<'p>(project: &Project, node: &'p PhysicsNode, need: &Need) -> Option<Fault<'p>> {
    if !need.roles.contains(&node.role)
        || !Signals::of(node).any()
        || need.is_met(node)
        || is_changed(node, need)
    {
        return None;
    }
    let is_a_template = node.location.owner.is_none() && project.is_unused(&node.location);
    let changed_by = project
        .changed_by(node, need.property)
        .or(is_a_template.then(|| "a scene that instances it".to_owned()));
    let cause = if need.property == Property::Shape {
        &node.location
    } else {
        node.set_at(need.property).unwrap_or(&node.created_at)
    };
    Some(Fault { node, cause, changed_by })
}

fn describe(project: &Project, fault: &Fault<'_>, need: &Need, is_a_component: bool) -> Finding {
    let wanted = Signals::of(fault.node).in_words();
    let message = format!(
        "{} has a signal for {wanted} that is never emitted: {}",
        quoted(&fault.node.location.name),
        need.cause
    );
    let first = if is_a_component { &fault.node.location } else { fault.cause };
    let locations = [first, &fault.node.location].map(|location| project.locate(location));
    let finding = Finding::new(
        Code::DeadSignal,
        locations,
        message,
        format!("{} Or disconnect the signal.", need.help),
    );
    unless_changed(finding.naming([need.property.spellings()[0]]), fault.changed_by.as_deref())
        .only_a_note_if(is_a_component)
}
