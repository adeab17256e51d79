//! The Scatter tool: a brush that scatters a prop over the ground, or clears it away.

use std::f64::consts::TAU;

use egui::Ui;
use glam::{DVec2, DVec3, Vec3Swizzles};
use nightjar_core::{Color, Rng};
use nightjar_paintball_rules::data::MAX_OBJECTS;
use rand::{RngExt, SeedableRng};

use super::{
    Cx, ToolInput, edit_map,
    panels::controls::{self, RADIUS_M},
    scene::{ObjectRef, Overlay3d, Pose, snapped},
};

const ADDING: Color = Color::hex(0x18b85a);
const CLEARING: Color = Color::hex(0xff5a4f);
/// The brush acts again when it has moved by this share of its radius.
const STRIDE_SHARE: f64 = 0.3;
/// The most places that one dab tries.
const MAX_TRIES: f64 = 400.0;
/// Nothing is scattered on ground whose normal points up less than this: about 40 degrees.
const LEAST_UPNESS: f32 = 0.77;
/// The room left round a spawn, however close the spacing.
const SPAWN_ROOM_M: f64 = 2.5;

#[derive(Debug)]
pub(super) struct Scatter {
    radius_m: f32,
    spacing_m: f32,
    variety_percent: f32,
    rng: Rng,
    /// Where the stroke under way last acted.
    last_m: Option<DVec2>,
}

impl Default for Scatter {
    fn default() -> Self {
        Self {
            radius_m: 7.0,
            spacing_m: 3.5,
            variety_percent: 25.0,
            rng: Rng::seed_from_u64(0),
            last_m: None,
        }
    }
}

impl Scatter {
    pub(super) fn work(
        &mut self,
        prop: &str,
        input: &ToolInput<'_>,
        cx: &mut Cx<'_>,
        overlay: &mut Overlay3d,
    ) {
        if input.has_keys {
            controls::resize_by_keys(input.ui, &mut self.radius_m);
        }
        if input.pressed_at.is_some() {
            self.last_m = Some(DVec2::INFINITY);
        }
        if let Some(hit) =
            input.pointer.and_then(|at| input.editable.terrain.cast(input.lens.ray(at)))
        {
            let at_m = hit.point.xz().as_dvec2();
            if self.last_m.is_some_and(|last_m| {
                last_m.distance(at_m) > f64::from(self.radius_m) * STRIDE_SHARE
            }) {
                self.last_m = Some(at_m);
                if input.shift {
                    self.clear(prop, input, cx, at_m)
                } else {
                    self.scatter(prop, input, cx, at_m)
                }
            }
            overlay.brush(
                input.editable,
                hit.point.xz(),
                self.radius_m,
                if input.shift { CLEARING } else { ADDING },
            );
        }
        if !input.is_down {
            self.rest();
        }
    }

    /// Lets go of a stroke.
    pub(super) fn rest(&mut self) {
        self.last_m = None;
    }

    fn scatter(&mut self, prop: &str, input: &ToolInput<'_>, cx: &mut Cx<'_>, center_m: DVec2) {
        let (editable, radius_m, spacing_m) =
            (input.editable, f64::from(self.radius_m), f64::from(self.spacing_m));
        // Each place that is taken, with the room that it needs.
        let room = |(piece, placement): (ObjectRef, &nightjar_paintball_rules::Placement)| {
            let own_m = match piece {
                ObjectRef::Spawn(_) => SPAWN_ROOM_M,
                ObjectRef::Object(_) if piece.name(&editable.map) == prop => 0.0,
                ObjectRef::Object(_) => {
                    f64::from(editable.hull(placement).size_m.xz().length() / 2.0)
                }
            };
            (placement.foot.xz().as_dvec2(), own_m.max(spacing_m))
        };
        let is_near = |(at_m, room_m): &(DVec2, f64)| at_m.distance(center_m) < radius_m + room_m;
        let mut taken: Vec<_> = editable.pieces().map(room).filter(is_near).collect();
        let mut poses = Vec::new();
        for _ in 0..(2.0 * (radius_m / spacing_m).powi(2)).clamp(2.0, MAX_TRIES) as usize {
            let arm =
                DVec2::from_angle(self.rng.random::<f64>() * TAU) * self.rng.random::<f64>().sqrt();
            let at_m = snapped(center_m + arm * radius_m, None);
            let is_inside = at_m.abs().max_element() < editable.map.size_m / 2.0 - 1.0;
            let is_gentle = editable.terrain.ground(at_m.as_vec2()).normal.y >= LEAST_UPNESS;
            if is_inside
                && is_gentle
                && taken.iter().all(|(other_m, room_m)| other_m.distance(at_m) >= *room_m)
            {
                taken.push((at_m, spacing_m));
                let percent =
                    (100.0 + self.rng.random_range(-1.0..=1.0) * self.variety_percent).round();
                let (yaw_deg, scale) = (
                    self.rng.random_range(-179..=180).into(),
                    DVec3::splat(f64::from(percent) / 100.0),
                );
                poses.push(Pose { yaw_deg, scale, ..Pose::at(at_m) });
            }
        }
        let free = MAX_OBJECTS.saturating_sub(editable.map.objects.len());
        if poses.len() > free {
            cx.notify(format!("A map can hold at most {MAX_OBJECTS} objects."));
        }
        edit_map(cx, &format!("Scatter {prop}"), |map| {
            for pose in poses.into_iter().take(free) {
                ObjectRef::add(map, Some(prop), pose);
            }
        });
    }

    fn clear(&self, prop: &str, input: &ToolInput<'_>, cx: &mut Cx<'_>, center_m: DVec2) {
        edit_map(cx, &format!("Clear {prop}"), |map| {
            let mut pieces = (0..).map(ObjectRef::Object);
            map.objects.retain(|object| {
                let is_free = pieces.next().is_some_and(|piece| input.marks.is_free(piece));
                !(is_free
                    && object.prop == prop
                    && center_m.distance(object.at_m.into()) <= self.radius_m.into())
            });
        });
    }

    pub(super) fn options(&mut self, ui: &mut Ui) {
        controls::slider(ui, "Radius", &mut self.radius_m, RADIUS_M, " m", controls::RADIUS_HELP);
        let help = "The least distance from each new prop to anything else";
        controls::slider(ui, "Spacing", &mut self.spacing_m, 0.5..=30.0, " m", help);
        let help = "How much smaller or larger than its own size each may be";
        controls::slider(ui, "Variety", &mut self.variety_percent, 0.0..=90.0, "%", help);
    }
}
