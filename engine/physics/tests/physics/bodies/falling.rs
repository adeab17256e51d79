//! Falling, stacking, rolling and sleeping.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use nightjar_physics::{MeshCollider, Terrain, Touched, hull_of};
use nightjar_scene::{Placement, TriangleMesh};

use super::*;
use crate::{collider, hills, level, terrain};

/// A square sheet of `cells` each way, with the height that `height_m` gives for each x.
fn sheet(side_m: f32, cells: u32, height_m: impl Fn(f32) -> f32) -> MeshCollider {
    let along = |index: u32| (index as f32 / cells as f32 - 0.5) * side_m;
    let row = cells + 1;
    let corner =
        |nth: u32| Vec3::new(along(nth % row), height_m(along(nth % row)), along(nth / row));
    let firsts = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    let triangles =
        firsts.flat_map(|it| [[it, it + row, it + 1], [it + 1, it + row, it + row + 1]]);
    let shape = TriangleMesh::new((0..row * row).map(corner).collect(), triangles.collect());
    MeshCollider { shape: Arc::new(shape), placement: Placement::ORIGIN, tag: 40 }
}

#[test]
fn a_body_falls_as_gravity_says() {
    let mut scene = Scene::new(level(&[]), vec![cube(0, [0.0, 10.0, 0.0])]);
    scene.run(1.0);
    assert!((scene.at(0).y - (10.0 - 9.81 / 2.0)).abs() < 0.03, "{}", scene.at(0));
    assert!((scene.bodies.velocity(BodyId(0)).0.y + 9.81).abs() < 1e-3);
}

#[test]
fn a_stack_of_five_crates_stands_for_a_minute_without_creeping_and_then_sleeps() {
    let skewed = |mut crate_: RigidBody| {
        let (nth, home) = (crate_.tag as f32, crate_.home.as_mut().expect("a home"));
        home.position += Vec3::new(3.0 + 0.08 * (nth % 2.0), 0.0, 7.0 + 0.03 * nth);
        home.rotation = Quat::from_rotation_y(0.3 * nth);
        crate_
    };
    let stacks = [stack(5), stack(5).into_iter().map(skewed).collect()];
    for (crates, rate) in stacks.iter().flat_map(|it| [10, 30, 60].map(|rate| (it, rate))) {
        let mut scene = Scene::new(level(&[]), crates.clone());
        let home = scene.pose(4);
        let around = Surroundings {
            allows_sleep: false,
            ..Surroundings::new(&scene.collision, 1.0 / rate as f32)
        };
        let mut top_after = |seconds: u32| {
            (0..seconds * rate)
                .for_each(|_| scene.bodies.step(&scene.set, &around, &mut scene.events));
            scene.bodies.pose(&crates[4]).expect("it is there")
        };
        let (early, late) = (top_after(10), top_after(50));
        assert!(crates[4].travel_m(home, late) < 0.005, "{late:?} at {rate} Hz");
        assert!(crates[4].travel_m(early, late) < 0.001, "{early:?} to {late:?} at {rate} Hz");
        assert_eq!(scene.bodies.awake().len(), 5);

        scene.run(0.1);
        assert_eq!((scene.bodies.stored_count(), scene.status(4)), (0, BodyStatus::Home));
        assert_eq!(scene.events, []);
    }
}

#[test]
fn a_stack_falls_when_its_bottom_is_knocked_out() {
    let mut scene = Scene::new(level(&[]), [stack(3), vec![cube(3, [9.0, 0.5, 0.0])]].concat());
    scene.run(2.0);
    assert!(scene.is_asleep());
    scene.bodies.set_velocity(&scene.set, BodyId(0), Vec3::Z * 12.0, Vec3::ZERO);
    scene.run(0.1);
    assert_eq!(scene.bodies.awake().len(), 3);
    scene.run(8.0);
    assert!(scene.is_asleep() && scene.at(0).z > 3.0 && scene.at(2).y < 1.6, "{}", scene.at(2));
    assert_eq!(scene.status(3), BodyStatus::Home);
}

