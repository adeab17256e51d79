//! Night Paintball as a player sees and hears it.
//!
//! Everything here reads a `Frame`, so a local match, a rewound one and an online one are drawn
//! by the same code.
//!
//! This crate is internal to Nightjar, and may change in any release.

mod actors;
mod hud;
mod input_mapper;
mod options;
mod picture;
mod prompts;
mod room_form;
mod showcase;
mod sounds;
#[cfg(feature = "editor")]
pub mod tools;
mod words;

use nightjar_app::{
    Action, Request, TouchControl, View,
    online::{Multiplayer, RoomForm},
};
use nightjar_audio::Audio;
use nightjar_core::{Color, Session, WordGroup};
use nightjar_paintball_rules::{
    Event, Input, Paintball,
    data::Cue,
    online::{Arenas, Online},
};
use nightjar_render::{Renderer, Scene, Target};

use self::{actors::Actors, hud::Hud, input_mapper::InputMapper, picture::Picture, sounds::Sounds};

pub use self::{options::Options, picture::Scenery};

type Frame<'a> = nightjar_app::Frame<'a, PaintballView>;

/// Night Paintball's picture, sound and controls.
#[derive(Default)]
pub struct PaintballView {
    input_mapper: InputMapper,
    actors: Actors,
    picture: Picture,
    hud: Hud,
    sounds: Sounds,
}

impl PaintballView {
    /// What was last drawn.
    pub fn scene(&self) -> &Scene {
        &self.picture.scene
    }
}

impl View for PaintballView {
    type Rules = Paintball;
    type Options = Options;

    const TITLE: &'static str = "Night Paintball";
    const TAGLINE: &'static str = "Your torch shows you the way, and shows them where you are.";
    const ACCENT: Color = Color::hex(0xff9a4d);
    const ACTIONS: &'static [Action] = input_mapper::ACTIONS;
    const TOUCH: &'static [TouchControl] = input_mapper::TOUCH;
    const HINTS: &'static [(&'static str, &'static str)] =
        &[("Look", "Mouse"), ("Online: prediction off or on", "P")];
    const TOUCH_HINTS: &'static [(&'static str, &'static str)] =
        &[("Aim while firing", "Drag from Fire"), ("Scoreboard", "Hold the clock")];
    const SCORE_LABEL: &'static str = "Most knockouts";
    const WORDS: &'static [WordGroup] = words::ALL;
    const TITLE_OPTIONS: &'static [&'static str] = &["mode", "players", "bots"];
    const MENU_MUSIC: Option<&'static str> = Some(Cue::Menu.path());
    const HUD_ROOM: glam::Vec2 = glam::Vec2::new(800.0, 480.0);
    const FITS_PHONES: bool = true;
    const MOUSE_LOOK: bool = true;
    const MULTIPLAYER: Option<Multiplayer<Paintball>> = Some(Multiplayer {
        transport: nightjar_transport::SOCKETS,
        rooms: |files, seed| Box::new(Arenas::new(files, seed)),
        enter: |seat, _, _| Box::new(Online::new(seat)),
    });

    const ROOM_FORM: RoomForm = room_form::FORM;

    fn look(&mut self, frame: &Frame<'_>) {
        self.input_mapper.look(frame);
    }

    fn input(&mut self, frame: &Frame<'_>) -> Input {
        self.input_mapper.input(frame)
    }

    fn react(&mut self, frame: &Frame<'_>, events: &[Event], audio: &mut Audio) {
        self.actors.update(frame, self.input_mapper.aim(frame), events);
        self.picture.react(frame, &self.actors, events);
        self.hud.react(frame, events);
        self.sounds.play(frame, &self.actors, &self.picture.camera, events, audio);
    }

    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_>) -> Option<Request> {
        let tapped = self.hud.show(ui, frame, &self.actors, &self.picture.camera);
        self.input_mapper.request = tapped.or(self.input_mapper.request);
        None
    }

    fn draw(&mut self, frame: &Frame<'_>, renderer: &mut Renderer, target: &Target) {
        self.picture.compose(frame, &self.actors, renderer);
        let preset = frame.options.preset().unwrap_or_else(|| frame.auto_quality(target));
        let quality = frame.overlay.quality(preset);
        renderer.draw_scene(target, &self.picture.scene, &self.picture.camera, quality);
    }

    fn reset(&mut self) {
        // The scenery stays, so that dragging along the timeline does not build its mesh again.
        self.picture.scene.particles.clear();
        (self.input_mapper, self.actors, self.hud, self.sounds) = Default::default();
    }

    fn showcase(session: &mut Session<Paintball>) {
        showcase::play_up_to_a_fight(session);
    }
}
