//! A game's title menu: its maps and their best scores, beside a bot playing the chosen one.

use std::ops::ControlFlow;

use egui::{
    Align2, Area, Color32, Frame, Id, Key, Mesh, Rect, RichText, Role, ScrollArea, Sense, Stroke,
    Ui, UiBuilder, WidgetInfo, vec2,
};
use nightjar_core::{MapInfo, Scores};

use super::screens::Page;
use crate::{HudLayout, View, menus, online::OnlineRole, system, theme};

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
    Fullscreen,
    Leave,
}

/// Where the menu's last button leads.
#[derive(Clone, Copy)]
pub(super) enum WayOut {
    Quit,
    AllGames,
    /// A web page has nowhere to go.
    None,
}

impl WayOut {
    fn label(self) -> Option<&'static str> {
        match self {
            Self::Quit => Some("Quit"),
            Self::AllGames => Some("All games"),
            Self::None => None,
        }
    }
}

/// What the menu shows.
pub(super) struct Menu<'a> {
    pub(super) title: &'a str,
    pub(super) maps: &'a [MapInfo],
    pub(super) is_broken: &'a dyn Fn(&str) -> bool,
    pub(super) chosen: &'a str,
    pub(super) scores: &'a Scores,
    /// The map and length of the run that Continue resumes, if there is one.
    pub(super) unfinished: Option<String>,
    pub(super) way_out: WayOut,
}

pub(super) fn show<V: View>(ui: &mut Ui, menu: &Menu<'_>) -> Option<TitleAction> {
    let (room, accent, layout) = (ui.max_rect(), theme::color(V::ACCENT), menus::layout(ui.ctx()));
    let column = |ui: &mut Ui, rect| {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
        menus::style(&mut ui, accent);
        ui
    };
    let rect = if layout == HudLayout::Wide {
        shade(ui, room);
        best_scores(ui, V::SCORE_LABEL, menu.scores, menu.chosen, accent);
        let top = (room.height() * 0.09).min(110.0);
        Rect::from_min_size(room.min + vec2(MARGIN, top), vec2(WIDTH, room.height() - top * 1.5))
    } else {
        ui.painter().rect_filled(room, 0, theme::NIGHT.gamma_multiply(0.82));
        room.shrink2(vec2(20.0, if layout == HudLayout::Upright { 28.0 } else { 14.0 }))
    };
    let choice = keyed(ui, menu.maps, menu.chosen);
    // On a phone's side the buttons stand beside the maps, and otherwise below them.
    let is_beside = layout == HudLayout::Sideways;
    let (left, right) = rect.split_left_right_at_fraction(0.55);
    let mut first = column(ui, if is_beside { left } else { rect });
    let title_size = if layout == HudLayout::Wide { 46.0 } else { 34.0 };
    first.label(RichText::new(menu.title).size(title_size).color(accent));
    first.label(RichText::new(V::TAGLINE).weak());
    first.add_space(if is_beside { 0.0 } else { 14.0 });

    let more_rows = u8::from(V::MULTIPLAYER.is_some()) + u8::from(menu.unfinished.is_some());
    let has_best_line = layout != HudLayout::Wide;
    let buttons_height =
        BUTTONS_HEIGHT + f32::from(more_rows + u8::from(has_best_line)) * ROW_HEIGHT;
    let list_height = first.available_height() - if is_beside { 0.0 } else { buttons_height };
    let choice = map_list(&mut first, menu, choice, list_height.max(60.0), accent);
    first.add_space(10.0);
    let mut second = match layout {
        HudLayout::Wide => first,
        HudLayout::Upright => column(
            ui,
            rect.with_min_y((rect.bottom() - buttons_height + 20.0).max(first.cursor().top())),
        ),
        HudLayout::Sideways => column(
            ui,
            right
                .with_min_x(right.left() + 24.0)
                .with_min_y(rect.center().y - buttons_height / 2.0),
        ),
    };
    if has_best_line {
        best_line(&mut second, V::SCORE_LABEL, menu);
    }
    buttons::<V>(&mut second, menu, accent).or(choice)
}

