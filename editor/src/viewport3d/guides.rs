//! The lines and stand-ins that the tools add to the game's picture.

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_core::Color;
use nightjar_physics::{BodyShape, Collider, CollisionWorld, MeshCollider};
use nightjar_render::Line;
use nightjar_scene::{Bounds, ModelInstance, Placement, Solid};

use super::{EditableMap, wire};

pub(crate) const SELECTED: Color = Color::hex(0xffa726);
pub(crate) const HOVERED: Color = Color::hex(0x2f8fff);
const COLLIDER: Color = Color::hex(0xc42bff);
const CONTOUR: Color = Color::hex(0x1d3257);

const RING_SIDES: usize = 72;
/// Lines on the ground float this much, or its bumps would hide them.
pub(super) const HOVER_M: f32 = 0.04;
/// Only the nearest colliders are outlined: beyond this many they are a blur anyway.
const MAX_COLLIDERS: usize = 1500;
/// A hull has fewer, unless it is flat.
const MAX_HULL_TRIANGLES: usize = 400;
/// Of models, the triangles within this distance are outlined, and no more than so many.
const TRIANGLES: (f32, usize) = (30.0, 6000);
/// The ground's collider is outlined for this many cells each way round the middle of the view.
const GROUND_CELLS: usize = 12;
/// Cells that are smaller than this on screen would be one blot.
const LEAST_CELL_POINTS: f32 = 8.0;

/// Contours fade out over this many of a brush's radii, and are traced on this many cells each way.
const CONTOUR_REACH: (f32, i32) = (1.8, 18);
/// A hill as high as a brush's radius has about this many contours.
const CONTOURS_PER_RADIUS: f32 = 24.0;
/// On a cliff, a cell gets no more contours than this.
const MAX_CONTOURS_A_CELL: usize = 8;

/// One frame's additions to the picture.
#[derive(Debug, Default)]
pub struct Guides {
    pub(super) lines: Vec<Line>,
    pub(super) solids: Vec<Solid>,
    pub(super) models: Vec<ModelInstance>,
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct LineStyle {
    color: Color,
    width_points: f32,
    hidden_opacity: f32,
}

impl LineStyle {
    /// For what the designer is working on, which shows through things.
    pub fn bold(color: Color) -> Self {
        Self { color, width_points: 2.0, hidden_opacity: 0.3 }
    }

    /// For what is only a help, and is hidden by what is in front of it.
    pub fn fine(color: Color) -> Self {
        Self { color, width_points: 1.2, hidden_opacity: 0.0 }
    }
}

impl Guides {
    /// A line between two points.
    pub fn line(&mut self, [from, to]: [Vec3; 2], style: LineStyle) {
        let LineStyle { color, width_points, hidden_opacity } = style;
        self.lines.push(Line { from, to, color, width_px: width_points, hidden_opacity });
    }

    /// The edges of `solid`.
    pub fn outline(&mut self, solid: &Solid, style: LineStyle) {
        wire::edges(solid).into_iter().for_each(|edge| self.line(edge, style));
    }

    /// A circle that lies on the ground.
    fn ring(&mut self, map: &EditableMap, center: Vec2, radius_m: f32, style: LineStyle) {
        let on_ring = |way| map.on_ground(center + way * radius_m) + Vec3::Y * HOVER_M;
        let points: Vec<Vec3> = wire::circle(RING_SIDES).map(on_ring).collect();
        points.windows(2).for_each(|pair| self.line([pair[0], pair[1]], style));
    }

    /// A brush's ring, with another where its strength has fallen by half.
    pub fn brush(&mut self, map: &EditableMap, center: Vec2, radius_m: f32, color: Color) {
        self.ring(map, center, radius_m, LineStyle { width_points: 2.5, ..LineStyle::bold(color) });
        self.ring(map, center, radius_m / 2.0, LineStyle::fine(color.faded(0.7)));
        let foot = map.on_ground(center);
        self.line(
            [foot, foot + map.terrain.ground(center).normal * radius_m / 5.0],
            LineStyle::bold(color),
        );
    }

