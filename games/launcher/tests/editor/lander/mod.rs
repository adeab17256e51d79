//! Head Lander's tools, panels, ghost and `sim`.

mod ghost;
mod objects;
mod panels;
mod sim;
mod tools;
mod window;

use std::sync::Arc;

use egui::Pos2;
use nightjar_core::Session;
use nightjar_lander::{Lander, data::Stage, tools::LanderTools};
use nightjar_testkit::Scratch;

use crate::rig::Rig;

const RULES: &str = "assets/lander/rules.toml";
const FIRST: &str = "assets/lander/stages/01.toml";

/// A project with no wobble, whose first stage has its body just off the head's fall.
fn steady() -> Scratch {
    let scratch = Scratch::shipped();
    scratch.replace(RULES, "wobble = 0.0002", "wobble = 0");
    scratch.replace(FIRST, "x_px = 980", "x_px = 980, pinned = true");
    scratch
}

fn open(scratch: &Scratch) -> Rig {
    Rig::of::<LanderTools>(scratch)
}

fn stage(rig: &Rig, name: &str) -> Arc<Stage> {
    rig.documents().get(name).expect("the stage parses")
}

fn session(rig: &Rig) -> &Session<Lander> {
    rig.game::<LanderTools>().1.session().expect("a game")
}

/// Runs frames until the flight ends.
fn land(rig: &mut Rig) {
    let lands = |_| {
        rig.ui.step();
        session(rig).state().outcome().is_some()
    };
    assert!((0..2000).any(lands));
}

/// Where a place in the stage is on screen.
fn at(rig: &Rig, x: f64, y: f64) -> Pos2 {
    rig.game::<LanderTools>().0.plane().to_screen([x, y].into())
}
