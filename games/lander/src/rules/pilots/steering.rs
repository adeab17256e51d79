//! A chain of small controllers, which turns "get there" into a speed, a lean, a spin and a key.

use glam::{DVec2, dvec2};

use super::{
    goal::{Goal, approach},
    routes::Grid,
};
use crate::{
    data::{Autopilot, Tuning},
    rules::{Body, Head, Keys, State, Terrain, World},
};

/// The share of the tilt limit that it leans by as it lands, to hold its place against wind.
const LANDING_TRIM: f64 = 0.7;
/// Its speed along a route, as shares of the cruising speed: with no room, and with its clearance.
const ROUTE_SPEEDS: [f64; 2] = [0.3, 0.7];

/// All that steers the head from one moment on.
#[derive(Clone, Copy)]
pub(super) struct Steering<'a> {
    pub(super) tuning: &'a Tuning,
    pub(super) terrain: Terrain<'a>,
    pub(super) goal: &'a Goal,
    /// The goal's body, where it has got to.
    pub(super) body: Body,
    pilot: &'a Autopilot,
    gravity: f64,
    /// How much further off the body's centre than the autopilot it will come down.
    slack_px: f64,
}

impl<'a> Steering<'a> {
    pub(super) fn new(goal: &'a Goal, state: &'a State, world: &'a World, slack_px: f64) -> Self {
        let (tuning, terrain) = (&*world.tuning, state.terrain(world));
        let gravity = world.gravity(terrain.stage);
        Self { tuning, terrain, goal, body: goal.body, pilot: &tuning.autopilot, gravity, slack_px }
    }

    /// Flies `head` on by a tick in the pilot's mind, and returns the keys that it pressed.
    pub(super) fn imagine(&mut self, head: &mut Head, dodge: Option<DVec2>) -> Keys {
        let keys = self.keys(head, dodge);
        head.fly(keys, self.tuning, self.pull(head), 0.0);
        self.terrain = self.terrain.after(1.0);
        self.body.velocity += self.goal.acceleration;
        self.body.position += self.body.velocity;
        keys
    }

    fn pull(&self, head: &Head) -> DVec2 {
        DVec2::Y * self.gravity + self.terrain.wind(head.position)
    }

    /// The keys for going on, or for a `dodge`, which is a velocity as a share of the cruising speed.
    pub(super) fn keys(&self, head: &Head, dodge: Option<DVec2>) -> Keys {
        let (tuning, pilot, pull) = (self.tuning, self.pilot, self.pull(head));
        let to_body = tuning.arena.between(head.position, self.body.position);
        let drop = to_body.y - self.body.radius - tuning.head_radius_px;
        let grid = self.goal.grid.as_deref();
        let routed = grid.and_then(|grid| self.along_route(grid, head));
        let mut wanted = routed.unwrap_or_else(|| {
            let fall = self.safe_fall(head, to_body.x, drop, pull.y);
            self.body.velocity + dvec2(self.drift_toward(to_body.x), fall)
        });
        if let Some(dodge) = dodge {
            // In the open, it never falls faster than it could land from. Among rock, it looks ahead.
            let fastest = if routed.is_some() { f64::INFINITY } else { wanted.y };
            wanted = dvec2(dodge.x * pilot.cruise, fastest.min(dodge.y * pilot.cruise));
        }

        // Only thrust moves it sideways, and it thrusts just enough to hold its own weight.
        let lift = pull.y.max(tuning.thrust * pilot.nerve / 4.0).max(f64::MIN_POSITIVE);
        let push = (wanted.x - head.velocity.x) / f64::from(pilot.steer_ticks);
        let following = if routed.is_some() { 0.0 } else { self.goal.acceleration.x };
        let trim = (following - pull.x) / lift;
        let is_landing = routed.is_none() && dodge.is_none() && to_body.x.abs() < self.body.radius;
        let lean = if is_landing {
            let upright = tuning.limits.tilt_rad * (drop / pilot.clearance_px.max(1.0)).max(0.1);
            let most_trim = tuning.limits.tilt_rad * LANDING_TRIM;
            trim.clamp(-most_trim, most_trim) + (push / lift).clamp(-upright, upright)
        } else {
            trim + push / lift
        };
        let lean = lean.clamp(-pilot.lean_rad, pilot.lean_rad);
        let spin = (lean - head.angle) / f64::from(pilot.turn_ticks);

        let is_leaning_in = head.angle * lean > 0.0 && lean.abs() == pilot.lean_rad;
        let may_climb = grid.is_none_or(|grid| grid.room_px(head.position) > pilot.clearance_px);
        let can_afford_it = may_climb && head.velocity.y > wanted.y - pilot.cruise / 2.0;
        let needs_thrust = head.velocity.y > wanted.y || is_leaning_in && can_afford_it;
        Keys {
            up: needs_thrust && head.angle.abs() < std::f64::consts::FRAC_PI_2,
            left: head.spin > spin + tuning.turn,
            right: head.spin < spin - tuning.turn,
        }
    }

