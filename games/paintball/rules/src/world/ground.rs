//! A map's heights: waves that fade toward the rim, plus the sculpted layer.

use std::{f64::consts::TAU, ops::Range, sync::Arc};

use glam::Vec2;
use nightjar_physics::Terrain;
use nightjar_scene::Region;

use super::World;
use crate::data::{Layer, Map, Sculpt};

/// The terrain of `map`. It is the same with any `like`, which only saves work.
pub(super) fn terrain(map: &Map, sculpt: Option<&Sculpt>, like: Option<&World>) -> Arc<Terrain> {
    let points = map.terrain.grid_points as usize;
    let everywhere = Region { x: 0..points, z: 0..points };
    let (mut heights_m, stale): (Arc<[f32]>, _) =
        match like.filter(|like| has_same_waves(&like.map, map)) {
            None => (std::iter::repeat_n(0.0, points * points).collect(), everywhere),
            Some(like) => {
                let stale = match (sculpt, like.sculpt.as_deref()) {
                    (None, None) => None,
                    (Some(new), Some(old)) => new.difference(old).map(|pixels| Region {
                        x: points_under(pixels.x, new.size()[0], points),
                        z: points_under(pixels.z, new.size()[1], points),
                    }),
                    _ => Some(everywhere),
                };
                let Some(stale) = stale else { return like.terrain().clone() };
                (like.terrain().heights_m().clone(), stale)
            }
        };
    fill(Arc::make_mut(&mut heights_m), &stale, map, sculpt);
    Arc::new(Terrain::new(Vec2::splat(map.size_m as f32), [points; 2], heights_m))
}

fn has_same_waves(a: &Map, b: &Map) -> bool {
    let shape = |map: &Map| (map.size_m, map.terrain.grid_points, map.terrain.rim_m);
    shape(a) == shape(b) && a.terrain.layers == b.terrain.layers
}

/// The grid points whose heights depend on some of these pixels.
fn points_under(pixels: Range<usize>, of_pixels: usize, points: usize) -> Range<usize> {
    let point = |pixel: usize| pixel * (points - 1) / (of_pixels - 1).max(1);
    point(pixels.start.saturating_sub(1))..(point(pixels.end) + 2).min(points)
}

fn fill(heights_m: &mut [f32], region: &Region, map: &Map, sculpt: Option<&Sculpt>) {
    let points = map.terrain.grid_points as usize;
    let along_m = |point: usize| (point as f64 / (points - 1) as f64 - 0.5) * map.size_m;
    let fade = |point: usize| {
        let inward = (map.size_m / 2.0 - along_m(point).abs()) / map.terrain.rim_m;
        if inward < 1.0 { (inward * inward * (3.0 - 2.0 * inward)) as f32 } else { 1.0 }
    };
    let waves: Vec<Wave> =
        map.terrain.layers.iter().map(|layer| Wave::new(layer, region, along_m)).collect();
    let fades: Vec<f32> = region.x.clone().map(fade).collect();
    let pixel =
        |point: usize, of_pixels: usize| (point * (of_pixels - 1)) as f32 / (points - 1) as f32;

    for (row, z) in region.z.clone().enumerate() {
        let heights_m = &mut heights_m[z * points..][region.x.clone()];
        heights_m.fill(0.0);
        for wave in &waves {
            let (sin_z, cos_z) = wave.along_z[row];
            for (height_m, (sin_x, cos_x)) in heights_m.iter_mut().zip(&wave.along_x) {
                *height_m += sin_x * cos_z + cos_x * sin_z;
            }
        }
        let row_fade = fade(z);
        for ((height_m, x), column_fade) in heights_m.iter_mut().zip(region.x.clone()).zip(&fades) {
            let sculpted_m = sculpt.map_or(0.0, |sculpt| {
                sculpt.sample_m(pixel(x, sculpt.size()[0]), pixel(z, sculpt.size()[1]))
            });
            *height_m = *height_m * row_fade * column_fade + sculpted_m;
        }
    }
}

/// A layer split by sin(a + b) = sin a cos b + cos a sin b, so that a grid point needs no sine.
struct Wave {
    along_x: Vec<(f32, f32)>,
    along_z: Vec<(f32, f32)>,
}

impl Wave {
    fn new(layer: &Layer, region: &Region, along_m: impl Fn(usize) -> f64) -> Self {
        let (sin, cos) = libm::sincos(layer.heading_deg.to_radians());
        let table = |points: Range<usize>, share: f64, phase_rad: f64, amplitude: f64| {
            let angle = |point| phase_rad - along_m(point) * share * TAU / layer.wavelength_m;
            let scaled =
                |(sin, cos): (f64, f64)| ((sin * amplitude) as f32, (cos * amplitude) as f32);
            points.map(angle).map(libm::sincos).map(scaled).collect()
        };
        Self {
            along_x: table(region.x.clone(), sin, layer.phase_deg.to_radians(), layer.amplitude_m),
            along_z: table(region.z.clone(), cos, 0.0, 1.0),
        }
    }
}
