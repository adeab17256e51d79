//! Changing the data while a match runs.

use std::sync::Arc;

use nightjar_core::{Progress, Rules, Session, Version, run::RunFile};
use nightjar_paintball_rules::{
    Aim, Data, Input, Keys, Paintball, Setup, State, World,
    data::{Layer, Map, Mode, Object, Sculpt, Tuning},
};
use nightjar_scene::{Heightmap, Region};
use nightjar_testkit::{assembled, seeded};
use proptest::prelude::*;

use crate::{ME, block, data, feet, level, level_data, people_at, press, run};

const MAP: &str = "clearing";

#[derive(Clone, Debug)]
enum Edit {
    Dab {
        x: usize,
        z: usize,
        by: u16,
    },
    Resample([usize; 2]),
    Drop([f64; 2]),
    /// Adds loose props that fall on each other.
    Pour([f64; 2]),
    MoveLast([f64; 2]),
    Size(f64),
    Grid(u32),
    Speed(f64),
    Players(u8),
    Mode(Mode),
    MoveBase(usize, [f64; 2]),
    NoBases,
    Crouch(f64),
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        3 => (0..129_usize, 0..129_usize, 1..3000_u16).prop_map(|(x, z, by)| Edit::Dab { x, z, by }),
        1 => [1..200_usize, 1..200].prop_map(Edit::Resample),
        2 => [-40.0..40.0, -40.0..40.0].prop_map(Edit::Drop),
        3 => [-40.0..40.0, -40.0..40.0].prop_map(Edit::Pour),
        1 => [-40.0..40.0, -40.0..40.0].prop_map(Edit::MoveLast),
        1 => (30.0..100.0).prop_map(Edit::Size),
        1 => (2..150_u32).prop_map(Edit::Grid),
        1 => (1.0..12.0).prop_map(Edit::Speed),
        1 => (1..=8_u8).prop_map(Edit::Players),
        3 => prop::sample::select(&Mode::ALL).prop_map(Edit::Mode),
        1 => (0..5_usize, [-40.0..40.0, -40.0..40.0]).prop_map(|(nth, at_m)| Edit::MoveBase(nth, at_m)),
        1 => Just(Edit::NoBases),
        1 => (20.0..100.0).prop_map(Edit::Crouch),
    ]
}

fn poured(at_m: [f64; 2]) -> impl Iterator<Item = Object> {
    (0..14).map(move |nth| Object {
        above_m: Some(1.0 + 1.5 * f64::from(nth)),
        tilt_deg: [f64::from(nth) * 25.0, 10.0],
        ..Object::new(["keg", "loose_crate", "paper_lantern"][nth as usize % 3], at_m)
    })
}

fn edited(version: &Version<Data>, edit: &Edit) -> Version<Data> {
    let (mut map, mut tuning) = (Map::clone(&version.maps[MAP]), Tuning::clone(&version.tuning));
    let mut sculpt = Sculpt::clone(&version.sculpts[MAP]);
    match *edit {
        Edit::Dab { x, z, by } => {
            sculpt
                .0
                .edit(&Region { x: x..x + 12, z: z..z + 12 }, |_, _, value| value.wrapping_add(by));
        }
        Edit::Resample(size) => sculpt = Sculpt(Heightmap::from_fn(size, |x, z| sculpt.get(x, z))),
        Edit::Drop(at_m) => map.objects.push(Object::new("cabin", at_m)),
        Edit::Pour(at_m) => map.objects.extend(poured(at_m)),
        Edit::MoveLast(at_m) => map.objects.last_mut().expect("an object").at_m = at_m,
        Edit::Size(size_m) => map.size_m = size_m,
        Edit::Grid(points) => map.terrain.grid_points = points,
        Edit::Speed(speed) => tuning.movement.speed_m_per_s = speed,
        Edit::Players(players) => tuning.r#match.players = players,
        Edit::Mode(mode) => tuning.r#match.mode = mode,
        Edit::MoveBase(nth, at_m) => {
            map.bases.iter_mut().skip(nth).take(1).for_each(|base| base.at_m = at_m)
        }
        Edit::NoBases => map.bases.clear(),
        Edit::Crouch(percent) => tuning.crouch.height_percent = percent,
    }
    let mut parsed = version.parsed().clone();
    if map != *version.maps[MAP] {
        parsed.put(MAP, map);
    }
    parsed.put(MAP, sculpt);
    parsed.put("", tuning);
    assembled(&parsed).0.expect("valid data")
}

