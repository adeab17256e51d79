//! The title menu's list of maps, with their headings, locks, stars and parts.

use egui::{
    Align, Button, Color32, Frame, Label, Layout, Painter, Pos2, Rect, Response, RichText, Role,
    ScrollArea, Sense, Stroke, Ui, UiBuilder, Vec2, WidgetInfo, style::ScrollStyle, vec2,
};
use nightjar_core::{MapInfo, Win, Words};

use super::{Menu, TitleAction, holds, keys};
use crate::{menus, paint_star, player::replays::map_title, theme, words::menus as text};

const STAR: Color32 = theme::WARNING;
const STAR_PITCH: f32 = 17.0;
const SMALL_TEXT: f32 = 13.5;
/// How much of the list is kept in view above and below the chosen map, so that its heading shows.
const CONTEXT_HEIGHT: f32 = 34.0;

/// Shows the list, no taller than `height`.
pub(super) fn show(
    ui: &mut Ui,
    menu: &Menu<'_>,
    height: f32,
    accent: Color32,
) -> Option<TitleAction> {
    let (id, frame) = (ui.make_persistent_id("map list"), ui.ctx().cumulative_frame_nr());
    let last =
        ui.data(|data| data.get_temp::<LastFrame>(id)).filter(|last| last.number + 1 >= frame);
    let mut list = MapList {
        menu,
        words: menus::words(ui),
        accent,
        reveals: last.as_ref().is_none_or(|last| last.chosen != menu.chosen),
        last: last.unwrap_or_default(),
        cards: Vec::new(),
        action: None,
    };
    ui.scope(|ui| {
        // A bar that showed only under the pointer would not tell that there is more.
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ScrollArea::vertical().max_height(height).animated(false).show(ui, |ui| {
            for (index, group) in menu.maps.chunk_by(|a, b| a.group == b.group).enumerate() {
                if index > 0 || group[0].group.is_some() {
                    list.heading(ui, group);
                }
                group.iter().for_each(|map| list.card(ui, map));
            }
        });
    });
    let focused = list.cards.iter().position(Response::has_focus);
    // A card that is scrolled away lies under the buttons, where it would take the focus from them.
    let is_focusable =
        |card: &Response| focused.is_some() || card.interact_rect.contains(card.rect.center());
    let focusable = list.cards.iter().map(is_focusable).collect();
    ui.data_mut(|data| {
        data.insert_temp(
            id,
            LastFrame { number: frame, chosen: menu.chosen.to_owned(), focused, focusable },
        )
    });
    list.action.or(keys::action(ui, menu, &list.cards))
}

#[derive(Clone, Default)]
struct LastFrame {
    number: u64,
    chosen: String,
    /// The card that had the focus.
    focused: Option<usize>,
    /// Whether each card can take the focus.
    focusable: Vec<bool>,
}

struct MapList<'a> {
    menu: &'a Menu<'a>,
    words: Words,
    accent: Color32,
    /// Whether to scroll to the chosen map.
    reveals: bool,
    last: LastFrame,
    /// Those that have been shown so far.
    cards: Vec<Response>,
    action: Option<TitleAction>,
}

