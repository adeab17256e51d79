use std::f32::consts::{FRAC_PI_2, PI};

use glam::{UVec2, Vec2, vec2};
use nightjar_core::Color;
use nightjar_render::{Camera2d, Canvas, Style, Target};

use crate::picture::{BLUE, GPU, RED, at, paint, red_area, renderer};

const MIDDLE: Vec2 = vec2(50.0, 30.0);

#[test]
fn each_shape_covers_its_own_area() {
    let mut renderer = renderer();
    let mut covers = |name: &str, area: f32, draw: fn(&mut Canvas)| {
        let drawn = red_area(&paint(&mut renderer, draw));
        assert!((drawn / area - 1.0).abs() < 0.03, "{name} covers {drawn} pixels, not {area}");
    };
    covers("a circle", PI * 400.0, |canvas| canvas.circle(MIDDLE, 20.0, RED));
    covers("a ring", PI * 120.0, |canvas| canvas.ring(MIDDLE, 20.0, 3.0, RED));
    covers("an arc", PI * 44.0, |canvas| canvas.arc(MIDDLE, 20.0, 4.0, 0.0..FRAC_PI_2, RED));
    covers("a line", 200.0 + PI * 4.0, |canvas| {
        canvas.line(vec2(10.0, 10.0), vec2(50.0, 40.0), 4.0, RED)
    });
    covers("a rectangle", 600.0, |canvas| canvas.rect(vec2(10.5, 10.2), vec2(40.5, 30.2), RED));
    covers("a rounded one", 344.0 + PI * 64.0, |canvas| {
        canvas.rounded_rect(MIDDLE, vec2(20.0, 10.0), 8.0, RED)
    });
    covers("a hexagon", 1039.2, |canvas| canvas.polygon(MIDDLE, 20.0, 6, RED));
    covers("a star", 734.7, |canvas| canvas.star(MIDDLE, 25.0, 10.0, 5, RED));
    covers("an outline", 226.3, |canvas| canvas.polygon(MIDDLE, 20.0, 4, Style::outline(RED, 2.0)));
    covers("a triangle", 750.0, |canvas| {
        canvas.triangle([Vec2::ZERO, MIDDLE, vec2(50.0, 0.0)], [RED; 3])
    });
}

#[test]
fn an_edge_is_smooth() {
    let image = paint(&mut renderer(), |canvas| canvas.circle(MIDDLE, 20.0, RED));
    assert!(image.pixels().filter(|pixel| (20..235).contains(&pixel[0])).count() > 60);
    assert_eq!((at(&image, 50, 30), at(&image, 2, 2)), (RED, Color::BLACK));
}

#[test]
fn angles_run_clockwise_from_up() {
    let mut renderer = renderer();
    let image = paint(&mut renderer, |canvas| canvas.arc(MIDDLE, 20.0, 4.0, 0.0..FRAC_PI_2, RED));
    assert_eq!(
        [at(&image, 64, 15), at(&image, 35, 15), at(&image, 64, 44)],
        [RED, Color::BLACK, Color::BLACK]
    );
    let image = paint(&mut renderer, |canvas| {
        canvas.polygon(MIDDLE, 25.0, 3, Style::fill(RED).rotated(FRAC_PI_2))
    });
    assert_eq!([at(&image, 69, 30), at(&image, 31, 30)], [RED, Color::BLACK]);
}

#[test]
fn dashes_flow_toward_the_end_of_a_line() {
    let mut renderer = renderer();
    let mut dashes = |offset| {
        let style = Style::fill(RED).dashed(10.0, 10.0, offset);
        let image = paint(&mut renderer, |canvas| {
            canvas.line(vec2(10.0, 30.0), vec2(83.0, 30.0), 4.0, style)
        });
        [12, 22, 32, 42].map(|x| at(&image, x, 30) == RED)
    };
    assert_eq!(dashes(0.0), [true, false, true, false]);
    assert_eq!(dashes(5.0), [false, true, false, true]);
}

#[test]
fn a_dashed_ring_has_gaps() {
    let style = Style::fill(RED).dashed(8.0, 8.0, 0.0);
    let share = red_area(&paint(&mut renderer(), |canvas| canvas.ring(MIDDLE, 20.0, 2.0, style)))
        / (PI * 80.0);
    assert!((0.4..0.55).contains(&share), "{share}");
}

#[test]
fn later_things_cover_earlier_ones_unless_additive() {
    let image = paint(&mut renderer(), |canvas| {
        canvas.gradient(Vec2::ZERO, vec2(100.0, 60.0), BLUE, BLUE);
        canvas.circle(vec2(20.0, 30.0), 10.0, RED);
        canvas.circle(vec2(80.0, 30.0), 10.0, Style::fill(RED).additive());
    });
    assert_eq!([20, 50, 80].map(|x| at(&image, x, 30)), [RED, BLUE, Color::hex(0xff00ff)]);
}

#[test]
fn a_glow_fades_out_over_its_reach() {
    let image =
        paint(&mut renderer(), |canvas| canvas.circle(MIDDLE, 10.0, Style::fill(RED).glow(12.0)));
    let [near, far, beyond] = [61, 66, 73].map(|x| at(&image, x, 30).0[0]);
    assert!(near > 60 && far > 0 && far < near / 2 && beyond == 0, "{near} {far} {beyond}");
}

#[test]
fn a_gradient_blends_from_top_to_bottom() {
    let image =
        paint(&mut renderer(), |canvas| canvas.gradient(Vec2::ZERO, vec2(100.0, 60.0), RED, BLUE));
    let [top, middle, bottom] = [0, 30, 59].map(|y| at(&image, 70, y).0[0]);
    assert!(top > 250 && middle.abs_diff(125) < 3 && bottom < 5);
}

#[test]
fn ten_thousand_mixed_shapes_take_one_draw_call() {
    let mut renderer = renderer();
    paint(&mut renderer, |canvas| {
        for index in 0..2500 {
            let point = vec2(index as f32 % 100.0, 30.0);
            canvas.circle(point, 1.0, Style::fill(RED).additive());
            canvas.line(point, point + 2.0, 1.0, BLUE);
            canvas.star(point, 2.0, 1.0, 5, RED);
            canvas.rect(point, point + 1.0, BLUE);
        }
    });
    assert_eq!([renderer.take_draw_calls(), renderer.take_draw_calls()], [1, 0]);
}

#[test]
fn senseless_shapes_spoil_nothing() {
    let image = paint(&mut renderer(), |canvas| {
        canvas.circle(Vec2::NAN, 5.0, RED);
        canvas.circle(MIDDLE, -5.0, RED);
        canvas.circle(MIDDLE, 0.0, RED);
        canvas.circle(MIDDLE, f32::INFINITY, RED);
        canvas.star(MIDDLE, 0.0, 0.0, 0, RED);
    });
    assert_eq!(red_area(&image), 0.0);
}

#[test]
fn a_target_of_any_size_can_be_drawn_into() {
    let mut renderer = renderer();
    for size in
        [UVec2::ZERO, UVec2::new(800, 0), UVec2::ONE, UVec2::new(u32::MAX, 1), UVec2::new(333, 77)]
    {
        let target = Target::new(&GPU, size);
        renderer.draw_canvas(
            &target,
            &Canvas::new(BLUE),
            &Camera2d::fit(Vec2::ZERO, MIDDLE, size.as_vec2()),
        );
        assert!(target.capture(&GPU).pixels().all(|pixel| pixel.0 == BLUE.0), "{size}");
    }
}
