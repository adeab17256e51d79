//! A pilot with the player's three keys and the player's eyes: it cannot tell a decoy from the body.
//!
//! A chain of small controllers turns "get there" into a speed, a lean, a spin and a key. When a
//! rival is near, it flies each of a few dodges ahead under the real rules, and takes the first
//! that is safe. It remembers nothing, so it can take over any flight at any tick.

use glam::{DVec2, dvec2};

use super::{Body, Course, Ground, Head, Keys, Phase, Role, State, World};
use crate::data::{Pilot, RivalKind, Tuning};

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

pub(super) fn keys(state: &State, world: &World) -> Keys {
    if state.phase != Phase::Flying {
        return Keys::default();
    }
    let flight = Flight::of(state, world);
    if flight.rivals.is_empty() {
        return flight.keys(&state.head, None);
    }
    let mut best = (f64::NEG_INFINITY, None);
    for dodge in std::iter::once(None).chain(DODGES.map(Some)) {
        let room = flight.room_ahead(state.head, dodge);
        if room > best.0 {
            best = (room, dodge);
        }
        if room >= flight.pilot.berth_px {
            break;
        }
    }
    flight.keys(&state.head, best.1)
}

/// What the pilot sees.
struct Flight<'a> {
    tuning: &'a Tuning,
    pilot: &'a Pilot,
    gravity: f64,
    target: Body,
    /// The height that clears everything between the head and the target.
    cruise_y: f64,
    /// Those that could come near within its foresight.
    rivals: Vec<(Course, &'a RivalKind)>,
}

impl<'a> Flight<'a> {
    fn of(state: &'a State, world: &'a World) -> Self {
        let (tuning, stage, head) = (&*world.tuning, state.stage(world), &state.head);
        let (arena, pilot) = (&tuning.arena, &tuning.autopilot);
        let coast = head.velocity.x * f64::from(pilot.steer_ticks);
        let coasting_x = head.position.x + coast.clamp(-arena.width_px, arena.width_px);
        let way = |body: &Body| arena.across(coasting_x, body.position.x).abs();
        let hopes = state.bodies(world).into_iter().filter(|body| body.role != Role::Revealed);
        // Ties go by position, since the list's order would give the true body away.
        let nearer = |a: &Body, b: &Body| {
            way(a).total_cmp(&way(b)).then(a.position.x.total_cmp(&b.position.x))
        };
        let is_near = |(course, kind): &(Course, &RivalKind)| {
            let closing = (kind.speed + head.velocity.length()) * f64::from(pilot.foresight_ticks);
            let reach = closing + kind.radius_px + tuning.head_radius_px + pilot.clearance_px;
            arena.between(head.position, course.position).length() < reach
        };
        let rivals =
            state.rivals.iter().filter_map(|it| Some((it.course, tuning.rival(&it.kind)?)));
        let target = hopes.min_by(nearer).expect("the true body is never revealed");
        let (x, radius) = (head.position.x, tuning.head_radius_px);
        let target_x = x + arena.across(x, target.position.x);
        let (from_x, to_x) = (x.min(target_x).min(coasting_x), x.max(target_x).max(coasting_x));
        let summit_y = Ground::of(stage, arena).summit_y(from_x - radius, to_x + radius);
        Self {
            tuning,
            pilot,
            gravity: world.gravity(stage),
            target,
            cruise_y: summit_y - 2.0 * tuning.bodies.decoy_radius_px - radius - pilot.clearance_px,
            rivals: rivals.filter(is_near).collect(),
        }
    }

