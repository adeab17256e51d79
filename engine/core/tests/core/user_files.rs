//! Scores, as one of the files that are kept for the person.

use std::fs;

use nightjar_core::{Project, Scores, UserFolders};
use nightjar_testkit::Scratch;

use crate::toy;

fn open(disk: &Scratch) -> Scores {
    Scores::open(&UserFolders::at(disk.home()), &disk.open(), "toy")
}

fn finish(scores: &mut Scores, score: i64) {
    scores.enter("oval", Some(score));
    scores.end_run();
}

#[test]
fn the_best_five_are_kept_by_project_game_and_map() {
    let disk = Scratch::of(&toy::files());
    [3, 9, 1, 7, 5, 8, 2].into_iter().for_each(|score| finish(&mut open(&disk), score));
    assert_eq!(open(&disk).best("oval"), [9, 8, 7, 5, 3]);
    let folders = UserFolders::at(disk.home());
    assert!(open(&disk).best("other").is_empty());
    assert!(Scores::open(&folders, &disk.open(), "other").best("oval").is_empty());
    assert!(
        Scores::open(&folders, &Project::built_in(toy::files()), "toy").best("oval").is_empty()
    );
}

#[test]
fn a_run_has_one_result_and_taking_it_back_restores_the_table() {
    let disk = Scratch::of(&toy::files());
    let mut scores = open(&disk);
    (1..=7).for_each(|score| finish(&mut scores, score));
    (8..12).for_each(|score| scores.enter("oval", Some(score)));
    assert_eq!(scores.best("oval"), [11, 7, 6, 5, 4]);
    scores.enter("oval", None);
    assert_eq!(open(&disk).best("oval"), [7, 6, 5, 4, 3]);
}

#[test]
fn two_windows_keep_each_others_scores() {
    let disk = Scratch::of(&toy::files());
    let (mut one, mut other) = (open(&disk), open(&disk));
    finish(&mut one, 1);
    finish(&mut other, 2);
    assert_eq!(open(&disk).best("oval"), [2, 1]);
}

#[test]
fn an_unreadable_or_newer_file_is_left_as_it_is() {
    for (text, cause) in [("tables = [[[", "scores.toml:1:"), ("format = 2\n", "format 2 is newer")]
    {
        let disk = Scratch::of(&toy::files());
        let path = disk.home().join("scores.toml");
        fs::write(&path, text).expect("a file");
        let mut scores = open(&disk);
        finish(&mut scores, 4);
        assert_eq!(scores.best("oval"), [4]);
        assert!(
            scores.trouble().is_some_and(|trouble| trouble.contains(cause)),
            "{:?}",
            scores.trouble()
        );
        assert_eq!(fs::read_to_string(path).expect("a file"), text);
    }
}

#[test]
fn scores_that_cannot_be_written_still_count_while_the_game_runs() {
    let disk = Scratch::of(&toy::files());
    let mut scores =
        Scores::open(&UserFolders::at(&disk.home().join("later")), &disk.open(), "toy");
    fs::write(disk.home().join("later"), "a file where the folder should be").expect("a file");
    finish(&mut scores, 4);
    finish(&mut scores, 6);
    assert_eq!(scores.best("oval"), [6, 4]);
    assert!(scores.trouble().is_some());
}

#[test]
fn scores_stored_under_a_projects_path_carry_over_and_stay_for_an_older_program() {
    let disk = Scratch::of(&toy::files());
    let folder = serde_json::to_string(disk.open().root().expect("a folder")).expect("text");
    let table =
        format!("[[tables]]\nproject = {folder}\ngame = \"toy\"\nmap = \"oval\"\nbest = [9, 4]\n");
    let path = disk.home().join("scores.toml");
    fs::write(&path, format!("format = 1\n\n{table}")).expect("a file");
    finish(&mut open(&disk), 7);
    assert_eq!(open(&disk).best("oval"), [9, 7, 4]);

    disk.open().keep_id().expect("a save");
    let moved = Project::open(&disk.move_away()).expect("a project");
    assert_eq!(Scores::open(&UserFolders::at(disk.home()), &moved, "toy").best("oval"), [9, 7, 4]);
    let text = fs::read_to_string(path).expect("a file");
    assert!(text.starts_with("format = 1\n") && text.contains(&table), "{text}");
    let keys = text.lines().filter_map(|line| Some(line.split_once(" = ")?.0));
    assert!(
        keys.into_iter().all(|key| ["format", "project", "game", "map", "best"].contains(&key))
    );
}

#[test]
fn a_run_is_a_new_best_only_if_it_beats_every_other() {
    let disk = Scratch::of(&toy::files());
    let mut scores = open(&disk);
    for (score, is_best) in [(0, false), (5, true), (5, false), (3, false), (6, true)] {
        scores.enter("oval", Some(score));
        assert_eq!(scores.is_new_best(), is_best, "{score}");
        scores.end_run();
    }
}
