//! Writes a list as TOML.

use layers_compiler::internal::prose::string_literal;

const LINE_WIDTH: usize = 100;

/// `key = [...]`, over several lines if it is long.
pub fn list<'n>(key: &str, names: impl Iterator<Item = &'n str>) -> String {
    let names: Vec<String> = names.map(string_literal).collect();
    let one_line = format!("{key} = [{}]\n", names.join(", "));
    if one_line.chars().count() <= LINE_WIDTH {
        return one_line;
    }
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut().filter(|line| line.chars().count() + name.chars().count() + 2 <= LINE_WIDTH) {
            Some(line) => *line += &format!(" {name},"),
            None => lines.push(format!("    {name},")),
        }
    }
    format!("{key} = [\n{}\n]\n", lines.join("\n"))
}
