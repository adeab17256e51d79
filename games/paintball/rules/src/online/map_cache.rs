//! The server's paintball data, and the worlds that its rooms share.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use nightjar_core::{Files, GameData, Problem, Rules, Session, Version, log_reload};
use nightjar_net::{
    Ticker,
    protocol::{Fault, MAX_SEATS, MapChoice, Offer, RoomOptions, Seats},
    server::{Loader, Room, RoomKind},
};

use super::{
    Settings,
    room::{Arena, Plan},
};
use crate::{Data, Event, Paintball, World, data::Level};

const SKILLS: [(&str, Level); 3] =
    [("easy", Level::Easy), ("normal", Level::Normal), ("hard", Level::Hard)];

/// After one reload. `nightjar check` lists them all.
const MOST_ERRORS_LOGGED: usize = 5;

/// Is shown each tick of each room.
pub(super) type Watcher = Arc<dyn Fn(&Session<Paintball>, &[Event]) + Send + Sync>;

/// One version of one map, with the files that a client needs to build it.
pub(super) struct BuiltMap {
    pub(super) version: Version<Data>,
    pub(super) world: Arc<World>,
    pub(super) files: Files,
    pub(super) revision: u16,
}

/// The last data that was not blocked, as the rooms see it.
#[derive(Clone, Default)]
struct LoadedData {
    version: Option<Version<Data>>,
    revision: u16,
    /// For each map, the files that it is played from, or else the error that stops it.
    files: BTreeMap<String, Result<Files, String>>,
    /// What is wrong with the files now.
    errors: Vec<String>,
    /// The maps that have been played. One that is broken for now keeps its last version.
    built_maps: BTreeMap<String, Arc<BuiltMap>>,
}

impl LoadedData {
    fn of(loader: &nightjar_core::Loader<Data>) -> Self {
        let version = loader.version().cloned();
        let files_of = |map: String| {
            let files = match loader.validator().version_for(&map) {
                Some(_) => Ok(loader.files_for(&map)),
                None => {
                    Err(loader.errors_for(&map).first().map(Problem::to_string).unwrap_or_default())
                }
            };
            (map, files)
        };
        let maps = version.iter().flat_map(|data| Paintball::maps(data));
        let problems = loader.problems();
        Self {
            files: maps.map(|map| files_of(map.name)).collect(),
            version,
            revision: loader.validator().revision() as u16,
            errors: problems.iter().filter(|it| it.is_error()).map(Problem::to_string).collect(),
            built_maps: BTreeMap::new(),
        }
    }

    /// The version of `map`. It is `old` again if none of its files has changed, or one is broken.
    fn built_map(&self, map: &str, old: Option<&Arc<BuiltMap>>) -> Option<Arc<BuiltMap>> {
        match self.files.get(map)? {
            Ok(files) if old.is_none_or(|old| old.files != *files) => {
                let version = self.version.clone()?;
                let world = Arc::new(World::new(&version, map, old.map(|old| &*old.world))?);
                Some(Arc::new(BuiltMap {
                    version,
                    world,
                    files: files.clone(),
                    revision: self.revision,
                }))
            }
            Ok(_) | Err(_) => old.cloned(),
        }
    }

    /// Why there is no version of `map`.
    fn refusal(&self, map: &str) -> Fault {
        match (self.files.get(map), self.errors.first().filter(|_| self.version.is_none())) {
            (Some(Err(error)), _) => Fault(format!("That map is not valid: {error}")),
            (_, Some(error)) => Fault(format!("The server's data is not valid: {error}")),
            (_, None) => Fault::new("The server has no such map."),
        }
    }
}

/// A reload holds the loader while it reads and builds, and the shelves only to swap the result in.
#[derive(Clone)]
pub(super) struct MapCache(Arc<(Mutex<nightjar_core::Loader<Data>>, Mutex<LoadedData>)>);

impl MapCache {
    fn shelves(&self) -> MutexGuard<'_, LoadedData> {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The newest version of a map, if the data has that map.
    pub(super) fn built_map(&self, map: &str) -> Option<Arc<BuiltMap>> {
        let mut shelves = self.shelves();
        if !shelves.built_maps.contains_key(map) {
            let built_map = shelves.built_map(map, None)?;
            shelves.built_maps.insert(map.to_owned(), built_map);
        }
        shelves.built_maps.get(map).cloned()
    }

    /// The first map after `map` in the menu's order that is in the rotation and can be played.
    pub(super) fn map_after(&self, map: &str) -> Option<(String, Arc<BuiltMap>)> {
        let version = self.shelves().version.clone()?;
        let mut names: Vec<_> = Paintball::maps(&version).into_iter().map(|it| it.name).collect();
        let next = names.iter().position(|name| name == map).map_or(0, |place| place + 1);
        names.rotate_left(next);
        names.retain(|name| name != map && version.maps.get(name).is_some_and(|it| it.in_rotation));
        names.into_iter().find_map(|name| self.built_map(&name).map(|built| (name, built)))
    }

    /// Takes a new version of the project, and returns the paths that changed in valid data.
    fn reload(&self, files: &Files) -> Vec<String> {
        let mut loader = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = loader.update(files).map(|reload| reload.changed).unwrap_or_default();
        let mut new = LoadedData::of(&loader);
        let played = self.shelves().built_maps.clone();
        let rebuilt =
            |(map, old): (&String, _)| Some((map.clone(), new.built_map(map, Some(old))?));
        new.built_maps = played.iter().filter_map(rebuilt).collect();
        *self.shelves() = new;
        changed
    }

    fn log_errors(&self) {
        for error in self.shelves().errors.iter().take(MOST_ERRORS_LOGGED) {
            tracing::error!("{error}");
        }
    }
}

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
        let loader = nightjar_core::Loader::new(&Files::default());
        let map_cache = MapCache(Arc::new((loader.into(), Mutex::default())));
        map_cache.reload(files);
        Self { map_cache, next_seed: seed, logs: false, watcher: None }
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
        let shelves = self.map_cache.shelves();
        let maps = shelves.version.as_ref().map(|data| Paintball::maps(data)).unwrap_or_default();
        let rules = shelves.version.as_ref().map(|data| data.tuning.r#match);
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
        let built_map = built_map.ok_or_else(|| self.map_cache.shelves().refusal(&options.map))?;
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
