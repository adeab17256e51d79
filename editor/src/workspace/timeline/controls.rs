//! The row of buttons over the Timeline's bar.

use egui::{Button, ComboBox, Label, RichText, ScrollArea, Ui};

use super::{
    TimelineAction,
    bar::{self, RecordView},
};
use crate::{
    play::OpenedRun,
    runs::clock,
    widgets::{self, icon_button},
};

/// How long a loop is when no range has been chosen.
const DEFAULT_LOOP_S: u64 = 3;

/// `differing` is the number of files in which an opened run's data differs from the project's.
pub(super) fn show(
    ui: &mut Ui,
    record: &RecordView<'_>,
    opened: Option<(&OpenedRun, usize)>,
) -> Option<TimelineAction> {
    let ((first, last), now, rate) = (record.ticks.clone().into_inner(), record.now, record.rate);
    let mut action = None;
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
                action = Some(TimelineAction::Seek(tick));
            }
        }
    });
    let time = RichText::new(format!("{} / {}", clock(now, rate), clock(last, rate))).monospace();
    let megabytes = record.bytes as f64 / 1e6;
    ui.label(time).on_hover_text(format!("Tick {now}. The record holds {megabytes:.1} MB"));

    let mut switch = |icon, name: &str, tip, is_on, asked| {
        let button = ui.add(Button::new(format!("{icon} {name}")).selected(is_on));
        if button.accessible_name(name).on_hover_text(tip).clicked() {
            action = Some(if is_on { TimelineAction::Seek(now) } else { asked });
        }
    };
    let start = now.min(last.saturating_sub(DEFAULT_LOOP_S * rate));
    let tip =
        "Play the next seconds over and over with the recorded inputs, under the current values";
    switch(
        "🔁",
        "Loop",
        tip,
        record.looped.is_some(),
        TimelineAction::Loop(start..start + DEFAULT_LOOP_S * rate),
    );
    let tip = "Play the record as it went. Nothing is forgotten";
    switch(
        "👁",
        "Watch",
        tip,
        record.is_watching,
        TimelineAction::Watch(if now < last { now } else { first }),
    );

    let take_over = ui.add_enabled(record.is_rewound, Button::new("🎮 Take over"));
    let tip = "Play on from here under the current values. What came later is forgotten";
    if take_over.accessible_name("Take over").on_hover_text(tip).clicked() {
        action = Some(TimelineAction::TakeOver);
    }
    action = marks(ui, record).or(action);
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| match opened {
        Some((run, differing)) => action = about_run(ui, run, differing).or(action.take()),
        None => {
            let hint = RichText::new("Drag the bar to rewind. Shift-drag a range to loop it.");
            ui.add(Label::new(hint.weak()).truncate());
        }
    });
    action
}

/// The marks as a list, since on a long run they stand too close to click.
fn marks(ui: &mut Ui, record: &RecordView<'_>) -> Option<TimelineAction> {
    let list = |ui: &mut Ui| {
        let (marks, mut clicked) = (Vec::from_iter(record.marks()), None);
        ui.set_width(330.0);
        let area = ScrollArea::vertical().max_height(380.0).stick_to_bottom(true);
        area.show_rows(ui, ui.spacing().interact_size.y, marks.len(), |ui, rows| {
            for &marker in &marks[rows] {
                let label = RichText::new(&marker.mark.label).color(bar::color(ui, &marker.mark));
                if widgets::list_row(ui, false, label, &clock(marker.tick, record.rate)).clicked() {
                    clicked = Some(TimelineAction::GoTo(marker.clone()));
                    ui.close();
                }
            }
        });
        clicked
    };
    let combo = ComboBox::from_id_salt("marks").selected_text("Marks").width(70.0).height(400.0);
    let shown =
        ui.add_enabled_ui(record.marks().next().is_some(), |ui| combo.show_ui(ui, list)).inner;
    shown.response.accessible_name("Marks").on_hover_text("Go to a mark, and frame its place");
    shown.inner.flatten()
}

/// Lays itself out from the right.
fn about_run(ui: &mut Ui, run: &OpenedRun, differing: usize) -> Option<TimelineAction> {
    let (color, tip) = match differing {
        0 => (ui.visuals().text_color(), "The run has the project's values here".to_owned()),
        _ => (widgets::accent(ui), format!("It differs in {}", widgets::count(differing, "file"))),
    };
    let compare = ui.button(RichText::new("Compare data").color(color)).on_hover_text(tip);
    ui.add(Label::new(RichText::new(&run.name).strong()).truncate());
    compare.clicked().then_some(TimelineAction::Compare)
}
