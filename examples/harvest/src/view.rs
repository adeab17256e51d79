//! How the game looks and is played.

use nightjar_app::egui::{self, Key, RichText};
use nightjar_app::{Action, Button, Frame, NoOptions, Request, View, menus, theme};
use nightjar_app::{PadButton, Side, TouchControl};
use nightjar_audio::{Audio, Sound};
use nightjar_core::glam::{Quat, Vec2, Vec3};
use nightjar_core::{Color, Rules, WordGroup};
use nightjar_physics::MoveInput;
use nightjar_render::{Camera3d, Origin, Renderer, Scene, Target};
use nightjar_scene::{
    Animator, Material, ModelInstance, ObjectRef, Part, Placement, Primitive, Solid,
};

use crate::data::{BUMP_SOUND, FARMER, PICK_SOUND};
use crate::rules::{Event, Harvest};

const LEFT: Action =
    Action::new("left", "Left", Button::Key(Key::A)).on_pad(PadButton::LeftStickLeft);
const RIGHT: Action =
    Action::new("right", "Right", Button::Key(Key::D)).on_pad(PadButton::LeftStickRight);
const AWAY: Action =
    Action::new("away", "Away", Button::Key(Key::W)).on_pad(PadButton::LeftStickUp);
const BACK: Action =
    Action::new("back", "Back", Button::Key(Key::S)).on_pad(PadButton::LeftStickDown);
const JUMP: Action = Action::new("jump", "Jump", Button::Key(Key::Space)).on_pad(PadButton::A);

// `cargo run -- words` writes these, and the menus' words, to a file for designers and translators.
nightjar_core::words! {
    /// What is shown over the game.
    HUD = "hud" {
        /// In the corner.
        STATUS = "Apples left {apples}      Pumpkins {pumpkins}      {seconds} s",
        /// The heading of the end screen, after a win.
        WON = "All gathered",
        /// The same after a loss.
        LOST = "Out of time",
        SCORE = "Score {score}",
        PLAY_AGAIN = "Play again",
    }
}

/// The game, as the engine is given it.
#[derive(Default)]
pub struct HarvestView {
    scene: Scene,
    facing: Quat,
    animator: Animator,
}

impl View for HarvestView {
    type Rules = Harvest;
    type Options = NoOptions;

