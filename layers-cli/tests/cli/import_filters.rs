use layers_testkit::{Case, Numbers, Rng, TARGETS, Target, bits, box2d_rule, corpus};
use serde_json::Value;

use crate::{Folder, Ran};

const TABLE: &str = "name,category,mask,group
Wall,0x8000,0xFFFF,0
hero,0x2,0x8044,0
hero_ghost,0x2,0x8000,0
bat,0x4,0x8006,-3
arrow,0x8,0x8004,0
crate,0x18,0x8000,0
decor,0,0,0
";

fn import(table: impl AsRef<[u8]>, options: &str) -> Ran {
    Folder::new().write("t.csv", table).run(&format!("import filters t.csv{options}"))
}

/// Imports, compiles with no warning, and compares every pair with the rows.
fn assert_same_behaviour(rows: &[(String, Numbers)], ran: Ran) -> Value {
    let warnings = ["a shape with no filter cannot meet", "no layer can act like a shape with no filter"];
    let minds_unfiltered = !warnings.iter().any(|warning| ran.stderr.contains(warning));
    let toml = ran.ok();
    let output = Folder::with(&toml).run("build --deny-warnings").json();
    let target = Target::named(output["engine"].as_str().unwrap());
    // In Chipmunk, any shared group means never.
    let by_rule =
        |a: Numbers, b: Numbers| box2d_rule(a, b) && (target.name != "chipmunk" || a.2 == 0 || a.2 != b.2);
    let meets = rows.iter().map(|a| rows.iter().map(|b| by_rule(a.1, b.1)).collect()).collect();
    let case = Case {
        layer_count: rows.len(),
        names: rows.iter().map(|row| row.0.clone()).collect(),
        meets,
        toml,
        ..Case::default()
    };
    case.assert_holds_in(&output);
    for ((name, before), after) in rows.iter().zip(case.numbers(&output)).filter(|_| minds_unfiltered) {
        let [before, after] = [*before, after].map(|numbers| box2d_rule(target.unfiltered, numbers));
        assert_eq!(before, after, "{name} and a shape with no filter in\n{}", case.toml);
    }
    assert!(minds_unfiltered || !target.never_groups, "{}", case.toml);
    output
}

fn rows(table: &str) -> Vec<(String, Numbers)> {
    let hex = |cell: &str| u64::from_str_radix(cell.trim_start_matches("0x"), 16).unwrap();
    let row =
        |cells: Vec<&str>| (cells[0].to_owned(), (hex(cells[1]), hex(cells[2]), cells[3].parse().unwrap()));
    table.lines().skip(1).map(|line| row(line.split(',').collect())).collect()
}

#[test]
fn a_table_becomes_a_file_and_an_audit() {
    let ran = import(TABLE, "");
    insta::assert_snapshot!(format!("{}\n{}", ran.stderr, ran.stdout));
    let output = assert_same_behaviour(&rows(TABLE), ran);
    assert_eq!(output["layers"]["Wall"]["categoryBits"], 0x8000);
    assert_eq!(output["states"]["hero_ghost"]["layer"], "hero");
    assert_eq!(output["layers"]["bat"]["groupIndex"], -3);
}

#[test]
fn tables_as_people_save_them() {
    let clean = import(TABLE, "").ok();
    let reordered: String =
        TABLE.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + ",note\n").collect();
    let spellings = [
        TABLE.replace(',', ";"),
        TABLE.replace(',', "\t").replace('\n', "\r\n"),
        TABLE.replace(',', " , ").replace("hero ", "\"hero\""),
        format!("\u{FEFF}sep=,\nMy game; filters, v2\n,,,\n{}", TABLE.replace('\n', "\n\n,,,\n")),
        TABLE.replace("name,category,mask,group", "NAME,categoryBits,Mask Bits,group_index"),
        TABLE
            .replace("0x8000,0xFFFF", "-32768,-1")
            .replace("0x18", "24")
            .replace("0x4,", "0b100,")
            .replace(",0\n", ",\n"),
        reordered,
    ];
    spellings.iter().for_each(|table| assert_eq!(import(table, "").ok(), clean, "{table}"));
    let utf16: Vec<u8> = format!("\u{FEFF}{TABLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(import(utf16, "").ok(), clean);
}

