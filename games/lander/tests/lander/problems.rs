//! What the validators find.

use nightjar_core::{
    GameData,
    Severity::{self, Error, Warning},
};
use nightjar_lander::{
    Data,
    data::{Slot, Stage},
};
use nightjar_testkit::assembled;

use crate::Draft;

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
    let twins = shipped().tuning(|it| it.rivals.push(it.rivals[0].clone()));
    assert_finds(&twins, Error, "rivals[4].name", "two rivals");
}
