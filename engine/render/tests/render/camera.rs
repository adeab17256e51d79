use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2, vec3};
use nightjar_render::{Camera2d, Camera3d};

const SIZE: Vec2 = vec2(801.0, 333.0);

#[test]
fn a_fitted_camera_just_holds_the_rectangle() {
    let camera = Camera2d::fit(vec2(-1.0, 0.0), vec2(15.0, 10.0), SIZE);
    assert!(camera.pixel_from_world(vec2(7.0, 10.0), SIZE).abs_diff_eq(vec2(400.5, 333.0), 1e-3));
    assert!(camera.world_from_pixel(vec2(400.5, 0.0), SIZE).abs_diff_eq(vec2(7.0, 0.0), 1e-3));
}

#[test]
fn a_quarter_turn_looks_along_minus_x() {
    let camera = Camera3d::perspective(Vec3::ZERO, FRAC_PI_2, 0.0, 1.0);
    assert!(camera.forward().abs_diff_eq(Vec3::NEG_X, 1e-6));
    assert_eq!(camera.pixel_from_world(Vec3::X, SIZE), None);
}

#[test]
fn rays_pixels_and_the_matrix_agree() {
    let eye = vec3(3.0, 20.0, -4.0);
    for camera in [Camera3d::perspective(eye, 2.1, -0.4, 1.2), Camera3d::top_down(eye, 50.0)] {
        let pixel = vec2(100.0, 290.0);
        let ray = camera.ray(pixel, SIZE);
        let point = ray.origin + ray.direction * 12.0;
        assert!(camera.pixel_from_world(point, SIZE).unwrap().abs_diff_eq(pixel, 0.01));
        let clip = camera.clip_from_world(SIZE).project_point3(point);
        assert!((vec2(1.0 + clip.x, 1.0 - clip.y) * SIZE / 2.0).abs_diff_eq(pixel, 0.01));
        assert!((0.0..1.0).contains(&clip.z));
    }
}
