//! What a game's window says about its files: that they have reloaded, or what is wrong with them.

use std::time::Duration;

use egui::{Align2, Area, Color32, Frame, Id, Order, RichText, Stroke, Ui};
use nightjar_core::{Problem, names};

use crate::{menus, theme, words::menus as text};

const RELOAD_SHOWN_S: f64 = 2.0;
/// An error stays until it is fixed, but a warning must not cover the game for good.
const WARNING_SHOWN_S: f64 = 8.0;
const MOST_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Notices {
    reloaded: Option<(Vec<String>, f64)>,
    /// The problems that there are, and when each appeared.
    problems: Vec<(Problem, f64)>,
}

impl Notices {
    pub(super) fn reloaded(&mut self, ui: &Ui, paths: &[String]) {
        if !paths.is_empty() {
            self.reloaded = Some((paths.to_vec(), ui.input(|input| input.time)));
        }
    }

    /// Shows them at the top: in the middle or, beside a title menu, to the right of that.
    pub(super) fn show(&mut self, ui: &Ui, problems: Vec<Problem>, is_beside_menu: bool) {
        let now_s = ui.input(|input| input.time);
        let dated = problems.into_iter().map(|problem| {
            let known = self.problems.iter().find(|(known, _)| *known == problem);
            // The renderer and the mixer log their own warnings.
            if known.is_none() && problem.is_error() {
                tracing::error!("{problem}");
            }
            (problem, known.map_or(now_s, |(_, since_s)| *since_s))
        });
        self.problems = dated.collect();

        let lasts = |since_s: f64, for_s: f64| {
            let left = Duration::try_from_secs_f64(since_s + for_s - now_s);
            left.map(|left| ui.ctx().request_repaint_after(left)).is_ok()
        };
        let shown = self
            .problems
            .iter()
            .filter(|(problem, since_s)| problem.is_error() || lasts(*since_s, WARNING_SHOWN_S));
        let shown: Vec<_> = shown.map(|(problem, _)| problem).collect();
        if let Some(first) = shown.first() {
            banner(ui, is_beside_menu, color(first), |ui| list(ui, &shown));
        } else if let Some((paths, _)) =
            self.reloaded.as_ref().filter(|(_, since_s)| lasts(*since_s, RELOAD_SHOWN_S))
        {
            banner(ui, is_beside_menu, theme::GOOD, |ui| {
                let words = menus::words(ui);
                let notice = match &paths[..] {
                    [path] => words.fill(text::RELOADED_FILE, &[("file", &names::file_name(path))]),
                    paths => words.count(text::RELOADED_FILES, paths.len()),
                };
                ui.add(egui::Label::new(notice).extend());
            });
        }
    }
}

fn color(problem: &Problem) -> Color32 {
    if problem.is_error() { theme::ERROR } else { theme::WARNING }
}

fn list(ui: &mut Ui, problems: &[&Problem]) {
    ui.set_width((ui.ctx().content_rect().width() - 60.0).clamp(60.0, 680.0));
    for problem in problems.iter().take(MOST_SHOWN) {
        ui.label(RichText::new(problem.place()).monospace().color(color(problem)));
        ui.label(&problem.message);
    }
    if problems.len() > MOST_SHOWN {
        let more = problems.len() - MOST_SHOWN;
        ui.weak(menus::words(ui).fill(text::MORE_PROBLEMS, &[("count", &more)]));
    }
}

fn banner(ui: &Ui, is_beside_menu: bool, color: Color32, contents: impl FnOnce(&mut Ui)) {
    let area =
        Area::new(Id::unique(("notices", color))).order(Order::Foreground).interactable(false);
    let (anchor, offset) = if is_beside_menu {
        (Align2::RIGHT_TOP, [-28.0, 64.0])
    } else {
        (Align2::CENTER_TOP, [0.0, 64.0])
    };
    area.anchor(anchor, offset).show(ui.ctx(), |ui| {
        let frame = Frame::new().fill(theme::PANEL).stroke(Stroke::new(1.0, color));
        frame.corner_radius(8).inner_margin([14, 9]).show(ui, contents);
    });
}
