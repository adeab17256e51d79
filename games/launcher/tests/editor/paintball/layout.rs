//! Heights, tilts, and the menu's ways to arrange things.

use egui::{Key, Modifiers, vec2};
use glam::{Vec2, Vec3};
use nightjar_core::Color;
use nightjar_paintball_rules::data::{Layer, Map, Object};
use nightjar_scene::{Part, Primitive};

use super::{Arena, MAP, NONE, block, corners, open, yard};
use crate::rig::Rig;

fn hilly(map: &mut Map) {
    map.terrain.rim_m = 0.0;
    map.terrain.layers =
        vec![Layer { amplitude_m: 2.0, wavelength_m: 40.0, heading_deg: 70.0, phase_deg: 0.0 }];
}

fn crates(places: &[[f64; 2]]) -> Vec<Object> {
    places.iter().map(|&at_m| Object::new("crate", at_m)).collect()
}

fn select(rig: &mut Rig, indices: impl IntoIterator<Item = usize>) {
    indices.into_iter().for_each(|index| rig.click_at(rig.lid(index), Modifiers::SHIFT));
}

#[test]
fn things_moved_together_stay_together_on_a_slope() {
    let scratch = yard(hilly);
    let mut rig = open(&scratch);
    let apart = |rig: &Rig| rig.world().placements[0].foot - rig.world().placements[1].foot;
    let before = apart(&rig);
    select(&mut rig, 0..2);
    rig.drag(rig.lid(0), rig.lid(0) + (rig.ground([2.0, -5.0]) - rig.ground([-4.0, 0.0])));
    assert!(rig.places()[1].distance(Vec2::new(10.0, -5.0)) < 1.0);
    assert_eq!(rig.map().objects[0].above_m, None, "the one that is held follows the ground");
    rig.press(Key::ArrowRight);
    assert!(apart(&rig).distance(before) < 0.002, "{} and {before}", apart(&rig));
    let map = rig.map();
    assert!(map.objects.iter().any(|it| it.above_m.is_some_and(|it| it.abs() > 0.05)));
}

#[test]
fn a_fixed_height_is_kept_through_the_menu_the_inspector_and_a_move() {
    let scratch = yard(|map| {
        hilly(map);
        map.objects[1].above_m = Some(1.0);
    });
    let mut rig = open(&scratch);
    let height_m = |rig: &Rig| rig.world().placements[1].foot.y;
    let before_m = height_m(&rig);
    rig.pick_from_menu(rig.lid(1), &["Fixed height"]);
    assert!(rig.text(MAP).contains("y_m") && !rig.text(MAP).contains("above_m ="));
    (0..8).for_each(|_| rig.press(Key::ArrowRight));
    assert!((height_m(&rig) - before_m).abs() < 0.001);
    rig.pick_from_menu(rig.lid(1), &["Fixed height"]);
    assert!(rig.map().objects[1].y_m.is_none() && (height_m(&rig) - before_m).abs() < 0.002);
    rig.click("Set objects[1].y_m");
    assert!(rig.map().objects[1].above_m.is_none() && (height_m(&rig) - before_m).abs() < 0.003);
}

#[test]
fn a_ring_tilts_about_the_objects_own_axis() {
    let scratch = yard(|map| map.objects[1].yaw_deg = 90.0);
    let mut rig = open(&scratch);
    rig.click_at(rig.lid(1), NONE);
    rig.press(Key::Comma);
    rig.press(Key::R);
    // Turned a quarter, its x points away from the front view.
    let (hub, radius) = (rig.ground([4.0, 0.0]), 74.0 * 0.72);
    rig.drag(hub + vec2(0.0, -radius), hub + vec2(radius, -radius * 3_f32.sqrt()) / 2.0);
    let object = rig.map().objects[1].clone();
    assert_eq!((object.yaw_deg, object.tilt_deg), (90.0, [30.0, 0.0]));
    assert!((rig.world().placements[1].rotation * Vec3::Y).x > 0.49);
}

#[test]
fn a_new_object_takes_no_name_tint_or_tilt_from_the_last() {
    let scratch = yard(|map| {
        map.objects[1] = Object {
            name: Some("Loot".into()),
            tint: Some(Color::hex(0xff0000)),
            tilt_deg: [20.0, 5.0],
            y_m: Some(2.0),
            ..map.objects[1].clone()
        };
    });
    let mut rig = open(&scratch);
    rig.press(Key::P);
    rig.click_at(rig.ground([0.0, -6.0]), NONE);
    assert_eq!(rig.map().objects[2], Object::new("crate", [0.0, -6.0]));
}

