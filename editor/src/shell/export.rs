//! File > Export: what for, under which names, where to, and the wait for a player's build.

use std::{path::Path, time::Duration};

use clap::ValueEnum;
use egui::{Align, Grid, Label, Layout, ProgressBar, TextEdit, Ui, vec2};
use nightjar_core::{Branding, Job, Progress, internal::format_problem};

use super::{Dialog, Editor, dialogs};
use crate::{
    Picked, Picker, Want,
    export::{Export, Plan, Target},
    widgets::{dialog_buttons, note},
};

const PROGRESS_EVERY: Duration = Duration::from_millis(200);

pub(super) struct ExportDialog {
    picker: Picker,
    target: Target,
    /// As they are typed. Empty, the usual ones count.
    title: String,
    program: String,
    /// The export, once it has begun.
    job: Option<Job<anyhow::Result<Export>>>,
}

impl ExportDialog {
    fn program_fault(&self) -> Option<String> {
        let typed = Branding { program: Some(self.program.clone()), ..Branding::default() };
        typed.tidied().program_fault().filter(|_| self.target != Target::Web)
    }
}

impl Editor {
    /// A dialog that suggests a place in `folder`.
    pub(super) fn export_dialog(&self, folder: &Path) -> Option<ExportDialog> {
        let open = self.open.as_ref()?;
        let game = self.options.program.games[open.current].name();
        let picker =
            Picker::new("Export this game", "Export", Want::New(format!("{game}-game")), folder);
        let Branding { title, program, .. } = Branding::of(game, open.project.files());
        Some(ExportDialog {
            picker: picker.with_note("Exporting saves every unsaved edit first."),
            target: self.export_target,
            title: title.unwrap_or_default(),
            program: program.unwrap_or_default(),
            job: None,
        })
    }

    /// Returns whether the dialog is over.
    pub(super) fn show_export(&mut self, ui: &Ui, dialog: &mut ExportDialog) -> bool {
        let ended = match &dialog.job {
            Some(job) => match job.take() {
                Some(ended) => ended
                    .unwrap_or_else(|panic| Err(anyhow::anyhow!("the export {panic}")))
                    .map(Some),
                None if show_progress(ui, job.fraction()) => {
                    dialog.job = None;
                    return false;
                }
                None => return false,
            },
            None => match self.ask(ui, dialog) {
                Picked::Open => return false,
                Picked::Cancelled => return true,
                Picked::Path(_) if dialog.program_fault().is_some() => return false,
                Picked::Path(folder) => self.begin_export(dialog, &folder),
            },
        };
        ui.request_repaint();
        match ended {
            Ok(Some(export)) => {
                self.dialog = Some(Dialog::Exported(export));
                true
            }
            // It has begun, or else a save has failed and put up its own message.
            Ok(None) => dialog.job.is_none(),
            Err(error) => {
                dialog.job = None;
                dialog.picker.refuse(format!("{error:#}"));
                false
            }
        }
    }

    fn ask(&mut self, ui: &Ui, dialog: &mut ExportDialog) -> Picked {
        let Some(open) = &self.open else { return Picked::Cancelled };
        let fault = dialog.program_fault();
        let (ExportDialog { picker, target, title, program, .. }, own) =
            (dialog, &self.options.program);
        let game = &own.games[open.current];
        let picked = picker.show_with(ui, |ui| {
            Grid::new("export").num_columns(2).spacing([16.0, 5.0]).show(ui, |ui| {
                ui.label("For");
                ui.horizontal(|ui| {
                    for &choice in Target::value_variants() {
                        ui.selectable_value(target, choice, choice.label());
                    }
                });
                ui.end_row();
                ui.label("Who can play");
                // Room for two lines, so that the dialog keeps its size whatever is chosen.
                let size = vec2(ui.available_width(), 2.0 * ui.spacing().interact_size.y);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    ui.set_min_size(size);
                    ui.add(Label::new(target.audience()).wrap());
                });
                ui.end_row();
                name_field(ui, "Title", title, game.game.title(), true);
                name_field(ui, "Program", program, own.name, *target != Target::Web);
                ui.label("Icon");
                let (files, path) = (open.project.files(), Branding::icon_path(game.name()));
                match files.find(&path) {
                    Some(path) => ui.label(path),
                    None => ui.weak(format!("A moon, until there is an {path}")),
                };
            });
            if let Some(fault) = fault {
                ui.colored_label(ui.visuals().error_fg_color, fault);
            }
            ui.separator();
        });
        self.export_target = *target;
        picked
    }

    /// Gives the export if it is done already.
    fn begin_export(
        &mut self,
        dialog: &mut ExportDialog,
        folder: &Path,
    ) -> anyhow::Result<Option<Export>> {
        let is_saved = self.save();
        let Some(open) = self.open.as_mut().filter(|_| is_saved) else { return Ok(None) };
        let (program, files) = (&self.options.program, open.project.files());
        let game = &program.games[open.current];
        let [title, name] = [&dialog.title, &dialog.program].map(|typed| Some(typed.clone()));
        let mut typed = Branding { name: game.name().into(), title, program: name }.tidied();
        let kept = Branding::of(game.name(), files);
        if dialog.target == Target::Web {
            typed.program.clone_from(&kept.program);
        }
        if typed != kept {
            // A manifest that cannot be read must not be written over.
            if let Some(problem) = format_problem(files) {
                anyhow::bail!("{problem}");
            }
            let (path, bytes) = typed.manifest(files);
            open.project.save(&path, bytes.into())?;
        }
        let map = open.workspaces[open.current].map();
        let plan = Plan::new(program, (game, Some(map)), &open.project, dialog.target, folder)?;
        if dialog.target == Target::Native {
            return plan.write(&Progress::default()).map(Some);
        }
        dialog.job = Some(Job::spawn(|progress| Some(plan.write(progress)), || {}));
        Ok(None)
    }
}

fn name_field(ui: &mut Ui, label: &str, text: &mut String, usual: &str, is_used: bool) {
    let label = ui.label(label);
    let field = TextEdit::singleline(text).hint_text(usual).desired_width(f32::INFINITY);
    ui.add_enabled(is_used, field)
        .labelled_by(label.id)
        .on_hover_text("Kept in assets/project.toml");
    ui.end_row();
}

/// Returns whether the export has been cancelled.
fn show_progress(ui: &Ui, fraction: f32) -> bool {
    ui.request_repaint_after(PROGRESS_EVERY);
    let body = |ui: &mut Ui| {
        note(
            ui,
            "If its player must be built, that takes minutes, of which the last step is the longest.",
        );
        ui.add(ProgressBar::new(fraction).show_percentage());
        dialog_buttons(ui, |ui| ui.button("Cancel").clicked().then_some(true))
    };
    // A stray click beside it must not throw the build away.
    dialogs::dialog(ui, "Exporting", 440.0, false, body) == Some(true)
}

/// Says what to do with a finished export. Returns whether that has been read.
pub(super) fn show_exported(ui: &Ui, export: &Export) -> bool {
    let who = format!("Who can play it: {}", export.target.audience());
    let text = [vec![export.next_step(), who], export.remarks()].concat().join("\n\n");
    dialogs::message_with(ui, "The game is exported", &text, |ui| {
        if ui.button("Copy path").on_hover_text("That of the folder").clicked() {
            ui.copy_text(export.folder().display().to_string());
        }
        if export.target == Target::Web && ui.button("Copy command").clicked() {
            ui.copy_text(export.serve_command());
        }
    })
}
