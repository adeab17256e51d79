//! Pushing and pulling a face, of one block or of several that stand together.

use egui::Pos2;
use glam::DVec3;
use nightjar_scene::{ObjectRef, Part};

use super::{
    blocks_of,
    extent::{self, Extent, HAIR_M, Span},
    replace,
};
use crate::{Documents, ViewportCamera, viewport3d::EditableMap};

/// In a group, what lies this near the pulled side goes with it: a room's wall, or its ceiling.
const CARRIED_M: f64 = 0.55;
const THINNEST_M: f64 = 0.05;

/// One face of some blocks, as they were when a drag of it began.
#[derive(Clone, Debug)]
pub struct Pull {
    blocks: Vec<(ObjectRef, Part)>,
    /// The box round them all. Its first axis points out of the face.
    whole: Extent,
}

impl Pull {
    /// The side of these blocks that faces most nearly along `outward`. They are taken to be turned as the last is.
    pub fn begin(map: &EditableMap, objects: &[ObjectRef], outward: DVec3) -> Option<Self> {
        let blocks = blocks_of(map, objects);
        let mut axes = extent::axes(&blocks.last()?.1);
        axes.sort_by(|a, b| b.dot(outward).abs().total_cmp(&a.dot(outward).abs()));
        axes[0] *= axes[0].dot(outward).signum();
        let spans =
            |axis| blocks.iter().map(|(_, block)| extent::span(block, axis)).reduce(Span::union);
        let whole = Extent { axes, spans: [spans(axes[0])?, spans(axes[1])?, spans(axes[2])?] };
        Some(Self { blocks, whole })
    }

    /// The six sides of these blocks.
    pub(super) fn sides(map: &EditableMap, objects: &[ObjectRef]) -> Vec<Self> {
        let axes = blocks_of(map, objects).last().map(|(_, block)| extent::axes(block));
        let outwards = axes.into_iter().flatten().flat_map(|axis| [axis, -axis]);
        outwards.filter_map(|outward| Self::begin(map, objects, outward)).collect()
    }

    pub(super) fn outward(&self) -> DVec3 {
        self.whole.axes[0]
    }

    /// Where its handle is drawn, unless it points too nearly at the camera to be dragged.
    pub(super) fn handle(&self, view: ViewportCamera) -> Option<Pos2> {
        let is_end_on =
            view.sight(self.middle().as_vec3()).dot(self.outward().as_vec3()).abs() > 0.97;
        view.to_screen(self.middle().as_vec3()).filter(|_| !is_end_on)
    }

    pub(super) fn middle(&self) -> DVec3 {
        self.whole.center() + self.outward() * self.whole.spans[0].length() / 2.0
    }

    /// How far the face goes for a drag of `by_m`: to the nearest step, and never through the other side.
    pub(super) fn snapped(&self, by_m: f64, step_m: f64) -> f64 {
        let Span { low, high } = self.whole.spans[0];
        let least_m = (self.carried_m() + THINNEST_M).max(step_m.min(high - low));
        extent::snap(high + by_m, self.outward(), low, step_m)
            .clamp(low + least_m, low + Part::SIZE_M.1.max(high - low))
            - high
    }

    /// The size that they then have along the pull.
    pub(super) fn length_m(&self, by_m: f64) -> f64 {
        self.whole.spans[0].length() + by_m
    }

    /// Moves the face outward by `by_m` from where it was.
    pub fn apply(&self, documents: &mut Documents, map: &EditableMap, by_m: f64) {
        let line_m = self.whole.spans[0].high - self.carried_m() - HAIR_M;
        let moved = |along_m: f64| if along_m >= line_m { along_m + by_m } else { along_m };
        let pulled = |(object, block): &(ObjectRef, Part)| {
            let own = Extent::of(block, self.whole.axes);
            let Span { low, high } = own.spans[0];
            let span = if extent::axis_along(block, self.outward()).is_some() {
                Span {
                    low: moved(low),
                    high: moved(high).max(moved(low) + THINNEST_M.min(high - low)),
                }
            } else {
                let by_m = moved(low.midpoint(high)) - low.midpoint(high);
                Span { low: low + by_m, high: high + by_m }
            };
            (
                *object,
                if span == own.spans[0] { *block } else { own.with(0, span).filled_by(block) },
            )
        };
        replace(documents, map, "Move a face", self.blocks.iter().map(pulled));
    }

    fn carried_m(&self) -> f64 {
        if self.blocks.len() > 1 { CARRIED_M.min(self.whole.spans[0].length() / 3.0) } else { 0.0 }
    }
}
