//! The pilot with no delay and no error. It remembers nothing, so it can take over at any tick.
//!
//! When a rival or rock is near, it flies each of a few dodges ahead in its mind, and takes the
//! first that is safe.

use glam::{DVec2, dvec2};

use super::{goal::Goal, steering::Steering};
use crate::{
    data::RivalKind,
    rules::{Course, Head, Keys, Phase, State, World},
};

/// Velocities to try, as shares of the cruising speed, gentlest first.
const DODGES: [DVec2; 8] = [
    dvec2(0.0, 0.0),
    dvec2(0.0, -0.5),
    dvec2(0.0, 1.0),
    dvec2(0.0, -1.2),
    dvec2(-1.0, 0.0),
    dvec2(1.0, 0.0),
    dvec2(-1.0, -1.0),
    dvec2(1.0, -1.0),
];

/// What the autopilot presses in the tick after `state`.
pub fn autopilot(state: &State, world: &World) -> Keys {
    plan(state, world, 1, 0.0)[0]
}

/// What it means to press in each of the next `ticks`, if nothing surprises it. With `slack_px` it
/// comes down that much further off the body's centre.
pub(super) fn plan(state: &State, world: &World, ticks: u32, slack_px: f64) -> Vec<Keys> {
    if state.phase != Phase::Flying {
        return vec![Keys::default(); ticks as usize];
    }
    let goal = Goal::of(state, world);
    let (mut steering, mut head) = (Steering::new(&goal, state, world, slack_px), state.head);
    let dodge = safest_dodge(steering, state);
    (0..ticks).map(|_| steering.imagine(&mut head, dodge)).collect()
}

fn safest_dodge(steering: Steering<'_>, state: &State) -> Option<DVec2> {
    let (tuning, head) = (steering.tuning, &state.head);
    let pilot = &tuning.autopilot;
    let is_near = |(course, kind): &(Course, &RivalKind)| {
        let closing = (kind.speed + head.velocity.length()) * f64::from(pilot.foresight_ticks);
        let reach = closing + kind.radius_px + tuning.head_radius_px + pilot.clearance_px;
        tuning.arena.between(head.position, course.position).length() < reach
    };
    let rivals = state.rivals.iter().filter_map(|it| Some((it.course, tuning.rival(&it.kind)?)));
    let rivals: Vec<_> = rivals.filter(is_near).collect();
    if rivals.is_empty() && steering.goal.grid.is_none() {
        return None;
    }
    let mut best = (f64::NEG_INFINITY, None);
    for dodge in std::iter::once(None).chain(DODGES.map(Some)) {
        let room = room_ahead(steering, *head, rivals.clone(), dodge);
        if room > best.0 {
            best = (room, dodge);
        }
        if room >= pilot.berth_px {
            break;
        }
    }
    best.1
}

/// The least room between the head and any rival or rock, if it dodges for a while and then goes on.
fn room_ahead(
    mut steering: Steering<'_>,
    mut head: Head,
    mut rivals: Vec<(Course, &RivalKind)>,
    dodge: Option<DVec2>,
) -> f64 {
    let tuning = steering.tuning;
    let (arena, pilot, radius) = (&tuning.arena, &tuning.autopilot, tuning.head_radius_px);
    let mut room = f64::INFINITY;
    for tick in 0..pilot.foresight_ticks {
        steering.imagine(&mut head, dodge.filter(|_| tick < pilot.foresight_ticks * 2 / 3));
        let gap = |to, size| arena.between(head.position, to).length() - size - radius;
        for (course, kind) in &mut rivals {
            course.advance(kind.speed, arena);
            room = room.min(gap(course.position, kind.radius_px));
        }
        let Steering { terrain, body, goal, .. } = steering;
        if let Some(grid) = &goal.grid {
            let moving = terrain.stage.rocks.iter().filter(|rock| rock.travel.is_some());
            let clearance =
                terrain.clearance_from(moving, head.position, radius + pilot.clearance_px);
            room = room.min(grid.room_px(head.position)).min(clearance - radius);
        }
        if gap(body.position, body.radius) <= 0.0 {
            let docks = head.lamps(&tuning.limits, body.velocity).iter().all(|it| it.is_green());
            return if docks { room } else { room.min(0.0) };
        }
    }
    room
}
