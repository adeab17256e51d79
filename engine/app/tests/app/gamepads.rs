//! Gamepads, with their events put in just above gilrs.

use egui_kittest::kittest::Queryable;
use glam::{Vec2, vec2};
use nightjar_app::{
    PadButton::{self, *},
    PadEvent, send_pad_event,
};
use nightjar_testkit::Scratch;

use crate::{input, menus, probe};

fn moved(context: &egui::Context, pad: usize, button: PadButton, value: f32) {
    send_pad_event(context, PadEvent::Moved { pad, button, value });
}

fn lean_after(window: &mut input::Window, moves: &[(PadButton, f32)]) -> Vec2 {
    moves.iter().for_each(|&(button, value)| moved(&window.context, 0, button, value));
    window.frame(0.05, &[]);
    window.runner.view.lean
}

#[test]
fn a_stick_is_an_axis_that_starts_from_zero_at_the_edge_of_a_round_dead_zone() {
    let window = &mut input::Window::attached();
    window.platform.gamepad.value.dead_zone_percent = 20;
    assert_eq!(lean_after(window, &[(LeftStickRight, 0.14), (LeftStickUp, 0.14)]), Vec2::ZERO);
    // At a length of 0.6, half of the travel past the dead zone is used.
    let half = lean_after(window, &[(LeftStickRight, 0.48), (LeftStickUp, 0.36)]);
    assert!(half.abs_diff_eq(vec2(0.4, -0.3), 1e-5), "{half}");
    let corner = lean_after(window, &[(LeftStickRight, 1.0), (LeftStickUp, 1.0)]);
    assert!((corner.length() - 1.0).abs() < 1e-5, "{corner}");
    let d_pad = [(LeftStickRight, 0.0), (LeftStickUp, 0.0), (DPadLeft, 1.0)];
    assert_eq!(lean_after(window, &d_pad), Vec2::NEG_X);
}

#[test]
fn a_tap_within_one_frame_is_one_press_on_a_pad_that_came_during_play() {
    let mut window = <input::Window>::attached();
    window.frame(0.05, &[]);
    moved(&window.context, 3, A, 1.0);
    moved(&window.context, 3, A, 0.0);
    window.frame(0.05, &[]);
    window.frame(0.05, &[]);
    assert_eq!(window.tally(), (1, 1));
}

#[test]
fn a_pad_that_is_unplugged_lets_go_and_a_window_out_of_focus_hears_none() {
    let window = &mut input::Window::attached();
    assert_eq!(lean_after(window, &[(LeftStickDown, 1.0)]), Vec2::Y);
    window.is_focused = false;
    assert_eq!(lean_after(window, &[]), Vec2::ZERO);
    window.is_focused = true;
    assert_eq!(lean_after(window, &[]), Vec2::Y);
    send_pad_event(&window.context, PadEvent::Unplugged { pad: 0 });
    assert_eq!(lean_after(window, &[]), Vec2::ZERO);
}

impl menus::Window {
    fn push(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            for value in [1.0, 0.0] {
                moved(&self.0.ctx, 0, button, value);
                self.0.step();
            }
            self.0.run_steps(4);
        }
    }

    fn has_focus_on(&self, label: &str) -> bool {
        self.0.query_all_by_label(label).any(|widget| widget.is_focused())
    }
}

#[test]
fn a_pad_alone_picks_a_map_plays_pauses_and_leaves() {
    let disk = Scratch::of(&probe::files());
    let mut window = menus::Window::open(&disk, 1);
    window.push(&[DPadDown]);
    assert!(window.has_focus_on("Play"));
    window.push(&[DPadUp, A, DPadDown]);
    // The press of Play is no jump, and B is no Esc while the game has the pad.
    window.push(&[A, B, A, A, Start]);
    assert!(window.has_focus_on("Resume"));
    window.push(&[B, A, Start, LeftStickDown, DPadDown, DPadDown, DPadDown]);
    assert!(window.has_focus_on("Main menu"));
    window.push(&[A]);
    assert_eq!(menus::best(&disk, "달빛"), [30]);
}

#[test]
fn unplugging_the_pad_in_use_pauses_the_game() {
    let mut window = menus::Window::open(&Scratch::of(&probe::files()), 1);
    window.push(&[A]);
    assert!(!window.shows("Play") && !window.shows("Paused"));
    moved(&window.0.ctx, 1, LeftStickUp, 0.05);
    send_pad_event(&window.0.ctx, PadEvent::Unplugged { pad: 1 });
    window.0.run_steps(3);
    assert!(!window.shows("Paused"));
    send_pad_event(&window.0.ctx, PadEvent::Unplugged { pad: 0 });
    window.0.run_steps(3);
    assert!(window.shows("Paused"));
}

#[test]
fn a_button_that_is_bound_again_swaps_with_its_holder_and_is_remembered() {
    let disk = Scratch::of(&probe::files());
    let mut window = menus::Window::open(&disk, 1);
    window.click("Controls");
    window.click("Pad A");
    window.push(&[LeftStickUp]);
    assert!(window.shows("Upward had Left stick up, and now has Pad A."));
    // Duck has no button until it takes one, and then another has none.
    window.click("–");
    window.push(&[A]);
    assert!(window.shows("Upward had Pad A, and now has no button."));

    let mut window = menus::Window::open(&disk, 1);
    window.click("Play");
    window.push(&[A, A, LeftStickUp, Start]);
    assert_eq!(menus::best(&disk, "meadow"), [10]);
}
