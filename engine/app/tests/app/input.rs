//! A runner inside a window, with the window's events made by hand.

use egui::{
    Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Sense, ViewportId, pos2, vec2,
};
use glam::{UVec2, Vec2};
use nightjar_app::{GameRunner, Platform, Request, RunOptions};
use nightjar_core::{Session, UserFolders};
use nightjar_render::Gpu;

use crate::probe::{self, Watcher, key, key_typing};

pub(crate) struct Window<const MOUSE_LOOK: bool = false> {
    pub(crate) context: egui::Context,
    pub(crate) platform: Platform,
    pub(crate) runner: GameRunner<Watcher<MOUSE_LOOK>>,
    pub(crate) viewport: Rect,
    scale: f32,
    pub(crate) is_focused: bool,
    time_s: f64,
    pub(crate) request: Option<Request>,
}

impl<const MOUSE_LOOK: bool> Window<MOUSE_LOOK> {
    pub(crate) fn new(gpu: Option<&Gpu>) -> Self {
        let platform = Platform::headless(gpu, UserFolders::default());
        let data = nightjar_core::load(&probe::files()).expect("valid data");
        let mut window = Self {
            context: egui::Context::default(),
            runner: GameRunner::new(Session::new(data, "meadow", 1).expect("a map"), &platform),
            platform,
            viewport: Rect::from_min_size(pos2(212.0, 48.0), vec2(701.0, 433.0)),
            scale: 1.0,
            is_focused: true,
            time_s: 0.0,
            request: None,
        };
        window.frame(0.0, &[]);
        window
    }

    pub(crate) fn frame(&mut self, after_s: f64, events: &[Event]) {
        self.time_s += after_s;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
            time: Some(self.time_s),
            events: events.to_vec(),
            focused: self.is_focused,
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        let mut output = self.context.run_ui(input, |ui| {
            let response = ui.allocate_rect(self.viewport, Sense::click_and_drag());
            let request =
                self.runner.show(ui, &response, &mut self.platform, RunOptions::default());
            self.request = request.or(self.request);
        });
        output.textures_delta.clear();
    }

    /// One that takes gamepads and tells touches from the mouse, as a real window does.
    pub(crate) fn attached() -> Self {
        let window = Self::new(None);
        window.platform.attach(&window.context);
        window
    }

    fn click(&mut self, at: Pos2) {
        self.frame(0.02, &[Event::PointerMoved(at)]);
        self.frame(0.02, &[button(at, true)]);
        self.frame(0.02, &[button(at, false)]);
    }

    /// Ticks with the action down, and presses of it.
    pub(crate) fn tally(&self) -> (u32, u32) {
        (self.runner.session.state().ticks_down, self.runner.session.state().presses)
    }
}

