//! The title menu of a game with a campaign, a map of parts, and options beside Play.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use nightjar_app::{
    Action, Button, Frame, Game, Launch, PadButton, PadEvent, Request, View, send_pad_event,
};
use nightjar_audio::Audio;
use nightjar_core::{Color, MapInfo, Rules, Scores, Seat, Win, WordGroup};
use nightjar_render::{Renderer, Target};
use nightjar_testkit::Scratch;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    menus::{Window, best},
    probe::{self, Data, JUMP, RULES},
};

const ONWARD: Action = Action::new("onward", "Onward", Button::Key(Key::N));
/// The texts of its data.
pub(crate) const TITLES: [&str; 7] = ["Long night", "Dusk", "Dawn", "Tour", "Leg", "Flat", "Spare"];

nightjar_core::words! {
    /// Over the game.
    HUD = "hud" {
        JUMPS = ["{count} jump", "{count} jumps"],
    }
}

/// Each jump is a point and a star, so one wins a map.
pub(crate) struct Trek;

impl Rules for Trek {
    type Data = Data;
    type World = ();
    type State = u8;
    type Input = bool;
    type Event = ();

    fn maps(_: &Data) -> Vec<MapInfo> {
        let night = |name, title| MapInfo::new(name, title, "").in_group("Long night").with_stars();
        let leg = |number| {
            MapInfo::new(&format!("leg-{number}"), &format!("Leg {number}"), "Flat").with_stars()
        };
        let tour =
            MapInfo::new("tour", "Tour", "").with_parts(vec![leg(1), leg(2).unlocked_by("leg-1")]);
        let spares = (1..=20)
            .map(|number| MapInfo::new(&number.to_string(), &format!("Spare {number}"), ""));
        [night("dusk", "Dusk"), night("dawn", "Dawn").unlocked_by("dusk"), tour]
            .into_iter()
            .chain(spares)
            .collect()
    }

    fn build(_: &Data, _: &str) -> Option<()> {
        Some(())
    }

    fn tick_rate((): &()) -> u32 {
        60
    }

    fn start((): &(), _: u64) -> u8 {
        0
    }

    fn step(jumps: &mut u8, (): &(), inputs: &[(Seat, bool)], _: &mut Vec<()>) {
        *jumps = jumps.saturating_add(inputs.iter().any(|(_, jumps)| *jumps).into());
    }

    fn adapt(_: &mut u8, (): &(), (): &()) {}

    fn bot(_: &u8, (): &()) -> bool {
        true
    }

    fn score(jumps: &u8) -> Option<i64> {
        (*jumps > 0).then_some((*jumps).into())
    }

