//! The corners, edges and faces of solids, for outlines and for the palette's pictures.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use nightjar_scene::{Primitive, Solid};

const ROUND_SIDES: usize = 12;
const SQUARE: [Vec2; 4] =
    [Vec2::new(0.5, 0.5), Vec2::new(-0.5, 0.5), Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5)];

/// A primitive is a ring of posts, each a line of points from its foot to its top. A cone's all end
/// at its tip, and a sphere's are meridians.
fn posts(solid: &Solid) -> Vec<Vec<Vec3>> {
    let ring: Vec<Vec2> = match solid.primitive {
        Primitive::Box | Primitive::Wedge | Primitive::Stair => SQUARE.to_vec(),
        Primitive::Cylinder | Primitive::Cone | Primitive::Sphere => {
            circle(ROUND_SIDES).take(ROUND_SIDES).map(|at| at / 2.0).collect()
        }
    };
    let post = |at: Vec2| {
        let foot = Vec3::new(at.x, -0.5, at.y);
        let points = match solid.primitive {
            Primitive::Box | Primitive::Cylinder => vec![foot, foot.with_y(0.5)],
            Primitive::Wedge | Primitive::Stair => vec![foot, foot.with_y(-at.y)],
            Primitive::Cone => vec![foot, Vec3::Y / 2.0],
            Primitive::Sphere => {
                let between_poles = circle(ROUND_SIDES).take(ROUND_SIDES / 2).skip(1);
                between_poles.map(|way| (foot * way.y).with_y(-way.x / 2.0)).collect()
            }
        };
        points
            .into_iter()
            .map(|unit| solid.center + solid.rotation * (unit * solid.size_m))
            .collect()
    };
    ring.into_iter().map(post).collect()
}

/// The four corners of each face between two posts, anticlockwise as seen from outside.
fn sides(posts: &[Vec<Vec3>]) -> impl Iterator<Item = [Vec3; 4]> {
    let neighbours = posts.iter().zip(posts.iter().cycle().skip(1));
    neighbours.flat_map(|(a, b)| (1..a.len()).map(|up| [a[up - 1], a[up], b[up], b[up - 1]]))
}

pub(crate) fn edges(solid: &Solid) -> Vec<[Vec3; 2]> {
    let posts = posts(solid);
    let edges = sides(&posts).flat_map(|[a, b, c, d]| [[a, b], [a, d], [b, c]]);
    edges.filter(|[from, to]| from != to).collect()
}

/// Convex polygons, anticlockwise as seen from outside.
pub(crate) fn faces(solid: &Solid) -> Vec<Vec<Vec3>> {
    let posts = posts(solid);
    let bottom = posts.iter().map(|post| post[0]).collect();
    let top = posts.iter().rev().filter_map(|post| post.last().copied()).collect();
    let mut faces: Vec<Vec<Vec3>> = sides(&posts).map(Vec::from).chain([bottom, top]).collect();
    for face in &mut faces {
        face.dedup();
        if face.first() == face.last() {
            face.pop();
        }
    }
    faces.retain(|face| face.len() > 2);
    faces
}

/// Points round the unit circle, ending where they began.
pub(crate) fn circle(sides: usize) -> impl Iterator<Item = Vec2> {
    (0..=sides).map(move |side| Vec2::from_angle(TAU * side as f32 / sides as f32))
}
