//! Going back through a run.

use std::time::Duration;

use nightjar_core::{Seat, Session, Version, internal::Clock, state_hash};
use nightjar_testkit::{edited, seeded};
use proptest::prelude::*;

use crate::toy::{self, Data, OVAL, Toy};

fn session() -> Session<Toy> {
    Session::new(toy::version(&toy::files()), "oval", 7).expect("a map")
}

fn with_length(length_m: u32) -> Version<Data> {
    toy::version(&edited(&toy::files(), OVAL, "40.0", &length_m.to_string()))
}

fn run(session: &mut Session<Toy>, ticks: u64) {
    for _ in 0..ticks {
        let effort = (session.tick() % 3) as u8;
        session.step(
            &[(Seat(0), effort), (Seat(1), 1)][..1 + usize::from(effort == 2)],
            &mut Vec::new(),
        );
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_tick_is_found_as_it_was_across_changes_and_takeovers(
        script in prop::collection::vec((0..5u8, 0..150u32), 1..20),
    ) {
        let (mut session, mut hashes) = (session(), Vec::new());
        for (what, amount) in script {
            match what {
                0 => prop_assert!(session.change(with_length(amount + 1))),
                1 => session.amend(move |state, _| state.laps += i64::from(amount)),
                2 => session.seek(session.tick().saturating_sub(amount.into())),
                _ => {}
            }
            if what >= 2 {
                // An amendment that changes nothing takes over, so that the hash is of the current values.
                session.amend(|_, _| {});
                for _ in 0..amount {
                    hashes.truncate(session.tick() as usize);
                    hashes.push(session.hash());
                    run(&mut session, 1);
                }
            }
        }
        hashes.truncate(session.tick() as usize);
        hashes.push(session.hash());
        prop_assert_eq!(session.recorded(), 0..=session.tick());
        let mut recording = session.recording_from(0);
        for (tick, hash) in hashes.into_iter().enumerate() {
            session.seek(tick as u64);
            prop_assert_eq!((session.hash(), state_hash(recording.state())), (hash, hash), "tick {}", tick);
            recording.step(&mut Vec::new());
        }
    }
}

#[test]
fn playing_from_the_past_takes_over_under_the_current_values() {
    let mut session = session();
    run(&mut session, 200);
    session.change(with_length(1000));
    session.seek(70);
    assert_eq!((session.world().1.length_m, session.recorded()), (40.0, 0..=200));
    assert!(session.markers().iter().any(|mark| mark.tick > 70));
    run(&mut session, 1);
    assert_eq!((session.world().1.length_m, session.recorded()), (1000.0, 0..=71));
    assert!(session.markers().iter().all(|mark| mark.tick <= 70));
}

#[test]
fn a_change_while_rewound_shows_at_once_and_keeps_the_record() {
    let mut session = session();
    run(&mut session, 200);
    let ending = session.hash();
    session.seek(70);
    session.change(with_length(80));
    assert_eq!(session.world().1.length_m, 80.0);
    session.seek(200);
    assert_eq!(session.hash(), ending);
}

#[test]
fn a_replay_with_nothing_changed_has_the_same_ending() {
    let mut session = session();
    run(&mut session, 100);
    session.amend(|state, _| state.laps += 50);
    run(&mut session, 100);
    let mut replay = session.replay_from(13);
    while !replay.is_past_recording() {
        replay.step(&mut Vec::new());
    }
    assert_eq!(state_hash(replay.state()), session.hash());
}

#[test]
fn a_loop_repeats_its_inputs_under_changed_data() {
    let mut session = session();
    run(&mut session, 200);
    let laps_at_end = |session: &mut Session<Toy>| {
        while session.tick() < 150 {
            session.step(&[(Seat(0), 255)], &mut Vec::new());
        }
        let laps = session.state().laps;
        session.step(&[], &mut Vec::new());
        assert_eq!(session.tick(), 30);
        laps
    };
    session.start_loop(30..150);
    assert_eq!(laps_at_end(&mut session), session.recording_from(150).state().laps);
    session.change(with_length(4000));
    assert!(laps_at_end(&mut session) < session.recording_from(150).state().laps);
    assert_eq!(session.recorded(), 0..=200);
}

#[test]
fn the_oldest_ticks_are_dropped_at_the_bound() {
    let mut session = session();
    session.amend(|state, _| state.ballast = vec![1; 1_000_000]);
    run(&mut session, 60 * 25);
    let (oldest, ending) = (*session.recorded().start(), session.hash());
    assert!(oldest > 0 && session.recorded_bytes() <= 64_000_000);
    assert!(session.markers().iter().all(|mark| mark.tick >= oldest));
    session.seek(0);
    assert_eq!(session.tick(), oldest);
    session.seek(u64::MAX);
    assert_eq!(session.hash(), ending);
}

#[test]
fn a_run_that_was_edited_or_rewound_has_no_score() {
    let spoilers: [fn(&mut Session<Toy>); 3] = [
        |session| assert!(session.change(with_length(1))),
        |session| session.seek(10),
        |session| session.amend(|_, _| {}),
    ];
    for spoil in spoilers {
        let mut session = session();
        run(&mut session, 100);
        session.change(toy::version(&edited(&toy::files(), OVAL, "40.0", "40 # only a comment")));
        assert_eq!(session.score(), Some(session.state().laps));
        spoil(&mut session);
        assert_eq!(session.score(), None);
        session.restart(1);
        assert_eq!(session.score(), Some(0));
    }
}

#[test]
fn the_clock_pays_the_same_ticks_at_any_frame_rate_and_no_burst_after_a_sleep() {
    for frames_per_s in [20, 60, 144, 1000] {
        let mut clock = Clock::new(Duration::from_millis(100));
        let frame = Duration::from_secs(1) / frames_per_s + Duration::from_nanos(1);
        assert_eq!((0..10 * frames_per_s).map(|_| clock.advance(frame, 60.0)).sum::<u32>(), 600);
        assert_eq!(clock.advance(Duration::from_secs(3600), 60.0), 6);
    }
}

#[test]
fn an_edit_after_the_end_leaves_the_score_standing() {
    let mut session = session();
    while session.state().laps < 100 {
        run(&mut session, 1);
    }
    session.change(with_length(1));
    assert_eq!(session.score(), Some(100));
}

#[test]
fn a_replay_carries_out_a_test_control_again_under_the_current_values() {
    let mut session = session();
    run(&mut session, 10);
    let before_m = session.state().run_m;
    session.control(&0.5);
    assert_eq!(session.state().run_m, before_m + 20.0);
    run(&mut session, 1);
    session.change(with_length(1000));
    let mut replay = session.replay_from(9);
    replay.step(&mut Vec::new());
    assert!(replay.state().run_m > 500.0, "{}", replay.state().run_m);
    assert_eq!(session.score(), None);
}

#[test]
fn states_are_kept_more_often_while_steps_are_extra_work_but_not_on_a_server() {
    // A recording starts at the last state that was kept.
    let longest_seek = |extra_work: i64, is_server: bool| {
        let mut session = Session::<Toy>::new(with_length(9000), "oval", 7).expect("a map");
        if is_server {
            session.limit_record(1 << 20);
        }
        session.amend(move |state, _| state.laps = -extra_work);
        run(&mut session, 120);
        (0..120).map(|tick| tick - session.recording_since(tick).ticks().start()).max()
    };
    assert_eq!([0, 5, 1000].map(|work| longest_seek(work, false)), [59, 9, 1].map(Some));
    assert_eq!(longest_seek(5, true), longest_seek(0, true));
}
