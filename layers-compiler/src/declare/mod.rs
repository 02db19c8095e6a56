//! Checks the file's settings and the names that the file declares, without looking at any reference.

pub mod names;
pub mod settings;

use std::sync::Arc;

use crate::base::diagnostic::Report;
use crate::base::document::{At, Span};
use crate::base::id::TeamId;
use crate::read::file::{File, Layer};

pub type LayerEntries = [(At<String>, Option<Layer>)];

/// What every declaration has.
#[derive(Clone)]
pub struct Declared {
    pub name: String,
    /// A team's copy has the span of its declaration.
    pub span: Span,
    /// Shared, because the text may be long and each team has a copy.
    pub doc: Option<Arc<str>>,
    pub copy: Option<TeamCopy>,
}

#[derive(Clone)]
pub struct TeamCopy {
    pub team: TeamId,
    /// The name in the file.
    pub of: String,
}

impl Declared {
    pub fn new(name: &At<String>, doc: Option<&String>) -> Self {
        Self {
            name: name.value.clone(),
            span: name.span,
            doc: doc.map(|doc| doc.as_str().into()),
            copy: None,
        }
    }

    /// The name that the designer wrote.
    pub fn written(&self) -> &str {
        self.copy.as_ref().map_or(&self.name, |copy| &copy.of)
    }

    pub fn team(&self) -> Option<TeamId> {
        self.copy.as_ref().map(|copy| copy.team)
    }
}

/// Returns the file's layers. `None` if the file has no layers, or has too many declarations of any kind.
pub(crate) fn declare<'f>(file: &'f File, report: &mut Report) -> Option<&'f LayerEntries> {
    let layers = file.layers.value().map_or(&[][..], |layers| &layers.0.0);
    if layers.is_empty() && !file.layers.is_broken() {
        names::no_layers(file, report);
    }
    let mut filters = names::of(layers);
    filters.extend(names::of(file.states.entries()));
    filters.sort_by_key(|name| name.span);
    let within_limits = [
        names::check(&filters, "layers and states", report),
        names::check(&names::of(file.sets.entries()), "sets", report),
        names::check(&names::of(file.groups.entries()), "groups", report),
        names::check(&names::of(file.queries.entries()), "queries", report),
    ];
    (!layers.is_empty() && !within_limits.contains(&false)).then_some(layers)
}
