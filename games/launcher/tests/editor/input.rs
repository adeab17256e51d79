//! Who gets the keys and the pointer, and what covers what.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use nightjar_app::Program;
use nightjar_paintball::tools::PaintballTools;
use nightjar_testkit::Scratch;

use crate::{rig::Rig, toy};

#[test]
fn while_the_game_has_the_keys_none_reaches_a_menu_or_a_widget() {
    let (_scratch, mut rig) = toy::open();
    rig.key(Modifiers::NONE, Key::F5);
    for key in [Key::Tab, Key::Space, Key::Tab, Key::ArrowDown, Key::Enter].repeat(4) {
        rig.key(Modifiers::NONE, key);
        assert!(!rig.shows("Delete map") && rig.ui.ctx.memory(|memory| memory.focused()).is_none());
    }
    for key in [Key::O, Key::N, Key::D] {
        rig.ctrl(key);
    }
    assert!(rig.shows("▶ Running") && !rig.shows("Cancel"));
    rig.key(Modifiers::NONE, Key::F6);
    assert!(rig.shows("⏸ Paused"));
}

/// Without its default menu, macOS gives Cmd+Q to the program as a key.
#[test]
fn cmd_q_asks_about_unsaved_work_even_in_play() {
    let (_scratch, mut rig) = toy::open();
    rig.enter("title", "Lawn");
    rig.key(Modifiers::NONE, Key::F5);
    rig.key(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Q);
    assert!(rig.shows("Save your changes?") && !rig.ui.state_mut().0.may_close());
}

#[test]
fn the_editor_plays_the_projects_values_whatever_the_players_own_settings() {
    let disk = Scratch::shipped();
    let settings = disk.user_folders().config.unwrap().join("settings-paintball.toml");
    nightjar_core::save_atomically(&settings, b"format = 1\nplayers = \"five\"\nbots = \"hard\"")
        .unwrap();
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.key(Modifiers::NONE, Key::F5);
    rig.ui.run_steps(10);
    let state = rig.game::<PaintballTools>().1.session().unwrap().state();
    assert_eq!((state.players.len(), state.setup.skill), (3, None));
}

#[test]
fn esc_closes_a_drop_down_and_leaves_the_selection() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(2.0, 2.0), Modifiers::NONE);
    rig.click_at(rig.widget("posts[0].made_of").rect().center(), Modifiers::NONE);
    assert!(egui::Popup::is_any_open(&rig.ui.ctx));
    rig.key(Modifiers::NONE, Key::Escape);
    assert!(!egui::Popup::is_any_open(&rig.ui.ctx));
    assert_eq!(rig.game::<toy::ToyTools>().0.selected, [0]);
}

#[test]
fn a_revert_arrow_can_be_clicked_where_the_inspector_scrolls() {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.click("rules.toml");
    rig.enter("tick_rate_hz", "31");
    let arrow = rig.ui.get_all_by_label_contains("Revert").last().unwrap().rect();
    let edge = arrow.right_center() - egui::vec2(3.0, 0.0);
    rig.point(edge);
    rig.ui.run_steps(30);
    rig.click_at(edge, Modifiers::NONE);
    assert_eq!(rig.documents().unsaved_paths().count(), 0);
}

#[test]
fn the_list_of_shortcuts_has_the_shown_games_own() {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.key(Modifiers::NONE, Key::F1);
    for line in ["Orbit", "Fly", "Shift+scroll", "Place tool"] {
        assert!(rig.shows(line), "{line}");
    }
}
