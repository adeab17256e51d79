//! A broken model is refused, and the message has the cause.

use nightjar_testkit::{Gltf, json};

use crate::{
    TRIANGLE, assert_refused, assert_says, read, read_among,
    samples::{arm, make_sparse, with_sign},
};

#[test]
fn a_glb_that_is_cut_short_at_any_length_says_so() {
    let glb = with_sign(arm()).glb();
    let magic = "glTF".len();
    for length in 0..magic {
        assert_says(read_among(&glb[..length], &[]), "it again");
    }
    for length in magic..glb.len() {
        assert_says(read_among(&glb[..length], &[]), "cut short");
    }
}

#[test]
fn a_gltf_or_its_buffer_that_is_cut_short_at_any_length_says_which() {
    const BUFFER: &str = "assets/game/models/arm.bin";
    let gltf = arm();
    let text = gltf.text("arm.bin");
    for length in 0..text.len() {
        let read = read_among(&text[..length], &[(BUFFER, &gltf.data[..])]);
        assert_says(read, "this model is cut short");
    }
    for length in 0..gltf.data.len() {
        let read = read_among(&text, &[(BUFFER, &gltf.data[..length])]);
        assert_says(read, "file arm.bin is cut short");
    }
}

#[test]
fn an_index_out_of_range_is_named() {
    for (pointer, what) in [
        ("/scene", "scene"),
        ("/scenes/0/nodes/0", "node"),
        ("/nodes/2/children/0", "node"),
        ("/nodes/0/mesh", "mesh"),
        ("/nodes/0/skin", "skin"),
        ("/skins/0/joints/1", "node"),
        ("/meshes/0/primitives/0/attributes/POSITION", "accessor"),
        ("/meshes/1/primitives/0/indices", "accessor"),
        ("/meshes/1/primitives/0/material", "material"),
        ("/accessors/0/bufferView", "buffer view"),
        ("/bufferViews/0/buffer", "buffer"),
        ("/materials/0/normalTexture/index", "texture"),
        ("/textures/0/source", "image"),
        ("/textures/0/sampler", "sampler"),
        ("/animations/0/channels/0/sampler", "sampler"),
        ("/animations/0/channels/0/target/node", "node"),
    ] {
        let mut gltf = with_sign(arm());
        *gltf.json.pointer_mut(pointer).unwrap() = 99.into();
        assert_refused(&gltf, &format!("{what} 99 is out of range"));
    }
}

#[test]
fn an_index_in_a_buffer_that_is_one_past_the_end_is_named() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    gltf.json["meshes"][0]["primitives"][0]["indices"] = gltf.indices(&[0, 1, 3]).into();
    assert_refused(&gltf, "vertex 3 is out of range");

    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    make_sparse(&mut gltf, 0, &[(3, [0.0; 3])]);
    assert_refused(&gltf, "sparse element 3 is out of range");

    let mut gltf = arm();
    let joints = gltf.joints(&[[2, 0, 0, 0]; 3]);
    gltf.json["meshes"][0]["primitives"][0]["attributes"]["JOINTS_0"] = joints.into();
    assert_refused(&gltf, "joint 2 is out of range");
}

#[test]
fn an_accessor_that_runs_past_its_view_is_refused() {
    for (key, value) in [("count", 6), ("byteOffset", 4), ("byteOffset", u64::MAX)] {
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        gltf.json["accessors"][0][key] = value.into();
        assert_refused(&gltf, "its positions run past the end");
    }
}

#[test]
fn a_loop_of_nodes_is_refused_whether_or_not_the_scene_reaches_it() {
    let loops: [&[(usize, usize)]; 4] =
        [&[(0, 0)], &[(0, 1), (1, 0)], &[(0, 1), (1, 2), (2, 1)], &[(1, 2), (2, 1)]];
    for links in loops {
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        gltf.json["nodes"] = json!([{ "mesh": 0 }, {}, {}]);
        for &(parent, child) in links {
            gltf.json["nodes"][parent]["children"] = json!([child]);
        }
        assert_refused(&gltf, "loop of nodes");
    }
}