#[test]
fn a_barrel_rolls_down_terrain_and_over_a_model_without_falling_through() {
    // The slope ends at the model, which is a humped bridge of single triangles over a pit.
    let ground_m = |x: f32| if x.abs() < 4.0 { -5.0 } else { (-0.3 * (x + 6.0)).max(0.0) };
    let hump_m = |x: f32| 0.02 * (36.0 - x * x).max(0.0);
    for cells in [6, 24, 240] {
        let bridge = sheet(12.0, cells, hump_m);
        let world =
            CollisionWorld::with_meshes(terrain(|x, _| ground_m(x)), Vec::new(), vec![bridge]);
        let mut scene = Scene::new(world, vec![barrel(0, [-26.0, 6.5, 0.0])]);
        let mut was_on_top = false;
        while scene.at(0).x < 8.0 {
            scene.run(TICK_S);
            let at = scene.at(0);
            assert!(!scene.is_asleep(), "it stopped at {at}, with {cells} cells");
            assert!(at.y > ground_m(at.x).max(hump_m(at.x)) + 0.38, "{at}, with {cells} cells");
            was_on_top |= at.x.abs() < 1.0 && at.y < 1.8;
        }
        let (velocity, spin) = scene.bodies.velocity(BodyId(0));
        assert!(was_on_top);
        assert!(
            (velocity.x / -spin.z - 0.45).abs() < 0.1,
            "it rolls, and does not slide: {velocity} {spin}"
        );
    }
}

#[test]
fn a_crate_lies_flat_on_a_model_however_fine_its_triangles() {
    for cells in [1, 12, 200] {
        let world = CollisionWorld::with_meshes(
            terrain(|_, _| 0.0),
            Vec::new(),
            vec![sheet(4.0, cells, |_| 3.0)],
        );
        let mut scene = Scene::new(world, vec![cube(0, [0.3, 4.5, 0.1])]);
        scene.run(4.0);
        assert!(
            scene.is_asleep() && scene.at(0).distance(Vec3::new(0.3, 3.5, 0.1)) < 0.1,
            "{} on {cells}",
            scene.at(0)
        );
        assert!((scene.pose(0).rotation * Vec3::Y).y > 0.999);
    }
}

#[test]
fn every_shape_comes_to_rest_on_hills_and_not_in_them() {
    let lump = MeshCollider {
        shape: hull_of(&sheet(1.2, 8, |x| 0.7 - 2.0 * x * x).shape),
        ..sheet(1.0, 1, |_| 0.0)
    };
    let table = [([0.0, 0.0, 0.0], [0.3, 0.8, 0.3]), ([0.0, 0.8, 0.0], [1.6, 0.1, 1.0])];
    let shapes = [
        BodyShape::primitive(Primitive::Box, Vec3::ONE),
        BodyShape::primitive(Primitive::Box, Vec3::new(3.0, 0.1, 0.4)),
        BodyShape::primitive(Primitive::Cylinder, BARREL_M),
        BodyShape::primitive(Primitive::Sphere, Vec3::ONE),
        BodyShape::primitive(Primitive::Sphere, Vec3::new(1.0, 0.7, 1.3)),
        BodyShape::primitive(Primitive::Cone, Vec3::ONE),
        BodyShape::primitive(Primitive::Wedge, Vec3::ONE),
        BodyShape::new(Vec::new(), Some(lump)).expect("a hull"),
        BodyShape::new(
            table.map(|(foot, size_m)| collider(Primitive::Box, foot, size_m)).into(),
            None,
        )
        .expect("parts"),
    ];
    for (kind, shape) in shapes.into_iter().enumerate() {
        let drop = |id: u32| {
            let (x, z) = ((id % 5) as f32 * 9.0 - 20.0, (id / 5) as f32 * 8.0 - 12.0);
            let rotation = Quat::from_euler(glam::EulerRot::XYZ, id as f32, 0.3, 2.0 * id as f32);
            let home = Pose { position: Vec3::new(x, hills(x, z) + 3.0, z), rotation };
            RigidBody::new(BodyId(id), shape.clone(), 20.0, home)
        };
        let mut scene = Scene::new(
            CollisionWorld::new(terrain(hills), Vec::new()),
            (0..20).map(drop).collect(),
        );
        scene.run(40.0);
        assert_eq!(scene.bodies.awake().len(), 0, "shape {kind}");
        for (body, pose) in
            scene.set.bodies().iter().filter_map(|it| Some((it, scene.bodies.pose(it)?)))
        {
            // That of a wedge is on its slope.
            let middle = body.bounds(pose).center();
            assert!(
                middle.y > scene.collision.terrain().height_m(middle.xz()) - 0.1,
                "shape {kind} at {middle}"
            );
        }
    }
}

