//! Following a route, which is kept to closely wherever a wall or a drop is near.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::{
    Figure, World,
    floors::{Traversal, Waypoint},
};

/// A route is cut short at this many cells, which bounds the size of the state.
pub(super) const MAX_WAYPOINTS: usize = u64::BITS as usize;
/// In a narrow place, a waypoint is reached within this many of a player's radii.
const NARROW_RADII: f32 = 0.75;

/// What a route's waypoints ask of a bot. Each has a bit, at its index in the route.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct RouteMarks {
    /// Those that must be passed closely.
    narrow: u64,
    /// Those that take a jump.
    jumps: u64,
}

impl RouteMarks {
    /// Of at most [`MAX_WAYPOINTS`], the next of them last.
    pub(super) fn of(waypoints: &[Waypoint]) -> Self {
        let mut marks = Self::default();
        for (index, waypoint) in waypoints.iter().enumerate() {
            marks.narrow |= u64::from(waypoint.is_narrow) << index;
            marks.jumps |= u64::from(waypoint.traversal == Traversal::Jump) << index;
        }
        // The waypoint before lines the bot up.
        marks.narrow |= marks.jumps;
        marks.narrow |= marks.narrow << 1;
        marks
    }
}

/// Drops the waypoints that `me` has reached, or all if they have fallen off the route. Returns the
/// way to the next, and whether it takes a jump.
pub(super) fn steer(
    route: &mut Vec<Vec3>,
    marks: RouteMarks,
    world: &World,
    me: &Figure,
) -> (Vec2, bool) {
    let params = &world.move_params;
    let (open_radii, grade) =
        (world.tuning.bots.arrival_radii as f32, libm::tanf(params.max_slope_rad));
    while let Some(&next) = route.last() {
        let is_marked = |bits: u64| bits.unbounded_shr(route.len() as u32 - 1) & 1 == 1;
        let radii = if is_marked(marks.narrow) { NARROW_RADII.min(open_radii) } else { open_radii };
        let near_m = (radii * params.capsule.radius_m).max(params.speed_m_per_s * params.tick_s);
        let ((way, run_m), rise_m) =
            ((next - me.feet).xz().normalize_and_length(), next.y - me.feet.y);
        let slope_m = params.step_m + run_m.max(near_m) * grade;
        let jumps = is_marked(marks.jumps);
        if run_m < near_m && (-slope_m - params.jump_height_m()..slope_m).contains(&rise_m) {
            route.pop();
        } else if me.grounded && rise_m > slope_m + if jumps { params.jump_height_m() } else { 0.0 }
        {
            route.clear();
        } else {
            return (way, jumps);
        }
    }
    (Vec2::ZERO, false)
}
