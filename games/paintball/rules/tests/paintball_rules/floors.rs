//! Bots, and the checks that share their knowledge, on maps with more than one floor.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use nightjar_core::{Progress, state_hash};
use nightjar_paintball_rules::{
    Avatar, Bot, Data, Figure, Patch, Setup, State, Tally, Walkable, World,
    data::{Level, Object, Spawn},
};
use nightjar_physics::Body;

use crate::{
    ME, OTHER,
    data::problems,
    level_data,
    levels::{
        Building, GORGE_DEPTH_M, STOREY_M, Site, Stair, TOWER_M, arena, built, gorge, house,
        modelled_arena, spawn, tower,
    },
    modelled::loaded,
    run,
};

const SEEDS: std::ops::Range<u64> = 0..8;

/// Has bots play, and shows `watcher` each seat's place while it is in play, and `None` otherwise.
fn play(world: &World, seed: u64, seconds: u32, mut watcher: impl FnMut(usize, Option<Vec3>)) {
    let (mut state, mut tally) = (State::new(world, seed, Setup::default()), Tally::default());
    let ticks = world.ticks(seconds.into());
    for _ in 0..ticks {
        let events = run(&mut state, world, 1, &[]);
        tally.note(&state, world, &events);
        for (seat, avatar) in state.players.iter().map(|player| &player.avatar).enumerate() {
            watcher(seat, Some(avatar.body.feet).filter(|_| avatar.in_play));
        }
    }
    assert!(tally.stuck_ticks * 1000 < ticks.into(), "seed {seed}: {tally:?}");
    assert_eq!(tally.below_ground_ticks, 0, "seed {seed}");
}

/// The seconds that a bot takes to get from `from` to the floor of someone who makes a noise at `to`.
fn hunt_s(world: &World, seed: u64, from: Vec3, to: Vec3) -> Option<u32> {
    let noise = Figure { seat: OTHER, feet: to, firing: true, ..Figure::default() };
    let mut avatar = Avatar { body: Body::at(from), in_play: true, ..Avatar::default() };
    let mut bot = Bot::new(seed);
    let arrives = |_: &u32| {
        let me = Figure::of(ME, &avatar);
        avatar.step(
            ME,
            bot.think(world, &Default::default(), Level::Normal, &me, &[noise], None),
            world,
        );
        let left = to - avatar.body.feet;
        avatar.body.grounded && left.y.abs() < 0.1 && left.xz().length() < 3.5
    };
    (0..world.ticks(60.0)).find(arrives).map(|tick| tick / world.tuning.tick_rate_hz)
}

/// Makes bots hear across the map, and all but blind, or they would stop to fight.
fn by_ear(mut data: Data) -> World {
    let bots = &mut Arc::make_mut(&mut data.tuning).bots;
    bots.close_m = 0.5;
    bots.hearing_m = 500.0;
    Arc::make_mut(data.maps.get_mut("clearing").expect("a shipped map")).night.fog.end_m = 0.5;
    built(&data)
}

fn corners() -> Vec<Spawn> {
    [[-16.0, -16.0], [16.0, -16.0], [16.0, 16.0], [-16.0, 16.0]]
        .map(|at| spawn(at, 0.0, 0.0))
        .into()
}

#[test]
fn bots_cross_the_only_bridge_of_a_gorge_both_ways_and_seldom_fall() {
    let (mut all_crossings, mut falls) = (0, 0);
    for seed in SEEDS {
        let world = built(&gorge(60.0, &[(18.0 - 5.1 * seed as f32, 2.0)]));
        let (mut banks, mut crossings) = ([None; 3], [0; 2]);
        play(&world, seed, 180, |seat, feet| match feet {
            Some(feet) if feet.y < 1.0 - GORGE_DEPTH_M => {
                falls += u32::from(banks[seat].take().is_some());
            }
            Some(feet) if feet.x.abs() > 6.0 => {
                let bank = usize::from(feet.x > 0.0);
                crossings[bank] += u32::from(banks[seat].replace(bank) == Some(1 - bank));
            }
            Some(_) => {}
            None => banks[seat] = None,
        });
        assert!(crossings[0] > 0 && crossings[1] > 0, "seed {seed}: {crossings:?}");
        all_crossings += crossings[0] + crossings[1];
    }
    assert!(falls * 5 < all_crossings, "{falls} falls, {all_crossings} crossings");
}

#[test]
fn a_bot_finds_a_bridge_that_is_a_long_way_round() {
    let world = by_ear(gorge(120.0, &[(55.0, 1.5)]));
    let bank = |x: f32| Vec3::new(x, 0.0, -40.0);
    for (seed, x) in [(1, 10.0), (2, -10.0)] {
        assert!(hunt_s(&world, seed, bank(x), bank(-x)).is_some_and(|s| s < 45), "from x {x}");
    }
}

