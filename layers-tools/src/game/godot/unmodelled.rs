//! The calls and properties that bear on collisions, and whose effect `layers` does not work out. `explain` answers
//! `unknown` for a node that such a line is about, and `diff` does not compare such a line if it changes.
//!
//! `testing/godot/record` lists what the classes of a real Godot have, and a test looks for each name in that list.

use super::property::Property;

/// Each name as GDScript spells it, with the property that marks a node which the name is used on.
pub const UNMODELLED: [(&str, Property); 22] = [
    ("add_collision_exception_with", Property::Exception),
    ("add_exception", Property::Exception),
    ("add_exception_rid", Property::Exception),
    ("add_excluded_object", Property::Exception),
    ("body_add_collision_exception", Property::Exception),
    ("remove_collision_exception_with", Property::Exception),
    ("remove_exception", Property::Exception),
    ("clear_exceptions", Property::Exception),
    ("area_set_shape_disabled", Property::Unmodelled),
    ("area_set_space", Property::Unmodelled),
    ("body_set_mode", Property::Unmodelled),
    ("body_set_shape_disabled", Property::Unmodelled),
    ("body_set_space", Property::Unmodelled),
    ("remove_shape_owner", Property::Unmodelled),
    ("shape_owner_clear_shapes", Property::Unmodelled),
    ("shape_owner_remove_shape", Property::Unmodelled),
    ("shape_owner_set_disabled", Property::Unmodelled),
    ("remove_collision_polygon", Property::Unmodelled),
    ("set_collision_polygons_count", Property::Unmodelled),
    ("disable_collision", Property::Unmodelled),
    ("exclude_nodes_from_collision", Property::Unmodelled),
    ("own_world_3d", Property::Unmodelled),
];

/// `word` may be spelt as in C#.
pub fn property_of(word: &str) -> Option<Property> {
    const SHORTEST: usize = 10;
    if word.len() < SHORTEST {
        return None;
    }
    let letters = |text| str::bytes(text).filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
    UNMODELLED.iter().find(|(name, _)| letters(name).eq(letters(word))).map(|&(_, property)| property)
}

/// A node of a scene that may keep other nodes of that scene apart.
pub struct Divider {
    pub kind: DividerKind,
    pub line: usize,
}

pub enum DividerKind {
    /// A `SubViewport`, with its path. It has its own 2D world, and perhaps its own 3D world.
    Viewport { path: String, divides_3d: bool },
    /// A joint that turns off the contacts between the nodes at these paths.
    Joint([String; 2]),
}

impl Divider {
    pub fn may_part(&self, a: &str, b: &str, is_3d: bool) -> bool {
        match &self.kind {
            DividerKind::Viewport { path, divides_3d } => {
                (*divides_3d || !is_3d) && super::scene::is_below(a, path) != super::scene::is_below(b, path)
            }
            DividerKind::Joint([first, second]) => [first, second] == [a, b] || [first, second] == [b, a],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_in_godots_class_reference() {
        let known: Vec<&str> =
            include_str!("../../../../layers-cli/tests/cli/data/godot-pairs/members.txt").lines().collect();
        let modelled = Property::ALL.iter().filter_map(|property| property.spellings().first());
        for name in UNMODELLED.iter().map(|(name, _)| name).chain(modelled) {
            assert!(known.contains(name), "{name}");
        }
        assert_eq!(property_of("AddCollisionExceptionWith"), Some(Property::Exception));
    }
}
