//! The text to show when the pointer is over a name or a rule.

use layers_compiler::internal::prose::{abridged, markdown, markdown_name, quoted, visible};
use layers_compiler::internal::{Analysis, Cause, Draft, Span, Standing, Symbol};

use super::names::{Name, name_at};
use crate::edit::NameKind;
use crate::explain::explain;
use crate::number::Constants;

/// How users' text is escaped, so that it stays plain text.
#[derive(Clone, Copy)]
pub struct Spelling {
    name: fn(&str) -> String,
    text: fn(&str) -> String,
}

impl Spelling {
    pub const MARKDOWN: Self = Self { name: markdown_name, text: markdown };
    pub const PLAIN: Self = Self { name: quoted, text: visible };
}

/// `view` must be the view of `analysis`, with the numbers if they are ready.
pub fn hover(
    analysis: &Analysis,
    view: Draft<'_>,
    offset: usize,
    spelling: Spelling,
) -> Option<(Span, String)> {
    let name = name_at(analysis, offset);
    let rule = analysis.rule_at(offset);
    let mut paragraphs = name.as_ref().map(|name| about(view, name, spelling)).unwrap_or_default();
    paragraphs.extend(rule.map(|rule| wins_and_losses(view, rule, spelling)).unwrap_or_default());
    if !analysis.is_sound {
        paragraphs.push("The file has an error, so this list of pairs may not be complete.".to_owned());
    }
    Some((name.map(|name| name.span).or(rule)?, paragraphs.join("\n\n")))
}

fn about(view: Draft<'_>, name: &Name<'_>, spelling: Spelling) -> Vec<String> {
    let mut paragraphs = vec![format!("The {} {}.", name.kind.word(), (spelling.name)(name.name))];
    paragraphs.extend(name.doc.map(|doc| (spelling.text)(&doc.replace('\n', " "))));
    let prefix = match name.kind {
        NameKind::Layer | NameKind::State => "",
        NameKind::Set | NameKind::Team => "@",
        NameKind::Group => "group.",
        NameKind::Query => "query.",
    };
    if let Ok(said) = explain(&[&format!("{prefix}{}", name.name)], Some(view), &Constants::default()) {
        let text: String = said.0.into_iter().map(|(_, part)| part).collect();
        paragraphs.push(text.lines().map(|line| format!("    {line}\n")).collect());
    }
    let numbers = match name.symbol {
        Symbol::Filter(id) => view.filter(id).numbers,
        Symbol::Query(_) => {
            view.queries().iter().find(|query| query.name == name.name).and_then(|query| query.numbers)
        }
        _ => None,
    };
    paragraphs.extend(numbers.map(|numbers| {
        let [category, mask] = [numbers.category, numbers.mask].map(|bits| view.engine().hex(bits));
        format!("Category `{category}`, mask `{mask}`, group index {}.", numbers.group)
    }));
    paragraphs
}

fn wins_and_losses(view: Draft<'_>, rule: Span, spelling: Spelling) -> Vec<String> {
    let [mut won, mut agreed, mut lost] = <[Vec<String>; 3]>::default();
    for a in view.all_layers().iter() {
        for b in view.all_layers().iter().filter(|&b| a <= b && view.rule_covers(rule, a, b)) {
            let pairs = match view.cause(a, b) {
                Cause::Rule { span, .. } if span == rule => &mut won,
                _ if view
                    .other_rules(a, b)
                    .iter()
                    .any(|it| it.span == rule && it.standing != Standing::Agrees) =>
                {
                    &mut lost
                }
                _ => &mut agreed,
            };
            pairs.push(format!("{} with {}", (spelling.name)(view.name(a)), (spelling.name)(view.name(b))));
        }
    }
    let sentence = |(verb, pairs): (&str, Vec<String>)| {
        if pairs.is_empty() {
            return None;
        }
        Some(format!("This rule {verb} {}.", abridged(pairs)))
    };
    [("decides", won), ("agrees with the winning rule for", agreed), ("loses for", lost)]
        .into_iter()
        .filter_map(sentence)
        .collect()
}
