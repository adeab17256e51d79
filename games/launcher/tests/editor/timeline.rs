//! Playing while editing, and the Timeline.

use egui::{Key, Modifiers, Pos2, pos2};
use nightjar_audio::Audio;
use nightjar_editor::{Mode, NoTools};
use nightjar_lander::tools::LanderTools;
use nightjar_testkit::Scratch;

use crate::{
    rig::Rig,
    toy::{self, FIELD, RULES, RULES_TEXT, ToyTools, ToyView},
};

fn mode(rig: &Rig) -> Mode {
    rig.game::<ToyTools>().1.mode()
}

/// Four seconds of play, paused, with the rules in the inspector. The ball passed a post at 1.33 s.
fn recorded() -> (Scratch, Rig) {
    let (scratch, mut rig) = toy::open();
    rig.click("rules.toml");
    rig.click("Play");
    rig.ui.run_steps(240);
    rig.click("Pause");
    (scratch, rig)
}

/// Where a time is on the bar, which shows ten seconds.
fn on_bar(rig: &Rig, seconds: f32) -> Pos2 {
    let bar = rig.widget("Playhead").rect().shrink(10.0);
    pos2(bar.left() + bar.width() * seconds / 10.0, bar.center().y)
}

#[test]
fn an_edit_reaches_the_running_game_is_kept_after_it_and_can_be_undone() {
    let (_scratch, mut rig) = recorded();
    let (tick, x) = (rig.session().tick(), *rig.session().state());
    rig.enter("speed_m_per_s", "60");
    assert_eq!((rig.session().tick(), rig.session().world().0.speed_m_per_s), (tick, 60.0));
    rig.click("Step");
    assert_eq!((rig.session().tick(), *rig.session().state()), (tick + 1, x + 1.0));
    rig.click("Stop");
    assert_eq!(
        (mode(&rig), rig.session().tick(), rig.tuning().speed_m_per_s),
        (Mode::Stopped, 0, 60.0)
    );
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(RULES), RULES_TEXT);
}

#[test]
fn a_starting_value_shows_at_once_when_stopped_and_offers_a_restart_in_play() {
    let (_scratch, mut rig) = toy::open();
    rig.click("rules.toml");
    rig.enter("start_m", "4");
    assert!(*rig.session().state() == 4.0 && !rig.shows("Restart now"));
    rig.click("Step");
    rig.enter("start_m", "7");
    assert!(*rig.session().state() < 5.0);
    rig.click("Restart now");
    assert_eq!((*rig.session().state(), mode(&rig)), (7.0, Mode::Paused));
}

#[test]
fn the_current_tool_gets_the_clicks_and_keys_and_f2_or_esc_switches() {
    let (_scratch, mut rig) = toy::open();
    rig.click("Select posts[0]");
    rig.key(Modifiers::NONE, Key::F5);
    rig.drag(rig.at(2.0, 2.0), rig.at(4.0, 4.0));
    rig.key(Modifiers::NONE, Key::Delete);
    rig.key(Modifiers::NONE, Key::ArrowUp);
    assert!(!rig.documents().is_unsaved(FIELD));
    for (key, y) in [(Key::F2, 3.0), (Key::Escape, 4.0)] {
        rig.key(Modifiers::NONE, key);
        rig.key(Modifiers::NONE, Key::ArrowDown);
        assert_eq!((rig.posts()[0], mode(&rig)), ([2.0, y], Mode::Running));
        rig.key(Modifiers::NONE, Key::F2);
    }
}

#[test]
fn the_speed_scales_the_ticks() {
    let (_scratch, mut rig) = toy::open();
    rig.menu("Speed", "×4");
    rig.click("Play");
    let before = rig.session().tick();
    rig.ui.run_steps(30);
    assert!((119..=121).contains(&(rig.session().tick() - before)));
}

