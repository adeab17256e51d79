//! The pointer in the viewport.

use egui::{Key, Modifiers};
use nightjar_testkit::Scratch;

use super::{FIRST, RULES, at, land, open, session, stage, steady};
use crate::rig::Rig;

pub(super) fn drag(rig: &mut Rig, [x, y]: [f64; 2], [to_x, to_y]: [f64; 2]) {
    rig.drag(at(rig, x, y), at(rig, to_x, to_y));
}

pub(super) fn click(rig: &mut Rig, x: f64, y: f64) {
    rig.click_at(at(rig, x, y), Modifiers::NONE);
}

#[test]
fn dragging_the_start_changes_only_its_bytes_and_is_one_undo_step() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    drag(&mut rig, [1024.0, 400.0], [600.0, 700.0]);
    assert_eq!(rig.text(FIRST), scratch.read(FIRST).replace("[1024, 400]", "[600.0, 700.0]"));
    assert_eq!(session(&rig).state().head.position.to_array(), [600.0, 700.0]);
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(FIRST), scratch.read(FIRST));
}

#[test]
fn a_ground_point_dragged_past_its_neighbour_keeps_the_line_in_order_and_lifts_the_body() {
    let scratch = steady();
    let mut rig = open(&scratch);
    drag(&mut rig, [1536.0, 1476.0], [980.0, 1200.0]);
    let wanted = [[0.0, 1476.0], [512.0, 1476.0], [980.0, 1200.0], [1024.0, 1476.0]];
    assert_eq!(stage(&rig, "01").ground_px, wanted);
    let session = session(&rig);
    assert_eq!(session.state().bodies(session.world())[0].position.to_array(), [980.0, 1160.0]);
    rig.key(Modifiers::NONE, Key::ArrowUp);
    assert_eq!(stage(&rig, "01").ground_px[2], [980.0, 1180.0], "the selection went with it");
    rig.click("Problems");
    assert!(rig.shows("steep slope"));
}

#[test]
fn a_duplicated_ground_point_takes_its_place_in_the_line() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    click(&mut rig, 512.0, 1476.0);
    rig.ctrl(Key::D);
    let xs: Vec<f64> = stage(&rig, "01").ground_px.iter().map(|point| point[0]).collect();
    assert_eq!(xs, [0.0, 512.0, 532.0, 1024.0, 1536.0]);
}

#[test]
fn each_tool_adds_its_thing_and_undo_takes_them_all_back() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Ground tool");
    drag(&mut rig, [1900.0, 900.0], [1960.0, 1300.0]);
    rig.click("Slot tool");
    click(&mut rig, 40.0, 1000.0);
    rig.click("Rival tool");
    click(&mut rig, 300.0, 300.0);
    rig.click("D  Fury");
    drag(&mut rig, [1600.0, 800.0], [1900.0, 805.0]);
    let stage = stage(&rig, "01");
    assert_eq!((stage.ground_px[4], stage.slots[13].x_px), ([1960.0, 1300.0], 40.0));
    let rivals: Vec<_> =
        stage.rivals.iter().map(|it| (it.kind.as_str(), it.start_px, it.heading_rad)).collect();
    assert_eq!(rivals[0], ("A", [300.0, 300.0], None));
    assert!(matches!(rivals[1], ("D", [1600.0, 800.0], Some(east)) if (east - 1.57).abs() < 0.01));
    (0..4).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.text(FIRST), scratch.read(FIRST));
}

#[test]
fn a_rivals_knob_aims_it_and_deleting_the_knob_makes_it_random() {
    let scratch = Scratch::shipped();
    scratch.write(
        FIRST,
        scratch.read(FIRST) + "[[rivals]]\nkind = 'B'\nstart_px = [400, 800]\nheading_rad = 0\n",
    );
    let mut rig = open(&scratch);
    drag(&mut rig, [400.0, 630.0], [100.0, 800.0]);
    assert!(session(&rig).state().rivals[0].course.heading.x < -0.999);
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!(stage(&rig, "01").rivals[0].heading_rad, None);
}

