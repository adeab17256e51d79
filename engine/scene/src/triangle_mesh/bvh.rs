//! A tree of boxes over a mesh's triangles.
//!
//! The triangles are sorted along a Morton curve, and split where their codes first differ. Such a
//! tree is a little slower to ask than the best one, and so quick to build that a reload holds no frame.

use glam::Vec3;

use super::TriangleMesh;
use crate::Bounds;

const LEAF_TRIANGLES: usize = 4;
const AXIS_BITS: u32 = 10;
/// Boxes grow by this share of the mesh's reach, so that rounding lets no ray past a flat one.
const MARGIN: f32 = 1e-5;

pub(super) struct Bvh {
    /// Each node is followed by those under it.
    nodes: Vec<Node>,
    /// The triangles' indices, leaf by leaf.
    order: Vec<u32>,
}

struct Node {
    bounds: Bounds,
    /// The first node that is not under it.
    next: u32,
    /// Its part of `order`, which is empty unless it is a leaf.
    leaf: [u32; 2],
}

impl Bvh {
    pub(super) fn new(mesh: &TriangleMesh) -> Self {
        let Bounds { min, max } = mesh.bounds();
        let cells_per_m = ((1 << AXIS_BITS) - 1) as f32 / (max - min).max_element().max(1e-9);
        let code = |[a, b, c]: [Vec3; 3]| {
            let cell = (((a + b + c) / 3.0 - min) * cells_per_m).as_uvec3();
            spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)
        };
        let mut keys: Vec<(u32, u32)> = mesh.triangles().map(code).zip(0..).collect();
        keys.sort_unstable_by_key(|&(code, index)| u64::from(code) << 32 | u64::from(index));
        let mut bvh = Self { nodes: Vec::new(), order: keys.iter().map(|key| key.1).collect() };
        if !keys.is_empty() {
            let margin = Vec3::splat(max.max(-min).max_element() * MARGIN);
            bvh.add(mesh, &keys, 0, margin);
        }
        bvh
    }

    /// Adds the nodes over `keys`, which start at `first` in the order.
    fn add(
        &mut self,
        mesh: &TriangleMesh,
        keys: &[(u32, u32)],
        first: usize,
        margin: Vec3,
    ) -> Bounds {
        let index = self.nodes.len();
        self.nodes.push(Node { bounds: Bounds::default(), next: 0, leaf: [0; 2] });
        let bounds = if keys.len() <= LEAF_TRIANGLES {
            self.nodes[index].leaf = [first as u32, (first + keys.len()) as u32];
            let corners = keys.iter().flat_map(|key| mesh.triangle(key.1));
            Bounds::of_points(corners).unwrap_or_default().grown(margin)
        } else {
            let middle = match (keys[0].0 ^ keys[keys.len() - 1].0).checked_ilog2() {
                Some(bit) => keys.partition_point(|key| key.0 >> bit & 1 == 0),
                None => keys.len() / 2,
            };
            let low = self.add(mesh, &keys[..middle], first, margin);
            low.union(self.add(mesh, &keys[middle..], first + middle, margin))
        };
        self.nodes[index].bounds = bounds;
        self.nodes[index].next = self.nodes.len() as u32;
        bounds
    }

    pub(super) fn visit(&self, enters: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(u32)) {
        let mut index = 0;
        while let Some(Node { bounds, next, leaf: [start, end] }) = self.nodes.get(index) {
            if enters(bounds) {
                self.order[*start as usize..*end as usize].iter().for_each(|&it| visit(it));
                index += 1;
            } else {
                index = *next as usize;
            }
        }
    }
}

/// The low bits of `value`, with two zeros after each.
fn spread(value: u32) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    steps.into_iter().fold(value, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
