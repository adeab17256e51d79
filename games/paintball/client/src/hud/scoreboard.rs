//! The table of scores: on a key during a match, and by itself after one.

use egui::{Align, Align2, Area, Color32, Id, Label, Layout, RichText, Stroke, Ui, vec2};
use nightjar_app::theme;
use nightjar_paintball_rules::{Phase, Player};

use super::{Named, ranked, seconds};
use crate::Frame;

const NAME_WIDTH: f32 = 220.0;
const NUMBER_WIDTH: f32 = 88.0;
const ROW_HEIGHT: f32 = 28.0;
const WIDTH: f32 = NAME_WIDTH + 3.0 * NUMBER_WIDTH + 24.0;

pub(super) fn show(ui: &Ui, frame: &Frame<'_>) {
    let players = ranked(frame);
    let card = egui::Frame::new()
        .fill(theme::NIGHT.gamma_multiply(0.9))
        .stroke(Stroke::new(1.0, theme::LINE));
    let area = Area::new(Id::unique("scoreboard")).anchor(Align2::CENTER_CENTER, [0.0; 2]);
    area.interactable(false).fade_in(false).show(ui.ctx(), |ui| {
        let margin = if frame.layout == nightjar_app::HudLayout::Wide { 22.0 } else { 8.0 };
        card.corner_radius(12).inner_margin(margin).show(ui, |ui| {
            ui.set_width(WIDTH.min(ui.ctx().content_rect().width() - 2.0 * margin - 12.0));
            ui.spacing_mut().item_spacing = vec2(0.0, 3.0);
            let (title, color, note) = heading(frame, &players);
            ui.vertical_centered(|ui| {
                ui.add(Label::new(RichText::new(title).size(30.0).color(color)).truncate());
                ui.label(RichText::new(note).size(15.0).weak());
                if frame.is_new_best {
                    ui.label(RichText::new("Your best on this map!").size(17.0).color(theme::GOOD));
                }
            });
            ui.add_space(8.0);
            let titles = ["Player", "Knockouts", "Downed", "Accuracy"];
            row(
                ui,
                Color32::TRANSPARENT,
                titles.map(|title| RichText::new(title).size(13.0).weak()),
            );
            for player in players {
                score(ui, frame, player);
            }
        });
    });
}

fn heading(frame: &Frame<'_>, ranked: &[&Player]) -> (String, Color32, String) {
    if frame.state.phase == Phase::Fight {
        return (frame.world.map.title.clone(), Color32::WHITE, "The most knockouts wins".into());
    }
    let next =
        format!("Next match in {}", seconds(frame.state.ticks_left(frame.world), frame.world));
    match ranked {
        [first, second, ..] if first.score.knockouts == second.score.knockouts => {
            ("A draw".into(), Color32::WHITE, next)
        }
        [first, ..] => {
            let Named { seat, name, color } = Named::of(first, frame);
            (
                if seat == frame.seat { "You win!".into() } else { format!("{name} wins") },
                color,
                next,
            )
        }
        [] => ("Match over".into(), Color32::WHITE, next),
    }
}

fn score(ui: &mut Ui, frame: &Frame<'_>, player: &Player) {
    let (Named { name, color, .. }, score) = (Named::of(player, frame), player.score);
    let name = if player.is_bot() { format!("{name}  (bot)") } else { name };
    let accuracy = (100 * u64::from(score.hits))
        .checked_div(score.shots.into())
        .map_or("–".into(), |percent| format!("{percent}%"));
    let cell = |text: String| RichText::new(text).size(17.0);
    let fill = if player.seat == frame.seat {
        color.gamma_multiply(0.18)
    } else {
        theme::RAISED.gamma_multiply(0.7)
    };
    let knockouts = cell(score.knockouts.to_string()).color(Color32::WHITE);
    row(
        ui,
        fill,
        [cell(name).color(color), knockouts, cell(score.outs.to_string()), cell(accuracy)],
    );
}

fn row(ui: &mut Ui, fill: Color32, cells: [RichText; 4]) {
    egui::Frame::new().fill(fill).corner_radius(6).inner_margin([12, 0]).show(ui, |ui| {
        // On a phone the names give way most.
        let lack = (WIDTH - 24.0 - ui.available_width()).max(0.0);
        ui.horizontal(|ui| {
            for (column, text) in cells.into_iter().enumerate() {
                let (width, layout) = match column {
                    0 => (NAME_WIDTH - 0.79 * lack, Layout::left_to_right(Align::Center)),
                    _ => (NUMBER_WIDTH - 0.07 * lack, Layout::right_to_left(Align::Center)),
                };
                ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), layout, |ui| {
                    ui.set_min_size(vec2(width, ROW_HEIGHT));
                    ui.add(Label::new(text).truncate());
                });
            }
        });
    });
}