    /// Lines of equal height round a brush. White ground shows little of its shape without them.
    pub(crate) fn contours(&mut self, map: &EditableMap, center: Vec2, radius_m: f32) {
        let (reach_m, cells) = (radius_m * CONTOUR_REACH.0, CONTOUR_REACH.1);
        let (cell_m, half_m) = (reach_m / cells as f32, map.terrain.size_m() / 2.0);
        let step_m = (radius_m / CONTOURS_PER_RADIUS).log2().round().exp2();
        // The cells are fixed to the world, so that the lines stand still as the brush moves.
        let first = (center / cell_m).round();
        let corner = |x: i32, z: i32| {
            map.on_ground(((first + Vec2::new(x as f32, z as f32)) * cell_m).clamp(-half_m, half_m))
        };
        for (x, z) in (-cells..cells).flat_map(|z| (-cells..cells).map(move |x| (x, z))) {
            let corners =
                [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].map(|(x, z)| corner(x, z));
            let opacity = 1.0 - corners[0].xz().distance_squared(center) / (reach_m * reach_m);
            if opacity > 0.0 {
                self.cell_contours(map, corners, step_m, 0.55 * opacity);
            }
        }
    }

    /// The contours in one cell of the ground, whose corners are given row by row.
    pub(super) fn cell_contours(
        &mut self,
        map: &EditableMap,
        [a, b, c, d]: [Vec3; 4],
        step_m: f32,
        opacity: f32,
    ) {
        for triangle in [[a, b, c], [b, c, d]] {
            for ends in levels(triangle, step_m).take(MAX_CONTOURS_A_CELL) {
                let ends = ends.map(|end| map.on_ground(end.xz()) + Vec3::Y * HOVER_M);
                self.line(ends, LineStyle::fine(CONTOUR.faded(opacity)));
            }
        }
    }

    /// Adds `others`, which are about the foot of something that stands at `frame`.
    pub(super) fn add_placed(&mut self, others: Self, frame: &Placement) {
        let placed = |line: Line| Line {
            from: frame.world_from_model(line.from),
            to: frame.world_from_model(line.to),
            ..line
        };
        self.lines.extend(others.lines.into_iter().map(placed));
        self.solids.extend(others.solids.iter().map(|solid| frame.place(solid)));
        self.models.extend(others.models.iter().map(|model| model.placed(frame)));
    }

    /// Draws something of `list` that is not in the game's world: a marker, or a model about to be placed.
    pub(crate) fn stand_in(
        &mut self,
        map: &EditableMap,
        list: &str,
        placement: &Placement,
        selected: bool,
    ) {
        let shape = map.shape(list, placement);
        self.models
            .extend(shape.file.iter().map(|it| ModelInstance { selected, ..it.placed(placement) }));
        let parts = shape.parts.iter();
        self.solids.extend(parts.map(|(solid, _)| Solid { selected, ..placement.place(solid) }));
    }

    /// The edges of the models' triangles that are nearest to `focus`.
    fn triangles(&mut self, world: &CollisionWorld, focus: Vec3, style: LineStyle) {
        let (mut reach_m, most) = TRIANGLES;
        let found = std::cell::RefCell::new(Vec::new());
        loop {
            let is_near =
                |bounds: &Bounds| found.borrow().len() <= most && bounds.distance(focus) < reach_m;
            for mesh in world.meshes_near(&Bounds::around(focus, Vec3::splat(reach_m))) {
                mesh.visit(is_near, |triangle| found.borrow_mut().push(triangle));
            }
            if found.borrow().len() <= most || reach_m < HOVER_M {
                break;
            }
            found.borrow_mut().clear();
            reach_m *= 0.7;
        }
        let mut triangles = found.into_inner();
        if reach_m < TRIANGLES.0 {
            triangles.extend(sampled_triangles(world, focus));
        }
        for [a, b, c] in triangles {
            [[a, b], [b, c], [c, a]].into_iter().for_each(|edge| self.line(edge, style));
        }
    }

