//! Selecting and moving a plane's handles.

use egui::{Align2, Color32, CursorIcon, PointerButton, Pos2, Rect, Response, Stroke, Ui};
use glam::DVec2;
use nightjar_core::DataFile;

use super::{Handle, Outline, Viewport2d};
use crate::{
    Context, Documents, Selection, Tools, ValuePath,
    widgets::{self, selection_box, tag},
};

/// How far to move the selected handles.
#[derive(Clone, Debug)]
pub struct Move {
    /// The whole way of a drag since it began, or one nudge.
    pub by: DVec2,
    /// What is being moved, by its places in the file that [`edit`](Self::edit) hands over.
    pub selection: Selection,
    pub(super) is_drag: bool,
}

impl Move {
    /// Has `change` make the move in the file of type `T` called `name`.
    pub fn edit<T: DataFile>(
        &self,
        documents: &mut Documents,
        name: &str,
        step: &str,
        change: impl FnOnce(&mut T),
    ) {
        if self.is_drag {
            documents.edit_from_start(name, step, change);
        } else {
            documents.edit(name, step, change);
        }
    }
}

#[derive(Debug)]
pub(super) enum Gesture {
    /// A handle that stood at `origin` was grabbed with the pointer at `from`.
    Move { origin: DVec2, from: DVec2, selection: Selection },
    /// A box is being drawn, to add to what was `kept`.
    Box { from: DVec2, to: DVec2, kept: Vec<ValuePath> },
}

impl Viewport2d {
    /// The handle at `pointer`.
    pub fn pick<'a>(&self, handles: &'a [Handle], pointer: Pos2) -> Option<&'a Handle> {
        let hits = handles.iter().filter_map(|handle| Some((handle.hit(self, pointer)?, handle)));
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }

    /// What the Select tool does. With snapping on, a dragged handle lands on multiples of `grid`,
    /// and an arrow key always moves by `grid`.
    pub fn select_and_move<T: Tools>(
        &mut self,
        ui: &Ui,
        response: &Response,
        cx: &mut Context<'_, T>,
        handles: &[Handle],
        grid: f64,
    ) -> Option<Move> {
        let (shift, pressed_at) =
            ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
        let hovered = response.hover_pos().and_then(|pointer| self.pick(handles, pointer));
        self.hovered = hovered.filter(|_| self.gesture.is_none()).map(|handle| handle.item.clone());
        if self.hovered.is_some() {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        if response.clicked() {
            let clicked = response.interact_pointer_pos().and_then(|at| self.pick(handles, at));
            cx.selection.click(clicked.map(|handle| handle.item.clone()), shift);
        }
        if let Some(at) = pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            self.gesture = Some(self.begin(cx, handles, at, shift));
        }
        let is_ending = response.drag_stopped_by(PointerButton::Primary);
        let is_dragged = response.dragged_by(PointerButton::Primary) || is_ending;
        let moved = match response.interact_pointer_pos().filter(|_| is_dragged) {
            Some(pointer) => self.drag(ui, cx, handles, self.to_world(pointer), grid),
            None => nudge(cx, handles, grid),
        };
        if is_ending || !is_dragged {
            self.gesture = None;
        }
        moved
    }

    fn begin<T: Tools>(
        &self,
        cx: &mut Context<'_, T>,
        handles: &[Handle],
        pointer: Pos2,
        shift: bool,
    ) -> Gesture {
        let from = self.to_world(pointer);
        let Some(handle) = self.pick(handles, pointer) else {
            let kept = if shift { cx.selection.items().to_vec() } else { Vec::new() };
            return Gesture::Box { from, to: from, kept };
        };
        if !cx.selection.contains(&handle.item) {
            cx.selection.click(Some(handle.item.clone()), shift);
        }
        cx.selection.track(cx.documents);
        Gesture::Move { origin: handle.at, from, selection: cx.selection.clone() }
    }

    fn drag<T: Tools>(
        &mut self,
        ui: &Ui,
        cx: &mut Context<'_, T>,
        handles: &[Handle],
        pointer: DVec2,
        grid: f64,
    ) -> Option<Move> {
        match self.gesture.as_mut()? {
            Gesture::Move { origin, from, selection } => {
                ui.set_cursor_icon(CursorIcon::Grabbing);
                let free = *origin + pointer - *from;
                let to = if cx.snapping { (free / grid).round() * grid } else { free };
                Some(Move { by: to - *origin, selection: selection.clone(), is_drag: true })
            }
            Gesture::Box { from, to, kept } => {
                *to = pointer;
                let (min, max) = (from.min(pointer), from.max(pointer));
                let is_inside = |handle: &&Handle| {
                    let [low, high] = match handle.outline {
                        Outline::Line(_) => handle.bounds(),
                        Outline::Point | Outline::Circle(_) | Outline::Box(_) => [handle.at; 2],
                    };
                    low.cmpge(min).all() && high.cmple(max).all()
                };
                let inside = handles.iter().filter(is_inside).map(|handle| handle.item.clone());
                cx.selection.set(kept.iter().cloned().chain(inside));
                None
            }
        }
    }

    /// Paints the handles, marking those that are selected, under the pointer or at fault.
    pub fn paint<T: Tools>(&self, ui: &Ui, cx: &Context<'_, T>, handles: &[Handle]) {
        let (painter, accent) = (ui.painter_at(self.rect), widgets::accent(ui));
        let in_view = |handle: &&Handle| handle.rect(self).expand(16.0).intersects(self.rect);
        for handle in handles.iter().filter(in_view) {
            let is_selected = cx.selection.contains(&handle.item);
            let is_hovered = self.hovered.as_ref() == Some(&handle.item);
            let fault = cx
                .problem_in(&handle.item)
                .map(|problem| (problem, widgets::severity(ui, problem.severity).1));
            let stroke = match fault {
                _ if is_selected => Stroke::new(2.0, accent),
                Some((_, color)) => Stroke::new(2.0, color),
                None if is_hovered => Stroke::new(2.0, Color32::WHITE),
                None => Stroke::new(1.0, Color32::from_white_alpha(90)),
            };
            let is_lit = is_selected || fault.is_some();
            let fill =
                if is_lit { stroke.color.gamma_multiply(0.16) } else { Color32::TRANSPARENT };
            handle.paint(self, &painter, stroke, fill);
            if is_hovered || (is_selected && cx.selection.items().len() == 1) {
                handle.paint_label(self, &painter);
                if let Some((problem, color)) = fault {
                    let below = handle.rect(self).center_bottom() + egui::Vec2::Y * 16.0;
                    tag(&painter, below, Align2::CENTER_TOP, &problem.message, color);
                }
            }
        }
        if let Some(Gesture::Box { from, to, .. }) = &self.gesture {
            selection_box(ui, Rect::from_two_pos(self.to_screen(*from), self.to_screen(*to)));
        }
    }
}

fn nudge<T: Tools>(cx: &mut Context<'_, T>, handles: &[Handle], grid: f64) -> Option<Move> {
    let steps = cx.commands.nudge?;
    handles.iter().find(|handle| cx.selection.contains(&handle.item))?;
    Some(Move { by: steps * grid, selection: cx.selection.clone(), is_drag: false })
}
