//! The questions that a designer must answer before an edit is saved.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use layers_compiler::internal::name;
use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Code, Document, Draft, GroupRule, Run};
use serde::Serialize;

use super::action::{Action, Choice, Edit};
use crate::diff::{Changes, NUMBERS_WARNING, moved_number};
use crate::edit::{Edited, Field, NameKind, New, bits_of};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub title: &'static str,
    pub paragraphs: Vec<String>,
    /// The pairs that will change in addition to the requested change.
    pub pairs: Vec<String>,
    /// The old and new numbers. The page shows them only with Details on.
    pub details: Vec<String>,
    /// Buttons for other things to do instead.
    pub choices: Vec<Choice>,
    /// The label of the button that makes the requested change. `None` if that change is not possible.
    pub go_ahead: Option<&'static str>,
    /// Whether the question is about the numbers of a packed file. Any other edit may raise the same
    /// question.
    pub is_packed: bool,
    /// Stands for what the question shows. The page sends these back with the answer.
    pub topics: Vec<String>,
}

impl Question {
    pub fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self {
            title,
            paragraphs: vec![text.into()],
            pairs: Vec::new(),
            details: Vec::new(),
            choices: Vec::new(),
            go_ahead: None,
            is_packed: false,
            topics: Vec::new(),
        }
    }

    /// Each line is a topic, so a later question that shows only some of the lines is not asked. A long list is one
    /// topic, which keeps the request small.
    pub fn with_topics(self) -> Self {
        const MAX_TOPICS: usize = 200;
        let lines = [&self.paragraphs[..], &self.pairs, &self.details].concat();
        let size = if lines.len() > MAX_TOPICS { lines.len() } else { 1 };
        let hash = |lines| BuildHasherDefault::<DefaultHasher>::default().hash_one((self.title, lines));
        Self { topics: lines.chunks(size).map(|lines| format!("{:x}", hash(lines))).collect(), ..self }
    }

    pub fn warning(title: &'static str, text: impl Into<String>) -> Self {
        Self { go_ahead: Some("Go ahead"), ..Self::new(title, text) }
    }
}

/// What the session knows about the earlier versions of the file.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    /// The file as it was when the editor was opened.
    pub opened: Option<Draft<'a>>,
    /// Whether the page created the file. If so, no saved level can contain its numbers.
    pub is_new: bool,
    /// The text that the page had when the file was deleted.
    pub lost: Option<&'a Document>,
}

/// Asks before numbers move or are reused, and offers to keep them. `attempt` tries other edits on the same version of
/// the file.
pub fn about_numbers_with_choices(
    now: &Run,
    edited: &Run,
    past: Past<'_>,
    edits: &[Edit],
    attempt: impl Fn(&[Edit]) -> Option<Edited>,
) -> Option<Question> {
    let (old, new) = (now.draft()?, edited.draft()?);
    let numbers = about_numbers(now, edited, past).map(|mut question| {
        let pinned = [&[Edit::Pin], edits].concat();
        // A packed file cannot be pinned, and trying would repeat the slow packing.
        let tried = if old.packed() == Some(true) || edits.is_empty() { None } else { attempt(&pinned) };
        let title = tried.and_then(|tried| match about_numbers(now, &tried.run, past) {
            None => Some("Keep the numbers"),
            // A new default layer must move to bit 0, but the other layers can keep their bits.
            Some(rest) => (!rest.details.is_empty() && rest.details.len() < question.details.len())
                .then_some("Keep the numbers of the other layers"),
        });
        question.choices.extend(title.map(|title| Choice::of(title, pinned)));
        question
    });
    numbers.or_else(|| match edits {
        [edit @ (Edit::Add { name } | Edit::Copy { name, .. })] if !past.is_new => {
            reused_bit(past.opened.unwrap_or(old), new, name.trim(), edit)
        }
        _ => None,
    })
}

/// Asks what the designer wants, for an edit that is often chosen by mistake.
pub fn about_purpose(old: Draft<'_>, edits: &[Edit]) -> Option<Question> {
    edits.iter().find_map(|edit| match edit {
        Edit::Add { name } => state_or_layer(old, name.trim()),
        Edit::Join { name, group, on: true } => kind_of_group(old, group, name),
        _ => None,
    })
}

