//! Drawing into an image, and measuring it.

use std::sync::LazyLock;

use glam::{UVec2, Vec2};
use image::RgbaImage;
use nightjar_core::{Color, Files};
use nightjar_render::{Camera2d, Canvas, Gpu, Renderer, Target};

pub(crate) static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::headless().expect("a graphics adapter"));

pub(crate) const RED: Color = Color::hex(0xff0000);
pub(crate) const BLUE: Color = Color::hex(0x0000ff);

pub(crate) fn renderer() -> Renderer {
    Renderer::new(&GPU, &Files::default())
}

/// Draws on black, 100 by 60, with one unit to a pixel.
pub(crate) fn paint(renderer: &mut Renderer, draw: impl FnOnce(&mut Canvas)) -> RgbaImage {
    let (target, mut canvas) = (Target::new(&GPU, UVec2::new(100, 60)), Canvas::default());
    draw(&mut canvas);
    let size = target.size().as_vec2();
    renderer.draw_canvas(&target, &canvas, &Camera2d::fit(Vec2::ZERO, size, size));
    target.capture(&GPU)
}

pub(crate) fn at(image: &RgbaImage, x: u32, y: u32) -> Color {
    Color(image.get_pixel(x, y).0)
}

/// The area that is red, in pixels, counting partly red ones in part.
pub(crate) fn red_area(image: &RgbaImage) -> f32 {
    image.pixels().map(|pixel| f32::from(pixel[0]) / 255.0).sum()
}
