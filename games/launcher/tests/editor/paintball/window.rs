//! A match in the editor's real window, with real keys and a real pointer.

use egui::{Key, Pos2, Rect};
use image::RgbaImage;
use nightjar_core::BinaryFile;
use nightjar_paintball_rules::data::{Object, Sculpt, Spawn};
use nightjar_scene::Heightmap;
use nightjar_testkit::{Desktop, wait_for};

use super::{Arena, HEIGHTS, MAP, open, yard};

/// A green beacon for straight ahead, and a pink one for the left.
const BEACONS: &str = r##"
[[props]]
name = "green"
parts = [{ shape = "box", size_m = [2, 2, 2], at_m = [0, 1, 0], color = "#00ff00", glow = 0.5 }]

[[props]]
name = "pink"
parts = [{ shape = "box", size_m = [1, 4, 30], at_m = [0, 2, 0], color = "#ff00ff", glow = 0.5 }]
"##;

fn pixel(at: Pos2) -> [i32; 2] {
    [at.x as i32, at.y as i32]
}

fn count(picture: &RgbaImage, rect: Rect, is_wanted: impl Fn([i32; 3]) -> bool) -> usize {
    let inside = picture
        .enumerate_pixels()
        .filter(|(x, y, _)| rect.contains(Pos2::new(*x as f32, *y as f32)));
    inside.filter(|(.., it)| is_wanted([it[0], it[1], it[2]].map(i32::from))).count()
}

fn is_green([red, green, blue]: [i32; 3]) -> bool {
    green > red.max(blue) + 40
}

fn is_pink([red, green, blue]: [i32; 3]) -> bool {
    red.min(blue) > green + 30
}

/// The first seat's paint.
fn is_orange([red, green, blue]: [i32; 3]) -> bool {
    red > blue + 50 && red > green + 15
}

#[test]
fn a_player_walks_fires_and_turns_and_the_ground_is_sculpted_in_the_same_match() {
    let scratch = yard(|map| {
        map.objects = vec![Object::new("green", [0.0, -4.0]), Object::new("pink", [-15.0, 12.0])];
        map.spawns.truncate(1);
        map.spawns[0].at_m = [0.0, 2.0];
        map.night.aurora.brightness = 0.0;
    });
    let props = "assets/paintball/props.toml";
    scratch.write(props, scratch.read(props) + BEACONS);
    scratch.replace("assets/paintball/rules.toml", "players = 3", "players = 1");
    scratch.replace("assets/paintball/rules.toml", "length_s = 180", "length_s = 1800");

    // The same editor with no window says where things are.
    let (viewport, hill) = {
        let mut rig = open(&scratch);
        rig.press(Key::B);
        (rig.widget("Viewport").rect(), rig.ground([8.0, -8.0]))
    };
    let sights = Rect::from_center_size(viewport.center(), viewport.size() / 5.0);

    let desktop = Desktop::start(1400, 820);
    let editor = desktop.run(env!("CARGO_BIN_EXE_nightjar"), &["edit", "paintball"], &scratch);
    editor.wait_to_show("the map", |picture| count(picture, viewport, is_pink) > 100);
    editor.point(pixel(viewport.center()));
    editor.key("F5");
    let start = editor
        .wait_to_show("the beacon ahead", |picture| count(picture, viewport, is_green) > 5_000);
    assert_eq!(count(&start, sights, is_pink) + count(&start, sights, is_orange), 0);

    editor.hold("w", true);
    let far = count(&start, viewport, is_green);
    editor.wait_to_show("the beacon close by", |picture| {
        count(picture, viewport, is_green) > 3 * far
    });
    editor.hold("w", false);

    editor.button(true);
    editor.wait_to_show("paint", |picture| count(picture, sights, is_orange) > 200);
    editor.button(false);

    editor.wait_to_show("the beacon on the left", |picture| {
        desktop.xdotool(&["mousemove_relative", "--", "-60", "0"]);
        count(picture, sights, is_pink) > 200
    });

    editor.key("Escape");
    editor.wait_to_show("the work light", |picture| {
        count(picture, viewport, |it| it.iter().all(|&it| it > 150)) > 50_000
    });
    editor.key("b");
    let layer = wait_for("a hill in the saved file", || {
        editor.click(pixel(hill));
        editor.key("ctrl+s");
        Sculpt::decode(&std::fs::read(scratch.root().join(HEIGHTS)).ok()?).ok()
    });
    // The yard has two pixels a metre.
    assert!(layer.get(48, 16) > Heightmap::LEVEL && layer.get(16, 48) == Heightmap::LEVEL);
}

#[test]
fn a_room_is_built_with_a_door_and_walked_into() {
    // The beacon will be inside, and the player starts before the door.
    let scratch = yard(|map| {
        map.objects = vec![Object::new("green", [0.0, -3.5])];
        map.spawns = vec![Spawn::new([0.0, 8.0], 0.0)];
        map.night.aurora.brightness = 0.0;
    });
    let props = "assets/paintball/props.toml";
    scratch.write(props, scratch.read(props) + BEACONS);
    scratch.replace("assets/paintball/rules.toml", "players = 3", "players = 1");
    let rig = open(&scratch);
    let viewport = rig.widget("Viewport").rect();
    let [corner, far_corner, sill, lintel] =
        [[-4.0, 0.0, 3.0], [4.0, 0.0, -5.0], [-1.0, 0.35, 3.0], [1.0, 2.5, 3.0]]
            .map(|at| pixel(rig.screen(at)));
    let room = {
        let mut rig = rig;
        rig.press(Key::O);
        pixel(rig.widget("Room shape").rect().center())
    };

    let desktop = Desktop::start(1400, 820);
    let editor = desktop.run(env!("CARGO_BIN_EXE_nightjar"), &["edit", "paintball"], &scratch);
    let green = |picture: &RgbaImage, rect| count(picture, rect, is_green);
    let beacon = Rect::from_center_size(viewport.center(), viewport.size() / 3.0);
    let bare = editor.wait_to_show("the beacon", |picture| green(picture, beacon) > 300);
    let drag = |from, to, blocks: usize| {
        editor.point(from);
        editor.button(true);
        editor.point(to);
        editor.button(false);
        wait_for("the blocks in the saved file", || {
            editor.key("ctrl+s");
            (scratch.read(MAP).matches("shape = ").count() == blocks).then_some(())
        });
    };
    editor.key("o");
    let button = |picture: &RgbaImage| picture[(room[0] as u32 - 24, room[1] as u32)];
    editor.wait_to_show("the Block tool's options", |picture| button(picture) != button(&bare));
    editor.click(room);
    drag(corner, far_corner, 6);
    editor.key("u");
    drag(sill, lintel, 8);

    editor.key("F5");
    let all = viewport.area() as usize;
    editor.wait_to_show("the beacon through the door", |picture| {
        (500..all / 20).contains(&green(picture, viewport))
            && count(picture, viewport, |it| it.iter().all(|&it| it > 170)) < all / 5
    });
    editor.hold("w", true);
    // From the doorway it is 5 m off, and a tenth of the picture. It fills half only from well inside.
    editor.wait_to_show("the beacon from close by", |picture| green(picture, viewport) > all / 2);
    editor.hold("w", false);
}
