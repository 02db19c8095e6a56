//! The mask of a query accepts a shape, but the mask of the shape refuses the query. So the query never finds
//! the shape.

use layers_compiler::internal::View;

use crate::game::audit::shared::{agreeing, locations, names, titles};
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind, is_all_but_some};

/// A query that `file` declares is not reported. If such a query moves a character, it is meant to miss the
/// shapes that ignore that character.
pub fn find(game: &Game, file: Option<View<'_>>) -> Vec<Finding> {
    let declared = file.map(View::queries).unwrap_or_default();
    let mut findings = Vec::new();
    for query in game.queries().filter(|query| !query.tests_no_masks()) {
        let is_declared = declared.iter().any(|other| {
            other.numbers.category == query.filter.category && other.numbers.mask == query.filter.mask
        });
        let missed = missed_by(game, query);
        if !is_declared && !missed.is_empty() {
            findings.push(describe(query, &missed, file.is_some()));
        }
    }
    findings
}

fn missed_by<'g>(game: &'g Game, query: &ObjectKind) -> Vec<&'g ObjectKind> {
    let asks_for_all = is_all_but_some(query.filter.mask, game.owned_bits());
    let mut missed = Vec::new();
    for shape in game.shapes().filter(|shape| query.filter.accepts(shape.filter)) {
        let is_hidden_on_purpose = asks_for_all && shape.filter.mask == 0;
        if !game.engine.finds(query.filter, shape.filter) && !is_hidden_on_purpose {
            missed.push(shape);
        }
    }
    missed
}

fn describe(query: &ObjectKind, missed: &[&ObjectKind], has_a_layer_file: bool) -> Finding {
    let message = format!(
        "the mask of {} accepts {}, but the query never finds {}. In this engine, the mask of a shape must \
         also accept the category of the query",
        names(&[query]),
        names(missed),
        agreeing(&titles(missed), "it", "them"),
    );
    let help = if has_a_layer_file {
        "Declare the query in the layer file, and use its generated constant."
    } else if missed.iter().any(|shape| shape.filter.mask == 0) {
        "Give the query every category. If the mask of a shape is 0, add one bit to that mask that no category uses."
    } else {
        "Give the query every category, so that only the mask of the query decides."
    };
    Finding::new(Code::BlindQuery, query.locations().chain(locations(missed)), message, help)
        .about(&[query])
        .about(missed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::table;

    #[test]
    fn only_an_engine_with_mutual_queries_has_this_fault() {
        let rows = "wall,2,4 sight,2,2,0,no,query";
        assert!(
            find(&table("box2d-3", rows), None)[0].message.starts_with("the mask of `sight` accepts `wall`")
        );
        assert!(find(&table("box2d-2", rows), None).is_empty());
    }
}
