//! The Online tab: hosting the game that is being edited, or joining someone else's.

use std::time::{Duration, Instant};

use egui::{Rect, ScrollArea, Sides, Ui, style::ScrollStyle};
use nightjar_app::{
    Launch,
    online::{OnlineFlow, OnlineRole},
};
use nightjar_core::{Files, Parsed};

use crate::{Context, Documents, Panel, Tool, Tools, widgets};

pub(super) const TAB: Panel =
    Panel { name: "Online", help: "Host this game for others, who see each edit as you make it" };

/// In a drag, the data is written out for others this often.
const WRITE_EVERY_S: f64 = 0.15;
/// A large map is written less often, so as to take at most this share of the time.
const WRITING_SHARE: f64 = 0.1;

/// The game's last valid data as files, unsaved edits included.
#[derive(Default)]
pub struct LiveFiles {
    files: Files,
    /// The data that they hold, its revision, and when they may next be written.
    written: Option<(Parsed, u64, f64)>,
    /// The project that their models, textures and other assets were taken from.
    disk: Files,
}

impl LiveFiles {
    /// The files, as of the last [`update`](Self::update).
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Catches up with the data, and returns whether that changed anything.
    pub fn update<T: Tools>(&mut self, ui: &Ui, cx: &Context<'_, T>) -> bool {
        self.take_assets(cx.documents) | self.write_data(ui, cx)
    }

    /// Takes the files that the editor never changes, as they are on disk.
    fn take_assets(&mut self, documents: &Documents) -> bool {
        if self.disk == *documents.disk() {
            return false;
        }
        let before = std::mem::replace(&mut self.disk, documents.disk().clone());
        let mut changed = self.disk.differences(&before);
        changed.retain(|path| !documents.is_edited_here(path));
        for path in &changed {
            match self.disk.get(path) {
                Some(bytes) => self.files.insert(path, bytes.clone()),
                None => self.files.remove(path),
            }
        }
        !changed.is_empty()
    }

    fn write_data<T: Tools>(&mut self, ui: &Ui, cx: &Context<'_, T>) -> bool {
        let (Some(data), now_s) = (cx.data, ui.input(|input| input.time)) else { return false };
        let parsed = data.parsed();
        let changed = match &self.written {
            Some((_, revision, _)) if *revision == cx.data_revision => return false,
            Some((_, _, next_s)) if now_s < *next_s => {
                ui.ctx().request_repaint_after(Duration::from_secs_f64(WRITE_EVERY_S));
                return false;
            }
            Some((old, ..)) => {
                let unparsed =
                    old.paths().chain(parsed.paths()).filter(|path| !parsed.parses(path));
                unparsed.map(str::to_owned).chain(parsed.differences(old)).collect::<Vec<_>>()
            }
            None => parsed.paths().map(str::to_owned).collect(),
        };
        let began = Instant::now();
        for path in changed.into_iter().filter(|path| cx.documents.is_edited_here(path)) {
            let on_disk = cx.documents.files().get(&path);
            match parsed.encode(&path, on_disk.map(|bytes| &bytes[..])) {
                Some(bytes) => self.files.insert(path, bytes),
                // Without it, its map would be served as if it had no such file.
                None if data.is_broken(&path) => {
                    self.files.insert(path, on_disk.cloned().unwrap_or_default())
                }
                None => self.files.remove(&path),
            }
        }
        let pause_s = WRITE_EVERY_S.max(began.elapsed().as_secs_f64() / WRITING_SHARE);
        self.written = Some((parsed.clone(), cx.data_revision, now_s + pause_s));
        true
    }
}

#[derive(Default)]
pub(super) struct Online {
    online: Option<OnlineFlow>,
    live: LiveFiles,
    was_in_match: bool,
}

impl Online {
    /// Whether it leads to someone else's server.
    pub(super) fn is_guest(&self) -> bool {
        self.online.as_ref().is_some_and(OnlineFlow::is_guest)
    }

    /// Passes edits on, takes up a match that has just begun, and paints over it.
    pub(super) fn update<T: Tools>(
        &mut self,
        ui: &Ui,
        viewport: Rect,
        listens: bool,
        cx: &mut Context<'_, T>,
    ) {
        let Some(online) = &mut self.online else { return };
        if self.live.update(ui, cx) {
            cx.play
                .runner_mut()
                .into_iter()
                .for_each(|runner| online.reload(self.live.files(), runner));
        }
        let is_in_match = cx.play.is_online();
        if !std::mem::replace(&mut self.was_in_match, is_in_match) && is_in_match {
            cx.pick_tool(Tool::PLAY);
        }
        if is_in_match && let Some(runner) = cx.play.runner_mut() {
            OnlineFlow::overlay(ui, viewport, runner, listens);
        }
    }

    pub(super) fn show<T: Tools>(
        &mut self,
        ui: &mut Ui,
        launch: impl FnOnce() -> Launch,
        cx: &mut Context<'_, T>,
    ) {
        if cx.play.runner().is_some_and(OnlineFlow::is_otherwise_engaged) {
            return widgets::note(ui, "Stop the match in the viewport first.");
        }
        let Some(online) = &mut self.online else {
            if let Some(role) = role_buttons(ui, cx.data.is_some()) {
                self.live.update(ui, cx);
                self.online = Some(
                    OnlineFlow::new(role, &launch(), self.live.files(), &cx.platform.folders)
                        .with_drafts(),
                );
            }
            return;
        };
        let maps = T::maps(cx.documents, cx.data);
        let Some(runner) = cx.play.runner_without_redraw() else { return };
        let (title, way_out) = (online.title(runner), online.way_out(runner));
        let (_, leave) = Sides::new().show(ui, |ui| ui.strong(title), |ui| ui.button(way_out));
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| online.page(ui, runner, (&maps, cx.map)));
        if leave.clicked() && online.back_out(runner).is_break() {
            self.online = None;
        }
    }
}

fn role_buttons(ui: &mut Ui, has_data: bool) -> Option<OnlineRole> {
    ui.add_space(4.0);
    widgets::note(
        ui,
        "Host runs a server in the editor. Its players get each edit as you make it, saved or not.",
    );
    let buttons = ui.horizontal(|ui| {
        let host =
            widgets::primary_button(ui, has_data, "Host").clicked().then_some(OnlineRole::Host);
        host.or(ui
            .add_enabled(has_data, egui::Button::new("Join"))
            .clicked()
            .then_some(OnlineRole::Join))
    });
    buttons.inner
}
