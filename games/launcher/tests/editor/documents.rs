//! Saving, changes on disk, and the maps' files.

use std::{fs, time::SystemTime};

use egui::{Key, Modifiers};
use nightjar_core::{GameData, ProjectId, load};
use nightjar_editor::Documents;
use nightjar_lander::tools::LanderTools;
use nightjar_testkit::Scratch;

use crate::{
    rig::Rig,
    toy::{self, Data, FIELD, FIELD_NOTES, FIELD_TEXT, RULES, RULES_TEXT, ToyTools, Tuning},
};

fn with_start(start_m: u32) -> String {
    RULES_TEXT.replace("start_m = 0", &format!("start_m = {start_m}"))
}

/// The editor with an unsaved start of 5 in the rules.
fn with_an_edit() -> (Scratch, Rig) {
    let (scratch, mut rig) = toy::open();
    rig.click("rules.toml");
    rig.enter("start_m", "5");
    (scratch, rig)
}

/// That edit, and a start of 9 on disk, with an older date.
fn in_conflict() -> (Scratch, Rig) {
    let (scratch, mut rig) = with_an_edit();
    let old = scratch.home().join("old");
    fs::write(&old, with_start(9)).unwrap();
    fs::File::options()
        .write(true)
        .open(&old)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    fs::rename(old, scratch.root().join(RULES)).unwrap();
    rig.until("the banner", |rig| rig.shows("changed on disk"));
    (scratch, rig)
}

#[test]
fn opening_looking_at_every_shipped_file_and_saving_changes_none() {
    let scratch = Scratch::shipped();
    let mut rig = Rig::new(scratch.open(), Rig::options(&scratch, nightjar::games()));
    for game in nightjar::games() {
        rig.click(&nightjar_editor::widgets::in_words(game.name()));
        let parsed = rig.documents().parsed().clone();
        for path in parsed.paths().filter(|path| parsed.schema(path).is_some()) {
            rig.click("All files");
            rig.click(path);
            assert!(rig.shows(nightjar_editor::widgets::file_name(path)), "{path} has a tab");
        }
        assert_eq!(rig.documents().undo_name(), None);
    }
    let before = scratch.open().files().clone();
    rig.ctrl(Key::S);
    assert_eq!(scratch.open().files().differences(&before), [ProjectId::PATH]);
}

#[test]
fn two_edits_an_outside_edit_and_three_undos_give_the_starting_state() {
    let (scratch, mut rig) = with_an_edit();
    rig.enter("start_m", "6");
    scratch.replace(FIELD, "Field", "Meadow");
    rig.until("the reload", |rig| rig.session().world().1.title == "Meadow");
    assert_eq!(rig.documents().undo_name(), Some("Reload field.toml"));
    (0..3).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.documents().files(), &toy::files());
    (0..3).for_each(|_| rig.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    assert_eq!((rig.text(RULES), rig.text(FIELD)), (with_start(6), scratch.read(FIELD)));
}

#[test]
fn a_file_replaced_under_unsaved_edits_is_not_saved_over_and_shows_both_versions() {
    let (scratch, mut rig) = in_conflict();
    rig.ctrl(Key::S);
    assert!(rig.shows("One file was not saved"));
    assert_eq!((scratch.read(RULES), rig.text(RULES)), (with_start(9), with_start(5)));
    rig.click("Close");
    rig.click("Compare");
    assert!(rig.shows("disk  start_m = 9") && rig.shows("mine  start_m = 5"));
}

#[test]
fn whichever_version_is_chosen_the_other_is_one_undo_away() {
    for (choice, chosen, other) in [("Keep mine", 5, 9), ("Use the disk's", 9, 5)] {
        let (scratch, mut rig) = in_conflict();
        rig.click(choice);
        rig.ctrl(Key::S);
        assert!(!rig.shows("changed on disk"));
        assert_eq!(scratch.read(RULES), with_start(chosen));
        rig.ctrl(Key::Z);
        assert_eq!(rig.text(RULES), with_start(other));
    }
}

