//! The one dark theme of the editor, the menus and the HUDs.

use egui::{Color32, CornerRadius, FontId, Shadow, Stroke, TextStyle, Visuals, vec2};
use nightjar_core::Color;

/// Behind everything, and inside fields.
pub const NIGHT: Color32 = Color32::from_rgb(0x0b, 0x0e, 0x14);
/// Panels.
pub const PANEL: Color32 = Color32::from_rgb(0x14, 0x18, 0x22);
/// Menus, dialogs and cards, which lie above the panels.
pub const RAISED: Color32 = Color32::from_rgb(0x1b, 0x21, 0x2e);
/// Buttons at rest.
pub const CONTROL: Color32 = Color32::from_rgb(0x25, 0x2d, 0x3e);
/// Borders and separators.
pub const LINE: Color32 = Color32::from_rgb(0x2c, 0x35, 0x48);
/// Text.
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xe3, 0xee);
/// Text that matters less.
pub const MUTED: Color32 = Color32::from_rgb(0x93, 0x9e, 0xb4);
/// What is selected or active.
pub const ACCENT: Color32 = Color32::from_rgb(0x7c, 0xb7, 0xff);
/// What went well.
pub const GOOD: Color32 = Color32::from_rgb(0x6f, 0xd9, 0x9a);
/// Warnings.
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x62);
/// Errors.
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x7b, 0x7b);

/// A data file's colour as egui's.
pub fn color(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Gives `context` the theme, whatever the desktop's is.
pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 21.0;
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;
        recolor(&mut style.visuals);
    });
}

/// Makes `accent` the colour of what is selected, hovered or pressed.
pub fn accent(visuals: &mut Visuals, accent: Color32) {
    visuals.selection.bg_fill = PANEL.lerp_to_gamma(accent, 0.36);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE.lerp_to_gamma(accent, 0.2));
    visuals.hyperlink_color = accent;
    visuals.widgets.hovered.bg_stroke = Stroke::new(1.0, LINE.lerp_to_gamma(accent, 0.6));
    visuals.widgets.active.bg_stroke = Stroke::new(1.0, accent);
}

fn recolor(visuals: &mut Visuals) {
    let shadow =
        Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(110) };
    visuals.panel_fill = PANEL;
    visuals.window_fill = RAISED;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.window_shadow = shadow;
    visuals.popup_shadow = shadow;
    visuals.extreme_bg_color = NIGHT;
    visuals.faint_bg_color = RAISED;
    visuals.weak_text_color = Some(MUTED);
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.slider_trailing_fill = true;

    let widgets = &mut visuals.widgets;
    let lighter = |share| CONTROL.lerp_to_gamma(TEXT, share);
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, CONTROL, TEXT),
        (&mut widgets.hovered, lighter(0.08), Color32::WHITE),
        (&mut widgets.active, lighter(0.14), Color32::WHITE),
        (&mut widgets.open, lighter(0.08), Color32::WHITE),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    widgets.open.bg_stroke = Stroke::new(1.0, LINE);
    accent(visuals, ACCENT);
}
