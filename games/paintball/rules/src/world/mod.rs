//! One map, built from the data alone.

mod bases;
mod ground;
mod loose;
mod pads;
mod placement;
mod posture;

use std::{collections::BTreeMap, sync::Arc};

use bases::TeamPlaces;
use glam::{DVec3, Quat, Vec3};
use nightjar_core::{Color, Files};
use nightjar_physics::{BodySet, Capsule, Collider, CollisionWorld, MoveParams, Pose, Terrain};
use nightjar_scene::{ModelInstance, ObjectRef, Placement, Primitive, Solid};
use placement::Template;

use crate::{
    data::{Data, GroundPaint, Looks, Map, Object, Props, Sculpt, Spawn, Tuning},
    floors::Floors,
};

/// The tag of the arena's walls. [`World::owner`] says whose any other tag is.
pub const WALL: u32 = u32::MAX;

/// A light of a prop or of the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// Its colour.
    pub color: Color,
    /// Its brightness.
    pub intensity: f32,
    /// How far it reaches.
    pub range_m: f32,
    /// The share of its brightness by which it wavers.
    pub flicker: f32,
    /// The tag of what holds it.
    pub object: u32,
}

/// One map's data, and what follows from it.
#[derive(Debug)]
pub struct World {
    /// The rules, with the map's own over them.
    pub tuning: Arc<Tuning>,
    /// Colours, splats and sprays.
    pub looks: Arc<Looks>,
    /// The kinds of prop.
    pub props: Arc<Props>,
    /// The map.
    pub map: Arc<Map>,
    /// Its sculpted layer.
    pub sculpt: Option<Arc<Sculpt>>,
    /// Where its ground is painted.
    pub ground_paint: Option<Arc<GroundPaint>>,
    /// The terrain, and everything solid that stands still.
    pub collision: CollisionWorld,
    /// The loose objects, in the map's order. The tag of each is its index in the map.
    pub bodies: BodySet,
    /// The trigger volumes of the jump pads.
    pub pads: Vec<Collider>,
    /// How players move.
    pub move_params: MoveParams,
    /// Where each of the map's objects stands, in the map's order.
    pub placements: Vec<Placement>,
    /// The lights of the props that stand still, and then the map's own.
    pub lamps: Vec<Lamp>,
    /// For a guest, the host's files, which have the models and textures to draw it with.
    pub host_files: Option<Files>,
    /// The lights of the loose props, each from its prop's foot.
    carried_lamps: Vec<Lamp>,
    templates: Vec<Template>,
    team_places: TeamPlaces,
    pub(crate) floors: Floors,
}

