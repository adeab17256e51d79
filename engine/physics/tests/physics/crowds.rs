//! A step pays only for the colliders that are near it.

use glam::{Quat, Vec3, vec3};
use nightjar_physics::Collider;
use nightjar_scene::{Bounds, Primitive};

use crate::{collider, level};

#[test]
fn a_very_wide_part_that_lies_aslant_is_near_only_to_those_beside_it() {
    let rotation = Quat::from_rotation_y(0.6);
    let space =
        level(&[Collider { rotation, ..collider(Primitive::Cone, [0.0; 3], [200.0, 3.0, 1.0]) }]);
    let near = |place: Vec3| {
        let middle = rotation * place;
        space.colliders_near(&Bounds { min: middle - 0.5, max: middle + 0.5 }).count()
    };
    assert_eq!(
        [vec3(25.0, 1.0, 0.9), vec3(25.0, 1.0, 3.0), vec3(0.0, 1.0, -20.0)].map(near),
        [1, 0, 0]
    );
}
