//! How the game looks, sounds and is played: a control room's monitor.

mod actors;
mod axes;
mod board;
mod effects;
mod glyph;
mod hud;
mod input_mapper;
mod keys;
mod log;
mod palette;
pub(crate) mod sounds;

use glam::Vec2;
use nightjar_app::{Action, Frame, NoOptions, Request, TouchControl, View, online::Multiplayer};
use nightjar_audio::Audio;
use nightjar_core::{Color, Rules, Session};
use nightjar_render::{Camera, Camera2d, Canvas, Renderer, Style, Target};

use self::{axes::Axes, effects::Effects, input_mapper::InputMapper, log::Log};
pub use self::{
    board::board_extent,
    hud::{board_camera, brief},
};
use crate::{Cell, CellKind, Defense, Event, Input, Placement};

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
    /// The clock of the flowing line, which follows the game's pause and speed.
    flow_s: f32,
    canvas: Canvas,
}

impl View for DefenseView {
    type Rules = Defense;
    type Options = NoOptions;

    const TITLE: &'static str = "Cluster Defense";
    const TAGLINE: &'static str = "Keep the internet away from your control plane.";
    const ACCENT: Color = palette::ACCENT;
    const ACTIONS: &'static [Action] = keys::ALL;
    const HINTS: &'static [(&'static str, &'static str)] =
        &[("Build, or select a tower", "Click a cell"), ("Stop building", "Right mouse")];
    const TOUCH: &'static [TouchControl] = &[];
    const TOUCH_HINTS: &'static [(&'static str, &'static str)] = &[
        ("Build", "Tap a tower's card, then a free cell"),
        ("Stop building", "Tap the card again"),
        ("Upgrade or sell", "Tap a tower on the board"),
        ("Pause, and build on", "Tap the wave's button"),
    ];
    const SCORE_LABEL: &'static str = "Most waves cleared";
    const HUD_ROOM: Vec2 = hud::ROOM;
    const FITS_PHONES: bool = true;
    const MULTIPLAYER: Option<Multiplayer<Defense>> =
        Some(Multiplayer::lockstep(nightjar_transport::WEBSOCKET));

    fn look(&mut self, frame: &Frame<'_, Self>) {
        self.input_mapper.goes_on =
            self.ending_s > ENDING_DEAF_S && frame.controls.pressed(keys::CONFIRM);
    }

    fn input(&mut self, frame: &Frame<'_, Self>) -> Input {
        let is_ending = self.shows_ending(frame);
        if let Some(hint) = keys::obey(frame, &mut self.input_mapper, is_ending) {
            self.input_mapper.refuse(hint, &mut self.log);
        }
        self.input_mapper.take_input()
    }

    fn react(&mut self, frame: &Frame<'_, Self>, events: &[Event], audio: &mut Audio) {
        let Frame { state, world, seat, dt_s, .. } = *frame;
        self.effects.is_still = frame.reduced_motion;
        self.effects.update(dt_s);
        self.log.update(dt_s, state);
        if !(frame.reduced_motion || state.paused || state.is_lost()) {
            self.flow_s = (self.flow_s + dt_s * f32::from(state.speed)) % board::FLOW_LOOP_S;
        }
        for event in events {
            self.effects.show(event, world, Axes::of(frame));
            self.log.note(event, seat, state, world);
            sounds::play(audio, event, seat, world);
        }
        if let Some(path) = self.input_mapper.sound.take() {
            audio.play(path);
        }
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
        let (&Frame { state, world, previous, blend, .. }, canvas) = (frame, &mut self.canvas);
        let axes = Axes::of(frame);
        canvas.clear(palette::SCREEN);
        board::draw(canvas, world, axes, self.flow_s);
        pointing(canvas, &self.input_mapper, frame);
        for tower in &state.towers {
            actors::tower(canvas, tower, world, axes, self.effects.facing_rad(tower.cell));
        }
        if let Some(wave) = &state.wave {
            let before =
                previous.wave.as_ref().filter(|_| previous.wave_number == state.wave_number);
            actors::enemies(canvas, wave, before, blend, world, axes);
        }
        let [internet, node] = board::ends(world, axes);
        board::internet(canvas, internet);
        board::control_plane(
            canvas,
            node,
            state.node_hp as f32 / state.full_node_hp as f32,
            self.effects.alarm,
        );
        let ticks = if state.paused || state.is_lost() { 0 } else { state.speed };
        for shell in &state.shells {
            actors::shell(
                canvas,
                shell,
                axes,
                (1.0 - blend) * f32::from(ticks) * world.tick_s as f32,
            );
        }
        self.effects.draw(canvas);
        renderer.draw_canvas(target, canvas, &camera(frame));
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

/// The range of the tower that is selected or pointed at, or else the tower that a click would build.
fn pointing(canvas: &mut Canvas, input_mapper: &InputMapper, frame: &Frame<'_, DefenseView>) {
    let Frame { state, world, .. } = *frame;
    let hovered = input_mapper.hover.map(|point| Cell::at(point.as_dvec2()));
    let Some(cell) = input_mapper.selected.or(hovered).filter(|_| frame.has_hud) else { return };
    let at = Axes::of(frame).centre(cell);
    let color = if let Some(tower) = state.tower_on(cell) {
        if let Some(kind) = tower.awake(world) {
            actors::range(canvas, at, world.figures(kind, tower.level).range_cells, kind.color);
        }
        palette::TEXT
    } else if let Some(kind) =
        input_mapper.picked(world).filter(|_| world.cell_kind(cell) != CellKind::Outside)
    {
        let fits = state.site(&Placement { tower: kind.name.clone(), cell }, world).is_ok();
        let color = if fits && state.credits >= kind.price { kind.color } else { palette::BAD };
        if fits {
            actors::range(canvas, at, kind.range_cells, color);
        }
        actors::turret(canvas, kind, at, 0.0, 0.0, if fits { 0.65 } else { 0.25 });
        color
    } else if input_mapper.cursor.is_some() {
        palette::DIM
    } else if world.cell_kind(cell) == CellKind::Free {
        palette::KERB
    } else {
        return;
    };
    canvas.rounded_rect(at - 0.48, at + 0.48, 0.14, Style::outline(color, 0.03).glow(0.12));
}