#[test]
fn a_nan_or_an_infinity_in_any_array_is_refused() {
    let whole = with_sign(arm());
    let accessors = whole.json["accessors"].as_array().unwrap();
    for accessor in accessors.iter().filter(|it| it["componentType"] == 5126) {
        let view = &whole.json["bufferViews"][accessor["bufferView"].as_u64().unwrap() as usize];
        let start = view["byteOffset"].as_u64().unwrap() as usize;
        for number in [f32::NAN, f32::NEG_INFINITY] {
            let mut gltf = whole.clone();
            gltf.data[start..start + 4].copy_from_slice(&number.to_le_bytes());
            assert_refused(&gltf, "a nan or an infinity");
        }
    }
}

#[test]
fn nodes_that_throw_a_vertex_out_of_reach_are_refused() {
    for (scale, cause) in [(1e6, "from its origin"), (3e38, "infinity"), (1e60, "infinity")] {
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        gltf.json["nodes"][0]["scale"] = json!([scale, 1, 1]);
        assert_refused(&gltf, cause);
    }
}

#[test]
fn a_buffer_or_an_image_outside_the_project_or_at_a_url_is_refused_by_name() {
    for (uri, name) in [
        ("../../../thing.bin", "../../../thing.bin"),
        ("%2E%2E%2F..%2F..%2Fthing.bin", "../../../thing.bin"),
        ("..\\..\\..\\thing.bin", "..\\..\\..\\thing.bin"),
        ("/art/thing.bin", "/art/thing.bin"),
        ("C:\\art\\thing.bin", "C:\\art\\thing.bin"),
        ("C:thing.bin", "C:thing.bin"),
        ("./C:/art/thing.bin", "./C:/art/thing.bin"),
        ("file:///art/thing.bin", "file:///art/thing.bin"),
        ("http://localhost/thing.bin", "http://localhost/thing.bin"),
    ] {
        let cause = format!("{name}, which is outside the project");
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        assert_says(read_among(&gltf.text(uri), &[("thing.bin", &gltf.data[..])]), &cause);
        gltf.linked_texture(uri);
        assert_refused(&gltf, &cause);
    }
}

#[test]
fn a_buffer_that_is_missing_or_badly_embedded_is_refused() {
    let gltf = Gltf::of_triangles(&TRIANGLE);
    assert_says(read_among(&gltf.text("lost.bin"), &[]), "lost.bin, which is missing");
    assert_says(read_among(&gltf.text("data:;base64,AAAAA"), &[]), "not whole base64");
}

#[test]
fn a_buffer_from_another_export_is_named() {
    let gltf = Gltf::of_triangles(&TRIANGLE);
    let other = [("assets/game/models/thing.bin", &vec![0xff; gltf.data.len() + 12][..])];
    assert_says(read_among(&gltf.text("thing.bin"), &other), "thing.bin is not of the size");
}

#[test]
fn draco_and_meshopt_are_refused_by_name_with_what_to_do() {
    for (extension, name) in [
        ("KHR_draco_mesh_compression", "Draco"),
        ("EXT_meshopt_compression", "meshopt"),
        ("KHR_meshopt_compression", "meshopt"),
    ] {
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        gltf.json["extensionsUsed"] = json!([extension]);
        assert_eq!(read(&gltf).meshes.len(), 1, "one that is optional has plain data too");
        gltf.json["extensionsRequired"] = json!([extension]);
        assert_refused(&gltf, &format!("compressed with {name}"));
        assert_refused(&gltf, "export it again without compression");
    }
}

#[test]
fn a_model_with_no_triangles_or_of_another_version_is_refused() {
    assert_refused(&Gltf::default(), "no triangles");
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    gltf.json["meshes"][0]["primitives"][0]["mode"] = 1.into();
    assert_refused(&gltf, "no triangles");
    gltf.json["asset"]["version"] = "1.0".into();
    assert_refused(&gltf, "its version is 1.0");
}
