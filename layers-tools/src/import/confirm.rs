//! Compiles the written file and compares it with the game, pair by pair.

use layers_compiler::internal::prose::{count, quoted};
use layers_compiler::internal::{Code, Document, Run, View, WIDEST_ENGINE, Warnings, run};

use super::game::{Game, Remark};
use super::write::{self, Options};
use crate::refusal::{Kind, Refusal, Result};

/// The layer file for `game`, known to compile with no warning and to behave the same.
pub fn layer_file(mut game: Game, remarks: &mut Vec<Remark>) -> Result<String> {
    let layers = game.layers().len();
    let mut options = Options { pack: layers > game.engine.bits as usize, allow_useless_groups: false };
    let attempt = |game: &Game, options| {
        let text = write::toml(game, options);
        (run(&Document::new("the imported file", text.as_bytes()), Warnings::Pass), text)
    };
    let (mut outcome, mut text) = attempt(&game, options);
    if outcome.problems.has(Code::TooManyCategories) && game.rows.iter().any(|row| row.pin.is_some()) {
        game.rows.iter_mut().for_each(|row| row.pin = None);
        remarks.push(Remark::Note(
            "the layers do not fit around the pinned bits, so no layer keeps its bit.".to_owned(),
        ));
        (outcome, text) = attempt(&game, options);
    }
    if outcome.compiled.is_some() && outcome.problems.has(Code::UselessGroup) {
        options.allow_useless_groups = true;
        (outcome, text) = attempt(&game, options);
    }
    let pairs = compare(&game, clean(&outcome, &game)?)?;
    if options.pack {
        remarks.push(Remark::Note(format!(
            "{layers} layers need more than the {} bits of {}, so the file sets `pack = true`. Game code \
             must test a category with ==, never with &.",
            game.engine.bits, game.engine.name
        )));
    }
    let states = count(game.rows.len() - layers, "state");
    let (layers, groups) = (count(layers, "layer"), count(game.groups.len(), "group"));
    remarks.push(Remark::Note(format!(
        "imported {layers}, {states} and {groups}; compared {} with the input, and none differs.",
        count(pairs, "pair")
    )));
    Ok(text)
}

fn clean<'r>(outcome: &'r Run, game: &Game) -> Result<View<'r>> {
    let problem = outcome.problems.kept.iter().max_by_key(|problem| problem.is_error());
    let message = problem.map_or("", |problem| &problem.message);
    match &outcome.compiled {
        Some(compiled) if problem.is_none() => Ok(View::of(compiled)),
        _ if outcome.problems.has(Code::TooManyCategories) => {
            let (widest, bits) = (WIDEST_ENGINE.name, WIDEST_ENGINE.bits);
            let help = if game.engine.bits < bits {
                format!(
                    "Import with `--engine {widest}`, which has {bits} bits, and merge layers from there."
                )
            } else {
                "Merge rows that do the same job, and import again.".to_owned()
            };
            Err(Refusal::new(format!("this game does not fit {}: {message}", game.engine.name)).help(help))
        }
        _ => Err(Refusal::of(Kind::ImportBroken, format!("the imported file would not compile: {message}"))),
    }
}

/// How many pairs were compared.
fn compare(game: &Game, view: View<'_>) -> Result<usize> {
    let differs = |what: String| {
        Refusal::of(Kind::ImportDiffers, format!("the imported file would {what}"))
            .help("This is a bug in `layers`. Please report it, with the input.")
    };
    let (written, mut filters) = (view.filters(), Vec::new());
    for row in &game.rows {
        let filter = written.iter().find(|filter| filter.name == row.name);
        filters.push(filter.ok_or_else(|| differs(format!("lose {}", quoted(&row.name))))?.numbers);
    }
    for (a, row) in game.rows.iter().enumerate() {
        if let Some(b) = (0..filters.len())
            .find(|&b| game.engine.collides(filters[a], filters[b]) != row.meets.contains(b))
        {
            return Err(differs(format!(
                "change whether {} and {} collide",
                quoted(&row.name),
                quoted(&game.rows[b].name)
            )));
        }
    }
    let input_rows = game.rows.iter().filter(|row| !row.is_added).count();
    Ok(input_rows * (input_rows + 1) / 2)
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::BitSet;
    use layers_compiler::internal::DEFAULT_ENGINE;

    use super::*;
    use crate::import::game::Row;

    fn refusal(rows: &[(&str, &[usize], Option<usize>)]) -> Refusal {
        let row = |&(name, meets, state_of): &(&str, &[usize], _)| Row {
            name: name.into(),
            meets: meets.iter().copied().collect::<BitSet>(),
            pin: None,
            state_of,
            is_added: false,
        };
        let rows = rows.iter().map(row).collect();
        let game = Game { origin: String::new(), engine: DEFAULT_ENGINE, rows, groups: Vec::new() };
        layer_file(game, &mut Vec::new()).unwrap_err()
    }

    #[test]
    fn refuses_a_file_that_differs_from_the_game() {
        // The file compiles cleanly, but no state can collide with more than its layer does.
        let refusal = refusal(&[("a", &[0, 2], None), ("b", &[1, 2], None), ("c", &[0, 1, 2], Some(1))]);
        assert_eq!(refusal.kind, Kind::ImportDiffers);
        assert_eq!(refusal.message, "the imported file would change whether `a` and `c` collide");
    }

    #[test]
    fn refuses_a_file_that_does_not_compile() {
        assert_eq!(refusal(&[("a", &[0], None), ("A", &[1], None)]).kind, Kind::ImportBroken);
    }
}
