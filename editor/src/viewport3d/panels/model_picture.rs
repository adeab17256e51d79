//! A small picture of a glTF model. The processor draws it, which leaves the viewport's renderer and
//! its shadow maps alone.

use egui::{Color32, ColorImage, Rgba};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;
use nightjar_core::Color;
use nightjar_scene::{Alpha, Bounds, MeshMaterial, ModelAsset, Vertex};

use super::picture_view::{LIGHT, to_view};

/// About twice a tile's size, so that scaling it down smooths its edges.
const SIDE_PX: usize = 80;

pub(super) fn draw(asset: ModelAsset) -> ColorImage {
    let mut asset = asset.at_rest();
    asset.meshes.iter_mut().for_each(|mesh| mesh.transform(&Affine3A::from_quat(to_view())));
    let bounds: Bounds = asset.rest_shape().bounds();
    let zoom = SIDE_PX as f32 / (2.0 * bounds.half().xy().max_element());
    let in_picture =
        |at: Vec3| (at - bounds.center()) * Vec3::new(zoom, -zoom, zoom) + SIDE_PX as f32 / 2.0;
    let (mut colors, mut depths) =
        (vec![Color32::TRANSPARENT; SIDE_PX * SIDE_PX], [f32::MIN; SIDE_PX * SIDE_PX]);
    for mesh in &asset.meshes {
        let material = &asset.materials[mesh.material];
        let texture = material.base_color_map.and_then(|map| asset.images[map.image].decode().ok());
        for corners in mesh.triangles.iter().map(|it| it.map(|index| mesh.vertices[index as usize]))
        {
            let [a, b, c] = corners.map(|it| it.position);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let light = if material.is_unlit {
                1.0
            } else {
                0.75 + 0.65 * (normal * normal.z.signum()).dot(LIGHT)
            };
            let [a, b, c] = [a, b, c].map(in_picture);
            for (index, shares) in pixels([a.xy(), b.xy(), c.xy()]) {
                let (depth, color) = (
                    shares.dot(Vec3::new(a.z, b.z, c.z)),
                    color_at(material, texture.as_ref(), &corners, shares),
                );
                if depth > depths[index] && (material.alpha == Alpha::Opaque || color.w >= 0.25) {
                    // Dark things are lifted a little, or they would be lost on the tile.
                    let glow = if material.emissive_map.is_none() {
                        material.emissive
                    } else {
                        Vec3::ZERO
                    };
                    let Vec3 { x, y, z } =
                        ((color.truncate() + 0.04) * light + glow).min(Vec3::ONE);
                    colors[index] = Rgba::from_rgb(x, y, z).into();
                    depths[index] = depth;
                }
            }
        }
    }
    ColorImage::new([SIDE_PX; 2], colors)
}

/// The pixels that a triangle covers, each with the shares of its corners there.
fn pixels([a, b, c]: [Vec2; 3]) -> impl Iterator<Item = (usize, Vec3)> {
    let first = a.min(b).min(c).round().as_usizevec2();
    let end = a.max(b).max(c).round().min(Vec2::splat(SIDE_PX as f32)).as_usizevec2();
    let all = (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| (x, y)));
    all.filter_map(move |(x, y)| {
        let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32) - 0.5);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let shares = areas / areas.element_sum();
        shares.cmpge(Vec3::ZERO).all().then_some((y * SIDE_PX + x, shares))
    })
}

fn color_at(
    material: &MeshMaterial,
    texture: Option<&RgbaImage>,
    corners: &[Vertex; 3],
    shares: Vec3,
) -> Vec4 {
    let weighted = || corners.iter().zip(shares.to_array());
    let own: Vec4 = weighted().map(|(it, share)| Vec4::from(it.color.map(f32::from)) * share).sum();
    let texel = material.base_color_map.zip(texture).map_or(Vec4::ONE, |(map, image)| {
        let uv = weighted().map(|(it, share)| it.uv[usize::from(map.uses_second_uv)] * share).sum();
        let size = glam::UVec2::from(image.dimensions());
        let at = (map.transform.transform_point2(uv).fract_gl() * size.as_vec2())
            .as_uvec2()
            .min(size - 1);
        let color = Color(image[(at.x, at.y)].0);
        Vec3::from(color.linear()).extend(f32::from(color.0[3]) / 255.0)
    });
    material.base_color * texel * own / f32::from(u16::MAX)
}
