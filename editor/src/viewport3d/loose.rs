//! Objects that the game has moved away from their places.

use nightjar_physics::{Bodies, BodySet, Pose, RigidBody};
use nightjar_scene::{ObjectRef, Ray};

use super::{
    EditableMap, Guides, LineStyle,
    guides::{HOVERED, SELECTED},
};

/// One that is further than this from its place has left it.
const AWAY_M: f32 = 0.25;
/// More outlines than this would hide the map.
const MAX_OUTLINES: usize = 200;

/// A game's rigid bodies, as the 3D viewport needs them.
#[derive(Clone, Copy, Debug)]
pub struct LooseObjects<'a> {
    /// The list whose items they are. The tag of each is its index there, and its origin is its foot.
    pub list: &'static str,
    /// What they are.
    pub set: &'a BodySet,
    /// Where they are.
    pub bodies: &'a Bodies,
}

impl LooseObjects<'_> {
    fn object(&self, body: &RigidBody) -> ObjectRef {
        ObjectRef { list: self.list, index: body.tag as usize }
    }

    /// The body of `object`, if it is loose.
    pub(super) fn body(&self, object: ObjectRef) -> Option<&RigidBody> {
        self.set.bodies().iter().find(|body| self.object(body) == object)
    }
}

/// Where the loose objects are in this frame. One with no pose is gone.
#[derive(Debug, Default)]
pub(super) struct LoosePoses(Vec<(ObjectRef, RigidBody, Option<Pose>)>);

impl LoosePoses {
    pub(super) fn of(loose: Option<LooseObjects<'_>>) -> Self {
        let Some(loose) = loose else { return Self::default() };
        let posed = |body: &RigidBody| (loose.object(body), body.clone(), loose.bodies.pose(body));
        Self(loose.set.bodies().iter().map(posed).collect())
    }

    /// The first of those that `count` which a ray meets, and how far along it.
    pub(super) fn cast(
        &self,
        ray: Ray,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> Option<(f32, ObjectRef)> {
        let hits = self.away().filter(|(object, ..)| counts(*object));
        let hits = hits.filter_map(|(object, body, pose)| {
            Some((body.shape.cast((*pose)?, ray)?.distance_m, *object))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Outlines the places that they have left, and ties each that is selected to its own.
    pub(super) fn show_places(
        &self,
        guides: &mut Guides,
        map: &EditableMap,
        selected: &[ObjectRef],
        is_shown: impl Fn(ObjectRef) -> bool,
    ) {
        for (object, _, pose) in
            self.away().filter(|(object, ..)| is_shown(*object)).take(MAX_OUTLINES)
        {
            let Some(place) = map.placement(*object) else { continue };
            let there = map.hull(object.list, place);
            if selected.contains(object) {
                let here =
                    pose.map_or(there, |pose| map.hull(object.list, &pose.applied_to(place)));
                guides.line([there.center, here.center], LineStyle::bold(SELECTED));
                guides.outline(&here, LineStyle::bold(SELECTED));
            } else if let Some(hull) = map.seen(there) {
                guides.outline(&hull, LineStyle::fine(HOVERED.faded(0.45)));
            }
        }
    }

    /// Outlines what they collide with.
    pub(super) fn show_colliders(&self, guides: &mut Guides) {
        for (body, pose) in self.0.iter().filter_map(|it| Some((&it.1, it.2?))).take(MAX_OUTLINES) {
            guides.body(&body.shape, pose);
        }
    }

    fn away(&self) -> impl Iterator<Item = &(ObjectRef, RigidBody, Option<Pose>)> {
        let is_away = |(_, body, pose): &&(_, RigidBody, Option<Pose>)| {
            body.home.is_some_and(|home| pose.is_none_or(|pose| body.travel_m(home, pose) > AWAY_M))
        };
        self.0.iter().filter(is_away)
    }
}
