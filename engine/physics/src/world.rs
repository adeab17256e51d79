//! The static world: a terrain and the colliders on it.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_scene::{Bounds, Ray};

use crate::{
    Capsule, Collider, Hit, Terrain,
    grid::Grid,
    nearby::{Nearby, SKIN_M},
};

/// The tallest stack of separate colliders that a character is lifted through, one at a time.
const MAX_LIFTS: usize = 64;

/// Everything that does not move. Characters stay over its terrain.
#[derive(Debug)]
pub struct CollisionWorld {
    terrain: Arc<Terrain>,
    colliders: Vec<Collider>,
    bounds: Vec<Bounds>,
    grid: Grid,
    extent: Bounds,
}

impl CollisionWorld {
    /// A space whose answers depend on these alone, never on an earlier space.
    pub fn new(terrain: Arc<Terrain>, colliders: Vec<Collider>) -> Self {
        let bounds: Vec<Bounds> = colliders.iter().map(Collider::bounds).collect();
        let extent = bounds.iter().copied().fold(terrain.bounds(), Bounds::union);
        let grid = Grid::new(terrain.size_m(), &bounds);
        Self { terrain, colliders, bounds, grid, extent }
    }

    /// The ground.
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// The colliders, as they were given.
    pub fn colliders(&self) -> &[Collider] {
        &self.colliders
    }

    /// The first thing that a ray meets.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        self.cast_among(ray, |_| true)
    }

    /// The first thing that a ray meets, of the ground and the colliders whose tag `counts`.
    pub fn cast_among(&self, ray: Ray, counts: impl Fn(u32) -> bool) -> Option<Hit> {
        let collider = self.cast_at_colliders(ray, counts);
        let length_m = collider.as_ref().map_or(ray.length_m, |hit| hit.distance_m);
        self.terrain.cast(Ray { length_m, ..ray }).or(collider)
    }

    fn cast_at_colliders(&self, mut ray: Ray, counts: impl Fn(u32) -> bool) -> Option<Hit> {
        let (enters_m, leaves_m) = self.extent.grown(Vec3::ONE).span(ray)?;
        let mut nearest = None;
        // Piece by piece, so that a long ray looks only at the cells along it, and stops early.
        let piece_m = self.grid.cell_m();
        for piece in 0..=((leaves_m - enters_m) / piece_m) as u32 {
            let from_m = enters_m + piece as f32 * piece_m;
            if from_m > ray.length_m {
                break;
            }
            let (from, to) = (ray.at(from_m), ray.at(ray.length_m.min(from_m + piece_m)));
            let around = Bounds { min: from.min(to), max: from.max(to) };
            self.grid.near(&around, |index| {
                let collider = &self.colliders[index];
                if self.bounds[index].meets(&around)
                    && counts(collider.tag)
                    && let Some(hit) = collider.cast(ray)
                {
                    ray.length_m = hit.distance_m;
                    nearest = Some(hit);
                }
            });
        }
        nearest
    }

    /// Whether nothing lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let ray = Ray::between(from, to);
        self.cast_at_colliders(ray, |_| true).is_none() && self.terrain.cast(ray).is_none()
    }

    /// The tag of a collider that a character here would be inside, by more than a touch.
    pub fn covering(&self, capsule: Capsule, feet: Vec3) -> Option<u32> {
        let nearby = self.nearby(capsule, feet, Vec3::ZERO);
        nearby.deepest(feet).filter(|overlap| overlap.is_deep()).map(|overlap| overlap.collider.tag)
    }

    /// The place at or above `feet` where a character is clear of the ground and of every collider.
    pub fn freed(&self, capsule: Capsule, feet: Vec3) -> Vec3 {
        let mut feet = self.fenced(capsule, feet);
        for _ in 0..MAX_LIFTS {
            feet.y = feet.y.max(self.terrain.height_m(feet.xz()));
            let nearby = self.nearby(capsule, feet, Vec3::ZERO);
            match nearby.deepest(feet) {
                None => break,
                Some(overlap) if overlap.is_deep() => feet.y = nearby.perch(overlap.collider, feet),
                Some(overlap) => feet = self.fenced(capsule, feet + overlap.way_out),
            }
        }
        feet.with_y(feet.y.max(self.terrain.height_m(feet.xz())))
    }

    /// The nearest place at which a character is wholly over the terrain.
    pub fn fenced(&self, capsule: Capsule, feet: Vec3) -> Vec3 {
        let reach = (self.terrain.size_m() / 2.0 - capsule.radius_m - 4.0 * SKIN_M).max(Vec2::ZERO);
        Vec3::new(feet.x.clamp(-reach.x, reach.x), feet.y, feet.z.clamp(-reach.y, reach.y))
    }

    /// The colliders that may meet `around`, in the order given. Each costs a shape at every step.
    pub fn colliders_near(&self, around: &Bounds) -> impl Iterator<Item = &Collider> + use<'_> {
        let mut found = Vec::new();
        self.grid.near(around, |index| {
            if self.bounds[index].meets(around) && self.colliders[index].may_meet(around) {
                found.push(index);
            }
        });
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| &self.colliders[index])
    }

    /// The colliders that a character could touch by moving up to `reach` either way.
    pub(crate) fn nearby(&self, capsule: Capsule, feet: Vec3, reach: Vec3) -> Nearby<'_> {
        let around = capsule.bounds(feet).grown(reach + 2.0 * SKIN_M);
        let colliders = self.colliders_near(&around).map(|collider| (collider, collider.shape()));
        Nearby { capsule, colliders: colliders.collect() }
    }
}
