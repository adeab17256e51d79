//! Whatever the 3D tools are made to do, undoing it all gives back the original bytes.

use std::{cell::RefCell, collections::BTreeSet};

use egui::{Key, Modifiers, Pos2};
use egui_kittest::kittest::Queryable;
use nightjar_core::Parsed;
use nightjar_paintball_rules::data::Object;
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::TestRunner};

use super::{Arena, NONE, PROPS, block, open, yard};
use crate::rig::Rig;

/// A tool's key, and the option to pick with it.
const TOOLS: &[(Key, &str)] = &[
    (Key::O, "Box shape"),
    (Key::O, "Room shape"),
    (Key::O, "Ramp shape"),
    (Key::O, "Stair shape"),
    (Key::O, "Cylinder shape"),
    (Key::O, "Cone shape"),
    (Key::O, "Planks material"),
    (Key::U, "Cut tool"),
    (Key::V, "Select tool"),
    (Key::R, "Rotate tool"),
    (Key::T, "Scale tool"),
    (Key::P, "Light prop"),
    (Key::B, "Ramp"),
    (Key::B, "Flatten"),
    (Key::B, "Flatten to a set height"),
    (Key::Y, "Paint tool"),
];
const MENUS: &[&[&str]] = &[
    &["Mirror", "Flip along Z"],
    &["Mirror", "Copy across X = 0"],
    &["Align", "Align Y top"],
    &["Distribute", "Along Z"],
    &["Repeat", "Repeat in a row"],
    &["Repeat", "Repeat round the middle"],
    &["Fixed height"],
    &["Make a prop…", "Make"],
    &["Open the prop"],
    &["Break apart"],
    &["Duplicate"],
    &["Delete"],
];

#[derive(Clone, Debug)]
enum Action {
    Drag {
        tool: (Key, &'static str),
        from: [f32; 2],
        to: [f32; 2],
        shift: bool,
        cancels: bool,
    },
    /// From the rim of the smaller rings, round the selection's handles.
    Tilt,
    Menu {
        lines: &'static [&'static str],
        selects_all: bool,
    },
    Undo,
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let place = || [-5.0_f32..5.0, -5.0_f32..5.0];
    let drag =
        (select(TOOLS), place(), place(), prop::bool::weighted(0.2), prop::bool::weighted(0.1));
    let action = prop_oneof![
        12 => drag.prop_map(|(tool, from, to, shift, cancels)| Action::Drag { tool, from, to, shift, cancels }),
        1 => Just(Action::Tilt),
        10 => (select(MENUS), any::<bool>()).prop_map(|(lines, selects_all)| Action::Menu { lines, selects_all }),
        1 => Just(Action::Undo),
    ];
    vec(action, 6..14)
}

/// Clicks a widget, if what went before has left it there.
fn try_click(rig: &mut Rig, label: &str) {
    if rig.ui.query_all_by_label(label).next().is_some() {
        rig.click(label);
    }
}

/// `screen` is where the ground was at first.
fn perform(rig: &mut Rig, action: &Action, screen: impl Fn([f32; 2]) -> Pos2, lid: Pos2) {
    match *action {
        Action::Drag { tool: (key, option), from, to, shift, cancels } => {
            rig.press(key);
            try_click(rig, option);
            let before = rig.documents().files().clone();
            rig.grab(screen(from), screen(to), if shift { Modifiers::SHIFT } else { NONE });
            if cancels {
                rig.press(Key::Escape);
            }
            rig.release(screen(to));
            assert!(!cancels || rig.documents().files().differences(&before).is_empty());
        }
        Action::Tilt => {
            rig.press(Key::R);
            rig.click_at(lid, NONE);
            let rim = screen([-4.0, 0.0]) + egui::vec2(0.0, -40.0);
            rig.drag(rim, rim + egui::vec2(30.0, 10.0));
        }
        Action::Menu { lines, selects_all } => {
            if selects_all {
                rig.ctrl(Key::A);
            }
            rig.pick_from_menu(lid, &[]);
            lines.iter().for_each(|line| try_click(rig, line));
            egui::Popup::close_all(&rig.ui.ctx);
            rig.settle();
        }
        Action::Undo => rig.ctrl(Key::Z),
    }
}

#[test]
fn any_use_of_the_tools_undoes_to_the_original_bytes() {
    let scratch = yard(|map| {
        map.objects
            .push(Object { name: Some("Gate lamp".into()), ..Object::new("lamp", [5.0, 4.0]) });
        map.blocks = vec![block([-1.0, 0.0, -4.0], [3.0, 2.0, 3.0])];
    });
    let steps = RefCell::new(BTreeSet::new());
    let property = |actions: Vec<Action>| {
        let mut rig = open(&scratch);
        let (original, lid) = (rig.documents().files().clone(), rig.lid(0));
        let view = rig.game::<nightjar_paintball::tools::PaintballTools>().0.viewport3d().view();
        let screen = |[x, z]: [f32; 2]| view.to_screen([x, 0.0, z].into()).unwrap();
        actions.iter().for_each(|action| perform(&mut rig, action, screen, lid));
        let edited = rig.documents().files().clone();
        let parsed = rig.documents().parsed();
        prop_assert!(
            Parsed::of_kinds(parsed.kinds().to_vec(), &edited).differences(parsed).is_empty()
        );

        let mut count = 0;
        while let Some(step) = rig.documents().undo_name() {
            let (step, props) = (step.to_owned(), rig.text(PROPS));
            rig.ctrl(Key::Z);
            if rig.text(PROPS) != props && !step.starts_with("Make") {
                steps.borrow_mut().insert("In a prop".to_owned());
            }
            steps.borrow_mut().insert(step);
            count += 1;
        }
        prop_assert!(rig.documents().files().differences(&original).is_empty());
        (0..count).for_each(|_| rig.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
        prop_assert!(rig.documents().files().differences(&edited).is_empty());
        // Unsaved work would be offered to the next case.
        (0..count).for_each(|_| rig.ctrl(Key::Z));
        Ok(())
    };
    TestRunner::new(seeded(40)).run(&actions(), property).unwrap();

    let steps = steps.into_inner();
    let wanted = "Build a box|Build a room|Build a ramp|Build a stair|Build a cylinder|Build a cone|In a prop|Move a face|Change material|Cut a hole|\
                  Tilt|Mirror|Align|Distribute|Repeat|Fix the height|Make the prop|Break apart|Place light|Ramp|Flatten|Paint";
    let missed: Vec<_> =
        wanted.split('|').filter(|name| !steps.iter().any(|step| step.starts_with(name))).collect();
    assert!(missed.is_empty(), "no case made the steps {missed:?}, but only {steps:?}");
}
