//! The values that a game keeps for its player.

use std::{fs, path::PathBuf};

use nightjar_core::{Saves, UserFolders};
use nightjar_testkit::Scratch;

use crate::toy;

fn open(disk: &Scratch, game: &'static str) -> Saves {
    Saves::open(&UserFolders::at(disk.home()), &disk.open(), game)
}

fn only_file(disk: &Scratch) -> PathBuf {
    let files = fs::read_dir(disk.home().join("saves")).expect("a folder");
    files.flatten().next().expect("a file").path()
}

#[test]
fn a_value_is_kept_by_project_game_and_name() {
    let (disk, other) = (Scratch::of(&toy::files()), Scratch::of(&toy::files()));
    open(&disk, "toy").put("lap ../1", &[3, 4]);
    assert_eq!(open(&disk, "toy").get("lap ../1"), Some([3, 4]));
    assert_eq!(open(&disk, "toy").get::<String>("lap ../1"), None);
    assert_eq!(open(&disk, "toy").get::<[i32; 2]>("lap 2"), None);
    assert_eq!(open(&disk, "other").get::<[i32; 2]>("lap ../1"), None);
    let elsewhere = Saves::open(&UserFolders::at(disk.home()), &other.open(), "toy");
    assert_eq!(elsewhere.get::<[i32; 2]>("lap ../1"), None);
}

#[test]
fn a_cut_file_holds_nothing_and_a_newer_one_is_left_alone() {
    let disk = Scratch::of(&toy::files());
    open(&disk, "toy").put("lap", &7);
    let whole = fs::read(only_file(&disk)).unwrap();
    fs::write(only_file(&disk), &whole[..whole.len() - 5]).unwrap();
    assert_eq!(open(&disk, "toy").get::<i32>("lap"), None);

    fs::write(only_file(&disk), b"Nightjar save\n\x02later").unwrap();
    let saves = open(&disk, "toy");
    saves.put("lap", &8);
    assert_eq!(saves.get("lap"), Some(8));
    assert_eq!(fs::read(only_file(&disk)).unwrap(), b"Nightjar save\n\x02later");
}
