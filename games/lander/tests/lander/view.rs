//! The game as it is played: keys in, picture, words and sound out.

use std::sync::LazyLock;

use egui::{Event, Key, Modifiers, RawInput, Rect, Sense, Shape};
use glam::{DVec2, dvec2};
use image::RgbaImage;
use nightjar_app::{GameRunner, Platform, Request, RunOptions, View};
use nightjar_audio::{Audio, Capture, Volumes};
use nightjar_core::{Seat, Session, UserFolders};
use nightjar_lander::{
    LanderView,
    rules::{Keys, Phase, State},
    view::Face,
};
use nightjar_render::Gpu;
use nightjar_testkit::shipped;

use crate::{Draft, NONE, UP, braking, has_landed};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("an adapter"));
const SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);

struct Rig {
    runner: GameRunner<LanderView>,
    platform: Platform,
    context: egui::Context,
    time_s: f64,
}

impl Rig {
    fn new(draft: &Draft, map: &str, gpu: Option<&Gpu>) -> Self {
        let mut platform = Platform::headless(gpu, UserFolders::default());
        platform.reload(&shipped());
        let runner =
            GameRunner::new(Session::new(draft.version(), map, 1).expect("a map"), &platform);
        Self { runner, platform, context: egui::Context::default(), time_s: 0.0 }
    }

    fn listen(&mut self) -> Capture {
        let (audio, capture) = Audio::capturing(&shipped());
        self.platform.audio = audio;
        self.platform.audio.update(Volumes { music: 0.0, ..Volumes::default() });
        capture.render(4800);
        capture
    }

    /// Runs a frame that is one tick long.
    fn frame(&mut self, events: Vec<Event>) -> Option<Request> {
        self.time_s += 1.0001 / 60.0;
        let input = RawInput { time: Some(self.time_s), events, ..screen() };
        let mut request = None;
        let mut output = self.context.run_ui(input, |ui| {
            let response = ui.allocate_rect(ui.max_rect(), Sense::hover());
            request = self.runner.show(ui, &response, &mut self.platform, RunOptions::default());
        });
        output.textures_delta.clear();
        request
    }

    /// Plays on, unseen and unheard.
    fn skip(&mut self, pilot: impl Fn(&State) -> Keys, is_done: impl Fn(&State) -> bool) {
        while !is_done(self.state()) {
            let keys = pilot(self.state());
            self.runner.session.step(&[(Seat(0), keys)], &mut Vec::new());
        }
    }

    fn state(&self) -> &State {
        self.runner.session.state()
    }

    fn put_head(&mut self, at: DVec2) {
        self.runner
            .session
            .amend(move |state, _| (state.phase, state.head.position) = (Phase::Flying, at));
    }

    /// All that the HUD says.
    fn words(&mut self) -> Vec<String> {
        self.frame(Vec::new());
        let mut output = egui::Context::default().run_ui(screen(), |ui| {
            self.runner.with_frame(|view, frame, _| view.hud(ui, frame));
        });
        output.textures_delta.clear();
        let text = |shape: &Shape| match shape {
            Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        };
        output.shapes.iter().filter_map(|clipped| text(&clipped.shape)).collect()
    }

    #[track_caller]
    fn assert_says(&mut self, wanted: &[&str]) {
        let words = self.words();
        assert!(wanted.iter().all(|wanted| words.iter().any(|said| said == wanted)), "{words:?}");
    }

    fn picture(&mut self) -> RgbaImage {
        self.frame(Vec::new());
        self.runner.target().expect("drawn").capture(&GPU)
    }
}

fn screen() -> RawInput {
    RawInput {
        screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, SIZE)),
        ..RawInput::default()
    }
}

fn key(key: Key, pressed: bool) -> Vec<Event> {
    vec![Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }]
}

/// How many pixels near a point of the world have the head's cream colour.
fn cream_near(picture: &RgbaImage, at: DVec2) -> usize {
    let centre = at * 720.0 / 1536.0 + dvec2(160.0, 0.0);
    let is_near = |x: u32, y: u32| centre.distance(dvec2(x.into(), y.into())) < 30.0;
    let is_cream = |[red, green, blue, _]: [u8; 4]| red > 240 && green > 230 && blue > 200;
    picture.enumerate_pixels().filter(|&(x, y, pixel)| is_cream(pixel.0) && is_near(x, y)).count()
}

#[test]
fn the_thrust_loop_starts_and_stops_with_its_key() {
    let mut rig = Rig::new(&Draft::steady(), "01", None);
    let capture = rig.listen();
    rig.frame(Vec::new());
    assert_eq!(capture.peak(4800), 0.0);
    rig.frame(key(Key::ArrowUp, true));
    assert_eq!(rig.state().head.fuel, 599);
    assert!(capture.peak(1024) > 0.02);
    capture.render(96_000);
    assert!(capture.peak(4800) > 0.1, "it loops");
    rig.frame(key(Key::ArrowUp, false));
    capture.render(9600);
    assert_eq!(capture.peak(4800), 0.0);
}

