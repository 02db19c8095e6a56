//! Numbers as code has them, in each command that takes one.

use crate::{Folder, PLATFORMER};

const SOURCE: &str = "class Bits {\n  static final short GROUND = 1;\n  static final short HERO_BIT = 1 << \
                      1;\n  Body body = make();\n}";

#[test]
fn a_table_of_expressions_imports_as_its_numbers_do() {
    let folder = Folder::new();
    folder.write("Bits.java", SOURCE);
    let written = "name,category,mask,group\nground,Bits.GROUND,~0x8000,\nhero,HERO_BIT,GROUND | \
                   big_bat,(short)0xFFFF\nbig bat,hero << 1,ALL ^ 4,\nghost,(short) 0x8000,2 + 4,0u\n";
    let numbers =
        "name,category,mask,group\nground,1,0x7FFF,\nhero,2,5,-1\nbig bat,4,0xFFFB,\nghost,0x8000,6,0\n";
    assert_eq!(
        folder.pipe(written, "import filters - --constants Bits.java").ok(),
        folder.pipe(numbers, "import filters -").ok()
    );
}

#[test]
fn every_bad_cell_is_reported_in_one_run() {
    let ran = Folder::new().pipe(
        "name,category,mask,group\na,(1),1-2,\nb,b,1,0xFFFF\n,4,WALL,\nd,8,8,8,8\n",
        "import filters -",
    );
    let places: Vec<&str> = ran.stderr.lines().filter_map(|line| line.strip_prefix("error: -: ")).collect();
    let expected = [
        "row 2: the category of `a`",
        "row 2: the mask of `a`",
        "row 3: the category of `b`",
        "row 3: the group of `b`",
        "row 4: the name is empty",
        "row 4: the mask of",
        "row 5: it has 5 cells",
    ];
    assert!(
        places.len() == 7 && places.iter().zip(expected).all(|(said, place)| said.starts_with(place)),
        "{places:#?}"
    );
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
}

#[test]
fn decode_and_explain_take_expressions_and_names() {
    let folder = Folder::with(PLATFORMER);
    folder.write("Bits.java", SOURCE);
    for (text, number) in
        [("1 << 3", "8"), ("~2", "0xFFFD"), ("16u", "16"), ("coin | PLAYER", "0x44"), ("HERO_BIT", "2")]
    {
        assert_eq!(
            folder.run_args(&["decode", text, "--constants", "Bits.java"]).ok(),
            folder.run(&format!("decode {number}")).ok()
        );
    }
    assert!(folder.run("explain player,ALL coin").ok().starts_with("collide"));
    assert!(folder.run("explain player,~coin coin,player").ok().starts_with("no collision"));
    let without_a_file = Folder::new();
    without_a_file.write("Bits.java", SOURCE);
    assert!(
        without_a_file
            .run("explain GROUND,ALL HERO_BIT,1<<0 --constants Bits.java")
            .ok()
            .starts_with("collide")
    );
    without_a_file.run("explain 1,1,0xFFFF 1,1,0xFFFF").fails(1, &["Write -1"]);
    assert!(folder.run("explain 1,1,0xFFFF 1,1,-1 layers.toml").ok().starts_with("no collision"));
    folder.run("decode 1 --constants gone.h").fails(2, &["gone.h"]);
}
