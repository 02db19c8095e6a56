//! The possible fixes of a problem, for a person to choose from. Unlike other edits, these fixes may change
//! pairs.

use layers_compiler::internal::name::why_invalid;
use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Document, Problem, Problems, Snapshot, Span};

use super::add::declare_layer;
use super::changes;
use super::lists::{add_once, add_to_row, take_out, take_out_entries};
use super::names::is_same;
use super::text::{Statement, Text, Word};

pub struct QuickFix {
    pub title: String,
    /// The file after the fix.
    pub document: Document,
    /// Set if the fix is only a last resort. This is the name or the key that the fix deletes.
    pub deletes: Option<String>,
}

/// Returns only the fixes that were tested and help. `all` has all problems of the file.
pub fn quick_fixes(problem: &Problem, all: &Problems) -> Vec<QuickFix> {
    // The text need not be TOML, and so has no outline.
    if matches!(problem.code, Code::Syntax | Code::Limit) {
        return Vec::new();
    }
    let text = Text::new(problem.document.clone());
    let places: Vec<Span> = problem.labels.iter().map(|(span, _)| *span).collect();
    let more = match problem.code {
        Code::UnknownName => declare(&text, &places),
        Code::OneSidedPair => settle_one_sided(&text, &places),
        Code::Overruled => delete_winners(&text, &places),
        _ => None,
    };
    let own = problem.fixes.iter().filter_map(|fix| {
        Some(QuickFix {
            title: fix.title.clone(),
            document: changes::apply(&text, &fix.change)?.document,
            deletes: None,
        })
    });
    let is_proved = |fix: &QuickFix| helps(problem, all, Snapshot::new(&fix.document).problems());
    let fixes: Vec<QuickFix> = own.chain(more.unwrap_or_default()).filter(is_proved).collect();
    if !fixes.is_empty() || problem.code.is_warning() || problem.code == Code::TooManyCategories {
        return fixes;
    }
    places.iter().filter_map(|&place| take_away(&text, place)).filter(is_proved).collect()
}

/// The last resort for an error: delete the entry or the key that the error points at.
fn take_away(text: &Text, place: Span) -> Option<QuickFix> {
    let statement =
        text.statements.iter().rfind(|it| it.span.start <= place.start && place.end <= it.span.end)?;
    let (path, line) = (statement.keys(), text.document.line_at(place.start).number);
    let entry = text.list_at(place).filter(|list| list.format_key().is_some_and(|key| key.references));
    let (name, fix) = match entry.and_then(|list| list.items().iter().find(|item| item.span == place)) {
        Some(item) => {
            let title = format!("Delete {} from line {line}", quoted(&item.text));
            (item.text.as_str(), changed(text, title, |text| take_out_entries(text, [place])))
        }
        None => {
            let key = *path.last()?;
            (key, changed(text, format!("Delete {} on line {line}", quoted(key)), |text| text.delete(&path)))
        }
    };
    Some(QuickFix { deletes: Some(name.to_owned()), ..fix })
}

/// Whether `problem` is gone and the text is still TOML. The fix of a warning must also not cause worse
/// problems.
fn helps(problem: &Problem, before: &Problems, after: &Problems) -> bool {
    let twins =
        |all: &Problems| all.with_notes().filter(|it| it.message == problem.message).count() + all.omitted();
    // `inert-layer` is not counted, because the fix may remove the last partner of a layer on purpose.
    let total =
        |all: &Problems| all.with_notes().filter(|it| it.code != Code::InertLayer).count() + all.omitted();
    let has_new_error = after.kept.iter().any(|it| !it.code.is_warning() && !before.has(it.code));
    // Fixing an error may reveal other problems that the error was hiding.
    let is_no_worse = !problem.code.is_warning() || (total(after) <= total(before) && !has_new_error);
    !after.has(Code::Syntax) && !after.has(Code::Limit) && twins(after) < twins(before) && is_no_worse
}

fn word_at(list: &Statement, place: Span) -> Option<&Word> {
    list.items().iter().chain(list.row_key()).find(|word| word.span == place)
}

fn changed(text: &Text, title: String, change: impl FnOnce(&mut Text)) -> QuickFix {
    let mut text = text.clone();
    change(&mut text);
    QuickFix { title, document: text.document, deletes: None }
}

fn declare(text: &Text, places: &[Span]) -> Option<Vec<QuickFix>> {
    let typed = word_at(text.list_at(places[0])?, places[0])?.text.trim();
    let (table, name) = typed.strip_prefix('@').map_or(("layers", typed), |name| ("sets", name));
    let mut declared = text.statements.iter().filter(|it| it.is_under(&[table]) || it.is_under(&["states"]));
    if why_invalid(name).is_some()
        || declared.any(|it| it.path.get(1).is_some_and(|key| is_same(&key.text, name)))
    {
        return None;
    }
    let title = format!("Declare the {} {}", table.trim_end_matches('s'), quoted(name));
    Some(vec![changed(text, title, |text| match table {
        "sets" => text.put(&["sets", name], "[]"),
        _ => declare_layer(text, name),
    })])
}

fn settle_one_sided(text: &Text, places: &[Span]) -> Option<Vec<QuickFix>> {
    let mut lists = places.iter().filter_map(|&place| text.list_at(place)).map(Statement::keys);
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
            let before = text.document.text().len();
            take_out(text, &["layers", b, "ignores"], a);
            let own_list = ["layers", b, "collides_with"];
            if text.find(&own_list).is_some() {
                add_once(text, &own_list, a);
            } else if text.document.text().len() == before {
                // A new `collides_with` would have to list every other partner too.
                add_to_row(text, &["pairs", "collide"], a, b);
            }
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

fn delete_winners(text: &Text, places: &[Span]) -> Option<Vec<QuickFix>> {
    let entry = |&place: &Span| {
        let list = text.list_at(place)?;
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
