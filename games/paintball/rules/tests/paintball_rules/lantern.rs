//! Capture the Lantern's rules.

use std::sync::Arc;

use glam::Vec3;
use nightjar_core::{Color, DataFile, GameData, Problems, Rules, Seat};
use nightjar_paintball_rules::{
    Aim, Data, Event, Figure, Input, Keys, Lantern,
    LanternEvent::{self, Captured, Dropped, Lit, Taken},
    Paintball, State, Winner, World,
    data::{
        Base, Map, Mode,
        Team::{Blue, Red},
        Tuning,
    },
    sight,
};
use nightjar_scene::{Part, Primitive};

use crate::{ME, OTHER, block, data, feet, level, people_at, press, run};

/// Red's base is 10 m along +Z and Blue's along -Z. The first stand is between them.
pub(crate) fn court(change: impl FnOnce(&mut Map, &mut Tuning)) -> World {
    level(|map, tuning| {
        tuning.r#match.mode = Mode::Lantern;
        let bases = [
            ([0.0, 10.0], Some(Red)),
            ([0.0, -10.0], Some(Blue)),
            ([0.0; 2], None),
            ([5.0, 0.0], None),
        ];
        map.bases = bases.map(|(at_m, team)| Base::new(at_m, team)).into();
        change(map, tuning);
    })
}

fn walk(keys: Keys) -> [(Seat, Input); 1] {
    [(ME, press(keys, Aim::default()))]
}

/// Plays until something happens to the lantern, and returns in which tick and what.
fn next(state: &mut State, world: &World, inputs: &[(Seat, Input)]) -> Option<(u32, LanternEvent)> {
    (1..=600).find_map(|tick| {
        run(state, world, 1, inputs).into_iter().find_map(|event| match event {
            Event::Lantern(event) => Some((tick, event)),
            _ => None,
        })
    })
}

/// Red's player has just taken the lantern at the origin, and Blue's stands 8 m along +Z.
fn carrying(world: &World) -> State {
    let mut state = people_at(world, &[[0.0; 3], [0.0, 0.0, 8.0]]);
    assert_eq!(next(&mut state, world, &[]), Some((1, Taken(ME))));
    state
}

#[test]
fn it_is_taken_in_reach_carried_slowly_home_and_lit_again_on_the_next_stand() {
    let world = court(|_, _| {});
    let mut state = people_at(&world, &[[0.0, 0.0, 3.1]]);
    // At 0.2 m a tick, to within 1.2 m.
    assert_eq!(next(&mut state, &world, &walk(Keys::FORWARD)), Some((10, Taken(ME))));
    assert!(state.players[0].avatar.carries);
    // At 70% of that, from 1.1 m to within 2 m of 10 m, is 49.3 ticks.
    assert_eq!(next(&mut state, &world, &walk(Keys::BACK)), Some((50, Captured(ME, Red))));
    assert_eq!((state.players[0].score.captures, state.points(Red, &world)), (1, 1));
    assert_eq!(state.winner(&world), Some(Winner::Team(Red)));
    assert!(!state.players[0].avatar.carries);

    state.players[0].enter(&world, Vec3::X * 5.0, Aim::default());
    assert_eq!(next(&mut state, &world, &[]), Some((180, Lit)));
    assert_eq!(next(&mut state, &world, &[]), Some((1, Taken(ME))));
}

#[test]
fn the_other_teams_base_scores_nothing() {
    let world = court(|_, _| {});
    let mut state = carrying(&world);
    assert_eq!(next(&mut state, &world, &walk(Keys::FORWARD)), None);
    assert!(feet(&state, ME).z < -12.0 && state.lantern.carrier() == Some(ME));
}

#[test]
fn a_knocked_out_carrier_drops_it_and_it_goes_back_after_fifteen_seconds() {
    let world = court(|_, _| {});
    let mut state = carrying(&world);
    run(&mut state, &world, 10, &walk(Keys::BACK));
    let fire = [(OTHER, press(Keys::FIRE, Aim::default()))];
    assert_eq!(next(&mut state, &world, &fire).map(|it| it.1), Some(Dropped(ME)));
    assert!(state.lantern_at(&world).unwrap().distance(Vec3::Z * 1.4) < 1e-3);
    assert_eq!((state.teams.blue.knockouts, state.winner(&world)), (1, None));

    assert_eq!(next(&mut state, &world, &[]), Some((450, Lit)));
    assert!(state.lantern_at(&world).unwrap().length() < 1e-3);
}

