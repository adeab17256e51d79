//! The Timeline panel: scrub through what was played, take over from any tick, or loop a range.

use std::ops::Range;

use egui::{
    Align2, Button, FontId, Painter, Rangef, Rect, Response, RichText, Sense, Shape, Ui, pos2, vec2,
};
use nightjar_core::{Rules, Session, TimelineMarker};

use crate::{
    Context, Tool, Tools,
    ghost::Ghost,
    widgets::{self, icon_button},
};

/// The least and greatest height of the bar, which fills the panel between them.
const BAR_HEIGHT: Rangef = Rangef { min: 60.0, max: 90.0 };
/// The bar shows at least this long, so that it does not race at the start.
const MIN_SPAN_S: u64 = 10;
/// How long a loop is when no range has been chosen.
const DEFAULT_LOOP_S: u64 = 3;
/// How near a mark the pointer must be, in points.
const MARK_REACH: f32 = 6.0;
/// The least room between two times on the ruler, in points.
const RULER_GAP: f32 = 70.0;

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

/// A time as minutes, seconds and hundredths.
fn clock(tick: u64, rate: u64) -> String {
    let seconds = tick / rate;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, tick % rate * 100 / rate)
}

fn tick_rate<R: Rules>(session: &Session<R>) -> u64 {
    R::tick_rate(session.world()).max(1).into()
}

#[derive(Default)]
pub(super) struct Timeline {
    /// The range being dragged out.
    choosing: Option<(u64, u64)>,
    /// The room that the ghost's row under the bar took in the last frame.
    row_height: f32,
}

impl Timeline {
    pub(super) fn show<T: Tools>(
        &mut self,
        ui: &mut Ui,
        ghost: &mut Ghost,
        cx: &mut Context<'_, T>,
    ) {
        let has_record = cx.play.session().is_some_and(|session| *session.recorded().end() > 0);
        let bar = ui.add_enabled_ui(has_record, |ui| {
            ui.horizontal(|ui| controls(ui, cx));
            let height = BAR_HEIGHT.clamp(ui.available_height() - self.row_height - 4.0);
            let size = vec2(ui.available_width(), height);
            let response = ui.allocate_response(size, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Slider, has_record, "Playhead")
            });
            ui.painter().rect_filled(response.rect, 5, ui.visuals().extreme_bg_color);
            if has_record {
                self.bar(ui, &response, cx);
            }
            response.rect
        });
        if has_record {
            let row = ui.horizontal(|ui| ghost.legend(ui)).response.rect;
            self.row_height = if row.width() > 0.0 { row.height() } else { 0.0 };
        } else {
            let middle = bar.inner.center();
            let text =
                "Press Play. All that happens is recorded here, to rewind, change and replay.";
            let color = ui.visuals().weak_text_color();
            ui.painter().text(
                middle,
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(13.0),
                color,
            );
        }
    }

    fn bar<T: Tools>(&mut self, ui: &Ui, response: &Response, cx: &mut Context<'_, T>) {
        let Some(session) = cx.play.session() else { return };
        let ((first, last), rate) = (session.recorded().into_inner(), tick_rate(session));
        let span = (last - first).max(MIN_SPAN_S * rate);
        let scale = Scale { x: response.rect.x_range().shrink(10.0), first, span, rate };
        let mark =
            response.hover_pos().and_then(|at| mark_near(session.markers(), &scale, at.x)).cloned();
        let tick_at = |at: egui::Pos2| scale.tick(at.x).min(last);
        let (shift, pressed_at) =
            ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
        if response.drag_started() && (shift || response.dragged_by(egui::PointerButton::Secondary))
        {
            self.choosing = pressed_at.map(|at| (tick_at(at), tick_at(at)));
        }
        match (response.interact_pointer_pos().map(tick_at), &mut self.choosing, &mark) {
            (Some(tick), Some((_, to)), _) => *to = tick,
            (Some(_), None, Some(mark)) if response.clicked() => {
                cx.play.seek(mark.tick.saturating_sub(rate))
            }
            (Some(tick), None, _) if response.clicked() || response.dragged() => cx.play.seek(tick),
            _ => {}
        }
        let chosen = self.choosing.map(|(from, to)| from.min(to)..from.max(to));
        if !response.dragged() && self.choosing.take().is_some() {
            chosen
                .clone()
                .filter(|ticks| !ticks.is_empty())
                .inspect(|ticks| cx.play.start_loop(ticks.clone()));
        }
        if let Some(session) = cx.play.session() {
            paint(ui, response.rect, &scale, session, chosen.or(session.looped()), mark.as_ref());
        }
        if let Some(TimelineMarker { tick, label }) = mark.filter(|_| !response.dragged()) {
            let tip =
                format!("{label}, at {}. Click to go to a second before it", clock(tick, rate));
            response.clone().on_hover_text_at_pointer(tip);
        }
    }
}

