//! Small files that claim much. Filling what they claim would take far more memory than there is.

use nightjar_scene::{ImageFile, ModelAsset};
use nightjar_testkit::{Gltf, json, png};

use crate::{
    TRIANGLE, assert_refused, read,
    samples::{add_clip, arm, still_arm},
};

/// A PNG of one pixel, whose header says otherwise.
fn png_that_claims(width: u32, height: u32) -> Vec<u8> {
    let mut file = png(1, 1, |_, _| [0; 4]);
    file[16..20].copy_from_slice(&width.to_be_bytes());
    file[20..24].copy_from_slice(&height.to_be_bytes());
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let add = |crc: u32, byte: &u8| (0..8).fold(crc ^ u32::from(*byte), shift);
    let crc = !file[12..29].iter().fold(u32::MAX, add);
    file[29..33].copy_from_slice(&crc.to_be_bytes());
    file
}

/// A triangle for each texture.
fn with_textures(count: u64, width: u32, height: u32) -> Gltf {
    let mut gltf = Gltf::default();
    let positions = gltf.floats(&TRIANGLE);
    for _ in 0..count {
        let texture = gltf.texture(&png_that_claims(width, height));
        let material = gltf.push("materials", json!({ "emissiveTexture": { "index": texture } }));
        gltf.show(json!({ "attributes": { "POSITION": positions }, "material": material }));
    }
    gltf
}

#[test]
fn a_count_of_triangles_past_the_limit_is_refused_before_any_is_read() {
    let most = ModelAsset::MAX_TRIANGLES as u64;
    for triangles in [most + 1, 1 << 40, u64::MAX / 3] {
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        gltf.json["accessors"][0] =
            json!({ "componentType": 5126, "type": "VEC3", "count": 3 * triangles });
        assert_refused(&gltf, &format!("{triangles} triangles, and the limit is {most}"));
    }
}

#[test]
fn each_node_that_shows_a_mesh_counts_toward_the_limit_on_triangles() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    gltf.json["meshes"][0]["primitives"][0]["indices"] =
        gltf.indices(&[0, 1, 2].repeat(1000)).into();
    for _ in 1..ModelAsset::MAX_TRIANGLES / 1000 {
        gltf.root(json!({ "mesh": 0 }));
    }
    assert_eq!(read(&gltf).meshes[0].triangles.len(), ModelAsset::MAX_TRIANGLES);
    gltf.root(json!({ "mesh": 0 }));
    assert_refused(&gltf, &format!("{} triangles", ModelAsset::MAX_TRIANGLES + 1000));
}

#[test]
fn one_triangle_cannot_claim_endless_vertices() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    gltf.json["meshes"][0]["primitives"][0]["indices"] = gltf.indices(&[0, 1, 2]).into();
    gltf.json["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": u64::MAX });
    assert_refused(&gltf, "vertices, and the limit is");
}

#[test]
fn a_clip_cannot_claim_endless_keys() {
    let mut gltf = arm();
    let times = json!({ "componentType": 5126, "type": "SCALAR", "count": 1_u64 << 40 });
    gltf.json["animations"][0]["samplers"][0]["input"] = gltf.push("accessors", times).into();
    assert_refused(&gltf, "MiB of data once it is unpacked");
}

#[test]
fn a_skin_may_have_as_many_joints_as_the_limit_and_no_more() {
    let with_joints = |count: usize| {
        let mut gltf = still_arm();
        let joints: Vec<_> = (0..count).map(|_| gltf.root(json!({}))).collect();
        gltf.json["skins"][0] = json!({ "joints": joints });
        gltf
    };
    let most = ModelAsset::MAX_JOINTS;
    assert_eq!(read(&with_joints(most)).meshes.len(), 1);
    let cause = format!("{} joints, and the limit is {most}", most + 1);
    assert_refused(&with_joints(most + 1), &cause);
}

#[test]
fn parts_that_a_clip_moves_count_as_joints() {
    let with_parts = |count: usize| {
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        let parts: Vec<_> = (1..count).map(|_| gltf.push("nodes", json!({ "mesh": 0 }))).collect();
        gltf.json["nodes"][0]["children"] = parts.into();
        add_clip(&mut gltf, "Grow", 0, "scale", "LINEAR", &[[1.0; 3], [2.0; 3]]);
        gltf
    };
    let most = ModelAsset::MAX_JOINTS;
    assert_eq!(read(&with_parts(most)).meshes[0].triangles.len(), most);
    assert_refused(&with_parts(most + 1), &format!("joints, and the limit is {most}"));
}

#[test]
fn an_image_with_too_long_a_side_is_refused_from_its_header() {
    for (width, height) in [(ImageFile::MAX_SIDE_PX + 1, 1), (30_000, 60_000)] {
        assert_refused(&with_textures(1, width, height), &format!("{width} by {height} pixels"));
    }
}

#[test]
fn textures_may_take_as_much_memory_as_the_limit_and_no_more() {
    let (most, side) = (ModelAsset::MAX_TEXTURE_MIB, ImageFile::MAX_SIDE_PX);
    let each_mib = u64::from(side * side * 4) >> 20;
    let fitting = most / each_mib;
    assert_eq!(read(&with_textures(fitting, side, side)).used_images().count() as u64, fitting);
    let cause = format!(
        "{} MiB of textures once they are unpacked, and the limit is {most}",
        most + each_mib
    );
    assert_refused(&with_textures(fitting + 1, side, side), &cause);
}

#[test]
fn json_of_countless_objects_is_refused_before_it_is_parsed() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    gltf.json["materials"] = vec![json!({}); 200_001].into();
    assert_refused(&gltf, "objects in its JSON");
}
