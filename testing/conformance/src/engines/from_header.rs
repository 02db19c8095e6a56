use std::fs;
use std::process::Command;

use layers_testkit::Case;

use crate::tools::{answers, c_compiler, emit_all, here, run, scratch};
use crate::verdict::{Trial, assert_conforms, assert_rule_holds};

/// One C file for each header, since two headers cannot share a file.
fn glue(n: usize, case: &Case) -> String {
    let mut body = String::new();
    for shape in case.shapes() {
        let filter = format!("LAYERS_FILTER_{}", shape.name.to_uppercase().replace(' ', "_"));
        body += &match shape.instance {
            None => format!("add_shape({filter});\n"),
            Some((group, i)) => format!(
                "{{ layers_group g; if (layers_instance(LAYERS_RANGE_{}, {i}, &g)) \
                 add_shape(layers_with_group({filter}, g)); }}\n",
                group.to_uppercase()
            ),
        };
    }
    body.extend(
        case.queries.iter().map(|query| format!("add_query(LAYERS_QUERY_{});\n", query.name.to_uppercase())),
    );
    format!(
        "#include \"case_{n}.h\"\nvoid add_shape(layers_filter);\nvoid add_query(layers_query);\n\
         void use_rules(bool (*)(layers_filter), bool (*)(layers_filter, layers_filter));\n\
         void case_{n}(void) {{\nuse_rules(layers_is_sensor, layers_blocks);\n{body}}}\n"
    )
}

fn observe(trial: &Trial<'_>, language: &str, harness: &str, libraries: &[&str]) -> Vec<u8> {
    let folder = scratch(harness);
    emit_all(trial, &folder, "h");
    let numbers = 0..trial.cases.len();
    for (n, case) in trial.cases.iter().enumerate() {
        fs::write(folder.join(format!("case_{n}.c")), glue(n, case)).unwrap();
    }
    let calls: String =
        numbers.clone().map(|n| format!("{{ void case_{n}(void); case_{n}(); answer(); }}\n")).collect();
    fs::write(folder.join("all.c"), format!("void answer(void);\nvoid all_cases(void) {{\n{calls}}}\n"))
        .unwrap();
    let stems: Vec<String> = numbers.map(|n| format!("case_{n}")).chain(["all".to_owned()]).collect();
    let files = |extension: &str| stems.iter().map(|stem| format!("{stem}.{extension}")).collect::<Vec<_>>();
    run(c_compiler("c").arg("-c").args(files("c")).current_dir(&folder));
    run(c_compiler(language)
        .arg("-I.")
        .arg(here(harness))
        .args(files("o"))
        .args(libraries)
        .args(["-o", "harness"])
        .current_dir(&folder));
    answers(&mut Command::new(folder.join("harness")))
}

#[test]
fn box2d_2_conforms() {
    assert_conforms("Box2D 2.4", "box2d-2", |trial| {
        observe(trial, "c++", "box2d-2/harness.cpp", &["-lbox2d"])
    });
}

#[test]
fn the_generated_rule_holds() {
    assert_rule_holds(|trial| observe(trial, "c", "headers/rule.c", &[]));
}
