//! `nightjar sim lander`.

use std::str::FromStr;

use clap::Args;
use nightjar_core::{Progress, Rules, Seat, Session, run::Recording};
use nightjar_editor::cli::{Report, Sim, Start, UsageError};
use serde::Serialize;

use super::table;
use crate::{
    Lander,
    data::{Autopilot, practised},
    rules::{Keys, Outcome, State, World, balance, pilots::Pilot},
};

/// Over four hours of flight, and a second or so of work.
const MAX_TICKS: u64 = 1_000_000;

/// Fly one try at Head Lander, or print how often each pilot docks on each stage
#[derive(Args)]
pub struct LanderSim {
    /// A stage's file name, or its number in the set that --map names
    #[arg(long, value_name = "STAGE")]
    stage: Option<String>,
    /// Fly with these keys, each held for so many ticks: "right*10 up+left*60 none*30"
    #[arg(long, value_name = "SCRIPT")]
    keys: Option<Script>,
    /// Let the autopilot fly one try
    #[arg(long, conflicts_with = "keys")]
    autopilot: bool,
    /// Let one of the rules' pilots fly one try, such as clumsy, average or expert
    #[arg(long, value_name = "NAME", conflicts_with_all = ["keys", "autopilot"])]
    pilot: Option<String>,
}

impl LanderSim {
    /// The name of the pilot who is asked to fly one try, if one is.
    fn pilot(&self, start: &Start<Lander>) -> Result<Option<&str>, UsageError> {
        let names = Pilot::names(&start.data.tuning);
        match &self.pilot {
            Some(name) if !names.contains(name) => Err(UsageError(format!(
                "there is no pilot {name:?}: the rules have {}",
                names.join(", ")
            ))),
            name => Ok(name.as_deref().or(self.autopilot.then_some(Autopilot::NAME))),
        }
    }
    /// The name of the one stage that is asked for, if one is.
    fn stage(&self, start: &Start<Lander>) -> Result<Option<String>, UsageError> {
        let (data, set) = (&start.data, start.world().order);
        let is_stage = |name: &&String| data.has_stage(name);
        let stage = match &self.stage {
            Some(wanted) => {
                let by_number =
                    wanted.parse::<usize>().ok().and_then(|it| set.get(it.checked_sub(1)?));
                let unknown = || {
                    let (last, names) = (set.len(), data.stage_order().join(", "));
                    UsageError(format!(
                        "there is no stage {wanted:?}: give its place in this set, 1 to {last}, or a stage's name: {names}"
                    ))
                };
                Some(Some(wanted).filter(is_stage).or(by_number).ok_or_else(unknown)?)
            }
            None => {
                let name = practised(&start.map, |name| data.has_stage(name)).unwrap_or(&start.map);
                return Ok(data.has_stage(name).then(|| name.to_owned()));
            }
        };
        Ok(stage.cloned())
    }
}

impl Sim for LanderSim {
    type Rules = Lander;

    fn own_map(&self) -> Option<&str> {
        self.stage.as_deref()
    }

    fn run(self, start: Start<Lander>) -> anyhow::Result<Report> {
        let (data, stage) = (&start.data, self.stage(&start)?);
        let stage = stage.as_ref();
        start.require(stage.unwrap_or(&start.map))?;
        let world = Lander::build(data, stage.unwrap_or(&start.map)).expect("it was just found");
        if let Some(script) = &self.keys {
            return Ok(flight_report(&script.fly(&world, start.seed)));
        }
        if let Some(pilot) = self.pilot(&start)? {
            let flight = balance::flight(&world, pilot, start.seed, &Progress::default());
            return Ok(flight_report(&flight.expect("the pilot was just found")));
        }
        let stages = match stage {
            Some(stage) => vec![stage.clone()],
            None if start.asked.map.is_some() => start.world().order,
            None => {
                data.tuning.sets.iter().try_for_each(|set| start.require(&set.name))?;
                data.stage_order()
            }
        };
        let rows = balance::table(data, &stages, start.seed, &start.progress);
        Ok(table::report(&rows.expect("nothing cancels it")))
    }