#[test]
fn a_fast_ball_passes_through_no_thin_wall_floor_or_cliff() {
    let ball =
        || vec![body(0, Primitive::Sphere, Vec3::splat(0.2), Pose::at(Vec3::new(0.0, 5.0, 0.0)))];
    let floor =
        CollisionWorld::with_meshes(terrain(|_, _| 0.0), Vec::new(), vec![sheet(8.0, 2, |_| 2.0)]);
    let cliff = Terrain::from_fn(40.0, 401, |at: Vec2| if at.x > 5.0 { 12.0 } else { 0.0 });
    for (world, way, limit_m) in [
        (level(&[collider(Primitive::Box, [5.0, 0.0, 0.0], [0.05, 20.0, 20.0])]), Vec3::X, 5.0),
        (floor, Vec3::NEG_Y, -2.0),
        (CollisionWorld::new(Arc::new(cliff), Vec::new()), Vec3::X, 5.2),
    ] {
        let mut scene = Scene::new(world, ball());
        scene.bodies.set_velocity(&scene.set, BodyId(0), way * 55.0, Vec3::ZERO);
        scene.run(0.5);
        assert!(scene.at(0).dot(way) < limit_m, "{} along {way}", scene.at(0));
    }
}

#[test]
fn bounce_sets_how_high_a_ball_comes_back() {
    for bounce in [0.5, 0.8] {
        let mut ball = body(0, Primitive::Sphere, Vec3::ONE, Pose::at(Vec3::Y * 5.5));
        ball.bounce = bounce;
        let mut scene = Scene::new(level(&[]), vec![ball]);
        scene.run(1.1);
        let heights_m = (0..30).map(|_| {
            scene.run(TICK_S);
            scene.at(0).y - 0.5
        });
        let top_m = heights_m.fold(0.0, f32::max);
        assert!((top_m / 5.0 - bounce * bounce).abs() < 0.06, "{top_m} for {bounce}");
        let BodyEvent::Contact { other: Touched::Ground, point, speed_m_per_s, .. } =
            scene.events[0]
        else {
            panic!("{:?}", scene.events)
        };
        assert!(
            point.length() < 0.4 && (speed_m_per_s - 9.9).abs() < 0.4,
            "{point} {speed_m_per_s}"
        );
    }
}

#[test]
fn friction_sets_how_far_a_crate_slides() {
    for friction in [0.1, 0.5] {
        let mut sled = body(0, Primitive::Box, Vec3::new(1.0, 0.4, 1.0), Pose::at(Vec3::Y * 0.2));
        sled.friction = friction;
        let mut scene = Scene::new(level(&[]), vec![sled]);
        scene.bodies.set_velocity(&scene.set, BodyId(0), Vec3::X * 5.0, Vec3::ZERO);
        scene.run(7.0);
        let expected_m = 25.0 / (2.0 * friction * 9.81);
        assert!((scene.at(0).x / expected_m - 1.0).abs() < 0.05, "{} for {friction}", scene.at(0));
    }
}

#[test]
fn one_that_goes_over_the_edge_is_lost_once_and_costs_no_more() {
    let mut scene =
        Scene::new(level(&[]), vec![barrel(0, [41.0, 0.45, 0.0]), cube(1, [0.0, 0.5, 0.0])]);
    scene.bodies.set_velocity(&scene.set, BodyId(0), Vec3::X * 5.0, Vec3::ZERO);
    scene.run(10.0);
    assert_eq!(scene.events.iter().filter(|it| **it == BodyEvent::Lost(BodyId(0))).count(), 1);
    assert_eq!([0, 1].map(|id| scene.status(id)), [BodyStatus::Gone, BodyStatus::Home]);
    scene.bodies.apply_impulse(&scene.set, BodyId(0), Vec3::Y, Vec3::ZERO);
    assert!(scene.is_asleep());
}

