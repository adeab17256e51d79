//! Mirroring, aligning, distributing and repeating what is selected.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles};
use nightjar_scene::{Bounds, ObjectRef, Placement};

use super::{EditableMap, ObjectGroup, Pose};
use crate::{EditContext, tidy, widgets};

/// More copies than this at once are a slip of the hand.
const MAX_COPIES: usize = 20_000;
/// Things this near each other touch.
const TOUCH_M: f32 = 0.02;

/// One side of a box along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Low,
    Middle,
    High,
}

/// Something to do to the selection. An axis is 0, 1 or 2, for x, y or z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrangement {
    /// Turns it over along x or z, where it stands.
    Mirror {
        axis: usize,
    },
    /// Adds its image on the other side of the map's middle.
    MirrorCopy {
        axis: usize,
    },
    Align {
        axis: usize,
        edge: Edge,
    },
    /// Spaces the middles evenly between the outermost two.
    Distribute {
        axis: usize,
    },
    Row {
        copies: u32,
        step_m: DVec3,
    },
    /// Adds copies at even angles round the map's middle.
    Ring {
        copies: u32,
    },
    /// Has it keep its height in the world, or follow the ground.
    Fix(bool),
}

impl Edge {
    fn of(self, bounds: Bounds, axis: usize) -> f64 {
        tidy(f64::from(match self {
            Self::Low => bounds.min[axis],
            Self::Middle => bounds.center()[axis],
            Self::High => bounds.max[axis],
        }))
    }
}

impl Arrangement {
    pub(crate) fn apply(
        self,
        cx: &mut EditContext<'_>,
        map: &Arc<EditableMap>,
        objects: &[ObjectRef],
    ) {
        let Some(group) = ObjectGroup::take(cx.documents, map, objects) else { return };
        let (all, own) = (map.bounds(objects), |object| map.bounds(&[object]));
        let moved = |pose, by_m| map.with_foot(pose, map.foot(pose) + by_m);

        let shifted = |pose: Pose, axis: usize, by_m: f64| {
            let there = moved(pose, DVec3::AXES[axis] * by_m);
            if axis == 1 { there } else { on_its_ground(pose, there) }
        };
        let copy = |place: &dyn Fn(Pose) -> Pose| {
            group
                .poses
                .iter()
                .map(|(object, item, pose)| (*object, item, place(*pose)))
                .collect::<Vec<_>>()
        };
        // What lies on the mirror or the middle is its own image, and needs no hidden twin.
        let far_copy = |place: &dyn Fn(Pose) -> Pose| {
            let is_twin = |a: Pose, b: Pose| {
                a.at_m.distance(b.at_m) < 1e-3 && tidy(a.yaw_deg - b.yaw_deg) % 180.0 == 0.0
            };
            let mut copies = copy(&|pose| on_its_ground(pose, place(pose)));
            let mut originals = group.poses.iter();
            copies.retain(|(.., copy)| {
                originals.next().is_some_and(|(.., original)| !is_twin(*original, *copy))
            });
            copies
        };
        let (verb, copies): (_, Vec<_>) = match self {
            Self::Mirror { axis } => {
                let middle_m = Edge::Middle.of(all, axis);
                return group.apply_each(cx.documents, "Mirror", |_, pose| {
                    on_its_ground(pose, mirrored(map, pose, axis, middle_m))
                });
            }
            Self::Align { axis, edge } => {
                let gap_m = |object| edge.of(all, axis) - edge.of(own(object), axis);
                return group.apply_each(cx.documents, "Align", |object, pose| {
                    shifted(pose, axis, gap_m(object))
                });
            }
            Self::Distribute { axis } => {
                let gaps_m = even_gaps(
                    objects.iter().map(|&it| (Edge::Middle.of(own(it), axis), it)).collect(),
                );
                return group.apply_each(cx.documents, "Distribute", |object, pose| {
                    shifted(pose, axis, gaps_m[&object])
                });
            }
            Self::Fix(is_fixed) => {
                let verb = if is_fixed { "Fix the height of" } else { "Free the height of" };
                return group.apply_each(cx.documents, verb, |_, pose| Pose { is_fixed, ..pose });
            }
            Self::Row { copies, .. } | Self::Ring { copies }
                if copies as usize * objects.len() > MAX_COPIES =>
            {
                return cx.notify(format!("That would add more than {MAX_COPIES} objects."));
            }
            Self::MirrorCopy { axis } => {
                ("Mirror", far_copy(&|pose| mirrored(map, pose, axis, 0.0)))
            }
            Self::Row { copies, step_m } => {
                let nth = |number: u32| {
                    let by_m = step_m * f64::from(number);
                    let (across, up) = (group.across(by_m.xz()), DVec3::Y * by_m.y);
                    copy(&|pose| moved(group.changed(pose, across), up))
                };
                ("Repeat", (1..=copies).flat_map(nth).collect())
            }
            Self::Ring { copies } => {
                let nth = |number: u32| {
                    let deg = 360.0 * f64::from(number) / f64::from(copies + 1);
                    let turn = DQuat::from_rotation_y(deg.to_radians());
                    far_copy(&|pose| {
                        map.with_foot(
                            Pose { yaw_deg: pose.yaw_deg + deg, ..pose },
                            turn * map.foot(pose),
                        )
                    })
                };
                ("Repeat", (1..=copies).flat_map(nth).collect())
            }
        };
        let step = format!("{verb} {}", widgets::count(objects.len(), "object"));
        let added = map.add_copies(cx, &step, &copies);
        cx.selection.add(added.into_iter().map(|object| map.path(object)));
    }
}