    fn record(&self, start: &Start<Lander>) -> anyhow::Result<Recording<Lander>> {
        let pilot = self.pilot(start)?;
        if self.keys.is_none() && pilot.is_none() {
            return Err(UsageError(
                "--record takes one flight: add --keys SCRIPT, --pilot NAME or --autopilot".into(),
            )
            .into());
        }
        let (map, seed) = (self.stage(start)?.unwrap_or(start.map.clone()), start.seed);
        start.require(&map)?;
        let mut session =
            Session::<Lander>::new(start.data.clone(), &map, seed).expect("it was just found");
        session.amend(|state, world| *state = State::launched(world, seed));
        let world = session.world();
        let flown = pilot.and_then(|name| balance::flight(world, name, seed, &Progress::default()));
        let flown = flown.or_else(|| Some(self.keys.as_ref()?.fly(world, seed)));
        let ticks = flown.map_or(0, |(_, ticks)| ticks);
        let mut pilot = pilot.and_then(|name| Pilot::named(name, &world.tuning, seed));
        let mut script = self.keys.iter().flat_map(Script::keys);
        for _ in 0..ticks {
            let piloted = pilot.as_mut().map(|pilot| pilot.keys(session.state(), session.world()));
            let keys = piloted.or_else(|| script.next()).unwrap_or_default();
            session.step(&[(Seat(0), keys.into())], &mut Vec::new());
        }
        Ok(session.recording())
    }
}

/// Keys, each with the ticks that it is held for.
#[derive(Clone)]
struct Script(Vec<(Keys, u64)>);

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let held = |word: &str| {
            let (names, ticks) = word.split_once('*').unwrap_or((word, "1"));
            let ticks = ticks
                .parse()
                .map_err(|_| format!("{word:?} needs a count of ticks, as in up*60"))?;
            let mut keys = Keys::default();
            for name in names.split('+') {
                match name.to_lowercase().as_str() {
                    "up" => keys.up = true,
                    "left" => keys.left = true,
                    "right" => keys.right = true,
                    "none" => {}
                    _ => return Err(format!("{name:?} is not a key: use up, left, right or none")),
                }
            }
            Ok((keys, ticks))
        };
        let script: Vec<(Keys, u64)> =
            text.split_whitespace().map(held).collect::<Result<_, _>>()?;
        if script.iter().fold(0, |sum, (_, ticks)| ticks.saturating_add(sum)) > MAX_TICKS {
            return Err(format!("a script lasts at most {MAX_TICKS} ticks"));
        }
        Ok(Self(script))
    }
}

impl Script {
    fn keys(&self) -> impl Iterator<Item = Keys> {
        self.0.iter().flat_map(|&(keys, ticks)| (0..ticks).map(move |_| keys))
    }

    fn fly(&self, world: &World, seed: u64) -> (State, u32) {
        let mut keys = self.keys();
        balance::fly(world, seed, |_| keys.next())
    }
}

#[derive(Serialize)]
struct Flight {
    outcome: &'static str,
    ticks: u32,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    angle: f64,
    spin: f64,
    fuel: u32,
    score: i64,
    /// What a crash was.
    cause: Option<String>,
}

fn flight_report((state, ticks): &(State, u32)) -> Report {
    let (outcome, cause) = match state.outcome() {
        None => ("flying", None),
        Some(Outcome::Docked(_)) => ("docked", None),
        Some(Outcome::Crashed(crash)) => ("crashed", Some(crash.to_string())),
    };
    let (head, ticks) = (state.head, *ticks);
    let ([x, y], [vx, vy]) = (head.position.into(), head.velocity.into());
    let (angle, spin, fuel) = (head.angle, head.spin, head.fuel);
    let ending = state.outcome().map_or(outcome.into(), Outcome::to_string);
    let text = format!(
        "Tick {ticks}: {ending}\n\
         x {x:.6}  y {y:.6}  vx {vx:.6}  vy {vy:.6}  angle {angle:.6}  spin {spin:.6}  fuel {fuel}\n\
         on stage {}",
        state.stage_name
    );
    Report::new(
        text,
        Flight { outcome, ticks, x, y, vx, vy, angle, spin, fuel, score: state.score, cause },
    )
}
