//! The brushes that shape the ground.

use egui::{Key, Modifiers};
use glam::Vec3;
use nightjar_core::BinaryFile;
use nightjar_paintball::Scenery;
use nightjar_paintball_rules::data::{Layer, Sculpt};
use nightjar_render::Scene;
use nightjar_scene::{Heightmap, Ray};
use nightjar_testkit::Scratch;

use super::{Arena, HEIGHTS, NONE, open, yard};
use crate::rig::Rig;

fn wavy(wavelength_m: f64) -> Scratch {
    yard(|map| {
        map.terrain.rim_m = 1.0;
        map.terrain.layers =
            vec![Layer { amplitude_m: 0.5, wavelength_m, heading_deg: 70.0, phase_deg: 20.0 }];
    })
}

/// How far apart the highest and lowest ground are, within 2 m of the middle.
fn relief_m(rig: &Rig) -> f32 {
    let heights =
        || (0..81).map(|at| rig.height_m([at % 9, at / 9].map(|step| step as f32 / 2.0 - 2.0)));
    heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min)
}

#[test]
fn a_stroke_under_a_crate_is_undone_and_mesh_collider_and_crate_all_return() {
    let scratch = wavy(20.0);
    let mut rig = open(&scratch);
    // One scene throughout, as in the viewport, so that it is patched and not made afresh.
    let (mut scene, mut scenery) = (Scene::default(), Scenery::default());
    let mut survey = |rig: &Rig| {
        let world = rig.world();
        scenery.update(&mut scene, world, &rig.editing());
        let down = Ray::down(Vec3::new(4.0, 50.0, 0.0), 100.0);
        let (ground_m, lid_m) = (
            world.terrain().cast(down).unwrap().point.y,
            world.collision.cast(down).unwrap().point.y,
        );
        let mesh: Vec<Vec3> = scene.terrain.triangles().flatten().collect();
        let mesh_m = mesh.iter().find(|corner| (corner.x, corner.z) == (4.0, 0.0)).unwrap().y;
        ([ground_m, lid_m, mesh_m, scene.static_props.solids().last().unwrap().center.y], mesh)
    };
    let before = survey(&rig);
    rig.click("Sculpt tool");
    let at = rig.ground([4.0, 0.0]);
    rig.grab(at, at, NONE);
    rig.ui.run_steps(40);
    let during = survey(&rig).0;
    let rise_m = during[0] - before.0[0];
    assert!(rise_m > 0.5, "{rise_m}");
    for (now_m, before_m) in during.into_iter().zip(before.0) {
        assert!(
            (now_m - before_m - rise_m).abs() < 1e-3,
            "all follow during the stroke: {during:?}"
        );
    }
    rig.release(at);
    let after = survey(&rig);

    assert_eq!(rig.documents().undo_name(), Some("Raise the ground"));
    rig.ctrl(Key::Z);
    assert!(survey(&rig) == before);
    assert!(rig.documents().files().get(HEIGHTS).is_none(), "the layer's file goes too");
    rig.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(survey(&rig) == after);
}

#[test]
fn lower_digs_within_the_ring_by_the_strength_and_escape_takes_a_stroke_back() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.press(Key::B);
    rig.click("Lower");
    rig.enter("Radius value", "3");
    for (strength, at) in [("20", [-8.0, 5.0]), ("80", [6.0, -7.0])] {
        rig.enter("Strength value", strength);
        rig.brush(at, 30);
    }
    let (weak_m, strong_m) = (rig.height_m([-8.0, 5.0]), rig.height_m([6.0, -7.0]));
    assert!(weak_m < -0.1 && (strong_m / weak_m - 4.0).abs() < 0.1, "{weak_m} {strong_m}");
    assert!(rig.height_m([8.0, -7.0]) < 0.0 && rig.height_m([9.5, -7.0]) == 0.0);

    let at = rig.ground([0.0, 0.0]);
    rig.grab(at, at, Modifiers::SHIFT);
    assert!(rig.height_m([0.0, 0.0]) > 0.0, "Shift turns the brush round");
    rig.ui.event(egui::Event::ModifiersChanged(NONE));
    rig.press(Key::Escape);
    rig.release(at);
    assert_eq!(rig.height_m([0.0, 0.0]), 0.0);
}

#[test]
fn flatten_and_smooth_cancel_the_waves_and_noise_roughens() {
    for (brush, wavelength_m) in [("Flatten", 9.0), ("Smooth", 3.0)] {
        let scratch = wavy(wavelength_m);
        let mut rig = open(&scratch);
        let start_m = rig.height_m([0.0, 0.0]);
        assert!(relief_m(&rig) > 0.9);
        rig.press(Key::B);
        rig.click(brush);
        rig.brush([0.0, 0.0], 70);
        assert!(relief_m(&rig) < 0.1, "{brush}: {}", relief_m(&rig));
        assert!(brush == "Smooth" || (rig.height_m([1.5, 1.0]) - start_m).abs() < 0.01);
        rig.press(Key::Num5);
        rig.brush([0.0, 0.0], 30);
        assert!(relief_m(&rig) > 0.2, "{}", relief_m(&rig));
    }
}

#[test]
fn a_coarse_layer_is_refined_by_a_stroke_and_an_unreadable_one_is_left_alone() {
    let scratch = yard(|_| {});
    scratch.write(
        HEIGHTS,
        Sculpt(Heightmap::from_fn([2, 1], |x, _| Heightmap::value_of(2.0 * x as f32))).encode(),
    );
    let mut rig = open(&scratch);
    rig.press(Key::B);
    rig.brush([-8.0, 0.0], 20);
    assert!(rig.height_m([-8.0, 0.0]) > 0.8);
    assert_eq!(rig.height_m([8.0, 0.0]), 1.5, "the slope is kept elsewhere");

    rig.ctrl(Key::Z);
    scratch.write(HEIGHTS, "half a file");
    rig.until("the broken layer", |rig| !rig.documents().parsed().parses(HEIGHTS));
    rig.brush([0.0, 0.0], 3);
    assert_eq!(rig.text(HEIGHTS), "half a file");
    assert!(rig.shows("clearing.png cannot be read"));
    rig.click("Export…");
    assert!(!rig.shows("Export the sculpted heights"), "nor is it exported as level ground");
}

#[test]
fn the_weakest_brush_still_adds_up() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.press(Key::B);
    rig.enter("Radius value", "1");
    rig.enter("Strength value", "1");
    rig.brush([0.0, 0.0], 110);
    // Two seconds at 4 mm a second, in dabs of a fifteenth of the layer's step.
    assert!((rig.height_m([0.0, 0.0]) - 0.008).abs() < 0.002, "{}", rig.height_m([0.0, 0.0]));
}
