//! The ways that a primitive's arrays can be laid out, or left out.

use glam::{Vec2, Vec3};
use nightjar_testkit::{Gltf, json};

use crate::{TRIANGLE, assert_near, corners, read, samples::make_sparse};

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];

#[test]
fn a_sparse_accessor_replaces_some_of_its_elements() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    make_sparse(&mut gltf, 0, &[(2, [7.0, 8.0, 9.0])]);
    assert_near(&corners(&read(&gltf)), &[TRIANGLE[0], TRIANGLE[1], [7.0, 8.0, 9.0]]);
}

#[test]
fn a_sparse_accessor_with_no_view_starts_from_zeros() {
    let mut gltf = Gltf::default();
    let bare = gltf.push("accessors", json!({ "componentType": 5126, "type": "VEC3", "count": 3 }));
    make_sparse(&mut gltf, bare, &[(1, TRIANGLE[1]), (2, TRIANGLE[2])]);
    gltf.show(json!({ "attributes": { "POSITION": bare } }));
    assert_near(&corners(&read(&gltf)), &TRIANGLE);
}

#[test]
fn interleaved_attributes_are_told_apart() {
    let mut gltf = Gltf::default();
    let rows = TRIANGLE.map(|[x, y, z]| [x, y, z, 0.0, 0.0, 1.0, x / 4.0, y / 4.0]);
    let view = gltf.view(bytemuck::cast_slice(&rows));
    gltf.json["bufferViews"][view]["byteStride"] = 32.into();
    let [positions, normals, uvs] =
        [(0, "VEC3"), (12, "VEC3"), (24, "VEC2")].map(|(offset, kind)| {
            let mut accessor = json!({ "bufferView": view, "componentType": 5126, "count": 3 });
            accessor["byteOffset"] = offset.into();
            accessor["type"] = kind.into();
            gltf.push("accessors", accessor)
        });
    let attributes = json!({ "POSITION": positions, "NORMAL": normals, "TEXCOORD_0": uvs });
    gltf.show(json!({ "attributes": attributes }));
    let asset = read(&gltf);
    assert_near(&corners(&asset), &TRIANGLE);
    let last = asset.meshes[0].vertices[2];
    assert_eq!((last.normal, last.uv[0]), (Vec3::Z, Vec2::new(0.0, 0.75)));
}

#[test]
fn whole_numbers_are_scaled_only_if_they_are_normalized() {
    for (is_normalized, reach) in [(true, 1.0), (false, 127.0)] {
        let mut gltf = Gltf::default();
        let view = gltf.view(bytemuck::cast_slice::<i8, u8>(&[0, 0, 0, 127, 0, 0, 0, -127, 0]));
        let mut accessor =
            json!({ "bufferView": view, "componentType": 5120, "type": "VEC3", "count": 3 });
        accessor["normalized"] = is_normalized.into();
        let positions = gltf.push("accessors", accessor);
        gltf.show(json!({ "attributes": { "POSITION": positions } }));
        assert_near(&corners(&read(&gltf)), &[[0.0; 3], [reach, 0.0, 0.0], [0.0, -reach, 0.0]]);
    }
}

#[test]
fn indices_of_each_width_give_the_same_triangles() {
    for (component, width) in [(5121, 1), (5123, 2), (5125, 4)] {
        let mut gltf = Gltf::of_triangles(&SQUARE);
        let bytes = [0_u32, 1, 2, 0, 2, 3].map(|index| index.to_le_bytes()[..width].to_vec());
        let view = gltf.view(&bytes.concat());
        let accessor =
            json!({ "bufferView": view, "componentType": component, "type": "SCALAR", "count": 6 });
        gltf.json["meshes"][0]["primitives"][0]["indices"] =
            gltf.push("accessors", accessor).into();
        assert_eq!(read(&gltf).meshes[0].triangles, [[0, 1, 2], [0, 2, 3]]);
    }
}

#[test]
fn with_no_indices_each_three_vertices_are_a_triangle() {
    let mesh = read(&Gltf::of_triangles(&[TRIANGLE, TRIANGLE].concat())).meshes.remove(0);
    assert_eq!(mesh.triangles, [[0, 1, 2], [3, 4, 5]]);
}

#[test]
fn the_triangles_of_a_strip_or_a_fan_all_face_one_way() {
    for (mode, order) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut gltf = Gltf::of_triangles(&order.map(|index: usize| SQUARE[index]));
        gltf.json["meshes"][0]["primitives"][0]["mode"] = mode.into();
        let shape = read(&gltf).rest_shape();
        let fronts: Vec<_> = shape.triangles().map(|[a, b, c]| (b - a).cross(c - a)).collect();
        assert_eq!(fronts, [Vec3::Z; 2], "mode {mode}");
    }
}

#[test]
fn missing_normals_are_filled_in_flat_even_at_a_shared_corner() {
    let mut gltf = Gltf::of_triangles(&[TRIANGLE[0], TRIANGLE[1], TRIANGLE[2], [0.0, 0.0, 1.0]]);
    gltf.json["meshes"][0]["primitives"][0]["indices"] = gltf.indices(&[0, 1, 2, 0, 3, 1]).into();
    let mut mesh = read(&gltf).meshes.remove(0);
    mesh.fill_in_normals();
    let normal = |index: &u32| mesh.vertices[*index as usize].normal;
    let normals: Vec<_> = mesh.triangles.as_flattened().iter().map(normal).collect();
    assert_eq!(normals, [[Vec3::Z; 3], [Vec3::Y; 3]].concat());
}

#[test]
fn a_shape_key_counts_at_the_weight_that_its_mesh_has() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    let shift = gltf.floats(&[[0.0, 0.0, 4.0]; 3]);
    gltf.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": shift }]);
    gltf.json["meshes"][0]["weights"] = json!([0.25]);
    assert_near(&corners(&read(&gltf)), &TRIANGLE.map(|[x, y, _]| [x, y, 1.0]));
}

#[test]
fn primitives_that_share_an_array_keep_only_the_vertices_that_they_use() {
    let mut gltf = Gltf::default();
    let positions = gltf.floats(&SQUARE);
    for triangle in [[0, 1, 2], [3, 0, 2]] {
        let indices = gltf.indices(&triangle);
        gltf.show(json!({ "attributes": { "POSITION": positions }, "indices": indices }));
    }
    let asset = read(&gltf);
    assert_eq!(asset.meshes[0].vertices.len(), 6);
    assert_near(&corners(&asset), &[0, 1, 2, 3, 0, 2].map(|index: usize| SQUARE[index]));
}
