//! Small pieces of interface that the shell and the games' tools share, so that all look alike.

mod arithmetic;
mod compact;
mod naming;
mod number_field;
mod over_picture;
mod plot;

use egui::{
    Button, Color32, Label, Response, RichText, Sense, Stroke, TextStyle, Ui, WidgetInfo, vec2,
};
use nightjar_core::Severity;
pub use nightjar_core::names::file_name;

pub use self::{
    arithmetic::{NumberError, parse_number},
    compact::{slider, tiles},
    naming::NameDialog,
    number_field::number_field,
    over_picture::{plate, tag},
    plot::small_plot,
};
pub(crate) use self::{naming::free_name, over_picture::selection_box, plot::fine_plot};

/// The colours of x, y and z.
pub const AXIS_COLORS: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x4a, 0x56),
    Color32::from_rgb(0x4c, 0xc9, 0x4f),
    Color32::from_rgb(0x3d, 0x8b, 0xff),
];

/// The colour of what is selected, changed or current.
pub fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

/// The sign and colour of a problem.
pub fn severity(ui: &Ui, severity: Severity) -> (&'static str, Color32) {
    match severity {
        Severity::Error => ("⛔", ui.visuals().error_fg_color),
        Severity::Warning => ("⚠", ui.visuals().warn_fg_color),
    }
}

/// The heading of a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).size(10.5).extra_letter_spacing(0.8).weak());
}

/// A small button that shows only `icon`. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let response = ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 1.0);
        let icon = RichText::new(icon).size(12.0);
        ui.add(Button::new(icon).frame_when_inactive(false).min_size(vec2(20.0, 20.0)))
    });
    response.inner.accessible_name(name).on_hover_text(name).on_disabled_hover_text(name)
}

/// One of a row of tabs, underlined while it is the current one.
pub fn tab(ui: &mut Ui, current: bool, title: &str) -> Response {
    let font = TextStyle::Button.resolve(ui.style());
    let text = ui.painter().layout_no_wrap(title.to_owned(), font, Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 14.0, 26.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, current, title));
    let color = match current || response.hovered() || response.has_focus() {
        true => ui.visuals().strong_text_color(),
        false => ui.visuals().weak_text_color(),
    };
    ui.painter().galley(rect.center() - text.size() / 2.0, text, color);
    if current {
        let line = rect.shrink2(vec2(4.0, 1.0));
        ui.painter().hline(line.x_range(), line.bottom(), Stroke::new(2.0, accent(ui)));
    }
    response
}

/// A row of a list that fills the panel's width, with `aside` in weak text at its right end.
pub fn list_row(ui: &mut Ui, selected: bool, text: impl Into<RichText>, aside: &str) -> Response {
    let text = text.into();
    let name = text.text().to_owned();
    let button = Button::selectable(selected, text).right_text(RichText::new(aside).weak());
    ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0))).accessible_name(name)
}

/// The button that most people will want, in the accent colour.
pub fn primary_button(ui: &mut Ui, enabled: bool, text: &str) -> Response {
    let text = RichText::new(text).color(ui.visuals().extreme_bg_color);
    ui.add_enabled(enabled, Button::new(text).fill(accent(ui)))
}

/// A wrapped line of quiet explanation.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).weak()).wrap());
}

/// A file's name without its folder or extension.
pub fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// `word` as the start of a sentence, with spaces for its underscores.
pub fn in_words(word: &str) -> String {
    capitalized(&word.replace('_', " "))
}

/// `text` as the start of a sentence.
pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The name of a game or a map as a title: "Night garden" for `night-garden`.
pub fn name_in_words(name: &str) -> String {
    in_words(&name.replace('-', " "))
}

/// "1 error", "2 errors".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// The frame of a dialog.
pub fn dialog(ui: &Ui) -> egui::Frame {
    egui::Frame::popup(ui.style()).inner_margin(18).corner_radius(10)
}

/// A dialog's last row. The first button added is the one furthest right.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 5.0);
        buttons(ui)
    };
    egui::Sides::new().height(28.0).show(ui, |_| {}, row).1
}

/// `text`, cut to `max_chars` with an ellipsis if it is longer.
pub fn shortened(text: &str, max_chars: usize) -> String {
    match text.chars().nth(max_chars) {
        Some(_) => text.chars().take(max_chars - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A number on a small coloured plate.
pub fn badge(ui: &mut Ui, number: usize, color: Color32) -> Response {
    let ink = ui.visuals().extreme_bg_color;
    let text =
        ui.painter().layout_no_wrap(number.to_string(), egui::FontId::proportional(11.0), ink);
    ui.add_space(-ui.spacing().item_spacing.x - 2.0);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 10.0, 16.0), Sense::hover());
    ui.painter().rect_filled(rect, 8, color);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
    response
}

/// Gives `contents` exactly the room that is left, so that a panel keeps its size whatever is in it.
pub fn confined<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, room) = ui.allocate_space(ui.available_size().max(egui::Vec2::ZERO));
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(room));
    inside.shrink_clip_rect(room.expand(4.0));
    contents(&mut inside)
}

/// Has the scroll areas in `ui` keep their bars beside their contents, not over them.
pub(crate) fn reserve_scroll_bar(ui: &mut Ui) {
    let scroll = &mut ui.spacing_mut().scroll;
    scroll.bar_width = 6.0;
    scroll.floating_allocated_width = 8.0;
}

/// Buttons that turn pages, which are counted from 1. Returns the page to show.
pub(crate) fn pager(ui: &mut Ui, mut page: usize, pages: usize) -> usize {
    ui.horizontal(|ui| {
        page -= usize::from(icon_button(ui, "⏴", "Previous page").clicked());
        let number = egui::DragValue::new(&mut page).range(1..=pages).prefix("Page ");
        ui.add(number.suffix(format!(" of {pages}"))).on_hover_text("Drag or type a page");
        page += usize::from(icon_button(ui, "⏵", "Next page").clicked());
    });
    page.clamp(1, pages)
}

/// "Layer" for "Layers", and "Enemy" for "Enemies".
pub(crate) fn singular(plural: &str) -> String {
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix('s').unwrap_or(plural).to_owned(),
    }
}

/// Whether Enter was just pressed in a text field.
pub(crate) fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}
