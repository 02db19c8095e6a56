//! Engines that take a generated Python, Lua or JavaScript module.

use std::process::Command;

use crate::tools::{answers, emit_planned, here, node, python};
use crate::verdict::assert_conforms;

#[test]
fn chipmunk_conforms() {
    for pymunk in [6, 7] {
        assert_conforms("Chipmunk", "chipmunk", |trial| python("chipmunk", pymunk, trial));
    }
}

#[test]
fn love_conforms() {
    assert_conforms("LÖVE", "box2d-2", |trial| {
        answers(Command::new("love").arg(here("love")).current_dir(emit_planned(trial, "love", "lua")))
    });
}

#[test]
fn rapier_js_conforms() {
    assert_conforms("Rapier for JavaScript", "rapier-js", |trial| node("rapier", trial));
}

#[test]
fn phaser_conforms() {
    assert_conforms("Phaser", "matter", |trial| node("phaser", trial));
}
