//! The good bot in Balance and Fit, and the Towers panel.

use egui::Event;
use nightjar_core::DataFile;
use nightjar_defense::RulesFile;
use nightjar_testkit::Scratch;

use super::{WAVES, map, open, session, state};
use crate::sheets::copied;

/// Homelab with one wave of eight bugs, and no credits to stop them with.
pub(super) fn one_wave() -> Scratch {
    let scratch = Scratch::shipped();
    scratch.replace(WAVES, "waves_to_win = 20", "waves_to_win = 1");
    scratch.replace(RulesFile::PATH, "start_credits = 150", "start_credits = 0");
    scratch
}

#[test]
fn balance_says_how_the_good_bot_does_and_lets_it_be_watched() {
    const VERDICT: &str = "The good bot wins 8 of 8 with 12 HP left";
    let scratch = one_wave();
    let mut rig = open(&scratch);
    rig.click("Balance");
    rig.until("the verdict", |rig| rig.shows(VERDICT));
    assert!(rig.shows("Leaked: Bug ×8."));
    rig.click("Copy table");
    let table = copied(&mut rig, "Copy with decimal points");
    assert!(
        table.starts_with("bot\tgames\twins\thp_left\t")
            && table.contains("\nThe good bot\t8\t8\t12\t")
    );
    rig.click(VERDICT);
    assert!(
        state(&rig).pilot.as_ref().unwrap().best_buys && rig.shows("Watching a bot: The good bot")
    );
    rig.click("rules.toml");
    rig.enter("start_node_hp", "8");
    rig.until("the loss", |rig| rig.shows("The good bot wins 0 of 8, -12 since the last save"));
}

#[test]
fn fit_finds_the_node_hp_at_which_the_good_bot_wins_with_five() {
    let scratch = one_wave();
    let mut rig = open(&scratch);
    rig.click("Fit");
    rig.click("Value to fit");
    rig.type_in("Filter numbers", "rules node hp");
    rig.click("Start node HP");
    rig.click("Find the value");
    rig.until("the verdict", |rig| rig.shows("The good bot wins 16 of 16 with 5 HP left."));
    rig.click("Apply 13");
    assert_eq!(session(&rig).world().rules.start_node_hp, 13);
}

#[test]
fn towers_show_their_damage_by_level_against_armour_and_flight() {
    let scratch = Scratch::shipped();
    scratch.replace(
        RulesFile::PATH,
        "title = \"Bug\"",
        "title = \"Bug\"\narmor = 5.0\nflying = true",
    );
    scratch.replace(RulesFile::PATH, "name = \"velero\"", "name = \"velero\"\nhits = \"ground\"");
    let mut rig = open(&scratch);
    rig.click("Towers");
    // 9 / 0.38, and then 9 x 1.55 / (0.38 x 0.9) for 50 + 43 credits.
    assert!(rig.shows("Falco watchtower at level 1: 23.7 a second, 0.47 for each of 50 credits"));
    assert!(rig.shows("Falco watchtower at level 2: 40.8 a second, 0.44 for each of 93 credits"));
    rig.click("Enemy to compare against");
    rig.click("Bug (armour 5, flying)");
    assert!(rig.shows("Falco watchtower at level 1: 10.5 a second, 0.21 for each"));
    assert!(rig.shows("Circuit breaker at level 1: 0.4 a second"), "a tenth gets through");
    assert!(rig.shows("Velero backup cannon at level 1: cannot hit it"));
}

#[test]
fn the_towers_table_is_copied_with_its_figures_and_pasted_back() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Towers");
    rig.click("Copy table");
    let table = copied(&mut rig, "Copy with decimal commas");
    assert!(
        table.contains("\tlevel_1.damage_per_s\t") && table.contains("\t50\t23,6842\t0,4737\t"),
        "{table}"
    );
    rig.click("Paste table…");
    rig.ui.event(Event::Paste(table.replacen("\t0,38\t", "\t0,5\t", 1)));
    rig.settle();
    rig.click("Apply");
    assert!(rig.shows("Falco watchtower at level 1: 18.0 a second, 0.36 for each"));
}

#[test]
fn a_maps_towers_are_ticked_and_the_last_one_stays() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Towers");
    rig.click("Allow trivy");
    assert_eq!(map(&rig).towers, ["falco", "breaker", "velero", "trivy"]);
    rig.click("Allow trivy");
    assert_eq!(map(&rig).towers, [""; 0]);
    ["Allow breaker", "Allow velero", "Allow falco"].into_iter().for_each(|it| rig.click(it));
    assert_eq!(map(&rig).towers, ["falco"]);
}
