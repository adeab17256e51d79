//! The Place and Spawn tools: a click puts something down, and a drag from there turns it.

use egui::Pos2;
use glam::{DVec2, Vec3Swizzles};
use nightjar_paintball_rules::data::{MAX_OBJECTS, MAX_SPAWNS};

use super::{
    Cx, Press, ToolInput,
    arrange::{ROTATE_STEP_DEG, rounded},
    edit_map,
    scene::{ObjectRef, Overlay3d, Pose},
};

/// What is being put down.
#[derive(Debug, Default)]
pub(super) struct Placer {
    /// The way that the next prop faces.
    pub yaw_deg: f32,
    placing: Option<(Press, ObjectRef, Pose)>,
}

impl Placer {
    /// Puts down the prop called `prop` or, with none, a spawn.
    pub(super) fn work(
        &mut self,
        prop: Option<&str>,
        input: &ToolInput<'_>,
        cx: &mut Cx<'_>,
        overlay: &mut Overlay3d,
    ) {
        let step = format!("Place {}", prop.unwrap_or("spawn"));
        if let Some((at, pose)) =
            input.pressed_at.and_then(|at| Some((at, self.landing(prop, input, at)?)))
        {
            self.placing =
                add(cx, input, &step, prop, pose).map(|piece| (Press::new(at), piece, pose));
        }
        let Some((press, piece, pose)) = &mut self.placing else {
            if let Some(pose) = input.pointer.and_then(|at| self.landing(prop, input, at)) {
                overlay.stand_in(input.editable, &input.editable.stand(prop, pose), true);
            }
            return;
        };
        let foot = input.editable.stand(prop, *pose).foot;
        if let Some(target) = press.dragged_to(input).and_then(|at| input.lens.on_level(at, foot.y))
        {
            pose.yaw_deg = facing((target - foot).xz().as_dvec2(), input.grid_m.is_some());
            edit_map(cx, &step, |map| piece.set_pose(map, *pose));
            self.yaw_deg = pose.yaw_deg as f32;
        }
        if !input.is_down {
            self.rest();
        }
    }

    /// Lets go of what is being turned.
    pub(super) fn rest(&mut self) {
        self.placing = None;
    }

    fn landing(&self, prop: Option<&str>, input: &ToolInput<'_>, at: Pos2) -> Option<Pose> {
        let width_m = input
            .editable
            .hull(&input.editable.stand(prop, Pose::at(DVec2::ZERO)))
            .size_m
            .xz()
            .min_element();
        let pose =
            input.editable.landing(input.lens.ray(at), width_m / 2.0, input.grid_m, |piece| {
                input.bears(piece)
            })?;
        // A spawn looks into the arena.
        let yaw_deg = if prop.is_some() { self.yaw_deg.into() } else { facing(-pose.at_m, true) };
        Some(Pose { yaw_deg, ..pose })
    }
}

fn add(
    cx: &mut Cx<'_>,
    input: &ToolInput<'_>,
    step: &str,
    prop: Option<&str>,
    pose: Pose,
) -> Option<ObjectRef> {
    let map = &input.editable.map;
    let (count, limit, what) = match prop {
        Some(_) => (map.objects.len(), MAX_OBJECTS, "objects"),
        None => (map.spawns.len(), MAX_SPAWNS, "spawns"),
    };
    if count >= limit {
        cx.notify(format!("A map can hold at most {limit} {what}."));
        return None;
    }
    let mut added = None;
    edit_map(cx, step, |map| added = Some(ObjectRef::add(map, prop, pose)));
    cx.selection.set(added.map(|piece| piece.item(cx.map)));
    added
}

/// The yaw that looks along an x and z.
fn facing(way: DVec2, snaps: bool) -> f64 {
    rounded((-way.x).atan2(-way.y).to_degrees(), if snaps { ROTATE_STEP_DEG } else { 1.0 })
}
