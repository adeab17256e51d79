//! The 3D example in the editor: all that it has, it has from the kit and two methods of its rules.

use egui::{Key, Modifiers, Pos2, vec2};
use glam::Vec3;
use harvest::tools::HarvestTools;
use nightjar_core::{Project, Rules};
use nightjar_editor::RulesOf;
use nightjar_scene::ObjectRef;
use nightjar_testkit::Scratch;
use serde_json::{Value, json};

use crate::rig::Rig;

const MAP: &str = "assets/harvest/maps/home.toml";
const NONE: Modifiers = Modifiers::NONE;
/// The length of a gizmo's arm.
const ARM: f32 = 74.0;

pub(crate) fn project() -> Scratch {
    Scratch::of(Project::open("../../examples/harvest".as_ref()).unwrap().files())
}

/// A flat island with two crates, one apple and one start, seen from above.
fn open() -> (Rig, Scratch) {
    let scratch = project();
    let shipped = scratch.read(MAP);
    let objects = r##"title = "Home"
size_m = 40.0
hills_m = 0.0
sea_color = "#1f78b4"
starts = [{ at_m = [0.0, 9.0] }]
apples = [{ at_m = [0.0, -7.0] }]
props = [
    { model = "crate", at_m = [-4.0, 0.0], scale = 1.0 }, # by the gate
    { model = "crate", at_m = [4.0, 0.0], scale = 1.0 },
]
"##;
    scratch.write(MAP, objects.to_owned() + &shipped[shipped.find("[environment]").unwrap()..]);
    let mut rig = Rig::of::<HarvestTools>(&scratch);
    rig.key(NONE, Key::M);
    (rig, scratch)
}

fn screen(rig: &Rig, x: f32, z: f32) -> Pos2 {
    rig.game::<HarvestTools>().0.viewport3d().view().to_screen(Vec3::new(x, 1.0, z)).unwrap()
}

fn list(rig: &Rig, key: &str) -> Value {
    rig.documents().tree(MAP).unwrap()[key].clone()
}

fn selected(rig: &Rig) -> Vec<(&'static str, usize)> {
    let overlay = rig.game::<HarvestTools>().1.runner().unwrap().overlay();
    overlay.selected.iter().map(|&ObjectRef { list, index }| (list, index)).collect()
}

#[test]
fn a_drag_snaps_reaches_the_game_keeps_the_comment_and_is_one_undo_step() {
    let (mut rig, scratch) = open();
    rig.drag(screen(&rig, -4.0, 0.0), screen(&rig, -6.1, 3.1));
    assert!(
        rig.text(MAP)
            .contains("{ model = \"crate\", at_m = [-6.0, 3.0], scale = 1.0 }, # by the gate"),
        "{}",
        rig.text(MAP)
    );
    let map = rig.game::<HarvestTools>().0.viewport3d().map().unwrap();
    let foot = map.placement(ObjectRef { list: "props", index: 0 }).unwrap().foot;
    assert_eq!((foot.x, foot.z), (-6.0, 3.0));
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(MAP), scratch.read(MAP));
}

#[test]
fn a_box_selects_from_every_list_and_the_clipboard_copies_them() {
    let (mut rig, _scratch) = open();
    rig.drag(screen(&rig, -8.0, -10.0), screen(&rig, 2.0, 12.0));
    assert_eq!(selected(&rig), [("apples", 0), ("props", 0), ("starts", 0)]);
    rig.ctrl(Key::D);
    assert_eq!(selected(&rig), [("apples", 1), ("props", 2), ("starts", 1)]);
    assert_eq!(list(&rig, "apples")[1]["at_m"], json!([0.5, -6.5]));
}

#[test]
fn the_gizmos_rotate_an_object_and_scale_its_one_factor_from_any_arm() {
    let (mut rig, _scratch) = open();
    let hub = screen(&rig, 4.0, 0.0);
    rig.click_at(hub, NONE);
    rig.key(NONE, Key::T);
    rig.drag(hub + vec2(0.0, ARM), hub + vec2(0.0, 2.0 * ARM));
    rig.key(NONE, Key::R);
    rig.drag(hub + vec2(0.0, ARM), hub + vec2(ARM, 3.0));
    let expected = json!({ "model": "crate", "at_m": [4.0, 0.0], "above_m": 0.0, "yaw_deg": 90.0, "scale": 2.0 });
    assert_eq!(list(&rig, "props")[1], expected);
}

