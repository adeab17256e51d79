//! Where a pilot is going: to which body, and whether by way of a fuel can.

use std::sync::Arc;

use glam::DVec2;

use super::routes::Grid;
use crate::{
    data::Tuning,
    rules::{Body, Role, State, World},
};

/// The ticks of flight that a pilot wants fuel for when it is over the body.
const LANDING_TICKS: f64 = 200.0;
/// The fuel that steering burns in a tick, at a cautious guess.
const STEERING_BURN: f64 = 0.45;

pub(super) struct Goal {
    /// The nearest body that may be the true one.
    pub(super) body: Body,
    /// What its velocity is about to gain in each tick.
    pub(super) acceleration: DVec2,
    /// The height that clears all the ground between the head and the body.
    pub(super) cruise_y: f64,
    /// Where the can is that it needs first.
    pub(super) can: Option<DVec2>,
    /// `None` on a stage with nothing in the air, where the way is over the hills and down.
    pub(super) grid: Option<Arc<Grid>>,
}

/// The point above `body` from which a pilot comes straight down.
pub(super) fn approach(body: &Body, tuning: &Tuning) -> DVec2 {
    body.position - DVec2::Y * (body.radius + tuning.head_radius_px + tuning.autopilot.clearance_px)
}

impl Goal {
    pub(super) fn of(state: &State, world: &World) -> Self {
        let (tuning, terrain, head) = (&*world.tuning, state.terrain(world), &state.head);
        let (arena, pilot, stage) = (&tuning.arena, &tuning.autopilot, terrain.stage);
        let is_open = !stage.has_obstacles() && stage.winds.is_empty() && stage.cans.is_empty();
        let grid = (!is_open).then(|| Grid::of(state, world));

        let coast = head.velocity.x * f64::from(pilot.steer_ticks);
        let coasting_x = head.position.x + coast.clamp(-arena.width_px, arena.width_px);
        let way = |body: &Body| match &grid {
            Some(grid) => {
                grid.distance_px(head.position.with_x(coasting_x), approach(body, tuning))
            }
            None => arena.across(coasting_x, body.position.x).abs(),
        };
        let hopes = state.bodies(world).into_iter().enumerate();
        let hopes = hopes.filter(|(_, it)| it.role != Role::Revealed).map(|it| (way(&it.1), it));
        // Ties go by position, since the list's order would give the true body away.
        let nearest = hopes.min_by(|(a_way, (_, a)), (b_way, (_, b))| {
            a_way.total_cmp(b_way).then(a.position.x.total_cmp(&b.position.x))
        });
        let (_, (number, body)) = nearest.expect("the true body is never revealed");
        let lead_ticks = f64::from(2 * pilot.turn_ticks);
        let later = state.bodies_after(world, lead_ticks)[number];

        let (x, radius) = (head.position.x, tuning.head_radius_px);
        let body_x = x + arena.across(x, body.position.x);
        let (from_x, to_x) = (x.min(body_x).min(coasting_x), x.max(body_x).max(coasting_x));
        let summit_y = terrain.ground().summit_y(from_x - radius, to_x + radius);
        Self {
            body,
            acceleration: (later.velocity - body.velocity) / lead_ticks,
            cruise_y: summit_y - 2.0 * tuning.bodies.decoy_radius_px - radius - pilot.clearance_px,
            can: grid.as_ref().and_then(|it| needed_can(it, approach(&body, tuning), state, world)),
            grid,
        }
    }
}

/// The can that is least out of the way to `end`, unless the tank will do.
fn needed_can(grid: &Grid, end: DVec2, state: &State, world: &World) -> Option<DVec2> {
    let (tuning, head) = (&world.tuning, &state.head);
    let distance_px = grid.distance_px(head.position, end);
    let ticks = LANDING_TICKS + distance_px / (tuning.autopilot.cruise / 2.0);
    let burn = world.gravity(state.stage(world)) / tuning.thrust + STEERING_BURN;
    if f64::from(head.fuel) >= ticks * burn {
        return None;
    }
    let ways = state
        .cans(world)
        .map(|can| DVec2::from(can.at_px))
        .map(|can| (grid.distance_px(head.position, can), grid.distance_px(can, end), can));
    // A can that is further off than the body is no help.
    let useful = ways.filter(|&(there, ..)| there < distance_px);
    let ranked = useful.map(|(there, onward, can)| (2.0 * there + onward, can));
    ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, can)| can)
}
