//! Where a glTF model's triangles are drawn.

use glam::{Vec3, vec3};
use nightjar_render::{Camera3d, Decal, Preset, Scene};
use nightjar_scene::{ClipTime, ModelInstance};
use nightjar_testkit::{Gltf, json};

use crate::{
    night::{Photo, field, lit_field, standing},
    panel::{
        BLUE_TEXEL, CORNERS, LEFT, MIDDLE, RED_TEXEL, RIGHT, copy_at, halves, matte, panel, photo,
        red_panel, showing, textured,
    },
    picture::BLUE,
};

#[test]
fn a_tree_of_mirrored_and_uneven_nodes_keeps_its_front_in_view() {
    let mut gltf = panel(|gltf| textured(gltf.texture(&halves(RED_TEXEL, BLUE_TEXEL))));
    gltf.json["nodes"][0]["translation"] = json!([0, 1, 0]);
    gltf.json["scenes"][0]["nodes"] = json!([]);
    gltf.root(json!({ "children": [0], "scale": [-2, 0.25, 1] }));
    let photo = photo(&gltf);
    let at = |x: f32, y: f32| MIDDLE + vec3(x, y, 0.0);
    assert!(photo.is_blue(at(-1.6, 0.25)) && photo.is_red(at(1.6, 0.25)));
    assert!(!photo.is_red(at(1.6, 0.7)) && !photo.is_red(at(1.6, -0.2)));
}

#[test]
fn a_mesh_with_no_normals_or_indices_looks_like_one_with_them() {
    let mut bare = Gltf::of_triangles(&[0, 1, 2, 0, 2, 3].map(|index| CORNERS[index]));
    bare.json["meshes"][0]["primitives"][0]["material"] =
        bare.push("materials", matte([1.0, 0.0, 0.0])).into();
    assert!(photo(&bare).is_red(LEFT));
    assert_eq!(photo(&bare).differences(&photo(&red_panel()), 2), 0);
}

#[test]
fn interleaved_attributes_look_like_packed_ones() {
    let mut gltf = red_panel();
    let numbers = CORNERS.iter().flat_map(|corner| [*corner, [0.0, 0.0, 1.0]]).flatten();
    let view = gltf.view(&numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    gltf.json["bufferViews"][view]["byteStride"] = 24.into();
    for (accessor, offset) in [(0, 0), (1, 12)] {
        gltf.json["accessors"][accessor]["bufferView"] = view.into();
        gltf.json["accessors"][accessor]["byteOffset"] = offset.into();
    }
    assert!(photo(&gltf).is_red(LEFT));
    assert_eq!(photo(&gltf).differences(&photo(&red_panel()), 2), 0);
}

#[test]
fn a_sparse_accessor_moves_the_vertex_that_it_names() {
    let mut gltf = red_panel();
    let indices = gltf.view(&2_u32.to_le_bytes());
    let values = gltf.view([3.0_f32, 1.0, 0.0].map(f32::to_le_bytes).as_flattened());
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": 5125 },
        "values": { "bufferView": values },
    });
    let corner = MIDDLE + vec3(2.0, 0.7, 0.0);
    assert!(photo(&gltf).is_red(corner) && !photo(&red_panel()).is_red(corner));
}

#[test]
fn copies_of_a_model_take_no_more_draw_calls_than_one() {
    let place = |index: u8| vec3(f32::from(index) * 2.5 - 10.0, 1.6, -12.0);
    let row = |count: u8| {
        let model_props = (0..count).map(|index| copy_at(place(index))).collect();
        let scene = Scene { model_props, ..showing(&red_panel(), lit_field()) };
        let mut renderer = crate::picture::renderer();
        [(); 2].map(|()| Photo::by(&mut renderer, &scene, standing(), Preset::Low.into()))
    };
    let ([_, one], [_, nine]) = (row(1), row(9));
    assert!((0..9).all(|index| nine.is_red(place(index))) && !one.is_red(place(1)));
    assert_eq!(nine.draw_calls, one.draw_calls);
}

#[test]
fn a_model_takes_paint_where_it_is_hit() {
    let decals = vec![Decal { position: LEFT, normal: Vec3::Z, radius_m: 0.4, color: BLUE }];
    let photo = Photo::of(&showing(&red_panel(), Scene { decals, ..lit_field() }), standing());
    assert!(photo.is_blue(LEFT) && photo.is_red(RIGHT));
}