    /// What a rigid body in `pose` collides with.
    pub(super) fn body(&mut self, shape: &BodyShape, pose: nightjar_physics::Pose) {
        shape.colliders(pose).for_each(|part| self.collider(part));
        if let Some(MeshCollider { shape, placement, .. }) = shape.hull(pose) {
            for corners in shape.triangles().take(MAX_HULL_TRIANGLES) {
                let [a, b, c] = corners.map(|corner| placement.world_from_model(corner));
                [[a, b], [b, c], [c, a]]
                    .into_iter()
                    .for_each(|edge| self.line(edge, collider_style()));
            }
        }
    }

    fn collider(&mut self, Collider { primitive, center, rotation, size_m, .. }: Collider) {
        self.outline(
            &Solid { rotation, ..Solid::new(primitive, center, size_m, COLLIDER) },
            collider_style(),
        );
    }

    /// What things collide with, round `focus`.
    pub(crate) fn colliders(&mut self, world: &CollisionWorld, focus: Vec3, meters_per_point: f32) {
        let mut solids: Vec<&Collider> = world.colliders().iter().collect();
        if solids.len() > MAX_COLLIDERS {
            let gap = |solid: &Collider| solid.center.distance(focus) - solid.size_m.max_element();
            solids.select_nth_unstable_by(MAX_COLLIDERS, |a, b| gap(a).total_cmp(&gap(b)));
            solids.truncate(MAX_COLLIDERS);
        }
        for solid in solids {
            self.collider(*solid);
        }

        self.triangles(world, focus, collider_style());
        let terrain = world.terrain();
        let cell_m = terrain.size_m().x / terrain.points()[0] as f32;
        if cell_m / meters_per_point < LEAST_CELL_POINTS {
            return;
        }
        let cells = |along_m: f32, axis: usize| {
            let last = terrain.points()[axis] - 1;
            let middle = ((along_m / terrain.size_m()[axis] + 0.5) * last as f32) as usize;
            middle.saturating_sub(GROUND_CELLS)..middle.saturating_add(GROUND_CELLS).min(last)
        };
        let style = LineStyle::fine(COLLIDER.faded(0.55));
        for z in cells(focus.z, 1) {
            for x in cells(focus.x, 0) {
                let [a, b, c] = [(x, z), (x, z + 1), (x + 1, z)]
                    .map(|(x, z)| terrain.vertex(x, z) + Vec3::Y * HOVER_M);
                [[a, b], [b, c], [c, a]].into_iter().for_each(|edge| self.line(edge, style));
            }
        }
    }
}

fn collider_style() -> LineStyle {
    LineStyle { hidden_opacity: 0.35, ..LineStyle::fine(COLLIDER) }
}

/// A few triangles from all over each model near `focus`, so that none looks as if it were not solid.
fn sampled_triangles(world: &CollisionWorld, focus: Vec3) -> Vec<[Vec3; 3]> {
    let (reach_m, most) = TRIANGLES;
    let meshes: Vec<_> =
        world.meshes_near(&Bounds::around(focus, Vec3::splat(reach_m))).take(most).collect();
    let mut triangles = Vec::new();
    for MeshCollider { shape, placement, .. } in &meshes {
        let step = shape.indices().len().div_ceil(most / meshes.len()).max(1);
        let corner = |index: u32| placement.world_from_model(shape.vertices()[index as usize]);
        triangles.extend(shape.indices().iter().step_by(step).map(|corners| corners.map(corner)));
    }
    triangles
}

/// Where a triangle crosses the heights that lie halfway between multiples of `step_m`. Level ground
/// is usually at such a multiple, and would otherwise be all contour.
fn levels(mut triangle: [Vec3; 3], step_m: f32) -> impl Iterator<Item = [Vec3; 2]> {
    triangle.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [low, middle, high] = triangle;
    let heights_m =
        ((low.y / step_m).round() as i32..).map(move |level| (level as f32 + 0.5) * step_m);
    heights_m.take_while(move |&y| y < high.y).map(move |y| {
        let cut = |from: Vec3, to: Vec3| from.lerp(to, (y - from.y) / (to.y - from.y));
        [cut(low, high), if y < middle.y { cut(low, middle) } else { cut(middle, high) }]
    })
}
