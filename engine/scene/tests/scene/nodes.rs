//! Trees of nodes.

use glam::{Mat4, Quat, Vec3};
use nightjar_scene::ModelAsset;
use nightjar_testkit::{Gltf, box_corners, json, seeded};
use proptest::prelude::*;
use serde_json::Value;

use crate::{TRIANGLE, assert_near, corners, read, samples::add_clip};

/// Hangs the first node, which has the mesh, under each of `parents` in turn.
fn hang(gltf: &mut Gltf, parents: impl IntoIterator<Item = Value>) {
    let mut child = 0;
    for mut parent in parents {
        parent["children"] = json!([child]);
        child = gltf.push("nodes", parent);
    }
    gltf.json["scenes"][0]["nodes"] = json!([child]);
}

/// A box with a normal at each corner.
fn shaded_box() -> Gltf {
    let corners = box_corners([-1.0, 0.0, -0.5], [2.0, 1.0, 1.5]);
    let normals = corners.as_chunks::<3>().0.iter().flat_map(|triangle| {
        let [a, b, c] = triangle.map(Vec3::from);
        [(b - a).cross(c - a).normalize().to_array(); 3]
    });
    let mut gltf = Gltf::of_triangles(&corners);
    let normals = gltf.floats(&normals.collect::<Vec<_>>());
    gltf.json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = normals.into();
    gltf
}

/// Whether the winding and the normals of a convex model all point straight out of it.
fn faces_outward(asset: ModelAsset) -> bool {
    let asset = asset.at_rest();
    let (middle, mesh) = (asset.rest_shape().bounds().center(), &asset.meshes[0]);
    mesh.triangles.iter().all(|triangle| {
        let vertices = triangle.map(|index| mesh.vertices[index as usize]);
        let [a, b, c] = vertices.map(|vertex| vertex.position);
        let front = (b - a).cross(c - a).normalize();
        front.dot(a - middle) > 0.0 && vertices.iter().all(|it| it.normal.dot(front) > 0.999)
    })
}

#[test]
fn a_node_is_scaled_then_rotated_then_moved_and_then_carried_by_its_parent() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    let quarter = Quat::from_rotation_y(90_f32.to_radians());
    let inner = json!({ "scale": [2, 1, 1], "rotation": quarter, "translation": [1, 0, 0] });
    hang(&mut gltf, [inner, json!({ "scale": [1, 1, 3], "translation": [0, 10, 0] })]);
    assert_near(&corners(&read(&gltf)), &[[1.0, 10.0, 0.0], [1.0, 10.0, -12.0], [1.0, 13.0, 0.0]]);
}

#[test]
fn a_matrix_keeps_its_shear() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    gltf.json["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]);
    assert_near(&corners(&read(&gltf)), &[[0.0, 0.0, 5.0], [2.0, 0.0, 5.0], [3.0, 3.0, 5.0]]);
}

#[test]
fn a_mesh_is_shown_once_for_each_of_its_nodes_in_the_scene() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    gltf.root(json!({ "mesh": 0, "translation": [0, 0, 4] }));
    let hidden = gltf.push("nodes", json!({ "mesh": 0, "translation": [0, 0, -9] }));
    gltf.push("scenes", json!({ "nodes": [hidden] }));
    let depths = |gltf: &Gltf| -> Vec<f32> {
        read(gltf).rest_shape().triangles().map(|[a, ..]| a.z).collect()
    };
    assert_eq!(depths(&gltf), [0.0, 4.0]);
    gltf.json["scene"] = 1.into();
    assert_eq!(depths(&gltf), [-9.0]);
}

#[test]
fn a_very_deep_tree_is_read() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    hang(&mut gltf, (0..15_000).map(|_| json!({ "translation": [0, 0, 1] })));
    assert_eq!(corners(&read(&gltf))[0].z, 15_000.0);
}

#[test]
fn a_mirrored_node_that_a_clip_moves_faces_outward() {
    let mut gltf = shaded_box();
    hang(&mut gltf, [json!({ "scale": [-1, 2, 0.5] })]);
    add_clip(&mut gltf, "Rise", 1, "translation", "LINEAR", &[[0.0; 3], [0.0, 1.0, 0.0]]);
    assert!(faces_outward(read(&gltf)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn faces_point_outward_under_any_tree_of_mirrors_and_uneven_scales(
        levels in prop::collection::vec(
            ([0.5..2.0_f32, 0.5..2.0, 0.5..2.0], any::<[bool; 3]>(), [-2.0..2.0_f32, -2.0..2.0, -2.0..2.0], any::<bool>()),
            1..4,
        ),
    ) {
        let node = |(size, mirrors, turn, is_matrix): ([f32; 3], [bool; 3], [f32; 3], bool)| {
            let scale = Vec3::select(mirrors.into(), -Vec3::from(size), size.into());
            let rotation = Quat::from_scaled_axis(turn.into());
            if is_matrix {
                json!({ "matrix": Mat4::from_scale_rotation_translation(scale, rotation, Vec3::X).to_cols_array() })
            } else {
                json!({ "scale": scale, "rotation": rotation, "translation": Vec3::X })
            }
        };
        let mut gltf = shaded_box();
        hang(&mut gltf, levels.into_iter().map(node));
        prop_assert!(faces_outward(read(&gltf)));
    }
}
