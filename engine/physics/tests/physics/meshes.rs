//! Models are solid where their triangles are.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use nightjar_physics::{Body, CollisionWorld, MeshCollider, MoveInput, MoveParams, Surface};
use nightjar_scene::{Placement, Ray, TriangleMesh};
use nightjar_testkit::box_corners;
use proptest::prelude::*;

use crate::{level, seeded, terrain};

const TAG: u32 = 9;
const YAWS_DEG: [f64; 3] = [0.0, 90.0, 217.0];

type Corners = Vec<[f32; 3]>;

/// A world of level ground and one model, whose triangles are each three of `corners`.
fn world_of(corners: &[[f32; 3]], placement: Placement) -> CollisionWorld {
    let triangles = (0..corners.len() as u32 / 3).map(|nth| [3 * nth, 3 * nth + 1, 3 * nth + 2]);
    let vertices = corners.iter().copied().map(Vec3::from).collect();
    let shape = Arc::new(TriangleMesh::new(vertices, triangles.collect()));
    let mesh = MeshCollider { shape, placement, tag: TAG };
    CollisionWorld::with_meshes(terrain(|_, _| 0.0), Vec::new(), vec![mesh])
}

fn turned(yaw_deg: f64) -> Placement {
    Placement::new(None, Vec3::new(7.0, 0.0, -4.0), yaw_deg, Vec3::ONE)
}

/// A box with no faces but these, which are counted -X, +X, -Y, +Y, -Z, +Z.
fn faces(least: [f32; 3], greatest: [f32; 3], kept: &[usize]) -> Corners {
    let corners = box_corners(least, greatest);
    kept.iter().flat_map(|face| &corners[6 * face..][..6]).copied().collect()
}

/// The parts of a wall 3 m high at z = 3, round a door that is 1 m wide and `height_m` high.
fn doorway(height_m: f32, kept: &[usize]) -> Corners {
    let parts = [(-3.0, -0.5, 0.0), (-0.5, 0.5, height_m), (0.5, 3.0, 0.0)];
    parts.map(|(left, right, low)| faces([left, low, 2.8], [right, 3.0, 3.0], kept)).concat()
}

/// Where a walk along the model's -Z ends, in the model's space. Each step is run twice, as
/// prediction runs it, and must give the same bits.
fn walk(corners: &[[f32; 3]], placement: Placement, from: Vec3, steps: u32) -> Vec3 {
    let (world, params) = (world_of(corners, placement), MoveParams::default());
    let predicting = world_of(corners, placement);
    let input = MoveInput::toward((placement.rotation * Vec3::NEG_Z).xz());
    let mut body = Body::at(placement.world_from_model(from));
    for _ in 0..steps {
        let mut predicted = body;
        predicted.step(input, &params, &predicting);
        body.step(input, &params, &world);
        assert_eq!(body, predicted);
        assert_eq!(world.covering(params.capsule, body.feet), None, "{body:?}");
    }
    assert!(body.grounded, "{body:?}");
    placement.rotation.inverse() * (body.feet - placement.foot)
}

/// Where a player at the model's origin is, in the model's space, a second after it is placed.
fn after_placing(corners: &[[f32; 3]], placement: Placement) -> Vec3 {
    let (world, params) = (world_of(corners, placement), MoveParams::default());
    let mut body = Body::at(world.unburied_since(&level(&[]), params.capsule, placement.foot));
    for _ in 0..60 {
        body.step(MoveInput::default(), &params, &world);
        assert_eq!(world.covering(params.capsule, body.feet), None, "{body:?}");
    }
    assert!(body.grounded, "{body:?}");
    placement.rotation.inverse() * (body.feet - placement.foot)
}

