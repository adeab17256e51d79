//! Working a menu with a gamepad: a way moves the focus, A is Enter, and B is Esc.

use std::time::Duration;

use egui::{Context, FocusDirection, Id, Key, StrokeKind, Ui};

use super::PadButton;
use crate::theme;

/// A way that is held repeats after the first, and then at the second.
const REPEAT_AFTER_S: f64 = 0.4;
const REPEAT_EVERY_S: f64 = 0.1;

#[derive(Default)]
pub(super) struct Navigation {
    /// The way that is held, and when it next repeats.
    repeat: Option<(PadButton, f64)>,
    /// Where the focus is to move in this frame.
    pub(super) step: Option<FocusDirection>,
    ringed: Option<Id>,
}

impl Navigation {
    /// The keys that the buttons stand for which have just been `pressed`, or are still `held`.
    pub(super) fn keys(
        &mut self,
        context: &Context,
        now_s: f64,
        pressed: &[PadButton],
        held: &[PadButton],
    ) -> Vec<Key> {
        let mut ways = PadButton::D_PAD.into_iter().chain(PadButton::LEFT_STICK);
        let fresh = ways.find(|way| pressed.contains(way));
        self.repeat.take_if(|(way, _)| !held.contains(way));
        let repeated = self.repeat.filter(|(_, due_s)| now_s >= *due_s).map(|(way, _)| way);
        let next = fresh.map(|way| (way, now_s + REPEAT_AFTER_S));
        self.repeat = next.or(repeated.map(|way| (way, now_s + REPEAT_EVERY_S))).or(self.repeat);
        if let Some((_, due_s)) = self.repeat {
            context.request_repaint_after(Duration::from_secs_f64(due_s - now_s));
        }
        let mut keys = Vec::new();
        // Left and right are keys, for sliders. A text field would keep up and down for itself.
        match fresh.or(repeated).and_then(PadButton::arrow) {
            Some(Key::ArrowUp) => self.step = Some(FocusDirection::Up),
            Some(Key::ArrowDown) => self.step = Some(FocusDirection::Down),
            sideways => keys.extend(sideways),
        }
        keys.extend(pressed.contains(&PadButton::A).then_some(Key::Enter));
        keys.extend(pressed.contains(&PadButton::B).then_some(Key::Escape));
        keys
    }

    /// Rings what has the focus, since a gamepad has no pointer.
    pub(super) fn ring_focus(&mut self, ui: &Ui) {
        let focused = ui.memory(egui::Memory::focused).and_then(|id| ui.read_response(id));
        if let Some(focused) = &focused {
            let (rect, painter) = (focused.interact_rect, ui.layer_painter(focused.layer_id));
            painter.rect_stroke(rect.expand(2.0), 8, (2.0, theme::TEXT), StrokeKind::Outside);
        }
        let focused = focused.map(|focused| focused.id);
        if std::mem::replace(&mut self.ringed, focused) != focused {
            ui.request_repaint();
        }
    }
}
