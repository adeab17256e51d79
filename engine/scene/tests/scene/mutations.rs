//! A damaged model is refused, or else it is safe to use. It never panics.

use glam::Vec3;
use nightjar_scene::{ClipTime, ModelAsset, Ray};
use nightjar_testkit::{Gltf, json, seeded};
use proptest::{prelude::*, sample::Index};
use serde_json::Value;

use crate::{
    posed, read_among,
    samples::{add_clip, arm, make_sparse, with_sign},
};

/// A model that takes the reader down most of its paths.
fn whole() -> Gltf {
    let mut gltf = with_sign(arm());
    make_sparse(&mut gltf, 0, &[(1, [1.0, 1.0, 0.5])]);
    add_clip(&mut gltf, "Grow", 3, "scale", "CUBICSPLINE", &[[1.0; 3]; 6]);
    let matrix = json!([1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]);
    gltf.root(json!({ "mesh": 1, "matrix": matrix, "weights": [0.5] }));
    gltf.json["meshes"][1]["primitives"][0]["targets"] = json!([{ "POSITION": 0, "NORMAL": 0 }]);
    gltf.json["meshes"][1]["primitives"][0]["mode"] = 5.into();
    gltf.json["bufferViews"][0]["byteStride"] = 12.into();
    gltf.json["accessors"][0]["byteOffset"] = 0.into();
    gltf
}

/// The pointer to each value under `value`, which is itself at `at`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, it)| (format!("{at}/{index}"), it)).collect()
        }
        Value::Object(items) => items.iter().map(|(key, it)| (format!("{at}/{key}"), it)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(at, it)| pointers(it, &at).into_iter().chain([at])).collect()
}

/// Values that are wrong in most places, and nearly right in some.
fn odd_values() -> Vec<Value> {
    let indices = [0, 1, 2, 3, 4, 6, 9, 255, 5120, 5123, 5126, u64::from(u32::MAX), u64::MAX];
    let numbers = [-1.0, 0.5, 1e-44, 3e38, 1e300];
    let words = ["", "SCALAR", "VEC4", "MAT3", "CUBICSPLINE", "weights"];
    let others = [Value::Null, json!([]), json!({}), json!([0, 0, 0]), json!([0, 0, 0, 0])];
    let values = indices.map(Value::from).into_iter().chain(numbers.map(Value::from));
    values.chain(words.map(Value::from)).chain(others).collect()
}

/// Does all that a game does with a model, and returns whether it was accepted.
fn use_if_accepted(bytes: &[u8]) -> bool {
    let Ok(mut asset) = read_among(bytes, &[]) else { return false };
    let shape = asset.rest_shape();
    assert!(shape.triangles().len() > 0 && shape.vertices().iter().all(|it| it.is_finite()));
    shape.cast(Ray::between(Vec3::new(0.2, 0.5, 5.0), Vec3::new(0.2, 0.5, -5.0)));
    let plain = read_among(&ModelAsset::from(&shape).to_glb(), &[]);
    assert_eq!(plain.expect("what a run file holds is read again").rest_shape(), shape);
    for clip in asset.rig.iter().flat_map(|rig| &rig.clips) {
        posed(&asset, &[ClipTime::new(&clip.name, 0.7)]);
    }
    for image in asset.used_images() {
        drop(asset.images[image].decode());
    }
    asset.to_glb();
    for mesh in &mut asset.meshes {
        mesh.fill_in_normals();
        assert!(mesh.material < asset.materials.len());
        assert!(mesh.vertices.iter().all(|it| it.normal.is_finite()));
    }
    true
}

#[test]
fn no_one_odd_value_anywhere_in_the_json_causes_a_panic() {
    let whole = whole();
    assert!(use_if_accepted(&whole.glb()));
    let (mut accepted, mut refused) = (0, 0);
    for pointer in pointers(&whole.json, "") {
        for value in odd_values() {
            let mut gltf = whole.clone();
            *gltf.json.pointer_mut(&pointer).unwrap() = value.clone();
            let glb = gltf.glb();
            match std::panic::catch_unwind(|| use_if_accepted(&glb)) {
                Ok(true) => accepted += 1,
                Ok(false) => refused += 1,
                Err(_) => panic!("with {value} at {pointer}"),
            }
        }
    }
    assert!(accepted > 500 && refused > 500, "{accepted} accepted and {refused} refused");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_mix_of_odd_values_causes_a_panic(changes in prop::collection::vec(any::<(Index, Index)>(), 2..4)) {
        let mut gltf = whole();
        let (pointers, values) = (pointers(&gltf.json, ""), odd_values());
        for (place, value) in changes {
            if let Some(old) = gltf.json.pointer_mut(&pointers[place.index(pointers.len())]) {
                old.clone_from(&values[value.index(values.len())]);
            }
        }
        use_if_accepted(&gltf.glb());
    }

    #[test]
    fn no_changed_bytes_cause_a_panic(
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..6),
        part in 0..3_usize,
    ) {
        let gltf = whole();
        let mut glb = gltf.glb();
        // Most changes to the text only break its syntax, so the other parts get turns of their own.
        let (headers, buffer) = (0..20, glb.len() - gltf.data.len()..glb.len());
        let range = [headers, buffer, 0..glb.len()][part].clone();
        for (place, byte) in changes {
            glb[range.start + place.index(range.len())] = byte;
        }
        use_if_accepted(&glb);
    }
}
