//! The editor in a real window, with real keys and a real pointer.

use egui::{Pos2, Rect};
use glam::DVec2;
use image::RgbaImage;
use nightjar_app::View;
use nightjar_defense::{DefenseView, tools::DefenseTools};
use nightjar_testkit::{Desktop, Running, Scratch, wait_until};

use crate::{defense::played_cell, program::NIGHTJAR, projects::recovery_files, rig::Rig};

const RULES: &str = "assets/defense/rules.toml";
const MAP: &str = "assets/defense/maps/homelab.toml";

/// The same editor with no window, which says where things are.
fn plan() -> Rig {
    Rig::of::<DefenseTools>(&Scratch::shipped())
}

/// Where a cell's centre is while the board is being edited.
fn edited_cell(plan: &Rig, [column, row]: [u32; 2]) -> Pos2 {
    plan.game::<DefenseTools>().0.plane().to_screen(DVec2::new(column.into(), row.into()) + 0.5)
}

fn pixel(at: Pos2) -> [i32; 2] {
    [at.x as i32, at.y as i32]
}

/// Whether any pixel in `rect` has a colour that `is_wanted`.
fn has(picture: &RgbaImage, rect: Rect, is_wanted: impl Fn([u8; 4]) -> bool) -> bool {
    let mut pixels = picture.enumerate_pixels();
    pixels.any(|(x, y, color)| rect.contains(Pos2::new(x as f32, y as f32)) && is_wanted(color.0))
}

/// Waits until a pixel near `at` has a colour that `is_wanted`.
fn wait_to_see(editor: &Running<'_>, what: &str, at: Pos2, is_wanted: impl Fn([u8; 4]) -> bool) {
    editor.wait_to_show(what, |picture| has(picture, Rect::from_pos(at).expand(16.0), &is_wanted));
}

fn is_lit([_, _, blue, _]: [u8; 4]) -> bool {
    blue > 130
}

fn wait_for_unsaved_mark(editor: &Running<'_>, is_there: bool) {
    wait_until("the title's mark", || editor.title().starts_with('*') == is_there);
}

fn drag(editor: &Running<'_>, from: Pos2, to: Pos2) {
    editor.point(pixel(from));
    editor.button(true);
    editor.point(pixel(to));
    editor.button(false);
}

/// Drags the corner at (5, 7) down a row.
fn drag_a_corner(editor: &Running<'_>, plan: &Rig) {
    let [from, to] = [[5, 7], [5, 8]].map(|cell| edited_cell(plan, cell));
    wait_to_see(editor, "the road", from, is_lit);
    drag(editor, from, to);
    editor.wait_to_show("the road in its new place", |picture| {
        let [x, y] = pixel(edited_cell(plan, [7, 8]));
        (y - 20..y + 20).filter(|y| is_lit(picture[(x as u32, *y as u32)].0)).count() > 1
    });
    wait_for_unsaved_mark(editor, true);
}

#[test]
fn a_wave_is_played_while_a_file_changes_and_a_corner_is_dragged_undone_and_saved() {
    let (plan, disk, desktop) = (plan(), Scratch::shipped(), Desktop::start(1400, 820));
    let original = disk.read(MAP);
    let editor = desktop.run(NIGHTJAR, &["edit", "defense"], &disk);
    wait_to_see(&editor, "the board", edited_cell(&plan, [5, 7]), is_lit);

    editor.key("F5");
    let corner = plan.widget("Viewport").rect().left_bottom();
    wait_to_see(&editor, "the frame round the game", corner + egui::vec2(15.0, -60.0), is_lit);
    let tower = played_cell(&plan, [8, 4]);
    editor.key("1");
    editor.click(pixel(tower));
    // Bugs pass, and a busy machine may take no picture while they do. Pips and marks stay.
    let is_gold = |[red, green, blue, _]: [u8; 4]| red > 200 && green > 150 && blue < 130;
    wait_to_see(&editor, "the tower's level pip", tower + egui::vec2(0.0, 8.0), is_gold);
    editor.point([5, 5]);
    editor.key("space");
    let bar = plan.widget("Playhead").rect();
    editor.wait_to_show("the wave's mark on the Timeline", |picture| has(picture, bar, is_gold));

    disk.write("shaders/canvas.wgsl", "fn broken( {");
    let falco = plan.documents().tree(RULES).unwrap()["towers"][0]["color"].to_string();
    disk.replace(RULES, &falco, "\"#ffff00\"");
    editor.wait_to_log("reloaded assets/defense/rules.toml", 1);
    let is_yellow = |[red, green, blue, _]: [u8; 4]| red > 220 && green > 220 && blue < 60;
    wait_to_see(&editor, "the tower in its new colour", tower, is_yellow);

    editor.key("F2");
    wait_to_see(
        &editor,
        "the tower from the editing camera",
        edited_cell(&plan, [8, 4]),
        is_yellow,
    );
    drag_a_corner(&editor, &plan);
    editor.key("ctrl+s");
    wait_for_unsaved_mark(&editor, false);
    assert_eq!(disk.read(MAP), original.replace("[5, 7], [10, 7]", "[5, 8], [10, 8]"));

    editor.key("ctrl+z");
    wait_for_unsaved_mark(&editor, true);
    editor.key("ctrl+s");
    wait_for_unsaved_mark(&editor, false);
    assert_eq!(disk.read(MAP), original);
    wait_to_see(&editor, "the same game, with its tower", edited_cell(&plan, [8, 4]), is_yellow);
    // Neither the broken shader nor the editor's own saves are reloads.
    let log = editor.log();
    assert!(log.matches("reloaded").count() == 1 && !log.contains("reloaded shaders"), "{log}");
}

