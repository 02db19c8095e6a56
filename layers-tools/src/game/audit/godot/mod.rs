//! Audits a Godot project. In Godot a pair has a direction: a node reacts to the objects on the layers of its
//! mask.

mod context;
mod listing;
mod signals;
mod words;

// One module for each finding.
mod dead_signal;
mod left_on_layer_1;
mod switched_off;
mod unmonitorable;
mod unnamed_layer;
mod unreadable;
mod unused_mask_bits;
mod value_for_number;

use std::collections::HashSet;

use self::context::Context;
use super::Audit;
use crate::error::{Error, ErrorKind, Result};
use crate::game::godot::Project;

pub fn audit(project: &Project) -> Result<Audit> {
    if project.audited_nodes().next().is_none() && project.unread.is_empty() {
        let message =
            format!("{}project.godot has no scene that contains a body, an area or a cast", project.folder);
        return Err(Error::of(ErrorKind::Empty, message)
            .help("The audit cannot see nodes that scripts create during play."));
    }
    let context = Context::new(project);
    let mut findings = [
        unreadable::find(project),
        value_for_number::find(&context),
        left_on_layer_1::find(&context),
        dead_signal::find(&context),
        switched_off::find(&context),
        unmonitorable::find(&context),
        unnamed_layer::find(&context),
        unused_mask_bits::find(&context),
    ]
    .concat();
    findings.sort_by_key(|finding| finding.severity);
    Ok(Audit {
        findings,
        objects: project.objects(),
        listing: listing::layers(&context),
        unread_files: unreadable::count_files(project),
        folder: project.folder.clone(),
        logs: HashSet::new(),
    })
}
