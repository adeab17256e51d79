//! The pointer in the viewport.

use std::sync::Arc;

use egui::{CursorIcon, Pos2, Response, Ui};
use glam::{DVec2, dvec2};
use nightjar_editor::{
    Tool, ValuePath,
    viewport2d::{Handle, Outline, Viewport2d},
    widgets,
};

use super::{
    CEILING, Cx, FUEL, GROUND, MOTION, RIVAL, ROCK, SLOT, WIND,
    adding::{Addition, Drag},
    edits::{self, GRID_PX, Guides, Picked},
    handles,
    line::Line,
    shown_stage,
};
use crate::data::{Stage, Tuning};

/// A press is a drag once the pointer has moved this far, in points.
const DRAG: f32 = 12.0;

#[derive(Default)]
pub(super) struct Viewport {
    pub(super) plane: Viewport2d,
    /// The kind that the Rival tool adds.
    rival: String,
    /// What a press is adding, and where it began.
    adding: Option<(Addition, DVec2)>,
}

/// The stage in the viewport, as the documents have it.
pub(super) struct Layout {
    pub(super) name: String,
    pub(super) stage: Arc<Stage>,
    tuning: Arc<Tuning>,
    pub(super) handles: Vec<Handle>,
}

impl Layout {
    pub(super) fn of(cx: &Cx) -> Option<Self> {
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
        Guides { tuning: &self.tuning, snapping: cx.snapping }
    }
}

/// Whether `tool` can pick `handle`. Parts overlap, and would take the presses meant for each other.
fn can_pick(tool: Tool, handle: &Handle) -> bool {
    let is_in = |list| handle.item.field.index_in(list).is_some();
    let is_corner = handle.item.field.0.contains(&"corners_px".into());
    match tool {
        GROUND => is_in("ground_px"),
        CEILING => is_in("ceiling_px"),
        ROCK => is_in("rocks"),
        SLOT => is_in("slots"),
        WIND => is_in("winds"),
        FUEL => is_in("cans"),
        MOTION => is_in("slots") || is_in("rocks") && !is_corner,
        RIVAL => !is_in("rocks"),
        _ => true,
    }
}

impl Viewport {
    pub(super) fn interact(&mut self, ui: &Ui, response: &Response, cx: &mut Cx) {
        let Some(mut layout) = Layout::of(cx) else { return };
        self.plane.navigate(ui, response, cx, [DVec2::ZERO, layout.size()], &layout.handles);
        layout.handles.retain(|handle| can_pick(cx.tool, handle));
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
        if picked.has_points() {
            cx.documents.rearrange(&layout.name, "Move", edits::sort_lines);
        }
    }

    /// What a press of `tool` at `pointer` would add.
    fn addition(&self, tool: Tool, layout: &Layout, pointer: Pos2) -> Option<Addition> {
        let picked = self.plane.pick(&layout.handles, pointer);
        if picked.is_some_and(|handle| handle.outline == Outline::Point) {
            return None;
        }
        let index_in = |list| picked?.item.field.index_in(list);
        let on_nothing = match tool {
            MOTION => {
                let walk = index_in("slots").map(Addition::Walk);
                return walk.or(index_in("rocks").map(Addition::Travel));
            }
            ROCK => {
                return self.corner(layout, pointer).or(picked.is_none().then_some(Addition::Rock));
            }
            GROUND => Addition::Point(Line::Ground),
            CEILING => Addition::Point(Line::Ceiling),
            SLOT => Addition::Slot,
            WIND => Addition::Wind,
            FUEL => Addition::Can,
            RIVAL => {
                let kind = layout.tuning.rival(&self.rival).or(layout.tuning.rivals.first());
                Addition::Rival(kind.map(|kind| kind.name.clone()))
            }
            _ => return None,
        };
        picked.is_none().then_some(on_nothing)
    }

    /// A new corner in the side of a rock that `pointer` is on.
    fn corner(&self, layout: &Layout, pointer: Pos2) -> Option<Addition> {
        layout.stage.rocks.iter().enumerate().find_map(|(index, rock)| {
            let is_pointed = |edge: [DVec2; 2]| {
                let [from, to] = edge.map(|end| end + DVec2::from(rock.at_px));
                let side = Handle::new(ValuePath::file(""), from, Outline::Line(to));
                self.plane.pick(&[side], pointer).is_some()
            };
            Some(Addition::Corner { rock: index, place: rock.edges().position(is_pointed)? + 1 })
        })
    }

    /// A press adds the tool's thing, which follows the pointer until the release. Returns whether
    /// that has the pointer.
    fn add(&mut self, ui: &Ui, response: &Response, cx: &mut Cx, layout: &Layout) -> bool {
        let (is_pressed, is_down) =
            ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
        if response.hover_pos().and_then(|at| self.addition(cx.tool, layout, at)).is_some() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        let pointer = response.interact_pointer_pos();
        if is_pressed {
            self.adding = pointer.and_then(|at| {
                Some((self.addition(cx.tool, layout, at)?, self.plane.to_world(at)))
            });
        }
        let adding = if is_down { self.adding.clone() } else { self.adding.take() };
        let Some(((addition, from), pointer)) = adding.zip(pointer) else { return false };
        let has_moved = self.plane.to_screen(from).distance(pointer) > DRAG;
        let drag = Drag { from, to: self.plane.to_world(pointer), has_moved };
        let (guides, mut added) = (layout.guides(cx), None);
        cx.documents.edit_from_start(&layout.name, addition.step(), |stage| {
            added = Some(addition.apply(stage, guides, drag));
        });
        match added {
            Some(Ok(field)) => {
                if let Some(slot) = field.index_in("slots").filter(|_| response.double_clicked()) {
                    let pin = |stage: &mut Stage| edits::toggle_pin(stage, slot);
                    cx.documents.edit(&layout.name, "Pin the body", pin);
                }
                cx.selection.set([ValuePath::of::<Stage>(&layout.name, field)]);
            }
            Some(Err(refusal)) => cx.notify(refusal),
            None => {}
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
}
