//! The village's twenty kinds of model: five shapes, each in four sizes and colours.

use std::{collections::BTreeMap, f32::consts::FRAC_PI_4};

use glam::{Affine3A, Vec3, vec3};
use nightjar_core::Color;
use nightjar_render::solid_mesh;
use nightjar_scene::{Mesh, MeshMaterial, ModelAsset, Primitive, Solid, TextureMap, Vertex};

use super::textures::Pattern;

/// Gives a model's parts, from a share that makes it larger. Each list has one texture.
type Shape = fn(f32) -> Vec<(Pattern, Vec<Mesh>)>;

const SHAPES: [Shape; 5] = [house, fir, stores, fence, well];
const VARIANTS: usize = 4;
pub(super) const KINDS: usize = SHAPES.len() * VARIANTS;

pub(super) fn glb(kind: usize) -> Vec<u8> {
    let variant = kind / SHAPES.len();
    let mut model = ModelAsset::default();
    let shape = SHAPES[kind % SHAPES.len()](variant as f32 / (VARIANTS - 1) as f32);
    for (material, (pattern, parts)) in shape.into_iter().enumerate() {
        let mut mesh = Mesh { material, ..Mesh::default() };
        parts.into_iter().for_each(|part| mesh.append(part));
        model.meshes.push(mesh);
        model.images.push(pattern.image(kind as u32));
        let base_color_map = Some(TextureMap::of(material));
        model.materials.push(MeshMaterial { base_color_map, ..MeshMaterial::default() });
    }
    model.to_glb()
}

fn house(larger: f32) -> Vec<(Pattern, Vec<Mesh>)> {
    let (side_m, eaves_m) = (2.6 + 0.4 * larger, 2.0 + 0.9 * larger);
    let walls =
        part(Primitive::Box, [0.0, eaves_m / 2.0 - 0.3, 0.0], [side_m, eaves_m + 0.6, side_m]);
    let chimney = part(Primitive::Box, [0.6, eaves_m + 0.9, 0.6], [0.4, 1.2, 0.4]);
    let mut roof = quartered(part(Primitive::Box, [0.0; 3], [2.4, 2.4, side_m + 0.3]));
    let flattened = Affine3A::from_scale(vec3((side_m + 0.4) / 3.4, 0.62, 1.0));
    let on_edge = flattened * Affine3A::from_rotation_z(FRAC_PI_4);
    roof.transform(&(Affine3A::from_translation(Vec3::Y * eaves_m) * on_edge));
    let half = side_m / 2.0;
    let mut timber = vec![part(Primitive::Box, [0.0, 0.7, half], [0.8, 1.8, 0.12])];
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let post = [x * half, eaves_m / 2.0 - 0.3, z * half];
        timber.push(part(Primitive::Box, post, [0.18, eaves_m + 0.6, 0.18]));
        timber.push(part(Primitive::Box, [x * half, 1.2, z * 0.6], [0.12, 0.7, 0.55]));
    }
    vec![
        (Pattern::Bricks, vec![quartered(walls), chimney]),
        (Pattern::Tiles, vec![roof]),
        (Pattern::Planks, timber),
    ]
}

fn fir(larger: f32) -> Vec<(Pattern, Vec<Mesh>)> {
    let scale = 0.75 + 0.35 * larger;
    let tier = |nth: f32| {
        let width_m = scale * (2.6 - 0.6 * nth);
        part(Primitive::Cone, [0.0, scale * (1.8 + nth), 0.0], [width_m, scale * 1.8, width_m])
    };
    vec![
        (Pattern::Planks, vec![part(Primitive::Cylinder, [0.0, 0.4, 0.0], [0.35, 1.6, 0.35])]),
        (Pattern::Needles, [0.0, 1.0, 2.0].map(tier).into()),
    ]
}

/// Crates and barrels.
fn stores(larger: f32) -> Vec<(Pattern, Vec<Mesh>)> {
    let side_m = 0.8 + 0.4 * larger;
    let crates = [[-0.7, 0.4, -0.5], [-0.6, 0.4, 0.7], [-0.65, 1.4, 0.0]]
        .map(|[x, y, z]| part(Primitive::Box, [x, y * side_m, z], [side_m; 3]));
    let barrels = [-0.45, 0.5].map(|z| part(Primitive::Cylinder, [0.7, 0.4, z], [0.8, 1.2, 0.8]));
    vec![(Pattern::Planks, crates.into_iter().chain(barrels).collect())]
}

fn fence(larger: f32) -> Vec<(Pattern, Vec<Mesh>)> {
    let picket = |nth: i8| {
        part(Primitive::Box, [f32::from(nth) * 0.45, 0.4, 0.0], [0.22, 1.4 + larger, 0.06])
    };
    let rails = [0.3, 0.8].map(|y| part(Primitive::Box, [0.0, y, 0.06], [3.2, 0.12, 0.06]));
    vec![(Pattern::Planks, (-3..=3).map(picket).chain(rails).collect())]
}

fn well(larger: f32) -> Vec<(Pattern, Vec<Mesh>)> {
    let width_m = 1.3 + 0.5 * larger;
    let post =
        |side: f32| part(Primitive::Box, [side * 0.4 * width_m, 1.3, 0.0], [0.12, 1.4, 0.12]);
    let roof = part(Primitive::Cone, [0.0, 2.3, 0.0], [width_m + 0.5, 0.8, width_m + 0.5]);
    vec![
        (
            Pattern::Bricks,
            vec![part(Primitive::Cylinder, [0.0, 0.2, 0.0], [width_m, 1.2, width_m])],
        ),
        (Pattern::Planks, [-1.0, 1.0].map(post).into()),
        (Pattern::Tiles, vec![roof]),
    ]
}

fn part(primitive: Primitive, center: [f32; 3], size_m: [f32; 3]) -> Mesh {
    solid_mesh(&Solid::new(primitive, center.into(), size_m.into(), Color::WHITE))
}

/// `mesh` with each triangle cut into four, so that no wall is one large face.
fn quartered(mut mesh: Mesh) -> Mesh {
    let mut middles = BTreeMap::new();
    for [a, b, c] in std::mem::take(&mut mesh.triangles) {
        let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(from, to)| {
            *middles.entry((from.min(to), from.max(to))).or_insert_with(|| {
                let [from, to] = [from, to].map(|index| mesh.vertices[index as usize]);
                let uv = [0, 1].map(|set| from.uv[set].midpoint(to.uv[set]));
                mesh.vertices.push(Vertex {
                    position: from.position.midpoint(to.position),
                    uv,
                    ..from
                });
                mesh.vertices.len() as u32 - 1
            })
        });
        mesh.triangles.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
    }
    mesh
}
