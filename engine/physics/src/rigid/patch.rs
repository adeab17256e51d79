//! Contact points, gathered into the patches of at most four that rapier's solver takes.
//!
//! Rapier would do this itself, but it keeps only one point of a face that has yet to land, and
//! its merging of patches drops the [forces that we carry over](super::support).

use glam::Vec3;

/// Points share a normal if the cosine of the angle between theirs is above this.
const SAME_SLOPE: f32 = 0.985;
/// A point that is this much further off than the nearest counts for half as much.
const SLACK_M: f32 = 0.01;
/// The deepest point is always kept if it is this much deeper than the others that are.
const PROUD_M: f32 = 0.002;
/// Points that are nearer each other than this add nothing.
const APART_M: f32 = 0.002;

/// A point of a body that is on, in or just off something.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub point: Vec3,
    /// Toward the body.
    pub normal: Vec3,
    /// It is negative inside.
    pub gap_m: f32,
}

/// One to four points with one normal.
pub(super) struct ContactPatch {
    pub normal: Vec3,
    touches: [Touch; 4],
    count: usize,
}

impl ContactPatch {
    pub(super) fn touches(&self) -> &[Touch] {
        &self.touches[..self.count]
    }

    /// The few of `touches` that hold the body most widely. The first of them is the deepest.
    fn widest(touches: &[Touch]) -> Self {
        let deepest = touches[0];
        let mut patch = Self { normal: deepest.normal, touches: [deepest; 4], count: 0 };
        let middle = touches.iter().map(|it| it.point).sum::<Vec3>() / touches.len() as f32;
        if let Some(first) = patch.keep_furthest(touches, |point| point.distance(middle))
            && let Some(second) = patch.keep_furthest(touches, |point| point.distance(first))
        {
            let side = (second - first).cross(patch.normal).normalize_or_zero();
            for side in [side, -side] {
                patch.keep_furthest(touches, |point| (point - first).dot(side));
            }
        }
        if patch.touches().iter().all(|it| deepest.gap_m < it.gap_m - PROUD_M) {
            patch.touches[..patch.count].sort_by(|a, b| a.gap_m.total_cmp(&b.gap_m));
            patch.count = patch.count.min(3) + 1;
            patch.touches[patch.count - 1] = deepest;
        }
        patch
    }

    fn keep_furthest(
        &mut self,
        touches: &[Touch],
        distance_m: impl Fn(Vec3) -> f32,
    ) -> Option<Vec3> {
        let apart = touches.iter().map(|it| (distance_m(it.point), it)).filter(|it| it.0 > APART_M);
        let worths = apart
            .map(|(distance_m, it)| (distance_m / (SLACK_M + it.gap_m - touches[0].gap_m), it));
        let (_, furthest) = worths.max_by(|a, b| a.0.total_cmp(&b.0))?;
        self.touches[self.count] = *furthest;
        self.count += 1;
        Some(furthest.point)
    }
}

/// Groups `touches` by their normals, which leaves them in another order.
pub(super) fn patches(mut touches: &mut [Touch]) -> impl Iterator<Item = ContactPatch> {
    std::iter::from_fn(move || {
        let deepest =
            (0..touches.len()).min_by(|&a, &b| touches[a].gap_m.total_cmp(&touches[b].gap_m))?;
        touches.swap(0, deepest);
        let mut alike = 1;
        for index in 1..touches.len() {
            if touches[index].normal.dot(touches[0].normal) > SAME_SLOPE {
                touches.swap(alike, index);
                alike += 1;
            }
        }
        Some(ContactPatch::widest(touches.split_off_mut(..alike)?))
    })
}
