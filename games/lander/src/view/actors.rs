//! Where the head is shown, and with which face.

use glam::{DVec2, dvec2};

use crate::rules::{Ground, Keys, Outcome, Phase, State, World, direction, within_half_turn};

/// The head's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Coasting.
    Calm,
    /// Burning fuel.
    Straining,
    /// About to hit something, or out of fuel.
    Alarmed,
    /// Home.
    Docked,
    /// Not home.
    Crashed,
}

impl Face {
    /// The face that the head has in `state`.
    pub fn of(state: &State, world: &World) -> Self {
        match &state.phase {
            Phase::Landed(Outcome::Docked(_)) | Phase::Won => Self::Docked,
            Phase::Landed(Outcome::Crashed(_)) | Phase::Lost => Self::Crashed,
            Phase::Flying if is_in_danger(state, world) => Self::Alarmed,
            Phase::Flying if state.head.firing != Keys::default() => Self::Straining,
            Phase::Flying | Phase::Ready => Self::Calm,
        }
    }

    pub(super) fn sprite(self) -> &'static str {
        match self {
            Self::Calm => "head_calm",
            Self::Straining => "head_straining",
            Self::Alarmed => "head_alarmed",
            Self::Docked => "head_docked",
            Self::Crashed => "head_crashed",
        }
    }
}

fn is_in_danger(state: &State, world: &World) -> bool {
    let (tuning, head) = (&world.tuning, &state.head);
    let reach = tuning.head_radius_px + world.look.alarm_px;
    let is_near = |to| tuning.arena.between(head.position, to).length() < reach;
    let ground = Ground::of(state.stage(world), &tuning.arena);
    let is_low = ground.touches(head.position, reach + 2.0 * tuning.bodies.radius_px);
    head.fuel == 0
        || state.rivals.iter().any(|rival| is_near(rival.course.position))
        || is_low && !state.lamps.iter().all(|lamp| lamp.is_green())
}

/// A place and an angle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub(super) position: DVec2,
    pub(super) angle: f64,
}

impl Pose {
    /// The head, `blend` of the way from one tick to the next.
    pub(super) fn of_head(previous: &State, state: &State, world: &World, blend: f64) -> Self {
        let (from, to) = (&previous.head, &state.head);
        match state.phase {
            Phase::Landed(Outcome::Crashed(_)) => tumble(state, world, state.phase_ticks, blend),
            Phase::Lost => tumble(state, world, world.tuning.pauses.crash_ticks, 0.0),
            Phase::Flying => Self {
                position: to.position
                    - world.tuning.arena.between(from.position, to.position) * (1.0 - blend),
                angle: to.angle - within_half_turn(to.angle - from.angle) * (1.0 - blend),
            },
            Phase::Ready | Phase::Landed(_) | Phase::Won => {
                Self { position: to.position, angle: to.angle }
            }
        }
    }

    /// The point this far from the centre, at a bearing from the head's own up.
    pub(super) fn toward(self, bearing: f64, distance: f64) -> DVec2 {
        self.position + direction(self.angle + bearing) * distance
    }
}

/// A crashed head bounces off and rolls away. It is worked out afresh from the crash in each frame,
/// so that the timeline shows it too.
fn tumble(state: &State, world: &World, ticks: u32, blend: f64) -> Pose {
    let (tuning, head, bounce) = (&world.tuning, &state.head, world.look.bounce);
    let (ground, radius) = (Ground::of(state.stage(world), &tuning.arena), tuning.head_radius_px);
    // Even the gentlest crash is worth a pratfall.
    let least = tuning.limits.fall;
    let aside = head.velocity.x * bounce + (least / 2.0).copysign(head.velocity.x + head.angle);
    let mut velocity = dvec2(aside, -head.velocity.y.abs() * bounce - least);
    let mut pose = Pose { position: head.position, angle: head.angle };
    for tick in 0..=ticks {
        let share = if tick == ticks { blend } else { 1.0 };
        velocity.y += tuning.thrust * bounce;
        pose.position += velocity * share;
        pose.angle += velocity.x / radius * share;
        let floor = ground.y_at(pose.position.x) - radius;
        if pose.position.y > floor {
            pose.position.y = floor;
            velocity *= dvec2(bounce.sqrt(), if velocity.y > 0.0 { -bounce } else { 1.0 });
        }
    }
    Pose { position: tuning.arena.wrapped(pose.position), ..pose }
}
