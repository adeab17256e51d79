//! The inspector and Problems.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use nightjar_testkit::{Scratch, edited};

use crate::{
    rig::Rig,
    toy::{self, FIELD, FIELD_TEXT, Form, Map, Material, RULES, RULES_TEXT, ToyTools},
};

fn on_rules(from: &str, to: &str) -> (Scratch, Rig) {
    let scratch = Scratch::of(&edited(&toy::files(), RULES, from, to));
    let mut rig = Rig::of::<ToyTools>(&scratch);
    rig.click("rules.toml");
    (scratch, rig)
}

fn rules() -> (Scratch, Rig) {
    on_rules("loud", "loud")
}

fn kinds(rig: &Rig) -> Vec<String> {
    rig.tuning().kinds.iter().map(|kind| kind.name.clone()).collect()
}

#[test]
fn a_typed_value_applies_on_enter_and_changes_only_its_own_bytes() {
    let (_scratch, mut rig) = rules();
    rig.type_in("start_m", "12");
    assert_eq!(rig.tuning().start_m, 0);
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.text(RULES), RULES_TEXT.replace("start_m = 0", "start_m = 12"));
    assert_eq!(rig.documents().undo_name(), Some("Change start"));
}

#[test]
fn leaving_a_field_or_saving_applies_it_and_esc_does_not() {
    let (scratch, mut rig) = toy::open();
    rig.type_in("title", "잔디밭");
    rig.key(Modifiers::NONE, Key::Escape);
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
    rig.type_in("title", "Lawn");
    rig.click_at(rig.at(2.0, 2.0), Modifiers::NONE);
    assert_eq!(rig.text(FIELD), FIELD_TEXT.replace("Field", "Lawn"));
    rig.click("Show the whole file");
    rig.type_in("title", "잔디밭");
    rig.ctrl(Key::S);
    assert_eq!(scratch.read(FIELD), FIELD_TEXT.replace("Field", "잔디밭"));
}

#[test]
fn a_dragged_value_applies_as_it_moves_and_is_one_step() {
    let (_scratch, mut rig) = rules();
    let from = rig.ui.get_by_label("speed_m_per_s").rect().center();
    rig.grab(from, from + vec2(60.0, 0.0), Modifiers::NONE);
    assert!(rig.session().world().0.speed_m_per_s > 2.0);
    rig.release(from + vec2(60.0, 0.0));
    rig.ctrl(Key::Z);
    assert_eq!((rig.text(RULES).as_str(), rig.documents().undo_name()), (RULES_TEXT, None));

    rig.grab(from, from + vec2(60.0, 0.0), Modifiers::NONE);
    rig.key(Modifiers::NONE, Key::Escape);
    rig.point(from + vec2(80.0, 0.0));
    rig.release(from + vec2(80.0, 0.0));
    assert_eq!(rig.text(RULES), RULES_TEXT);
}

#[test]
fn reverting_a_value_brings_back_its_spelling_and_leaves_nothing_to_save() {
    let (_scratch, mut rig) = rules();
    assert!(!rig.shows("Revert"));
    rig.enter("speed_m_per_s", "3");
    assert!(rig.shows("1 unsaved file"));
    rig.click("Revert speed_m_per_s");
    assert_eq!(rig.text(RULES), RULES_TEXT);
    assert!(rig.shows("All saved"));
}

#[test]
fn showing_a_value_and_entering_its_field_change_nothing_even_beyond_its_range() {
    for speed in ["250", "0.123456789012"] {
        let (_scratch, mut rig) = on_rules("1.50", speed);
        rig.ui.get_by_label("speed_m_per_s").focus();
        rig.settle();
        rig.key(Modifiers::NONE, Key::Enter);
        assert_eq!(rig.documents().undo_name(), None, "for {speed}");
    }
}