#[test]
fn a_crash_is_heard_in_its_frame_and_says_which_limit_was_broken() {
    let mut rig = Rig::new(&Draft::steady(), "01", None);
    let capture = rig.listen();
    rig.skip(|_| NONE, |state| state.head.position.y > 1300.0);
    while !has_landed(rig.state()) {
        assert_eq!(capture.peak(256), 0.0);
        rig.frame(Vec::new());
    }
    assert!(capture.peak(1024) > 0.1);
    rig.assert_says(&["Too fast: fall 11.2, limit 4.2"]);
}

#[test]
fn the_hud_labels_its_instruments_and_counts_a_docking_up() {
    let mut rig = Rig::new(&Draft::steady(), "01", None);
    assert!(!rig.words().contains(&"Heads Up".into()), "the card waits for time to pass");
    rig.frame(Vec::new());
    rig.assert_says(&[
        "1 / 10", "LIVES", "FUEL", "600", "Drift", "Fall", "Spin", "Tilt", "Heads Up",
    ]);
    rig.skip(braking, has_landed);
    assert!(!rig.words().contains(&"1135".into()));
    rig.skip(braking, |state| state.phase_ticks == 200);
    rig.assert_says(&["570", "65", "500", "1135"]);
}

#[test]
fn the_ending_shows_the_best_five_and_enter_plays_again() {
    let mut rig = Rig::new(&Draft::steady(), "01", None);
    rig.runner.best = vec![9000, 4321];
    assert_eq!(rig.frame(key(Key::Enter, true)), None);
    rig.frame(key(Key::Enter, false));
    rig.skip(|_| NONE, |state| state.phase == Phase::Lost);
    rig.assert_says(&["Out of heads", "9000", "4321", "Play again"]);
    assert_eq!(rig.frame(key(Key::Enter, true)), Some(Request::Restart));
}

#[test]
fn a_press_in_the_middle_of_the_picture_thrusts() {
    let mut rig = Rig::new(&Draft::steady(), "01", None);
    let (pos, button) = (egui::pos2(640.0, 600.0), egui::PointerButton::Primary);
    (0..2).for_each(|_| assert_eq!(rig.frame(vec![Event::PointerMoved(pos)]), None));
    rig.frame(vec![Event::PointerButton {
        pos,
        button,
        pressed: true,
        modifiers: Modifiers::NONE,
    }]);
    rig.frame(Vec::new());
    assert_eq!(rig.state().head.firing, UP);
}

#[test]
fn the_face_is_calm_then_straining_then_alarmed() {
    let world = Draft::steady().world("01");
    let mut state = State::launched(&world, 1);
    let faces = [(NONE, 1), (UP, 1), (NONE, 150)].map(|(keys, ticks)| {
        (0..ticks).for_each(|_| state.step(&world, keys, &mut Vec::new()));
        Face::of(&state, &world)
    });
    assert_eq!(faces, [Face::Calm, Face::Straining, Face::Alarmed]);
}

#[test]
fn above_the_picture_the_head_is_marked_with_its_height() {
    let mut rig = Rig::new(&Draft::steady().tuning(|it| it.gravity = 0.0), "01", None);
    rig.put_head(dvec2(700.0, -574.0));
    rig.assert_says(&["2000"]);
}

#[test]
fn at_the_seam_the_head_is_drawn_on_both_sides() {
    let mut rig = Rig::new(&Draft::steady(), "01", Some(&GPU));
    rig.put_head(dvec2(0.0, 900.0));
    let picture = rig.picture();
    let [left, middle, right] =
        [0.0, 1024.0, 2048.0].map(|x| cream_near(&picture, dvec2(x, 900.0)));
    assert!(left > 100 && right > 100 && middle == 0, "{left} {middle} {right}");
}

#[test]
fn a_replaced_sprite_shows_while_the_game_runs() {
    let mut rig = Rig::new(&Draft::steady(), "01", Some(&GPU));
    let start = rig.state().head.position;
    assert!(cream_near(&rig.picture(), start) > 300);
    let mut files = shipped();
    let cactus = files.get("assets/lander/sprites/decoy.png").expect("shipped").clone();
    files.insert("assets/lander/sprites/head_calm.png", cactus);
    rig.platform.reload(&files);
    assert!(cream_near(&rig.picture(), start) < 50);
    assert_eq!(rig.platform.problems(), []);
}
