//! The one texture behind every surface's grain, made at start so that no file has to hold it.

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const SIDE: u32 = 256;

/// An image that tiles. Red and green hold the slope of drifted snow, blue broad patches, alpha fine grain.
pub(super) fn image() -> RgbaImage {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    // Each octave is the number of waves across and down, and their height. Wind stretches the drifts.
    let drifts = field(&mut rng, &[(6, 10, 3.0), (12, 28, 1.1), (32, 56, 0.4), (110, 110, 0.16)]);
    let patches = field(&mut rng, &[(5, 5, 0.5), (12, 12, 0.35), (29, 29, 0.25), (64, 64, 0.15)]);
    let grain = field(&mut rng, &[(48, 48, 0.5), (128, 128, 0.6)]);
    let at = |field: &[f32], x: u32, y: u32| field[(y % SIDE * SIDE + x % SIDE) as usize];
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let slope =
            [at(&drifts, x + 1, y), at(&drifts, x, y + 1)].map(|next| next - at(&drifts, x, y));
        Rgba(
            [slope[0], slope[1], at(&patches, x, y), at(&grain, x, y)]
                .map(|value| ((value + 0.5) * 255.0) as u8),
        )
    })
}

/// A sum of octaves of smoothed random values about 0.
fn field(rng: &mut Xoshiro256PlusPlus, octaves: &[(u32, u32, f32)]) -> Vec<f32> {
    let mut field = vec![0.0; (SIDE * SIDE) as usize];
    for &(across, down, height) in octaves {
        let lattice: Vec<f32> =
            (0..across * down).map(|_| (rng.random::<f32>() - 0.5) * height).collect();
        let value = |x: u32, y: u32| lattice[(y % down * across + x % across) as usize];
        for (index, sum) in (0..).zip(&mut field) {
            let place =
                (UVec2::new(index % SIDE * across, index / SIDE * down)).as_vec2() / SIDE as f32;
            let UVec2 { x, y } = place.as_uvec2();
            let share = place - Vec2::new(x as f32, y as f32);
            let share = share * share * (3.0 - 2.0 * share);
            let along = |y| value(x, y) + (value(x + 1, y) - value(x, y)) * share.x;
            *sum += along(y) + (along(y + 1) - along(y)) * share.y;
        }
    }
    field
}
