//! The outliner: its search, its place and its scrolling.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use nightjar_testkit::Scratch;

use crate::{
    rig::Rig,
    toy::{self, FIELD, ToyTools},
};

const SEARCH: &str = "Search the outliner";

/// So many wooden posts out of sight, and then a named iron one at [4, 4].
fn forest(posts: usize) -> (Scratch, Rig) {
    let wooden = "{ made_of = \"wood\", at = [50, 50] },\n".repeat(posts);
    let iron = "{ made_of = \"iron\", at = [4, 4], name = \"old_Gate 문\" }";
    let mut files = toy::files();
    files.insert(FIELD, format!("title = \"Forest\"\nposts = [\n{wooden}{iron},\n]\n").as_bytes());
    let scratch = Scratch::of(&files);
    let rig = Rig::of::<ToyTools>(&scratch);
    (scratch, rig)
}

/// What the rows that are laid out say.
fn rows(rig: &Rig) -> Vec<String> {
    let rows = rig.ui.query_all_by_label_contains("Select posts[");
    rows.map(|row| row.accesskit_node().description().unwrap().to_string()).collect()
}

#[test]
fn a_search_finds_objects_by_name_kind_and_number_in_a_folded_list() {
    let (_scratch, mut rig) = forest(40);
    assert!(rows(&rig).is_empty());
    for (search, found) in [
        ("gate", "old_Gate 문"),
        ("IRON", "old_Gate 문"),
        ("문 post", "old_Gate 문"),
        ("17", "Wood 17"),
        ("wood #3", "Wood 3"),
    ] {
        rig.type_in(SEARCH, search);
        assert_eq!(rows(&rig), [found], "{search}");
    }
    rig.type_in(SEARCH, "iron 17");
    assert!(rows(&rig).is_empty() && rig.shows("No object fits"));
}

#[test]
fn enter_selects_what_is_found_and_the_results_follow_an_edit() {
    let (_scratch, mut rig) = toy::open();
    rig.enter(SEARCH, "wood");
    assert_eq!(rig.game::<ToyTools>().0.selected, [0, 2]);
    rig.key(Modifiers::NONE, Key::Delete);
    assert!(rig.posts() == [[8.0, 2.0]] && rows(&rig).is_empty());
    rig.click("Clear the search");
    assert_eq!(rows(&rig), ["Iron 1"]);
}

#[test]
fn it_scrolls_to_what_is_picked_in_the_viewport_and_lays_out_few_of_20_000_rows() {
    let (_scratch, mut rig) = forest(19_999);
    rig.click_at(rig.at(4.0, 4.0), Modifiers::NONE);
    let row = rig.widget("Select posts[19999]").rect();
    assert!(row.top() > rig.widget(SEARCH).rect().bottom() && row.bottom() <= 720.0, "{row}");
    assert!(rows(&rig).len() < 16);
}

#[test]
fn its_edge_can_be_dragged_and_it_folds_away() {
    let (_scratch, mut rig) = toy::open();
    let top = |rig: &Rig| rig.widget(SEARCH).rect().center_top();
    let (before, edge) = (top(&rig), top(&rig) - vec2(0.0, 6.0));
    rig.drag(edge, edge - vec2(0.0, 100.0));
    assert!((before.y - top(&rig).y - 100.0).abs() < 4.0, "{before} {}", top(&rig));
    rig.click("Fold the outliner");
    assert!(rows(&rig).is_empty() && top(&rig).y > 680.0);
    rig.type_in(SEARCH, "iron");
    assert_eq!(rows(&rig), ["Iron 2"]);
}
