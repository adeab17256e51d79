//! Tests of glTF models, their clips and the time of day.

mod accessors;
mod animator;
mod clips;
mod daylight;
mod detail;
mod files;
mod limits;
mod mutations;
mod nodes;
mod refusals;
mod samples;
mod writing;

use glam::Vec3;
use nightjar_core::{Files, Import};
use nightjar_scene::{ClipTime, GltfError, ModelAsset};
use nightjar_testkit::Gltf;

/// Where the model under test is in its project.
const PATH: &str = "assets/game/models/thing.gltf";
/// It faces +Z.
const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0]];

/// Reads a model in a project that has these `others`.
fn read_among(bytes: &[u8], others: &[(&str, &[u8])]) -> Result<ModelAsset, GltfError> {
    let files: Files = others.iter().copied().collect();
    ModelAsset::read(bytes, &mut Import::new(&files, PATH))
}

#[track_caller]
fn read(gltf: &Gltf) -> ModelAsset {
    read_among(&gltf.glb(), &[]).expect("a valid model")
}

#[track_caller]
fn assert_says(read: Result<ModelAsset, GltfError>, cause: &str) {
    let message = read.map(drop).expect_err(cause).to_string();
    assert!(message.contains(cause), "`{message}` does not say `{cause}`");
}

#[track_caller]
fn assert_refused(gltf: &Gltf, cause: &str) {
    assert_says(read_among(&gltf.glb(), &[]), cause);
}

#[track_caller]
fn assert_near(found: &[Vec3], expected: &[[f32; 3]]) {
    let is_near = |(a, b): (&Vec3, &[f32; 3])| a.distance(Vec3::from(*b)) < 1e-3;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{found:?} is not {expected:?}"
    );
}

/// Three corners for each triangle that rules collide with.
fn corners(asset: &ModelAsset) -> Vec<Vec3> {
    asset.rest_shape().triangles().flatten().collect()
}

/// Where the vertices of a model with a rig are drawn, worked out as a shader does.
fn posed(asset: &ModelAsset, playing: &[ClipTime]) -> Vec<Vec3> {
    let joints = asset.rig.as_ref().expect("a rig").pose(playing);
    let mut places = Vec::new();
    for vertex in asset.meshes.iter().flat_map(|mesh| &mesh.vertices) {
        let part = |(joint, weight): (u16, u16)| {
            let share = f32::from(weight) / f32::from(u16::MAX);
            joints[usize::from(joint)].transform_point3(vertex.position) * share
        };
        places.push(vertex.joints.into_iter().zip(vertex.weights).map(part).sum::<Vec3>());
    }
    places
}
