//! A solid as a mesh, for a model file.

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_scene::{Mesh, Solid, Tiling, Vertex};

use super::mesh::{self, MeshKey};

/// The triangles that `solid` is drawn with, where it stands. Its texture coordinates are those at
/// which textured.wgsl lays its texture, or would lay one.
pub fn solid_mesh(solid: &Solid) -> Mesh {
    let unit = mesh::Mesh::new(MeshKey::of(solid).uncut());
    let (size_m, repeat_m) =
        (solid.size_m.abs(), solid.texture.map_or(Tiling::USUAL_M as f32, |it| it.size_m));
    let vertex = |&mesh::Vertex { position, normal: outward, face }: &mesh::Vertex| {
        let position = solid.center + solid.rotation * (position * size_m);
        let (own, facing) = (solid.rotation.inverse() * position, outward.abs());
        let place_m = if face.z == 0.5 {
            Vec2::new(face.x * size_m.x.midpoint(size_m.z), -own.y)
        } else if facing.y > 0.7 * facing.x.max(facing.z) {
            own.xz()
        } else if facing.x > facing.z {
            Vec2::new(-own.z * outward.x.signum(), -own.y)
        } else {
            Vec2::new(own.x * outward.z.signum(), -own.y)
        };
        let normal = solid.rotation * (outward / size_m).normalize_or(Vec3::Y);
        Vertex { normal, uv: [place_m / repeat_m, Vec2::ZERO], ..Vertex::at(position) }
    };
    let (vertices, triangles) =
        (unit.vertices.iter().map(vertex).collect(), unit.indices.as_chunks().0.to_vec());
    Mesh { vertices, triangles, ..Mesh::default() }
}
