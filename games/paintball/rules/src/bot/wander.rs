//! Where a bot goes when it has nobody to hunt.

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_core::Rng;
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    World,
    floors::{FloorGrid, Goal, Node},
};

/// The tries at finding an upper floor, before the ground will do.
const TRIES: usize = 16;

/// A random place on any floor.
pub(super) fn somewhere(world: &World, rng: &mut Rng) -> Goal {
    let grid = FloorGrid::of(world);
    let throws = if rng.random_bool(world.tuning.bots.climb_percent / 100.0) { TRIES } else { 0 };
    let upstairs = (0..throws).find_map(|_| upper_floor(world, &grid, rng));
    Goal::in_passing(upstairs.unwrap_or_else(|| {
        // The difference of two throws favours the middle, where bots are likeliest to meet.
        let mut along_m =
            || (rng.random::<f32>() - rng.random::<f32>()) * world.map.size_m as f32 / 2.0;
        let at = Vec2::new(along_m(), along_m());
        let ground = Vec3::new(at.x, world.terrain().height_m(at), at.y);
        any_floor(&grid, at, rng, |_| true).unwrap_or(ground)
    }))
}

/// A place on or beside a random collider. A tower is too small a part of a map to be hit by chance.
fn upper_floor(world: &World, grid: &FloorGrid<'_>, rng: &mut Rng) -> Option<Vec3> {
    let bounds = world.collision.colliders().choose(rng)?.bounds();
    let share = Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
    let at = bounds.center().xz() + share * (bounds.half().xz() + grid.cell_m());
    let least_m = world.terrain().height_m(at) + world.move_params.capsule.height_m();
    if bounds.max.y < least_m || at.abs().max_element() > world.map.size_m as f32 / 2.0 {
        return None;
    }
    any_floor(grid, at, rng, |node| grid.stance(node).feet.y > least_m && grid.is_wide(node))
}

fn any_floor(
    grid: &FloorGrid<'_>,
    at: Vec2,
    rng: &mut Rng,
    suits: impl Fn(Node) -> bool,
) -> Option<Vec3> {
    let floors = grid.nodes_at(at).filter(|&node| grid.stance(node).is_firm && suits(node));
    floors.map(|node| grid.stance(node).feet).collect::<Vec<_>>().choose(rng).copied()
}
