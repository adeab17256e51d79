//! Loose props and jump pads in a match, and under edits.

use std::sync::Arc;

use glam::Vec3;
use nightjar_core::{DataFile, Files, Rules, load};
use nightjar_paintball_rules::{
    Aim, Data, Event, Figure, Input, Keys, Paintball, Phase, State, Struck, Tally, World,
    data::{Layer, MAX_LOOSE, Map, Object, Props},
    sight,
};
use nightjar_physics::{BodyStatus, Pose};
use nightjar_testkit::{edited, shipped};

use crate::{ME, OTHER, data, feet, hits, level, level_data, people_at, press, run};

fn above(prop: &str, at_m: [f64; 2], above_m: f64) -> Object {
    Object { above_m: Some(above_m), ..Object::new(prop, at_m) }
}

fn with(objects: impl IntoIterator<Item = Object>) -> World {
    level(|map, _| map.objects.extend(objects))
}

fn world_of(data: &Data) -> World {
    World::new(data, "clearing", None).expect("a shipped map")
}

fn pose(state: &State, world: &World, index: usize) -> Pose {
    state.loose.pose(world.loose(index).expect("it is loose")).expect("it is not gone")
}

fn place(state: &State, world: &World, index: usize) -> Vec3 {
    pose(state, world, index).position
}

/// Has the first player fire one ball at `target`, and lets `ticks` go by.
fn shoot(state: &mut State, world: &World, target: Vec3, ticks: u32) -> Vec<Event> {
    let aim = Aim::along(target - world.eye(feet(state, ME), false)).turned(0.0, -0.03);
    let mut events = run(state, world, 1, &[(ME, press(Keys::FIRE, aim))]);
    events.extend(run(state, world, ticks, &[]));
    events
}

/// The errors of `files`, in words.
fn errors(files: &Files) -> String {
    load::<Data>(files).err().map(|problems| problems.to_string()).unwrap_or_default()
}

#[test]
fn a_ball_stops_at_a_loose_prop_knocks_it_and_leaves_paint_that_goes_with_it() {
    let world = with([Object::new("loose_crate", [0.0, -4.0])]);
    let mut state = people_at(&world, &[[0.0; 3], [0.0, 0.0, -4.9]]);
    let events = shoot(&mut state, &world, Vec3::new(0.0, 0.4, -3.6), 4);
    assert_eq!(hits(&events), 0);
    state.leave(OTHER);
    run(&mut state, &world, 90, &[]);
    assert!(place(&state, &world, 0).z < -4.7, "{}", place(&state, &world, 0));

    let [splat] = state.paint.splats().collect::<Vec<_>>()[..] else {
        panic!("one ball has landed")
    };
    assert_eq!(splat.on, world.loose(0).map(|body| body.id));
    assert!(
        (splat.position.z - 0.4).abs() < 1e-3 && splat.normal.direction().z > 0.99,
        "{splat:?}"
    );
}

#[test]
fn the_same_shot_moves_a_heavier_or_larger_prop_less() {
    let moved = |mass_kg: f64, scale: f64| {
        let mut data = level_data(|map, _| {
            map.objects
                .push(Object { scale: [scale; 3], ..Object::new("loose_crate", [0.0, -4.0]) });
        });
        let props = &mut Arc::make_mut(&mut data.props).props;
        props
            .iter_mut()
            .filter(|it| it.name == "loose_crate")
            .for_each(|it| it.mass_kg = Some(mass_kg));
        let world = world_of(&data);
        let mut state = people_at(&world, &[[0.0; 3]]);
        let events = shoot(&mut state, &world, Vec3::new(0.0, 0.4, -3.6), 60);
        assert!(
            events.iter().any(|it| matches!(it, Event::Ended { struck: Struck::Loose { .. }, .. }))
        );
        (world.loose(0).expect("it is loose").mass_kg, -4.0 - place(&state, &world, 0).z)
    };
    let [light, heavy, large] = [moved(5.0, 1.0), moved(500.0, 1.0), moved(5.0, 2.0)];
    assert!(
        light.1 > 2.0 && heavy.1 < 0.02 && large.1 < light.1 / 4.0,
        "{light:?} {heavy:?} {large:?}"
    );
    assert_eq!(large.0, 40.0);
}

