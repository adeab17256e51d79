//! A stage's parts as things to pick and move.

use glam::{DVec2, dvec2};
use nightjar_core::field;
use nightjar_editor::{
    ValuePath,
    viewport2d::{Handle, Outline},
};

use super::edits::AIM_PX;
use crate::{
    data::{Slot, Stage, Tuning},
    rules::{Ground, direction},
};

/// A stage's ground, if it is sound enough to stand slots on. Tools also meet data that is not valid.
pub(super) fn ground<'a>(stage: &'a Stage, tuning: &Tuning) -> Option<Ground<'a>> {
    let is_inside = |&[x, _]: &[f64; 2]| (0.0..=tuning.arena.width_px).contains(&x);
    let is_sound =
        stage.ground_px.is_sorted_by(|a, b| a[0] < b[0]) && stage.ground_px.iter().all(is_inside);
    let has_width = (1.0..f64::MAX).contains(&tuning.arena.width_px);
    (is_sound && has_width && !stage.ground_px.is_empty()).then(|| Ground::of(stage, &tuning.arena))
}

/// Every handle of the stage called `name`. Those of round things are their collision circles.
pub(super) fn of(name: &str, stage: &Stage, tuning: &Tuning) -> Vec<Handle> {
    let handle =
        |field, at: DVec2, outline| Handle::new(ValuePath::of::<Stage>(name, field), at, outline);
    let head = Outline::Circle(tuning.head_radius_px);
    let mut handles =
        vec![handle(field!["start_px"], stage.start_px.into(), head).labelled("Start")];
    for (index, rival) in stage.rivals.iter().enumerate() {
        let (at, kind) = (DVec2::from(rival.start_px), tuning.rival(&rival.kind));
        let outline = kind.map_or(head, |kind| Outline::Circle(kind.radius_px));
        let label =
            kind.map_or(rival.kind.clone(), |kind| format!("{}, speed {}", kind.title, kind.speed));
        handles.push(handle(field!["rivals", index], at, outline).labelled(label));
        handles.extend(rival.heading_rad.map(|heading| {
            let knob = handle(
                field!["rivals", index, "heading_rad"],
                at + direction(heading) * AIM_PX,
                Outline::Point,
            );
            knob.labelled(format!("Heading {:.0}°. Delete makes it random", heading.to_degrees()))
        }));
    }
    let (ground, radius) = (ground(stage, tuning), tuning.bodies.radius_px);
    for (index, &Slot { x_px: x, pinned }) in stage.slots.iter().enumerate() {
        let ground = ground.filter(|_| x.abs() <= 2.0 * tuning.arena.width_px);
        let at = dvec2(x, ground.map_or(tuning.arena.height_px, |ground| ground.y_at(x)) - radius);
        let pinned = if pinned { ", pinned" } else { "" };
        let slot = handle(field!["slots", index], at, Outline::Circle(radius));
        handles.push(slot.labelled(format!("Slot {}{pinned}", index + 1)));
    }
    handles.extend(stage.ground_px.iter().enumerate().map(|(index, &[x, y])| {
        handle(field!["ground_px", index], dvec2(x, y), Outline::Point)
            .labelled(format!("{x}, {y}"))
    }));
    handles.retain(|handle| handle.at.is_finite());
    handles
}
