//! One module for each finding in a game's own numbers. `docs/findings.md` has a section of the same name.

pub mod blind_query;
pub mod group_overrides_masks;
pub mod lost_lines;
pub mod meets_nothing;
pub mod no_category;
pub mod no_dynamic_body;
pub mod one_sided;
pub mod several_bits;
pub mod unfiltered;
pub mod unknown_field;
pub mod unused_mask_bits;
