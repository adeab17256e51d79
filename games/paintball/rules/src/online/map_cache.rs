//! The server's paintball data, and the worlds that its rooms share.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use nightjar_core::{Files, Loader, Problem, Rules, Version};
use nightjar_net::protocol::Fault;

use crate::{Data, Paintball, World};

/// After one reload. `nightjar check` lists them all.
const MOST_ERRORS_LOGGED: usize = 5;

/// One version of one map, with the files that a client needs to build it.
pub(super) struct BuiltMap {
    pub(super) version: Version<Data>,
    pub(super) world: Arc<World>,
    pub(super) files: Files,
    pub(super) revision: u16,
}

/// The last data that was not blocked, as the rooms see it.
#[derive(Clone, Default)]
pub(super) struct LoadedData {
    pub(super) version: Option<Version<Data>>,
    revision: u16,
    /// For each map, the files that it is played from, or else the error that stops it.
    files: BTreeMap<String, Result<Files, String>>,
    /// What is wrong with the files now.
    errors: Vec<String>,
    /// The maps that have been played. One that is broken for now keeps its last version.
    built_maps: BTreeMap<String, Arc<BuiltMap>>,
}

impl LoadedData {
    fn of(loader: &Loader<Data>) -> Self {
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
    pub(super) fn refusal(&self, map: &str) -> Fault {
        match (self.files.get(map), self.errors.first().filter(|_| self.version.is_none())) {
            (Some(Err(error)), _) => Fault(format!("That map is not valid: {error}")),
            (_, Some(error)) => Fault(format!("The server's data is not valid: {error}")),
            (_, None) => Fault::new("The server has no such map."),
        }
    }
}

/// A reload holds `loader` while it reads and builds, and `loaded` only to swap the result in.
#[derive(Clone)]
pub(super) struct MapCache {
    loader: Arc<Mutex<Loader<Data>>>,
    loaded: Arc<Mutex<LoadedData>>,
}

impl MapCache {
    pub(super) fn new(files: &Files) -> Self {
        let loader = Arc::new(Mutex::new(Loader::new(&Files::default())));
        let cache = Self { loader, loaded: Arc::default() };
        cache.reload(files);
        cache
    }

    pub(super) fn loaded(&self) -> MutexGuard<'_, LoadedData> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The newest version of a map, if the data has that map.
    pub(super) fn built_map(&self, map: &str) -> Option<Arc<BuiltMap>> {
        let mut loaded = self.loaded();
        if !loaded.built_maps.contains_key(map) {
            let built_map = loaded.built_map(map, None)?;
            loaded.built_maps.insert(map.to_owned(), built_map);
        }
        loaded.built_maps.get(map).cloned()
    }

    /// The first map after `map` in the menu's order that is in the rotation and can be played.
    pub(super) fn map_after(&self, map: &str) -> Option<(String, Arc<BuiltMap>)> {
        let version = self.loaded().version.clone()?;
        let mut names: Vec<_> = Paintball::maps(&version).into_iter().map(|it| it.name).collect();
        let next = names.iter().position(|name| name == map).map_or(0, |place| place + 1);
        names.rotate_left(next);
        names.retain(|name| name != map && version.maps.get(name).is_some_and(|it| it.in_rotation));
        names.into_iter().find_map(|name| self.built_map(&name).map(|built| (name, built)))
    }

    /// Takes a new version of the project, and returns the paths that changed in valid data.
    pub(super) fn reload(&self, files: &Files) -> Vec<String> {
        let mut loader = self.loader.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = loader.update(files).map(|reload| reload.changed).unwrap_or_default();
        let mut new = LoadedData::of(&loader);
        let played = self.loaded().built_maps.clone();
        let rebuilt =
            |(map, old): (&String, _)| Some((map.clone(), new.built_map(map, Some(old))?));
        new.built_maps = played.iter().filter_map(rebuilt).collect();
        *self.loaded() = new;
        changed
    }

    pub(super) fn log_errors(&self) {
        for error in self.loaded().errors.iter().take(MOST_ERRORS_LOGGED) {
            tracing::error!("{error}");
        }
    }
}
