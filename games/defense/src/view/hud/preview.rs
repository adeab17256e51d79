//! What the next wave brings: each kind of enemy, how many, and its traits.

use egui::{Align2, Rect, Role, Sense, WidgetInfo, pos2, vec2};

use super::{
    Hud,
    painter::{BADGE_PITCH, Type},
    status::FIGURE_Y,
};
use crate::{
    EnemyKind,
    view::{about, badge::Badge, words},
};

const ICON_WIDTH: f32 = 20.0;

/// How much each kind is given, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Titled,
    Spaced,
    Tight,
}

impl Detail {
    fn gap(self) -> f32 {
        if self == Self::Tight { 5.0 } else { 16.0 }
    }
}

impl<'a> Hud<'a> {
    fn next_number(&self) -> u32 {
        self.state.wave_number.saturating_add(1)
    }

    fn next_counts(&self) -> Vec<(&'a EnemyKind, u32)> {
        self.world.waves.summary(&self.world.rules, self.next_number()).counts
    }

    pub(super) fn next_wave(&mut self, room: Rect) {
        let caption = self.words.fill(words::NEXT_WAVE, &[("wave", &self.next_number())]);
        let look = self.painter.caption().within(room.width());
        self.painter.text(room.min + vec2(0.0, 9.0), Align2::LEFT_TOP, &caption, look);
        let middle = room.top() + FIGURE_Y;
        self.kinds(Rect::from_x_y_ranges(room.x_range(), middle - 14.0..=middle + 14.0));
    }

    /// As [`next_wave`](Self::next_wave), on one line.
    pub(super) fn next_wave_line(&mut self, line: Rect) {
        if !self.state.is_lost() {
            let (painter, next) = (&self.painter, self.words.get(words::NEXT));
            let caption =
                painter.text(line.left_center(), Align2::LEFT_CENTER, next, painter.caption());
            self.kinds(line.with_min_x(caption.right() + 8.0));
        }
    }

    /// The least width in which that line shows every kind.
    pub(super) fn next_wave_line_width(&self) -> f32 {
        let caption = self.painter.width(self.words.get(words::NEXT), self.painter.caption());
        caption + 10.0 + self.kinds_width(&self.next_counts(), Detail::Tight)
    }

    fn count_type(&self, detail: Detail) -> Type {
        Type::mono(if detail == Detail::Tight { 12.0 } else { 15.0 }, self.colors.text)
    }

    fn kinds_width(&self, counts: &[(&EnemyKind, u32)], detail: Detail) -> f32 {
        let width = |&(kind, count): &(&EnemyKind, u32)| {
            let title = match detail {
                Detail::Titled => {
                    5.0 + self.painter.width(&kind.title, Type::plain(13.0, self.colors.muted))
                }
                Detail::Spaced | Detail::Tight => 0.0,
            };
            let count = self.painter.width(&count.to_string(), self.count_type(detail));
            let badges = 2.0 + BADGE_PITCH * Badge::of_enemy(kind).count() as f32;
            ICON_WIDTH + count + title + badges + detail.gap()
        };
        counts.iter().map(width).sum::<f32>() - detail.gap()
    }

    fn kinds(&mut self, room: Rect) {
        let mut counts = self.next_counts();
        let fits = |detail: &Detail| self.kinds_width(&counts, *detail) <= room.width();
        let detail = [Detail::Titled, Detail::Spaced, Detail::Tight].into_iter().find(fits);
        if detail.is_none() {
            // Those that need a counter must not be the ones left out.
            counts.sort_by_key(|(kind, _)| Badge::of_enemy(kind).next().is_none());
        }
        let (spare, detail) =
            (if detail.is_some() { -1.0 } else { 12.0 }, detail.unwrap_or(Detail::Tight));
        let mut left = room.left();
        for (kind, count) in counts {
            let width = self.kinds_width(&[(kind, count)], detail);
            if left + width + spare > room.right() {
                let look = Type::plain(14.0, self.colors.muted);
                self.painter.text(pos2(left, room.center().y), Align2::LEFT_CENTER, "…", look);
                break;
            }
            self.kind(
                Rect::from_x_y_ranges(left..=left + width, room.y_range()),
                kind,
                count,
                detail,
            );
            left += width + detail.gap();
        }
    }

    fn kind(&mut self, rect: Rect, kind: &EnemyKind, count: u32, detail: Detail) {
        let (painter, at) = (&self.painter, rect.left_center());
        painter.enemy_icon(
            at + vec2(8.0, 0.0),
            if kind.sprite.is_some() { 7.5 } else { 6.5 },
            kind,
        );
        let (after_icon, look) = (at + vec2(ICON_WIDTH, 0.0), self.count_type(detail));
        let mut end =
            painter.text(after_icon, Align2::LEFT_CENTER, &count.to_string(), look).right_center();
        if detail == Detail::Titled {
            let look = Type::plain(13.0, self.colors.muted);
            end = painter
                .text(end + vec2(5.0, 0.0), Align2::LEFT_CENTER, &kind.title, look)
                .right_center();
        }
        painter.badges(end + vec2(2.0, 0.0), Badge::of_enemy(kind));

        let figures = about::enemy(self.words, kind, self.next_number(), self.world);
        let traits = about::traits(self.words, kind, self.world);
        let with_traits = |head: &str, separator: &str| match &traits {
            Some(traits) => format!("{head}{separator}{traits}"),
            None => head.to_owned(),
        };
        let response = painter.sense(rect, Sense::CLICK).on_hover_text(with_traits(&figures, "\n"));
        let name = with_traits(&format!("{count} {}", kind.title), ": ");
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        // A finger cannot hover, and a phone's line has room for one of the two.
        if response.clicked() {
            self.log.answer(if traits.is_some() {
                with_traits(&kind.title, ": ")
            } else {
                figures
            });
        }
    }
}
