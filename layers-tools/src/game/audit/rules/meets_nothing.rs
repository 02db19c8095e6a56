//! The mask of a shape accepts nearly everything, but every shape that has a filter refuses the shape.

use crate::game::audit::shared::names;
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind, is_all_but_some};

pub fn find(game: &Game) -> Vec<Finding> {
    let owned = game.owned_bits();
    let filtered: Vec<&ObjectKind> = game.shapes().filter(|shape| !game.has_default_bits(shape)).collect();
    let mut findings = Vec::new();
    for &shape in filtered
        .iter()
        .filter(|shape| shape.filter.category != 0 && is_all_but_some(shape.filter.mask, owned))
    {
        // Skip the shape itself. Its mask accepts its own category only because the mask accepts everything.
        let mut others =
            filtered.iter().filter(|other| other.filter.category != shape.filter.category).peekable();
        let is_refused_by_all = others.peek().is_some() && others.all(|other| refuses(game, other, shape));
        let is_there_for_a_query = game.queries().any(|query| {
            !is_all_but_some(query.filter.mask, owned) && game.engine.finds(query.filter, shape.filter)
        });
        if is_refused_by_all && !is_there_for_a_query {
            findings.push(describe(game, shape));
        }
    }
    findings
}

fn refuses(game: &Game, other: &ObjectKind, shape: &ObjectKind) -> bool {
    !other.filter.accepts(shape.filter) && !game.rule().collides(other.filter, shape.filter)
}

fn describe(game: &Game, shape: &ObjectKind) -> Finding {
    let message = format!(
        "the mask of {} accepts other shapes, but every other shape that has a filter refuses it",
        names(&[shape])
    );
    let mut help = format!(
        "Both masks must agree. Add {} to the mask of each shape that should meet this shape.",
        game.bits_in_words(shape.filter.category)
    );
    let sharers: Vec<&ObjectKind> = game
        .shapes()
        .filter(|it| it.filter.category & shape.filter.category != 0 && !std::ptr::eq(*it, shape))
        .collect();
    if !sharers.is_empty() {
        help += &format!(" Such a mask then accepts {} too.", names(&sharers));
    }
    Finding::new(Code::MeetsNothing, shape.locations(), message, help).about(&[shape])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::table;

    #[test]
    fn ground_with_no_filter_is_no_partner_but_one_mask_or_query_is() {
        let count = |more: &str| {
            find(&table("box2d-2", &format!("ground,1,0xFFFF hero,2,1 shot,4,0xFFFF{more}"))).len()
        };
        assert_eq!(["", " enemy,8,4", " aim,,4,0,no,query"].map(count), [1, 0, 0]);
    }
}
