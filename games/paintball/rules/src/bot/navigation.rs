//! How a bot gets where it wants to go, with a player's keys.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_core::Rng;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    footwork,
    route::{self, MAX_WAYPOINTS, RouteMarks},
};
use crate::{
    Aim, Figure, Keys, World,
    floors::{Effort, FloorGrid, Goal},
};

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
    #[serde(default)]
    marks: RouteMarks,
    /// Where the route leads in the end, if it is known to get there. A long way takes several routes.
    #[serde(default)]
    destination: Option<Goal>,
    /// Ticks until a long search may be tried again, after one that failed.
    #[serde(default)]
    rest_ticks: u32,
}

impl Navigation {
    pub(super) fn plan(&mut self, world: &World, feet: Vec3, goal: Goal) {
        let effort = if self.rest_ticks == 0 { Effort::Long } else { Effort::Short };
        let found = FloorGrid::of(world).search(feet, goal, effort);
        if found.was_in_vain {
            self.rest_ticks = world.ticks(world.tuning.bots.patience_s);
        }
        let waypoints = &found.waypoints[found.waypoints.len().saturating_sub(MAX_WAYPOINTS)..];
        self.route = waypoints.iter().map(|waypoint| waypoint.feet).collect();
        self.marks = RouteMarks::of(waypoints);
        self.destination = Some(goal).filter(|_| found.arrives && found.waypoints.len() > 1);
        self.route_ticks = 0;
    }

    /// The goal that it set out for, unless it is there.
    pub(super) fn destination(&self, world: &World, feet: Vec3) -> Option<Goal> {
        self.destination
            .filter(|goal| goal.feet.distance(feet) > world.move_params.capsule.height_m())
    }

    pub(super) fn stop(&mut self) {
        self.route.clear();
        self.marks = RouteMarks::default();
        self.destination = None;
    }

    pub(super) fn has_route(&self) -> bool {
        !self.route.is_empty()
    }

    /// A place some way along the route, which makes a steadier thing to look at than the next.
    pub(super) fn ahead(&self) -> Option<Vec3> {
        self.route.iter().rev().take(6).next_back().copied()
    }

    /// The way to the next waypoint, and whether it takes a jump.
    pub(super) fn steer(&mut self, world: &World, me: &Figure) -> (Vec2, bool) {
        route::steer(&mut self.route, self.marks, world, me)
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
        self.rest_ticks = self.rest_ticks.saturating_sub(1);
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
        // A route may lead off an edge on purpose.
        let keys = match self.has_route() {
            true => footwork::toward(aim, way).0,
            false => footwork::warily_toward(world, me, aim, way),
        };
        keys | Keys::JUMP.when(is_held_up)
    }
}
