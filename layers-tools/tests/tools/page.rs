//! The page's modules are joined into one script, and so share one scope.

use std::collections::HashSet;

use layers_tools::grid::page::editor_html;

#[test]
fn no_two_modules_declare_the_same_name() {
    let html = editor_html("layers.toml");
    let declared = html.lines().filter_map(|line| {
        let line = line.trim_start_matches("export ").trim_start_matches("async ");
        let rest = ["function ", "const ", "let ", "var ", "class "]
            .iter()
            .find_map(|word| line.strip_prefix(word))?;
        Some(rest.split(['(', ' ', ';']).next().unwrap())
    });
    let mut names = HashSet::new();
    for name in declared {
        assert!(
            name.chars().all(|c| c.is_alphanumeric() || c == '_'),
            "`{name}` starts a pattern, which hides its names"
        );
        assert!(names.insert(name), "`{name}` is declared twice");
    }
    assert!(names.len() > 50, "{names:?}");
}
