//! Turning keys into a workspace's actions, and doing them.

use egui::{Event, Key, Modifiers, Ui};
use glam::DVec2;

use super::{GameWorkspace, Shell, WorkspaceState, keys::is_covered, maps, outliner};
use crate::{
    Documents, Mode, Tool, Tools, ValuePath,
    action::{Action, MapAction},
    objects,
    tools::map_files,
};

const ARROWS: [(Key, DVec2); 4] = [
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowRight, DVec2::X),
    (Key::ArrowUp, DVec2::NEG_Y),
    (Key::ArrowDown, DVec2::Y),
];
/// How many steps an arrow key nudges while Shift is held.
const LONG_NUDGE: f64 = 5.0;

impl<T: Tools> GameWorkspace<T> {
    /// Whether a button or a nudging key is down, which keeps a gesture going.
    pub(super) fn is_held(&self, ui: &Ui) -> bool {
        let nudges = self.state.tool != Tool::PLAY;
        ui.input(|input| {
            (input.pointer.primary_down() && !self.game_has_press)
                || (nudges && ARROWS.iter().any(|(key, _)| input.key_down(*key)))
        })
    }

    pub(super) fn read_keys(&mut self, ui: &Ui, shell: &mut Shell<'_>) {
        let press = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let is_pressing =
            self.state.tool != Tool::PLAY && ui.input(|input| input.pointer.primary_down());
        let is_dragging =
            self.state.documents.is_in_gesture() || ui.dragged_id().is_some() || is_pressing;
        let (is_typing, is_playing) = (ui.text_edit_focused(), self.state.tool == Tool::PLAY);
        let game_has_drag = is_playing && ui.dragged_id() == Some(super::viewport::id());
        if is_dragging && !game_has_drag && press(Modifiers::NONE, Key::Escape) {
            self.state.documents.abort();
            return ui.stop_dragging();
        }
        if is_covered(ui) {
            return;
        }
        for action in Action::WITH_KEYS {
            let yields =
                (is_typing && action.yields_to_text()) || (is_playing && action.yields_to_game());
            if !yields && action.about().is_pressed(ui) {
                self.queued.push(action);
            }
        }
        // Esc takes the focus from a text field before this frame begins, and is then the field's.
        let was_typing = std::mem::replace(&mut self.was_typing, is_typing);
        if is_typing {
            return;
        }
        if press(Modifiers::COMMAND, Key::Y) {
            self.queued.push(Action::Redo);
        }
        if !was_typing && press(Modifiers::NONE, Key::Escape) {
            if is_playing {
                self.pick_tool(self.editing_tool)
            } else if self.timeline.comparison.is_open {
                self.timeline.comparison.is_open = false
            } else if self.state.selection.items().is_empty() {
                self.tools.leave_scope(&mut self.state.context(ui, shell))
            } else {
                self.state.selection.clear()
            }
        }
        // While the right button is down, letters fly a 3D camera.
        if !is_playing && !ui.input(|input| input.pointer.secondary_down()) {
            self.read_editing_keys(ui);
        }
    }

