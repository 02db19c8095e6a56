//! Reads the constants and enums of a script. Variables are never read, because a scene or other code may
//! change them.

use std::collections::HashMap;

use super::words::{first_name, last_name};

/// A name that is declared twice, as in two inner classes, gets no value.
pub fn read(lines: &[&str]) -> HashMap<String, String> {
    let mut constants = HashMap::new();
    let mut add = |name: String, value: String| {
        constants.entry(name).and_modify(String::clear).or_insert(value);
    };
    for (position, line) in lines.iter().enumerate() {
        let code = line.trim_start().trim_start_matches("public ").trim_start_matches("private ");
        if let Some((declared, value)) = code.strip_prefix("const ").and_then(|rest| rest.split_once('=')) {
            // GDScript has `NAME: int`, and C# has `uint NAME`.
            let name =
                if declared.contains(':') { first_name(declared) } else { last_name(declared.trim_end()) };
            add(name.to_owned(), value.trim().trim_end_matches(';').to_owned());
        } else if code.starts_with("enum ") || code.starts_with("enum{") {
            members(&lines[position..]).into_iter().for_each(|(name, value)| add(name, value));
        }
    }
    constants
}

/// `lines` start with the line of the enum's declaration.
fn members(lines: &[&str]) -> Vec<(String, String)> {
    const MAX_LINES: usize = 200;
    let length = lines.iter().take(MAX_LINES).position(|line| line.contains('}')).map_or(0, |last| last + 1);
    let text = lines[..length].join(" ");
    let Some((heading, body)) = text.split_once('{') else { return Vec::new() };
    let name = first_name(heading.split_once("enum").map_or("", |(_, name)| name));
    let prefix = if name.is_empty() { String::new() } else { format!("{name}.") };
    let (mut members, mut base, mut offset) = (Vec::new(), "0", 0);
    for member in
        body.split('}').next().unwrap_or_default().split(',').filter(|member| !member.trim().is_empty())
    {
        if let Some((_, value)) = member.split_once('=') {
            (base, offset) = (value.trim(), 0);
        }
        members.push((format!("{prefix}{}", first_name(member)), format!("({base}) + {offset}")));
        offset += 1;
    }
    members
}
