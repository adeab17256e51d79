//! The Scatter tool: a brush that scatters a model over the ground, or clears it away.

use std::f64::consts::TAU;

use egui::Ui;
use glam::{DVec2, DVec3, Vec3Swizzles};
use nightjar_core::{
    Color, Rng, field,
    rand::{RngExt, SeedableRng},
};
use nightjar_scene::{ObjectRef, Placement};

use super::{Guides, Pose, ToolInput, map::Placeable, radius, raycast::snapped};
use crate::{EditContext, ValuePath, objects, widgets};

const ADDING: Color = Color::hex(0x18b85a);
const CLEARING: Color = Color::hex(0xff5a4f);
/// The brush acts again when it has moved by this share of its radius.
const STRIDE_SHARE: f64 = 0.3;
/// The most places that one dab tries.
const MAX_TRIES: f64 = 400.0;
/// Nothing is scattered on ground whose normal points up less than this: about 40 degrees.
const LEAST_UPNESS: f32 = 0.77;
/// The room left round a marker, however close the spacing.
const MARKER_ROOM_M: f64 = 2.5;

#[derive(Debug)]
pub(crate) struct Scatter {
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
    pub(crate) fn work(
        &mut self,
        placeable: Placeable,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        guides: &mut Guides,
    ) {
        if input.has_keys {
            radius::resize_by_keys(input.ui, &mut self.radius_m);
        }
        if input.pressed_at.is_some() {
            self.last_m = Some(DVec2::INFINITY);
        }
        if let Some(hit) = input.pointer.and_then(|at| input.map.terrain.cast(input.view.ray(at))) {
            let at_m = hit.point.xz().as_dvec2();
            if self.last_m.is_some_and(|last_m| {
                last_m.distance(at_m) > f64::from(self.radius_m) * STRIDE_SHARE
            }) {
                self.last_m = Some(at_m);
                if input.shift {
                    self.clear(placeable, input, cx, at_m)
                } else {
                    self.scatter(placeable, input, cx, at_m)
                }
            }
            guides.brush(
                input.map,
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
    pub(crate) fn rest(&mut self) {
        self.last_m = None;
    }

    fn scatter(
        &mut self,
        placeable: Placeable,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        center_m: DVec2,
    ) {
        let (map, radius_m, spacing_m) =
            (input.map, f64::from(self.radius_m), f64::from(self.spacing_m));
        // Each place that is taken, with the room that it needs.
        let room = |(object, placement): (ObjectRef, &Placement)| {
            let own_m = if is_of(placeable, object, placement) {
                0.0
            } else if map.list(object.list).is_markers() {
                MARKER_ROOM_M
            } else {
                f64::from(map.hull(object.list, placement).size_m.xz().length() / 2.0)
            };
            (placement.foot.xz().as_dvec2(), own_m.max(spacing_m))
        };
        let is_near = |(at_m, room_m): &(DVec2, f64)| at_m.distance(center_m) < radius_m + room_m;
        let mut taken: Vec<_> = map.objects().map(room).filter(is_near).collect();
        let mut poses = Vec::new();
        for _ in 0..(2.0 * (radius_m / spacing_m).powi(2)).clamp(2.0, MAX_TRIES) as usize {
            let arm =
                DVec2::from_angle(self.rng.random::<f64>() * TAU) * self.rng.random::<f64>().sqrt();
            let at_m = snapped(center_m + arm * radius_m, None);
            let is_inside = at_m.abs().cmplt(map.terrain.size_m().as_dvec2() / 2.0 - 1.0).all();
            let is_gentle = map.terrain.ground(at_m.as_vec2()).normal.y >= LEAST_UPNESS;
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
        map.add(cx, "Scatter", placeable, &poses);
    }

    fn clear(
        &self,
        placeable: Placeable,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        center_m: DVec2,
    ) {
        let is_cleared = |&(object, placement): &(ObjectRef, &Placement)| {
            is_of(placeable, object, placement)
                && input.flags.is_free(object)
                && center_m.distance(placement.foot.xz().as_dvec2()) <= self.radius_m.into()
        };
        let cleared: Vec<_> =
            input.map.objects().filter(is_cleared).map(|(object, _)| object.index).collect();
        if !cleared.is_empty() {
            let step =
                format!("Clear {}", input.map.list(placeable.list).shape(placeable.model).name);
            let list = ValuePath { file: input.map.file.clone(), field: field![placeable.list] };
            objects::remove(cx.documents, &list, &cleared, &step);
        }
    }

    pub(crate) fn options(&mut self, ui: &mut Ui) {
        radius::slider(ui, &mut self.radius_m);
        let help = "The least distance from each new model to anything else";
        widgets::slider(ui, "Spacing", &mut self.spacing_m, 0.5..=30.0, " m", help);
        let help = "How much smaller or larger than its own size each may be";
        widgets::slider(ui, "Variety", &mut self.variety_percent, 0.0..=90.0, "%", help);
    }
}

fn is_of(placeable: Placeable, object: ObjectRef, placement: &Placement) -> bool {
    placeable == Placeable { list: object.list, model: placement.model }
}
