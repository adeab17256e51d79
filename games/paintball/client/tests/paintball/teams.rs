//! Teams, the lantern, crouching and a room's warm-up, as a player meets them.

use std::sync::{Arc, LazyLock};

use egui::Key;
use glam::Vec3;
use nightjar_app::{View, coverage};
use nightjar_audio::Audio;
use nightjar_core::{Seat, Session, Version};
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::{
    Aim, Control, Data, Input, Paintball, Phase,
    data::{Base, Mode, Team},
    online::{Attendee, Evening, Request},
};
use nightjar_render::Renderer;
use nightjar_testkit::{edited, shipped};

use crate::{FIELD, Game, field, key, picture::GPU, trigger};

/// Red's base is 10 m behind the player, and the lantern 4 m ahead.
static COURT: LazyLock<Version<Data>> = LazyLock::new(|| {
    let files =
        edited(&shipped(), "assets/paintball/rules.toml", "\"free_for_all\"", "\"lantern\"");
    field(
        &edited(&files, "assets/paintball/rules.toml", "team_players = 6", "team_players = 3"),
        |map| {
            let bases = [(10.0, Some(Team::Red)), (-30.0, Some(Team::Blue)), (-4.0, None)];
            map.bases = bases.map(|(z, team)| Base::new([0.0, z], team)).into();
        },
    )
});

fn court() -> Game {
    Game::on(COURT.clone(), Vec3::new(3.0, 0.0, -20.0))
}

#[test]
fn the_hud_says_what_to_do_at_each_step_of_a_capture_and_who_has_won() {
    let (mut game, (audio, _capture)) = (court(), Audio::capturing(&shipped()));
    game.platform.audio = audio;
    assert!(game.shows("You play for Red") && game.shows("Take the lantern") && game.shows("4 m"));
    game.play(&[key(Key::W, true)], 16);
    assert!(game.shows("You took the lantern") && game.shows("Carry it to your base"));
    game.play(&[key(Key::W, false), key(Key::S, true)], 85);
    assert!(game.shows("You scored for Red") && game.shows("The lantern is lit in 6"));

    game.runner.session.amend(|state, _| state.phase_ticks = 180 * 30);
    game.play(&[], 1);
    assert!(
        game.shows("Your team wins!") && game.shows("Red 1 : 0 Blue") && game.shows("Captures")
    );
    assert_eq!(game.platform.audio.problems(), []);
}

#[test]
fn a_friend_has_a_name_tag_in_the_dark_and_an_opponent_has_none() {
    let mut game = court();
    game.runner.session.amend(|state, world| {
        state.players[2].enter(world, Vec3::new(-3.0, 0.0, -20.0), Aim::default());
        state.players.iter_mut().for_each(|player| player.avatar.torch = false);
    });
    game.play(&[], 1);
    assert_eq!((game.player(1).team, game.player(2).team), (Team::Blue, Team::Red));
    assert!(game.shows("Orchid") && !game.shows("Frost"));
}

#[test]
fn an_opponent_who_takes_the_lantern_is_named() {
    let mut game = Game::on(COURT.clone(), Vec3::NEG_Z * 4.0);
    game.play(&[], 1);
    assert!(game.shows("Stop Frost") && game.shows("Frost took the lantern"));
}

#[test]
fn the_mode_and_the_players_that_are_chosen_beside_play_begin_the_match() {
    let mut game = Game::new();
    game.runner.options.value =
        serde_json::from_str(r#"{"mode": "teams", "players": "four"}"#).unwrap();
    game.runner.start(Session::new(FIELD.clone(), "clearing", 1).unwrap());
    game.play(&[], 2);
    let (state, world) = (game.runner.session.state(), game.runner.session.world());
    assert_eq!((state.mode(world), state.players.len()), (Mode::Teams, 4));
    assert_eq!(
        <Paintball as nightjar_core::Rules>::outcome(state, world),
        "0 s into a match, Red 0, Blue 0"
    );
}

#[test]
fn a_crouch_lasts_while_its_key_is_held_and_its_steps_are_quieter() {
    let loudest_step = |crouches: bool| {
        let (mut game, (audio, capture)) = (Game::new(), Audio::capturing(&silent_wind()));
        game.platform.audio = audio;
        game.play(&[key(Key::W, true), key(Key::C, crouches)], 1);
        let peaks = (0..40).map(|_| {
            game.play(&[], 1);
            capture.render(1600).into_iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()))
        });
        let peak = peaks.fold(0.0, f32::max);
        assert_eq!(game.player(0).avatar.crouched, crouches);
        game.play(&[key(Key::C, false)], 2);
        assert!(!game.player(0).avatar.crouched);
        peak
    };
    let share = loudest_step(true) / loudest_step(false);
    assert!((0.2..0.4).contains(&share), "{share}");
}

fn silent_wind() -> nightjar_core::Files {
    let mut files = shipped();
    files.remove("assets/paintball/sounds/wind.wav");
    files
}

