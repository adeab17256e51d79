//! A game's title menu: its maps and their best scores, beside a bot playing the chosen one.

mod best;
mod keys;
mod map_list;

use std::ops::ControlFlow;

use egui::{Color32, Key, Mesh, Rect, RichText, Stroke, Ui, UiBuilder, vec2};
use nightjar_core::{MapInfo, Scores, Word};

use super::screens::Page;
use crate::{
    HudLayout, LiveSettings, View,
    menus::{self, say},
    online::OnlineRole,
    system, theme,
    words::{self, menus as text},
};

const WIDTH: f32 = 370.0;
const MARGIN: f32 = 44.0;
/// The height of all that stands below the list of maps.
const BUTTONS_HEIGHT: f32 = 150.0;
/// What Continue adds to that, and what Host and Join do.
const ROW_HEIGHT: f32 = 44.0;

/// What the row of a game's own options adds.
const OPTIONS_HEIGHT: f32 = 52.0;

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
    fn label(self) -> Option<Word> {
        match self {
            Self::Quit => Some(text::QUIT),
            Self::AllGames => Some(text::ALL_GAMES),
            Self::None => None,
        }
    }
}

/// What the menu shows.
pub(super) struct Menu<'a> {
    pub(super) title: &'a str,
    pub(super) accent: Color32,
    pub(super) maps: &'a [MapInfo],
    pub(super) is_broken: &'a dyn Fn(&str) -> bool,
    pub(super) chosen: &'a str,
    pub(super) scores: &'a Scores,
    /// The map and length of the run that Continue resumes, if there is one.
    pub(super) unfinished: Option<String>,
    pub(super) way_out: WayOut,
}

/// Whether `map` is the one called `name`, or has a part of that name.
fn holds(map: &MapInfo, name: &str) -> bool {
    map.name == name || map.parts.iter().any(|part| part.name == name)
}

impl Menu<'_> {
    /// Whether the chosen map is neither broken nor locked.
    fn can_play(&self) -> bool {
        let whole = self.maps.iter().find(|map| holds(map, self.chosen));
        let mut needed = MapInfo::find(self.maps, self.chosen).into_iter().chain(whole);
        !(self.is_broken)(self.chosen) && !needed.any(|map| self.scores.is_locked(map))
    }
}

pub(super) fn show<V: View>(
    ui: &mut Ui,
    menu: &Menu<'_>,
    options: &mut LiveSettings<V::Options>,
) -> Option<TitleAction> {
    let words = &menus::words(ui);
    let (room, accent, layout) = (ui.max_rect(), menu.accent, menus::layout(ui.ctx()));
    let column = |ui: &mut Ui, rect| {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
        menus::style(&mut ui, accent);
        ui
    };
    let rect = if layout == HudLayout::Wide {
        shade(ui, room);
        best::card(ui, words::score_label::<V>(words), menu.scores, menu.chosen, accent);
        let top = (room.height() * 0.09).min(110.0);
        Rect::from_min_size(room.min + vec2(MARGIN, top), vec2(WIDTH, room.height() - top * 1.5))
    } else {
        ui.painter().rect_filled(room, 0, theme::NIGHT.gamma_multiply(0.82));
        room.shrink2(vec2(20.0, if layout == HudLayout::Upright { 28.0 } else { 14.0 }))
    };

    // On a phone's side the buttons stand beside the maps, and otherwise below them.
    let is_beside = layout == HudLayout::Sideways;
    let (left, right) = rect.split_left_right_at_fraction(0.55);
    let mut first = column(ui, if is_beside { left } else { rect });
    let title_size = if layout == HudLayout::Wide { 46.0 } else { 34.0 };
    first.label(RichText::new(menu.title).size(title_size).color(accent));
    first.label(RichText::new(words::tagline(words, V::TAGLINE)).weak());
    first.add_space(if is_beside { 0.0 } else { 14.0 });

    let more_rows = u8::from(V::MULTIPLAYER.is_some()) + u8::from(menu.unfinished.is_some());
    let has_best_line = layout != HudLayout::Wide;
    let buttons_height =
        BUTTONS_HEIGHT + f32::from(more_rows + u8::from(has_best_line)) * ROW_HEIGHT;
    let options_height = if V::TITLE_OPTIONS.is_empty() { 0.0 } else { OPTIONS_HEIGHT };
    let below_list = options_height + if is_beside { 0.0 } else { buttons_height };
    let list_height = (first.available_height() - below_list).max(60.0);
    let choice = map_list::show(&mut first, menu, list_height, accent);
    first.add_space(if is_beside { 0.0 } else { 10.0 });
    if !V::TITLE_OPTIONS.is_empty() {
        menus::option_buttons(&mut first, V::TITLE_OPTIONS, options);
    }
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
        best::line(&mut second, words::score_label::<V>(words), menu.scores, menu.chosen);
    }
    let action = buttons::<V>(&mut second, menu, accent).or(choice);
    action.filter(|action| !matches!(action, TitleAction::Play) || menu.can_play())
}