/// `keyed` is what the keys have chosen, which a click overrides.
fn map_list(
    ui: &mut Ui,
    menu: &Menu<'_>,
    keyed: Option<TitleAction>,
    height: f32,
    accent: Color32,
) -> Option<TitleAction> {
    let (&Menu { maps, is_broken, chosen, .. }, mut choice) = (menu, keyed);
    ScrollArea::vertical().max_height(height).show(ui, |ui| {
        for map in maps {
            let card = map_card(ui, map, map.name == chosen, is_broken(&map.name), accent);
            let card = menus::kept_in_view(card);
            if matches!(&choice, Some(TitleAction::Map(name)) if *name == map.name) {
                card.scroll_to_me(None);
            } else if card.double_clicked() && map.name == chosen {
                choice = Some(TitleAction::Play);
            } else if card.clicked() && map.name != chosen {
                choice = Some(TitleAction::Map(map.name.clone()));
            }
        }
    });
    choice
}

fn buttons<V: View>(ui: &mut Ui, menu: &Menu<'_>, accent: Color32) -> Option<TitleAction> {
    let resume = menu.unfinished.as_ref().is_some_and(|run| continue_button(ui, run, accent));
    let can_play = !(menu.is_broken)(menu.chosen);
    let play = ui.add_enabled_ui(can_play, |ui| menus::main_button(ui, "Play")).inner;
    let play = play.on_hover_text("Enter").clicked().then_some(TitleAction::Play);
    let online = V::MULTIPLAYER.and_then(|_| online_buttons(ui)).map(TitleAction::Online);
    let page = page_buttons(ui).map(TitleAction::Page);
    let fullscreen = system::can_fill_screen().then_some(("Fullscreen", TitleAction::Fullscreen));
    let last = menu.way_out.label().map(|label| (label, TitleAction::Leave)).or(fullscreen);
    let last_row = button_row(ui, [("Replays", TitleAction::Replays)].into_iter().chain(last));
    resume.then_some(TitleAction::Continue).or(play).or(online).or(page).or(last_row)
}

/// Buttons side by side. Returns what the one that is clicked stands for.
fn button_row<T>(ui: &mut Ui, buttons: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
    let buttons = Vec::from_iter(buttons);
    ui.columns(buttons.len(), |columns| {
        let clicked = columns.iter_mut().zip(buttons).filter_map(|(ui, (label, meaning))| {
            menus::wide_button(ui, label).clicked().then_some(meaning)
        });
        clicked.last()
    })
}

fn continue_button(ui: &mut Ui, run: &str, accent: Color32) -> bool {
    let button = egui::Button::new(RichText::new("Continue").size(19.0).color(accent));
    let button = button.right_text(RichText::new(run).size(13.5).weak()).truncate();
    let button = button.stroke(Stroke::new(1.0, accent)).corner_radius(6);
    ui.add(button.min_size(vec2(ui.available_width(), 36.0))).accessible_name("Continue").clicked()
}

fn online_buttons(ui: &mut Ui) -> Option<OnlineRole> {
    let host = (!system::IS_WEB).then_some(("Host", OnlineRole::Host));
    button_row(ui, host.into_iter().chain([("Join", OnlineRole::Join)]))
}

/// The buttons that open the pages, side by side.
pub(super) fn page_buttons(ui: &mut Ui) -> Option<Page> {
    button_row(ui, [("Controls", Page::Controls(Default::default())), ("Settings", Page::Settings)])
}

/// What stands in for the title menu until the game's files are valid.
pub(super) fn unplayable<V: View>(ui: &Ui, title: &str, way_out: WayOut) -> ControlFlow<()> {
    let leaves = menus::page(ui, title, 380.0, theme::color(V::ACCENT), |ui| {
        ui.label("The game starts as soon as its files are fixed and saved.");
        way_out.label().is_some_and(|label| menus::wide_button(ui, label).clicked())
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

/// The best scores where there is no room for their card.
fn best_line(ui: &mut Ui, label: &str, menu: &Menu<'_>) {
    let best: Vec<_> = menu.scores.best(menu.chosen).iter().take(3).map(i64::to_string).collect();
    let best = if best.is_empty() { "none yet".to_owned() } else { best.join(", ") };
    let text = match menu.scores.trouble() {
        Some(_) => RichText::new(format!("{label}: {best} (not kept)")).color(theme::WARNING),
        None => RichText::new(format!("{label}: {best}")).weak(),
    };
    ui.add(egui::Label::new(text).truncate());
}
