//! The static world: a terrain and the colliders on it.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use nightjar_scene::{Bounds, Ray};

use crate::{
    Capsule, Collider, Hit, MeshCollider, Terrain,
    grid::Grid,
    nearby::{Nearby, Obstacle, SKIN_M},
};

/// Everything that does not move. Characters stay over its terrain.
#[derive(Debug)]
pub struct CollisionWorld {
    terrain: Arc<Terrain>,
    colliders: Vec<Collider>,
    meshes: Vec<MeshCollider>,
    /// Those of the colliders, and then of the meshes.
    bounds: Vec<Bounds>,
    grid: Grid,
    extent: Bounds,
}

impl CollisionWorld {
    /// A space whose answers depend on these alone, never on an earlier space.
    pub fn new(terrain: Arc<Terrain>, colliders: Vec<Collider>) -> Self {
        Self::with_meshes(terrain, colliders, Vec::new())
    }

    /// One that has models as well.
    pub fn with_meshes(
        terrain: Arc<Terrain>,
        colliders: Vec<Collider>,
        meshes: Vec<MeshCollider>,
    ) -> Self {
        let bounds = colliders.iter().map(Collider::bounds);
        let bounds: Vec<Bounds> = bounds.chain(meshes.iter().map(MeshCollider::bounds)).collect();
        let extent = bounds.iter().copied().fold(terrain.bounds(), Bounds::union);
        let grid = Grid::new(terrain.size_m(), &bounds);
        Self { terrain, colliders, meshes, bounds, grid, extent }
    }

    /// The ground.
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// The colliders, as they were given.
    pub fn colliders(&self) -> &[Collider] {
        &self.colliders
    }

    /// The meshes, as they were given.
    pub fn meshes(&self) -> &[MeshCollider] {
        &self.meshes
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
                // A mesh may reach over many pieces, and is asked about each one alone.
                let in_piece = Ray { length_m: ray.length_m.min(from_m + 1.01 * piece_m), ..ray };
                let cast = || match self.mesh_at(index) {
                    Some(mesh) => counts(mesh.tag).then(|| mesh.cast(in_piece))?,
                    None => counts(self.colliders[index].tag)
                        .then(|| self.colliders[index].cast(ray))?,
                };
                if self.bounds[index].meets(&around)
                    && let Some(hit) = cast()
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

    /// The nearest place at which a character is wholly over the terrain.
    pub fn fenced(&self, capsule: Capsule, feet: Vec3) -> Vec3 {
        let reach = (self.terrain.size_m() / 2.0 - capsule.radius_m - 4.0 * SKIN_M).max(Vec2::ZERO);
        Vec3::new(feet.x.clamp(-reach.x, reach.x), feet.y, feet.z.clamp(-reach.y, reach.y))
    }

    /// The colliders that may meet `around`, in the order given. Each costs a shape at every step.
    pub fn colliders_near(&self, around: &Bounds) -> impl Iterator<Item = &Collider> + use<'_> {
        self.collider_indices_near(around).into_iter().map(|index| &self.colliders[index])
    }

    /// The meshes that may meet `around`, in the order given.
    pub fn meshes_near(&self, around: &Bounds) -> impl Iterator<Item = &MeshCollider> + use<'_> {
        self.mesh_indices_near(around).map(|index| &self.meshes[index])
    }

    pub(crate) fn collider_indices_near(&self, around: &Bounds) -> Vec<usize> {
        self.near(around, |index| self.colliders.get(index).is_some_and(|it| it.may_meet(around)))
    }

    pub(crate) fn mesh_indices_near(&self, around: &Bounds) -> impl Iterator<Item = usize> + use<> {
        let first = self.colliders.len();
        let found = if self.meshes.is_empty() {
            Vec::new()
        } else {
            self.near(around, |index| index >= first)
        };
        found.into_iter().map(move |index| index - first)
    }

    /// Whether `other` has the same ground and the same solids in `around`, whatever their tags.
    pub(crate) fn is_like_within(&self, other: &Self, around: &Bounds) -> bool {
        let untagged = |collider: &Collider| Collider { tag: 0, ..*collider };
        let [meshes, others] = [self, other].map(|it| Vec::from_iter(it.meshes_near(around)));
        (Arc::ptr_eq(&self.terrain, &other.terrain)
            || self.terrain.is_like_under(&other.terrain, around))
            && self
                .colliders_near(around)
                .map(untagged)
                .eq(other.colliders_near(around).map(untagged))
            && meshes.len() == others.len()
            && meshes.iter().zip(others).all(|(mesh, other)| mesh.is_like(other))
    }

    /// The box that holds the ground and every solid.
    pub(crate) fn extent(&self) -> Bounds {
        self.extent
    }

    /// The indices of the boxes that meet `around`, of those that `count`.
    fn near(&self, around: &Bounds, counts: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut found = Vec::new();
        self.grid.near(around, |index| {
            if self.bounds[index].meets(around) && counts(index) {
                found.push(index);
            }
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    fn mesh_at(&self, index: usize) -> Option<&MeshCollider> {
        self.meshes.get(index.checked_sub(self.colliders.len())?)
    }

    /// What a character could touch by moving up to `reach` either way.
    pub(crate) fn nearby(&self, capsule: Capsule, feet: Vec3, reach: Vec3) -> Nearby<'_> {
        let around = capsule.bounds(feet).grown(reach + 2.0 * SKIN_M);
        let colliders = self.colliders_near(&around).map(Obstacle::of).collect();
        Nearby { capsule, colliders, meshes: self.meshes_near(&around).collect() }
    }
}
