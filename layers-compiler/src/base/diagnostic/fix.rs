//! Ways to fix a problem. A fix says what to change. `layers-tools` gives it a title, and makes the edit in the
//! file's style.

use crate::base::document::Span;
use crate::base::response::Response;

#[derive(Clone)]
pub enum Fix {
    /// Puts `toml` in place of a key or a value.
    Replace { span: Span, toml: String },
    /// Takes one entry out of its list.
    RemoveEntry(Span),
    /// Adds names to the `collides_with` of a layer.
    AddPartners { layer: String, list: Span, names: Vec<String> },
    /// Turns one entry of a list of declarations into several.
    SplitEntry { key: &'static str, entry: Span, names: Vec<String> },
    /// Adds a rule that names two layers.
    AddPair { names: [String; 2], response: Response, is_same_team: bool },
    /// Names the default layer. `None` says that every shape has a filter.
    DefaultLayer(Option<String>),
}
