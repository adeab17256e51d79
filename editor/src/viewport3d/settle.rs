//! Settle: letting the selection fall, and keeping where it lands.
//!
//! The buttons know no game, and only ask. The next [`update`](super::Viewport3d::update) has the
//! game's world, and works out the fall. The tools then write it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use egui::Ui;
use nightjar_physics::{self as physics, BodySet, CollisionWorld, Landing, RigidBody};
use nightjar_scene::ObjectRef;

use super::{EditableMap, LooseObjects, ObjectGroup, Pose};
use crate::{EditContext, kit::keys::TILT, widgets};

/// How far a Settle has got.
#[derive(Debug, Default)]
pub(crate) enum Settle {
    /// The game has no rigid bodies.
    #[default]
    Unavailable,
    Ready,
    Asked(Vec<ObjectRef>),
    Landed(Vec<(ObjectRef, Landing)>),
    Refused(String),
}

impl Settle {
    pub(super) fn is_offered(&self) -> bool {
        !matches!(self, Self::Unavailable)
    }

    pub(super) fn ask(&mut self, ui: &Ui, objects: Vec<ObjectRef>) {
        *self = Self::Asked(objects);
        ui.request_repaint();
    }

    /// Works out the fall that was asked for, if one was. `fixed` gives a body for an object that is not loose.
    pub(super) fn update(
        &mut self,
        game: Option<(LooseObjects<'_>, &CollisionWorld)>,
        is_current: impl FnOnce() -> bool,
        fixed: impl Fn(ObjectRef) -> Option<RigidBody>,
    ) {
        *self = match (std::mem::take(self), game) {
            (_, None) => Self::Unavailable,
            (Self::Unavailable | Self::Ready, _) => Self::Ready,
            (Self::Asked(_), _) if !is_current() => {
                Self::Refused("Fix the errors first: Settle needs the game's own world.".into())
            }
            (Self::Asked(objects), _) if objects.len() > BodySet::MAX_BODIES => Self::Refused(
                format!("Settle takes at most {} objects at once.", BodySet::MAX_BODIES),
            ),
            (Self::Asked(objects), Some((loose, collision))) => {
                Self::Landed(fall(&objects, loose, collision, fixed))
            }
            (done @ (Self::Landed(_) | Self::Refused(_)), _) => done,
        };
    }

    /// Writes the fall that has been worked out, if one has.
    pub(super) fn apply(&mut self, cx: &mut EditContext<'_>, map: &Arc<EditableMap>) {
        match self {
            Self::Unavailable | Self::Ready | Self::Asked(_) => return,
            Self::Refused(why) => cx.notify(why.clone()),
            Self::Landed(landings) if landings.is_empty() => {
                cx.notify("Nothing that is selected can fall.")
            }
            Self::Landed(landings) => write(landings, cx, map),
        }
        *self = Self::Ready;
    }
}

fn fall(
    objects: &[ObjectRef],
    loose: LooseObjects<'_>,
    collision: &CollisionWorld,
    fixed: impl Fn(ObjectRef) -> Option<RigidBody>,
) -> Vec<(ObjectRef, Landing)> {
    let (mut falling, mut bodies, mut unfixed) = (Vec::new(), Vec::new(), BTreeSet::new());
    // A box that is drawn round a heap catches lamps and trees too, which are not meant to topple.
    let has_loose = objects.iter().any(|&object| loose.body(object).is_some());
    let fixed = |object| if has_loose { None } else { fixed(object) };
    for &object in objects {
        let body = loose
            .body(object)
            .cloned()
            .or_else(|| fixed(object).inspect(|it| _ = unfixed.insert(it.tag)));
        falling.extend(body.is_some().then_some(object));
        bodies.extend(body);
    }
    let landings =
        physics::settle(&BodySet::new(bodies), loose.set, collision, |tag| !unfixed.contains(&tag));
    falling.into_iter().zip(landings).collect()
}

fn write(landings: &[(ObjectRef, Landing)], cx: &mut EditContext<'_>, map: &Arc<EditableMap>) {
    let landed = |&(object, landing)| match landing {
        Landing::Still(pose) | Landing::Moving(pose) => Some((object, pose)),
        Landing::Lost => None,
    };
    let revision = cx.documents.revision();
    let poses: BTreeMap<_, _> = landings.iter().filter_map(landed).collect();
    if let Some(group) =
        ObjectGroup::take(cx.documents, map, &Vec::from_iter(poses.keys().copied()))
    {
        group.apply_each(cx.documents, "Settle", |object, pose| {
            landed_pose(map, object, pose, poses[&object])
        });
    }
    let count =
        |is: fn(&Landing) -> bool| landings.iter().filter(|(_, landing)| is(landing)).count();
    match (count(|it| *it == Landing::Lost), count(|it| matches!(it, Landing::Moving(_)))) {
        (0, 0) if cx.documents.revision() == revision => {
            cx.notify("The selection is at rest in its places already.")
        }
        (0, 0) => cx.notify(format!("Settled {}", widgets::count(poses.len(), "object"))),
        (0, moving) => cx.notify(format!(
            "{} had not come to rest: settle again.",
            widgets::count(moving, "object")
        )),
        (lost, _) => cx.notify(format!(
            "{} fell off the map, and stayed as before.",
            widgets::count(lost, "object")
        )),
    }
}

/// What `pose` becomes when its object lands at `landed`. One whose list has no key for a turn keeps
/// the turn that it had, and goes where its middle went.
fn landed_pose(map: &EditableMap, object: ObjectRef, pose: Pose, landed: physics::Pose) -> Pose {
    let Some(placement) = map.placement(object).filter(|it| physics::Pose::of(it) != landed) else {
        return pose;
    };
    let (layout, turned) =
        (&map.list(object.list).layout, pose.with_rotation(landed.rotation.as_dquat().normalize()));
    let pose = Pose {
        yaw_deg: if layout.has(layout.keys.yaw) { turned.yaw_deg } else { pose.yaw_deg },
        tilt_deg: if layout.has(TILT) { turned.tilt_deg } else { pose.tilt_deg },
        ..pose
    };
    let middle = map.shape(object.list, placement).hull.center * placement.scale;
    map.with_foot(
        pose,
        landed.world_from_own(middle).as_dvec3() - pose.rotation() * middle.as_dvec3(),
    )
}