    /// The velocity that follows the route, by aiming some way along it. `None` once over the body.
    fn along_route(&self, grid: &Grid, head: &Head) -> Option<DVec2> {
        let (arena, pilot) = (&self.tuning.arena, self.pilot);
        // Each place of a moving body would take a search of its own.
        let end = self.goal.can.unwrap_or(approach(&self.goal.body, self.tuning));
        let ahead_px = pilot.cruise * f64::from(pilot.steer_ticks);
        let steps = (ahead_px / grid.step_px()).ceil() as usize;
        let mut route = grid.route(head.position, end);
        let (mut aim, mut room) = (end, grid.room_px(head.position));
        for point in route.by_ref().take(steps) {
            aim = point;
            room = room.min(grid.room_px(point));
        }
        if route.next().is_none() {
            aim = self.goal.can?;
        }
        let [slow, fast] = ROUTE_SPEEDS;
        let ease = (room / pilot.clearance_px.max(1.0)).clamp(0.0, 1.0);
        let speed = pilot.cruise * (slow + (fast - slow) * ease);
        Some(arena.between(head.position, aim).normalize_or_zero() * speed)
    }

    /// The sideways speed from which it can still stop over a body this far away.
    fn drift_toward(&self, across: f64) -> f64 {
        let pilot = self.pilot;
        let braking = self.gravity * pilot.lean_rad * pilot.nerve;
        let gently = across.abs() / f64::from(2 * pilot.steer_ticks + pilot.turn_ticks);
        gently.min((2.0 * braking * across.abs()).sqrt()).min(pilot.cruise).copysign(across)
    }

    /// The falling speed from which it can still land, or else level off above what is in its way.
    fn safe_fall(&self, head: &Head, across: f64, drop: f64, weight: f64) -> f64 {
        let (tuning, pilot, body) = (self.tuning, self.pilot, &self.body);
        let braking = (tuning.thrust - weight).max(0.0) * pilot.nerve;
        let touchdown = tuning.limits.fall * pilot.nerve;
        let miss = across - (head.velocity.x - body.velocity.x) * f64::from(pilot.turn_ticks);
        if across.abs().max(miss.abs()) < body.radius / 2.0 + self.slack_px {
            let last_stretch = tuning.bodies.reveal_radius_px - body.radius;
            let room = (drop - last_stretch).max(0.0);
            return (touchdown * touchdown + 2.0 * braking * room).sqrt().min(pilot.cruise);
        }
        let level_y = match self.goal.grid {
            Some(_) => approach(body, tuning).y + pilot.clearance_px / 2.0,
            None => self.goal.cruise_y,
        };
        let room = level_y - head.position.y;
        let gently = room.abs() / f64::from(pilot.steer_ticks);
        gently.min((2.0 * braking * room.abs()).sqrt()).min(pilot.cruise).copysign(room)
    }
}
