//! `Filter`, `QueryFilter` and the group types.

use std::fmt::Write as _;

use proc_macro2::{Literal, TokenStream};

use super::template::fill;
use super::writer::{Writer, constant, tokens};
use crate::base::engine::Groups;

pub(super) fn all(w: &Writer<'_>) -> TokenStream {
    let shared_group = |answer: &str| {
        format!("if self.group_index != 0 && self.group_index == other.group_index {{ return {answer}; }}")
    };
    let group_rule = match w.view.engine().groups {
        Groups::Signed => shared_group("self.group_index > 0"),
        Groups::NeverOnly => shared_group("false"),
        Groups::None => String::new(),
    };
    let mut named = String::new();
    for filter in &w.view.filters() {
        // Bytes, because a `const fn` cannot match on text.
        let name = Literal::byte_string(filter.name.as_bytes());
        _ = write!(
            named,
            "{name} => {}{},",
            if filter.is_state() { "state::" } else { "" },
            constant(filter.name)
        );
    }
    let is_version_1 = w.view.version() == 1;
    // Every shape accepts the queries that are declared for it. One made at run time can be refused.
    let is_mutual = w.view.engine().mutual_queries && !is_version_1;
    let values = [
        ("debug", if is_version_1 { "Debug," } else { "" }),
        ("index_docs", &w.docs(&[w.describe.group_index().to_owned()])),
        ("named", &named),
        ("group_rule", &group_rule),
        ("mutual", if is_mutual { "&& shape.mask_bits & self.category_bits != 0" } else { "" }),
        ("private", w.private),
    ];
    tokens(&fill(w, include_str!("templates/types.rs.in"), &values))
}