#[test]
fn dragging_the_bar_shows_the_past_as_it_was_and_taking_over_uses_the_current_values() {
    let (_scratch, mut rig) = recorded();
    let end = rig.session().tick();
    rig.enter("speed_m_per_s", "6");
    rig.drag(on_bar(&rig, 3.5), on_bar(&rig, 2.0));
    assert_eq!((rig.session().tick(), rig.session().world().0.speed_m_per_s), (120, 1.5));
    rig.click("Step");
    rig.click("Go back a tick");
    assert_eq!((rig.session().tick(), *rig.session().recorded().end()), (120, end));

    rig.click("Take over");
    let session = rig.session();
    assert!(mode(&rig) == Mode::Running && (121..130).contains(session.recorded().end()));
    assert!((session.state() - (3.0 + 0.1 * (session.tick() - 120) as f64)).abs() < 1e-9);
}

#[test]
fn a_click_on_a_mark_goes_to_a_second_before_it() {
    let (_scratch, mut rig) = recorded();
    let mark = rig.session().markers()[0].tick;
    rig.click_at(on_bar(&rig, mark as f32 / 60.0 + 0.03), Modifiers::NONE);
    assert_eq!(rig.session().tick(), mark - 60);
}

#[test]
fn a_range_loops_under_the_current_values_and_keeps_the_record() {
    let (_scratch, mut rig) = recorded();
    let record = rig.session().recorded();
    rig.grab(on_bar(&rig, 2.5), on_bar(&rig, 2.0), Modifiers::SHIFT);
    rig.release(on_bar(&rig, 2.0));
    assert_eq!(rig.session().looped(), Some(120..150));
    rig.enter("speed_m_per_s", "6");
    rig.ui.run_steps(40);
    for _ in 0..40 {
        rig.ui.step();
        let (tick, x) = (rig.session().tick(), rig.session().state());
        assert!(
            (120..=150).contains(&tick) && (x - (3.0 + 0.1 * (tick - 120) as f64)).abs() < 1e-9
        );
    }
    rig.click("Loop");
    assert_eq!(
        (rig.session().looped(), rig.session().recorded(), mode(&rig)),
        (None, record, Mode::Paused)
    );
}

#[test]
fn a_game_with_no_tools_gets_the_inspector_reload_and_rewind() {
    let scratch = Scratch::of(&toy::files());
    let mut rig = Rig::of::<NoTools<ToyView>>(&scratch);
    let now = |rig: &Rig| {
        let session = rig.game::<NoTools<ToyView>>().1.session().unwrap();
        (session.world().1.title.clone(), session.world().0.start_m)
    };
    rig.click("Play");
    rig.enter("title", "Lawn");
    scratch.replace(RULES, "start_m = 0", "start_m = 2");
    rig.until("the reload", |rig| now(rig) == ("Lawn".to_owned(), 2));
    rig.click("Go to the start");
    assert_eq!(now(&rig), ("Field".to_owned(), 0));
}

#[test]
fn every_game_plays_and_rewinds_in_the_editor_and_then_asks_for_no_more_frames() {
    let scratch = Scratch::shipped();
    let mut rig = Rig::new(scratch.open(), Rig::options(&scratch, nightjar::games()));
    for game in nightjar::games() {
        rig.click(&nightjar_editor::widgets::in_words(game.name()));
        rig.click("Play");
        rig.ui.run_steps(70);
        rig.click("Go to the start");
        assert!(rig.shows("0:00.00 / 0:01."), "{} rewinds", game.name());
        rig.click("Stop");
        rig.until("an idle frame", |rig| {
            rig.ui
                .output()
                .viewport_output
                .values()
                .all(|window| window.repaint_delay == std::time::Duration::MAX)
        });
    }
}

#[test]
fn a_game_is_heard_while_it_plays_and_falls_silent_when_it_stops() {
    let scratch = Scratch::shipped();
    let mut rig = Rig::of::<LanderTools>(&scratch);
    let (audio, capture) = Audio::capturing(rig.documents().files());
    rig.ui.state_mut().1.audio = audio;
    let peak_after_fades = || [capture.peak(250_000), capture.peak(50_000)][1];
    rig.click("Play");
    assert!(peak_after_fades() > 0.0);
    rig.click("Stop");
    assert_eq!(peak_after_fades(), 0.0);
}
