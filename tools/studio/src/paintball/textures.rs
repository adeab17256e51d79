//! Night Paintball's textures. Each repeats with no seam, and is made for 2 m.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};

use crate::{Folder, modeller::chance};

const SIDE_PX: u32 = 256;

pub(super) fn make(folder: &Folder) -> Result<()> {
    folder.texture("brick", &courses([6, 16], [0xa4553c, 0x7c4034], 0xa9a298))?;
    folder.texture("flagstones", &courses([3, 4], [0x9a9890, 0x6f7378], 0x3c3a38))
}

/// Staggered blocks in colours between two, with bevelled edges and joints between them.
fn courses([across, up]: [u32; 2], colors: [u32; 2], joint: u32) -> RgbImage {
    let rgb = |hex: u32| Vec3::from([16, 8, 0].map(|shift| (hex >> shift & 0xff) as f32));
    let block_px = Vec2::splat(SIDE_PX as f32) / Vec2::new(across as f32, up as f32);
    RgbImage::from_fn(SIDE_PX, SIDE_PX, |x, y| {
        let mut place = (Vec2::new(x as f32, y as f32) + 0.5) / block_px;
        place.x += (place.y as u32 % 2) as f32 / 2.0;
        let (block, within) = (place.x as u32 % across + 97 * place.y as u32, place.fract());
        let (before, after) = (within * block_px, (1.0 - within) * block_px);
        let inside = (before.min(after).min_element() - 0.7).clamp(0.0, 1.0);
        let bevel =
            0.14 * (f32::from(before.min_element() < 3.0) - f32::from(after.min_element() < 3.0));
        let grain = 0.1 * chance(x + SIDE_PX * y) + 0.08 * chance(x / 4 + 1000 * (y / 2));
        let color = rgb(joint)
            .lerp(rgb(colors[0]).lerp(rgb(colors[1]), chance(block)) * (1.0 + bevel), inside);
        Rgb((color * (0.91 + grain)).to_array().map(|channel| channel as u8))
    })
}
