//! Save replay, and what is then said about the file.

use std::path::PathBuf;

use egui::{Align2, Area, Frame, Id, Order, RichText, Stroke, Ui};
use nightjar_core::run::{RunError, RunFile, RunFolder};

use crate::theme;

/// The outcome of the last Save replay.
pub(in crate::player) struct Saved(Result<PathBuf, String>);

impl Saved {
    pub(in crate::player) fn save(
        folder: Option<&RunFolder>,
        run: Result<Vec<u8>, RunError>,
    ) -> Self {
        let Some(folder) = folder else {
            return Self(Err("there is no folder for your files".to_owned()));
        };
        let save = |bytes: Vec<u8>| folder.save(&RunFile::from_bytes(&bytes)?.info().map, &bytes);
        let saved = run.and_then(save).inspect(|path| tracing::info!("saved {}", path.display()));
        Self(saved.map_err(|error| error.to_string()))
    }

    /// Says where the file is, `above` points over the window's bottom edge.
    pub(in crate::player) fn show(&self, ui: &Ui, above: f32) {
        let color = if self.0.is_ok() { theme::GOOD } else { theme::ERROR };
        let frame = Frame::new().fill(theme::PANEL).stroke(Stroke::new(1.0, color));
        let area = Area::new(Id::unique("saved replay")).order(Order::Foreground);
        area.anchor(Align2::CENTER_BOTTOM, [0.0, -above]).show(ui.ctx(), |ui| {
            frame.corner_radius(8).inner_margin([14, 9]).show(ui, |ui| {
                ui.set_width((ui.ctx().content_rect().width() - 60.0).clamp(60.0, 560.0));
                let path = match &self.0 {
                    Ok(path) => path.display().to_string(),
                    Err(cause) => {
                        return drop(ui.label(format!("The replay is not saved: {cause}.")));
                    }
                };
                let (_, copy) = egui::Sides::new().show(
                    ui,
                    |ui| {
                        ui.label(
                            RichText::new("Saved. Send this file to anyone who has the game.")
                                .color(color),
                        )
                    },
                    |ui| ui.button("Copy path"),
                );
                ui.label(RichText::new(&path).monospace());
                if copy.clicked() {
                    ui.copy_text(path);
                }
            });
        });
    }
}
