//! Fit, on bots whose results are formulas of the data.

use egui::{Key, Modifiers, PointerButton};
use nightjar_core::{DataFile, FieldPath, Parsed, Progress, field};
use nightjar_defense::{Data, Defense, DefenseView, RulesFile, WavesFile};
use nightjar_editor::{
    Tools, ValuePath,
    fit::{
        Best, FRESH_SEED, Fit, FitError, FitGame, FitOptions, Goal, Measures, Outcome, Target,
        Trial, Verdict,
    },
};
use nightjar_testkit::{Scratch, wait_until};

use crate::rig::Rig;

#[derive(Default)]
struct Formulas;

impl Tools for Formulas {
    type View = DefenseView;

    const FIT: FitOptions<Defense> = FitOptions {
        bots: |_| vec!["Quick".into(), "Endless".into(), "Faulty".into()],
        play,
        seeds: 4,
        target: Some(Target { measure: "line", value: 37.0, within: 1.0 }),
        summary: Some(|runs| format!("played {}", runs.len())),
    };
}

fn play(trial: &Trial<'_, Defense>) -> Option<Measures> {
    assert!(trial.bot != "Faulty", "a bug in the bot");
    if trial.bot == "Endless" {
        wait_until("the search to be cancelled", || trial.progress.is_cancelled());
        return None;
    }
    let (share, waves) = (trial.data.rules.sale_share, &trial.world.waves);
    let noise = if trial.seed.is_multiple_of(2) { 2.0 } else { -2.0 };
    Some(vec![
        ("line", 100.0 * share + noise),
        ("lucky", 100.0 * share + if trial.seed < FRESH_SEED { 0.0 } else { 10.0 }),
        ("cliff", if share < 0.43 { 20.0 } else { 0.0 }),
        ("peak", 100.0 - 1000.0 * (share - 0.3).abs()),
        ("credits", trial.data.rules.start_credits as f64),
        ("from_wave", waves.groups[0].from_wave.into()),
    ])
}

fn goal(measure: &str, value: f64) -> Goal {
    Goal { bot: "Quick".into(), measure: measure.into(), value, within: 1.0 }
}

fn run(fit: &Fit, progress: &Progress) -> Result<Outcome, FitError> {
    let files = Parsed::read::<Data>(Scratch::shipped().open().files());
    fit.run(FitGame::of::<Formulas>(), &files, "homelab", progress, &|_| {})
}

fn fit_rule(field: FieldPath, range: [f64; 2], goal: Goal) -> Outcome {
    let number = ValuePath::of::<RulesFile>("", field);
    run(&Fit { number, range, goal, seeds: 4 }, &Progress::default()).unwrap()
}

fn fit_share(measure: &str, value: f64) -> Best {
    fit_rule(field!["sale_share"], [0.0, 1.0], goal(measure, value)).best.unwrap()
}

#[test]
fn a_value_between_the_first_steps_is_found_and_confirmed_on_twice_as_many_seeds() {
    let best = fit_share("line", 33.0);
    assert_eq!((best.value, best.verdict), (0.33, Verdict::Confirmed));
    assert_eq!((best.searched.len(), best.fresh.len()), (4, 8));
    assert_eq!(best.fresh.extremes("line"), Some([31.0, 35.0]));
}

#[test]
fn a_value_that_was_best_by_luck_is_not_confirmed() {
    let best = fit_share("lucky", 50.0);
    assert_eq!((best.value, best.verdict), (0.5, Verdict::NotConfirmed));
    assert_eq!(best.fresh.mean("lucky"), Some(60.0));
}

#[test]
fn a_goal_out_of_reach_says_why_with_the_nearest_value() {
    let verdict = |measure, value| {
        let best = fit_share(measure, value);
        (best.verdict, best.value)
    };
    assert_eq!(verdict("line", 150.0), (Verdict::AlwaysBelow, 1.0));
    assert_eq!(verdict("line", -5.0), (Verdict::AlwaysAbove, 0.0));
    assert_eq!(verdict("credits", 5.0), (Verdict::NoEffect, 0.7), "it stays as it is");
    assert_eq!(verdict("cliff", 5.0).0, Verdict::JumpsOver);
}

#[test]
fn a_peak_between_two_steps_is_found() {
    let best =
        fit_rule(field!["sale_share"], [0.0, 1.0], Goal { within: 10.5, ..goal("peak", 100.0) });
    let best = best.best.unwrap();
    assert_eq!(best.verdict, Verdict::Confirmed);
    assert!((0.29..=0.31).contains(&best.value), "{}", best.value);
}

