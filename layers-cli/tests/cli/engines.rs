//! What is particular to single engines.

use layers_testkit::Target;

use crate::Folder;

fn file(engine: &str, default_layer: &str) -> Folder {
    let rest = "layers = ['wall', 'hero']\npairs.collide.hero = 'wall'\nqueries.aim.hits = 'hero'";
    Folder::with(&format!("engine = '{engine}'\n{default_layer}\n{rest}"))
}

#[test]
fn a_name_that_is_no_engine_gets_the_right_choice_or_the_reason() {
    for (name, help) in [
        ("godot", "layers audit"),
        ("Unity", "layers import unity"),
        ("mujoco", "if one mask accepts"),
        ("LÖVE", "\"box2d-2\""),
        ("libgdx", "\"box2d-2\""),
        ("phaser", "\"arcade\" and \"matter\""),
        ("pymunk", "\"chipmunk\""),
        ("cannon-es", "called \"cannon\""),
    ] {
        let found = file(name, "").run("check --format json").stdout;
        let found: serde_json::Value = serde_json::from_str(&found).unwrap();
        assert!(
            found[0]["code"] == "invalid-value" && found[0]["help"].as_str().unwrap().contains(help),
            "{found}"
        );
        Folder::new().run(&format!("init --engine {name}")).fails(2, &[help]);
    }
    Folder::new().run("probe godot").fails(2, &["layers audit"]);
}

#[test]
fn where_no_layer_can_be_the_default_the_reason_is_given() {
    for (engine, reason) in
        [("bullet", "on bit 1"), ("jolt", "meets nothing"), ("arcade", "except the layer on bit 0")]
    {
        assert!(!Target::named(engine).has_default_layer);
        file(engine, "default_layer = 'wall'").run("build").fails(1, &["error[unsupported]", reason]);
        let shown = file(engine, "").run("check").ok();
        assert!(shown.contains("warning[no-default-layer]") && shown.contains(reason), "{shown}");
    }
}

#[test]
fn jolt_has_the_mask_above_the_category() {
    let folder = file("jolt", "default_layer = false");
    let output = folder.run("build").json();
    assert_eq!(
        [&output["layers"]["hero"]["objectLayer"], &output["queries"]["aim"]["objectLayer"]],
        [0x1_0002, 0x2_FFFF]
    );
    assert!(folder.run("decode 0x10002").ok().starts_with("0x00010002 is the `objectLayer` of hero."));
    assert!(folder.run("explain 0x10002 0x20001").ok().starts_with("collide"));
    assert!(folder.run("explain 0x10002 0x10002").ok().starts_with("no collision"));
}

#[test]
fn a_table_may_have_the_engines_own_headings_and_numbers() {
    for (engine, table) in [
        (
            "bullet",
            "name,m_collisionFilterGroup,m_collisionFilterMask\nwall,btBroadphaseProxy::StaticFilter,-3\ntop,-2147483648,2",
        ),
        ("cannon", "name,collisionFilterGroup,collisionFilterMask\nwall,2,~2\ntop,1 << 31,2"),
        ("arcade", "name,collisionCategory,collisionMask\nwall,2,0x80000000\ntop,0x80000000,2"),
    ] {
        let imported =
            Folder::new().pipe(table, &format!("import filters - --no-default-layer --engine {engine}")).ok();
        let layers = &Folder::with(&imported).run("build").json()["layers"];
        assert_eq!([&layers["wall"]["maskBits"], &layers["top"]["maskBits"]], [1_u32 << 31, 2], "{imported}");
    }
    Folder::new()
        .pipe("name,group,mask\nwall,1,1", "import filters - --engine jolt")
        .fails(1, &["call the category a group"]);
}

#[test]
fn the_audit_knows_each_engines_default_filters() {
    let findings = |engine: &str, rows: &[(&str, &str, &str)], options: &str| {
        let line = |(category, mask, body): &(&str, &str, &str)| {
            format!(
                "layers-seen {{\"engine\":\"{engine}\",\"what\":\"shape\",\"category\":\"{category}\",\"mask\":\"{mask}\",\"body\":\"{body}\"}}\n"
            )
        };
        let folder = file(engine, "default_layer = false");
        folder
            .pipe(&rows.iter().map(line).collect::<String>(), &format!("audit - --format short{options}"))
            .stdout
    };
    let hero = ("0x4", "0x6", "dynamic");
    assert_eq!(findings("bullet", &[hero, ("0x2", "0xfffffffd", "static")], ""), "");
    assert!(findings("bullet", &[hero, ("0x2", "0xfffffffd", "kinematic")], "").contains("[unfiltered]"));
    assert!(
        findings("bullet", &[("0x2", "0xfffffffd", "static")], " --against layers.toml")
            .contains("has no filter")
    );
    assert!(
        findings("jolt", &[("0x4", "0x4", "dynamic"), ("0x0", "0x0", "static")], "")
            .contains("this body has no filter")
    );
    assert!(
        findings("arcade", &[("0x2", "0x1", "dynamic"), ("0x1", "0x1", "static")], "")
            .contains("[one-sided]")
    );
}

#[test]
fn a_build_for_ammo_warns_of_bits_that_it_would_drop() {
    let file = "engine = 'bullet'\ndefault_layer = false\nlayers = { low = {}, high.bit = 16 }\npairs.collide.low = '*'";
    let said = |file: &str, language| Folder::with(file).run(&format!("build --emit {language}")).stderr;
    assert!(said(file, "typescript").contains("so `high` will pass through everything there"));
    assert_eq!([said(file, "c"), said(&file.replace("16", "15"), "javascript")], ["", ""]);
}
