//! `nightjar bench bodies`: what loose props add to a tick and to a seek.
//!
//! The scene is The Clearing, with three bots and with kegs and crates all over it. They are first left
//! to come to rest, so that nearly all sleep away from their places and are in the state.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use clap::Args;
use glam::{Quat, Vec2, Vec3};
use nightjar_core::{DataFile, Files, Rng, Session, Version, load};
use nightjar_editor::cli::{CommandLine, Report};
use nightjar_paintball_rules::{
    Aids, Data, Paintball, Setup, State, World,
    data::{Map, Object, Tuning},
};
use nightjar_physics::{BodyId, Pose};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use serde::Serialize;
use serde_json::json;

use super::quantile_ms;

const MAP: &str = "clearing";
const BODIES: usize = 1000;
const AWAKE: usize = 50;
const SPACING_M: f64 = 2.0;
/// Where the heap falls, and how far round that is left clear.
const HEAP: (Vec2, f32) = (Vec2::new(1.0, 13.0), 7.0);
const KICK_M_PER_S: f32 = 2.5;
const SETTLING_TICKS: u32 = 1200;
/// The heap falls again this often, which is as often as a record keeps a state anyway.
const TICKS_BETWEEN_HEAPS: u32 = 60;
const SEEKS: u32 = 300;

#[derive(Args)]
pub(super) struct Bodies {
    /// Ticks to time in each scene
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(60..=3600))]
    ticks: u32,
}

#[derive(Serialize)]
struct Ticks {
    mean_awake: f64,
    median_ms: f64,
    p99_ms: f64,
}

impl Bodies {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let (bare, full) = (scene(&program.built_in, 0)?, scene(&program.built_in, BODIES)?);
        let [bare_world, world] = [&bare, &full].map(|data| World::new(data, MAP, None));
        let (bare_world, world) = bare_world.zip(world).context("there is no such map")?;
        let (rested, mut rng) = (rested(&world), Rng::seed_from_u64(1));

        let none = self.time(&bare_world, self::rested(&bare_world), |_, _| {});
        let mut frozen = rested.clone();
        frozen.aids.frozen_bots = true;
        let asleep = self.time(&world, frozen, |_, _| {});
        let scattered = self.time(&world, rested.clone(), |state, _| kick(state, &world, &mut rng));
        let heap = self.time(&world, rested.clone(), |state, tick| {
            if tick.is_multiple_of(TICKS_BETWEEN_HEAPS) {
                heap(state, &world);
            }
        });
        let (seeks, record_mb) = self.seek(full, &rested, &mut rng)?;
        let (median_ms, worst_ms) = (quantile_ms(&seeks, 0.5), quantile_ms(&seeks, 1.0));

        let rows = [
            ("no loose props", &none),
            ("all asleep, bots still", &asleep),
            ("rolling, scattered", &scattered),
            ("falling in one heap", &heap),
        ];
        let mut text = format!("A tick among {BODIES} loose props, with its copy of the state\n");
        for (name, Ticks { mean_awake, median_ms, p99_ms }) in rows {
            text += &format!(
                "{name:<23} {mean_awake:>5.1} awake: median {median_ms:.3} ms, 99% within {p99_ms:.3} ms\n"
            );
        }
        let seconds = self.ticks / world.tuning.tick_rate_hz;
        text += &format!(
            "seek: median {median_ms:.2} ms, worst {worst_ms:.2} ms; record: {seconds} s in {record_mb:.1} MB"
        );
        let seek = json!({ "median_ms": median_ms, "worst_ms": worst_ms, "record_mb": record_mb });
        Ok(Report::new(
            text,
            json!({ "none": none, "asleep": asleep, "scattered": scattered, "heap": heap, "seek": seek }),
        ))
    }

    /// `disturb` is called before each tick, and is not timed.
    fn time(
        &self,
        world: &World,
        mut state: State,
        mut disturb: impl FnMut(&mut State, u32),
    ) -> Ticks {
        let (mut times, mut awake, mut previous) = (Vec::new(), 0, state.clone());
        for tick in 0..self.ticks {
            disturb(&mut state, tick);
            awake += state.loose.awake().len();
            let began = Instant::now();
            previous.clone_from(&state);
            state.step(world, &[], &mut Vec::new());
            times.push(began.elapsed());
        }
        let mean_awake = awake as f64 / f64::from(self.ticks);
        Ticks { mean_awake, median_ms: quantile_ms(&times, 0.5), p99_ms: quantile_ms(&times, 0.99) }
    }

    /// The times of seeks through a run in which the heap falls again and again, and its record's size.
    fn seek(
        &self,
        data: Version<Data>,
        start: &State,
        rng: &mut Rng,
    ) -> anyhow::Result<(Vec<Duration>, f64)> {
        let mut session =
            Session::<Paintball>::new(data, MAP, 1).context("there is no such map")?;
        session.amend(|state, _| state.clone_from(start));
        for tick in 0..self.ticks {
            if tick.is_multiple_of(TICKS_BETWEEN_HEAPS) {
                session.amend(heap);
            }
            session.step(&[], &mut Vec::new());
        }
        let seek = |_| {
            let (tick, began) = (rng.random_range(session.recorded()), Instant::now());
            session.seek(tick);
            began.elapsed()
        };
        let times = (0..SEEKS).map(seek).collect();
        Ok((times, session.recorded_bytes() as f64 / 1e6))
    }
}