#[test]
fn a_whole_number_is_tried_only_at_whole_values_within_its_own_range() {
    let outcome = fit_rule(field!["start_credits"], [4.5, -20.0], goal("credits", 3.2));
    let values: Vec<_> = outcome.samples.iter().map(|sample| sample.value).collect();
    assert_eq!(values, [0.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(outcome.best.unwrap().value, 3.0);
}

#[test]
fn values_that_make_the_data_invalid_are_skipped_with_the_reason() {
    // Without the bugs, the first wave is empty.
    let number = ValuePath::of::<WavesFile>("standard", field!["groups", 0, "from_wave"]);
    let mut fit = Fit { number, range: [1.0, 3.0], goal: goal("from_wave", 3.0), seeds: 1 };
    let outcome = run(&fit, &Progress::default()).unwrap();
    assert!(outcome.samples[2].runs.as_ref().unwrap_err().contains("wave 1"), "{outcome:?}");
    assert_eq!(outcome.best.map(|it| (it.value, it.verdict)), Some((1.0, Verdict::AlwaysBelow)));
    fit.range = [2.0, 3.0];
    assert_eq!(run(&fit, &Progress::default()).unwrap().best, None);
}

#[test]
fn a_text_is_no_number_and_a_cancelled_search_has_no_outcome() {
    let number = ValuePath::of::<RulesFile>("", field!["towers", 0, "name"]);
    let mut fit = Fit { number, range: [1.0, 9.0], goal: goal("line", 3.0), seeds: 1 };
    let progress = Progress::default();
    assert_eq!(run(&fit, &progress), Err(FitError::NoSuchNumber));
    fit.number.field = field!["towers", 0, "damage"];
    progress.cancel();
    assert_eq!(run(&fit, &progress), Err(FitError::Cancelled));
}

/// The Fit panel, with the sale's share picked from its list.
fn open(scratch: &Scratch) -> Rig {
    let mut rig = Rig::of::<Formulas>(scratch);
    rig.click("Fit");
    rig.click("Value to fit");
    rig.type_in("Filter numbers", "sale");
    rig.click("Sale share");
    rig
}

fn pick_bot(rig: &mut Rig, bot: &str) {
    rig.click("Bot to fit to");
    rig.click(bot);
}

#[test]
fn the_found_value_is_applied_with_a_click_as_one_undo_step() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Find the value");
    rig.until("the verdict", |rig| rig.shows("Confirmed on average"));
    assert!(rig.shows("Games within the goal: 0 of 8."), "each is 2 off");
    rig.enter("Goal's tolerance", "2");
    rig.click("Find the value");
    rig.until("the verdict", |rig| rig.shows("Confirmed") && !rig.shows("on average"));
    assert!(rig.shows("Line: 37 (35 to 39) on 8 fresh seeds") && rig.shows("Quick played 8."));
    assert_eq!(rig.documents().undo_name(), None);
    rig.click("Apply 0.37");
    let expected = scratch.read(RulesFile::PATH).replace("sale_share = 0.7", "sale_share = 0.37");
    assert_eq!(rig.text(RulesFile::PATH), expected);
    assert!(rig.shows("In use") && !rig.shows("Out of date"));
    assert_eq!(rig.documents().undo_name(), Some("Fit sale share"));
    rig.ctrl(Key::Z);
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn a_result_goes_stale_when_anything_else_changes_until_that_is_undone() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.enter("Goal's value", "20");
    rig.click("Find the value");
    rig.until("the verdict", |rig| rig.shows("Every value in this range gives too much"));
    rig.enter("columns", "17");
    assert!(rig.shows("Out of date"));
    rig.click("Apply 0.35 anyway");
    assert_eq!(rig.documents().undo_name(), Some("Change columns"));
    rig.ctrl(Key::Z);
    assert!(rig.shows("Out of reach"));
}

#[test]
fn a_search_can_be_cancelled_ends_with_an_edit_and_survives_a_panic() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    pick_bot(&mut rig, "Endless");
    rig.click("Find the value");
    assert!(rig.shows("Searching"));
    rig.click("Cancel the search");
    assert!(rig.shows("Cancelled"));
    rig.click("Find the value");
    rig.enter("columns", "17");
    assert!(rig.shows("Out of date") && rig.shows("Find the value"));
    pick_bot(&mut rig, "Faulty");
    rig.click("Find the value");
    rig.until("the failure", |rig| rig.shows("a bug in the bot"));
}

#[test]
fn a_right_click_in_the_inspector_opens_fit_on_that_number() {
    let scratch = Scratch::shipped();
    let mut rig = Rig::of::<Formulas>(&scratch);
    rig.click("rules.toml");
    let at = rig.widget("start_credits").rect().center();
    rig.point(at);
    rig.button(at, PointerButton::Secondary, true, Modifiers::NONE);
    rig.button(at, PointerButton::Secondary, false, Modifiers::NONE);
    rig.settle();
    rig.click("Fit this value…");
    rig.click("Measure to fit");
    rig.until("the measures", |rig| rig.shows("Cliff"));
    rig.click("Credits");
    rig.enter("Goal's value", "300");
    rig.click("Find the value");
    rig.until("the verdict", |rig| rig.shows("Start credits = 300"));
}