impl MapList<'_> {
    fn stars_of(&self, map: &MapInfo) -> usize {
        self.menu.scores.stars(&map.name).unwrap_or_default().into()
    }

    /// Has screen readers read `picture` in words.
    fn name_stars(&self, picture: &Response, stars: usize, most: usize) {
        let name = || self.words.fill(text::STARS, &[("stars", &stars), ("most", &most)]);
        picture.widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));
    }

    fn heading(&self, ui: &mut Ui, group: &[MapInfo]) {
        let title = group[0].group.as_deref().unwrap_or(self.words.get(text::OTHER_MAPS));
        let starred = group.iter().filter(|map| map.has_stars);
        let most = starred.clone().count() * usize::from(Win::MAX_STARS);
        let stars = starred.map(|map| self.stars_of(map)).sum();
        let title = Label::new(RichText::new(title).color(self.accent)).truncate();
        title_row(ui, title, |ui| {
            if most > 0 {
                ui.add_space(14.0);
                let total = RichText::new(format!("{stars} / {most}")).size(SMALL_TEXT).weak();
                self.name_stars(&ui.label(total), stars, most);
                ui.add_space(-4.0);
                star_row(ui, stars.min(1), 1);
            }
        });
    }

    fn card(&mut self, ui: &mut Ui, map: &MapInfo) {
        let (is_chosen, accent) = (holds(map, self.menu.chosen), self.accent);
        let is_focusable = self.last.focusable.get(self.cards.len()) == Some(&true);
        let sense = if is_focusable { Sense::click() } else { Sense::CLICK };
        let card = ui.scope_builder(UiBuilder::new().id_salt(&map.name).sense(sense), |ui| {
            let is_lit = ui.response().hovered() || ui.response().has_focus();
            let fill =
                if is_chosen { theme::PANEL.lerp_to_gamma(accent, 0.14) } else { theme::PANEL };
            let line = theme::LINE
                .lerp_to_gamma(accent, if is_chosen { 1.0 } else { f32::from(is_lit) * 0.5 });
            let frame = Frame::new().fill(fill).stroke(Stroke::new(1.0, line)).corner_radius(8);
            frame.inner_margin([14, 9]).show(ui, |ui| self.card_contents(ui, map, is_chosen));
        });
        let card = card.response;
        card.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &map.title));
        let has_gained_focus = card.has_focus() && self.last.focused != Some(self.cards.len());
        if (self.reveals && map.name == self.menu.chosen) || has_gained_focus {
            ui.scroll_to_rect(card.rect.expand2(vec2(0.0, CONTEXT_HEIGHT)), None);
        }
        self.take_click(&card, map, is_chosen);
        self.cards.push(card);
    }

    fn take_click(&mut self, response: &Response, map: &MapInfo, is_chosen: bool) {
        let is_confirmed =
            response.double_clicked() || (response.clicked() && response.has_focus());
        if is_confirmed && is_chosen {
            self.action = Some(TitleAction::Play);
        } else if response.clicked() && !is_chosen {
            self.action = Some(TitleAction::Map(map.name.clone()));
        }
    }

    fn card_contents(&mut self, ui: &mut Ui, map: &MapInfo, is_chosen: bool) {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        let is_locked = self.menu.scores.is_locked(map);
        let title = RichText::new(&map.title).size(18.0);
        let shown = map.parts.iter().find(|part| part.name == self.menu.chosen).unwrap_or(map);
        if is_locked {
            title_row(ui, Label::new(title.weak()).truncate(), |ui| {
                let (_, place) = ui.allocate_space(Vec2::splat(14.0));
                padlock(ui.painter(), place.center());
            });
        } else if shown.has_stars {
            title_row(ui, Label::new(title).truncate(), |ui| self.stars(ui, self.stars_of(shown)));
        } else {
            ui.label(title);
        }
        self.remark(ui, map, &map.about);
        if is_chosen && !is_locked && !map.parts.is_empty() {
            self.parts(ui, map);
        }
    }

    fn stars(&self, ui: &mut Ui, stars: usize) {
        let most = usize::from(Win::MAX_STARS);
        self.name_stars(&star_row(ui, stars, most), stars, most);
    }

    /// Why `map` cannot be played, or else `about`.
    fn remark(&self, ui: &mut Ui, map: &MapInfo, about: &str) {
        let Menu { maps, scores, is_broken, .. } = self.menu;
        let remark = match &map.unlocked_by {
            _ if is_broken(&map.name) => {
                RichText::new(self.words.get(text::BROKEN_MAP)).color(theme::ERROR)
            }
            Some(key) if scores.is_locked(map) => {
                RichText::new(self.words.fill(text::LOCKED, &[("map", &map_title(maps, key))]))
                    .weak()
            }
            _ if about.is_empty() => return,
            _ => RichText::new(about).weak(),
        };
        ui.label(remark.size(SMALL_TEXT));
    }

    /// A button for the whole of `map` and one for each part, over a line about the chosen part.
    fn parts(&mut self, ui: &mut Ui, map: &MapInfo) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding = vec2(4.0, 2.0);
            let all = self.words.get(text::ALL_PARTS).to_owned();
            let whole = self.part_button(ui, map, &all);
            self.take_click(&whole, map, map.name == self.menu.chosen);
            for (index, part) in map.parts.iter().enumerate() {
                let button = self.part_button(ui, part, &(index + 1).to_string());
                let is_chosen = part.name == self.menu.chosen;
                if self.reveals && is_chosen {
                    ui.scroll_to_rect(button.rect.expand2(vec2(0.0, 1.5 * CONTEXT_HEIGHT)), None);
                }
                let button = button.accessible_name(&part.title).on_hover_text(&part.title);
                self.take_click(&button, part, is_chosen);
            }
        });
        if let Some(part) = map.parts.iter().find(|part| part.name == self.menu.chosen) {
            let line =
                self.words.fill(text::PART, &[("title", &part.title), ("about", &part.about)]);
            ui.add_space(2.0);
            self.remark(ui, part, if part.about.is_empty() { &part.title } else { &line });
        }
    }

    fn part_button(&self, ui: &mut Ui, part: &MapInfo, label: &str) -> Response {
        let side = if menus::is_touched(ui) { 36.0 } else { 26.0 };
        let is_locked = self.menu.scores.is_locked(part);
        let label = if is_locked { "" } else { label };
        let button = Button::new(RichText::new(label).size(14.0)).corner_radius(5);
        let button = button.selected(part.name == self.menu.chosen).min_size(vec2(side, side));
        // The focus stays on the card, where left and right go through its parts.
        let button = ui.add(button.sense(Sense::CLICK));
        if is_locked {
            padlock(ui.painter(), button.rect.center());
        }
        star_pips(ui.painter(), button.rect.center_bottom() - vec2(0.0, 3.5), self.stars_of(part));
        button
    }
}

/// A line with `title` on the left, in the room that `end` leaves.
fn title_row(ui: &mut Ui, title: Label, end: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), 21.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        end(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
    });
}

/// `count` stars, of which the first are `earned`.
fn star_row(ui: &mut Ui, earned: usize, count: usize) -> Response {
    let size = vec2(count as f32, 1.0) * STAR_PITCH;
    let (row, response) = ui.allocate_exact_size(size, Sense::hover());
    for nth in 0..count {
        let center = row.left_center() + vec2((nth as f32 + 0.5) * STAR_PITCH, 0.5);
        let color = if nth < earned { STAR } else { theme::LINE.lerp_to_gamma(theme::MUTED, 0.5) };
        paint_star(ui.painter(), center, 0.39 * STAR_PITCH, color, nth < earned);
    }
    response
}

/// A dot for each star, where there is no room for stars.
fn star_pips(painter: &Painter, center: Pos2, stars: usize) {
    for nth in 0..stars {
        let across = nth as f32 - (stars - 1) as f32 / 2.0;
        painter.circle_filled(center + vec2(5.5 * across, 0.0), 1.8, STAR);
    }
}

fn padlock(painter: &Painter, center: Pos2) {
    painter.circle_stroke(center - vec2(0.0, 2.5), 3.0, (1.6, theme::MUTED));
    painter.rect_filled(
        Rect::from_center_size(center + vec2(0.0, 2.5), vec2(12.0, 9.0)),
        2,
        theme::MUTED,
    );
}