pub fn about_a_lost_file() -> Question {
    let text = "The file was deleted, and this page has the only copy. A new file would replace that copy.";
    Question {
        choices: vec![Choice { title: "Restore the file".to_owned(), action: Action::Restore }],
        go_ahead: Some("Discard it, and create a new file"),
        ..Question::new("The deleted file will be lost", text)
    }
}

/// Combines two questions into one dialog.
pub fn joined(first: Option<Question>, second: Option<Question>) -> Option<Question> {
    match (first, second) {
        (Some(mut first), Some(second)) => {
            // The list of pairs follows the last paragraph.
            first.paragraphs.splice(..0, second.paragraphs);
            first.topics.extend(second.topics);
            first.details.extend(second.details);
            first.choices.extend(second.choices);
            Some(first)
        }
        (first, second) => first.or(second),
    }
}

fn state_or_layer(view: Draft<'_>, name: &str) -> Option<Question> {
    let layer = named_after(view, name)?;
    let text = format!(
        "A state of {0} is {0} with fewer collisions, for example during a dash. A layer is a separate kind of object.",
        quoted(layer)
    );
    let state = Edit::Declare { name: name.to_owned(), new: New::State { layer: layer.to_owned() } };
    let choices = vec![Choice::of(format!("Add a state of {}", quoted(layer)), [state])];
    Some(Question { choices, go_ahead: Some("Add a layer"), ..Question::new("A state, or a layer?", text) })
}

/// Asks before a run-time group gets its first member. The group then becomes one group for the whole game,
/// and is no longer one group for each object.
fn kind_of_group(view: Draft<'_>, name: &str, layer: &str) -> Option<Question> {
    let group = view.groups().into_iter().find(|group| group.name == name && group.members.is_empty())?;
    let [each_object, layers] = group_purposes(group.rule);
    let text = format!(
        "Now, game code gives each object its own {0}, so the parts of two objects still hit each other. \
         If {1} becomes a member, all shapes of all {1} objects will be in one {0}. A programmer will have \
         to change the game.",
        quoted(name),
        quoted(layer)
    );
    let unchanged = Edit::Field {
        name: name.to_owned(),
        field: Field::Instances(group.instances.and_then(|count| count.try_into().ok())),
    };
    Some(Question {
        choices: vec![Choice::of(each_object, [unchanged])],
        go_ahead: Some(layers),
        ..Question::new("What should this group do?", text)
    })
}

/// The button labels that describe a run-time group and a fixed group.
fn group_purposes(rule: GroupRule) -> [&'static str; 2] {
    match rule {
        GroupRule::Never => ["Parts of one object never hit each other", "These layers never hit each other"],
        GroupRule::Always => {
            ["Parts of one object always hit each other", "These layers always hit each other"]
        }
    }
}

/// Offers to keep the groups whose last member is a layer that is removed.
pub fn for_emptied_groups(old: Draft<'_>, new: Draft<'_>, edits: &[Edit]) -> Vec<Choice> {
    if !matches!(edits, [.., Edit::Remove { kind: NameKind::Layer, .. }]) {
        return Vec::new();
    }
    let gone = old.groups().into_iter().filter(|group| new.groups().iter().all(|it| it.name != group.name));
    gone.flat_map(|group| for_an_empty_group(old, group.name, edits).into_iter().skip(1)).collect()
}

/// The choices for a group that would lose its last member. The first choice removes the group. The edits in
/// `then` follow each choice.
pub fn for_an_empty_group(view: Draft<'_>, group: &str, then: &[Edit]) -> Vec<Choice> {
    let rule = view.groups().iter().find(|it| it.name == group).map_or(GroupRule::Never, |it| it.rule);
    let choice = |title: String, first: Edit| Choice::of(title, [&[first], then].concat());
    let removal = choice(
        format!("Remove {}", quoted(group)),
        Edit::Remove { name: group.to_owned(), kind: NameKind::Group },
    );
    let kept = Edit::Field { name: group.to_owned(), field: Field::Instances(None) };
    let title = format!("Keep {}: {}", quoted(group), group_purposes(rule)[0].to_lowercase());
    if view.engine().has_group(rule) { vec![removal, choice(title, kept)] } else { vec![removal] }
}

