//! The tools for ceilings, rocks, winds, fuel cans and motion.

use egui::{Key, Modifiers};
use nightjar_testkit::Scratch;

use super::{
    FIRST, open, session, stage,
    tools::{click, drag},
};
use crate::rig::Rig;

/// Drags out a rock from (200, 700) to (600, 900).
fn with_rock(scratch: &Scratch) -> Rig {
    let mut rig = open(scratch);
    rig.click("Rock tool");
    drag(&mut rig, [200.0, 700.0], [600.0, 900.0]);
    rig
}

#[test]
fn each_tool_adds_its_thing_in_one_undo_step() {
    let scratch = Scratch::shipped();
    let mut rig = with_rock(&scratch);
    rig.click("Ceiling tool");
    click(&mut rig, 900.0, 200.0);
    click(&mut rig, 300.0, 100.0);
    rig.click("Wind tool");
    drag(&mut rig, [1800.0, 600.0], [1200.0, 800.0]);
    rig.click("Fuel tool");
    click(&mut rig, 800.0, 1000.0);
    click(&mut rig, 1400.0, 1100.0);
    rig.click("Motion tool");
    drag(&mut rig, [1820.0, 1436.0], [1620.0, 1300.0]);
    let (game, edited) = (session(&rig), stage(&rig, "01"));
    assert_eq!(game.state().stage(game.world()), &edited);
    assert_eq!(edited.ceiling_px, [[300.0, 100.0], [900.0, 200.0]]);
    assert_eq!(
        (edited.rocks[0].at_px, edited.rocks[0].corners_px[0]),
        ([400.0, 800.0], [-160.0, -100.0])
    );
    let wind = edited.winds[0];
    assert_eq!(
        [wind.at_px, wind.size_px, wind.push],
        [[1500.0, 700.0], [600.0, 200.0], [-0.03, 0.0]]
    );
    assert_eq!((&*edited.cans[1].name, edited.cans[1].at_px), ("can_2", [1400.0, 1100.0]));
    assert_eq!(edited.slots[12].walk.map(|walk| walk.by_px), Some(-200.0));
    (0..7).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.text(FIRST), scratch.read(FIRST));
}

#[test]
fn a_rocks_corners_are_dragged_added_and_deleted() {
    let scratch = Scratch::shipped();
    let mut rig = with_rock(&scratch);
    drag(&mut rig, [420.0, 900.0], [440.0, 1100.0]);
    drag(&mut rig, [400.0, 700.0], [400.0, 600.0]);
    let corners = stage(&rig, "01").rocks[0].corners_px.clone();
    assert_eq!((corners.len(), corners[1], corners[5]), (8, [0.0, -200.0], [40.0, 300.0]));
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!(stage(&rig, "01").rocks[0].corners_px[1], [160.0, -100.0]);
}

#[test]
fn a_slot_dropped_on_a_rock_goes_with_it_and_can_be_dragged_off_again() {
    let scratch = Scratch::shipped();
    scratch.replace(FIRST, "x_px = 140 }", "x_px = 140, pinned = true }");
    let mut rig = with_rock(&scratch);
    rig.click("Select tool");
    let body = |rig: &Rig| session(rig).state().bodies(session(rig).world())[0].position.to_array();
    drag(&mut rig, [140.0, 1436.0], [400.0, 500.0]);
    assert_eq!(body(&rig), [400.0, 660.0]);
    drag(&mut rig, [400.0, 800.0], [1600.0, 600.0]);
    assert_eq!(body(&rig), [1600.0, 460.0]);
    drag(&mut rig, [1600.0, 460.0], [60.0, 460.0]);
    assert_eq!((body(&rig), stage(&rig, "01").slots[0].y_px), ([60.0, 1436.0], None));
}

#[test]
fn a_knob_sets_a_rocks_way_and_deleting_it_stops_the_rock() {
    let scratch = Scratch::shipped();
    let mut rig = with_rock(&scratch);
    rig.click("Motion tool");
    drag(&mut rig, [400.0, 800.0], [1000.0, 800.0]);
    drag(&mut rig, [1000.0, 800.0], [1000.0, 1000.0]);
    assert_eq!(stage(&rig, "01").rocks[0].travel.map(|it| it.by_px), Some([600.0, 200.0]));
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!(stage(&rig, "01").rocks[0].travel, None);
}

#[test]
fn a_winds_knobs_set_its_push_and_its_size() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Wind tool");
    click(&mut rig, 600.0, 800.0);
    drag(&mut rig, [720.0, 800.0], [600.0, 600.0]);
    drag(&mut rig, [900.0, 1000.0], [1100.0, 900.0]);
    let wind = stage(&rig, "01").winds[0];
    assert_eq!(
        [wind.at_px, wind.size_px, wind.push],
        [[700.0, 750.0], [800.0, 300.0], [0.0, -0.05]]
    );
}
