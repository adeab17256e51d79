//! How the game looks and is played.

use nightjar_app::egui::{self, Key, RichText};
use nightjar_app::{
    Action, Button, Frame, NoOptions, PadButton, Request, Side, TouchControl, View,
};
use nightjar_audio::Audio;
use nightjar_core::glam::{DVec2, Vec2};
use nightjar_core::{Color, WordGroup};
use nightjar_render::{Camera2d, Canvas, Renderer, Style, Target};

use crate::rules::{Caught, GARDEN_M, Moths};

const LEFT: Action =
    Action::new("left", "Left", Button::Key(Key::ArrowLeft)).on_pad(PadButton::LeftStickLeft);
const RIGHT: Action =
    Action::new("right", "Right", Button::Key(Key::ArrowRight)).on_pad(PadButton::LeftStickRight);
const UP: Action =
    Action::new("up", "Up", Button::Key(Key::ArrowUp)).on_pad(PadButton::LeftStickUp);
const DOWN: Action =
    Action::new("down", "Down", Button::Key(Key::ArrowDown)).on_pad(PadButton::LeftStickDown);

const RIPPLE_S: f32 = 0.5;

// `cargo run -- words` writes these, and the menus' words, to a file for designers and translators.
nightjar_core::words! {
    /// What is shown over the game.
    HUD = "hud" {
        /// In the corner.
        CAUGHT = "Caught {moths}",
    }
}

/// The game, as the engine is given it.
#[derive(Debug, Default)]
pub struct MothsView {
    /// Where moths were caught, and how long ago.
    ripples: Vec<(Vec2, f32)>,
}

impl View for MothsView {
    type Rules = Moths;
    type Options = NoOptions;

    const TITLE: &'static str = "Moths";
    const TAGLINE: &'static str = "Supper is served.";
    const ACCENT: Color = Color::hex(0xc9a2ff);
    const ACTIONS: &'static [Action] = &[LEFT, RIGHT, UP, DOWN];
    const TOUCH: &'static [TouchControl] =
        &[TouchControl::Stick(Side::Left, [LEFT, RIGHT, UP, DOWN]), TouchControl::Menu];
    const WORDS: &'static [WordGroup] = &[HUD];
    const HUD_ROOM: Vec2 = Vec2::splat(340.0);

    fn input(&mut self, frame: &Frame<'_, Self>) -> DVec2 {
        Vec2::new(frame.controls.axis(LEFT, RIGHT), frame.controls.axis(UP, DOWN)).as_dvec2()
    }

    fn react(&mut self, frame: &Frame<'_, Self>, events: &[Caught], _: &mut Audio) {
        self.ripples.iter_mut().for_each(|(_, age_s)| *age_s += frame.dt_s);
        self.ripples.retain(|(_, age_s)| *age_s < RIPPLE_S && !frame.reduced_motion);
        self.ripples.extend(events.iter().map(|Caught(at)| (at.as_vec2(), 0.0)));
    }

    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_, Self>) -> Option<Request> {
        let caught = frame.words.fill(CAUGHT, &[("moths", &frame.state.caught)]);
        egui::Frame::new()
            .inner_margin(20)
            .show(ui, |ui| ui.label(RichText::new(caught).size(28.0)));
        None
    }

    fn draw(&mut self, frame: &Frame<'_, Self>, renderer: &mut Renderer, target: &Target) {
        let (tuning, mut canvas) = (frame.world, Canvas::new(Color::hex(0x0d1024)));
        for moth in &frame.state.moths {
            canvas.circle(moth.position.as_vec2(), 0.08, Style::fill(tuning.moth_color).glow(0.3));
        }
        for &(at, age_s) in &self.ripples {
            canvas.ring(at, 2.0 * age_s, 0.04, tuning.moth_color.faded(1.0 - age_s / RIPPLE_S));
        }
        let bird = frame.previous.bird.lerp(frame.state.bird, frame.blend.into()).as_vec2();
        canvas.polygon(bird, tuning.reach_m as f32, 3, Style::fill(Self::ACCENT).glow(0.2));

        let camera = Camera2d::fit(-GARDEN_M.as_vec2(), GARDEN_M.as_vec2(), frame.size_px);
        frame.draw_canvas(&canvas, camera, renderer, target);
    }
}
