//! Reads the `.import` file of a model, which says what physics Godot's import gives the model.

use super::syntax::each_section;

/// A mesh whose name ends in `-col` gets a body on layer 1. Only the model file shows that, so every model
/// may use layer 1.
const FROM_NAME_SUFFIXES: u32 = 1;

/// The layers on which the model may have a body or an area. `None` if they are unknown.
pub fn layers_of_model(text: &str) -> Option<u32> {
    let (mut is_a_model, mut has_a_script, mut layers) = (false, false, FROM_NAME_SUFFIXES);
    let read = each_section(text, |section| {
        for entry in section.properties {
            match entry.key {
                "importer" => is_a_model = ["scene", "wavefront_obj"].contains(&entry.text().as_str()),
                "import_script/path" => has_a_script = !entry.text().is_empty(),
                "_subresources" => layers |= layers_in(entry.value),
                _ => {}
            }
        }
    });
    if read.is_err() || !is_a_model || has_a_script {
        return None;
    }
    Some(layers)
}

/// Whether the import gives the model a body or an area, whatever the model contains.
pub fn import_makes_physics(text: &str) -> bool {
    let has_a_body_as_root =
        |line: &str| line.starts_with("nodes/root_type") && (line.contains("Body") || line.contains("Area"));
    layers_of_model(text).is_none() && !text.is_empty()
        || text.contains("\"generate/physics\": true")
        || text.lines().any(has_a_body_as_root)
}

fn layers_in(settings: &str) -> u32 {
    let values = settings.split("\"physics/layer\":").skip(1);
    let numbers = values.filter_map(|rest| {
        rest.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
    });
    numbers.fold(0, |all, layers| all | layers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_or_another_importer_may_make_anything() {
        let physics = "_subresources={\"nodes\": {\"PATH:a\": {\n\
            \"generate/physics\": true,\n\
            \"physics/layer\": 4\n\
            }}}";
        assert_eq!(
            layers_of_model(&format!("importer=\"scene\"\nimport_script/path=\"\"\n{physics}")),
            Some(5)
        );
        assert_eq!(layers_of_model("importer=\"scene\"\nimport_script/path=\"res://a.gd\""), None);
        assert_eq!(layers_of_model("importer=\"YATI\""), None);
    }
}
