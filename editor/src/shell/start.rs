//! The start screen, for when no project is open.

use std::path::{Path, PathBuf};

use egui::{
    Button, CentralPanel, Color32, Frame, Mesh, Painter, Rect, RichText, Ui, UiBuilder, pos2, vec2,
};
use nightjar_core::{Project, state_hash};

use crate::{action::Command, preferences::Recent, widgets};

const CARD_WIDTH: f32 = 460.0;
const STARS: u32 = 160;

/// What was picked on the start screen.
pub(super) enum StartAction {
    Command(Command),
    Recent(PathBuf),
}

/// `run` is a run file that waits for a project to be shown in.
pub(super) fn show(ui: &mut Ui, recent: &[Recent], run: Option<&Path>) -> Option<StartAction> {
    let panel = CentralPanel::no_frame().show(ui, |ui| {
        let screen = ui.max_rect();
        night_sky(ui.painter(), screen, widgets::accent(ui));
        let top =
            screen.top() + (screen.height() * 0.36 - 110.0 - 12.0 * recent.len() as f32).max(10.0);
        let card = Rect::from_min_max(
            pos2(screen.center().x - CARD_WIDTH / 2.0, top),
            pos2(screen.center().x + CARD_WIDTH / 2.0, screen.bottom()),
        );
        ui.scope_builder(UiBuilder::new().max_rect(card), |ui| {
            ui.vertical_centered(|ui| {
                ui.label(RichText::new("Nightjar").size(52.0).extra_letter_spacing(2.0).strong());
                ui.label(RichText::new("Change anything while the game runs.").size(16.0));
            });
            ui.add_space(26.0);
            let frame = Frame::popup(ui.style()).inner_margin(18).corner_radius(12);
            frame.show(ui, |ui| {
                if let Some(name) = run.and_then(Path::file_name) {
                    let text =
                        format!("Make or open a project, and {} opens in it.", name.display());
                    ui.colored_label(widgets::accent(ui), text);
                }
                let command = commands(ui).map(StartAction::Command);
                recent_projects(ui, recent).map(StartAction::Recent).or(command)
            })
        })
    });
    panel.inner.inner.inner
}

fn commands(ui: &mut Ui) -> Option<Command> {
    let mut picked = None;
    ui.columns(2, |columns| {
        for (ui, (command, icon)) in
            columns.iter_mut().zip([(Command::NewProject, "➕"), (Command::OpenProject, "🗁")])
        {
            let (about, size) = (command.about(), [ui.available_width(), 44.0]);
            let text = RichText::new(format!("{icon}  {}", about.label)).size(15.0);
            let button = match command == Command::NewProject {
                true => {
                    Button::new(text.color(ui.visuals().extreme_bg_color)).fill(widgets::accent(ui))
                }
                false => Button::new(text),
            };
            if ui
                .add_sized(size, button)
                .accessible_name(about.label)
                .on_hover_text(about.help)
                .clicked()
            {
                picked = Some(command);
            }
        }
    });
    picked
}

fn recent_projects(ui: &mut Ui, recent: &[Recent]) -> Option<PathBuf> {
    widgets::section(ui, "Recent projects");
    let folders = recent.iter().map(|recent| Path::new(&recent.folder));
    let folders: Vec<_> = folders.filter(|folder| Project::is_in(folder)).collect();
    if folders.is_empty() {
        widgets::note(
            ui,
            "None yet. A new project starts as a copy of the built-in games, ready to play and change.",
        );
    }
    let clicked = |folder: &&Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let parent = folder.parent().unwrap_or(folder);
        let in_home = std::env::home_dir()
            .and_then(|home| Some(Path::new("~").join(parent.strip_prefix(home).ok()?)));
        let place = in_home.as_deref().unwrap_or(parent).to_string_lossy();
        let row = widgets::list_row(
            ui,
            false,
            RichText::new(name).strong(),
            &widgets::shortened(&place, 36),
        );
        row.on_hover_text(folder.to_string_lossy()).clicked()
    };
    folders.into_iter().filter(clicked).last().map(Path::to_owned)
}

/// Stars and a moon over dark hills.
fn night_sky(painter: &Painter, screen: Rect, accent: Color32) {
    let zenith = Color32::from_rgb(6, 8, 16);
    let horizon = Color32::from_rgb(20, 27, 54).lerp_to_gamma(accent, 0.1);
    let mut sky = Mesh::default();
    band(&mut sky, screen, |_| 0.0, [zenith, horizon]);
    painter.add(sky);
    let random = |star: u32, what: u8| (state_hash(&(star, what)) % 10_000) as f32 / 10_000.0;
    for star in 0..STARS {
        let (at, size) =
            (screen.lerp_inside([random(star, 0), random(star, 1) * 0.8]), random(star, 2).powi(3));
        painter.circle_filled(at, 0.6 + size, Color32::WHITE.gamma_multiply(0.25 + 0.6 * size));
    }
    let moon = screen.lerp_inside([0.82, 0.2]);
    let glow = egui::Shadow {
        offset: [0, 0],
        blur: 110,
        spread: 26,
        color: Color32::from_rgba_unmultiplied(190, 205, 255, 44),
    };
    painter.add(glow.as_shape(Rect::from_center_size(moon, vec2(60.0, 60.0)), 255));
    painter.circle_filled(moon, 28.0, Color32::from_rgb(232, 236, 248));
    for (ridge, shade) in [(0.0f32, 0.45), (1.0, 0.7), (2.0, 0.92)] {
        let top = |x: f32| {
            0.76 + 0.07 * ridge
                + 0.035 * (x * 6.0 + ridge * 2.3).sin()
                + 0.014 * (x * 17.0 + ridge).sin()
        };
        let (mut hills, color) = (Mesh::default(), horizon.lerp_to_gamma(zenith, shade));
        let crest = band(&mut hills, screen, top, [color, zenith]);
        painter.add(hills);
        painter.line(crest, (1.5, color));
    }
}

/// Fills `screen` below a curve, from one colour there to another at the bottom. Returns the curve.
fn band(
    mesh: &mut Mesh,
    screen: Rect,
    top: impl Fn(f32) -> f32,
    [above, below]: [Color32; 2],
) -> Vec<egui::Pos2> {
    const COLUMNS: u32 = 96;
    let column = |index: u32| {
        let x = index as f32 / COLUMNS as f32;
        let crest = screen.lerp_inside([x, top(x)]);
        mesh.colored_vertex(crest, above);
        mesh.colored_vertex(screen.lerp_inside([x, 1.0]), below);
        if let Some(first) = (2 * index).checked_sub(2) {
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
        crest
    };
    (0..=COLUMNS).map(column).collect()
}
