//! The game as it is played: keys in, picture, words and sound out.

use egui::{Event, Key, Modifiers};
use glam::{DVec2, dvec2};
use image::RgbaImage;
use nightjar_app::Request;
use nightjar_core::Saves;
use nightjar_lander::{
    data::{FuelCan, Wind},
    rules::{Phase, State},
    view::Face,
};
use nightjar_testkit::{Scratch, shipped};

use crate::{
    Draft, NONE, UP, braking, has_landed,
    rig::{GPU, Rig, key},
};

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

#[test]
fn a_runs_first_try_waits_for_a_key_and_its_second_does_not() {
    let mut rig = Rig::new(&Draft::steady(), "01", None);
    (0..150).for_each(|_| _ = rig.frame(Vec::new()));
    assert_eq!(rig.state().phase, Phase::Ready);
    rig.assert_says(&["Thrust or spin to start"]);
    rig.fly(|_| UP, |state| state.phase == Phase::Flying);
    rig.fly(|_| NONE, |state| state.lives == 2 && state.phase == Phase::Ready);
    (0..105).for_each(|_| _ = rig.frame(Vec::new()));
    assert_eq!(rig.state().phase, Phase::Flying);
}

#[test]
fn a_red_lamp_is_named_beside_the_head_unless_that_is_turned_off() {
    let mut rig = Rig::new(&Draft::steady(), "01", None);
    rig.skip(|_| NONE, |state| state.head.velocity.y > 5.0);
    let named = |rig: &mut Rig, name| rig.words().iter().filter(|it| *it == name).count();
    assert_eq!((named(&mut rig, "Fall"), named(&mut rig, "Drift")), (2, 1));
    rig.runner.options.value.lamps_by_the_head = false;
    assert_eq!(named(&mut rig, "Fall"), 1);
}

#[test]
fn the_best_docking_is_raced_at_the_next_launch_with_the_same_deal() {
    let disk = Scratch::shipped();
    let draft = Draft::steady().stage("01", |it| it.start_px = [1000.0, 1000.0]);
    let launch = |map| {
        let mut rig = Rig::new(&draft, map, None);
        rig.runner.set_saves(Saves::open(&disk.user_folders(), &disk.open(), "lander"));
        rig
    };
    // The fuel that it burns at the start tells two flights apart.
    let dock = |rig: &mut Rig, wasted: u32| {
        rig.fly(
            |state| if state.head.fuel > 600 - wasted { UP } else { braking(state) },
            has_landed,
        );
        rig.fly(|_| NONE, |state| state.phase_ticks >= 160);
        rig.state().score
    };
    let mut first = launch("01");
    first.fly(|_| UP, |state| state.phase == Phase::Flying);
    first.fly(|_| NONE, |state| state.lives == 2 && state.phase == Phase::Ready);
    let score = dock(&mut first, 12);
    first.assert_says(&["Race this flight in practice"]);

    let mut second = launch("practice-01");
    assert_ne!(second.state().deal(), first.state().deal());
    second.frame(Vec::new());
    second.assert_says(&[&format!("Best {score}")]);
    assert_eq!(second.state().deal(), first.state().deal());
    let better = dock(&mut second, 1);
    second.assert_says(&[&format!("A new best, by {}", better - score)]);

    let mut third = launch("01");
    dock(&mut third, 12);
    third.assert_says(&[&format!("Your best is {better}")]);
}

#[test]
fn a_can_and_a_wind_are_heard_once_the_head_meets_them() {
    let wind =
        Wind { at_px: [1024.0, 700.0], size_px: [400.0; 2], push: [0.001, 0.0], gust_ticks: None };
    let can = FuelCan::new("a", [1024.0, 595.0], 120);
    for (winds, cans) in [(vec![wind], vec![]), (vec![], vec![can])] {
        let draft = Draft::steady().stage("01", |it| (it.winds, it.cans) = (winds, cans));
        let mut rig = Rig::new(&draft, "01", None);
        let capture = rig.listen();
        rig.skip(|_| NONE, |state| state.phase == Phase::Flying);
        while rig.state().head.position.y < 500.0 {
            assert_eq!(capture.peak(256), 0.0);
            rig.frame(Vec::new());
        }
        assert!(capture.peak(9600) > 0.03);
    }
}

#[test]
fn a_can_shows_until_it_is_picked_up() {
    let draft = Draft::steady().stage("01", |it| it.cans = vec![FuelCan::new("a", [400.0; 2], 9)]);
    let mut rig = Rig::new(&draft, "01", Some(&GPU));
    let green = |rig: &mut Rig| {
        let picture = rig.picture();
        let is_green = |[red, green, ..]: [u8; 4]| red < 130 && green > 220;
        (330..365)
            .flat_map(|x| (170..205).map(move |y| (x, y)))
            .filter(|&at| is_green(picture[at].0))
            .count()
    };
    assert!(green(&mut rig) > 300);
    rig.put_head(dvec2(400.0, 400.0));
    rig.skip(|_| NONE, |state| state.head.position.y > 700.0);
    assert_eq!(green(&mut rig), 0);
}