#[test]
fn a_bot_goes_through_a_door_and_up_the_stairs_to_a_target_and_down_again() {
    for (stair, door_m, stair_m) in
        [(Stair::Wedge, 1.25, 1.25), (Stair::Steps, 1.25, 1.25), (Stair::Wedge, 1.5, 2.0)]
    {
        for seed in SEEDS {
            let site = Site::numbered(seed);
            let world = by_ear(arena(40.0, house(door_m, stair, stair_m), site, corners()));
            let [behind, upstairs] =
                [[3.0, 0.0, -9.0], [2.5, STOREY_M, 0.0]].map(|it| site.place(it));
            let times_s =
                [hunt_s(&world, seed, behind, upstairs), hunt_s(&world, seed, upstairs, behind)];
            assert!(
                times_s.iter().all(|s| s.is_some_and(|s| s < 12)),
                "{stair:?} {site:?}: {times_s:?}"
            );
        }
    }
}

#[test]
fn a_bot_goes_through_a_modelled_door_and_up_modelled_stairs_and_down_again() {
    for seed in SEEDS {
        let site = Site::numbered(seed);
        let files = modelled_arena(40.0, &house(1.25, Stair::Steps, 1.25), site, corners());
        let world = by_ear(Data::clone(&loaded(&files)));
        let [behind, upstairs] = [[3.0, 0.0, -9.0], [2.5, STOREY_M, 0.0]].map(|it| site.place(it));
        let times_s =
            [hunt_s(&world, seed, behind, upstairs), hunt_s(&world, seed, upstairs, behind)];
        assert!(times_s.iter().all(|s| s.is_some_and(|s| s < 12)), "{site:?}: {times_s:?}");
    }
}

#[test]
fn bots_play_on_a_modelled_upper_floor_which_is_cut_off_only_if_the_house_has_no_door() {
    for seed in 0..3 {
        let (site, mut spawns) = (Site::numbered(seed), corners());
        spawns.truncate(2);
        spawns.push(spawn(site.place([2.0, 0.0, 0.0]).xz().into(), STOREY_M, 0.0));
        let [open, shut] = [1.25, 0.5].map(|door_m| {
            loaded(&modelled_arena(40.0, &house(door_m, Stair::Steps, 1.25), site, spawns.clone()))
        });
        let cut_off =
            |data: &Data| problems(data).iter().filter(|it| it.contains("cut off")).count();
        assert_eq!([cut_off(&open), cut_off(&shut)], [0, 1], "{site:?}");
        let mut ticks = 0;
        play(&built(&open), seed, 60, |_, feet| {
            ticks += u32::from(feet.is_some_and(|feet| (feet.y - STOREY_M).abs() < 0.05));
        });
        assert!(ticks > 10, "{site:?}: {ticks} ticks upstairs");
    }
}

#[test]
fn a_bot_climbs_a_tower_to_a_target() {
    for seed in SEEDS {
        let site = Site::numbered(seed);
        let world = by_ear(arena(40.0, tower(), site, corners()));
        let time_s =
            hunt_s(&world, seed, site.place([-3.0, 0.0, -9.0]), site.place([0.0, TOWER_M, -1.0]));
        assert!(time_s.is_some_and(|s| s < 12), "{site:?}: {time_s:?}");
    }
}

#[test]
fn a_bot_alone_wanders_to_an_upper_floor_and_a_tower_and_none_in_a_match_gets_stuck_there() {
    for seed in SEEDS {
        for (building, floor_m) in [(house(1.25, Stair::Wedge, 1.25), STOREY_M), (tower(), TOWER_M)]
        {
            let (site, mut spawns) = (Site::numbered(seed), corners());
            let mut data = arena(40.0, building, site, spawns.clone());
            Arc::make_mut(&mut data.tuning).r#match.players = 1;
            let mut ticks = 0;
            play(&built(&data), seed, 180, |_, feet| {
                ticks += u32::from(feet.is_some_and(|feet| (feet.y - floor_m).abs() < 0.05));
            });
            assert!(ticks > 10, "seed {seed}, {floor_m} m up: {ticks} ticks");

            spawns.truncate(2);
            spawns.push(spawn(site.place([1.0, 0.0, -1.0]).xz().into(), floor_m, 0.0));
            Arc::make_mut(data.maps.get_mut("clearing").unwrap()).spawns = spawns;
            Arc::make_mut(&mut data.tuning).r#match.players = 3;
            play(&built(&data), seed, 180, |_, _| {});
        }
    }
}

