//! Cutting a decal out of triangles. It is the part of them that lies in a box about it, so it follows
//! bumps and curves and never hangs over an edge.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Quat, Vec3, Vec3Swizzles};
use nightjar_scene::Bounds;

use super::{mesh::scatter, models::Placed};
use crate::Decal;

/// A face takes paint if the cosine of its angle to the one that was hit is above this.
const LEAST_FACING: f32 = 0.25;
/// How far the corners of a decal's box lie from its middle, in radii.
const REACH: f32 = 1.75;
/// Bounds its cost on a dense model, or in a heap of props: it is made smaller until it has no more.
const MAX_TRIANGLES_EACH: usize = 4096;
const MAX_SHRINKINGS: i32 = 6;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// Its place in the decal, from -1 to 1, and the number that picks the outline.
    pub(super) blot: Vec3,
    pub(super) color: [u8; 4],
    /// The normal where the decal hit.
    pub(super) facing: Vec3,
}

/// A decal's triangles, and the square that stands in for them where nobody could tell.
pub(super) struct Cut {
    /// The square's six, and then the others.
    pub(super) vertices: Vec<Vertex>,
    /// How far the square is from those.
    error_m: f32,
}

impl Cut {
    const SQUARE: [[f32; 2]; 6] =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

    fn new(decal: &Decal, triangles: Vec<Triangle>) -> Self {
        let world_from_blot = world_from_blot(decal);
        let (mut normal, mut covered, mut lowest, mut highest) = (Vec3::ZERO, 0.0, 1.0, -1.0);
        for Triangle { corners: [a, b, c], normal: own } in &triangles {
            let share = (b - a).xy().perp_dot((c - a).xy()).abs() / 8.0;
            normal += own * share;
            covered += share;
            lowest = a.z.min(b.z).min(c.z).min(lowest);
            highest = a.z.max(b.z).max(c.z).max(highest);
        }
        let (seed, facing) = (scatter(decal.position), decal.normal.normalize_or(Vec3::Y));
        let vertex = |point: Vec3, normal| Vertex {
            position: world_from_blot.transform_point3(point),
            normal,
            blot: point.with_z(seed),
            color: [0; 4],
            facing,
        };
        let square = Self::SQUARE
            .map(|[x, y]| vertex(Vec3::new(x, y, highest), normal.normalize_or(facing)));
        let cut =
            triangles.iter().flat_map(|it| it.corners.map(|corner| vertex(corner, it.normal)));
        // Faces that overlap are counted twice, so area alone may hide that a side hangs over an edge.
        let to_nearest = |corner: [f32; 2]| {
            let all = triangles.iter().flat_map(|it| it.corners);
            all.map(|it| it.xy().distance(corner.into())).fold(f32::INFINITY, f32::min)
        };
        let overhang =
            Self::SQUARE.map(to_nearest).into_iter().fold(2.0 * (1.0 - covered), f32::max);
        let error_m = match triangles.len() {
            0..=2 => f32::INFINITY,
            _ => decal.radius_m * overhang.max(highest - lowest),
        };
        Self { vertices: square.into_iter().chain(cut).collect(), error_m }
    }

    /// Those of its vertices to draw where a pixel covers `pixel_m`.
    pub(super) fn at_detail(&self, pixel_m: f32) -> Range<usize> {
        let square = Self::SQUARE.len();
        if self.error_m <= pixel_m { 0..square } else { square..self.vertices.len() }
    }
}

/// A part of a surface, in the space in which its decal reaches from -1 to 1.
struct Triangle {
    corners: [Vec3; 3],
    /// In the world.
    normal: Vec3,
}

/// Takes a triangle that may bear paint.
pub(super) type Paint<'a> = &'a mut dyn FnMut([Vec3; 3]);

/// The part of the world that `decal` may lie in.
pub(super) fn reach(decal: &Decal) -> Bounds {
    Bounds::around(decal.position, Vec3::splat(decal.radius_m * REACH))
}

/// The triangles of `decal`, on those that `surfaces` offers within its [`reach`].
pub(super) fn fitted(decal: &Decal, mut surfaces: impl FnMut(&Decal, Paint<'_>)) -> Cut {
    let mut decal = *decal;
    let mut triangles = cut_out(&decal, &mut surfaces);
    for _ in 0..MAX_SHRINKINGS {
        if triangles.len() <= MAX_TRIANGLES_EACH {
            break;
        }
        decal.radius_m *= 0.7;
        triangles = cut_out(&decal, &mut surfaces);
    }
    Cut::new(&decal, triangles)
}

/// Offers the triangles of a model that `decal` may lie on.
pub(super) fn offer_model(placed: &Placed, decal: &Decal, paint: Paint<'_>) {
    let around = reach(decal);
    let Some(model) = placed.model.as_ref().filter(|_| placed.bounds.meets(&around)) else {
        return;
    };
    let (at, facing) = (&placed.placement, decal.normal.normalize_or(Vec3::Y));
    let own = at.bounds_in_model(&around);
    // The rules' copy has built its tree already.
    let shared = placed.instance.shape.as_ref().filter(|shape| **shape == model.shape);
    shared.unwrap_or(&model.shape).visit(
        |bounds| bounds.meets(&own),
        |triangle| {
            // Either side may have been hit. Paint on the far side of a wall ends up inside it.
            let [a, b, c] = triangle.map(|corner| at.world_from_model(corner));
            paint(if (b - a).cross(c - a).dot(facing) < 0.0 { [a, c, b] } else { [a, b, c] });
        },
    );
}

fn world_from_blot(decal: &Decal) -> Affine3A {
    let turn = Quat::from_rotation_arc(Vec3::Z, decal.normal.normalize_or(Vec3::Y))
        * Quat::from_rotation_z(scatter(decal.position) * 100.0);
    Affine3A::from_mat3_translation(Mat3::from_quat(turn) * decal.radius_m, decal.position)
}

fn cut_out(decal: &Decal, surfaces: &mut impl FnMut(&Decal, Paint<'_>)) -> Vec<Triangle> {
    let facing = decal.normal.normalize_or(Vec3::Y);
    let blot_from_world = world_from_blot(decal).inverse();
    let (mut triangles, mut polygon) = (Vec::new(), Vec::new());
    let mut paint = |[a, b, c]: [Vec3; 3]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if normal.dot(facing) < LEAST_FACING || triangles.len() > MAX_TRIANGLES_EACH {
            return;
        }
        polygon.clear();
        polygon.extend([a, b, c].map(|corner| blot_from_world.transform_point3(corner)));
        for outward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            clip(&mut polygon, outward);
        }
        let fan = (2..polygon.len()).map(|index| [polygon[0], polygon[index - 1], polygon[index]]);
        triangles.extend(fan.map(|corners| Triangle { corners, normal }));
    };
    surfaces(decal, &mut paint);
    triangles
}

/// Cuts off the part of a convex polygon that is more than 1 along `outward`.
fn clip(polygon: &mut Vec<Vec3>, outward: Vec3) {
    let count = polygon.len();
    for index in 0..count {
        let (from, to) = (polygon[index], polygon[(index + 1) % count]);
        let (from_beyond, to_beyond) = (from.dot(outward) - 1.0, to.dot(outward) - 1.0);
        if from_beyond <= 0.0 {
            polygon.push(from);
        }
        if from_beyond * to_beyond < 0.0 {
            polygon.push(from.lerp(to, from_beyond / (from_beyond - to_beyond)));
        }
    }
    polygon.drain(..count);
}
