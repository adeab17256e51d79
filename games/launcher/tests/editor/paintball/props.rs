//! Making, opening and breaking apart props.

use egui::Key;
use glam::Vec3;
use nightjar_paintball_rules::data::{Object, Props};
use nightjar_scene::Bounds;

use super::{Arena, MAP, NONE, PROPS, block, open, yard};
use crate::rig::Rig;

/// The boxes round all that is solid, and the places of the lights, to the centimetre and in any order.
fn shape_of_the_world(rig: &Rig) -> Vec<[i32; 6]> {
    let solids = rig.world().collision.colliders().iter().map(|solid| solid.bounds());
    let lamps = rig.world().lamps.iter().map(|lamp| Bounds::around(lamp.position, Vec3::ZERO));
    let rounded = |Bounds { min, max }| {
        [min.x, min.y, min.z, max.x, max.y, max.z].map(|it| (it * 100.0 + 0.3).floor() as i32)
    };
    let mut all: Vec<_> = solids.chain(lamps).map(rounded).collect();
    all.sort_unstable();
    all
}

#[test]
fn making_a_prop_and_breaking_it_apart_move_nothing() {
    let scratch = yard(|map| {
        map.spawns.truncate(1);
        let lamp =
            Object { yaw_deg: 40.0, tilt_deg: [10.0, 0.0], ..Object::new("lamp", [3.0, 2.0]) };
        map.objects =
            vec![lamp, Object { scale: [2.0, 1.0, 1.0], ..Object::new("lamp", [-3.0, 2.0]) }];
        map.blocks = vec![block([-2.0, -0.5, -2.0], [2.5, 1.0, 0.0])];
    });
    let mut rig = open(&scratch);
    let (before, texts) = (shape_of_the_world(&rig), [rig.text(MAP), rig.text(PROPS)]);
    let top = rig.screen([0.0, 1.0, -1.0]);
    rig.ctrl(Key::A);
    rig.pick_from_menu(top, &["Make a prop…"]);
    rig.enter("The prop's name", "crate");
    assert!(rig.shows("Another prop has that name"));
    rig.enter("The prop's name", "porch");
    let map = rig.map();
    assert_eq!((map.objects.len(), map.blocks.len(), map.spawns.len()), (1, 0, 1));
    assert_eq!(rig.documents().get::<Props>("").unwrap().get("porch").unwrap().lights.len(), 2);
    assert_eq!(shape_of_the_world(&rig), before);

    rig.pick_from_menu(top, &["Break apart"]);
    assert_eq!((rig.map().objects.len(), rig.map().lights.len()), (0, 2));
    assert_eq!(shape_of_the_world(&rig), before);
    (0..2).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!([rig.text(MAP), rig.text(PROPS)], texts);
}

#[test]
fn an_open_prop_is_edited_in_its_own_axes_and_every_copy_follows() {
    let scratch = yard(|map| map.objects[1].yaw_deg = 90.0);
    let mut rig = open(&scratch);
    let (map, lid) = (rig.text(MAP), rig.lid(1));
    rig.pick_from_menu(lid, &["Open the prop"]);
    assert!(rig.shows("Editing the prop crate: 2 copies"));
    assert!(rig.lid(1).distance(lid) < 0.1, "the camera stays");

    // The copy's left is the world's +Z.
    rig.press(Key::O);
    rig.drag(rig.screen([3.0, 0.0, 2.0]), rig.screen([5.0, 0.0, 3.0]));
    rig.press(Key::P);
    rig.click_at(rig.screen([4.0, 0.0, 6.0]), NONE);
    let prop = rig.documents().get::<Props>("").unwrap().props[0].clone();
    assert_eq!((prop.parts[1].at_m, prop.parts[1].size_m), ([-2.5, 1.5, 0.0], [1.0, 3.0, 2.0]));
    let lamps: Vec<_> = rig.world().lamps.iter().map(|lamp| lamp.position.round()).collect();
    assert_eq!(lamps, [Vec3::new(-10.0, 2.0, 0.0), Vec3::new(4.0, 2.0, 6.0)]);
    assert!(!rig.world().collision.is_clear(Vec3::new(-6.5, 5.0, 0.0), Vec3::new(-6.5, 2.0, 0.0)));

    // Select all means the prop's own parts.
    rig.ctrl(Key::A);
    rig.press(Key::Delete);
    assert_eq!(rig.text(MAP), map);
    rig.ctrl(Key::Z);
    rig.press(Key::Escape);
    assert!(!rig.shows("Editing the prop"));
    assert_eq!(rig.selected(), [1]);
}

#[test]
fn a_prop_that_is_on_no_map_opens_from_the_palette_and_closes_if_it_goes() {
    let scratch = yard(|_| {});
    let old = "[[props]]\nname = \"post\"\nlight = { at_m = [0, 2, 0], color = \"#ffffff\", intensity = 5, range_m = 5 }\n\
               parts = [{ shape = \"box\", size_m = [1, 1, 1], at_m = [0, 0.5, 0], color = \"#808080\" }]\n";
    let shipped = scratch.read(PROPS);
    scratch.write(PROPS, format!("{shipped}\n{old}"));
    let mut rig = open(&scratch);
    rig.press(Key::P);
    rig.click("Post prop");
    rig.click("Open the chosen prop");
    assert!(rig.shows("Editing the prop post: 0 copies"));
    assert_eq!((rig.editing().extra_lights.len(), rig.shows("Select props")), (1, true));
    rig.ctrl(Key::Z);
    scratch.write(PROPS, shipped);
    rig.until("the prop to close", |rig| !rig.shows("Editing the prop"));
}

#[test]
fn what_is_copied_is_pasted_into_whatever_is_being_edited() {
    let scratch = yard(|map| map.blocks = vec![block([0.0, 0.0, 5.0], [2.0, 1.0, 6.0])]);
    let mut rig = open(&scratch);
    let counts = |rig: &Rig| {
        (rig.map().blocks.len(), rig.documents().get::<Props>("").unwrap().props[0].parts.len())
    };
    rig.click_at(rig.screen([1.0, 1.0, 5.5]), NONE);
    rig.menu("Edit", "Copy");
    rig.pick_from_menu(rig.lid(1), &["Open the prop"]);
    rig.menu("Edit", "Paste");
    assert_eq!(counts(&rig), (1, 2));
    rig.menu("Edit", "Copy");
    rig.click("Done");
    rig.menu("Edit", "Paste");
    assert_eq!(counts(&rig), (2, 2));
}
