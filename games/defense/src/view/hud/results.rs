//! What an end screen says of the game: a win's stars, or what got through.

use std::cmp::Reverse;

use egui::{Align2, Rect, vec2};
use nightjar_app::{paint_star, theme::color as ink};

use super::{
    Hud,
    painter::{BADGE_PITCH, Type},
};
use crate::{
    Leak,
    view::{badge::Badge, words},
};

const STAR_RADIUS: f32 = 21.0;
/// The kinds that are listed, two to a row.
const MAX_LEAKS: usize = 4;

impl Hud<'_> {
    pub(super) fn stars(&self, room: Rect) {
        let (state, earned) = (self.state, self.state.stars(self.world));
        let brings_more =
            |&hp: &u32| self.world.rules.stars.earned(hp, state.full_node_hp) > earned;
        let needed = (state.won_with_hp.unwrap_or(0)..=state.full_node_hp).find(brings_more);
        let hint = match self.frame.is_void {
            true => Some(self.words.get(words::NOT_KEPT).to_owned()),
            false => needed.map(|hp| self.words.fill(words::NEXT_STAR, &[("hp", &hp)])),
        };
        let middle = room.lerp_inside([0.5, if hint.is_some() { 0.34 } else { 0.46 }]);
        for nth in 0..3 {
            let at = middle + vec2((f32::from(nth) - 1.0) * 2.4 * STAR_RADIUS, 0.0);
            let color = ink(if nth < earned { self.colors.gold } else { self.colors.muted });
            paint_star(self.painter.ui.painter(), at, STAR_RADIUS, color, nth < earned);
        }
        let all = Rect::from_center_size(middle, vec2(7.0, 2.0) * STAR_RADIUS);
        self.painter.describe(all, &self.words.count(words::STARS, earned));
        if let Some(hint) = hint {
            let look = Type::plain(13.0, self.colors.muted).within(room.width());
            self.painter.label(room.lerp_inside([0.5, 0.8]), Align2::CENTER_CENTER, &hint, look);
        }
    }

    /// The kinds that cost most HP.
    pub(super) fn leaks(&self, room: Rect) {
        let (painter, caption) = (&self.painter, self.words.get(words::LEAKS));
        let mut leaks: Vec<_> = self.state.leaks.iter().collect();
        leaks.sort_by_key(|leak| Reverse(leak.damage));
        leaks.truncate(MAX_LEAKS);
        if !leaks.is_empty() {
            painter.text(
                room.lerp_inside([0.5, 0.14]),
                Align2::CENTER_CENTER,
                caption,
                painter.caption(),
            );
        }
        let columns = if leaks.len() > 2 { 2 } else { 1 };
        let size =
            vec2(if columns == 2 { (room.width() / 2.0 - 8.0).min(185.0) } else { 250.0 }, 20.0);
        for (nth, leak) in leaks.into_iter().enumerate() {
            let across = ((nth % columns) as f32 + 0.5) / columns as f32;
            let middle = room.lerp_inside([across, 0.46 + 0.32 * (nth / columns) as f32]);
            self.leak(Rect::from_center_size(middle, size), leak);
        }
    }

    fn leak(&self, rect: Rect, leak: &Leak) {
        let (painter, words, kind) =
            (&self.painter, self.words, self.world.rules.enemy(&leak.enemy));
        let title = kind.map_or(&*leak.enemy, |kind| &kind.title);
        let who = words.fill(words::LEAK, &[("count", &leak.count), ("enemy", &title)]);
        let cost = words.fill(words::LEAK_DAMAGE, &[("damage", &leak.damage)]);
        let look = Type::plain(13.0, self.colors.bad);
        let right = painter.text(rect.right_center(), Align2::RIGHT_CENTER, &cost, look).left();
        let badges = || kind.into_iter().flat_map(Badge::of_enemy);
        let at = rect.left_center() + vec2(21.0, 0.0);
        let width = right - at.x - BADGE_PITCH * badges().count() as f32 - 5.0;
        let name = painter.text(
            at,
            Align2::LEFT_CENTER,
            &who,
            Type::plain(14.0, self.colors.text).within(width),
        );
        painter.badges(name.right_center() + vec2(3.0, 0.0), badges());
        if let Some(kind) = kind {
            painter.enemy_icon(rect.left_center() + vec2(8.0, 0.0), 7.0, kind);
        }
        painter.describe(rect, &format!("{who} {cost}"));
    }
}
