use glam::{Vec3, vec3};
use nightjar_physics::CollisionWorld;
use nightjar_scene::{Bounds, Primitive};

use crate::{collider, level};

/// A crate 2 m wide and 1 m high, under a wider roof.
fn shed() -> CollisionWorld {
    let roof = collider(Primitive::Box, [0.0, 3.0, 0.0], [6.0, 0.25, 6.0]);
    level(&[collider(Primitive::Box, [0.0; 3], [2.0, 1.0, 2.0]), roof])
}

#[test]
fn a_probe_finds_every_top_on_a_line_and_those_just_beside_it() {
    let world = shed();
    let probe = world.probe(&Bounds::around(Vec3::ZERO, Vec3::splat(5.0)));
    let tops_cm = |x: f32, offsets: &[Vec3]| -> Vec<f32> {
        let tops = probe.tops(Vec3::X * x, offsets);
        tops.iter().map(|hit| (hit.point.y * 100.0).round()).collect()
    };
    assert_eq!(tops_cm(0.5, &[]), [100.0, 325.0]);
    assert_eq!(tops_cm(1.1, &[]), [325.0]);
    assert_eq!(tops_cm(1.1, &[Vec3::X * -0.2]), [100.0, 325.0]);
}

#[test]
fn a_probe_points_away_from_the_nearest_collider() {
    let world = shed();
    let probe = world.probe(&Bounds::around(Vec3::ZERO, Vec3::splat(5.0)));
    let away = |x: f32, length_m| probe.clearance(vec3(x, 0.5, 0.0), length_m, 0.5);
    assert!(away(1.3, 1.0).unwrap().abs_diff_eq(Vec3::X * 0.3, 1e-3));
    assert!(away(1.3, 2.4).unwrap().abs_diff_eq(Vec3::Y * -0.1, 1e-3));
    assert_eq!((away(0.5, 1.0), away(2.0, 1.0)), (Some(Vec3::ZERO), None));
}
