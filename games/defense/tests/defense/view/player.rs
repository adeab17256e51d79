//! A player at a window, who finds the HUD's parts by their labels.

use std::time::Duration;

use egui::{Event, Key, Pos2, Ui};
use egui_kittest::{Harness, kittest::Queryable};
use glam::{UVec2, Vec2};
use nightjar_app::{GameRunner, Platform, Request, RunOptions, View};
use nightjar_core::{Color, Files, Session, UserFolders, load};
use nightjar_defense::{Cell, DefenseView, State, board_camera};
use nightjar_render::{Gpu, Renderer, Target};

use crate::game::SHIPPED;

/// The least room that the HUD promises to fit in, in each layout.
pub(super) const SIZE: UVec2 = UVec2::new(960, 460);
pub(super) const LAYOUTS: [UVec2; 3] = [SIZE, UVec2::new(380, 600), UVec2::new(680, 340)];
pub(super) const FRAME: Duration = Duration::from_micros(16_667);

pub(super) struct Window {
    pub(super) platform: Platform,
    pub(super) runner: GameRunner<DefenseView>,
    pub(super) request: Option<Request>,
    size: UVec2,
}

impl Window {
    pub(super) fn new() -> Self {
        let platform = Platform::headless(None, UserFolders::default());
        let session = Session::new(SHIPPED.clone(), "homelab", 1).expect("it is shipped");
        Self { runner: GameRunner::new(session, &platform), platform, request: None, size: SIZE }
    }

    fn on(files: &Files, map: &str, size: UVec2) -> Self {
        let mut platform = Platform::headless(None, UserFolders::default());
        platform.reload(files);
        let session = Session::new(load(files).expect("valid data"), map, 1).expect("a map");
        Self { runner: GameRunner::new(session, &platform), platform, request: None, size }
    }

    pub(super) fn advance(&mut self, elapsed: Duration, events: &[Event]) {
        self.runner.advance(
            &mut self.platform,
            elapsed,
            events,
            self.size,
            1.0,
            RunOptions::default(),
        );
    }

    fn frame(ui: &mut Ui, window: &mut Self) {
        window.advance(FRAME, &ui.input(|input| input.events.clone()));
        let whole = egui::UiBuilder::new().max_rect(ui.ctx().content_rect());
        let hud =
            window.runner.with_frame(|view, frame, _| view.hud(&mut ui.new_child(whole), frame));
        window.request = window.request.or(hud.flatten());
    }
}

pub(super) struct Player(pub(super) Harness<'static, Window>);

impl Player {
    pub(super) fn new() -> Self {
        Self::at(Window::new())
    }

    pub(super) fn on(files: &Files, map: &str, size: UVec2) -> Self {
        Self::at(Window::on(files, map, size))
    }

    fn at(window: Window) -> Self {
        let builder = Harness::builder().with_size(window.size.as_vec2().to_array());
        Self(builder.build_ui_state(Window::frame, window))
    }

    pub(super) fn window(&mut self) -> &mut Window {
        self.0.state_mut()
    }

    pub(super) fn state(&self) -> &State {
        self.0.state().runner.session.state()
    }

    pub(super) fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(3);
    }

    pub(super) fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(3);
    }

    pub(super) fn point(&mut self, cell: [i32; 2]) {
        self.0.hover_at(place(cell));
        self.0.run_steps(2);
    }

    pub(super) fn click_cell(&mut self, cell: [i32; 2]) {
        self.point(cell);
        self.0.drag_at(place(cell));
        self.0.drop_at(place(cell));
        self.0.run_steps(3);
    }

    /// Builds with no pointer, which would leave its marks on the board.
    pub(super) fn build(&mut self, placements: &[&str]) {
        for placement in placements {
            let session = &mut self.window().runner.session;
            session.amend(|state, _| state.credits = 1000);
            session.step(
                &[(Default::default(), crate::game::build(placement).into())],
                &mut Vec::new(),
            );
        }
        self.0.run_steps(1);
    }

    pub(super) fn shows(&self, label: &str) -> bool {
        self.0.query_all_by_label_contains(label).next().is_some()
    }

    /// Plays frames, with no HUD, until `holds`.
    pub(super) fn until(&mut self, holds: impl Fn(&State) -> bool) {
        while !holds(self.state()) {
            assert!(self.window().runner.session.tick() < 20_000, "it never happens");
            self.window().advance(FRAME, &[]);
        }
    }

    /// Skips ahead to the end of the wave, and watches its last frames.
    pub(super) fn finish_wave(&mut self) {
        while self.state().wave.is_some() && !self.state().is_lost() {
            self.window().advance(6 * FRAME, &[]);
        }
        self.0.run_steps(2);
    }

    /// The board without its HUD, as rows of RGBA bytes.
    pub(super) fn picture(&mut self, renderer: &mut Renderer) -> Vec<u8> {
        let target = Target::new(renderer.gpu(), SIZE);
        self.window().runner.with_frame(|view, frame, _| view.draw(frame, renderer, &target));
        target.capture(renderer.gpu()).into_raw()
    }
}

/// Where a cell is in the wide layout, on a map with the default one's size and ends.
pub(super) fn place(cell: [i32; 2]) -> Pos2 {
    place_of(Cell(cell).centre().as_vec2())
}

pub(super) fn place_of(point: Vec2) -> Pos2 {
    let camera = board_camera(&SHIPPED.maps["homelab"], SIZE.as_vec2(), 1.0);
    camera.pixel_from_world(point, SIZE.as_vec2()).to_array().into()
}

pub(super) fn color_at(picture: &[u8], at: Pos2) -> Color {
    Color(picture.as_chunks().0[at.y as usize * SIZE.x as usize + at.x as usize])
}

pub(super) fn renderer() -> Renderer {
    renderer_of(&nightjar_testkit::shipped())
}

pub(super) fn renderer_of(files: &Files) -> Renderer {
    Renderer::new(&Gpu::headless().expect("an adapter"), files)
}
