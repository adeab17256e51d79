//! The server's paintball data, and the worlds that its rooms share.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use nightjar_core::{DataFile, Files, GameData, Rules, log_reload};
use nightjar_net::{
    Ticker,
    protocol::{Fault, MapChoice, Offer, RoomOptions},
    server::{Room, RoomKind},
    transfer::Source,
};

use super::room::Arena;
use crate::{
    Data, Event, Paintball, Setup, State, World,
    data::{Level, Map, Sculpt},
};

const SKILLS: [(&str, Level); 3] =
    [("easy", Level::Easy), ("normal", Level::Normal), ("hard", Level::Hard)];

/// Is shown each tick of each room.
pub(super) type Watcher = Arc<dyn Fn(&State, &World, &[Event]) + Send + Sync>;

/// One version of one map, with the files that a client needs to build it.
pub(super) struct Edition {
    pub(super) world: World,
    pub(super) files: Files,
    pub(super) revision: u16,
}

struct Shelves {
    source: Source<Data>,
    /// The maps that have been played, each with the revision at which it was last looked over.
    editions: BTreeMap<String, (u16, Arc<Edition>)>,
}

#[derive(Clone)]
pub(super) struct Library(Arc<Mutex<Shelves>>);

impl Library {
    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The newest edition of a map, if the data has that map.
    pub(super) fn edition(&self, map: &str) -> Option<Arc<Edition>> {
        let Shelves { source, editions } = &mut *self.shelves();
        let revision = source.revision();
        let old = editions.get(map);
        if let Some((_, edition)) = old.filter(|(seen, _)| *seen == revision) {
            return Some(edition.clone());
        }
        let data = source.version().filter(|data| data.maps.contains_key(map))?;
        let mut files = source.files().clone();
        for path in source.files().paths() {
            if Map::name(path).or_else(|| Sculpt::name(path)).is_some_and(|name| name != map) {
                files.remove(path);
            }
        }
        let edition = match old.map(|(_, edition)| edition) {
            Some(old) if old.files == files => old.clone(),
            old => {
                let world = World::new(data, map, old.map(|old| &old.world))?;
                Arc::new(Edition { world, files, revision })
            }
        };
        editions.insert(map.to_owned(), (revision, edition.clone()));
        Some(edition)
    }
}

/// Night Paintball's rooms, for a server.
pub struct Arenas {
    library: Library,
    next_seed: u64,
    /// Whether a reload is logged. A program that hosts its own project has done so already.
    logs: bool,
    pub(super) watcher: Option<Watcher>,
}

impl Arenas {
    /// Rooms on a project's data. The first plays from `seed`, the next from the number after it.
    pub fn new(files: &Files, seed: u64) -> Self {
        let shelves = Shelves { source: Source::new(files), editions: BTreeMap::new() };
        let library = Library(Arc::new(Mutex::new(shelves)));
        Self { library, next_seed: seed, logs: false, watcher: None }
    }

    /// These rooms, logging each reload and the problems that hold one back.
    pub fn logged(self) -> Self {
        self.log_error();
        Self { logs: true, ..self }
    }

    fn log_error(&self) {
        if let Some(error) = self.library.shelves().source.error() {
            tracing::error!("{error}");
        }
    }
}

impl RoomKind for Arenas {
    fn game(&self) -> &str {
        Data::NAME
    }

    fn offer(&self) -> Offer {
        let shelves = self.library.shelves();
        let maps = shelves.source.version().map(|data| Paintball::maps(data)).unwrap_or_default();
        Offer {
            maps: maps
                .into_iter()
                .map(|map| MapChoice { name: map.name, title: map.title })
                .collect(),
            bots: SKILLS.map(|(name, _)| name.to_owned()).into(),
        }
    }

    fn open(
        &mut self,
        options: &RoomOptions,
        seats: u8,
        now: Duration,
    ) -> Result<Box<dyn Room>, Fault> {
        let edition = self.library.edition(&options.map).ok_or_else(|| {
            let source = &self.library.shelves().source;
            match source.error().filter(|_| source.version().is_none()) {
                Some(error) => Fault(format!("The server's data is not valid: {error}")),
                None => Fault::new("The server has no such map."),
            }
        })?;
        let skill = SKILLS.iter().find(|(name, _)| Some(*name) == options.bots.as_deref());
        let skill = skill.map(|&(_, level)| level);
        let setup = Setup { places: Some(if skill.is_some() { seats } else { 0 }), skill };
        let mut state = State::new(&edition.world, self.next_seed, setup);
        self.next_seed = self.next_seed.wrapping_add(1);
        state.tick = Ticker::index(now, edition.world.tuning.tick_rate_hz) as u32;
        let (library, watcher) = (self.library.clone(), self.watcher.clone());
        Ok(Box::new(Arena::new(library, &options.map, edition, state, seats, watcher)))
    }

    fn reload(&mut self, files: &Files) {
        let changed = self.library.shelves().source.update(files);
        if self.logs {
            log_reload(&changed.unwrap_or_default());
            self.log_error();
        }
    }
}
