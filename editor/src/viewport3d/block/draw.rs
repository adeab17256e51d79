//! From a drag over a surface to the blocks that it makes.

use egui::Pos2;
use glam::{DQuat, DVec3, Vec3, Vec3Swizzles};
use nightjar_scene::{ObjectRef, Part};

use super::{
    extent::{self, Extent, Span},
    fine_step_m,
    options::{Options, Shape},
};
use crate::viewport3d::{EditableMap, ToolInput};

/// The thickness of a room's walls and floors, and of a box that is dragged along a line.
const WALL_M: f64 = 0.25;
/// How far a box stands out from the wall that it is drawn on, and the width of a stair along a line.
const LEDGE_M: f64 = 1.0;
const STAIR_WIDTH_M: f64 = 1.5;
/// A ramp or stair rises by at most this share of its length, unless it ends on another floor.
const STEEPEST: f64 = 0.9;
/// Ends that differ in height by less than this are on one floor.
const SAME_FLOOR_M: f64 = 0.6;
/// So are two ends on the ground that rise by less than this share of the way between them.
const SAME_GROUND: f64 = 0.25;
/// Something tall goes down to the ground at its corners, if that is within this depth.
const FOUNDATION_M: f64 = 3.0;
/// A room's floor clears the ground on this many cells each way.
const ROOM_SAMPLES: u32 = 32;
const TALL_M: f64 = 0.5;

/// Where a drag began.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    /// The yaw of its grid, which is that of the block that it is on.
    yaw_deg: f64,
    /// That block, or the world's origin, in the grid's axes.
    pub base: Extent,
    /// The place, along those axes.
    pub along: [f64; 3],
    /// On a wall: the axis that points out of it, and which way.
    wall: Option<(usize, f64)>,
    is_on_ground: bool,
    /// The step along x and z.
    step_m: f64,
    /// How far below the ground the place is.
    pub sunk_m: f64,
}

