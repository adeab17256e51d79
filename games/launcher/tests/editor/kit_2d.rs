//! The 2D kit, given only the keys of Head Lander's lists.

use egui::{Key, Modifiers, Pos2};
use glam::{DVec2, dvec2};
use nightjar_editor::{
    ObjectList,
    viewport2d::{Level2d, Tools2d},
};
use nightjar_lander::{LanderView, data::Stage};
use nightjar_testkit::Scratch;

use crate::rig::Rig;

const NONE: Modifiers = Modifiers::NONE;

struct Level;

impl Level2d for Level {
    type View = LanderView;
    type Map = Stage;

    const LISTS: &'static [ObjectList] =
        &[ObjectList::new("ground_px"), ObjectList::new("rivals").with_position("start_px")];
    const GRID: f64 = 20.0;

    fn extent(_: &Stage) -> [DVec2; 2] {
        [DVec2::ZERO, dvec2(2048.0, 1536.0)]
    }
}

type Kit = Tools2d<Level>;

/// The editor on a stage with one rival at 400, 400.
fn open(scratch: &Scratch) -> Rig {
    let mut rig = Rig::of::<Kit>(scratch);
    let path = format!("assets/lander/stages/{}.toml", rig.editor().map().unwrap());
    let kind =
        rig.documents().get::<nightjar_lander::data::Tuning>("").unwrap().rivals[0].name.clone();
    let text = scratch.read(&path).replace("rivals = []", "");
    scratch.write(
        &path,
        format!("rivals = [{{ kind = {kind:?}, start_px = [400.0, 400.0] }}]\n{text}"),
    );
    rig.until("the rival", |rig| {
        rig.documents()
            .get::<Stage>(rig.editor().map().unwrap())
            .is_some_and(|it| it.rivals.len() == 1)
    });
    rig
}

fn stage(rig: &Rig) -> Stage {
    Stage::clone(&rig.documents().get(rig.editor().map().unwrap()).unwrap())
}

fn screen(rig: &Rig, at: impl Into<DVec2>) -> Pos2 {
    rig.game::<Kit>().0.viewport2d().to_screen(at.into())
}

#[test]
fn a_table_is_dragged_onto_the_grid_nudged_and_put_back_by_escape() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.drag(screen(&rig, [400.0, 400.0]), screen(&rig, [603.0, 297.0]));
    assert_eq!(stage(&rig).rivals[0].start_px, [600.0, 300.0]);
    rig.key(NONE, Key::ArrowRight);
    rig.key(NONE, Key::ArrowRight);
    assert_eq!(stage(&rig).rivals[0].start_px, [640.0, 300.0]);
    rig.grab(screen(&rig, [640.0, 300.0]), screen(&rig, [900.0, 900.0]), NONE);
    assert_eq!(stage(&rig).rivals[0].start_px, [900.0, 900.0]);
    rig.key(NONE, Key::Escape);
    assert_eq!(stage(&rig).rivals[0].start_px, [640.0, 300.0]);
}

#[test]
fn a_box_selects_bare_positions_too_and_they_move_together() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    let before = stage(&rig);
    rig.drag(screen(&rig, [-40.0, -30.0]), screen(&rig, [2080.0, 1560.0]));
    rig.key(NONE, Key::ArrowUp);
    let raised: Vec<_> = before.ground_px.iter().map(|[x, y]| [*x, y - 20.0]).collect();
    assert_eq!((stage(&rig).ground_px, stage(&rig).rivals[0].start_px), (raised, [400.0, 380.0]));
}

#[test]
fn place_adds_an_item_like_the_last_where_it_is_clicked() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.key(NONE, Key::P);
    rig.click("Rival");
    rig.click_at(screen(&rig, [1501.0, 502.0]), NONE);
    let rivals = stage(&rig).rivals;
    assert_eq!((rivals[1].start_px, &rivals[1].kind), ([1500.0, 500.0], &rivals[0].kind));
    assert_eq!(rig.documents().undo_name(), Some("Place rival"));
}
