//! A game's picture that lies on the window pixel for pixel, which is copied there rather than drawn.

use egui::{
    ClippedPrimitive, Color32, Pos2, Rect,
    epaint::{Mesh, Primitive},
    vec2,
};

use super::{Shown, Surface};

/// How far from a whole pixel a corner may be through rounding.
const SLACK_PX: f32 = 0.01;

pub(super) struct PictureCopy<'a> {
    picture: &'a wgpu::Texture,
    corner: wgpu::Origin3d,
}

impl<'a> PictureCopy<'a> {
    /// The copy that gives the same pixels as `clipped`, if that is all of one of `shown`, as it is.
    pub(super) fn of(
        clipped: &ClippedPrimitive,
        shown: &'a [Shown],
        surface: &Surface<'_>,
        pixels_per_point: f32,
    ) -> Option<Self> {
        let Primitive::Mesh(mesh) = &clipped.primitive else { return None };
        let picture = shown.iter().find(|shown| shown.id == mesh.texture_id)?.view.texture();
        let onto = surface.view.texture();
        let (rect, whole) =
            (mesh.calc_bounds(), Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)));
        let mut plain = Mesh::with_texture(mesh.texture_id);
        plain.add_rect_with_uv(rect, whole, Color32::WHITE);

        let size_px =
            |texture: &wgpu::Texture| vec2(texture.width() as f32, texture.height() as f32);
        let (drawn_px, clip_px) = (rect * pixels_per_point, clipped.clip_rect * pixels_per_point);
        let copied_px = Rect::from_min_size(drawn_px.min.round(), size_px(picture));
        let room_px = Rect::from_min_size(Pos2::ZERO, size_px(onto))
            .intersect(Rect::from_min_max(clip_px.min.round(), clip_px.max.round()));
        let is_same = *mesh == plain
            && drawn_px.min.distance(copied_px.min) < SLACK_PX
            && drawn_px.max.distance(copied_px.max) < SLACK_PX
            && room_px.contains_rect(copied_px);
        let is_allowed = onto.format() == picture.format()
            && onto.usage().contains(wgpu::TextureUsages::COPY_DST);
        let corner = wgpu::Origin3d { x: copied_px.min.x as u32, y: copied_px.min.y as u32, z: 0 };
        (is_same && is_allowed).then_some(Self { picture, corner })
    }

    /// Whether it leaves nothing of what was there.
    pub(super) fn covers(&self, surface: &Surface<'_>) -> bool {
        self.picture.size() == surface.view.texture().size()
    }

    pub(super) fn record(&self, encoder: &mut wgpu::CommandEncoder, surface: &Surface<'_>) {
        let whole = surface.view.texture().as_image_copy();
        let onto = wgpu::TexelCopyTextureInfo { origin: self.corner, ..whole };
        encoder.copy_texture_to_texture(self.picture.as_image_copy(), onto, self.picture.size());
    }
}
