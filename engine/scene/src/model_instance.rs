//! A model file at its place in a picture.

use std::sync::Arc;

use glam::Vec3;
use nightjar_core::Color;

use crate::{AssetPath, Bounds, ClipTime, ModelFile, Placement, TriangleMesh};

/// One copy of a glTF model. Copies of one file are drawn together.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelInstance {
    /// The file.
    pub path: AssetPath,
    /// Where its origin is, how it is turned, and its scale, which is above zero.
    pub placement: Placement,
    /// The triangles that the rules have for it. They are drawn in grey if the file has others,
    /// as it may under a replay from someone else's project.
    pub shape: Option<Arc<TriangleMesh>>,
    /// Scales it to this height at rest, with its lowest point at its origin, before it is placed.
    pub height_m: Option<f32>,
    /// The clips that pose it. With none, it is at rest.
    pub pose: Vec<ClipTime>,
    /// Multiplies its colours.
    pub tint: Color,
    /// Light of its own, in its colours: 0.1 reads in the dark.
    pub glow: f32,
    /// Whether the environment's [cover](crate::Environment::cover) lies on it.
    pub takes_cover: bool,
    /// What is above this height is left out, as in an editor's cutaway.
    pub cut_at_m: Option<f32>,
    /// Tints it, as an editor does with its selection.
    pub selected: bool,
}

impl ModelInstance {
    /// The model at `path` from the game's folder, at rest and in its own colours.
    pub fn new(path: &str, placement: Placement) -> Self {
        Self {
            path: AssetPath::new(path),
            placement,
            shape: None,
            height_m: None,
            pose: Vec::new(),
            tint: Color::WHITE,
            glow: 0.0,
            takes_cover: false,
            cut_at_m: None,
            selected: false,
        }
    }

    /// The model that the rules have read from `path` as `file`, about its own origin.
    pub fn of_file(path: &str, file: &ModelFile) -> Self {
        Self { shape: Some(file.shape.clone()), ..Self::new(path, Placement::ORIGIN) }
    }

    /// Where the triangles of its file go, given the box that holds them at rest.
    pub fn placement_for(&self, rest: &Bounds) -> Placement {
        let Some(height_m) = self.height_m else { return self.placement };
        let scale = self.placement.scale * height_m / (rest.max.y - rest.min.y).max(1e-6);
        let foot = self.placement.foot - self.placement.rotation * (Vec3::Y * rest.min.y * scale);
        Placement { foot, scale, ..self.placement }
    }

    /// This model as a part of something that stands at `placement`.
    pub fn placed(&self, placement: &Placement) -> Self {
        let own = &self.placement;
        let placement = Placement {
            foot: placement.world_from_model(own.foot),
            rotation: placement.rotation * own.rotation,
            scale: placement.scale * own.scale,
            ..*placement
        };
        Self { placement, ..self.clone() }
    }
}
