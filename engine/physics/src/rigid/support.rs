//! The forces that held the awake bodies up in the last step.
//!
//! The solver starts from these. Started from nothing, it never quite balances a stack, which then
//! creeps by a third of a metre a minute. Only each patch's total is kept, since its points change.

use glam::{Mat2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{BodyId, patch::ContactPatch};

/// A patch is the one of the last step if the cosine of the angle between their normals is above this,
const SAME_NORMAL: f32 = 0.95;
/// and its force acted no further than this outside it.
const SAME_PLACE_M: f32 = 0.1;
/// A point that is further off than this bears nothing.
const BEARING_M: f32 = 0.005;
/// Keeps the spreading of a force finite over points that lie in a line.
const LEAST_SPREAD_M2: f32 = 1e-5;

/// What one patch gave a body, in the last substep.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Support {
    pub body: BodyId,
    /// The later of the two, if both are bodies.
    pub other: Option<BodyId>,
    /// The impulse along the normal.
    pub push: Vec3,
    /// Where that acted, from the body's centre of mass.
    pub arm: Vec3,
    /// The impulse of friction.
    pub grip: Vec3,
    /// The angular impulse of friction, about the normal.
    pub twist: f32,
}

impl Support {
    /// The one of `supports` that `patch` gave a body whose centre of mass is `center`.
    pub(super) fn of<'a>(
        patch: &ContactPatch,
        center: Vec3,
        supports: &'a [Self],
    ) -> Option<&'a Self> {
        let points = || patch.touches().iter().map(|it| it.point - center);
        let middle = points().sum::<Vec3>() / patch.touches().len() as f32;
        let reach_m =
            points().map(|point| point.distance(middle)).fold(0.0, f32::max) + SAME_PLACE_M;
        let alike = supports.iter().filter(|it| {
            it.push.dot(patch.normal) > SAME_NORMAL * it.push.length()
                && it.arm.distance(middle) < reach_m
        });
        alike.min_by(|a, b| a.arm.distance(middle).total_cmp(&b.arm.distance(middle)))
    }

    /// Its push, shared among the points of `patch` so that it acts where it did. The shares vary
    /// evenly across the patch, as those of springs would.
    pub(super) fn shares(&self, patch: &ContactPatch, center: Vec3) -> [f32; 4] {
        let (along, across) = patch.normal.any_orthonormal_pair();
        let flat = |point: Vec3| {
            let offset = point - center - self.arm;
            Vec2::new(offset.dot(along), offset.dot(across))
        };
        let points = patch.touches().iter().enumerate().filter(|(_, it)| it.gap_m < BEARING_M);
        let mut bearing: Vec<_> = points.map(|(index, it)| (index, flat(it.point))).collect();
        let mut shares = [0.0; 4];
        while !bearing.is_empty() {
            let even = 1.0 / bearing.len() as f32;
            let middle = bearing.iter().map(|(_, point)| *point).sum::<Vec2>() * even;
            let outer = |way: Vec2| Mat2::from_cols(way * way.x, way * way.y);
            let spread: Mat2 = bearing.iter().map(|(_, point)| outer(*point - middle)).sum();
            let least = LEAST_SPREAD_M2 * (1.0 + spread.x_axis.x + spread.y_axis.y);
            let slope = (spread + Mat2::IDENTITY * least).inverse() * -middle;
            let share = |point: Vec2| even + slope.dot(point - middle);
            let lightest = (0..bearing.len())
                .min_by(|&a, &b| share(bearing[a].1).total_cmp(&share(bearing[b].1)));
            // A contact cannot pull.
            if let Some(lightest) = lightest.filter(|&it| share(bearing[it].1) < 0.0) {
                bearing.remove(lightest);
                continue;
            }
            for (index, point) in bearing.drain(..) {
                shares[index] = share(point) * self.push.length();
            }
        }
        shares
    }
}
