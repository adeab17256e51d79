//! The switches in the viewport's corner, which change how the map is shown and nothing in it.

use egui::{Button, Key, Modifiers, RichText, Ui, UiBuilder};

use crate::widgets::plate;

/// In a narrower viewport, the switches show only their signs.
const ROOM_FOR_WORDS: f32 = 470.0;

/// How the map is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switches {
    pub work_light: bool,
    pub top_view: bool,
    pub colliders: bool,
    pub slopes: bool,
}

impl Switches {
    fn each(&mut self) -> [(&mut bool, &'static str, &'static str, Key, &'static str); 4] {
        [
            (&mut self.work_light, "☀", "Work light", Key::L, "Edit by daylight, with no fog"),
            (&mut self.top_view, "🗺", "Top view", Key::M, "Look straight down, as at a map"),
            (
                &mut self.colliders,
                "⛶",
                "Colliders",
                Key::C,
                "Outline what things run into, in play too",
            ),
            (
                &mut self.slopes,
                "📐",
                "Slopes",
                Key::X,
                "Mark ground that is too steep to walk, in play too",
            ),
        ]
    }

    pub(crate) fn read_keys(&mut self, ui: &Ui) {
        for (is_on, _, _, key, _) in self.each() {
            *is_on ^= ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let room = ui.max_rect().shrink(8.0);
        let layout = egui::Layout::left_to_right(egui::Align::Max);
        let mut corner =
            ui.new_child(UiBuilder::new().id_salt("switches").max_rect(room).layout(layout));
        plate().show(&mut corner, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (is_on, icon, name, key, help) in self.each() {
                let text = if room.width() > ROOM_FOR_WORDS {
                    format!("{icon} {name}")
                } else {
                    icon.to_owned()
                };
                let button = ui.add(Button::selectable(*is_on, RichText::new(text).size(12.5)));
                if button
                    .accessible_name(name)
                    .on_hover_text(format!("{help} ({})", key.name()))
                    .clicked()
                {
                    *is_on = !*is_on;
                    ui.request_repaint();
                }
            }
        });
    }
}