#[test]
fn a_player_shoves_props_aside_and_walks_exactly_as_with_none() {
    let cluttered = with([
        Object::new("loose_crate", [0.1, -2.0]),
        Object::new("keg", [-0.2, -5.0]),
        above("keg", [-0.2, -5.0], 1.0),
    ]);
    let [(shoving, moved), (free, _)] = [cluttered, with([])].map(|world| {
        let (mut state, mut tally) = (people_at(&world, &[[0.0; 3]]), Tally::default());
        for _ in 0..90 {
            let events = run(&mut state, &world, 1, &[(ME, press(Keys::FORWARD, Aim::default()))]);
            tally.note(&state, &world, &events);
        }
        (state.players[0].avatar, tally.loose_props_moved)
    });
    assert_eq!((shoving, moved), (free, 3));
}

#[test]
fn a_prop_in_the_air_falls_with_a_knock_and_each_match_starts_with_it_in_place() {
    let world = level(|map, tuning| {
        map.objects.push(above("loose_crate", [0.0, -4.0], 2.0));
        tuning.r#match.length_s = 3.0;
        tuning.r#match.scoreboard_s = 1.0;
    });
    let mut state = people_at(&world, &[]);
    let events = run(&mut state, &world, 119, &[]);
    let Some(Event::Knock { object: 0, speed_m_per_s, .. }) = events.first() else {
        panic!("{events:?}")
    };
    assert!((speed_m_per_s - 72.0_f32.sqrt()).abs() < 0.7, "{speed_m_per_s}");
    assert!(state.phase == Phase::Scoreboard && place(&state, &world, 0).y < 0.01);
    run(&mut state, &world, 1, &[]);
    assert_eq!((state.phase, place(&state, &world, 0).y), (Phase::Fight, 2.0));
}

#[test]
fn every_loose_prop_of_the_shipped_maps_rests_in_its_place() {
    for name in data().maps.keys() {
        let world = World::new(data(), name, None).expect("a shipped map");
        let mut state = people_at(&world, &[]);
        assert_eq!(run(&mut state, &world, 90, &[]), []);
        assert!(world.bodies.bodies().len() >= 10 && !world.pads.is_empty(), "{name}");
        assert_eq!(state.loose.stored_count(), 0, "{name}");
    }
}

#[test]
fn shooting_a_bottom_keg_out_of_the_clearings_stack_mostly_sends_others_down_the_hill() {
    let world = world_of(data());
    let sends_others_down = |&x: &f32| {
        let mut state = people_at(&world, &[[21.5, 3.4, -16.0]]);
        shoot(&mut state, &world, Vec3::new(x, 4.6, -10.8), 300);
        let mut upper = world
            .bodies
            .bodies()
            .iter()
            .filter(|body| body.home.is_some_and(|home| home.position.y > 4.5));
        upper.any(|body| state.loose.pose(body).is_some_and(|it| it.position.y < 2.5))
    };
    let aims = [19.2, 19.3, 19.4, 19.5, 20.2, 20.4, 21.0, 21.1, 21.2];
    assert!(aims.into_iter().filter(sends_others_down).count() >= 5);
}

#[test]
fn a_jump_pad_throws_a_player_as_high_as_its_speed_says_and_throws_a_prop_clear() {
    let world = with([
        Object::new("jump_pad", [0.0, -3.0]),
        Object::new("jump_pad", [9.0, 0.0]),
        above("loose_crate", [9.0, 0.0], 1.0),
    ]);
    let mut state = people_at(&world, &[[0.0; 3], [0.82, 0.0, -3.82]]);
    let inputs = [(ME, press(Keys::FORWARD, Aim::default())), (OTHER, Input::Idle)];
    let mut tops_m = [0.0_f32; 3];
    for _ in 0..150 {
        run(&mut state, &world, 1, &inputs);
        let heights_m = [feet(&state, ME).y, feet(&state, OTHER).y, place(&state, &world, 2).y];
        tops_m = [0, 1, 2].map(|index| tops_m[index].max(heights_m[index]));
    }
    // 13.5 m/s under a gravity of 18, from a top that is 0.1 m up.
    assert!((tops_m[0] - 5.16).abs() < 0.1 && tops_m[1] < 0.15 && tops_m[2] > 4.5, "{tops_m:?}");
    assert!(place(&state, &world, 2).z < -2.0);
}

