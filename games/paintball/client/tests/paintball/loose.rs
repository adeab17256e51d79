//! Loose props and jump pads, as they are seen and heard.

use egui::Key;
use glam::Vec3;
use nightjar_audio::Audio;
use nightjar_paintball_rules::data::Object;
use nightjar_physics::Pose;
use nightjar_render::Renderer;
use nightjar_testkit::{edited, shipped};

use crate::{Game, field, key, picture::GPU, trigger};

/// A blue slab and a keg, both too heavy for a ball to move.
const HEAVY: &str = r##"name = "slab"
mass_kg = 90000.0
parts = [{ shape = "box", size_m = [2.0, 2.4, 2.0], at_m = [0.0, 1.2, 0.0], color = "#0020ff", glow = 0.3 }]

[[props]]
name = "vat"
model = "models/keg.glb"
scale = 2.4
mass_kg = 90000.0

[[props]]
name = "keg""##;

#[test]
fn a_loose_prop_is_drawn_where_it_is_and_its_paint_goes_with_it() {
    let files = edited(&shipped(), "assets/paintball/props.toml", "name = \"keg\"", HEAVY);
    for prop in ["slab", "vat"] {
        let tint = Some(nightjar_core::Color::hex(0x0040ff));
        let data = field(&files, |map| {
            map.objects.push(Object { tint, ..Object::new(prop, [0.0, -5.0]) })
        });
        let (mut game, mut renderer) =
            (Game::on(data, Vec3::Z * 30.0), Renderer::new(&GPU, &files));
        game.play(&[trigger(true), trigger(false)], 60);
        // The blue and the orange pixels about a share of the picture's width.
        let mut count = |game: &mut Game, x: f32| {
            // The first asks for the model.
            _ = game.draw(&mut renderer);
            let picture = game.draw(&mut renderer);
            let near = (0..900).map(|nth| {
                picture(x + (nth % 30 - 15) as f32 / 400.0, 0.48 + (nth / 30 - 15) as f32 / 240.0)
            });
            near.fold([0; 2], |[blue, orange], [r, _, b]| {
                [blue + i32::from(b > r + 25), orange + i32::from(r > b + 25)]
            })
        };
        let [blue, orange] = count(&mut game, 0.5);
        assert!(blue > 300 && orange > 20, "{prop}: {blue} {orange}");

        let before = count(&mut game, 0.35);
        game.runner.session.amend(|state, world| {
            state.loose.place(
                &world.bodies,
                world.bodies.bodies()[0].id,
                Pose::at(Vec3::new(-1.45, 0.0, -5.0)),
            );
        });
        for frames in [1, 60] {
            game.play(&[], frames);
            let (left, middle) = (count(&mut game, 0.35), count(&mut game, 0.5));
            assert!(
                left[1] > before[1] + 10 && middle[1] < orange / 2,
                "{prop}: {before:?} {left:?} {middle:?}"
            );
        }
    }
}

#[test]
fn a_falling_keg_and_a_jump_pad_each_ask_for_their_own_sound() {
    // With no such files, the sounds that were asked for show as problems.
    let mut silent = shipped();
    for name in ["keg", "pad"] {
        silent.remove(&format!("assets/paintball/sounds/{name}.wav"));
    }
    let data = field(&shipped(), |map| {
        map.objects = vec![
            Object::new("jump_pad", [0.0, -2.0]),
            Object { above_m: Some(2.0), ..Object::new("keg", [3.0, 0.0]) },
        ];
    });
    let (mut game, (audio, _capture)) = (Game::on(data, Vec3::Z * 30.0), Audio::capturing(&silent));
    game.platform.audio = audio;
    let asked =
        |game: &Game| Vec::from_iter(game.platform.audio.problems().into_iter().map(|it| it.file));
    game.play(&[], 30);
    assert_eq!(asked(&game), ["assets/paintball/sounds/keg.wav"]);
    game.play(&[key(Key::W, true)], 20);
    assert_eq!(asked(&game)[1], "assets/paintball/sounds/pad.wav");
}
