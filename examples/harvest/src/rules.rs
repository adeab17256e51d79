//! How the game goes, as pure functions.

use std::sync::Arc;

use nightjar_core::glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use nightjar_core::{MapInfo, Rules, Seat, libm::sinf};
use nightjar_physics::{
    Bodies, Body, BodySet, Collider, CollisionWorld, MeshCollider, MoveInput, MoveParams, Terrain,
};
use nightjar_scene::{ModelInstance, Placement, Ray};
use serde::{Deserialize, Serialize};

use crate::data::{Data, Map, Models, Prop, Spot, Tuning};

const TICK_RATE: u32 = 60;
pub(crate) const TICK_S: f32 = 1.0 / TICK_RATE as f32;

/// The rules.
pub struct Harvest;

/// One map, with what follows from the data alone.
pub struct World {
    pub(crate) tuning: Arc<Tuning>,
    pub(crate) models: Arc<Models>,
    pub(crate) map: Arc<Map>,
    pub(crate) props: Vec<Placement>,
    /// The props that are glTF models, each with its index.
    pub(crate) placed_files: Vec<(usize, ModelInstance)>,
    pub(crate) collision: CollisionWorld,
    pub(crate) pumpkins: BodySet,
}

/// All that changes in play.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) body: Body,
    /// Apples are known by where they hung, so that editing their list mixes none up.
    pub(crate) picked: Vec<Spot>,
    #[serde(default)]
    pub(crate) pumpkins: Bodies,
    #[serde(default)]
    pub(crate) penned: u32,
    #[serde(default)]
    pub(crate) lift_ticks: u32,
    pub(crate) left_s: f64,
    pub(crate) is_over: bool,
    ticks: u32,
}

/// Something to show and sound.
pub enum Event {
    /// An apple was picked here.
    Picked(Vec3),
    /// A pumpkin rolled into a pen here.
    Penned(Vec3),
    /// A pumpkin hit something.
    Bumped {
        /// How hard.
        speed_m_per_s: f32,
    },
}

impl World {
    /// The index and the place of each apple that has not been picked.
    pub(crate) fn apples(&self, state: &State) -> impl Iterator<Item = (usize, Vec3)> {
        let left = self.map.apples.iter().enumerate().filter(|(_, it)| !state.picked.contains(it));
        let ground = self.collision.terrain();
        left.map(|(index, apple)| (index, ground.point_above(apple.at_m, apple.above_m)))
    }
}

/// Rolling hills, which sink into a shallow sea at the edge.
fn height_m(map: &Map, at: Vec2) -> f32 {
    let hills = sinf(at.x * 0.21 + 1.0) * sinf(at.y * 0.17) + 0.4 * sinf((at.x + at.y) * 0.33);
    let inland_m = map.size_m as f32 * 0.46 - at.length() + hills;
    let land = (inland_m / 7.0).clamp(0.0, 1.0);
    land * land * (3.0 - 2.0 * land) * (1.2 + (hills + 1.4) / 2.8 * map.hills_m as f32) - 0.4
}

impl Rules for Harvest {
    type Data = Data;
    type World = World;
    type State = State;
    type Input = MoveInput;
    type Event = Event;

    fn maps(data: &Data) -> Vec<MapInfo> {
        data.maps.iter().map(|(name, map)| MapInfo::new(name, &map.title, "")).collect()
    }

    fn build(data: &Data, map: &str) -> Option<World> {
        let (map, models) = (data.maps.get(map)?.clone(), data.models.clone());
        let terrain = Terrain::from_fn(map.size_m as f32, 97, |at| height_m(&map, at));
        let place = |prop: &Prop| {
            let model = models.props.iter().position(|model| model.name == prop.model);
            let foot = terrain.point_above(prop.at_m, prop.above_m);
            Placement::new(model, foot, prop.yaw_deg, Vec3::splat(prop.scale as f32))
        };
        let (props, mut colliders) = (Vec::from_iter(map.props.iter().map(place)), Vec::new());
        let (mut placed_files, mut meshes) = (Vec::new(), Vec::new());
        for (index, prop) in props.iter().enumerate() {
            let model = &models.props[prop.model?];
            if let Some(file) = data.files.get(&model.name) {
                meshes.push(MeshCollider { shape: file.shape.clone()?, placement: *prop, tag: 0 });
                placed_files.push((index, file.placed(prop)));
            }
            let parts = model.parts.iter().filter(|part| !part.trim);
            colliders.extend(parts.map(|part| Collider::of(&prop.place(&part.solid()), 0)));
        }
        let pumpkins = crate::physics::pumpkins(&map, &models, &data.tuning, &terrain)?;
        let collision = CollisionWorld::with_meshes(Arc::new(terrain), colliders, meshes);
        Some(World {
            tuning: data.tuning.clone(),
            models,
            map,
            props,
            placed_files,
            collision,
            pumpkins,
        })
    }