/// A room of two, of whom the other is ready.
fn warm_up() -> Game {
    let mut game = court();
    game.runner.session.control(&Control::WarmUp);
    game.runner.session.amend(|state, _| {
        let person = |seat: u8, name: &str, is_ready| {
            let mut person = Attendee::default();
            (person.seat, person.name, person.is_ready) = (Some(Seat(seat)), name.into(), is_ready);
            person
        };
        let people = vec![person(0, "Ada", false), person(1, "Grace", true)];
        state.evening =
            Some(Arc::new(Evening { people, warms_up: true, matches: 2, ..Evening::default() }));
    });
    game.play(&[], 1);
    game
}

#[test]
fn every_word_of_every_screen_comes_from_the_data() {
    let mut files = shipped();
    coverage::mask_words::<PaintballView>(&mut files);
    let mut game = warm_up();
    game.platform.reload(&files);
    let mut texts = Vec::new();
    for phase in [Phase::WarmUp, Phase::Fight, Phase::Scoreboard] {
        game.runner.session.amend(|state, _| (state.phase, state.phase_ticks) = (phase, 0));
        for events in
            [[key(Key::W, true), trigger(true)], [key(Key::W, false), key(Key::Tab, true)]]
        {
            game.play(&events, 20);
            texts.extend(game.runner.hud_texts(&mut game.platform));
        }
        game.play(&[key(Key::Tab, false)], 1);
    }
    let from_other_files = ["The Clearing", "Red", "Blue", "Frost", "Orchid", "Ada", "Grace"];
    assert!(texts.len() > 100);
    assert_eq!(coverage::unmasked(&texts, &from_other_files), [""; 0]);
}

#[test]
fn a_warm_up_shows_who_is_ready_and_its_keys_ask_the_room() {
    let mut game = warm_up();
    assert!(game.shows("1 of 2 ready") && game.shows("Capture the Lantern on The Clearing"));
    assert!(game.shows("R   I'm ready") && game.shows("T   Join Blue"));

    for (pressed, request) in [
        (Key::R, Request::Ready(true)),
        (Key::T, Request::Team(Team::Blue)),
        (Key::M, Request::Mode(Mode::FreeForAll)),
        (Key::B, Request::Balance),
    ] {
        game.frame(std::time::Duration::ZERO, &[key(pressed, true), key(pressed, false)]);
        assert_eq!(
            game.runner.with_frame(|view, frame, _| view.input(frame)),
            Some(Input::Request(request))
        );
        game.play(&[], 1);
    }
    game.play(&[key(Key::Tab, true)], 1);
    assert!(game.shows("The evening so far") && game.shows("2 matches played"));
}

#[test]
fn the_lantern_lights_the_ground_round_its_carrier() {
    let mut renderer = Renderer::new(&GPU, &shipped());
    let mut ground_beside = |rival: Vec3| {
        let mut game = Game::on(COURT.clone(), Vec3::NEG_Z * 20.0);
        game.runner.session.amend(|state, world| {
            state.players[1].enter(world, rival, Aim::default());
            state.players.iter_mut().for_each(|player| player.avatar.torch = false);
        });
        game.play(&[], 1);
        // They go far from the stand, and the player after them.
        game.runner.session.amend(|state, _| {
            state.players[0].avatar.body.feet = Vec3::X * 30.0;
            state.players[1].avatar.body.feet = Vec3::new(30.0, 0.0, -5.0);
        });
        game.play(&[], 2);
        game.draw(&mut renderer)(0.4, 0.72)[0]
    };
    let (lit, dark) = (ground_beside(Vec3::NEG_Z * 4.0), ground_beside(Vec3::NEG_Z * 20.0));
    assert!(lit > 2 * dark && lit > 100, "{lit} and {dark}");
}

#[test]
fn someone_who_crouches_is_drawn_no_taller_than_they_are_hit() {
    let (mut game, mut renderer) = (Game::new(), Renderer::new(&GPU, &shipped()));
    game.runner.session.amend(|state, _| state.players.truncate(2));
    let mut span_m = |is_crouched: bool| {
        game.runner.session.amend(|state, _| {
            state.players[1].avatar.crouched = is_crouched;
            state.players[1].avatar.life += 1;
        });
        game.frame(std::time::Duration::ZERO, &[]);
        _ = game.draw(&mut renderer);
        let solids = game.runner.with_frame(|view, _, _| view.scene().figures.clone()).unwrap();
        let bounds = solids.iter().map(|solid| solid.bounds()).reduce(|a, b| a.union(b)).unwrap();
        (bounds.min.y, bounds.max.y)
    };
    for (is_crouched, height_m) in [(false, 1.8), (true, 1.08)] {
        let (bottom_m, top_m) = span_m(is_crouched);
        assert!(bottom_m.abs() < 0.08 && (top_m - height_m).abs() < 0.08, "{bottom_m} to {top_m}");
    }
}