#[test]
fn glass_tints_the_paint_behind_it_but_not_the_paint_on_it() {
    let mut glass = red_panel();
    glass.json["materials"][0]["alphaMode"] = "BLEND".into();
    glass.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][3] = 0.8.into();
    // The wall behind it is of the same model, as a house's is.
    let behind = vec3(1.0, 2.0, -6.0);
    let wall = glass.floats(&[[-3.0, -2.0, -3.0], [5.0, -2.0, -3.0], [1.0, 4.0, -3.0]]);
    glass.show(json!({ "attributes": { "POSITION": wall } }));
    let splat = |position| Decal { position, normal: Vec3::Z, radius_m: 0.4, color: BLUE };
    let scene = Scene { decals: vec![splat(LEFT), splat(behind)], ..lit_field() };
    let aside = Camera3d::perspective(vec3(2.0, 1.6, -3.5), 0.0, 0.0, 1.2);
    let scene = showing(&glass, scene);
    assert!(Photo::of(&scene, aside).is_blue(behind));
    let photo = Photo::of(&scene, standing());
    assert!(photo.is_blue(LEFT) && photo.is_red(behind));
}

#[test]
fn a_model_casts_the_moons_shadow_on_every_preset() {
    let mut open = field();
    open.environment.sun.light = 1.0;
    open.environment.sun.elevation_deg = 89.0;
    let roof = Gltf::of_boxes(&[([-2.0, 1.0, -2.0], [2.0, 1.2, 2.0])]);
    let (camera, under) = (Camera3d { pitch: -0.3, ..standing() }, MIDDLE.with_y(0.0));
    for preset in Preset::ALL {
        let [lit, shaded] = [open.clone(), showing(&roof, open.clone())]
            .map(|scene| Photo::in_quality(&scene, camera, preset.into()).brightness(under));
        assert!(lit > shaded + 60.0, "{preset:?}: {lit} and {shaded}");
    }
}

/// The square's top is on a joint that the clips `left` and `right` take 2 m aside in a second.
fn skinned() -> Gltf {
    let mut gltf = red_panel();
    let joints = gltf.joints(&[[0; 4], [0; 4], [1, 0, 0, 0], [1, 0, 0, 0]]);
    let weights = gltf.floats(&[[1.0, 0.0, 0.0, 0.0]; 4]);
    let attributes = &mut gltf.json["meshes"][0]["primitives"][0]["attributes"];
    attributes["JOINTS_0"] = joints.into();
    attributes["WEIGHTS_0"] = weights.into();
    let bones = [gltf.root(json!({})), gltf.root(json!({}))];
    gltf.json["nodes"][0]["skin"] = gltf.push("skins", json!({ "joints": bones })).into();
    for (name, x) in [("left", -2.0), ("right", 2.0)] {
        let (input, output) =
            (gltf.floats(&[[0.0], [1.0]]), gltf.floats(&[[0.0; 3], [x, 0.0, 0.0]]));
        let clip = json!({
            "name": name,
            "samplers": [{ "input": input, "output": output }],
            "channels": [{ "sampler": 0, "target": { "node": bones[1], "path": "translation" } }],
        });
        gltf.push("animations", clip);
    }
    gltf
}

#[test]
fn clips_bend_each_copy_of_a_skin_and_blend() {
    let posed = |clips: &[&str]| {
        let weight = 1.0 / clips.len() as f32;
        let pose = clips.iter().map(|clip| ClipTime { weight, ..ClipTime::new(clip, 0.99) });
        let far_copy = copy_at(vec3(-8.0, 1.6, -9.0));
        let model_figures =
            vec![far_copy, ModelInstance { pose: pose.collect(), ..copy_at(MIDDLE) }];
        let scene =
            Scene { model_props: Vec::new(), model_figures, ..showing(&skinned(), lit_field()) };
        let photo = Photo::of(&scene, standing());
        assert!(photo.is_red(MIDDLE - 0.8 * Vec3::Y) && photo.is_red(vec3(-8.0, 2.3, -9.0)));
        [-1.8, 0.0, 1.8].map(|x| photo.is_red(MIDDLE + vec3(x, 0.8, 0.0)))
    };
    assert_eq!(posed(&[]), [false, true, false]);
    assert_eq!(posed(&["right"]), [false, false, true]);
    assert_eq!(posed(&["left"]), [true, false, false]);
    assert_eq!(posed(&["left", "right"]), [false, true, false]);
}
