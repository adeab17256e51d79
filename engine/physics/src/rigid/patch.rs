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
pub(super) struct Patch {
    pub normal: Vec3,
    pub touches: Vec<Touch>,
}

/// Groups `touches` by their normals, and keeps the few of each group that hold the body most widely.
pub(super) fn patches(mut touches: Vec<Touch>) -> Vec<Patch> {
    touches.sort_by(|a, b| a.gap_m.total_cmp(&b.gap_m));
    let mut patches = Vec::new();
    while let Some(normal) = touches.first().map(|it| it.normal) {
        let mut alike = vec![touches.remove(0)];
        alike.extend(touches.extract_if(.., |it| it.normal.dot(normal) > SAME_SLOPE));
        patches.push(Patch { normal, touches: widest(&alike, normal) });
    }
    patches
}

/// `touches` are deepest first.
fn widest(touches: &[Touch], normal: Vec3) -> Vec<Touch> {
    let deepest = touches[0];
    let furthest = |distance_m: &dyn Fn(Vec3) -> f32| {
        let worth =
            |it: &Touch| distance_m(it.point) / (1.0 + (it.gap_m - deepest.gap_m) / SLACK_M);
        let apart = touches.iter().filter(|it| distance_m(it.point) > APART_M);
        apart.map(|it| (worth(it), it)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| *it)
    };
    let middle = touches.iter().map(|it| it.point).sum::<Vec3>() / touches.len() as f32;
    let Some(first) = furthest(&|point| point.distance(middle)) else { return vec![deepest] };
    let mut kept = vec![first];
    if let Some(second) = furthest(&|point| point.distance(first.point)) {
        let side = (second.point - first.point).cross(normal).normalize_or_zero();
        kept.push(second);
        kept.extend(
            [side, -side]
                .into_iter()
                .filter_map(|side| furthest(&|point| (point - first.point).dot(side))),
        );
    }
    kept.sort_by(|a, b| a.gap_m.total_cmp(&b.gap_m));
    if deepest.gap_m < kept[0].gap_m - PROUD_M {
        kept.truncate(3);
        kept.insert(0, deepest);
    }
    kept
}
