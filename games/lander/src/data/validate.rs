//! What ranges alone cannot catch.

use glam::DVec2;
use nightjar_core::{Problems, field};

use super::{Autopilot, Data, Slot, Stage, Tuning, media};
use crate::rules::{Surface, Terrain};

pub(super) fn tuning(data: &Data, problems: &mut Problems) {
    let Tuning { arena, pilots, rivals, sets, .. } = &*data.tuning;
    if data.stages.is_empty() && data.broken_stages.is_empty() {
        let message = "there are no stages: add a file to assets/lander/stages";
        problems.error::<Tuning>("", field!["sets"], message);
    }
    if arena.rivals_top_px >= arena.rivals_bottom_px {
        let message = "rivals_top_px must be less than rivals_bottom_px, since y points down";
        problems.error::<Tuning>("", field!["arena", "rivals_top_px"], message);
    }
    problems.repeated_names::<Tuning>("pilots", pilots.iter().map(|pilot| &pilot.name));
    if let Some(index) = pilots.iter().position(|pilot| pilot.name == Autopilot::NAME) {
        let message = "the autopilot has this name: give this pilot another";
        problems.error::<Tuning>("", field!["pilots", index, "name"], message);
    }
    problems.repeated_names::<Tuning>("rivals", rivals.iter().map(|kind| &kind.name));
    for (index, kind) in rivals.iter().enumerate() {
        if let Some(message) = media::objection(&kind.sprite) {
            problems.error::<Tuning>("", field!["rivals", index, "sprite"], message);
        }
    }
    for (index, set) in sets.iter().enumerate() {
        let is_taken = sets[..index].iter().any(|other| other.name == set.name);
        if is_taken || data.stages.contains_key(&set.name) {
            let message = format!("another set or a stage is called {:?}: rename one", set.name);
            problems.error::<Tuning>("", field!["sets", index, "name"], message);
        }
        for (place, name) in set.stages.iter().enumerate() {
            let message = if !data.has_stage(name) {
                format!("there is no stage called {name:?}, so it is skipped")
            } else if set.stages[..place].contains(name) {
                format!("{name:?} is already in this set, and is played once: duplicate the stage")
            } else {
                continue;
            };
            problems.warn::<Tuning>("", field!["sets", index, "stages", place], message);
        }
    }
}

pub(super) fn stage(name: &str, stage: &Stage, tuning: &Tuning, problems: &mut Problems) {
    let (bodies, places) = (stage.decoys as usize + 1, stage.slots.len());
    if bodies > places {
        let message = format!(
            "there are more bodies ({bodies}) than slots ({places}): add slots or lower decoys"
        );
        problems.error::<Stage>(name, field!["decoys"], message);
    }
    if let Some(message) = media::objection(&stage.backdrop) {
        problems.error::<Stage>(name, field!["backdrop"], message);
    }
    rivals(name, stage, tuning, problems);
    rocks(name, stage, problems);
    winds(name, stage, tuning, problems);
    let lines = [("ground_px", &stage.ground_px), ("ceiling_px", &stage.ceiling_px)]
        .map(|(key, points)| is_a_line(name, key, points, tuning.arena.width_px, problems));
    if lines == [true; 2] {
        let terrain = Terrain::of(stage, &tuning.arena);
        start(name, terrain, tuning, problems);
        slots(name, terrain, tuning, problems);
        cans(name, terrain, problems);
    }
}

fn rivals(name: &str, stage: &Stage, tuning: &Tuning, problems: &mut Problems) {
    for (index, rival) in stage.rivals.iter().enumerate() {
        let Some(kind) = tuning.rival(&rival.kind) else {
            let known: Vec<&str> = tuning.rivals.iter().map(|kind| kind.name.as_str()).collect();
            let message =
                format!("there is no rival {:?}: the rules have {}", rival.kind, known.join(", "));
            problems.error::<Stage>(name, field!["rivals", index, "kind"], message);
            continue;
        };
        let apart = tuning.arena.between(stage.start_px.into(), rival.start_px.into()).length();
        let short = tuning.arena.fair_gap_px + kind.radius_px + tuning.head_radius_px - apart;
        if short > 0.0 {
            let message =
                format!("this rival is too near the start: move it {} px away", short.ceil());
            problems.warn::<Stage>(name, field!["rivals", index, "start_px"], message);
        }
    }
}

