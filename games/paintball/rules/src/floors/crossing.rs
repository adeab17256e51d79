//! Whether a player can get from one stance to another close by: on foot, or with a jump or a drop.

use std::cell::LazyCell;

use glam::{Vec3, Vec3Swizzles};
use nightjar_physics::Probe;
use nightjar_scene::Ray;

use super::{
    Traversal,
    stance::{Stance, StanceProbe},
};

/// Between two stances this many radii apart, nothing can be in the way.
const TOUCHING_RADII: f32 = 0.75;
/// A walk is halved at most this often in the search for what is in its way.
const MAX_HALVINGS: u32 = 5;
/// Allows for rounding in a height.
const TOLERANCE_M: f32 = 0.01;

type LazyProbe<'a, F> = LazyCell<Probe<'a>, F>;

impl StanceProbe<'_> {
    /// The most that any move rises.
    pub(super) fn highest_m(&self) -> f32 {
        self.jump_m.max(self.cell_m * self.max_grade)
    }

    pub(super) fn can_walk<'a>(
        &self,
        probe: &LazyProbe<'a, impl FnOnce() -> Probe<'a>>,
        from: &Stance,
        to: &Stance,
    ) -> bool {
        let (rise_m, run_m) = rise_and_run(from, to);
        if !(from.is_firm && to.is_firm) {
            false
        } else if is_open_ground(from, to) {
            rise_m.abs() <= run_m * self.max_grade
        } else if rise_m.abs() > run_m * self.max_grade + self.step_m {
            false
        } else {
            let is_plain = from.is_roomy && to.is_roomy && run_m < 2.0 * self.radius_m;
            is_plain && rise_m.abs() <= self.step_m || self.passes(probe, from, to, MAX_HALVINGS)
        }
    }

    /// Whether there is floor and room all the way, found by halving the way where there is doubt.
    fn passes(&self, probe: &Probe<'_>, from: &Stance, to: &Stance, halvings: u32) -> bool {
        let is_a_step = |from: &Stance, to: &Stance| {
            let (rise_m, run_m) = rise_and_run(from, to);
            let slope_m = run_m.min(TOUCHING_RADII * self.radius_m) * self.max_grade;
            rise_m.abs() <= self.step_m.max(slope_m) + TOLERANCE_M
        };
        let (_, run_m) = rise_and_run(from, to);
        if run_m <= TOUCHING_RADII * self.radius_m && is_a_step(from, to) {
            return true;
        } else if halvings == 0 {
            return false;
        }
        let (low_m, high_m) = (from.feet.y.min(to.feet.y), from.feet.y.max(to.feet.y));
        let heights_m = [low_m - self.step_m, high_m + self.step_m + TOLERANCE_M];
        let surface = self.surface(probe, from.feet.midpoint(to.feet).xz(), heights_m);
        let middle = surface.and_then(|surface| self.fit(probe, surface, 0.6 * self.radius_m));
        middle.filter(|middle| middle.is_firm).is_some_and(|middle| {
            let is_sure = !middle.is_shifted && run_m <= 3.0 * TOUCHING_RADII * self.radius_m;
            [(from, &middle), (&middle, to)].into_iter().all(|(from, to)| {
                is_sure && is_a_step(from, to) || self.passes(probe, from, to, halvings - 1)
            })
        })
    }

    /// How to get to a floor that cannot be walked to, if there is a way.
    pub(super) fn leap<'a>(
        &self,
        probe: &LazyProbe<'a, impl FnOnce() -> Probe<'a>>,
        from: &Stance,
        to: &Stance,
    ) -> Option<Traversal> {
        let (rise_m, run_m) = rise_and_run(from, to);
        if !(from.is_firm && to.is_firm) {
            let most_m = match (to.is_firm, to.on_ground) {
                (false, _) => 0.0,
                (true, false) => self.step_m,
                (true, true) => run_m * self.max_grade,
            };
            let is_clear = || is_open_ground(from, to) || self.can_slide(probe, from, to);
            return (rise_m < most_m && is_clear()).then_some(Traversal::Drop);
        }
        let plainly = if rise_m > 0.0 { Traversal::Jump } else { Traversal::Drop };
        if is_open_ground(from, to) {
            return Some(plainly);
        } else if rise_m > self.jump_m {
            return None;
        }
        let higher_m = from.feet.y.max(to.feet.y);
        let level = [higher_m + self.step_m, higher_m + self.height_m];
        let apex = [0.0, self.height_m].map(|above_m| from.feet.y + self.jump_m + above_m);
        if rise_m.abs() > self.step_m && self.can_cross(probe, from, to, level) {
            Some(plainly)
        } else {
            self.can_cross(probe, from, to, apex).then_some(Traversal::Jump)
        }
    }

    /// Whether there is room to go up from one stance to `heights_m`, across, and down to the other.
    fn can_cross(
        &self,
        probe: &Probe<'_>,
        from: &Stance,
        to: &Stance,
        heights_m: [f32; 2],
    ) -> bool {
        let over = |stance: &Stance| {
            let heights_m = [stance.feet.y + self.step_m, heights_m[1]];
            self.fit_in_air(probe, stance.feet.xz(), heights_m, self.max_shift_m())
        };
        let Some((start, end)) = over(from).and_then(|start| Some((start, over(to)?))) else {
            return false;
        };
        let pieces = (start.distance(end) / (TOUCHING_RADII * self.radius_m)).ceil();
        (1..pieces as u32).all(|piece| {
            let at = start.lerp(end, piece as f32 / pieces);
            self.fit_in_air(probe, at, heights_m, 0.4 * self.radius_m).is_some()
        })
    }

    /// Whether nothing stops a slide. A capsule would touch the slope itself, so a line stands for it.
    fn can_slide(&self, probe: &Probe<'_>, from: &Stance, to: &Stance) -> bool {
        let [start, end] = [from, to].map(|stance| stance.feet + Vec3::Y * self.height_m / 2.0);
        let corner = end.with_y(start.y.max(end.y) + TOLERANCE_M);
        [start, end].into_iter().all(|point| probe.cast(Ray::between(point, corner)).is_none())
    }
}

fn rise_and_run(from: &Stance, to: &Stance) -> (f32, f32) {
    (to.feet.y - from.feet.y, to.feet.xz().distance(from.feet.xz()))
}

fn is_open_ground(from: &Stance, to: &Stance) -> bool {
    from.on_ground && to.on_ground && from.is_roomy && to.is_roomy
}