    fn read_editing_keys(&mut self, ui: &Ui) {
        let press = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if let Some(tool) = Self::PALETTE.iter().find(|tool| press(tool.key)) {
            self.pick_tool(*tool);
        }
        if press(Key::Backspace) {
            self.queued.push(Action::Delete);
        }
        let reach = if ui.input(|input| input.modifiers.shift) { LONG_NUDGE } else { 1.0 };
        let presses = |key| ui.input(|input| input.num_presses(key)) as f64;
        let nudge: DVec2 = ARROWS.iter().map(|(key, way)| *way * presses(*key) * reach).sum();
        self.state.commands.nudge = (nudge != DVec2::ZERO).then_some(nudge);
        // The window turns the clipboard's keys into events of their own.
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Paste(text) = event {
                self.clipboard = Some(text);
                self.queued.push(Action::Paste);
            } else if matches!(event, Event::Copy | Event::Cut) {
                self.queued.push(if event == Event::Cut { Action::Cut } else { Action::Copy });
            }
        }
    }

    pub(super) fn can(&self, action: Action) -> bool {
        let WorkspaceState { documents, selection, play, .. } = &self.state;
        let has_game = play.session().is_some();
        match action {
            Action::Undo => documents.undo_name().is_some(),
            Action::Redo => documents.redo_name().is_some(),
            Action::Cut | Action::Copy | Action::Duplicate | Action::Delete => {
                !selection.items().is_empty()
            }
            Action::Paste => self.clipboard.is_some(),
            Action::SelectAll | Action::Frame | Action::Open(_) | Action::PlaySound(_) => true,
            Action::Pause | Action::Step | Action::Restart if play.is_online() => false,
            Action::Play | Action::Step | Action::SwitchTool => has_game,
            Action::Pause | Action::Restart | Action::Stop => play.has_started(),
            Action::Map(_) if T::MAP_FILES.is_empty() => false,
            Action::Map(_) if !T::can_change_maps(&self.state.documents) => false,
            Action::Map(MapAction::New) => true,
            Action::Map(MapAction::Duplicate | MapAction::Rename) => {
                self.state.map_file().is_some()
            }
            Action::Map(MapAction::Delete) => {
                self.state.map_file().is_some() && self.state.maps().len() > 1
            }
        }
    }

    pub(super) fn act(&mut self, action: Action, ui: &Ui, shell: &mut Shell<'_>) {
        self.state.selection.track(&self.state.documents);
        if !self.can(action) {
            return;
        }
        let WorkspaceState { documents, selection, play, commands, .. } = &mut self.state;
        match action {
            Action::Undo => self.travel(ui, shell, "Undid", Documents::undo_name, Documents::undo),
            Action::Redo => self.travel(ui, shell, "Redid", Documents::redo_name, Documents::redo),
            Action::Copy => self.copy(ui),
            Action::Cut => {
                self.copy(ui);
                self.act(Action::Delete, ui, shell);
            }
            Action::Paste => self.paste(ui, shell, "Paste", self.clipboard.clone()),
            Action::Duplicate => {
                let text = objects::copy(documents, selection);
                self.paste(ui, shell, "Duplicate", text);
            }
            Action::Delete => self.apart_from_drag(ui, |workspace| {
                workspace.tools.delete(&mut workspace.state.context(ui, shell))
            }),
            Action::SelectAll => {
                let table = self.edited_table();
                self.state.selection.set(outliner::objects(&self.state.documents, &table));
            }
            Action::Frame => commands.frame = true,
            Action::Open(file) => self.open_presentation(file, shell),
            Action::PlaySound(index) => self.play_sound(index, shell),
            Action::Play | Action::Pause if play.is_at_start_of_opened_run() => play.watch(0),
            Action::Play => {
                if play.session().is_some_and(|session| session.is_watching()) {
                    play.take_over();
                }
                play.start();
                self.pick_tool(Tool::PLAY);
            }
            Action::Pause if play.mode() == Mode::Paused => play.start(),
            Action::Pause => play.pause(),
            Action::Step => play.step(),
            Action::Restart => play.restart(),
            Action::Stop => {
                play.stop();
                self.pick_tool(self.editing_tool);
                self.pruned = 0;
            }
            Action::SwitchTool if self.state.tool == Tool::PLAY => {
                self.pick_tool(self.editing_tool)
            }
            Action::SwitchTool => self.take_up_play(),
            Action::Map(MapAction::Delete) => {
                let (word, name) = (T::MAP_WORD, &self.state.map);
                shell.status.say(format!("Deleted the {word} {name}. Undo brings it back."));
                self.change_map(MapAction::Delete, String::new());
            }
            Action::Map(action) => {
                self.naming =
                    Some(maps::naming(action, &self.state.map, T::MAP_WORD, &self.state.maps()));
            }
        }
    }

    /// Gives the game the pointer and keys. One that is paused stays so.
    pub(super) fn take_up_play(&mut self) {
        if !self.state.play.has_started() {
            self.state.play.start();
        }
        self.pick_tool(Tool::PLAY);
    }

    fn travel(
        &mut self,
        ui: &Ui,
        shell: &mut Shell<'_>,
        verb: &str,
        name: fn(&Documents) -> Option<&str>,
        go: fn(&mut Documents),
    ) {
        shell.status.say(format!("{verb}: {}", name(&self.state.documents).unwrap_or_default()));
        let WorkspaceState { documents, map, play, .. } = &mut self.state;
        let before = documents.files().clone();
        go(documents);
        // A change to another map must not go unseen, but is no reason to end a game.
        let changed = documents.files().differences(&before);
        let there = changed.iter().filter(|path| documents.files().get(path).is_some());
        let maps: Vec<_> =
            there.filter_map(|path| map_files::owner::<T>(documents, map, path)).collect();
        if let Some(other) =
            maps.first().filter(|_| !maps.contains(&map.as_str()) && !play.has_started())
        {
            self.open_map((*other).to_owned());
        }
        self.end_drag(ui);
    }

    /// Makes a change that is a step of its own, even in the middle of a drag.
    fn apart_from_drag(&mut self, ui: &Ui, change: impl FnOnce(&mut Self)) {
        self.state.documents.commit();
        self.state.documents.begin();
        change(self);
        self.end_drag(ui);
    }

    /// Stops a drag whose objects may just have gone from under it.
    fn end_drag(&mut self, ui: &Ui) {
        if ui.input(|input| input.pointer.any_down()) && self.state.tool != Tool::PLAY {
            self.state.documents.interrupt();
            ui.stop_dragging();
        }
    }

    /// The table whose objects are being edited: the map's file, or what the tools have opened.
    fn edited_table(&self) -> ValuePath {
        let file = || ValuePath::file(self.state.shown_file().unwrap_or_default());
        self.tools.outlined(&self.state.documents).unwrap_or_else(file)
    }

    fn copy(&mut self, ui: &Ui) {
        if let Some(text) = objects::copy(&self.state.documents, &self.state.selection) {
            ui.copy_text(text.clone());
            self.clipboard = Some(text);
        }
    }

    fn paste(&mut self, ui: &Ui, shell: &mut Shell<'_>, verb: &str, text: Option<String>) {
        let (Some(text), into) = (text, self.edited_table()) else {
            return;
        };
        self.apart_from_drag(ui, |Self { state, .. }| {
            match objects::paste(&mut state.documents, &mut state.selection, verb, &text, &into) {
                Ok(()) => state.commands.nudge = Some(DVec2::ONE),
                Err(refusal) => {
                    state.documents.abort();
                    shell.status.say(refusal);
                }
            }
        });
    }

    pub(super) fn name_map(&mut self, ui: &Ui) {
        let Some(naming) = &mut self.naming else { return };
        let Some(answer) = naming.show(ui) else {
            return;
        };
        let action = naming.action();
        self.naming = None;
        if let Some(name) = answer {
            if action == MapAction::Rename {
                self.renames.expect(&self.state.map, &name);
            }
            self.change_map(action, name);
        }
    }

    fn change_map(&mut self, action: MapAction, name: String) {
        maps::apply::<T>(&mut self.state.documents, action, &self.state.map, &name);
        self.state.play.stop();
        self.pick_tool(self.editing_tool);
        self.open_map(name);
    }
}
