//! Audits a Godot project. Its rule is directed: a node reacts to what is on a layer of its mask.

mod areas;
mod listing;
mod names;
mod scenery;
mod survey;
mod unread;

use self::survey::Survey;
use super::Audit;
use super::listing::Sighted;
use crate::error::{Error, ErrorKind, Result};
use crate::godot::{Object, Project, Role};
use crate::seen::{Body, What};

/// `folder` goes before each file's path, so that a place can be opened from where the command was run.
pub fn audit(project: &Project, folder: &str) -> Result<Audit> {
    if project.objects.is_empty() && project.unread.is_empty() {
        let message = format!("{folder}project.godot has no scene with a body, an area or a cast in it");
        return Err(Error::of(ErrorKind::Empty, message).help("What scripts make in play cannot be audited."));
    }
    let survey = Survey::new(project, folder);
    let mut findings = [
        unread::findings(&survey),
        names::value_for_number(&survey),
        scenery::left_on_layer_1(&survey),
        areas::dead_signals(&survey),
        areas::unmonitorable(&survey),
        names::unnamed_layers(&survey),
        names::empty_layers(&survey),
    ]
    .concat();
    findings.sort_by_key(|finding| finding.level);
    let seen = project.objects.iter().filter(|object| object.is_a_place()).map(|it| sighted(&survey, it));
    Ok(Audit {
        findings,
        seen: seen.collect(),
        listing: listing::layers(&survey),
        unread_files: unread::count(project),
    })
}

fn sighted(survey: &Survey<'_>, object: &Object) -> Sighted {
    Sighted {
        what: if object.role == Role::Cast { What::Query } else { What::Shape },
        name: object.here.name.clone(),
        category: format!("{:#x}", object.layer),
        mask: format!("{:#x}", object.mask),
        group: 0,
        sensor: object.role == Role::Area,
        body: match object.role {
            Role::Scenery => Some(Body::Static),
            Role::Character => Some(Body::Kinematic),
            Role::Rigid => Some(Body::Dynamic),
            Role::Area | Role::Cast | Role::Unknown => None,
        },
        space: Some(object.space),
        place: survey.place(&object.here),
    }
}