/// The Clearing with `count` loose props in place of its own, and with a match that does not end.
fn scene(files: &Files, count: usize) -> anyhow::Result<Version<Data>> {
    let data = load::<Data>(files)?;
    let world = World::new(&data, MAP, None).context("there is no such map")?;
    let mut map = Map::clone(&world.map);
    map.objects.retain(|it| data.props.get(&it.prop).is_some_and(|prop| prop.mass_kg.is_none()));
    let side = (map.size_m / SPACING_M) as u32 - 1;
    let place = |nth: u32| {
        [nth % side, nth / side].map(|it| (f64::from(it) - f64::from(side - 1) / 2.0) * SPACING_M)
    };
    let is_free = |at_m: &[f64; 2]| {
        let foot = world.terrain().point_above(*at_m, 0.0);
        Vec2::new(foot.x, foot.z).distance(HEAP.0) > HEAP.1
            && world.collision.covering(world.move_params.capsule, foot).is_none()
    };
    let places: Vec<_> = (0..side * side).map(place).filter(is_free).take(count).collect();
    ensure!(places.len() == count, "the map has room for only {} loose props", places.len());
    map.objects.extend(
        places
            .into_iter()
            .zip(["keg", "loose_crate"].into_iter().cycle())
            .map(|(at_m, prop)| Object::new(prop, at_m)),
    );

    let (mut parsed, mut tuning, mut files) =
        (data.parsed().clone(), Arc::unwrap_or_clone(data.tuning.clone()), files.clone());
    tuning.r#match.length_s = 3600.0;
    parsed.put(MAP, map);
    parsed.put("", tuning);
    for path in [Map::path(MAP), Tuning::PATH.into()] {
        let bytes = parsed.encode(&path, None).context("the scene cannot be written")?;
        files.insert(path, bytes);
    }
    Ok(load(&files)?)
}

/// A match whose bots have waited for everything to lie still.
fn rested(world: &World) -> State {
    let mut state = State::new(world, 1, Setup::default());
    state.aids.frozen_bots = true;
    (0..SETTLING_TICKS).for_each(|_| state.step(world, &[], &mut Vec::new()));
    state.aids = Aids::default();
    state
}

/// Sets sleeping props rolling until enough are awake.
fn kick(state: &mut State, world: &World, rng: &mut Rng) {
    while state.loose.awake().len() < AWAKE
        && let Some(body) = world.bodies.bodies().choose(rng)
    {
        let way = Quat::from_rotation_y(rng.random_range(0.0..std::f32::consts::TAU)) * Vec3::X;
        state.loose.set_velocity(
            &world.bodies,
            body.id,
            way * KICK_M_PER_S,
            Vec3::Y.cross(way) * 2.0 * KICK_M_PER_S,
        );
    }
}

/// Puts the same 50 props in rough layers over the clear place.
fn heap(state: &mut State, world: &World) {
    let ids: Vec<BodyId> = world.bodies.bodies().iter().take(AWAKE).map(|body| body.id).collect();
    let ground = world.terrain().point_above([HEAP.0.x.into(), HEAP.0.y.into()], 0.6);
    for (nth, id) in (0_u8..).zip(ids) {
        let cell =
            Vec3::new(f32::from(nth % 3) - 1.0, f32::from(nth / 9), f32::from(nth / 3 % 3) - 1.0);
        let rotation = Quat::from_rotation_y(f32::from(nth)) * Quat::from_rotation_x(0.2);
        state.loose.place(&world.bodies, id, Pose { position: ground + cell * 1.2, rotation });
    }
}
