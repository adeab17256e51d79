//! Where the head is shown, and with which face.

use glam::{DVec2, dvec2};

use super::Frame;
use crate::rules::{
    Crash, Ghost, Head, Keys, Outcome, Phase, State, Surface, World, direction, within_half_turn,
};

/// A body that walks takes a step in this many pixels.
pub(super) const STEP_PX: f64 = 30.0;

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
    let is_low = state
        .terrain(world)
        .touched(head.position, reach + 2.0 * tuning.bodies.radius_px)
        .is_some();
    head.fuel == 0
        || state.rivals.iter().any(|rival| is_near(rival.course.position))
        || is_low && !state.lamps.iter().all(|lamp| lamp.is_green())
}

/// The share of a tick by which the picture is behind the state. Only a flight moves things.
pub(super) fn lateness(frame: &Frame<'_>) -> f64 {
    if frame.state.phase == Phase::Flying { 1.0 - f64::from(frame.blend) } else { 0.0 }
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
            Phase::Flying => Self::between(from, to, world, blend),
            Phase::Ready | Phase::Landed(_) | Phase::Won => {
                Self { position: to.position, angle: to.angle }
            }
        }
    }

    /// The ghost, as long after its start as the head is.
    pub(super) fn of_ghost(ghost: &Ghost, frame: &Frame<'_>) -> Self {
        let ticks = frame.state.flight_ticks;
        let [from, to] = [ticks.saturating_sub(1), ticks].map(|ticks| ghost.head(ticks));
        Self::between(from, to, frame.world, 1.0 - lateness(frame))
    }

    fn between(from: &Head, to: &Head, world: &World, blend: f64) -> Self {
        let step = world.tuning.arena.between(from.position, to.position);
        Self {
            position: to.position - step * (1.0 - blend),
            angle: to.angle - within_half_turn(to.angle - from.angle) * (1.0 - blend),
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
    let (terrain, radius) = (state.terrain(world), tuning.head_radius_px);
    // Even the gentlest crash is worth a pratfall.
    let least = tuning.limits.fall;
    let aside = head.velocity.x * bounce + (least / 2.0).copysign(head.velocity.x + head.angle);
    let mut velocity = dvec2(aside, -head.velocity.y.abs() * bounce - least);
    let mut pose = Pose { position: head.position, angle: head.angle };
    let is_overhead = |at: DVec2| {
        let crown = at - DVec2::Y * radius;
        matches!(terrain.touched(crown, 1.0), Some(Surface::Ceiling | Surface::Rock))
    };
    if matches!(state.outcome(), Some(Outcome::Crashed(Crash::Ceiling | Crash::Rock))) {
        velocity.x = -head.velocity.x * bounce;
    }
    for tick in 0..=ticks {
        let share = if tick == ticks { blend } else { 1.0 };
        velocity.y += tuning.thrust * bounce;
        if is_overhead(pose.position) {
            velocity.y = velocity.y.max(0.0);
        }
        let flank = pose.position + DVec2::X * radius.copysign(velocity.x);
        if matches!(terrain.touched(flank, 1.0), Some(Surface::Ceiling | Surface::Rock)) {
            velocity.x *= -bounce;
        }
        pose.position += velocity * share;
        pose.angle += velocity.x / radius * share;
        let floor = terrain.floor_y(pose.position) - radius;
        if pose.position.y > floor {
            pose.position.y = floor;
            velocity *= dvec2(bounce.sqrt(), if velocity.y > 0.0 { -bounce } else { 1.0 });
        }
    }
    Pose { position: tuning.arena.wrapped(pose.position), ..pose }
}