#[test]
fn ambiguous_input_gets_an_error_with_its_row() {
    for (from, to, saying) in [
        ("\nbat,0x4", "\n\n\nbat,0100", &["row 7", "base is unclear"][..]),
        ("0x8006", "\"32,774\"", &["row 5", "the mask of `bat`", "32774"]),
        ("0x8006", "32,774", &["row 5", "5 cells"]),
        ("0x8006", "", &["row 5", "has no mask"]),
        ("arrow", "HERO", &["row 6", "`hero` in row 3"]),
        ("arrow", "", &["row 6", "is empty"]),
        ("-3", "4294967295", &["row 5", "minus sign"]),
        ("name,", "ant,1,1,0\nname,", &["row 1 looks like a filter", "row 2"]),
        (",mask,", ",masc,", &["row 1", "no `mask` column"]),
        (",group", ",maskBits", &["row 1", "both the mask column"]),
        (",group", ",gruop", &["row 1", "`gruop`"]),
    ] {
        import(TABLE.replace(from, to), "").fails(1, saying);
    }
    import("", "").fails(2, &["empty"]);
    import("name,category,mask\n", "").fails(2, &["no filter"]);
    import(b"PK\x03\x04", "").fails(1, &["workbook"]);
    import(b"name,category,mask\ncaf\xE9,1,1", "").fails(1, &["code page"]);
    import(" ".repeat((1 << 20) + 1), "").fails(1, &["1 MiB"]);
}

#[test]
fn wide_values_choose_an_engine_unless_told() {
    for (row, options, engine) in [
        ("0x10000,-1,0", "", "planck"),
        ("1,1,-40000", "", "planck"),
        ("0x100000000,-1,0", "", "box2d-3"),
        ("0x100000000,-1,-40000", " --engine box2d-2", "box2d-2"),
    ] {
        let toml = import(format!("name,category,mask,group\na,{row}"), options).ok();
        assert_eq!(Folder::with(&toml).run("build --deny-warnings").json()["engine"], engine);
    }
}

#[test]
fn rows_on_one_category_get_a_layer_to_be_states_of_rather_than_packing() {
    let shots = (0..10).map(|team| format!("shot_{team},{:#x},0x1,0\n", 2 << team));
    let ships = (0..10).map(|team| format!("ship_{team},0x1,{:#x},0\n", 0x7FF & !(2 << team)));
    let table = format!("name,category,mask,group\n{}", shots.chain(ships).collect::<String>());
    let output = assert_same_behaviour(&rows(&table), import(&table, ""));
    assert_eq!((&output["packed"], &output["states"]["ship_9"]["categoryBits"]), (&false.into(), &1.into()));
}

#[test]
fn what_cannot_fit_fails_and_writes_nothing() {
    let table: String = (1..=17).map(|group| format!("kind_{group},0,0,{group}\n")).collect();
    let folder = Folder::new();
    folder
        .write("t.csv", format!("name,category,mask,group\n{table}"))
        .run("import filters t.csv -o out.toml")
        .fails(1, &["does not fit", "impossible"]);
    assert!(!folder.path("out.toml").exists());
}

#[test]
fn an_existing_file_is_kept_without_force() {
    let folder = Folder::with("mine");
    folder.write("t.csv", TABLE).run("import filters t.csv -o layers.toml").fails(2, &["--force"]);
    assert_eq!(folder.read("layers.toml"), "mine");
    folder.run("import filters t.csv -o layers.toml --force").ok();
    folder.run("check").ok();
}

