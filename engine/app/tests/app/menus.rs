//! A game's window, by the labels of its widgets.

use std::fs;

use egui::Key;
use egui_kittest::{Harness, kittest::Queryable};
use nightjar_app::{Game, Launch, Platform, Player, Program};
use nightjar_core::Scores;
use nightjar_testkit::{Scratch, wait_until};

use crate::probe::{self, RULES, Watcher, key};

pub(crate) struct Window(pub Harness<'static, Option<(Player, Platform)>>);

impl Window {
    pub(crate) fn open(disk: &Scratch, games: usize) -> Self {
        Self::of(disk, &vec![Game::of::<Watcher>(); games], &Launch::default())
    }

    pub(crate) fn of(disk: &Scratch, games: &[Game], launch: &Launch) -> Self {
        let frame = |ui: &mut egui::Ui, opened: &mut Option<(Player, Platform)>| {
            opened.iter_mut().for_each(|(player, platform)| player.ui(ui, platform));
        };
        let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, None);
        let mut platform = Platform::headless(None, disk.user_folders());
        // The harness panics at a letter that no font has, so every test here also draws Hangul.
        platform.attach(&harness.ctx);
        let player = Player::new(games, disk.open(), launch, &harness.ctx, &mut platform);
        *harness.state_mut() = Some((player, platform));
        harness.run_steps(3);
        Self(harness)
    }

    pub(crate) fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).last().expect(label).click();
        // A page that opens takes some frames to find its size.
        self.0.run_steps(5);
    }

    pub(crate) fn tap(&mut self, position: Key) {
        self.0.input_mut().events.extend([key(position, true), key(position, false)]);
        self.0.run_steps(3);
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub(crate) fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        wait_until(what, || {
            self.0.step();
            holds(self)
        });
    }
}

pub(crate) fn best(disk: &Scratch, map: &str) -> Vec<i64> {
    Scores::open(&disk.user_folders(), &disk.open(), "probe").best(map).to_vec()
}

#[test]
fn a_map_picked_from_the_menu_is_played_and_keeps_its_score() {
    let disk = Scratch::of(&probe::files());
    let mut window = Window::open(&disk, 1);
    window.click("달빛");
    window.click("Play");
    window.tap(Key::W);
    window.tap(Key::Escape);
    window.tap(Key::W);
    window.click("Resume");
    window.tap(Key::W);
    window.tap(Key::Escape);
    window.click("Main menu");
    assert!(window.shows("20"));
    // The bot behind the title menu has been scoring on the first map all along.
    assert_eq!((best(&disk, "달빛"), best(&disk, "meadow")), (vec![20], vec![]));
}

#[test]
fn a_run_that_is_edited_sets_no_score() {
    let disk = Scratch::of(&probe::files());
    let mut window = Window::open(&disk, 1);
    window.tap(Key::Enter);
    window.tap(Key::W);
    assert_eq!(best(&disk, "meadow"), [10]);
    disk.write(RULES, "points = 1000");
    window.wait_until("the reload", |window| window.shows("Reloaded rules.toml"));
    window.tap(Key::W);
    assert!(best(&disk, "meadow").is_empty());
}

#[test]
fn a_changed_key_works_and_is_there_at_the_next_start() {
    let disk = Scratch::of(&probe::files());
    let mut window = Window::open(&disk, 1);
    window.click("Controls");
    window.click("W");
    window.tap(Key::S);
    drop(window);

    let mut window = Window::open(&disk, 1);
    window.click("Play");
    window.tap(Key::W);
    assert!(best(&disk, "meadow").is_empty(), "W went to Duck, whose key Jump took");
    window.tap(Key::S);
    assert_eq!(best(&disk, "meadow"), [10]);
}

#[test]
fn shared_settings_and_a_games_own_are_saved() {
    let disk = Scratch::of(&probe::files());
    let mut window = Window::open(&disk, 1);
    window.click("Settings");
    window.click("Reduced motion");
    window.click("Inverted look");
    let read = |name| fs::read_to_string(disk.home().join("nightjar").join(name)).expect(name);
    assert!(
        read("settings.toml").contains("format = 1\n")
            && read("settings.toml").contains("reduced_motion = true")
    );
    assert!(read("settings-probe.toml").contains("inverted_look = true"));
}

#[test]
fn unreadable_settings_are_explained_and_left_as_they_are() {
    let disk = Scratch::of(&probe::files());
    let path = disk.home().join("nightjar/settings.toml");
    nightjar_core::save_atomically(&path, b"format = 1\nvolume_percent = loud").expect("a file");
    let mut window = Window::open(&disk, 1);
    window.click("Settings");
    window.click("Reduced motion");
    assert!(window.shows("settings.toml:2:"));
    assert_eq!(fs::read(path).expect("a file"), b"format = 1\nvolume_percent = loud");
}

#[test]
fn a_game_broken_at_launch_shows_why_and_starts_when_it_is_fixed() {
    let disk = Scratch::of(&probe::files());
    disk.write(RULES, "pionts = 10");
    let mut window = Window::open(&disk, 1);
    assert!(
        window.shows("rules.toml:1:1")
            && window.shows("did you mean `points`?")
            && !window.shows("Play")
    );
    disk.write(RULES, "points = 10");
    window.wait_until("the title menu", |window| {
        window.shows("Play") && !window.shows("rules.toml:1:1")
    });
}

#[test]
fn several_games_start_at_a_menu_of_them() {
    let disk = Scratch::of(&probe::files());
    let mut window = Window::open(&disk, 2);
    assert!(!window.shows("Play"));
    window.click("Probe");
    assert!(window.shows("Play"));
    window.click("All games");
    assert!(!window.shows("Play") && window.shows("Probe"));
    window.tap(Key::Enter);
    assert!(window.shows("Play"));
}

#[test]
fn two_windows_keep_each_others_settings() {
    let disk = Scratch::of(&probe::files());
    let (mut one, mut other) = (Window::open(&disk, 1), Window::open(&disk, 1));
    one.click("Settings");
    one.click("Reduced motion");
    other.tap(Key::F11);
    let text = fs::read_to_string(disk.home().join("nightjar/settings.toml")).expect("a file");
    assert!(text.contains("reduced_motion = true") && text.contains("fullscreen = true"), "{text}");
}

#[test]
fn a_swap_of_two_keys_is_shown_and_a_key_that_could_not_work_is_refused() {
    let disk = Scratch::of(&probe::files());
    let mut window = Window::open(&disk, 1);
    window.click("Controls");
    window.click("W");
    window.tap(Key::S);
    assert!(window.shows("Duck had S, and now has W."));
    window.click("S");
    window.tap(Key::F5);
    assert!(window.shows("nothing changed"));
    window.click("W");
    window.tap(Key::ArrowUp);
    assert!(window.shows("Jump no longer has Up."));
}

#[test]
fn an_action_that_is_newer_than_the_settings_leaves_a_chosen_key_alone() {
    let disk = Scratch::of(&probe::files());
    let settings = "format = 1\nkeys = [{ game = 'probe', action = 'duck', key = 'W' }]";
    let path = disk.user_folders().config.expect("a folder").join("settings.toml");
    nightjar_core::save_atomically(&path, settings.as_bytes()).expect("a written file");
    let mut window = Window::open(&disk, 1);
    window.click("Play");
    window.tap(Key::W);
    window.tap(Key::ArrowUp);
    assert_eq!(best(&disk, "meadow"), [10]);
}
