//! The shadows of the nearest lamps.
//!
//! Each has a layer with the six faces of a cube on it. A face is kept from frame to frame, and drawn
//! again only if something in it changes, so many lamps cost little more than a few.

use glam::{
    UVec2, Vec3,
    camera::rh::{proj::directx, view::look_to_mat4},
};
use nightjar_scene::Bounds;

use super::{
    layers::DepthLayers,
    view::{Area, Casters, Light, ShadowView, TexelRect},
};
use crate::{Gpu, PointLight, scene::pass::cull::Frustum};

/// How many lamps cast shadows, and how many of those cast the figures'.
const MAX_LAMPS: usize = 24;
const MAX_WITH_FIGURES: usize = 4;
/// As in lighting.wgsl.
const NEAR_M: f32 = 0.02;
/// The texels round a face that only its filter reads.
const BORDER_PX: f32 = 3.0;

pub(crate) struct LampShadows {
    pub(crate) maps: DepthLayers,
    face_px: u32,
    /// What each layer shows.
    kept: Vec<Option<CachedLamp>>,
}

#[derive(Clone, Copy)]
struct CachedLamp {
    position: Vec3,
    range_m: f32,
    /// For each face.
    has_figures: [bool; 6],
}

impl CachedLamp {
    fn is_of(&self, lamp: &PointLight) -> bool {
        (self.position, self.range_m) == (lamp.position, lamp.range_m)
    }

    fn reaches(&self, bounds: &Bounds) -> bool {
        bounds.distance(self.position) < self.range_m
    }
}

impl LampShadows {
    /// With room for `lamps`, which may be none.
    pub(super) fn new(gpu: &Gpu, face_px: u32, lamps: usize) -> Self {
        let layers = if lamps == 0 { 0 } else { lamps.next_multiple_of(4).min(MAX_LAMPS) };
        let size_px = if lamps == 0 { UVec2::ONE } else { UVec2::new(3, 2) * face_px };
        Self { maps: DepthLayers::new(gpu, size_px, layers), face_px, kept: vec![None; layers] }
    }

    pub(super) fn has_room_for(&self, lamps: usize) -> bool {
        self.kept.len() >= lamps.min(MAX_LAMPS)
    }

    /// The share of a face's side that a quarter turn covers.
    pub(super) fn face_share(&self) -> f32 {
        (1.0 - 2.0 * BORDER_PX / self.face_px as f32).max(0.5)
    }

    /// The size of a texel one metre from its lamp.
    pub(super) fn texel_per_m(&self) -> f32 {
        2.0 / (self.face_share() * self.face_px as f32)
    }

    /// Returns the layers of the first of `lamps`, which are in order of distance.
    pub(super) fn aim(
        &mut self,
        lamps: &[PointLight],
        casters: &Casters<'_>,
        views: &mut Vec<ShadowView>,
    ) -> Vec<usize> {
        let lamps = &lamps[..lamps.len().min(self.kept.len())];
        for kept in &mut self.kept {
            kept.take_if(|kept| casters.changed.is_some_and(|changed| kept.reaches(&changed)));
        }
        let mut layers = Vec::new();
        for (nth, lamp) in lamps.iter().enumerate() {
            let find =
                |is_it: &dyn Fn(&Option<CachedLamp>) -> bool| self.kept.iter().position(is_it);
            let known = find(&|kept| kept.is_some_and(|kept| kept.is_of(lamp)));
            let spare =
                || find(&|kept| kept.is_some_and(|kept| !lamps.iter().any(|it| kept.is_of(it))));
            let layer = known.or_else(|| find(&Option::is_none)).or_else(spare);
            let layer = layer.expect("there are as many layers as lamps");
            let before = known.and(self.kept[layer]);
            let (sees_figures, mut has_figures) = (nth < MAX_WITH_FIGURES, [false; 6]);
            if sees_figures || before.is_none_or(|it| it.has_figures.contains(&true)) {
                for (face, view) in self.faces(lamp, sees_figures, layer).enumerate() {
                    has_figures[face] = sees_figures && (casters.has_figure)(&view.frustum);
                    if has_figures[face] || before.is_none_or(|it| it.has_figures[face]) {
                        views.push(view);
                    }
                }
            }
            let PointLight { position, range_m, .. } = *lamp;
            self.kept[layer] = Some(CachedLamp { position, range_m, has_figures });
            layers.push(layer);
        }
        layers
    }

    /// They lie as `lamp_reaching` in lighting.wgsl finds them.
    fn faces(
        &self,
        lamp: &PointLight,
        sees_figures: bool,
        layer: usize,
    ) -> impl Iterator<Item = ShadowView> {
        let PointLight { position, range_m, .. } = *lamp;
        let fov_rad = 2.0 * self.face_share().recip().atan();
        let clip_from_view = directx::perspective_infinite_reverse(fov_rad, 1.0, NEAR_M);
        (0..6).map(move |face: u32| {
            let (axis, side) = (face as usize % 3, if face < 3 { 1.0 } else { -1.0 });
            let (forward, down) = (Vec3::AXES[axis] * side, Vec3::AXES[(axis + 2) % 3] * side);
            let clip_from_world = clip_from_view * look_to_mat4(position, forward, -down);
            let frustum = Frustum::new(clip_from_world, position, range_m);
            let light = Light::Lamp { position, sees_figures };
            let size = UVec2::splat(self.face_px);
            ShadowView {
                area: Area::Tile(TexelRect { corner: UVec2::new(face % 3, face / 3) * size, size }),
                ..ShadowView::new(light, clip_from_world, frustum, &self.maps.layers[layer])
            }
        })
    }
}
