//! Where a player fits.
//!
//! Rays find the surfaces over a place. A capsule is then tried on each, and pushed clear of what it
//! touches: that is how a cell's floor comes to lie in a doorway that the cell's middle misses. The
//! capsule leaves out the height of a step at its bottom, so stairs and slopes are not in its way.

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_physics::{Hit, Probe, Terrain};
use nightjar_scene::Ray;

use crate::World;

/// The most floors over one cell. The highest are left out.
const MAX_FLOORS: usize = 12;
/// A capsule that is still not clear after this many pushes does not fit.
const MAX_PUSHES: usize = 4;
/// A push goes this far beyond touching, and a capsule may touch by half as much.
const MARGIN_M: f32 = 0.02;
/// A slope of exactly the steepest angle must count as walkable, despite rounding.
const SLOPE_TOLERANCE: f32 = 1e-3;
/// A ray that finds nothing is tried again this many radii to either side, in case it fell between
/// two planks. It is aslant, so that it crosses gaps along either axis.
const ASIDE_RADII: Vec3 = Vec3::new(0.3, 0.0, 0.2);

/// A place where a player's feet can be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    pub(crate) feet: Vec3,
    pub(super) normal: Vec3,
    /// Whether it is gentle enough to stand on.
    pub(crate) is_firm: bool,
    /// Whether it is on the terrain.
    pub(super) on_ground: bool,
    /// Whether a player could go half a cell in any direction and touch nothing.
    pub(crate) is_roomy: bool,
    /// Whether it had to be pushed from the place that was asked about.
    pub(super) is_shifted: bool,
}

/// A player's measures, to hold against the world.
pub(super) struct StanceProbe<'a> {
    terrain: &'a Terrain,
    pub(super) cell_m: f32,
    pub(super) radius_m: f32,
    pub(super) height_m: f32,
    pub(super) step_m: f32,
    /// The highest jump that a route may count on.
    pub(super) jump_m: f32,
    pub(super) min_normal_y: f32,
    /// The steepest slope's rise for each metre.
    pub(super) max_grade: f32,
    /// The clearance that makes a stance [roomy](Stance::is_roomy).
    roomy_m: f32,
}

impl<'a> StanceProbe<'a> {
    pub(super) fn new(world: &'a World, cell_m: f32) -> Self {
        let params = &world.move_params;
        Self {
            terrain: world.terrain(),
            cell_m,
            radius_m: params.capsule.radius_m,
            height_m: params.capsule.height_m(),
            step_m: params.step_m,
            jump_m: params.jump_height_m() * (world.tuning.bots.sure_jump_percent / 100.0) as f32,
            min_normal_y: params.min_normal_y() - SLOPE_TOLERANCE,
            max_grade: libm::tanf(params.max_slope_rad),
            roomy_m: Vec2::new(params.capsule.radius_m, cell_m / 2.0).length(),
        }
    }

    /// The furthest that a stance is pushed.
    pub(super) fn max_shift_m(&self) -> f32 {
        self.radius_m + 2.0 * MARGIN_M
    }

    /// How far from a place a collider can matter to its stances.
    pub(super) fn reach_m(&self) -> f32 {
        self.roomy_m.max(self.max_shift_m() + self.radius_m)
    }

    /// The terrain at an x and z, as if nothing stood on it.
    pub(super) fn ground(&self, at: Vec2) -> Stance {
        let ground = self.terrain.ground(at);
        let feet = Vec3::new(at.x, ground.height_m, at.y);
        Stance { on_ground: true, is_roomy: true, ..self.on(feet, ground.normal) }
    }

    /// Every stance over an x and z, from the top down.
    pub(super) fn stances(&self, probe: &Probe<'_>, at: Vec2) -> Vec<Stance> {
        let (ground, aside) = (self.ground(at), ASIDE_RADII * self.radius_m);
        let is_overhead = |hit: &Hit| hit.point.xz().distance(at) < aside.length() / 2.0;
        let mut tops = probe.tops(ground.feet, &[aside, -aside]);
        tops.retain(|hit| is_overhead(hit) || hit.normal.y >= self.min_normal_y);
        tops.retain(|hit| hit.point.y > ground.feet.y);
        tops.sort_by(|a, b| b.point.y.total_cmp(&a.point.y));
        let surfaces = tops.iter().map(|hit| (self.on(hit.point, hit.normal), is_overhead(hit)));

        let (mut stances, mut lid_m) = (Vec::<Stance>::new(), f32::MAX);
        for (surface, is_overhead) in surfaces.chain([(ground, true)]) {
            let is_repeat = |last: &Stance| last.feet.y - surface.feet.y <= self.step_m;
            if lid_m - surface.feet.y >= self.height_m && !stances.last().is_some_and(is_repeat) {
                // Nobody stands on a steep collider, so there it is enough to slide by.
                let fits = surface.is_firm || surface.on_ground;
                stances.extend(match fits {
                    true => self.fit(probe, surface, self.max_shift_m()),
                    false => Some(surface),
                });
            }
            if is_overhead {
                lid_m = surface.feet.y;
            }
        }
        stances.split_off(stances.len().saturating_sub(MAX_FLOORS))
    }

