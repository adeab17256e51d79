//! Loose props in the editor: rewinding them, tuning them, moving them in play, and Settle.

use egui::{Event, Key, Modifiers, PointerButton};
use glam::Vec3;
use nightjar_paintball::tools::PaintballTools;
use nightjar_paintball_rules::{
    State,
    data::{Object, Spawn},
};

use super::{Arena, MAP, NONE, PROPS, open, yard};
use crate::{program::run, rig::Rig};

fn state(rig: &Rig) -> &State {
    rig.game::<PaintballTools>().1.session().unwrap().state()
}

/// Where the foot of the loose object at `index` is now.
fn foot(rig: &Rig, index: usize) -> Vec3 {
    state(rig).loose.pose(rig.world().loose(index).unwrap()).unwrap().position
}

fn above(prop: &str, at_m: [f64; 2], above_m: f64) -> Object {
    Object { above_m: Some(above_m), ..Object::new(prop, at_m) }
}

fn select(rig: &mut Rig, point: Vec3, modifiers: Modifiers) {
    rig.click_at(rig.screen(point), modifiers);
}

#[test]
fn a_stack_that_was_shot_down_stands_again_on_the_timeline_and_a_new_mass_changes_the_same_shot() {
    let scratch = yard(|map| {
        map.objects = vec![Object::new("crate", [0.0, 9.0])];
        map.objects.extend([1.1, 2.1, 3.1].map(|above_m| above("keg", [0.0, 9.0], above_m)));
        map.spawns = vec![Spawn::new([0.0, 13.0], 0.0)];
    });
    scratch.replace("assets/paintball/rules.toml", "players = 3", "players = 1");
    let mut rig = open(&scratch);
    rig.press(Key::F5);
    rig.ui.run_steps(30);
    for pressed in [true, false] {
        let (pos, button) = (rig.widget("Viewport").rect().center(), PointerButton::Primary);
        rig.ui.event(Event::PointerButton { pos, button, pressed, modifiers: NONE });
        rig.ui.run_steps(4);
    }
    rig.ui.run_steps(200);
    rig.press(Key::F6);
    rig.press(Key::F2);
    let fallen = foot(&rig, 3);
    assert!(fallen.y < 2.3 && foot(&rig, 1).z < 8.0, "{fallen}");

    let bar = rig.widget("Playhead").rect().shrink(10.0);
    rig.drag(bar.center(), bar.left_center());
    assert!(foot(&rig, 3).abs_diff_eq(Vec3::new(0.0, 3.1, 9.0), 0.01));

    let looped_to_the_end = |rig: &mut Rig| {
        rig.click("Loop");
        let mut last = (0, Vec3::ZERO);
        for _ in 0..600 {
            rig.ui.step();
            last = if state(rig).tick > last.0 { (state(rig).tick, foot(rig, 3)) } else { last };
        }
        assert!(last.0 > 80, "{}", last.0);
        rig.click("Loop");
        rig.click("Go to the start");
        last.1
    };
    assert!(looped_to_the_end(&mut rig).y < 2.3);
    select(&mut rig, Vec3::new(0.0, 3.9, 9.0), NONE);
    rig.enter("Mass value", "800");
    assert!(rig.text(PROPS).contains("mass_kg = 800.0"));
    assert!(looped_to_the_end(&mut rig).distance(Vec3::new(0.0, 3.1, 9.0)) < 0.05);
}

#[test]
fn a_fallen_prop_is_picked_where_it_lies_and_moving_its_place_leaves_the_others_alone() {
    let scratch = yard(|map| {
        map.objects =
            vec![above("loose_crate", [-4.0, 0.0], 6.0), above("loose_crate", [4.0, 0.0], 6.0)]
    });
    let mut rig = open(&scratch);
    rig.click("Freeze the bots");
    rig.press(Key::F5);
    rig.ui.run_steps(200);
    rig.press(Key::F6);
    rig.press(Key::F2);
    let lay = [0, 1].map(|index| foot(&rig, index));
    assert!(lay[0].y < 0.01);
    select(&mut rig, lay[0] + Vec3::Y * 0.8, NONE);
    assert_eq!(rig.selected(), [0]);
    rig.press(Key::ArrowUp);
    assert_eq!([foot(&rig, 0), foot(&rig, 1)], [rig.world().placements[0].foot, lay[1]]);
}