impl World {
    /// The world of the map called `name`. Where `like` has the same ground, it is not computed again.
    ///
    /// The data need not be valid, as long as it is in range: an object of an unknown kind has no parts.
    pub fn new(data: &Data, name: &str, like: Option<&Self>) -> Option<Self> {
        let map = data.maps.get(name)?.clone();
        let sculpt = data.sculpts.get(name).cloned();
        let terrain = ground::terrain(&map, sculpt.as_deref(), like);
        let props = &data.props.props;
        let known = like.map_or(&[][..], |like| &like.templates);
        let templates: Vec<_> =
            props.iter().map(|it| Template::new(it, &data.models, known)).collect();
        let kinds: BTreeMap<&str, usize> =
            props.iter().map(|prop| prop.name.as_str()).zip(0..).collect();

        let place = |object: &Object| {
            let (kind, scale) =
                (kinds.get(object.prop.as_str()).copied(), DVec3::from(object.scale));
            let foot = placement::foot(&terrain, object.at_m, object.above_m, object.y_m);
            Placement::new(kind, foot, object.yaw_deg, scale.as_vec3()).tilted(object.tilt_deg)
        };
        let placements: Vec<Placement> = map.objects.iter().map(place).collect();
        let known = || (0..).zip(&placements).filter_map(|(tag, at)| Some((tag, at, at.model?)));
        let mut colliders = walls(&map, &terrain).to_vec();
        colliders.reserve_exact(known().map(|(_, _, kind)| templates[kind].solid.len()).sum());
        let (mut meshes, mut lamps) = (Vec::new(), Vec::new());
        let (mut carried_lamps, mut pads) = (Vec::new(), Vec::new());
        for (tag, placement, kind) in known() {
            if props[kind].mass_kg.is_some() {
                let own = Placement { scale: placement.scale, ..Placement::ORIGIN };
                carried_lamps
                    .extend(props[kind].all_lights().map(|light| Lamp::new(light, &own, tag)));
                continue;
            }
            if props[kind].launch_m_per_s.is_some() {
                pads.push(pads::volume(&templates[kind], placement, tag));
            }
            colliders.extend(
                templates[kind].solid.iter().map(|part| Collider::of(&placement.place(part), tag)),
            );
            meshes.extend(templates[kind].mesh(placement, tag));
            lamps.extend(props[kind].all_lights().map(|light| Lamp::new(light, placement, tag)));
        }
        let mut tags = map.objects.len() as u32..;
        let blocks = map.blocks.iter().zip(&mut tags).filter(|(block, _)| !block.trim);
        colliders.extend(blocks.map(|(block, tag)| Collider::of(&block.solid(), tag)));
        lamps.extend(
            map.lights
                .iter()
                .zip(tags)
                .map(|(light, tag)| Lamp::new(light, &Placement::ORIGIN, tag)),
        );

        let tuning = data.tuning_of(name);
        let move_params = move_params(&tuning);
        let mut world = Self {
            tuning,
            ground_paint: data.ground_paints.get(name).cloned(),
            looks: data.looks.clone(),
            props: data.props.clone(),
            floors: Floors::new(map.size_m as f32, &move_params),
            collision: CollisionWorld::with_meshes(terrain, colliders, meshes),
            map,
            sculpt,
            move_params,
            placements,
            lamps,
            host_files: None,
            bodies: BodySet::default(),
            pads,
            carried_lamps,
            templates,
            team_places: TeamPlaces::default(),
        };
        world.bodies = world.loose_bodies(like);
        Some(world)
    }

    /// The ground.
    pub fn terrain(&self) -> &Arc<Terrain> {
        self.collision.terrain()
    }

    /// Every part that is drawn of the object at `index`, trim included, at its place on the map.
    pub fn parts(&self, index: usize) -> impl Iterator<Item = Solid> {
        self.parts_in(index, Pose::of(&self.placements[index]))
    }

    /// The same when its foot is in `pose`.
    pub fn parts_in(&self, index: usize, pose: Pose) -> impl Iterator<Item = Solid> {
        self.placed(index, pose, |template| &template.shown)
    }

    /// Its solid parts then, whether or not a model is drawn in their place.
    pub fn solid_parts_in(&self, index: usize, pose: Pose) -> impl Iterator<Item = Solid> {
        self.placed(index, pose, |template| &template.solid)
    }

    fn placed(
        &self,
        index: usize,
        pose: Pose,
        pick: fn(&Template) -> &Vec<Solid>,
    ) -> impl Iterator<Item = Solid> {
        let (placement, tint) =
            (pose.applied_to(&self.placements[index]), self.map.objects[index].tint);
        let parts = placement.model.into_iter().flat_map(move |kind| pick(&self.templates[kind]));
        parts
            .map(move |part| placement.place(part))
            .map(move |solid| tint.map_or(solid, |tint| solid.tinted(tint)))
    }

    /// The model of the object at `index`, if it has one.
    pub fn model(&self, index: usize) -> Option<ModelInstance> {
        self.model_in(index, Pose::of(&self.placements[index]))
    }

    /// The same when its foot is in `pose`.
    pub fn model_in(&self, index: usize, pose: Pose) -> Option<ModelInstance> {
        let placement = &pose.applied_to(&self.placements[index]);
        let model = self.templates[placement.model?].model.as_ref()?.placed(placement);
        Some(ModelInstance { tint: self.map.objects[index].tint.unwrap_or(Color::WHITE), ..model })
    }

