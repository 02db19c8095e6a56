//! What a problem is about. A tool that needs such a fact reads it here, and never from the message.

/// Only the problems that a tool treats in a way of their own have a subject.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The index of a group, and not its members.
    GroupIndex,
    /// Two solid layers that should overlap, by their declared names.
    SolidOverlap([String; 2]),
    /// How many layers there are, in a file that has too few bits for them.
    LayerCount(usize),
    /// The key `teams`.
    Teams,
    /// The key `team` of this query.
    TeamOfQuery(String),
    /// A layer whose `collides_with` leaves out these partners.
    MissingPartners { layer: String, partners: Vec<String> },
}
