//! The three games in their own windows: scores, broken maps, and room for every button.

use nightjar_app::{Launch, View};
use nightjar_core::Scores;
use nightjar_defense::DefenseView;
use nightjar_lander::LanderView;
use nightjar_paintball::PaintballView;
use nightjar_testkit::{Scratch, wait_until};

use egui_kittest::kittest::{NodeT, Queryable};

use crate::player::Window;

#[test]
fn paintballs_best_score_outlasts_the_start_of_the_next_match() {
    let disk = Scratch::shipped();
    disk.replace("assets/paintball/rules.toml", "length_s = 180", "length_s = 10");
    let mut window = Window::launch::<PaintballView>(disk, Launch::default());
    window.click("Play");
    let best = |window: &Window| {
        Scores::open(&window.1.user_folders(), &window.1.open(), "paintball").best("clearing").len()
    };
    // A match that erased the last one's score would never leave two.
    wait_until("the scores of two matches", || {
        window.0.run_steps(20);
        best(&window) == 2
    });
}

#[test]
fn the_title_menu_stays_on_a_broken_default_map_and_lets_another_be_played() {
    let disk = Scratch::shipped();
    disk.write("assets/defense/maps/homelab.toml", "");
    let mut window = Window::launch::<DefenseView>(disk, Launch::default());
    window.wait_for("Play");
    let can_play = |window: &Window| !window.0.get_by_label("Play").accesskit_node().is_disabled();
    assert!(window.shows("homelab.toml") && !can_play(&window));
    window.click("Loopback");
    assert!(can_play(&window));
}

fn every_page_shows_its_way_back<V: View>(pages: &[&str]) {
    let mut window = Window::open::<V>("Name", None);
    for page in pages {
        window.click(page);
        window.0.run_steps(10);
        let back = window.0.get_all_by_label("Back").last().unwrap().rect();
        window.0.hover_at(back.center_bottom() - egui::vec2(0.0, 1.0));
        window.0.drag_at(back.center_bottom() - egui::vec2(0.0, 1.0));
        window.0.drop_at(back.center_bottom() - egui::vec2(0.0, 1.0));
        window.0.run_steps(3);
        assert!(window.shows("Quit") && !window.shows("Back"), "{page} of {}: {back}", V::TITLE);
    }
}

#[test]
fn at_1280_by_720_every_page_shows_all_of_its_back_button() {
    every_page_shows_its_way_back::<DefenseView>(&["Controls", "Settings", "Host", "Join"]);
    every_page_shows_its_way_back::<LanderView>(&["Controls", "Settings"]);
    every_page_shows_its_way_back::<PaintballView>(&["Controls", "Settings", "Host", "Join"]);
}