/// How far along `ray` a triangle is, and its normal: by its plane and the sides of its edges.
fn meeting(ray: Ray, [a, b, c]: [Vec3; 3]) -> Option<(f32, Vec3)> {
    let normal = (b - a).cross(c - a).normalize();
    let distance_m = (a - ray.origin).dot(normal) / ray.direction.dot(normal);
    let is_within =
        |(from, to): (Vec3, Vec3)| (to - from).cross(ray.at(distance_m) - from).dot(normal) >= 0.0;
    let is_inside = [(a, b), (b, c), (c, a)].into_iter().all(is_within);
    (is_inside && (0.0..=ray.length_m).contains(&distance_m)).then_some((distance_m, normal))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_ray_meets_the_drawn_triangle_that_a_search_of_all_finds(
        triangles in prop::collection::vec(
            ([-6.0..6.0_f32, 3.0..9.0, -6.0..6.0], prop::array::uniform3([-2.0..2.0_f32, -2.0..2.0, -2.0..2.0])),
            1..80,
        ),
        yaw_deg in 0.0..360.0_f64,
        scale in [0.3..4.0_f32, 0.3..4.0, 0.3..4.0],
        origins in prop::collection::vec([-60.0..60.0_f32, 0.1..20.0, -50.0..50.0], 8),
    ) {
        let corners: Corners = triangles
            .iter()
            .flat_map(|&(at, corners)| corners.map(|it| (Vec3::from(at) + Vec3::from(it)).to_array()))
            .collect();
        let placement = Placement { scale: scale.into(), ..turned(yaw_deg) };
        let world = world_of(&corners, placement);
        let in_world = |corners: &[[f32; 3]; 3]| corners.map(|it| placement.world_from_model(it.into()));
        let drawn: Vec<_> = corners.as_chunks::<3>().0.iter().map(in_world).collect();
        for (origin, &[a, b, c]) in origins.into_iter().zip(drawn.iter().cycle()) {
            // Just past the middle of a triangle, just short of it, and just wide of a corner.
            let middle = (a + b + c) / 3.0;
            for (target, beyond_m) in [(middle, 0.05), (middle, -0.05), (middle.lerp(a, 1.1), 0.05)] {
                let mut ray = Ray::between(origin.into(), target);
                ray.length_m += beyond_m;
                let met = drawn.iter().filter_map(|&triangle| meeting(ray, triangle));
                let (nearest, hit) = (met.min_by(|a, b| a.0.total_cmp(&b.0)), world.cast(ray));
                prop_assert_eq!(hit.is_some(), nearest.is_some(), "{:?} and {:?}", hit, nearest);
                if let Some((hit, (distance_m, normal))) = hit.zip(nearest) {
                    let facing = normal * -normal.dot(ray.direction).signum();
                    prop_assert!((hit.distance_m - distance_m).abs() < 0.01, "{:?} and {}", hit, distance_m);
                    prop_assert!(hit.normal.dot(facing) > 0.999, "{:?} and {}", hit, facing);
                    prop_assert_eq!(hit.surface, Surface::Collider(TAG));
                }
            }
        }
    }
}

#[test]
fn a_fast_ball_stops_at_a_single_triangle_from_either_side() {
    let triangle = [[-0.2, 1.0, 0.0], [0.2, 1.0, 0.0], [0.0, 1.4, 0.0]];
    for placement in YAWS_DEG.map(turned) {
        let world = world_of(&triangle, placement);
        let target = placement.world_from_model(Vec3::Y * 1.1);
        for side in [Vec3::Z, Vec3::NEG_Z].map(|side| placement.rotation * side) {
            // Some of these end a tick exactly on the triangle.
            for tick_m in [0.7, 1.0, 5.0, 20.0, 300.0] {
                let at = |tick: u8| target + side * (20.0 - tick_m * f32::from(tick));
                let hit = (0..40).find_map(|tick| world.cast(Ray::between(at(tick), at(tick + 1))));
                let hit =
                    hit.unwrap_or_else(|| panic!("{tick_m} m a tick from {side} got through"));
                assert!(
                    hit.point.distance(target) < 1e-3 && hit.normal.dot(side) > 0.999,
                    "{hit:?}"
                );
            }
        }
    }
}

