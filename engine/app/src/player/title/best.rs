//! The chosen map's best scores.

use egui::{Align2, Area, Color32, Frame, Id, RichText, Stroke, Ui};
use nightjar_core::Scores;

use crate::{menus, theme, words::menus as text};

pub(super) fn card(ui: &Ui, label: &str, scores: &Scores, map: &str, accent: Color32) {
    let best = scores.best(map);
    Area::new(Id::unique("best")).anchor(Align2::RIGHT_BOTTOM, [-28.0; 2]).show(ui.ctx(), |ui| {
        let frame = Frame::new()
            .fill(theme::PANEL.gamma_multiply(0.94))
            .stroke(Stroke::new(1.0, theme::LINE));
        frame.corner_radius(8).inner_margin(16).show(ui, |ui| {
            menus::style(ui, accent);
            ui.set_width(190.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(label).color(accent));
            if best.is_empty() {
                ui.weak(menus::say(ui, text::NO_SCORES));
            }
            for (place, score) in best.iter().enumerate() {
                menus::row(ui, &format!("{}.", place + 1), |ui, _| ui.label(score.to_string()));
            }
            scores
                .trouble()
                .map(|trouble| ui.label(RichText::new(trouble).size(12.0).color(theme::WARNING)));
        });
    });
}

/// The best scores where there is no room for their card.
pub(super) fn line(ui: &mut Ui, label: &str, scores: &Scores, map: &str) {
    let words = menus::words(ui);
    let best: Vec<_> = scores.best(map).iter().take(3).map(i64::to_string).collect();
    let best = if best.is_empty() {
        words.get(text::NO_SCORES_IN_LINE).to_owned()
    } else {
        best.join(", ")
    };
    let line = |word| RichText::new(words.fill(word, &[("label", &label), ("scores", &best)]));
    let text = match scores.trouble() {
        Some(_) => line(text::SCORES_NOT_KEPT).color(theme::WARNING),
        None => line(text::SCORES).weak(),
    };
    ui.add(egui::Label::new(text).truncate());
}
