//! The flat views, the cutaway, and what stays hidden and locked.

use std::path::Path;

use egui::Key;
use nightjar_paintball_rules::data::Object;
use nightjar_scene::ObjectRef;

use super::{Arena, MAP, NONE, block, open, yard};
use crate::rig::Rig;

#[test]
fn from_the_front_and_the_side_a_drag_goes_across_and_up() {
    for (key, wanted) in [(Key::Comma, [6.0, 2.0, 0.0]), (Key::Period, [4.0, 2.0, 2.0])] {
        let scratch = yard(|_| {});
        let mut rig = open(&scratch);
        rig.click_at(rig.lid(1), NONE);
        rig.press(key);
        let (from, to) =
            (rig.screen([3.6, 0.9, -0.4]), rig.screen([wanted[0] - 0.4, 2.9, wanted[2] - 0.4]));
        assert!(to.x > from.x && to.y < from.y);
        rig.drag(from, to);
        assert_eq!(rig.world().placements[1].foot.to_array(), wanted);
    }
}

#[test]
fn a_cutaway_shows_and_picks_what_is_under_a_roof() {
    let scratch = yard(|map| {
        map.blocks = vec![
            block([1.0, 3.0, -3.0], [7.0, 3.25, 3.0]),
            block([1.0, 0.0, -3.0], [1.25, 3.0, 3.0]),
        ]
    });
    let mut rig = open(&scratch);
    rig.press(Key::M);
    rig.click_at(rig.lid(1), NONE);
    assert_eq!(rig.selected(), [0; 0], "the roof is in the way");
    rig.press(Key::Escape);
    rig.click("Cutaway");
    // Sooner, it would be a double click.
    rig.ui.run_steps(40);
    rig.click_at(rig.lid(1), NONE);
    assert_eq!(rig.selected(), [1]);

    rig.enter("Cutaway height", "2.5");
    let top_m = |index: usize| {
        let (editing, solid) = (rig.editing(), rig.map().blocks[index].solid());
        editing
            .shown(ObjectRef { list: "blocks", index }, [solid])
            .next()
            .map(|it| it.bounds().max.y)
    };
    assert_eq!([top_m(0), top_m(1)], [None, Some(2.5)]);
    rig.press(Key::F5);
    assert_eq!(rig.editing().cutaway_m, None, "play has every roof");
}

fn marks(rig: &Rig) -> (Vec<usize>, bool) {
    (rig.editing().hidden.into_iter().collect(), rig.shows("Unlock objects"))
}

#[test]
fn hiding_and_locking_outlast_the_editor_and_changes_to_the_file() {
    let scratch = yard(|map| map.objects.push(Object::new("barrel", [0.0, -6.0])));
    let mut rig = open(&scratch);
    let text = rig.text(MAP);
    rig.click_at(rig.lid(1), NONE);
    rig.press(Key::H);
    rig.click_at(rig.lid(2), NONE);
    rig.press(Key::K);
    drop(rig);
    assert_eq!((marks(&open(&scratch)), scratch.read(MAP)), ((vec![1], true), text));

    scratch.replace(
        MAP,
        "[[objects]]",
        "[[objects]]\nprop = \"rock\"\nat_m = [9, 9]\n\n[[objects]]",
    );
    let mut rig = open(&scratch);
    let hidden = rig.editing().hidden.into_iter().map(|index| rig.map().objects[index].at_m);
    assert_eq!(hidden.collect::<Vec<_>>(), [[4.0, 0.0]]);
    rig.click("Show all");
    drop(rig);
    assert_eq!(marks(&open(&scratch)), (vec![], true));
}

#[test]
fn the_frozen_marks_open() {
    let scratch = yard(|_| {});
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../editor/tests/format-1-marks");
    scratch.write("assets/identity.toml", std::fs::read(frozen.join("identity.toml")).unwrap());
    let folder = scratch.user_folders().data.unwrap();
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::copy(frozen.join("hidden-and-locked.toml"), folder.join("hidden-and-locked.toml"))
        .unwrap();
    assert_eq!(marks(&open(&scratch)), (vec![1], true));
}