#[test]
fn no_ray_slips_between_two_triangles() {
    for placement in YAWS_DEG.map(turned) {
        let world = world_of(&faces([0.0; 3], [3.0, 3.0, 0.0], &[5]), placement);
        for share in (1..200_u8).map(|nth| f32::from(nth) / 200.0) {
            let on_seam = placement.world_from_model(Vec3::new(3.0, 3.0, 0.0) * share);
            let way = placement.rotation * Vec3::new(0.3, 0.0, 1.0);
            assert!(!world.is_clear(on_seam + way * 9.0, on_seam - way), "{on_seam}");
        }
    }
}

#[test]
fn a_player_walks_up_a_modelled_stair_whether_it_is_solid_or_only_treads() {
    for kept in [&[0, 1, 2, 3, 4, 5][..], &[3, 5], &[3]] {
        let step = |nth: u8| {
            let (top, front) = (0.2 * f32::from(nth), -0.3 * f32::from(nth));
            let back = if nth == 10 { -20.0 } else { front - 0.3 };
            faces([-1.0, top - 0.2, back], [1.0, top, front], kept)
        };
        let stair: Corners = (1..=10).flat_map(step).collect();
        for placement in YAWS_DEG.map(turned) {
            let end = walk(&stair, placement, Vec3::Z, 150);
            assert!((end.y - 2.0).abs() < 0.03 && end.z < -5.0, "{end} with faces {kept:?}");
        }
    }
}

#[test]
fn a_player_walks_through_a_modelled_door_but_not_its_wall_or_a_hatch() {
    for kept in [&[0, 1, 2, 3, 4, 5][..], &[5], &[4]] {
        for placement in YAWS_DEG.map(turned) {
            let end_z = |height_m: f32, x: f32| {
                walk(&doorway(height_m, kept), placement, Vec3::new(x, 0.0, 5.0), 60).z
            };
            assert!(end_z(2.0, 0.1) < 0.1, "the door, with faces {kept:?}");
            assert!((3.1..3.4).contains(&end_z(2.0, 1.5)), "the wall, with faces {kept:?}");
            assert!((3.1..3.4).contains(&end_z(1.2, 0.0)), "the hatch, with faces {kept:?}");
        }
    }
}

#[test]
fn a_player_whom_a_model_covers_is_freed_whether_it_is_closed_or_not() {
    let [closed, bottomless, topless] =
        [&[0, 1, 2, 3, 4, 5][..], &[0, 1, 3, 4, 5], &[0, 1, 2, 4, 5]];
    for kept in [closed, bottomless, topless] {
        // One that cuts through the player, one that just holds them, and one with room to spare.
        for [x, y, z] in [[0.5, 1.0, 0.6], [0.5, 2.0, 0.6], [3.0, 6.0, 4.0]] {
            for placement in YAWS_DEG.map(turned) {
                let end = after_placing(&faces([-x, -0.1, -z], [x, y, z], kept), placement);
                let is_out = end.x.abs() > x || end.z.abs() > z || end.y > y - 0.2;
                assert!(is_out, "at {end} in {:?} with faces {kept:?}", [x, y, z]);
            }
        }
    }
}

#[test]
fn a_wall_that_is_placed_through_a_player_moves_them_aside() {
    for placement in YAWS_DEG.map(turned) {
        let end = after_placing(&faces([-5.0, 0.0, 0.0], [5.0, 4.0, 0.1], &[5]), placement);
        assert!(end.y < 0.03 && (end.z - 0.1).abs() > 0.34 && end.length() < 1.5, "{end}");
    }
}

#[test]
fn a_player_in_a_modelled_room_is_left_alone() {
    let shell = |kept: &[usize]| faces([-3.0, -0.1, -3.0], [3.0, 3.0, 3.0], kept);
    let single_walls = [shell(&[0, 1, 3, 4]), doorway(2.0, &[5])].concat();
    let mut lining = box_corners([-2.8, -0.05, -2.8], [2.8, 2.8, 2.8]);
    lining.reverse();
    let thick_walls_and_no_door = [shell(&[0, 1, 2, 3, 4, 5]), lining.clone()].concat();
    for room in [single_walls, thick_walls_and_no_door, lining] {
        for placement in YAWS_DEG.map(turned) {
            let end = after_placing(&room, placement);
            assert!(end.length() < 0.02, "{end}");
        }
    }
}
