//! The part of a game's state that says where its rigid bodies are.

use std::sync::Arc;

use glam::Vec3;
use nightjar_scene::Bounds;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    BodyId, BodySet, RigidBody,
    sleepers::{Rest, Sleepers, in_order},
    support::Support,
};
use crate::Pose;

/// Bodies that touch each other sleep once all have been still for this long.
pub(super) const SLEEP_AFTER_S: f32 = 0.5;

/// A body that is woken, and turns out to have no reason to move, sleeps again after this long.
const TRIAL_S: f32 = 0.19;
/// Things this near each other may be holding each other up.
pub(super) const TOUCH_M: f32 = 0.03;
/// So many awake bodies take about as long as all the rest of a tick.
const AWAKE_PER_TICKS_WORK: usize = 8;

/// Where the bodies of a [`BodySet`] are, and how they move. The default has each at home.
///
/// A body that sleeps at home takes no room in it. Those that sleep elsewhere are shared by its clones.
///
/// ```
/// use std::sync::Arc;
///
/// use glam::Vec3;
/// use nightjar_physics::*;
/// use nightjar_scene::Primitive;
///
/// let ground = CollisionWorld::new(Arc::new(Terrain::from_fn(40.0, 33, |_| 0.0)), Vec::new());
/// let (id, shape) = (BodyId::of(&"crate"), BodyShape::primitive(Primitive::Box, Vec3::ONE));
/// let set = BodySet::new(vec![RigidBody::new(id, shape, 20.0, Pose::at(Vec3::Y * 3.0))]);
///
/// let (mut bodies, mut events) = (Bodies::default(), Vec::new());
/// for _ in 0..180 {
///     bodies.step(&set, &Surroundings::new(&ground, 1.0 / 60.0), &mut events);
/// }
/// let BodyStatus::Asleep(pose) = bodies.status(id) else { panic!("it has landed") };
/// assert!((pose.position.y - 0.5).abs() < 0.01);
/// assert!(matches!(events[0], BodyEvent::Contact { other: Touched::Ground, .. }));
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Bodies {
    /// In order of id.
    #[serde(deserialize_with = "read_awake")]
    pub(super) awake: Vec<Awake>,
    /// In order of their two ids.
    pub(super) supports: Vec<Support>,
    /// An awake body keeps its entry, so that it can go back to exactly where it was.
    pub(super) asleep: Arc<Sleepers>,
    /// The bodies from this id on have yet to be woken once, to see whether anything holds them up.
    pub(super) untried_from: Option<BodyId>,
}

