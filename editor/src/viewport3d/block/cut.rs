//! The Cut tool: doors, windows and stairwells.
//!
//! A box with a hole becomes the boxes round the hole. So nothing else has to know of holes, and the
//! sides of one can be pushed and pulled as any face can.

use egui::{Pos2, Ui};
use glam::{DVec3, Vec3};
use nightjar_core::Color;
use nightjar_scene::{ObjectRef, Part, Primitive};

use super::{
    Reading,
    extent::{self, Extent, HAIR_M, Span},
    fine_step_m, replace,
};
use crate::{
    EditContext, ValuePath, objects,
    viewport3d::{CUT, EditableMap, Guides, LineStyle, ToolInput, input::Press},
};

const COLOR: Color = Color::hex(0xff5a4f);
/// What a click cuts: widths and heights.
const DOOR_M: [f64; 2] = [1.5, 2.25];
const WINDOW_M: [f64; 2] = [1.5, 1.0];
/// A window leaves this much of its wall above it.
const LINTEL_M: f64 = 0.25;
/// A click below this height over the floor cuts a door.
const SILL_M: f64 = 1.25;
/// A hole that comes this near the floor goes down to it.
const THRESHOLD_M: f64 = 0.4;
/// Two walls back to back are cut as one, up to this depth.
const DEEPEST_M: f64 = 1.5;

/// The drag under way.
#[derive(Debug, Default)]
pub(crate) struct Cutter {
    drag: Option<(Press, Face)>,
    reading: Reading,
}

/// A face of a box.
#[derive(Clone, Copy, Debug)]
struct Face {
    /// The box, along the face's across, up and outward, and as deep as all that stands behind it.
    extent: Extent,
    /// The point on it.
    point: DVec3,
    /// The height of the floor before a wall.
    floor_m: Option<f64>,
}

impl Cutter {
    pub(crate) fn work(
        &mut self,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        guides: &mut Guides,
    ) {
        self.reading = Reading::default();
        if cx.tool != CUT {
            self.drag = None;
            return;
        }
        if let Some(at) = input.pressed_at {
            self.drag = Face::at(input, at).map(|face| (Press::new(at), face));
            if self.drag.is_none() {
                cx.notify(
                    "Only a box can be cut. Open a prop, or break it apart, to cut its boxes.",
                );
            }
        }
        let hole = match &mut self.drag {
            Some((press, face)) => match press.dragged_to(input) {
                Some(to) => face.dragged(input, to),
                None => Some(face.clicked(input)),
            },
            None => {
                input.pointer.and_then(|at| Face::at(input, at)).map(|face| face.clicked(input))
            }
        };
        if let Some((hole, at)) = hole.zip(input.pointer) {
            outline(guides, &hole);
            let [across, up, _] = hole.spans.map(Span::length);
            self.reading = Reading::at(at, format!("{across:.2} × {up:.2} m"));
        }
        if !input.is_down
            && self.drag.take().is_some()
            && let Some(hole) = hole
        {
            cut(cx, input.map, &hole, |object| input.flags.is_free(object));
            cx.selection.clear();
        }
    }

    pub(crate) fn paint(&self, ui: &Ui) {
        self.reading.paint(ui);
    }
}

impl Face {
    fn at(input: &ToolInput<'_>, at: Pos2) -> Option<Self> {
        let (hit, object) =
            input.map.cast(input.view.ray(at), |object| input.flags.is_free(object))?;
        let blocks = &input.map.list(object?.list).blocks;
        let block = blocks.get(object?.index).filter(|block| block.shape == Primitive::Box)?;
        let (point, normal, mut axes) =
            (hit.point.as_dvec3(), hit.normal.as_dvec3(), extent::axes(block));
        axes.sort_by(|a, b| a.dot(normal).abs().total_cmp(&b.dot(normal).abs()));
        axes[..2].sort_by(|a, b| a.y.abs().total_cmp(&b.y.abs()));
        axes[1] *= if axes[1].y < -0.5 { -1.0 } else { 1.0 };
        axes[2] *= axes[2].dot(normal).signum();
        let mut extent = wall_beside(Extent::of(block, axes), blocks, point);
        let is_behind = |other: &Extent, depth: Span| {
            let covers = (0..2).all(|axis| {
                other.spans[axis].holds(Span::between(axes[axis].dot(point), axes[axis].dot(point)))
            });
            let both = depth.union(other.spans[2]);
            covers
                && other.spans[2].high > depth.low - HAIR_M
                && both.high <= depth.high + HAIR_M
                && both.low < depth.low - HAIR_M
                && both.length() <= DEEPEST_M
        };
        while let Some(next) = blocks
            .iter()
            .map(|other| Extent::of(other, axes))
            .find(|other| is_behind(other, extent.spans[2]))
        {
            extent.spans[2].low = next.spans[2].low;
        }
        let floor_m = (axes[1].y > 0.99999).then(|| {
            let before =
                input.map.support(hit.point + hit.normal * 0.1, |object| input.bears(object));
            extent.spans[1].low.max((f64::from(before.y) / 0.25 + 0.02).floor() * 0.25)
        });
        Some(Self { extent, point, floor_m })
    }

    /// Where a point is across and up, on the grid.
    fn along(&self, input: &ToolInput<'_>, point: DVec3) -> [f64; 2] {
        let Extent { axes, spans } = self.extent;
        [0, 1].map(|it| {
            extent::snap(axes[it].dot(point), axes[it], spans[it].low, fine_step_m(input))
        })
    }

