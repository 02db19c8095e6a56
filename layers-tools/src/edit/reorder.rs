//! Moves a layer to another position. The comments above the layer and at the end of its line move with it.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Edit, Span};

use super::names::{NameKind, Named, declared_layers, key_of};
use super::proof::{Edited, Original, pairs_are};
use super::text::{Statement, Text};
use crate::error::{Error, Result};

/// `position` counts declared layers, from 0.
pub fn reorder(file: Original<'_>, layer: &str, position: usize) -> Result<Edited> {
    let (name, mut text) = (Named::declared(file.view, layer, Some(NameKind::Layer))?.name, file.text());
    let mut order = declared_layers(file.view);
    let passed = order.get(position).map(|name| key_of(&text, "layers", name));
    let Some(passed) = passed else {
        return Err(Error::new(format!("the file has only {} positions for a layer", order.len())));
    };
    order.retain(|other| *other != name);
    order.insert(position, name);
    let key = key_of(&text, "layers", name);
    if key != passed {
        gather_scattered_keys(&mut text);
        take_the_form_of(&mut text, &key, &passed);
        rotate(&mut text, &key, position);
    }
    file.prove(&text, &[Code::NoDefaultLayer], |new| {
        if declared_layers(new) != order {
            return Err(Error::new(format!("{} is declared in a way that cannot be moved", quoted(name)))
                .help("Move the layer in a text editor."));
        }
        pairs_are(file.view, new, |_, _, was| Some(was))
    })
}

/// The text that declares a layer: an entry of a list, or consecutive statements under the layer's key.
struct Block {
    key: String,
    span: Span,
    is_section: bool,
}

/// The statements that declare layers, except those that are inside another such statement.
fn declarations(text: &Text) -> impl Iterator<Item = (usize, &Statement)> {
    let is_one =
        |it: &Statement| it.is_under(&["layers"]) && it.path.len() > 1 && !(it.is_inline && it.inherited > 1);
    text.statements.iter().enumerate().filter(move |(_, it)| is_one(it))
}

/// A layer whose keys are scattered through the file has several blocks.
fn blocks(text: &Text) -> Vec<Block> {
    let listed = text.find(&["layers"]);
    let listed = listed.iter().flat_map(Statement::items);
    let mut blocks: Vec<Block> =
        listed.map(|item| Block { key: item.text.clone(), span: item.span, is_section: false }).collect();
    for (position, statement) in declarations(text) {
        let key = &statement.path[1].text;
        let follows = position > 0 && text.statements[position - 1].is_under(&["layers", key]);
        match blocks.last_mut() {
            Some(block) if follows => block.span.end = statement.span.end,
            _ => blocks.push(Block {
                key: key.clone(),
                span: statement.span,
                is_section: statement.is_section(),
            }),
        }
    }
    blocks
}

/// Moves the dotted keys of each layer together, below the layer's first key.
fn gather_scattered_keys(text: &mut Text) {
    let (blocks, mut edits) = (blocks(text), Vec::new());
    for stray in &blocks {
        let first =
            blocks.iter().find(|first| first.key == stray.key).filter(|first| first.span != stray.span);
        let lines = first.and_then(|first| text.whole_lines(first.span).zip(text.whole_lines(stray.span)));
        if let Some((first, stray)) = lines {
            edits.push(Edit { span: (first.end..first.end).into(), text: format!("\n{}", text.at(stray)) });
            edits.push(Edit { span: (stray.start - 1..stray.end).into(), text: String::new() });
        }
    }
    text.apply(&edits);
}

/// A layer that is written as a line cannot stand between sections, and a section cannot stand between lines.
fn take_the_form_of(text: &mut Text, key: &str, model: &str) {
    let blocks = blocks(text);
    let [Some(own), Some(model)] = [key, model].map(|key| blocks.iter().find(|block| block.key == key))
    else {
        return;
    };
    let (Some(lines), true) = (text.whole_lines(own.span), own.is_section != model.is_section) else {
        return;
    };
    let fields: Vec<&Statement> =
        text.statements.iter().filter(|it| it.is_under(&["layers", key]) && it.path.len() == 3).collect();
    let mut comments = text.comments(lines);
    for kept in fields.iter().flat_map(|field| text.comments(field.value_span)) {
        comments.iter().position(|comment| *comment == kept).map(|position| comments.remove(position));
    }
    let lead: String = comments.iter().map(|comment| format!("{comment}\n")).collect();
    let fields: Vec<&str> =
        fields.iter().map(|it| text.at((it.path[2].span.start..it.span.end).into())).collect();
    let Some(beside) = text.whole_lines(model.span) else { return };
    let added = if model.is_section {
        let body: String = fields.iter().map(|field| format!("{field}\n")).collect();
        Edit {
            span: (beside.start..beside.start).into(),
            text: format!("{lead}[layers.{}]\n{body}\n", text.key(key)),
        }
    } else {
        let is_dotted =
            declarations(text).any(|(_, it)| it.span.start == model.span.start && it.inherited == 0);
        let table = if fields.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", fields.join(", ")) };
        let line = format!("\n{lead}{}{} = {table}", if is_dotted { "layers." } else { "" }, text.key(key));
        Edit { span: (beside.end..beside.end).into(), text: line }
    };
    let has_a_gap = own.is_section && text.document.text()[..lines.start].ends_with("\n\n");
    let old = match lines.start {
        0 => 0..lines.end + 1,
        start => start - 1 - usize::from(has_a_gap)..lines.end,
    };
    text.apply(&[added, Edit { span: old.into(), text: String::new() }]);
}

/// The declarations change places. The text between the declarations stays where it is.
fn rotate(text: &mut Text, key: &str, to: usize) {
    let blocks = blocks(text);
    let Some(from) = blocks.iter().position(|block| block.key == key) else { return };
    let Some(moving) = blocks.get(from.min(to)..=from.max(to)) else { return };
    let with_comments: Option<Vec<[Span; 3]>> =
        moving.iter().map(|block| text.with_comments(block.span)).collect();
    let places: Vec<Vec<Span>> = match with_comments {
        Some(places) => places.into_iter().map(Vec::from).collect(),
        None => moving.iter().map(|block| vec![block.span]).collect(),
    };
    let mut sources = places.clone();
    if from < to {
        sources.rotate_left(1)
    } else {
        sources.rotate_right(1)
    }
    let pairs = places.concat().into_iter().zip(sources.concat());
    text.apply(
        &pairs.map(|(span, source)| Edit { span, text: text.at(source).to_owned() }).collect::<Vec<_>>(),
    );
}
