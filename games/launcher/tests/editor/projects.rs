//! Starting, closing and recovering: what outlives one run of the editor.

use std::{fs, path::PathBuf, time::Duration};

use egui::{Key, Modifiers, PointerButton, ViewportCommand, pos2};
use egui_kittest::kittest::Queryable;
use nightjar_app::Program;
use nightjar_core::Project;
use nightjar_editor::GameEntry;
use nightjar_testkit::{Scratch, wait_until};

use crate::{
    rig::Rig,
    toy::{self, FIELD, FIELD_TEXT, ToyTools},
};

fn start_screen(scratch: &Scratch) -> Rig {
    let mut options = Rig::options(scratch, vec![GameEntry::of::<ToyTools>()]);
    options.program.built_in = toy::files();
    Rig::new(Project::built_in(toy::files()), options)
}

pub(crate) fn recovery_folder(scratch: &Scratch) -> PathBuf {
    scratch.user_folders().data.unwrap().join("recovery")
}

pub(crate) fn recovery_files(scratch: &Scratch) -> Vec<PathBuf> {
    let paths = fs::read_dir(recovery_folder(scratch))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "unsaved")).collect()
}

/// A project whose editor ended, without asking, with its map's title changed to Lawn.
pub(crate) fn after_a_crash() -> Scratch {
    let (scratch, mut rig) = toy::open();
    rig.enter("title", "Lawn");
    wait_until("the recovery file", || !recovery_files(&scratch).is_empty());
    scratch
}

#[test]
fn the_start_screen_makes_a_project_and_lists_it_next_time() {
    let scratch = Scratch::of(&toy::files());
    let mut rig = start_screen(&scratch);
    rig.click("New project…");
    rig.type_in("Folder", &scratch.root().to_string_lossy());
    rig.enter("Name", "assets");
    assert!(rig.shows("is not empty"));
    rig.enter("Name", "내 게임");
    assert_eq!(rig.editor().map(), Some("field"));
    let made = Project::open(&scratch.root().join("내 게임")).unwrap();
    assert_eq!(made.files().differences(&toy::files()), ["assets/identity.toml"]);

    let mut rig = start_screen(&scratch);
    rig.click("내 게임");
    assert_eq!(rig.editor().map(), Some("field"));
}

#[test]
fn open_walks_through_folders_and_refuses_one_that_is_no_project() {
    let scratch = Scratch::of(&toy::files());
    let mut rig = start_screen(&scratch);
    rig.ctrl(Key::O);
    rig.type_in("Folder", &scratch.root().to_string_lossy());
    rig.click("🗀  assets");
    rig.click("Open");
    assert!(rig.shows("is not a project"));
    rig.click("Go to the folder above");
    rig.click("Open");
    assert_eq!(rig.editor().map(), Some("field"));
}

#[test]
fn a_double_click_on_a_folder_goes_down_one_level() {
    let scratch = Scratch::of(&toy::files());
    fs::create_dir_all(scratch.root().join("a/inner/deepest")).unwrap();
    let mut rig = start_screen(&scratch);
    rig.ctrl(Key::O);
    rig.type_in("Folder", &scratch.root().to_string_lossy());
    let at = rig.widget("🗀  a").rect().center();
    rig.point(at);
    for is_down in [true, false, true, false] {
        rig.button(at, PointerButton::Primary, is_down, Modifiers::NONE);
    }
    rig.settle();
    assert!(rig.shows("🗀  inner"));
}

#[test]
fn export_saves_first_and_writes_a_folder_with_the_edit() {
    let (scratch, mut rig) = toy::open();
    rig.enter("title", "Lawn");
    rig.menu("File", "Export…");
    rig.click("Export");
    assert!(rig.shows("The game is exported"));
    let folder = scratch.root().with_file_name("toy-game");
    assert_eq!(
        fs::read_to_string(folder.join(FIELD)).unwrap(),
        FIELD_TEXT.replace("Field", "Lawn")
    );
    assert!(folder.join("start.toml").is_file());
    rig.ui.get_by_label("Copy path").click_accesskit();
    rig.ui.step();
    let copied = egui::OutputCommand::CopyText(folder.display().to_string());
    assert_eq!(rig.ui.output().platform_output.commands, [copied]);
}

#[test]
fn a_cancelled_export_saves_nothing_and_enter_confirms_one() {
    let (scratch, mut rig) = toy::open();
    rig.enter("title", "Lawn");
    rig.menu("File", "Export…");
    assert!(rig.shows("Exporting saves every unsaved edit first"));
    rig.key(Modifiers::NONE, Key::Escape);
    assert!(!rig.shows("Export this game") && rig.shows("1 unsaved file"));
    assert_eq!(scratch.read(FIELD), FIELD_TEXT);
    rig.menu("File", "Export…");
    rig.key(Modifiers::NONE, Key::Enter);
    assert!(rig.shows("The game is exported"));
}

