//! The village's textures. Each kind of model has its own.

use std::io::Cursor;

use glam::{UVec2, Vec3, uvec2, vec3};
use image::{ImageFormat, Rgb, RgbImage};
use nightjar_scene::ImageFile;

use crate::landscape::spread;

const SIDE_PX: u32 = 256;
const JOINT_PX: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    Bricks,
    Tiles,
    Planks,
    Needles,
}

impl Pattern {
    /// The size of one of its blocks, their colour, and how light the joints between them are.
    fn blocks(self) -> (UVec2, Vec3, f32) {
        match self {
            Self::Bricks => (uvec2(64, 32), vec3(205.0, 185.0, 160.0), 0.6),
            Self::Tiles => (uvec2(32, 32), vec3(170.0, 85.0, 60.0), 0.45),
            Self::Planks => (uvec2(256, 32), vec3(150.0, 108.0, 66.0), 0.4),
            Self::Needles => (uvec2(8, 16), vec3(58.0, 112.0, 66.0), 0.75),
        }
    }

    /// It as a PNG, in a shade that `seed` picks.
    pub(super) fn image(self, seed: u32) -> ImageFile {
        let (block_px, color, joint) = self.blocks();
        let color = color * Vec3::from([0, 1, 2].map(|axis| 0.9 + 0.2 * spread(seed, axis)));
        let image = RgbImage::from_fn(SIDE_PX, SIDE_PX, |x, y| {
            let course = y / block_px.y;
            let x = (x + course % 2 * block_px.x / 2) % SIDE_PX;
            let tone = 0.8 + 0.3 * spread(x / block_px.x * 7 + course * 31 + seed, 1);
            let grain = 0.92 + 0.16 * spread(x * x + y * y * 3 + x * y, 2);
            let is_joint = x % block_px.x < JOINT_PX || y % block_px.y < JOINT_PX;
            Rgb((color * grain * if is_joint { joint } else { tone }).as_u8vec3().into())
        });
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png).expect("memory can be written to");
        ImageFile { name: format!("{self:?}.png"), bytes: Ok(png.into_inner().into()) }
    }
}
