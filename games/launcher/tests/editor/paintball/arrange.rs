//! Selecting, and the handles that move, turn and size.

use egui::{Event, Key, Modifiers, Pos2, vec2};
use glam::{Vec2, Vec3};
use nightjar_paintball_rules::data::Object;

use super::{Arena, CRATE_HEIGHT_M, MAP, NONE, open, open_tall, yard};
use crate::rig::Rig;

/// A handle's arm, in points, when it lies across the view.
const ARM: f32 = 74.0;

/// A place on the arm that leaves `foot` along `axis`.
fn on_arm(rig: &Rig, foot: Vec3, axis: Vec3) -> Pos2 {
    let hub = rig.screen(foot);
    hub + (rig.screen(foot + axis) - hub).normalized() * ARM / 2.0
}

#[test]
fn clicks_shift_clicks_and_boxes_select() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click_at(rig.lid(0), NONE);
    assert_eq!(rig.selected(), [0]);
    assert!(rig.shows("objects[0].yaw_deg"), "the inspector follows");
    rig.click_at(rig.lid(1), Modifiers::SHIFT);
    assert_eq!(rig.selected(), [0, 1]);
    rig.click_at(rig.lid(0), Modifiers::SHIFT);
    assert_eq!(rig.selected(), [1]);
    rig.click_at(rig.ground([-8.0, -9.0]), NONE);
    assert_eq!(rig.selected(), [0; 0]);

    rig.drag(rig.lid(0) - vec2(30.0, 30.0), rig.lid(0) + vec2(30.0, 30.0));
    assert_eq!(rig.selected(), [0]);
    rig.grab(rig.lid(1) - vec2(30.0, 30.0), rig.lid(1) + vec2(30.0, 30.0), Modifiers::SHIFT);
    rig.release(rig.lid(1) + vec2(30.0, 30.0));
    assert_eq!(rig.selected(), [0, 1]);
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn a_drag_snaps_reaches_the_game_at_once_and_is_one_step() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    let before = rig.text(MAP);
    let way = rig.ground([-2.1, -5.9]) - rig.ground([-4.0, 0.0]);
    let (from, to) = (rig.lid(0), rig.lid(0) + way);
    rig.grab(from, to, NONE);
    assert_eq!(rig.world().placements[0].foot, Vec3::new(-2.0, 0.0, -6.0), "before letting go");
    rig.release(to);
    assert_eq!(before.lines().zip(rig.text(MAP).lines()).filter(|(a, b)| a != b).count(), 1);
    assert_eq!(rig.documents().undo_name(), Some("Move 1 object"));
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(MAP), before);

    rig.click("Snap to grid");
    rig.press(Key::Escape);
    rig.drag(from, to);
    assert!(rig.places()[0].distance(Vec2::new(-2.1, -5.9)) < 0.02, "{:?}", rig.places());
}

#[test]
fn escape_undo_or_delete_in_the_middle_of_a_drag_lose_nothing() {
    for (modifiers, key) in [(NONE, Key::Escape), (Modifiers::COMMAND, Key::Z), (NONE, Key::Delete)]
    {
        let scratch = yard(|_| {});
        let mut rig = open(&scratch);
        let before = rig.text(MAP);
        rig.grab(rig.lid(0), rig.ground([0.0, -6.0]), NONE);
        rig.key(modifiers, key);
        rig.point(rig.ground([3.0, -8.0]));
        rig.release(rig.ground([3.0, -8.0]));
        assert_eq!(rig.places().last(), Some(&Vec2::new(4.0, 0.0)), "the other crate stays");
        assert_eq!(rig.text(MAP) == before, key != Key::Delete, "{key:?}");
        (0..2).for_each(|_| rig.ctrl(Key::Z));
        assert_eq!(rig.text(MAP), before);
    }
}

#[test]
fn a_crate_dragged_over_another_stacks_and_comes_down_again() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    let grip = rig.lid(0) - rig.ground([-4.0, 0.0]);
    rig.grab(rig.lid(0), rig.lid(1) + grip, NONE);
    assert_eq!(
        (rig.map().objects[0].at_m, rig.map().objects[0].above_m),
        ([4.0, 0.0], Some(CRATE_HEIGHT_M))
    );
    rig.point(rig.ground([4.0, 6.0]) + grip);
    assert_eq!((rig.map().objects[0].at_m, rig.map().objects[0].above_m), ([4.0, 6.0], None));
}

#[test]
fn each_arrow_moves_along_its_axis_alone_and_drop_lets_down() {
    let scratch = yard(|map| map.objects[1].yaw_deg = 30.0);
    let mut rig = open(&scratch);
    rig.click_at(rig.lid(1), NONE);
    for (axis, wanted) in
        [(Vec3::X, [6.0, 0.0, 0.0]), (Vec3::Z, [6.0, 0.0, 2.0]), (Vec3::Y, [6.0, 2.0, 2.0])]
    {
        let foot = rig.world().placements[1].foot;
        let from = on_arm(&rig, foot, axis);
        let steps = (0..1000).map(|step| foot + axis * step as f32 / 100.0);
        let grabbed =
            steps.min_by_key(|point| (rig.screen(*point).distance(from) * 100.0) as u32).unwrap();
        rig.drag(from, rig.screen(grabbed + axis * 2.1));
        assert_eq!(rig.world().placements[1].foot, Vec3::from(wanted));
    }
    rig.click("Drop");
    assert_eq!(rig.map().objects[1].above_m, None);
}

