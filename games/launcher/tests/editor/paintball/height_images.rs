//! Importing and exporting height images, through their dialogs.

use egui::Key;
use image::{DynamicImage, GrayImage, ImageBuffer, Luma};
use nightjar_paintball_rules::data::Sculpt;
use nightjar_scene::Heightmap;
use nightjar_testkit::Scratch;

use super::{Arena, NAME, open, yard};
use crate::rig::Rig;

/// A 2 by 2 PNG with a palette: white at the top right, mid grey at the bottom left, and black.
const PALETTE_PNG: &[u8] = include_bytes!("palette.png");

fn sculpting(scratch: &Scratch) -> Rig {
    let mut rig = open(scratch);
    rig.press(Key::B);
    rig
}

fn preview(rig: &mut Rig, name: &str) {
    rig.click("Import…");
    rig.enter("Name", name);
}

/// White in the top right quarter, mid grey in the bottom left, and black elsewhere.
fn quarters(width: u32, height: u32) -> DynamicImage {
    let value = |x, y| match (2 * x >= width, 2 * y >= height) {
        (true, false) => 255,
        (false, true) => 128,
        _ => 0,
    };
    GrayImage::from_fn(width, height, |x, y| Luma([value(x, y)])).into()
}

/// The heights at the top view's top left, top right, bottom left and bottom right corners.
fn corners_m(rig: &Rig) -> [f32; 4] {
    let corners = [[-16.0, -16.0], [16.0, -16.0], [-16.0, 16.0], [16.0, 16.0]];
    corners.map(|at| (rig.height_m(at) * 10.0).round() / 10.0)
}

#[test]
fn a_16_bit_ramp_is_exported_as_the_same_256_values() {
    let scratch = yard(|_| {});
    let ramp = ImageBuffer::from_fn(256, 3, |x, _| Luma([30_000 + x as u16]));
    ramp.save(scratch.root().join("ramp.png")).unwrap();
    let mut rig = sculpting(&scratch);
    preview(&mut rig, "ramp.png");
    assert!(rig.shows("256 × 3 pixels, 16 bits") && rig.shows("Preview of the heights"));
    rig.click("Import");
    assert_eq!(rig.height_m([-16.0, 0.0]), Heightmap::height_of(30_000));
    rig.click("Export…");
    rig.enter("Name", "out.png");
    assert!(image::open(scratch.root().join("out.png")).unwrap().as_luma16() == Some(&ramp));
}

#[test]
fn images_of_any_format_and_size_are_imported_the_right_way_round() {
    let scratch = yard(|_| {});
    let images: [(_, DynamicImage); 7] = [
        ("grey.png", quarters(64, 64)),
        ("rgb.png", quarters(64, 64).into_rgb8().into()),
        ("rgba.png", quarters(64, 64).into_rgba8().into()),
        ("large.png", quarters(800, 600)),
        ("narrow.png", quarters(65, 33)),
        ("wider than a layer.png", quarters(4000, 2)),
        ("photo.jpg", quarters(64, 64).into_rgb8().into()),
    ];
    images.iter().for_each(|(name, image)| image.save(scratch.root().join(name)).unwrap());
    scratch.write("palette.png", PALETTE_PNG);
    let mut rig = sculpting(&scratch);
    for name in images.map(|(name, _)| name).into_iter().chain(["palette.png"]) {
        preview(&mut rig, name);
        rig.click("Import");
        assert_eq!(corners_m(&rig), [0.0, 6.0, 3.0, 0.0], "{name}");
        rig.ctrl(Key::Z);
        assert_eq!(corners_m(&rig), [0.0; 4]);
    }
}

#[test]
fn one_pixel_or_all_black_gives_level_ground_even_when_stretched() {
    let scratch = yard(|_| {});
    GrayImage::from_pixel(1, 1, Luma([255])).save(scratch.root().join("dot.png")).unwrap();
    GrayImage::new(40, 40).save(scratch.root().join("black.png")).unwrap();
    let mut rig = sculpting(&scratch);
    preview(&mut rig, "dot.png");
    rig.click("Import");
    assert_eq!(corners_m(&rig), [6.0; 4]);
    preview(&mut rig, "black.png");
    rig.click("Stretch the contrast");
    rig.enter("Black is", "-2");
    assert!(rig.shows("Heights from -2.00 m to -2.00 m"));
    assert_eq!(corners_m(&rig), [6.0; 4], "a preview changes nothing");
    rig.click("Import");
    assert_eq!(corners_m(&rig), [-2.0; 4]);
}

#[test]
fn a_file_that_is_no_image_or_too_large_is_refused_by_name() {
    let scratch = yard(|_| {});
    scratch.write("cut.png", &PALETTE_PNG[..PALETTE_PNG.len() / 2]);
    GrayImage::new(5000, 1).save(scratch.root().join("vast.png")).unwrap();
    let mut rig = sculpting(&scratch);
    preview(&mut rig, "cut.png");
    assert!(rig.shows("not a readable PNG or JPEG"));
    rig.enter("Name", "vast.png");
    assert!(rig.shows("5000 by 1; the limit is 4097"));
    rig.click("Cancel");
    assert!(rig.documents().get::<Sculpt>(NAME).is_none());
}
