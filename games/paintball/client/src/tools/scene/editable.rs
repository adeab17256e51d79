//! The open map as the documents have it, valid or not, standing on the game's ground.

use std::{collections::HashMap, sync::Arc};

use glam::{DVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use nightjar_editor::Documents;
use nightjar_paintball_rules::{
    Placement, World,
    data::{Map, Props, Sculpt},
    physics::{Bounds, Hit, Ray, Solid, Terrain},
};

use super::{Kind, ObjectRef, Pose};

/// A face whose normal points up less than this is a side, on which nothing can stand.
const LEAST_UPNESS: f32 = 0.6;
/// Something that is put down settles from this far above the pointer's place.
const SETTLE_M: f32 = 0.6;
/// Further than any object can be above the ground.
const FALL_M: f32 = 1000.0;

/// All that the tools know of the map in one frame.
#[derive(Debug)]
pub struct EditableMap {
    pub map: Arc<Map>,
    pub props: Arc<Props>,
    /// The ground of the last valid data. It is level if there has been none.
    pub terrain: Arc<Terrain>,
    /// The sculpted layer that `terrain` includes.
    pub sculpt: Option<Arc<Sculpt>>,
    /// The props in their order, then the spawn's and the unknown prop's.
    kinds: Vec<Kind>,
    spawns: Vec<Placement>,
    objects: Vec<Placement>,
}

impl EditableMap {
    /// The map called `name` or, while its file does not parse, the game's. `earlier` is kept if
    /// nothing has changed.
    pub fn update(
        earlier: Option<Arc<Self>>,
        documents: &Documents,
        name: &str,
        world: Option<&World>,
    ) -> Option<Arc<Self>> {
        let map = documents.get::<Map>(name).or(world.map(|world| world.map.clone()))?;
        let props = documents.get::<Props>("").or(world.map(|world| world.props.clone()));
        let is_current = |editable: &Arc<Self>| {
            Arc::ptr_eq(&editable.map, &map)
                && props.as_ref().is_none_or(|props| Arc::ptr_eq(&editable.props, props))
                && world.is_none_or(|world| Arc::ptr_eq(&editable.terrain, world.terrain()))
        };
        earlier.filter(is_current).or_else(|| {
            let props = props.unwrap_or_else(|| Arc::new(Props { props: Vec::new() }));
            Some(Arc::new(Self::new(map, props, world)))
        })
    }

    fn new(map: Arc<Map>, props: Arc<Props>, world: Option<&World>) -> Self {
        let level = || {
            let side_m = if map.size_m.is_finite() { map.size_m.clamp(1.0, 1e4) } else { 1.0 };
            Arc::new(Terrain::new(Vec2::splat(side_m as f32), [2; 2], [0.0; 4].into()))
        };
        let terrain = world.map_or_else(level, |world| world.terrain().clone());
        let kinds = props.props.iter().map(|prop| Kind::new(&prop.parts));
        let kinds = kinds.chain([Kind::spawn(), Kind::unknown()]).collect();
        let by_name: HashMap<&str, usize> =
            props.props.iter().map(|prop| prop.name.as_str()).zip(0..).collect();
        let objects = map.objects.iter().map(|object| {
            Placement::new(object, by_name.get(object.prop.as_str()).copied(), &terrain)
        });
        let objects = objects.collect();
        let sculpt = world.and_then(|world| world.sculpt.clone());
        let mut editable = Self { map, props, terrain, sculpt, kinds, spawns: Vec::new(), objects };
        let poses = (0..editable.map.spawns.len())
            .filter_map(|index| ObjectRef::Spawn(index).pose(&editable.map));
        editable.spawns = poses.map(|pose| editable.stand(None, pose)).collect();
        editable
    }

    /// Where the prop called `prop` or, with none, a spawn would stand in `pose`.
    pub fn stand(&self, prop: Option<&str>, pose: Pose) -> Placement {
        let (at, props) = (pose.at_m.as_vec2(), &self.props.props);
        Placement {
            kind: prop
                .map_or(Some(props.len()), |name| props.iter().position(|prop| prop.name == name)),
            foot: self.on_ground(at) + Vec3::Y * pose.above_m as f32,
            rotation: Quat::from_rotation_y(pose.yaw_deg.to_radians() as f32),
            scale: pose.scale.as_vec3(),
        }
    }

    pub fn placement(&self, piece: ObjectRef) -> Option<&Placement> {
        match piece {
            ObjectRef::Spawn(index) => self.spawns.get(index),
            ObjectRef::Object(index) => self.objects.get(index),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (ObjectRef, &Placement)> {
        ObjectRef::all(&self.map).zip(self.spawns.iter().chain(&self.objects))
    }

    pub fn kind(&self, placement: &Placement) -> &Kind {
        &self.kinds[placement.kind.unwrap_or(self.kinds.len() - 1)]
    }

    /// The box round something that stands at `placement`, turned with it.
    pub fn hull(&self, placement: &Placement) -> Solid {
        placement.place(&self.kind(placement).hull, 0)
    }

    /// The box round these objects or, if there are none, round the ground.
    pub fn bounds(&self, pieces: &[ObjectRef]) -> Bounds {
        let hulls =
            pieces.iter().filter_map(|&piece| Some(self.hull(self.placement(piece)?).bounds()));
        hulls.reduce(Bounds::union).unwrap_or_else(|| self.terrain.bounds())
    }

    pub fn on_ground(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.terrain.height_m(at), at.y)
    }

    /// The first thing that a ray meets, of the ground and the objects that `count`. Trim counts too,
    /// since a click means what is seen.
    pub fn cast(
        &self,
        ray: Ray,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> Option<(Hit, Option<ObjectRef>)> {
        self.cast_parts(ray, counts, true)
    }

    fn cast_parts(
        &self,
        mut ray: Ray,
        counts: impl Fn(ObjectRef) -> bool,
        with_trim: bool,
    ) -> Option<(Hit, Option<ObjectRef>)> {
        let mut nearest = self.terrain.cast(ray).map(|hit| (hit, None));
        for (piece, placement) in self.pieces() {
            ray.length_m = nearest.map_or(ray.length_m, |(hit, _)| hit.distance_m);
            let kind = self.kind(placement);
            let reach = (kind.hull.center.abs() + kind.hull.size_m / 2.0) * placement.scale;
            let miss = (placement.foot - ray.origin).reject_from_normalized(ray.direction);
            // Any value that is not a number fails this too.
            let is_near = miss.length_squared() <= reach.length_squared() && reach.is_finite();
            if !(is_near && placement.scale.min_element() > 0.0 && counts(piece)) {
                continue;
            }
            let parts = kind.parts.iter().filter(|(_, part)| with_trim || !part.trim);
            let hits = parts.filter_map(|(solid, _)| placement.place(solid, 0).cast(ray));
            let outside = hits.filter(|hit| hit.distance_m > 0.0);
            if let Some(hit) = outside.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m)) {
                nearest = Some((hit, Some(piece)));
            }
        }
        nearest
    }

    /// The first place under `from` on which something can stand.
    pub fn support(&self, from: Vec3, counts: impl Fn(ObjectRef) -> bool) -> Vec3 {
        match self.cast_parts(Ray::down(from, FALL_M), counts, false) {
            Some((hit, Some(_))) => hit.point,
            _ => self.on_ground(from.xz()),
        }
    }

    /// Where something that reaches `radius_m` round its foot comes to rest if it is put where `ray`
    /// points: on top of what is there, or in front of its side.
    pub fn landing(
        &self,
        ray: Ray,
        radius_m: f32,
        grid_m: Option<f64>,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> Option<Pose> {
        let (hit, piece) = self.cast_parts(ray, &counts, false)?;
        let is_side = piece.is_some() && hit.normal.y < LEAST_UPNESS;
        let clearance = hit.normal.xz().normalize_or_zero() * if is_side { radius_m } else { 0.0 };
        let at_m = snapped((hit.point.xz() + clearance).as_dvec2(), grid_m);
        let at = at_m.as_vec2();
        let from_m = hit.point.y + if is_side { 0.0 } else { SETTLE_M };
        let rest = self.support(Vec3::new(at.x, from_m, at.y), counts);
        Some(Pose { above_m: f64::from(rest.y - self.terrain.height_m(at)), ..Pose::at(at_m) })
    }
}

/// The nearest place on the grid or, with none, the nearest centimetre.
pub fn snapped(at_m: DVec2, grid_m: Option<f64>) -> DVec2 {
    let step_m = grid_m.unwrap_or(0.01);
    (at_m / step_m).round() * step_m
}
