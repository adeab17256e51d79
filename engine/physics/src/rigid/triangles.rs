//! The part of a model that the awake bodies can reach, as a mesh of rapier's.

use std::collections::BTreeMap;

use glam::Vec3;
use nightjar_scene::Bounds;
use rapier3d::prelude::{SharedShape, TriMeshFlags};

use crate::{MeshCollider, mesh::box_of};

/// Past this many triangles near one body, the small ones are thinned out.
const MAX_TRIANGLES: usize = 96;
/// The body's reach is then cut into this many cells along each side, and each keeps one.
const CELLS_A_SIDE: f32 = 7.0;

/// The triangles of `mesh` that meet any of `reaches`, if there are any.
pub(super) fn within(mesh: &MeshCollider, reaches: &[Bounds]) -> Option<SharedShape> {
    let near = |reach: &Bounds| {
        let mut found = Vec::new();
        mesh.visit(|bounds| bounds.meets(reach), |corners| found.push(corners));
        if found.len() > MAX_TRIANGLES { thinned(found, reach) } else { found }
    };
    let mut triangles: Vec<_> = reaches.iter().flat_map(near).collect();
    if reaches.len() > 1 {
        let bits = |corners: &[Vec3; 3]| corners.map(|it| it.to_array().map(f32::to_bits));
        triangles.sort_unstable_by_key(bits);
        triangles.dedup();
    }
    let indices =
        (0..triangles.len() as u32).map(|nth| [0, 1, 2].map(|corner| 3 * nth + corner)).collect();
    // Without the flag, a barrel would trip on the seams of a flat floor.
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
    SharedShape::trimesh_with_flags(triangles.into_flattened(), indices, flags).ok()
}

/// The triangles that are larger than a cell, and in each cell the small one that is nearest the middle.
fn thinned(mut triangles: Vec<[Vec3; 3]>, reach: &Bounds) -> Vec<[Vec3; 3]> {
    let cell_m = 2.0 * reach.half() / CELLS_A_SIDE;
    let mut nearest = BTreeMap::new();
    triangles.retain(|&corners| {
        let bounds = box_of(corners);
        if bounds.half().cmpgt(cell_m / 2.0).any() {
            return true;
        }
        let cell = ((bounds.center() - reach.min) / cell_m).as_ivec3().to_array();
        let distance_m = bounds.center().distance(reach.center());
        let known = nearest.entry(cell).or_insert((distance_m, corners));
        if distance_m < known.0 {
            *known = (distance_m, corners);
        }
        false
    });
    triangles.extend(nearest.into_values().map(|(_, corners)| corners));
    triangles
}
