//! A game's title menu: its maps and their best scores, beside a bot playing the chosen one.

use std::ops::ControlFlow;

use egui::{
    Align2, Area, Color32, Frame, Id, Key, Mesh, Rect, RichText, Role, ScrollArea, Sense, Stroke,
    Ui, UiBuilder, WidgetInfo, vec2,
};
use nightjar_core::{MapInfo, Scores};

use super::screens::Page;
use crate::{View, menus, online::OnlineRole, theme};

const WIDTH: f32 = 370.0;
const MARGIN: f32 = 44.0;
/// The height of all that stands below the list of maps.
const BUTTONS_HEIGHT: f32 = 150.0;
/// What Continue adds to that, and what Host and Join do.
const ROW_HEIGHT: f32 = 44.0;

pub(super) enum TitleAction {
    Map(String),
    Play,
    Continue,
    Replays,
    Online(OnlineRole),
    Page(Page),
    Leave,
}

/// What the menu shows.
pub(super) struct Menu<'a> {
    pub(super) maps: &'a [MapInfo],
    pub(super) is_broken: &'a dyn Fn(&str) -> bool,
    pub(super) chosen: &'a str,
    pub(super) scores: &'a Scores,
    /// The map and length of the run that Continue resumes, if there is one.
    pub(super) unfinished: Option<String>,
    /// The last button.
    pub(super) way_out: &'a str,
}

pub(super) fn show<V: View>(ui: &mut Ui, menu: &Menu<'_>) -> Option<TitleAction> {
    let &Menu { maps, is_broken, chosen, scores, ref unfinished, way_out } = menu;
    let (room, accent) = (ui.max_rect(), theme::color(V::ACCENT));
    shade(ui, room);
    best_scores(ui, V::SCORE_LABEL, scores, chosen, accent);
    let top = (room.height() * 0.09).min(110.0);
    let column =
        Rect::from_min_size(room.min + vec2(MARGIN, top), vec2(WIDTH, room.height() - top * 1.5));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(column));
    let ui = &mut ui;
    menus::style(ui, accent);
    ui.label(RichText::new(V::TITLE).size(46.0).color(accent));
    ui.label(RichText::new(V::TAGLINE).weak());
    ui.add_space(14.0);

    let mut choice = keyed(ui, maps, chosen);
    let more_rows = u8::from(V::MULTIPLAYER.is_some()) + u8::from(unfinished.is_some());
    let buttons_height = BUTTONS_HEIGHT + f32::from(more_rows) * ROW_HEIGHT;
    let list =
        ScrollArea::vertical().max_height((ui.available_height() - buttons_height).max(60.0));
    list.show(ui, |ui| {
        for map in maps {
            let card = map_card(ui, map, map.name == chosen, is_broken(&map.name), accent);
            if matches!(&choice, Some(TitleAction::Map(name)) if *name == map.name) {
                card.scroll_to_me(None);
            } else if card.double_clicked() && map.name == chosen {
                choice = Some(TitleAction::Play);
            } else if card.clicked() && map.name != chosen {
                choice = Some(TitleAction::Map(map.name.clone()));
            }
        }
    });
    ui.add_space(10.0);
    let resume = unfinished.as_ref().is_some_and(|run| continue_button(ui, run, accent));
    let play = ui.add_enabled_ui(!is_broken(chosen), |ui| menus::main_button(ui, "Play")).inner;
    let play = play.on_hover_text("Enter").clicked().then_some(TitleAction::Play);
    let online = V::MULTIPLAYER.and_then(|_| online_buttons(ui)).map(TitleAction::Online);
    let page = page_buttons(ui).map(TitleAction::Page);
    let last_row = ui.columns_const(|[left, right]| {
        let replays = menus::wide_button(left, "Replays").clicked().then_some(TitleAction::Replays);
        replays.or(menus::wide_button(right, way_out).clicked().then_some(TitleAction::Leave))
    });
    resume.then_some(TitleAction::Continue).or(play).or(online).or(page).or(last_row).or(choice)
}

fn continue_button(ui: &mut Ui, run: &str, accent: Color32) -> bool {
    let button = egui::Button::new(RichText::new("Continue").size(19.0).color(accent));
    let button = button.right_text(RichText::new(run).size(13.5).weak()).truncate();
    let button = button.stroke(Stroke::new(1.0, accent)).corner_radius(6);
    ui.add(button.min_size(vec2(ui.available_width(), 36.0))).accessible_name("Continue").clicked()
}