    /// The least room between the head and any rival, if it dodges for a while and then goes on.
    fn room_ahead(&self, mut head: Head, dodge: Option<DVec2>) -> f64 {
        let (arena, radius) = (&self.tuning.arena, self.tuning.head_radius_px);
        let (mut rivals, mut room) = (self.rivals.clone(), f64::INFINITY);
        for tick in 0..self.pilot.foresight_ticks {
            let dodge = dodge.filter(|_| tick < self.pilot.foresight_ticks * 2 / 3);
            head.fly(self.keys(&head, dodge), self.tuning, self.gravity, 0.0);
            let gap = |to, size| arena.between(head.position, to).length() - size - radius;
            for (course, kind) in &mut rivals {
                course.advance(kind.speed, arena);
                room = room.min(gap(course.position, kind.radius_px));
            }
            if gap(self.target.position, self.target.radius) <= 0.0 {
                let docks = head.lamps(&self.tuning.limits).iter().all(|lamp| lamp.is_green());
                return if docks { room } else { room.min(0.0) };
            }
        }
        room
    }

    fn keys(&self, head: &Head, dodge: Option<DVec2>) -> Keys {
        let (tuning, pilot) = (self.tuning, self.pilot);
        let to_body = tuning.arena.between(head.position, self.target.position);
        let drop = to_body.y - self.target.radius - tuning.head_radius_px;
        let mut wanted = dvec2(self.drift_toward(to_body.x), self.safe_fall(head, to_body.x, drop));
        if let Some(dodge) = dodge {
            wanted = dvec2(dodge.x * pilot.cruise, wanted.y.min(dodge.y * pilot.cruise));
        }

        // Only thrust moves it sideways, and it thrusts just enough to hold its own weight.
        let lift = self.gravity.max(tuning.thrust * pilot.nerve / 4.0).max(f64::MIN_POSITIVE);
        let push = (wanted.x - head.velocity.x) / f64::from(pilot.steer_ticks);
        let is_landing = dodge.is_none() && to_body.x.abs() < self.target.radius;
        let upright = tuning.limits.tilt_rad * (drop / pilot.clearance_px.max(1.0)).max(0.1);
        let most = if is_landing { pilot.lean_rad.min(upright) } else { pilot.lean_rad };
        let lean = (push / lift).clamp(-most, most);
        let spin = (lean - head.angle) / f64::from(pilot.turn_ticks);

        let is_leaning_in = head.angle * lean > 0.0 && lean.abs() == pilot.lean_rad;
        let can_afford_it = head.velocity.y > wanted.y - pilot.cruise / 2.0;
        let needs_thrust = head.velocity.y > wanted.y || is_leaning_in && can_afford_it;
        Keys {
            up: needs_thrust && head.angle.abs() < std::f64::consts::FRAC_PI_2,
            left: head.spin > spin + tuning.turn,
            right: head.spin < spin - tuning.turn,
        }
    }

    /// The sideways speed from which it can still stop over a body this far away.
    fn drift_toward(&self, across: f64) -> f64 {
        let pilot = self.pilot;
        let braking = self.gravity * pilot.lean_rad * pilot.nerve;
        let gently = across.abs() / f64::from(2 * pilot.steer_ticks + pilot.turn_ticks);
        gently.min((2.0 * braking * across.abs()).sqrt()).min(pilot.cruise).copysign(across)
    }

    /// The falling speed from which it can still land, or else level off above what is in its way.
    fn safe_fall(&self, head: &Head, across: f64, drop: f64) -> f64 {
        let (tuning, pilot) = (self.tuning, self.pilot);
        let braking = (tuning.thrust - self.gravity).max(0.0) * pilot.nerve;
        let touchdown = tuning.limits.fall * pilot.nerve;
        let miss = across - head.velocity.x * f64::from(pilot.turn_ticks);
        if across.abs().max(miss.abs()) < self.target.radius / 2.0 {
            let last_stretch = tuning.bodies.reveal_radius_px - self.target.radius;
            let room = (drop - last_stretch).max(0.0);
            return (touchdown * touchdown + 2.0 * braking * room).sqrt().min(pilot.cruise);
        }
        let room = self.cruise_y - head.position.y;
        let gently = room.abs() / f64::from(pilot.steer_ticks);
        gently.min((2.0 * braking * room.abs()).sqrt()).min(pilot.cruise).copysign(room)
    }
}
