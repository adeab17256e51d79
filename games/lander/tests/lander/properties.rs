//! Seeking, replaying and changing the data, over seeded random play.

use nightjar_core::{Rules, Seat, Session, Version, state_hash};
use nightjar_lander::{Data, Lander, data::Walk, rules::Input};
use proptest::prelude::*;

use crate::{Draft, slots};

/// Valid data that differs from the shipped in one of the ways that matter to a running game.
fn variant() -> impl Strategy<Value = Version<Data>> {
    (0..14_u8, 0.0..1.0).prop_map(|(way, share): (u8, f64)| {
        let draft = Draft::shipped();
        let draft = match way {
            0 => draft.tuning(|tuning| tuning.gravity = 0.5 * share),
            1 => draft.stage("11", |stage| stage.ground_px = vec![[5.0, 700.0 + 800.0 * share]]),
            2 => draft.stage("11", |it| (it.slots, it.decoys) = (slots(&[2048.0 * share], 0.0), 0)),
            3 => draft.stage("11", |stage| (stage.decoys, stage.slots[1].pinned) = (3, true)),
            4 => draft.stage("11", |stage| stage.rivals.clear()),
            5 => draft.tuning(|tuning| tuning.sets[1].stages.reverse()),
            6 => {
                draft.tuning(|it| (it.rivals[0].speed, it.arena.width_px) = (50.0 * share, 3000.0))
            }
            7 => draft.without("11"),
            8 => draft.stage("19", |stage| stage.ceiling_px = vec![[5.0, 1000.0 * share]]),
            9 => draft.stage("19", |stage| stage.rocks[0].at_px[1] = 300.0 + 1000.0 * share),
            10 => draft.stage("19", |stage| stage.winds[0].push = [0.1 * share, -0.2 * share]),
            11 => draft.stage("19", |stage| stage.cans[0].at_px = [380.0, 1200.0 - 200.0 * share]),
            12 => draft.stage("19", |stage| {
                stage.slots[0].walk = Some(Walk { by_px: 100.0 * share, period_ticks: 120 });
                stage.cans.clear();
            }),
            _ => draft.stage("19", |stage| stage.rocks.clear()),
        };
        draft.version()
    })
}

/// Keys, each held for a while.
fn flying() -> impl Strategy<Value = Vec<Input>> {
    let held = (any::<[bool; 4]>(), prop::bool::weighted(0.1), any::<Option<u64>>(), 1..60_usize);
    let held = held.prop_map(|([up, left, right, waits], retries, deal, ticks)| {
        vec![Input { up, left, right, waits, retries, deal }; ticks]
    });
    prop::collection::vec(held, 1..12).prop_map(|held| held.concat())
}

/// Stage 19 has a ceiling, winds, a can, and a body on a travelling rock.
fn session(seed: u64) -> Session<Lander> {
    let map = ["hills", "19", "practice-19"][(seed % 3) as usize];
    Session::new(Draft::shipped().version(), map, seed).expect("a map")
}

fn step(session: &mut Session<Lander>, keys: Input) {
    session.step(&[(Seat(0), keys)], &mut Vec::new());
}

proptest! {
    #![proptest_config(nightjar_testkit::seeded(64))]

    #[test]
    fn seeking_gives_the_hash_that_a_tick_had_in_play(
        seed: u64,
        legs in prop::collection::vec((flying(), variant()), 1..6),
        places in prop::collection::vec(any::<prop::sample::Index>(), 20),
    ) {
        let mut session = session(seed);
        let mut hashes = vec![session.hash()];
        for (keys, data) in legs {
            for keys in keys {
                step(&mut session, keys);
                hashes.push(session.hash());
            }
            prop_assert!(session.change(data));
            }
        for tick in places.iter().map(|place| place.index(hashes.len())) {
            session.seek(tick as u64);
            prop_assert_eq!(session.hash(), hashes[tick]);
        }
    }

    #[test]
    fn changing_the_data_and_changing_it_back_loses_nothing(
        seed: u64, first in flying(), then in flying(), a in variant(), b in variant(),
    ) {
        let [undisturbed, disturbed] = [vec![a.clone()], vec![a.clone(), b, a]].map(|changes| {
            let mut session = session(seed);
            first.iter().for_each(|&keys| step(&mut session, keys));
            changes.into_iter().for_each(|data| assert!(session.change(data)));
            let at_once = session.hash();
            then.iter().for_each(|&keys| step(&mut session, keys));
            (at_once, session.hash())
        });
        prop_assert_eq!(undisturbed, disturbed);
    }

    #[test]
    fn a_replay_with_nothing_changed_has_the_same_ending(
        seed: u64, legs in prop::collection::vec(flying(), 1..6), from: prop::sample::Index,
    ) {
        let (mut session, keys) = (session(seed), legs.concat());
        keys.iter().for_each(|&keys| step(&mut session, keys));
        let mut replay = session.replay_from(from.index(keys.len()) as u64);
        while !replay.is_past_recording() {
            replay.step(&mut Vec::new());
        }
        prop_assert_eq!(state_hash(replay.state()), session.hash());
    }

    #[test]
    fn the_ends_of_every_range_fly_with_finite_numbers(seed: u64, ends: [bool; 12]) {
        let end = |index: usize, low: f64, high: f64| if ends[index] { high } else { low };
        // The biggest head would start in their rock.
        let caves = if ends[9] { &["14", "15", "17", "19"][..] } else { &[] };
        let draft = caves.iter().fold(Draft::shipped(), |draft, stage| draft.without(stage)).tuning(|it| {
            (it.gravity, it.thrust, it.turn) = (end(0, 0.0, 0.5), end(1, 0.0, 2.0), end(2, 0.0, 0.05));
            (it.wobble, it.topple, it.drag) = (end(3, 0.0, 0.02), end(4, 0.8, 1.2), end(5, 0.8, 1.0));
            (it.limits.tilt_rad, it.limits.fall) = (end(6, 0.0, 3.2), end(7, 0.0, 50.0));
            (it.bodies.radius_px, it.head_radius_px) = (end(8, 5.0, 300.0), end(9, 5.0, 300.0));
            (it.autopilot.clearance_px, it.autopilot.cruise) = (end(10, 0.0, 1e3), end(11, 0.1, 50.0));
        });
        let stage = if seed % 2 == 0 || ends[9] { "12" } else { "19" };
        let mut session = Session::<Lander>::new(draft.version(), stage, seed).expect("a map");
        for _ in 0..250 {
            let keys = Lander::bot(session.state(), session.world());
            step(&mut session, keys);
        }
        let head = session.state().head;
        prop_assert!(head.position.is_finite() && head.angle.abs() <= std::f64::consts::PI);
    }
}