impl Default for Bodies {
    fn default() -> Self {
        Self {
            awake: Vec::new(),
            supports: Vec::new(),
            asleep: Arc::default(),
            untried_from: Some(BodyId(0)),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Awake {
    pub id: BodyId,
    pub pose: Pose,
    /// That of its centre of mass.
    pub velocity: Vec3,
    /// In radians a second, about the world's axes.
    pub spin: Vec3,
    /// For how long it has stayed about at `still_at`.
    pub still_s: f32,
    pub still_at: Pose,
    /// For how long it has been awake within a stride of `lingers_at`.
    pub lingered_s: f32,
    pub lingers_at: Vec3,
}

impl Awake {
    fn at(id: BodyId, pose: Pose) -> Self {
        Self {
            id,
            pose,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            still_s: SLEEP_AFTER_S - TRIAL_S,
            still_at: pose,
            lingered_s: 0.0,
            lingers_at: pose.position,
        }
    }
}

fn read_awake<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Awake>, D::Error> {
    in_order(Vec::deserialize(reader)?, |it: &Awake| it.id)
}

/// How things stand with one body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BodyStatus {
    /// It sleeps where it started.
    Home,
    /// It may be moving.
    Awake(Pose),
    /// It has come to rest away from home.
    Asleep(Pose),
    /// It was removed, or fell off the world.
    Gone,
}

impl Bodies {
    /// How things stand with the body called `id`.
    pub fn status(&self, id: BodyId) -> BodyStatus {
        match (self.find_awake(id), self.asleep.get(id)) {
            (Ok(index), _) => BodyStatus::Awake(self.awake[index].pose),
            (_, Some(Rest::At(pose))) => BodyStatus::Asleep(pose),
            (_, Some(Rest::Gone)) => BodyStatus::Gone,
            (_, None) => BodyStatus::Home,
        }
    }

    /// Where `body` is, unless it is absent.
    pub fn pose(&self, body: &RigidBody) -> Option<Pose> {
        self.find_awake(body.id).map_or_else(|_| self.rest(body), |it| Some(self.awake[it].pose))
    }

    /// Where to draw `body`, when `share` of the tick that led here from `previous` has gone.
    pub fn blended_pose(&self, previous: &Self, share: f32, body: &RigidBody) -> Option<Pose> {
        match self.status(body.id) {
            BodyStatus::Awake(pose) => Some(previous.pose(body).unwrap_or(pose).blend(pose, share)),
            BodyStatus::Home | BodyStatus::Asleep(_) | BodyStatus::Gone => self.rest(body),
        }
    }

    /// The velocity of a body's centre of mass, and its spin in radians a second.
    pub fn velocity(&self, id: BodyId) -> (Vec3, Vec3) {
        let awake = self.find_awake(id).ok().map(|index| &self.awake[index]);
        awake.map(|it| (it.velocity, it.spin)).unwrap_or_default()
    }

    /// The bodies that are awake, in order of id.
    pub fn awake(&self) -> impl ExactSizeIterator<Item = (BodyId, Pose)> {
        self.awake.iter().map(|it| (it.id, it.pose))
    }

    /// What to give as `Rules::extra_work`, so that seeking stays quick while many are awake.
    pub fn extra_work(&self) -> usize {
        self.awake.len() / AWAKE_PER_TICKS_WORK
    }

    /// Puts a body somewhere, awake and at a standstill. It may have been absent.
    pub fn place(&mut self, set: &BodySet, id: BodyId, pose: Pose) {
        self.remove(set, id);
        if set.get(id).is_some() {
            self.set_status(id, BodyStatus::Awake(pose));
        }
    }

    /// Takes a body away, and wakes what lay on it.
    pub fn remove(&mut self, set: &BodySet, id: BodyId) {
        if let Some(bounds) = set.get(id).and_then(|body| Some(body.bounds(self.pose(body)?))) {
            self.set_status(id, BodyStatus::Gone);
            self.wake_within(set, &bounds);
        }
    }

    /// Wakes the bodies that may touch `bounds`, as when a game takes a kinematic body from under them.
    pub fn wake_within(&mut self, set: &BodySet, bounds: &Bounds) {
        for (body, _) in self.near(set, &bounds.grown(Vec3::splat(TOUCH_M))) {
            self.wake_briefly(body);
        }
    }

    /// Each body whose status is not what it was in `earlier`. That is all that a server need send.
    pub fn changes_since(&self, earlier: &Self) -> Vec<(BodyId, BodyStatus)> {
        let mut ids: Vec<_> = self.awake.iter().chain(&earlier.awake).map(|it| it.id).collect();
        if !Arc::ptr_eq(&self.asleep, &earlier.asleep) {
            ids.extend(self.asleep.all().iter().chain(earlier.asleep.all()).map(|(id, _)| *id));
        }
        ids.sort_unstable();
        ids.dedup();
        let statuses = ids.into_iter().map(|id| (id, self.status(id)));
        statuses.filter(|&(id, status)| status != earlier.status(id)).collect()
    }

    /// Takes another's word for a body's status, as a client does a server's. It wakes nothing else.
    pub fn set_status(&mut self, id: BodyId, status: BodyStatus) {
        let found = self.find_awake(id);
        let rest = match status {
            BodyStatus::Awake(pose) => {
                match found {
                    Ok(index) => self.awake[index] = Awake::at(id, pose),
                    Err(index) => self.awake.insert(index, Awake::at(id, pose)),
                }
                return;
            }
            BodyStatus::Home => None,
            BodyStatus::Asleep(pose) => Some(Rest::At(pose)),
            BodyStatus::Gone => Some(Rest::Gone),
        };
        if let Ok(index) = found {
            self.awake.remove(index);
        }
        if self.asleep.get(id) != rest {
            Arc::make_mut(&mut self.asleep).set(id, rest);
        }
    }

    /// How many bodies are awake, away from home or gone. One that woke away from home counts twice.
    pub fn stored_count(&self) -> usize {
        self.awake.len() + self.asleep.all().len()
    }

    /// Wakes `body` for long enough to fall, if nothing holds it up.
    pub(super) fn wake_briefly(&mut self, body: &RigidBody) {
        if let Some(awake) = self.wake(body) {
            awake.still_s = awake.still_s.min(SLEEP_AFTER_S - TRIAL_S);
        }
    }

    /// `None` if it is absent.
    pub(super) fn wake(&mut self, body: &RigidBody) -> Option<&mut Awake> {
        let index = match self.find_awake(body.id) {
            Ok(index) => index,
            Err(index) => {
                self.awake.insert(index, Awake::at(body.id, self.rest(body)?));
                index
            }
        };
        Some(&mut self.awake[index])
    }

    /// Where `body` sleeps, or last did.
    pub(super) fn rest(&self, body: &RigidBody) -> Option<Pose> {
        self.asleep.get(body.id).map_or(body.home, Rest::pose)
    }

    pub(super) fn find_awake(&self, id: BodyId) -> Result<usize, usize> {
        self.awake.binary_search_by_key(&id, |it| it.id)
    }
}
