//! A stage's parts as things to pick and move.

use glam::{DVec2, dvec2};
use nightjar_core::field;
use nightjar_editor::{
    ValuePath,
    viewport2d::{Handle, Outline},
};

use super::line::Line;
use crate::{
    data::{Slot, Stage, Travel, Tuning, Walk},
    rules::{Terrain, direction},
};

/// How far from a rival the knob that aims it is.
pub(super) const AIM_PX: f64 = 170.0;
/// The length of a wind's arrow for a push of 1.
pub(super) const PUSH_PX: f64 = 4000.0;

/// The radius of the handle that moves a wind. Its whole box would hide all that is in it.
const WIND_HANDLE_PX: f64 = 36.0;

/// A stage's terrain, if it is sound enough to stand slots on. Tools also meet data that is not valid.
pub(super) fn terrain<'a>(stage: &'a Stage, tuning: &'a Tuning) -> Option<Terrain<'a>> {
    let is_inside = |&[x, _]: &[f64; 2]| (0.0..=tuning.arena.width_px).contains(&x);
    let is_sound =
        stage.ground_px.is_sorted_by(|a, b| a[0] < b[0]) && stage.ground_px.iter().all(is_inside);
    let has_width = (1.0..f64::MAX).contains(&tuning.arena.width_px);
    (is_sound && has_width && !stage.ground_px.is_empty())
        .then(|| Terrain::of(stage, &tuning.arena))
}

/// The centre of a body in `slot`, as a flight begins.
pub(super) fn slot_centre(slot: &Slot, terrain: Option<Terrain<'_>>, tuning: &Tuning) -> DVec2 {
    let terrain = terrain.filter(|_| slot.x_px.abs() <= 2.0 * tuning.arena.width_px);
    let feet = terrain.map_or(dvec2(slot.x_px, tuning.arena.height_px), |it| it.feet(slot));
    feet - DVec2::Y * tuning.bodies.radius_px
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
    let knob = |field, at, label: String| handle(field, at, Outline::Point).labelled(label);
    let way = |length: f64, period_ticks: u32| {
        let speed = std::f64::consts::PI * length / f64::from(period_ticks);
        format!("Far end, up to {speed:.1} px/tick. Delete makes it stand still")
    };
    for (index, slot) in stage.slots.iter().enumerate() {
        let at = slot_centre(slot, terrain(stage, tuning), tuning);
        let pinned = if slot.pinned { ", pinned" } else { "" };
        let circle = handle(field!["slots", index], at, Outline::Circle(tuning.bodies.radius_px));
        handles.push(circle.labelled(format!("Slot {}{pinned}", index + 1)));
        handles.extend(slot.walk.map(|Walk { by_px, period_ticks }| {
            knob(
                field!["slots", index, "walk"],
                at + DVec2::X * by_px,
                way(by_px.abs(), period_ticks),
            )
        }));
    }
    for (index, rock) in stage.rocks.iter().enumerate() {
        let (at, [min, max]) = (DVec2::from(rock.at_px), rock.bounds());
        let centre = at + min.midpoint(max);
        let body = handle(field!["rocks", index], centre, Outline::Box(max - min));
        handles.push(body.labelled(format!("Rock {}", index + 1)));
        handles.extend(rock.travel.map(|Travel { by_px, period_ticks }| {
            let by = DVec2::from(by_px);
            knob(field!["rocks", index, "travel"], centre + by, way(by.length(), period_ticks))
        }));
        handles.extend(rock.corners_px.iter().enumerate().map(|(place, &corner)| {
            let at = at + DVec2::from(corner);
            knob(field!["rocks", index, "corners_px", place], at, format!("{}, {}", at.x, at.y))
        }));
    }
    for (index, wind) in stage.winds.iter().enumerate() {
        let [at, size, push] = [wind.at_px, wind.size_px, wind.push].map(DVec2::from);
        let centre = handle(field!["winds", index], at, Outline::Circle(WIND_HANDLE_PX));
        handles.extend([
            centre.labelled(format!("Wind {}", index + 1)),
            knob(
                field!["winds", index, "push"],
                at + push * PUSH_PX,
                format!("Push {:.3}", push.length()),
            ),
            knob(
                field!["winds", index, "size_px"],
                at + size / 2.0,
                format!("{} by {}", size.x, size.y),
            ),
        ]);
    }
    handles.extend(stage.cans.iter().enumerate().map(|(index, can)| {
        let circle =
            handle(field!["cans", index], can.at_px.into(), Outline::Circle(can.radius_px));
        circle.labelled(format!("{} fuel", can.fuel))
    }));
    for line in Line::BOTH {
        handles.extend(line.points(stage).iter().enumerate().map(|(index, &[x, y])| {
            knob(field![line.key(), index], dvec2(x, y), format!("{x}, {y}"))
        }));
    }
    handles.retain(|handle| handle.at.is_finite());
    handles
}
