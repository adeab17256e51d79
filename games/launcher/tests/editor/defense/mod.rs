//! Cluster Defense's tools, panels and commands.

mod balancing;
mod board;
mod files;
mod garden;
mod look;
mod panels;
mod road_names;
mod roads;
mod sim;

use std::sync::Arc;

use egui::{Modifiers, Pos2};
use glam::Vec2;
use nightjar_app::View;
use nightjar_core::Session;
use nightjar_defense::{
    Cell, Defense, DefenseView, MapFile, State, board_camera, tools::DefenseTools,
};
use nightjar_testkit::Scratch;

use crate::rig::Rig;

const MAP: &str = "assets/defense/maps/homelab.toml";
const WAVES: &str = "assets/defense/waves/standard.toml";

fn open(scratch: &Scratch) -> Rig {
    Rig::of::<DefenseTools>(scratch)
}

fn session(rig: &Rig) -> &Session<Defense> {
    rig.game::<DefenseTools>().1.session().unwrap()
}

fn state(rig: &Rig) -> &State {
    session(rig).state()
}

fn map(rig: &Rig) -> Arc<MapFile> {
    rig.documents().get(session(rig).map()).unwrap()
}

/// Where a point of the board is on screen.
fn point(rig: &Rig, at: [f64; 2]) -> Pos2 {
    rig.game::<DefenseTools>().0.plane().to_screen(at.into())
}

fn cell(rig: &Rig, cell: [i32; 2]) -> Pos2 {
    point(rig, Cell(cell).centre().into())
}

/// Where a cell's centre is while the game has the viewport, under its HUD.
pub(crate) fn played_cell(rig: &Rig, [column, row]: [u32; 2]) -> Pos2 {
    let viewport = rig.widget("Viewport").rect();
    let size = Vec2::new(viewport.width(), viewport.height());
    let map = rig.documents().get::<MapFile>("homelab").unwrap();
    let camera = board_camera(&map, size, (size / DefenseView::HUD_ROOM).min_element());
    let offset =
        (Vec2::new(column as f32, row as f32) + 0.5 - camera.center) * camera.pixels_per_unit;
    viewport.center() + egui::vec2(offset.x, offset.y)
}

fn click_cell(rig: &mut Rig, at: [i32; 2]) {
    rig.click_at(cell(rig, at), Modifiers::NONE);
}

fn drag_cell(rig: &mut Rig, from: [i32; 2], to: [i32; 2]) {
    rig.drag(cell(rig, from), cell(rig, to));
}