fn online_buttons(ui: &mut Ui) -> Option<OnlineRole> {
    ui.columns_const(|[left, right]| {
        let host = menus::wide_button(left, "Host").clicked().then_some(OnlineRole::Host);
        host.or(menus::wide_button(right, "Join").clicked().then_some(OnlineRole::Join))
    })
}

/// The buttons that open the pages, side by side.
pub(super) fn page_buttons(ui: &mut Ui) -> Option<Page> {
    ui.columns_const(|[left, right]| {
        let controls = menus::wide_button(left, "Controls")
            .clicked()
            .then(|| Page::Controls(Default::default()));
        controls.or(menus::wide_button(right, "Settings").clicked().then_some(Page::Settings))
    })
}

/// What stands in for the title menu until the game's files are valid.
pub(super) fn unplayable<V: View>(ui: &Ui, way_out: &str) -> ControlFlow<()> {
    let leaves = menus::page(ui, V::TITLE, 380.0, theme::color(V::ACCENT), |ui| {
        ui.label("The game starts as soon as its files are fixed and saved.");
        menus::wide_button(ui, way_out).clicked()
    });
    if leaves { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Whether `key` has been pressed, with no widget in focus to take it.
pub(super) fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(key))
}

fn keyed(ui: &Ui, maps: &[MapInfo], chosen: &str) -> Option<TitleAction> {
    let index = maps.iter().position(|map| map.name == chosen)?;
    let step = [(Key::ArrowDown, 1), (Key::ArrowUp, maps.len() - 1)]
        .into_iter()
        .find(|(key, _)| is_pressed(ui, *key));
    let next =
        step.map(|(_, step)| TitleAction::Map(maps[(index + step) % maps.len()].name.clone()));
    next.or(is_pressed(ui, Key::Enter).then_some(TitleAction::Play))
}

/// Darkens the game behind the menu's column, fading out to the right.
fn shade(ui: &Ui, room: Rect) {
    let mut mesh = Mesh::default();
    for (x, opacity) in [(0.0, 0.96), (WIDTH + MARGIN, 0.9), (WIDTH + MARGIN + 260.0, 0.0)] {
        for y in [room.top(), room.bottom()] {
            mesh.colored_vertex(
                egui::pos2(room.left() + x, y),
                theme::NIGHT.gamma_multiply(opacity),
            );
        }
    }
    (0..4).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    ui.painter().add(mesh);
}

fn map_card(
    ui: &mut Ui,
    map: &MapInfo,
    is_chosen: bool,
    is_broken: bool,
    accent: Color32,
) -> egui::Response {
    let card = ui.scope_builder(UiBuilder::new().id_salt(&map.name).sense(Sense::click()), |ui| {
        let is_lit = ui.response().hovered() || ui.response().has_focus();
        let fill = if is_chosen { theme::PANEL.lerp_to_gamma(accent, 0.14) } else { theme::PANEL };
        let line = theme::LINE
            .lerp_to_gamma(accent, if is_chosen { 1.0 } else { f32::from(is_lit) * 0.5 });
        Frame::new()
            .fill(fill)
            .stroke(Stroke::new(1.0, line))
            .corner_radius(8)
            .inner_margin([14, 9])
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(RichText::new(&map.title).size(18.0));
                if is_broken {
                    ui.label(
                        RichText::new("Its files have errors.").size(13.5).color(theme::ERROR),
                    );
                } else if !map.about.is_empty() {
                    ui.label(RichText::new(&map.about).size(13.5).weak());
                }
            });
    });
    card.response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &map.title));
    card.response
}

fn best_scores(ui: &Ui, label: &str, scores: &Scores, map: &str, accent: Color32) {
    let best = scores.best(map);
    Area::new(Id::unique("best")).anchor(Align2::RIGHT_BOTTOM, [-28.0; 2]).show(ui.ctx(), |ui| {
        let frame = Frame::new()
            .fill(theme::PANEL.gamma_multiply(0.94))
            .stroke(Stroke::new(1.0, theme::LINE));
        frame.corner_radius(8).inner_margin(16).show(ui, |ui| {
            menus::style(ui, accent);
            ui.set_width(190.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(label).color(accent));
            if best.is_empty() {
                ui.weak("None yet");
            }
            for (place, score) in best.iter().enumerate() {
                menus::row(ui, &format!("{}.", place + 1), |ui, _| ui.label(score.to_string()));
            }
            scores
                .trouble()
                .map(|trouble| ui.label(RichText::new(trouble).size(12.0).color(theme::WARNING)));
        });
    });
}