/// `there`, as high over the ground as `pose` is, unless its height is fixed.
fn on_its_ground(pose: Pose, there: Pose) -> Pose {
    if pose.is_fixed { there } else { Pose { above_m: pose.above_m, ..there } }
}

/// The image of `pose` in an upright mirror at `middle_m` along x or z. A model's own left and right
/// do not change places, which no primitive shows.
fn mirrored(map: &EditableMap, pose: Pose, axis: usize, middle_m: f64) -> Pose {
    let mut foot = map.foot(pose);
    foot[axis] = 2.0 * middle_m - foot[axis];
    let yaw_deg = if axis == 0 { -pose.yaw_deg } else { 180.0 - pose.yaw_deg };
    map.with_foot(Pose { yaw_deg, tilt_deg: pose.tilt_deg * DVec2::new(1.0, -1.0), ..pose }, foot)
}

/// How far each must go for their places to be evenly spread.
fn even_gaps(mut places: Vec<(f64, ObjectRef)>) -> BTreeMap<ObjectRef, f64> {
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (first_m, last_m) = (places[0].0, places[places.len() - 1].0);
    let step_m = (last_m - first_m) / (places.len() - 1).max(1) as f64;
    let gap = |(rank, (at_m, object)): (usize, &(f64, ObjectRef))| {
        (*object, first_m + step_m * rank as f64 - at_m)
    };
    places.iter().enumerate().map(gap).collect()
}

/// `objects`, and all the blocks that `count` and are joined to them through others, with the lights among them.
pub(crate) fn joined(
    map: &EditableMap,
    objects: &[ObjectRef],
    counts: impl Fn(ObjectRef) -> bool,
) -> Vec<ObjectRef> {
    let is_new = |&object: &ObjectRef| {
        map.list(object.list).is_blocks() && counts(object) && !objects.contains(&object)
    };
    let blocks = map.objects().map(|(object, _)| object).filter(is_new);
    let mut others: Vec<_> = blocks.map(|object| (object, map.bounds(&[object]))).collect();
    let (mut found, mut searched) = (objects.to_vec(), 0);
    while let Some(&object) = found.get(searched) {
        let reach = map.bounds(&[object]).grown(Vec3::splat(TOUCH_M));
        found.extend(
            others.extract_if(.., |(_, bounds)| bounds.meets(&reach)).map(|(other, _)| other),
        );
        searched += 1;
    }
    let whole = map.bounds(&found);
    let is_inside = |(object, placement): &(ObjectRef, &Placement)| {
        let is_light = map.list(object.list).lift_m() > 0.0;
        is_light
            && counts(*object)
            && !objects.contains(object)
            && whole.distance(placement.foot) == 0.0
    };
    found.extend(map.markers().filter(is_inside).map(|(object, _)| object));
    found
}