#[test]
fn a_file_that_is_broken_or_away_for_a_moment_does_not_stop_the_game() {
    let (scratch, mut rig) = toy::open();
    rig.click("Play");
    scratch.write(RULES, "");
    fs::remove_file(scratch.root().join(FIELD)).unwrap();
    rig.until("both changes", |rig| {
        rig.text(RULES).is_empty() && rig.documents().files().get(FIELD).is_none()
    });
    let tick = rig.session().tick();
    scratch.write(RULES, with_start(3));
    scratch.write(FIELD, FIELD_TEXT);
    rig.until("the fixed files", |rig| rig.session().world().0.start_m == 3);
    assert!(tick > 0 && rig.session().tick() > tick && rig.editor().map() == Some("field"));
}

#[test]
fn a_failed_save_says_why_and_stays_unsaved_until_one_succeeds() {
    let (scratch, mut rig) = toy::open();
    rig.menu("File", "Duplicate map…");
    rig.enter("Name", "lawn");
    // A folder in the file's place stops even root from writing it.
    let obstacle = scratch.root().join("assets/toy/maps/lawn.png");
    fs::create_dir(&obstacle).unwrap();
    rig.ctrl(Key::S);
    assert!(rig.shows("The save failed") && rig.shows("2 unsaved files"));
    rig.click("Close");
    fs::remove_dir(obstacle).unwrap();
    rig.ctrl(Key::S);
    assert!(rig.shows("All saved"));
    assert_eq!(scratch.read("assets/toy/maps/lawn.toml"), FIELD_TEXT);
}

#[test]
fn during_twenty_fast_saves_a_reader_only_ever_sees_whole_files() {
    let scratch = Scratch::of(&toy::files());
    let mut project = scratch.open();
    let mut documents = Documents::open::<Data>(project.files());
    std::thread::scope(|scope| {
        let saver = scope.spawn(|| {
            for start_m in 1..=20 {
                documents.edit("", "Change start", |tuning: &mut Tuning| tuning.start_m = start_m);
                documents.save(&mut project).unwrap();
            }
        });
        while !saver.is_finished() {
            let text = scratch.read(RULES);
            assert!((0..=20).any(|start_m| text == with_start(start_m)), "{text}");
        }
    });
    assert_eq!(scratch.read(RULES), with_start(20));
    assert!(load::<Data>(scratch.open().files()).is_ok());
}

#[test]
fn save_on_every_change_writes_each_gesture_as_it_ends_and_reloads_nothing() {
    let (scratch, mut rig) = toy::open();
    rig.menu("File", "Save on every change");
    rig.grab(rig.at(2.0, 2.0), rig.at(4.0, 2.0), Modifiers::NONE);
    assert_eq!(scratch.read(FIELD), FIELD_TEXT);
    rig.release(rig.at(4.0, 2.0));
    assert_eq!(scratch.read(FIELD), FIELD_TEXT.replace("[2, 2]", "[4.0, 2]"));
    rig.ctrl(Key::Z);
    assert_eq!(scratch.read(FIELD), FIELD_TEXT);
    scratch.write(RULES, with_start(1));
    rig.until("a later change", |rig| rig.tuning().start_m == 1);
    rig.ctrl(Key::Z);
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn a_map_is_created_playable_and_bad_names_are_refused() {
    let (_scratch, mut rig) = toy::open();
    rig.ctrl(Key::N);
    for (name, refusal) in
        [("HILL", "is taken"), ("../up", "Use only letters"), (" ", "Type a name")]
    {
        rig.enter("Name", name);
        assert!(rig.shows(refusal), "{name}");
    }
    rig.enter("Name", "언덕 2");
    assert_eq!(rig.session().map(), "언덕 2");
    rig.ctrl(Key::Z);
    assert_eq!((rig.session().map(), rig.documents().files()), ("field", &toy::files()));
}

#[test]
fn a_map_that_is_renamed_or_deleted_stays_so_with_all_its_files() {
    let (scratch, mut rig) = toy::open();
    rig.menu("File", "Rename map…");
    rig.enter("Name", "lawn");
    rig.menu("Map", "Hill");
    rig.menu("File", "Delete map");
    rig.ctrl(Key::S);
    let project = scratch.open();
    let paths: Vec<_> = project.files().paths().collect();
    assert_eq!(
        paths,
        [ProjectId::PATH, "assets/toy/maps/lawn.png", "assets/toy/maps/lawn.toml", RULES]
    );
    assert_eq!(Rig::of::<ToyTools>(&scratch).editor().map(), Some("lawn"));

    (0..2).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.editor().map(), Some("field"));
    rig.ctrl(Key::S);
    assert_eq!(scratch.open().files().differences(&toy::files()), [ProjectId::PATH]);
    assert_eq!(scratch.read(FIELD_NOTES), "binary");
}

