//! The status line: the last thing that happened, and whether all is saved.

use std::time::{Duration, Instant};

use egui::{Label, RichText, Ui};

use crate::widgets::{self, count};

/// How long a notice stays.
const NOTICE_TIME: Duration = Duration::from_secs(6);

#[derive(Debug, Default)]
pub(crate) struct Status {
    notice: Option<(String, Instant)>,
    /// Why the last save failed, until one succeeds.
    pub failure: Option<String>,
    /// Why unsaved work cannot be kept for recovery, while it cannot.
    pub recovery_failure: Option<String>,
    /// How new code stands, while it has yet to take over.
    pub code: Option<String>,
    /// The paths of the unsaved files of every game.
    pub unsaved: Vec<String>,
}

impl Status {
    pub(crate) fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), Instant::now() + NOTICE_TIME));
    }

    /// Lays itself out from the right.
    pub(crate) fn show(&mut self, ui: &mut Ui) {
        if self.unsaved.is_empty() {
            self.failure = None;
            ui.weak("All saved").on_hover_text("The files on disk hold every edit");
        } else {
            let text = format!("• {}", count(self.unsaved.len(), "unsaved file"));
            ui.colored_label(widgets::accent(ui), text).on_hover_text(self.unsaved.join("\n"));
        }
        self.notice.take_if(|(_, until)| *until <= Instant::now());
        let unprotected = self.recovery_failure.as_ref().filter(|_| !self.unsaved.is_empty());
        let unprotected =
            unprotected.map(|cause| format!("A crash would lose your edits: {cause}"));
        let text = match (self.failure.clone().or(unprotected), &self.notice) {
            (Some(failure), _) => RichText::new(failure).color(ui.visuals().error_fg_color),
            (None, _) if let Some(code) = &self.code => {
                RichText::new(code).color(ui.visuals().warn_fg_color)
            }
            (None, Some((notice, until))) => {
                ui.request_repaint_after(until.saturating_duration_since(Instant::now()));
                RichText::new(notice)
            }
            (None, None) => return,
        };
        ui.add_space(10.0);
        ui.add(Label::new(text).truncate());
    }
}
