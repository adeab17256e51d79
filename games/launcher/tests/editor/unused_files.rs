//! No file is passed over in silence, and an ordinary one is not refused.

use std::{fs, io::Cursor, os::unix::fs::symlink};

use image::{GrayImage, ImageFormat, Luma};
use nightjar_paintball::tools::PaintballTools;
use nightjar_testkit::{Scratch, seeded, shipped};
use proptest::{prelude::*, sample::Index};

use crate::{
    program::{problems, run},
    rig::Rig,
};

const HEIGHTS: &str = "assets/paintball/maps/keep.png";
const HIT: &str = "assets/paintball/sounds/hit.wav";
const OGG: &[u8] = include_bytes!("../../../../engine/audio/tests/audio/tone.ogg");

fn match_on_keep(disk: &Scratch) -> String {
    let ran = run(disk, "sim paintball --map keep --seconds 2 --json");
    ran.json()["state_hash"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_only(disk: &Scratch, start: &str, words: &str) {
    let found = problems(disk);
    assert!(
        matches!(&found[..], [only] if only.starts_with(start) && only.contains(words)),
        "{found:#?}"
    );
}

#[test]
fn a_file_is_read_whatever_the_case_of_its_name() {
    let expected = match_on_keep(&Scratch::shipped());
    for (from, to) in
        [("keep.png", "keep.PNG"), ("keep.png", "Keep.png"), ("keep.toml", "keep.TOML")]
    {
        let disk = Scratch::shipped();
        disk.rename(
            &format!("assets/paintball/maps/{from}"),
            &format!("assets/paintball/maps/{to}"),
        );
        assert_eq!((match_on_keep(&disk), problems(&disk)), (expected.clone(), vec![]), "{to}");
    }
}

#[test]
fn two_files_that_could_each_be_the_one_meant_are_an_error() {
    let disk = Scratch::shipped();
    disk.rename(HEIGHTS, "assets/paintball/maps/Keep.png");
    disk.write("assets/paintball/maps/KEEP.png", shipped().get(HEIGHTS).unwrap());
    let found = problems(&disk);
    assert!(
        found.iter().any(|it| it.starts_with("error") && it.contains("differ only in case")),
        "{found:#?}"
    );
    assert_eq!(run(&disk, "sim paintball --map keep --seconds 1").0, 1);
}

#[test]
fn a_broken_link_in_place_of_a_maps_heights_is_an_error() {
    let disk = Scratch::shipped();
    fs::remove_file(disk.root().join(HEIGHTS)).unwrap();
    symlink("../art/keep.png", disk.root().join(HEIGHTS)).unwrap();
    assert_only(&disk, &format!("error: {HEIGHTS}"), "../art/keep.png, which is not there");
}

#[test]
fn a_file_that_nothing_uses_is_a_warning_that_names_the_nearest_use() {
    for (from, to, warned, nearest) in [
        (
            "paintball/maps/keep.toml",
            "paintball/maps/keep2.toml",
            "paintball/maps/keep.png",
            "maps/keep2.png",
        ),
        (
            "defense/maps/loopback.toml",
            "defense/maps/loopback.toml.txt",
            "defense/maps/loopback.toml.txt",
            "maps/loopback.toml",
        ),
        (
            "defense/maps/loopback.toml",
            "defense/map/loopback.toml",
            "defense/map/loopback.toml",
            "maps/loopback.toml",
        ),
    ] {
        let disk = Scratch::shipped();
        fs::create_dir(disk.root().join("assets/defense/map")).unwrap();
        disk.rename(&format!("assets/{from}"), &format!("assets/{to}"));
        let (found, start) = (problems(&disk), format!("warning: assets/{warned}: nothing uses"));
        assert!(
            found.iter().any(|it| it.starts_with(&start) && it.contains(nearest)),
            "{found:#?}"
        );
    }
}

#[test]
fn other_programs_own_files_and_credits_are_not_worth_a_word() {
    let disk = Scratch::shipped();
    for name in [
        ".keep.toml.swp",
        "keep.toml~",
        "#keep.toml#",
        "Thumbs.db",
        ".DS_Store",
        "4913",
        "CREDITS.txt",
    ] {
        disk.write(&format!("assets/paintball/maps/{name}"), "junk");
    }
    symlink("someone@host.123", disk.root().join("assets/paintball/maps/.#keep.toml")).unwrap();
    assert_eq!(problems(&disk), [""; 0]);
    assert!(!run(&disk, "export paintball ../gift").1.contains("maps/"));
}

#[test]
fn a_sound_is_found_by_its_name_and_of_two_the_other_is_named() {
    let disk = Scratch::shipped();
    disk.write("assets/paintball/sounds/hit.OGG", OGG);
    assert_only(&disk, &format!("warning: {HIT}"), "hit.OGG is used in place of this file");
    fs::remove_file(disk.root().join(HIT)).unwrap();
    assert_eq!(problems(&disk), [""; 0]);
    fs::remove_file(disk.root().join("assets/paintball/sounds/hit.OGG")).unwrap();
    // Its level would be a second warning.
    fs::remove_file(disk.root().join("assets/paintball/sounds.toml")).unwrap();
    assert_only(&disk, &format!("warning: {HIT}"), "missing");
}

#[test]
fn an_8_bit_image_beside_a_map_is_a_warning_and_the_editor_offers_to_import_it() {
    let (disk, mut bytes) = (Scratch::shipped(), Cursor::new(Vec::new()));
    GrayImage::from_pixel(8, 8, Luma([140])).write_to(&mut bytes, ImageFormat::Png).unwrap();
    disk.write("assets/paintball/maps/clearing.png", bytes.into_inner());
    assert_only(&disk, "warning: assets/paintball/maps/clearing.png", "Import");

    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.click("Import it…");
    rig.click("Import");
    assert!(!rig.shows("has 8 bits") && rig.shows("1 unsaved file"));
}

#[test]
fn a_common_slip_gets_a_message_that_names_its_cause() {
    const RULES: &str = "assets/defense/rules.toml";
    let row = "    { tower = \"falco\", cell = [4, 4] },\n";
    let merge = format!("<<<<<<< HEAD\n{row}=======\n{row}>>>>>>> other\n");
    for (path, from, to, cause) in [
        ("assets/defense/maps/homelab.toml", row, merge.as_str(), "merge"),
        (RULES, "\"#35e0ff\"", "\"#35e0ff”", "quotes must be straight"),
        (RULES, "= 150", "= 150 // more", "a comment starts with #"),
    ] {
        let disk = Scratch::shipped();
        disk.replace(path, from, to);
        assert_only(&disk, &format!("error: {path}"), cause);
    }
    let disk = Scratch::shipped();
    disk.write(HEIGHTS, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 4000\n");
    assert_only(&disk, &format!("error: {HEIGHTS}"), "git lfs pull");
}

#[test]
fn only_a_key_that_is_near_is_suggested() {
    for (key, is_near) in [("sprite", false), ("prise", true)] {
        let disk = Scratch::shipped();
        disk.replace(
            "assets/defense/rules.toml",
            "name = \"falco\"",
            &format!("name = \"falco\"\n{key} = 1"),
        );
        let found = problems(&disk).concat();
        assert!(found.contains(key) && found.contains("did you mean") == is_near, "{found}");
    }
}

fn stray_path() -> impl Strategy<Value = String> {
    let folder = prop::sample::select(vec![
        "",
        "art/",
        "Lander/",
        "defence/",
        "defense/",
        "defense/waves/",
        "defense/maps/old.bak/",
        "lander/sprites/",
        "lander/sounds/",
        "paintball/maps/",
        "paintball/sounds/",
    ]);
    let ending = prop::sample::select(vec![
        "", ".toml", ".png", ".PNG", ".jpg", ".wav", ".OGG", ".wgsl", ".blend", ".txt",
    ]);
    (folder, ending).prop_map(|(folder, ending)| format!("assets/{folder}새것{ending}"))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_file_that_no_game_can_use_is_named_by_check_and_carried_or_named_by_export(path in stray_path(), game: Index) {
        let disk = Scratch::shipped();
        disk.write(&path, "");
        prop_assert!(problems(&disk).iter().any(|problem| problem.contains(&path)));

        let game = game.get(&["defense", "lander", "paintball"]);
        let said = run(&disk, &format!("export {game} ../gift")).1;
        let names = |line: &str| {
            let named = line.strip_prefix("left out: ").and_then(|rest| rest.split(':').next());
            named.is_some_and(|named| path.to_lowercase().starts_with(&named.to_lowercase()))
        };
        prop_assert!(disk.home().join("gift").join(&path).exists() != said.lines().any(names), "{}", said);
    }
}