    fn tick_rate(_: &World) -> u32 {
        TICK_RATE
    }

    fn start(world: &World, seed: u64) -> State {
        let start = &world.map.starts[(seed % world.map.starts.len() as u64) as usize];
        let feet = world.collision.terrain().point_above(start.at_m, start.above_m);
        let body = Body::at(world.collision.unburied(MoveParams::default().capsule, feet));
        State { body, left_s: world.tuning.time_s, ..State::default() }
    }

    fn step(
        state: &mut State,
        world: &World,
        inputs: &[(Seat, MoveInput)],
        events: &mut Vec<Event>,
    ) {
        let is_pressed = |input: &MoveInput| !state.is_over && (input.forward != 0 || input.jump);
        let (tuning, input) = (&world.tuning, inputs.iter().map(|it| it.1).find(is_pressed));
        let params = MoveParams {
            tick_s: TICK_S,
            speed_m_per_s: tuning.speed_m_per_s as f32,
            jump_m_per_s: tuning.jump_m_per_s as f32,
            gravity_m_per_s2: tuning.gravity_m_per_s2 as f32,
            ..MoveParams::default()
        };
        let (from, lifts) = (state.body.feet, state.run_lifts(world));
        state.body.step_among(input.unwrap_or_default(), &params, &world.collision, &lifts);
        state.roll_pumpkins(world, &params, from, &lifts, events);
        if state.is_over {
            return;
        }
        let chest = params.capsule.center(state.body.feet);
        let near = world.apples(state).find(|(_, at)| at.distance(chest) <= tuning.reach_m as f32);
        if let Some((index, at)) = near {
            state.picked.push(world.map.apples[index]);
            events.push(Event::Picked(at));
        }
        state.ticks += 1;
        state.left_s = (tuning.time_s - f64::from(state.ticks) / f64::from(TICK_RATE)).max(0.0);
        state.is_over = state.left_s == 0.0 || world.apples(state).next().is_none();
    }

    fn extra_work(state: &State) -> usize {
        state.pumpkins.extra_work()
    }

    /// Each step lifts the player clear of what touches them. A model may also close round them.
    fn adapt(state: &mut State, old: &World, new: &World) {
        let (capsule, feet) = (MoveParams::default().capsule, state.body.feet);
        state.body.feet = new.collision.unburied_since(&old.collision, capsule, feet);
        state.pumpkins.adapt((&old.pumpkins, &old.collision), (&new.pumpkins, &new.collision));
    }

    /// Runs at the nearest apple, goes round what is tall, and jumps at the rest.
    fn bot(state: &State, world: &World) -> MoveInput {
        let ways = world.apples(state).map(|(_, at)| at - state.body.feet);
        let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let is_clear = |toward: Vec2, height_m: f32| {
            let from = state.body.feet + Vec3::Y * height_m;
            let ahead = toward.clamp_length_max(1.6).extend(0.0).xzy();
            world.collision.cast(Ray::between(from, from + ahead)).is_none()
        };
        let turns = [0.0, 0.6, 1.2, 1.8].map(|rad| Vec2::from_angle(rad).rotate(way.xz()));
        let toward = turns.into_iter().find(|toward| is_clear(*toward, 1.6)).unwrap_or(way.xz());
        let is_high = way.y > 1.5 && way.xz().length() < 2.5;
        MoveInput { jump: is_high || !is_clear(toward, 0.5), ..MoveInput::toward(toward) }
    }

    fn mark(event: &Event) -> Option<String> {
        match event {
            Event::Picked(_) => Some("Apple".into()),
            Event::Penned(_) => Some("Pumpkin".into()),
            Event::Bumped { .. } => None,
        }
    }

    fn is_over(state: &State) -> bool {
        state.is_over
    }

    fn score(state: &State) -> Option<i64> {
        let gathered = state.picked.len() as i64 + i64::from(state.penned);
        state.is_over.then(|| 100 * gathered + (10.0 * state.left_s) as i64)
    }

    fn position(state: &State) -> Option<DVec3> {
        Some(state.body.feet.as_dvec3())
    }

    fn measures(state: &State, world: &World) -> Vec<(&'static str, f64)> {
        vec![("picked", state.picked.len() as f64), ("missed", world.apples(state).count() as f64)]
    }
}
