//! Values that a game keeps for its player from launch to launch, such as the ghost of a best lap.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Project, UserFolders, run::named, save_atomically, state_hash, storage};

/// A file is this, its format's number as a byte, and the value in deflated CBOR.
const SIGNATURE: &[u8] = b"Nightjar save\n";
const FORMAT: u8 = 1;
/// A value that takes more than this in CBOR lasts only as long as the program.
const MAX_BYTES: usize = 4_000_000;
const COMPRESSION_LEVEL: u8 = 6;

/// One game's saved values in one project, each under a name. The default keeps them in memory only.
///
/// A value is stored by its fields' names, so give a field that you add `#[serde(default)]`.
#[derive(Default)]
pub struct Saves {
    place: Option<Place>,
    /// The values that no file holds, in CBOR.
    unwritten: Mutex<BTreeMap<String, Vec<u8>>>,
}

struct Place {
    folder: PathBuf,
    project: String,
    game: &'static str,
}

impl Saves {
    /// Those of `game` in `project`.
    pub fn open(folders: &UserFolders, project: &Project, game: &'static str) -> Self {
        let place = folders.data.as_ref().map(|data| Place {
            folder: data.join("saves"),
            project: project.id().to_string(),
            game,
        });
        Self { place, ..Self::default() }
    }

    /// The value called `name`, if there is one and it is a `T`. This reads a file, so keep the result.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let unwritten = self.unwritten().get(name).cloned();
        let encoded = unwritten.or_else(|| {
            let file = storage::read_start(&self.path(name)?, 2 * MAX_BYTES).ok()?;
            let body = file.strip_prefix(SIGNATURE)?.strip_prefix(&[FORMAT])?;
            decompress_to_vec_zlib_with_limit(body, MAX_BYTES).ok()
        })?;
        named::decode(&encoded, "value").ok()
    }

    /// Saves `value` as `name`. If it cannot be written, that is logged and it is kept in memory.
    pub fn put(&self, name: &str, value: &impl Serialize) {
        let encoded = named::encode(value);
        let written = self.path(name).map(|path| {
            write(&path, &encoded).inspect_err(|cause| {
                tracing::warn!("{name} is not saved to {}: {cause}", path.display());
            })
        });
        match written {
            Some(Ok(())) => self.unwritten().remove(name),
            Some(Err(_)) | None => self.unwritten().insert(name.to_owned(), encoded),
        };
    }

    /// Names and identities may be any text, so the file is called by their hash.
    fn path(&self, name: &str) -> Option<PathBuf> {
        let Place { folder, project, game } = self.place.as_ref()?;
        Some(folder.join(format!("{game}-{:016x}.save", state_hash(&(project, name)))))
    }

    fn unwritten(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.unwritten.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn write(path: &std::path::Path, encoded: &[u8]) -> Result<(), String> {
    let start = storage::read_start(path, SIGNATURE.len() + 1).unwrap_or_default();
    if matches!(start.strip_prefix(SIGNATURE), Some(&[format]) if format > FORMAT) {
        return Err("a newer release wrote that file, so it is left as it is".into());
    }
    if encoded.len() > MAX_BYTES {
        return Err(format!("it takes more than {} MB", MAX_BYTES / 1_000_000));
    }
    let file = [SIGNATURE, &[FORMAT], &compress_to_vec_zlib(encoded, COMPRESSION_LEVEL)].concat();
    save_atomically(path, &file).map_err(|error| error.to_string())
}
