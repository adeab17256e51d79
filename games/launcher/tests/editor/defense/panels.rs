//! The test controls, and the Waves and Balance panels.

use egui::Key;
use nightjar_defense::{MAX_GROUPS, RulesFile, WavesFile};
use nightjar_testkit::Scratch;

use super::{WAVES, click_cell, map, open, state};

const ONE_TOWER: &str = "1 tower without upgrades: fell on wave 4";

#[test]
fn the_test_controls_reach_a_wave_set_credits_and_restart() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.enter("Wave to start at", "7");
    rig.click("Start at wave");
    let credits = state(&rig).credits;
    assert_eq!((state(&rig).wave_number, state(&rig).towers.len()), (7, 12));
    rig.click("Set credits");
    assert_eq!(state(&rig).credits, 1000);
    rig.until("a spawn", |rig| state(rig).wave.as_ref().unwrap().spawned() > 0);
    rig.click("Restart this wave");
    assert_eq!((state(&rig).credits, state(&rig).wave.as_ref().unwrap().spawned()), (credits, 0));
    rig.enter("Wave to start at", "1");
    rig.click("Start at wave");
    rig.click("Use the towers I built");
    assert_eq!(map(&rig).bot_towers.len(), 3);
}

#[test]
fn a_wave_is_replaced_by_a_list_and_returned_to_the_groups() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Waves");
    assert!(rig.shows("208"), "wave 1 is eight bugs of 26 HP");
    rig.click("Replace wave 1 by a list");
    rig.enter("explicit[0].spawns[0].count", "3");
    assert!(rig.shows("78") && !rig.shows("208"));
    rig.click("Start at wave 1");
    assert_eq!(state(&rig).wave.as_ref().unwrap().waiting(), 3);
    rig.click("Return wave 1 to the groups");
    assert!(rig.shows("208"));
}

#[test]
fn a_group_is_added_and_edited() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Waves");
    rig.click("Add a group");
    rig.enter("groups[4].count", "12");
    assert_eq!(rig.documents().get::<WavesFile>("standard").unwrap().groups[4].count, 12);
    assert!(rig.shows("520"), "wave 1 is now twenty bugs");
}

#[test]
fn no_group_is_added_past_the_limit() {
    let scratch = Scratch::shipped();
    let group = "[[groups]]\nenemy = \"bug\"\ncount = 1\ncount_per_wave = 0.0\n";
    let last_key = "bonus_per_wave = 4\n";
    scratch.replace(WAVES, last_key, &(last_key.to_owned() + &group.repeat(MAX_GROUPS - 5)));
    let mut rig = open(&scratch);
    rig.click("Waves");
    rig.click("Add a group");
    rig.click("Add a group");
    assert_eq!(rig.documents().get::<WavesFile>("standard").unwrap().groups.len(), MAX_GROUPS);
    assert!(rig.text(WAVES).starts_with("# The original game's waves."));
}

#[test]
fn balance_follows_each_edit_and_shows_the_change_since_the_last_save() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Waves");
    rig.click("Bug");
    rig.click("Balance");
    rig.until("the table", |rig| rig.shows(ONE_TOWER));
    assert!(
        rig.shows("12 towers with upgrades: fell on wave 24") && !rig.shows("since the last save")
    );
    rig.enter("groups[0].count", "9");
    rig.enter("groups[0].count", "900");
    rig.until("the newest edit's table", |rig| {
        rig.shows("1 tower without upgrades: fell on wave 1, -3 since")
    });
    rig.ctrl(Key::S);
    rig.until("the change to clear", |rig| !rig.shows("since the last save"));
}

#[test]
fn clicking_a_result_plays_that_game() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Balance");
    rig.until("the table", |rig| rig.shows(ONE_TOWER));
    rig.click(ONE_TOWER);
    let pilot = state(&rig).pilot.as_ref().unwrap();
    assert_eq!((pilot.towers.len(), pilot.upgrades), (1, false));
    assert_eq!((state(&rig).wave_number, state(&rig).towers.len()), (1, 1));
    assert!(rig.shows("Watching a bot: 1 tower without upgrades"));
    rig.click("Stop watching");
    assert!(state(&rig).pilot.is_none() && !rig.shows("Watching a bot"));
}

#[test]
fn a_game_that_was_left_to_watch_a_bot_comes_back() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Start at wave");
    rig.until("a spawn", |rig| state(rig).wave.as_ref().unwrap().spawned() > 1);
    rig.key(egui::Modifiers::NONE, Key::F5);
    rig.click("Pause");
    assert!(rig.shows("F5 plays on from here"));
    rig.click("Balance");
    rig.until("the table", |rig| rig.shows(ONE_TOWER));
    rig.key(egui::Modifiers::NONE, Key::F5);
    rig.click(ONE_TOWER);
    let back = rig.widget("Back to my game").rect().center();
    rig.click_at(back, egui::Modifiers::NONE);
    assert_eq!((state(&rig).wave_number, state(&rig).towers.len()), (10, 12));
    assert!(!rig.shows("Watching a bot") && rig.shows("▶ Running"));
}

#[test]
fn selecting_a_built_tower_shows_its_kind_which_delete_spares() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Start at wave");
    let tower = state(&rig).towers[0].clone();
    click_cell(&mut rig, tower.cell.0);
    rig.enter("towers[0].damage", "77");
    click_cell(&mut rig, tower.cell.0);
    rig.key(egui::Modifiers::NONE, Key::Delete);
    let rules = rig.documents().get::<RulesFile>("").unwrap();
    assert_eq!(rules.tower(&tower.kind).unwrap().damage, 77.0);
}

#[test]
fn a_bot_that_never_loses_is_said_to_have_run_out_of_budget() {
    let scratch = Scratch::shipped();
    scratch.replace(WAVES, "base_hp = 26.0", "base_hp = 1.0");
    scratch.replace(WAVES, "hp_growth = 1.19", "hp_growth = 1.0");
    scratch.replace(WAVES, "count_per_wave = 1.6", "count_per_wave = 0.0");
    let mut rig = open(&scratch);
    rig.click("Balance");
    rig.until("the table", |rig| rig.shows("still stood on wave 100 when the run's budget ended"));
}

#[test]
fn a_new_map_is_playable_and_the_bot_finds_its_own_cells_on_it() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.ctrl(Key::N);
    rig.enter("Name", "edge-site");
    assert_eq!(map(&rig).title, "Edge site");
    rig.click("Start at wave");
    assert_eq!((state(&rig).wave_number, state(&rig).towers.len()), (10, 12));
}

#[test]
fn watching_a_result_while_rewound_keeps_the_whole_record() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Play");
    rig.ui.run_steps(240);
    rig.click("Pause");
    let bar = rig.widget("Playhead").rect();
    rig.click_at(bar.lerp_inside([0.1, 0.5]), egui::Modifiers::NONE);
    let place =
        |rig: &crate::rig::Rig| (super::session(rig).tick(), super::session(rig).recorded());
    let before = place(&rig);
    assert!(before.0 + 60 < *before.1.end());
    rig.click("Balance");
    rig.until("the table", |rig| rig.shows(ONE_TOWER));
    rig.click(ONE_TOWER);
    rig.click("Back to my game");
    assert_eq!(place(&rig), before);
}
