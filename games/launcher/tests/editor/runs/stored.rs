//! The frozen runs, which every later release must open.

use std::path::Path;

use nightjar_core::{MarkKind, Rules, Session};
use nightjar_defense::Defense;
use nightjar_lander::Lander;
use nightjar_paintball_rules::Paintball;
use nightjar_physics::BodyStatus;

use super::{frozen, open};

/// Opens the run of `game`, which has `ticks` and so many marks, and returns it at its end.
fn opened<R: Rules>(game: &str, nickname: &str, ticks: u64, marks: usize) -> Session<R> {
    let replay = open::<R>(&frozen(game));
    assert_eq!(replay.info.ticks, 0..=ticks);
    assert!(!replay.info.is_cut && replay.next_panic.is_none());
    // Paintball's bots take other routes than when it was recorded, so it goes on from its stored states.
    assert_eq!(replay.differs_at_tick.is_some(), game == "paintball", "{:?}", replay.caveat());
    assert_eq!(replay.info.viewer.nickname.as_deref(), Some(nickname));
    let session = Session::at_end_of(&replay.recording);
    assert_eq!(session.markers().len(), marks);
    session
}

fn edit_tick<R: Rules>(session: &Session<R>) -> u64 {
    session.markers().iter().find(|it| it.mark.kind == MarkKind::Edit).unwrap().tick
}

#[test]
fn defenses_opens_whole() {
    let session = opened::<Defense>("defense", "tester", 25_357, 25);
    let state = session.state();
    assert_eq!((session.map(), session.seed()), ("homelab", 12));
    assert_eq!((state.wave_number, state.node_hp, state.towers.len()), (12, 0, 5));
}

#[test]
fn defenses_with_every_behaviour_opens_whole() {
    let replay = open::<Defense>(Path::new("../../editor/tests/format-1-campaigns/defense.run"));
    assert_eq!((replay.info.ticks.clone(), replay.differs_at_tick), (0..=43_117, None));
    let session = Session::at_end_of(&replay.recording);
    let state = session.state();
    assert_eq!((state.won_with_hp, state.towers.len(), state.credits), (Some(20), 22, 681));
}

#[test]
fn landers_opens_whole() {
    let mut session = opened::<Lander>("lander", "시험", 3600, 8);
    let state = session.state();
    assert_eq!((state.score, state.lives, state.practice.unlimited_lives), (5156, 3, true));
    assert_eq!((edit_tick(&session), session.world().tuning.lives), (900, 9));
    session.seek(899);
    assert_eq!(session.world().tuning.lives, 3);
}

#[test]
fn paintballs_opens_whole() {
    let session = opened::<Paintball>("paintball", "tester", 1200, 7);
    let knockouts: Vec<_> = session.state().players.iter().map(|it| it.score.knockouts).collect();
    assert_eq!((knockouts, session.state().aids.invulnerable), (vec![2; 3], true));
    let height = |tick| session.data_at(tick).sculpts["clearing"].get(45, 35);
    assert_eq!((edit_tick(&session), height(400) - height(399)), (400, 300));
}

#[test]
fn paintballs_loose_props_open_where_they_were() {
    let replay = open::<Paintball>(Path::new("../../editor/tests/format-1-loose/paintball.run"));
    assert_eq!((replay.info.ticks.clone(), replay.info.is_cut), (0..=300, false));
    let session = Session::at_end_of(&replay.recording);
    let (bodies, state) = (session.world().bodies.bodies(), session.state());
    let lies = |nth: usize| match state.loose.status(bodies[nth].id) {
        BodyStatus::Awake(pose) => ("awake", (pose.position.x * 100.0).round()),
        BodyStatus::Asleep(pose) => ("asleep", (pose.position.x * 100.0).round()),
        other => panic!("{other:?}"),
    };
    assert_eq!([0, 1, 4].map(lies), [("asleep", -17.0), ("awake", -687.0), ("asleep", 77.0)]);
    assert_eq!(state.paint.splats().filter(|it| it.on.is_some()).count(), 1);
}
