//! The things on a map that can be picked up: its objects and its spawns.

use glam::{DVec2, DVec3};
use nightjar_core::field;
use nightjar_editor::{ValuePath, plane::tidy};
use nightjar_paintball_rules::data::{Map, Object, Spawn};

/// An object or a spawn, by its place in the map's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectRef {
    Spawn(usize),
    Object(usize),
}

/// Where a object stands, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at_m: DVec2,
    pub above_m: f64,
    pub yaw_deg: f64,
    pub scale: DVec3,
}

impl ObjectRef {
    pub fn all(map: &Map) -> impl Iterator<Item = Self> + use<> {
        (0..map.spawns.len()).map(Self::Spawn).chain((0..map.objects.len()).map(Self::Object))
    }

    /// The object that holds `field` of a map's file.
    pub fn at(field: &nightjar_core::FieldPath) -> Option<Self> {
        field.index_in("objects").map(Self::Object).or(field.index_in("spawns").map(Self::Spawn))
    }

    pub fn item(self, map: &str) -> ValuePath {
        ValuePath::of::<Map>(
            map,
            match self {
                Self::Spawn(index) => field!["spawns", index],
                Self::Object(index) => field!["objects", index],
            },
        )
    }

    pub fn object(self) -> Option<usize> {
        match self {
            Self::Spawn(_) => None,
            Self::Object(index) => Some(index),
        }
    }

    /// The name of its prop, or "spawn".
    pub fn name(self, map: &Map) -> &str {
        self.object()
            .and_then(|index| map.objects.get(index))
            .map_or("spawn", |object| &object.prop)
    }

    pub fn pose(self, map: &Map) -> Option<Pose> {
        let (at_m, above_m, yaw_deg, scale) = match self {
            Self::Spawn(index) => {
                map.spawns.get(index).map(|it| (it.at_m, it.above_m, it.yaw_deg, [1.0; 3]))
            }
            Self::Object(index) => {
                map.objects.get(index).map(|it| (it.at_m, it.above_m, it.yaw_deg, it.scale))
            }
        }?;
        Some(Pose { at_m: at_m.into(), above_m, yaw_deg, scale: scale.into() })
    }

    /// Puts it in `pose`. Values that stay are not rounded, so their text in the file stays too.
    pub fn set_pose(self, map: &mut Map, pose: Pose) {
        if let Some(old) = self.pose(map) {
            self.write(map, pose.tidied(old));
        }
    }

    pub fn bring_into_range(self, map: &mut Map) {
        if let Some(pose) = self.pose(map) {
            self.write(map, pose.tidied(Pose::at(DVec2::ZERO)));
        }
    }

    fn write(self, map: &mut Map, Pose { at_m, above_m, yaw_deg, scale }: Pose) {
        match self {
            Self::Spawn(index) => map.spawns[index] = Spawn { at_m: at_m.into(), above_m, yaw_deg },
            Self::Object(index) => {
                let object = &mut map.objects[index];
                (object.at_m, object.above_m) = (at_m.into(), above_m);
                (object.yaw_deg, object.scale) = (yaw_deg, scale.into());
            }
        }
    }

    /// Adds an object of the prop called `prop` or, with none, a spawn.
    pub fn add(map: &mut Map, prop: Option<&str>, pose: Pose) -> Self {
        let Pose { at_m, above_m, yaw_deg, scale } = pose.tidied(Pose::at(DVec2::ZERO));
        if let Some(prop) = prop {
            map.objects.push(Object {
                above_m,
                yaw_deg,
                scale: scale.into(),
                ..Object::new(prop, at_m.into())
            });
            Self::Object(map.objects.len() - 1)
        } else {
            map.spawns.push(Spawn { at_m: at_m.into(), above_m, yaw_deg });
            Self::Spawn(map.spawns.len() - 1)
        }
    }
}

impl Pose {
    /// On the ground, facing -Z, at its own size.
    pub fn at(at_m: DVec2) -> Self {
        Self { at_m, above_m: 0.0, yaw_deg: 0.0, scale: DVec3::ONE }
    }

    /// Its yaw within half a turn either way.
    pub fn wrapped_yaw_deg(self) -> f64 {
        180.0 - (180.0 - self.yaw_deg).rem_euclid(360.0)
    }

    /// Rounded and within range where it differs from `old`, and `old` where it is not a number.
    fn tidied(self, old: Self) -> Self {
        let keep = |new: f64, old: f64, (min, max)| {
            if new == old || new.is_nan() { old } else { tidy(new).clamp(min, max) }
        };
        let half_turns = self.wrapped_yaw_deg();
        Self {
            at_m: [0, 1].map(|axis| keep(self.at_m[axis], old.at_m[axis], Map::AT_M)).into(),
            above_m: keep(self.above_m, old.above_m, Map::ABOVE_M),
            yaw_deg: if self.yaw_deg == old.yaw_deg || half_turns.is_nan() {
                old.yaw_deg
            } else {
                tidy(half_turns)
            },
            scale: [0, 1, 2].map(|axis| keep(self.scale[axis], old.scale[axis], Map::SCALE)).into(),
        }
    }
}
