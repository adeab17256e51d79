//! A map's time of day.

use glam::Vec3;
use nightjar_core::load;
use nightjar_paintball_rules::{Data, Figure, Setup, State, World, sight};

use crate::{ME, OTHER, block, data, level, modelled::project, run};

fn at_hour(hour: f64) -> World {
    level(|map, _| {
        map.size_m = 600.0;
        map.time_of_day_h = hour;
    })
}

/// The furthest whole metre at which someone with no torch sees another, whose `torch` may be on.
fn sight_m(world: &World, torch: bool) -> u16 {
    let me = Figure { seat: ME, ..Figure::default() };
    let is_seen = |distance_m: &u16| {
        let feet = Vec3::NEG_Z * f32::from(*distance_m);
        sight(world, &Default::default(), 90.0, &me, &Figure { seat: OTHER, feet, torch, ..me })
            .is_some()
    };
    (1..290).rfind(is_seen).unwrap_or(0)
}

#[test]
fn bots_see_further_by_daylight() {
    for torch in [false, true] {
        let ranges_m = [24.0, 20.0, 19.0, 12.0].map(|hour| sight_m(&at_hour(hour), torch));
        assert!(ranges_m.is_sorted_by(|darker, lighter| darker < lighter), "{ranges_m:?}");
    }
    let noon = at_hour(12.0);
    assert_eq!(sight_m(&noon, false), sight_m(&noon, true), "a torch gives nobody away at noon");
    assert!(f64::from(sight_m(&noon, false)) <= noon.map.environment().fog.unwrap().end_m);
}

#[test]
fn a_wall_hides_a_player_at_noon_too() {
    let world = level(|map, _| {
        map.time_of_day_h = 12.0;
        map.objects.push(block([0.0, -20.5], [6.0, 3.0, 0.2]));
    });
    assert_eq!(sight_m(&world, false), 20);
}

#[test]
fn bots_put_their_torches_out_by_day() {
    let has_a_torch_on = |hour| {
        let world = at_hour(hour);
        let mut state = State::new(&world, 1, Setup::default());
        run(&mut state, &world, 2, &[]);
        (0..60).any(|_| {
            run(&mut state, &world, 1, &[]);
            state.players.iter().any(|player| player.avatar.torch)
        })
    };
    assert_eq!([12.0, 24.0].map(has_a_torch_on), [false, true]);
}

#[test]
fn a_map_with_no_time_of_day_is_as_dark_as_its_night_says() {
    for name in ["clearing", "keep", "ravine"] {
        let map = &data().maps[name];
        assert_eq!(map.environment(), map.night.environment(), "{name}");
        assert_eq!(map.view_m(), map.night.fog.end_m, "{name}");
    }
    let world = level(|map, _| map.size_m = 600.0);
    let limits_m = [world.tuning.bots.close_m, world.map.night.fog.end_m];
    for (torch, limit_m) in [false, true].into_iter().zip(limits_m) {
        let range_m = f64::from(sight_m(&world, torch));
        assert!((limit_m - 1.0..=limit_m).contains(&range_m), "{range_m} m, not {limit_m} m");
    }
}

#[test]
fn an_hour_before_noon_is_an_error_that_gives_the_range() {
    let problems = load::<Data>(&project(|map| map.time_of_day_h = 9.0)).unwrap_err();
    assert!(problems[0].message.contains("from 12 to 24"), "{problems}");
}
