//! The Stages and Balance panels, and the test controls.

use egui::{Key, accesskit::Toggled};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use nightjar_app::{Game, Launch, Platform, Player, Program};
use nightjar_editor::{GameEntry, Mode, Options};
use nightjar_lander::{data::Tuning, rules::Outcome, tools::LanderTools};
use nightjar_testkit::Scratch;

use super::{FIRST, RULES, land, open, session, stage, steady};
use crate::rig::Rig;

fn sets(rig: &Rig) -> Vec<String> {
    let tuning = rig.documents().get::<Tuning>("").unwrap();
    tuning.sets.iter().map(|set| set.stages.join(" ")).collect()
}

#[test]
fn stages_are_added_duplicated_reordered_and_deleted_one_undo_step_each() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Stages");
    rig.click("Stage 11");
    rig.click("Add stage");
    assert_eq!((sets(&rig)[1].as_str(), session(&rig).map()), ("11 20 12 13", "20"));
    rig.click("Duplicate stage");
    assert_eq!(stage(&rig, "21").title, "Stage 20 again");
    rig.click("Later stage");
    assert_eq!(sets(&rig)[1], "11 20 12 21 13");
    rig.click("Stage 11");
    rig.click("Earlier stage");
    rig.click("Stage 10");
    rig.click("Delete stage");
    let [third, first] = ["Stage 03", "Stage 01"].map(|label| rig.ui.get_by_label(label).rect());
    rig.drag(third.center(), first.center() - egui::vec2(20.0, 0.0));
    assert_eq!(sets(&rig), ["03 01 02 04 05 06 07 08 09 11", "20 12 21 13", "14 15 16 17 18 19"]);
    rig.click("Problems");
    assert!(rig.shows("No problems"));
    (0..6).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.documents().files(), scratch.open().files());
}

#[test]
fn a_run_can_start_at_any_stage() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Stages");
    rig.click("Stage 07");
    rig.click("Play from stage");
    assert_eq!(rig.game::<LanderTools>().1.mode(), Mode::Running);
    assert_eq!(session(&rig).state().place(session(&rig).world()), 6);
}

#[test]
fn the_test_controls_reach_the_game_and_outlast_a_restart() {
    let scratch = steady();
    scratch.replace(FIRST, "[1024, 400]", "[1024, 1200]");
    scratch.replace(RULES, "ready_ticks = 100", "ready_ticks = 0");
    let mut rig = open(&scratch);
    for control in ["Unlimited lives", "Repeat this stage", "Autopilot"] {
        rig.click(control);
    }
    for key in [Key::F5, Key::F8] {
        rig.key(egui::Modifiers::NONE, key);
    }
    let practice = session(&rig).state().practice;
    assert!(practice.keep_seed && practice.unlimited_lives && practice.repeat_stage);
    land(&mut rig);
    assert!(matches!(session(&rig).state().outcome(), Some(Outcome::Docked(_))));
}

#[test]
fn the_balance_panel_follows_an_edit_and_compares_it_with_the_saved_files() {
    let scratch = Scratch::shipped();
    scratch.replace(RULES, "balance_seeds = 24", "balance_seeds = 2");
    scratch.replace(RULES, "foresight_ticks = 60", "foresight_ticks = 0");
    let mut rig = open(&scratch);
    rig.click("Balance");
    rig.click("Figures of autopilot");
    rig.until("the table", |rig| rig.shows("Stage 01: 100% docked, mean score 1"));
    rig.click("rules.toml");
    rig.enter("fuel", "0");
    rig.until("the new table", |rig| rig.shows("Stage 01: 0% docked, mean score -, -100 since"));
}

#[test]
fn stages_cannot_be_renamed_or_deleted_while_the_sets_do_not_parse() {
    let scratch = Scratch::shipped();
    scratch.replace(RULES, "gravity = 0.09", "gravity = 0,09");
    let mut rig = open(&scratch);
    rig.click("Stages");
    rig.click("Delete stage");
    rig.ctrl(Key::N);
    assert!(!rig.shows("New stage"));
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn asking_for_a_set_opens_its_first_stage() {
    let scratch = Scratch::shipped();
    let options = Rig::options(&scratch, vec![GameEntry::of::<LanderTools>()]);
    let rig = Rig::new(scratch.open(), Options { map: Some("hills".into()), ..options });
    assert_eq!(session(&rig).state().stage_name, "11");
    assert!(!rig.shows("There is no map"));
}

#[test]
fn an_exports_menu_opens_on_its_stage_or_on_the_set_that_begins_with_it() {
    for (stage, title) in [("12", "Neck of the Woods"), ("11", "Head for the Hills")] {
        let (scratch, mut launch) = (Scratch::shipped(), Launch::default());
        launch.menu_map = Some(stage.into());
        let mut platform = Platform::headless(None, scratch.user_folders());
        let frame = |ui: &mut egui::Ui, opened: &mut Option<(Player, Platform)>| {
            opened.iter_mut().for_each(|(player, platform)| player.ui(ui, platform));
        };
        let mut ui = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, None);
        platform.attach(&ui.ctx);
        let games = [Game::of::<nightjar_lander::LanderView>()];
        let player = Player::new(&games, scratch.open(), &launch, &ui.ctx, &mut platform);
        *ui.state_mut() = Some((player, platform));
        // The logo comes first.
        ui.run_steps(40);
        let card = ui.get_by_role_and_label(egui::accesskit::Role::Button, title);
        assert_eq!(card.accesskit_node().toggled(), Some(Toggled::True), "{stage}");
    }
}
