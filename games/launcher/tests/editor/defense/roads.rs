//! Maps with several roads.

use egui::{Key, Modifiers};
use nightjar_defense::{Cell, MapFile, WavesFile};
use nightjar_testkit::Scratch;

use super::{MAP, WAVES, click_cell, drag_cell, map, open, session};
use crate::rig::Rig;

const SOUTH: &str = "\n[[roads]]\nname = \"south\"\nwaypoints = [[-1, 9], [8, 9], [8, 10]]\n";

fn road(rig: &Rig, place: usize) -> String {
    let map = rig.documents().get::<MapFile>("homelab").unwrap();
    let corners = map.all_roads().nth(place).unwrap().1;
    corners.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn first_road_of(rig: &Rig, waves: &str) -> Option<String> {
    rig.documents().get::<WavesFile>(waves).unwrap().groups[0].road.clone()
}

/// Homelab with a road called south, and waves of its own whose bugs take that.
fn with_south() -> Scratch {
    let scratch = Scratch::shipped();
    let waves =
        scratch.read(WAVES).replacen("enemy = \"bug\"", "enemy = \"bug\"\nroad = \"south\"", 1);
    scratch.write("assets/defense/waves/own.toml", waves);
    scratch.write(MAP, scratch.read(MAP).replace("\"standard\"", "\"own\"") + SOUTH);
    scratch
}

#[test]
fn a_fork_leaves_the_road_sideways_and_joins_it_again() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Add a road");
    click_cell(&mut rig, [2, 2]);
    click_cell(&mut rig, [3, 2]);
    assert!(rig.shows("Click a cell beside the road") && map(&rig).roads.is_empty());
    click_cell(&mut rig, [7, 9]);
    assert_eq!(road(&rig, 1), "-1,2 2,2 2,9 7,9");
    click_cell(&mut rig, [14, 5]);
    assert_eq!(road(&rig, 1), "-1,2 2,2 2,9 14,9 14,5 16,5");
    click_cell(&mut rig, [7, 7]);
    assert!(rig.shows("That is another road"));
    assert_eq!(session(&rig).world().roads[1].name, "road_2");
    assert_eq!(road(&rig, 0), "-1,2 5,2 5,7 10,7 10,1 13,1 13,5 16,5");
    (0..2).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.text(MAP), scratch.read(MAP));
}

#[test]
fn a_fork_straight_to_another_stretch_is_a_short_cut() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.key(Modifiers::NONE, Key::K);
    click_cell(&mut rig, [5, 4]);
    click_cell(&mut rig, [10, 4]);
    assert_eq!(road(&rig, 1), "-1,2 5,2 5,4 10,4 10,1 13,1 13,5 16,5");
}

#[test]
fn a_road_can_have_an_entrance_of_its_own() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.key(Modifiers::NONE, Key::K);
    click_cell(&mut rig, [-1, 5]);
    click_cell(&mut rig, [2, 5]);
    click_cell(&mut rig, [5, 5]);
    assert_eq!(road(&rig, 1), "-1,5 5,5 5,7 10,7 10,1 13,1 13,5 16,5");
}

#[test]
fn another_road_is_dragged_bent_and_resized_as_the_main_one_is() {
    let scratch = with_south();
    let mut rig = open(&scratch);
    drag_cell(&mut rig, [3, 9], [3, 8]);
    assert_eq!(road(&rig, 1), "-1,8 8,8 8,10");
    rig.drag(super::point(&rig, [16.0, 10.0]), super::point(&rig, [16.0, 9.0]));
    assert_eq!(road(&rig, 1), "-1,8 8,8 8,9");
    rig.key(Modifiers::NONE, Key::R);

    rig.click_at(super::point(&rig, [1.5, 8.2]), Modifiers::NONE);
    assert_eq!(road(&rig, 1), "-1,8 1,8 1,7 3,7 3,8 8,8 8,9");
}

#[test]
fn a_renamed_road_is_followed_by_its_own_waves_and_the_maps_that_share_them() {
    let scratch = with_south();
    let other = "assets/defense/maps/other.toml";
    scratch.write("assets/defense/maps/twin.toml", scratch.read(MAP));
    scratch.write(other, scratch.read(MAP).replace("\"own\"", "\"others\""));
    scratch
        .write("assets/defense/waves/others.toml", scratch.read("assets/defense/waves/own.toml"));
    let mut rig = open(&scratch);
    rig.click("Rename the road south");
    rig.enter("Name", "hedge");
    assert_eq!(first_road_of(&rig, "own").unwrap(), "hedge");
    assert_eq!(rig.documents().get::<MapFile>("twin").unwrap().roads[0].name, "hedge");
    assert_eq!(first_road_of(&rig, "others").unwrap(), "south");
    assert_eq!(rig.text(other), scratch.read(other));
    rig.ctrl(Key::Z);
    assert_eq!(rig.documents().unsaved_paths().count(), 0);
}

#[test]
fn the_groups_of_a_deleted_road_take_the_roads_in_turn() {
    let scratch = with_south();
    let mut rig = open(&scratch);
    rig.click("Delete the road south");
    assert_eq!((session(&rig).world().roads.len(), first_road_of(&rig, "own")), (1, None));
    rig.ctrl(Key::Z);
    assert_eq!(rig.documents().unsaved_paths().count(), 0);
}
