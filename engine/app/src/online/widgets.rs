//! The small pieces that the online pages share.

use egui::{
    Align, Frame, Key, Label, Layout, Response, RichText, TextEdit, TextStyle, Ui, WidgetText,
};
use nightjar_core::Word;

use crate::{
    menus::{self, say},
    theme,
    words::{messages::MESSAGES, online as text},
};

pub(super) const FIELD_WIDTH: f32 = 300.0;

pub(super) fn address_rows(ui: &mut Ui, urls: &[String]) {
    // Loopback comes last, and is of use to a friend only if there is nothing else.
    for url in urls.iter().take(urls.len().saturating_sub(1).max(1)) {
        // An invite is long, and must be whole for someone who types it from the screen.
        let scale = if url.contains('#') { 0.8 } else { 1.0 };
        let shown = RichText::new(url).size(TextStyle::Body.resolve(ui.style()).size * scale);
        truncating_row(ui, shown, |ui| {
            if ui.button(say(ui, text::COPY)).clicked() {
                ui.ctx().copy_text(url.clone());
            }
        });
    }
}

pub(super) fn waiting(ui: &mut Ui, text: &str) {
    // A spinner would have the window draw at full speed for as long as nobody comes.
    let dots = ui.input(|input| (input.time * 2.0) as usize % 4);
    ui.weak(format!("{text} {}", ".".repeat(dots)));
}

/// What a server or a connection has said, in the project's words.
pub(super) fn message(ui: &Ui, said: &str) -> String {
    menus::words(ui).translate(&MESSAGES, said)
}

/// A line of lesser weight than the page's own.
pub(super) fn aside(ui: &Ui, text: String) -> RichText {
    RichText::new(text).size(TextStyle::Body.resolve(ui.style()).size * 0.85).weak()
}

pub(super) fn card<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(theme::RAISED).corner_radius(8).inner_margin([12, 8]);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui)
    });
    shown.inner
}

pub(super) fn field(ui: &mut Ui, label: Word, edit: TextEdit<'_>) -> Response {
    menus::row(ui, &say(ui, label), |ui, label| {
        let width = FIELD_WIDTH.min(ui.available_width() - 16.0);
        ui.add(edit.desired_width(width).margin([8, 4])).labelled_by(label.id)
    })
}

pub(super) fn is_submitted(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A row with `controls` at the right, laid out from there, and as much of `title` as still fits.
pub(super) fn truncating_row<T>(
    ui: &mut Ui,
    title: impl Into<WidgetText>,
    controls: impl FnOnce(&mut Ui) -> T,
) -> T {
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let answer = controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(title).truncate())
            });
            answer
        })
    });
    row.inner.inner
}
