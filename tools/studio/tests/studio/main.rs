//! The files that the synthesiser and the painter write.

use nightjar_studio::{
    Folder,
    paint::{Picture, circle, rect},
    sheet::Tag,
    synth::{Note, Track, Wave},
};

#[test]
fn a_loop_has_its_exact_length_and_its_last_note_rings_on_into_its_start() {
    let scratch = tempfile::tempdir().unwrap();
    let track = Track::looped(1.0).with(0.9, Note::new(Wave::Sine, 440.0, 0.3).decay(0.0));
    Folder::new(scratch.path().into()).sound("loop", 0.5, track).unwrap();
    let file = hound::WavReader::open(scratch.path().join("sounds/loop.wav")).unwrap();
    let samples: Vec<i16> = file.into_samples().map(Result::unwrap).collect();
    let peak = |part: &[i16]| part.iter().map(|sample| sample.abs()).max().unwrap();
    assert_eq!((samples.len(), peak(&samples), peak(&samples[5000..19_000])), (22_050, 16_384, 0));
    assert!(peak(&samples[..100]) > 16_000);
}

#[test]
fn a_sprite_has_smooth_edges_that_keep_their_colour() {
    let (scratch, mut picture) = (tempfile::tempdir().unwrap(), Picture::new(40, 30));
    picture.fill(&circle(5.0, 0.0, 10.0), 0xff8000ff);
    Folder::new(scratch.path().into()).sprite("dot", &picture).unwrap();
    let image = image::open(scratch.path().join("sprites/dot.png")).unwrap().into_rgba8();
    assert_eq!((image[(33, 15)].0, image[(12, 15)].0[3]), ([255, 128, 0, 255], 0));
    let edge: Vec<_> = image.pixels().filter(|pixel| (1..255).contains(&pixel.0[3])).collect();
    assert!(edge.len() > 40 && edge.iter().all(|pixel| pixel.0[..3] == [255, 128, 0]));
}

#[test]
fn a_sheet_packs_trimmed_frames_in_a_row_and_says_where_each_was() {
    let frame = |x: f32, duration_ms| {
        let mut picture = Picture::new(40, 30);
        picture.fill(&rect(x, 0.0, 9.0, 5.0, 0.0), 0xff8000ff);
        (picture, duration_ms)
    };
    let tag =
        Tag { name: "walk", direction: "pingpong", frames: vec![frame(-5.0, 80), frame(8.0, 120)] };
    let scratch = tempfile::tempdir().unwrap();
    Folder::new(scratch.path().into()).sheet("slug", &[tag]).unwrap();
    let image = image::open(scratch.path().join("sprites/slug.png")).unwrap();
    let data = std::fs::read(scratch.path().join("sprites/slug.json")).unwrap();
    let data: serde_json::Value = serde_json::from_slice(&data).unwrap();
    assert_eq!((image.width(), image.height()), (20, 6));
    let second = &data["frames"]["slug 1"];
    let figures = [&second["frame"]["x"], &second["spriteSourceSize"]["x"], &second["duration"]];
    assert_eq!(figures, [10, 23, 120]);
    assert_eq!(data["meta"]["frameTags"][0]["to"], 1);
}
