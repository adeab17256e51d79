//! Paintball as a kind of room: what a server offers, and how it opens one.

use std::{sync::Arc, time::Duration};

use nightjar_core::{Files, GameData, Rules, log_reload};
use nightjar_net::{
    Ticker,
    protocol::{Fault, MAX_SEATS, MapChoice, Offer, RoomOptions, Seats},
    server::{Loader, Room, RoomKind},
};

use super::{
    Settings,
    map_cache::MapCache,
    room::{Arena, Plan, Watcher},
};
use crate::{Data, Paintball, data::Level};

const SKILLS: [(&str, Level); 3] =
    [("easy", Level::Easy), ("normal", Level::Normal), ("hard", Level::Hard)];

/// Night Paintball's rooms, for a server.
pub struct Arenas {
    map_cache: MapCache,
    next_seed: u64,
    /// Whether a reload is logged. A program that hosts its own project has done so already.
    logs: bool,
    pub(super) watcher: Option<Watcher>,
}

impl Arenas {
    /// Rooms on a project's data. The first plays from `seed`, the next from the number after it.
    pub fn new(files: &Files, seed: u64) -> Self {
        Self { map_cache: MapCache::new(files), next_seed: seed, logs: false, watcher: None }
    }

    /// These rooms, logging each reload and the problems that hold one back.
    pub fn logged(self) -> Self {
        self.map_cache.log_errors();
        Self { logs: true, ..self }
    }
}

impl RoomKind for Arenas {
    fn game(&self) -> &str {
        Data::NAME
    }

    fn offer(&self) -> Offer {
        let loaded = self.map_cache.loaded();
        let maps = loaded.version.as_ref().map(|data| Paintball::maps(data)).unwrap_or_default();
        let rules = loaded.version.as_ref().map(|data| data.tuning.r#match);
        Offer {
            maps: maps
                .into_iter()
                .map(|map| MapChoice { name: map.name, title: map.title })
                .collect(),
            bots: SKILLS.map(|(name, _)| name.to_owned()).into(),
            seats: rules.map(|rules| Seats { usual: rules.places(rules.mode), most: MAX_SEATS }),
            settings: Settings {
                mode: Some(rules.map(|it| it.mode).unwrap_or_default()),
                rotates: false,
            }
            .listed(),
        }
    }

    fn open(
        &mut self,
        options: &RoomOptions,
        seats: u8,
        now: Duration,
    ) -> Result<Box<dyn Room>, Fault> {
        let built_map = self.map_cache.built_map(&options.map);
        let built_map = built_map.ok_or_else(|| self.map_cache.loaded().refusal(&options.map))?;
        let skill = SKILLS.iter().find(|(name, _)| Some(*name) == options.bots.as_deref());
        let settings = Settings::read(&options.settings)?;
        let (plan, seed) =
            (Plan { seats, bots: skill.map(|&(_, level)| level), settings }, self.next_seed);
        self.next_seed = seed.wrapping_add(1);
        let tick = Ticker::index(now, built_map.world.tuning.tick_rate_hz) as u32;
        let session = plan.begin(&options.map, &built_map, seed, tick);
        let (map_cache, watcher) = (self.map_cache.clone(), self.watcher.clone());
        Ok(Box::new(Arena::new(plan, map_cache, built_map, session, watcher)))
    }

    fn loader(&self) -> Option<Loader> {
        let (map_cache, logs) = (self.map_cache.clone(), self.logs);
        Some(Arc::new(move |files| {
            let changed = map_cache.reload(files);
            if logs {
                log_reload(&changed);
                map_cache.log_errors();
            }
        }))
    }
}
