//! Continue, Replays and Save replay, in a game's own window.

use egui::Key;
use egui_kittest::kittest::Queryable;
use nightjar_app::Launch;
use nightjar_core::{Progress, Scores, Session, load, run::RunFile};
use nightjar_defense::{Defense, DefenseView};
use nightjar_lander::{Lander, LanderView};
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::Paintball;
use nightjar_testkit::{Desktop, Scratch, edited, shipped, wait_until};

use super::{folder, frozen, kept, open};
use crate::{player::Window, program::NIGHTJAR, rig::drop_file};

fn pause(window: &mut Window) {
    window.0.key_press(Key::Escape);
    window.wait_for("Resume");
}

/// Closes the window, and returns its project.
fn quit(window: Window) -> Scratch {
    window.1
}

#[test]
fn quitting_leaves_continue_and_the_resumed_match_sets_a_score() {
    let disk = Scratch::shipped();
    disk.replace("assets/paintball/rules.toml", "length_s = 180", "length_s = 20");
    let mut window = Window::launch::<PaintballView>(disk, Launch::default());
    window.wait_for("Play");
    assert!(!window.shows("Continue"));
    window.click("Play");
    window.0.run_steps(60);
    let disk = quit(window);
    let left_at = *kept::<Paintball>(&disk)[0].info.ticks.end();
    assert!((150..300).contains(&left_at), "{left_at}");

    let mut window = Window::launch::<PaintballView>(disk, Launch::default());
    window.click("Continue");
    window.wait_for("Resume");
    assert!(!window.shows("sets no score"));
    window.0.key_press(Key::Enter);
    window.wait_for("Save replay");
    window.0.run_steps(20);
    window.0.key_press(Key::F9);
    window.wait_for("Send this file");
    let disk = &window.1;
    assert_eq!(
        Scores::open(&disk.user_folders(), &disk.open(), "paintball").best("clearing").len(),
        1
    );
    assert!(
        matches!(&kept::<Paintball>(disk)[..], [run] if run.is_best && run.info.ticks == (0..=600))
    );
    let saved = open::<Paintball>(&folder::<Paintball>(disk).saved()[0].path);
    assert!(saved.ending.is_over && saved.differs_at_tick.is_none());
    assert_eq!(saved.info.ticks, 0..=600);

    // The next match is a run of its own.
    wait_until("the next match's file", || {
        !window.shows("Send this file") && kept::<Paintball>(&window.1).len() == 2
    });
    assert!(*kept::<Paintball>(&window.1)[0].info.ticks.start() > 600);
}

#[test]
fn a_session_can_forget_all_but_its_latest_round() {
    let files =
        edited(&shipped(), "assets/paintball/rules.toml", "length_s = 180", "length_s = 20");
    let mut session = Session::<Paintball>::new(load(&files).unwrap(), "clearing", 1).unwrap();
    (0..1200).for_each(|_| session.step(&[], &mut Vec::new()));
    let round = session.recording_of_round().to_bytes().unwrap();
    session.forget_earlier_rounds();
    assert!(session.round_start() > 600);
    assert_eq!(session.recorded(), session.round_start()..=1200);
    assert_eq!(session.recording().to_bytes().unwrap(), round);
}

#[test]
fn a_run_from_the_middle_of_a_set_holds_that_sets_stages_and_no_others() {
    let data = load(&shipped()).unwrap();
    let recording = Session::<Lander>::new(data, "12", 1).unwrap().recording();
    let file = RunFile::from_bytes(&recording.to_bytes().unwrap()).unwrap();
    let replay = file.load::<Lander>(&Progress::default()).unwrap();
    assert_eq!(Vec::from_iter(replay.recording.data().stages.keys()), ["11", "12", "13"]);
}

#[test]
fn a_run_is_saved_from_the_pause_menu_and_watched_from_the_replays_page() {
    let mut launch = Launch::default();
    launch.name = Some("민수".into());
    let mut window = Window::launch::<LanderView>(Scratch::shipped(), launch);
    window.click("Replays");
    assert!(window.shows("None yet. Each game"));
    window.click("Back");
    window.click("Play");
    window.0.run_steps(40);
    pause(&mut window);
    window.click("Save replay");
    assert!(window.shows("lander-factory-1.run"));
    let saved = open::<Lander>(&folder::<Lander>(&window.1).saved()[0].path).info;
    assert_eq!(saved.ticks, kept::<Lander>(&window.1)[0].info.ticks);

    window.click("Main menu");
    window.click("Replays");
    assert!(window.shows("Watch saved:"));
    let latest = window.0.get_by_label_contains("Watch latest:");
    latest.click_accesskit();
    window.wait_for("민수");
    window.wait_for(&format!("{0} / {0}", saved.length()));
    window.0.key_press(Key::Escape);
    window.wait_for("Watch latest:");
    assert_eq!(kept::<Lander>(&window.1).len(), 1);
}

#[test]
fn someone_elses_run_is_watched_at_any_speed_and_leaves_no_trace() {
    let disk = Scratch::shipped();
    std::fs::remove_dir_all(disk.root().join("assets/defense")).unwrap();
    let mut launch = Launch::default();
    launch.replay = Some(frozen("defense"));
    let mut window = Window::launch::<DefenseView>(disk, launch);
    window.wait_for("score 11");
    (0..8).for_each(|_| window.0.key_press(Key::ArrowUp));
    window.0.run_steps(200);
    assert!(window.shows("7:02 / 7:02"));

    let disk = quit(window);
    assert!(!disk.user_folders().data.unwrap().exists());
}

#[test]
fn a_dropped_file_is_watched_or_else_refused_with_its_cause() {
    let mut window = Window::launch::<DefenseView>(Scratch::shipped(), Launch::default());
    window.wait_for("Play");
    drop_file(window.0.input_mut(), frozen("lander"));
    window.wait_for("lander.run cannot be played: it is a run of \"lander\"");
    window.click("Back");
    drop_file(window.0.input_mut(), frozen("defense"));
    window.wait_for("score 11");
}

#[test]
fn a_kill_leaves_continue() {
    let (desktop, disk) = (Desktop::start(1400, 900), Scratch::shipped());
    let game = desktop.run(NIGHTJAR, &["play", "defense", "--map", "loopback"], &disk);
    wait_until("three seconds on disk", || {
        kept::<Defense>(&disk).iter().any(|it| *it.info.ticks.end() >= 180)
    });
    assert!(!kept::<Defense>(&disk)[0].can_continue);
    drop(game);

    disk.replace("assets/defense/rules.toml", "damage = 9", "damage = 90");
    let mut window = Window::launch::<DefenseView>(disk, Launch::default());
    let killed = kept::<Defense>(&window.1).remove(0);
    window.click("Continue");
    window.wait_for("data has changed during this run, so it sets no score");
    window.click("Resume");
    wait_until("the game to go on", || {
        window.0.step();
        matches!(&kept::<Defense>(&window.1)[..], [run] if run.info.ticks.end() > killed.info.ticks.end())
    });
    assert_eq!(kept::<Defense>(&window.1)[0].info.seed, killed.info.seed);
}