#[test]
fn one_that_is_knocked_over_the_wall_does_no_harm() {
    let world = with([Object::new("keg", [0.0, -40.0]), Object::new("keg", [500.0, 0.0])]);
    let (mut state, id) = (people_at(&world, &[[0.0; 3]]), world.loose(0).expect("it is loose").id);
    state.loose.set_velocity(&world.bodies, id, Vec3::new(0.0, 20.0, -8.0), Vec3::ONE);
    run(&mut state, &world, 200, &[]);
    assert!(
        world.bodies.bodies().iter().all(|body| state.loose.status(body.id) == BodyStatus::Gone)
    );
    assert_eq!(state.loose.awake().len(), 0);
}

#[test]
fn a_loose_prop_hides_a_player_from_a_bot_and_a_lantern_gives_them_away_where_it_lies() {
    let wall = Object { scale: [3.0; 3], ..Object::new("loose_crate", [0.0, -5.0]) };
    let world = with([wall, Object::new("paper_lantern", [30.0, 0.0])]);
    let (mut state, me) = (people_at(&world, &[]), Figure::default());
    let other = Figure { seat: OTHER, feet: Vec3::NEG_Z * 15.0, ..me };
    let is_seen = |state: &State, other| sight(&world, &state.loose, 90.0, &me, &other).is_some();
    let ids = [0, 1].map(|index| world.loose(index).expect("it is loose").id);
    assert!(!is_seen(&state, Figure { torch: true, ..other }));
    state.loose.remove(&world.bodies, ids[0]);
    assert!(is_seen(&state, Figure { torch: true, ..other }) && !is_seen(&state, other));
    state.loose.place(&world.bodies, ids[1], Pose::at(other.feet + Vec3::X));
    assert!(is_seen(&state, other));
}

#[test]
fn moving_a_place_puts_that_body_there_and_every_other_edit_leaves_them_where_they_lie() {
    let dropped =
        || vec![above("loose_crate", [0.0, 0.0], 2.0), above("loose_crate", [5.0, 0.0], 2.0)];
    let old = with(dropped());
    let mut fallen = people_at(&old, &[]);
    run(&mut fallen, &old, 90, &[]);
    let lay = [0, 1].map(|index| pose(&fallen, &old, index));
    let after = |objects: Vec<Object>| {
        let (mut state, new) = (fallen.clone(), with(objects));
        Paintball::adapt(&mut state, &old, &new);
        (state, new)
    };

    let (state, new) = after(vec![above("loose_crate", [0.0, 9.0], 2.0), dropped().remove(1)]);
    assert_eq!((place(&state, &new, 0), pose(&state, &new, 1)), (Vec3::new(0.0, 2.0, 9.0), lay[1]));
    assert_eq!(state.loose.awake().len(), 1);

    let [first, second] = dropped().try_into().expect("two");
    let first = Object { name: Some("mine".into()), prop: "keg".into(), ..first };
    let (state, new) = after(vec![Object::new("tree", [-20.0, 0.0]), second, first]);
    assert_eq!([2, 1].map(|index| pose(&state, &new, index)), lay);
}

#[test]
fn changed_ground_wakes_what_lies_on_it() {
    let objects = [Object::new("loose_crate", [0.0, 0.0])];
    let old = with(objects.clone());
    let mut state = people_at(&old, &[]);
    state.loose.place(&old.bodies, old.bodies.bodies()[0].id, Pose::at(Vec3::X * 4.0));
    run(&mut state, &old, 60, &[]);
    let new = level(|map, _| {
        map.objects.extend(objects);
        map.terrain.layers.push(Layer {
            amplitude_m: 2.0,
            wavelength_m: 1000.0,
            heading_deg: 0.0,
            phase_deg: 90.0,
        });
    });
    Paintball::adapt(&mut state, &old, &new);
    run(&mut state, &new, 60, &[]);
    assert!(place(&state, &new, 0).distance(new.terrain().point_above([4.0, 0.0], 0.0)) < 0.05);
    assert!(place(&state, &new, 0).y.abs() > 1.9);
}

