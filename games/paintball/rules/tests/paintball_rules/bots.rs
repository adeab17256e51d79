use glam::{Vec3, Vec3Swizzles};
use nightjar_core::state_hash;
use nightjar_paintball_rules::{
    Aim, Avatar, Bot, Figure, Keys, Setup, State, Tally, World,
    data::{Level, Object},
};
use nightjar_physics::Body;

use crate::{ME, OTHER, block, data, level, run};

fn play(map: &str, seed: u64, seconds: u32, setup: Setup) -> (Tally, u64) {
    let world = World::new(data(), map, None).expect("a shipped map");
    let (mut state, mut tally) = (State::new(&world, seed, setup), Tally::default());
    for _ in 0..seconds * 30 {
        let events = run(&mut state, &world, 1, &[]);
        tally.note(&state, &world, &events);
    }
    (tally, state_hash(&state))
}

#[test]
fn ten_minutes_on_each_map_have_knockouts_and_nobody_stuck_or_under_the_ground() {
    for map in ["clearing", "keep"] {
        for seed in 1..=3 {
            let (tally, _) = play(map, seed, 600, Setup::default());
            assert!(tally.knockouts > 20, "{map}, seed {seed}: {tally:?}");
            assert_eq!((tally.stuck_ticks, tally.below_ground_ticks), (0, 0), "{map}, seed {seed}");
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_hash() {
    let hash = |seed| play("keep", seed, 30, Setup { places: Some(8), ..Setup::default() }).1;
    assert_eq!(hash(4), hash(4));
    assert_ne!(hash(4), hash(5));
}

#[test]
fn each_level_shoots_straighter_than_the_last() {
    let accuracy = |level| {
        let (tally, _) = play("clearing", 1, 240, Setup { skill: Some(level), ..Setup::default() });
        tally.hits as f64 / tally.shots as f64
    };
    let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(accuracy);
    assert!(easy < normal && normal < hard, "{easy} {normal} {hard}");
}

#[test]
fn the_tally_sees_a_player_who_gets_nowhere() {
    let world = level(|_, _| {});
    let (mut state, mut tally) = (State::new(&world, 1, Setup::default()), Tally::default());
    state.aids.frozen_bots = true;
    for _ in 0..100 {
        run(&mut state, &world, 1, &[]);
        tally.note(&state, &world, &[]);
    }
    assert_eq!(tally.stuck_ticks, 10);
}

/// Whether a bot at the origin, held facing -Z with its torch off, opens fire on `other`.
fn fires_at(world: &World, other: Figure) -> bool {
    let me = Figure {
        seat: ME,
        aim: Aim::along(other.feet.with_z(-other.feet.z.abs())),
        ..Figure::default()
    };
    let mut bot = Bot::new(1);
    (0..90).any(|_| {
        bot.think(world, &Default::default(), Level::Hard, &me, &[other], None).keys.has(Keys::FIRE)
    })
}

#[test]
fn a_bot_notices_only_what_a_player_could() {
    let dark = level(|_, _| {});
    let far = Figure { seat: OTHER, feet: Vec3::new(0.0, 0.0, -15.0), ..Figure::default() };
    assert!(!fires_at(&dark, far));
    assert!(fires_at(&dark, Figure { torch: true, ..far }));
    assert!(fires_at(&dark, Figure { firing: true, ..far }));
    assert!(fires_at(&dark, Figure { feet: Vec3::new(0.0, 0.0, -4.0), ..far }));
    assert!(fires_at(&level(|map, _| map.objects.push(Object::new("lamp", [2.0, -15.0]))), far));
    let walled = level(|map, _| map.objects.push(block([0.0, -8.0], [6.0, 3.0, 0.5])));
    assert!(!fires_at(&walled, Figure { torch: true, firing: true, ..far }));
}

#[test]
fn a_bot_finds_its_way_out_of_a_dead_end_to_a_noise() {
    let world = level(|map, _| {
        let sides = [-5.0, 5.0].map(|x| block([x, 0.0], [0.05, 3.0, 10.0]));
        map.objects.extend(sides.into_iter().chain([block([0.0, -5.0], [10.0, 3.0, 0.05])]));
    });
    let noise =
        Figure { seat: OTHER, feet: Vec3::new(0.0, 0.0, -9.0), firing: true, ..Figure::default() };
    let mut avatar = Avatar { body: Body::at(Vec3::ZERO), in_play: true, ..Avatar::default() };
    let mut bot = Bot::new(1);
    let opens_fire = (0..240).any(|_| {
        let controls = bot.think(
            &world,
            &Default::default(),
            Level::Hard,
            &Figure::of(ME, &avatar),
            &[noise],
            None,
        );
        avatar.step(ME, controls, &world).is_some()
    });
    assert!(opens_fire && avatar.body.feet.xz().length() > 5.0, "{avatar:?}");
}
