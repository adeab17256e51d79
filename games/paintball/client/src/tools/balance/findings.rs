//! What the Balance tab shows of a survey, made ready on the thread that played it.

use std::sync::Arc;

use glam::Vec3;
use nightjar_paintball_rules::{
    World,
    survey::{Activity, HeatMap, Pace, SpawnReport, Spot, Survey},
};
use nightjar_render::{Tile, Tiles};

use super::scale;

/// What some games on one map add up to.
pub struct Findings {
    pub(super) games: u32,
    pub(super) played_s: f64,
    pub(super) pace: Pace,
    /// The share of ticks in which somebody was stuck.
    pub(super) stuck_percent: f64,
    pub(super) spawns: Vec<SpawnReport>,
    /// Where each of `spawns` is.
    pub(super) places: Vec<Vec3>,
    heat: [HeatTiles; Activity::ALL.len()],
}

pub(super) struct HeatTiles {
    pub(super) tiles: Tiles,
    /// As [`HeatMap::hottest`].
    pub(super) hottest: f32,
}

/// What one source of games has to show in this frame.
pub(super) struct Results {
    /// The newest that there are. They outlive an edit, so that the tab does not blink.
    pub(super) latest: Option<Arc<Findings>>,
    /// Whether `latest` is of the current values.
    pub(super) is_fresh: bool,
    /// Those of the files as they were last saved, if they have been edited since.
    pub(super) saved: Option<Arc<Findings>>,
    pub(super) status: Status,
}

/// How far the games have come, in words.
pub(super) enum Status {
    /// With the share that is done.
    Playing(String, f32),
    Done(String),
    Trouble(String),
}

impl Findings {
    pub(super) fn of(world: &World, survey: &Survey) -> Self {
        let heat = |activity| {
            let HeatMap { hottest, spots } = survey.heat_map(world, activity);
            let tile = |&Spot { patch, heat, .. }| Tile {
                center: patch.center,
                normal: patch.normal,
                size_m: patch.size_m,
                color: scale::color(heat),
            };
            HeatTiles { tiles: spots.iter().map(tile).collect(), hottest }
        };
        Self {
            games: survey.games(),
            played_s: survey.played_s,
            pace: survey.pace(),
            stuck_percent: 100.0 * survey.tally.stuck_ticks as f64 / survey.ticks.max(1) as f64,
            spawns: survey.spawns(),
            places: world.map.spawns.iter().map(|spawn| world.spawn_point(spawn)).collect(),
            heat: Activity::ALL.map(heat),
        }
    }

    pub(super) fn heat(&self, activity: Activity) -> &HeatTiles {
        &self.heat[activity as usize]
    }
}
