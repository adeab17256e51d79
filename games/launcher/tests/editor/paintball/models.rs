//! glTF models as the props of a map that is being edited.

use egui::Key;
use glam::Vec3;
use nightjar_paintball::tools::PaintballTools;
use nightjar_paintball_rules::data::Object;
use nightjar_testkit::{Gltf, Scratch};

use super::{Arena, NONE, SHED, drop_files, open, outside, shed, yard};
use crate::rig::Rig;

/// Whether a shed at x 0 and z 6 stops a line across the yard at this height.
fn stops_at(rig: &Rig, height_m: f32) -> bool {
    !rig.world().collision.is_clear(Vec3::new(-5.0, height_m, 6.5), Vec3::new(5.0, height_m, 6.5))
}

/// A yard whose third object is such a shed, 2 m high.
fn yard_with_a_shed() -> Scratch {
    let scratch = yard(|map| map.objects.push(Object::new("shed", [0.0, 6.0])));
    scratch.write(SHED, shed(2.0).glb());
    scratch
}

#[test]
fn the_click_after_a_drop_places_that_model_which_is_solid_at_once() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    drop_files(&mut rig, [outside(&scratch, "shed.glb", shed(2.0).glb())]);
    rig.point(rig.ground([0.0, 6.0]));
    let mut previews = rig.editing().overlay.extra_models.iter();
    assert!(previews.any(|model| model.path.as_str() == "models/shed.glb"));
    rig.click_at(rig.ground([0.0, 6.0]), NONE);
    assert_eq!(rig.map().objects[2..], [Object::new("shed", [0.0, 6.0])]);
    assert!(stops_at(&rig, 1.9) && !stops_at(&rig, 2.1));

    rig.ctrl(Key::Z);
    assert!(!stops_at(&rig, 1.9) && rig.shows("Shed prop"));
}

#[test]
fn dropping_a_model_that_the_project_has_already_chooses_it_too() {
    let scratch = yard_with_a_shed();
    let mut rig = open(&scratch);
    drop_files(&mut rig, [outside(&scratch, "shed.glb", shed(2.0).glb())]);
    rig.click_at(rig.ground([8.0, 6.0]), NONE);
    assert_eq!(rig.map().objects[3..], [Object::new("shed", [8.0, 6.0])]);
}

#[test]
fn a_model_dropped_and_placed_during_a_match_stops_the_player() {
    let scratch = yard(|map| map.spawns.iter_mut().for_each(|spawn| spawn.at_m[0] = 0.5));
    let mut rig = open(&scratch);
    let tick = |rig: &Rig| rig.game::<PaintballTools>().1.session().unwrap().tick();
    rig.click("Freeze the bots");
    rig.press(Key::F5);
    rig.ui.run_steps(60);
    rig.press(Key::F2);
    let before = tick(&rig);
    drop_files(&mut rig, [outside(&scratch, "shed.glb", shed(2.0).glb())]);
    rig.click_at(rig.ground([0.0, 6.0]), NONE);
    assert!(before > 0 && tick(&rig) > before, "the match has gone on all the while");

    rig.press(Key::F2);
    rig.ui.key_down(Key::W);
    rig.ui.run_steps(180);
    let feet = rig.me().avatar.body.feet;
    assert!((8.0..8.6).contains(&feet.z) && feet.y < 0.1, "at its near wall: {feet}");
}

#[test]
fn a_click_picks_a_model_on_its_triangles_and_not_in_a_gap_between_them() {
    let scratch = yard_with_a_shed();
    let walls = [-5.0, 4.0].map(|x| ([x, 0.0, 0.0], [x + 1.0, 2.0, 2.0]));
    scratch.write(SHED, Gltf::of_boxes(&walls).glb());
    let mut rig = open(&scratch);
    rig.click_at(rig.ground([0.0, 7.0]), NONE);
    assert!(rig.selected().is_empty());
    rig.click_at(rig.screen([4.5, 2.0, 7.0]), NONE);
    assert_eq!(rig.selected(), [2]);
}

#[test]
fn a_model_that_is_exported_again_changes_in_the_game_and_is_no_step_to_undo() {
    let scratch = yard_with_a_shed();
    let mut rig = open(&scratch);
    assert!(!stops_at(&rig, 2.9));
    scratch.write(SHED, shed(3.0).glb());
    rig.until("the higher shed", |rig| stops_at(rig, 2.9));
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn a_model_that_breaks_is_a_problem_and_the_old_one_stays() {
    let scratch = yard_with_a_shed();
    let mut rig = open(&scratch);
    rig.click("Problems");
    scratch.write(SHED, &shed(3.0).glb()[..300]);
    rig.until("the problem", |rig| rig.shows("cut short"));
    assert!(stops_at(&rig, 1.9) && !stops_at(&rig, 2.9));
    scratch.write(SHED, shed(3.0).glb());
    rig.until("the whole file", |rig| stops_at(rig, 2.9) && !rig.shows("cut short"));
}

#[test]
fn a_buffer_is_said_to_be_reloaded_only_once_the_game_has_it() {
    const BUFFER: &str = "assets/paintball/models/hut.bin";
    let scratch = yard(|map| {
        map.objects.extend([Object::new("hut", [0.0, 6.0]), Object::new("shed", [8.0, -6.0])]);
    });
    scratch.write(SHED, shed(2.0).glb());
    scratch.write("assets/paintball/models/hut.gltf", shed(2.0).text("hut.bin"));
    scratch.write(BUFFER, shed(2.0).data);
    let mut rig = open(&scratch);
    rig.click("Problems");
    scratch.write(SHED, &shed(2.0).glb()[..300]);
    rig.until("the problem", |rig| rig.shows("cut short"));
    let higher = shed(3.0).data;
    scratch.write(BUFFER, &higher);
    rig.until("the buffer", |rig| {
        rig.documents().disk().get(BUFFER).is_some_and(|it| **it == higher)
    });
    assert!(!stops_at(&rig, 2.9) && !rig.shows("Reloaded"));
    scratch.write(SHED, shed(2.0).glb());
    rig.until("the higher hut", |rig| {
        stops_at(rig, 2.9) && rig.shows("Reloaded hut.bin, shed.glb")
    });
}

#[test]
fn the_collider_of_a_dense_model_is_outlined_from_end_to_end() {
    let scratch = yard_with_a_shed();
    let cube = |index: u16| {
        let least = [f32::from(index % 50) * 0.2 - 5.0, f32::from(index / 50) * 0.1 + 5.0, 0.0];
        (least, least.map(|it| it + 0.05))
    };
    scratch.write(SHED, Gltf::of_boxes(&(0..2000).map(cube).collect::<Vec<_>>()).glb());
    let mut rig = open(&scratch);
    rig.click("Colliders");
    for corner in [Vec3::new(-5.0, 9.0, 6.0), Vec3::new(5.0, 9.0, 6.0)] {
        assert!(
            rig.editing().lines.iter().any(|line| line.from.distance(corner) < 0.6),
            "{corner}"
        );
    }
}

#[test]
fn opening_a_model_shows_its_entry_in_the_inspector() {
    let scratch = yard_with_a_shed();
    let mut rig = open(&scratch);
    assert!(!rig.shows("].snow"));
    rig.pick_from_menu(rig.screen([0.5, 2.0, 7.0]), &["Open the prop"]);
    rig.ui.run_steps(5);
    assert!(rig.shows("].snow") && rig.shows("Editing the prop shed"));
}
