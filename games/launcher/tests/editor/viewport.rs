//! The habits that every 2D viewport has.

use egui::{Event, Key, Modifiers, PointerButton, vec2};

use crate::toy::{self, FIELD, FIELD_TEXT, ToyTools};

const AS_SHIPPED: [[f64; 2]; 3] = [[2.0, 2.0], [8.0, 2.0], [14.0, 7.0]];

#[test]
fn a_drag_snaps_reaches_the_game_at_once_and_is_one_step_that_changes_only_its_bytes() {
    let (_scratch, mut rig) = toy::open();
    rig.grab(rig.at(2.1, 2.1), rig.at(5.3, 2.2), Modifiers::NONE);
    assert_eq!(rig.session().world().1.posts[0].at, [5.0, 2.0]);
    rig.release(rig.at(5.3, 2.2));
    assert_eq!(rig.text(FIELD), FIELD_TEXT.replace("[2, 2]", "[5.0, 2]"));
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn ctrl_frees_a_drag_from_the_grid() {
    let (_scratch, mut rig) = toy::open();
    rig.grab(rig.at(2.0, 2.0), rig.at(4.5, 3.25), Modifiers::COMMAND);
    rig.release(rig.at(4.5, 3.25));
    assert_eq!(rig.posts()[0], [4.5, 3.25]);
}

#[test]
fn esc_takes_a_drag_back_and_the_rest_of_it_does_nothing() {
    let (_scratch, mut rig) = toy::open();
    rig.grab(rig.at(2.0, 2.0), rig.at(5.0, 5.0), Modifiers::NONE);
    rig.key(Modifiers::NONE, Key::Escape);
    rig.point(rig.at(6.0, 6.0));
    rig.release(rig.at(6.0, 6.0));
    assert_eq!(rig.posts(), AS_SHIPPED);
    assert_eq!(rig.session().world().1.posts[0].at, [2.0, 2.0]);
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn click_shift_click_and_a_box_select() {
    let (_scratch, mut rig) = toy::open();
    let selected = |rig: &crate::rig::Rig| rig.game::<ToyTools>().0.selected.clone();
    rig.click_at(rig.at(2.0, 2.0), Modifiers::NONE);
    rig.click_at(rig.at(14.0, 7.0), Modifiers::SHIFT);
    assert_eq!(selected(&rig), [0, 2]);
    rig.click_at(rig.at(2.0, 2.0), Modifiers::SHIFT);
    assert_eq!(selected(&rig), [2]);
    rig.drag(rig.at(10.0, 4.0), rig.at(0.5, 0.5));
    assert_eq!(selected(&rig), [0, 1]);
    rig.drag(rig.at(8.0, 2.0), rig.at(9.0, 4.0));
    assert_eq!(rig.posts(), [[3.0, 4.0], [9.0, 4.0], [14.0, 7.0]]);
    rig.click_at(rig.at(12.0, 1.0), Modifiers::NONE);
    assert!(selected(&rig).is_empty());
    rig.click("Select posts[1]");
    assert_eq!(selected(&rig), [1]);
}

#[test]
fn keys_nudge_duplicate_and_delete() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(8.0, 2.0), Modifiers::NONE);
    rig.key(Modifiers::NONE, Key::ArrowLeft);
    rig.key(Modifiers::SHIFT, Key::ArrowDown);
    rig.ctrl(Key::D);
    assert_eq!(rig.posts(), [[2.0, 2.0], [7.0, 7.0], [14.0, 7.0], [8.0, 8.0]]);
    assert_eq!(rig.documents().undo_name(), Some("Duplicate 1 object"));
    rig.ctrl(Key::A);
    rig.key(Modifiers::NONE, Key::Delete);
    assert!(rig.posts().is_empty());
    (0..4).for_each(|_| rig.ctrl(Key::Z));
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
}

