//! A message that a tool gives in addition to its result.

pub enum Remark {
    /// What was decided.
    Note(String),
    /// How the result may differ from what was meant.
    Warning(String),
}
