//! Each way to mend a problem, for a person to choose from. Unlike other edits, they may change pairs.

use layers_compiler::internal::name::flaw;
use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Document, Problem, Span};

use super::add::declare_layer;
use super::lists::{add_once, take_out};
use super::names::{is_same, lists_of_references, row_key};
use super::outline::{Statement, Word};
use super::text::Text;

/// Each one's title, and the file after it.
pub fn mends(problem: &Problem) -> Vec<(String, Document)> {
    let document = &problem.document;
    let edited = |edits| Document::new(document.name(), &document.edited(edits));
    let mut mends: Vec<_> = problem.fixes.iter().map(|fix| (fix.title.clone(), edited(&fix.edits))).collect();
    let more = match problem.code {
        Code::UnknownName => declare,
        Code::OneSidedPair => settle_one_sided,
        Code::Overruled => delete_winners,
        _ => return mends,
    };
    let places: Vec<Span> = problem.labels.iter().map(|(span, _)| *span).collect();
    let more = more(&Text::new(document.clone()), &places).unwrap_or_default();
    mends.extend(more.into_iter().map(|(title, text)| (title, text.document)));
    mends
}

type Mends = Option<Vec<(String, Text)>>;

fn list_at(text: &Text, place: Span) -> Option<&Statement> {
    lists_of_references(text).find(|list| list.span.start <= place.start && place.end <= list.span.end)
}

fn word_at(list: &Statement, place: Span) -> Option<&Word> {
    list.items().iter().chain(row_key(list)).find(|word| word.span == place)
}

fn changed(text: &Text, title: String, change: impl FnOnce(&mut Text)) -> (String, Text) {
    let mut text = text.clone();
    change(&mut text);
    (title, text)
}

fn declare(text: &Text, places: &[Span]) -> Mends {
    let typed = word_at(list_at(text, places[0])?, places[0])?.text.trim();
    let (table, name) = typed.strip_prefix('@').map_or(("layers", typed), |name| ("sets", name));
    let mut declared = text.statements.iter().filter(|it| it.is_under(&[table]) || it.is_under(&["states"]));
    if flaw(name).is_some() || declared.any(|it| it.path.get(1).is_some_and(|key| is_same(&key.text, name))) {
        return None;
    }
    let title = format!("Declare the {} {}", table.trim_end_matches('s'), quoted(name));
    Some(vec![changed(text, title, |text| match table {
        "sets" => text.put(&["sets", name], "[]"),
        _ => declare_layer(text, name),
    })])
}

fn settle_one_sided(text: &Text, places: &[Span]) -> Mends {
    let mut lists = places.iter().filter_map(|&place| list_at(text, place)).map(Statement::keys);
    let (first, second) = (lists.next()?, lists.next()?);
    // The refusing side may be labelled first.
    let is_asking = |path: &[&str], other: &str| {
        path.last() == Some(&"collides_with")
            && places.iter().any(|&place| text.find(path).is_some_and(|list| word_at(&list, place).is_some()))
            && path[1] != other
    };
    let (asking, refusing) =
        if is_asking(&first, second.get(1)?) { (first, second) } else { (second, first) };
    let (["layers", a, _], ["layers", b, _]) = (&asking[..], &refusing[..]) else { return None };
    let names = format!("{} and {}", quoted(a), quoted(b));
    Some(vec![
        changed(text, format!("Let {names} collide"), |text| {
            add_once(text, &["layers", b, "collides_with"], a)
        }),
        changed(text, format!("Let {names} ignore each other"), |text| {
            let before = text.document.text().len();
            take_out(text, &asking, b);
            if text.document.text().len() == before {
                add_once(text, &["layers", a, "ignores"], b);
            }
        }),
    ])
}

fn delete_winners(text: &Text, places: &[Span]) -> Mends {
    let entry = |&place: &Span| {
        let list = list_at(text, place)?;
        Some((list.keys(), word_at(list, place)?.text.as_str()))
    };
    let winners: Vec<(Vec<&str>, &str)> = places[1..].iter().filter_map(entry).collect();
    let title = match &winners[..] {
        [] => return None,
        [(_, name)] => format!("Delete the entry that wins, {}", quoted(name)),
        _ => "Delete the entries that win".to_owned(),
    };
    Some(vec![changed(text, title, |text| {
        winners.iter().for_each(|(path, name)| take_out(text, path, name))
    })])
}
