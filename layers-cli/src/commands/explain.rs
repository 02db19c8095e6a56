use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use layers_compiler::internal::prose::{count, json};
use layers_tools::answer::{PairAnswer, Tally, Verdict};
use layers_tools::explain::{self, FileNeed};
use layers_tools::game::explain::godot::Actors;
use layers_tools::game::explain::recording::Objects;
use layers_tools::game::explain::{Question, human};
use layers_tools::number::Constants;
use serde::Serialize;

use super::choices::one_of;
use crate::console::{self, Terminal};
use crate::constants::ConstantFiles;
use crate::failure::{Failure, Result};
use crate::input::{self, Input};
use crate::layer_file::LoadedFile;

/// Say whether two things collide and why, or list everything that one thing meets
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers explain player coin
  layers explain player
  layers explain Hero Zone game.log
  layers explain Bullet Enemy my-godot-game
  layers explain 'Bullet*' Enemy game.log --expect overlap
  layers explain 0x1,0xFFFF '1 << 1,~0x1,-1'")]
pub struct Args {
    /// In a layer file: a layer, state, query, group, @set or '*', or a raw filter: CATEGORY,MASK[,GROUP]. In
    /// a game: a label, a name from the audit, a constant or FILE:LINE. In Godot: a node, Owner/Node, a scene
    /// file, a class_name or group:NAME. In a game, * matches any text
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// The second name [default: everything]
    #[arg(allow_hyphen_values = true)]
    b: Option<String>,
    /// A layer file, a recording, a table or a Godot project, or - for standard input. Two raw filters need
    /// no file [default: layers.toml, or else project.godot]
    file: Option<PathBuf>,
    /// The format of the answer
    #[arg(long, default_value = "human")]
    format: Format,
    /// Exit with status 1 unless every pair has this verdict
    #[arg(long, value_name = "VERDICT", value_parser = a_verdict())]
    expect: Option<&'static Verdict>,
    #[command(flatten)]
    constants: ConstantFiles,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

#[derive(Serialize)]
struct Json {
    pairs: Vec<PairAnswer>,
}

fn a_verdict() -> impl TypedValueParser<Value = &'static Verdict> {
    one_of(&Verdict::ALL, |verdict| verdict.word())
}

pub fn run(args: &Args) -> Result {
    let file_for_b =
        args.b.as_deref().map(Path::new).filter(|path| args.file.is_none() && input::is_a_file(path));
    let mut names = vec![args.a.as_str()];
    if file_for_b.is_none() {
        names.extend(args.b.as_deref());
    }
    let default = Some(input::default_path()).filter(|path| match explain::file_need(&names) {
        FileNeed::None => false,
        FileNeed::IfThereIsOne => path.exists(),
        FileNeed::Always => true,
    });
    let mut constants = args.constants.read()?;
    constants.clues.asked = names.iter().map(|&name| name.to_owned()).collect();
    let path = args.file.as_deref().or(file_for_b).or(default);
    let input = path.map(|path| Input::read(path, &constants)).transpose()?;
    let gaps = input.as_ref().map(Input::gaps).unwrap_or_default();
    console::tell_remarks(&gaps);
    let tally = match input {
        Some(Input::Game(game)) => of_game(args, &Objects::new(&game, names[0], names.get(1).copied())?)?,
        Some(Input::Godot(project)) => {
            of_game(args, &Actors::new(&project, names[0], names.get(1).copied())?)?
        }
        Some(Input::LayerFile(loaded)) => of_layer_file(args, &names, Some(&loaded), &constants)?,
        None => of_layer_file(args, &names, None, &constants)?,
    };
    let Some((Tally { pairs, unexpected }, verdict)) = tally.zip(args.expect) else { return Ok(()) };
    let cause = if unexpected > 0 {
        let have = if unexpected == 1 { "has" } else { "have" };
        format!("{unexpected} of {} {have} another verdict", count(pairs, "pair"))
    } else if pairs == 0 {
        "the names match no pair".to_owned()
    } else if !gaps.is_empty() {
        "a part of the game could not be read, so some pairs may be missing".to_owned()
    } else {
        return Ok(());
    };
    Err(Failure::rejected(format!("--expect asks for `{}`, and {cause}", verdict.word())))
}

fn of_game(args: &Args, question: &dyn Question) -> Result<Option<Tally>> {
    console::print(&match args.format {
        Format::Human => Terminal::stdout().render(&human(question, args.expect.copied())?),
        Format::Json => json(&Json { pairs: question.pairs()? }),
    })?;
    Ok(args.expect.map(|&expected| question.tally(expected)))
}

fn of_layer_file(
    args: &Args,
    names: &[&str],
    loaded: Option<&LoadedFile>,
    constants: &Constants,
) -> Result<Option<Tally>> {
    let view = loaded.map(LoadedFile::draft).transpose()?;
    let answers = || explain::answers(names, view, constants);
    console::print(&match args.format {
        Format::Human => Terminal::stdout().render(&explain::explain(names, view, constants)?),
        Format::Json => {
            let mut pairs = answers()?;
            pairs.retain(|pair| names.len() == 2 || pair.verdict.meets());
            json(&Json { pairs })
        }
    })?;
    loaded.map_or(Ok(()), LoadedFile::close)?;
    let Some(&expected) = args.expect else { return Ok(None) };
    Ok(Some(Tally::of(answers()?.iter().map(|pair| pair.verdict), expected)))
}
