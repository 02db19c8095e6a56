//! Names that a game uses without defining them.

use super::Number;

const EVERY_BIT: Number =
    Number { value: -1, unsigned: None, is_long: false, is_inverted: true, is_layer: false };

/// Names from an engine or a standard library.
pub fn of_a_library(path: &[&str]) -> Option<Number> {
    Some(match path {
        [.., "Group" | "LayerMask", "ALL" | "all"]
        | [.., "ShapeFilter", "ALL_MASKS" | "ALL_CATEGORIES"]
        | ["B2_DEFAULT_MASK_BITS" | "CP_ALL_CATEGORIES"] => EVERY_BIT,
        [.., "Group" | "LayerMask", "NONE" | "none" | "empty"] => Number::of(0),
        [.., "LayerMask", "DEFAULT"] | ["B2_DEFAULT_CATEGORY_BITS"] => Number::of(1),
        [.., "btBroadphaseProxy", "AllFilter"] => EVERY_BIT,
        [.., "btBroadphaseProxy", name] => {
            let in_order = [
                "DefaultFilter",
                "StaticFilter",
                "KinematicFilter",
                "DebrisFilter",
                "SensorTrigger",
                "CharacterFilter",
            ];
            Number::of(1_u32 << in_order.iter().position(|known| known == name)?)
        }
        [.., "Group", name] => {
            let number: u32 = name.strip_prefix("GROUP_")?.parse().ok().filter(|it| (1..=32).contains(it))?;
            Number { unsigned: Some(32), ..Number::of(1_u32 << (number - 1)) }
        }
        ["UINT16_MAX" | "USHRT_MAX"] | [.., "u16", "MAX"] | ["ushort", "MaxValue"] => Number::of(u16::MAX),
        ["UINT32_MAX"] | [.., "u32", "MAX"] | ["uint", "MaxValue"] => Number::of(u32::MAX),
        ["UINT64_MAX"] | [.., "u64", "MAX"] | ["ulong", "MaxValue"] => {
            Number { is_long: true, ..Number::of(u64::MAX) }
        }
        ["Short", "MAX_VALUE"] => Number::of(i16::MAX),
        ["Short", "MIN_VALUE"] => Number::of(i16::MIN),
        _ => return None,
    })
}

/// Names that usually mean the same in every game, such as `ALL`. A game's own definition has priority.
pub fn by_custom(path: &[&str]) -> Option<Number> {
    match path {
        [.., "ALL"] | ["all" | "ALL_MASKS" | "ALL_CATEGORIES"] => Some(EVERY_BIT),
        [.., "NONE"] => Some(Number::of(0)),
        _ => None,
    }
}

/// Whether the members of this scope are probably not categories. For example, `Mask.HERO` is not the bit of
/// `hero`.
pub fn suggests_no_category(qualifier: &str) -> bool {
    let name = qualifier.to_lowercase();
    ["mask", "filter", "collides", "hits", "ignore", "index"].iter().any(|word| name.contains(word))
}
