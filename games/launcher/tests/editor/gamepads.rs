//! Each game played with a gamepad, whose events are put in just above gilrs.

use nightjar_app::{
    Launch,
    PadButton::{self, *},
    PadEvent, View, send_pad_event,
};
use nightjar_core::{
    GameData, Progress, Rules, Seat, Session,
    run::{RunFile, RunFolder},
};
use nightjar_defense::{Aim, Cell, DefenseView};
use nightjar_lander::LanderView;
use nightjar_paintball::PaintballView;
use nightjar_testkit::Scratch;

use crate::{player::Window, runs::frozen};

fn hold(window: &mut Window, button: PadButton, value: f32, frames: usize) {
    for (value, frames) in [(value, frames), (0.0, 2)] {
        send_pad_event(&window.0.ctx, PadEvent::Moved { pad: 0, button, value });
        window.0.run_steps(frames);
    }
}

fn push(window: &mut Window, buttons: &[PadButton]) {
    buttons.iter().for_each(|&button| hold(window, button, 1.0, 1));
}

/// The game that `play` leaves on `map`, as its run has kept it.
fn played<V: View>(map: &str, play: impl FnOnce(&mut Window)) -> Session<V::Rules> {
    let mut launch = Launch::default();
    launch.map = Some(map.into());
    launch.seed = Some(1);
    let mut window = Window::launch::<V>(Scratch::shipped(), launch);
    window.0.run_steps(2);
    play(&mut window);
    push(&mut window, &[Start]);
    window.wait_for("Paused");
    let Window(harness, disk) = window;
    drop(harness);
    let folder =
        RunFolder::new(&disk.user_folders(), &disk.open(), <V::Rules as Rules>::Data::NAME);
    let file = RunFile::open(&folder.unwrap().kept()[0].path).unwrap();
    Session::at_end_of(&file.load(&Progress::default()).unwrap().recording)
}

#[test]
fn defense_is_built_upgraded_sold_and_started_at_a_cursor() {
    let session = played::<DefenseView>("homelab", |window| {
        // The cursor comes up in the middle of the board, at 8,5.
        push(
            window,
            &[
                RightBumper,
                DPadUp,
                A,
                Y,
                RightStickPress,
                LeftStickLeft,
                A,
                X,
                RightTrigger,
                LeftTrigger,
            ],
        );
    });
    let state = session.state();
    let towers: Vec<_> = state.towers.iter().map(|it| (&*it.kind, it.cell, it.level)).collect();
    assert_eq!(towers, [("falco", Cell([8, 4]), 2)]);
    assert_eq!((state.wave_number, state.speed), (1, 2));
    assert_eq!(state.towers[0].aim(&session.world().rules.towers[0]), Aim::Last);
}

#[test]
fn the_lander_thrusts_on_a_trigger_and_spins_on_a_stick() {
    let fly = |buttons: &[PadButton]| {
        let session = played::<LanderView>("01", |window| {
            window.0.run_steps(18);
            buttons.iter().for_each(|&button| hold(window, button, 1.0, 3));
        });
        (session.state().head.fuel, session.state().head.angle)
    };
    let [left, right, thrust] = [LeftStickLeft, LeftStickRight, RightTrigger].map(|it| fly(&[it]));
    assert!(left.1 < thrust.1 && thrust.1 < right.1, "{left:?} {thrust:?} {right:?}");
    assert!(thrust.0 < fly(&[Back]).0);
}

#[test]
fn paintball_turns_as_fast_as_its_stick_is_pushed_and_fires_on_a_trigger() {
    let me = |lean: f32| {
        let session = played::<PaintballView>("clearing", |window| {
            hold(window, RightStickLeft, lean, 4);
            hold(window, RightTrigger, 1.0, 2);
        });
        session.state().player(Seat(0)).unwrap().clone()
    };
    // Past the dead zone of 0.15, these are none, half and all of the travel.
    let [still, half, full] = [0.1, 0.575, 1.0].map(me);
    let turn_rad =
        |other: &nightjar_paintball_rules::Player| still.avatar.aim.turn_to(other.avatar.aim).0;
    // Four frames of a tenth of a second at 3.2 rad/s, and a quarter of that.
    assert!((turn_rad(&full) - 1.28).abs() < 0.01, "{}", turn_rad(&full));
    assert!((turn_rad(&half) - 0.32).abs() < 0.01, "{}", turn_rad(&half));
    assert!(still.score.shots > 0);
}

#[test]
fn a_replay_is_paused_again_after_a_skip_and_then_saved_and_left() {
    let mut launch = Launch::default();
    launch.replay = Some(frozen("defense"));
    let mut window = Window::launch::<DefenseView>(Scratch::shipped(), launch);
    window.wait_for("score 11");
    // Paused, and back at the start.
    push(&mut window, &[A, DPadLeft]);
    push(&mut window, &[DPadRight, LeftStickRight, DPadRight, LeftStickLeft]);
    window.0.run_steps(20);
    assert!(window.shows("0:10 / 7:02") && window.shows("Y: save"));
    push(&mut window, &[A]);
    window.wait_for("0:11 / 7:02");
    push(&mut window, &[Y]);
    window.wait_for("Send this file");
    push(&mut window, &[B]);
    assert!(!window.shows("/ 7:02"));
}
