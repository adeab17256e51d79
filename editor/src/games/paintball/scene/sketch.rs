//! The lines and stand-ins that the tools add to the game's picture.

use glam::{Vec2, Vec3};
use nightjar_core::Color;
use nightjar_paintball_rules::{Placement, World, physics::Solid};
use nightjar_render::Line;

use super::{Site, wire};

pub(crate) const SELECTED: Color = Color::hex(0xffa726);
pub(crate) const HOVERED: Color = Color::hex(0x2f8fff);
const COLLIDER: Color = Color::hex(0x14c96b);

const RING_SIDES: usize = 72;
/// Lines on the ground float this much, or its bumps would hide them.
const HOVER_M: f32 = 0.04;
/// Only the nearest colliders are outlined: beyond this many they are a blur anyway.
const MAX_COLLIDERS: usize = 1500;
/// The ground's collider is outlined for this many cells each way round the middle of the view.
const GROUND_CELLS: usize = 12;

/// One frame's additions to the picture.
#[derive(Debug, Default)]
pub(crate) struct Sketch {
    pub lines: Vec<Line>,
    pub solids: Vec<nightjar_render::Solid>,
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    color: Color,
    width_points: f32,
    hidden_opacity: f32,
}

impl Pen {
    /// For what the designer is working on, which shows through things.
    pub(crate) fn bold(color: Color) -> Self {
        Self { color, width_points: 2.0, hidden_opacity: 0.3 }
    }

    pub(crate) fn fine(color: Color) -> Self {
        Self { color, width_points: 1.2, hidden_opacity: 0.0 }
    }
}

impl Sketch {
    /// Widths are in points until the sketch is handed over.
    pub(crate) fn line(&mut self, [from, to]: [Vec3; 2], pen: Pen) {
        let Pen { color, width_points, hidden_opacity } = pen;
        self.lines.push(Line { from, to, color, width_px: width_points, hidden_opacity });
    }

    pub(crate) fn outline(&mut self, solid: &Solid, pen: Pen) {
        wire::edges(solid).into_iter().for_each(|edge| self.line(edge, pen));
    }

    /// A circle that lies on the ground.
    fn ring(&mut self, site: &Site, center: Vec2, radius_m: f32, pen: Pen) {
        let on_ring = |way| site.on_ground(center + way * radius_m) + Vec3::Y * HOVER_M;
        let points: Vec<Vec3> = wire::circle(RING_SIDES).map(on_ring).collect();
        points.windows(2).for_each(|pair| self.line([pair[0], pair[1]], pen));
    }

    /// A brush's ring, with another where its strength has fallen by half.
    pub(crate) fn brush(&mut self, site: &Site, center: Vec2, radius_m: f32, color: Color) {
        self.ring(site, center, radius_m, Pen { width_points: 2.5, ..Pen::bold(color) });
        self.ring(site, center, radius_m / 2.0, Pen::fine(color.faded(0.7)));
        let foot = site.on_ground(center);
        self.line(
            [foot, foot + site.terrain.ground(center).normal * radius_m / 5.0],
            Pen::bold(color),
        );
    }

    /// Draws something that is not in the game's world: a spawn, or a prop about to be placed.
    pub(crate) fn stand_in(&mut self, site: &Site, placement: &Placement, selected: bool) {
        self.solids.extend(site.kind(placement).parts.iter().map(|(solid, part)| {
            nightjar_render::Solid {
                selected,
                ..nightjar_paintball::drawn(&placement.place(solid, 0), part)
            }
        }));
    }

    /// What players and balls collide with, round `focus`.
    pub(crate) fn colliders(&mut self, world: &World, focus: Vec3) {
        let mut solids: Vec<&Solid> = world.space.solids().iter().collect();
        if solids.len() > MAX_COLLIDERS {
            let gap = |solid: &Solid| solid.center.distance(focus) - solid.size_m.max_element();
            solids.select_nth_unstable_by(MAX_COLLIDERS, |a, b| gap(a).total_cmp(&gap(b)));
            solids.truncate(MAX_COLLIDERS);
        }
        let pen = Pen { hidden_opacity: 0.35, ..Pen::fine(COLLIDER) };
        solids.into_iter().for_each(|solid| self.outline(solid, pen));

        let terrain = world.terrain();
        let cells = |along_m: f32, axis: usize| {
            let last = terrain.points()[axis] - 1;
            let middle = ((along_m / terrain.size_m()[axis] + 0.5) * last as f32) as usize;
            middle.saturating_sub(GROUND_CELLS)..middle.saturating_add(GROUND_CELLS).min(last)
        };
        let pen = Pen::fine(COLLIDER.faded(0.55));
        for z in cells(focus.z, 1) {
            for x in cells(focus.x, 0) {
                let [a, b, c] = [(x, z), (x, z + 1), (x + 1, z)]
                    .map(|(x, z)| terrain.vertex(x, z) + Vec3::Y * HOVER_M);
                [[a, b], [b, c], [c, a]].into_iter().for_each(|edge| self.line(edge, pen));
            }
        }
    }
}
