use glam::Vec3;
use nightjar_audio::Audio;
use nightjar_core::load;
use nightjar_paintball_rules::{Aim, Ball, BallId, Paintball};
use nightjar_testkit::shipped;

use crate::Game;

#[test]
fn a_splat_is_heard_from_its_side() {
    let loudness = |side: Vec3| {
        let (mut game, capture) = (Game::new(), Audio::capturing(&shipped()));
        game.platform.audio = capture.0;
        game.runner.session.amend(move |state, world| {
            let id = BallId { owner: state.players[1].seat, shot: 1 };
            state.balls.push(Ball::launch(
                id,
                side * 3.0 + Vec3::Y / 2.0,
                Aim::along(Vec3::NEG_Y),
                world,
            ));
        });
        game.play(&[], 1);
        let samples = capture.1.render(2048);
        [0, 1]
            .map(|ear| samples.iter().skip(ear).step_by(2).map(|sample| sample.abs()).sum::<f32>())
    };
    let ([near_left, far_right], [far_left, near_right]) =
        (loudness(Vec3::NEG_X), loudness(Vec3::X));
    assert!(near_left > 2.0 * far_right && near_right > 2.0 * far_left);
}

#[test]
fn a_whole_match_asks_for_no_sound_that_is_missing() {
    let (mut game, (audio, _capture)) = (Game::new(), Audio::capturing(&shipped()));
    game.platform.audio = audio;
    game.runner.start(nightjar_core::Session::new(load(&shipped()).unwrap(), "keep", 1).unwrap());
    game.runner.pilot = Some(Box::new(<Paintball as nightjar_core::Rules>::bot));
    game.play(&[], 191 * 30);
    assert_eq!(game.platform.audio.problems(), []);
}
