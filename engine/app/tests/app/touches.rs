//! Sticks and buttons on a touch screen.

use egui::{
    Event, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, TouchPhase::*, vec2,
};
use egui_kittest::kittest::Queryable;
use glam::Vec2;
use nightjar_app::Request;
use nightjar_testkit::Scratch;

use crate::{input::Window, menus, probe};

fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None }
}

#[test]
fn one_thumb_steers_from_wherever_it_lands_while_the_other_presses() {
    let mut window = <Window>::attached();
    let (stick, button) =
        (window.viewport.left_center() + vec2(200.0, 0.0), window.viewport.max - vec2(58.0, 62.0));
    window.frame(0.05, &[touch(1, Start, stick)]);
    assert_eq!(window.runner.view.lean, Vec2::ZERO);
    window.frame(0.05, &[touch(1, Move, stick - vec2(0.0, 150.0)), touch(2, Start, button)]);
    assert_eq!(window.runner.view.lean, Vec2::NEG_Y);
    // The stick has followed the thumb, so a short way back brings it to rest.
    window.frame(0.05, &[touch(1, Move, stick - vec2(0.0, 104.0))]);
    assert_eq!(window.runner.view.lean, Vec2::ZERO);

    window.frame(0.05, &[touch(1, End, stick), Event::PointerGone]);
    let (held_ticks, presses) = window.tally();
    window.frame(0.05, &[]);
    assert!(presses == 1 && window.tally().0 > held_ticks, "the second finger is still down");
    window.frame(0.05, &[touch(2, End, button)]);
    let released = window.tally();
    window.frame(0.05, &[]);
    assert_eq!(window.tally(), released);
}

#[test]
fn a_tap_within_one_frame_counts_and_the_corner_opens_the_menu() {
    let mut window = <Window>::attached();
    let tap = |at| [touch(1, Start, at), touch(1, End, at)];
    window.frame(0.05, &tap(window.viewport.max - vec2(58.0, 62.0)));
    assert_eq!((window.tally(), window.request), ((1, 1), None));
    window.frame(0.05, &tap(window.viewport.right_top() + vec2(-32.0, 32.0)));
    assert_eq!(window.request, Some(Request::Menu));
}

#[test]
fn the_menus_show_thumbs_their_own_controls_and_buttons_in_place_of_sliders() {
    let disk = Scratch::of(&probe::files());
    let mut window = menus::Window::open(&disk, 1);
    // A touch comes with the pointer's click.
    let mut tap = |label| {
        window.0.input_mut().events.extend([Start, End].map(|phase| touch(1, phase, Pos2::ZERO)));
        window.0.step();
        let at = window.0.get_all_by_label(label).last().expect(label).rect().center();
        for (phase, pressed) in [(Start, true), (End, false)] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            let click = Event::PointerButton { pos: at, button, pressed, modifiers };
            window.0.input_mut().events.extend([
                touch(1, phase, at),
                Event::PointerMoved(at),
                click,
            ]);
            window.0.run_steps(1);
        }
        window.0.run_steps(5);
        ["Left stick", "Reset keys", "20%"].map(|text| window.shows(text))
    };
    assert_eq!(tap("Controls"), [true, false, false]);
    tap("Back");
    assert_eq!(tap("Settings"), [false; 3]);
    assert_eq!(tap("+"), [false, false, true], "the dead zone goes up from 15%");
}
