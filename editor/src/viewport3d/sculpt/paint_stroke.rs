//! What one stroke of the Paint tool does to the ground's weights.
//!
//! A pixel goes as far toward the material as the nearest pass of the brush takes it, so a stroke is
//! the same however fast it is drawn. Only another stroke adds to it.

use glam::Vec2;
use nightjar_scene::{WeightMap, Weights};

use super::footprint::{Pixels, ease};

/// An image is made this fine, within these many pixels a side.
const PIXELS_PER_M: f32 = 4.0;
const SIDE: (f32, f32) = (256.0, 1024.0);

/// What a stroke lays down, how far round and how thickly.
#[derive(Clone, Copy, Debug)]
pub struct PaintBrush {
    /// The material's place in the map's list, or `None` to erase.
    pub material: Option<usize>,
    /// How far it reaches.
    pub radius_m: f32,
    /// From 0 to 1.
    pub opacity: f32,
}

/// One press of the Paint tool.
#[derive(Debug)]
pub struct PaintStroke {
    pub(super) brush: PaintBrush,
    arena_m: Vec2,
    /// The weights at its start, and now.
    first: WeightMap,
    weights: WeightMap,
    last: Vec2,
}

impl PaintStroke {
    /// Starts at an x and z of an arena of this size, which has the weights `on`.
    pub fn begin(brush: PaintBrush, on: Option<&WeightMap>, arena_m: Vec2, at: Vec2) -> Self {
        let first = fine_enough(on, arena_m);
        Self { brush, arena_m, weights: first.clone(), first, last: at }
    }

    /// Paints along the way to `to`. Returns the weights, if that has changed them.
    pub fn extend(&mut self, to: Vec2) -> Option<WeightMap> {
        let from = std::mem::replace(&mut self.last, to);
        let pixels = Pixels::new(self.weights.size(), self.arena_m);
        // A narrower brush could slip between the pixels.
        let radius_m = self.brush.radius_m.max(1.5 * pixels.step_m.max_element());
        let mut full = WeightMap::BARE;
        if let Some(material) = self.brush.material {
            full[material] = u8::MAX;
        }
        let gap = |weights: Weights| -> u32 {
            weights.into_iter().zip(full).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
        };
        let mut is_changed = false;
        self.weights.edit(&pixels.round([from, to], radius_m), |x, z, now| {
            let inward = 1.0 - distance_to_segment(pixels.place(x, z), from, to) / radius_m;
            if inward <= 0.0 {
                return now;
            }
            let share = self.brush.opacity * ease((2.0 * inward).min(1.0));
            let new = blend(self.first.get(x, z), full, share);
            let is_nearer = gap(new) < gap(now);
            is_changed |= is_nearer;
            if is_nearer { new } else { now }
        });
        is_changed.then(|| self.weights.clone())
    }
}

fn blend(from: Weights, to: Weights, share: f32) -> Weights {
    std::array::from_fn(|material| {
        let [from, to] = [from, to].map(|weights| f32::from(weights[material]));
        (from + (to - from) * share).round() as u8
    })
}

fn distance_to_segment(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let (way, length_m) = ((to - from).normalize_or_zero(), from.distance(to));
    at.distance(from + way * way.dot(at - from).clamp(0.0, length_m))
}

/// `weights`, with enough pixels for the arena. It may have grown, or they may be from another program.
fn fine_enough(weights: Option<&WeightMap>, arena_m: Vec2) -> WeightMap {
    let wanted =
        arena_m.to_array().map(|side_m| (side_m * PIXELS_PER_M).clamp(SIDE.0, SIDE.1) as usize);
    let Some(weights) = weights else { return WeightMap::bare(wanted) };
    let old = weights.size();
    // Resampling blurs, so it is not worth a small gain.
    if (0..2).all(|axis| 2 * old[axis] > wanted[axis]) {
        return weights.clone();
    }
    let new = [0, 1].map(|axis| old[axis].max(wanted[axis]));
    let before =
        |pixel: usize, axis: usize| (pixel * (old[axis] - 1)) as f32 / (new[axis] - 1) as f32;
    WeightMap::from_fn(new, |x, z| weights.sample(before(x, 0), before(z, 1)))
}
