//! Sprites that keep their proportions, and sheets as Aseprite exports them.

use std::io::Cursor;

use glam::{Vec2, vec2};
use image::{ImageFormat, Rgba, RgbaImage};
use nightjar_core::{Color, Files};
use nightjar_render::{Animation, Renderer, Sprite, internal::check};
use serde_json::{Value, json};

use crate::picture::{BLUE, GPU, RED, at, paint, red_area};

const PNG: &str = "assets/garden/sprites/slug.png";
const JSON: &str = "assets/garden/sprites/slug.json";
const MIDDLE: Vec2 = vec2(50.0, 30.0);
const COLORS: [Color; 4] = [RED, Color::hex(0x00ff00), BLUE, Color::WHITE];

fn files(image: &RgbaImage, data: Option<&str>) -> Files {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).expect("memory takes any bytes");
    let mut files = Files::from_iter([(PNG, png.into_inner())]);
    if let Some(data) = data {
        files.insert(JSON, data.as_bytes());
    }
    files
}

/// Four frames of 4 by 4, each of one colour, with no gap between them.
fn strip() -> RgbaImage {
    RgbaImage::from_fn(16, 4, |x, _| Rgba(COLORS[x as usize / 4].0))
}

/// The frames last 100, 200, 300 and 400 ms.
fn frame(nth: u32) -> Value {
    json!({
        "filename": "slug.aseprite",
        "frame": { "x": 4 * nth, "y": 0, "w": 4, "h": 4 },
        "rotated": false,
        "trimmed": false,
        "spriteSourceSize": { "x": 0, "y": 0, "w": 4, "h": 4 },
        "sourceSize": { "w": 4, "h": 4 },
        "duration": 100 * (nth + 1),
    })
}

fn export(tags: Value) -> Value {
    let meta = json!({ "image": "renamed.png", "size": { "w": 16, "h": 4 }, "scale": "1", "frameTags": tags });
    json!({ "frames": Vec::from_iter((0..4).map(frame)), "meta": meta })
}

fn sheet(export: &Value) -> Renderer {
    Renderer::new(&GPU, &files(&strip(), Some(&export.to_string())))
}

fn drawn(renderer: &mut Renderer, animation: Animation<'_>) -> RgbaImage {
    let sprite = Sprite::within(MIDDLE, Vec2::splat(40.0));
    paint(renderer, |canvas| canvas.animated_sprite(PNG, sprite, animation))
}

/// The number of the frame that is shown, which must be pure right up to its edges.
fn shown(renderer: &mut Renderer, animation: Animation<'_>) -> usize {
    let image = drawn(renderer, animation);
    assert_eq!([at(&image, 30, 30), at(&image, 69, 30)], [at(&image, 50, 30); 2]);
    COLORS.iter().position(|&color| color == at(&image, 50, 30)).expect("one of the frames")
}

#[test]
fn frames_last_their_own_durations_in_both_forms() {
    // Names that sort the wrong way, and that repeat, as a file name format can make them.
    let entries = ["slug 9", "slug 10", "slug", "slug"].into_iter().zip(0..);
    let entries: Vec<_> = entries.map(|(name, nth)| format!("{name:?}: {}", frame(nth))).collect();
    let hash = format!("\u{feff}{{ \"frames\": {{\r\n{}\r\n}} }}", entries.join(",\r\n"));
    for data in [hash, export(json!([])).to_string()] {
        let mut renderer = Renderer::new(&GPU, &files(&strip(), Some(&data)));
        let frames = [0.0, 0.09, 0.11, 0.29, 0.31, 0.59, 0.61, 0.99, 1.01, 1000.35, -0.01]
            .map(|time_s| shown(&mut renderer, Animation::looping("walk", time_s)));
        assert_eq!(frames, [0, 0, 1, 1, 2, 2, 3, 3, 0, 2, 3]);
        assert_eq!(renderer.problems(), []);
    }
}

#[test]
fn a_tag_plays_its_frames_in_its_direction() {
    let cases = [
        ("forward", [0, 1, 1, 2, 2, 2, 0, 1, 1]),
        ("reverse", [2, 2, 2, 1, 1, 0, 2, 2, 2]),
        ("pingpong", [0, 1, 1, 2, 2, 2, 1, 1, 0]),
        ("pingpong_reverse", [2, 2, 2, 1, 1, 0, 1, 1, 2]),
    ];
    let tags =
        cases.map(|(name, _)| json!({ "name": name, "from": 0, "to": 2, "direction": name }));
    let mut renderer = sheet(&export(json!(tags)));
    for (tag, frames) in cases.into_iter().chain([("REVERSE", cases[1].1), ("no such", cases[0].1)])
    {
        let tenth =
            |nth: usize| shown(&mut renderer, Animation::looping(tag, nth as f64 / 10.0 + 0.05));
        assert_eq!(std::array::from_fn(tenth), frames, "{tag}");
    }
}

