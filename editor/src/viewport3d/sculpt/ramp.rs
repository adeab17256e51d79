//! An even slope between two points of the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_scene::Heightmap;

use super::footprint::{Pixels, ease};

/// A drag that is shorter than this lays no ramp.
const LEAST_LENGTH_M: f32 = 0.25;
/// Beside it and beyond its ends, it blends into the ground over this share of half its width.
const SHOULDER_SHARE: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    ends: [Vec3; 2],
    half_width_m: f32,
}

impl Ramp {
    pub(super) fn between(ends: [Vec3; 2], half_width_m: f32) -> Option<Self> {
        Some(Self { ends, half_width_m }).filter(|ramp| ramp.run().length() >= LEAST_LENGTH_M)
    }

    fn run(&self) -> Vec2 {
        (self.ends[1] - self.ends[0]).xz()
    }

    /// Makes the ground, which is `base_m` plus `layer`, follow it.
    pub(super) fn lay(&self, layer: &mut Heightmap, arena_m: Vec2, base_m: impl Fn(Vec2) -> f32) {
        let (pixels, [from, to]) = (Pixels::new(layer.size(), arena_m), self.ends);
        let (way, length_m) = self.run().normalize_and_length();
        let shoulder_m =
            (self.half_width_m * SHOULDER_SHARE).max(2.0 * pixels.step_m.max_element());
        let region = pixels.round([from.xz(), to.xz()], self.half_width_m + shoulder_m);
        layer.edit(&region, |x, z, value| {
            let at = pixels.place(x, z);
            let (along_m, across_m) = (way.dot(at - from.xz()), way.perp_dot(at - from.xz()));
            let on_it_m = along_m.clamp(0.0, length_m);
            let outside_m =
                Vec2::new(along_m - on_it_m, (across_m.abs() - self.half_width_m).max(0.0));
            let inward = 1.0 - outside_m.length() / shoulder_m;
            if inward <= 0.0 {
                return value;
            }
            let wanted_m = from.y + (to.y - from.y) * on_it_m / length_m - base_m(at);
            let now_m = Heightmap::height_of(value);
            Heightmap::value_of(now_m + (wanted_m - now_m) * ease(inward))
        });
    }

    /// Its four edges and its middle line.
    pub(super) fn outline(&self) -> [[Vec3; 2]; 5] {
        let aside = (self.run().normalize().perp() * self.half_width_m).extend(0.0).xzy();
        let [from, to] = self.ends;
        let [a, b, c, d] = [from - aside, from + aside, to + aside, to - aside];
        [[a, b], [b, c], [c, d], [d, a], [from, to]]
    }

    /// Its length, rise and slope, in words.
    pub(super) fn measures(&self) -> String {
        let (run_m, rise_m) = (self.run().length(), (self.ends[1].y - self.ends[0].y).abs());
        format!("{rise_m:.1} m in {run_m:.1} m: {:.0}°", rise_m.atan2(run_m).to_degrees())
    }
}
