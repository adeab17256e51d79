//! How a bot gets where it wants to go, with a player's keys.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_core::Rng;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::search;
use crate::{Aim, Figure, Keys, World};

/// A key is held when the way to go has this much of its direction: the sine of 22.5 degrees.
const KEY_SHARE: f32 = 0.383;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Navigation {
    /// The next waypoint is last.
    route: Vec<Vec3>,
    /// Ticks since the route was planned.
    pub(super) route_ticks: u32,
    /// Where it last made headway, and the ticks since.
    headway: (Vec2, u32),
    /// A random way out of a corner, and the ticks left of it.
    breakaway: (Vec2, u32),
}

impl Navigation {
    pub(super) fn plan(&mut self, world: &World, feet: Vec3, goal: Vec2) {
        self.route = search::route(world, feet, goal);
        self.route_ticks = 0;
    }

    pub(super) fn stop(&mut self) {
        self.route.clear();
    }

    pub(super) fn has_route(&self) -> bool {
        !self.route.is_empty()
    }

    /// A place some way along the route, which makes a steadier thing to look at than the next.
    pub(super) fn ahead(&self) -> Option<Vec3> {
        self.route.iter().rev().take(6).next_back().copied()
    }

    /// The way to the next waypoint, and whether it takes a jump.
    pub(super) fn steer(&mut self, world: &World, feet: Vec3) -> (Vec2, bool) {
        let move_params = &world.move_params;
        let near_m = (world.tuning.bots.arrival_radii as f32 * move_params.capsule.radius_m)
            .max(move_params.speed_m_per_s * move_params.tick_s);
        while self.route.pop_if(|next| next.xz().distance(feet.xz()) < near_m).is_some() {}
        self.route.last().map_or((Vec2::ZERO, false), |next| {
            let ledge_m = next.y - feet.y.max(world.terrain().height_m(next.xz()));
            (
                (next.xz() - feet.xz()).normalize_or_zero(),
                ledge_m > move_params.step_m + near_m / 2.0,
            )
        })
    }

    /// Whether it has been held up for a moment.
    pub(super) fn is_blocked(&self, world: &World) -> bool {
        self.headway.1 == world.ticks(world.tuning.bots.stuck_s)
    }

    /// The keys that take a player who looks along `aim` nearest to `way`, or out of a corner.
    pub(super) fn keys(
        &mut self,
        world: &World,
        rng: &mut Rng,
        me: &Figure,
        aim: Aim,
        way: Vec2,
    ) -> Keys {
        self.route_ticks = self.route_ticks.saturating_add(1);
        self.headway.1 += 1;
        if self.headway.0.distance(me.feet.xz()) > 2.0 * world.move_params.capsule.radius_m {
            self.headway = (me.feet.xz(), 0);
        }
        let blocked_ticks = world.ticks(world.tuning.bots.stuck_s);
        let is_held_up = self.headway.1 >= blocked_ticks;
        if self.headway.1 >= 2 * blocked_ticks && self.breakaway.1 == 0 {
            self.breakaway = (Vec2::from_angle(rng.random_range(0.0..TAU)), blocked_ticks);
        }
        let mut way = way;
        if self.breakaway.1 > 0 {
            self.breakaway.1 -= 1;
            way = self.breakaway.0;
            self.stop();
        }
        let forward = Aim { pitch: 0, ..aim }.direction().xz();
        let (ahead, right) = (way.dot(forward), way.dot(forward.perp()));
        Keys::FORWARD.when(ahead > KEY_SHARE)
            | Keys::BACK.when(ahead < -KEY_SHARE)
            | Keys::RIGHT.when(right > KEY_SHARE)
            | Keys::LEFT.when(right < -KEY_SHARE)
            | Keys::JUMP.when(is_held_up)
    }
}
