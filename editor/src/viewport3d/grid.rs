//! The grid, its scale, and what makes a flat view read as a drawing: outlines and contours.

use egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, Ui, pos2, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_app::theme;
use nightjar_core::Color;
use nightjar_scene::{Material, Primitive, Solid};

use super::{EditableMap, Guides, HiddenAndLocked, LineStyle, guides, transform::AXIS_COLORS};
use crate::ViewportCamera;

const INK: Color = Color::hex(0x1d3257);
/// Lines are at least this many points apart.
const LEAST_CELL_POINTS: f32 = 28.0;
/// On the ground, the grid fades out over this many cells.
const GROUND_CELLS: i32 = 14;
/// A plan's contours are traced on this many cells each way.
const CONTOUR_CELLS: u32 = 56;
/// Only so many parts are outlined, and none that is smaller than this on screen.
const MAX_OUTLINES: usize = 1200;
const LEAST_OUTLINED_POINTS: f32 = 6.0;

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub(super) fn round_step(least: f32) -> f32 {
    let power = 10_f32.powf(least.max(0.1).log10().floor());
    [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= least).unwrap_or(10.0 * power)
}

/// The distance between lines, in a view that looks at `focus`.
pub(super) fn step_m(view: ViewportCamera, focus: Vec3) -> f32 {
    round_step(view.meters_per_point(focus) * LEAST_CELL_POINTS)
}

/// A grid that lies on the ground round `focus`.
pub(super) fn on_ground(guides: &mut Guides, map: &EditableMap, focus: Vec3, step_m: f32) {
    let (middle, half_m) = ((focus.xz() / step_m).round(), map.terrain.size_m() / 2.0);
    let cells = || -GROUND_CELLS..=GROUND_CELLS;
    for cell in cells().flat_map(|z| cells().map(move |x| Vec2::new(x as f32, z as f32))) {
        let opacity = 0.6 * (1.0 - cell.length_squared() / (GROUND_CELLS * GROUND_CELLS) as f32);
        for way in [Vec2::X, Vec2::Y].into_iter().filter(|_| opacity > 0.0) {
            let ends = [cell, cell + way].map(|end| (middle + end) * step_m);
            if ends.iter().all(|end| end.abs().cmple(half_m).all()) {
                let ends = ends.map(|end| map.on_ground(end) + Vec3::Y * guides::HOVER_M);
                guides.line(ends, LineStyle::fine(INK.faded(opacity)));
            }
        }
    }
}

/// The grid of a flat view, with each axis's numbers along an edge.
pub(super) fn paint_flat(ui: &Ui, view: ViewportCamera, step_m: f32) {
    let (painter, rect) = (ui.painter(), view.rect);
    for (side, way) in [Vec3::X, Vec3::NEG_Y].into_iter().enumerate() {
        let axis = (view.camera.rotation() * way).abs().max_position();
        let [first_m, last_m] = [rect.min, rect.max].map(|corner| view.ray(corner).origin[axis]);
        let lines = (first_m.min(last_m) / step_m).ceil() as i32
            ..=(first_m.max(last_m) / step_m).floor() as i32;
        for line in lines.take(500) {
            let at_m = line as f32 * step_m;
            let share = (at_m - first_m) / (last_m - first_m);
            let (mut from, mut to) = (rect.min, rect.max);
            from[side] = rect.min[side] + rect.size()[side] * share;
            to[side] = from[side];
            let opacity = if line == 0 { 0.5 } else { 0.14 };
            painter.line_segment([from, to], (1.0, theme::color(INK).gamma_multiply(opacity)));
            // The corners are the switches'.
            let is_clear = (from[side] - rect.min[side]).min(rect.max[side] - from[side]) > 48.0;
            if line % 2 == 0 && is_clear {
                let at = if side == 0 {
                    pos2(from.x, rect.top() + 50.0)
                } else {
                    from + vec2(16.0, 0.0)
                };
                number(ui, at, at_m, AXIS_COLORS[axis]);
            }
        }
    }
}

fn number(ui: &Ui, at: Pos2, at_m: f32, color: Color32) {
    let (text, color) =
        (crate::tidy(at_m.into()).to_string(), color.lerp_to_gamma(Color32::WHITE, 0.45));
    let text = ui.painter().layout_no_wrap(text, FontId::proportional(10.5), color);
    let plate = Align2::CENTER_CENTER.anchor_size(at, text.size());
    ui.painter().rect_filled(plate.expand2(vec2(2.0, 0.0)), 3, Color32::from_black_alpha(150));
    ui.painter().galley(plate.min, text, color);
}

