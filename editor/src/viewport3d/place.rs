//! The Place tool: a click puts something down, and a drag from there turns it.

use egui::Pos2;
use glam::{DVec2, Vec3Swizzles};
use nightjar_scene::ObjectRef;

use super::{
    Guides, Pose, ToolInput,
    input::Press,
    map::Placeable,
    transform::{ROTATE_STEP_DEG, rounded},
};
use crate::EditContext;

/// What is being put down.
#[derive(Debug, Default)]
pub(crate) struct Placer {
    /// The way that the next model faces.
    pub yaw_deg: f32,
    placing: Option<(Press, ObjectRef, Pose)>,
}

impl Placer {
    pub(crate) fn work(
        &mut self,
        placeable: Placeable,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        guides: &mut Guides,
    ) {
        let map = input.map;
        if let Some((at, pose)) = input
            .pressed_at
            .and_then(|at| Some((at, landing(placeable, input, cx, at, self.yaw_deg)?)))
        {
            let added = map.add(cx, "Place", placeable, &[pose]);
            if let Some(object) = added {
                cx.selection.set([map.path(object)]);
            }
            self.placing = added.map(|object| (Press::new(at), object, pose));
        }
        let Some((press, object, pose)) = &mut self.placing else {
            if let Some(pose) =
                input.pointer.and_then(|at| landing(placeable, input, cx, at, self.yaw_deg))
            {
                guides.stand_in(map, placeable.list, &map.stand(placeable, pose), true);
            }
            return;
        };
        let foot = map.stand(placeable, *pose).foot;
        if let Some(target) = press.dragged_to(input).and_then(|at| input.view.on_level(at, foot.y))
            && let Some((item, _)) = map.read(cx.documents, *object)
        {
            pose.yaw_deg = facing((target - foot).xz().as_dvec2(), input.grid_m.is_some());
            map.write(cx.documents, "Place", [(*object, &item, *pose)]);
            self.yaw_deg = pose.yaw_deg as f32;
        }
        if !input.is_down {
            self.rest();
        }
    }

    /// Lets go of what is being turned.
    pub(crate) fn rest(&mut self) {
        self.placing = None;
    }
}

fn landing(
    placeable: Placeable,
    input: &ToolInput<'_>,
    cx: &EditContext<'_>,
    at: Pos2,
    yaw_deg: f32,
) -> Option<Pose> {
    let list = input.map.list(placeable.list);
    let radius_m = list.shape(placeable.model).hull.size_m.xz().min_element() / 2.0;
    let bears = |object| input.bears(object);
    let pose =
        input.map.landing(cx.documents, input.view.ray(at), radius_m, input.grid_m, bears)?;
    // A marker looks toward the middle of the map.
    let yaw_deg = if list.is_markers() { facing(-pose.at_m, true) } else { yaw_deg.into() };
    Some(Pose { yaw_deg, above_m: pose.above_m + list.lift_m(), ..pose })
}

/// The yaw that looks along an x and z.
fn facing(way: DVec2, snaps: bool) -> f64 {
    rounded((-way.x).atan2(-way.y).to_degrees(), if snaps { ROTATE_STEP_DEG } else { 1.0 })
}
