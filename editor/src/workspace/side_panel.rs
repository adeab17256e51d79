//! The right-hand panel: the inspector, with the outliner under it.

use egui::{CursorIcon, Rect, Sense, Ui, UiBuilder};
use nightjar_core::{FileKind, GameData};

use super::{
    GameWorkspace, Shell, WorkspaceState,
    dock::{self, Edge},
    outliner,
};
use crate::{
    DataOf, Documents, Tools, ValuePath,
    action::Action,
    inspector::{Request, Subject},
    widgets,
};

/// The least height of the outliner while it is open, and the largest share of the panel that it takes.
const LEAST_OUTLINER_PX: f32 = 90.0;
const MOST_OUTLINER_SHARE: f32 = 0.75;
/// The room on each side of the line between the two.
const GAP_PX: f32 = 4.0;

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn side_panel(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let mut width_px = shell.preferences.layout.right_px;
        dock::show(ui, Edge::Right, "inspector", &mut width_px, |ui| {
            let whole = ui.max_rect();
            let file = self.state.shown_file();
            let file = file.filter(|file| outliner::has_lists(&self.state.documents, file));
            let layout = &mut shell.preferences.layout;
            let height_px = match file {
                None => 0.0,
                Some(_) if layout.outliner_folded => outliner::HEADER_PX + GAP_PX,
                Some(_) => fitted(layout.outliner_px as f32, whole),
            };
            let (upper, lower) = whole.split_top_bottom_at_y(whole.bottom() - height_px);
            // The inspector goes first: it must take in what was being typed before a click on a row
            // selects something else.
            let upper = upper.with_max_y(upper.bottom() - 2.0 * GAP_PX);
            within(ui, "inspector", upper, |ui| self.inspector_part(ui));
            let Some(file) = file else { return };
            let line = (lower.x_range(), lower.top());
            ui.painter().hline(line.0, line.1, ui.visuals().widgets.noninteractive.bg_stroke);
            if !layout.outliner_folded
                && let Some(y) = drag_edge(ui, lower)
            {
                layout.outliner_px = fitted(whole.bottom() - y, whole).round().into();
            }
            let table = self.tools.outlined(&self.state.documents).unwrap_or(ValuePath::file(file));
            let mut is_folded = layout.outliner_folded;
            within(ui, "outliner", lower.with_min_y(lower.top() + GAP_PX), |ui| {
                let mut cx = self.state.context(ui, shell);
                if self.outliner.show(ui, &mut self.tools, &mut cx, &table, &mut is_folded) {
                    self.queued.push(Action::Frame);
                }
            });
            shell.preferences.layout.outliner_folded = is_folded;
        });
        shell.preferences.layout.right_px = width_px;
    }

    fn inspector_part(&mut self, ui: &mut Ui) {
        let mut files: Vec<_> = self.state.shown_file().into_iter().collect();
        let WorkspaceState { documents, validation, selection, play, map, .. } = &mut self.state;
        let patterns = documents
            .parsed()
            .kinds()
            .iter()
            .filter(|kind| kind.schema().is_some() && !kind.is_presentation());
        let single = patterns.map(FileKind::pattern).filter(|path| !path.contains('*'));
        let mut single = single.filter(|path| Some(*path) != T::only_map_file()).map(str::to_owned);
        // The first is the game's rules, which are tuned most.
        files.extend(
            single.next().into_iter().chain(T::related_files(documents, map)).chain(single),
        );
        let project = documents.files().clone();
        let names = |set: &str| validation.names(&project, set);
        let subject = Subject {
            documents,
            selection,
            problems: validation.problems(),
            names: &names,
            first_value: &|item: &ValuePath, all: &Documents| self.tools.first_value(item, all),
            note: &|item: &ValuePath, all: &Documents| T::note(item, all, map),
            plane: T::PLANE,
            files,
            under_way: play.has_started(),
        };
        match ui.push_id(DataOf::<T>::NAME, |ui| self.inspector.show(ui, subject)).inner {
            Some(Request::PlaySound(index)) => self.queued.push(Action::PlaySound(index)),
            Some(Request::Restart) => self.queued.push(Action::Restart),
            Some(Request::Fit(number)) => self.state.requests.fit = Some(number),
            Some(Request::PasteTable(list)) => self.state.requests.table = Some(list),
            None => {}
        }
    }
}

fn fitted(height_px: f32, panel: Rect) -> f32 {
    height_px.max(LEAST_OUTLINER_PX).min(panel.height() * MOST_OUTLINER_SHARE)
}

fn within(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    let id = ui.make_persistent_id(name);
    widgets::confined(&mut ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect)), contents);
}

/// The height on screen to which the top edge of `part` is being dragged, if it is.
fn drag_edge(ui: &Ui, part: Rect) -> Option<f32> {
    let edge = Rect::from_x_y_ranges(part.x_range(), part.top() - GAP_PX..=part.top() + GAP_PX);
    let handle = ui.interact(edge, ui.make_persistent_id("outliner's edge"), Sense::drag());
    let handle = handle.on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
    if handle.hovered() || handle.dragged() {
        ui.painter().hline(edge.x_range(), part.top(), ui.visuals().widgets.hovered.fg_stroke);
    }
    handle.interact_pointer_pos().filter(|_| handle.dragged()).map(|at| at.y)
}