/// Whether the `points` of the ground or the ceiling, whose key is `key`, run from left to right.
fn is_a_line(
    name: &str,
    key: &str,
    points: &[[f64; 2]],
    width: f64,
    problems: &mut Problems,
) -> bool {
    let (what, mut is_a_line) = (key.trim_end_matches("_px"), true);
    for (index, &[x, _]) in points.iter().enumerate() {
        let message = if x > width {
            format!("this {what} point is outside the world, which is {width} px wide")
        } else if index > 0 && x <= points[index - 1][0] {
            format!("this {what} point must be to the right of the one before it")
        } else {
            continue;
        };
        problems.error::<Stage>(name, field![key, index], message);
        is_a_line = false;
    }
    is_a_line
}

fn start(name: &str, terrain: Terrain<'_>, tuning: &Tuning, problems: &mut Problems) {
    let message = match terrain.touched(terrain.stage.start_px.into(), tuning.head_radius_px) {
        Some(Surface::Ground) => "the start is under ground: move it up",
        Some(Surface::Ceiling) => "the start is in the ceiling: move it down",
        Some(Surface::Rock) => "the start is in a rock: move one of them",
        None => return,
    };
    problems.error::<Stage>(name, field!["start_px"], message);
}

fn slots(name: &str, terrain: Terrain<'_>, tuning: &Tuning, problems: &mut Problems) {
    let (slots, radius) = (&terrain.stage.slots, tuning.bodies.radius_px);
    for (index, slot) in slots.iter().enumerate() {
        let (footing, feet) = (terrain.footing(slot), terrain.feet(slot));
        let walk = slot.walk.map_or(0.0, |walk| walk.by_px);
        let (from_x, to_x) = (slot.x_px + walk.min(0.0), slot.x_px + walk.max(0.0));
        let slope = match footing {
            Some(_) => 0.0,
            None => terrain.ground().steepest_rad(from_x - radius, to_x + radius),
        };
        let far_end = Slot { x_px: slot.x_px + walk, y_px: Some(feet.y - walk.abs()), ..*slot };
        let overlaps = |other: &Slot| {
            let apart = tuning.arena.between(terrain.feet(other), feet).abs();
            apart.x < 2.0 * radius && (apart.y < 2.0 * radius || footing == terrain.footing(other))
        };
        let docked = feet - DVec2::Y * (2.0 * radius + tuning.head_radius_px);
        let is_covered = matches!(
            terrain.touched(docked, tuning.head_radius_px),
            Some(Surface::Ceiling | Surface::Rock)
        );
        let message = if slot.y_px.is_some() && footing.is_none() {
            "there is no rock under this slot, so it is on the ground: move it, or unset y_px"
                .into()
        } else if footing.is_some() && terrain.footing(&far_end) != footing {
            "this slot's body walks off its rock: shorten the walk".into()
        } else if slope > tuning.arena.steepest_slot_rad {
            let degrees = slope.to_degrees();
            format!("this slot is on a steep slope ({degrees:.0}°): move it, or level the ground")
        } else if slots[..index].iter().any(overlaps) {
            "this slot is so near another that their bodies would overlap".into()
        } else if is_covered {
            "there is no room for the head above this slot: move it, or what covers it".into()
        } else {
            continue;
        };
        problems.warn::<Stage>(name, field!["slots", index], message);
    }
}

fn rocks(name: &str, stage: &Stage, problems: &mut Problems) {
    for (index, _) in stage.rocks.iter().enumerate().filter(|(_, rock)| rock.crosses_itself()) {
        let message = "this rock's outline crosses itself: list its corners in order round it";
        problems.warn::<Stage>(name, field!["rocks", index, "corners_px"], message);
    }
}

fn winds(name: &str, stage: &Stage, tuning: &Tuning, problems: &mut Problems) {
    let gravity = DVec2::Y * stage.gravity.unwrap_or(tuning.gravity);
    for (index, wind) in stage.winds.iter().enumerate() {
        if (DVec2::from(wind.push) + gravity).length() > tuning.thrust.max(gravity.y) {
            let message = "this wind and gravity are stronger than thrust: lower its push";
            problems.warn::<Stage>(name, field!["winds", index, "push"], message);
        }
    }
}

fn cans(name: &str, terrain: Terrain<'_>, problems: &mut Problems) {
    let cans = &terrain.stage.cans;
    for (index, can) in cans.iter().enumerate() {
        if cans[..index].iter().any(|other| other.name == can.name) {
            let message = format!("two cans are called {:?}: rename one", can.name);
            problems.error::<Stage>(name, field!["cans", index, "name"], message);
        }
        if let Some(message) = can.sprite.as_deref().and_then(media::objection) {
            problems.error::<Stage>(name, field!["cans", index, "sprite"], message);
        }
        if terrain.fixed_clearance(can.at_px.into(), 1.0) == 0.0 {
            let message = "this can is buried: move it into the air";
            problems.warn::<Stage>(name, field!["cans", index, "at_px"], message);
        }
    }
}
