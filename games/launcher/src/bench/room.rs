//! `nightjar bench room`: the server's work for one tick of one paintball room.
//!
//! The scene is the one that the Node peer runs: three waves of ground, 24 crates, and three players
//! who run, jump and fire five balls a second.

use std::{
    f64::consts::TAU,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context;
use clap::Args;
use nightjar_core::{DataFile, Files, load};
use nightjar_editor::cli::{CommandLine, Report};
use nightjar_net::{Conditions, Match, Ticker, protocol::RoomOptions};
use nightjar_paintball_rules::{
    Data,
    data::{Layer, Map, Object, Sculpt, Spawn},
    online::{Arenas, SimulatedMatch, patrol},
};
use serde_json::json;

const MAP: &str = "clearing";
const PLAYERS: u8 = 3;
const WARM_UP_TICKS: u64 = 1000;
const TICKS: u32 = 9000;
const CRATE_SIDE_M: f64 = 2.0;

#[derive(Args)]
pub(super) struct Room {}

impl Room {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let (files, rate) = scene(program.built_in.clone())?;
        let mut simulated =
            SimulatedMatch::unwatched(Arenas::new(&files, 1), 1, PLAYERS, Duration::ZERO);
        let options = RoomOptions { map: MAP.into(), ..RoomOptions::default() };
        for _ in 0..PLAYERS {
            simulated.seat(&options, Conditions::default(), patrol())?;
        }
        let first = Ticker::index(simulated.simulation.now(), rate) + WARM_UP_TICKS;
        simulated.run(Ticker::start_of(first, rate) - simulated.simulation.now());

        let (mut spent, mut balls, mut walked_m) = (Duration::ZERO, 0, 0.0);
        for tick in (first + 1..).take(TICKS as usize) {
            let elapsed = Ticker::start_of(tick, rate) - simulated.simulation.now();
            // Reads three inputs, runs the tick, and at every other one writes three snapshots.
            let began = Instant::now();
            simulated.simulation.advance(elapsed);
            spent += began.elapsed();

            simulated.run_clients();
            let picture =
                simulated.client(0).game().and_then(Match::picture).context("a client left")?;
            let [from, to] =
                [picture.previous, picture.current].map(|state| state.players[0].avatar);
            balls += picture.current.balls.len();
            if from.life == to.life {
                walked_m += f64::from((to.body.feet - from.body.feet).with_y(0.0).length());
            }
        }
        let ticks = f64::from(TICKS);
        let room_tick_us = spent.as_secs_f64() * 1e6 / ticks;
        let (balls, speed) = (balls as f64 / ticks, walked_m * f64::from(rate) / ticks);
        let bytes = simulated.report()?.down_bytes_per_s;
        Ok(Report::new(
            format!(
                "{room_tick_us:.1} µs a tick (mean of {TICKS}), {bytes} bytes a second to each client\n\
                 {balls:.0} balls in the air, players moving at {speed:.1} m/s"
            ),
            json!({
                "room_tick_us": room_tick_us,
                "down_bytes_per_s": bytes,
                "mean_balls": balls,
                "mean_speed_m_per_s": speed,
            }),
        ))
    }
}

/// The built-in project with its default map made into the peer's, and its tick rate.
fn scene(mut files: Files) -> anyhow::Result<(Files, u32)> {
    let data = load::<Data>(&files)?;
    let crate_prop = data.props.props.iter().find(|prop| prop.name == "crate");
    let scale =
        crate_prop.context("there is no crate")?.parts[0].size_m.map(|side| CRATE_SIDE_M / side);
    let spread = |index: u32, root_of: f64| (f64::from(index) * root_of.sqrt()).fract();
    let crate_at = |index| Object {
        scale,
        ..Object::new("crate", [spread(index, 2.0) * 60.0 - 30.0, spread(index, 3.0) * 45.0 - 30.0])
    };
    // 1.2 sin(0.15 x) cos(0.12 z) is the sum of the first two.
    let wave = |[per_x, per_z]: [f64; 2]| Layer {
        amplitude_m: 0.6,
        wavelength_m: TAU / per_x.hypot(per_z),
        heading_deg: (-per_x).atan2(-per_z).to_degrees(),
        phase_deg: 0.0,
    };

    let mut map = Arc::unwrap_or_clone(data.maps.get(MAP).context("the map is missing")?.clone());
    map.size_m = 87.0;
    map.terrain.grid_points = 129;
    map.terrain.layers = [[0.15, 0.12], [0.15, -0.12], [0.31, 0.27]].map(wave).into();
    map.objects = (1..=24).map(crate_at).collect();
    map.spawns = [-12.0, 0.0, 12.0].map(|x| Spawn::new([x, 20.0], 0.0)).into();

    let (mut parsed, path) = (data.parsed().clone(), Map::path(MAP));
    parsed.put(MAP, map);
    files.insert(&path, parsed.encode(&path, None).context("the map is missing")?);
    files.remove(&Sculpt::path(MAP));
    Ok((files, data.tuning_of(MAP).tick_rate_hz))
}
