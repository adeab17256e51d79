//! Adding props, spawns and whole maps, and changing the arena's size.

use egui::{Key, Modifiers};
use glam::{Vec2, Vec3};
use nightjar_core::Files;
use nightjar_paintball_rules::data::{MAX_SPAWNS, Object};

use super::{Arena, CRATE_HEIGHT_M, MAP, NONE, open, yard};

#[test]
fn a_prop_lands_on_the_ground_on_a_lid_or_in_front_of_a_side() {
    let scratch = yard(|map| map.objects.push(Object::new("wall", [0.0, -8.0])));
    let mut rig = open(&scratch);
    rig.click("Place tool");
    rig.click("Barrel prop");
    rig.point(rig.ground([0.0, 6.0]));
    let previews = rig.editing().overlay.extra_models.iter().map(|model| model.placement.foot);
    assert_eq!(previews.collect::<Vec<_>>(), [Vec3::new(0.0, 0.0, 6.0)], "under the pointer");
    rig.click_at(rig.ground([0.1, 5.9]), NONE);
    rig.click_at(rig.lid(1), NONE);
    rig.click_at(rig.screen([0.0, 1.5, -7.9]), NONE);
    let map = rig.map();
    assert_eq!(map.objects[3], Object::new("barrel", [0.0, 6.0]));
    assert_eq!(
        map.objects[4],
        Object { above_m: Some(CRATE_HEIGHT_M), ..Object::new("barrel", [4.0, 0.0]) }
    );
    assert!(
        map.objects[5].above_m.is_none() && map.objects[5].at_m[1] > -7.6,
        "{:?}",
        map.objects[5]
    );
    assert_eq!(rig.documents().undo_name(), Some("Place barrel"));
}

#[test]
fn a_drag_points_a_new_spawn_and_the_limit_is_named() {
    let scratch = yard(|map| map.spawns.resize(MAX_SPAWNS - 1, map.spawns[0]));
    let mut rig = open(&scratch);
    rig.press(Key::N);
    rig.drag(rig.ground([8.0, -8.0]), rig.ground([2.0, -8.2]));
    let spawn = rig.map().spawns[MAX_SPAWNS - 1];
    assert_eq!((spawn.at_m, spawn.yaw_deg), ([8.0, -8.0], 90.0));
    rig.click_at(rig.ground([0.0, -8.0]), NONE);
    assert_eq!(rig.map().spawns.len(), MAX_SPAWNS);
    assert!(rig.shows("at most 64 spawns"));
}

#[test]
fn a_spawn_inside_an_object_is_a_problem_that_a_click_selects() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click("Problems");
    rig.click_at(rig.lid(0), NONE);
    rig.enter("objects[0].at_m[0]", "0");
    rig.enter("objects[0].at_m[1]", "13");
    rig.until("the problem", |rig| rig.shows("this spawn is inside an object"));
    let row =
        egui_kittest::kittest::Queryable::get_all_by_label_contains(&rig.ui, "inside an object")
            .last();
    rig.click_at(row.unwrap().rect().center(), NONE);
    assert!(rig.shows("spawns[1].yaw_deg"));
}

#[test]
fn the_scatter_brush_keeps_its_spacing_and_shift_clears_only_its_prop() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click("Scatter tool");
    rig.click("Tree prop");
    let (from, to) = (rig.ground([-12.0, -2.0]), rig.ground([12.0, 2.0]));
    rig.drag(from, to);
    let places = rig.places();
    assert!(places.len() > 10, "{places:?}");
    for (index, place) in places.iter().enumerate().skip(2) {
        assert!(place.abs().max_element() < 16.0, "inside the walls");
        assert!(places[..index].iter().all(|other| other.distance(*place) > 3.49));
    }
    assert_eq!(rig.documents().undo_name(), Some("Scatter tree"));

    rig.enter("Radius value", "30");
    rig.click_at(rig.ground([0.0, 0.0]), Modifiers::SHIFT);
    assert_eq!(rig.places(), places[..2]);
    (0..2).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.text(MAP), scratch.read(MAP));
}

#[test]
fn a_new_size_moves_the_walls_and_offers_to_scale_the_layout() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.enter("size_m", "48");
    assert!(rig.world().walls().all(|wall| wall.center.with_y(0.0).length() > 24.0));
    assert_eq!(rig.places()[1], Vec2::new(4.0, 0.0));
    rig.click("Scale the layout");
    assert_eq!((rig.places()[1], rig.map().spawns[2].at_m), (Vec2::new(6.0, 0.0), [18.0, 19.5]));
    assert!(!rig.shows("Leave it"));
    rig.ctrl(Key::Z);
    rig.click("Leave it");
    assert!(!rig.shows("Leave it"));
    rig.ctrl(Key::Z);
    assert!(rig.map().size_m == 32.0 && !rig.shows("Leave it"));
}

#[test]
fn a_new_map_has_no_problems_and_its_heights_follow_its_name() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.menu("File", "New map…");
    rig.enter("Name", "ice_rink");
    assert_eq!(rig.map().title, "Ice rink");
    let mut problems = nightjar_core::Problems::default();
    let data =
        nightjar_core::load::<nightjar_paintball_rules::Data>(rig.documents().files()).unwrap();
    nightjar_core::GameData::validate(&*data, &mut problems);
    nightjar_core::GameData::review(&*data, &mut problems);
    assert_eq!(problems.iter().count(), 0, "{problems:?}");

    rig.press(Key::B);
    rig.brush([0.0, 0.0], 10);
    let height_m = rig.height_m([0.0, 0.0]);
    rig.menu("File", "Rename map…");
    rig.enter("Name", "pond");
    let has =
        |files: &Files, name| files.get(&format!("assets/paintball/maps/{name}.png")).is_some();
    assert!(has(rig.documents().files(), "pond") && !has(rig.documents().files(), "ice_rink"));
    assert_eq!(rig.height_m([0.0, 0.0]), height_m);
    assert_eq!(rig.map().title, "Pond");
}

#[test]
fn a_title_that_someone_wrote_outlives_a_renaming() {
    let scratch = yard(|map| map.title = "Our yard".into());
    let mut rig = open(&scratch);
    rig.menu("File", "Rename map…");
    rig.enter("Name", "pond");
    assert_eq!((rig.editor().map(), rig.map().title.as_str()), (Some("pond"), "Our yard"));
}
