//! Night Paintball as a player meets it: by keys, mouse, HUD, sound and picture.

mod controls;
mod ground;
mod hud;
mod loose;
mod models;
mod picture;
mod sound;
mod teams;

use std::{sync::LazyLock, time::Duration};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::{UVec2, Vec3};
use nightjar_app::{GameRunner, Platform, RunOptions};
use nightjar_core::{Files, Seat, Session, UserFolders, Version, load};
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::{Aim, Data, Player, data::Map};
use nightjar_testkit::{assembled, shipped};

const SCALE: UVec2 = UVec2::new(800, 480);
/// A little over a tick, so that every frame has one.
const FRAME: Duration = Duration::from_micros(33_334);

static FIELD: LazyLock<Version<Data>> = LazyLock::new(|| field(&shipped(), |_| {}));

/// The clearing of `files` with level ground and nothing on it, after `change`.
fn field(files: &Files, change: impl FnOnce(&mut Map)) -> Version<Data> {
    let data = load::<Data>(files).expect("valid data");
    let (mut parsed, mut map) = (data.parsed().clone(), Map::clone(&data.maps["clearing"]));
    map.objects.clear();
    map.terrain.layers.clear();
    change(&mut map);
    parsed.put("clearing", map);
    parsed.remove("assets/paintball/maps/clearing.png");
    assembled(&parsed).0.expect("valid data")
}

struct Game {
    platform: Platform,
    runner: GameRunner<PaintballView>,
}

impl Game {
    /// The player at the origin facing -Z, a frozen bot at `rival`, and the other far behind.
    fn facing(rival: Vec3) -> Self {
        Self::on(FIELD.clone(), rival)
    }

    /// The same, on the clearing of `data`.
    fn on(data: Version<Data>, rival: Vec3) -> Self {
        let platform = Platform::headless(None, UserFolders::default());
        let mut session = Session::new(data, "clearing", 1).expect("a shipped map");
        session.amend(move |state: &mut nightjar_paintball_rules::State, world| {
            state.aids.frozen_bots = true;
            for (player, feet) in state.players.iter_mut().zip([Vec3::ZERO, rival, Vec3::Z * 40.0])
            {
                player.enter(world, feet, Aim::default());
                player.fresh_ticks = None;
            }
        });
        let mut game = Self { runner: GameRunner::new(session, &platform), platform };
        game.play(&[], 1);
        game
    }

    fn new() -> Self {
        Self::facing(Vec3::NEG_Z * 6.0)
    }

    /// Runs frames, the first of them with `events`.
    fn play(&mut self, events: &[Event], frames: u32) {
        (0..frames).for_each(|frame| self.frame(FRAME, if frame == 0 { events } else { &[] }));
    }

    fn frame(&mut self, elapsed: Duration, events: &[Event]) {
        self.runner.advance(&mut self.platform, elapsed, events, SCALE, 1.0, RunOptions::default());
    }

    fn player(&self, seat: u8) -> &Player {
        self.runner.session.state().player(Seat(seat)).expect("a player")
    }
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn trigger(pressed: bool) -> Event {
    let button = PointerButton::Primary;
    Event::PointerButton { pos: Pos2::ZERO, button, pressed, modifiers: Modifiers::NONE }
}

fn mouse(right: f32, down: f32) -> Event {
    Event::MouseMoved(egui::vec2(right, down))
}