#[test]
fn objects_are_copied_from_one_map_and_pasted_into_another() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(14.0, 7.0), Modifiers::NONE);
    rig.ctrl(Key::C);
    rig.menu("Map", "Hill");
    rig.ctrl(Key::V);
    assert_eq!((rig.editor().map(), rig.posts()), (Some("hill"), vec![[15.0, 8.0]]));
    assert_eq!(rig.text(FIELD), FIELD_TEXT);
}

#[test]
fn pasting_what_does_not_fit_says_so_and_changes_nothing() {
    let (_scratch, mut rig) = toy::open();
    let wrong =
        format!(r#"{{"nightjar_objects":[{{"file":"{FIELD}","list":["posts"],"objects":[7]}}]}}"#);
    for (text, refusal) in
        [("a shopping list".to_owned(), "holds no objects"), (wrong, "do not fit")]
    {
        rig.ui.event(Event::Paste(text));
        rig.settle();
        assert!(rig.shows(refusal));
        assert_eq!(rig.documents().undo_name(), None);
    }
}

#[test]
fn undo_delete_or_a_reload_in_the_middle_of_a_drag_still_undoes_to_the_original_bytes() {
    for interruption in
        [Some((Modifiers::COMMAND, Key::Z)), Some((Modifiers::NONE, Key::Delete)), None]
    {
        let (scratch, mut rig) = toy::open();
        rig.grab(rig.at(14.0, 7.0), rig.at(11.0, 5.0), Modifiers::NONE);
        match interruption {
            Some((modifiers, key)) => rig.key(modifiers, key),
            None => scratch.replace(toy::RULES, "1.50", "9"),
        }
        rig.point(rig.at(10.0, 4.0));
        rig.release(rig.at(10.0, 4.0));
        if interruption.is_none() {
            rig.until("the reload", |rig| rig.tuning().speed_m_per_s == 9.0);
            assert_eq!(rig.posts()[2], [10.0, 4.0]);
        }
        (0..3).for_each(|_| rig.ctrl(Key::Z));
        assert_eq!(rig.documents().files(), &toy::files(), "after {interruption:?}");
    }
}

#[test]
fn the_wheel_zooms_about_the_pointer_the_middle_button_pans_and_f_frames() {
    let (_scratch, mut rig) = toy::open();
    let (post, corner) = (rig.at(8.0, 2.0), rig.at(0.0, 0.0));
    rig.point(post);
    rig.ui.event(Event::Zoom(2.0));
    rig.settle();
    assert!(rig.at(8.0, 2.0).distance(post) < 0.1);
    assert!(rig.at(0.0, 0.0).distance(post + 2.0 * (corner - post)) < 0.1);

    let panned = post + vec2(40.0, 30.0);
    rig.button(post, PointerButton::Middle, true, Modifiers::NONE);
    rig.point(panned);
    rig.button(panned, PointerButton::Middle, false, Modifiers::NONE);
    assert!(rig.at(8.0, 2.0).distance(panned) < 0.1);

    rig.key(Modifiers::NONE, Key::F);
    assert!(rig.at(0.0, 0.0).distance(corner) < 0.1);
    let middle = rig.at(8.0, 4.5);
    rig.click_at(post, Modifiers::NONE);
    rig.key(Modifiers::NONE, Key::F);
    assert!(rig.at(8.0, 2.0).distance(middle) < 0.1);
}

#[test]
fn a_click_picks_what_is_under_it_at_any_scale_and_after_the_window_had_no_room() {
    let (_scratch, mut rig) = toy::open();
    for (scale, size) in [(1.25, [1001.0, 603.0]), (1.5, [853.0, 481.0]), (2.0, [1281.0, 721.0])] {
        for no_room in [[0.0, 0.0], [800.0, 0.0], [1.0, 1.0]] {
            rig.ui.set_size(no_room.into()).run_steps(2);
        }
        rig.ui.set_pixels_per_point(scale).step();
        rig.ui.set_size(size.into()).run_steps(3);
        for (index, [x, y]) in AS_SHIPPED.into_iter().enumerate() {
            rig.click_at(rig.at(x, y), Modifiers::NONE);
            assert_eq!(rig.game::<ToyTools>().0.selected, [index], "at scale {scale}");
        }
    }
}
