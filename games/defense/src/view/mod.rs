//! How the game looks, sounds and is played.

mod about;
mod axes;
mod badge;
mod board;
mod effects;
mod glyph;
mod hud;
mod input_mapper;
mod key_commands;
mod keys;
mod log;
mod sounds;
mod words;

use glam::Vec2;
use nightjar_app::{Action, Frame, NoOptions, Request, TouchControl, View, online::Multiplayer};
use nightjar_audio::Audio;
use nightjar_core::{Color, Rules, Session, WordGroup};
use nightjar_render::{Camera, Camera2d, Canvas, Renderer, Target};

pub use self::{about::brief, board::board_extent, hud::board_camera};
use self::{axes::Axes, effects::Effects, input_mapper::InputMapper, log::Log};
use crate::{Defense, Event, Input, World};

/// Screenshots and the title menu show the wave that wins, once all of it is out or after this long.
/// They wait for it on the interface's thread, so a crowded tick counts as several.
const SHOWCASE_S: u32 = 60;

/// A press that was meant for the board must not close an end screen that has just come up.
const ENDING_DEAF_S: f32 = 0.8;

/// Cluster Defense's picture, sound and controls.
#[derive(Debug, Default)]
pub struct DefenseView {
    input_mapper: InputMapper,
    log: Log,
    effects: Effects,
    /// Whether the win screen is up.
    celebrates: bool,
    /// For how long either end screen has been.
    ending_s: f32,
    /// The clock of the board's animations, which follows the game's pause and speed.
    clock_s: f32,
    canvas: Canvas,
}

impl View for DefenseView {
    type Rules = Defense;
    type Options = NoOptions;

    const TITLE: &'static str = "Cluster Defense";
    const TAGLINE: &'static str = "Keep the internet away from your control plane.";
    const ACCENT: Color = crate::data::USUAL_ACCENT;
    const ACTIONS: &'static [Action] = keys::ALL;
    const HINTS: &'static [(&'static str, &'static str)] =
        &[("Build, or select a tower", "Click a cell"), ("Stop building", "Right mouse")];
    const TOUCH: &'static [TouchControl] = &[];
    const TOUCH_HINTS: &'static [(&'static str, &'static str)] = &[
        ("Build", "Tap a tower's card, then a free cell"),
        ("Stop building", "Tap the card again"),
        ("Upgrade or sell", "Tap a tower on the board"),
        ("See what is coming", "Tap an enemy beside Next"),
        ("Pause, and build on", "Tap the wave's button"),
    ];
    const SCORE_LABEL: &'static str = "Most waves cleared";
    const WORDS: &'static [WordGroup] = words::ALL;
    const HUD_ROOM: Vec2 = hud::ROOM;
    const FITS_PHONES: bool = true;
    const MULTIPLAYER: Option<Multiplayer<Defense>> =
        Some(Multiplayer::lockstep(nightjar_transport::SOCKETS));

    fn accent(world: &World) -> Color {
        world.look.colors.accent
    }

    fn menu_music(world: &World) -> Option<String> {
        world.look.music.menu.as_ref().map(|name| name.path().to_owned())
    }

    fn look(&mut self, frame: &Frame<'_, Self>) {
        let listens = self.ending_s > ENDING_DEAF_S;
        self.input_mapper.confirms = listens && frame.controls.pressed(keys::CONFIRM);
        self.input_mapper.cancels = listens && frame.controls.pressed(keys::CANCEL);
    }

    fn input(&mut self, frame: &Frame<'_, Self>) -> Input {
        let is_ending = self.shows_ending(frame);
        if let Some(hint) = key_commands::obey(frame, &mut self.input_mapper, is_ending) {
            self.input_mapper.refuse(hint, frame.words, &mut self.log);
        }
        self.input_mapper.take_input()
    }

    fn react(&mut self, frame: &Frame<'_, Self>, events: &[Event], audio: &mut Audio) {
        let Frame { state, world, seat, dt_s, .. } = *frame;
        self.effects.is_still = frame.reduced_motion;
        self.effects.update(dt_s);
        self.effects.show(events, state, world, Axes::of(frame));
        self.log.update(frame);
        if !(frame.reduced_motion || state.paused || state.is_lost()) {
            self.clock_s = (self.clock_s + dt_s * f32::from(state.speed)) % board::CLOCK_LOOP_S;
        }
        if std::mem::take(&mut self.input_mapper.has_new_pick)
            && let Some(kind) = self.input_mapper.picked(world)
        {
            self.log.introduce(kind, frame);
        }
        for event in events {
            self.log.note(event, frame);
        }
        sounds::play(audio, events, seat, state, world);
        if let Some(path) = self.input_mapper.sound.take() {
            audio.play(path);
        }
        audio.music(sounds::music(state, world));
        self.celebrates =
            (self.celebrates || events.contains(&Event::Won)) && state.is_between_waves();
        self.ending_s = if self.shows_ending(frame) { self.ending_s + dt_s } else { 0.0 };
        self.input_mapper.selected =
            self.input_mapper.selected.filter(|&cell| state.tower_on(cell).is_some());
    }

    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_, Self>) -> Option<Request> {
        hud::show(self, ui, frame)
    }

    fn draw(&mut self, frame: &Frame<'_, Self>, renderer: &mut Renderer, target: &Target) {
        let camera = camera(frame);
        board::draw(self, frame, camera);
        renderer.draw_canvas(target, &self.canvas, &camera);
    }

    fn shows_ending(&self, frame: &Frame<'_, Self>) -> bool {
        self.celebrates || frame.state.is_lost()
    }

    fn showcase(session: &mut Session<Defense>) {
        session.amend(|state, world| state.start_at_wave(world.waves.waves_to_win, world));
        let mut budget = u64::from(SHOWCASE_S * Defense::tick_rate(session.world()));
        while budget > 0 && session.state().wave.as_ref().is_some_and(|wave| wave.waiting() > 0) {
            budget = budget.saturating_sub(session.state().tick_cost());
            session.step(&[], &mut Vec::new());
        }
    }
}

fn camera(frame: &Frame<'_, DefenseView>) -> Camera2d {
    match frame.camera {
        Some(Camera::Flat(camera)) => camera,
        _ => hud::own_camera(frame),
    }
}
