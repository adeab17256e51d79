//! The HUD's part in the board: clicks on it, the names of the roads' ends, and a partner's pointer.

use egui::{Align2, Pos2, Rect, Sense, vec2};
use glam::Vec2;
use nightjar_app::{Frame, theme};

use super::{Hud, painter::Type};
use crate::{
    Cell,
    view::{
        board::{END_RADIUS, End, ends},
        words,
    },
};

impl Hud<'_> {
    pub(super) fn listen_to_board(&mut self, room: Rect) {
        let Frame { size_px, pixels_per_point, controls, .. } = *self.frame;
        let on_board = |at: Pos2| {
            self.axes.swap(
                self.camera.world_from_pixel(Vec2::new(at.x, at.y) * pixels_per_point, size_px),
            )
        };
        let response = self.painter.sense(room, Sense::CLICK);
        let is_used = |it: &egui::PointerState| it.delta() != egui::Vec2::ZERO || it.any_pressed();
        if self.painter.ui.input(|input| is_used(&input.pointer)) {
            self.input_mapper.cursor = None;
        }
        let cursor = self.input_mapper.cursor.map(|cell| cell.centre().as_vec2());
        let mouse = response.hover_pos().filter(|_| controls.hover_px().is_some()).map(on_board);
        self.input_mapper.hover = cursor.or(mouse);
        if response.secondary_clicked() {
            self.input_mapper.pick(None);
        } else if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked())
            && let Some(hint) =
                self.input_mapper.click(Cell::at(on_board(at).as_dvec2()), self.state, self.world)
        {
            self.input_mapper.refuse(hint, self.words, self.log);
        }
    }

    /// Each name goes under its end, or over it, or beside it where the road runs up or down.
    pub(super) fn name_the_ends(&self, room: Rect) {
        let cell_points = self.camera.pixels_per_unit / self.frame.pixels_per_point;
        let size = (cell_points * 0.2).round().clamp(9.0, 13.0);
        let (gap, pitch) = (cell_points * (END_RADIUS + 0.18), size + 2.0);
        for End { at, heading, is_goal } in ends(self.world, self.axes) {
            let (word, color) = match is_goal {
                true => (words::GOAL, self.colors.accent),
                false => (words::ENTRANCE, self.colors.bad),
            };
            let (lines, at) = (self.words.get(word).split_whitespace(), self.place(at));
            let height = lines.clone().count() as f32 * pitch;
            let (offset, anchor) = match heading.x == 0.0 {
                true if at.x < room.center().x => (vec2(gap, -height / 2.0), Align2::LEFT_TOP),
                true => (vec2(-gap, -height / 2.0), Align2::RIGHT_TOP),
                false if at.y + gap + height < room.bottom() => {
                    (vec2(0.0, gap), Align2::CENTER_TOP)
                }
                false => (vec2(0.0, -gap - height), Align2::CENTER_TOP),
            };
            for (nth, line) in lines.enumerate() {
                let at = at + offset + vec2(0.0, nth as f32 * pitch);
                self.painter.board_text(at, anchor, line, Type::mono(size, color).spaced(0.5));
            }
        }
    }

    pub(super) fn partner_cursors(&self) {
        let Frame { previous, blend, seat: own, partner, .. } = *self.frame;
        let (color, edge) = (self.colors.partner, (1.5, theme::color(self.colors.shadow)));
        for (seat, cursor) in self.state.cursors.iter().enumerate() {
            let Some(now) = cursor.filter(|_| seat != usize::from(own.0)) else { continue };
            let at = previous.cursors[seat].unwrap_or(now).point().lerp(now.point(), blend);
            let tip = self.place(self.axes.swap(at));
            let arrow = [vec2(0.0, 0.0), vec2(13.0, 12.0), vec2(0.0, 18.0)].map(|it| tip + it);
            let arrow = egui::Shape::convex_polygon(arrow.into(), theme::color(color), edge);
            self.painter.ui.painter().add(arrow);
            let (name, at) =
                (partner.unwrap_or(self.words.get(words::PARTNER)), tip + vec2(12.0, 16.0));
            let rect =
                self.painter.board_text(at, Align2::LEFT_TOP, name, Type::plain(13.0, color));
            self.painter.describe(rect, name);
        }
    }
}
