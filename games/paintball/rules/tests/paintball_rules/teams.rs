//! Matches of teams.

use glam::Vec3;
use nightjar_core::{Rules, Seat};
use nightjar_paintball_rules::{
    Aim, Bot, Event, Figure, Input, Keys, Paintball, Setup, State, Winner, World,
    data::{
        Level, Map, Mode, Spawn,
        Team::{self, Blue, Red},
    },
};

use crate::{ME, OTHER, data, feet, hits, level, people_at, press, run};

fn teams(change: impl FnOnce(&mut Map)) -> World {
    level(|map, tuning| {
        tuning.r#match.mode = Mode::Teams;
        change(map);
    })
}

fn fire() -> [(Seat, Input); 1] {
    [(ME, press(Keys::FIRE, Aim::default()))]
}

/// How many people and how many bots each team has.
fn sides(state: &State) -> [(usize, usize); 2] {
    let count = |team, is_bot| {
        state.players.iter().filter(|it| it.team == team && it.is_bot() == is_bot).count()
    };
    Team::BOTH.map(|team| (count(team, false), count(team, true)))
}

fn along_z(places: &[(f64, Option<Team>)]) -> Vec<Spawn> {
    places.iter().map(|&(z, team)| Spawn { team, ..Spawn::new([0.0, z], 0.0) }).collect()
}

#[test]
fn a_ball_passes_through_a_friend_and_its_knockout_counts_for_the_team() {
    let world = teams(|_| {});
    let mut state = people_at(&world, &[[0.0; 3], [0.0, 0.0, -8.0], [0.0, 0.0, -2.0]]);
    assert_eq!(state.players.iter().map(|it| it.team).collect::<Vec<_>>(), [Red, Blue, Red]);
    assert_eq!(state.winner(&world), None);
    assert_eq!(hits(&run(&mut state, &world, 30, &fire())), 3);
    assert_eq!([1, 2].map(|index| state.players[index].hp(&world)), [0, 100]);

    state.leave(ME);
    assert_eq!(Team::BOTH.map(|team| state.points(team, &world)), [1, 0]);
    assert_eq!(state.winner(&world), Some(Winner::Team(Red)));
    assert_eq!(Paintball::outcome(&state, &world), "1 s into a match, Red 1, Blue 0");
}

#[test]
fn people_are_spread_evenly_and_bots_keep_three_on_a_side() {
    let world = teams(|_| {});
    let mut state = State::new(&world, 1, Setup::default());
    assert_eq!(sides(&state), [(0, 3); 2]);
    for seat in [0, 2, 4] {
        state.join(&world, Seat(seat), "someone".into());
        run(&mut state, &world, 1, &[]);
    }
    assert_eq!(sides(&state), [(2, 1), (1, 2)]);
    state.leave(Seat(2));
    run(&mut state, &world, 1, &[]);
    assert_eq!(sides(&state), [(2, 1), (0, 3)]);

    state.setup.places = Some(4);
    run(&mut state, &world, 1, &[]);
    assert_eq!(sides(&state), [(2, 0), (0, 2)]);
}

#[test]
fn a_team_enters_at_its_own_spawns_one_to_each() {
    let spawns =
        [(30.0, Some(Red)), (5.0, Some(Red)), (-30.0, None), (10.0, Some(Blue)), (0.0, Some(Blue))];
    let world = teams(|map| map.spawns = along_z(&spawns));
    for seed in 0..8 {
        let state = State::new(&world, seed, Setup { places: Some(4), ..Setup::default() });
        let mut places: Vec<_> = state
            .players
            .iter()
            .map(|it| (it.team == Blue, it.avatar.body.feet.z as i32))
            .collect();
        places.sort();
        assert_eq!(places, [(false, 5), (false, 30), (true, 0), (true, 10)]);
    }
}

#[test]
fn a_map_that_says_nothing_of_teams_is_split_between_its_furthest_spawns() {
    let world = teams(|map| {
        map.spawns = along_z(&[(-30.0, None), (-8.0, None), (4.0, None), (20.0, None)])
    });
    assert_eq!(Team::BOTH.map(|team| world.bases(team)[0].z), [20.0, -30.0]);
    let spawns = |team| world.team_spawns(team).iter().map(|it| it.at_m[1]).collect::<Vec<_>>();
    assert_eq!((spawns(Red), spawns(Blue)), (vec![4.0, 20.0], vec![-30.0, -8.0]));
    assert!(world.stands()[0].distance(Vec3::NEG_Z * 5.0) < 1.5, "{:?}", world.stands());
}

#[test]
fn a_mode_that_is_chosen_at_the_start_applies_at_once_and_a_later_one_waits() {
    let world = level(|_, tuning| tuning.r#match.length_s = 1.0);
    let choose = |mode| [(ME, Input::Setup(Setup { mode: Some(mode), ..Setup::default() }))];
    let mut state = Paintball::start(&world, 1);
    run(&mut state, &world, 1, &choose(Mode::Teams));
    assert_eq!((state.mode(&world), sides(&state)), (Mode::Teams, [(1, 2), (0, 3)]));
    assert!(feet(&state, ME).z > 20.0, "at Red's end");

    run(&mut state, &world, 1, &choose(Mode::FreeForAll));
    assert_eq!(state.mode(&world), Mode::Teams);
    assert!(run(&mut state, &world, 330, &[]).contains(&Event::MatchBegan));
    assert_eq!((state.mode(&world), state.players.len()), (Mode::FreeForAll, 3));
}

#[test]
fn a_bot_holds_its_fire_at_a_friend() {
    let world = teams(|_| {});
    let fires_at = |team| {
        let me = Figure { seat: ME, team: Some(Red), ..Figure::default() };
        let other =
            Figure { seat: OTHER, feet: Vec3::NEG_Z * 5.0, torch: true, team: Some(team), ..me };
        let mut bot = Bot::new(1);
        (0..90).any(|_| {
            bot.think(&world, &Default::default(), Level::Hard, &me, &[other], None)
                .keys
                .has(Keys::FIRE)
        })
    };
    assert!(fires_at(Blue) && !fires_at(Red));
}

#[test]
fn both_teams_score_on_each_map_and_nobody_hurts_a_friend() {
    for map in data().maps.keys() {
        let world = World::new(data(), map, None).unwrap();
        let mut state =
            State::new(&world, 1, Setup { mode: Some(Mode::Teams), ..Setup::default() });
        for event in run(&mut state, &world, 170 * 30, &[]) {
            if let Event::Hit { by, victim, .. } = event {
                assert_ne!(state.team_of(by, &world), state.team_of(victim, &world));
            }
        }
        let points = Team::BOTH.map(|team| state.points(team, &world));
        assert!(points.iter().all(|&points| points >= 5), "{map}: {points:?}");
    }
}