fn buttons<V: View>(ui: &mut Ui, menu: &Menu<'_>, accent: Color32) -> Option<TitleAction> {
    let resume = menu.unfinished.as_ref().is_some_and(|run| continue_button(ui, run, accent));
    let words = &menus::words(ui);
    let play =
        ui.add_enabled_ui(menu.can_play(), |ui| menus::main_button(ui, words.get(text::PLAY)));
    let play = play.inner.on_hover_text(words::button_name(words, crate::Button::Key(Key::Enter)));
    let play = play.clicked().then_some(TitleAction::Play);
    let online = V::MULTIPLAYER.and_then(|_| online_buttons(ui)).map(TitleAction::Online);
    let page = page_buttons(ui).map(TitleAction::Page);
    let fullscreen =
        system::can_fill_screen().then_some((text::FULLSCREEN, TitleAction::Fullscreen));
    let last = menu.way_out.label().map(|label| (label, TitleAction::Leave)).or(fullscreen);
    let last_row = button_row(ui, [(text::REPLAYS, TitleAction::Replays)].into_iter().chain(last));
    resume.then_some(TitleAction::Continue).or(play).or(online).or(page).or(last_row)
}

/// Buttons side by side. Returns what the one that is clicked stands for.
fn button_row<T>(ui: &mut Ui, buttons: impl IntoIterator<Item = (Word, T)>) -> Option<T> {
    let buttons = Vec::from_iter(buttons);
    ui.columns(buttons.len(), |columns| {
        let clicked = columns.iter_mut().zip(buttons).filter_map(|(ui, (label, meaning))| {
            menus::wide_button(ui, &say(ui, label)).clicked().then_some(meaning)
        });
        clicked.last()
    })
}

fn continue_button(ui: &mut Ui, run: &str, accent: Color32) -> bool {
    let label = say(ui, text::CONTINUE);
    let button = egui::Button::new(RichText::new(&label).size(19.0).color(accent));
    let button = button.right_text(RichText::new(run).size(13.5).weak()).truncate();
    let button = button.stroke(Stroke::new(1.0, accent)).corner_radius(6);
    ui.add(button.min_size(vec2(ui.available_width(), 36.0))).accessible_name(label).clicked()
}

fn online_buttons(ui: &mut Ui) -> Option<OnlineRole> {
    let host = (!system::IS_WEB).then_some((text::HOST, OnlineRole::Host));
    button_row(ui, host.into_iter().chain([(text::JOIN, OnlineRole::Join)]))
}

/// The buttons that open the pages, side by side.
pub(super) fn page_buttons(ui: &mut Ui) -> Option<Page> {
    button_row(
        ui,
        [(text::CONTROLS, Page::Controls(Default::default())), (text::SETTINGS, Page::Settings)],
    )
}

/// What stands in for the title menu until the game's files are valid.
pub(super) fn unplayable<V: View>(ui: &Ui, way_out: WayOut) -> ControlFlow<()> {
    let words = menus::words(ui);
    let title = words::title(&words, V::TITLE);
    let leaves = menus::page(ui, title, 380.0, theme::color(V::ACCENT), |ui| {
        ui.label(say(ui, text::BROKEN_GAME));
        way_out.label().is_some_and(|label| menus::wide_button(ui, &say(ui, label)).clicked())
    });
    if leaves { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Whether `key` has been pressed, with no widget in focus to take it.
pub(super) fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(key))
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
