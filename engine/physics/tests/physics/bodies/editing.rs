//! Changing the world under bodies, and settling them.

use nightjar_physics::{Landing, settle};

use super::*;
use crate::{collider, level, terrain};

impl Scene {
    fn change(&mut self, collision: CollisionWorld, bodies: Vec<RigidBody>) {
        let set = BodySet::new(bodies);
        self.bodies.adapt((&self.set, &self.collision), (&set, &collision));
        self.set = set;
        self.collision = collision;
    }

    fn awake(&self) -> Vec<u32> {
        self.bodies.awake().map(|(id, _)| id.0).collect()
    }
}

/// Two crates that have been dropped 20 m apart.
fn dropped() -> (Scene, Vec<RigidBody>) {
    let crates = vec![cube(0, [-10.0, 2.0, 0.0]), cube(1, [10.0, 2.0, 0.0])];
    let mut scene = Scene::new(level(&[]), crates.clone());
    scene.run(3.0);
    assert!(scene.is_asleep());
    (scene, crates)
}

#[test]
fn changed_ground_wakes_what_lies_on_it_and_nothing_else() {
    for height_m in [-2.0, 0.3, 5.0] {
        let (mut scene, crates) = dropped();
        scene.change(
            CollisionWorld::new(terrain(|x, _| if x > 0.0 { height_m } else { 0.0 }), Vec::new()),
            crates,
        );
        assert_eq!(scene.awake(), [1]);
        scene.run(3.0);
        assert!(
            scene.is_asleep() && (scene.at(1).y - height_m - 0.5).abs() < 0.02,
            "{}",
            scene.at(1)
        );
    }
}

#[test]
fn a_crate_falls_when_its_shelf_is_deleted() {
    let shelves = [-10.0, 10.0].map(|x| collider(Primitive::Box, [x, 1.3, 0.0], [2.0, 0.2, 2.0]));
    let crates = dropped().1;
    let mut scene = Scene::new(level(&shelves), crates.clone());
    scene.run(1.0);
    scene.change(level(&[nightjar_physics::Collider { tag: 0, ..shelves[1] }]), crates);
    assert_eq!(scene.awake(), [0]);
    scene.run(3.0);
    assert!(scene.at(0).y < 0.51 && scene.status(1) == BodyStatus::Home);
}

#[test]
fn a_deleted_body_comes_back_where_it_lay_and_a_moved_one_at_its_place() {
    let (mut scene, crates) = dropped();
    let lay = [0, 1].map(|id| scene.pose(id));
    scene.change(level(&[]), crates[1..].into());
    scene.run(1.0);
    scene.change(level(&[]), crates.clone());
    scene.run(1.0);
    assert_eq!([0, 1].map(|id| scene.pose(id)), lay);

    scene.change(level(&[]), vec![cube(5, [-3.0, 2.0, 0.0]), crates[1].clone()]);
    assert_eq!((scene.at(5), scene.awake()), (Vec3::new(-3.0, 2.0, 0.0), vec![5]));
    scene.change(level(&[]), crates.clone());
    assert_eq!(
        (Some(scene.pose(0)), scene.pose(1), scene.bodies.stored_count()),
        (crates[0].home, lay[1], 2)
    );
}

#[test]
fn moving_the_bottom_of_a_stack_drops_the_rest() {
    let mut scene = Scene::new(level(&[]), stack(3));
    scene.run(2.0);
    scene.change(level(&[]), [vec![cube(9, [5.0, 0.5, 0.0])], stack(3)[1..].into()].concat());
    scene.run(4.0);
    assert!((scene.at(2).y - 1.5).abs() < 0.02, "{}", scene.at(2));
}

#[test]
fn a_new_mass_throws_nothing_about() {
    let mut scene = Scene::new(level(&[]), stack(4));
    scene.run(0.1);
    let mut light = stack(4);
    light.iter_mut().for_each(|body| body.mass_kg = 0.01);
    scene.change(level(&[]), light);
    scene.run(2.0);
    assert_eq!(scene.bodies.stored_count(), 0);
}

#[test]
fn settling_lands_bodies_on_what_stays_and_not_on_themselves() {
    let others = BodySet::new(vec![cube(0, [0.0, 0.5, 0.0]), cube(1, [0.0, 4.0, 0.0])]);
    // The collider has the tag 7.
    let world = level(&[collider(Primitive::Box, [9.0, 3.0, 0.0], [1.0; 3])]);
    let falling =
        vec![cube(1, [0.0, 4.0, 0.0]), cube(7, [9.0, 3.5, 0.0]), cube(8, [99.0, 0.0, 0.0])];
    let [Landing::Still(upper), Landing::Still(solid), Landing::Lost] =
        settle(&BodySet::new(falling), &others, &world, |tag| tag != 7)[..]
    else {
        panic!("two land, and one is off the edge")
    };
    assert!(upper.position.distance(Vec3::Y * 1.5) < 0.03, "{upper:?}");
    assert!(solid.position.distance(Vec3::new(9.0, 0.5, 0.0)) < 0.03, "{solid:?}");
}

#[test]
fn something_else_in_a_deleted_bodys_place_and_a_lost_body_that_is_moved_back_start_at_home() {
    let (mut scene, crates) = dropped();
    scene.bodies.remove(&scene.set, BodyId(1));
    scene.change(level(&[]), crates[1..].into());
    let other = barrel(0, [-10.0, 2.0, 0.0]);
    scene.change(level(&[]), vec![other.clone(), cube(7, [0.0, 2.0, 0.0])]);
    scene.change(level(&[]), vec![other.clone(), crates[1].clone()]);
    assert_eq!([0, 1].map(|id| Some(scene.pose(id))), [other.home, crates[1].home]);
}

#[test]
fn a_change_under_hundreds_wakes_them_a_few_at_a_time() {
    let shelf = collider(Primitive::Box, [0.0, 0.0, 0.0], [60.0, 0.3, 50.0]);
    let crates =
        Vec::from_iter((0..400).map(|id| {
            cube(id, [(id % 20) as f32 * 2.0 - 20.0, 0.8, (id / 20) as f32 * 2.0 - 20.0])
        }));
    let mut scene = Scene::new(level(&[shelf]), crates.clone());
    scene.run(2.0);
    scene.change(level(&[]), crates);
    scene.run(TICK_S);
    assert_eq!(scene.awake().len(), 16);
    scene.run(4.0);
    assert!(scene.is_asleep() && (0..400).all(|id| scene.at(id).y < 0.51));
}
