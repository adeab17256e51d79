//! Getting about, and the switches that change how the map is shown.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};
use glam::Vec3;
use nightjar_paintball::tools::PaintballTools;
use nightjar_render::{Camera3d, Preset, Projection};

use super::{Arena, NONE, open, yard};
use crate::rig::Rig;

fn camera(rig: &Rig) -> Camera3d {
    rig.game::<PaintballTools>().0.viewport3d().view().camera
}

fn drag_with(rig: &mut Rig, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
    rig.point(from);
    rig.button(from, button, true, modifiers);
    (1..=4).for_each(|step| rig.point(from.lerp(to, step as f32 / 4.0)));
    rig.button(to, button, false, NONE);
    rig.settle();
}

#[test]
fn zoom_and_pan_keep_the_ground_under_the_pointer_in_both_views() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    for _ in 0..2 {
        let (at, span) = (rig.ground([6.0, -5.0]), rig.lid(0).distance(rig.lid(1)));
        rig.point(at);
        let (unit, delta, phase) = (MouseWheelUnit::Point, vec2(0.0, 100.0), TouchPhase::Move);
        rig.ui.event(Event::MouseWheel {
            unit,
            delta,
            phase,
            modifiers: NONE,
            source: egui::MouseWheelSource::Unknown,
        });
        rig.ui.run_steps(20);
        assert!(rig.lid(0).distance(rig.lid(1)) > 1.2 * span);
        assert!(rig.ground([6.0, -5.0]).distance(at) < 1.0);
        drag_with(&mut rig, PointerButton::Middle, NONE, at, at + vec2(-60.0, 40.0));
        assert!(rig.ground([6.0, -5.0]).distance(at + vec2(-60.0, 40.0)) < 1.0);
        rig.click("Top view");
    }
}

#[test]
fn f_frames_the_selection_and_an_orbit_keeps_it_in_the_middle() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    let viewport = rig.widget("Viewport").rect();
    for corner in [[-16.0, -16.0], [16.0, -16.0], [-16.0, 16.0], [16.0, 16.0]] {
        assert!(
            viewport.expand(1.0).contains(rig.ground(corner)),
            "the whole map is shown at first"
        );
    }
    rig.click_at(rig.lid(1), NONE);
    rig.press(Key::F);
    let (middle, compass) = (Vec3::new(4.0, 0.55, 0.0), rig.widget("Orbit").rect().center());
    assert!(camera(&rig).position.distance(middle) < 16.0);
    let ways = [
        (PointerButton::Middle, Modifiers::SHIFT, viewport.center()),
        (PointerButton::Primary, Modifiers::ALT, viewport.center()),
        (PointerButton::Primary, NONE, compass),
    ];
    for (button, modifiers, from) in ways {
        let yaw = camera(&rig).yaw;
        drag_with(&mut rig, button, modifiers, from, from - vec2(60.0, 0.0));
        assert!(camera(&rig).yaw > yaw + 0.15, "{button:?} {modifiers:?}");
        assert!(rig.screen(middle).distance(viewport.center()) < 25.0);
    }
    assert_eq!((rig.selected(), rig.documents().undo_name()), (vec![1], None));
}

#[test]
fn the_right_button_flies_by_the_keys_places_on_any_layout() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    let (start, at) = (camera(&rig), rig.widget("Viewport").rect().center());
    // On AZERTY the key in W's place is Z.
    let forward = |pressed| Event::Key {
        key: Key::Z,
        physical_key: Some(Key::W),
        pressed,
        repeat: false,
        modifiers: NONE,
    };
    rig.ui.event(forward(true));
    rig.settle();
    assert_eq!(camera(&rig), start, "not without the button");
    rig.point(at);
    rig.button(at, PointerButton::Secondary, true, NONE);
    rig.ui.run_steps(10);
    rig.ui.event(forward(false));
    rig.settle();
    let flown = camera(&rig).position;
    assert!((flown - start.position).normalize().dot(start.forward()) > 0.999);
    rig.point(at + vec2(50.0, 0.0));
    assert!(camera(&rig).yaw < start.yaw && camera(&rig).position == flown, "it turns on the spot");
}

#[test]
fn the_switches_reach_the_picture_and_play_is_by_night() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    assert!(rig.editing().work_light && rig.editing().lines.is_empty());
    rig.click("Colliders");
    rig.click("Slopes");
    rig.click("Top view");
    assert!(matches!(camera(&rig).projection, Projection::Orthographic { .. }));
    assert!(rig.editing().steep_slopes);
    let corner = Vec3::new(4.65, 1.1, 0.65);
    assert!(
        rig.editing().lines.iter().any(|line| line.from.distance(corner) < 1e-3),
        "a crate's corner"
    );
    rig.press(Key::L);
    assert!(!rig.editing().work_light);
    rig.press(Key::L);
    rig.press(Key::F5);
    assert!(
        !rig.editing().work_light && rig.editing().extra.is_empty() && rig.editing().steep_slopes
    );
}

#[test]
fn a_picture_at_rest_is_drawn_at_its_best_and_then_left_alone() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.press(Key::M);
    assert_eq!((rig.editing().least_quality, rig.editing().full_size), (None, true));
    rig.ui.run_steps(40);
    assert_eq!(rig.editing().least_quality, Some(Preset::High));
    rig.until("the editor to ask for no more frames", |rig| !rig.ui.ctx.has_requested_repaint());
}

#[test]
fn a_trackpad_pans_with_shift_and_a_scroll_or_with_alt_shift_and_a_drag() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    let (start, by) = (rig.ground([0.0, 0.0]), vec2(40.0, 25.0));
    let look = |rig: &Rig| (camera(rig).yaw, camera(rig).pitch);
    let before = look(&rig);
    drag_with(
        &mut rig,
        PointerButton::Primary,
        Modifiers::ALT | Modifiers::SHIFT,
        start,
        start + by,
    );
    assert!(rig.ground([0.0, 0.0]).distance(start + by) < 1.0);
    let (unit, phase) = (MouseWheelUnit::Point, TouchPhase::Move);
    rig.ui.event(Event::MouseWheel {
        unit,
        delta: -by,
        phase,
        modifiers: Modifiers::SHIFT,
        source: egui::MouseWheelSource::Unknown,
    });
    rig.ui.run_steps(30);
    assert!(rig.ground([0.0, 0.0]).distance(start) < 1.0 && look(&rig) == before);
}
