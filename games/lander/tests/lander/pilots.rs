//! The pilots with human reactions.

use nightjar_core::Progress;
use nightjar_lander::{
    data::HumanPilot,
    rules::{
        Keys, Outcome, State,
        balance::{self, Results},
        pilots::Human,
    },
};

use crate::{Draft, NONE, block, slots};

fn rate(draft: &Draft, stage: &str, pilot: &str, seeds: u32) -> f64 {
    let world = draft.clone().tuning(|it| it.autopilot.balance_seeds = seeds).world(stage);
    Results::of(&world, pilot, 1, &Progress::default()).expect("a pilot").docking_rate()
}

/// With 200 seeds, the difference of two rates has a standard error of 5 points at most.
#[test]
fn the_clumsy_pilot_docks_less_on_each_stage_of_the_deep_set_than_on_the_one_before() {
    let draft = Draft::shipped();
    let stages = draft.world("deep").order;
    let rates = Vec::from_iter(stages.iter().map(|stage| rate(&draft, stage, "clumsy", 200)));
    assert_eq!(rates.len(), 6);
    assert!(rates.is_sorted_by(|easier, harder| easier - harder > 0.06), "{rates:?}");
    assert!(rates[0] > 0.8 && rates[5] > 0.05, "{rates:?}");
}

#[test]
fn more_skill_docks_more_often() {
    let draft = Draft::shipped();
    let rates = ["clumsy", "average", "expert"].map(|pilot| rate(&draft, "07", pilot, 80));
    assert!(rates.is_sorted_by(|worse, better| better - worse > 0.1), "{rates:?}");
    for stage in draft.world("deep").order {
        assert!(rate(&draft, &stage, "expert", 10) >= 0.6, "stage {stage}");
    }
}

#[test]
fn a_pilot_answers_a_shove_only_after_its_reaction_time() {
    let skill = HumanPilot {
        name: "slow".into(),
        reaction_ticks: 20,
        decision_ticks: 1,
        misjudgement: 0.0,
        fumble_ticks: 0,
    };
    let world = Draft::steady().world("01");
    let [calm, shoved] = [0.0, 0.2].map(|spin| {
        let (mut state, mut pilot) = (State::launched(&world, 1), Human::new(&skill, 1));
        let tick = |tick| {
            state.head.spin += if tick == 50 { spin } else { 0.0 };
            let keys = pilot.keys(&state, &world);
            state.step(&world, keys, &mut Vec::new());
            keys
        };
        (0..90).map(tick).collect::<Vec<Keys>>()
    });
    assert_eq!(calm[..20], [NONE; 20]);
    assert_eq!(calm[..70], shoved[..70]);
    assert!(shoved[70..].iter().all(|keys| keys.left) && !calm[70..].iter().all(|keys| keys.left));
}

#[test]
fn a_pilots_mistakes_follow_from_the_seed() {
    let world = Draft::steady().world("01");
    let head = |seed| balance::flight(&world, "clumsy", seed, &Progress::default()).unwrap().0.head;
    assert!(head(1) == head(1) && head(1) != head(2));
    assert!(balance::flight(&world, "nobody", 1, &Progress::default()).is_none());
}

#[test]
fn the_autopilot_goes_round_a_rock_that_covers_the_body() {
    let draft = Draft::steady().stage("01", |stage| {
        stage.slots = slots(&[1024.0], 1024.0);
        stage.rocks = vec![block([1024.0, 850.0], [600.0, 100.0])];
        stage.fuel = Some(900);
    });
    let (ended, _) =
        balance::flight(&draft.world("01"), "autopilot", 1, &Progress::default()).unwrap();
    assert!(matches!(ended.outcome(), Some(Outcome::Docked(_))), "{:?}", ended.outcome());
}

#[test]
fn the_stages_with_little_fuel_cannot_be_flown_without_their_cans() {
    for stage in ["17", "19"] {
        let dry = Draft::shipped().stage(stage, |it| it.cans.clear());
        assert_eq!(rate(&dry, stage, "expert", 6), 0.0, "stage {stage}");
    }
}