/// From the front or the side: the ground as it would be if it were cut through `center`.
pub(super) fn paint_section(ui: &Ui, view: ViewportCamera, map: &EditableMap, center: Vec3) {
    let half_m = map.terrain.size_m() / 2.0;
    let on_ground = |column: u32| {
        let at = view.rect.left_center() + vec2(3.0 * column as f32, 0.0);
        let place = view.on_plane(at, center, view.camera.forward())?.xz();
        view.to_screen(map.on_ground(place)).filter(|_| place.abs().cmple(half_m).all())
    };
    let profile: Vec<_> =
        (0..=(view.rect.width() / 3.0) as u32 + 1).filter_map(on_ground).collect();
    let mut earth = egui::Mesh::default();
    for (index, top) in (0..).zip(&profile) {
        for corner in [*top, pos2(top.x, view.rect.bottom().max(top.y))] {
            earth.colored_vertex(corner, theme::color(INK).gamma_multiply(0.45));
        }
        if index > 0 {
            earth.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            earth.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    ui.painter().add(Shape::mesh(earth));
    ui.painter().line(profile, Stroke::new(2.0, theme::color(INK)));
}

/// The outlines of what a flat view shows.
pub(super) fn outlines(
    guides: &mut Guides,
    view: ViewportCamera,
    map: &EditableMap,
    flags: &HiddenAndLocked,
) {
    let least_m = LEAST_OUTLINED_POINTS * view.meters_per_point(Vec3::ZERO);
    let is_in_view = |hull: Solid| {
        let reach = hull.size_m.length() / view.meters_per_point(hull.center);
        view.to_screen(hull.center).is_some_and(|at| view.rect.expand(reach).contains(at))
    };
    let shown = map.objects().filter(|(object, placement)| {
        flags.is_shown(*object)
            && !map.list(object.list).is_markers()
            && is_in_view(map.hull(object.list, placement))
    });
    let parts = shown.flat_map(|(object, placement)| {
        let parts = map.shape(object.list, placement).parts.iter().filter(|(_, is_trim)| !is_trim);
        parts.filter_map(|(solid, _)| map.seen(placement.place(solid)))
    });
    // Boughs and boulders are not drawn to their shapes' edges.
    let parts = parts.filter(|solid| {
        let [_, middling_m, _] = sorted(solid.size_m);
        middling_m > least_m && !matches!(solid.material, Material::Foliage | Material::Rock)
    });
    for solid in parts.take(MAX_OUTLINES) {
        guides.outline(&solid, LineStyle::fine(INK.faded(0.8)));
        if matches!(solid.primitive, Primitive::Stair | Primitive::Wedge) && !view.is_elevation() {
            way_up(guides, &solid);
        }
    }
}

fn sorted(lengths_m: Vec3) -> [f32; 3] {
    let mut lengths_m = lengths_m.to_array();
    lengths_m.sort_by(f32::total_cmp);
    lengths_m
}

/// An arrow up a ramp or a stair, which from above is only a rectangle.
fn way_up(guides: &mut Guides, solid: &Solid) {
    let point =
        |x: f32, z: f32| solid.center + solid.rotation * (Vec3::new(x, 0.51, z) * solid.size_m);
    let (tip, barb_z) = (point(0.0, -0.4), -0.4 + 0.3 * (solid.size_m.x / solid.size_m.z).min(1.0));
    for tail in [point(0.0, 0.4), point(-0.25, barb_z), point(0.25, barb_z)] {
        guides.line([tail, tip], LineStyle::fine(INK));
    }
}

/// The contours of the ground that a top view shows.
pub(super) fn contours(guides: &mut Guides, view: ViewportCamera, map: &EditableMap) {
    let half_m = map.terrain.size_m() / 2.0;
    let [a, b] =
        [view.rect.min, view.rect.max].map(|at| view.ray(at).origin.xz().clamp(-half_m, half_m));
    let cell_m = ((b - a).max_element() / CONTOUR_CELLS as f32).max(0.25).log2().ceil().exp2();
    let step_m = round_step(map.terrain.bounds().half().y / 8.0).max(0.5);
    // The cells are fixed to the world, so that the lines stand still as the view pans.
    let (first, last) = ((a / cell_m).floor().as_ivec2(), (b / cell_m).ceil().as_ivec2());
    let corner = |(x, z): (i32, i32)| {
        map.on_ground((Vec2::new(x as f32, z as f32) * cell_m).clamp(-half_m, half_m))
    };
    for (x, z) in (first.y..last.y).flat_map(|z| (first.x..last.x).map(move |x| (x, z))) {
        let corners = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].map(corner);
        guides.cell_contours(map, corners, step_m, 0.3);
    }
}