    /// `surface`, or a place on it within `max_shift_m`, with room for a player.
    pub(super) fn fit(
        &self,
        probe: &Probe<'_>,
        surface: Stance,
        max_shift_m: f32,
    ) -> Option<Stance> {
        let mut stance = surface;
        for _ in 0..MAX_PUSHES {
            // On a slope the capsule rests higher than the point under its middle.
            let lift_m = self.radius_m * (1.0 / stance.normal.y.max(self.min_normal_y) - 1.0);
            let (bottom_m, top_m) =
                (stance.feet.y + self.step_m, stance.feet.y + lift_m + self.height_m);
            let away = self.clearance(probe, stance.feet.xz(), [bottom_m, top_m], self.roomy_m);
            let Some(touching) = away.filter(|&away| self.touches(away)) else {
                return Some(Stance { is_roomy: away.is_none() && !stance.is_shifted, ..stance });
            };
            let push = self.push(touching)?;
            let (at, leeway_m) =
                (stance.feet.xz() + push, self.step_m + push.length() * self.max_grade);
            if at.distance(surface.feet.xz()) > max_shift_m {
                return None;
            }
            let heights_m = [stance.feet.y - leeway_m, stance.feet.y + leeway_m];
            let moved = self.surface(probe, at, heights_m).filter(|it| it.is_firm || it.on_ground);
            stance = Stance { is_shifted: true, ..moved? };
        }
        None
    }

    /// `at`, or a place within `max_shift_m` of it, where a player can be at any of `heights_m`: from
    /// the lowest of their feet to the highest of their head.
    pub(super) fn fit_in_air(
        &self,
        probe: &Probe<'_>,
        at: Vec2,
        heights_m: [f32; 2],
        max_shift_m: f32,
    ) -> Option<Vec2> {
        let mut place = at;
        for _ in 0..MAX_PUSHES {
            let away = self.clearance(probe, place, heights_m, self.radius_m);
            let Some(touching) = away.filter(|&away| self.touches(away)) else {
                return Some(place);
            };
            place += self.push(touching)?;
            if place.distance(at) > max_shift_m {
                return None;
            }
        }
        None
    }

    /// The highest surface over an x and z that is between two heights.
    pub(super) fn surface(
        &self,
        probe: &Probe<'_>,
        at: Vec2,
        [low_m, high_m]: [f32; 2],
    ) -> Option<Stance> {
        let (ground, aside) = (self.ground(at), ASIDE_RADII * self.radius_m);
        if ground.feet.y > high_m {
            return None;
        }
        let cast = |offset: Vec3| {
            let from = ground.feet.with_y(high_m) + offset;
            probe.cast(Ray::down(from, high_m - low_m.max(ground.feet.y)))
        };
        let hit = match cast(Vec3::ZERO) {
            None if ground.feet.y >= low_m => return Some(ground),
            hit => hit.or_else(|| cast(aside)).or_else(|| cast(-aside))?,
        };
        (hit.distance_m > 0.0).then(|| self.on(ground.feet.with_y(hit.point.y), hit.normal))
    }

    fn on(&self, feet: Vec3, normal: Vec3) -> Stance {
        let is_firm = normal.y >= self.min_normal_y;
        Stance { feet, normal, is_firm, on_ground: false, is_roomy: false, is_shifted: false }
    }

    /// From the nearest collider to the axis of a capsule that fills `heights_m`.
    fn clearance(
        &self,
        probe: &Probe<'_>,
        at: Vec2,
        [bottom_m, top_m]: [f32; 2],
        reach_m: f32,
    ) -> Option<Vec3> {
        let length_m = (top_m - bottom_m - 2.0 * self.radius_m).max(MARGIN_M);
        probe.clearance(Vec3::new(at.x, bottom_m + self.radius_m, at.y), length_m, reach_m)
    }

    fn touches(&self, away: Vec3) -> bool {
        away.length() < self.radius_m - MARGIN_M / 2.0
    }

    /// The level move that frees a capsule. There is none from inside a collider, or under one.
    fn push(&self, away: Vec3) -> Option<Vec2> {
        let (way, across_m) = away.xz().normalize_and_length();
        let clear_m = self.radius_m + MARGIN_M;
        let needed_m = (clear_m * clear_m - away.y * away.y).sqrt();
        (across_m > MARGIN_M / 20.0).then(|| way * (needed_m - across_m))
    }
}
