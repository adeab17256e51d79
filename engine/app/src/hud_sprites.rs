//! A project's sprites in a HUD.
//!
//! egui's textures have no mip levels, so each picture is scaled once to the size that it is shown at.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use egui::{
    Color32, ColorImage, Context, Id, Painter, Pos2, Rect, TextureHandle, emath::GuiRounding,
};
use glam::Vec2;
use image::imageops;
use nightjar_core::Files;
use nightjar_render::{
    Animation,
    internal::{SpriteBytes, SpriteSheet, sprite_source},
};

/// A texture that has not been painted in this many frames is let go.
const FORGET_AFTER_FRAMES: u64 = 600;
const MAX_SIDE_PX: f32 = 2048.0;

#[derive(Default)]
struct HudSprites {
    host_files: Files,
    own_files: Files,
    loaded: BTreeMap<String, Loaded>,
    frame: u64,
}

struct Loaded {
    bytes: SpriteBytes,
    sheet: SpriteSheet,
    /// By the picture's number and size, with the frame that it was last painted in.
    textures: BTreeMap<(usize, [u32; 2]), (TextureHandle, u64)>,
}

fn with_sprites<T>(context: &Context, action: impl FnOnce(&mut HudSprites) -> T) -> T {
    let shared = context
        .data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<HudSprites>>>(Id::NULL).clone());
    action(&mut shared.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Has the HUD in `context` take its sprites from these files.
pub(crate) fn begin_frame(context: &Context, host_files: &Files, own_files: &Files) {
    with_sprites(context, |sprites| {
        if sprites.host_files != *host_files || sprites.own_files != *own_files {
            sprites.loaded.retain(|path, loaded| {
                loaded.bytes == SpriteSheet::bytes(sprite_source(path, host_files, own_files), path)
            });
        }
        sprites.host_files = host_files.clone();
        sprites.own_files = own_files.clone();
        sprites.frame += 1;
        for loaded in sprites.loaded.values_mut() {
            loaded.textures.retain(|_, (_, last)| sprites.frame - *last < FORGET_AFTER_FRAMES);
        }
    });
}

/// Paints the sprite at `path` in a view's HUD, as large as fits in `room` and multiplied by `tint`.
pub fn paint_sprite(
    painter: &Painter,
    path: &str,
    room: Rect,
    animation: Animation<'_>,
    tint: Color32,
) {
    let scale = painter.pixels_per_point();
    let (texture, size_px) = with_sprites(painter.ctx(), |sprites| {
        let Loaded { sheet, textures, .. } =
            sprites.loaded.entry(path.to_owned()).or_insert_with(|| {
                let files = sprite_source(path, &sprites.host_files, &sprites.own_files);
                Loaded {
                    bytes: SpriteSheet::bytes(files, path),
                    sheet: SpriteSheet::read(files, path),
                    textures: BTreeMap::new(),
                }
            });
        let number = sheet.picture_at(&animation);
        let own_px = sheet.size_px(number).as_vec2();
        let room_px =
            (Vec2::new(room.width(), room.height()) * scale).min(Vec2::splat(MAX_SIDE_PX));
        let size_px = (own_px * (room_px / own_px).min_element()).round().max(Vec2::ONE);
        let [width, height] = size_px.as_uvec2().to_array();
        let (texture, last_frame) =
            textures.entry((number, [width, height])).or_insert_with(|| {
                let scaled = imageops::resize(
                    &sheet.crisp_picture(number),
                    width,
                    height,
                    imageops::Triangle,
                );
                let image =
                    ColorImage::from_rgba_premultiplied([width as usize, height as usize], &scaled);
                (painter.ctx().load_texture(path, image, Default::default()), 0)
            });
        *last_frame = sprites.frame;
        (texture.id(), size_px)
    });
    let size = egui::vec2(size_px.x, size_px.y) / scale;
    let rect = Rect::from_min_size((room.center() - size / 2.0).round_to_pixels(scale), size);
    painter.image(texture, rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), tint);
}
