//! A heat map's colours, and the words and numbers of its legend.

use egui::{Align2, FontId, Mesh, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use nightjar_app::theme;
use nightjar_core::Color;
use nightjar_paintball_rules::survey::Activity;

/// From cold to hot. Blue against red still reads to the colour-blind, and both stand out on snow.
const RAMP: [Color; 5] = [
    Color([0x31, 0x5e, 0xd8, 0x18]),
    Color([0x2f, 0x8f, 0xe0, 0x90]),
    Color([0xf7, 0xdc, 0x4a, 0xc0]),
    Color([0xf4, 0x82, 0x20, 0xd0]),
    Color([0xd0, 0x12, 0x1e, 0xe0]),
];
/// The heats that a legend gives a number for, and how each number hangs from its place.
pub(super) const TICKS: [(f32, Align2); 3] =
    [(0.0, Align2::LEFT_TOP), (0.5, Align2::CENTER_TOP), (1.0, Align2::RIGHT_TOP)];

/// The colour of a heat from 0 to 1.
pub(super) fn color(heat: f32) -> Color {
    let place = heat.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let below = (place as usize).min(RAMP.len() - 2);
    RAMP[below].mixed(RAMP[below + 1], place - below as f32)
}

pub(super) fn name(activity: Activity) -> &'static str {
    match activity {
        Activity::Walking => "Walking",
        Activity::Firing => "Firing",
        Activity::Knockouts => "Knocked out",
    }
}

pub(super) fn title(activity: Activity) -> &'static str {
    match activity {
        Activity::Walking => "Where players walk",
        Activity::Firing => "Where players fire from",
        Activity::Knockouts => "Where players are knocked out",
    }
}

pub(super) fn unit(activity: Activity) -> String {
    let counted = match activity {
        Activity::Walking => "Seconds",
        Activity::Firing => "Shots",
        Activity::Knockouts => "Knockouts",
    };
    format!("{counted} per m² in ten minutes")
}

/// The amount that `heat` stands for, to two digits.
pub(super) fn amount(heat: f32, hottest: f32) -> String {
    let amount = heat * heat * hottest;
    let decimals = if amount > 0.0 { (1.0 - amount.log10().floor()).max(0.0) } else { 0.0 };
    format!("{amount:.*}", decimals as usize)
}

/// The legend of an activity and its hottest amount. With none, it leaves the same room empty.
pub(super) fn legend(ui: &mut Ui, shown: Option<(Activity, f32)>) {
    const STEPS: u32 = 16;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 41.0), Sense::hover());
    let Some((activity, hottest)) = shown else { return };
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, unit(activity)));
    let write = |at, anchor, text: String| {
        ui.painter().text(at, anchor, text, FontId::proportional(11.0), theme::MUTED);
    };
    write(rect.left_top() + vec2(0.0, 1.0), Align2::LEFT_TOP, unit(activity));
    let bar = Rect::from_min_size(rect.min + vec2(0.0, 17.0), vec2(rect.width() - 12.0, 8.0));
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let heat = step as f32 / STEPS as f32;
        let x = bar.left() + heat * bar.width();
        mesh.colored_vertex(pos2(x, bar.top()), theme::color(color(heat)));
        mesh.colored_vertex(pos2(x, bar.bottom()), theme::color(color(heat)));
        if step > 0 {
            mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
            mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
        }
    }
    // The colours are translucent, and are seen on snow.
    ui.painter().rect_filled(bar, 0, theme::TEXT);
    ui.painter().add(mesh);
    for (heat, anchor) in TICKS {
        write(
            pos2(bar.left() + heat * bar.width(), bar.bottom() + 2.0),
            anchor,
            amount(heat, hottest),
        );
    }
}
