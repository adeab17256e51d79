//! The pointer in the viewport, and what is drawn over the game there.

use std::sync::Arc;

use egui::{Align2, Color32, CursorIcon, Painter, Pos2, Response, Shape, Stroke, Ui, vec2};
use glam::{DVec2, dvec2};
use nightjar_app::theme;
use nightjar_editor::{
    Tool, ValuePath,
    viewport2d::{Handle, Viewport2d},
    widgets::{self, tag},
};

use super::{
    Cx, GROUND, RIVAL, SLOT,
    edits::{self, GRID_PX, Guides, Picked},
    handles, shown_stage,
};
use crate::{
    data::{Stage, Tuning},
    rules::Role,
};

/// A new rival is aimed once the pointer has moved this far, in points.
const AIM_DRAG: f32 = 12.0;

#[derive(Default)]
pub(super) struct Viewport {
    pub(super) plane: Viewport2d,
    /// The kind that the Rival tool adds.
    rival: String,
    /// Where the press that is adding something began.
    adding_from: Option<DVec2>,
}

/// The stage in the viewport, as the documents have it.
struct Layout {
    name: String,
    stage: Arc<Stage>,
    tuning: Arc<Tuning>,
    handles: Vec<Handle>,
}

impl Layout {
    fn of(cx: &Cx) -> Option<Self> {
        let name = shown_stage(cx);
        let stage = cx.documents.get::<Stage>(&name)?;
        // The last valid rules, so that a mistake there does not take the tools away.
        let tuning = cx.data.map(|data| data.tuning.clone()).or_else(|| cx.documents.get(""))?;
        Some(Self { handles: handles::of(&name, &stage, &tuning), name, stage, tuning })
    }

    fn size(&self) -> DVec2 {
        dvec2(self.tuning.arena.width_px, self.tuning.arena.height_px)
    }

    fn guides(&self, cx: &Cx) -> Guides<'_> {
        Guides { arena: &self.tuning.arena, snapping: cx.snapping }
    }
}

impl Viewport {
    pub(super) fn interact(&mut self, ui: &Ui, response: &Response, cx: &mut Cx) {
        let Some(mut layout) = Layout::of(cx) else { return };
        self.plane.navigate(ui, response, cx, [DVec2::ZERO, layout.size()], &layout.handles);
        // Slots and points stand on one line, and would take the presses meant for each other.
        if let Some(list) =
            (cx.tool == GROUND).then_some("ground_px").or((cx.tool == SLOT).then_some("slots"))
        {
            layout.handles.retain(|handle| handle.item.field.index_in(list).is_some());
        }
        if cx.is_playing_tool() || self.add(ui, response, cx, &layout) {
            return;
        }
        let pointed = response.hover_pos().and_then(|at| self.plane.pick(&layout.handles, at));
        let slot = pointed.and_then(|handle| handle.item.field.index_in("slots"));
        if let Some(slot) = slot.filter(|_| response.double_clicked()) {
            cx.documents.edit(&layout.name, "Pin the body", |stage| edits::toggle_pin(stage, slot));
        }
        let moved = self.plane.select_and_move(ui, response, cx, &layout.handles, GRID_PX);
        let Some(moved) = moved else { return };
        let (picked, guides) = (Picked::of(&moved.selection, &layout.name), layout.guides(cx));
        moved.edit(cx.documents, &layout.name, "Move", |stage| {
            guides.shift(stage, &picked, moved.by)
        });
        if picked.has_ground() {
            cx.documents.rearrange(&layout.name, "Move", edits::sort_ground);
        }
    }

