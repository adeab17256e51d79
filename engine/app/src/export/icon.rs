//! The picture that stands for a game: on its window, its program and its page.

use std::io::Cursor;

use egui::Color32;
use glam::Vec2;
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use nightjar_core::{Branding, Files, Problem};
use nightjar_render::internal::decode_picture;

use crate::{Game, theme};

const LARGEST_SIDE_PX: u32 = 4096;

/// The project's icon for `game` as a square of `side_px`, or else a moon in the game's colour.
pub fn icon(game: &Game, files: &Files, side_px: u32) -> RgbaImage {
    icon_with(|| theme::color(game.accent_in(files)), game, files, side_px)
}

/// As [`icon`], for a caller that knows the game's colour.
pub(crate) fn icon_with(
    accent: impl FnOnce() -> Color32,
    game: &Game,
    files: &Files,
    side_px: u32,
) -> RgbaImage {
    let own = files.get_in_any_case(&Branding::icon_path(game.name()));
    let Some(Ok(mut own)) = own.map(|bytes| decode_picture(bytes, LARGEST_SIDE_PX)) else {
        return moon(accent(), side_px);
    };
    let side = own.width().max(own.height());
    let mut square = RgbaImage::new(side, side);
    let [x, y] = [own.width(), own.height()].map(|length| i64::from(side - length) / 2);
    // Whatever colour hides in clear pixels would bleed into the edge.
    own.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = Rgba([0; 4]));
    imageops::replace(&mut square, &own, x, y);
    // A small icon is pixel art.
    let filter = if side < side_px { imageops::Nearest } else { imageops::Triangle };
    imageops::resize(&square, side_px, side_px, filter)
}

/// A warning if the project has an icon for `game` that cannot be read.
pub fn icon_problem(game: &str, files: &Files) -> Option<Problem> {
    let path = files.find(&Branding::icon_path(game))?;
    let error = decode_picture(files.get(path)?, LARGEST_SIDE_PX).err()?;
    let message =
        format!("an icon is a picture of at most {LARGEST_SIDE_PX} pixels a side: {error}");
    Some(Problem::warning(path, message))
}

/// `image` as a file.
pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).expect("memory takes any bytes");
    bytes.into_inner()
}

fn moon(accent: Color32, side_px: u32) -> RgbaImage {
    let side = side_px as f32;
    // The share of a pixel that is inside an edge which is `distance` away, in sides.
    let covered = |distance: f32| (0.5 - distance * side).clamp(0.0, 1.0);
    RgbaImage::from_fn(side_px, side_px, |x, y| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5) / side - 0.5;
        let tile = covered((at.abs() - 0.3).max(Vec2::ZERO).length() - 0.2);
        let shadow = at.distance(Vec2::new(0.14, -0.1)) - 0.27;
        let lit = covered((at.length() - 0.33).max(-shadow));
        let [red, green, blue, _] = theme::RAISED.lerp_to_gamma(accent, lit).to_array();
        Rgba([red, green, blue, (tile * 255.0) as u8])
    })
}
