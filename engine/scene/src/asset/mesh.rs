//! Triangles of one material.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Vec2, Vec3};

/// One corner of a mesh, as the GPU takes it. Numbers from 0 to 1 are held in 16 bits.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// Where it is, before any joint has moved it.
    pub position: Vec3,
    /// The way that the surface faces. Zero if the file does not say.
    pub normal: Vec3,
    /// Two sets of texture coordinates, counted from an image's top left.
    pub uv: [Vec2; 2],
    /// Multiplies the base colour. It is linear.
    pub color: [u16; 4],
    /// The joints that move it.
    pub joints: [u16; 4],
    /// Their shares, which come to 1.
    pub weights: [u16; 4],
}

impl Vertex {
    /// White, with no normal, on the first joint.
    pub fn at(position: Vec3) -> Self {
        Self { position, color: [u16::MAX; 4], ..Self::zeroed() }.on_joint(0)
    }

    /// This vertex in a linear colour.
    pub fn colored(self, color: [f32; 4]) -> Self {
        Self { color: color.map(unorm16), ..self }
    }

    /// This vertex, moved by one joint alone.
    pub fn on_joint(self, joint: u16) -> Self {
        Self { joints: [joint, 0, 0, 0], weights: [u16::MAX, 0, 0, 0], ..self }
    }

    /// This vertex, moved by four joints in proportion to `weights`.
    pub fn on_joints(self, joints: [u16; 4], weights: [f32; 4]) -> Self {
        let total: f32 = weights.iter().map(|weight| weight.max(0.0)).sum();
        if !total.is_normal() {
            return self.on_joint(joints[0]);
        }
        // Rounding the running sum makes them come to exactly 1, as glTF asks.
        let (mut sum, mut given) = (0.0, 0);
        let weights = weights.map(|weight| {
            sum += weight.max(0.0);
            let so_far = unorm16(sum / total);
            so_far - std::mem::replace(&mut given, so_far)
        });
        let joints = std::array::from_fn(|slot| if weights[slot] > 0 { joints[slot] } else { 0 });
        Self { joints, weights, ..self }
    }

    /// This vertex under a transform, which may mirror it or scale it unevenly.
    pub fn moved(self, by: &Affine3A) -> Self {
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = by.matrix3;
        // The cofactors are the inverse's transpose but for a factor, and a flattened node has them too.
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let side = if x.dot(cofactors.x_axis) < 0.0 { -1.0 } else { 1.0 };
        let normal = (cofactors * self.normal * side).normalize_or_zero();
        Self { position: by.transform_point3(self.position), normal, ..self }
    }

    /// What its joints do to it together, when each does as in `pose`.
    pub(crate) fn skinning(&self, pose: &[Affine3A]) -> Affine3A {
        let mut sum = Affine3A::ZERO;
        for (joint, weight) in self.joints.into_iter().zip(self.weights).filter(|it| it.1 > 0) {
            let (moved, share) =
                (&pose[usize::from(joint)], f32::from(weight) / f32::from(u16::MAX));
            sum.matrix3 += moved.matrix3 * share;
            sum.translation += moved.translation * share;
        }
        sum
    }
}

fn unorm16(share: f32) -> u16 {
    (share * f32::from(u16::MAX) + 0.5) as u16
}

/// Triangles of one material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// What Blender calls it.
    pub name: String,
    /// Its corners.
    pub vertices: Vec<Vertex>,
    /// The indices of each triangle's corners, anticlockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Its index among the model's materials.
    pub material: usize,
}

impl Mesh {
    /// Adds the triangles of `other`.
    pub fn append(&mut self, other: Self) {
        // Most models are one mesh, and copying a large one takes as long as reading it.
        if self.vertices.is_empty() {
            self.vertices = other.vertices;
            self.triangles = other.triangles;
            return;
        }
        let first = self.vertices.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|it| first + it)));
        self.vertices.extend_from_slice(&other.vertices);
    }

    /// Moves it by a transform. Its fronts stay fronts, even if that mirrors it.
    pub fn transform(&mut self, by: &Affine3A) {
        self.vertices.iter_mut().for_each(|vertex| *vertex = vertex.moved(by));
        if by.matrix3.determinant() < 0.0 {
            self.flip_winding();
        }
    }

    /// Gives each triangle that lacks normals three corners of its own, which face as it does.
    pub fn fill_in_normals(&mut self) {
        if self.vertices.iter().all(|vertex| vertex.normal != Vec3::ZERO) {
            return;
        }
        for corners in &mut self.triangles {
            let [a, b, c] = corners.map(|index| self.vertices[index as usize]);
            if [a, b, c].iter().any(|vertex| vertex.normal == Vec3::ZERO) {
                let normal = (b.position - a.position).cross(c.position - a.position);
                let first = self.vertices.len() as u32;
                let normal = normal.normalize_or(Vec3::Y);
                self.vertices.extend([a, b, c].map(|vertex| Vertex { normal, ..vertex }));
                *corners = [first, first + 1, first + 2];
            }
        }
    }

    /// Removes the vertices that no triangle has. The others keep their order.
    pub(crate) fn remove_unused_vertices(&mut self) {
        let mut places = vec![None; self.vertices.len()];
        self.triangles.as_flattened().iter().for_each(|&index| places[index as usize] = Some(0));
        if !places.contains(&None) {
            return;
        }
        places.iter_mut().flatten().zip(0..).for_each(|(place, kept)| *place = kept);
        for index in self.triangles.as_flattened_mut() {
            *index = places[*index as usize].unwrap_or_default();
        }
        let mut places = places.into_iter();
        self.vertices.retain(|_| places.next().flatten().is_some());
    }

    pub(crate) fn flip_winding(&mut self) {
        self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
}
