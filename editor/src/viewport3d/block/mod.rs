//! The Block tool: drag out a shape on any surface, then push and pull its faces.

mod cut;
mod draw;
mod extent;
mod options;
mod pull;

use egui::{Align2, Color32, CursorIcon, Pos2, Rect, StrokeKind, Ui, Vec2, vec2};
use glam::{DVec3, Vec3};
use nightjar_scene::{ObjectRef, Part};
use serde_json::Value;

use self::{
    draw::Start,
    extent::Extent,
    options::{Options, Shape},
};
use super::{
    BLOCK, EditableMap, Guides, LineStyle, ToolInput,
    guides::HOVERED,
    input::Press,
    transform::{self, AXIS_COLORS, LIT, SHADE},
};
use crate::{Documents, EditContext, ViewportCamera, widgets};

pub(super) use cut::Cutter;
pub use pull::Pull;

/// A handle's side, and how near the pointer must come to it, in points.
const HANDLE: f32 = 10.0;
/// The grid under the pointer reaches this many steps each way.
const CURSOR_STEPS: i32 = 3;

/// What the pointer is building.
#[derive(Debug, Default)]
pub(crate) struct Builder {
    pub options: Options,
    gesture: Option<(Press, Gesture)>,
    /// The way that the face under the pointer points, if it is at a handle.
    lit: Option<DVec3>,
    reading: Reading,
}

#[derive(Debug)]
enum Gesture {
    /// With the blocks that the drag has added so far.
    Draw(Start, Vec<ObjectRef>),
    /// With the point that was grabbed.
    Pull(Pull, Vec3),
}

/// Sizes to show beside the pointer.
#[derive(Debug, Default)]
struct Reading(Option<(Pos2, String)>);

impl Builder {
    pub(crate) fn work(
        &mut self,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        guides: &mut Guides,
    ) {
        self.reading = Reading::default();
        if cx.tool != BLOCK || input.map.blocks().is_none() {
            return self.rest();
        }
        if let Some(at) = input.pressed_at {
            self.gesture =
                begin(input, cx, self.options.shape, at).map(|gesture| (Press::new(at), gesture));
        }
        let Some((mut press, mut gesture)) = self.gesture.take() else {
            return self.hover(input, cx, guides);
        };
        if let Some(to) = press.dragged_to(input) {
            self.drag(&mut gesture, input, cx, press.from, to);
        }
        match gesture {
            _ if input.is_down => self.gesture = Some((press, gesture)),
            _ if !press.is_drag() => {
                cx.selection.click(input.pick(press.from).map(|it| input.map.path(it)), input.shift)
            }
            Gesture::Draw(_, added) if self.options.shape.rises() && self.options.opens_floor => {
                let Some(&stair) = added.first() else { return };
                let item = input.map.read(cx.documents, stair).map(|(item, _)| item);
                if let Some(block) = item.and_then(|item| serde_json::from_value(item).ok()) {
                    cut::open_floor(cx, input.map, &block, |object| input.flags.is_free(object));
                }
            }
            Gesture::Draw(..) | Gesture::Pull(..) => {}
        }
    }

    /// Lets go of a drag.
    pub(crate) fn rest(&mut self) {
        self.gesture = None;
    }

    fn hover(&mut self, input: &ToolInput<'_>, cx: &EditContext<'_>, guides: &mut Guides) {
        self.lit = input.pointer.and_then(|at| handle_at(input, cx, at)).map(|pull| pull.outward());
        let Some(at) = input.pointer else { return };
        if self.lit.is_some() || input.shift {
            input.ui.set_cursor_icon(CursorIcon::Grab);
        } else if let Some(start) = Start::at(input, self.options.shape, at, |_| true) {
            cursor(guides, &start, input.grid_m.unwrap_or(0.5));
        }
    }

    fn drag(
        &mut self,
        gesture: &mut Gesture,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        from: Pos2,
        to: Pos2,
    ) -> Option<()> {
        let map = input.map;
        let text = match gesture {
            Gesture::Pull(pull, grabbed) => {
                let along = |at| input.view.along(at, *grabbed, pull.outward().as_vec3());
                let by_m = pull.snapped((along(to)? - along(from)?).into(), fine_step_m(input));
                pull.apply(cx.documents, map, by_m);
                self.lit = Some(pull.outward());
                let height = (pull.outward().y.abs() > 0.999).then(|| {
                    format!(", to height {:.2} m", pull.middle().y + pull.outward().y * by_m + 0.0)
                });
                format!("{:.2} m{}", pull.length_m(by_m), height.unwrap_or_default())
            }
            Gesture::Draw(start, added) => {
                let blocks =
                    start.blocks(input, &self.options, to, |object| !added.contains(&object))?;
                let step = format!("Build a {}", self.options.shape.about().0.to_lowercase());
                if added.is_empty() {
                    *added = map.append(
                        cx,
                        &step,
                        map.blocks()?.layout.keys.key,
                        blocks.iter().map(to_item).collect(),
                    );
                    if added.len() < blocks.len() {
                        cx.documents.abort();
                        return None;
                    }
                    cx.selection.set(added.iter().map(|&object| map.path(object)));
                } else {
                    replace(
                        cx.documents,
                        map,
                        &step,
                        added.iter().copied().zip(blocks.iter().copied()),
                    );
                }
                sizes(&blocks, start, self.options.shape.rises())?
            }
        };
        self.reading = Reading::at(to, text);
        Some(())
    }

