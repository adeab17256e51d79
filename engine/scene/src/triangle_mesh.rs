//! Bare triangles: what is collided with, pointed at and painted on.

use std::{cell::Cell, fmt, sync::OnceLock};

use glam::Vec3;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Bounds, BoundsTree, Ray};

/// A ray hits this far outside a triangle, as a share of it, so that none slips between two.
const SEAM: f32 = 1e-5;
/// The tree's boxes grow by this share of the mesh's reach, so that rounding lets no ray past a flat one.
const MARGIN: f32 = 1e-5;

/// Triangles with no material. Both of their sides are solid.
pub struct TriangleMesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    bounds: Bounds,
    fingerprint: u64,
    /// Built for the first question, since most of a project's models are on no map.
    tree: OnceLock<BoundsTree>,
}

/// Where a ray passes through a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// How far along the ray, in lengths of its direction.
    pub distance_m: f32,
    /// The way that the triangle's front faces. It has any length.
    pub front: Vec3,
}

impl TriangleMesh {
    /// The triangles whose corners are these `vertices`, anticlockwise as seen from the front.
    ///
    /// # Panics
    /// If an index is past the vertices.
    pub fn new(mut vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        // Adding zero turns -0 into 0, so that equal meshes have equal bytes.
        vertices.iter_mut().for_each(|vertex| *vertex += Vec3::ZERO);
        let corners = triangles.as_flattened().iter().map(|&index| vertices[index as usize]);
        let bounds = Bounds::of_points(corners).unwrap_or_default();
        let seed = xxh3_64(bytemuck::cast_slice(&vertices));
        let fingerprint = xxh3_64_with_seed(bytemuck::cast_slice(&triangles), seed);
        Self { vertices, triangles, bounds, fingerprint, tree: OnceLock::new() }
    }

    /// The corners, as they were given.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// The indices of each triangle's corners.
    pub fn indices(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Each triangle's corners.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        (0..self.triangles.len() as u32).map(|index| self.triangle(index))
    }

    /// The box that holds them.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The bytes of memory that it holds.
    pub fn weight(&self) -> usize {
        size_of_val(&*self.vertices) + size_of_val(&*self.triangles)
    }

    /// Visits the triangles in the boxes that `enters` accepts, which are ever smaller. The order is
    /// the same on every machine.
    pub fn visit(&self, enters: impl Fn(&Bounds) -> bool, mut visit: impl FnMut([Vec3; 3])) {
        self.tree().visit(enters, |index| visit(self.triangle(index)));
    }

    /// Builds its tree of boxes, unless that has been done.
    pub(crate) fn build_tree(&self) {
        self.tree();
    }

    fn tree(&self) -> &BoundsTree {
        self.tree.get_or_init(|| {
            let Bounds { min, max } = self.bounds;
            let margin = Vec3::splat(max.max(-min).max_element() * MARGIN);
            let centers = self.triangles().map(|[a, b, c]| (a + b + c) / 3.0);
            BoundsTree::of_centers(centers, self.bounds, |index| {
                Bounds::of_points(self.triangle(index)).unwrap_or_default().grown(margin)
            })
        })
    }

    /// Where a ray first passes through it. Its direction may have any length.
    pub fn cast(&self, ray: Ray) -> Option<Crossing> {
        let nearest = Cell::new(None::<Crossing>);
        let left =
            || Ray { length_m: nearest.get().map_or(ray.length_m, |it| it.distance_m), ..ray };
        self.visit(
            |bounds| bounds.span(left()).is_some(),
            |triangle| nearest.set(cross(left(), triangle).or(nearest.get())),
        );
        nearest.get()
    }

    /// Everywhere that a ray passes through it, nearest first.
    pub fn crossings(&self, ray: Ray) -> Vec<Crossing> {
        let mut found = Vec::new();
        self.visit(
            |bounds| bounds.span(ray).is_some(),
            |triangle| found.extend(cross(ray, triangle)),
        );
        found.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        // Along a seam, both triangles are hit.
        let from_front = |crossing: &Crossing| crossing.front.dot(ray.direction) < 0.0;
        found.dedup_by(|a, b| a.distance_m - b.distance_m < 1e-3 && from_front(a) == from_front(b));
        found
    }

    fn triangle(&self, index: u32) -> [Vec3; 3] {
        let [a, b, c] = self.triangles[index as usize];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }
}

/// Möller and Trumbore's test.
fn cross(ray: Ray, [a, b, c]: [Vec3; 3]) -> Option<Crossing> {
    let (ab, ac, from_a) = (b - a, c - a, ray.origin - a);
    let (front, swept) = (ab.cross(ac), from_a.cross(ray.direction));
    let per_facing = -1.0 / ray.direction.dot(front);
    let (u, v) = (ac.dot(swept) * per_facing, -ab.dot(swept) * per_facing);
    let distance_m = from_a.dot(front) * per_facing;
    // A ray along the triangle's plane gives values that are not numbers, which fail these.
    let is_inside = u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM;
    (is_inside && (0.0..=ray.length_m).contains(&distance_m))
        .then_some(Crossing { distance_m, front })
}

impl PartialEq for TriangleMesh {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl fmt::Debug for TriangleMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TriangleMesh({} triangles, {:016x})", self.triangles.len(), self.fingerprint)
    }
}
