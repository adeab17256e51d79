//! The corners, edges and faces of solids, for outlines and for the palette's pictures.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use nightjar_paintball_rules::physics::{Primitive, Solid};

const ROUND_SIDES: usize = 12;
const SQUARE: [Vec2; 4] =
    [Vec2::new(0.5, 0.5), Vec2::new(-0.5, 0.5), Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5)];

/// Every form is a ring of posts, each given by its foot and its top. A cone's all end at its tip.
fn posts(solid: &Solid) -> Vec<[Vec3; 2]> {
    let ring: Vec<Vec2> = match solid.primitive {
        Primitive::Box | Primitive::Wedge => SQUARE.to_vec(),
        Primitive::Cylinder | Primitive::Cone => {
            circle(ROUND_SIDES).take(ROUND_SIDES).map(|at| at / 2.0).collect()
        }
    };
    let post = |at: Vec2| {
        let top = match solid.primitive {
            Primitive::Box | Primitive::Cylinder => Vec3::new(at.x, 0.5, at.y),
            Primitive::Wedge => Vec3::new(at.x, -at.y, at.y),
            Primitive::Cone => Vec3::Y / 2.0,
        };
        [Vec3::new(at.x, -0.5, at.y), top]
            .map(|unit| solid.center + solid.rotation * (unit * solid.size_m))
    };
    ring.into_iter().map(post).collect()
}

fn neighbours(posts: &[[Vec3; 2]]) -> impl Iterator<Item = ([Vec3; 2], [Vec3; 2])> {
    posts.iter().copied().zip(posts.iter().copied().cycle().skip(1))
}

pub fn edges(solid: &Solid) -> Vec<[Vec3; 2]> {
    let posts = posts(solid);
    let edges = neighbours(&posts).flat_map(|(a, b)| [a, [a[0], b[0]], [a[1], b[1]]]);
    edges.filter(|[from, to]| from != to).collect()
}

/// Convex polygons, anticlockwise as seen from outside.
pub fn faces(solid: &Solid) -> Vec<Vec<Vec3>> {
    let posts = posts(solid);
    let (bottom, top) = (posts.iter().map(|post| post[0]), posts.iter().rev().map(|post| post[1]));
    let sides = neighbours(&posts).map(|(a, b)| vec![a[0], a[1], b[1], b[0]]);
    let mut faces: Vec<Vec<Vec3>> = sides.chain([bottom.collect(), top.collect()]).collect();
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
pub fn circle(sides: usize) -> impl Iterator<Item = Vec2> {
    (0..=sides).map(move |side| Vec2::from_angle(TAU * side as f32 / sides as f32))
}
