//! Saving a source file under a running editor. A script stands in for cargo, and "builds" the same
//! program: `scripts/live-code` has the real one change a game.

use std::{fs, os::unix::fs::PermissionsExt};

use egui::{Pos2, Rect};
use image::{RgbaImage, imageops::crop_imm};
use nightjar_defense::tools::DefenseTools;
use nightjar_testkit::{Desktop, Running, Scratch, wait_until};
use serde_json::json;

use crate::{program::NIGHTJAR, projects::recovery_files, rig::Rig};

const SOURCE: &str = "src/rules.rs";

/// Lays out a built package round the project, and returns its program.
fn package(disk: &Scratch) -> String {
    let program = disk.root().join("target/debug/nightjar");
    let escaped = |path: std::path::PathBuf| path.display().to_string().replace(' ', "\\ ");
    disk.write("Cargo.toml", "");
    disk.write(SOURCE, "");
    disk.write(
        "target/debug/nightjar.d",
        format!("{}: {}\n", escaped(program.clone()), escaped(disk.root().join(SOURCE))),
    );
    fs::hard_link(NIGHTJAR, &program).or_else(|_| fs::copy(NIGHTJAR, &program).map(drop)).unwrap();

    let span = json!({ "file_name": SOURCE, "line_start": 12, "column_start": 5, "is_primary": true, "label": "not found" });
    let error = json!({ "reason": "compiler-message", "message": { "level": "error", "message": "no `speed`", "spans": [span] } });
    let artifact = json!({ "reason": "compiler-artifact", "target": { "name": "nightjar" }, "executable": program });
    let finished = json!({ "reason": "build-finished", "success": true });
    let script = format!(
        "#!/bin/sh\nif grep -q typo {SOURCE}; then echo '{error}'; exit 101; fi\necho '{artifact}'\necho '{finished}'\n"
    );
    disk.write("cargo", script);
    fs::set_permissions(disk.root().join("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    program.display().to_string()
}

/// Opens `run` in an editor as `cargo run` starts it.
fn edit<'a>(desktop: &'a Desktop, disk: &Scratch, run: &str) -> Running<'a> {
    let variables = [
        ("CARGO", disk.root().join("cargo")),
        ("CARGO_MANIFEST_DIR", disk.root()),
        ("WINIT_X11_SCALE_FACTOR", "1".into()),
    ];
    desktop.run_with(&package(disk), &["edit", "--replay", run], disk, variables)
}

fn part(picture: &RgbaImage, rect: Rect) -> RgbaImage {
    crop_imm(
        picture,
        rect.left() as u32,
        rect.top() as u32,
        rect.width() as u32,
        rect.height() as u32,
    )
    .to_image()
}

fn pixel(at: Pos2) -> [i32; 2] {
    [at.x as i32, at.y as i32]
}

fn place(desktop: &Desktop, editor: &Running<'_>) -> String {
    let geometry = desktop.xdotool(&["getwindowgeometry", editor.id()]);
    geometry.split_once('\n').unwrap().1.to_owned()
}

#[test]
fn errors_keep_the_old_code_and_a_good_build_takes_over_with_everything_in_place() {
    let (desktop, disk) = (Desktop::start(1500, 950), Scratch::shipped());
    let plan = Rig::of::<DefenseTools>(&disk);
    let mut editor = edit(&desktop, &disk, &super::frozen("defense").display().to_string());
    desktop.xdotool(&["windowmove", "--sync", editor.id(), "130", "90"]);

    // The middle of the run, a corner of the road moved and still selected, and the camera zoomed.
    let (bar, viewport) =
        (plan.widget("Playhead").rect(), plan.widget("Viewport").rect().shrink(30.0));
    let is_mark = |color: &image::Rgba<u8>| color[0] > 200 && color[2] < 130;
    editor.wait_to_show("the run's marks", |picture| part(picture, bar).pixels().any(is_mark));
    editor.click(pixel(bar.center() + egui::vec2(14.0, 0.0)));
    editor.click(pixel(plan.game::<DefenseTools>().0.plane().to_screen([5.5, 7.5].into())));
    editor.key("Down");
    wait_until("the edit", || editor.title().starts_with('*'));
    editor.key("f");
    // Off every button, since a tooltip would come over the viewport.
    editor.point([1200, 12]);

    disk.write(SOURCE, "typo");
    editor.wait_to_log("src/rules.rs:12:5", 1);
    assert!(editor.log().contains("no `speed`: not found") && !editor.log().contains("is running"));
    let (before, was_at) = (part(&editor.picture(), viewport), place(&desktop, &editor));

    disk.write(SOURCE, "fixed");
    editor.wait_to_log("the new code is running", 1);
    editor.follow_to_next_window();
    editor.wait_to_show("the same picture", |picture| part(picture, viewport) == before);
    assert_eq!((place(&desktop, &editor), editor.title().starts_with('*')), (was_at, true));
    editor.key("ctrl+z");
    wait_until("the edit to be undone", || !editor.title().starts_with('*'));
    wait_until("no work to recover", || recovery_files(&disk).is_empty());
}

#[test]
fn a_panic_in_the_view_leaves_the_editor_waiting_for_new_code_with_the_game() {
    let (desktop, disk) = (Desktop::start(1500, 950), Scratch::shipped());
    disk.write("forged.run", super::forged::past_the_view());
    let mut editor = edit(&desktop, &disk, "forged.run");
    editor.wait_to_log("the game waits for new code", 1);
    disk.write(SOURCE, "not fixed");
    // The same game has been carried over, since the view panics again.
    editor.wait_to_log("the game waits for new code", 2);
    editor.follow_to_next_window();
    editor.key("alt+F4");
    assert!(editor.wait_to_end().success());
}
