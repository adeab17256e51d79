//! Which way round the board is drawn.

use glam::{DVec2, Vec2, Vec2Swizzles};
use nightjar_app::{Frame, HudLayout};

use super::DefenseView;
use crate::Cell;

/// How the board's points lie in the picture. What stands on them stays upright either way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Axes {
    /// Whether its columns run down, so that a wide board fills a phone that is held upright.
    is_swapped: bool,
}

impl Axes {
    pub(super) fn of(frame: &Frame<'_, DefenseView>) -> Self {
        let map = &frame.world.map;
        Self { is_swapped: frame.layout == HudLayout::Upright && map.columns > map.rows }
    }

    /// From the board to the picture, or back.
    pub(super) fn swap(self, point: Vec2) -> Vec2 {
        if self.is_swapped { point.yx() } else { point }
    }

    /// Where a point of the board is drawn.
    pub(super) fn point(self, point: DVec2) -> Vec2 {
        self.swap(point.as_vec2())
    }

    /// Where things on `cell` are drawn.
    pub(super) fn centre(self, cell: Cell) -> Vec2 {
        self.point(cell.centre())
    }
}
