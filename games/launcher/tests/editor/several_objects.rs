//! The inspector with several objects selected, and with keys that exclude each other.

use egui::{Key, Modifiers};
use nightjar_testkit::Scratch;

use crate::{
    rig::Rig,
    toy::{self, FIELD, FIELD_TEXT, Map},
};

/// The posts at [8, 2] and [2, 2], the last of which is shown.
fn with_two_selected() -> (Scratch, Rig) {
    let (scratch, mut rig) = toy::open();
    rig.click_at(rig.at(8.0, 2.0), Modifiers::NONE);
    rig.click_at(rig.at(2.0, 2.0), Modifiers::SHIFT);
    (scratch, rig)
}

fn shown(rig: &Rig, field: &str) -> String {
    rig.widget(field).value().unwrap()
}

/// Each post's `above_m` and `y_m`.
fn heights(rig: &Rig) -> Vec<[Option<f64>; 2]> {
    let map = rig.documents().get::<Map>("field").unwrap();
    map.posts.iter().map(|post| [post.above_m, post.y_m]).collect()
}

#[test]
fn values_that_differ_show_as_mixed_and_the_shown_objects_own_sets_them_all() {
    let (_scratch, mut rig) = with_two_selected();
    let fields = ["posts[0].at[0]", "posts[0].at[1]", "posts[0].made_of"];
    assert_eq!(fields.map(|field| shown(&rig, field)), ["X —", "Y 2", "Mixed"]);
    rig.widget(fields[0]).focus();
    rig.settle();
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.text(FIELD), FIELD_TEXT, "entering a field changes nothing");

    rig.enter(fields[0], "2");
    rig.menu(fields[2], "wood");
    assert_eq!(rig.posts(), [[2.0, 2.0], [2.0, 2.0], [14.0, 7.0]]);
    assert_eq!(fields.map(|field| shown(&rig, field)), ["X 2", "Y 2", "wood"]);
    (0..2).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
}

#[test]
fn a_number_with_a_stand_in_has_no_box_and_leaves_the_file_when_it_is_typed_as_that() {
    let (_scratch, mut rig) = toy::open();
    rig.click("Select posts[0]");
    assert!(!rig.shows("Set posts[0].above_m") && shown(&rig, "posts[0].above_m") == "0 m");
    rig.enter("posts[0].above_m", "1.5");
    assert_eq!(heights(&rig)[0], [Some(1.5), None]);
    rig.enter("posts[0].above_m", "0");
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
}

#[test]
fn ticking_a_key_gives_each_object_its_own_first_value_and_unsets_the_other_in_one_step() {
    let (_scratch, mut rig) = with_two_selected();
    rig.enter("posts[0].above_m", "1");
    let above = heights(&rig);
    rig.click("Set posts[0].y_m");
    assert_eq!(heights(&rig), [[None, Some(3.0)], [None, Some(9.0)], [None; 2]]);
    assert!(!rig.shows("posts[0].above_m"), "it has no field while it is excluded");
    rig.click("Set posts[0].y_m");
    assert_eq!(heights(&rig), above, "the other key takes over");
    (0..2).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(heights(&rig), above);
}

#[test]
fn typing_one_key_unsets_the_other_in_every_selected_object() {
    let (_scratch, mut rig) = toy::open();
    rig.click("Select posts[1]");
    rig.click("Set posts[1].y_m");
    rig.click_at(rig.at(2.0, 2.0), Modifiers::SHIFT);
    assert!(rig.shows("Mixed"));
    rig.enter("posts[0].above_m", "4");
    assert_eq!(heights(&rig), [[Some(4.0), None], [Some(4.0), None], [None; 2]]);
}
