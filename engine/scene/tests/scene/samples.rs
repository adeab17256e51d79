//! Models that several tests start from.

use glam::{Mat4, Quat, Vec3};
use nightjar_testkit::{Gltf, json, png};

use crate::TRIANGLE;

/// A vertex on the shoulder, one that the shoulder and the elbow share, and one on the elbow.
pub(crate) const ARM: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 2.0, 0.0]];

/// A skin of two joints with no clips. Its accessors are positions, joints, weights and matrices.
/// Its nodes are the mesh, the elbow and the shoulder.
pub(crate) fn still_arm() -> Gltf {
    let mut gltf = Gltf::default();
    let positions = gltf.floats(&ARM);
    let joints = gltf.joints(&[[0; 4], [0, 1, 0, 0], [1, 0, 0, 0]]);
    let weights = gltf.floats(&[[1.0, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0]]);
    let attributes = json!({ "POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights });
    let mesh = gltf.show(json!({ "attributes": attributes }));
    let elbow = gltf.push("nodes", json!({ "name": "Elbow", "translation": [0, 1, 0] }));
    let shoulder = gltf.root(json!({ "name": "Shoulder", "children": [elbow] }));
    let matrices = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)];
    let matrices = gltf.floats(&matrices.map(|matrix| matrix.to_cols_array()));
    let skin = json!({ "joints": [shoulder, elbow], "inverseBindMatrices": matrices });
    gltf.json["nodes"][mesh]["skin"] = gltf.push("skins", skin).into();
    gltf
}

/// In 2 s, `Bend` turns the elbow by a quarter about Z, and `Slide` takes the shoulder 4 m along Z.
pub(crate) fn arm() -> Gltf {
    let mut gltf = still_arm();
    let turns = [Quat::IDENTITY, Quat::from_rotation_z(90_f32.to_radians())];
    add_clip(&mut gltf, "Bend", 1, "rotation", "LINEAR", &turns.map(|turn| turn.to_array()));
    add_clip(&mut gltf, "Slide", 2, "translation", "LINEAR", &[[0.0; 3], [0.0, 0.0, 4.0]]);
    gltf
}

/// Adds a clip of one channel, with keys at 0 s and 2 s.
pub(crate) fn add_clip<const N: usize>(
    gltf: &mut Gltf,
    name: &str,
    node: usize,
    path: &str,
    interpolation: &str,
    values: &[[f32; N]],
) {
    let (input, output) = (gltf.floats(&[[0.0], [2.0]]), gltf.floats(values));
    let channel = json!({ "sampler": 0, "target": { "node": node, "path": path } });
    let sampler = json!({ "input": input, "output": output, "interpolation": interpolation });
    gltf.push("animations", json!({ "name": name, "channels": [channel], "samplers": [sampler] }));
}

/// Adds a mirrored triangle with every attribute, and a material with every map.
pub(crate) fn with_sign(mut gltf: Gltf) -> Gltf {
    let [color, glow, roughness, tilt] =
        [10, 20, 30, 40].map(|red| gltf.texture(&png(2, 3, |_, _| [red, 0, 0, 255])));
    let sampler = json!({ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 });
    gltf.json["textures"][color]["sampler"] = gltf.push("samplers", sampler).into();
    let transform = json!({ "offset": [0.25, 0.5], "rotation": 0.5, "scale": [2, 3] });
    let material = json!({
        "name": "Paint",
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.1, 0.2, 0.3, 0.4],
            "baseColorTexture": { "index": color, "extensions": { "KHR_texture_transform": transform } },
            "roughnessFactor": 0.6,
            "metallicFactor": 0.7,
            "metallicRoughnessTexture": { "index": roughness },
        },
        "emissiveFactor": [1, 0.5, 0.25],
        "emissiveTexture": { "index": glow, "texCoord": 1 },
        "normalTexture": { "index": tilt, "scale": 0.8 },
        "alphaMode": "MASK",
        "alphaCutoff": 0.3,
        "doubleSided": true,
        "extensions": {
            "KHR_materials_emissive_strength": { "emissiveStrength": 4 },
            "KHR_materials_unlit": {},
        },
    });
    let material = gltf.push("materials", material);
    let attributes = json!({
        "POSITION": gltf.floats(&TRIANGLE),
        "NORMAL": gltf.floats(&[[0.0, 0.0, 1.0]; 3]),
        "TEXCOORD_0": gltf.floats(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]),
        "TEXCOORD_1": gltf.floats(&[[0.5, 0.25]; 3]),
        "COLOR_0": gltf.floats(&[[1.0, 0.5, 0.0]; 3]),
    });
    let indices = gltf.indices(&[0, 1, 2]);
    let node =
        gltf.show(json!({ "attributes": attributes, "indices": indices, "material": material }));
    gltf.json["nodes"][node]["scale"] = json!([-1, 2, 1]);
    gltf
}

/// Replaces some vectors of an accessor, each given with its index.
pub(crate) fn make_sparse(gltf: &mut Gltf, accessor: usize, changes: &[(u8, [f32; 3])]) {
    let (places, values): (Vec<u8>, Vec<[f32; 3]>) = changes.iter().copied().unzip();
    let (places, values) = (gltf.view(&places), gltf.view(bytemuck::cast_slice(&values)));
    gltf.json["accessors"][accessor]["sparse"] = json!({
        "count": changes.len(),
        "indices": { "bufferView": places, "componentType": 5121 },
        "values": { "bufferView": values },
    });
}
