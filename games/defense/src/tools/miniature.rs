//! The board in small.

use egui::{Color32, Painter, Rect, Sense, Ui, Vec2, vec2};
use nightjar_app::theme;

use super::charts;
use crate::{Cell, CellKind, MAX_BOARD_CELLS, MapFile, World, balance::Run, brief};

/// Where a small board's cells are on screen.
struct Miniature {
    rect: Rect,
    pitch: f32,
}

impl Miniature {
    /// The size of the largest that fits in `room`.
    fn size(map: &MapFile, room: Vec2) -> Vec2 {
        let board =
            Vec2::from([map.columns, map.rows].map(|it| it.clamp(2, MAX_BOARD_CELLS) as f32));
        board * (room / board).min_elem().max(0.0)
    }

    fn new(map: &MapFile, rect: Rect) -> Self {
        Self { rect, pitch: rect.width() / map.columns.clamp(2, MAX_BOARD_CELLS) as f32 }
    }

    fn place(&self, Cell([column, row]): Cell) -> Rect {
        let corner = self.rect.min + vec2(column as f32, row as f32) * self.pitch;
        Rect::from_min_size(corner, Vec2::splat(self.pitch))
    }
}

/// Paints a map's roads and blocked cells in the middle of `room`.
pub(super) fn plan(painter: &Painter, room: Rect, map: &MapFile) {
    let rect = Rect::from_center_size(room.center(), Miniature::size(map, room.size()));
    let (board, painter) = (Miniature::new(map, rect), painter.with_clip_rect(rect));
    painter.rect_filled(rect, 3, theme::NIGHT);
    for &cell in &map.blocked {
        painter.rect_filled(board.place(cell).shrink(board.pitch * 0.1), 0, theme::LINE);
    }
    for leg in map.all_roads().flat_map(|(_, corners)| corners.windows(2)) {
        let strip = board.place(leg[0]).union(board.place(leg[1])).shrink(board.pitch * 0.15);
        painter.rect_filled(strip, 0, theme::ACCENT.lerp_to_gamma(theme::NIGHT, 0.3));
    }
}

/// The board with the towers of `run`, and each cell as hot as the damage done on it.
pub(super) fn damage_map(ui: &mut Ui, world: &World, run: &Run) {
    charts::heading(ui, "Where the damage is done", charts::HP);
    let size = Miniature::size(&world.map, ui.available_size());
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let (board, painter) = (Miniature::new(&world.map, rect), ui.painter());
    let most = run.damage.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    painter.rect_filled(rect, 3, ui.visuals().extreme_bg_color);
    let mut about = None;
    for (cell, &hp) in world.cells().zip(&run.damage) {
        let color = match world.cell_kind(cell) {
            CellKind::Road => heat((hp / most) as f32),
            // What flies is hurt off the road.
            _ if hp > 0.0 => heat((hp / most) as f32).gamma_multiply(0.6),
            CellKind::Blocked => ui.visuals().faint_bg_color,
            CellKind::Free | CellKind::Outside => continue,
        };
        painter.rect_filled(board.place(cell).shrink(board.pitch * 0.05), 1, color);
        if response.hover_pos().is_some_and(|pointer| board.place(cell).contains(pointer)) {
            about = Some(format!("{} HP lost at {cell}", brief(hp.round())));
        }
    }
    for placement in &run.towers {
        if let Some(kind) = world.rules.tower(&placement.tower) {
            let (at, color) = (board.place(placement.cell).center(), theme::color(kind.color));
            kind.shape.paint(painter, at, board.pitch * 0.3, color);
        }
    }
    let usual = "The brighter the cell, the more HP enemies lost there";
    response.on_hover_text_at_pointer(about.unwrap_or(usual.into()));
}

/// From cold slate, through red, to pale yellow.
fn heat(share: f32) -> Color32 {
    let [cold, warm, hot] = [
        Color32::from_rgb(38, 50, 70),
        Color32::from_rgb(226, 66, 92),
        Color32::from_rgb(255, 236, 160),
    ];
    if share < 0.5 {
        cold.lerp_to_gamma(warm, share * 2.0)
    } else {
        warm.lerp_to_gamma(hot, share * 2.0 - 1.0)
    }
}