#[test]
fn an_interruption_plays_as_often_as_its_tag_says() {
    let mut renderer = sheet(&export(json!([
        { "name": "idle", "from": 3, "to": 3, "direction": "forward" },
        { "name": "once", "from": 0, "to": 1, "direction": "forward" },
        { "name": "twice", "from": 0, "to": 1, "direction": "forward", "repeat": "2" },
        { "name": "bounce", "from": 0, "to": 2, "direction": "pingpong" },
        { "name": "thrice", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3" },
    ])));
    let mut after = |tag, since_s| {
        shown(&mut renderer, Animation::looping("idle", 7.0).interrupted_by(tag, since_s))
    };
    // There and back is 0.1 + 0.2 + 0.3 + 0.2 + 0.1 s, and there again 0.2 + 0.3 s more.
    for (tag, length_s, last) in
        [("once", 0.3, 1), ("twice", 0.6, 1), ("bounce", 0.9, 0), ("thrice", 1.4, 2)]
    {
        let frames = [0.0, length_s - 0.01, length_s + 0.01].map(|since_s| after(tag, since_s));
        assert_eq!(frames, [0, last, 3], "{tag}");
    }
    assert_eq!(after("no such", 0.0), 3);
}

#[test]
fn a_trimmed_or_padded_frame_is_drawn_where_it_was() {
    for padding in [0, 1] {
        let mut trimmed = frame(0);
        trimmed["frame"] = json!({ "x": 3 - padding, "y": 2 - padding, "w": 1 + 2 * padding, "h": 2 + 2 * padding });
        trimmed["spriteSourceSize"] = json!({ "x": 3, "y": 0, "w": 1, "h": 2 });
        let is_red = |x, y| x == 3 && (2..4).contains(&y);
        let image =
            RgbaImage::from_fn(8, 6, |x, y| Rgba(if is_red(x, y) { RED.0 } else { [0; 4] }));
        let data = json!({ "frames": [trimmed] }).to_string();
        let image =
            drawn(&mut Renderer::new(&GPU, &files(&image, Some(&data))), Animation::default());
        assert_eq!([at(&image, 62, 12), at(&image, 68, 28)], [RED; 2]);
        assert!((red_area(&image) - 200.0).abs() < 4.0);
    }
}

#[test]
fn a_sprite_keeps_its_proportions_within_or_over_a_size() {
    let mut renderer = Renderer::new(&GPU, &files(&RgbaImage::from_pixel(8, 4, Rgba(RED.0)), None));
    let size = vec2(-20.0, 20.0);
    let areas = [Sprite::new, Sprite::within, Sprite::covering].map(|place| {
        red_area(&paint(&mut renderer, |canvas| canvas.sprite(PNG, place(MIDDLE, size))))
    });
    assert_eq!(areas, [400.0, 200.0, 800.0]);
}

#[test]
fn small_pixel_art_stays_crisp() {
    let stripes = RgbaImage::from_fn(4, 4, |x, _| Rgba([RED, BLUE][x as usize % 2].0));
    let image = drawn(&mut Renderer::new(&GPU, &files(&stripes, None)), Animation::default());
    assert_eq!(
        [31, 38, 41, 48, 51, 68].map(|x| at(&image, x, 30)),
        [RED, RED, BLUE, BLUE, RED, BLUE]
    );
}

#[test]
fn a_faulty_sheet_is_one_warning_until_its_json_is_fixed() {
    let good = export(json!([]));
    let with = |pointer: &str, value: Value| {
        let mut export = good.clone();
        *export.pointer_mut(pointer).unwrap() = value;
        export.to_string()
    };
    let huge = json!({ "w": 4096, "h": 4096 });
    let faults = [
        (good.to_string()[..90].to_owned(), "not Aseprite's JSON Data"),
        (with("/frames", json!([])), "1 to 512 frames"),
        (with("/frames", json!(vec![frame(0); 513])), "1 to 512 frames"),
        (with("/meta/size/w", json!(20)), "20 by 4 pixels, but the PNG has 16 by 4"),
        (with("/frames/3/frame/x", json!(13)), "frame 4 lies outside"),
        (with("/frames/0/frame/y", json!(-1)), "frame 1 lies outside"),
        (with("/frames/1/rotated", json!(true)), "frame 2 is rotated"),
        (with("/frames/1/sourceSize/w", json!(0)), "frame 2 must be 1 to 4096"),
        (with("/frames/1/sourceSize", huge), "canvas smaller"),
        (with("/meta/frameTags", json!([{ "name": "run", "from": 2, "to": 4 }])), "tag \"run\""),
    ];
    let mut renderer = sheet(&good);
    let second_frame = Animation::looping("", 0.15);
    for (data, cause) in faults {
        let faulty = files(&strip(), Some(&data));
        renderer.reload(&faulty);
        drawn(&mut renderer, second_frame);
        let problems = renderer.problems();
        assert!(
            matches!(&*problems, [only] if !only.is_error() && only.file == JSON && only.message.contains(cause)),
            "{cause}: {problems:?}"
        );
        assert_eq!(check(&faulty), problems);
        renderer.reload(&files(&strip(), Some(&good.to_string())));
        assert_eq!((renderer.problems(), shown(&mut renderer, second_frame)), (vec![], 1));
    }
}

#[test]
fn a_hosts_sprite_replaces_the_projects_own_sheet_while_its_game_lasts() {
    let mut renderer = sheet(&export(json!([])));
    renderer.set_host_files(&files(&RgbaImage::from_pixel(3, 3, Rgba(BLUE.0)), None));
    assert_eq!((shown(&mut renderer, Animation::default()), renderer.problems()), (2, vec![]));
    renderer.set_host_files(&Files::default());
    assert_eq!(shown(&mut renderer, Animation::default()), 0);
}

#[test]
fn another_tools_json_leaves_the_picture_whole() {
    let red = RgbaImage::from_pixel(3, 3, Rgba(RED.0));
    let mut renderer = Renderer::new(&GPU, &files(&red, Some("\u{feff}{ \"pivot\": [1, 2] }\r\n")));
    assert_eq!(shown(&mut renderer, Animation::default()), 0);
    let problems = renderer.problems();
    assert!(matches!(&*problems, [only] if only.file == JSON && !only.is_error()), "{problems:?}");
}
