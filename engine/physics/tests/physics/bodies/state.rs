//! That `Bodies` is all there is to know, and that it is small.

use nightjar_core::state_hash;
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*};

use super::*;
use crate::{collider, hills, level, terrain};

/// A heap of crates and barrels that fall on a block among hills.
fn heap() -> Scene {
    let one = |id: u32| {
        let middle = [(id % 3) as f32 * 0.9, 3.0 + id as f32 * 1.4, (id % 2) as f32 * 0.5];
        if id.is_multiple_of(2) { cube(id, middle) } else { barrel(id, middle) }
    };
    let block = collider(Primitive::Wedge, [1.0, -1.0, 0.0], [3.0, 2.5, 3.0]);
    Scene::new(CollisionWorld::new(terrain(hills), vec![block]), (0..12).map(one).collect())
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn bodies_that_are_stored_and_read_into_a_new_world_go_on_with_the_same_bits(
        script in vec((0..12u32, -200.0..200.0f32, 1..90u32), 2..7),
    ) {
        let (mut unbroken, mut resumed) = (heap(), heap());
        for (id, push, ticks) in script {
            let stored = serde_json::to_string(&resumed.bodies).unwrap();
            resumed = Scene { bodies: serde_json::from_str(&stored).unwrap(), events: resumed.events, ..heap() };
            for scene in [&mut unbroken, &mut resumed] {
                scene.bodies.apply_impulse(&scene.set, BodyId(id), Vec3::new(push, 30.0, 9.0), scene.at(id));
                scene.run(ticks as f32 * TICK_S);
            }
            prop_assert_eq!(state_hash(&resumed.bodies), state_hash(&unbroken.bodies));
        }
        prop_assert_eq!(resumed.events, unbroken.events);
    }
}

#[test]
fn a_thousand_bodies_at_rest_take_no_room_and_are_never_all_awake() {
    let crates = (0..1000)
        .map(|id| cube(id, [(id % 40) as f32 * 2.0 - 40.0, 0.5, (id / 40) as f32 * 2.0 - 25.0]));
    let mut scene = Scene::new(level(&[]), crates.collect());
    for _ in 0..90 {
        scene.run(TICK_S);
        assert!(scene.bodies.awake().len() <= 100);
    }
    assert_eq!(scene.bodies.stored_count(), 0);
    assert!(serde_json::to_string(&scene.bodies).expect("plain data").len() < 80);
}

#[test]
fn the_changes_since_an_earlier_state_bring_a_copy_up_to_date() {
    let (mut scene, mut copy) = (heap(), Bodies::default());
    for _ in 0..100 {
        let told = scene.bodies.clone();
        scene.run(0.4);
        let changes = scene.bodies.changes_since(&told);
        assert!(changes.len() <= told.awake().len() + scene.bodies.awake().len());
        changes.into_iter().for_each(|(id, status)| copy.set_status(id, status));
        assert!((0..12).all(|id| copy.status(BodyId(id)) == scene.status(id)));
    }
    assert!(scene.is_asleep() && copy.stored_count() == 12);
}

#[test]
fn two_bodies_with_one_id_are_told_apart() {
    let set = BodySet::new(vec![cube(4, [0.0; 3]), cube(4, [5.0; 3]), cube(5, [9.0; 3])]);
    assert!(set.bodies().iter().all(|body| set.get(body.id) == Some(body)));
}

#[test]
fn stored_bodies_that_are_out_of_order_or_repeated_are_refused() {
    let mut scene = heap();
    scene.run(TICK_S);
    (0..2).for_each(|id| scene.bodies.remove(&scene.set, BodyId(id)));
    for list in ["awake", "asleep"] {
        let mut stored = serde_json::to_value(&scene.bodies).expect("plain data");
        stored[list][1] = stored[list][0].clone();
        let refusal = serde_json::from_value::<Bodies>(stored).expect_err("an id is repeated");
        assert!(refusal.to_string().contains("not in order"), "{refusal}");
    }
}