    const TITLE: &'static str = "Harvest";
    const TAGLINE: &'static str =
        "Gather every apple in time, and roll pumpkins into the pen on your way.";
    const ACCENT: Color = Color::hex(0xffb347);
    const ACTIONS: &'static [Action] = &[AWAY, LEFT, BACK, RIGHT, JUMP];
    const TOUCH: &'static [TouchControl] = &[
        TouchControl::Stick(Side::Left, [LEFT, RIGHT, AWAY, BACK]),
        TouchControl::Button(Side::Right, JUMP),
        TouchControl::Menu,
    ];
    const WORDS: &'static [WordGroup] = &[HUD];
    const HUD_ROOM: Vec2 = Vec2::new(600.0, 340.0);

    fn input(&mut self, frame: &Frame<'_, Self>) -> MoveInput {
        let way = Vec2::new(frame.controls.axis(LEFT, RIGHT), frame.controls.axis(AWAY, BACK));
        MoveInput { jump: frame.controls.down(JUMP), ..MoveInput::toward(way) }
    }

    fn react(&mut self, frame: &Frame<'_, Self>, events: &[Event], audio: &mut Audio) {
        let moved = frame.state.body.feet - frame.previous.body.feet;
        let is_running = moved.with_y(0.0).length() > 0.01;
        if is_running {
            // A glTF model faces +Z.
            let ahead = Quat::from_rotation_y(moved.x.atan2(moved.z));
            self.facing = self.facing.slerp(ahead, (14.0 * frame.dt_s).min(1.0));
        }
        match (frame.state.body.grounded, is_running) {
            (false, _) => self.animator.play_once("Jump", frame.dt_s),
            (true, true) => self.animator.play("Run", frame.dt_s),
            (true, false) => self.animator.play("Idle", frame.dt_s),
        }
        for event in events {
            match *event {
                Event::Picked(at) | Event::Penned(at) => {
                    audio.play(PICK_SOUND);
                    self.scene
                        .particles
                        .burst(&frame.world.models.sparks, Origin::spatial(at, Vec3::Y));
                }
                Event::Bumped { speed_m_per_s } => {
                    audio.play_with(
                        BUMP_SOUND,
                        Sound::default().volume((speed_m_per_s / 6.0).min(1.0)),
                    );
                }
            }
        }
        self.scene.particles.update(frame.dt_s);
    }

    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_, Self>) -> Option<Request> {
        let (state, left) = (frame.state, frame.world.apples(frame.state).count());
        let (words, left_s) = (frame.words, state.left_s.ceil());
        let status = words
            .fill(STATUS, &[("apples", &left), ("pumpkins", &state.penned), ("seconds", &left_s)]);
        let plate = egui::Frame::new().fill(theme::PANEL.gamma_multiply(0.8)).corner_radius(10);
        let plate = plate.outer_margin(18).inner_margin([16, 8]);
        plate.show(ui, |ui| ui.label(RichText::new(status).size(24.0)));
        let score = Harvest::score(state)?;
        let title = words.get(if left == 0 { WON } else { LOST });
        menus::page(ui, title, 260.0, theme::color(Self::ACCENT), |ui| {
            ui.label(words.fill(SCORE, &[("score", &score)]));
            let again = !frame.is_replay && menus::main_button(ui, words.get(PLAY_AGAIN)).clicked();
            again.then_some(Request::Restart)
        })
    }

    fn draw(&mut self, frame: &Frame<'_, Self>, renderer: &mut Renderer, target: &Target) {
        let (world, scene, overlay) = (frame.world, &mut self.scene, frame.overlay);
        let (models, ground) = (&world.models, world.collision.terrain());
        scene.environment = world.map.environment.clone();
        scene.terrain.update(ground.size_m(), ground.points(), ground.heights_m());
        scene.mark_slopes_above_rad = overlay.steep_slopes.then_some(45_f32.to_radians());

        let (center, size_m) = (Vec3::new(0.0, -0.5, 0.0), Vec3::new(500.0, 1.0, 500.0));
        scene.figures = vec![Solid::new(Primitive::Box, center, size_m, world.map.sea_color)];
        scene.props.clear();
        let mut add = |list, index, parts: &[Part], at: Placement| {
            let solids = parts.iter().map(|part| at.place(&part.solid()));
            scene.props.extend(overlay.shown(ObjectRef { list, index }, solids));
        };
        for (index, prop) in world.props.iter().enumerate() {
            add("props", index, prop.model.map_or(&[], |it| &models.props[it].parts), *prop);
        }
        let spin_deg = if frame.reduced_motion { 0.0 } else { frame.time_s * 90.0 };
        for (index, at) in world.apples(frame.state) {
            add("apples", index, &models.apple, Placement::new(None, at, spin_deg, Vec3::ONE));
        }
        for (index, pen) in world.map.pens.iter().enumerate() {
            let at = ground.point_above(pen.at_m, pen.above_m);
            add("pens", index, &models.pen, Placement::new(None, at, 0.0, Vec3::ONE));
        }
        for (index, body) in world.pumpkins.bodies().iter().enumerate() {
            if let Some(pose) =
                frame.state.pumpkins.blended_pose(&frame.previous.pumpkins, frame.blend, body)
            {
                add("pumpkins", index, &models.pumpkin, pose.applied_to(&Placement::ORIGIN));
            }
        }
        for lift in world.lifts(frame.previous.lift_ticks as f32 + frame.blend) {
            let post = Solid::new(lift.primitive, lift.center, lift.size_m, Color::hex(0xb07c40));
            scene.figures.push(Solid { material: Material::Planks, ..post });
        }
        let foot = frame.previous.body.feet.lerp(frame.state.body.feet, frame.blend);
        let at = Placement { foot, rotation: self.facing, ..Placement::ORIGIN };
        let pose = self.animator.pose();
        scene.model_figures = vec![ModelInstance { pose, ..ModelInstance::new(FARMER, at) }];
        scene.model_props.clear();
        for (index, model) in world.placed_files.iter().cloned() {
            let object = ObjectRef { list: "props", index };
            scene.model_props.extend(overlay.shown_model(object, model));
        }
        let camera = Camera3d::perspective(foot + Vec3::new(0.0, 5.5, 9.5), 0.0, -0.36, 0.9);
        frame.draw_scene(scene, camera, renderer, target);
    }
}