#[test]
fn random_tables_round_trip() {
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let mut table = String::from("name,category,mask,group\n");
        for row in 0..rng.usize(1..=22) {
            let category = if rng.u8(..5) == 0 { rng.u64(..64) } else { 1 << rng.u8(..9) };
            let mask = [0xFFFF, 0, rng.u64(..512), rng.u64(..512) | rng.u64(..512)][rng.usize(..4)];
            table += &format!(
                "kind{}_{row},{category:#x},{mask:#x},{}\n",
                rng.u8(..3),
                [0, 0, 0, 0, -1, -7, 2][rng.usize(..7)]
            );
        }
        let (rows, target) = (
            rows(&table),
            TARGETS[if seed % 2 == 0 { 0 } else { [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11][seed as usize % 11] }],
        );
        let output = assert_same_behaviour(&rows, import(&table, &format!(" --engine {}", target.name)));
        for (name, (category, _, group)) in &rows {
            let entry = output["layers"].get(name).unwrap_or(&output["states"][name]);
            let is_own_bit = category.is_power_of_two()
                && *category != 1
                && rows.iter().filter(|other| other.1.0 & category != 0).count() == 1;
            assert!(!is_own_bit || bits(&entry["categoryBits"]) == *category, "{name} in\n{table}");
            assert!(!target.always_groups || entry["groupIndex"] == *group, "{name} in\n{table}");
        }
    }
}

fn imported(table: &str, options: &str) -> Value {
    let table = format!("name,category,mask,group\n{table}");
    assert_same_behaviour(&rows(&table), import(&table, options))
}

#[test]
fn shapes_with_no_filter_keep_their_pairs() {
    let output = imported("hero,0x2,0xFFFF,0", "");
    assert_eq!(
        (&output["layers"]["default"]["categoryBits"], &output["layers"]["hero"]["maskBits"]),
        (&1.into(), &3.into())
    );
    // An unpinned layer is not dealt bit 0, and a row called `default` is not taken for it.
    assert_eq!(imported("default,0x6,0x6,0", "")["layers"]["default_2"]["categoryBits"], 1);
    // `ground` need not meet itself to stand in, but `portal` refuses a row that they meet.
    assert_eq!(
        imported("portal,0x1,0x0,0\nground,0x1,0x2,0\nhero,0x2,0x1,0", "")["layers"]["ground"]["categoryBits"],
        1
    );
    assert!(imported("ground,0x1,0xFFFF,0\nhero,0x2,0x1,0", "")["layers"].get("default").is_none());
    for engine in ["rapier", "chipmunk", "planck", "box2d-3"] {
        imported(
            "lonely,0x2,0x80,0\nghost,0x4,0x0,0\nhigh,0x10000,0x10001,0",
            &format!(" --engine {engine}"),
        );
    }
    // Seventeen unpinned layers that planck's 16-bit default mask must reach.
    imported(
        &(1..=17).map(|n| format!("l{n},{:#x},0xFFFF,0\n", 6 | n << 3)).collect::<String>(),
        " --engine planck",
    );
    let without = import("name,category,mask\nhero,2,0xFFFF", " --no-default-layer").ok();
    assert_eq!(Folder::with(&without).run("build").json()["layers"].as_object().unwrap().len(), 1);
}

#[test]
fn an_open_quote_never_takes_in_later_rows() {
    let table = |notes: [&str; 3]| {
        format!("name,category,mask,note\na,1,7,{}\nb,2,7,{}\nc,4,7,{}\n", notes[0], notes[1], notes[2])
    };
    for (notes, row) in [
        (["", "\"big", ""], "row 3"),
        (["\"big", "", "\"small\""], "row 2"),
        (["\"big", "", "6 inch\""], "row 2"),
        (["", "", "\"a \"\"b\"\""], "row 4"),
    ] {
        import(table(notes), "").fails(1, &[row, "opens a quote"]);
    }
    import(table([""; 3]).replace("note", "\"note"), "").fails(1, &["row 1", "opens a quote"]);
    import(format!("\"My game\n{}", table([""; 3])), "").fails(1, &["row 1", "opens a quote"]);
    assert_eq!(
        import(table(["\"two\nlines, \"\"quoted\"\"\"", "6\" wide", "\"\""]), "").ok(),
        import(table([""; 3]), "").ok()
    );
}

