use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use egui::Key;
use glam::Vec3;
use nightjar_app::View;
use nightjar_core::load;
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::{Data, World, data::Object};
use nightjar_render::{Gpu, Overlay3d, Renderer, Target};
use nightjar_testkit::shipped;

use crate::{Game, SCALE, field, key, mouse, trigger};

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("an adapter"));

impl Game {
    /// Draws a small picture, and gives its red, green and blue at a share of its width and height.
    pub(crate) fn draw(
        &mut self,
        renderer: &mut Renderer,
    ) -> impl Fn(f32, f32) -> [i32; 3] + use<> {
        let target = Target::new(&GPU, SCALE / 2);
        self.runner.with_frame(|view, frame, _| view.draw(frame, renderer, &target));
        let picture = target.capture(&GPU);
        move |x, y| {
            let pixel = picture
                [((x * picture.width() as f32) as u32, (y * picture.height() as f32) as u32)];
            [0, 1, 2].map(|channel| pixel.0[channel].into())
        }
    }
}

#[test]
fn the_torch_lights_the_ground_ahead_and_a_rival_shows_in_their_colour() {
    let (mut game, mut renderer) =
        (Game::facing(Vec3::new(1.5, 0.0, -4.0)), Renderer::new(&GPU, &shipped()));
    let lit = game.draw(&mut renderer);
    game.play(&[key(Key::F, true)], 1);
    let dark = game.draw(&mut renderer);
    assert!(
        lit(0.48, 0.75)[0] > dark(0.48, 0.75)[0] + 50,
        "{:?} {:?}",
        lit(0.48, 0.75),
        dark(0.48, 0.75)
    );
    let down_the_rival = (50..70).map(|percent| dark(0.667, percent as f32 / 100.0));
    assert!(down_the_rival.filter(|[red, _, blue]| *blue > 110 && *blue > red + 40).count() > 2);
}

#[test]
fn a_map_is_brighter_the_earlier_its_hour() {
    let mut renderer = Renderer::new(&GPU, &shipped());
    let [midnight, dusk, noon] = [24.0, 19.0, 12.0].map(|hour| {
        let data = field(&shipped(), |map| map.time_of_day_h = hour);
        let picture = Game::on(data, Vec3::Z * 30.0).draw(&mut renderer);
        // The sky, and ground that the torch does not reach.
        [picture(0.1, 0.1), picture(0.1, 0.7)].map(|pixel| pixel.iter().sum::<i32>())
    });
    for (darker, lighter) in [(midnight, dusk), (dusk, noon)] {
        assert!((0..2).all(|at| lighter[at] > darker[at] + 30), "{darker:?} {lighter:?}");
    }
}

#[test]
fn the_view_turns_between_ticks_and_shows_balls_paint_and_the_marker() {
    let (mut game, mut renderer) = (Game::new(), Renderer::new(&GPU, &shipped()));
    let tick = game.runner.session.tick();
    game.frame(Duration::ZERO, &[mouse(714.0, 0.0)]);
    let _ = game.draw(&mut renderer);
    assert!(
        game.runner.session.tick() == tick
            && game.runner.view.scene().spot_lights[0].direction.x > 0.98
    );

    game.play(&[trigger(true)], 40);
    let _ = game.draw(&mut renderer);
    let scene = game.runner.view.scene();
    assert!(scene.balls.len() >= 3 && scene.decals.len() >= 3 && !scene.particles.is_empty());
    assert!(!scene.view_model.is_empty());
}

#[test]
fn every_map_has_a_screenshot_with_a_rival_in_it() {
    let data = load::<Data>(&shipped()).unwrap();
    for map in data.maps.keys() {
        let mut session = nightjar_core::Session::new(data.clone(), map, 1).unwrap();
        PaintballView::showcase(&mut session);
        let mut game = Game::new();
        game.runner.start(session);
        game.runner.pilot = Some(Box::new(|_, _| nightjar_paintball_rules::Input::Autopilot));
        game.play(&[], 30);
        let (world, state) = (game.runner.session.world(), game.runner.session.state());
        let figures = state.figures(world);
        let is_seen = |other| {
            nightjar_paintball_rules::sight(world, &state.loose, 90.0, &figures[0], other).is_some()
        };
        assert!(figures[1..].iter().any(is_seen), "{map}");
    }
}

#[test]
fn only_the_nearest_of_many_lamps_glow() {
    let (mut game, mut renderer) = (Game::facing(Vec3::Z * 30.0), Renderer::new(&GPU, &shipped()));
    let mut data = Data::clone(game.runner.session.data());
    let lamps = (0..500).rev().map(|nth| Object::new("lamp", [3.0, -f64::from(nth)]));
    Arc::make_mut(data.maps.get_mut("clearing").unwrap()).objects = lamps.collect();
    game.runner.set_preview(World::new(&data, "clearing", None).map(Arc::new));
    let mut overlay = Overlay3d::default();
    overlay.hides_players = true;
    game.runner.set_overlay(overlay);
    let _ = game.draw(&mut renderer);
    let glows = &game.runner.view.scene().glows;
    assert!(glows.len() == 48 && glows.iter().all(|glow| glow.position.z > -48.0));
}

#[test]
fn the_editors_switches_reach_the_scene_and_outlast_a_restart() {
    let (mut game, mut renderer) = (Game::new(), Renderer::new(&GPU, &shipped()));
    let night = game.draw(&mut renderer)(0.2, 0.9);
    let mut overlay = Overlay3d::default();
    overlay.work_light = true;
    overlay.steep_slopes = true;
    game.runner.set_overlay(overlay);
    game.runner.view.reset();
    game.play(&[], 1);
    assert!(game.draw(&mut renderer)(0.2, 0.9)[0] > night[0] + 80);
    assert_eq!(game.runner.view.scene().mark_slopes_above_rad, Some(45_f32.to_radians()));
}
