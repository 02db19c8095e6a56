//! Each layer by name: who is on it, and who scans it.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use layers_compiler::internal::prose::{brief, visible};
use textwrap::{Options, WordSeparator, WordSplitter};

use super::survey::{Survey, is_nearly_all, value};
use crate::godot::{Object, Property, Role, Space};
use crate::styled::{Styled, Tone};

const WIDTH: usize = 110;
/// How many names are shown for one role on one layer.
const NAMES_SHOWN: usize = 40;
/// Stands for a space that a line may not be broken at.
const TIE: char = '\u{1}';

pub fn layers(survey: &Survey<'_>) -> Styled {
    let mut text = Styled::default();
    for space in Space::ALL {
        let mut distinct = HashSet::new();
        let objects =
            Vec::from_iter(survey.in_play(space).filter(|it| distinct.insert(Rc::as_ptr(&it.place))));
        let having =
            |test: &dyn Fn(&Object) -> bool| Vec::from_iter(objects.iter().copied().filter(|it| test(it)));
        let has = |bits: u32, number| bits & value(number) != 0 && !is_nearly_all(bits);
        for number in 1..=32 {
            let name = survey.project.settings.name(space, number);
            let (on, scanning) =
                (having(&|it| has(it.layer, number)), having(&|it| it.role.scans() && has(it.mask, number)));
            if name.is_some() || !on.is_empty() || !scanning.is_empty() {
                let title = format!(
                    "{} layer {number}: {}",
                    space.word(),
                    name.map_or("no name".to_owned(), visible)
                );
                add(&mut text, survey, &title, &on, &scanning);
            }
        }
        let (on, scanning) =
            (having(&|it| is_nearly_all(it.layer)), having(&|it| it.role.scans() && is_nearly_all(it.mask)));
        if !on.is_empty() || !scanning.is_empty() {
            add(&mut text, survey, &format!("Most {} layers", space.word()), &on, &scanning);
        }
    }
    text.toned(
        Tone::Faint,
        "+N counts more places with that name. * may be changed in play. --format json has every place.\n",
    );
    text
}

fn add(text: &mut Styled, survey: &Survey<'_>, title: &str, on: &[&Object], scanning: &[&Object]) {
    text.toned(Tone::Heading, title).plain("\n");
    for (mut heading, objects, property) in
        [("on it", on, Property::Layer), ("scan it", scanning, Property::Mask)]
    {
        let mut by_role = BTreeMap::<Role, Vec<&Object>>::new();
        objects.iter().for_each(|object| by_role.entry(object.role).or_default().push(object));
        if by_role.is_empty() {
            text.plain(format!("  {heading:9}")).toned(Tone::Faint, "nothing\n");
        }
        for (role, objects) in by_role {
            let start = format!("  {:9}{:12}", std::mem::take(&mut heading), role_in_words(role));
            let indent = " ".repeat(start.len());
            let options = Options::new(WIDTH)
                .initial_indent(&start)
                .subsequent_indent(&indent)
                .break_words(false)
                .word_separator(WordSeparator::AsciiSpace)
                .word_splitter(WordSplitter::NoHyphenation);
            text.plain(
                textwrap::fill(&by_name(survey, &objects, property), options).replace(TIE, " ") + "\n",
            );
        }
    }
    text.plain("\n");
}

/// `Wall` and `Wall2` are one name. The rarest come first, since a slip is rare.
fn by_name(survey: &Survey<'_>, objects: &[&Object], property: Property) -> String {
    let mut names = BTreeMap::<&str, Vec<&Object>>::new();
    for object in objects {
        let name = &object.place.name;
        let stem = if name.ends_with("2D") || name.ends_with("3D") {
            name
        } else {
            name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
        };
        names.entry(stem).or_default().push(object);
    }
    let mut names = Vec::from_iter(names.into_values());
    names.sort_by_key(Vec::len);
    let each = |alike: &Vec<&Object>| {
        let spot = &alike[0].place;
        let file = survey.project.file_of(spot).rsplit('/').next().unwrap_or_default();
        let star = if alike.iter().any(|object| object.may_change(property)) { "*" } else { "" };
        let more = if alike.len() > 1 { format!(" +{}", alike.len() - 1) } else { String::new() };
        format!("{}{star} ({}:{}{more})", brief(&spot.name), visible(file), spot.line)
            .replace(' ', &TIE.to_string())
    };
    let hidden: usize = names.iter().skip(NAMES_SHOWN).map(Vec::len).sum();
    let shown = names.iter().take(NAMES_SHOWN).map(each);
    Vec::from_iter(shown.chain((hidden > 0).then(|| format!("and {hidden} more")))).join(", ")
}

fn role_in_words(role: Role) -> &'static str {
    match role {
        Role::Scenery => "scenery",
        Role::Character => "characters",
        Role::Rigid => "rigid",
        Role::Area => "areas",
        Role::Cast => "casts",
        Role::Unknown => "others",
    }
}
