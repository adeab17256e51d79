//! The Timeline's bar: the record, its marks and the playhead.

use std::ops::{Range, RangeInclusive};

use egui::{Align2, Color32, FontId, Painter, Rangef, Rect, Response, Shape, Ui, pos2};
use nightjar_app::theme;
use nightjar_core::{Mark, MarkKind, TimelineMarker, internal::minutes_and_seconds};

use super::TimelineAction;
use crate::widgets;

/// The bar shows at least this long, so that it does not race at the start.
const MIN_SPAN_S: u64 = 10;
/// How near a mark the pointer must be, in points.
const MARK_REACH: f32 = 6.0;
/// The least room between two times on the ruler, in points.
const RULER_GAP: f32 = 70.0;

/// What the Timeline shows of any game's session.
pub(super) struct RecordView<'a> {
    pub ticks: RangeInclusive<u64>,
    pub now: u64,
    pub rate: u64,
    pub looped: Option<Range<u64>>,
    pub is_rewound: bool,
    pub is_watching: bool,
    pub bytes: usize,
    pub markers: &'a [TimelineMarker],
}

impl<'a> RecordView<'a> {
    /// The marks that are shown.
    pub(super) fn marks(&self) -> impl Iterator<Item = &'a TimelineMarker> + use<'a> {
        self.markers.iter().filter(|marker| marker.mark.kind != MarkKind::Refusal)
    }
}

/// Where ticks are on the bar.
struct Scale {
    x: Rangef,
    first: u64,
    span: u64,
    rate: u64,
}

impl Scale {
    fn x(&self, tick: u64) -> f32 {
        self.x.min + self.x.span() * tick.saturating_sub(self.first) as f32 / self.span as f32
    }

    fn tick(&self, x: f32) -> u64 {
        let share = ((x - self.x.min) / self.x.span()).clamp(0.0, 1.0);
        self.first + (f64::from(share) * self.span as f64).round() as u64
    }
}

#[derive(Default)]
pub(super) struct Bar {
    /// The range being dragged out.
    choosing: Option<(u64, u64)>,
}

impl Bar {
    /// Returns what was done to it, and the mark under the pointer.
    pub(super) fn show<'a>(
        &mut self,
        ui: &Ui,
        response: &Response,
        record: &RecordView<'a>,
    ) -> (Option<TimelineAction>, Option<&'a TimelineMarker>) {
        let ((first, last), rate) = (record.ticks.clone().into_inner(), record.rate);
        let span = (last - first).max(MIN_SPAN_S * rate);
        let scale = Scale { x: response.rect.x_range().shrink(10.0), first, span, rate };
        let mark = response.hover_pos().and_then(|at| mark_near(record, &scale, at.x));
        let tick_at = |at: egui::Pos2| scale.tick(at.x).min(last);

        let (shift, pressed_at) =
            ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
        if response.drag_started() && (shift || response.dragged_by(egui::PointerButton::Secondary))
        {
            self.choosing = pressed_at.map(|at| (tick_at(at), tick_at(at)));
        }
        let mut action = None;
        match (response.interact_pointer_pos().map(tick_at), &mut self.choosing, mark) {
            (Some(tick), Some((_, to)), _) => *to = tick,
            (Some(_), None, Some(mark)) if response.clicked() => {
                action = Some(TimelineAction::GoTo(mark.clone()));
            }
            (Some(tick), None, _) if response.clicked() || response.dragged() => {
                action = Some(TimelineAction::Seek(tick));
            }
            _ => {}
        }
        let chosen = self.choosing.map(|(from, to)| from.min(to)..from.max(to));
        if !response.dragged() && self.choosing.take().is_some() {
            action = chosen.clone().filter(|ticks| !ticks.is_empty()).map(TimelineAction::Loop);
        }
        let now = if let Some(TimelineAction::Seek(tick)) = action { tick } else { record.now };
        paint(ui, response.rect, &scale, record, now, chosen.or(record.looped.clone()), mark);
        (action, mark.filter(|_| !response.dragged()))
    }
}

fn mark_near<'a>(record: &RecordView<'a>, scale: &Scale, x: f32) -> Option<&'a TimelineMarker> {
    let distance = |mark: &TimelineMarker| (scale.x(mark.tick) - x).abs();
    let near = record.marks().filter(|mark| distance(mark) <= MARK_REACH);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(super) fn color(ui: &Ui, mark: &Mark) -> Color32 {
    match mark.kind {
        MarkKind::Edit | MarkKind::Code => theme::GOOD,
        _ if mark.place.is_some() => ui.visuals().warn_fg_color,
        _ => ui.visuals().text_color(),
    }
}

