//! What balls and players meet in a model.

use glam::{Vec3, Vec3Swizzles};
use nightjar_core::{Files, Session};
use nightjar_paintball_rules::{Aim, Input, Keys, Paintball, State, data::Object};
use nightjar_testkit::Gltf;

use crate::{
    ME, feet, hits,
    levels::{Building, Site},
    modelled::{
        MAP, THING, cube, cube_corners, listed, loaded, project, project_with, top_m, with_file,
        world_of,
    },
    people_at, press, run,
};

/// Where a player who stands at `place` is, a second after the project changes.
fn feet_after_change(before: &Files, after: &Files, place: Vec3) -> Vec3 {
    let mut session = Session::<Paintball>::new(loaded(before), MAP, 1).expect("a map");
    session.amend(|state: &mut State, world| *state = people_at(world, &[place.into()]));
    assert_eq!(feet(session.state(), ME), place);
    assert!(session.change(loaded(after)));
    (0..30).for_each(|_| session.step(&[(ME, Input::Idle)], &mut Vec::new()));
    feet(session.state(), ME)
}

/// A cube of 4 m without the faces whose corners are all at one of `heights_m`.
fn cube_open_at(heights_m: &[f32]) -> Gltf {
    let is_kept = |triangle: &&[[f32; 3]]| {
        !heights_m.iter().any(|&height_m| triangle.iter().all(|corner| corner[1] == height_m))
    };
    Gltf::of_triangles(&Vec::from_iter(cube_corners(4.0).chunks(3).filter(is_kept)).concat())
}

#[test]
fn a_props_collider_says_what_of_it_is_solid() {
    let posts = [([-2.0, 0.0, -0.5], [-1.0, 3.0, 0.5]), ([1.0, 0.0, -0.5], [2.0, 3.0, 0.5])];
    let files = project_with(&Gltf::of_boxes(&posts));
    let part = r##"{ shape = "box", size_m = [1, 1, 1], at_m = [0, 0.5, 4], color = "#808080" }"##;
    // The heights at a post, between the posts and at the part, and the parts that are drawn.
    for (collider, tops_m, drawn) in [
        ("", [3.0, 0.0, 1.0], 1),
        ("collider = \"mesh\"", [3.0, 0.0, 1.0], 1),
        ("collider = \"hull\"", [3.0, 3.0, 1.0], 1),
        ("collider = \"parts\"", [0.0, 0.0, 1.0], 0),
        ("collider = \"none\"", [0.0, 0.0, 0.0], 1),
    ] {
        let keys = format!("model = \"models/thing.glb\"\nparts = [{part}]\n{collider}");
        let world = world_of(&listed(&files, &keys));
        let places = [[1.5, 0.1], [0.0, 0.1], [0.0, 4.0]];
        assert_eq!(places.map(|place| top_m(&world, place)), tops_m, "{collider}");
        assert!(world.parts(0).count() == drawn && world.model(0).is_some(), "{collider}");
    }
}

#[test]
fn a_hull_follows_its_reloaded_model() {
    let files =
        listed(&project_with(&cube(2.0)), "model = \"models/thing.glb\"\ncollider = \"hull\"");
    let mut session = Session::<Paintball>::new(loaded(&files), MAP, 1).unwrap();
    session.change(loaded(&with_file(&files, THING, cube(3.0).glb())));
    assert_eq!(top_m(session.world(), [1.3, 0.0]), 3.0);
}

#[test]
fn a_model_is_solid_where_its_props_scale_and_its_objects_turn_and_scale_put_it() {
    let object =
        Object { yaw_deg: 90.0, scale: [1.0, 1.5, 2.0], ..Object::new("thing", [5.0, 3.0]) };
    let arm = Gltf::of_boxes(&[([-0.25, 0.0, -2.0], [0.25, 1.0, 0.0])]);
    let files = with_file(&project(|map| map.objects.push(object)), THING, arm.glb());
    let world = world_of(&listed(&files, "model = \"models/thing.glb\"\nscale = 2"));
    let places = [[-2.9, 3.4], [-3.1, 3.0], [0.0, 3.6], [5.1, 3.0]];
    assert_eq!(places.map(|place| top_m(&world, place)), [3.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_ball_stops_at_either_side_of_a_single_triangle_and_leaves_paint_there() {
    let triangle = Gltf::of_triangles(&[[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 4.0, 0.0]]);
    for yaw_deg in [0.0, 90.0, 215.0] {
        let site = Site { at_m: [1.0, -2.0], yaw_deg };
        let object = Object { yaw_deg: yaw_deg.into(), ..Object::new("thing", [1.0, -2.0]) };
        let files = project(|map| map.objects.push(object));
        let world = world_of(&with_file(&files, THING, triangle.glb()));
        let shoot = |x: f32, z: f32| {
            let (shooter, target) = (site.place([x, 0.0, z]), site.place([x, 0.0, -z]));
            let mut state = people_at(&world, &[shooter.into(), target.into()]);
            let shot = press(Keys::FIRE, Aim::along(target - shooter));
            let mut events = run(&mut state, &world, 1, &[(ME, shot)]);
            events.extend(run(&mut state, &world, 30, &[]));
            (hits(&events), state.paint.splats().next().copied())
        };
        for z in [3.0, -3.0] {
            let (hit_count, splat) = shoot(0.0, z);
            let (splat, middle) = (splat.unwrap(), site.place([0.0; 3]));
            let to_shooter = (site.place([0.0, 0.0, z]) - middle).normalize();
            assert_eq!(hit_count, 0);
            assert!(splat.position.xz().distance(middle.xz()) < 0.1, "{splat:?}");
            assert!(splat.normal.direction().dot(to_shooter) > 0.99, "{splat:?}");
            assert_eq!(shoot(2.6, z), (1, None), "its box is not solid beside its slanted edge");
        }
    }
}

#[test]
fn a_player_whom_a_placed_or_reloaded_model_covers_is_freed_whether_or_not_it_is_closed() {
    let pebble = Gltf::of_boxes(&[([9.0, 0.0, 9.0], [9.2, 0.2, 9.2])]);
    for before in [project(|_| {}), project_with(&pebble)] {
        for open_at_m in [&[][..], &[0.0], &[0.0, 4.0]] {
            let after = project_with(&cube_open_at(open_at_m));
            // Clear of its faces, and across one.
            for place in [Vec3::new(0.3, 0.0, -0.2), Vec3::new(1.9, 0.0, 0.5)] {
                let feet = feet_after_change(&before, &after, place);
                let is_free = feet.y > 3.7 || feet.xz().abs().max_element() > 2.3;
                assert!(is_free, "open at {open_at_m:?}, from {place} to {feet}");
            }
        }
    }
}

#[test]
fn a_player_whom_a_single_triangle_comes_to_cut_is_moved_aside() {
    let triangle = Gltf::of_triangles(&[[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 4.0, 0.0]]);
    let feet = feet_after_change(&project(|_| {}), &project_with(&triangle), Vec3::Z * 0.05);
    assert!((0.35..1.5).contains(&feet.z.abs()) && feet.y < 0.01, "{feet}");
}

#[test]
fn a_player_stays_in_a_room_with_a_door_that_is_placed_round_them() {
    let room = Building::default().walls([-3.0, 0.0, -3.0], [3.0, 3.0, 3.0], Some(1.25));
    let room = room.solid([-3.0, 3.0, -3.0], [3.0, 3.25, 3.0]).model();
    let place = Vec3::new(1.0, 0.0, -0.5);
    assert_eq!(feet_after_change(&project(|_| {}), &project_with(&room), place), place);
}
