//! What ranges alone cannot catch.

use glam::DVec2;
use nightjar_core::{Problems, field};

use super::{Data, Slot, Stage, Tuning, media};
use crate::rules::Ground;

pub(super) fn tuning(data: &Data, problems: &mut Problems) {
    let Tuning { arena, rivals, sets, .. } = &*data.tuning;
    if data.stages.is_empty() && data.broken_stages.is_empty() {
        let message = "there are no stages: add a file to assets/lander/stages";
        problems.error::<Tuning>("", field!["sets"], message);
    }
    if arena.rivals_top_px >= arena.rivals_bottom_px {
        let message = "rivals_top_px must be less than rivals_bottom_px, since y points down";
        problems.error::<Tuning>("", field!["arena", "rivals_top_px"], message);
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
    let (bodies, slots) = (stage.decoys as usize + 1, stage.slots.len());
    if bodies > slots {
        let message = format!(
            "there are more bodies ({bodies}) than slots ({slots}): add slots or lower decoys"
        );
        problems.error::<Stage>(name, field!["decoys"], message);
    }
    if let Some(message) = media::objection(&stage.backdrop) {
        problems.error::<Stage>(name, field!["backdrop"], message);
    }
    rivals(name, stage, tuning, problems);
    if ground_is_a_line(name, stage, tuning.arena.width_px, problems) {
        footing(name, stage, tuning, problems);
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

fn ground_is_a_line(name: &str, stage: &Stage, width: f64, problems: &mut Problems) -> bool {
    let mut is_a_line = true;
    for (index, &[x, _]) in stage.ground_px.iter().enumerate() {
        let message = if x > width {
            format!("this ground point is outside the world, which is {width} px wide")
        } else if index > 0 && x <= stage.ground_px[index - 1][0] {
            "this ground point must be to the right of the one before it".into()
        } else {
            continue;
        };
        problems.error::<Stage>(name, field!["ground_px", index], message);
        is_a_line = false;
    }
    is_a_line
}

fn footing(name: &str, stage: &Stage, tuning: &Tuning, problems: &mut Problems) {
    let (ground, radius) = (Ground::of(stage, &tuning.arena), tuning.bodies.radius_px);
    if ground.touches(DVec2::from(stage.start_px), tuning.head_radius_px) {
        problems.error::<Stage>(name, field!["start_px"], "the start is under ground: move it up");
    }
    for (index, &Slot { x_px: x, .. }) in stage.slots.iter().enumerate() {
        let slope = ground.steepest_rad(x - radius, x + radius);
        let overlaps = |other: &Slot| tuning.arena.across(other.x_px, x).abs() < 2.0 * radius;
        let message = if slope > tuning.arena.steepest_slot_rad {
            let degrees = slope.to_degrees();
            format!("this slot is on a steep slope ({degrees:.0}°): move it, or level the ground")
        } else if stage.slots[..index].iter().any(overlaps) {
            "this slot is so near another that their bodies would overlap".into()
        } else {
            continue;
        };
        problems.warn::<Stage>(name, field!["slots", index], message);
    }
}
