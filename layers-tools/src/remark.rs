//! What a tool has to say beside its result.

pub enum Remark {
    /// What may be wrong with the game's own numbers.
    Audit(String),
    /// What was decided.
    Note(String),
    /// How the result may differ from what was meant.
    Warning(String),
}