#[test]
fn a_bot_takes_a_roofed_passage_but_not_one_that_is_too_low_or_too_narrow() {
    let time_s = |width_m: f32, height_m: f32| {
        let half_m = width_m / 2.0;
        let hill = Building::default()
            .solid([-25.0, 0.0, -4.0], [-half_m, 4.0, 4.0])
            .solid([half_m, 0.0, -4.0], [25.0, 4.0, 4.0])
            .solid([-half_m, height_m, -4.0], [half_m, 4.0, 4.0]);
        let spawns = vec![spawn([9.0, 12.0], 0.0, 180.0), spawn([9.0, -12.0], 0.0, 0.0)];
        let data = arena(40.0, hill, Site::numbered(7), spawns);
        let is_cut_off = problems(&data).iter().any(|problem| problem.contains("cut off"));
        let time_s =
            hunt_s(&by_ear(data), 1, Vec3::new(9.0, 0.0, 12.0), Vec3::new(9.0, 0.0, -12.0));
        assert_eq!(is_cut_off, time_s.is_none(), "{width_m} by {height_m} m");
        time_s
    };
    assert!(time_s(1.25, 2.0).is_some_and(|s| s < 10));
    assert_eq!((time_s(1.25, 1.6), time_s(0.7, 2.25)), (None, None));
}

#[test]
fn banks_that_a_bridge_joins_are_not_cut_off() {
    let cut_off = |data: &Data| problems(data).iter().filter(|it| it.contains("cut off")).count();
    assert_eq!(cut_off(&gorge(60.0, &[(-12.0, 3.25), (12.0, 3.25)])), 0);
    assert_eq!(cut_off(&gorge(60.0, &[])), 8);
    let planks: Vec<_> = (0..6).map(|plank| (plank as f32 * 0.3, 0.22)).collect();
    assert_eq!(cut_off(&gorge(60.0, &planks)), 0, "gaps between planks are no holes");
}

#[test]
fn a_spawn_upstairs_is_cut_off_only_if_the_house_has_no_door() {
    for number in SEEDS {
        for (door_m, expected) in [(1.25, 0), (0.5, 1)] {
            let (site, mut spawns) = (Site::numbered(number), corners());
            spawns.push(spawn(site.place([2.0, 0.0, 0.0]).xz().into(), STOREY_M, 0.0));
            let found = problems(&arena(40.0, house(door_m, Stair::Wedge, 1.25), site, spawns));
            assert_eq!(found.len(), expected, "{site:?}: {found:?}");
        }
    }
}

#[test]
fn the_walkable_floors_are_told_from_those_that_are_cut_off() {
    let world = built(&arena(40.0, house(1.25, Stair::Wedge, 1.25), Site::default(), corners()));
    let walkable = Walkable::of(&world, &Progress::default()).unwrap();
    let heights_m = |patches: &[Patch]| -> Vec<f32> {
        let over =
            |patch: &&Patch| (patch.center.xz() - 1.5).abs().max_element() < walkable.cell_m / 2.0;
        patches.iter().filter(over).map(|patch| (patch.center.y * 100.0).round() / 100.0).collect()
    };
    assert_eq!(heights_m(&walkable.reached), [STOREY_M, 0.0]);
    assert_eq!(heights_m(&walkable.cut_off), [6.25]);
}

#[test]
fn a_match_goes_the_same_whatever_has_been_probed_before() {
    let data = arena(40.0, house(1.25, Stair::Steps, 1.25), Site::numbered(2), corners());
    let [fresh, probed] = [built(&data), built(&data)];
    Walkable::of(&probed, &Progress::default()).unwrap();
    let hash = |world: &World| {
        let mut state = State::new(world, 3, Setup::default());
        run(&mut state, world, 900, &[]);
        state_hash(&state)
    };
    assert_eq!(hash(&fresh), hash(&probed));
}

#[test]
fn bots_play_on_past_a_heap_of_solids_and_in_the_largest_arena() {
    let heap = level_data(|map, _| map.objects = vec![Object::new("crate", [0.0, 0.0]); 2000]);
    for data in [heap, gorge(1000.0, &[(0.0, 4.0)])] {
        assert!(problems(&data).iter().all(|problem| !problem.contains("cut off")));
        let (world, mut places) = (built(&data), Vec::new());
        play(&world, 1, 10, |seat, feet| places.extend(feet.filter(|_| seat == 0)));
        assert!(places.iter().any(|feet| feet.distance(places[0]) > 10.0));
    }
}
