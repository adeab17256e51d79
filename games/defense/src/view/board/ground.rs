//! What lies under everything: the backdrop, the board and its grid.

use glam::Vec2;
use nightjar_render::Sprite;

use super::{BoardPainter, size};

impl BoardPainter<'_> {
    /// Fills the part of the plane that the camera sees.
    pub(super) fn backdrop(&mut self, centre: Vec2, size: Vec2) {
        if let Some(name) = self.world.map.backdrop.as_ref().or(self.look.sprites.backdrop.as_ref())
        {
            self.sprite(name, Sprite::covering(centre, size), self.idle(Vec2::ZERO));
        }
    }

    pub(super) fn ground(&mut self) {
        let (colors, size) = (self.colors, self.axes.swap(size(&self.world.map)));
        self.canvas.gradient(Vec2::ZERO, size, colors.board, colors.board);
        for cell in self.world.cells() {
            self.tile(&self.look.sprites.ground, cell);
        }
        let [columns, rows] = size.as_uvec2().to_array();
        for column in 0..=columns {
            let color = if column % columns == 0 { colors.border } else { colors.grid };
            self.canvas.line(Vec2::X * column as f32, size.with_x(column as f32), 0.02, color);
        }
        for row in 0..=rows {
            let color = if row % rows == 0 { colors.border } else { colors.grid };
            self.canvas.line(Vec2::Y * row as f32, size.with_y(row as f32), 0.02, color);
        }
        if self.is_monitor() {
            self.corner_brackets(size);
        }
    }

    fn corner_brackets(&mut self, size: Vec2) {
        for side in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let inward = 1.0 - 2.0 * side;
            let corner = side * size - inward * 0.1;
            let bracket =
                [corner + inward * Vec2::X * 0.5, corner, corner + inward * Vec2::Y * 0.5];
            self.canvas.polyline(bracket, 0.035, self.colors.road_edge);
        }
    }
}
