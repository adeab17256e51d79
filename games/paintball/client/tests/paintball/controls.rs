use std::time::Duration;

use egui::Key;
use glam::Vec3;
use nightjar_paintball_rules::{Aim, data::Level};

use crate::{Game, key, mouse, trigger};

#[test]
fn the_player_walks_the_way_that_the_mouse_turned_them() {
    let mut game = Game::new();
    game.play(&[mouse(714.0, 0.0), key(Key::W, true)], 30);
    let feet = game.player(0).avatar.body.feet;
    assert!(feet.distance(Vec3::X * 6.0) < 0.05, "{feet}");
}

#[test]
fn mouse_speed_and_inverted_look_apply() {
    let pitch = |speed_percent, is_inverted| {
        let mut game = Game::new();
        let options = &mut game.runner.options.value;
        (options.mouse_speed_percent, options.inverted_look) = (speed_percent, is_inverted);
        game.play(&[mouse(0.0, -100.0)], 1);
        game.player(0).avatar.aim.pitch_rad()
    };
    assert!((pitch(100, false) - 0.22).abs() < 1e-3 && (pitch(200, true) + 0.44).abs() < 1e-3);
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut game = Game::new();
    game.frame(
        Duration::ZERO,
        &[trigger(true), trigger(false), key(Key::F, true), key(Key::F, false)],
    );
    game.play(&[], 20);
    assert_eq!((game.player(0).score.shots, game.player(0).avatar.torch), (1, false));
}

#[test]
fn a_returning_player_faces_their_spawns_way_whatever_the_mouse_did() {
    let mut game = Game::new();
    game.play(&[mouse(300.0, 200.0)], 1);
    game.runner.session.amend(|state, _| state.players[0].out_ticks = Some(85));
    game.play(&[], 10);
    let (world, avatar) = (game.runner.session.world(), game.player(0).avatar);
    let spawn = world.map.spawns.iter().find(|spawn| world.spawn_point(spawn) == avatar.body.feet);
    assert_eq!(avatar.aim, Aim::new(spawn.unwrap().yaw_deg.to_radians() as f32, 0.0));
}

#[test]
fn the_settings_choose_the_bots() {
    let mut game = Game::new();
    game.runner.options.value =
        serde_json::from_str(r#"{"bots": "hard", "players": "five"}"#).unwrap();
    game.play(&[], 2);
    let state = game.runner.session.state();
    assert_eq!((state.players.len(), state.setup.skill), (5, Some(Level::Hard)));
}
