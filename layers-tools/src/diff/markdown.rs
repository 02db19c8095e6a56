//! The changes as a comment on a pull request. Names are written as code, so `@name` notifies nobody.

use layers_compiler::internal::prose::{count, markdown_name};

use super::changes::Changes;
use super::sections::{NUMBERS_TITLE, NUMBERS_WARNING, sections, subject, summary};

pub fn markdown(changes: &Changes) -> String {
    let mut text = format!("### Collision layers\n\n{}\n", summary(changes));
    for section in sections(changes, markdown_name) {
        text += &format!("\n**{}**\n\n", section.title);
        text.extend(section.lines.iter().map(|line| format!("- {line}\n")));
    }
    if changes.numbers_changed {
        text += &format!("\n**{NUMBERS_TITLE}**\n\n{NUMBERS_WARNING}\n\n");
        text += &format!("<details><summary>{}</summary>\n\n", count(changes.numbers.len(), "number"));
        text += "| Of | Number | Before | After |\n| --- | --- | --- | --- |\n";
        for change in &changes.numbers {
            let subject = subject(change.kind, &change.name, markdown_name);
            text += &format!("| {subject} | {} | `{}` | `{}` |\n", change.field, change.old, change.new);
        }
        text += "\n</details>\n";
    }
    text
}