#[test]
fn the_palette_places_models_and_markers_up_to_the_lists_limit() {
    let (mut rig, _scratch) = open();
    rig.key(NONE, Key::P);
    rig.click("Apple model");
    rig.click_at(screen(&rig, 4.0, 0.0), NONE);
    assert_eq!(list(&rig, "apples")[1], json!({ "at_m": [4.0, 0.0], "above_m": 1.05 }));
    rig.click("Pine model");
    rig.click_at(screen(&rig, 8.0, 8.0), NONE);
    assert_eq!(list(&rig, "props")[2]["model"], "pine");
    rig.click("Start model");
    for x in 0..16 {
        rig.click_at(screen(&rig, x as f32 - 8.0, 5.0), NONE);
    }
    assert_eq!(list(&rig, "starts").as_array().unwrap().len(), 16);
    assert!(rig.shows("A map can hold at most 16 starts."));
}

#[test]
fn an_object_with_an_error_can_still_be_picked_and_deleted() {
    let (mut rig, scratch) = open();
    scratch.replace(MAP, "\"crate\", at_m = [4.0, 0.0]", "\"barrel\", at_m = [7.0, 2.0]");
    rig.until("the error", |rig| rig.shows("keeps its last valid data"));
    rig.click_at(screen(&rig, 7.0, 2.0), NONE);
    rig.key(NONE, Key::Delete);
    assert!(!rig.text(MAP).contains("barrel") && !rig.shows("keeps its last valid data"));
}

#[test]
fn a_new_map_is_bare_but_playable_with_a_title_of_its_own() {
    let (mut rig, _scratch) = open();
    rig.ctrl(Key::N);
    rig.enter("Name", "far-field");
    assert_eq!(rig.game::<HarvestTools>().1.session().unwrap().map(), "far-field");
    assert!(rig.text("assets/harvest/maps/far-field.toml").starts_with("title = \"Far field\"\n"));
    let tree = rig.documents().tree("assets/harvest/maps/far-field.toml").unwrap();
    assert_eq!(
        ["props", "apples", "starts"].map(|key| tree[key].as_array().unwrap().len()),
        [0, 1, 1]
    );
    rig.ctrl(Key::Z);
    assert!(rig.documents().tree("assets/harvest/maps/far-field.toml").is_none());
}

#[test]
fn the_ghost_shows_that_more_speed_would_have_reached_the_apple() {
    let (mut rig, _scratch) = open();
    rig.key(NONE, Key::F5);
    rig.ui.key_down(Key::W);
    rig.ui.run_steps(90);
    rig.ui.key_up(Key::W);
    rig.key(NONE, Key::F2);
    let state = rig.game::<HarvestTools>().1.session().unwrap().state();
    assert!(RulesOf::<HarvestTools>::position(state).unwrap().z < 1.0);
    rig.click("Go to the start");
    rig.until("the ghost", |rig| rig.shows("As played: picked 0"));
    rig.click("rules.toml");
    rig.enter("speed_m_per_s", "12");
    rig.until("the new ending", |rig| rig.shows("Now: over, score 5"));
}

#[test]
fn balance_measures_the_bot_on_every_map_and_shows_the_change_since_saving() {
    let (mut rig, _scratch) = open();
    rig.click("Balance");
    rig.until("the table", |rig| {
        rig.shows("Home, Picked: 1") && rig.shows("Windfall hill, Missed")
    });
    // The apple is 16 m off, and in reach of the chest from 0.4 m.
    assert!(rig.shows("Home, Time (s): 2.6"));
    rig.click("rules.toml");
    rig.enter("speed_m_per_s", "3");
    rig.until("the change", |rig| rig.shows("Home, Time (s): +2.6 since the last save"));
    rig.click("Windfall hill");
    assert_eq!(rig.editor().map(), Some("windfall"));
}

#[test]
fn find_the_player_puts_them_in_the_middle_of_the_viewport() {
    let (mut rig, _scratch) = open();
    let off_centre =
        |rig: &Rig| screen(rig, 0.0, 9.0).distance(rig.widget("Viewport").rect().center());
    assert!(off_centre(&rig) > 50.0);
    rig.click("Find the player");
    assert!(off_centre(&rig) < 2.0);
}

