//! Shaders and sprites that change, break and go missing.

use std::io::Cursor;

use glam::vec2;
use image::{ImageFormat, Rgba, RgbaImage};
use nightjar_core::{Color, Files, Problem};
use nightjar_render::{Renderer, Sprite, internal::check};

use crate::picture::{BLUE, GPU, RED, at, paint, renderer};

const CANVAS: &str = "shaders/canvas.wgsl";
const SHAPE_RESULT: &str = "return vec4f(shape.color.rgb * (cover + halo), shape.color.a * cover);";
const SHIP: &str = "assets/내 게임/sprites/ship.png";

/// A project with the built-in shader at `path`, edited. Also the line of the edit.
pub(crate) fn edited(path: &str, old: &str, new: &str) -> (Files, usize) {
    let text = std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR")))
        .expect("the shader");
    let line = text.lines().position(|line| line.contains(old)).expect("the text to replace") + 1;
    (Files::from_iter([(path, text.replacen(old, new, 1).into_bytes())]), line)
}

pub(crate) fn places(problems: &[Problem]) -> Vec<(&str, usize)> {
    problems
        .iter()
        .map(|problem| (&*problem.file, problem.location.as_ref().map_or(0, |at| at.line)))
        .collect()
}

fn circle_color(renderer: &mut Renderer) -> Color {
    at(&paint(renderer, |canvas| canvas.circle(vec2(50.0, 30.0), 9.0, RED)), 50, 30)
}

fn blue_shapes() -> Files {
    edited(CANVAS, SHAPE_RESULT, "return vec4f(0.0, 0.0, 1.0, 1.0);").0
}

#[test]
fn every_built_in_shader_is_valid() {
    assert_eq!(check(&Files::default()), []);
}

#[test]
fn a_projects_shader_is_used_until_it_is_deleted() {
    let mut renderer = renderer();
    assert_eq!(circle_color(&mut renderer), RED);
    renderer.reload(&blue_shapes());
    assert_eq!(circle_color(&mut renderer), BLUE);
    renderer.reload(&Files::default());
    assert_eq!(circle_color(&mut renderer), RED);
}

#[test]
fn a_faulty_shader_leaves_the_old_one_and_names_its_line() {
    let mut renderer = Renderer::new(&GPU, &blue_shapes());
    let faults = [
        (SHAPE_RESULT, "return vec4f(1.0;"),
        (SHAPE_RESULT, "return shape.colour;"),
        (SHAPE_RESULT, "return shape.point;"),
        ("@group(0) @binding(0) var<uniform>", "@group(0) @binding(5) var<uniform>"),
        ("fn triangle_vertex(@location(0)", "fn triangle_vertex(@location(7)"),
    ];
    for (old, new) in faults {
        let (files, line) = edited(CANVAS, old, new);
        renderer.reload(&files);
        assert_eq!(
            places(&renderer.problems()),
            [(CANVAS, line)],
            "{new}: {:?}",
            renderer.problems()
        );
        assert_eq!(check(&files), renderer.problems());
        assert_eq!(circle_color(&mut renderer), BLUE);
    }
    renderer.reload(&blue_shapes());
    assert_eq!(renderer.problems(), []);
}

#[test]
fn an_emptied_or_huge_shader_is_an_error() {
    for (text, cause) in
        [(String::new(), "fn shape_vertex"), (" ".repeat(1 << 20), "at most 256 KiB")]
    {
        let problems = check(&Files::from_iter([(CANVAS, text.into_bytes())]));
        assert!(
            matches!(&*problems, [only] if only.is_error() && only.message.contains(cause)),
            "{problems:?}"
        );
    }
}

#[test]
fn a_shader_that_no_longer_fits_its_pipeline_is_refused() {
    let old = "fn shape_fragment(shape: Shape)";
    let (files, line) =
        edited(CANVAS, old, "fn shape_fragment(shape: Shape, @location(9) extra: f32)");
    let mut running = Renderer::new(&GPU, &blue_shapes());
    circle_color(&mut running);
    running.reload(&files);
    for (mut renderer, color) in [(running, BLUE), (Renderer::new(&GPU, &files), RED)] {
        assert_eq!(circle_color(&mut renderer), color);
        assert_eq!(places(&renderer.problems()), [(CANVAS, line)]);
    }
}

fn with_ship(image: &RgbaImage) -> Files {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).expect("a PNG");
    Files::from_iter([(SHIP, png.into_inner())])
}

fn plain(Color(color): Color) -> Files {
    with_ship(&RgbaImage::from_pixel(5, 3, Rgba(color)))
}

fn ship(renderer: &mut Renderer, change: impl Fn(Sprite) -> Sprite) -> RgbaImage {
    paint(renderer, |canvas| {
        (0..2).for_each(|_| {
            canvas.sprite(SHIP, change(Sprite::new(vec2(50.0, 30.0), vec2(40.0, 40.0))))
        });
    })
}

#[test]
fn a_sprite_is_drawn_upright_and_can_be_turned_and_tinted() {
    let red_on_top =
        RgbaImage::from_fn(16, 16, |_, y| Rgba(if y < 8 { RED.0 } else { Color::WHITE.0 }));
    let mut renderer = Renderer::new(&GPU, &with_ship(&red_on_top));
    let upright = ship(&mut renderer, |sprite| sprite);
    assert_eq!([at(&upright, 50, 15), at(&upright, 50, 45)], [RED, Color::WHITE]);
    assert_eq!(renderer.take_draw_calls(), 1);
    let turned = ship(&mut renderer, |sprite| {
        sprite.rotated(std::f32::consts::FRAC_PI_2).tinted(Color::hex(0xff00ff))
    });
    assert_eq!([at(&turned, 65, 30), at(&turned, 35, 30)], [RED, Color::hex(0xff00ff)]);
}

#[test]
fn a_sprite_with_hard_pixels_has_no_blur_between_them() {
    let two_pixels = RgbaImage::from_fn(2, 1, |x, _| Rgba([RED, BLUE][x as usize].0));
    let mut renderer = Renderer::new(&GPU, &with_ship(&two_pixels));
    let middle = |image: RgbaImage| [at(&image, 48, 30), at(&image, 51, 30)];
    assert_eq!(middle(ship(&mut renderer, Sprite::hard_pixels)), [RED, BLUE]);
    assert!(!middle(ship(&mut renderer, |sprite| sprite)).contains(&RED));
}

#[test]
fn a_missing_corrupt_or_huge_sprite_is_one_warning_until_it_is_fixed() {
    let cut_short = Files::from_iter([(SHIP, &plain(RED).get(SHIP).unwrap()[..40])]);
    let faults = [
        (Files::default(), "missing"),
        (cut_short, "not a whole"),
        (with_ship(&RgbaImage::new(5000, 1)), "4096"),
    ];
    let mut renderer = renderer();
    for (files, cause) in faults {
        renderer.reload(&files);
        assert_ne!(
            at(&ship(&mut renderer, |sprite| sprite), 45, 25),
            Color::BLACK,
            "a placeholder"
        );
        let problems = renderer.problems();
        assert!(
            matches!(&*problems, [only] if !only.is_error() && only.file == SHIP && only.message.contains(cause))
        );
        assert!(files.get(SHIP).is_none() || check(&files) == problems);
        renderer.reload(&plain(BLUE));
        assert_eq!(renderer.problems(), []);
        assert_eq!(at(&ship(&mut renderer, |sprite| sprite), 45, 25), BLUE);
    }
}