    fn wins(jumps: &u8, (): &(), map: &str) -> Vec<Win> {
        Vec::from_iter((*jumps > 0).then(|| Win::new(map, *jumps)))
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Options {
    /// How fast it goes.
    pace: Pace,
    #[schemars(range(max = 2))]
    rivals: u8,
    fog: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Pace {
    #[default]
    Slow,
    FlatOut,
}

#[derive(Default)]
pub(crate) struct TrekView {
    goes_on: bool,
}

impl View for TrekView {
    type Rules = Trek;
    type Options = Options;

    const TITLE: &'static str = "Trek";
    const TAGLINE: &'static str = "Jump to win.";
    const ACCENT: Color = Color::WHITE;
    const ACTIONS: &'static [Action] = &[JUMP, ONWARD];
    const HINTS: &'static [(&'static str, &'static str)] = &[("Look round", "Mouse")];
    const TOUCH_HINTS: &'static [(&'static str, &'static str)] = &[("Look round", "Swipe")];
    const WORDS: &'static [WordGroup] = &[HUD];
    const TITLE_OPTIONS: &'static [&'static str] = &["pace", "rivals", "fog"];

    fn input(&mut self, frame: &Frame<'_, Self>) -> bool {
        self.goes_on |= frame.controls.pressed(ONWARD);
        frame.controls.pressed(JUMP)
    }

    fn react(&mut self, _: &Frame<'_, Self>, _: &[()], _: &mut Audio) {}

    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_, Self>) -> Option<Request> {
        ui.label(frame.words.count(JUMPS, *frame.state));
        ui.label(frame.title());
        std::mem::take(&mut self.goes_on).then_some(Request::NextMap)
    }

    fn draw(&mut self, _: &Frame<'_, Self>, _: &mut Renderer, _: &Target) {}
}

pub(crate) fn open(disk: &Scratch) -> Window {
    Window::of(disk, &[Game::of::<TrekView>()], &Launch::default())
}

fn stars(disk: &Scratch, map: &str) -> Option<u8> {
    Scores::open(&disk.user_folders(), &disk.open(), "probe").stars(map)
}

impl Window {
    fn taps(&mut self, keys: &[Key]) {
        keys.iter().for_each(|key| self.tap(*key));
    }

    fn leave(&mut self) {
        self.tap(Key::Escape);
        self.click("Main menu");
    }
}

#[test]
fn a_locked_map_cannot_be_started_until_the_one_before_it_is_won() {
    let disk = Scratch::of(&probe::files());
    let mut window = open(&disk);
    assert!(
        window.shows("Long night") && window.shows("Other maps") && window.shows("0 of 6 stars")
    );
    window.taps(&[Key::ArrowDown, Key::Enter]);
    window.click("Play");
    assert!(window.shows("Win Dusk to unlock it."));
    window.taps(&[Key::ArrowUp, Key::Enter, Key::W, Key::W]);
    drop(window);

    let mut window = open(&disk);
    assert!(
        window.shows("2 of 3 stars") && window.shows("2 of 6 stars") && !window.shows("to unlock")
    );
    window.taps(&[Key::ArrowDown, Key::Enter, Key::W]);
    assert_eq!(stars(&disk, "dawn"), Some(1));
}

#[test]
fn next_map_goes_through_the_group_and_no_further() {
    let disk = Scratch::of(&probe::files());
    open(&disk).taps(&[Key::Enter, Key::W, Key::N, Key::W, Key::N, Key::W]);
    assert_eq!(["dusk", "dawn", "tour"].map(|map| stars(&disk, map)), [Some(1), Some(2), None]);
}

#[test]
fn a_locked_map_is_open_to_the_command_line_and_an_edited_run_wins_nothing() {
    let disk = Scratch::of(&probe::files());
    let mut launch = Launch::default();
    launch.map = Some("dawn".into());
    let mut window = Window::of(&disk, &[Game::of::<TrekView>()], &launch);
    window.tap(Key::W);
    disk.write(RULES, "points = 1000");
    window.wait_until("the reload", |window| window.shows("Reloaded rules.toml"));
    window.tap(Key::W);
    assert_eq!(stars(&disk, "dawn"), Some(1));
}

#[test]
fn a_part_is_picked_by_key_or_click_and_has_scores_of_its_own() {
    let disk = Scratch::of(&probe::files());
    let mut window = open(&disk);
    window.click("Tour");
    window.taps(&[Key::ArrowLeft, Key::Enter]);
    assert!(window.shows("Win Leg 1 to unlock it."));
    window.click("Leg 1");
    window.taps(&[Key::Enter, Key::W]);
    window.leave();
    assert!(window.shows("Leg 1. Flat") && window.shows("1 of 3 stars"));
    window.taps(&[Key::ArrowRight, Key::Enter, Key::W, Key::W]);
    assert_eq!(["tour", "leg-1", "leg-2"].map(|map| best(&disk, map)), [vec![], vec![1], vec![2]]);
}

#[test]
fn a_long_list_scrolls_to_the_chosen_map_and_leaves_the_buttons_in_view() {
    let mut window = open(&Scratch::of(&probe::files()));
    window.tap(Key::ArrowUp);
    let [last, pace, quit] = ["Spare 20", "Pace: Slow", "Quit"]
        .map(|label| window.0.get_all_by_label(label).last().expect(label).rect());
    assert!(
        last.top() > 100.0 && last.bottom() < pace.top() && quit.bottom() < 720.0,
        "{last} {pace} {quit}"
    );
}

#[test]
fn options_beside_play_step_through_their_values_and_are_kept() {
    let disk = Scratch::of(&probe::files());
    let mut window = open(&disk);
    for label in ["Pace: Slow", "Rivals: 0", "Rivals: 1", "Rivals: 2", "Rivals: 0", "Fog: off"] {
        window.click(label);
    }
    let window = open(&disk);
    assert!(["Pace: Flat out", "Rivals: 1", "Fog: on"].iter().all(|label| window.shows(label)));
}

#[test]
fn a_gamepad_reaches_the_options_each_map_and_its_parts() {
    use PadButton::{A, B, DPadDown, DPadRight, DPadUp};
    let disk = Scratch::of(&probe::files());
    let mut window = open(&disk);
    let mut focus_after = |buttons: &[PadButton]| {
        for (&button, value) in buttons.iter().flat_map(|button| [(button, 1.0), (button, 0.0)]) {
            send_pad_event(&window.0.ctx, PadEvent::Moved { pad: 0, button, value });
            window.0.run_steps(3);
        }
        let focused = window
            .0
            .query_all_by(|node| node.is_focused())
            .next()
            .map(|it| (it.accesskit_node().label(), it.rect()));
        let (label, rect) = focused.unwrap_or((None, egui::Rect::ZERO));
        assert!(rect.top() >= 0.0 && rect.bottom() < 720.0, "{label:?} is at {rect}");
        label.unwrap_or_default()
    };
    assert_eq!(focus_after(&[B]), "Play");
    assert!(focus_after(&[DPadUp]).contains(": "), "an option, and no card that is out of sight");
    assert_eq!(focus_after(&[DPadUp; 9]), "Dusk");
    assert_eq!(focus_after(&[DPadDown; 22]), "Spare 20");
    assert!(focus_after(&[DPadDown]).contains(": "));
    assert_eq!(focus_after(&[DPadUp; 21]), "Tour");
    assert_eq!(focus_after(&[A, DPadRight]), "Tour");
    focus_after(&[A, A]);
    assert_eq!(best(&disk, "leg-1"), [1]);
}
