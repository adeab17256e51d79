//! A model of one square, and scenes that show it.

use glam::{Vec3, vec3};
use nightjar_core::Files;
use nightjar_render::Scene;
use nightjar_scene::{ModelInstance, Placement};
use nightjar_testkit::{Gltf, json, png};
use serde_json::Value;

use crate::night::{Photo, lit_field, standing};

pub(crate) const GAME: &str = "toy";
pub(crate) const FILE: &str = "assets/toy/models/panel.glb";
/// Where its middle is: straight ahead of a standing player.
pub(crate) const MIDDLE: Vec3 = vec3(0.0, 1.6, -3.0);
pub(crate) const LEFT: Vec3 = vec3(-0.5, 1.8, -3.0);
pub(crate) const RIGHT: Vec3 = vec3(0.5, 1.8, -3.0);
/// The corners of a square of 2 m that faces +z.
pub(crate) const CORNERS: [[f32; 3]; 4] =
    [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
pub(crate) const RED_TEXEL: [u8; 4] = [255, 0, 0, 255];
pub(crate) const BLUE_TEXEL: [u8; 4] = [0, 0, 255, 255];

/// The square in a material, which `material` may add textures for.
pub(crate) fn panel(material: impl FnOnce(&mut Gltf) -> Value) -> Gltf {
    let mut gltf = Gltf::default();
    let attributes = json!({
        "POSITION": gltf.floats(&CORNERS),
        "NORMAL": gltf.floats(&[[0.0, 0.0, 1.0]; 4]),
        "TEXCOORD_0": gltf.floats(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]),
    });
    let indices = gltf.indices(&[0, 1, 2, 0, 2, 3]);
    let material = material(&mut gltf);
    let material = gltf.push("materials", material);
    gltf.show(json!({ "attributes": attributes, "indices": indices, "material": material }));
    gltf
}

pub(crate) fn matte([red, green, blue]: [f32; 3]) -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0 } })
}

pub(crate) fn textured(texture: usize) -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture }, "metallicFactor": 0 } })
}

pub(crate) fn red_panel() -> Gltf {
    panel(|_| matte([1.0, 0.0, 0.0]))
}

/// A PNG of two halves.
pub(crate) fn halves(left: [u8; 4], right: [u8; 4]) -> Vec<u8> {
    png(16, 16, |x, _| if x < 8 { left } else { right })
}

pub(crate) fn copy_at(foot: Vec3) -> ModelInstance {
    ModelInstance::new("models/panel.glb", Placement { foot, ..Placement::ORIGIN })
}

/// `scene` with the model ahead.
pub(crate) fn showing(gltf: &Gltf, scene: Scene) -> Scene {
    let asset_files = Some(Files::from_iter([(FILE, gltf.glb())]));
    Scene { game: GAME, asset_files, model_props: vec![copy_at(MIDDLE)], ..scene }
}

/// The model under the work light.
pub(crate) fn photo(gltf: &Gltf) -> Photo {
    Photo::of(&showing(gltf, lit_field()), standing())
}
