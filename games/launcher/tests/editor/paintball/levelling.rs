//! The Ramp brush, and Flatten to a given height.

use egui::{Key, Modifiers};
use nightjar_core::BinaryFile;
use nightjar_paintball_rules::data::{Layer, Sculpt};
use nightjar_scene::Heightmap;
use nightjar_testkit::Scratch;

use super::{Arena, HEIGHTS, NONE, open, yard};
use crate::rig::Rig;

/// A wavy yard whose +X side is a plateau 3 m high, with a brush of radius 2 m picked by `key`.
fn at_a_cliff(key: Key) -> (Scratch, Rig) {
    let scratch = yard(|map| {
        map.terrain.rim_m = 1.0;
        map.terrain.layers =
            vec![Layer { amplitude_m: 0.2, wavelength_m: 7.0, heading_deg: 70.0, phase_deg: 20.0 }];
    });
    let cliff = Heightmap::from_fn([65; 2], |x, _| Heightmap::value_of(f32::from(x > 32) * 3.0));
    scratch.write(HEIGHTS, Sculpt(cliff).encode());
    let mut rig = open(&scratch);
    for key in [Key::M, Key::B, key] {
        rig.press(key);
    }
    rig.enter("Radius value", "2");
    (scratch, rig)
}

#[test]
fn a_ramp_is_an_even_slope_of_the_brushs_width_and_undoes_to_the_original_bytes() {
    let (_scratch, mut rig) = at_a_cliff(Key::Num6);
    let (files, before) = (rig.documents().files().clone(), rig.world().terrain().clone());
    let (from, to) = (glam::vec2(-6.0, -3.0), glam::vec2(6.0, 2.0));
    // The pointer wanders first, which must leave no trace.
    rig.grab(rig.ground(from.into()), rig.ground([4.0, 10.0]), NONE);
    let end = rig.screen([to.x, before.height_m(to), to.y]);
    rig.point(end);
    rig.release(end);
    let aside = (to - from).normalize().perp();
    for share in [0.1, 0.3, 0.5, 0.7, 0.9] {
        let wanted_m = before.height_m(from) * (1.0 - share) + before.height_m(to) * share;
        for across_m in [-1.5, 0.0, 1.5] {
            let height_m = rig.height_m((from.lerp(to, share) + aside * across_m).into());
            assert!((height_m - wanted_m).abs() < 0.03, "{share} {across_m}: {height_m}");
        }
        let beside = from.lerp(to, share) + aside * 4.0;
        assert_eq!(rig.height_m(beside.into()), before.height_m(beside));
    }
    assert!(rig.shows(" m in 13.0 m: "));
    assert_eq!(rig.documents().undo_name(), Some("Ramp the ground"));
    rig.ctrl(Key::Z);
    assert_eq!(*rig.documents().files(), files);
}

#[test]
fn a_ramp_that_is_only_a_click_or_is_cancelled_changes_nothing() {
    let (_scratch, mut rig) = at_a_cliff(Key::Num6);
    let before = rig.world().terrain().clone();
    rig.brush([0.0, 0.0], 5);
    let end = rig.ground([6.0, 0.0]);
    rig.grab(rig.ground([-6.0, 0.0]), end, NONE);
    assert!(rig.height_m([-1.0, 0.0]) > 1.0);
    rig.press(Key::Escape);
    rig.point(rig.ground([6.0, 3.0]));
    rig.release(end);
    assert!(rig.world().terrain().heights_m() == before.heights_m());
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn flatten_levels_to_a_typed_height_and_undoes_to_the_original_bytes() {
    let (_scratch, mut rig) = at_a_cliff(Key::Num4);
    let files = rig.documents().files().clone();
    rig.enter("Strength value", "2*50");
    for (typed, wanted_m) in [("0", 0.0), ("2*1.5+1.25", 4.25)] {
        rig.enter("Height value", typed);
        rig.brush([8.0, 6.0], 50);
        assert!((rig.height_m([8.5, 6.0]) - wanted_m).abs() < 0.005, "{typed}");
        rig.ctrl(Key::Z);
        assert_eq!(*rig.documents().files(), files);
    }
    rig.enter("Height value", "1,5");
    assert!(rig.shows("with no comma"));
    assert_eq!(rig.widget("Height value").value().unwrap(), "4.25 m");
}

#[test]
fn a_height_is_picked_by_pointing_which_shapes_nothing() {
    let (_scratch, mut rig) = at_a_cliff(Key::Num4);
    rig.enter("Strength value", "100");
    for (from, modifiers) in [([8.0, 6.0], NONE), ([-8.0, -7.0], Modifiers::SHIFT)] {
        if modifiers == NONE {
            rig.click("Pick a height");
        }
        rig.click_at(rig.ground(from), modifiers);
        assert_eq!(rig.documents().undo_name(), None);
        rig.brush([-8.0, 6.0], 50);
        assert!((rig.height_m([-8.0, 6.0]) - rig.height_m(from)).abs() < 0.015);
        rig.ctrl(Key::Z);
    }
}

#[test]
fn a_stroke_that_begins_outside_the_ground_starts_where_it_meets_it() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.press(Key::M);
    rig.press(Key::B);
    rig.drag(rig.screen([-17.0, 0.0, -6.0]), rig.screen([0.0, 0.0, -6.0]));
    assert!(rig.height_m([-10.0, -6.0]) > 0.0);
}
