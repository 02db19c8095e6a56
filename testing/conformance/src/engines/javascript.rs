use std::fs;
use std::process::Command;

use layers_testkit::{Case, Shape};

use crate::tools::{answers, emit_all, here, scratch, tsc};
use crate::verdict::{Trial, assert_conforms, assert_rule_holds};

fn glue((n, case): (usize, &Case)) -> String {
    let shape = |shape: &Shape<'_>| match shape.instance {
        None => format!("c{n}.named({:?}),", shape.name),
        Some((group, i)) => format!(
            "c{n}.withGroup(c{n}.named({:?}), c{n}.instance(c{n}.group.{}, {i})!),",
            shape.name,
            group.to_uppercase()
        ),
    };
    let shapes: String = case.shapes().iter().map(shape).collect();
    let queries: String =
        case.queries.iter().map(|query| format!("c{n}.query.{},", query.name.to_uppercase())).collect();
    format!("{{ rules: c{n}, shapes: [{shapes}], queries: [{queries}] }},\n")
}

/// `engine` names a harness in `javascript/`.
fn observe(engine: &str, trial: &Trial<'_>) -> Vec<u8> {
    let folder = scratch(engine);
    emit_all(trial, &folder, "ts");
    let imports: String =
        (0..trial.cases.len()).map(|n| format!("import * as c{n} from \"./case_{n}\";\n")).collect();
    let cases: String = trial.cases.iter().enumerate().map(glue).collect();
    fs::write(
        folder.join("cases.ts"),
        format!(
            "{imports}export const cases: {{ rules: Pick<typeof c0, \"blocks\" | \"isSensor\">; shapes: \
             c0.Filter[]; queries: c0.QueryFilter[] }}[] = [\n{cases}];\n"
        ),
    )
    .unwrap();
    fs::copy(here("javascript/answer.ts"), folder.join("answer.ts")).unwrap();
    fs::copy(here(&format!("javascript/{engine}.ts")), folder.join("main.ts")).unwrap();
    tsc(&folder, &["main.ts".to_owned()]);
    answers(Command::new("node").arg(folder.join("out/main.js")))
}

#[test]
fn planck_conforms() {
    assert_conforms("planck", "planck", |trial| observe("planck", trial));
}

#[test]
fn matter_conforms() {
    assert_conforms("matter-js", "matter", |trial| observe("matter", trial));
}

#[test]
fn the_generated_rule_holds() {
    assert_rule_holds(|trial| observe("rule", trial));
}
