//! The server's paintball data, and the worlds that its rooms share.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use nightjar_core::{DataFile, Files, GameData, Rules, Version, log_reload};
use nightjar_net::{
    Ticker,
    protocol::{Fault, MapChoice, Offer, RoomOptions},
    server::{Loader, Room, RoomKind},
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

impl Edition {
    /// The edition of `map` in `data`. It is `old` again if none of its files has changed.
    fn of(data: &Shelved, map: &str, old: Option<&Arc<Self>>) -> Option<Arc<Self>> {
        let mut files = data.files.clone();
        for path in data.files.paths() {
            if Map::name(path).or_else(|| Sculpt::name(path)).is_some_and(|name| name != map) {
                files.remove(path);
            }
        }
        if let Some(old) = old.filter(|old| old.files == files) {
            return Some(old.clone());
        }
        let world = World::new(data.version.as_ref()?, map, old.map(|old| &old.world))?;
        Some(Arc::new(Self { world, files, revision: data.revision }))
    }
}

/// The last valid data, as the rooms see it.
#[derive(Clone, Default)]
struct Shelved {
    version: Option<Version<Data>>,
    files: Files,
    revision: u16,
    /// What is wrong with the files now.
    error: Option<String>,
    /// The maps that have been played.
    editions: BTreeMap<String, Arc<Edition>>,
}

/// A reload holds the source while it reads and builds, and the shelves only to swap the result in.
#[derive(Clone)]
pub(super) struct Library(Arc<(Mutex<Source<Data>>, Mutex<Shelved>)>);

impl Library {
    fn shelves(&self) -> MutexGuard<'_, Shelved> {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The newest edition of a map, if the data has that map.
    pub(super) fn edition(&self, map: &str) -> Option<Arc<Edition>> {
        let mut shelves = self.shelves();
        if !shelves.editions.contains_key(map) {
            shelves.version.as_ref()?.maps.get(map)?;
            let edition = Edition::of(&shelves, map, None)?;
            shelves.editions.insert(map.to_owned(), edition);
        }
        shelves.editions.get(map).cloned()
    }

    /// Takes a new version of the project, and returns the paths that changed in valid data.
    fn reload(&self, files: &Files) -> Vec<String> {
        let mut source = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = source.update(files).unwrap_or_default();
        let mut new = Shelved {
            version: source.version().cloned(),
            files: source.files().clone(),
            revision: source.revision(),
            error: source.error(),
            editions: BTreeMap::new(),
        };
        let played = self.shelves().editions.clone();
        let rebuilt =
            |(map, old): (&String, _)| Some((map.clone(), Edition::of(&new, map, Some(old))?));
        new.editions = played.iter().filter_map(rebuilt).collect();
        *self.shelves() = new;
        changed
    }

    fn log_error(&self) {
        if let Some(error) = &self.shelves().error {
            tracing::error!("{error}");
        }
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
        let library = Library(Arc::new((Source::new(&Files::default()).into(), Mutex::default())));
        library.reload(files);
        Self { library, next_seed: seed, logs: false, watcher: None }
    }

    /// These rooms, logging each reload and the problems that hold one back.
    pub fn logged(self) -> Self {
        self.library.log_error();
        Self { logs: true, ..self }
    }
}

impl RoomKind for Arenas {
    fn game(&self) -> &str {
        Data::NAME
    }

    fn offer(&self) -> Offer {
        let shelves = self.library.shelves();
        let maps = shelves.version.as_ref().map(|data| Paintball::maps(data)).unwrap_or_default();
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
            let shelves = self.library.shelves();
            match shelves.error.as_ref().filter(|_| shelves.version.is_none()) {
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

    fn loader(&self) -> Option<Loader> {
        let (library, logs) = (self.library.clone(), self.logs);
        Some(Arc::new(move |files| {
            let changed = library.reload(files);
            if logs {
                log_reload(&changed);
                library.log_error();
            }
        }))
    }
}
