//! Where the bars and the board are, on a monitor and on a phone.

use egui::{Pos2, Rect, vec2};
use glam::Vec2;
use nightjar_app::{Frame, HudLayout};
use nightjar_render::Camera2d;

use super::{shop, status};
use crate::{
    MapFile,
    view::{DefenseView, axes::Axes, board},
};

const UPRIGHT_STATUS_HEIGHT: f32 = 78.0;
const COLUMN_WIDTH: f32 = 156.0;
pub(super) const LINE_HEIGHT: f32 = 28.0;
/// On a phone held upright, more kinds of tower than this take a row of their own.
pub(super) const MOST_CARDS_BESIDE_GO: usize = 4;
const TWO_ROWS_HEIGHT: f32 = 120.0;

/// The parts of the picture, in points.
pub(super) struct Regions {
    /// The bar on top or, on a phone's side, the column on the right, which then has the shop too.
    pub(super) status: Rect,
    /// The bar at the bottom.
    pub(super) bottom: Rect,
    pub(super) board: Rect,
}

impl Regions {
    /// For a shop of so many `cards`.
    pub(super) fn of(layout: HudLayout, screen: Rect, cards: usize) -> Self {
        let (status, rest) = match layout {
            HudLayout::Wide => screen.split_top_bottom_at_y(screen.top() + status::HEIGHT),
            HudLayout::Upright => {
                screen.split_top_bottom_at_y(screen.top() + UPRIGHT_STATUS_HEIGHT)
            }
            HudLayout::Sideways => {
                let (rest, column) = screen.split_left_right_at_x(screen.right() - COLUMN_WIDTH);
                (column, rest)
            }
        };
        let height = match layout {
            HudLayout::Sideways => LINE_HEIGHT,
            HudLayout::Upright if cards > MOST_CARDS_BESIDE_GO => TWO_ROWS_HEIGHT,
            HudLayout::Upright | HudLayout::Wide => shop::HEIGHT,
        };
        let (board, bottom) = rest.split_top_bottom_at_y(screen.bottom() - height);
        Self { status, bottom, board }
    }
}

/// The camera that shows all of `map` between the bars of the wide layout.
pub fn board_camera(map: &MapFile, size_px: Vec2, pixels_per_point: f32) -> Camera2d {
    let regions = |screen| Regions::of(HudLayout::Wide, screen, 0);
    between_bars(board::board_extent(map), regions, size_px, pixels_per_point)
}

/// The game's own camera in this frame.
pub(in crate::view) fn own_camera(frame: &Frame<'_, DefenseView>) -> Camera2d {
    let (map, axes) = (&frame.world.map, Axes::of(frame));
    let is_wide = frame.layout == HudLayout::Wide;
    let extent = if is_wide { board::board_extent(map) } else { board::tight_extent(map) };
    let [min, max] = extent.map(|corner| axes.swap(corner));
    let regions = |screen| Regions::of(frame.layout, screen, frame.world.towers().count());
    match frame.has_hud {
        true => between_bars([min, max], regions, frame.size_px, frame.pixels_per_point),
        false => Camera2d::fit(min, max, frame.size_px),
    }
}

fn between_bars(
    [min, max]: [Vec2; 2],
    regions: impl Fn(Rect) -> Regions,
    size_px: Vec2,
    scale: f32,
) -> Camera2d {
    let screen = Rect::from_min_size(Pos2::ZERO, vec2(size_px.x, size_px.y) / scale);
    let room_px = regions(screen).board * scale;
    let mut camera = Camera2d::fit(min, max, Vec2::new(room_px.width(), room_px.height()));
    let middle_px = Vec2::new(room_px.center().x, room_px.center().y);
    camera.center += (size_px / 2.0 - middle_px) / camera.pixels_per_unit;
    camera
}
