//! The pages that every game has, and the parts that they are made of.

pub(crate) mod keys;
mod option_buttons;
mod options;
mod touch_card;

use egui::{
    Align, Align2, Area, Button, Color32, FontId, Frame, Id, Layout, Order, Response, RichText,
    ScrollArea, Stroke, TextStyle, Ui, vec2,
};

use nightjar_core::{Word, Words};

pub use keys::KeysPage;
pub(crate) use option_buttons::option_buttons;
pub use options::settings_page;

use crate::{HudLayout, InputDevice, input::Devices, theme};

/// The least room, in points, that the menus have for their wide layout.
const WIDE_ROOM: glam::Vec2 = glam::Vec2::new(720.0, 640.0);

/// The size of the window that `context` draws, in the system's points.
fn window_size(context: &egui::Context) -> glam::Vec2 {
    <[f32; 2]>::from(context.content_rect().size() * context.zoom_factor()).into()
}

/// The shape of the room that the menus have.
pub(crate) fn layout(context: &egui::Context) -> HudLayout {
    HudLayout::of(window_size(context), WIDE_ROOM)
}

/// Draws the menus smaller in a window that has no room for them.
pub(crate) fn fit_to_window(context: &egui::Context) {
    let room = window_size(context) / layout(context).room(WIDE_ROOM);
    // In steps, since every new scale has all its glyphs drawn afresh.
    let zoom = ((room.min_element() * 8.0 + 0.01).floor() / 8.0).clamp(0.5, 1.0);
    if zoom != context.zoom_factor() {
        context.set_zoom_factor(zoom);
    }
}

/// The words of the game that is on screen, where there is no [`Frame`](crate::Frame) to give them.
pub fn words(ui: &Ui) -> Words {
    ui.data(|data| data.get_temp(Id::unique("words"))).unwrap_or_default()
}

/// The text of one of the menus' own words.
pub(crate) fn say(ui: &Ui, word: Word) -> String {
    words(ui).get(word).to_owned()
}

/// Has the menus that `context` draws from now on use `words`.
pub fn set_words(context: &egui::Context, words: Words) {
    context.data_mut(|data| data.insert_temp(Id::unique("words"), words));
}

/// Whether the player is using a touch screen.
pub(crate) fn is_touched(ui: &Ui) -> bool {
    Devices::device(ui.ctx()) == InputDevice::Touch
}

/// Scrolls to a widget as the focus comes to it.
pub(crate) fn kept_in_view(widget: Response) -> Response {
    if widget.has_focus() && Devices::device(&widget.ctx) == InputDevice::Gamepad {
        widget.scroll_to_me(None);
    }
    widget
}

/// Gives `ui` the larger type and spacing of a game's menus.
pub fn style(ui: &mut Ui, accent: Color32) {
    let style = ui.style_mut();
    for text in [TextStyle::Body, TextStyle::Button] {
        style.text_styles.insert(text, FontId::proportional(16.0));
    }
    style.spacing.item_spacing = vec2(10.0, 8.0);
    style.spacing.button_padding = vec2(12.0, 4.0);
    style.spacing.interact_size.y = 26.0;
    style.spacing.icon_width = 18.0;
    style.spacing.slider_width = 170.0;
    theme::accent(&mut style.visuals, accent);
}

/// A page in the middle of the window, over whatever is there, which it dims.
pub fn page<T>(
    ui: &Ui,
    title: &str,
    width: f32,
    accent: Color32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    page_with_way_out(ui, title, width, accent, None, contents).0
}

/// As [`page`], with a last button that stays in view however far the rest scrolls. Also returns
/// whether that was clicked.
pub(crate) fn page_with_way_out<T>(
    ui: &Ui,
    title: &str,
    width: f32,
    accent: Color32,
    way_out: Option<&str>,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (T, bool) {
    let room = ui.ctx().content_rect();
    ui.painter().rect_filled(room, 0, theme::NIGHT.gamma_multiply(0.7));
    let area = Area::new(Id::unique(("page", title))).order(Order::Middle).fade_in(false);
    let frame = Frame::new().fill(theme::PANEL).stroke(Stroke::new(1.0, theme::LINE));
    let area = area.anchor(Align2::CENTER_CENTER, [0.0; 2]).default_height(room.height());
    let shown = area.show(ui.ctx(), |ui| {
        let is_wide = layout(ui.ctx()) == HudLayout::Wide;
        let (margin, title_size, trim) =
            if is_wide { (26.0, 28.0, 130.0) } else { (14.0, 22.0, 84.0) };
        frame.corner_radius(12).inner_margin(margin).show(ui, |ui| {
            style(ui, accent);
            ui.set_width(width.min(room.width() - 2.0 * margin - 14.0).max(60.0));
            if ui.available_width() < 420.0 {
                ui.spacing_mut().slider_width = 96.0;
            }
            ui.label(RichText::new(title).size(title_size).color(accent));
            ui.add_space(if is_wide { 6.0 } else { 0.0 });
            let tallest =
                (room.height() - trim - if way_out.is_some() { 44.0 } else { 0.0 }).max(60.0);
            // A bar that showed only under the pointer would not tell that there is more.
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let area = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest);
            (
                area.show(ui, contents).inner,
                way_out.is_some_and(|label| wide_button(ui, label).clicked()),
            )
        })
    });
    shown.inner.inner
}

/// A button as wide as its menu.
pub fn wide_button(ui: &mut Ui, label: &str) -> Response {
    kept_in_view(ui.add_sized([ui.available_width(), 36.0], Button::new(label).corner_radius(6)))
}

/// The one button on a page that most people want, in the menu's colour.
pub fn main_button(ui: &mut Ui, label: &str) -> Response {
    let text = RichText::new(label).size(19.0).color(theme::NIGHT);
    let button = Button::new(text).fill(ui.visuals().hyperlink_color).corner_radius(6);
    let button = kept_in_view(ui.add_sized([ui.available_width(), 42.0], button));
    // A gamepad starts here, whatever stands before it.
    let had_focus = ui.memory(|memory| memory.had_focus_last_frame(button.id));
    if Devices::seeks_focus(ui.ctx()) && !had_focus {
        button.request_focus();
    }
    button
}

/// A line with `label` on the left and a control on the right. Returns the label's response too,
/// so that the control can be named by it.
pub fn row<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, &Response) -> T) -> T {
    let line = ui.horizontal(|ui| {
        let label = ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| control(ui, &label)).inner
    });
    line.inner
}
