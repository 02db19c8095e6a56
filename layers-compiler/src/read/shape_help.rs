//! Suggests what was probably meant by a line that is valid TOML, but has the wrong structure for a layer
//! file.

use toml::de::DeValue;

use crate::base::name;
use crate::base::prose::{brief, string_literal, toml_key};

fn is_list(value: &DeValue<'_>) -> bool {
    value.is_array() || value.is_str()
}

/// Help for `player.wall = true`. It shows the same pairs as a list, under the right section.
pub(super) fn tick_boxes(key: &str, value: &DeValue<'_>) -> Option<String> {
    let table = value.as_table().filter(|table| !table.is_empty())?;
    let (first, ticked) = table.iter().min_by_key(|(key, _)| key.span().start)?;
    if !table.values().all(|tick| tick.get_ref().is_bool()) {
        return tick_boxes(first.get_ref(), ticked.get_ref());
    }
    let line = format!("{} = [{}]", toml_key(key), string_literal(first.get_ref()));
    Some(format!(
        "A pair is not written as true or false. Under [pairs.collide], list what a layer collides with, \
         like: {}\n\
         Do not list the pairs that do not collide.",
        brief(&line)
    ))
}

/// Help for a key that the table `within` does not have.
pub(super) fn stray_key(within: &str, key: &str, value: &DeValue<'_>) -> Option<String> {
    match within {
        "pairs" if is_list(value) => Some(
            "Say whether these layers collide: change the title above this line to [pairs.collide], or to \
             [pairs.ignore]."
                .to_owned(),
        ),
        "same_team" if is_list(value) => Some(
            "Say what members of the same team do: change the title above this line to \
             [pairs.same_team.ignore]. The title can also end in .collide or .overlap."
                .to_owned(),
        ),
        "" | "pairs" => tick_boxes(key, value),
        "layers" if matches!(key, "trigger" | "is_trigger" | "is_sensor") => {
            Some("Did you mean `sensor`?".to_owned())
        }
        "layers" if value.is_bool() && name::near_miss(key, &["sensor", "per_team"]).is_none() => {
            Some(format!(
                "If you mean a pair, list the layers that this layer collides with, like: collides_with = [{}]",
                brief(&string_literal(key))
            ))
        }
        _ => None,
    }
}

/// Help for a list that is written where an entry of the table `within` needs its own keys.
pub(super) fn list_for_entry(within: &str, key: &str, value: &DeValue<'_>) -> Option<String> {
    let name = brief(&toml_key(key));
    let help = match within {
        "groups" => format!(
            "A named list of layers is called a set. Move this line under [sets], and use the set as \
             \"@{}\". A group is for shapes that never or always collide with each other.",
            brief(key)
        ),
        "layers" => format!(
            "To say what this layer collides with, write {name} = {{}} here, and move this line under [pairs.collide]."
        ),
        "queries" => format!("List the layers that the query hits, like: {name} = {{ hits = [...] }}"),
        "states" => format!(
            "Give the layer of the state, and the layers that the state passes through: {name} = {{ layer \
             = \"...\", ignores = [...] }}"
        ),
        _ => return None,
    };
    (value.is_array() || (value.is_str() && within != "layers")).then_some(help)
}
