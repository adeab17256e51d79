//! What each brush does to the sculpted layer.
//!
//! The ground is some base plus that layer. Smooth, Flatten and Ramp act on the sum, so they write into
//! the layer whatever cancels the base.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3Swizzles};
use nightjar_physics::Terrain;
use nightjar_scene::Heightmap;

use super::{
    blur::Blur,
    effect::Effect,
    footprint::{Pixels, ease},
    ramp::Ramp,
};

/// At full strength, the middle of the brush rises by this share of its radius in a second.
const RISE_PER_S: f32 = 0.4;
/// At full strength, Smooth and Flatten close all but 1/e of the gap this many times a second.
const SETTLE_PER_S: f32 = 14.0;
/// Smooth averages over this share of the radius each way.
const BLUR_SHARE: f32 = 0.2;
/// Noise has about this many bumps across the radius.
const BUMPS: f32 = 3.0;
/// Dabs along a stroke are at most this share of the radius apart.
const SPACING_SHARE: f32 = 0.25;
const MAX_DABS: f32 = 32.0;
/// Multiples of the golden ratio spread their fractions most evenly.
const GOLDEN: f32 = 0.618_034;

/// What a stroke does, how far round and how fast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    pub(super) effect: Effect,
    pub(super) radius_m: f32,
    pub(super) strength_percent: f32,
    /// The height that Flatten levels to, if not that at which the stroke began.
    pub(super) level_m: Option<f32>,
}

impl Default for Brush {
    fn default() -> Self {
        Self { effect: Effect::Raise, radius_m: 7.0, strength_percent: 35.0, level_m: None }
    }
}

/// One press of a brush, from the button going down until it comes up.
#[derive(Debug)]
pub struct Stroke {
    brush: Brush,
    /// The ground as it was at the start, and the layer within it.
    terrain: Arc<Terrain>,
    layer: Option<Heightmap>,
    level_m: f32,
    seed: u32,
    first: Vec2,
    last: Vec2,
    /// The layer that a ramp is laid on afresh at each step, once there has been one.
    under_ramp: Option<Heightmap>,
    /// What the next dab adds before it rounds down to the layer's steps. It runs evenly through 0
    /// to 1, so changes of less than a step still add up, at any frame rate.
    dither: f32,
}

impl Stroke {
    /// Starts at an x and z of `terrain`, which includes `layer`.
    pub fn begin(
        brush: Brush,
        terrain: Arc<Terrain>,
        layer: Option<Heightmap>,
        at: Vec2,
        seed: u32,
    ) -> Self {
        let level_m = brush.level_m.unwrap_or_else(|| terrain.height_m(at));
        Self {
            brush,
            level_m,
            terrain,
            layer,
            seed,
            first: at,
            last: at,
            under_ramp: None,
            dither: 0.5,
        }
    }

    /// The ground as it was at the start. A pointer that followed the rising ground would creep
    /// toward the camera.
    pub fn first_ground(&self) -> &Terrain {
        &self.terrain
    }

    /// The ramp from its start to `to`, if it is one and that is far enough.
    pub(super) fn ramp(&self, to: Vec2) -> Option<Ramp> {
        let ends = [self.first, to].map(|at| at.extend(self.terrain.height_m(at)).xzy());
        Ramp::between(ends, self.brush.radius_m).filter(|_| self.brush.effect == Effect::Ramp)
    }

    /// Whether a step to `to` would change nothing, as a ramp's does until the pointer moves.
    pub(super) fn rests_at(&self, to: Vec2) -> bool {
        let is_unbegun = self.under_ramp.is_none() && self.ramp(to).is_none();
        self.brush.effect == Effect::Ramp && (to == self.last || is_unbegun)
    }

    /// Brushes for `time_s` along the way to `to`, and returns what that makes of `layer`.
    pub fn extend(&mut self, layer: Option<&Heightmap>, to: Vec2, time_s: f32) -> Heightmap {
        let from = std::mem::replace(&mut self.last, to);
        if self.brush.effect == Effect::Ramp {
            let points = self.terrain.points();
            let mut layer =
                self.under_ramp.get_or_insert_with(|| fine_enough(layer, points)).clone();
            if let Some(ramp) = self.ramp(to) {
                ramp.lay(&mut layer, self.terrain.size_m(), |at| self.base_m(at));
            }
            return layer;
        }
        let dabs =
            (from.distance(to) / (self.brush.radius_m * SPACING_SHARE)).ceil().clamp(1.0, MAX_DABS);
        let mut layer = fine_enough(layer, self.terrain.points());
        for dab in 1..=dabs as u32 {
            self.dab(&mut layer, from.lerp(to, dab as f32 / dabs), time_s / dabs);
            self.dither = (self.dither + GOLDEN).fract();
        }
        layer
    }

