//! No mask can accept the category 0.

use crate::game::audit::shared::names;
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind};

pub fn find(game: &Game) -> Vec<Finding> {
    // In Jolt, a shape with no filter has the category 0. The rule `unfiltered` reports such a shape.
    let shapes = game.shapes().filter(|shape| shape.filter.category == 0 && !game.is_unfiltered(shape));
    shapes.map(|shape| describe(game, shape)).collect()
}

fn describe(game: &Game, shape: &ObjectKind) -> Finding {
    let message = format!(
        "{} has the category 0, which no mask can accept, so it passes through everything",
        names(&[shape])
    );
    let help = "Give the shape a category with one bit. If the shape should meet nothing, set its mask to 0 instead.";
    // Games set both numbers to 0 on purpose for objects that they move and test by hand, such as a beam.
    let is_plainly_meant = shape.filter.mask == 0 && game.is_recorded();
    Finding::new(Code::NoCategory, shape.locations(), message, help)
        .about(&[shape])
        .only_a_note_if(is_plainly_meant)
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::Severity;
    use serde_json::json;

    use super::*;
    use crate::game::examples::recording;

    #[test]
    fn an_empty_mask_makes_it_a_note_and_jolts_default_is_not_reported() {
        let severity =
            |engine, mask| find(&recording(engine, &[(0, mask, json!({}))])).pop().map(|it| it.severity);
        assert_eq!(severity("planck", 1), Some(Severity::Warning));
        assert_eq!(severity("planck", 0), Some(Severity::Note));
        assert_eq!(severity("jolt", 0), None);
    }
}