#[test]
fn the_pin_stays_on_its_slot_when_an_earlier_one_is_deleted() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Pin the true body to slot 3");
    click(&mut rig, 140.0, 1436.0);
    rig.key(Modifiers::NONE, Key::Delete);
    let session = session(&rig);
    assert_eq!(session.state().bodies(session.world())[0].position.x, 420.0);
    click(&mut rig, 420.0, 1436.0);
    rig.key(Modifiers::NONE, Key::Delete);
    let slots = &stage(&rig, "01").slots;
    assert!(slots.len() == 11 && slots.iter().all(|slot| !slot.pinned));
}

#[test]
fn a_start_under_ground_can_be_dragged_back_out() {
    let scratch = Scratch::shipped();
    scratch.replace(FIRST, "[1024, 400]", "[1950, 1500]");
    let mut rig = open(&scratch);
    assert!(rig.game::<super::LanderTools>().1.session().is_none());
    drag(&mut rig, [1950.0, 1500.0], [1000.0, 500.0]);
    assert_eq!(session(&rig).state().head.position.to_array(), [1000.0, 500.0]);
}

#[test]
fn the_tools_show_data_that_parses_however_wrong_it_is() {
    for (from, to) in [
        ("[[0, 1476], [512, 1476], [1024, 1476], [1536, 1476]]", "[]"),
        ("[512, 1476]", "[9e14, -9e14]"),
        ("x_px = 140 }", "x_px = 9e14 }, { x_px = -5 }"),
        ("decoys = 0", "decoys = 99"),
    ] {
        let scratch = Scratch::shipped();
        scratch.replace(FIRST, from, to);
        let mut rig = open(&scratch);
        rig.click("Stages");
        rig.click("Ground tool");
        click(&mut rig, 700.0, 900.0);
        assert!(stage(&rig, "01").ground_px.contains(&[700.0, 900.0]), "{to}");
    }
}

#[test]
fn a_value_being_typed_survives_the_click_that_adds_a_point() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Ground tool");
    rig.type_in("decoys", "3");
    click(&mut rig, 700.0, 900.0);
    assert_eq!((stage(&rig, "01").decoys, stage(&rig, "01").ground_px.len()), (3, 5));
}

#[test]
fn once_a_run_has_moved_on_every_edit_goes_to_the_stage_that_is_shown() {
    let scratch = steady();
    scratch.replace(FIRST, "[1024, 400]", "[980, 1330]");
    scratch.replace(RULES, "docked_ticks = 240", "docked_ticks = 2");
    scratch.replace(RULES, "ready_ticks = 100", "ready_ticks = 0");
    let mut rig = open(&scratch);
    rig.key(Modifiers::NONE, Key::F5);
    land(&mut rig);
    for key in [Key::F2, Key::F6] {
        rig.key(Modifiers::NONE, key);
    }
    click(&mut rig, 1500.0, 1000.0);
    rig.ctrl(Key::D);
    click(&mut rig, 300.0, 300.0);
    rig.enter("decoys", "4");
    assert_eq!((stage(&rig, "02").rivals.len(), stage(&rig, "02").decoys), (2, 4));
    assert_eq!(rig.text(FIRST), scratch.read(FIRST));
}

#[test]
fn the_ground_tool_raises_a_hill_under_a_slot_and_leaves_the_slot() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    let slots = stage(&rig, "01").slots.clone();
    rig.click("Ground tool");
    drag(&mut rig, [280.0, 1470.0], [300.0, 1200.0]);
    assert_eq!(stage(&rig, "01").ground_px[1], [300.0, 1200.0]);
    assert_eq!(stage(&rig, "01").slots, slots);
}

#[test]
fn the_scroll_bar_leaves_the_pins_their_clicks() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    let pin = rig.widget("Pin the true body to slot 7").rect();
    rig.click_at(pin.center() + egui::vec2(6.0, 0.0), Modifiers::NONE);
    assert!(stage(&rig, "01").slots[6].pinned);
}

#[test]
fn a_second_press_above_a_slot_adds_no_other() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    let slots = stage(&rig, "01").slots.clone();
    rig.click("Slot tool");
    drag(&mut rig, [slots[2].x_px, 1100.0], [slots[2].x_px, 1000.0]);
    assert_eq!(stage(&rig, "01").slots, slots);
}
