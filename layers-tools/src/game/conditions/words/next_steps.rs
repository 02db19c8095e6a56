//! The causes that a recording cannot show, in the order in which they are most often the cause.

use super::{Pair, name};
use crate::game::conditions::Reason;

impl Pair<'_> {
    /// Each has a topic. Empty if the settings do not let the two touch.
    pub fn next_steps(self) -> Vec<(&'static str, String)> {
        let only_hides_it = |fault| matches!(fault, Reason::EventsOff | Reason::SensorEventsOff(_));
        if !self.judge().faults().all(only_hides_it) {
            return Vec::new();
        }
        if self.a.is_query || self.b.is_query {
            return vec![
                (
                    "reach",
                    "The cast may be too short, start inside the shape, or stop at a nearer shape."
                        .to_owned(),
                ),
                ("timing", "A new or moved shape may be found only after the next step.".to_owned()),
                ("callback", "A callback or a predicate of the cast may refuse the shape.".to_owned()),
            ];
        }
        let api = self.api();
        // The switches for fast bodies stop a body, and a sensor stops nothing.
        let remedy =
            if self.a.is_sensor || self.b.is_sensor { "Cast a ray along its path" } else { api.fast_body };
        let [velocity, position] = api.movement;
        vec![
            ("speed", format!("A fast body can pass a thin shape between two steps. {remedy}.")),
            (
                "movement",
                format!("A body that is moved with {position} jumps through shapes. Use {velocity}."),
            ),
            ("handler", self.collision_types().unwrap_or_else(|| api.handler.to_owned())),
            ("shape", format!("The shape may differ from the art. Draw it with {}.", api.debug_drawing)),
            (
                "world",
                "The two may be in different worlds. A joint or a filter callback can also part them."
                    .to_owned(),
            ),
        ]
    }

    fn collision_types(self) -> Option<String> {
        let [a, b] = [self.a.collision_type?, self.b.collision_type?];
        let types = if a == b {
            format!("Both have `collision_type` {a}")
        } else {
            format!("{} has `collision_type` {a}, and {} has {b}", name(self.a), name(self.b))
        };
        let rule = if a == 0 || b == 0 {
            "0 is every shape's default, so a handler for 0 is called for all such shapes"
        } else {
            "A handler is called only for its own types"
        };
        Some(format!("{types}. {rule}."))
    }
}