/// The layer whose name is the start of this name. For example, `player_dashing` starts with `player`.
fn named_after<'v>(view: Draft<'v>, name: &str) -> Option<&'v str> {
    let own = name::words(&name.to_lowercase());
    let layers = view.layers().into_iter().map(|layer| layer.written());
    layers
        .filter(|layer| own.strip_prefix(&name::words(&layer.to_lowercase())[..]).is_some_and(is_a_condition))
        .max_by_key(|it| it.len())
}

/// Whether a word describes a condition, such as `dashing` or `dead`, and not an object, such as `shot`.
fn is_a_condition(words: &[String]) -> bool {
    const OTHERS: [&str; 7] = ["dash", "dead", "dodge", "ghost", "invincible", "invulnerable", "roll"];
    matches!(words, [word] if word.ends_with("ing") || word.ends_with("ed") || OTHERS.contains(&word.as_str()))
}

/// Asks before a category or a group index changes, because games store these numbers. A mask changes with
/// every pair, so a new mask needs no question.
fn about_numbers(old: &Run, new: &Run, past: Past<'_>) -> Option<Question> {
    let is_out_of_bits = |run: &Run| run.problems.has(Code::TooManyCategories);
    let runs_out = is_out_of_bits(new) && !is_out_of_bits(old);
    let (old, new) = (old.draft()?, new.draft()?);
    if runs_out {
        let text = format!(
            "There is room for {} layers, and this change needs more. You can continue to edit, and choose \
             a way to make room under Problems. The game will not build until there is room.",
            new.budget()
        );
        return Some(Question::warning("There will be no room for this", text));
    }
    if past.is_new {
        return None;
    }
    let (mut names, mut details) = (Vec::new(), Vec::new());
    if old.numbered().is_some() && new.numbered().is_some() {
        for change in Changes::between(old, new).stored_numbers() {
            names.push(quoted(&change.name));
            details.push(moved_number(change, quoted));
        }
    } else {
        let now = bits_of(new);
        for (name, was) in bits_of(old) {
            if let Some((_, is)) = now.iter().find(|(other, is)| *other == name && *is != was) {
                names.push(quoted(name));
                details.push(format!("layer {}: bit {was} -> {is}", quoted(name)));
            }
        }
    }
    if names.is_empty() {
        return None;
    }
    names.dedup();
    let text = format!("The numbers of {} will change. {NUMBERS_WARNING}", abridged(names));
    let is_packed = [old, new].iter().any(|view| view.packed() == Some(true));
    Some(Question { details, is_packed, ..Question::warning("This will move numbers", text) })
}

/// Asks before a new layer gets the bit of a removed layer, because saved levels may still use that bit for
/// the removed layer.
fn reused_bit(opened: Draft<'_>, new: Draft<'_>, name: &str, addition: &Edit) -> Option<Question> {
    let (bits, before) = (bits_of(new), bits_of(opened));
    let &(_, bit) = bits.iter().find(|(layer, _)| *layer == name)?;
    let owner = before.iter().find(|(layer, was)| *was == bit && bits.iter().all(|(now, _)| now != layer));
    let highest = bits.iter().chain(&before).map(|(_, bit)| *bit).max()?;
    let is_in_a_gap = bit < highest && bits.iter().any(|(_, other)| *other > bit);
    let (whose, had) = match owner {
        Some((layer, _)) => (quoted(layer), "had"),
        None if is_in_a_gap => ("a layer that was removed".to_owned(), "may have had"),
        None => return None,
    };
    let text = format!(
        "{} would get the number that {whose} {had}. A saved level that contains this number would load \
         the object as {0}.",
        quoted(name)
    );
    let fresh =
        [addition.clone(), Edit::Field { name: name.to_owned(), field: Field::Bit(Some(highest + 1)) }];
    let mut choices = Vec::new();
    if highest + 1 < new.budget() {
        choices.push(Choice::of("Give it a new number", fresh));
    }
    Some(Question { choices, ..Question::warning("This will reuse a number", text) })
}