fn paint(
    ui: &Ui,
    rect: Rect,
    scale: &Scale,
    record: &RecordView<'_>,
    now: u64,
    looped: Option<Range<u64>>,
    hovered: Option<&TimelineMarker>,
) {
    let (painter, visuals, accent) = (ui.painter_at(rect), ui.visuals(), widgets::accent(ui));
    let track = Rangef::point(rect.center().y + 3.0).expand(6.0);
    let stretch = |from: u64, to: u64, y| Rect::from_x_y_ranges(scale.x(from)..=scale.x(to), y);
    ruler(&painter, scale, rect.bottom(), visuals.weak_text_color());
    painter.rect_filled(
        stretch(scale.first, *record.ticks.end(), track),
        3,
        accent.gamma_multiply(0.2),
    );
    painter.rect_filled(stretch(scale.first, now, track), 3, accent.gamma_multiply(0.55));
    if let Some(ticks) = looped {
        let range = stretch(ticks.start, ticks.end, rect.y_range().shrink(2.0));
        painter.rect(
            range,
            3,
            accent.gamma_multiply(0.12),
            (1.0, accent),
            egui::StrokeKind::Inside,
        );
    }

    let mut drawn: Vec<(f32, Color32, &str)> = Vec::new();
    for marker in record.marks() {
        let (x, is_hovered) = (scale.x(marker.tick), hovered == Some(marker));
        let color = if is_hovered { visuals.strong_text_color() } else { color(ui, &marker.mark) };
        let is_rare = is_hovered || marker.mark.place.is_none();
        if is_rare || drawn.last().is_none_or(|(last_x, ..)| x - last_x >= 2.0) {
            painter.vline(x, track.expand(3.0), (1.5, color));
            painter.circle_filled(pos2(x, track.min - 4.0), 3.0, color);
            drawn.push((x, color, &marker.mark.label));
        }
    }
    // Short labels first, so that one long one does not crowd out several.
    drawn.sort_by_key(|(_, _, label)| label.len());
    let mut taken: Vec<Rangef> = Vec::new();
    for (x, color, label) in drawn {
        if taken.iter().any(|room| room.contains(x)) {
            continue;
        }
        let label = painter.layout_no_wrap(label.to_owned(), FontId::proportional(11.0), color);
        let left = (x - 3.0).min(rect.right() - 4.0 - label.size().x);
        let room = Rangef::new(left, left + label.size().x + 8.0);
        // A label that is pushed far from its mark would seem to be another's.
        if x - left < label.size().x / 2.0 && !taken.iter().any(|other| other.intersects(room)) {
            taken.push(room);
            painter.galley(pos2(left, track.min - 22.0), label, color);
        }
    }

    let (x, color) = (scale.x(now), visuals.strong_text_color());
    painter.vline(x, rect.y_range(), (1.5, color));
    let head =
        vec![pos2(x - 5.0, rect.top()), pos2(x + 5.0, rect.top()), pos2(x, rect.top() + 7.0)];
    painter.add(Shape::convex_polygon(head, color, egui::Stroke::NONE));
}

fn ruler(painter: &Painter, scale: &Scale, bottom: f32, color: Color32) {
    let points_per_s = scale.x.span().max(1.0) * scale.rate as f32 / scale.span as f32;
    let steps_s = [1, 2, 5, 10, 15, 30].into_iter().chain((0..24).map(|doublings| 60 << doublings));
    let Some(step_s) =
        steps_s.into_iter().find(|&step: &u64| step as f32 * points_per_s >= RULER_GAP)
    else {
        return;
    };
    let step = step_s * scale.rate;
    for tick in
        (scale.first.next_multiple_of(step)..=scale.first + scale.span).step_by(step as usize)
    {
        let (x, seconds) = (scale.x(tick), tick / scale.rate);
        painter.vline(x, bottom - 18.0..=bottom - 6.0, (1.0, color.gamma_multiply(0.5)));
        if x + 30.0 < scale.x.max {
            let text = minutes_and_seconds(seconds);
            painter.text(
                pos2(x + 4.0, bottom - 12.0),
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(10.5),
                color,
            );
        }
    }
}