#[test]
fn one_who_leaves_in_the_air_lets_it_fall_for_anyone_to_take() {
    let world = court(|_, _| {});
    let mut state = carrying(&world);
    run(&mut state, &world, 10, &walk(Keys::BACK | Keys::JUMP));
    assert!(feet(&state, ME).y > 1.0);
    state.leave(ME);
    run(&mut state, &world, 1, &[]);
    assert!(state.lantern_at(&world).unwrap().distance(Vec3::Z * 1.4) < 1e-3);
    // From 8 m to within 1.2 m of 1.4 m is 27 ticks, give or take rounding.
    let taken = next(&mut state, &world, &[(OTHER, press(Keys::FORWARD, Aim::default()))]);
    assert!(matches!(taken, Some((27 | 28, Taken(OTHER)))), "{taken:?}");
}

#[test]
fn the_nearer_of_two_takes_it_and_is_no_longer_safe() {
    let world = court(|_, _| {});
    let mut state = people_at(&world, &[[1.0, 0.0, 0.0], [-0.9, 0.0, 0.0]]);
    state.players.iter_mut().for_each(|player| player.fresh_ticks = Some(0));
    assert_eq!(next(&mut state, &world, &[]), Some((1, Taken(OTHER))));
    assert_eq!([0, 1].map(|index| state.players[index].is_safe(&world)), [true, false]);
}

#[test]
fn it_cannot_be_taken_through_a_wall_or_from_the_floor_above() {
    let deck = Part::new(Primitive::Box, [6.0, 0.2, 6.0], [0.0, 2.4, 0.0], Color::WHITE);
    let world = court(|map, _| {
        map.objects.push(block([0.0, 0.6], [6.0, 2.0, 0.1]));
        map.blocks.push(deck);
    });
    let mut state = people_at(&world, &[[0.0, 0.0, 1.1], [0.0, 2.5, 0.0]]);
    assert_eq!(next(&mut state, &world, &[]), None);
}

#[test]
fn it_shows_its_carrier_to_a_bot_in_the_dark() {
    let world = court(|_, _| {});
    let is_seen = |carries| {
        let other = Figure { seat: OTHER, feet: Vec3::NEG_Z * 25.0, carries, ..Figure::default() };
        sight(&world, &Default::default(), 120.0, &Figure::default(), &other).is_some()
    };
    assert!(is_seen(true) && !is_seen(false));
}

#[test]
fn a_new_match_puts_it_back_on_the_first_stand() {
    let world = court(|_, tuning| tuning.r#match.length_s = 3.0);
    let mut state = carrying(&world);
    assert_eq!(next(&mut state, &world, &walk(Keys::BACK)), Some((58, Captured(ME, Red))));
    assert!(run(&mut state, &world, 400, &[]).contains(&Event::MatchBegan));
    assert!(state.lantern == Lantern::OnStand && state.lantern_at(&world).unwrap().length() < 1e-3);
    assert_eq!(state.points(Red, &world), 0);
}

#[test]
fn an_edit_that_passes_through_another_mode_or_over_it_loses_nothing() {
    let (world, other) =
        (court(|_, _| {}), court(|_, tuning| tuning.r#match.mode = Mode::FreeForAll));
    let mut state = carrying(&world);
    Paintball::adapt(&mut state, &world, &other);
    run(&mut state, &other, 5, &[]);
    assert!(!state.players[0].avatar.carries && state.lantern_at(&other).is_none());
    Paintball::adapt(&mut state, &other, &world);
    run(&mut state, &world, 1, &[]);
    assert!(state.players[0].avatar.carries);

    state.leave(ME);
    let covered = court(|map, _| map.objects.push(block([0.0; 2], [3.0, 2.0, 3.0])));
    for (world, height_m) in [(&covered, 2.0), (&world, 0.0)] {
        run(&mut state, world, 1, &[]);
        assert!((state.lantern_at(world).unwrap().y - height_m).abs() < 0.01);
    }
}

#[test]
fn bases_that_cannot_be_played_are_warned_of() {
    let warnings = |change: fn(&mut Map)| {
        let (mut data, mut problems) = (Data::clone(data()), Problems::default());
        change(Arc::make_mut(data.maps.get_mut("keep").unwrap()));
        data.validate_file(&Map::path("keep"), &mut problems);
        data.review_file(&Map::path("keep"), &mut problems);
        problems.to_string()
    };
    assert!(!warnings(|_| {}).contains("base"));
    assert!(warnings(|map| map.bases[0].at_m[0] = 40.0).contains("outside the walls"));
    assert!(warnings(|map| _ = map.bases.remove(1)).contains("the other team has no base"));
    assert!(warnings(|map| map.bases[2].at_m = map.bases[0].at_m).contains("inside a team's base"));
    let on_a_tower = |map: &mut Map| map.objects.push(block(map.bases[0].at_m, [4.0, 9.0, 4.0]));
    assert!(warnings(on_a_tower).contains("no spawn leads to this base"));
}
