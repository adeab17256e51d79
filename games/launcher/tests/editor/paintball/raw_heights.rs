//! Importing RAW and R16 heights.

use egui::Key;
use nightjar_paintball_rules::data::Sculpt;
use nightjar_scene::Heightmap;
use nightjar_testkit::Scratch;

use super::{Arena, NAME, open, yard};
use crate::rig::Rig;

/// Hills that are alike neither way round.
fn hills(size: [usize; 2]) -> Heightmap {
    Heightmap::from_fn(size, |x, z| {
        Heightmap::value_of(3.0 * (x as f32 * 0.11).sin() + 2.0 * (z as f32 * 0.07 + 1.0).cos())
    })
}

fn raw<const N: usize>(heights: &Heightmap, bytes: fn(u16) -> [u8; N]) -> Vec<u8> {
    let [width, height] = heights.size();
    (0..width * height).flat_map(|at| bytes(heights.get(at % width, at / width))).collect()
}

fn previewing(scratch: &Scratch, name: &str) -> Rig {
    let mut rig = open(scratch);
    rig.press(Key::B);
    rig.click("Import…");
    rig.enter("Name", name);
    rig
}

fn imported(rig: &mut Rig) -> Heightmap {
    rig.click("Import");
    rig.documents().get::<Sculpt>(NAME).unwrap().0.clone()
}

#[test]
fn the_size_and_the_byte_order_of_16_bits_are_guessed_and_every_value_is_kept() {
    let (scratch, little, big) = (yard(|_| {}), u16::to_le_bytes as fn(_) -> _, u16::to_be_bytes);
    for (name, size, order) in [
        ("a.r16", [65, 65], little),
        ("b.RAW", [65, 65], big),
        ("c.r16", [90, 33], big),
        // As many bytes as a square of 8 bits has.
        ("d.raw", [128, 64], little),
    ] {
        scratch.write(name, raw(&hills(size), order));
        let mut rig = previewing(&scratch, name);
        assert!(rig.shows("Preview of the heights"), "{name}");
        assert!(imported(&mut rig) == hills(size), "{name}");
        rig.ctrl(Key::Z);
        assert!(rig.documents().get::<Sculpt>(NAME).is_none());
    }
}

#[test]
fn eight_bits_are_recognised_and_span_a_few_metres() {
    let scratch = yard(|_| {});
    scratch
        .write("a.raw", raw(&Heightmap::from_fn([52, 52], |x, _| 5 * x as u16), |it| [it as u8]));
    let mut rig = previewing(&scratch, "a.raw");
    assert!(rig.shows("52 × 52 pixels, 8 bits"));
    rig.click("Import");
    assert_eq!([-16.0, 16.0].map(|x| rig.height_m([x, 0.0])), [0.0, 6.0]);
}

#[test]
fn the_guesses_can_be_overruled_and_a_width_that_does_not_fit_imports_nothing() {
    let (scratch, heights) = (yard(|_| {}), hills([64, 16]));
    scratch.write("a.r16", raw(&heights, u16::to_le_bytes));
    let mut rig = previewing(&scratch, "a.r16");
    assert!(rig.shows("32 × 32 pixels"));
    rig.enter("Width", "60");
    rig.click("Import");
    assert!(rig.shows("2048 bytes make no whole rows of 60 pixels"));
    assert!(rig.documents().get::<Sculpt>(NAME).is_none());
    rig.enter("Width", "64");
    rig.click("Big-endian (Mac)");
    let swapped = Heightmap::from_fn([64, 16], |x, z| heights.get(x, z).swap_bytes());
    assert!(imported(&mut rig) == swapped);
}

#[test]
fn a_file_that_is_empty_cut_short_or_too_long_is_refused_with_the_cause() {
    let scratch = yard(|_| {});
    scratch.write("empty.raw", "");
    scratch.write("cut.r16", &raw(&hills([65, 65]), u16::to_le_bytes)[1..]);
    std::fs::File::create(scratch.root().join("vast.raw")).unwrap().set_len(8 << 30).unwrap();
    let mut rig = previewing(&scratch, "empty.raw");
    assert!(rig.shows("This file is empty"));
    rig.enter("Name", "cut.r16");
    assert!(rig.shows("8449 bytes make no grid"));
    rig.enter("Name", "vast.raw");
    assert!(rig.shows("the limit is 4097 pixels a side"));
}
