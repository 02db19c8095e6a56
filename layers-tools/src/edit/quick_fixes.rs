//! The possible fixes of a problem, for a person to choose from. Unlike other edits, these fixes may change
//! pairs.

use layers_compiler::internal::name::why_invalid;
use layers_compiler::internal::{Code, Document, Problem, Problems, Response, Snapshot, Span, Subject};

use super::add::declare_layer;
use super::changes;
use super::fix_kind::FixKind;
use super::lists::{add_once, add_to_row, take_out, take_out_entries};
use super::names::{NameKind, is_same};
use super::text::{Statement, Text, Word};

pub struct QuickFix {
    pub kind: FixKind,
    /// The file after the fix.
    pub document: Document,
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
            kind: FixKind::Suggested(fix.clone()),
            document: changes::apply(&text, fix)?.document,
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
    if let Some(item) = entry.and_then(|list| list.items().iter().find(|item| item.span == place)) {
        let kind = FixKind::DeleteEntry { name: item.text.clone(), line };
        return Some(changed(text, kind, |text| take_out_entries(text, [place])));
    }
    let kind = FixKind::DeleteKey { name: (*path.last()?).to_owned(), line };
    Some(changed(text, kind, |text| text.delete(&path)))
}

/// Whether a change solved `problem`, and did not leave the file worse.
pub fn helps(problem: &Problem, before: &Problems, after: &Problems) -> bool {
    if after.has(Code::Syntax) || after.has(Code::Limit) || !is_gone(problem, before, after) {
        return false;
    }
    let has_new_error = after.kept.iter().any(|it| !it.code.is_warning() && !before.has(it.code));
    if problem.code.is_warning() {
        return !has_new_error && total(after) <= total(before);
    }
    // Most errors stop later checks, so their fix may reveal problems that were there all along. An error about
    // the limits of the engine hides nothing.
    let hides_nothing = matches!(problem.code, Code::TooManyCategories | Code::Unsupported);
    !hides_nothing || (!has_new_error && after.errors <= before.errors)
}

/// For a file with too many layers, one layer fewer counts too.
fn is_gone(problem: &Problem, before: &Problems, after: &Problems) -> bool {
    if let Some(Subject::LayerCount(layers)) = problem.subject {
        let has_fewer = |it: &Problem| matches!(it.subject, Some(Subject::LayerCount(now)) if now < layers);
        return after.kept.iter().filter(|it| it.code == problem.code).all(has_fewer);
    }
    let twins = |all: &Problems| all.with_notes().filter(|it| it.is_same_as(problem)).count() + all.omitted();
    twins(after) < twins(before)
}

/// `inert-layer` is not counted, because a fix may remove the last partner of a layer on purpose.
fn total(problems: &Problems) -> usize {
    problems.with_notes().filter(|it| it.code != Code::InertLayer).count() + problems.omitted()
}

fn word_at(list: &Statement, place: Span) -> Option<&Word> {
    list.items().iter().chain(list.row_key()).find(|word| word.span == place)
}

fn changed(text: &Text, kind: FixKind, change: impl FnOnce(&mut Text)) -> QuickFix {
    let mut text = text.clone();
    change(&mut text);
    QuickFix { kind, document: text.document }
}

fn declare(text: &Text, places: &[Span]) -> Option<Vec<QuickFix>> {
    let typed = word_at(text.list_at(places[0])?, places[0])?.text.trim();
    let (kind, name) = typed.strip_prefix('@').map_or((NameKind::Layer, typed), |name| (NameKind::Set, name));
    let mut declared =
        text.statements.iter().filter(|it| it.is_under(&[kind.table()]) || it.is_under(&["states"]));
    if why_invalid(name).is_some()
        || declared.any(|it| it.path.get(1).is_some_and(|key| is_same(&key.text, name)))
    {
        return None;
    }
    Some(vec![changed(text, FixKind::Declare { kind, name: name.to_owned() }, |text| match kind {
        NameKind::Set => text.put(&["sets", name], "[]"),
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
    let settle = |response| FixKind::Settle { names: [a, b].map(|name| (*name).to_owned()), response };
    Some(vec![
        changed(text, settle(Response::Collide), |text| {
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
        changed(text, settle(Response::Ignore), |text| {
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
    if winners.is_empty() {
        return None;
    }
    let kind = FixKind::DeleteWinners(winners.iter().map(|(_, name)| (*name).to_owned()).collect());
    Some(vec![changed(text, kind, |text| winners.iter().for_each(|(path, name)| take_out(text, path, name)))])
}
