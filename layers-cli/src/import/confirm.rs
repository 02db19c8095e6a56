//! Compiles the written file and compares it with the game, pair by pair.

use layers_compiler::internal::Code;
use layers_compiler::internal::prose::{count, quoted};
use layers_compiler::{Compiled, Outcome, Source, compile};

use super::game::{Game, Remark};
use super::write::{self, Options};
use crate::failure::{Failure, Result};

/// The layer file for `game`, known to compile with no warning and to behave the same.
pub fn layer_file(mut game: Game, remarks: &mut Vec<Remark>) -> Result<String> {
    let layers = game.layers().len();
    let mut options = Options { pack: layers > game.engine.bits as usize, allow_useless_groups: false };
    let attempt = |game: &Game, options| {
        let text = write::toml(game, options);
        (compile(&Source::new("the imported file", &text)), text)
    };
    let (mut outcome, mut text) = attempt(&game, options);
    if has(&outcome, Code::TooManyCategories) && game.rows.iter().any(|row| row.pin.is_some()) {
        game.rows.iter_mut().for_each(|row| row.pin = None);
        remarks.push(Remark::Note(
            "the layers do not fit around the pinned bits, so no layer keeps its bit.".to_owned(),
        ));
        (outcome, text) = attempt(&game, options);
    }
    if outcome.compiled().is_some() && has(&outcome, Code::UselessGroup) {
        options.allow_useless_groups = true;
        (outcome, text) = attempt(&game, options);
    }
    let compiled = clean(&outcome, &game)?;
    let pairs = compare(&game, compiled)?;
    if options.pack {
        remarks.push(Remark::Note(format!(
            "{layers} layers need more than the {} bits of {}, so the file sets `pack = true`. Game code must test a category with ==, never with &.",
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

fn has(outcome: &Outcome, code: Code) -> bool {
    outcome.diagnostics().iter().any(|diagnostic| diagnostic.code() == code.as_str())
}

fn clean<'o>(outcome: &'o Outcome, game: &Game) -> Result<&'o Compiled> {
    let problem = outcome.diagnostics().iter().max_by_key(|diagnostic| diagnostic.is_error());
    match (outcome.compiled(), problem) {
        (Some(compiled), None) => Ok(compiled),
        (_, Some(problem)) if has(outcome, Code::TooManyCategories) => {
            let wider = if game.engine.bits < 64 {
                "Import with `--engine box2d-3`, which has 64 bits, and merge layers from there."
            } else {
                "Merge rows that do the same job, and import again."
            };
            Err(Failure::rejected(format!("this game does not fit {}: {problem}", game.engine.name))
                .help(wider))
        }
        (_, problem) => Err(Failure::rejected(format!(
            "the imported file would not compile: {}",
            problem.map(ToString::to_string).unwrap_or_default()
        ))),
    }
}

/// How many pairs were compared.
fn compare(game: &Game, compiled: &Compiled) -> Result<usize> {
    let model = compiled.model();
    let differs = |what: String| {
        Failure::rejected(format!("the imported file would {what}"))
            .help("This is a bug in `layers`. Please report it, with the input.")
    };
    let mut filters = Vec::new();
    for row in &game.rows {
        let filter =
            model.filter_named(&row.name).ok_or_else(|| differs(format!("lose {}", quoted(&row.name))))?;
        filters.push(compiled.numbers().filters[filter]);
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
    use layers_compiler::internal::engine::DEFAULT_ENGINE;

    use super::*;
    use crate::import::game::Row;

    #[test]
    fn refuses_a_file_that_differs_from_the_game() {
        // No state can collide with more than its layer does.
        let row = |name: &str, meets: &[usize], state_of| Row {
            name: name.into(),
            meets: meets.iter().copied().collect::<BitSet>(),
            pin: None,
            state_of,
            is_added: false,
        };
        let rows = vec![row("a", &[2], None), row("b", &[], None), row("c", &[0], Some(1))];
        let game = Game { origin: String::new(), engine: DEFAULT_ENGINE, rows, groups: Vec::new() };
        let message = layer_file(game, &mut Vec::new()).unwrap_err().message.unwrap();
        assert!(message.starts_with("the imported file would"), "{message}");
    }
}
