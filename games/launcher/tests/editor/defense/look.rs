//! Picking sprites and sounds by name, and what is said of their files.

use std::path::Path;

use nightjar_core::Project;
use nightjar_testkit::{Scratch, shipped};

use super::{MAP, open, session};
use crate::program::{problems, run};

const SPRITES: &str = "assets/defense/sprites";

/// The shipped project with one sheet, `blink`, that nothing names yet.
fn with_a_sheet() -> Scratch {
    let (disk, frozen) = (Scratch::shipped(), Path::new("../../editor/tests/format-1-look"));
    let frozen = Project::open(frozen).expect("a project");
    for path in ["png", "json"].map(|ending| format!("{SPRITES}/blink.{ending}")) {
        disk.write(&path, frozen.files().get(&path).expect("it is frozen"));
    }
    disk
}

fn name_backdrop(disk: &Scratch, name: &str) {
    let map = shipped().text(MAP).expect("it is shipped").into_owned();
    disk.write(MAP, format!("backdrop = {name:?}\n{map}"));
}

#[test]
fn the_inspector_offers_the_projects_sprites_and_sounds() {
    let disk = with_a_sheet();
    let mut rig = open(&disk);
    rig.click("Set backdrop");
    rig.click("Set music");
    rig.click("music");
    rig.click("beam");
    let map = &session(&rig).world().map;
    assert_eq!(map.backdrop.as_ref().unwrap().path(), format!("{SPRITES}/blink.png"));
    assert_eq!(map.music.as_ref().unwrap().path(), "assets/defense/sounds/beam.wav");
    assert!(rig.text(MAP).contains("backdrop = \"blink\""));
}

#[test]
fn check_names_a_sprite_that_is_missing_unused_or_exported_badly() {
    let disk = with_a_sheet();
    let says = |expected: &[(&str, &str)]| {
        let found = problems(&disk);
        let is_said = |(file, words): &(&str, &str)| {
            found.iter().any(|it| {
                it.starts_with(&format!("warning: {SPRITES}/{file}")) && it.contains(words)
            })
        };
        assert!(found.len() == expected.len() && expected.iter().all(is_said), "{found:#?}");
    };
    name_backdrop(&disk, "blank");
    says(&[
        ("blank.png", "missing"),
        ("blink.png", "nothing uses"),
        ("blink.json", "nothing uses"),
    ]);
    name_backdrop(&disk, "blink");
    disk.write(&format!("{SPRITES}/blink.aseprite"), "its source");
    says(&[]);
    disk.write(&format!("{SPRITES}/slug.aseprite"), "not exported yet");
    disk.replace(&format!("{SPRITES}/blink.json"), "\"w\": 12", "\"w\": 16");
    says(&[("slug.aseprite", "Export Sprite Sheet"), ("blink.json", "the PNG has 12 by 4")]);
}

#[test]
fn a_sheet_is_drawn_on_the_board_and_in_the_shop() {
    let disk = with_a_sheet();
    disk.replace(
        "assets/defense/rules.toml",
        "name = \"falco\"",
        "name = \"falco\"\nsprite = \"blink\"",
    );
    assert_eq!(run(&disk, "shot defense --out shot.png").0, 0);
    let picture = image::open(disk.root().join("shot.png")).unwrap().into_rgb8();
    let is_frame =
        |&(.., pixel): &(_, _, &image::Rgb<u8>)| [[255, 0, 0], [0, 0, 255]].contains(&pixel.0);
    let rows = picture.enumerate_pixels().filter(is_frame).map(|(_, y, _)| y);
    let (board, shop): (Vec<_>, Vec<_>) = rows.partition(|&y| y < 630);
    // An icon in a full card is 38 points across.
    assert!(board.len() > 1000 && shop.len() == 38 * 38, "{} and {}", board.len(), shop.len());
}