#[test]
fn a_group_is_read_by_the_engines_rule() {
    let output = imported("a,0x1,0x1,1\nb,0x2,0x3,-1", " --engine chipmunk");
    assert_eq!(
        (&output["groups"]["never_1"]["groupIndex"], &output["collides"]["a"]),
        (&1.into(), &serde_json::json!(["default"]))
    );
    let table = "name,category,mask,group\na,1,1,0xFFFF";
    import(table, "").fails(1, &["row 2", "Write -1"]);
    assert!(import(table, " --engine box2d-2").ok().contains("rule = \"never\"\nindex = -1\n"));
}

#[test]
fn a_table_that_runs_in_16_bits_imports_with_rows_to_spare() {
    let loners: String = (0..16).map(|bit| format!("kind_{bit},{0:#x},{0:#x},0\n", 1 << bit)).collect();
    assert_eq!(imported(&format!("{loners}twin,0x20,0x20,0"), "")["states"]["twin"]["categoryBits"], 0x20);
    imported(&format!("{loners}left,0x20,0x60,0\nright,0x20,0xA0,0"), "");
}

#[test]
fn the_audit_leaves_out_what_is_plainly_meant() {
    let table = "name,category,mask\nground,1,~4\nhero,2,7\nhero_ghost,2,1\nbat,4,2\ndead,1,0\nbug,8,2";
    assert!(import(table, "").stderr.contains("The file keeps 1 finding of `layers audit`."));
    let said = Folder::new().pipe(table, "audit - --format short").ok();
    let findings: Vec<&str> = said.lines().map(|line| line.split_once("warning").unwrap().1).collect();
    assert_eq!(
        findings,
        [
            "[one-sided]: `bug` accepts `hero` and `hero_ghost`, but `hero` and `hero_ghost` refuse `bug`, so they pass through each other"
        ]
    );
}

#[test]
#[ignore = "needs the corpus that LAYERS_CORPUS names"]
fn real_games() {
    for path in corpus::entries("filters") {
        let table = std::fs::read_to_string(&path).unwrap();
        let ran = import(&table, "");
        let finding = match path.file_stem().unwrap().to_str().unwrap() {
            "libgdx-mario" => "`fireball` accept `enemy`",
            "matter-gun" => "`enemy_bullet` have",
            _ => "",
        };
        assert!(ran.stderr.contains("none differs"), "{}", ran.stderr);
        let audited = Folder::new().pipe(&table, "audit - --format short").stdout;
        assert!(audited.contains(finding) && !audited.contains("mario_dead"), "{audited}");
        let rules = ran.stdout.split_once("[sets]").map_or("", |(_, rules)| rules);
        let entries = rules
            .lines()
            .filter_map(|line| line.split_once(" = "))
            .map(|(_, list)| list.matches('"').count() / 2);
        assert!(!ran.stdout.contains("mario") || (1..=20).contains(&entries.sum::<usize>()), "{rules}");
        assert_same_behaviour(&rows(&table), ran);
    }
}

#[test]
#[ignore = "needs the corpus that LAYERS_CORPUS names"]
fn marios_masks_as_lists_are_warned_about_the_fireball() {
    let corpus = corpus::folder().unwrap();
    let rows = rows(&std::fs::read_to_string(corpus.join("filters/libgdx-mario.csv")).unwrap());
    let list = |mask: u64| {
        rows.iter().filter(|other| other.1.0 & mask != 0).map(|other| &other.0).collect::<Vec<_>>()
    };
    let toml: String = rows
        .iter()
        .map(|(name, (_, mask, _))| format!("[layers.{name}]\ncollides_with = {:?}\n", list(*mask)))
        .collect();
    let said = Folder::with(&toml).run("check --format short").ok();
    assert!(
        said.lines().any(|line| line.contains("warning[one-sided-pair]: `enemy` collides with")
            && line.contains("`fireball`")),
        "{said}"
    );
}

#[test]
fn a_row_that_stands_for_shapes_with_no_filter_shares_its_bit_with_no_other_layer() {
    let table = "name,category,mask,group\nground,0x1,0xFFFF,0\nhero,0x2,0x1,0\ncorpse,0x1,0x0,0";
    for engine in ["chipmunk", "rapier", "rapier-js"] {
        let imported = Folder::new().pipe(table, &format!("import filters - --engine {engine}"));
        assert_same_behaviour(&rows(table), imported);
    }
}
