//! How bots play for the lantern.

use std::sync::Arc;

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_paintball_rules::{
    Avatar, Bot, Data, Figure, Setup, State, Tally, World,
    data::{
        Level, Mode,
        Team::{self, Blue, Red},
    },
};
use nightjar_physics::Body;

use crate::{ME, OTHER, data, lantern::court, run};

fn tally(data: &Data, map: &str) -> Tally {
    let world = World::new(data, map, None).expect("a shipped map");
    let mut state = State::new(&world, 1, Setup { mode: Some(Mode::Lantern), ..Setup::default() });
    let mut tally = Tally::default();
    for _ in 0..600 * 30 {
        let events = run(&mut state, &world, 1, &[]);
        tally.note(&state, &world, &events);
    }
    tally
}

#[test]
fn bots_score_captures_for_both_teams_on_each_shipped_map() {
    for map in data().maps.keys() {
        let tally = tally(data(), map);
        let captures = tally.captures.expect("it was played for");
        assert!(captures.red >= 3 && captures.blue >= 3, "{map}: {tally:?}");
        assert_eq!((tally.stuck_ticks, tally.below_ground_ticks), (0, 0), "{map}");
    }
}

#[test]
fn they_do_on_each_map_with_its_bases_and_its_spawns_teams_taken_away() {
    let mut bare = Data::clone(data());
    for map in bare.maps.values_mut().map(Arc::make_mut) {
        map.bases.clear();
        map.spawns.iter_mut().for_each(|spawn| spawn.team = None);
    }
    for map in bare.maps.keys() {
        let captures = tally(&bare, map).captures.expect("it was played for");
        assert!(captures.red > 0 && captures.blue > 0, "{map}: {captures:?}");
    }
}

/// Where a bot of Red's gets to in six seconds from x = 20, among `others` who stand still.
fn goes_to(carries: bool, others: &[Figure], lantern: Vec3) -> Vec3 {
    let world = court(|_, _| {});
    let mut avatar =
        Avatar { body: Body::at(Vec3::X * 20.0), in_play: true, carries, ..Avatar::default() };
    let mut bot = Bot::new(1);
    for _ in 0..6 * 30 {
        let me = Figure { team: Some(Red), ..Figure::of(ME, &avatar) };
        let lantern = Some(if carries { me.feet } else { lantern });
        avatar.step(
            ME,
            bot.think(&world, &Default::default(), Level::Normal, &me, others, lantern),
            &world,
        );
    }
    avatar.body.feet
}

fn standing(team: Team, feet: Vec3, carries: bool) -> Figure {
    Figure { seat: OTHER, feet, team: Some(team), carries, torch: true, ..Figure::default() }
}

#[test]
fn a_bot_fetches_and_carries_home_under_fire_and_escorts_and_chases() {
    let (home, afar) = (Vec3::Z * 10.0, Vec3::new(10.0, 0.0, -20.0));
    let rival = [Figure {
        seat: Seat(2),
        firing: true,
        ..standing(Blue, Vec3::new(22.0, 0.0, -9.0), false)
    }];
    assert!(goes_to(false, &rival, Vec3::ZERO).length() < 1.2);
    assert!(goes_to(true, &rival, Vec3::ZERO).distance(home) < 2.0);

    let escort = goes_to(false, &[standing(Red, afar, true)], afar);
    assert!(escort.distance(afar) < 8.0 && escort.distance(home) < afar.distance(home), "{escort}");
    let chaser = goes_to(false, &[standing(Blue, afar, true)], afar);
    assert!(chaser.distance(afar) < 7.0, "{chaser}");
}
