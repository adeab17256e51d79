//! What bots' games say of a map's spawns and floors.

use std::sync::Arc;

use glam::Vec3;
use nightjar_paintball_rules::{
    Aim, Data, Keys, World,
    data::{Object, Spawn},
    survey::{Activity, MIN_LIVES, Players, Survey, Unfairness},
};

use crate::{
    ME, OTHER, block,
    data::problems,
    level, level_data,
    levels::{built, gorge, spawn},
    people_at, press, run,
};

/// A small arena that is the same from each corner, where a spawn faces the middle from behind a wall.
fn symmetric() -> Data {
    level_data(|map, _| {
        map.size_m = 36.0;
        let corners = [
            ([14.0, 14.0], 45.0),
            ([14.0, -14.0], 135.0),
            ([-14.0, -14.0], 225.0),
            ([-14.0, 14.0], 315.0),
        ];
        map.spawns = corners.map(|(at_m, yaw_deg)| spawn(at_m, 0.0, yaw_deg)).into();
        let wall = |(at_m, yaw_deg): ([f32; 2], f32)| Object {
            yaw_deg: yaw_deg.into(),
            ..block(at_m.map(|along_m| f64::from(along_m) * 0.8), [9.0, 3.0, 0.5])
        };
        map.objects = corners.map(wall).into();
    })
}

/// What is flagged after each of some seeds.
fn flags(world: &World, seeds: std::ops::Range<u64>) -> Vec<Vec<(usize, Unfairness)>> {
    let mut survey = Survey::new(world, Players::All);
    let after = |seed| {
        survey.play_seed(world, seed, || false);
        let spawns = survey.spawns().into_iter().enumerate();
        spawns.filter_map(|(index, spawn)| Some((index, spawn.unfair?))).collect()
    };
    let flags = seeds.map(after).collect();
    assert!(survey.spawns().iter().all(|spawn| spawn.uses >= 2 * MIN_LIVES), "all were judged");
    flags
}

#[test]
fn no_spawn_of_a_symmetric_map_is_flagged_after_any_seed() {
    let world = built(&symmetric());
    for first in [1, 100, 200] {
        let flags = flags(&world, first..first + 6);
        assert!(flags.iter().all(Vec::is_empty), "from seed {first}: {flags:?}");
    }
}

#[test]
fn a_spawn_with_no_cover_and_its_back_to_the_field_is_the_one_flagged() {
    let mut data = symmetric();
    let map = Arc::make_mut(data.maps.get_mut("clearing").unwrap());
    map.objects.remove(2);
    map.spawns[2].yaw_deg = 45.0;
    let world = built(&data);
    for first in [1, 100, 200] {
        let last = flags(&world, first..first + 6).pop().unwrap();
        assert!(
            matches!(last[..], [(2, Unfairness::ShortLives { .. } | Unfairness::Exposed { .. })]),
            "from seed {first}: {last:?}"
        );
    }
}

#[test]
fn a_life_runs_from_its_spawn_to_its_knockout_and_one_cut_short_adds_only_its_time() {
    let world = level(|map, _| {
        map.spawns = vec![spawn([0.0, 0.0], 0.0, 0.0), spawn([0.0, -8.0], 0.0, 0.0)]
    });
    let mut survey = Survey::new(&world, Players::All);
    let mut lived_ticks = 0;
    for keys in [Keys::FIRE, Keys::default()] {
        let mut state = people_at(&world, &[[0.0; 3], [0.0, 0.0, -8.0]]);
        for _ in 0..60 {
            let events = run(&mut state, &world, 1, &[(ME, press(keys, Aim::new(0.0, -0.1)))]);
            survey.note(&world, &state, &world, &events);
            lived_ticks += u32::from(state.player(OTHER).unwrap().avatar.in_play);
        }
        survey.end_game();
    }
    let [shooter, victim] = survey.spawns()[..] else { panic!("two spawns") };
    assert_eq!((survey.tally.knockouts, shooter.uses, victim.uses), (1, 2, 2));
    assert_eq!(shooter.life_s, None);
    assert!((victim.life_s.unwrap().value - f64::from(lived_ticks) / 30.0).abs() < 1e-3);
    let exposures = [shooter, victim].map(|spawn| spawn.exposure_percent.unwrap().value);
    assert_eq!(exposures, [0.0, 100.0], "only the shooter faces the other");

    let hottest = |activity| {
        let spots = survey.heat_map(&world, activity).spots;
        spots.iter().max_by(|a, b| a.heat.total_cmp(&b.heat)).unwrap().patch.center
    };
    assert!(hottest(Activity::Firing).length() < 1.5);
    assert!(hottest(Activity::Knockouts).distance(Vec3::Z * -8.0) < 1.5);
}

#[test]
fn heat_on_a_bridge_is_apart_from_the_gorge_under_it() {
    let world = built(&gorge(60.0, &[(0.0, 2.0)]));
    for (feet, storey) in [([0.0, 0.07, 0.0], 1), ([0.0, -5.0, 0.0], 0)] {
        let mut survey = Survey::new(&world, Players::All);
        survey.note(&world, &people_at(&world, &[feet]), &world, &[]);
        let spots = survey.heat_map(&world, Activity::Walking).spots;
        assert!(spots.len() > 4);
        for spot in spots {
            assert!(
                (spot.patch.center.y - feet[1]).abs() < 0.1 && spot.storey == storey,
                "{spot:?}"
            );
        }
    }
}

#[test]
fn spawns_are_warned_of_only_if_they_face_each_other_in_range_with_nothing_between() {
    let warnings = |other: Spawn, cover: Option<Object>, fog_m: f64| {
        problems(&level_data(|map, _| {
            map.spawns = vec![spawn([0.0, 0.0], 0.0, 0.0), spawn([30.0, 30.0], 0.0, 180.0), other];
            map.objects.extend(cover);
            map.night.fog.end_m = fog_m;
        }))
    };
    let facing = |z: f32| spawn([0.0, z], 0.0, 180.0);
    let found = warnings(facing(-20.0), None, 65.0);
    assert!(
        matches!(&found[..], [only] if only.starts_with("spawns[2]: this spawn and spawn 1 see each other at the start, 20 m apart")),
        "{found:?}"
    );
    let wall = block([0.0, -10.0], [4.0, 3.0, 0.5]);
    for (why, found) in [
        ("turned away", warnings(spawn([0.0, -20.0], 0.0, 0.0), None, 65.0)),
        ("behind cover", warnings(facing(-20.0), Some(wall), 65.0)),
        ("in fog", warnings(facing(-20.0), None, 15.0)),
        ("out of range", warnings(facing(-40.0), None, 65.0)),
    ] {
        assert_eq!(found, [""; 0], "{why}");
    }
}
