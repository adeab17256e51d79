//! A card in the middle of the picture: a heading, and a row of numbers for each name.

use egui::{Align, Align2, Area, Color32, Id, Label, Layout, RichText, Stroke, Ui, vec2};
use nightjar_app::{HudLayout, theme};

use super::text::{Run, line};

const NAME_WIDTH: f32 = 220.0;
const NUMBER_WIDTH: f32 = 88.0;
/// On a phone the names give way first, and then columns are left out from the right.
const LEAST_NAME_WIDTH: f32 = 104.0;
const LEAST_NUMBER_WIDTH: f32 = 72.0;
const ROW_PADDING: f32 = 24.0;

pub(super) struct Table {
    /// Lines, each with its size.
    pub(super) heading: Vec<(f32, Vec<Run>)>,
    /// That of the names, and then those of the numbers.
    pub(super) titles: Vec<String>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) name: String,
    pub(super) color: Color32,
    /// The first is the one that counts.
    pub(super) numbers: Vec<String>,
    pub(super) is_own: bool,
    /// Whether it is the first of another team.
    pub(super) begins_group: bool,
}

/// The sizes that fit the picture.
struct Cells {
    columns: usize,
    name_width: f32,
    number_width: f32,
    height: f32,
}

impl Table {
    pub(super) fn show(self, ui: &Ui, layout: HudLayout) {
        let room = ui.ctx().content_rect().size();
        let (margin, shrink) = match layout {
            HudLayout::Wide => (22.0, 1.0),
            HudLayout::Upright => (8.0, 1.0),
            HudLayout::Sideways => (8.0, 0.8),
        };
        let heading_height: f32 =
            self.heading.iter().map(|(size, _)| 1.2 * size * shrink + 3.0).sum();
        let cells = self.cells(room - vec2(12.0, 80.0 + heading_height) - vec2(2.0, 2.0) * margin);
        let card = egui::Frame::new()
            .fill(theme::NIGHT.gamma_multiply(0.9))
            .stroke(Stroke::new(1.0, theme::LINE));
        let area = Area::new(Id::unique("scoreboard")).anchor(Align2::CENTER_CENTER, [0.0; 2]);
        area.interactable(false).fade_in(false).show(ui.ctx(), |ui| {
            card.corner_radius(12).inner_margin(margin).show(ui, |ui| {
                ui.set_width(
                    cells.name_width + cells.columns as f32 * cells.number_width + ROW_PADDING,
                );
                ui.spacing_mut().item_spacing = vec2(0.0, 3.0);
                ui.spacing_mut().interact_size.y = 0.0;
                ui.vertical_centered(|ui| {
                    for (size, runs) in &self.heading {
                        ui.add(Label::new(line(size * shrink, runs)).truncate());
                    }
                });
                ui.add_space(margin / 3.0);
                let titles =
                    self.titles.into_iter().map(|title| RichText::new(title).size(13.0).weak());
                cells.row(ui, Color32::TRANSPARENT, titles);
                for row in self.rows {
                    row.show(ui, &cells);
                }
            });
        });
    }

    fn cells(&self, room: egui::Vec2) -> Cells {
        let width = room.x - ROW_PADDING;
        let most = ((width - LEAST_NAME_WIDTH) / LEAST_NUMBER_WIDTH).max(1.0) as usize;
        let columns = most.min(self.titles.len() - 1);
        let number_width =
            ((width - NAME_WIDTH) / columns as f32).clamp(LEAST_NUMBER_WIDTH, NUMBER_WIDTH);
        Cells {
            columns,
            name_width: (width - columns as f32 * number_width).clamp(1.0, NAME_WIDTH),
            number_width,
            height: (room.y / (self.rows.len() + 1) as f32 - 3.0).clamp(16.0, 28.0),
        }
    }
}

impl Row {
    fn show(self, ui: &mut Ui, cells: &Cells) {
        if self.begins_group {
            ui.add_space(cells.height / 4.0);
        }
        let cell = |text: String| RichText::new(text).size((cells.height * 0.75).min(17.0));
        let fill = if self.is_own {
            self.color.gamma_multiply(0.18)
        } else {
            theme::RAISED.gamma_multiply(0.7)
        };
        let numbers = self.numbers.into_iter().enumerate();
        let numbers = numbers.map(|(nth, text)| {
            cell(text).color(if nth == 0 { Color32::WHITE } else { theme::TEXT })
        });
        cells.row(ui, fill, [cell(self.name).color(self.color)].into_iter().chain(numbers));
    }
}

impl Cells {
    fn row(&self, ui: &mut Ui, fill: Color32, texts: impl Iterator<Item = RichText>) {
        egui::Frame::new().fill(fill).corner_radius(6).inner_margin([12, 0]).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (column, text) in texts.take(self.columns + 1).enumerate() {
                    let (width, layout) = match column {
                        0 => (self.name_width, Layout::left_to_right(Align::Center)),
                        _ => (self.number_width, Layout::right_to_left(Align::Center)),
                    };
                    ui.allocate_ui_with_layout(vec2(width, self.height), layout, |ui| {
                        ui.set_min_size(vec2(width, self.height));
                        ui.add(Label::new(text).truncate());
                    });
                }
            });
        });
    }
}