#[test]
fn a_model_with_a_mass_rolls_as_its_hull() {
    let files = edited(
        &shipped(),
        Props::PATH,
        "name = \"keg\"",
        "name = \"snowman\"\nmass_kg = 30.0\n\n[[props]]\nname = \"keg\"",
    );
    let files = edited(
        &files,
        &Map::path("clearing"),
        "{ prop = \"campfire\", at_m = [0.0, 0.0] }",
        "{ prop = \"snowman\", at_m = [0.0, 0.0], above_m = 4.0 }",
    );
    let world = world_of(&load(&files).expect("valid data"));
    let mut state = people_at(&world, &[]);
    run(&mut state, &world, 400, &[]);
    assert!(world.collision.meshes().is_empty() && state.loose.awake().len() == 0);
    assert!(place(&state, &world, 0).y < world.placements[0].foot.y - 2.5);
}

#[test]
fn a_map_past_the_limit_on_bodies_is_refused() {
    let with_more = |count: usize, prop: &str, step_m: f64| {
        let line = |nth: usize| {
            let (x, z) = ((nth % 50) as f64 * step_m, (nth / 50) as f64 * step_m);
            format!("{{ prop = {prop:?}, at_m = [{x:?}, {z:?}] }},\n")
        };
        let lines = format!("objects = [\n{}", String::from_iter((0..count).map(line)));
        errors(&edited(&shipped(), &Map::path("clearing"), "objects = [", &lines))
    };
    let room = MAX_LOOSE - world_of(data()).bodies.bodies().len();
    assert_eq!(with_more(room, "keg", 0.85), "");
    assert!(
        with_more(room + 1, "keg", 0.85).contains("2001 objects are loose, and the limit is 2000")
    );
    assert!(
        with_more(101, "keg", 0.0)
            .contains("loose objects start in one place, at [0, 0], and the limit is 100")
    );
    assert!(
        with_more(256, "jump_pad", 0.85)
            .contains("257 objects are jump pads, and the limit is 256")
    );
}

#[test]
fn a_prop_that_cannot_be_loose_says_why() {
    let changed = |name: &str, keys: &str| {
        let line = format!("name = {name:?}");
        errors(&edited(&shipped(), Props::PATH, &line, &format!("{line}\n{keys}")))
    };
    assert!(changed("jump_pad", "mass_kg = 5").contains("a jump pad cannot be loose"));
    assert!(
        changed("loose_crate", "collider = \"none\"").contains("nothing of this prop is solid")
    );
    assert!(changed("crate", "mass_kg = 0").contains("mass_kg"));
    assert_eq!(changed("crate", "mass_kg = 40"), "");
}

#[test]
fn a_prop_that_is_too_heavy_to_shove_is_no_shelter_for_a_player_inside_it() {
    let world = with([Object { scale: [20.0; 3], ..Object::new("loose_crate", [0.0, -11.0]) }]);
    for (z, expected) in [(-4.0, 1), (-21.0, 0)] {
        let mut state = people_at(&world, &[[0.0; 3], [0.0, 0.0, z]]);
        let figures = state.figures(&world);
        let sees = |me: usize| {
            sight(&world, &state.loose, 360.0, &figures[me], &figures[1 - me]).is_some()
        };
        assert_eq!([sees(0), sees(1)], [expected == 1; 2]);
        assert_eq!(hits(&shoot(&mut state, &world, Vec3::new(0.0, 1.0, z), 40)), expected);
    }
}

#[test]
fn keys_that_do_nothing_and_a_loose_object_outside_the_walls_get_warnings() {
    let files = edited(
        &shipped(),
        Props::PATH,
        "name = \"crate\"",
        "name = \"crate\"\nfriction = 1.0\nsound = \"sounds/keg.wav\"",
    );
    let files = edited(
        &files,
        &Map::path("clearing"),
        "objects = [",
        "objects = [{ prop = \"keg\", at_m = [60.0, 0.0] },",
    );
    let problems = nightjar_core::Loader::<Data>::new(&files).problems().to_string();
    for words in [
        "counts only for a loose prop",
        "only a loose prop or a jump pad makes a sound",
        "it will fall away",
    ] {
        assert!(problems.contains(words), "{problems}");
    }
}