    /// The handles on the sides of the `selected` blocks.
    pub(crate) fn paint(
        &self,
        ui: &Ui,
        view: ViewportCamera,
        map: &EditableMap,
        selected: &[ObjectRef],
    ) {
        let is_drawing =
            matches!(&self.gesture, Some((press, Gesture::Draw(..))) if press.is_drag());
        for pull in Pull::sides(map, selected).into_iter().filter(|_| !is_drawing) {
            let Some(at) = pull.handle(view) else { continue };
            let (middle, outward) = (pull.middle().as_vec3(), pull.outward().as_vec3());
            let is_lit = self.lit.is_some_and(|lit| lit.dot(pull.outward()) > 0.999);
            let color = if is_lit { LIT } else { AXIS_COLORS[outward.abs().max_position()] };
            let color =
                color.gamma_multiply(if view.sight(middle).dot(outward) > 0.01 && !is_lit {
                    0.55
                } else {
                    1.0
                });
            if let Some(tip) =
                view.to_screen(middle + outward * 2.2 * HANDLE * view.meters_per_point(middle))
            {
                ui.painter().line_segment([at, tip], (2.5, color));
            }
            ui.painter().rect(
                Rect::from_center_size(at, Vec2::splat(HANDLE)),
                2,
                color,
                (1.0, SHADE),
                StrokeKind::Outside,
            );
        }
        self.reading.paint(ui);
    }
}

impl Reading {
    fn at(at: Pos2, text: String) -> Self {
        Self(Some((at, text)))
    }

    fn paint(&self, ui: &Ui) {
        if let Some((at, text)) = &self.0 {
            widgets::tag(
                ui.painter(),
                *at + vec2(22.0, 22.0),
                Align2::LEFT_TOP,
                text,
                Color32::WHITE,
            );
        }
    }
}

/// What a press at `at` will do if it becomes a drag.
fn begin(input: &ToolInput<'_>, cx: &EditContext<'_>, shape: Shape, at: Pos2) -> Option<Gesture> {
    if let Some(pull) = handle_at(input, cx, at) {
        let grabbed = pull.middle().as_vec3();
        return Some(Gesture::Pull(pull, grabbed));
    }
    let face = || {
        let (hit, object) =
            input.map.cast(input.view.ray(at), |object| input.flags.is_free(object))?;
        Some(Gesture::Pull(Pull::begin(input.map, &[object?], hit.normal.as_dvec3())?, hit.point))
    };
    input
        .shift
        .then(face)
        .flatten()
        .or_else(|| Some(Gesture::Draw(Start::at(input, shape, at, |_| true)?, Vec::new())))
}

fn handle_at(input: &ToolInput<'_>, cx: &EditContext<'_>, at: Pos2) -> Option<Pull> {
    let sides = Pull::sides(input.map, &transform::movable(input.map, cx, input.flags));
    let gaps =
        sides.into_iter().filter_map(|pull| Some((pull.handle(input.view)?.distance(at), pull)));
    gaps.filter(|(gap, _)| *gap <= HANDLE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pull)| pull)
}

/// A little of the grid on the surface, round the corner that a drag would start from.
fn cursor(guides: &mut Guides, start: &Start, step_m: f64) {
    let normal = start.normal_axis();
    let [across, along] = [1, 2].map(|next| start.base.axes[(normal + next) % 3] * step_m);
    let middle = start.point() + DVec3::Y * start.sunk_m;
    for (line, [way, apart]) in (-CURSOR_STEPS..=CURSOR_STEPS)
        .flat_map(|line| [[across, along], [along, across]].map(|it| (line, it)))
    {
        let (center, reach) =
            (middle + apart * f64::from(line), way * f64::from(CURSOR_STEPS + 1 - line.abs()));
        let style = LineStyle::bold(HOVERED.faded(if line == 0 { 1.0 } else { 0.3 }));
        guides.line([(center - reach).as_vec3(), (center + reach).as_vec3()], style);
    }
}

fn sizes(blocks: &[Part], start: &Start, rises: bool) -> Option<String> {
    let extents = blocks.iter().map(|block| Extent::of(block, start.base.axes).spans);
    let [x, y, z] = extents.reduce(|a, b| [0, 1, 2].map(|axis| a[axis].union(b[axis])))?;
    let [_, rise_m, run_m] = blocks.first()?.size_m;
    let slope = rises.then(|| format!(", at {:.0}°", rise_m.atan2(run_m).to_degrees()));
    let [x, top, z] = [x.length(), y.high, z.length()].map(crate::tidy);
    Some(format!("{x} × {z} m, to height {top} m{}", slope.unwrap_or_default()))
}

/// Heights, faces and holes snap to half the grid, as thin walls need.
fn fine_step_m(input: &ToolInput<'_>) -> f64 {
    input.grid_m.map_or(0.01, |grid_m| grid_m / 2.0)
}

/// Those of `objects` that are blocks, with their values.
fn blocks_of(map: &EditableMap, objects: &[ObjectRef]) -> Vec<(ObjectRef, Part)> {
    let block =
        |&object: &ObjectRef| Some((object, *map.list(object.list).blocks.get(object.index)?));
    objects.iter().filter_map(block).collect()
}

fn to_item(block: &Part) -> Value {
    serde_json::to_value(block).expect("a part is plain data")
}

/// Gives each block its new values.
fn replace(
    documents: &mut Documents,
    map: &EditableMap,
    step: &str,
    blocks: impl IntoIterator<Item = (ObjectRef, Part)>,
) {
    let changes: Vec<_> = blocks
        .into_iter()
        .map(|(object, block)| (map.path(object).field, to_item(&block)))
        .collect();
    documents.set_values(&map.file, step, &changes);
}
