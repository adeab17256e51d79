//! What each brush does to the sculpted layer.
//!
//! The ground is some base plus that layer. Smooth and Flatten act on the sum, so they write into
//! the layer whatever cancels the base.

use std::{ops::Range, sync::Arc};

use glam::{IVec2, Vec2};
use nightjar_physics::Terrain;
use nightjar_scene::{Heightmap, Region};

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

/// What a brush does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Raise,
    Lower,
    Smooth,
    Flatten,
    Noise,
}

impl Effect {
    pub(crate) const ALL: [Self; 5] =
        [Self::Raise, Self::Lower, Self::Smooth, Self::Flatten, Self::Noise];

    /// Its name, and a line on what it does.
    pub(crate) fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Raise => ("Raise", "Pile the ground up. Shift lowers it"),
            Self::Lower => ("Lower", "Dig the ground away. Shift raises it"),
            Self::Smooth => ("Smooth", "Round off bumps and soften slopes"),
            Self::Flatten => ("Flatten", "Level the ground to the height where the stroke began"),
            Self::Noise => ("Noise", "Roughen the ground"),
        }
    }

    /// What it does while Shift is held.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Raise => Self::Lower,
            Self::Lower => Self::Raise,
            Self::Smooth | Self::Flatten | Self::Noise => self,
        }
    }
}

/// What a stroke does, how far round and how fast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    pub(super) effect: Effect,
    pub(super) radius_m: f32,
    pub(super) strength_percent: f32,
}

impl Default for Brush {
    fn default() -> Self {
        Self { effect: Effect::Raise, radius_m: 7.0, strength_percent: 35.0 }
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
    last: Vec2,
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
        Self { brush, level_m: terrain.height_m(at), terrain, layer, seed, last: at, dither: 0.5 }
    }

    /// The ground as it was at the start. A pointer that followed the rising ground would creep
    /// toward the camera.
    pub fn first_ground(&self) -> &Terrain {
        &self.terrain
    }

    /// Brushes for `time_s` along the way to `to`, and returns what that makes of `layer`.
    pub fn extend(&mut self, layer: Option<&Heightmap>, to: Vec2, time_s: f32) -> Heightmap {
        let from = std::mem::replace(&mut self.last, to);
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
        let Brush { effect, radius_m, strength_percent } = self.brush;
        let pixels = Pixels::new(layer.size(), self.terrain.size_m());
        let region = pixels.round(center, radius_m);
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

/// Where a layer's pixels lie in the map.
struct Pixels {
    last: Vec2,
    step_m: Vec2,
}

impl Pixels {
    fn new(size: [usize; 2], arena_m: Vec2) -> Self {
        let last = Vec2::from(size.map(|side| (side - 1).max(1) as f32));
        Self { last, step_m: arena_m / last }
    }

    fn place(&self, x: usize, z: usize) -> Vec2 {
        (Vec2::new(x as f32, z as f32) - self.last / 2.0) * self.step_m
    }

    fn at(&self, place: Vec2) -> Vec2 {
        (place / self.step_m + self.last / 2.0).clamp(Vec2::ZERO, self.last)
    }

    fn round(&self, center: Vec2, radius_m: f32) -> Region {
        let first = self.at(center - radius_m).as_usizevec2();
        let end = self.at(center + radius_m).as_usizevec2() + 1;
        Region { x: first.x..end.x, z: first.y..end.y }
    }
}

/// The mean height round any pixel of a region, from a table of running sums, so that a wide blur
/// costs no more than a narrow one.
struct Blur {
    region: Region,
    reach: usize,
    sums: Vec<f64>,
}

impl Blur {
    fn new(
        inner: &Region,
        reach: usize,
        size: [usize; 2],
        height_m: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let grown = |span: &Range<usize>, side: usize| {
            span.start.saturating_sub(reach)..(span.end + reach).min(side)
        };
        let region = Region { x: grown(&inner.x, size[0]), z: grown(&inner.z, size[1]) };
        let width = region.x.len() + 1;
        let mut sums = vec![0.0; width * (region.z.len() + 1)];
        for (row, z) in region.z.clone().enumerate() {
            let mut along = 0.0;
            for (column, x) in region.x.clone().enumerate() {
                along += f64::from(height_m(x, z));
                sums[(row + 1) * width + column + 1] = sums[row * width + column + 1] + along;
            }
        }
        Self { region, reach, sums }
    }

    fn at(&self, x: usize, z: usize) -> f32 {
        let window = |pixel: usize, span: &Range<usize>| {
            let pixel = pixel - span.start;
            (pixel.saturating_sub(self.reach), (pixel + self.reach + 1).min(span.len()))
        };
        let ((left, right), (top, bottom)) = (window(x, &self.region.x), window(z, &self.region.z));
        let sum = |column: usize, row: usize| self.sums[row * (self.region.x.len() + 1) + column];
        let total = sum(right, bottom) - sum(left, bottom) - sum(right, top) + sum(left, top);
        (total / ((right - left) * (bottom - top)) as f64) as f32
    }
}

fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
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
