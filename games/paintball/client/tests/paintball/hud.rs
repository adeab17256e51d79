use egui::{Key, Shape, epaint::ClippedShape};
use glam::Vec3;
use nightjar_app::View;
use nightjar_paintball_rules::{Aim, Ball, BallId};

use crate::{Game, SCALE, key, trigger};

impl Game {
    fn hud(&mut self) -> Vec<ClippedShape> {
        let context = egui::Context::default();
        let room = egui::Rect::from_min_size(egui::Pos2::ZERO, SCALE.as_vec2().to_array().into());
        let mut pass = || {
            let input = egui::RawInput { screen_rect: Some(room), ..Default::default() };
            let mut output = context.run_ui(input, |ui| {
                self.runner.with_frame(|view, frame, _| view.hud(ui, frame));
            });
            output.textures_delta.clear();
            output.shapes
        };
        // egui sizes the scoreboard in one pass and shows it in the next.
        pass();
        pass()
    }

    pub(crate) fn shows(&mut self, wanted: &str) -> bool {
        let is_it = |clipped: &ClippedShape| matches!(&clipped.shape, Shape::Text(text) if text.galley.text() == wanted);
        self.hud().iter().any(is_it)
    }

    fn take_a_ball_from(&mut self, side: Vec3) {
        self.runner.session.amend(move |state, world| {
            let id = BallId { owner: state.players[1].seat, shot: 1 };
            state.balls.push(Ball::launch(id, side + Vec3::Y, Aim::along(-side), world));
        });
        self.play(&[], 2);
    }
}

#[test]
fn a_knockout_is_praised_and_reaches_the_feed() {
    let mut game = Game::new();
    assert!(game.shows("3:00") && game.shows("100") && !game.shows("You knocked out Frost"));
    game.play(&[trigger(true)], 30);
    assert!(
        game.shows("You knocked out Frost")
            && game.shows("You  knocked out  Frost")
            && game.shows("2:59")
    );
}

#[test]
fn a_hit_shows_where_it_came_from_and_the_third_says_by_whom() {
    let mut game = Game::new();
    game.take_a_ball_from(Vec3::NEG_X);
    let paths = game.hud().into_iter().filter(|clipped| matches!(clipped.shape, Shape::Path(_)));
    let arc = paths
        .map(|clipped| clipped.shape.visual_bounding_rect())
        .reduce(egui::Rect::union)
        .unwrap();
    assert!(arc.right() < 350.0 && (arc.center().y - 240.0).abs() < 2.0, "{arc}");
    assert!(game.shows("66"));
    (0..2).for_each(|_| game.take_a_ball_from(Vec3::X));
    assert!(game.shows("Knocked out by Frost") && game.shows("Back in 3"));
}

#[test]
fn a_name_tag_does_not_give_away_someone_in_the_dark() {
    let mut game = Game::facing(Vec3::NEG_Z * 20.0);
    game.play(&[key(Key::F, true)], 1);
    assert!(game.shows("Frost"));
    game.runner.session.amend(|state, _| state.players[1].avatar.torch = false);
    game.play(&[], 1);
    assert!(!game.shows("Frost"));
}

#[test]
fn the_scoreboard_shows_on_tab_and_names_the_winner_at_the_end() {
    let mut game = Game::new();
    game.play(&[trigger(true)], 30);
    assert!(!game.shows("Knockouts"));
    game.play(&[key(Key::Tab, true)], 1);
    assert!(game.shows("Knockouts") && game.shows("Orchid  (bot)"));
    game.runner.session.amend(|state, _| state.phase_ticks = 180 * 30);
    game.play(&[key(Key::Tab, false)], 1);
    assert!(game.shows("You win!") && game.shows("Next match in 10"));
}

#[test]
fn the_largest_numbers_that_a_server_can_send_are_shown() {
    let mut game = Game::new();
    game.runner.session.amend(|state, _| {
        let (most, me) = (u32::MAX, &mut state.players[0]);
        me.score = nightjar_paintball_rules::Score {
            knockouts: most,
            outs: most,
            shots: most,
            hits: most,
            captures: most,
        };
        (me.damage, me.out_ticks, state.phase_ticks) = (most, Some(most), most);
    });
    game.frame(std::time::Duration::ZERO, &[key(Key::Tab, true)]);
    assert!(game.shows("4294967295") && game.shows("100%"));
}

#[test]
fn a_late_comer_is_shown_the_keys_and_told_who_comes_and_goes() {
    let mut game = Game::new();
    let mut name = |seat: usize, nickname: Option<&'static str>| {
        game.runner.session.amend(move |state, _| {
            (state.phase_ticks, state.players[seat].nickname) = (900, nickname.map(Into::into));
        });
        game.play(&[], 1);
        game.hud()
            .into_iter()
            .filter_map(|clipped| match clipped.shape {
                Shape::Text(text) => Some(text.galley.text().to_owned()),
                _ => None,
            })
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(!name(0, Some("")).contains(" move "));
    let arrived = name(0, Some("Ada"));
    assert!(arrived.contains(" move ") && !arrived.contains("joined"));
    assert!(name(1, Some("Grace")).contains("Grace joined"));
    assert!(name(1, None).contains("Grace left"));
}

#[test]
fn the_scoreboard_says_when_a_best_score_is_set() {
    let mut game = Game::new();
    game.runner.session.amend(|state, _| state.phase = nightjar_paintball_rules::Phase::Scoreboard);
    for is_best in [false, true] {
        game.runner.set_new_best(is_best);
        game.play(&[], 1);
        assert_eq!(game.shows("Your best on this map!"), is_best);
    }
}
