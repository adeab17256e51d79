//! A panic in a game's rules.

use egui::Key;
use nightjar_app::Launch;
use nightjar_core::Session;
use nightjar_editor::Mode;

use super::{kept, open};
use crate::{
    player::Window,
    toy::{self, CLIFF_M, RECKLESS_M_PER_S, RULES, RULES_TEXT, Toy, ToyTools, ToyView},
};

#[test]
fn the_editor_stops_on_the_tick_before_with_the_message_and_loses_no_edit() {
    let (_disk, mut rig) = toy::open();
    rig.click("rules.toml");
    rig.enter("speed_m_per_s", &RECKLESS_M_PER_S.to_string());
    rig.click("Play");
    rig.ui.run_steps(30);
    let stands = |rig: &crate::rig::Rig| {
        (rig.session().tick(), *rig.session().state() > CLIFF_M, rig.game::<ToyTools>().1.mode())
    };
    assert_eq!(stands(&rig), (11, true, Mode::Paused));
    rig.click("Problems");
    assert!(rig.shows("the ball fell off"));
    rig.click("Play");
    assert_eq!(stands(&rig), (11, true, Mode::Paused));

    rig.click("Timeline");
    rig.click("Go to the start");
    assert_eq!(rig.session().recorded(), 0..=11);
    assert!(rig.documents().is_unsaved(RULES));
    rig.click("Stop");
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(RULES), RULES_TEXT);
}

#[test]
fn a_games_own_window_says_so_and_keeps_the_run() {
    let (disk, _) = toy::open();
    disk.replace(RULES, "speed_m_per_s = ", &format!("speed_m_per_s = {RECKLESS_M_PER_S} # was "));
    let mut window = Window::launch::<ToyView>(disk, Launch::default());
    window.click("Play");
    window.wait_for("the ball fell off");
    let replay = open::<Toy>(&kept::<Toy>(&window.1)[0].path);
    assert!(replay.caveat().unwrap().ends_with("the tick after its last: the ball fell off."));
    let session = Session::at_end_of(&replay.recording);
    assert!(*session.state() >= CLIFF_M);
    assert_eq!(session.markers().last().unwrap().mark.label, "The rules panicked");
}
