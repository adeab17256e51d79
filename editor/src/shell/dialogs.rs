//! The shell's questions and messages.

use egui::{Grid, Id, Modal, RichText, ScrollArea, Ui};

use crate::{
    action::{Action, Command},
    widgets::{self, dialog_buttons, note, primary_button},
};

/// The most files that a question names.
const MAX_LISTED: usize = 8;
/// The room that a column of shortcuts needs.
const SHORTCUTS_COLUMN: f32 = 360.0;

/// What the pointer and the unlisted keys do in a viewport.
const SHORTCUTS: [(&str, &str); 10] = [
    ("Frame times", "F3"),
    ("Select", "Click, or drag a box"),
    ("Add to the selection", "Shift+click"),
    ("Move", "Drag"),
    ("Snap, or do not", "Hold Ctrl"),
    ("Nudge", "Arrows; Shift for five"),
    ("Cancel a drag", "Esc"),
    ("Zoom", "Wheel"),
    ("Pan", "Middle button, or Shift+scroll"),
    ("Loop a range", "Shift+drag the Timeline"),
];

/// The answer to a question about unsaved work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Keep,
    Discard,
    NotNow,
}

/// Shows a dialog. If it is dismissed with Esc or a click beside it, the result is `dismissed`.
pub(super) fn dialog<R>(
    ui: &Ui,
    title: &str,
    width: f32,
    dismissed: R,
    body: impl FnOnce(&mut Ui) -> Option<R>,
) -> Option<R> {
    let shown = Modal::new(Id::unique(title)).frame(widgets::dialog(ui)).show(ui, |ui| {
        ui.set_width(width);
        ui.heading(title);
        ui.add_space(6.0);
        body(ui)
    });
    let is_dismissed = shown.should_close();
    shown.inner.or(is_dismissed.then_some(dismissed))
}

fn ask(
    ui: &Ui,
    title: &str,
    about: &str,
    files: &[String],
    [keep, discard, not_now]: [&str; 3],
) -> Option<Answer> {
    dialog(ui, title, 420.0, Answer::NotNow, |ui| {
        note(ui, about);
        for file in files.iter().take(MAX_LISTED) {
            ui.add(egui::Label::new(RichText::new(file).monospace()).truncate());
        }
        if files.len() > MAX_LISTED {
            ui.weak(format!("and {} more", files.len() - MAX_LISTED));
        }
        dialog_buttons(ui, |ui| {
            let buttons = [
                (primary_button(ui, true, keep).on_hover_text("Keep these edits"), Answer::Keep),
                (ui.button(not_now).on_hover_text("Decide later. Nothing is lost"), Answer::NotNow),
                (ui.button(discard).on_hover_text("Lose these edits for good"), Answer::Discard),
            ];
            buttons.into_iter().find(|(button, _)| button.clicked()).map(|(_, answer)| answer)
        })
    })
}

pub(super) fn ask_to_save(ui: &Ui, files: &[String]) -> Option<Answer> {
    ask(
        ui,
        "Save your changes?",
        "These files have unsaved edits:",
        files,
        ["Save all", "Discard them", "Cancel"],
    )
}

/// `made_in` is the folder that the work was done in, if that is not the one that is open.
pub(super) fn ask_to_recover(ui: &Ui, files: &[String], made_in: Option<&str>) -> Option<Answer> {
    let mut about =
        "The editor ended without saving these. Recovering them is a step that you can undo."
            .to_owned();
    if let Some(folder) = made_in {
        about += &format!(
            "\n\nThey were edited in {folder}, which is gone. If this is only a copy of that project, leave them for the project itself."
        );
    }
    let later = if made_in.is_some() { "Leave them" } else { "Ask next time" };
    ask(ui, "Recover unsaved work?", &about, files, ["Recover", "Discard it", later])
}

/// Returns whether it has been read.
pub(super) fn message(ui: &Ui, title: &str, text: &str) -> bool {
    message_with(ui, title, text, |_| {})
}

/// As [`message`], with more `buttons` beside Close.
pub(super) fn message_with(
    ui: &Ui,
    title: &str,
    text: &str,
    buttons: impl FnOnce(&mut Ui),
) -> bool {
    let body = |ui: &mut Ui| {
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.label(text));
        close_button(ui, buttons)
    };
    dialog(ui, title, 440.0, (), body).is_some()
}

/// Lists the editor's shortcuts, and then those of the game shown. Returns whether it has been closed.
pub(super) fn shortcuts(ui: &Ui, of_game: Vec<(String, String)>) -> bool {
    let abouts =
        Command::ALL.map(Command::about).into_iter().chain(Action::WITH_KEYS.map(Action::about));
    let keyed = abouts.filter(|about| about.shortcut.is_some());
    let mut rows: Vec<_> =
        keyed.map(|about| (about.label.trim_end_matches('…'), about.keys(ui))).collect();
    rows.iter_mut().filter(|(what, _)| *what == "New").for_each(|(what, _)| *what = "New map");
    rows.extend(SHORTCUTS.map(|(what, how)| (what, how.to_owned())));
    rows.retain(|(what, _)| of_game.iter().all(|(own, _)| own != what));
    rows.extend(of_game.iter().map(|(what, how)| (what.as_str(), how.clone())));
    let count = ((ui.content_rect().width() / SHORTCUTS_COLUMN) as usize).clamp(1, 3);
    let body = |ui: &mut Ui| {
        ScrollArea::vertical().max_height(ui.content_rect().height() - 160.0).show(ui, |ui| {
            ui.columns(count, |columns| {
                let parts = rows.chunks(rows.len().div_ceil(count));
                for (index, (ui, rows)) in columns.iter_mut().zip(parts).enumerate() {
                    Grid::new(index).spacing([18.0, 2.0]).show(ui, |ui| {
                        for (what, how) in rows {
                            ui.label(*what);
                            ui.colored_label(widgets::accent(ui), how);
                            ui.end_row();
                        }
                    });
                }
            });
        });
        close_button(ui, |_| {})
    };
    dialog(ui, "Shortcuts", count as f32 * (SHORTCUTS_COLUMN - 20.0), (), body).is_some()
}

fn close_button(ui: &mut Ui, others: impl FnOnce(&mut Ui)) -> Option<()> {
    dialog_buttons(ui, |ui| {
        let closes = primary_button(ui, true, "Close").clicked();
        others(ui);
        closes.then_some(())
    })
}