#[test]
fn a_save_never_writes_over_a_change_that_no_watcher_has_reported() {
    let scratch = Scratch::of(&toy::files());
    let mut project = scratch.open();
    let mut documents = Documents::open::<Data>(project.files());
    documents.edit("", "Change start", |tuning: &mut Tuning| tuning.start_m = 5);
    scratch.write(RULES, with_start(9));
    documents.save(&mut project).unwrap();
    assert_eq!(
        (scratch.read(RULES), documents.conflicts()),
        (with_start(9), vec![RULES.to_owned()])
    );
}

#[test]
fn a_renamed_maps_old_files_stay_while_its_new_name_is_in_conflict() {
    let (scratch, mut rig) = toy::open();
    rig.menu("File", "Rename map…");
    rig.enter("Name", "lawn");
    scratch.write("assets/toy/maps/lawn.toml", "title = \"Theirs\"\nposts = []\n");
    rig.until("the banner", |rig| rig.shows("changed on disk"));
    rig.ctrl(Key::S);
    assert!(rig.shows("lawn.toml has also changed"));
    assert_eq!(scratch.read(FIELD), FIELD_TEXT);
}

#[test]
fn a_missing_sound_is_a_problem_before_the_game_asks_for_it() {
    let scratch = Scratch::shipped();
    let mut rig = Rig::of::<LanderTools>(&scratch);
    let sound = load::<nightjar_lander::Data>(rig.documents().files())
        .unwrap()
        .media()
        .into_iter()
        .find(|path| path.ends_with(".wav"))
        .unwrap();
    rig.click("Problems");
    fs::remove_file(scratch.root().join(&sound)).unwrap();
    rig.until("the warning", |rig| rig.shows("but it is missing"));
    let whole = nightjar_testkit::shipped().get(&sound).unwrap().clone();
    scratch.write(&sound, whole);
    rig.until("it to clear", |rig| rig.shows("No problems"));
}

#[test]
fn a_conflict_clears_when_the_disk_changes_back() {
    let (scratch, mut rig) = toy::open();
    rig.enter("title", "Lawn");
    scratch.replace(FIELD, "Field", "Meadow");
    rig.until("the banner", |rig| rig.shows("changed on disk"));
    scratch.write(FIELD, FIELD_TEXT);
    rig.until("it to go", |rig| !rig.shows("changed on disk"));
    rig.ctrl(Key::S);
    assert!(scratch.read(FIELD).contains("Lawn"));
}

/// Where case is ignored, writing `Field` and then deleting `field` would leave no map at all.
#[test]
fn a_map_renamed_to_another_case_of_its_name_is_renamed_on_disk_and_never_deleted() {
    let (scratch, mut rig) = toy::open();
    for name in ["field2", "Field"] {
        rig.menu("File", "Rename map…");
        rig.enter("Name", name);
    }
    let steps = rig.documents().save_steps();
    let rename =
        nightjar_editor::SaveStep::Rename(FIELD.into(), "assets/toy/maps/Field.toml".into());
    assert!(steps.contains(&rename), "{steps:?}");
    assert!(
        !steps.iter().any(|step| matches!(step, nightjar_editor::SaveStep::Delete(_))),
        "{steps:?}"
    );
    rig.ctrl(Key::S);
    assert_eq!(scratch.read("assets/toy/maps/Field.toml"), FIELD_TEXT);
    assert!(!scratch.root().join(FIELD).exists());
}
