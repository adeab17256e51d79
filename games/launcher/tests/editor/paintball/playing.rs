//! Editing in the middle of a match, and the test controls.

use egui::Key;
use glam::{Vec3, Vec3Swizzles};
use nightjar_paintball::tools::PaintballTools;
use nightjar_paintball_rules::{Aids, State};

use super::{Arena, CRATE_HEIGHT_M, NONE, open, yard};
use crate::rig::Rig;

fn state(rig: &Rig) -> &State {
    rig.game::<PaintballTools>().1.session().unwrap().state()
}

fn feet(rig: &Rig) -> Vec3 {
    rig.me().avatar.body.feet
}

/// Runs frames until `holds`, which must be within ten seconds of play.
fn play_until(rig: &mut Rig, what: &str, holds: impl Fn(&Rig) -> bool) {
    for _ in 0..600 {
        rig.ui.step();
        if holds(rig) {
            return;
        }
    }
    panic!("never reached {what}: at {}", feet(rig));
}

#[test]
fn a_hill_and_a_crate_made_during_a_match_are_walked_up_and_jumped_on() {
    let scratch = yard(|map| map.spawns.iter_mut().for_each(|spawn| spawn.at_m[0] = 0.0));
    let mut rig = open(&scratch);
    rig.click("Freeze the bots");
    rig.press(Key::F5);
    rig.press(Key::F2);
    rig.press(Key::B);
    rig.brush([0.0, 2.0], 100);
    rig.press(Key::P);
    rig.click_at(rig.ground([0.0, 1.0]), NONE);
    assert!(state(&rig).tick > 50, "the match has gone on all the while");

    rig.press(Key::F2);
    rig.ui.key_down(Key::W);
    play_until(&mut rig, "the crate", |rig| feet(rig).z < 2.2);
    assert!(feet(&rig).y > 1.5, "on the hill: {}", feet(&rig));
    rig.press(Key::Space);
    play_until(&mut rig, "its lid", |rig| feet(rig).z < 1.3);
    rig.ui.key_up(Key::W);
    play_until(&mut rig, "a landing", |rig| rig.me().avatar.body.grounded);
    let lid_m = rig.height_m([0.0, 1.0]) + CRATE_HEIGHT_M as f32;
    assert!((feet(&rig).y - lid_m).abs() < 0.05, "{} on {lid_m}", feet(&rig));
}

#[test]
fn a_player_whom_new_ground_or_a_new_crate_covers_is_lifted_clear() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click("Freeze the bots");
    rig.press(Key::F7);
    rig.click("Find me");
    let at = feet(&rig).xz().to_array();
    rig.press(Key::B);
    rig.brush(at, 30);
    rig.press(Key::P);
    rig.click_at(rig.ground([at[0], at[1] - 0.9]), NONE);
    rig.press(Key::ArrowDown);
    rig.press(Key::F7);
    assert!(rig.height_m(at) > 0.4 && feet(&rig).y > rig.height_m(at) + 1.0, "{}", feet(&rig));
}

#[test]
fn play_from_here_starts_under_the_camera_and_faces_its_way() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click_at(rig.lid(0), NONE);
    rig.press(Key::F);
    let camera = rig.game::<PaintballTools>().0.viewport3d().view().camera;
    rig.click("Play from here");
    assert!(feet(&rig).distance(camera.position.with_y(0.0)) < 0.05, "{}", feet(&rig));
    assert!((rig.me().avatar.aim.yaw_rad() - camera.yaw).abs() < 0.01);
    assert!(state(&rig).tick > 0 && !rig.editing().work_light);
}

#[test]
fn the_aids_take_hold_and_outlast_a_restart() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    ["Freeze the bots", "Be invulnerable", "Let a bot play me"]
        .into_iter()
        .for_each(|aid| rig.click(aid));
    rig.press(Key::F5);
    rig.press(Key::F8);
    assert_eq!(state(&rig).aids, Aids { frozen_bots: true, invulnerable: true, autopilot: true });
    let (start, bot) = (feet(&rig), state(&rig).players[1].avatar.body.feet);
    play_until(&mut rig, "a walk with no key held", |rig| feet(rig).distance(start) > 1.0);
    assert_eq!(state(&rig).players[1].avatar.body.feet.xz(), bot.xz());
}