#[test]
fn bodies_that_start_inside_each_other_or_the_ground_come_apart_gently() {
    let homes =
        [[0.0, 0.5, 0.0], [0.0, 0.5, 0.0], [0.2, 0.6, 0.1], [9.0, 0.3, 0.0], [-9.0, -4.0, 0.0]];
    let mut scene =
        Scene::new(level(&[]), (0..).zip(homes).map(|(id, home)| cube(id, home)).collect());
    scene.run(10.0);
    assert!(scene.is_asleep());
    for id in 0..5 {
        assert!(
            scene.at(id).y > 0.49
                && scene.at(id).xz().distance(Vec3::from(homes[id as usize]).xz()) < 4.0,
            "{}",
            scene.at(id)
        );
        assert!((0..id).all(|other| scene.at(id).distance(scene.at(other)) > 0.98));
    }
}

#[test]
fn bodies_that_nearly_touch_or_are_wedged_still_sleep() {
    for gap_m in [0.01, 0.025, 0.029, 0.04] {
        let mut scene = Scene::new(
            level(&[]),
            vec![cube(0, [0.0, 0.5, 0.0]), cube(1, [1.0 + gap_m, 0.6, 0.0])],
        );
        scene.run(2.0);
        assert!(scene.is_asleep(), "{gap_m} m apart");
    }
    let vice = [-1.2, 1.2].map(|x| collider(Primitive::Sphere, [x, 0.0, 0.0], [2.0, 1.5, 9.0]));
    let lid = collider(Primitive::Box, [0.0, 1.1, 0.0], [9.0, 4.0, 9.0]);
    let mut scene = Scene::new(
        level(&[vice[0], vice[1], lid]),
        vec![barrel(0, [0.1, 0.5, 0.0]), cube(1, [0.0, 0.5, 1.0])],
    );
    scene.run(30.0);
    assert!(scene.is_asleep());
}

#[test]
fn a_thin_plank_topples_and_a_thin_wheel_rolls_at_their_natural_pace() {
    let leaning = Quat::from_rotation_z(-0.3);
    let plank = body(
        0,
        Primitive::Box,
        Vec3::new(0.05, 2.0, 0.4),
        Pose { position: leaning * Vec3::Y * 1.01, rotation: leaning },
    );
    let mut scene = Scene::new(level(&[]), vec![plank]);
    scene.run(1.3);
    assert!(scene.at(0).y < 0.2, "{}", scene.at(0));

    let wheel = body(
        0,
        Primitive::Cylinder,
        Vec3::new(1.0, 0.1, 1.0),
        barrel(0, [0.0, 0.52, 0.0]).home.expect("a home"),
    );
    let mut scene =
        Scene::new(CollisionWorld::new(terrain(|x, _| -0.2 * x), Vec::new()), vec![wheel]);
    scene.run(3.0);
    assert!(scene.at(0).x > 3.5, "{}", scene.at(0));
}

#[test]
fn of_thousands_inside_each_other_only_some_are_solved_at_once() {
    let mut scene = Scene::new(level(&[]), (0..2000).map(|id| cube(id, [0.0, 9.0, 0.0])).collect());
    scene.run(TICK_S);
    let moved = (0..2000).filter(|&id| scene.at(id) != Vec3::Y * 9.0).count();
    assert!((100..300).contains(&moved), "{moved}");
}

#[test]
fn nothing_sleeps_in_the_air_however_weak_gravity_is() {
    let mut scene =
        Scene::new(level(&[]), vec![cube(0, [0.0, 1.5, 0.0]), cube(1, [0.0, 2.5, 0.0])]);
    let around =
        Surroundings { gravity_m_per_s2: 0.1, ..Surroundings::new(&scene.collision, TICK_S) };
    (0..600).for_each(|_| scene.bodies.step(&scene.set, &around, &mut scene.events));
    assert!(scene.is_asleep() && (scene.at(1).y - 1.5).abs() < 0.03, "{}", scene.at(1));
}
