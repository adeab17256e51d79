//! Crash, rewind, and change a value until the same flight docks.

use egui::{Event, Key, Modifiers};
use nightjar_testkit::Scratch;

use super::{FIRST, RULES, land, open, session, steady};
use crate::rig::Rig;

/// Plays a flight that brakes too early, to its crash.
fn crash(scratch: &Scratch) -> Rig {
    scratch.replace(FIRST, "[1024, 400]", "[1000, 1100]");
    scratch.replace(RULES, "ready_ticks = 100", "ready_ticks = 0");
    let mut rig = open(scratch);
    rig.key(Modifiers::NONE, Key::F5);
    for pressed in [true, false] {
        let (key, modifiers) = (Key::ArrowUp, Modifiers::NONE);
        rig.ui.event(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        rig.ui.run_steps(4);
    }
    land(&mut rig);
    assert!(session(&rig).state().head.fuel < 600);
    rig
}

#[test]
fn the_ghost_of_a_crash_docks_under_less_gravity_and_the_record_stays() {
    let scratch = steady();
    let mut rig = crash(&scratch);
    rig.click("Go back a second");
    rig.until("the ghost", |rig| rig.shows("As played: crashed, too fast"));
    assert!(!rig.shows("Now:") && rig.shows("too fast (fall ") && rig.shows(", limit 4.2)"));
    let recorded = session(&rig).recorded();
    rig.click("rules.toml");
    rig.enter("gravity", "0.02");
    rig.until("a docking", |rig| rig.shows("Now: docked, 1"));
    assert!(rig.shows("As played: crashed, too fast"));
    assert_eq!(session(&rig).recorded(), recorded);

    rig.click("Ghost");
    assert!(!rig.shows("As played"));
}

#[test]
fn a_ghost_that_never_lands_stops_ten_seconds_past_the_recording() {
    let scratch = steady();
    let mut rig = crash(&scratch);
    rig.click("Go to the start");
    rig.click("rules.toml");
    rig.enter("gravity", "0");
    rig.until("the ghost", |rig| rig.shows("Now: no ending yet"));
}

#[test]
fn the_ghost_says_to_rewind_further_while_the_lamp_is_already_red() {
    let scratch = steady();
    scratch.replace(RULES, "ready_ticks = 100", "ready_ticks = 0");
    let mut rig = open(&scratch);
    rig.key(Modifiers::NONE, Key::F5);
    land(&mut rig);
    rig.click("Go back a second");
    rig.until("the hint", |rig| rig.shows("Already too fast at the playhead: rewind further"));
    rig.click("Go to the start");
    rig.until("no hint", |rig| rig.shows("As played") && !rig.shows("rewind further"));
}
