//! One tower in the shop. It says as much as it has room for, and the log says the rest as it is picked.

use egui::{Align2, Rect, vec2};
use nightjar_app::{HudLayout, InputDevice};

use super::{
    Hud,
    painter::{BADGE_PITCH, Type},
};
use crate::{
    TowerKind, brief,
    view::{about, badge::Badge, keys},
};

/// The least widths of a card with two lines, with three beside a large icon, and with three at all.
const FULL_WIDTH: f32 = 190.0;
const LARGE_ICON_WIDTH: f32 = 140.0;
const STACKED_WIDTH: f32 = 70.0;
/// The least height of a card with three lines.
const STACKED_HEIGHT: f32 = 50.0;

/// What a card shows.
struct Face<'a> {
    kind: &'a TowerKind,
    about: &'a str,
    price: String,
    price_type: Type,
    title_type: Type,
    opacity: f32,
}

impl Hud<'_> {
    pub(super) fn shop_card(&mut self, rect: Rect, kind: &TowerKind, nth: usize) {
        let (painter, colors) = (&self.painter, self.colors);
        let is_held =
            self.input_mapper.picked(self.world).is_some_and(|held| held.name == kind.name);
        let response = painter.key(rect, &kind.title, kind.color, is_held);
        if response.on_hover_text(about::tower_in_full(self.words, kind)).clicked() {
            self.input_mapper.pick(Some(kind).filter(|_| !is_held));
        }
        let can_pay = self.state.credits >= kind.price;
        let face = Face {
            kind,
            about: self.words.get(about::tower_phrases(kind)[0]),
            price: brief(kind.price as f64),
            price_type: Type::mono(14.0, if can_pay { colors.gold } else { colors.bad }),
            title_type: Type::plain(15.0, if can_pay { colors.text } else { colors.muted }),
            opacity: if can_pay { 1.0 } else { 0.5 },
        };
        let is_wide = self.frame.layout == HudLayout::Wide;
        let has_keys = is_wide && self.frame.controls.device() == InputDevice::Keyboard;
        let mut corner = rect.right_top() + vec2(-7.0, 12.0);
        if let Some(&action) =
            keys::TOWERS.get(nth).filter(|_| has_keys && rect.width() >= STACKED_WIDTH)
        {
            let (key, look) = (self.button_name(action), painter.caption().within(30.0));
            corner.x = painter.text(corner, Align2::RIGHT_CENTER, key, look).left() - 3.0;
        }
        match rect.size() {
            size if size.x >= FULL_WIDTH => self.full_face(rect, &face, corner.x),
            size if size.x >= STACKED_WIDTH && size.y >= STACKED_HEIGHT && is_wide => {
                self.stacked_face(rect, &face, corner.x);
            }
            size if size.x >= 120.0 => self.short_face(rect, &face),
            _ => self.small_face(rect, &face),
        }
    }

    /// The key's name begins at `right`.
    fn full_face(&self, rect: Rect, face: &Face<'_>, right: f32) {
        let (painter, kind) = (&self.painter, face.kind);
        painter.tower_icon(rect.left_center() + vec2(26.0, 0.0), 12.0, kind, face.opacity);
        let [upper, lower] = [-10.0, 11.0].map(|y| rect.left_center() + vec2(50.0, y));
        let badges = BADGE_PITCH * Badge::of_tower(kind).count() as f32;
        let look = face.title_type.within(right - upper.x - badges - 4.0);
        let title = painter.text(upper, Align2::LEFT_CENTER, &kind.title, look);
        painter.badges(title.right_center() + vec2(4.0, 0.0), Badge::of_tower(kind));
        let price = painter.text(lower, Align2::LEFT_CENTER, &face.price, face.price_type);
        let at = price.right_center() + vec2(8.0, 0.0);
        let look = Type::plain(12.5, self.colors.muted).within(rect.right() - at.x - 6.0);
        painter.text(at, Align2::LEFT_CENTER, face.about, look);
    }

    fn stacked_face(&self, rect: Rect, face: &Face<'_>, right: f32) {
        let (painter, kind) = (&self.painter, face.kind);
        let (icon, radius, text_x, price_x) = match rect.width() >= LARGE_ICON_WIDTH {
            true => (vec2(24.0, rect.height() / 2.0), 12.0, 47.0, 47.0),
            false => (vec2(13.0, 12.0), 6.5, 6.0, 24.0),
        };
        let (line, width) = (|y| rect.min + vec2(text_x, y), rect.width() - text_x - 4.0);
        painter.tower_icon(rect.min + icon, radius, kind, face.opacity);
        let (at, look) = (rect.min + vec2(price_x, 12.0), face.price_type.sized(13.0));
        let at = painter.text(at, Align2::LEFT_CENTER, &face.price, look).right_center()
            + vec2(2.0, 0.0);
        painter.badges(at, Badge::of_tower(kind).take(((right - at.x) / BADGE_PITCH) as usize));
        let look = face.title_type.sized(12.5).within(width);
        painter.text(line(28.0), Align2::LEFT_CENTER, &kind.title, look);
        let look = Type::plain(11.0, self.colors.muted).within(width);
        painter.text(line(41.5), Align2::LEFT_CENTER, face.about, look);
    }

    fn short_face(&self, rect: Rect, face: &Face<'_>) {
        let (painter, kind) = (&self.painter, face.kind);
        let [upper, lower] = [-0.2, 0.22].map(|y| rect.center() + vec2(0.0, y * rect.height()));
        let look = face.title_type.sized(13.0).within(rect.width() - 8.0);
        painter.text(upper, Align2::CENTER_CENTER, &kind.title, look);
        painter.tower_icon(lower - vec2(14.0, 0.0), 7.0, kind, face.opacity);
        let price = painter.text(lower, Align2::LEFT_CENTER, &face.price, face.price_type);
        painter.badges(price.right_center() + vec2(3.0, 0.0), Badge::of_tower(kind).take(2));
    }

    fn small_face(&self, rect: Rect, face: &Face<'_>) {
        let (painter, kind) = (&self.painter, face.kind);
        let badge =
            Badge::of_tower(kind).next().filter(|_| rect.width() >= 2.0 * BADGE_PITCH + 2.0);
        let aside = if badge.is_some() { BADGE_PITCH / 2.0 } else { 0.0 };
        let radius = (rect.size().min_elem() / 5.5).min(9.0);
        let icon = rect.center() - vec2(aside, 0.18 * rect.height());
        painter.tower_icon(icon, radius, kind, face.opacity);
        painter.badges(icon + vec2(radius + 1.0, 0.0), badge.into_iter());
        let size = if rect.size().min_elem() < 44.0 { 12.0 } else { 14.0 };
        let (at, look) =
            (rect.center() + vec2(0.0, 0.27 * rect.height()), face.price_type.sized(size));
        painter.text(at, Align2::CENTER_CENTER, &face.price, look.within(rect.width()));
    }
}