fn window() -> Window {
    Window::new(None)
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

#[test]
fn a_key_tapped_between_two_ticks_counts_once() {
    let mut window = window();
    window.frame(0.001, &[key(Key::W, true)]);
    window.frame(0.001, &[key(Key::W, false)]);
    assert_eq!(window.tally(), (0, 0));
    window.frame(0.09, &[]);
    assert_eq!(window.tally(), (1, 1));
}

#[test]
fn a_held_key_that_repeats_is_one_press() {
    let mut window = window();
    (0..3).for_each(|_| window.frame(0.051, &[key(Key::ArrowUp, true)]));
    assert_eq!(window.tally(), (9, 1));
}

#[test]
fn movement_goes_by_the_keys_position() {
    let mut window = window();
    window.frame(0.02, &[key_typing(Key::Z, Key::W, true)]);
    assert_eq!(window.tally(), (0, 0));
    window.frame(0.02, &[key_typing(Key::W, Key::Z, true)]);
    assert_eq!(window.tally(), (1, 1));
}

#[test]
fn losing_focus_releases_keys_and_frees_the_mouse_until_a_click() {
    let (mut window, motion) = (Window::<true>::new(None), [Event::MouseMoved(vec2(3.0, 1.0))]);
    window.frame(0.02, &[key(Key::W, true)]);
    window.frame(0.0, &motion);
    window.is_focused = false;
    window.frame(0.1, &motion);
    window.is_focused = true;
    window.frame(0.1, &motion);
    assert_eq!((window.tally(), window.runner.view.looked), ((1, 1), Vec2::new(3.0, 1.0)));
    window.click(pos2(500.0, 300.0));
    window.frame(0.02, &motion);
    assert_eq!(
        (window.runner.view.looked, window.runner.view.clicked_px),
        (Vec2::new(6.0, 2.0), None)
    );
}

#[test]
fn the_same_inputs_give_the_same_game_at_any_frame_rate() {
    let hashes = [20, 60, 144, 1000].map(|frames_per_s| {
        let mut window = window();
        // Half a tick in, so that no frame ends exactly on one.
        window.frame(0.5 / 60.0, &[]);
        for frame in 0..2 * frames_per_s {
            let quarter = (frame * 4 % frames_per_s == 0)
                .then(|| key(Key::W, frame * 4 / frames_per_s % 3 == 0));
            window.frame(1.0 / f64::from(frames_per_s), quarter.as_slice());
        }
        assert_eq!((window.runner.session.tick(), window.tally()), (120, (45, 3)));
        window.runner.session.hash()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn an_hours_sleep_brings_no_burst() {
    let mut window = window();
    window.frame(3600.0, &[]);
    assert_eq!(window.runner.session.tick(), 6);
}

#[test]
fn at_any_scale_the_picture_is_pixel_for_pixel_and_a_click_lands_under_the_pointer() {
    let mut window = Window::<false>::new(Some(&Gpu::headless().expect("an adapter")));
    for (scale, size_px) in [(1.25, [876, 541]), (1.5, [1052, 650]), (2.0, [1402, 866])] {
        window.scale = scale;
        window.click(pos2(612.0, 248.0));
        assert_eq!(window.runner.target().map(|target| target.size()), Some(UVec2::from(size_px)));
        let clicked_px = window.runner.view.clicked_px.take().expect("a click");
        assert!(
            clicked_px.distance(Vec2::new(400.0, 200.0) * scale) < 0.01,
            "{clicked_px} at {scale}"
        );
    }
}

#[test]
fn a_viewport_with_no_room_draws_again_when_it_has_some() {
    let mut window = Window::<false>::new(Some(&Gpu::headless().expect("an adapter")));
    for (size, drawn) in [([0, 0], false), ([800, 0], false), ([1, 1], true), ([640, 360], true)] {
        window.viewport = Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32));
        window.frame(0.02, &[]);
        assert_eq!(
            window.runner.target().map(|target| target.size()),
            drawn.then_some(UVec2::from(size))
        );
    }
}

#[test]
fn a_touch_clicks_but_does_not_hover() {
    let (mut window, pos) = (window(), pos2(312.0, 148.0));
    let touch = |phase| Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(0),
        phase,
        pos,
        force: None,
    };
    window.frame(
        0.02,
        &[touch(egui::TouchPhase::Start), Event::PointerMoved(pos), button(pos, true)],
    );
    assert_eq!(window.runner.view.hover_px, None);
    window.frame(0.02, &[touch(egui::TouchPhase::End), button(pos, false), Event::PointerGone]);
    assert_eq!(window.runner.view.clicked_px.map(Vec2::round), Some(Vec2::new(100.0, 100.0)));
    window.frame(0.02, &[Event::PointerMoved(pos)]);
    assert_eq!(window.runner.view.hover_px, Some(Vec2::new(100.0, 100.0)));
}

#[test]
fn a_key_works_while_ctrl_is_held() {
    let mut window = window();
    let modifiers = Modifiers::CTRL | Modifiers::COMMAND;
    let press = Event::Key {
        key: Key::W,
        physical_key: Some(Key::W),
        pressed: true,
        repeat: false,
        modifiers,
    };
    window.frame(0.02, &[key(Key::ControlLeft, true), press]);
    assert_eq!(window.tally(), (1, 1));
}
