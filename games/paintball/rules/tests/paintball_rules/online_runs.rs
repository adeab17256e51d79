//! A room's record of its matches.

use std::time::Duration;

use nightjar_core::{Progress, Seat, Session, run::RunFile};
use nightjar_net::Match;
use nightjar_paintball_rules::{
    Paintball, State,
    online::{SimulatedMatch, patrol},
};
use nightjar_testkit::{edited, shipped};

use crate::simulated::{RULES, link, room, seconds};

#[test]
fn each_player_gets_the_run_of_each_match_as_the_server_played_it() {
    let files = edited(&shipped(), RULES, "length_s = 180", "length_s = 20");
    let mut simulated = SimulatedMatch::new(&files, 1, 3, Duration::ZERO);
    for bot in 0..2 {
        simulated.seat(&room(Some("hard")), link(80.0), SimulatedMatch::bot(bot)).expect("a seat");
    }
    let mut last_tick = None;
    for _ in 0..2 {
        let mut runs = [None, None];
        while runs.contains(&None) {
            simulated.run(seconds(1));
            assert!(simulated.simulation.now() < seconds(90));
            for (seat, run) in runs.iter_mut().enumerate().filter(|(_, run)| run.is_none()) {
                *run = simulated.client_mut(seat).game_mut().expect("seated").take_run();
            }
        }
        let earlier_end = last_tick;
        for (seat, bytes) in (0..).zip(runs.into_iter().flatten()) {
            let file = RunFile::from_bytes(&bytes).expect("a file");
            let replay = file.load::<Paintball>(&Progress::default()).expect("a run");
            let (viewer, (first, last)) =
                (&replay.info.viewer, replay.info.ticks.clone().into_inner());
            assert_eq!(
                (viewer.seat, &viewer.nickname),
                (Seat(seat), &Some(format!("Client {}", seat + 1)))
            );
            assert!(
                replay.differs_at_tick.is_none()
                    && replay.ending.is_over
                    && replay.info.score().is_none()
            );
            assert!(
                last - first == 600 && earlier_end.is_none_or(|end| first > end),
                "{first}..{last}"
            );
            let scores = |state: &State| Vec::from_iter(state.players.iter().map(|it| it.score));
            let on_server = simulated.server_state().expect("a match");
            assert_eq!(scores(Session::at_end_of(&replay.recording).state()), scores(&on_server));
            last_tick = Some(last);
        }
    }
}

#[test]
fn a_rooms_record_stays_within_its_bound_however_long_the_match() {
    let files = edited(&shipped(), RULES, "length_s = 180", "length_s = 3600");
    let has_dropped = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let shared = has_dropped.clone();
    let mut simulated = SimulatedMatch::watched(&files, 1, 8, Duration::ZERO, move |session| {
        assert!(session.recorded_bytes() < 8_100_000);
        shared.store(*session.recorded().start() > 0, std::sync::atomic::Ordering::Relaxed);
    });
    simulated.seat(&room(Some("hard")), link(20.0), patrol()).expect("a seat");
    simulated.run(seconds(1500));
    assert!(has_dropped.load(std::sync::atomic::Ordering::Relaxed));
}
