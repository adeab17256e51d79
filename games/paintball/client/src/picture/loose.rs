//! The loose props, and the paint on them.

use std::collections::BTreeMap;

use nightjar_paintball_rules::{Splat, World, data::Map};
use nightjar_physics::{BodyStatus, Pose, RigidBody};
use nightjar_render::{CarriedDecals, Decal, Scene};
use nightjar_scene::{AssetPath, ModelInstance, ObjectRef, Solid};

use crate::Frame;

/// Where `body` is drawn in this frame.
pub(super) fn pose(frame: &Frame<'_>, body: &RigidBody) -> Option<Pose> {
    frame.state.loose.blended_pose(&frame.previous.loose, frame.blend, body)
}

/// Adds the loose props of `world`. One that sleeps is scenery, whose shadows need not be drawn again.
pub(super) fn add(scene: &mut Scene, frame: &Frame<'_>, world: &World, absent: &[AssetPath]) {
    scene.props.clear();
    scene.model_props.clear();
    for body in world.bodies.bodies() {
        let Some(pose) = pose(frame, body) else { continue };
        let (solids, model) = look(world, body, pose, absent);
        let (to_solids, to_models) = match frame.state.loose.status(body.id) {
            BodyStatus::Awake(_) => (&mut scene.figures, &mut scene.model_figures),
            _ => (&mut scene.props, &mut scene.model_props),
        };
        to_solids.extend(frame.overlay.shown(object(body), solids));
        to_models.extend(model.and_then(|model| frame.overlay.shown_model(object(body), model)));
    }
    scene.resting_props = (scene.props.len(), scene.model_props.len());
}

/// Adds the paint of the match, on the scenery and on the loose props.
pub(super) fn add_paint(scene: &mut Scene, frame: &Frame<'_>, world: &World, absent: &[AssetPath]) {
    let decal = |splat: &Splat| Decal {
        position: splat.position,
        normal: splat.normal.direction(),
        radius_m: frame.world.looks.splats.size_m as f32 / 2.0,
        color: frame.state.color_of(splat.ball.owner, frame.world),
    };
    let mut carried = BTreeMap::<_, Vec<_>>::new();
    for splat in frame.state.paint.shown(frame.world) {
        match splat.on {
            Some(body) => carried.entry(body).or_default().push(decal(splat)),
            None => scene.decals.push(decal(splat)),
        }
    }
    scene.carried_decals.extend(carried.into_iter().filter_map(|(id, decals)| {
        let body =
            world.bodies.get(id).filter(|body| !frame.overlay.hidden.contains(&object(body)))?;
        let Pose { position, rotation } = pose(frame, body)?;
        let (solids, model) = look(world, body, Pose::default(), absent);
        Some(CarriedDecals { position, rotation, solids, model, decals })
    }));
}

fn object(body: &RigidBody) -> ObjectRef {
    ObjectRef { list: Map::OBJECTS, index: body.tag as usize }
}

fn look(
    world: &World,
    body: &RigidBody,
    pose: Pose,
    absent: &[AssetPath],
) -> (Vec<Solid>, Option<ModelInstance>) {
    let (solids, model) = super::scenery::look(world, body.tag as usize, pose, absent);
    (solids.collect(), model)
}
