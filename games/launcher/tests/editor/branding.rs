//! An export is the user's game: its title, icon, program and fonts.

use std::{fs, process::Command};

use egui_kittest::kittest::Queryable;
use nightjar_app::{GamepadSettings, Launch, LiveSettings};
use nightjar_core::Branding;
use nightjar_defense::{DefenseView, tools::DefenseTools};
use nightjar_lander::LanderView;
use nightjar_testkit::Scratch;

use crate::{
    player::Window,
    program::{NIGHTJAR, Ran, problems, ran, run},
    rig::Rig,
};

const FROZEN: &str = "../../editor/tests/format-1-exports";
const MANIFEST: &str = "assets/project.toml";

fn garden() -> Scratch {
    let disk = Scratch::shipped();
    disk.write(MANIFEST, fs::read(format!("{FROZEN}/{MANIFEST}")).unwrap());
    disk
}

#[test]
fn the_project_names_the_program_and_titles_the_menu_as_it_is_saved() {
    let disk = garden();
    assert_eq!(problems(&disk), [""; 0]);
    for (game, program) in [("defense", "garden"), ("lander", "nightjar")] {
        assert_eq!(run(&disk, &format!("export {game} ../{game}")).0, 0);
        assert_eq!(ran(Command::new(disk.home().join(game).join(program)).arg("check")).0, 0);
    }
    let mut window = Window::launch::<DefenseView>(disk, Launch::default());
    window.wait_for("Garden Siege");
    window.1.replace(MANIFEST, "Garden Siege", "Slug Wars");
    window.wait_for("Slug Wars");
}

#[test]
fn a_game_with_another_title_does_not_open_on_its_old_logo() {
    let disk = garden();
    disk.replace(MANIFEST, "\"defense\"", "\"lander\"");
    let mut window = Window::launch::<LanderView>(disk, Launch::default());
    window.0.run_steps(2);
    assert!(window.shows("Garden Siege"));
}

#[test]
fn frozen_settings_of_a_gamepad_are_kept() {
    let disk = Scratch::shipped();
    let frozen = fs::read(format!("{FROZEN}/user/gamepad.toml")).unwrap();
    nightjar_core::save_atomically(
        &disk.user_folders().config.unwrap().join("gamepad.toml"),
        &frozen,
    )
    .unwrap();
    let settings = LiveSettings::<GamepadSettings>::open(&disk.user_folders(), "gamepad.toml");
    assert_eq!((settings.value.dead_zone_percent, settings.trouble()), (25, None));
    let mut window = Window::launch::<DefenseView>(disk, Launch::default());
    window.click("Controls");
    assert!(
        window.shows("Left stick press")
            && !window.shows("Right trigger")
            && !window.shows("Pad X")
    );
}

#[test]
fn a_program_name_that_leads_out_of_the_folder_is_refused() {
    let disk = garden();
    disk.replace(MANIFEST, "\"garden\"", "\"../garden\"");
    let Ran(status, _, error) = run(&disk, "export defense ../gift");
    assert!(status == 1 && error.contains("cannot be called \"../garden\""), "{error}");
    assert!(!disk.home().join("gift").exists() && !disk.home().join("garden").exists());
}

#[test]
fn an_icon_and_fonts_go_with_an_export_and_broken_ones_are_named() {
    let disk = Scratch::shipped();
    let font = egui::FontDefinitions::default().font_data["Hack"].font.as_ref().as_ref().to_vec();
    disk.write("assets/lander/Pixel.TTF", &font);
    disk.write(
        "assets/defense/Icon.png",
        fs::read(disk.root().join("assets/lander/sprites/body.png")).unwrap(),
    );
    assert_eq!(problems(&disk), [""; 0]);
    assert_eq!(run(&disk, "export defense ../gift").0, 0);
    for carried in ["assets/lander/Pixel.TTF", "assets/defense/Icon.png"] {
        assert!(disk.home().join("gift").join(carried).is_file(), "{carried}");
    }
    disk.write("assets/lander/Pixel.TTF", &font[..2000]);
    disk.write("assets/defense/Icon.png", "<html>");
    let found = problems(&disk).join("\n");
    assert!(
        found.contains("Pixel.TTF: this is no whole") && found.contains("Icon.png: an icon is"),
        "{found}"
    );
}

#[test]
fn an_icon_of_another_type_or_in_another_place_is_told_where_to_go() {
    for path in ["assets/icon.png", "assets/defense/icon.jpg", "assets/defense/Icon.ico"] {
        let disk = Scratch::shipped();
        disk.write(path, fs::read(disk.root().join("assets/lander/sprites/body.png")).unwrap());
        let found = problems(&disk);
        assert!(found.len() == 1 && found[0].contains("is assets/defense/icon.png"), "{found:?}");
    }
}

#[test]
fn the_dialog_says_who_can_play_and_keeps_the_names_typed_in_it() {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.menu("File", "Export…");
    for (target, who) in
        [("Web", "on a phone"), ("Windows", "Windows 10"), ("This system", "Linux")]
    {
        rig.click(target);
        assert!(rig.shows(who), "{target}");
    }
    for (label, text) in [("Title", "Garden Siege"), ("Program", "garden.exe")] {
        let field =
            rig.ui.get_all_by_role_and_label(egui::accesskit::Role::TextInput, label).last();
        field.unwrap().focus();
        rig.settle();
        rig.ui.event(egui::Event::Text(text.into()));
        rig.settle();
    }
    rig.click("Export");
    assert!(disk.home().join("defense-game/garden").is_file());
    assert_eq!(Branding::of("defense", disk.open().files()).title.unwrap(), "Garden Siege");
}

#[test]
fn a_player_that_cannot_be_built_is_one_message_of_what_to_install() {
    let disk = Scratch::shipped();
    let mut export = Command::new(NIGHTJAR);
    export.args(["export", "lander", "../gift", "--target", "windows"]).current_dir(disk.root());
    let Ran(status, _, error) = ran(export.env("PATH", "").env_remove("CARGO").env_remove("RUSTC"));
    assert_eq!((status, error.matches("error").count()), (1, 1), "{error}");
    for needed in ["https://rustup.rs", "rustup target add x86_64-pc-windows-gnu", "gcc-mingw-w64"]
    {
        assert!(error.contains(needed), "{error}");
    }
    assert!(!disk.home().join("gift").exists());
}
