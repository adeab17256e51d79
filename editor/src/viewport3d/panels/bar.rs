//! The switches in the viewport's corners, which change how the map is shown and nothing in it.

use egui::{Align, Button, DragValue, Key, Layout, Modifiers, RichText, Ui, UiBuilder};

use crate::{
    viewport3d::camera::FlatView,
    widgets::{number_field, plate},
};

/// In a narrower viewport, the switches show only their signs.
const ROOM_FOR_WORDS: f32 = 560.0;
const VIEWS: [(FlatView, Switch); 3] = [
    (FlatView::Top, Switch::new("", "Top view", Key::M, "Look straight down, as at a plan")),
    (
        FlatView::Front,
        Switch::new("", "Front view", Key::Comma, "Look along -Z, with no perspective"),
    ),
    (
        FlatView::Side,
        Switch::new("", "Side view", Key::Period, "Look along +X, with no perspective"),
    ),
];
const CUTAWAY: Switch = Switch::new(
    "✂",
    "Cutaway",
    Key::J,
    "Leave out what is above a height, to see and build inside",
);

/// How the map is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Switches {
    pub work_light: bool,
    pub view: Option<FlatView>,
    pub cutaway: bool,
    /// Its height, once it has been given one.
    pub cutaway_m: Option<f32>,
    /// The flat views have a grid at first, and the free camera has none.
    grid_if_free: bool,
    no_grid_if_flat: bool,
    pub colliders: bool,
    pub slopes: bool,
    /// `None` in a game that cannot show it.
    pub walkable: Option<bool>,
}

#[derive(Clone, Copy)]
struct Switch {
    icon: &'static str,
    name: &'static str,
    key: Key,
    help: &'static str,
}

impl Switch {
    const fn new(icon: &'static str, name: &'static str, key: Key, help: &'static str) -> Self {
        Self { icon, name, key, help }
    }

    fn is_pressed(self, ui: &Ui) -> bool {
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, self.key))
    }

    fn is_clicked(self, ui: &mut Ui, is_on: bool, has_room: bool) -> bool {
        let text = match (self.icon, has_room) {
            ("", _) => self.name.trim_end_matches(" view").to_owned(),
            (icon, true) => format!("{icon} {}", self.name),
            (icon, false) => icon.to_owned(),
        };
        let button = ui.add(Button::selectable(is_on, RichText::new(text).size(12.5)));
        let tip = format!("{} ({})", self.help, self.key.symbol_or_name());
        let is_clicked = button.accessible_name(self.name).on_hover_text(tip).clicked();
        if is_clicked {
            ui.request_repaint();
        }
        is_clicked
    }
}

impl Switches {
    pub(crate) fn has_grid(&self) -> bool {
        if self.view.is_some() { !self.no_grid_if_flat } else { self.grid_if_free }
    }

    /// Has `is_flipped` say of each switch, given whether it is on, whether it is to change.
    fn flip_overlays(&mut self, mut is_flipped: impl FnMut(Switch, bool) -> bool) {
        let light = Switch::new("☀", "Work light", Key::L, "Edit by daylight, with no fog");
        self.work_light ^= is_flipped(light, self.work_light);
        let grid = Switch::new("▦", "Grid lines", Key::Slash, "Draw a grid, with its scale");
        if is_flipped(grid, self.has_grid()) {
            *(if self.view.is_some() {
                &mut self.no_grid_if_flat
            } else {
                &mut self.grid_if_free
            }) ^= true;
        }
        let colliders =
            Switch::new("⛶", "Colliders", Key::C, "Outline what things run into, in play too");
        self.colliders ^= is_flipped(colliders, self.colliders);
        let slopes = Switch::new(
            "📐",
            "Slopes",
            Key::X,
            "Mark ground that is too steep to walk, in play too",
        );
        self.slopes ^= is_flipped(slopes, self.slopes);
        if let Some(is_on) = &mut self.walkable {
            let help =
                "Mark every floor: green if it can be reached from a spawn, and purple if not";
            *is_on ^= is_flipped(Switch::new("👣", "Walkable", Key::I, help), *is_on);
        }
    }

    fn flip_views(&mut self, mut is_flipped: impl FnMut(Switch, bool) -> bool) {
        for (view, switch) in VIEWS {
            let is_on = self.view == Some(view);
            if is_flipped(switch, is_on) {
                self.view = (!is_on).then_some(view);
            }
        }
        if is_flipped(CUTAWAY, self.cutaway) {
            self.cutaway = !self.cutaway;
            self.cutaway_m = None;
        }
    }

    pub(crate) fn read_keys(&mut self, ui: &Ui) {
        self.flip_overlays(|switch, _| switch.is_pressed(ui));
        self.flip_views(|switch, _| switch.is_pressed(ui));
    }

    /// `before_m` is how far before its middle a view from the front or the side starts.
    pub(crate) fn show(&mut self, ui: &mut Ui, before_m: Option<&mut f32>) {
        let has_room = ui.max_rect().width() > ROOM_FOR_WORDS;
        corner(ui, Align::Max, |ui| {
            self.flip_overlays(|switch, is_on| switch.is_clicked(ui, is_on, has_room))
        });
        corner(ui, Align::Min, |ui| {
            self.flip_views(|switch, is_on| switch.is_clicked(ui, is_on, has_room));
            if let Some(y_m) = &mut self.cutaway_m {
                length(ui, y_m, -1000.0, "", ("Cutaway height", "Drag or type the height"));
            }
            if let Some(before_m) = before_m {
                let help =
                    "The view starts this far in front of its middle. F starts it at the selection";
                length(ui, before_m, 0.0, "Depth ", ("View's depth", help));
            }
        });
    }
}

fn corner(ui: &mut Ui, edge: Align, contents: impl FnOnce(&mut Ui)) {
    let place = UiBuilder::new().id_salt(("switches", edge)).max_rect(ui.max_rect().shrink(8.0));
    plate().show(&mut ui.new_child(place.layout(Layout::left_to_right(edge))), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        contents(ui);
    });
}

fn length(ui: &mut Ui, value_m: &mut f32, least_m: f32, prefix: &str, (name, help): (&str, &str)) {
    let field = DragValue::new(value_m).range(least_m..=1000.0).speed(0.05).max_decimals(2);
    ui.add(number_field(field.prefix(prefix).suffix(" m")))
        .accessible_name(name)
        .on_hover_text(help);
}
