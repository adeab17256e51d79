//! Wins, the maps that they unlock, and which map comes next.

use nightjar_core::{MapInfo, Scores, UserFolders, Win};
use nightjar_testkit::Scratch;

use crate::toy;

fn open(disk: &Scratch, game: &'static str) -> Scores {
    Scores::open(&UserFolders::at(disk.home()), &disk.open(), game)
}

fn map(name: &str) -> MapInfo {
    MapInfo::new(name, name, "")
}

#[test]
fn the_most_stars_are_kept_and_follow_a_rename() {
    let disk = Scratch::of(&toy::files());
    for stars in [1, 2, 0] {
        open(&disk, "toy").record_wins(&[Win::new("oval", stars), Win::new("hill", 9)]);
    }
    assert_eq!(open(&disk, "other").stars("oval"), None);
    let swap =
        [("oval", "hill"), ("hill", "oval")].map(|(from, to)| (from.to_owned(), to.to_owned()));
    open(&disk, "toy").apply_renames(&swap);
    let stars = ["oval", "hill", "bog"].map(|map| open(&disk, "toy").stars(map));
    assert_eq!(stars, [Some(3), Some(2), None]);
}

#[test]
fn a_win_with_no_stars_unlocks_and_a_map_that_was_won_is_never_locked() {
    let mut scores = open(&Scratch::of(&toy::files()), "toy");
    let (hill, bog) = (map("hill").unlocked_by("oval"), map("bog").unlocked_by("new"));
    assert!(scores.is_locked(&hill) && scores.is_locked(&bog) && !scores.is_locked(&map("oval")));
    scores.record_wins(&[Win::new("oval", 0), Win::new("bog", 0)]);
    assert!(!scores.is_locked(&hill) && !scores.is_locked(&bog));
}

#[test]
fn the_next_map_is_of_the_same_group_or_the_next_part() {
    let set = map("set").with_parts(vec![map("1"), map("2")]);
    let maps =
        [map("loose"), set, map("a").in_group("A"), map("b").in_group("A"), map("c").in_group("B")];
    let next = ["loose", "set", "1", "2", "a", "b", "c", "none"]
        .map(|name| MapInfo::after(&maps, name).map_or("", |next| &next.name));
    assert_eq!(next, ["", "", "2", "", "b", "", "", ""]);
}
