//! The menu of games.

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::{Game, screens::AnyGameScreens};
use crate::{Platform, theme, words};

const GAP: f32 = 24.0;
const WIDEST_CARD: f32 = 460.0;
const CAPTION_HEIGHT: f32 = 104.0;

/// Shows a card for each game, and returns the index of the one that is picked.
pub(super) fn show(
    ui: &mut Ui,
    platform: &mut Platform,
    games: &mut [(Game, Box<dyn AnyGameScreens>)],
) -> Option<usize> {
    let (room, count) = (ui.max_rect(), games.len() as f32);
    let width = ((room.width() - GAP * (count + 3.0)) / count).clamp(1.0, WIDEST_CARD);
    let size = vec2(width, width * 0.625 + CAPTION_HEIGHT);
    let first = room.center() + vec2(-(count * (width + GAP) - GAP) / 2.0, 50.0 - size.y / 2.0);

    let painter = ui.painter().clone();
    painter.rect_filled(room, 0, theme::NIGHT);
    let above = |by: f32| egui::pos2(room.center().x, first.y - by);
    painter.text(
        above(66.0),
        Align2::CENTER_BOTTOM,
        "Nightjar",
        FontId::proportional(54.0),
        theme::TEXT,
    );
    painter.text(
        above(36.0),
        Align2::CENTER_BOTTOM,
        "Pick a game",
        FontId::proportional(17.0),
        theme::MUTED,
    );

    let quit = Rect::from_center_size(
        egui::pos2(room.center().x, first.y + size.y + 46.0),
        vec2(120.0, 32.0),
    );
    let mut picked = None;
    for (index, (game, screens)) in games.iter_mut().enumerate() {
        let card = Rect::from_min_size(first + vec2((width + GAP) * index as f32, 0.0), size);
        let (still, caption) = card.split_top_bottom_at_y(card.bottom() - CAPTION_HEIGHT);
        painter.rect_filled(card, 10, theme::PANEL);
        screens.preview(
            ui,
            &ui.interact(still.shrink(8.0), ui.scope_id().with((index, "still")), Sense::hover()),
            platform,
        );

        let (accent, corner) = (screens.accent(), caption.min + vec2(16.0, 6.0));
        let words = screens.words(platform);
        let title = words::title(&words, game.title());
        painter.text(corner, Align2::LEFT_TOP, title, FontId::proportional(24.0), accent);
        let tagline = painter.layout(
            game.tagline(&words).into(),
            FontId::proportional(14.5),
            theme::MUTED,
            width - 32.0,
        );
        painter.galley(corner + vec2(0.0, 36.0), tagline, theme::MUTED);

        let response = ui.interact(card, ui.scope_id().with(index), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
        // With a card in focus, egui gives the arrows and Enter their meaning.
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        let line = if response.hovered() || response.has_focus() { accent } else { theme::LINE };
        painter.rect_stroke(card, 10, Stroke::new(1.5, line), StrokeKind::Inside);
        picked = picked.or(response.clicked().then_some(index));
    }
    if ui.put(quit, egui::Button::new("Quit")).clicked() {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
    }
    picked
}