    /// The model of each kind of prop that has one, about its foot.
    pub fn prop_models(&self) -> impl Iterator<Item = &ModelInstance> {
        self.templates.iter().filter_map(|template| template.model.as_ref())
    }

    /// Whether the solid thing with this tag is sure to hide what is behind it.
    pub(crate) fn is_opaque(&self, tag: u32) -> bool {
        let kind = self.placements.get(tag as usize).and_then(|placement| placement.model);
        kind.is_none_or(|kind| self.templates[kind].is_opaque)
    }

    /// The object, block or light whose tag this is. They are numbered in that order.
    pub fn owner(&self, tag: u32) -> Option<ObjectRef> {
        let Map { objects, blocks, lights, .. } = &*self.map;
        let mut index = tag as usize;
        for (list, count) in [
            (Map::OBJECTS, objects.len()),
            (Map::BLOCKS, blocks.len()),
            (Map::LIGHTS, lights.len()),
        ] {
            match index.checked_sub(count) {
                Some(rest) => index = rest,
                None => return Some(ObjectRef { list, index }),
            }
        }
        None
    }

    /// The four walls.
    pub fn walls(&self) -> impl Iterator<Item = &Collider> {
        self.collision.colliders().iter().take_while(|solid| solid.tag == WALL)
    }

    /// Where a spawn puts a player's feet.
    pub fn spawn_point(&self, spawn: &Spawn) -> Vec3 {
        placement::foot(self.terrain(), spawn.at_m, spawn.above_m, spawn.y_m)
    }

    /// Where a player who enters there stands: that place, or above it if it is covered.
    pub fn entry_point(&self, spawn: &Spawn) -> Vec3 {
        self.collision.unburied(self.move_params.capsule, self.spawn_point(spawn))
    }

    /// The number of ticks nearest to a time.
    pub fn ticks(&self, time_s: f64) -> u32 {
        self.tuning.ticks(time_s)
    }
}

impl Tuning {
    fn ticks(&self, time_s: f64) -> u32 {
        (time_s * f64::from(self.tick_rate_hz)).round() as u32
    }
}

fn move_params(tuning: &Tuning) -> MoveParams {
    let movement = &tuning.movement;
    MoveParams {
        capsule: Capsule {
            half_height_m: movement.half_height_m as f32,
            radius_m: movement.radius_m as f32,
        },
        tick_s: 1.0 / tuning.tick_rate_hz as f32,
        speed_m_per_s: movement.speed_m_per_s as f32,
        jump_m_per_s: movement.jump_m_per_s as f32,
        gravity_m_per_s2: movement.gravity_m_per_s2 as f32,
        grace_ticks: tuning.ticks(movement.jump_grace_s) as u8,
        max_slope_rad: movement.max_slope_deg.to_radians() as f32,
        step_m: movement.step_m as f32,
    }
}

fn walls(map: &Map, terrain: &Terrain) -> [Collider; 4] {
    let (side_m, thickness_m) = (map.size_m as f32, map.walls.thickness_m as f32);
    let last = map.terrain.grid_points as usize - 1;
    let rim = (0..=last).flat_map(|along| [(along, 0), (along, last), (0, along), (last, along)]);
    let rim_m = rim.map(|(x, z)| terrain.vertex(x, z).y).fold(f32::MIN, f32::max);
    let (bottom_m, top_m) =
        (terrain.bounds().min.y.min(0.0).floor() - 1.0, rim_m + map.walls.height_m as f32);
    [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|outward| {
        let along = Vec3::new(outward.z, 0.0, outward.x).abs();
        Collider {
            primitive: Primitive::Box,
            center: (outward * (side_m + thickness_m) / 2.0).with_y(bottom_m.midpoint(top_m)),
            rotation: Quat::IDENTITY,
            size_m: (along * (side_m + 2.0 * thickness_m) + outward.abs() * thickness_m)
                .with_y(top_m - bottom_m),
            tag: WALL,
        }
    })
}
