//! The autopilot, and the balance table that it fills.

use nightjar_core::{Progress, Rules};
use nightjar_lander::{
    Lander,
    rules::{Outcome, State, balance},
};

use crate::{Draft, slots};

#[test]
fn the_autopilot_docks_on_every_shipped_stage() {
    let (draft, progress) = (Draft::shipped(), Progress::default());
    let stages = draft.version().stage_order();
    assert_eq!(stages.len(), 19);
    for stage in stages {
        let world = draft.world(&stage);
        let docks = |seed| {
            matches!(
                balance::flight(&world, "autopilot", seed, &progress).unwrap().0.outcome(),
                Some(Outcome::Docked(_))
            )
        };
        assert!((0..10).any(docks), "stage {stage}");
    }
}

#[test]
fn the_autopilot_cannot_tell_a_decoy_from_the_body() {
    let flown = |pinned| {
        let draft = Draft::shipped().stage("02", |stage| {
            stage.slots = slots(&[600.0, 1600.0], pinned);
        });
        let world = draft.world("02");
        let mut state = State::launched(&world, 1);
        (0..100).for_each(|_| state.step(&world, Lander::bot(&state, &world), &mut Vec::new()));
        state.head
    };
    assert_eq!(flown(600.0), flown(1600.0));
    assert!(flown(600.0).position.x < 1000.0);
}

#[test]
fn the_table_follows_the_data_and_ends_an_endless_flight_at_its_budget() {
    let row = |draft: Draft| {
        let data = draft.tuning(|tuning| tuning.autopilot.balance_seeds = 4).version();
        balance::table(&data, &["01".into()], 0, &Progress::default())
            .expect("wanted")
            .remove(0)
            .autopilot
    };
    let easy = row(Draft::shipped());
    assert!(easy.docked == 4 && easy.mean_score > Some(600.0), "{easy:?}");
    let dry = row(Draft::shipped().tuning(|tuning| tuning.fuel = 0));
    assert_eq!((dry.hit_other, dry.mean_score), (4, None));
    let endless = row(Draft::shipped().tuning(|tuning| (tuning.gravity, tuning.fuel) = (0.0, 0)));
    assert_eq!(endless.out_of_time, 4);
}

#[test]
fn a_cancelled_table_gives_nothing() {
    let (data, progress) = (Draft::shipped().version(), Progress::default());
    progress.cancel();
    assert_eq!(balance::table(&data, &data.stage_order(), 0, &progress), None);
}