impl Start {
    /// The place on the grid that is drawn at `at`, of the ground and the objects that `count`.
    pub(super) fn at(
        input: &ToolInput<'_>,
        shape: Shape,
        at: Pos2,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> Option<Self> {
        let cast = |through: Option<ObjectRef>| {
            let counts = |it| input.bears(it) && counts(it) && Some(it) != through;
            input.map.cast_parts(input.view.ray(at), counts, false)
        };
        // The face that a cutaway leaves is not there in the game.
        let (hit, object) = match cast(None)? {
            (hit, cut)
                if input.map.cutaway_m.is_some_and(|y_m| (hit.point.y - y_m).abs() < 1e-3) =>
            {
                cast(cut)?
            }
            seen => seen,
        };
        let block = object.and_then(|object| input.map.list(object.list).blocks.get(object.index));
        let yaw_deg = block.map_or(0.0, |block| block.turn_deg[1].rem_euclid(90.0));
        let axes = DVec3::AXES.map(|axis| DQuat::from_rotation_y(yaw_deg.to_radians()) * axis);
        let origin = Extent { axes, spans: [Span::between(0.0, 0.0); 3] };
        let base = block.map_or(origin, |block| Extent::of(block, axes));

        let normal =
            if input.view.is_elevation() { -input.view.camera.forward() } else { hit.normal };
        let facing = DVec3::from(axes.map(|axis| axis.dot(normal.as_dvec3())));
        let outward = facing.abs().max_position();
        let is_wall = outward != 1
            && (input.view.is_elevation() || (object.is_some() && normal.y.abs() < 0.3));
        let wall = is_wall.then_some((outward, facing[outward].signum()));

        // A stair has to lie along the inside of a wall, which is half a step thick.
        let step_m = input.grid_m.filter(|_| !shape.rises()).unwrap_or(fine_step_m(input));
        let mut start = Self {
            step_m,
            yaw_deg,
            base,
            along: [0.0; 3],
            wall,
            is_on_ground: object.is_none(),
            sunk_m: 0.0,
        };
        start.along = start.snapped(input, hit.point);
        // It stays on an object's face, and sinks into the ground to reach a step.
        let (across, exact) =
            (wall.map_or(1, |(axis, _)| axis), axes.map(|axis| axis.dot(hit.point.as_dvec3())));
        let step_m = fine_step_m(input);
        start.along[across] = match object {
            Some(_) => crate::tidy(exact[across]),
            None => (exact[across] / step_m + 0.02).floor() * step_m,
        };
        start.sunk_m = if across == 1 { exact[1] - start.along[1] } else { 0.0 };
        Some(start)
    }

    pub(super) fn point(&self) -> DVec3 {
        self.base.point(self.along)
    }

    /// The axis that is square to the surface.
    pub(super) fn normal_axis(&self) -> usize {
        self.wall.map_or(1, |(axis, _)| axis)
    }

    fn snapped(&self, input: &ToolInput<'_>, point: Vec3) -> [f64; 3] {
        [0, 1, 2].map(|index| {
            let step_m = if index == 1 { fine_step_m(input) } else { self.step_m };
            let axis = self.base.axes[index];
            extent::snap(axis.dot(point.as_dvec3()), axis, self.base.spans[index].low, step_m)
        })
    }

    /// What a drag from here to `to` makes. It is always as many blocks. `counts` leaves out those.
    pub(super) fn blocks(
        &self,
        input: &ToolInput<'_>,
        options: &Options,
        to: Pos2,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> Option<Vec<Part>> {
        let wall = self.wall.filter(|_| options.shape == Shape::Box);
        let normal = self.base.axes[wall.map_or(1, |(axis, _)| axis)].as_vec3();
        let on_plane =
            || Some(self.snapped(input, input.view.on_plane(to, self.point().as_vec3(), normal)?));
        let other_floor = Self::at(input, options.shape, to, counts)
            .filter(|end| options.shape.rises() && self.is_on_another_floor_than(end));
        if let Some(end) = other_floor.filter(|end| end.wall.is_none()) {
            let [x, _, z] = self.snapped(input, end.point().as_vec3());
            return Some(vec![self.slope(input, options, [x, end.point().y, z], true)]);
        }
        let end =
            other_floor.map(|end| self.snapped(input, end.point().as_vec3())).or_else(on_plane)?;
        let mut extent =
            self.footprint(end, if options.shape == Shape::Room { 4.0 * WALL_M } else { WALL_M });
        let block = options.block(self.yaw_deg);
        if let Some((axis, sign)) = wall {
            let ledge = Span::between(self.along[axis], self.along[axis] + sign * LEDGE_M);
            return Some(vec![extent.with(axis, ledge).filled_by(&block)]);
        }
        extent.spans[1] = Span::between(self.along[1], self.along[1] + options.height_m);
        Some(match options.shape {
            Shape::Ramp | Shape::Stair => vec![self.slope(input, options, end, false)],
            Shape::Room => self.room(input.map, extent, &block),
            Shape::Box | Shape::Cylinder | Shape::Cone => {
                let lowest_m = ground_under(input.map, &extent, 1).fold(self.along[1], f64::min);
                if self.is_on_ground
                    && options.height_m >= TALL_M
                    && self.along[1] - lowest_m < FOUNDATION_M
                {
                    extent.spans[1].low = self.along[1].min(below(lowest_m));
                }
                vec![extent.filled_by(&block)]
            }
        })
    }

    fn is_on_another_floor_than(&self, other: &Self) -> bool {
        let way = other.point() - self.point();
        let rolls_m = if self.is_on_ground && other.is_on_ground {
            way.xz().length() * SAME_GROUND
        } else {
            0.0
        };
        way.y.abs() > SAME_FLOOR_M.max(rolls_m)
    }

    /// The box from here to `end`, at least `least_m` each way. It grows toward the middle of its base.
    fn footprint(&self, end: [f64; 3], least_m: f64) -> Extent {
        let span = |axis: usize| {
            let (from_m, by_m) = (self.along[axis], end[axis] - self.along[axis]);
            let way = if by_m.abs() > extent::HAIR_M {
                by_m
            } else {
                self.base.spans[axis].middle() - from_m
            };
            Span::between(from_m, from_m + by_m.abs().max(least_m).copysign(way))
        };
        Extent { axes: self.base.axes, spans: [0, 1, 2].map(span) }
    }

    /// A ramp or stair along the longer side of the drag, or with Shift the shorter.
    /// If it `reaches` its end, that gives its height.
    fn slope(
        &self,
        input: &ToolInput<'_>,
        options: &Options,
        end: [f64; 3],
        reaches: bool,
    ) -> Part {
        let by_m = DVec3::from(end) - DVec3::from(self.along);
        let (run, across) =
            if (by_m.x.abs() > by_m.z.abs()) != input.shift { (0, 2) } else { (2, 0) };
        let mut extent = self.footprint(end, WALL_M);
        if by_m[across].abs() < WALL_M {
            extent.spans[across] = self.footprint(end, STAIR_WIDTH_M).spans[across];
        }
        let walkable_m = below(extent.spans[run].length() * STEEPEST).max(WALL_M);
        let rise_m = if reaches { by_m.y } else { options.height_m.min(walkable_m) };
        extent.spans[1] = Span::between(self.along[1], self.along[1] + rise_m);
        let quarter_deg = match (run, by_m[run] * rise_m > 0.0) {
            (0, true) => -90.0,
            (0, false) => 90.0,
            (_, true) => 180.0,
            (_, false) => 0.0,
        };
        extent.filled_by(&options.block(self.yaw_deg + quarter_deg))
    }

    /// Walls under a ceiling. On the ground they stand on a floor, which clears its highest point.
    fn room(&self, map: &EditableMap, mut extent: Extent, block: &Part) -> Vec<Part> {
        let mut pieces = Vec::new();
        if self.is_on_ground {
            let [low_m, high_m] = [f64::min, f64::max]
                .map(|pick| ground_under(map, &extent, ROOM_SAMPLES).fold(self.along[1], pick));
            let floor = Span {
                low: below(low_m.max(self.along[1] - FOUNDATION_M)) - WALL_M,
                high: below(high_m.min(self.along[1] + FOUNDATION_M)) + WALL_M,
            };
            pieces.push(extent.with(1, floor));
            extent.spans[1] = Span::between(floor.high, floor.high + extent.spans[1].length());
        }
        let ends = |span: Span| {
            [
                Span::between(span.low, span.low + WALL_M),
                Span::between(span.high - WALL_M, span.high),
            ]
        };
        let [x, y, z] = extent.spans;
        let y = Span { high: y.high.max(y.low + 2.0 * WALL_M), ..y };
        let walls = extent.with(1, Span { high: y.high - WALL_M, ..y });
        pieces.extend(ends(z).map(|span| walls.with(2, span)));
        let between = walls.with(2, Span { low: z.low + WALL_M, high: z.high - WALL_M });
        pieces.extend(ends(x).map(|span| between.with(0, span)));
        pieces.push(extent.with(1, ends(y)[1]));
        pieces.iter().map(|piece| piece.filled_by(block)).collect()
    }
}

/// The ground's heights under a box, at the corners of so many cells each way.
fn ground_under(map: &EditableMap, extent: &Extent, cells: u32) -> impl Iterator<Item = f64> {
    let along = move |span: Span| {
        (0..=cells).map(move |it| span.low + span.length() * f64::from(it) / f64::from(cells))
    };
    let places =
        along(extent.spans[0]).flat_map(move |x| along(extent.spans[2]).map(move |z| [x, 0.0, z]));
    places.map(|place| map.on_ground(extent.point(place).xz().as_vec2()).y.into())
}

/// The nearest whole number of walls' thicknesses at or below a height.
fn below(y_m: f64) -> f64 {
    (y_m / WALL_M + 1e-3).floor() * WALL_M
}