fn controls<T: Tools>(ui: &mut Ui, cx: &mut Context<'_, T>) {
    let Some(session) = cx.play.session() else { return };
    let ((first, last), rate) = (session.recorded().into_inner(), tick_rate(session));
    let (now, is_looping, is_rewound) =
        (session.tick(), session.looped().is_some(), session.is_rewound());
    let megabytes = session.recorded_bytes() as f64 / 1e6;
    let jumps = [
        ("⏮", "Go to the start", first),
        ("⏪", "Go back a second", now.saturating_sub(rate)),
        ("⏴", "Go back a tick", now.saturating_sub(1)),
        ("⏵", "Go on a tick", now + 1),
        ("⏩", "Go on a second", now + rate),
        ("⏭", "Go to the end", last),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (icon, name, tick) in jumps {
            if icon_button(ui, icon, name).clicked() {
                cx.play.seek(tick);
            }
        }
    });
    let time = RichText::new(format!("{} / {}", clock(now, rate), clock(last, rate))).monospace();
    ui.label(time).on_hover_text(format!("Tick {now}. The record holds {megabytes:.1} MB"));
    let looping = ui.add(Button::new("🔁 Loop").selected(is_looping)).accessible_name("Loop");
    let tip =
        "Play the next seconds over and over with the recorded inputs, under the current values";
    if looping.on_hover_text(tip).clicked() {
        let start = now.min(last.saturating_sub(DEFAULT_LOOP_S * rate));
        if is_looping {
            cx.play.seek(now)
        } else {
            cx.play.start_loop(start..start + DEFAULT_LOOP_S * rate)
        }
    }
    let take_over =
        ui.add_enabled(is_rewound, Button::new("🎮 Take over")).accessible_name("Take over");
    if take_over
        .on_hover_text("Play on from here under the current values. What came later is forgotten")
        .clicked()
    {
        cx.play.seek(now);
        cx.play.start();
        cx.pick_tool(Tool::PLAY);
    }
    let hint = RichText::new("Drag the bar to rewind. Shift-drag a range to loop it.").weak();
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.add(egui::Label::new(hint).truncate())
    });
}

fn mark_near<'a>(marks: &'a [TimelineMarker], scale: &Scale, x: f32) -> Option<&'a TimelineMarker> {
    let distance = |mark: &TimelineMarker| (scale.x(mark.tick) - x).abs();
    let near = marks.iter().filter(|mark| distance(mark) <= MARK_REACH);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn paint<R: Rules>(
    ui: &Ui,
    rect: Rect,
    scale: &Scale,
    session: &Session<R>,
    looped: Option<Range<u64>>,
    hovered: Option<&TimelineMarker>,
) {
    let (painter, visuals, accent) = (ui.painter_at(rect), ui.visuals(), widgets::accent(ui));
    let track = Rangef::point(rect.center().y + 3.0).expand(6.0);
    let stretch = |from: u64, to: u64, y| Rect::from_x_y_ranges(scale.x(from)..=scale.x(to), y);
    ruler(&painter, scale, rect.bottom(), visuals.weak_text_color());
    painter.rect_filled(
        stretch(scale.first, *session.recorded().end(), track),
        3,
        accent.gamma_multiply(0.2),
    );
    painter.rect_filled(
        stretch(scale.first, session.tick(), track),
        3,
        accent.gamma_multiply(0.55),
    );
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
    let (mut last_x, mut label_end) = (f32::MIN, f32::MIN);
    for mark in session.markers() {
        let (x, is_hovered) = (scale.x(mark.tick), hovered == Some(mark));
        let color = if is_hovered { visuals.strong_text_color() } else { visuals.warn_fg_color };
        if x - last_x >= 2.0 || is_hovered {
            painter.vline(x, track.expand(3.0), (1.5, color));
            painter.circle_filled(pos2(x, track.min - 4.0), 3.0, color);
            last_x = x;
        }
        if x > label_end {
            let label =
                painter.layout_no_wrap(mark.label.clone(), FontId::proportional(11.0), color);
            let left = (x - 3.0).min(rect.right() - 4.0 - label.size().x);
            if left > label_end {
                label_end = left + label.size().x + 8.0;
                painter.galley(pos2(left, track.min - 22.0), label, color);
            }
        }
    }
    let (x, color) = (scale.x(session.tick()), visuals.strong_text_color());
    painter.vline(x, rect.y_range(), (1.5, color));
    let head =
        vec![pos2(x - 5.0, rect.top()), pos2(x + 5.0, rect.top()), pos2(x, rect.top() + 7.0)];
    painter.add(Shape::convex_polygon(head, color, egui::Stroke::NONE));
}

fn ruler(painter: &Painter, scale: &Scale, bottom: f32, color: egui::Color32) {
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
            let text = format!("{}:{:02}", seconds / 60, seconds % 60);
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