    /// The name of its undo step.
    pub fn name(&self) -> String {
        format!("{} the ground", self.brush.effect.about().0)
    }

    fn dab(&self, layer: &mut Heightmap, center: Vec2, time_s: f32) {
        let Brush { effect, radius_m, strength_percent, .. } = self.brush;
        let pixels = Pixels::new(layer.size(), self.terrain.size_m());
        let region = pixels.round([center; 2], radius_m);
        let dose = time_s * strength_percent / 100.0;
        let (rise_m, settled) = (dose * RISE_PER_S * radius_m, 1.0 - (-dose * SETTLE_PER_S).exp());
        let height_m = |x, z, value| self.base_m(pixels.place(x, z)) + Heightmap::height_of(value);
        let blur = (effect == Effect::Smooth).then(|| {
            let reach = ((radius_m * BLUR_SHARE / pixels.step_m.max_element()) as usize).max(1);
            Blur::new(&region, reach, layer.size(), |x, z| height_m(x, z, layer.get(x, z)))
        });
        layer.edit(&region, |x, z, value| {
            let at = pixels.place(x, z);
            let inward = 1.0 - at.distance(center) / radius_m;
            if inward <= 0.0 {
                return value;
            }
            let toward = |target_m: f32| (target_m - height_m(x, z, value)) * settled;
            let change_m = match effect {
                Effect::Raise => rise_m * ease(inward),
                Effect::Lower => -rise_m * ease(inward),
                Effect::Smooth => {
                    blur.as_ref().map_or(0.0, |blur| toward(blur.at(x, z)) * ease(inward))
                }
                // The inner half is all at full strength, which leaves a floor and not a dome.
                Effect::Flatten => toward(self.level_m) * ease((2.0 * inward).min(1.0)),
                Effect::Noise => rise_m * ease(inward) * noise(at * BUMPS / radius_m, self.seed),
                Effect::Ramp => unreachable!("a ramp is laid whole"),
            };
            (f32::from(value) + (change_m / Heightmap::STEP_M + self.dither).floor()) as u16
        });
    }

    fn base_m(&self, at: Vec2) -> f32 {
        let sculpted_m = self.layer.as_ref().map_or(0.0, |layer| {
            let pixel = Pixels::new(layer.size(), self.terrain.size_m()).at(at);
            layer.sample_m(pixel.x, pixel.y)
        });
        self.terrain.height_m(at) - sculpted_m
    }
}

/// `layer`, with at least a pixel for each of the grid's points. An imported one may have had fewer.
fn fine_enough(layer: Option<&Heightmap>, points: [usize; 2]) -> Heightmap {
    let Some(layer) = layer else { return Heightmap::level(points) };
    let (old, new) = (layer.size(), [0, 1].map(|axis| layer.size()[axis].max(points[axis])));
    if old == new {
        return layer.clone();
    }
    let before =
        |pixel: usize, axis: usize| (pixel * (old[axis] - 1)) as f32 / (new[axis] - 1) as f32;
    Heightmap::from_fn(new, |x, z| Heightmap::value_of(layer.sample_m(before(x, 0), before(z, 1))))
}

/// Value noise from -1 to 1, with a bump for each whole step of `at`.
fn noise(at: Vec2, seed: u32) -> f32 {
    let corner = |offset: IVec2| {
        let cell = (at.floor().as_ivec2() + offset).as_uvec2();
        let mixed = [cell.x, cell.y, 0].into_iter().fold(seed, |hash, part| {
            (hash ^ part ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d).rotate_left(13)
        });
        mixed as f32 / u32::MAX as f32 * 2.0 - 1.0
    };
    let share = (at - at.floor()).map(ease);
    let row = |z| corner(IVec2::new(0, z)) * (1.0 - share.x) + corner(IVec2::new(1, z)) * share.x;
    row(0) * (1.0 - share.y) + row(1) * share.y
}
