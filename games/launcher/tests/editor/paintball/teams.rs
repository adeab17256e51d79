//! Placing bases and teams' spawns, and `sim`'s modes.

use egui::Key;
use nightjar_paintball_rules::data::{
    Base,
    Team::{Blue, Red},
};

use super::{Arena, NONE, open, yard};
use crate::program::{Ran, run};

#[test]
fn three_clicks_give_a_map_both_bases_and_a_stand_and_each_is_one_undo_step() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.press(Key::Num0);
    for z in [8.0, -12.0, -4.0] {
        rig.click_at(rig.ground([0.0, z]), NONE);
    }
    let bases = [(8.0, Some(Red)), (-12.0, Some(Blue)), (-4.0, None)];
    assert_eq!(rig.map().bases, bases.map(|(z, team)| Base::new([0.0, z], team)));
    assert_eq!(rig.world().stands()[0].z, -4.0);
    rig.ctrl(Key::Z);
    assert_eq!(rig.map().bases.len(), 2);

    rig.press(Key::V);
    rig.drag(rig.screen([0.0, 0.5, 8.0]), rig.ground([8.0, 8.0]));
    let moved = rig.map().bases[0];
    assert!((moved.at_m[0] - 8.0).abs() < 1.1 && moved.team == Some(Red), "{moved:?}");
}

#[test]
fn a_new_spawn_is_for_the_chosen_team_whatever_the_last_one_is() {
    let scratch = yard(|map| map.spawns[2].team = Some(Red));
    let mut rig = open(&scratch);
    rig.press(Key::N);
    rig.click_at(rig.ground([-8.0, -8.0]), NONE);
    rig.click("Blue");
    rig.drag(rig.ground([8.0, -8.0]), rig.ground([2.0, -8.2]));
    let added: Vec<_> = rig.map().spawns[3..].iter().map(|spawn| spawn.team).collect();
    assert_eq!((added, rig.map().spawns[4].yaw_deg), (vec![None, Some(Blue)], 90.0));
}

#[test]
fn sim_plays_each_mode_and_counts_captures_only_for_the_lantern() {
    let scratch = yard(|_| {});
    let sim = |more: &str| run(&scratch, &format!("sim paintball --seconds 60 {more}"));
    assert_eq!(sim("--json").json()["spawns"], sim("--json --mode free_for_all").json()["spawns"]);
    assert!(sim("--mode teams").1.starts_with("6 bots played"));
    let teams = sim("--json --mode teams").json();
    let [red, blue] = ["red", "blue"].map(|team| teams["team_knockouts"][team].as_u64().unwrap());
    assert!(teams.get("captures").is_none() && teams["knockouts"] == red + blue, "{teams}");
    for link in ["", " --rtt-ms 50"] {
        let captures = &sim(&format!("--json --mode lantern{link}")).json()["captures"];
        assert!(captures["red"].as_u64().unwrap() + captures["blue"].as_u64().unwrap() > 0);
    }
    let Ran(status, _, error) = sim("--mode golf");
    assert!(status == 2 && error.contains("free_for_all, teams, lantern"), "{error}");

    let table = sim("--csv").1;
    assert!(table.contains("spawn,lives,uses_percent") && table.lines().count() == 4, "{table}");
}
