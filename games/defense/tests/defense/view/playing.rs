//! The shipped game by its labels, keys, pictures and sounds.

use std::time::Duration;

use egui::{Event, Key, TouchDeviceId, TouchId, TouchPhase, Ui};
use egui_kittest::{Harness, kittest::Queryable};
use glam::Vec2;
use nightjar_app::{Request, View};
use nightjar_audio::Audio;
use nightjar_core::{Seat, Session};
use nightjar_defense::{Cell, Defense, DefenseView, Event as GameEvent, Input, Pointer};

use super::player::{FRAME, Player, SIZE, Window, place, renderer};
use crate::game::{SHIPPED, edited, version_of};

/// The most green in any pixel near the middle of `cell`.
fn brightness(picture: &[u8], cell: [i32; 2]) -> u8 {
    let (x, y) = (place(cell).x as usize, place(cell).y as usize);
    let near = (y - 8..y + 8).flat_map(|y| (x - 8..x + 8).map(move |x| y * SIZE.x as usize + x));
    near.map(|pixel| picture[4 * pixel + 1]).max().unwrap_or_default()
}

#[test]
fn a_tower_is_built_upgraded_and_sold_by_clicks() {
    let mut player = Player::new();
    player.click("Falco watchtower");
    player.click_cell([4, 4]);
    assert!(player.shows("CREDITS 100") && player.shows("deployed at 4,4"));
    player.click_cell([4, 4]);
    assert!(player.shows("Damage 9"));
    player.click("Upgrade 43");
    assert!(player.shows("Range 2.9"));
    player.click("Sell 65");
    assert!(player.shows("CREDITS 122") && !player.shows("Damage"));
}

#[test]
fn a_towers_card_keeps_clear_of_its_range() {
    // Both corners on the right would hide the base.
    for (cell, is_card_on_top) in [([0, 8], true), ([0, 1], false)] {
        let mut player = Player::new();
        player.press(Key::Num3);
        player.click_cell(cell);
        player.click_cell(cell);
        let y = player.0.get_by_label_contains("Cooldown").rect().center().y;
        assert_eq!(y < SIZE.y as f32 * 0.45, is_card_on_top, "{cell:?}");
    }
}

#[test]
fn a_refused_action_says_why() {
    let mut player = Player::new();
    player.click_cell([4, 4]);
    assert!(player.shows("Pick a tower below"));
    player.press(Key::Num3);
    player.click_cell([5, 4]);
    assert!(player.shows("Towers cannot stand on the road"));
    player.click_cell([4, 4]);
    player.click_cell([3, 4]);
    assert!(player.shows("Not enough credits: 90 more needed"));
}

#[test]
fn space_starts_a_wave_and_then_pauses_it() {
    let mut player = Player::new();
    assert!(player.shows("8 Bug"));
    player.press(Key::Space);
    assert!(player.shows("WAVE 1") && player.shows("10 Bug") && !player.state().paused);
    player.press(Key::Space);
    player.click("x3");
    assert_eq!((player.state().paused, player.state().speed), (true, 3));
    player.click("Resume");
    assert!(player.shows("Threats left: 8"));
}

#[test]
fn the_win_screen_leads_on_and_the_loss_screen_starts_again() {
    let mut player = Player::new();
    player.window().runner.session.amend(|state, world| state.start_at_wave(20, world));
    player.finish_wave();
    assert!(player.shows("CLUSTER SECURED"));
    player.click("Keep defending");
    assert!(!player.shows("CLUSTER SECURED"));
    player.window().runner.session.amend(|state, _| state.towers.clear());
    player.click("Start wave 21");
    player.finish_wave();
    assert!(player.shows("CLUSTER DOWN"));
    player.click("Try again");
    assert_eq!(player.window().request, Some(Request::Restart));
}

#[test]
fn the_partners_cursor_shows_and_the_players_own_does_not() {
    let mut player = Player::new();
    player.point([4, 4]);
    assert!(player.state().cursors[0].is_some() && !player.shows("Partner"));
    let input = Input { pointer: Some(Pointer::at(Vec2::new(8.5, 3.5))), commands: Vec::new() };
    let mut window = Window::new();
    window.advance(FRAME, &[]);
    window.runner.session.step(&[(Seat(1), input)], &mut Vec::new());
    let hud = |ui: &mut Ui| _ = window.runner.with_frame(|view, frame, _| view.hud(ui, frame));
    let harness = Harness::builder().with_size(SIZE.as_vec2().to_array()).build_ui(hud);
    assert!(harness.get_by_label("Partner").rect().min.distance(place([8, 3])) < 25.0);
}

#[test]
fn a_mouse_previews_the_tower_and_a_finger_does_not() {
    let (mut player, mut renderer) = (Player::new(), renderer());
    player.press(Key::Num1);
    player.point([8, 4]);
    assert!(brightness(&player.picture(&mut renderer), [8, 4]) > 120);
    let (device_id, id, pos) = (TouchDeviceId(0), TouchId(0), place([8, 4]));
    player.0.event(Event::Touch { device_id, id, phase: TouchPhase::Start, pos, force: None });
    player.0.run_steps(2);
    assert!(brightness(&player.picture(&mut renderer), [8, 4]) < 40);
    player.click_cell([8, 4]);
    assert!(brightness(&player.picture(&mut renderer), [8, 4]) > 200);
}

