//! Areas that cannot report what they are asked to.

use layers_compiler::internal::prose::quoted;

use super::survey::{Survey, is_nearly_all, unless_changed};
use crate::audit::{Code, Finding};
use crate::godot::{Object, Property, Role, Space};

pub fn dead_signals(survey: &Survey<'_>) -> Vec<Finding> {
    let project = survey.project;
    let (by_scripts, by_anything) = (project.layers_of_scripts(), project.may_use_any_layer());
    let of_areas = Space::ALL.map(|space| {
        let can_be_found = |it: &&Object| it.is_monitorable || it.may_change(Property::Monitorable);
        let areas = project
            .objects
            .iter()
            .filter(|it| it.space == space && matches!(it.role, Role::Area | Role::Unknown));
        areas.filter(can_be_found).fold(0, |all, area| all | area.layer)
    });
    // Whether it waits in vain for bodies, and for areas.
    let dead = |area: &Object| {
        let finds = |layers: u32| area.mask & (layers | by_scripts) != 0;
        (
            area.listens.bodies && !finds(survey.layers_of(area.space, Role::is_body)),
            area.listens.areas && !finds(of_areas[area.space as usize]),
        )
    };
    // An area that scans nothing was turned off, or is to be set up by whoever uses it.
    let is_dead = |it: &Object| it.role == Role::Area && it.mask != 0 && dead(it) != (false, false);
    let blamed = survey.blamed(|it| is_dead(it).then_some(&it.place), |it| !it.may_change(Property::Mask));
    let findings = blamed.into_iter().map(|(spot, area)| {
        let (what, one) = match dead(area) {
            (true, false) => ("bodies", "body"),
            (false, true) => ("areas", "monitorable area"),
            _ => ("bodies and areas", "body or monitorable area"),
        };
        let layers = survey.layers_in_words(area.space, area.mask);
        let message = format!(
            "{} has a signal for {what} that never comes: it scans {layers}, where there is no {one}",
            quoted(&area.here.name)
        );
        let help = "In its mask, tick the layer of what it should notice; or disconnect the signal.";
        let still_works = dead(area) != (area.listens.bodies, area.listens.areas);
        let finding =
            Finding::new(Code::DEAD_SIGNAL, [survey.place(spot), survey.place(&area.here)], message, help);
        unless_changed(
            finding.only_a_note_if(still_works),
            project.changed_by(area, Property::Mask).or(by_anything.clone()),
        )
    });
    findings.collect()
}

pub fn unmonitorable(survey: &Survey<'_>) -> Vec<Finding> {
    let project = survey.project;
    // The layers that it can have been given only for the sake of scenery.
    let for_scenery = |area: &Object| {
        let [scenery, others] =
            [true, false].map(|is_it| survey.layers_of(area.space, |role| (role == Role::Scenery) == is_it));
        area.mask & scenery & !others & !project.layers_of_scripts()
    };
    let misses_it = |area: &Object| {
        let asks = area.listens.bodies && area.mask_set_at.is_some() && !is_nearly_all(area.mask);
        asks && !area.is_monitorable
            && project.settings.has_godot_physics(area.space)
            && for_scenery(area) != 0
    };
    let changed_by = |area: &Object| {
        project.changed_by(area, Property::Monitorable).or(project.changed_by(area, Property::Mask))
    };
    let blamed = survey
        .blamed(|it| it.monitorable_set_at.as_ref().filter(|_| misses_it(it)), |it| changed_by(it).is_none());
    let findings = blamed.into_iter().map(|(spot, area)| {
        let layers = survey.layers_in_words(area.space, for_scenery(area));
        let message = format!(
            "{} scans {layers}, and misses the static bodies and tiles there, since it is not monitorable",
            quoted(&area.here.name)
        );
        let help = "Tick Monitorable. To keep other areas from finding it, clear its layer instead.";
        unless_changed(
            Finding::new(Code::UNMONITORABLE, [survey.place(spot)], message, help),
            changed_by(area),
        )
    });
    findings.collect()
}
