//! What is written as a `.glb` is read back the same.

use glam::{Affine2, Vec2, Vec3, Vec4};
use nightjar_core::{Files, Import, ImportedFile};
use nightjar_scene::{Alpha, ClipTime, ModelAsset, ModelFile, Wrap};
use nightjar_testkit::{Gltf, json};

use crate::{
    PATH, TRIANGLE, assert_near, corners, posed, read, read_among,
    samples::{add_clip, arm, with_sign},
};

fn round_trip(asset: &ModelAsset) -> ModelAsset {
    read_among(&asset.to_glb(), &[]).expect("a valid model")
}

fn import(bytes: &[u8]) -> ModelFile {
    ModelFile::import(bytes, &mut Import::new(&Files::default(), PATH)).expect("a valid model")
}

#[test]
fn meshes_and_images_come_back_the_same() {
    let asset = read(&with_sign(Gltf::of_boxes(&[([0.0; 3], [1.0, 2.0, 3.0])])));
    let again = round_trip(&asset);
    assert_eq!((asset.meshes.len(), asset.images.len()), (2, 4));
    assert_eq!(again.meshes, asset.meshes);
    assert_eq!(again.images, asset.images);
    assert_eq!(again.materials[0], asset.materials[0]);
}

#[test]
fn a_material_has_what_its_file_gave_before_and_after_it_is_written() {
    let first = read(&with_sign(Gltf::default()));
    for asset in [round_trip(&first), first] {
        let it = &asset.materials[0];
        assert_eq!((it.name.as_str(), it.base_color), ("Paint", Vec4::new(0.1, 0.2, 0.3, 0.4)));
        assert_eq!([it.roughness, it.metallic, it.normal_scale], [0.6, 0.7, 0.8]);
        assert_eq!((it.emissive, it.alpha), (Vec3::new(4.0, 2.0, 1.0), Alpha::CutOut(0.3)));
        assert!(it.is_two_sided && it.is_unlit);
        let maps = it.maps().map(|map| *map.unwrap());
        assert_eq!(maps.map(|map| map.image), [0, 1, 2, 3]);
        assert_eq!(maps.map(|map| map.uses_second_uv), [false, true, false, false]);
        assert_eq!(maps.map(|map| map.has_hard_pixels), [true, false, false, false]);
        assert_eq!(maps[0].wrap, [Wrap::Clamp, Wrap::Mirror]);
        let (scale, offset) = (Vec2::new(2.0, 3.0), Vec2::new(0.25, 0.5));
        let expected = Affine2::from_scale_angle_translation(scale, -0.5, offset);
        assert!(maps[0].transform.abs_diff_eq(expected, 1e-5), "{}", maps[0].transform);
    }
}

#[test]
fn a_rig_comes_back_with_the_same_poses() {
    let mut gltf = with_sign(arm());
    let keys = [0.0, 1.0, 2.0, -1.0, 3.0, 0.0].map(|size| [size; 3]);
    add_clip(&mut gltf, "Grow", 3, "scale", "CUBICSPLINE", &keys);
    add_clip(&mut gltf, "Hop", 2, "translation", "STEP", &[[1.0; 3], [2.0; 3]]);
    let asset = read(&gltf);
    let again = round_trip(&asset);
    let arrays = |places: Vec<Vec3>| places.iter().map(Vec3::to_array).collect::<Vec<_>>();
    assert_near(&corners(&again), &arrays(corners(&asset)));
    for clip in ["Bend", "Slide", "Grow", "Hop"] {
        let playing = [ClipTime::new(clip, 0.7)];
        assert_ne!(posed(&asset, &playing), posed(&asset, &[]), "{clip}");
        assert_near(&posed(&again, &playing), &arrays(posed(&asset, &playing)));
    }
}

#[test]
fn a_map_whose_image_is_missing_is_left_out() {
    let mut gltf = with_sign(Gltf::default());
    gltf.json["images"][0] = json!({ "uri": "lost.png" });
    let again = round_trip(&read(&gltf));
    let images = again.materials[0].maps().map(|map| map.map(|map| map.image));
    assert_eq!(images, [None, Some(0), Some(1), Some(2)]);
}

#[test]
fn a_run_file_holds_the_triangles_at_rest_and_nothing_else() {
    let file = import(&with_sign(arm()).glb());
    assert_eq!(import(&file.encode()), file);
    let held = read_among(&file.encode(), &[]).unwrap();
    assert!(held.rig.is_none() && held.images.is_empty() && held.materials.len() == 1);
}

#[test]
fn rules_see_a_change_of_shape_and_none_of_colour() {
    let mut gltf = with_sign(Gltf::of_triangles(&TRIANGLE));
    let before = import(&gltf.glb());
    gltf.json["materials"][0]["emissiveFactor"] = json!([0, 0, 1]);
    assert_eq!(import(&gltf.glb()), before);
    gltf.json["nodes"][0]["translation"] = json!([0, 0.01, 0]);
    assert_ne!(import(&gltf.glb()), before);
}
