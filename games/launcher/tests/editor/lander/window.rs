//! The ghost in a real window, with real keys and a real pointer.

use egui::{Color32, Key, Modifiers, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;
use image::RgbaImage;
use nightjar_app::theme;
use nightjar_testkit::Desktop;

use super::{FIRST, RULES, open, steady};

fn pixel(at: Pos2) -> [i32; 2] {
    [at.x as i32, at.y as i32]
}

/// The x of the first pixel in `rect` that has about this colour.
fn find(picture: &RgbaImage, rect: Rect, color: Color32) -> Option<f32> {
    let is_like =
        |found: [u8; 4]| found.into_iter().zip(color.to_array()).all(|(a, b)| a.abs_diff(b) < 40);
    let mut pixels =
        picture.enumerate_pixels().map(|(x, y, it)| (Pos2::new(x as f32, y as f32), it.0));
    pixels.find(|&(at, found)| rect.contains(at) && is_like(found)).map(|(at, _)| at.x)
}

#[test]
fn a_crash_is_rewound_and_gravity_is_dragged_down_until_its_ghost_docks() {
    let scratch = steady();
    scratch.replace(FIRST, "[1024, 400]", "[990, 1200]");
    scratch.replace(RULES, "ready_ticks = 100", "ready_ticks = 0");
    scratch.replace(RULES, "crash_ticks = 170", "crash_ticks = 3600");

    // The same editor with no window says where things are.
    let [bar, ghost, tab, gravity] = {
        let plan = steady();
        let mut rig = open(&plan);
        rig.key(Modifiers::NONE, Key::F5);
        rig.click("rules.toml");
        ["Playhead", "Ghost", "rules.toml", "gravity"]
            .map(|label| rig.ui.get_all_by_label(label).last().unwrap().rect())
    };
    let legend = ghost.with_max_x(bar.right());

    let desktop = Desktop::start(1400, 820);
    let editor = desktop.run(env!("CARGO_BIN_EXE_nightjar"), &["edit", "lander"], &scratch);
    editor.wait_to_show("the ground", |picture| {
        find(picture, Rect::EVERYTHING, Color32::from_rgb(0xff, 0xc8, 0x57)).is_some()
    });
    editor.click(pixel(tab.center()));
    editor.key("F5");
    editor.wait_to_show("the crash's mark", |picture| find(picture, bar, theme::WARNING).is_some());

    let start = bar.left_center() + vec2(12.0, 0.0);
    editor.point(pixel(bar.right_center() - vec2(30.0, 0.0)));
    editor.button(true);
    editor.point(pixel(start));
    let is_rewound = |picture: &RgbaImage| {
        find(picture, bar, Color32::WHITE).is_some_and(|x| x < start.x + 20.0)
    };
    editor.wait_to_show("the playhead at the start", is_rewound);
    editor.button(false);
    assert_eq!(find(&editor.picture(), legend, theme::GOOD), None);

    editor.point(pixel(gravity.center()));
    editor.button(true);
    let mut pulled = 0.0;
    editor.wait_to_show("a ghost that docks", |picture| {
        pulled = f32::min(pulled + 10.0, 110.0);
        editor.point(pixel(gravity.center() - vec2(pulled, 0.0)));
        find(picture, legend, theme::GOOD).is_some()
    });
}