#[test]
fn the_close_button_asks_about_unsaved_work_and_a_killed_editor_leaves_it_to_recover() {
    let (plan, disk, desktop) = (plan(), Scratch::shipped(), Desktop::start(1400, 820));
    let editor = desktop.run(NIGHTJAR, &["edit", "defense"], &disk);
    drag_a_corner(&editor, &plan);
    let before = editor.picture();
    editor.key("alt+F4");
    editor
        .wait_to_show("the question's backdrop", |picture| picture[(900, 10)] != before[(900, 10)]);
    wait_until("the recovery file", || !recovery_files(&disk).is_empty());
    drop(editor);

    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.click("Recover");
    assert!(rig.text(MAP).contains("[5, 8], [10, 8]") && !disk.read(MAP).contains("[5, 8]"));
}

#[test]
fn a_drag_an_undo_and_a_save_that_come_during_one_slow_frame_all_count() {
    let (plan, disk, desktop) = (plan(), Scratch::shipped(), Desktop::start(1400, 820));
    let original = disk.read(MAP);
    let editor = desktop.run(NIGHTJAR, &["edit", "defense"], &disk);
    wait_to_see(&editor, "the road", edited_cell(&plan, [5, 7]), is_lit);
    editor.stall(|| {
        for (from, to) in [([5, 7], [5, 8]), ([5, 8], [5, 9])] {
            drag(&editor, edited_cell(&plan, from), edited_cell(&plan, to));
        }
        editor.key("ctrl+z");
        editor.key("ctrl+s");
    });
    wait_until("the save", || disk.read(MAP) != original);
    assert_eq!(disk.read(MAP), original.replace("[5, 7], [10, 7]", "[5, 8], [10, 8]"));
}

#[test]
fn the_close_button_waits_for_an_edit_and_a_save_that_came_before_it() {
    let (plan, disk, desktop) = (plan(), Scratch::shipped(), Desktop::start(1400, 820));
    let mut editor = desktop.run(NIGHTJAR, &["edit", "defense"], &disk);
    wait_to_see(&editor, "the road", edited_cell(&plan, [5, 7]), is_lit);
    editor.stall(|| {
        drag(&editor, edited_cell(&plan, [5, 7]), edited_cell(&plan, [5, 8]));
        editor.key("ctrl+s");
        editor.key("alt+F4");
    });
    assert!(editor.wait_to_end().success());
    assert!(disk.read(MAP).contains("[5, 8], [10, 8]"));
}

#[test]
fn shortcuts_work_on_a_layout_with_no_latin_letters() {
    let (plan, disk, desktop) = (plan(), Scratch::shipped(), Desktop::start(1400, 820));
    desktop.set_layout("ru");
    let editor = desktop.run(NIGHTJAR, &["edit", "defense"], &disk);
    drag_a_corner(&editor, &plan);
    // The key where S is on a Latin keyboard.
    editor.key("ctrl+Cyrillic_yeru");
    wait_for_unsaved_mark(&editor, false);
    assert!(disk.read(MAP).contains("[5, 8]"));
}

#[test]
fn a_game_run_in_its_own_window_follows_the_editors_saves() {
    let (plan, disk, desktop) = (plan(), Scratch::shipped(), Desktop::start(1400, 820));
    let editor = desktop.run(NIGHTJAR, &["edit", "defense"], &disk);
    drag_a_corner(&editor, &plan);
    editor.key("ctrl+F5");
    let game =
        desktop.xdotool(&["search", "--sync", "--onlyvisible", "--name", DefenseView::TITLE]);
    desktop.xdotool(&["windowminimize", "--sync", &game]);
    assert!(disk.read(MAP).contains("[5, 8]"));
    editor.focus();
    editor.key("ctrl+z");
    wait_for_unsaved_mark(&editor, true);
    editor.key("ctrl+s");
    // The editor logs no reload of its own save, so this line is the game's.
    editor.wait_to_log(&format!("reloaded {MAP}"), 1);
    desktop.xdotool(&["windowactivate", "--sync", &game, "key", "alt+F4"]);
}