#[test]
fn reduced_motion_stills_the_board() {
    let (mut player, mut renderer) = (Player::new(), renderer());
    let mut moves = |player: &mut Player| {
        let before = player.picture(&mut renderer);
        player.0.run_steps(10);
        player.picture(&mut renderer) != before
    };
    assert!(moves(&mut player));
    player.window().platform.settings.value.reduced_motion = true;
    assert!(!moves(&mut player));
}

#[test]
fn building_is_heard_and_a_whole_game_lacks_no_sound() {
    let mut player = Player::new();
    player.press(Key::Num1);
    let (audio, capture) = Audio::capturing(&nightjar_testkit::shipped());
    player.window().platform.audio = audio;
    assert_eq!(capture.peak(4096), 0.0);
    player.click_cell([4, 4]);
    // The music has only begun to fade in.
    assert!(capture.peak(4096) > 0.2);

    player.click_cell([4, 4]);
    [Key::U, Key::U, Key::S, Key::X].into_iter().for_each(|key| player.press(key));
    for wave in [20, 30] {
        player.window().runner.session.amend(move |state, world| state.start_at_wave(wave, world));
        player.finish_wave();
        player.press(Key::Space);
    }
    assert_eq!(player.window().platform.audio.problems(), []);
}

#[test]
fn towers_that_fire_together_are_no_louder_than_one() {
    let peak = |towers: usize| {
        let (mut audio, capture) = Audio::capturing(&nightjar_testkit::shipped());
        let (mut session, mut events) = (Window::new().runner.session, Vec::new());
        session.amend(|state, world| state.start_at_wave(1, world));
        while !events.iter().any(|event| matches!(event, GameEvent::Fired { .. })) {
            session.step(&[], &mut events);
        }
        let shot =
            events.into_iter().find(|event| matches!(event, GameEvent::Fired { .. })).unwrap();
        let shots = vec![shot; towers];
        Window::new().runner.with_frame(|view, frame, _| view.react(frame, &shots, &mut audio));
        capture.peak(1024)
    };
    assert!(peak(1) > 0.02 && peak(4) == peak(1), "{} {}", peak(1), peak(4));
}

#[test]
fn the_same_inputs_give_the_same_game_at_any_frame_rate() {
    let hash_after_20_s = |frames_per_s: u32| {
        let mut window = Window::new();
        window.runner.pilot = Some(Box::new(<Defense as nightjar_core::Rules>::bot));
        while window.runner.session.tick() < 1200 {
            window.advance(Duration::from_secs(1) / frames_per_s, &[]);
        }
        window.runner.session.seek(1200);
        assert!(window.runner.session.state().cleared > 0);
        window.runner.session.hash()
    };
    assert_eq!([20, 144, 1000].map(hash_after_20_s), [hash_after_20_s(60); 3]);
}

#[test]
fn the_keys_1_to_9_pick_the_first_nine_kinds() {
    let ten_kinds = edited(|files| {
        let kind = files.rules.towers[0].clone();
        files.rules.towers.truncate(3);
        files.rules.towers.resize(10, kind);
        for (nth, kind) in files.rules.towers.iter_mut().enumerate().skip(3) {
            kind.name = format!("kind{}", nth + 1);
        }
    });
    let mut player = Player::new();
    assert!(player.window().runner.session.change(version_of(&ten_kinds)));
    player.window().runner.session.amend(|state, _| state.credits = 1000);
    let keys = [Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
    for (number, key) in (4..).zip(keys) {
        player.press(key);
        player.click_cell([number, 9]);
        let built = player.state().tower_on(Cell([number, 9])).unwrap();
        assert_eq!(*built.kind, *format!("kind{number}"));
    }
}

#[test]
fn the_showcase_lets_a_whole_wave_out_but_stops_early_in_a_crowd() {
    let showcase = |data| {
        let mut session = Session::new(data, "homelab", 1).unwrap();
        DefenseView::showcase(&mut session);
        session.state().wave.as_ref().map(|wave| (wave.spawned(), wave.waiting())).unwrap()
    };
    assert_eq!(showcase(SHIPPED.clone()), (89, 0));
    let (spawned, waiting) = showcase(version_of(&edited(|files| {
        files.rules.tick_rate = 240;
        (files.waves.base_hp, files.waves.groups[0].count) = (1e6, 10_000);
        files.rules.enemies[0].gap_s = 0.0;
    })));
    assert!((100..2000).contains(&spawned) && waiting > 0, "{spawned} spawned");
}

#[test]
fn the_log_names_the_wave_that_a_test_control_starts_at() {
    let mut player = Player::new();
    player.press(Key::Space);
    player.window().runner.session.amend(|state, world| state.start_at_wave(10, world));
    player.0.run_steps(3);
    assert!(player.shows("Wave 10 inbound"));
}

#[test]
fn a_towers_card_leaves_the_base_in_view() {
    let mut player = Player::new();
    player.window().runner.session.amend(|state, world| state.start_at_wave(2, world));
    player.click_cell([4, 4]);
    let buttons = ["Upgrade", "Sell"].map(|label| player.0.get_by_label_contains(label).rect());
    let (card, base) = (buttons[0].union(buttons[1]), place([15, 5]));
    assert!(card.right() < base.x - 100.0 || card.bottom() < base.y, "{card} and {base}");
}