    fn clicked(&self, input: &ToolInput<'_>) -> Extent {
        let [across_m, up_m] = self.along(input, self.point);
        let round = |middle_m: f64, size_m: f64| {
            Span::between(middle_m - size_m / 2.0, middle_m + size_m / 2.0)
        };
        let [across, up] = match self.floor_m {
            Some(floor_m) if up_m - floor_m < SILL_M => {
                [round(across_m, DOOR_M[0]), Span::between(floor_m, floor_m + DOOR_M[1])]
            }
            Some(floor_m) => {
                let highest_m = self.extent.spans[1].high - LINTEL_M - WINDOW_M[1] / 2.0;
                let up_m = if highest_m - floor_m >= SILL_M { up_m.min(highest_m) } else { up_m };
                [round(across_m, WINDOW_M[0]), round(up_m, WINDOW_M[1])]
            }
            None => [round(across_m, WINDOW_M[0]), round(up_m, WINDOW_M[0])],
        };
        self.extent.with(0, across).with(1, up)
    }

    fn dragged(&self, input: &ToolInput<'_>, to: Pos2) -> Option<Extent> {
        let to = input.view.on_plane(to, self.point.as_vec3(), self.extent.axes[2].as_vec3())?;
        let (from, to) = (self.along(input, self.point), self.along(input, to.as_dvec3()));
        let [across, mut up] = [0, 1].map(|axis| Span::between(from[axis], to[axis]));
        // A doorway with a sill trips whoever walks through it, and one that goes lower cuts the foundation.
        if let Some(floor_m) =
            self.floor_m.filter(|floor_m| up.low - floor_m < THRESHOLD_M && up.high > *floor_m)
        {
            up.low = floor_m;
        }
        (across.length().min(up.length()) > HAIR_M)
            .then_some(self.extent.with(0, across).with(1, up))
    }
}

/// `pointed` or, if that is the edge of a floor or of another wall, the wall that is flush with it.
/// The two look like one, and a hole through the edge would run the length of the building.
fn wall_beside(pointed: Extent, blocks: &[Part], point: DVec3) -> Extent {
    let gap_m = |other: &Extent, axis: usize, Span { low, high }: Span| {
        (other.spans[axis].low - high).max(low - other.spans[axis].high).max(0.0)
    };
    let is_flush = |other: &Extent| {
        other.spans[2].length() <= DEEPEST_M
            && (other.spans[2].high - pointed.spans[2].high).abs() < HAIR_M
            && (0..2).all(|axis| gap_m(other, axis, pointed.spans[axis]) < HAIR_M)
    };
    let from_point_m = |other: &Extent| {
        let along = |axis: usize| pointed.axes[axis].dot(point);
        (0..2).map(|axis| gap_m(other, axis, Span::between(along(axis), along(axis)))).sum::<f64>()
    };
    let is_edge = pointed.spans[2].length() > DEEPEST_M && pointed.axes[2].y.abs() < 0.5;
    let walls = blocks
        .iter()
        .filter(|_| is_edge)
        .map(|block| Extent::of(block, pointed.axes))
        .filter(is_flush);
    walls.min_by(|a, b| from_point_m(a).total_cmp(&from_point_m(b))).unwrap_or(pointed)
}

fn outline(guides: &mut Guides, hole: &Extent) {
    let corner = |bits: usize| -> Vec3 {
        let along = |axis: usize| {
            if bits >> axis & 1 == 0 { hole.spans[axis].low } else { hole.spans[axis].high }
        };
        hole.point([0, 1, 2].map(along)).as_vec3()
    };
    for (bits, bit) in (0..8)
        .flat_map(|bits| [1, 2, 4].map(|bit| (bits, bit)))
        .filter(|(bits, bit)| bits & bit == 0)
    {
        guides.line([corner(bits), corner(bits | bit)], LineStyle::bold(COLOR));
    }
}

/// Cuts `hole` through every box that `counts` and lies within its depth.
fn cut(
    cx: &mut EditContext<'_>,
    map: &EditableMap,
    hole: &Extent,
    counts: impl Fn(ObjectRef) -> bool,
) {
    const STEP: &str = "Cut a hole";
    let Some(list) = map.blocks() else { return };
    let (mut kept, mut added, mut gone) = (Vec::new(), Vec::new(), Vec::new());
    for (index, block) in list.blocks.iter().enumerate() {
        let object = ObjectRef { list: list.layout.keys.key, index };
        match hole.cut(block).filter(|_| counts(object)).as_deref() {
            None => {}
            Some([]) => gone.push(index),
            Some([first, rest @ ..]) => {
                kept.push((object, *first));
                added.extend(rest.iter().map(super::to_item));
            }
        }
    }
    // With no room for the pieces, the wall stays whole.
    let count = added.len();
    if map.append(cx, STEP, list.layout.keys.key, added).len() < count {
        return cx.documents.abort();
    }
    replace(cx.documents, map, STEP, kept);
    let path = ValuePath { file: map.file.clone(), field: list.layout.field.clone() };
    if !gone.is_empty() {
        objects::remove(cx.documents, &path, &gone, STEP);
    }
}

/// Cuts a hole in the floors that a ramp or stair comes up through, of those that `count`.
pub(super) fn open_floor(
    cx: &mut EditContext<'_>,
    map: &EditableMap,
    stair: &Part,
    counts: impl Fn(ObjectRef) -> bool,
) {
    /// A floor this near its top is the one that it leads to.
    const FLOOR_M: f64 = 0.6;
    let [x, y, z] = extent::axes(stair);
    let whole = Extent::of(stair, [x, z, y]);
    let Span { low, high } = whole.spans[2];
    cut(cx, map, &whole.with(2, Span::between((high - FLOOR_M).max(low), high + FLOOR_M)), counts);
}
