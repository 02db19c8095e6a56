use unicode_width::UnicodeWidthStr;

use crate::{AWKWARD, Folder, PLATFORMER, random_cases};

#[test]
fn each_text_format_has_a_snapshot() {
    let folder = Folder::with(PLATFORMER);
    insta::assert_snapshot!("text", folder.run("matrix").ok());
    folder.run("matrix -o out.md").ok();
    insta::assert_snapshot!("markdown", folder.read("out.md"));
}

#[test]
fn the_page_names_the_file_but_not_its_folder() {
    let folder = Folder::new();
    folder.write("levels/a&b.layers.toml", PLATFORMER).run("matrix levels/a&b.layers.toml -o out.html").ok();
    let page = folder.read("out.html");
    assert!(page.contains("<h1>a&amp;b.layers.toml</h1>") && !page.contains("levels/"));
}

#[test]
fn sixteen_wide_names_line_up_in_80_columns() {
    let names: Vec<String> = (0..16).map(|n| format!("{}{n}", "충돌".repeat(n))).collect();
    let text =
        Folder::with(&format!("engine = \"box2d-3\"\nlayers = {names:?}\npairs.collide.\"*\" = \"*\""))
            .run("matrix")
            .ok();
    assert!(text.lines().all(|line| line.width() <= 80), "{text}");
    assert!(text.lines().take(17).all(|line| line.width() == 75), "{text}");
    assert!(text.lines().skip(1).take(16).all(|line| line.matches('X').count() == 16), "{text}");
}

#[test]
fn a_row_is_not_wrapped_on_its_way_to_a_file() {
    let text =
        Folder::with(&layers_testkit::known::loners(30, "engine = \"matter\"").toml).run("matrix").ok();
    assert_eq!(text.lines().nth(1).unwrap().matches(['X', '.']).count(), 30);
}

#[test]
fn users_text_stays_text() {
    let folder = Folder::with(AWKWARD);
    for command in [
        "matrix",
        "matrix --format markdown",
        "matrix --format html",
        "build",
        "build --emit c",
        "build --emit typescript",
        "decode -1",
    ] {
        assert!(!folder.run(command).ok().contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{command}");
    }
    let page = folder.run("matrix --format html").ok();
    assert!(page.matches("</script>").count() == 2 && !page.contains("<img") && !page.contains("<b>"));
    let markdown = folder.run("matrix --format markdown").ok();
    assert!(markdown.contains(r"| b\|\`c\` \*\*d\*\* ") && !markdown.contains('<'), "{markdown}");
}

#[test]
fn each_grid_agrees_with_the_emitted_numbers() {
    for case in random_cases(30) {
        let (folder, size) = (Folder::with(&case.toml), case.names.len());
        case.assert_holds_in(&folder.run("build").json());
        let marks = |cells: &mut dyn Iterator<Item = &str>| {
            cells.filter(|cell| ["X", "."].contains(cell)).map(|cell| cell == "X").collect::<Vec<_>>()
        };

        let mut text = vec![Vec::new(); size];
        for line in folder.run("matrix").ok().lines() {
            let mut words = line.split_whitespace().skip(1);
            if let Some(row) = words.next().and_then(|word| case.names.iter().position(|name| name == word)) {
                text[row].extend(marks(&mut words));
            }
        }
        let markdown: Vec<_> = folder
            .run("matrix --format markdown")
            .ok()
            .lines()
            .skip(4)
            .take(size)
            .map(|line| marks(&mut line.split(' ')))
            .collect();
        let page = folder.run("matrix --format html").ok();
        let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
        let data: serde_json::Value = serde_json::from_str(data).unwrap();
        let cells: Vec<Vec<usize>> = serde_json::from_value(data["boards"][0]["cells"].clone()).unwrap();
        let meets = |&answer: &usize| data["answers"][answer]["verdict"] != "ignore";
        let html: Vec<Vec<bool>> =
            cells.iter().take(size).map(|row| row.iter().take(size).map(meets).collect()).collect();
        assert_eq!([&text, &markdown, &html], [&case.meets; 3], "{}", case.toml);
    }
}
