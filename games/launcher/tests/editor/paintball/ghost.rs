//! The ghost of a jump and of a shot.

use egui::{Color32, Event, Key, PointerButton, Shape};
use nightjar_app::theme;
use nightjar_paintball::tools::PaintballTools;

use super::{Arena, NONE, open, yard};
use crate::rig::Rig;

/// Plays a second against frozen bots, in which `act` is done, and goes back to its start.
fn rewound(act: impl FnOnce(&mut Rig)) -> (Rig, nightjar_testkit::Scratch) {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click("Freeze the bots");
    rig.press(Key::F5);
    rig.ui.run_steps(20);
    act(&mut rig);
    rig.ui.run_steps(60);
    rig.press(Key::F2);
    rig.click("Go to the start");
    rig.until("the ghost", |rig| rig.shows("As played"));
    assert!(!rig.shows("Now:"));
    rig.click("rules.toml");
    (rig, scratch)
}

/// The top and the bottom, on screen, of the lines that are painted in `color`.
fn span(rig: &Rig, is_wanted: impl Fn(Color32) -> bool) -> (f32, f32) {
    let lines = rig.ui.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Path(path) if !path.closed && path.points.len() > 4 => Some(path),
        _ => None,
    });
    let wanted = lines.filter(|path| matches!(path.stroke.color, egui::epaint::ColorMode::Solid(color) if is_wanted(color)));
    let heights = wanted.flat_map(|path| &path.points).map(|point| point.y);
    heights.fold((f32::MAX, f32::MIN), |(top, bottom), y| (top.min(y), bottom.max(y)))
}

const AS_PLAYED: Color32 = Color32::from_rgb(0xc8, 0xce, 0xdc);

#[test]
fn the_ghost_of_a_jump_goes_higher_under_less_gravity() {
    let (mut rig, _scratch) = rewound(|rig| rig.press(Key::Space));
    rig.enter("movement.gravity_m_per_s2", "6");
    rig.until("the new arc", |rig| rig.shows("Now:"));
    let (old, new) =
        (span(&rig, |color| color == AS_PLAYED), span(&rig, |color| color == theme::ACCENT));
    assert!(old.1 - old.0 > 3.0, "the jump as played: {old:?}");
    assert!(new.1 - new.0 > 2.0 * (old.1 - old.0), "{old:?} became {new:?}");
    assert_eq!(rig.game::<PaintballTools>().1.session().unwrap().tick(), 0);
}

#[test]
fn the_ghost_of_a_shot_follows_the_ball() {
    let (mut rig, _scratch) = rewound(|rig| {
        let pos = rig.widget("Viewport").rect().center();
        rig.point(pos);
        for pressed in [true, false] {
            rig.ui.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: NONE,
            });
            rig.ui.run_steps(3);
        }
    });
    assert!(rig.shows("As played: 0 of 1 hit"));
    rig.enter("marker.gravity_m_per_s2", "40");
    rig.until("the new arc", |rig| rig.shows("Now: 0 of 1 hit"));
    let (old, new) =
        (span(&rig, |color| color == AS_PLAYED), span(&rig, |color| color == theme::ERROR));
    assert!(new.0 < new.1 && new.0 > old.0 + 5.0, "it falls short: {old:?} became {new:?}");
}