#[test]
fn the_ring_turns_a_group_about_its_middle() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.press(Key::M);
    rig.click_at(rig.lid(0), NONE);
    rig.click_at(rig.lid(1), Modifiers::SHIFT);
    rig.click("Rotate tool");
    let hub = rig.ground([0.0, 0.0]);
    // From the bottom of the ring to its right is anticlockwise, which is to the left.
    rig.drag(hub + vec2(0.0, ARM), hub + vec2(ARM, 3.0));
    assert_eq!(rig.places(), [Vec2::new(0.0, 4.0), Vec2::new(0.0, -4.0)]);
    assert!(rig.map().objects.iter().all(|object| object.yaw_deg == 90.0));
}

#[test]
fn scale_handles_follow_a_turned_object_and_stop_at_the_range() {
    let scratch = yard(|map| map.objects[1].yaw_deg = 90.0);
    let mut rig = open(&scratch);
    rig.press(Key::M);
    rig.click_at(rig.lid(1), NONE);
    rig.press(Key::T);
    let hub = rig.ground([4.0, 0.0]);
    // At a quarter turn its own x points along -Z, which is up in the top view.
    rig.drag(hub - vec2(0.0, ARM), hub - vec2(0.0, 2.0 * ARM));
    assert_eq!(rig.map().objects[1].scale, [2.0, 1.0, 1.0]);
    rig.drag(hub, hub + vec2(ARM, 0.0));
    assert_eq!(rig.map().objects[1].scale, [4.0, 2.0, 2.0]);
    rig.drag(hub, hub + vec2(-400.0, 200.0));
    assert_eq!(rig.world().map.objects[1].scale, [0.1, 0.05, 0.05]);
}

#[test]
fn arrows_nudge_and_copies_step_aside() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click_at(rig.lid(1), NONE);
    rig.press(Key::ArrowUp);
    rig.press(Key::ArrowRight);
    assert_eq!(rig.places()[1], Vec2::new(4.5, -0.5));
    rig.ctrl(Key::D);
    assert_eq!((rig.places()[2], rig.selected()), (Vec2::new(5.0, 0.0), vec![2]));
    rig.ui.event(Event::Copy);
    rig.settle();
    rig.press(Key::Delete);
    assert_eq!(rig.places().len(), 2);
    rig.menu("Edit", "Paste");
    assert_eq!(rig.places()[2], Vec2::new(5.5, 0.5));
}

#[test]
fn what_is_locked_or_hidden_cannot_be_picked_and_stays_so_when_others_go() {
    let scratch = yard(|map| map.objects.push(Object::new("crate", [0.0, -6.0])));
    let mut rig = open_tall(&scratch);
    rig.click_at(rig.lid(1), NONE);
    rig.click("Lock");
    rig.click("Hide objects[2]");
    assert_eq!(rig.editing().hidden, [2].into());
    for index in [1, 2] {
        rig.click_at(rig.lid(index), NONE);
        assert_eq!(rig.selected(), [0; 0]);
    }
    for index in 0..3 {
        rig.click(&format!("Select objects[{}]", 2 - index));
        rig.press(Key::Delete);
    }
    assert_eq!(rig.places(), [Vec2::new(4.0, 0.0), Vec2::new(0.0, -6.0)]);
    assert_eq!(rig.editing().hidden, [1].into());
    rig.ctrl(Key::Z);
    assert_eq!(rig.editing().hidden, [2].into());
    assert!(rig.shows("Unlock objects[1]"));
    rig.key(Modifiers::SHIFT, Key::H);
    assert!(rig.editing().hidden.is_empty());
}

#[test]
fn a_map_with_errors_is_shown_as_it_is_and_can_be_fixed_there() {
    let scratch = yard(|_| {});
    let mut rig = open_tall(&scratch);
    let text = scratch.read(MAP).replacen("\"crate\"", "\"krate\"", 1);
    scratch.write(MAP, text.replacen("[4.0, 0.0]", "[-5000, 1e6]", 1));
    rig.until("the broken map", |rig| rig.text(MAP).contains("krate"));
    let to = rig.ground([-8.0, -4.0]);
    rig.drag(rig.screen([-4.0, 0.1, 0.0]), to);
    assert_eq!(
        rig.editing().world.as_ref().unwrap().placements[0].foot,
        Vec3::new(-8.0, 0.0, -4.0)
    );
    assert_eq!(rig.world().map.objects[0].at_m, [-4.0, 0.0], "the game keeps its last valid data");
    rig.ctrl(Key::A);
    rig.press(Key::F);
    for index in [1, 0] {
        rig.click(&format!("Select objects[{index}]"));
        rig.press(Key::Delete);
    }
    assert!(rig.editing().world.is_none() && rig.world().map.objects.is_empty());
}
