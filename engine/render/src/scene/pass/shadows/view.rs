//! One picture of depths that a light takes, and what appears in it.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};
use nightjar_scene::Bounds;
use wgpu::TextureView;

use crate::scene::pass::{cull::Frustum, eye::Eye};

/// A figure this near a spot light is taken to be holding it.
const HOLDING_M: f32 = 0.1;
/// What is this near a lamp, and no broader than `FIXTURE_WIDTH_M`, is taken to be its post or its housing.
const FIXTURE_NEAR_M: f32 = 0.4;
const FIXTURE_WIDTH_M: f32 = 0.9;
/// A map's rows run down, and a view's y up.
const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);

/// Whose view it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Light {
    /// A spot light at this place.
    Spot(Vec3),
    /// The sun, over the whole world. Its map is kept.
    Sun { texel_m: f32 },
    /// The sun, near the eye.
    NearSun { texel_m: f32 },
    /// One face of a lamp's. Its map is kept.
    Lamp { position: Vec3, sees_figures: bool },
    /// From straight above, where cover falls from. Its map is kept.
    Sky { texel_m: f32 },
}

pub(crate) struct ShadowView {
    pub(crate) light: Light,
    pub(crate) clip_from_world: Mat4,
    pub(crate) frustum: Frustum,
    pub(crate) map: TextureView,
    pub(crate) area: Area,
}

/// The part of its map that a view is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Area {
    /// All of it.
    Whole,
    /// The view is fitted into this part. The rest is kept.
    Tile(TexelRect),
    /// The view spans the map, but only this part is out of date. The rest is kept.
    Patch(TexelRect),
}

/// A rectangle of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TexelRect {
    pub(crate) corner: UVec2,
    pub(crate) size: UVec2,
}

impl TexelRect {
    /// All of a square map but its rim, which is left empty so that all beyond it is lit.
    pub(crate) fn inside(map: &TextureView) -> Self {
        Self { corner: UVec2::ONE, size: UVec2::splat(map.texture().width().saturating_sub(2)) }
    }
}

/// What the world is like in this frame, as far as shadows go.
pub(crate) struct Casters<'a> {
    /// The part that the sun's map is to cover.
    pub(crate) world: Bounds,
    /// The part in which the ground or the props have changed.
    pub(crate) changed: Option<Bounds>,
    /// Whether a figure may be in a view.
    pub(crate) has_figure: &'a dyn Fn(&Frustum) -> bool,
}

/// Something that may cast a shadow.
#[derive(Clone, Copy)]
pub(crate) struct Caster {
    pub(crate) bounds: Bounds,
    /// Along its own axes.
    pub(crate) size_m: Vec3,
    pub(crate) is_figure: bool,
    /// Whether it is bright enough to be a lamp's bulb, which shades nothing.
    pub(crate) is_bulb: bool,
    /// Whether cover sifts through it, as through boughs.
    pub(crate) is_porous: bool,
}

impl ShadowView {
    pub(super) fn new(
        light: Light,
        clip_from_world: Mat4,
        frustum: Frustum,
        map: &TextureView,
    ) -> Self {
        Self { light, clip_from_world, frustum, map: map.clone(), area: Area::Whole }
    }

    /// The view of a light with parallel rays that brings `map` up to date, after a change within `changed`.
    pub(super) fn patch(
        light: Light,
        clip_from_world: Mat4,
        map: &TextureView,
        changed: Bounds,
    ) -> Option<Self> {
        let (side_px, inside) = (map.texture().width() as f32, TexelRect::inside(map));
        let in_map =
            |corner| (clip_from_world.transform_point3(corner).xy() * FLIP_Y + 1.0) * side_px / 2.0;
        let corners = changed.corners().map(in_map);
        let min = corners.into_iter().fold(Vec2::MAX, Vec2::min).floor() - 1.0;
        let max = corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil() + 1.0;
        let (min, max) =
            (min.max(inside.corner.as_vec2()), max.min((inside.corner + inside.size).as_vec2()));
        if min.cmpge(max).any() {
            return None;
        }
        let middle = ((min + max) / side_px - 1.0) * FLIP_Y;
        let patch_from_clip = Mat4::from_scale((side_px / (max - min)).extend(1.0))
            * Mat4::from_translation(-middle.extend(0.0));
        let frustum = Frustum::new(patch_from_clip * clip_from_world, Vec3::ZERO, f32::INFINITY);
        let area = Area::Patch(TexelRect { corner: min.as_uvec2(), size: (max - min).as_uvec2() });
        Some(Self { area, ..Self::new(light, clip_from_world, frustum, map) })
    }

    /// Whether `caster`, which is in its frustum, appears in it.
    pub(crate) fn is_shaded_by(&self, caster: &Caster) -> bool {
        let Caster { bounds, size_m, is_figure, is_bulb, is_porous } = *caster;
        match self.light {
            Light::Spot(position) => !is_figure || bounds.distance(position) > HOLDING_M,
            Light::Sun { .. } => !is_figure && !is_bulb,
            Light::NearSun { .. } => is_figure || !is_bulb,
            Light::Sky { .. } => !is_figure && !is_bulb && !is_porous,
            Light::Lamp { sees_figures, position, .. } if is_figure => {
                sees_figures && !(is_bulb && bounds.distance(position) <= FIXTURE_NEAR_M)
            }
            Light::Lamp { position, .. } => {
                let width_m = size_m.element_sum() - size_m.min_element() - size_m.max_element();
                !is_bulb
                    && (width_m > FIXTURE_WIDTH_M || bounds.distance(position) > FIXTURE_NEAR_M)
            }
        }
    }

    /// The size of pixel that picks a caster's level of detail, if its map is kept. Other maps take the
    /// level that the eye sees, so that a surface does not shade itself.
    pub(crate) fn caster_pixel_m(&self) -> Option<f32> {
        match self.light {
            Light::Spot(_) | Light::NearSun { .. } => None,
            Light::Sun { texel_m } | Light::Sky { texel_m } => Some(texel_m / 4.0),
            Light::Lamp { .. } => Some(0.0),
        }
    }

    /// The size of the detail that is worth drawing at `bounds`. That of a kept map cannot go by the eye.
    pub(crate) fn detail_m(&self, bounds: &Bounds, eye: &Eye) -> f32 {
        match self.light {
            Light::Spot(position) => eye.pixel_m(bounds.distance(position)),
            Light::Sun { texel_m } | Light::NearSun { texel_m } | Light::Sky { texel_m } => texel_m,
            Light::Lamp { .. } => 0.0,
        }
    }
}
