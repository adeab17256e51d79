//! The viewport: the tools' input, then the game's own picture, then what is painted over it.

use egui::{
    CentralPanel, FontId, Frame, Id, Label, Margin, Panel, Rect, RichText, Sense, Sides, Ui,
    UiBuilder, vec2,
};
use nightjar_app::{GameRunner, Request, RunOptions, theme};

use super::{GameWorkspace, Shell, WorkspaceState, keys::is_covered};
use crate::{Mode, Tool, Tools, action::Action, projection::Projection, widgets};

/// The id of the viewport's response.
pub(super) fn id() -> Id {
    Id::unique("viewport")
}

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn viewport(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        self.help_line(ui);
        CentralPanel::no_frame().frame(Frame::new().fill(theme::NIGHT)).show(ui, |ui| {
            let rect = ui.max_rect();
            if rect.width() >= 1.0 && rect.height() >= 1.0 {
                ui.shrink_clip_rect(rect);
                self.with_game_keys(ui, |workspace, ui| workspace.picture(ui, rect, shell));
            }
        });
    }

    fn picture(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell<'_>) {
        // The rim is left to the edges of the panels round it, which can be dragged.
        let inner = rect.shrink(ui.style().interaction.resize_grab_radius_side);
        let response = ui.interact(inner, id(), Sense::CLICK | Sense::DRAG).with_new_rect(rect);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
        // The panels may have changed something since the frame began.
        self.apply_documents(shell);
        self.tools.viewport(ui, &response, &mut self.state.context(ui, shell));
        self.apply_documents(shell);

        let overlay = self.tools.overlay3d(ui, &mut self.state.context(ui, shell));
        self.state.play.set_overlay(overlay);
        let camera = self.tools.camera(ui, &self.state.context(ui, shell));
        let is_played = self.state.tool == Tool::PLAY;
        // The HUD is laid out round the game's own view, not round an editing camera's.
        let has_hud =
            is_played || self.state.is_guest || (camera.is_none() && self.state.play.has_started());
        let listens = is_played && !is_covered(ui);
        self.game_has_press = is_played && response.is_pointer_button_down_on();
        let run_options =
            RunOptions { listens, has_hud, camera, is_in_editor: true, ..RunOptions::default() };
        if let Some(request) = self.state.play.show(ui, &response, shell.platform, run_options) {
            let action = match request {
                Request::Restart if !self.state.play.is_online() => Action::Restart,
                Request::Restart | Request::Leave => Action::Stop,
                Request::NextMap => {
                    self.open_next_map();
                    Action::Play
                }
                _ => Action::Pause,
            };
            self.queued.push(action);
            ui.request_repaint();
        }

        self.ghost.update(ui, &self.state.context(ui, shell));
        let camera = self.state.play.runner().and_then(GameRunner::camera).or(camera);
        if let Some(camera) = camera {
            self.ghost.paint(ui, rect, camera);
        }
        let mut over = ui.new_child(UiBuilder::new().id_salt("overlay").max_rect(rect));
        self.tools.overlay(&mut over, &mut self.state.context(ui, shell));
        if let Some(camera) = camera {
            self.ring_mark(
                ui,
                &Projection { camera, rect, pixels_per_point: ui.pixels_per_point() },
            );
        }
        self.online.update(ui, rect, listens, &mut self.state.context(ui, shell));
        self.signs(ui, rect);
    }

    fn open_next_map(&mut self) {
        if let Some(next) = self.state.play.runner().and_then(GameRunner::next_map) {
            self.state.requests.map = Some(T::map_asked_for(&self.state.documents, &next.name));
        }
    }

    /// Says why there is no picture, or frames one that has the keys.
    fn signs(&self, ui: &Ui, rect: Rect) {
        let WorkspaceState { play, tool, .. } = &self.state;
        let (painter, error) = (ui.painter(), self.state.blocking_error());
        let panic = play.panic();
        if play.session().is_none() || panic.is_some() {
            let text = match (&panic, error) {
                (Some(panic), _) => format!(
                    "The rules panicked{}: {}\n\nThe game stands on the tick before. {}",
                    super::problems::at_place(panic),
                    widgets::shortened(&panic.message, 400),
                    match play.is_cut_short() {
                        true => "The rest of the record comes back once the code is fixed.",
                        false => "The record and your edits are whole.",
                    }
                ),
                (None, Some(error)) => format!(
                    "This game cannot run yet.\n\n{error}\n\nClick it under Problems to fix it."
                ),
                (None, None) => {
                    format!("There is no {} to show. The File menu makes one.", T::MAP_WORD)
                }
            };
            let text = painter.layout(
                text,
                FontId::proportional(14.0),
                theme::TEXT,
                (rect.width() - 60.0).min(440.0),
            );
            // The tick before a panic stays in view.
            let middle = match panic {
                Some(_) => rect.center_bottom() - vec2(0.0, 64.0 + text.size().y / 2.0),
                None => rect.center(),
            };
            let plate = Rect::from_center_size(middle, text.size() + vec2(36.0, 32.0));
            painter.rect(plate, 8, theme::RAISED, (1.0, theme::ERROR), egui::StrokeKind::Inside);
            painter.galley(middle - text.size() / 2.0, text, theme::TEXT);
        } else if *tool == Tool::PLAY {
            painter.rect_stroke(rect, 0, (1.5, widgets::accent(ui)), egui::StrokeKind::Inside);
        }
    }

    /// The line under the viewport: how to use the tool, and what the picture is of.
    fn help_line(&self, ui: &mut Ui) {
        let WorkspaceState { play, tool, is_guest, .. } = &self.state;
        let is_stale = self.state.blocking_error().is_some() && play.session().is_some();
        let (help, color, tint) = match is_stale {
            true => (
                "⛔  The game keeps its last valid data until the errors are fixed.",
                theme::ERROR,
                0.16,
            ),
            false if *is_guest && *tool != Tool::PLAY => (
                "A guest sees only what a player does. F2 gives the game the keys.",
                theme::MUTED,
                0.0,
            ),
            false if *tool == Tool::PLAY && play.mode() == Mode::Paused => {
                ("The game stands still. F5 plays on from here.", theme::WARNING, 0.0)
            }
            false => (tool.help, theme::MUTED, 0.0),
        };
        let state = match (play.mode(), play.session()) {
            _ if play.is_online() => "▶ Online",
            (Mode::Stopped, _) | (_, None) => "",
            (_, Some(session)) if session.looped().is_some() => "🔁 Looping",
            (_, Some(session)) if session.is_watching() => "👁 Watching",
            (_, Some(session)) if session.is_rewound() => "⏪ Rewound",
            (Mode::Paused, _) => "⏸ Paused",
            (Mode::Running, _) => "▶ Running",
        };
        let frame = Frame::new().fill(theme::PANEL.lerp_to_gamma(color, tint));
        Panel::bottom("help").frame(frame.inner_margin(Margin::symmetric(10, 2))).show(ui, |ui| {
            let text = |text: &str, color| RichText::new(text).size(12.0).color(color);
            let help = |ui: &mut Ui| ui.add(Label::new(text(help, color)).truncate());
            Sides::new()
                .height(17.0)
                .shrink_left()
                .show(ui, help, |ui| ui.label(text(state, theme::ACCENT)));
        });
    }
}