#[test]
fn settle_keeps_where_the_selection_lands_as_one_undo_step() {
    let scratch = yard(|map| {
        map.objects[1] = above("loose_crate", [-4.0, 0.0], 3.0);
        map.objects.push(Object { tilt_deg: [80.0, 0.0], ..above("keg", [4.0, 0.0], 3.0) });
        map.objects.push(above("crate", [9.0, 0.0], 2.0));
        map.objects.push(above("loose_crate", [0.0, -8.0], 2.0));
    });
    let mut rig = open(&scratch);
    let before = rig.text(MAP);
    select(&mut rig, Vec3::new(-4.0, 3.5, 0.0), NONE);
    select(&mut rig, Vec3::new(4.0, 3.1, 0.5), Modifiers::SHIFT);
    select(&mut rig, Vec3::new(9.0, 2.6, 0.0), Modifiers::SHIFT);
    assert_eq!(rig.selected(), [1, 2, 3]);
    rig.key(Modifiers::SHIFT, Key::End);
    rig.settle();

    let objects = rig.map().objects.clone();
    let heights_m = Vec::from_iter(
        objects.iter().map(|it| (it.above_m.unwrap_or(0.0) * 100.0).round() / 100.0),
    );
    assert_eq!(heights_m, [0.0, 1.1, 0.4, 2.0, 2.0]);
    let axis = rig.world().placements[2].rotation * Vec3::Y;
    assert!(axis.y.abs() < 0.01, "the keg lies on its side: {axis}");
    assert_eq!(rig.documents().undo_name(), Some("Settle 2 objects"));

    rig.click("Freeze the bots");
    rig.press(Key::F5);
    rig.ui.run_steps(120);
    assert!([1, 2].iter().all(|&index| foot(&rig, index) == rig.world().placements[index].foot));
    rig.press(Key::F2);
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(MAP), before);

    // One that is not loose falls when none that is has been selected with it.
    rig.press(Key::F6);
    select(&mut rig, Vec3::new(9.0, 2.6, 0.0), NONE);
    rig.click("Settle");
    rig.settle();
    assert!(rig.map().objects[3].above_m.unwrap_or(0.0) < 0.01 && rig.shows("Settled 1 object"));
}

#[test]
fn settle_says_what_could_not_fall_or_fell_off_the_map() {
    let scratch = yard(|map| map.objects = vec![above("loose_crate", [19.0, 0.0], 6.0)]);
    let mut rig = open(&scratch);
    let before = rig.text(MAP);
    select(&mut rig, Vec3::new(19.0, 6.4, 0.0), NONE);
    rig.click("Settle");
    rig.settle();
    assert!(rig.shows("1 object fell off the map"));
    select(&mut rig, Vec3::new(0.0, 0.5, 13.0), NONE);
    rig.click("Settle");
    rig.settle();
    assert!(rig.shows("Nothing that is selected can fall") && rig.text(MAP) == before);
}

#[test]
fn sim_counts_the_loose_props_that_moved() {
    let scratch = yard(|map| {
        map.objects =
            vec![above("loose_crate", [0.0, -14.0], 3.0), Object::new("loose_crate", [4.0, -14.0])]
    });
    let moved = |more| {
        run(&scratch, &format!("sim paintball --seconds 2 --bots 1 --json{more}")).json()["loose_props_moved"].clone()
    };
    assert_eq!([moved(""), moved(" --rtt-ms 50")], [1, 1]);
}