#[test]
fn a_player_whom_a_new_object_or_new_ground_covers_is_lifted_clear_in_the_next_step() {
    let mut state = people_at(&level(|_, _| {}), &[[0.0; 3]]);
    run(
        &mut state,
        &level(|map, _| map.objects.push(block([0.3, 0.0], [4.0, 3.0, 4.0]))),
        1,
        &[(ME, Input::Idle)],
    );
    assert!((feet(&state, ME).y - 3.0).abs() < 0.03);
    let hill = Layer { amplitude_m: 8.0, wavelength_m: 200.0, heading_deg: 0.0, phase_deg: 90.0 };
    run(&mut state, &level(|map, _| map.terrain.layers.push(hill)), 1, &[(ME, Input::Idle)]);
    assert_eq!(feet(&state, ME).y, 8.0);
}

#[test]
fn moving_an_object_keeps_the_terrain() {
    let before = Paintball::build(data(), MAP).unwrap();
    let after = Paintball::rebuild(&edited(data(), &Edit::Drop([0.0; 2])), MAP, &before).unwrap();
    assert!(Arc::ptr_eq(before.terrain(), after.terrain()));
}

#[test]
fn the_timeline_holds_two_hundred_strokes_on_a_fine_image() {
    let mut version = edited(data(), &Edit::Resample([769, 769]));
    let mut session = Session::<Paintball>::new(version.clone(), MAP, 1).unwrap();
    for stroke in 0..200 {
        version = edited(&version, &Edit::Dab { x: stroke * 3, z: stroke * 37 % 700, by: 9 });
        session.change(version.clone());
        session.step(&[(ME, Input::Idle)], &mut Vec::new());
    }
    assert_eq!(session.recorded(), 0..=200);
    assert!(session.recorded_bytes() < 8 << 20, "{} bytes", session.recorded_bytes());
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_rebuilt_world_is_the_world_built_afresh(edits in prop::collection::vec(edit(), 12)) {
        let (mut version, mut world) = (data().clone(), Paintball::build(data(), MAP).unwrap());
        for edit in &edits {
            version = edited(&version, edit);
            world = Paintball::rebuild(&version, MAP, &world).unwrap();
            let fresh = Paintball::build(&version, MAP).unwrap();
            prop_assert!(world.terrain().heights_m() == fresh.terrain().heights_m(), "after {edit:?}");
            prop_assert!(world.collision.colliders() == fresh.collision.colliders());
            prop_assert!(world.bodies.bodies() == fresh.bodies.bodies());
            prop_assert_eq!(world.stands(), fresh.stands());
        }
    }

    #[test]
    fn seeking_and_replaying_give_the_hashes_of_play_across_reloads(
        seed: u64,
        script in prop::collection::vec((edit(), 1..70_u32, any::<u8>(), any::<u16>()), 6),
        seeks in prop::collection::vec(any::<prop::sample::Index>(), 6),
    ) {
        let mut session = Session::<Paintball>::new(edited(data(), &Edit::Pour([20.0, -10.0])), MAP, seed).unwrap();
        let (mut hashes, mut moving_ticks) = (vec![session.hash()], 0);
        for (edit, ticks, keys, yaw) in script {
            session.change(edited(session.data(), &edit));
            // The record shows a tick at which the data changed as it was afterwards.
            hashes[session.tick() as usize] = session.hash();
            for _ in 0..ticks {
                session.step(&[(ME, press(Keys(keys), Aim { yaw, pitch: 0 }))], &mut Vec::new());
                hashes.push(session.hash());
                moving_ticks += usize::from(session.state().loose.awake().len() > 0);
            }
        }
        prop_assert!(2 * moving_ticks > hashes.len());
        let mut replay = session.recording_from(0);
        for &hash in &hashes[1..] {
            replay.step(&mut Vec::new());
            prop_assert_eq!(nightjar_core::state_hash(replay.state()), hash);
        }
        for tick in seeks.iter().map(|seek| seek.index(hashes.len())) {
            session.seek(tick as u64);
            prop_assert_eq!(session.hash(), hashes[tick], "at tick {}", tick);
        }
    }

    #[test]
    fn a_match_for_the_lantern_rewinds_and_replays_from_its_run_file_across_reloads(
        seed: u64,
        script in prop::collection::vec((edit(), any::<u8>(), any::<u16>()), 4),
        seek: prop::sample::Index,
    ) {
        let mut session = Session::<Paintball>::new(edited(data(), &Edit::Mode(Mode::Lantern)), MAP, seed).unwrap();
        let (mut hashes, mut was_carried) = (vec![session.hash()], false);
        for (edit, keys, yaw) in script {
            for _ in 0..300 {
                session.step(&[(ME, press(Keys(keys), Aim { yaw, pitch: 0 }))], &mut Vec::new());
                hashes.push(session.hash());
                was_carried |= session.state().lantern.carrier().is_some();
            }
            session.change(edited(session.data(), &edit));
            hashes[session.tick() as usize] = session.hash();
        }
        prop_assert!(was_carried);
        let file = RunFile::from_bytes(&session.recording().to_bytes().unwrap()).unwrap();
        let replay = file.load::<Paintball>(&Progress::default()).unwrap();
        prop_assert_eq!((replay.differs_at_tick, replay.ending.state_hash), (None, session.hash()));
        let tick = seek.index(hashes.len());
        session.seek(tick as u64);
        prop_assert_eq!(session.hash(), hashes[tick], "at tick {}", tick);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_match_runs_at_the_ends_of_every_range(ends in prop::collection::vec(any::<bool>(), 24)) {
        let mut ends = ends.into_iter();
        let mut end = |low: f64, high: f64| if ends.next().unwrap() { low } else { high };
        let data = level_data(|map, tuning| {
            (map.size_m, map.terrain.rim_m) = (end(10.0, 1000.0), end(0.0, 500.0));
            map.terrain.grid_points = end(2.0, 65.0) as u32;
            map.terrain.layers.push(Layer { amplitude_m: end(0.0, 50.0), wavelength_m: end(1.0, 2000.0), heading_deg: 30.0, phase_deg: 0.0 });
            let scale = [end(0.05, 50.0), end(0.05, 50.0), end(0.05, 50.0)];
            map.objects.extend(["cabin", "tree", "logs", "keg", "loose_crate", "paper_lantern", "jump_pad"].map(|prop| Object { scale, ..Object::new(prop, [1.0, 2.0]) }));
            tuning.tick_rate_hz = end(10.0, 120.0) as u32;
            let movement = &mut tuning.movement;
            (movement.speed_m_per_s, movement.jump_m_per_s) = (end(0.1, 30.0), end(0.0, 30.0));
            (movement.radius_m, movement.half_height_m) = (end(0.1, 2.0), end(0.05, 3.0));
            (movement.max_slope_deg, movement.gravity_m_per_s2) = (end(5.0, 80.0), end(0.5, 100.0));
            (tuning.marker.speed_m_per_s, tuning.r#match.length_s) = (end(1.0, 500.0), end(1.0, 3600.0));
            tuning.r#match.scoreboard_s = end(0.0, 120.0);
            tuning.r#match.mode = Mode::ALL[end(0.0, 2.0) as usize];
            (tuning.lantern.reach_m, tuning.lantern.base_radius_m) = (end(0.5, 10.0), end(0.5, 20.0));
            tuning.lantern.carrier_speed_percent = end(10.0, 200.0);
        });
        let world = World::new(&data, MAP, None).unwrap();
        let mut state = State::new(&world, 1, Setup::default());
        run(&mut state, &world, 100, &[]);
        prop_assert!(state.players.iter().all(|player| player.avatar.body.feet.is_finite()));
    }
}
