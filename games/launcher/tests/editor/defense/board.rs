//! The road and block tools.

use egui::{Key, Modifiers};
use nightjar_defense::{Cell, CellKind};
use nightjar_testkit::{Scratch, seeded};
use proptest::prelude::*;

use super::{MAP, cell, click_cell, drag_cell, map, open, point, session, state};
use crate::rig::Rig;

fn road(rig: &Rig) -> String {
    map(rig).waypoints.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn asleep(rig: &Rig) -> usize {
    state(rig).towers.iter().filter(|tower| tower.awake(session(rig).world()).is_none()).count()
}

#[test]
fn dragging_a_corner_keeps_its_legs_straight_and_changes_only_their_bytes() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    drag_cell(&mut rig, [5, 7], [3, 8]);
    let expected = scratch.read(MAP).replace("[5, 2], [5, 7], [10, 7]", "[3, 2], [3, 8], [10, 8]");
    assert_eq!(rig.text(MAP), expected);
    assert_eq!(rig.documents().undo_name(), Some("Move corner"));
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(MAP), scratch.read(MAP));
}

#[test]
fn a_leg_moves_only_sideways_and_stops_just_off_the_board() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    drag_cell(&mut rig, [7, 7], [9, 5]);
    assert_eq!(road(&rig), "-1,2 5,2 5,5 10,5 10,1 13,1 13,5 16,5");
    (0..9).for_each(|_| rig.key(Modifiers::NONE, Key::ArrowDown));
    assert_eq!(road(&rig), "-1,2 5,2 5,10 10,10 10,1 13,1 13,5 16,5");
}

#[test]
fn a_leg_dragged_flat_takes_its_corners_with_it() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    drag_cell(&mut rig, [7, 7], [7, 2]);
    assert_eq!(road(&rig), "-1,2 10,2 10,1 13,1 13,5 16,5");
}

#[test]
fn the_road_dragged_across_towers_and_then_esc_leaves_every_tower_back() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Start at wave");
    let towers = state(&rig).towers.len();
    let (from, to) = (cell(&rig, [5, 5]), cell(&rig, [4, 5]));
    rig.grab(from, to, Modifiers::NONE);
    let tick = session(&rig).tick();
    rig.settle();
    assert!(session(&rig).tick() > tick, "the game goes on under the drag");
    assert_eq!(asleep(&rig), 2);
    rig.key(Modifiers::NONE, Key::Escape);
    rig.release(to);
    assert_eq!((asleep(&rig), state(&rig).towers.len()), (0, towers));
    assert_eq!((rig.text(MAP), rig.documents().undo_name()), (scratch.read(MAP), None));
}

#[test]
fn the_road_tool_adds_bends_removes_corners_and_extends_the_road() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.key(Modifiers::NONE, Key::R);
    rig.click_at(point(&rig, [1.5, 2.8]), Modifiers::NONE);
    assert!(road(&rig).starts_with("-1,2 1,2 1,3 3,3 3,2 5,2 "), "{}", road(&rig));
    click_cell(&mut rig, [1, 3]);
    assert!(road(&rig).starts_with("-1,2 5,2 5,7 "), "{}", road(&rig));
    click_cell(&mut rig, [16, 5]);
    click_cell(&mut rig, [15, 8]);
    assert_eq!(road(&rig), "-1,2 5,2 5,7 10,7 10,1 13,1 13,8 15,8");
}

#[test]
fn deleting_a_corner_joins_the_road_up_but_two_ends_stay() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    click_cell(&mut rig, [5, 2]);
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!(road(&rig), "-1,2 -1,7 10,7 10,1 13,1 13,5 16,5");
    rig.drag(point(&rig, [-1.3, -0.2]), point(&rig, [15.2, 9.0]));
    rig.key(Modifiers::NONE, Key::Delete);
    assert!(rig.shows("A road needs two ends") && map(&rig).waypoints.len() == 7);
}

#[test]
fn one_stroke_blocks_cells_and_another_frees_them() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.key(Modifiers::NONE, Key::B);
    drag_cell(&mut rig, [0, 9], [15, 9]);
    assert_eq!(map(&rig).blocked.len(), 16);
    assert_eq!(session(&rig).world().cell_kind(Cell([7, 9])), CellKind::Blocked);
    drag_cell(&mut rig, [2, 9], [13, 9]);
    click_cell(&mut rig, [0, 9]);
    assert_eq!(map(&rig).blocked, [[1, 9], [14, 9], [15, 9]].map(Cell));
    (0..3).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(map(&rig).blocked, []);
}

#[test]
fn resizing_the_board_keeps_the_control_plane_at_its_edge() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.drag(point(&rig, [16.0, 10.0]), point(&rig, [14.0, 9.0]));
    assert_eq!((map(&rig).columns, map(&rig).rows), (14, 9));
    assert!(road(&rig).ends_with("13,5 14,5"));
}

#[test]
fn a_diagonal_leg_is_reported_and_can_be_fixed_in_the_viewport() {
    let scratch = Scratch::shipped();
    scratch.replace(MAP, "[16, 5]", "[16, 8]");
    let mut rig = open(&scratch);
    assert!(rig.shows("is diagonal"));
    drag_cell(&mut rig, [16, 8], [16, 5]);
    assert!(!rig.shows("is diagonal") && state(&rig).node_hp == 20);
}

#[test]
fn values_far_out_of_range_still_show() {
    let scratch = Scratch::shipped();
    scratch.replace(MAP, "[16, 5]", "[2147483647, -2147483648]");
    scratch.replace(MAP, "rows = 10", "rows = -2147483648");
    scratch.replace(super::WAVES, "waves_to_win = 20", "waves_to_win = 4294967295");
    scratch.replace(super::WAVES, "every = 4", "every = 0");
    let mut rig = open(&scratch);
    rig.key(Modifiers::NONE, Key::R);
    rig.point(cell(&rig, [13, 3]));
    rig.click("Waves");
    assert!(rig.shows("Start at wave 1"));
    rig.click("Balance");
    rig.until("the reason", |rig| rig.shows("Bots wait"));
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_gesture_bends_a_leg_and_undoing_them_all_gives_back_the_bytes(
        gestures in prop::collection::vec((any::<prop::sample::Index>(), 0..16, 0..10, 0..4), 12),
    ) {
        let scratch = Scratch::shipped();
        let mut rig = open(&scratch);
        for (corner, column, row, sort) in gestures {
            let (corner, to) = (corner.get(&map(&rig).waypoints).0, [column, row]);
            rig.key(Modifiers::NONE, [Key::V, Key::R, Key::R, Key::B][sort as usize]);
            match sort {
                1 => click_cell(&mut rig, corner),
                2 => click_cell(&mut rig, to),
                _ => drag_cell(&mut rig, corner, to),
            }
            let is_straight = |leg: &[Cell]| leg[0] != leg[1] && leg[0].is_in_line_with(leg[1]);
            prop_assert!(map(&rig).waypoints.windows(2).all(is_straight), "{}", road(&rig));
        }
        prop_assert_ne!(rig.text(MAP), scratch.read(MAP));
        while rig.documents().undo_name().is_some() {
            rig.ctrl(Key::Z);
        }
        prop_assert_eq!(rig.text(MAP), scratch.read(MAP));
    }
}
