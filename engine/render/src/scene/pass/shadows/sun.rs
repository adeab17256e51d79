//! The maps of light that comes in parallel rays.
//!
//! The sun has one over the whole world, of which only what changes is drawn again. Above Low it also has
//! two cascades round the eye, drawn in every frame with the figures in them. A last map looks
//! straight down, and tells what is under a roof.

use glam::{
    Mat4, UVec2, Vec2, Vec3, Vec3Swizzles,
    camera::rh::{proj::directx, view::look_to_mat4},
};
use nightjar_scene::Bounds;
use wgpu::TextureView;

use super::{
    layers::DepthLayers,
    view::{Light, ShadowView},
};
use crate::{
    Camera3d, Gpu, Scene,
    scene::pass::{
        cull::{EVERYWHERE, Frustum},
        eye::Eye,
        formats::DEPTH,
    },
    texture,
};

/// How far each cascade reaches from its middle, which is ahead of the eye.
const CASCADES_M: [f32; 2] = [14.0, 48.0];
/// A cascade takes in this much over the highest prop, for what flies.
const HEADROOM_M: f32 = 50.0;
const SKY_PX: u32 = 1024;
/// Its texels are no smaller than this, so that cover ends in a soft edge on a small map too.
const LEAST_SKY_TEXEL_M: f32 = 0.15;

pub(crate) struct SunShadows {
    pub(crate) whole: TextureView,
    pub(crate) near: DepthLayers,
    pub(crate) sky: TextureView,
    pub(crate) toward: Vec3,
    pub(crate) clip_from_world: Mat4,
    pub(crate) texel_m: f32,
    pub(super) near_from_world: [Mat4; 2],
    pub(super) near_texel_m: Vec2,
    pub(super) sky_from_world: Mat4,
}

impl SunShadows {
    /// A map that is not wanted has one texel, and shades nothing.
    pub(super) fn new(gpu: &Gpu, side_px: u32, has_sunlight: bool, per_pixel: bool) -> Self {
        let sized = |is_wanted: bool, side_px| UVec2::splat(if is_wanted { side_px } else { 1 });
        Self {
            whole: texture::layer(gpu, "sun's shadows", sized(has_sunlight, 2 * side_px), DEPTH),
            near: DepthLayers::new(
                gpu,
                sized(has_sunlight && per_pixel, side_px),
                CASCADES_M.len(),
            ),
            sky: texture::layer(gpu, "sky's shadows", sized(per_pixel, SKY_PX), DEPTH),
            toward: Vec3::ZERO,
            clip_from_world: Mat4::IDENTITY,
            texel_m: 0.0,
            near_from_world: [Mat4::IDENTITY; 2],
            near_texel_m: Vec2::ZERO,
            sky_from_world: Mat4::IDENTITY,
        }
    }

    pub(super) fn aim(
        &mut self,
        scene: &Scene,
        eye: &Eye,
        world: Bounds,
        changed: Option<Bounds>,
        views: &mut Vec<ShadowView>,
    ) {
        let sun = &scene.environment.sun;
        let [yaw, pitch] = [sun.yaw_deg, sun.elevation_deg].map(|deg| deg.to_radians() as f32);
        let toward = Camera3d::perspective(Vec3::ZERO, yaw, pitch, 1.0).forward();
        self.toward = toward;
        let up = toward.cross(Vec3::Y).normalize_or(Vec3::X).cross(toward);
        let view_from_world = look_to_mat4(world.center(), -toward, up);
        let corners = world.corners().map(|corner| view_from_world.transform_point3(corner).abs());
        let half = corners.into_iter().fold(Vec3::ONE, Vec3::max);
        let mut keep = |light, old: &mut Mat4, new: Mat4, map: &TextureView| {
            let stale = if std::mem::replace(old, new) == new { changed } else { Some(EVERYWHERE) };
            views.extend(stale.and_then(|stale| ShadowView::patch(light, new, map, stale)));
        };

        self.texel_m = 2.0 * half.y / self.whole.texture().height() as f32;
        let (light, whole_from_world) =
            (Light::Sun { texel_m: self.texel_m }, flat_view(Vec2::ZERO, half) * view_from_world);
        keep(light, &mut self.clip_from_world, whole_from_world, &self.whole);

        let reach_m = world.half().xz().max_element().max(LEAST_SKY_TEXEL_M * SKY_PX as f32 / 2.0);
        let sky_from_world =
            flat_view(Vec2::ZERO, Vec3::new(reach_m, reach_m, world.half().y + 1.0))
                * look_to_mat4(world.center(), Vec3::NEG_Y, Vec3::NEG_Z);
        let light = Light::Sky { texel_m: 2.0 * reach_m / SKY_PX as f32 };
        keep(light, &mut self.sky_from_world, sky_from_world, &self.sky);

        let (from, ahead) = (eye.camera.position, eye.camera.forward());
        for (index, (reach_m, map)) in CASCADES_M.into_iter().zip(&self.near.layers).enumerate() {
            let ahead_m =
                if eye.is_perspective { 0.7 * reach_m } else { ahead.dot(world.center() - from) };
            let texel_m = 2.0 * reach_m / map.texture().width() as f32;
            // It moves by whole texels, so that its edges do not crawl.
            let middle = (view_from_world.transform_point3(from + ahead * ahead_m).xy() / texel_m)
                .round()
                * texel_m;
            let half = Vec3::new(reach_m, reach_m, half.z + HEADROOM_M);
            let near_from_world = flat_view(middle, half) * view_from_world;
            self.near_from_world[index] = near_from_world;
            self.near_texel_m[index] = texel_m;
            if map.texture().width() > 1 {
                let frustum = Frustum::new(near_from_world, Vec3::ZERO, f32::INFINITY);
                views.push(ShadowView::new(
                    Light::NearSun { texel_m },
                    near_from_world,
                    frustum,
                    map,
                ));
            }
        }
    }
}

/// The projection of a box about `middle`, in which what is nearer the light has the greater depth.
fn flat_view(middle: Vec2, half: Vec3) -> Mat4 {
    let (min, max) = (middle - half.xy(), middle + half.xy());
    directx::orthographic(min.x, max.x, min.y, max.y, half.z, -half.z)
}
