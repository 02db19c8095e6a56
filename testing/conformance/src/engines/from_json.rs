use std::process::Command;

use crate::tools::{answers, emit_json, here, scratch};
use crate::verdict::assert_conforms;

#[test]
fn chipmunk_conforms() {
    assert_conforms("Chipmunk", "chipmunk", |trial| {
        let folder = scratch("chipmunk");
        emit_json(trial, &folder);
        answers(Command::new(here(".venv/bin/python")).arg(here("chipmunk/harness.py")).current_dir(folder))
    });
}

#[test]
fn love_conforms() {
    assert_conforms("LÖVE", "box2d-2", |trial| {
        let folder = scratch("love");
        emit_json(trial, &folder);
        answers(Command::new("love").arg(here("love")).current_dir(folder))
    });
}