#[test]
fn while_the_map_has_an_error_its_objects_are_drawn_where_the_file_has_them() {
    let (mut rig, scratch) = open();
    assert!(rig.game::<HarvestTools>().1.runner().unwrap().overlay().hidden_lists.is_empty());
    scratch.replace(MAP, "[4.0, 0.0], scale = 1.0", "[8.0, 0.0], scale = 50.0");
    rig.until("stand-ins", |rig| {
        let overlay = rig.game::<HarvestTools>().1.runner().unwrap().overlay();
        overlay.hidden_lists.contains(&"props")
            && overlay.extra.iter().any(|solid| solid.center.x == 8.0)
    });
}

#[test]
fn the_scale_tool_says_so_when_the_selection_has_no_scale() {
    let (mut rig, _scratch) = open();
    rig.key(NONE, Key::T);
    rig.click_at(screen(&rig, 4.0, 0.0), NONE);
    assert!(!rig.shows("has no"));
    rig.click_at(screen(&rig, 0.0, 9.0), NONE);
    assert!(rig.shows("This start has no scale."));
}

#[test]
fn either_of_two_players_steers() {
    use nightjar_core::{Seat, Session, load};
    use nightjar_physics::MoveInput;
    type Harvest = RulesOf<HarvestTools>;
    for seats in [[0, 1], [1, 0]] {
        let data = load(project().open().files()).unwrap();
        let mut session = Session::<Harvest>::new(data, "home", 3).unwrap();
        let inputs = [MoveInput::toward(glam::Vec2::X), MoveInput::toward(glam::Vec2::ZERO)];
        session.step(&seats.map(|seat| (Seat(seat), inputs[usize::from(seat)])), &mut Vec::new());
        assert!(Harvest::position(session.state()).unwrap().x > 0.05);
    }
}

#[test]
fn a_pumpkin_in_the_air_settles_on_a_crate() {
    let (mut rig, scratch) = open();
    scratch.replace(
        MAP,
        "props = [",
        "pumpkins = [{ at_m = [4.0, 0.0], above_m = 3.0 }]\nprops = [",
    );
    rig.until("the pumpkin", |rig| list(rig, "pumpkins")[0].is_object());
    rig.click_at(screen(&rig, 4.0, 0.0), NONE);
    rig.click("Settle");
    rig.settle();
    assert!((list(&rig, "pumpkins")[0]["above_m"].as_f64().unwrap() - 1.05).abs() < 0.02);
}

#[test]
fn the_farmer_rolls_a_pumpkin_into_a_pen_and_rides_a_lift_to_an_apple() {
    use harvest::rules::{Event, Harvest};
    let (_, scratch) = open();
    let things = "pumpkins = [{ at_m = [0.0, 7.0] }]\npens = [{ at_m = [0.6, 5.0] }, { at_m = [-0.6, 5.0] }]\nlifts = [{ at_m = [0.0, -7.0], above_m = 4.0 }]\n";
    scratch.replace(
        MAP,
        "apples = [{ at_m = [0.0, -7.0] }]",
        &format!("{things}apples = [{{ at_m = [0.0, -7.0], above_m = 5.0 }}]"),
    );
    let data = nightjar_core::load(scratch.open().files()).unwrap();
    let (mut session, mut events) =
        (nightjar_core::Session::<Harvest>::new(data, "home", 1).unwrap(), Vec::new());
    for _ in 0..1200 {
        let way = Vec3::new(0.0, 0.0, -7.0) - Harvest::position(session.state()).unwrap().as_vec3();
        let way = Some(glam::Vec2::new(way.x, way.z)).filter(|way| way.length() > 0.3);
        session.step(
            &[(
                nightjar_core::Seat(0),
                nightjar_physics::MoveInput::toward(way.unwrap_or_default()),
            )],
            &mut events,
        );
    }
    events.retain(|event| !matches!(event, Event::Bumped { .. }));
    assert!(matches!(events[..], [Event::Penned(_), Event::Picked(_)]));
    assert!(session.score() > Some(200));
}