#[test]
fn the_layout_and_the_last_map_come_back_and_a_small_window_does_not_change_them() {
    let (scratch, mut rig) = toy::open();
    let first = rig.widget("Viewport").rect();
    rig.drag(pos2(first.right(), 300.0), pos2(first.right() - 100.0, 300.0));
    rig.click("Timeline");
    rig.menu("Map", "Hill");
    let arranged = rig.widget("Viewport").rect();
    assert!((first.right() - 100.0 - arranged.right()).abs() < 8.0, "{first} became {arranged}");
    assert!(arranged.bottom() > first.bottom());
    rig.ui.set_size([700.0, 400.0].into()).run_steps(3);
    rig.click_at(rig.at(1.0, 1.0), Modifiers::NONE);

    let mut rig = Rig::of::<ToyTools>(&scratch);
    assert_eq!((rig.widget("Viewport").rect(), rig.editor().map()), (arranged, Some("hill")));
    rig.menu("View", "Reset the layout");
    assert_eq!(rig.widget("Viewport").rect(), first);
}

#[test]
fn closing_with_unsaved_work_asks_and_leaves_nothing_to_recover() {
    for (answer, title) in [("Save all", "Lawn"), ("Discard them", "Field")] {
        let (scratch, mut rig) = toy::open();
        assert!(rig.ui.state_mut().0.may_close());
        rig.enter("title", "Lawn");
        for answer in ["Cancel", answer] {
            assert!(!rig.ui.state_mut().0.may_close());
            rig.settle();
            rig.widget(answer).click_accesskit();
            rig.ui.step();
            let mut commands =
                rig.ui.output().viewport_output.values().flat_map(|window| &window.commands);
            assert_eq!(
                commands.any(|command| *command == ViewportCommand::Close),
                answer != "Cancel"
            );
        }
        drop(rig);
        assert_eq!(scratch.read(FIELD), FIELD_TEXT.replace("Field", title));
        assert!(recovery_files(&scratch).is_empty());
    }
}

#[test]
fn after_a_crash_the_work_is_offered_even_among_stray_and_empty_files() {
    let scratch = after_a_crash();
    let real = recovery_files(&scratch)[0].to_string_lossy().replace(".unsaved", "");
    for (ending, bytes) in
        [("0.unsaved", &b""[..]), ("1.unsaved", b"\x01\xff\xff\xff\x7f junk"), (".txt", b"notes")]
    {
        fs::write(format!("{real}{ending}"), bytes).unwrap();
    }
    fs::create_dir(format!("{real}2.unsaved")).unwrap();
    let mut rig = Rig::of::<ToyTools>(&scratch);
    rig.click("Recover");
    assert_eq!(
        (rig.text(FIELD), scratch.read(FIELD)),
        (FIELD_TEXT.replace("Field", "Lawn"), FIELD_TEXT.to_owned())
    );
    drop(rig);

    // A second crash loses nothing either, and once it is saved it is offered no more.
    let mut rig = Rig::of::<ToyTools>(&scratch);
    rig.click("Recover");
    rig.ctrl(Key::S);
    drop(rig);
    assert!(
        scratch.read(FIELD).contains("Lawn") && !Rig::of::<ToyTools>(&scratch).shows("Recover")
    );
}

#[test]
fn work_recovered_over_a_file_that_has_changed_since_gets_the_banner() {
    let scratch = after_a_crash();
    scratch.replace(FIELD, "Field", "Meadow");
    Rig::of::<ToyTools>(&scratch).click("Ask next time");
    let mut rig = Rig::of::<ToyTools>(&scratch);
    rig.click("Recover");
    assert!(rig.shows("changed on disk") && rig.text(FIELD).contains("Lawn"));
}

#[test]
fn a_drag_that_has_not_ended_is_kept_too_but_not_offered_while_its_editor_lives() {
    let (scratch, mut rig) = toy::open();
    rig.grab(rig.at(2.0, 2.0), rig.at(4.0, 2.0), Modifiers::NONE);
    wait_until("the recovery file", || !recovery_files(&scratch).is_empty());
    assert!(!Rig::of::<ToyTools>(&scratch).shows("Recover"));
    drop(rig);
    let mut rig = Rig::of::<ToyTools>(&scratch);
    rig.click("Recover");
    assert_eq!(rig.posts()[0], [4.0, 2.0]);
}

#[test]
fn an_idle_editor_asks_for_no_frames_and_has_the_input_method_on_only_in_a_field() {
    let (_scratch, mut rig) = toy::open();
    rig.click("Step");
    rig.point(rig.at(2.0, 2.0));
    rig.ui.run_steps(120);
    rig.until("the slow checks to end", |rig| {
        rig.ui.output().viewport_output.values().all(|window| window.repaint_delay == Duration::MAX)
    });
    assert!(!rig.ui.ctx.has_requested_repaint() && rig.ui.output().platform_output.ime.is_none());
    // The harness panics at a letter that no font has.
    rig.type_in("title", "밤하늘");
    assert!(rig.ui.output().platform_output.ime.is_some());
}

#[test]
fn closing_in_the_middle_of_typing_asks_about_what_was_typed() {
    let (scratch, mut rig) = toy::open();
    rig.type_in("title", "Lawn");
    assert!(!rig.ui.state_mut().0.may_close());
    rig.settle();
    rig.click("Save all");
    assert!(scratch.read(FIELD).contains("Lawn"));
}
