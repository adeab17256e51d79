//! Roads whose names clash.

use nightjar_defense::{Cell, MapFile, WavesFile};
use nightjar_testkit::Scratch;

use super::{MAP, WAVES, open};

fn road(name: &str, row: u32) -> String {
    format!("\n[[roads]]\nname = \"{name}\"\nwaypoints = [[-1, {row}], [16, {row}]]\n")
}

/// The shipped project with waves called own, whose bugs go south, and the text of a map that has them.
fn with_southbound_bugs() -> (Scratch, String) {
    let scratch = Scratch::shipped();
    let waves =
        scratch.read(WAVES).replacen("enemy = \"bug\"", "enemy = \"bug\"\nroad = \"south\"", 1);
    scratch.write("assets/defense/waves/own.toml", waves);
    let map = scratch.read(MAP).replace("\"standard\"", "\"own\"") + &road("south", 9);
    (scratch, map)
}

#[test]
fn deleting_one_of_two_roads_of_one_name_leaves_the_other_its_groups() {
    let (scratch, map) = with_southbound_bugs();
    scratch.write(MAP, map + &road("south", 8));
    let mut rig = open(&scratch);
    rig.click("Delete the road south");
    let roads = &rig.documents().get::<MapFile>("homelab").unwrap().roads;
    assert_eq!(Vec::from_iter(roads.iter().map(|it| it.waypoints[0])), [Cell([-1, 9])]);
    let waves = rig.documents().get::<WavesFile>("own").unwrap();
    assert_eq!(waves.groups[0].road.as_deref(), Some("south"));
}

#[test]
fn a_road_cannot_be_renamed_to_what_a_map_that_would_follow_has_already() {
    let (scratch, map) = with_southbound_bugs();
    scratch.write(MAP, &map);
    scratch.write("assets/defense/maps/twin.toml", map + &road("hedge", 8));
    let mut rig = open(&scratch);
    rig.click("Rename the road south");
    rig.enter("Name", "hedge");
    assert!(rig.shows("That name is taken"));
    assert_eq!(rig.documents().unsaved_paths().count(), 0);
}
