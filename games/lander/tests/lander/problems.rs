//! What the validators find.

use nightjar_core::{
    GameData,
    Severity::{self, Error, Warning},
};
use nightjar_lander::{
    Data,
    data::{FuelCan, Slot, Stage, Walk, Wind},
};
use nightjar_testkit::assembled;

use crate::{Draft, block};

#[track_caller]
fn assert_finds(draft: &Draft, severity: Severity, field: &str, words: &str) {
    let (version, problems) = assembled::<Data>(&draft.0);
    let [only] = &problems[..] else { panic!("not one problem: {problems}") };
    assert_eq!((only.severity, only.field.to_string().as_str()), (severity, field));
    assert!(only.message.contains(words), "{only}");
    assert_eq!(version.is_some(), severity == Warning);
}

#[test]
fn the_shipped_data_has_no_problems() {
    assert_eq!(assembled::<Data>(&Draft::shipped().0).1.to_string(), "");
}

#[test]
fn the_game_names_exactly_the_sprites_and_sounds_that_ship() {
    let (files, mut named) = (nightjar_testkit::shipped(), Draft::shipped().version().media());
    let is_media = |path: &&str| path.starts_with("assets/lander/") && !path.ends_with(".toml");
    named.sort();
    assert_eq!(files.paths().filter(is_media).collect::<Vec<_>>(), named);
}

#[test]
fn each_fault_of_a_stage_is_found_at_its_field() {
    type Case = (fn(&mut Stage), Severity, &'static str, &'static str);
    let cases: [Case; 10] = [
        (|it| it.backdrop = "../../../me".into(), Error, "backdrop", "no folder"),
        (|it| it.rivals[0].start_px = [1100.0, 450.0], Warning, "rivals[0].start_px", "too near"),
        (|it| it.rivals[0].kind = "E".into(), Error, "rivals[0].kind", "A, B, C, D"),
        (|it| it.decoys = 13, Error, "decoys", "more bodies (14) than slots (13)"),
        (
            |it| it.ground_px.extend([[1830.0, 1476.0], [1900.0, 1300.0]]),
            Warning,
            "slots[12]",
            "steep",
        ),
        (|it| it.slots.push(Slot::at(150.0)), Warning, "slots[13]", "overlap"),
        (|it| it.start_px[1] = 1430.0, Error, "start_px", "under ground"),
        (|it| it.ground_px[2][0] = 512.0, Error, "ground_px[2]", "to the right"),
        (|it| it.ground_px[3][0] = 3000.0, Error, "ground_px[3]", "2048 px wide"),
        (|it| it.ground_px[1][1] = f64::MAX, Error, "ground_px[1][1]", "10"),
    ];
    for (change, severity, field, words) in cases {
        assert_finds(&Draft::shipped().stage("02", change), severity, field, words);
    }
}

#[test]
fn each_fault_of_a_ceiling_a_rock_a_wind_or_a_can_is_found_at_its_field() {
    type Case = (fn(&mut Stage), Severity, &'static str, &'static str);
    const GALE: Wind =
        Wind { at_px: [0.0; 2], size_px: [99.0; 2], push: [0.0, 0.32], gust_ticks: None };
    let cases: [Case; 10] = [
        (|it| it.ceiling_px = vec![[9.0, 360.0]], Error, "start_px", "in the ceiling"),
        (|it| it.ceiling_px = vec![[9.0, 9.0], [5.0, 9.0]], Error, "ceiling_px[1]", "to the right"),
        (|it| it.rocks = vec![block([1024.0, 400.0], [900.0; 2])], Error, "start_px", "in a rock"),
        (|it| it.rocks = vec![block([140.0, 1290.0], [40.0; 2])], Warning, "slots[0]", "no room"),
        (|it| it.slots[0].y_px = Some(900.0), Warning, "slots[0]", "no rock under"),
        (
            |it| {
                it.rocks = vec![block([140.0, 900.0], [200.0; 2])];
                it.slots[0].y_px = Some(700.0);
                it.slots[0].walk = Some(Walk { by_px: 110.0, period_ticks: 600 });
            },
            Warning,
            "slots[0]",
            "walks off",
        ),
        (
            |it| {
                it.rocks = vec![block([300.0, 900.0], [200.0; 2])];
                it.rocks[0].corners_px.swap(0, 1);
            },
            Warning,
            "rocks[0].corners_px",
            "crosses itself",
        ),
        (|it| it.winds = vec![GALE], Warning, "winds[0].push", "stronger than thrust"),
        (
            |it| it.cans = vec![FuelCan::new("a", [9.0, 1500.0], 1)],
            Warning,
            "cans[0].at_px",
            "buried",
        ),
        (|it| it.cans = vec![FuelCan::new("a", [9.0; 2], 1); 2], Error, "cans[1].name", "two cans"),
    ];
    for (change, severity, field, words) in cases {
        assert_finds(&Draft::shipped().stage("02", change), severity, field, words);
    }
}

#[test]
fn a_project_with_none_of_them_needs_none_of_their_sounds() {
    let original =
        (14..=19).fold(Draft::shipped(), |draft, stage| draft.without(&stage.to_string()));
    let sounds =
        |draft: Draft| draft.version().media().iter().filter(|it| it.ends_with(".wav")).count();
    assert_eq!(
        (sounds(original.tuning(|it| it.sets.truncate(2))), sounds(Draft::shipped())),
        (14, 19)
    );
}

#[test]
fn each_fault_of_the_rules_is_found_at_its_field() {
    let shipped = Draft::shipped;
    assert_finds(&shipped().without("03"), Warning, "sets[0].stages[2]", "skipped");
    let twice = shipped().tuning(|it| it.sets[1].stages.push("11".into()));
    assert_finds(&twice, Warning, "sets[1].stages[3]", "already");
    assert_finds(
        &shipped().tuning(|it| it.sets[1].name = "01".into()),
        Error,
        "sets[1].name",
        "rename",
    );
    let usurper = shipped().tuning(|it| it.pilots[1].name = "autopilot".into());
    assert_finds(&usurper, Error, "pilots[1].name", "another");
    let twins = shipped().tuning(|it| it.rivals.push(it.rivals[0].clone()));
    assert_finds(&twins, Error, "rivals[4].name", "two rivals");
}
