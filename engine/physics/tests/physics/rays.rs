use glam::{Quat, Vec3, Vec3Swizzles};
use nightjar_physics::{
    Body, Capsule, Collider, CollisionWorld, MoveInput, MoveParams, Surface, Terrain,
};
use nightjar_scene::{Primitive, Ray};
use proptest::prelude::*;

use crate::{collider, hills, level, seeded, terrain};

#[test]
fn sampler_and_collider_agree_within_a_millimetre_on_grid_lines_too() {
    let terrain = terrain(hills);
    let cells = (0..40).flat_map(|z| (0..64).map(move |x| (x, z)));
    let halves = |(x, z)| [(x, z), (x + 1, z + 1)].map(|corner| [corner, (x, z + 1), (x + 1, z)]);
    // Corners, the middles of edges (grid lines and diagonals), and two points inside.
    let blends = [
        [1.0, 0.0],
        [0.0, 1.0],
        [0.0, 0.0],
        [0.5, 0.5],
        [0.5, 0.0],
        [0.0, 0.5],
        [0.2, 0.3],
        [0.7, 0.1],
    ];
    for [a, b, c] in cells.flat_map(halves).map(|half| half.map(|(x, z)| terrain.vertex(x, z))) {
        for [u, v] in blends {
            let on_mesh = a * u + b * v + c * (1.0 - u - v);
            assert!(
                (terrain.height_m(on_mesh.xz()) - on_mesh.y).abs() < 1e-3,
                "sampler at {on_mesh}"
            );
            if on_mesh.x.abs() < 43.49 && on_mesh.z.abs() < 30.49 {
                let hit = terrain.cast(Ray::down(on_mesh.with_y(20.0), 40.0)).unwrap();
                assert!((hit.point.y - on_mesh.y).abs() < 1e-3, "collider at {on_mesh}");
            }
        }
    }
}

#[test]
fn a_ray_along_a_grid_line_stops_at_the_first_hill() {
    let terrain = terrain(|x, _| 3.0 - (x - 10.0).abs().min(3.0));
    for z in 1..40 {
        for x in 1..20 {
            let from = terrain.vertex(x, z).with_y(1.0);
            let hit = terrain.cast(Ray::between(from, from.with_x(40.0))).unwrap();
            assert!((hit.point.x - 8.0).abs() < 0.3, "{hit:?}");
        }
    }
}

#[test]
fn a_flight_cast_in_short_steps_lands_where_one_long_ray_does() {
    let terrain = terrain(hills);
    for nth in 0..500 {
        let (sine, cosine) = (nth as f32).sin_cos();
        let from = Vec3::new(30.0 * sine, 15.0, 20.0 * cosine);
        let whole = Ray::between(from, Vec3::new(20.0 * cosine, -15.0, 0.05 * nth as f32));
        let step = |step: u8| Ray { origin: whole.at(step.into()), length_m: 1.0, ..whole };
        let landed = (0..100).find_map(|it| terrain.cast(step(it))).unwrap();
        assert!(landed.point.distance(terrain.cast(whole).unwrap().point) < 0.01, "{whole:?}");
    }
}

#[test]
fn a_wedge_rises_toward_negative_z() {
    let space = level(&[collider(Primitive::Wedge, [0.0; 3], [2.0, 1.0, 4.0])]);
    let height_m = |z| space.cast(Ray::down(Vec3::new(0.3, 5.0, z), 9.0)).unwrap().point.y;
    assert!((height_m(-1.0) - 0.75).abs() < 1e-3 && (height_m(1.0) - 0.25).abs() < 1e-3);
}

#[test]
fn a_filter_lets_a_ray_through_a_solid() {
    let space = level(&[collider(Primitive::Cylinder, [0.0; 3], [1.0, 2.0, 3.0])]);
    let ray = Ray::down(Vec3::new(0.0, 500.0, 1.2), 1000.0);
    assert_eq!(space.cast(ray).unwrap().surface, Surface::Collider(7));
    assert_eq!(space.cast_among(ray, |tag| tag != 7).unwrap().surface, Surface::TerrainSample);
}

#[test]
fn a_ball_that_grazes_a_capsule_touches_it() {
    let capsule = Capsule { half_height_m: 0.5, radius_m: 0.4 };
    let past = |x| Ray::between(Vec3::new(x, 1.0, 2.0), Vec3::new(x, 1.0, -2.0));
    assert!(capsule.cast(Vec3::ZERO, past(0.44), 0.05).is_some());
    assert!(capsule.cast(Vec3::ZERO, past(0.46), 0.05).is_none());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_slanted_ray_ends_on_the_sampled_ground(
        from in [-90.0..90.0_f32, 4.0..60.0, -90.0..90.0],
        to in [-40.0..40.0_f32, -4.0..-3.0, -28.0..28.0],
    ) {
        let terrain = terrain(hills);
        let hit = terrain.cast(Ray::between(from.into(), to.into())).unwrap();
        let through_the_side = hit.point.x.abs() > 43.49 || hit.point.z.abs() > 30.49;
        prop_assert!(through_the_side || (terrain.height_m(hit.point.xz()) - hit.point.y).abs() < 1e-3);
    }

    #[test]
    fn a_space_finds_the_solid_that_a_search_of_all_finds(
        places in prop::collection::vec(([-60.0..60.0_f32, 0.0..3.0, -40.0..40.0], 0.1..40.0_f32, 0.0..6.3_f32), 30),
        ends in [[-70.0..70.0_f32, 0.1..6.0, -50.0..50.0], [-70.0..70.0_f32, 0.1..6.0, -50.0..50.0]],
    ) {
        let place = |(foot, length_m, yaw)| Collider {
            rotation: Quat::from_rotation_y(yaw),
            ..collider(Primitive::Box, foot, [length_m, 3.0, 1.0])
        };
        let space = CollisionWorld::new(terrain(|_, _| 0.0), places.into_iter().map(place).collect());
        let ray = Ray::between(ends[0].into(), ends[1].into());
        let nearest = space.colliders().iter().filter_map(|collider| collider.cast(ray)).map(|hit| hit.distance_m);
        prop_assert_eq!(space.cast(ray).map(|hit| hit.distance_m), nearest.min_by(f32::total_cmp));
    }
}

#[test]
fn a_squashed_sphere_stops_a_ray_and_bears_a_character() {
    let size_m = Vec3::new(6.0, 2.0, 4.0);
    let dome = Collider {
        primitive: Primitive::Sphere,
        center: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        size_m,
        tag: 0,
    };
    let hit = dome.cast(Ray::down(Vec3::new(1.8, 5.0, 0.0), 10.0)).unwrap();
    assert!((hit.point.y - 0.8).abs() < 1e-3, "{hit:?}");
    let world = CollisionWorld::new(Terrain::from_fn(20.0, 2, |_| 0.0).into(), vec![dome]);
    let mut body = Body::at(Vec3::Y * 3.0);
    for _ in 0..60 {
        body.step(MoveInput::default(), &MoveParams::default(), &world);
    }
    assert!(body.grounded && (body.feet.y - 1.0).abs() < 0.05, "{body:?}");
}