#[test]
fn lists_add_reorder_and_remove_within_their_limits() {
    let (_scratch, mut rig) = rules();
    (0..3).for_each(|_| rig.click("Add to kinds"));
    assert_eq!(kinds(&rig), ["wood", "iron", "iron_2", "iron_3"]);
    rig.menu("Arrange kinds[1]", "Move up");
    assert_eq!(kinds(&rig), ["iron", "wood", "iron_2", "iron_3"]);
    rig.menu("Arrange kinds[2]", "Remove");
    assert_eq!(kinds(&rig), ["iron", "wood", "iron_3"]);
}

#[test]
fn every_kind_of_value_has_a_control() {
    let (_scratch, mut rig) = rules();
    rig.click("loud");
    rig.click("Fold kinds[0]");
    rig.ui.run_steps(30);
    rig.menu("kinds[0].finish", "Gloss");
    rig.enter("kinds[0].color as text", "#102030");
    rig.menu("kinds[0].shape.kind", "Square");
    let (tuning, color) = (rig.tuning(), nightjar_core::Color::hex(0x102030));
    let wood = &tuning.kinds[0];
    assert_eq!((tuning.loud, wood.finish, wood.color), (false, Material::Gloss, color));
    assert_eq!(wood.shape, Form::Square { side_m: 1.0 });

    rig.click("field.toml");
    let own_speed = |rig: &Rig| rig.session().world().1.own_speed_m_per_s;
    rig.click("Set own_speed_m_per_s");
    rig.enter("own_speed_m_per_s", "4.5");
    assert_eq!(own_speed(&rig), Some(4.5));
    rig.click("Set own_speed_m_per_s");
    assert_eq!((own_speed(&rig), rig.text(FIELD).as_str()), (None, FIELD_TEXT));
}

#[test]
fn a_change_is_made_to_every_selected_object() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(2.0, 2.0), Modifiers::NONE);
    rig.click_at(rig.at(14.0, 7.0), Modifiers::SHIFT);
    rig.enter("posts[2].at[1]", "5");
    assert_eq!(rig.posts(), [[2.0, 5.0], [8.0, 2.0], [14.0, 5.0]]);
    rig.menu("posts[2].made_of", "iron");
    assert!(!rig.text(FIELD).contains("wood"));
}

#[test]
fn the_filter_finds_values_inside_folded_lists() {
    let (_scratch, mut rig) = rules();
    assert!(rig.shows("speed_m_per_s") && !rig.shows("radius_m"));
    rig.type_in("Filter", "RAD");
    assert!(!rig.shows("speed_m_per_s") && rig.shows("kinds[0].shape.radius_m"));
}

#[test]
fn ten_thousand_objects_make_only_a_page_of_widgets_and_the_last_can_be_edited() {
    let posts = "{ made_of = \"wood\", at = [50, 50] },\n".repeat(9_999);
    let mut files = toy::files();
    let text = format!(
        "title = \"Forest\"\nposts = [\n{posts}{{ made_of = \"gold\", at = [1, 1] }},\n]\n"
    );
    files.insert(FIELD, text.as_bytes());
    let scratch = Scratch::of(&files);
    let mut rig = Rig::of::<ToyTools>(&scratch);
    for label in ["Fold posts", "Posts in the outliner", "Problems"] {
        rig.click(label);
    }
    rig.ui.run_steps(20);
    assert!((10..100).contains(&rig.ui.query_all_by_label_contains("posts[").count()));
    rig.click("there is no such kind");
    rig.enter("posts[9999].at[0]", "3");
    assert_eq!(rig.documents().get::<Map>("field").unwrap().posts[9999].at, [3.0, 1.0]);
}

#[test]
fn an_error_keeps_the_last_valid_game_and_a_click_on_it_selects_the_object() {
    let (_scratch, mut rig) = rules();
    rig.click("Fold kinds[1]");
    rig.enter("kinds[1].name", "steel");
    assert_eq!(rig.session().world().0.kinds[1].name, "iron");
    rig.menu("Map", "Hill");
    rig.click("Problems");
    rig.click("there is no such kind");
    assert_eq!(rig.editor().map(), Some("field"));
    assert_eq!(rig.game::<ToyTools>().0.selected, [1]);
    rig.menu("posts[1].made_of", "wood");
    assert!(rig.shows("No problems"));
    assert_eq!(rig.session().world().0.kinds[1].name, "steel");
}

