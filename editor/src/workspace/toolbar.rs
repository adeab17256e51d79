//! A workspace's part of the top bar: its menu lines, the map picker and the play controls.

use egui::{Button, ComboBox, RichText, Ui};

use super::{GameWorkspace, maps};
use crate::{
    Mode, Tools,
    action::{Action, MapAction},
    widgets,
};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn menu_items(&mut self, ui: &mut Ui, actions: &[Action]) {
        for &action in actions {
            let (about, documents) = (action.about(), &self.state.documents);
            let step =
                [(Action::Undo, documents.undo_name()), (Action::Redo, documents.redo_name())];
            let label = match (action, step.iter().find(|(which, _)| *which == action)) {
                (Action::Map(MapAction::Delete), _) => format!("{} {}", about.label, T::MAP_WORD),
                (Action::Map(_), _) => format!("{} {}…", about.label, T::MAP_WORD),
                (_, Some((_, Some(name)))) => {
                    format!("{}: {}", about.label, widgets::shortened(name, 32))
                }
                _ => about.label.to_owned(),
            };
            if about.menu_item(ui, &label, self.can(action)).clicked() {
                self.queued.push(action);
            }
        }
    }

    pub(super) fn map_picker(&mut self, ui: &mut Ui) {
        if let Some(map) = maps::picker(ui, &self.state.maps(), &self.state.map, T::MAP_WORD) {
            self.state.requests.map = Some(map);
        }
        ui.separator();
    }

    pub(super) fn play_controls(&mut self, ui: &mut Ui) {
        let mode = self.state.play.mode();
        let buttons = [
            (Action::Play, "▶", mode == Mode::Running),
            (Action::Pause, "⏸", mode == Mode::Paused),
            (Action::Step, "⏭", false),
            (Action::Restart, "⟲", false),
            (Action::Stop, "⏹", false),
        ];
        // In a narrow window the signs alone must do.
        let has_words = ui.available_width() > 470.0;
        for (action, icon, is_on) in buttons {
            let about = action.about();
            let mut icon = RichText::new(icon);
            if action == Action::Play {
                icon = icon.color(widgets::accent(ui));
            }
            let button =
                if has_words { Button::new((icon, about.label)) } else { Button::new(icon) };
            let button = ui.add_enabled(self.can(action), button.selected(is_on));
            let tip = format!("{} ({})", about.help, about.keys(ui));
            if button
                .accessible_name(about.label)
                .on_hover_text(&tip)
                .on_disabled_hover_text(&tip)
                .clicked()
            {
                self.queued.push(action);
            }
        }
        let speed = &mut self.state.play.speed;
        let picker = ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("×{speed}"));
        let picker = picker.show_ui(ui, |ui| {
            for option in SPEEDS {
                ui.selectable_value(speed, option, format!("×{option}"));
            }
        });
        picker.response.accessible_name("Speed").on_hover_text("How fast the game runs");
    }
}