#[test]
fn a_mirrored_ramp_rises_the_other_way() {
    let ramp = Part {
        shape: Primitive::Wedge,
        turn_deg: [0.0, 30.0, 0.0],
        ..block([2.0, 0.0, 2.0], [4.0, 2.0, 6.0])
    };
    for (line, flip) in [
        ("Copy across X = 0", Vec3::new(-1.0, 1.0, 1.0)),
        ("Copy across Z = 0", Vec3::new(1.0, 1.0, -1.0)),
    ] {
        let scratch = yard(|map| map.blocks = vec![ramp]);
        let mut rig = open(&scratch);
        rig.pick_from_menu(rig.screen([3.0, 1.0, 4.0]), &["Mirror", line]);
        let crest = |block: &Part| {
            block.solid().center + block.solid().rotation * Vec3::new(0.0, 1.0, -2.0)
        };
        assert!(crest(&rig.map().blocks[1]).distance(crest(&ramp) * flip) < 0.002, "{line}");
    }
}

#[test]
fn things_are_flipped_aligned_and_spread_evenly() {
    let scratch = yard(|map| map.objects = crates(&[[-8.0, 1.0], [-4.0, -3.0], [8.0, 2.0]]));
    let mut rig = open(&scratch);
    select(&mut rig, 0..3);
    let places = |rig: &Rig| rig.places().iter().map(Vec2::to_array).collect::<Vec<_>>();
    rig.pick_from_menu(rig.lid(0), &["Mirror", "Flip along X"]);
    assert_eq!(places(&rig), [[8.0, 1.0], [4.0, -3.0], [-8.0, 2.0]]);
    rig.pick_from_menu(rig.lid(0), &["Align", "Align Z lowest"]);
    rig.pick_from_menu(rig.lid(0), &["Distribute", "Along X"]);
    assert_eq!(places(&rig), [[8.0, -3.0], [0.0, -3.0], [-8.0, -3.0]]);
}

#[test]
fn repeating_makes_a_row_or_a_ring_in_one_step() {
    let scratch = yard(|map| map.blocks = vec![block([1.0, 0.0, 4.0], [3.0, 1.0, 5.0])]);
    let mut rig = open(&scratch);
    let top = rig.screen([2.0, 1.0, 4.5]);
    rig.pick_from_menu(top, &["Repeat"]);
    rig.enter("Step along Y", "1/4");
    rig.click("Repeat in a row");
    assert_eq!(corners(&rig.map().blocks[3]), [[7.0, 0.75, 4.0], [9.0, 1.75, 5.0]]);
    rig.ctrl(Key::Z);
    rig.pick_from_menu(top, &["Repeat", "Repeat round the middle"]);
    assert_eq!(corners(&rig.map().blocks[1]), [[4.0, 0.0, -3.0], [5.0, 1.0, -1.0]]);
    assert_eq!(rig.map().blocks.len(), 4);
}

#[test]
fn joined_blocks_are_selected_and_move_level_by_whole_steps() {
    let blocks = vec![
        block([0.0, 2.0, 4.0], [1.25, 3.0, 5.0]),
        block([1.25, 2.0, 4.0], [3.0, 3.0, 5.0]),
        block([4.0, 2.0, 4.0], [5.0, 3.0, 5.0]),
    ];
    let scratch = yard(|map| {
        hilly(map);
        map.blocks = blocks;
    });
    let mut rig = open(&scratch);
    let grip = rig.screen([0.5, 3.0, 4.5]);
    rig.pick_from_menu(grip, &["Select what is joined"]);
    rig.drag(grip, rig.screen([-4.6, 3.0, 6.4]));
    let lows: Vec<_> = rig.map().blocks.iter().map(|block| corners(block)[0]).collect();
    assert_eq!(lows, [[-5.0, 2.0, 6.0], [-3.75, 2.0, 6.0], [4.0, 2.0, 4.0]]);
}

#[test]
fn a_mirror_leaves_no_twin_and_buries_nothing() {
    let scratch = yard(|map| {
        hilly(map);

        map.blocks = vec![block([-1.0, 3.0, -8.0], [1.0, 3.25, -4.0])];
    });
    let mut rig = open(&scratch);
    rig.ctrl(Key::A);
    rig.pick_from_menu(rig.lid(0), &["Mirror", "Flip along X"]);
    rig.pick_from_menu(rig.lid(0), &["Mirror", "Copy across X = 0"]);
    let map = rig.map();
    assert_eq!((map.blocks.len(), map.objects.len()), (1, 4));
    assert!(map.objects.iter().all(|object| object.above_m.is_none()));
}