#[test]
fn slow_checks_come_after_the_gesture() {
    let (_scratch, mut rig) = rules();
    let from = rig.ui.get_by_label("speed_m_per_s").rect().center();
    rig.grab(from, from - vec2(900.0, 0.0), Modifiers::NONE);
    rig.settle();
    assert!(rig.tuning().speed_m_per_s == 0.0 && !rig.shows("never arrives"));
    rig.release(from - vec2(900.0, 0.0));
    rig.until("the warning", |rig| rig.shows("never arrives"));
}

#[test]
fn a_project_whose_file_does_not_parse_opens_and_is_fixed_as_text() {
    let (_scratch, mut rig) = on_rules("1.50", "1,5");
    assert!(rig.game::<ToyTools>().1.session().is_none());
    assert!(rig.shows("Line 2"));
    rig.type_in("File's text", RULES_TEXT);
    rig.ui.event(egui::Event::Text("# mended".to_owned()));
    rig.settle();
    assert_eq!(rig.session().world().0.speed_m_per_s, 1.5);
    assert_eq!(rig.text(RULES), format!("{RULES_TEXT}# mended"));
    rig.click_at(rig.at(12.0, 1.0), Modifiers::NONE);
    rig.ctrl(Key::Z);
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn a_long_broken_file_opens_at_the_page_at_fault() {
    let comments = "# one of many lines\n".repeat(5_000);
    let (_scratch, mut rig) = on_rules("# 공의 속도\n", &format!("{comments}oops\n"));
    assert!(rig.shows("Line 5001"));
    let page = rig.widget("File's text").value().unwrap();
    rig.type_in("File's text", page.strip_prefix("oops\n").unwrap());
    assert_eq!(rig.text(RULES), RULES_TEXT.replace("# 공의 속도\n", &comments));
}

#[test]
fn a_file_in_a_legacy_encoding_is_explained_and_cannot_be_typed_over() {
    let mut files = toy::files();
    files.insert(RULES, [b"# \xb0\xf8\n", RULES_TEXT.as_bytes()].concat());
    let scratch = Scratch::of(&files);
    let mut rig = Rig::of::<ToyTools>(&scratch);
    rig.click("rules.toml");
    assert!(rig.shows("legacy encoding") && !rig.shows("File's text"));
}

#[test]
fn a_typed_value_left_by_a_drag_applies_as_a_step_of_its_own() {
    let (_scratch, mut rig) = toy::open();
    rig.type_in("title", "Lawn");
    rig.drag(rig.at(2.0, 2.0), rig.at(4.0, 2.0));
    assert_eq!(rig.posts()[0], [4.0, 2.0]);
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(FIELD), FIELD_TEXT.replace("Field", "Lawn"));
}

#[test]
fn removing_an_item_marks_its_list_but_offers_no_other_item_its_values() {
    let (_scratch, mut rig) = toy::open();
    rig.menu("Arrange posts[0]", "Remove");
    assert!(rig.shows("Revert posts") && !rig.shows("Revert posts["));
    rig.ctrl(Key::Z);
    rig.click("Add to posts");
    rig.click("Select posts[1]");
    rig.enter("posts[1].at[0]", "9");
    rig.click("Revert posts[1].at");
    assert_eq!(rig.posts()[1], [8.0, 2.0]);
}

#[test]
fn text_that_is_no_number_is_refused_in_words_until_the_next_change() {
    let (_scratch, mut rig) = rules();
    rig.enter("start_m", "1,000");
    assert!(rig.shows("\"1,000\" is not a number"));
    rig.enter("start_m", "-5000");
    assert!(rig.shows("-5000 is not from "));
    assert_eq!(rig.text(RULES), RULES_TEXT);
    rig.enter("start_m", "12");
    assert!(!rig.shows("is not a number"));
    assert_eq!(rig.tuning().start_m, 12);
}
