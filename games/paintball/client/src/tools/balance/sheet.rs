//! Flat shapes and text on an image, with no GPU. The letters are egui's.

use egui::{
    Align2, Color32, FontDefinitions, FontId, Pos2, Rect,
    epaint::text::{Fonts, TextOptions},
    pos2,
};
use image::{Rgb, RgbImage};
use nightjar_core::Color;

pub(super) struct Sheet {
    pub(super) image: RgbImage,
    fonts: Fonts,
}

impl Sheet {
    pub(super) fn new(width: u32, height: u32, Color([red, green, blue, _]): Color) -> Self {
        Self {
            image: RgbImage::from_pixel(width, height, Rgb([red, green, blue])),
            fonts: Fonts::new(TextOptions::default(), FontDefinitions::default()),
        }
    }

    /// Lays `color` over one pixel, if the image has it.
    pub(super) fn blend(&mut self, x: i32, y: i32, color: Color) {
        if let Some(Rgb(pixel)) = self.image.get_pixel_mut_checked(x as u32, y as u32) {
            let under = Color([pixel[0], pixel[1], pixel[2], u8::MAX]);
            pixel.copy_from_slice(&under.mixed(color, f32::from(color.0[3]) / 255.0).0[..3]);
        }
    }

    pub(super) fn fill(&mut self, rect: Rect, color: Color) {
        self.shade(rect, |_| color);
    }

    pub(super) fn disc(&mut self, center: Pos2, radius: f32, color: Color) {
        let around = Rect::from_center_size(center, egui::Vec2::splat(2.0 * radius + 2.0));
        self.shade(around, |at| color.faded((radius + 0.5 - at.distance(center)).clamp(0.0, 1.0)));
    }

    /// Lays a colour over each pixel whose middle is in `rect`.
    pub(super) fn shade(&mut self, rect: Rect, mut color_at: impl FnMut(Pos2) -> Color) {
        for y in rect.top().round() as i32..rect.bottom().round() as i32 {
            for x in rect.left().round() as i32..rect.right().round() as i32 {
                self.blend(x, y, color_at(pos2(x as f32 + 0.5, y as f32 + 0.5)));
            }
        }
    }

    pub(super) fn write(&mut self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color) {
        let mut fonts = self.fonts.with_pixels_per_point(1.0);
        let galley =
            fonts.layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::WHITE);
        let (atlas, origin) = (fonts.image(), anchor.anchor_size(at, galley.size()).min);
        for row in &galley.rows {
            for glyph in &row.glyphs {
                let place = glyph.uv_rect;
                let corner =
                    (origin + row.pos.to_vec2() + glyph.pos.to_vec2() + place.offset).round();
                for v in place.min[1]..place.max[1] {
                    for u in place.min[0]..place.max[0] {
                        let cover = f32::from(atlas[(u.into(), v.into())].a()) / 255.0;
                        let x = corner.x as i32 + i32::from(u - place.min[0]);
                        let y = corner.y as i32 + i32::from(v - place.min[1]);
                        self.blend(x, y, color.faded(cover));
                    }
                }
            }
        }
    }
}