    /// A press on nothing adds the tool's thing, which follows the pointer until the release.
    /// Returns whether that has the pointer.
    fn add(&mut self, ui: &Ui, response: &Response, cx: &mut Cx, layout: &Layout) -> bool {
        let (is_pressed, is_down) =
            ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
        let is_clear =
            |at: &Pos2| cx.tool != Tool::SELECT && self.plane.pick(&layout.handles, *at).is_none();
        if response.hover_pos().as_ref().is_some_and(is_clear) {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        let pointer = response.interact_pointer_pos();
        if is_pressed {
            self.adding_from = pointer.filter(is_clear).map(|at| self.plane.to_world(at));
        }
        let adding = self.adding_from.zip(pointer);
        self.adding_from = self.adding_from.filter(|_| is_down);
        let Some((from, pointer)) = adding else { return false };
        let (to, guides) = (self.plane.to_world(pointer), layout.guides(cx));
        let toward = (self.plane.to_screen(from).distance(pointer) > AIM_DRAG).then_some(to);
        let kind = layout.tuning.rival(&self.rival).or(layout.tuning.rivals.first());
        let (tool, mut added) = (cx.tool, Err(String::new()));
        let step = format!(
            "Add {}",
            if tool == GROUND { "ground point".into() } else { tool.name.to_lowercase() }
        );
        cx.documents.edit_from_start(&layout.name, &step, |stage| {
            added = match (tool, kind) {
                (GROUND, _) => guides.add_point(stage, to),
                (SLOT, _) => guides.add_slot(stage, to),
                (_, Some(kind)) => guides.add_rival(stage, &kind.name, from, toward),
                (_, None) => {
                    Err("The rules have no kind of rival yet: add one under Rules.".into())
                }
            };
        });
        let slot = added.as_ref().ok().and_then(|field| field.index_in("slots"));
        if let Some(slot) = slot.filter(|_| response.double_clicked()) {
            cx.documents.edit(&layout.name, "Pin the body", |stage| edits::toggle_pin(stage, slot));
        }
        match added.map(|field| ValuePath::of::<Stage>(&layout.name, field)) {
            Ok(item) => cx.selection.set([item]),
            Err(refusal) => cx.notify(refusal),
        }
        true
    }

    /// The Rival tool's choice of kind.
    pub(super) fn options(&mut self, ui: &mut Ui, cx: &Cx) {
        let Some(data) = cx.data.filter(|_| cx.tool == RIVAL) else { return };
        widgets::section(ui, "Rival to add");
        let chosen = data.tuning.rival(&self.rival).or(data.tuning.rivals.first());
        for kind in &data.tuning.rivals {
            let (title, speed) =
                (format!("{}  {}", kind.name, kind.title), format!("speed {}", kind.speed));
            let row = widgets::list_row(ui, chosen == Some(kind), title, &speed);
            if row.on_hover_text("Click in the viewport to add one").clicked() {
                self.rival.clone_from(&kind.name);
            }
        }
    }

    pub(super) fn paint(&self, ui: &Ui, cx: &Cx) {
        let Some(layout) = Layout::of(cx).filter(|_| !cx.is_playing_tool()) else { return };
        let (painter, rect) = (ui.painter(), ui.max_rect());
        self.guides(painter, &layout);
        self.circles(painter, cx);
        self.plane.paint(ui, cx, &layout.handles);
        if layout.name != cx.map {
            let text =
                format!("The run has moved on: these tools now change stage {}", layout.name);
            tag(
                painter,
                rect.left_top() + vec2(12.0, 40.0),
                Align2::LEFT_TOP,
                &text,
                theme::WARNING,
            );
        }
    }

    /// What the game does not show, or not while the stage has an error: the ground as it is being
    /// edited, the aims and the pin.
    fn guides(&self, painter: &Painter, Layout { stage, handles, .. }: &Layout) {
        let faint = Stroke::new(1.0, Color32::from_white_alpha(130));
        let ground = stage.ground_px.iter().map(|&at| self.plane.to_screen(at.into()));
        painter.add(Shape::line(ground.filter(|at| at.is_finite()).collect(), faint));
        let is_pinned = |slot: usize| stage.slots[slot].pinned;
        for (index, handle) in handles.iter().enumerate() {
            let at = self.plane.to_screen(handle.at);
            if handle.item != handle.item.object() {
                painter.line_segment([self.plane.to_screen(handles[index - 1].at), at], faint);
            } else if handle.item.field.index_in("slots").is_some_and(is_pinned) {
                tag(
                    painter,
                    at + vec2(0.0, 12.0 + 40.0 * self.plane.zoom()),
                    Align2::CENTER_TOP,
                    SLOT.icon,
                    theme::GOOD,
                );
            }
        }
    }

    /// The collision circles of the game as it stands: green docks, red crashes, yellow reveals.
    fn circles(&self, painter: &Painter, cx: &Cx) {
        let Some(session) = cx.play.session() else { return };
        let (state, world) = (session.state(), session.world());
        let ring = |at, radius: f64, color: Color32| {
            painter.circle_stroke(
                self.plane.to_screen(at),
                radius as f32 * self.plane.zoom(),
                (1.5, color),
            );
        };
        for body in state.bodies(world) {
            match body.role {
                Role::True => ring(body.position, body.radius, theme::GOOD),
                Role::Hidden => ring(
                    body.position,
                    world.tuning.bodies.reveal_radius_px,
                    theme::WARNING.gamma_multiply(0.6),
                ),
                Role::Revealed => ring(body.position, body.radius, theme::ERROR),
            }
        }
        if cx.play.has_started() {
            ring(state.head.position, world.tuning.head_radius_px, theme::ACCENT);
            for rival in &state.rivals {
                let radius = world.tuning.rival(&rival.kind).map_or(0.0, |kind| kind.radius_px);
                ring(rival.course.position, radius, theme::ERROR);
            }
        }
    }
}
