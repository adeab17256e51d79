//! Painting materials on the ground.

use egui::{Key, Modifiers};
use nightjar_core::{BinaryFile, DataFile, Session};
use nightjar_paintball::Scenery;
use nightjar_paintball_rules::{Paintball, data::GroundPaint};
use nightjar_render::Scene;
use nightjar_scene::{GroundPattern, WeightMap, Weights};
use nightjar_testkit::Scratch;

use super::{Arena, MAP, NAME, NONE, open, yard};
use crate::{program::run, rig::Rig};

const PAINT: &str = "assets/paintball/maps/paint/clearing.png";

fn painting(scratch: &Scratch) -> Rig {
    let mut rig = open(scratch);
    rig.press(Key::Y);
    rig
}

/// The running game's weights at an x and z.
fn weights(rig: &Rig, at: [f32; 2]) -> Weights {
    rig.world().ground_paint.as_ref().map_or(WeightMap::BARE, |paint| {
        let [x, z] = [0, 1].map(|axis| (at[axis] / 32.0 + 0.5) * (paint.size()[axis] - 1) as f32);
        paint.sample(x, z)
    })
}

fn stroke(rig: &mut Rig, from: [f32; 2], to: [f32; 2], modifiers: Modifiers) {
    rig.grab(rig.ground(from), rig.ground(to), modifiers);
    rig.release(rig.ground(to));
}

#[test]
fn strokes_lay_materials_over_each_other_shift_erases_and_all_undoes_to_the_original_bytes() {
    let scratch = yard(|_| {});
    let mut rig = painting(&scratch);
    let files = rig.documents().files().clone();
    stroke(&mut rig, [0.0, 0.0], [3.0, 0.0], Modifiers::SHIFT);
    assert_eq!(rig.documents().undo_name(), None, "there is nothing to erase");

    stroke(&mut rig, [-12.0, 5.0], [12.0, 5.0], NONE);
    assert!((-12..=12).all(|x| weights(&rig, [x as f32, 5.0]) == [255, 0, 0, 0]));
    assert_eq!([weights(&rig, [0.0, 8.0]), weights(&rig, [5.0, -5.0])], [WeightMap::BARE; 2]);
    rig.click("Ice material");
    stroke(&mut rig, [8.0, -5.0], [8.0, 9.0], NONE);
    assert_eq!(rig.documents().undo_name(), Some("Paint ice"));
    rig.press(Key::Num2);
    rig.enter("Opacity value", "40");
    rig.brush([0.0, 5.0], 30);
    rig.enter("Opacity value", "100");
    stroke(&mut rig, [-8.0, 2.0], [-8.0, 8.0], Modifiers::SHIFT);
    let painted = [8.0, 0.0, -8.0].map(|x| weights(&rig, [x, 5.0]));
    assert_eq!(painted, [[0, 0, 0, 255], [153, 102, 0, 0], WeightMap::BARE]);
    let written = GroundPaint::decode(rig.documents().files().get(PAINT).unwrap()).unwrap();
    assert_eq!(Some(&written), rig.world().ground_paint.as_deref());

    (0..4).for_each(|_| rig.ctrl(Key::Z));
    assert!(*rig.documents().files() == files && rig.world().ground_paint.is_none());
}

#[test]
fn a_stroke_shares_what_it_leaves_alone_and_escape_takes_it_back() {
    let scratch = yard(|_| {});
    let mut rig = painting(&scratch);
    rig.brush([-8.0, 5.0], 2);
    let (files, before) = (rig.documents().files().clone(), rig.world().ground_paint.clone());
    let at = rig.ground([6.0, -6.0]);
    rig.grab(at, at, NONE);
    let during = rig.world().ground_paint.clone().unwrap();
    assert_eq!(weights(&rig, [6.0, -6.0])[0], 255);
    assert!(during.weight(before.as_deref()) < during.weight(None) / 6);
    rig.press(Key::Escape);
    rig.point(rig.ground([2.0, -6.0]));
    rig.release(at);
    assert!(*rig.documents().files() == files && rig.world().ground_paint == before);
}

#[test]
fn a_material_is_edited_in_the_inspector_and_reaches_the_scene() {
    let scratch = yard(|_| {});
    let mut rig = painting(&scratch);
    rig.press(Key::Num3);
    rig.brush([0.0, 0.0], 2);
    assert!(!rig.text(MAP).contains("materials"));
    rig.click("Edit the material");
    rig.ui.run_steps(40);
    rig.enter("terrain.materials[2].name", "moss");
    rig.menu("terrain.materials[2].look", "Snow");
    assert!(rig.shows("Moss material") && rig.text(MAP).contains("name = \"moss\""));
    let mut scene = Scene::default();
    Scenery::default().update(&mut scene, rig.world(), &rig.editing());
    assert_eq!(scene.terrain_paint.unwrap().materials[2].look, GroundPattern::Snow);
}

#[test]
fn a_coarse_image_is_refined_by_a_stroke_and_an_unreadable_one_is_left_alone() {
    let scratch = yard(|_| {});
    scratch.write(PAINT, WeightMap::from_fn([1, 1], |_, _| [0, 0, 255, 0]).encode());
    let mut rig = painting(&scratch);
    rig.brush([0.0, 0.0], 2);
    assert_eq!([0.0, 4.0].map(|x| weights(&rig, [x, 0.0])), [[255, 0, 0, 0], [0, 0, 255, 0]]);
    rig.ctrl(Key::Z);
    scratch.write(PAINT, "half a file");
    rig.until("the broken image", |rig| !rig.documents().parsed().parses(PAINT));
    rig.brush([0.0, 0.0], 2);
    assert!(rig.text(PAINT) == "half a file" && rig.shows("clearing.png cannot be read"));
}

#[test]
fn a_run_carries_the_paint_and_the_rules_of_its_map() {
    let (scratch, paint) =
        (yard(|_| {}), WeightMap::from_fn([9, 5], |x, z| [0, x as u8, 0, z as u8]));
    scratch.write(PAINT, paint.encode());
    scratch.write(MAP, scratch.read(MAP) + "[rules]\ntick_rate_hz = 20\n");
    assert_eq!(run(&scratch, "sim paintball --seconds 2 --record ../a.run").0, 0);
    let replay = crate::runs::open::<Paintball>(&scratch.home().join("a.run"));
    let session = Session::at_end_of(&replay.recording);
    assert_eq!((session.tick(), &session.world().ground_paint.as_ref().unwrap().0), (40, &paint));
}

#[test]
fn paint_is_saved_exported_and_goes_with_its_map() {
    let scratch = yard(|_| {});
    let mut rig = painting(&scratch);
    rig.brush([0.0, 0.0], 2);
    let bytes = rig.documents().files().get(PAINT).unwrap().to_vec();
    rig.menu("File", "Duplicate map…");
    rig.enter("Name", "copy");
    rig.menu("File", "Rename map…");
    rig.enter("Name", "other");
    rig.ctrl(Key::S);
    assert_eq!(run(&scratch, "export paintball ../gift").0, 0);
    for folder in [scratch.root(), scratch.home().join("gift")] {
        let read = |name| std::fs::read(folder.join(GroundPaint::path(name))).ok();
        assert_eq!(
            [NAME, "other", "copy"].map(read),
            [Some(bytes.clone()), Some(bytes.clone()), None]
        );
    }
    rig.menu("File", "Delete map");
    assert!(rig.documents().files().get(&GroundPaint::path("other")).is_none());
}
