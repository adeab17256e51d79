//! A project's folder is renamed, copied or deleted, with work unsaved.

use std::{fs, path::Path};

use egui::Key;
use nightjar_core::Project;
use nightjar_editor::GameEntry;
use nightjar_testkit::{Scratch, wait_until};

use crate::{
    projects::{after_a_crash, recovery_files, recovery_folder},
    rig::Rig,
    toy::{self, FIELD, FIELD_TEXT, ToyTools},
};

fn open_at(folder: &Path, scratch: &Scratch) -> Rig {
    Rig::new(
        Project::open(folder).unwrap(),
        Rig::options(scratch, vec![GameEntry::of::<ToyTools>()]),
    )
}

fn title_in(folder: &Path) -> String {
    fs::read_to_string(folder.join(FIELD)).unwrap().lines().next().unwrap().to_owned()
}

#[test]
fn opening_a_project_writes_nothing_and_a_save_writes_its_identity_down() {
    let (scratch, mut rig) = toy::open();
    let before = scratch.open();
    assert_eq!(before.files(), &toy::files());
    rig.ctrl(Key::S);
    assert_eq!(Project::open(&scratch.move_away()).unwrap().id(), before.id());
}

#[test]
fn unsaved_work_is_offered_where_the_project_has_moved_and_not_in_a_copy() {
    for has_been_saved in [false, true] {
        let (scratch, mut rig) = toy::open();
        if has_been_saved {
            rig.enter("title", "Meadow");
            rig.ctrl(Key::S);
        }
        rig.enter("title", "Lawn");
        drop(rig);
        let copy = Scratch::of(scratch.open().files());
        assert!(!open_at(&copy.root(), &scratch).shows("Recover"));

        let moved = scratch.move_away();
        let other = Scratch::of(&nightjar_testkit::edited(&toy::files(), FIELD, "Field", "Other"));
        assert!(!open_at(&other.root(), &scratch).shows("Recover"));
        let mut rig = open_at(&moved, &scratch);
        assert!(rig.shows("내 project, which is gone"));
        rig.click("Recover");
        assert_eq!(rig.text(FIELD), FIELD_TEXT.replace("Field", "Lawn"));
    }
}

#[test]
fn saving_a_project_whose_folder_was_renamed_asks_where_it_is() {
    let (scratch, mut rig) = toy::open();
    rig.enter("title", "Lawn");
    let moved = scratch.move_away();
    rig.ctrl(Key::S);
    assert!(!scratch.root().exists() && rig.shows("Where is the project now?"));

    let other = Scratch::of(&toy::files());
    other.replace(toy::RULES, "loud = true", "loud = false");
    rig.enter("Folder", &other.root().to_string_lossy());
    assert!(rig.shows("another project") && other.read(FIELD) == FIELD_TEXT);
    rig.enter("Folder", &moved.to_string_lossy());
    assert!(!scratch.root().exists() && rig.shows("All saved") && !rig.shows("is gone"));
    assert_eq!(title_in(&moved), "title = \"Lawn\"");

    rig.ctrl(Key::Z);
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
    fs::write(moved.join(toy::RULES), toy::RULES_TEXT.replace("start_m = 0", "start_m = 9"))
        .unwrap();
    rig.until("a reload from the new place", |rig| rig.tuning().start_m == 9);
}

#[test]
fn a_project_whose_folder_was_deleted_can_be_saved_whole_to_a_new_one() {
    let (scratch, mut rig) = toy::open();
    rig.enter("title", "Lawn");
    scratch.write("assets/toy/sketch.psd", "layers");
    scratch.replace(toy::RULES, "loud = true", "loud = false");
    rig.until("the reload", |rig| !rig.tuning().loud);
    fs::remove_dir_all(scratch.root()).unwrap();
    rig.until("the banner", |rig| rig.shows("The project's folder is gone"));
    rig.click("Save to a new folder…");
    rig.enter("Name", "rescued");
    let rescued = Project::open(&scratch.home().join("rescued")).unwrap();
    assert_eq!(
        rescued.files().differences(&toy::files()),
        ["assets/identity.toml", FIELD, toy::RULES]
    );
    assert!(rig.shows("assets/toy/sketch.psd"));
    assert_eq!(title_in(rescued.root().unwrap()), "title = \"Lawn\"");
}

#[test]
fn while_unsaved_work_cannot_be_kept_the_window_says_so_and_tries_again() {
    let scratch = Scratch::of(&toy::files());
    nightjar_core::save_atomically(&recovery_folder(&scratch), b"a file in its place").unwrap();
    let mut rig = Rig::of::<ToyTools>(&scratch);
    rig.enter("title", "Lawn");
    rig.until("the warning", |rig| rig.shows("A crash would lose your edits"));
    fs::remove_file(recovery_folder(&scratch)).unwrap();
    wait_until("another try", || !recovery_files(&scratch).is_empty());
    rig.until("the warning to go", |rig| !rig.shows("A crash would lose"));
}

#[test]
fn work_is_still_offered_in_its_own_folder_once_that_has_been_given_an_identity() {
    let scratch = after_a_crash();
    scratch.write("assets/identity.toml", "id = \"from-a-colleague\"");
    assert!(Rig::of::<ToyTools>(&scratch).shows("Recover"));
}
