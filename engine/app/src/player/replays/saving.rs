//! Save replay, and what is then said about the file.

use std::path::PathBuf;

use egui::{Align2, Area, Frame, Id, Order, RichText, Stroke, Ui};
use nightjar_core::run::{RunError, RunFile, RunFolder};

use crate::{menus, system, theme, words::replays as text};

/// Where a saved run has gone.
pub(crate) enum SavedRun {
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    At(PathBuf),
    /// To the browser's downloads, under this name.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    Downloaded(String),
}

/// The outcome of the last Save replay.
pub(in crate::player) struct Saved(Result<SavedRun, String>);

impl Saved {
    pub(in crate::player) fn save(
        folder: Option<&RunFolder>,
        run: Result<Vec<u8>, RunError>,
    ) -> Self {
        let Some(folder) = folder else {
            return Self(Err("there is no folder for your files".to_owned()));
        };
        let save = |bytes: Vec<u8>| {
            let file = RunFile::from_bytes(&bytes)?;
            system::save_run(folder, &file.info().game, &file.info().map, &bytes)
        };
        Self(run.and_then(save).map_err(|error| error.to_string()))
    }

    /// Says where the file is, `above` points over the window's bottom edge.
    pub(in crate::player) fn show(&self, ui: &Ui, above: f32) {
        let words = menus::words(ui);
        let color = if self.0.is_ok() { theme::GOOD } else { theme::ERROR };
        let frame = Frame::new().fill(theme::PANEL).stroke(Stroke::new(1.0, color));
        let area = Area::new(Id::unique("saved replay")).order(Order::Foreground);
        area.anchor(Align2::CENTER_BOTTOM, [0.0, -above]).show(ui.ctx(), |ui| {
            frame.corner_radius(8).inner_margin([14, 9]).show(ui, |ui| {
                ui.set_width((ui.ctx().content_rect().width() - 60.0).clamp(60.0, 560.0));
                let path = match &self.0 {
                    Ok(SavedRun::At(path)) => path.display().to_string(),
                    Ok(SavedRun::Downloaded(name)) => {
                        let line = words.fill(text::IS_DOWNLOADED, &[("file", name)]);
                        return drop(ui.label(RichText::new(line).color(color)));
                    }
                    Err(cause) => {
                        return drop(ui.label(words.fill(text::IS_NOT_SAVED, &[("cause", cause)])));
                    }
                };
                let (_, copy) = egui::Sides::new().show(
                    ui,
                    |ui| ui.label(RichText::new(words.get(text::IS_SAVED)).color(color)),
                    |ui| ui.button(words.get(text::COPY_PATH)),
                );
                ui.label(RichText::new(&path).monospace());
                if copy.clicked() {
                    ui.copy_text(path);
                }
            });
        });
    }
}
