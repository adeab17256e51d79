//! Renaming a kind of thing, or a map.

use egui::Key;
use nightjar_core::Scores;
use nightjar_defense::tools::DefenseTools;
use nightjar_editor::Tools;
use nightjar_lander::tools::LanderTools;
use nightjar_paintball::tools::PaintballTools;
use nightjar_testkit::Scratch;

use crate::{program::problems, rig::Rig, toy};

/// Has the inspector show the names in `file`.
fn show_names(rig: &mut Rig, file: &str) {
    rig.click("All files");
    rig.click(&format!("assets/{file}"));
    rig.type_in("Filter", "name");
}

/// Renames the first item of `list` in `file`, and checks that all who named it follow.
fn everything_follows<T: Tools>(file: &str, list: &str, user: &str) {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<T>(&disk);
    let before = rig.documents().files().clone();
    show_names(&mut rig, file);
    rig.enter(&format!("{list}[0].name"), "새 이름");
    assert!(rig.text(user).contains("\"새 이름\""), "{user}");
    rig.ctrl(Key::S);
    assert_eq!(problems(&disk), [""; 0]);
    rig.ctrl(Key::Z);
    assert_eq!(rig.documents().files().differences(&before), ["assets/identity.toml"]);
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn the_files_that_name_a_tower_enemy_prop_or_rival_follow_its_rename_in_one_step() {
    everything_follows::<DefenseTools>(
        "defense/rules.toml",
        "towers",
        "assets/defense/maps/homelab.toml",
    );
    everything_follows::<DefenseTools>(
        "defense/rules.toml",
        "enemies",
        "assets/defense/waves/standard.toml",
    );
    everything_follows::<PaintballTools>(
        "paintball/props.toml",
        "props",
        "assets/paintball/maps/keep.toml",
    );
    everything_follows::<LanderTools>(
        "lander/rules.toml",
        "rivals",
        "assets/lander/stages/10.toml",
    );
}

#[test]
fn a_kind_cannot_take_anothers_name_and_so_merge_with_it() {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<DefenseTools>(&disk);
    show_names(&mut rig, "defense/rules.toml");
    rig.enter("towers[0].name", "velero");
    assert_eq!(rig.documents().unsaved_paths().count(), 0);
}

#[test]
fn a_name_that_windows_keeps_for_a_device_is_refused() {
    let (_scratch, mut rig) = toy::open();
    rig.menu("File", "Rename map…");
    for name in ["con", "NUL", "com1"] {
        rig.enter("Name", name);
        assert!(rig.editor().map() == Some("field") && rig.shows("Windows"), "{name}");
    }
}

#[test]
fn a_renamed_map_keeps_its_scores() {
    let (scratch, mut rig) = toy::open();
    let scores = || Scores::open(&scratch.user_folders(), &scratch.open(), "toy");
    scores().enter("field", Some(12));
    rig.menu("File", "Rename map…");
    rig.enter("Name", "lawn");
    assert_eq!(scores().best("field"), [12], "until the rename is saved");
    rig.ctrl(Key::Q);
    rig.click("Save all");
    assert_eq!(scores().best("lawn"), [12]);
}

#[test]
fn a_file_that_a_rename_cannot_reach_is_named() {
    let disk = Scratch::shipped();
    disk.write(
        "assets/paintball/maps/typo.toml",
        disk.read("assets/paintball/maps/keep.toml") + "// oops",
    );
    let mut rig = Rig::of::<PaintballTools>(&disk);
    show_names(&mut rig, "paintball/props.toml");
    rig.enter("props[0].name", "box");
    assert!(rig.shows("Not renamed in typo.toml"));
}

#[test]
fn two_sets_of_stages_that_swap_names_each_keep_their_scores() {
    let disk = Scratch::shipped();
    let scores = || Scores::open(&disk.user_folders(), &disk.open(), "lander");
    scores().enter("factory", Some(100));
    scores().enter("hills", Some(900));
    let mut rig = Rig::of::<LanderTools>(&disk);
    show_names(&mut rig, "lander/rules.toml");
    for (set, name) in [(0, "spare"), (1, "factory"), (0, "hills")] {
        rig.enter(&format!("sets[{set}].name"), name);
    }
    rig.ctrl(Key::S);
    let best = ["hills", "factory", "spare"].map(|set| scores().best(set).to_vec());
    assert_eq!(best, [vec![100], vec![900], vec![]]);
}

#[test]
fn a_map_that_cannot_be_read_keeps_its_scores_through_a_rename() {
    let disk = Scratch::shipped();
    let scores = || Scores::open(&disk.user_folders(), &disk.open(), "defense");
    scores().enter("homelab", Some(7));
    let mut rig = Rig::of::<DefenseTools>(&disk);
    disk.replace("assets/defense/maps/homelab.toml", "\ntitle", "\n// title");
    rig.until("the error", |rig| rig.shows("last valid data"));
    rig.menu("File", "Rename map…");
    rig.enter("Name", "attic");
    rig.ctrl(Key::S);
    assert_eq!(scores().best("attic"), [7]);
}

#[test]
fn maps_that_another_program_renames_keep_their_scores_and_one_put_in_their_place_gets_none() {
    let (scratch, mut rig) = toy::open();
    let scores = || Scores::open(&scratch.user_folders(), &scratch.open(), "toy");
    let path = |map| format!("assets/toy/maps/{map}.toml");
    let has = |rig: &Rig, map| rig.documents().files().get(&path(map)).is_some();
    scores().enter("field", Some(5));
    scores().enter("hill", Some(12));
    scratch.rename(&path("field"), &path("lawn"));
    scratch.rename(&path("hill"), &path("down"));
    rig.until("the renames", |rig| has(rig, "lawn") && has(rig, "down"));
    assert_eq!([scores().best("lawn"), scores().best("down")], [[5], [12]]);

    scratch.rename(&path("down"), "down.toml");
    scratch.write(&path("moor"), scratch.read("down.toml").replace("Hill", "Moor"));
    rig.until("the other map", |rig| has(rig, "moor"));
    assert!(scores().best("moor").is_empty());
}

#[test]
fn a_rename_that_is_undone_moves_no_scores() {
    let (scratch, mut rig) = toy::open();
    let scores = || Scores::open(&scratch.user_folders(), &scratch.open(), "toy");
    scores().enter("field", Some(5));
    scores().enter("lawn", Some(900));
    rig.menu("File", "Rename map…");
    rig.enter("Name", "lawn");
    rig.ctrl(Key::Z);
    rig.ctrl(Key::S);
    assert_eq!([scores().best("field"), scores().best("lawn")], [[5], [900]]);
}

#[test]
fn in_every_game_scores_follow_a_rename_and_its_undo_though_the_title_changes_too() {
    fn try_it<T: Tools>(game: &'static str) {
        let disk = Scratch::shipped();
        let scores = || Scores::open(&disk.user_folders(), &disk.open(), game);
        let mut rig = Rig::of::<T>(&disk);
        let first = rig.editor().map().unwrap().to_owned();
        scores().enter(&first, Some(7));
        rig.menu("File", if game == "lander" { "Rename stage…" } else { "Rename map…" });
        rig.enter("Name", "attic");
        rig.ctrl(Key::S);
        assert_eq!(scores().best("attic"), [7], "{game}");
        rig.ctrl(Key::Z);
        rig.ctrl(Key::S);
        assert_eq!(scores().best(&first), [7], "{game}");
    }
    try_it::<DefenseTools>("defense");
    try_it::<LanderTools>("lander");
    try_it::<PaintballTools>("paintball");
}
