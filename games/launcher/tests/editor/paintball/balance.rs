//! The Balance tab, and the Walkable overlay.

use egui::{Key, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::Vec3Swizzles;
use nightjar_paintball_rules::data::{Map, Object, Spawn};
use nightjar_render::{Tile, Tiles};
use serde_json::{from_value, json};

use super::{Arena, NONE, open, yard};
use crate::{program::run, rig::Rig};

fn spawn(at_m: [f64; 2], yaw_deg: f64) -> Spawn {
    from_value(json!({ "at_m": at_m, "yaw_deg": yaw_deg })).unwrap()
}

/// Four corners that face the middle from behind a wall, but for the third, which has neither.
pub(super) fn one_bare_corner(map: &mut Map) {
    let corners = [
        ([14.0, 14.0], 45.0),
        ([14.0, -14.0], 135.0),
        ([-14.0, -14.0], 45.0),
        ([-14.0, 14.0], -45.0),
    ];
    let wall = |(at_m, yaw_deg): ([f64; 2], f64)| Object {
        yaw_deg,
        scale: [7.0, 2.7, 0.4],
        ..Object::new("crate", at_m.map(|along_m| along_m * 0.8))
    };
    map.size_m = 36.0;
    map.spawns = corners.map(|(at_m, yaw_deg)| spawn(at_m, yaw_deg)).into();
    map.objects = corners.map(wall).into();
    map.objects.remove(2);
}

/// The table's rows, as a screen reader has them.
fn rows(rig: &Rig) -> Vec<String> {
    let buttons = rig.ui.query_all_by_role(Role::Button);
    let labels = buttons.filter_map(|button| button.accesskit_node().label());
    labels.filter(|label| label.starts_with("Spawn ") && label.contains(" lives. ")).collect()
}

fn tiles(rig: &Rig) -> Option<Tiles> {
    rig.editing().tiles.first().cloned()
}

#[test]
fn balance_flags_an_unfair_spawn_which_a_click_selects_and_maps_heat_while_it_is_open() {
    let scratch = yard(one_bare_corner);
    let mut rig = open(&scratch);
    rig.click("Balance");
    rig.until("a flag", |rig| rig.shows("Unfair: "));
    let flagged: Vec<bool> = rows(&rig).iter().map(|row| row.contains("Unfair: ")).collect();
    assert_eq!(flagged, [false, false, true, false]);
    assert!(rig.shows("Knockouts in ten minutes") && rig.shows("Accuracy"));
    let row = rig.ui.get_by_label_contains("Unfair: ").rect();
    rig.click_at(row.left_center() + egui::vec2(20.0, 0.0), NONE);
    assert!(rig.shows("spawns[2].yaw_deg"));

    assert!(tiles(&rig).unwrap().len() > 500 && rig.shows("Seconds per m²"));
    rig.click("Firing");
    assert!(tiles(&rig).is_some() && rig.shows("Shots per m²"));
    rig.click("Off");
    assert_eq!(tiles(&rig), None);
    rig.click("Knocked out");
    assert!(tiles(&rig).is_some());
    rig.click("Timeline");
    assert_eq!(tiles(&rig), None);
}

#[test]
fn a_spawn_is_compared_with_its_saved_self_when_others_come_and_go() {
    let scratch = yard(|map| {
        one_bare_corner(map);
        // Behind the first wall, and so near the first spawn that it is never the furthest from anyone.
        map.spawns.insert(0, spawn([12.5, 12.5], 45.0));
    });
    let mut rig = open(&scratch);
    rig.click("Balance");
    rig.until("the table", |rig| rows(rig).len() == 5);
    assert!(!rig.shows("since the last save"));
    let first = rig.ui.get_by_label_contains("Spawn 1: ").rect();
    rig.click_at(first.left_center() + egui::vec2(20.0, 0.0), NONE);
    rig.press(Key::Delete);
    rig.press(Key::N);
    rig.click_at(rig.ground([0.0, 0.0]), NONE);
    rig.until("the changes", |rig| rig.shows("Spawn 5, new: "));

    let rows = rows(&rig);
    let (_, uses) = rows[0].split_once("Uses (%) ").unwrap();
    let change: f64 =
        uses.split([',', ' ']).find(|word| word.starts_with(['+', '-'])).unwrap().parse().unwrap();
    assert!(
        change.abs() < 15.0,
        "it is not taken for the deleted spawn, which had few uses: {rows:?}"
    );
    assert!(rows[..4].iter().all(|row| row.contains("since the last save")), "{rows:?}");
    assert!(!rows[4].contains("since the last save"), "{rows:?}");
    rig.ctrl(Key::S);
    assert!(!rig.shows("since the last save") && rig.shows("Spawn 5: "));
}

#[test]
fn playtests_give_the_table_that_sim_gave_for_the_same_game() {
    let scratch = yard(one_bare_corner);
    let played =
        run(&scratch, "sim paintball --seconds 120 --json --record playtests/bots.run").json();
    let mut rig = open(&scratch);
    rig.click("Balance");
    rig.click("Runs");
    rig.until("the run", |rig| rig.shows("1 run, 2.0 minutes"));
    assert_eq!(rows(&rig).len(), 4);
    for (row, spawn) in rows(&rig).iter().zip(played["spawns"].as_array().unwrap()) {
        let life_s = spawn["life_s"]["value"].as_f64().unwrap();
        assert!(row.contains(&format!(": {} lives", spawn["uses"])), "{row}: {spawn}");
        assert!(row.contains(&format!("Life (s) {life_s:.1}")), "{row}: {spawn}");
    }
    assert!(!tiles(&rig).unwrap().is_empty());

    rig.click("People in runs");
    rig.until("nobody", |rig| rig.shows("Spawn 1: 0 lives"));
    assert!(tiles(&rig).unwrap().is_empty());
    scratch.write("playtests/torn.run", "not a run");
    rig.until("the refusal", |rig| rig.shows("torn.run cannot be opened"));
}

#[test]
fn the_walkable_overlay_tells_floors_that_are_cut_off_and_follows_an_edit() {
    let scratch = yard(|map| map.objects[1].scale = [3.0, 3.0, 3.0]);
    let mut rig = open(&scratch);
    let over = |rig: &Rig, at: [f32; 2]| -> Option<Tile> {
        let is_over = |tile: &&Tile| (tile.center.xz() - glam::Vec2::from(at)).length() < 0.6;
        tiles(rig)?.iter().find(is_over).copied()
    };
    assert_eq!(tiles(&rig), None);
    rig.press(Key::I);
    rig.until("the overlay", |rig| tiles(rig).is_some());
    let [ground, top] = [[0.0, 8.0], [4.0, 0.0]].map(|at| over(&rig, at).unwrap());
    assert!(
        ground.center.y == 0.0 && top.center.y > 3.0 && top.color.0[..3] != ground.color.0[..3]
    );
    let shown = tiles(&rig);
    rig.settle();
    assert_eq!(tiles(&rig), shown, "nothing is worked out again until there is an edit");

    rig.click_at(rig.screen(top.center), NONE);
    rig.press(Key::Delete);
    rig.until("the edit", |rig| {
        over(rig, [4.0, 0.0]).is_some_and(|tile| tile.color.0[..3] == ground.color.0[..3])
    });
    rig.click("Walkable");
    assert_eq!(tiles(&rig), None);
}
