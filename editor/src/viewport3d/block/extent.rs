//! A block as three stretches, one along each of its axes. Pulling a face and cutting a hole both
//! only change those.

use glam::{DQuat, DVec3, EulerRot};
use nightjar_scene::{Part, Primitive};

use crate::tidy;

/// Lengths that differ by less than this are the same. Files hold millimetres.
pub(super) const HAIR_M: f64 = 0.004;

/// From one distance along a direction to a greater one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub(super) fn between(a: f64, b: f64) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    pub(super) fn length(self) -> f64 {
        self.high - self.low
    }

    pub(super) fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    /// What it has in common with `other`, if that is more than a touch.
    pub(super) fn overlap(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.max(other.low), high: self.high.min(other.high) })
            .filter(|it| it.length() > HAIR_M)
    }

    pub(super) fn holds(self, other: Self) -> bool {
        self.low - HAIR_M <= other.low && other.high <= self.high + HAIR_M
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// A box along three directions that are square to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extent {
    pub axes: [DVec3; 3],
    pub spans: [Span; 3],
}

impl Extent {
    /// The box along `axes` that holds `block`.
    pub(super) fn of(block: &Part, axes: [DVec3; 3]) -> Self {
        Self { axes, spans: axes.map(|axis| span(block, axis)) }
    }

    pub(super) fn center(&self) -> DVec3 {
        self.point(self.spans.map(Span::middle))
    }

    pub(super) fn point(&self, along: [f64; 3]) -> DVec3 {
        (0..3).map(|axis| self.axes[axis] * along[axis]).sum()
    }

    pub(super) fn with(mut self, axis: usize, span: Span) -> Self {
        self.spans[axis] = span;
        self
    }

    /// Whether the faces of `block` lie along its own.
    pub(super) fn is_square_to(&self, block: &Part) -> bool {
        self.axes.iter().all(|&axis| axis_along(block, axis).is_some())
    }

    /// `block`, turned as it is, made to fill this box.
    pub(super) fn filled_by(&self, block: &Part) -> Part {
        let mut block = Part {
            at_m: self.center().to_array().map(|it| tidy(it).clamp(Part::AT_M.0, Part::AT_M.1)),
            ..*block
        };
        for (axis, span) in self.axes.into_iter().zip(self.spans) {
            if let Some(own) = axis_along(&block, axis) {
                block.size_m[own] = tidy(span.length()).clamp(Part::SIZE_M.0, Part::SIZE_M.1);
            }
        }
        block
    }

    /// What is left of `block` round a hole of this size through its third axis: up to four boxes, of
    /// which the two beside the hole are whole along the second axis. `None` if the hole does not
    /// go through it.
    pub(super) fn cut(&self, block: &Part) -> Option<Vec<Part>> {
        let whole = Self::of(block, self.axes);
        let [across, up] =
            [whole.spans[0].overlap(self.spans[0])?, whole.spans[1].overlap(self.spans[1])?];
        let is_cut = block.shape == Primitive::Box
            && self.is_square_to(block)
            && self.spans[2].holds(whole.spans[2]);
        let beside = |extent: Self, axis: usize, hole: Span| {
            let Span { low, high } = extent.spans[axis];
            [Span { low, high: hole.low }, Span { low: hole.high, high }]
                .map(|span| extent.with(axis, span))
        };
        let pieces =
            beside(whole, 0, across).into_iter().chain(beside(whole.with(0, across), 1, up));
        let pieces = pieces.filter(|piece| piece.spans.iter().all(|span| span.length() > HAIR_M));
        is_cut.then(|| pieces.map(|piece| piece.filled_by(block)).collect())
    }
}

/// The directions of a block's own x, y and z.
pub(super) fn axes(block: &Part) -> [DVec3; 3] {
    let [x, y, z] = block.turn_deg.map(f64::to_radians);
    let rotation = DQuat::from_euler(EulerRot::YXZ, y, x, z);
    DVec3::AXES.map(|axis| rotation * axis)
}

pub(super) fn axis_along(block: &Part, direction: DVec3) -> Option<usize> {
    axes(block).iter().position(|axis| axis.dot(direction).abs() > 0.99999)
}

/// How far the box round `block` reaches along `direction`.
pub(super) fn span(block: &Part, direction: DVec3) -> Span {
    let own = axes(block).into_iter().zip(block.size_m);
    let half_m = own.map(|(axis, size_m)| axis.dot(direction).abs() * size_m / 2.0).sum::<f64>();
    let middle_m = DVec3::from(block.at_m).dot(direction);
    Span { low: middle_m - half_m, high: middle_m + half_m }
}

/// The nearest step to a distance along `direction`. Along the world's axes the steps are its grid's,
/// and along any other they are counted from `edge_m`.
pub(super) fn snap(along_m: f64, direction: DVec3, edge_m: f64, step_m: f64) -> f64 {
    let from_m = if direction.abs().max_element() > 0.99999 { 0.0 } else { edge_m };
    from_m + ((along_m - from_m) / step_m).round() * step_m
}
