//! Skins and clips pose a model.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Quat;
use nightjar_scene::ClipTime;
use nightjar_testkit::{Gltf, json};

use crate::{
    TRIANGLE, assert_near, assert_refused, corners, posed, read,
    samples::{ARM, add_clip, arm, still_arm},
};

const BENT: [[f32; 3]; 3] = [[0.0; 3], [0.5, 1.5, 0.0], [-1.0, 1.0, 0.0]];

fn once(clip: &str, time_s: f32, weight: f32) -> ClipTime {
    ClipTime { weight, loops: false, ..ClipTime::new(clip, time_s) }
}

fn along_z(corners: [[f32; 3]; 3], z: f32) -> [[f32; 3]; 3] {
    corners.map(|[x, y, _]| [x, y, z])
}

#[test]
fn a_vertex_follows_its_joints_by_their_weights() {
    let asset = read(&arm());
    assert_near(&posed(&asset, &[]), &ARM);
    assert_near(&posed(&asset, &[once("Bend", 2.0, 1.0)]), &BENT);
}

#[test]
fn weights_that_do_not_come_to_one_are_taken_as_shares() {
    let mut gltf = arm();
    let weights = gltf.floats(&[[0.0; 4], [3.0, 3.0, 0.0, 0.0], [0.1, 0.0, 0.0, 0.0]]);
    gltf.json["meshes"][0]["primitives"][0]["attributes"]["WEIGHTS_0"] = weights.into();
    assert_near(&posed(&read(&gltf), &[once("Bend", 2.0, 1.0)]), &BENT);
}

#[test]
fn a_skin_with_no_clips_is_put_where_its_joints_are_and_not_where_its_node_is() {
    let mut gltf = still_arm();
    gltf.json["nodes"][0]["translation"] = json!([50, 0, 0]);
    gltf.json["nodes"][1]["rotation"] = json!(Quat::from_rotation_z(90_f32.to_radians()));
    let asset = read(&gltf);
    assert!(asset.rig.is_none());
    assert_near(&corners(&asset), &BENT);
}

#[test]
fn rules_collide_with_the_rest_pose_and_not_with_a_first_key() {
    let mut gltf = still_arm();
    add_clip(&mut gltf, "Away", 2, "translation", "LINEAR", &[[9.0; 3]; 2]);
    assert_near(&corners(&read(&gltf)), &ARM);
}

#[test]
fn a_clip_carries_a_node_with_no_skin_and_its_children_and_leaves_the_others() {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    let child = gltf.push("nodes", json!({ "mesh": 0, "translation": [0, 0, 1] }));
    let cart = gltf.root(json!({ "mesh": 0, "children": [child] }));
    add_clip(&mut gltf, "Roll", cart, "translation", "LINEAR", &[[0.0; 3], [0.0, 0.0, 8.0]]);
    let expected = [0.0, 4.0, 5.0].map(|z| along_z(TRIANGLE, z));
    assert_near(&posed(&read(&gltf), &[ClipTime::new("Roll", 1.0)]), expected.as_flattened());
}

#[test]
fn a_clip_goes_round_unless_it_plays_once() {
    let asset = read(&arm());
    assert_eq!(asset.rig.as_ref().unwrap().clip("Slide").unwrap().length_s(), 2.0);
    for (playing, z) in [
        (ClipTime::new("Slide", 4.5), 1.0),
        (ClipTime::new("Slide", -0.5), 3.0),
        (once("Slide", 4.5, 1.0), 4.0),
        (once("Slide", -0.5, 1.0), 0.0),
    ] {
        assert_near(&posed(&asset, &[playing]), &along_z(ARM, z));
    }
}

#[test]
fn keys_are_joined_by_steps_lines_or_splines() {
    // At a quarter of the way, Hermite's basis gives 5/32 of the end, 9/64 of the first slope and
    // -3/64 of the second. A slope counts for the 2 s between the keys.
    let spline = 4.0 * 5.0 / 32.0 + 2.0 * (9.0 - 3.0 * 2.0) / 64.0;
    let cases: [(&str, &[f32], f32); 3] = [
        ("STEP", &[1.0, 4.0], 1.0),
        ("LINEAR", &[1.0, 4.0], 1.75),
        ("CUBICSPLINE", &[50.0, 0.0, 1.0, 2.0, 4.0, 50.0], spline),
    ];
    for (interpolation, keys, z) in cases {
        let mut gltf = still_arm();
        let keys: Vec<_> = keys.iter().map(|&z| [0.0, 0.0, z]).collect();
        add_clip(&mut gltf, "Go", 2, "translation", interpolation, &keys);
        assert_near(&posed(&read(&gltf), &[ClipTime::new("Go", 0.5)]), &along_z(ARM, z));
    }
}

#[test]
fn a_rotation_takes_the_short_way_at_an_even_speed() {
    let mut gltf = still_arm();
    let keys = [Quat::IDENTITY, -Quat::from_rotation_z(120_f32.to_radians())];
    add_clip(&mut gltf, "Turn", 2, "rotation", "LINEAR", &keys.map(|key| key.to_array()));
    let tip = &posed(&read(&gltf), &[ClipTime::new("Turn", 0.5)])[2..];
    assert_near(tip, &[[-1.0, 3_f32.sqrt(), 0.0]]);
}

#[test]
fn two_clips_blend_by_their_weights_in_either_order_and_no_limb_shrinks() {
    let asset = read(&arm());
    for weight in [0.5, 3.0] {
        let [bend, slide] = ["Bend", "Slide"].map(|clip| once(clip, 2.0, weight));
        for playing in [[bend.clone(), slide.clone()], [slide, bend]] {
            let tip = &posed(&asset, &playing)[2..];
            assert_near(tip, &[[-FRAC_1_SQRT_2, 1.0 + FRAC_1_SQRT_2, 2.0]]);
        }
    }
}

#[test]
fn the_rest_pose_has_the_weight_that_known_clips_leave() {
    let playing = [once("Slide", 2.0, 0.25), once("Fly", 2.0, 0.75), once("Bend", 2.0, 0.0)];
    assert_near(&posed(&read(&arm()), &playing), &along_z(ARM, 1.0));
}

#[test]
fn keys_that_are_out_of_order_or_too_few_are_refused() {
    for times_s in [vec![[2.0], [0.0]], vec![[0.0], [1.0], [2.0]], Vec::new()] {
        let mut gltf = arm();
        gltf.json["animations"][0]["samplers"][0]["input"] = gltf.floats(&times_s).into();
        assert_refused(&gltf, "keyframes are out of order, or do not match");
    }
}

#[test]
fn a_channel_that_animates_a_material_is_passed_over() {
    let mut gltf = arm();
    let channels = gltf.json["animations"][0]["channels"].as_array_mut().unwrap();
    channels.push(json!({ "sampler": 0, "target": { "path": "pointer" } }));
    assert_near(&posed(&read(&gltf), &[once("Bend", 2.0, 1.0)]), &BENT);
}
