//! What is kept for the person, apart from any project: settings, scores, the editor's layout.

mod saves;
mod scores;
mod wins;

use std::{
    io,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use saves::Saves;
pub use scores::Scores;

use crate::{
    project::{FORMAT, newer_format, newer_than_ours},
    save_atomically, storage,
    toml::{Format, tree},
};

#[derive(Serialize, Deserialize, JsonSchema)]
struct Versioned<T> {
    /// The version of this file's format.
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
    #[serde(flatten)]
    value: T,
}

/// A value kept in a TOML file with a `format` number.
///
/// Trouble with the file never stops a game. One that cannot be read is left exactly as it is, and
/// the value then lives in memory only.
pub struct SettingsFile<T> {
    path: Option<PathBuf>,
    format: Format<Versioned<T>>,
    value: T,
    trouble: Option<String>,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned + JsonSchema> SettingsFile<T> {
    /// Reads the file called `name` in `folder`. If there is none, the value is the default.
    pub fn open(folder: Option<&Path>, name: &str) -> Self {
        Self::open_or(folder, name, T::default)
    }

    /// As [`open`](Self::open), but if there is no file the value is what `initial` gives.
    pub fn open_or(folder: Option<&Path>, name: &str, initial: impl FnOnce() -> T) -> Self {
        let path = folder.map(|folder| folder.join(name));
        let is_there = path.as_ref().is_some_and(|path| storage::file_size(path).is_ok());
        let value = if is_there { T::default() } else { initial() };
        let mut stored = Self { path, format: Format::default(), value, trouble: None };
        stored.update(|_| {});
        stored
    }

    /// The value.
    pub fn get(&self) -> &T {
        &self.value
    }

    /// Why the value is not being kept, if it is not.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Changes the value and saves it. The file is read first, so that another window's changes stay.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) {
        let Some(path) = self.path.clone() else { return change(&mut self.value) };
        let on_disk = self.read(&path);
        if let (Ok(Some((value, _))), None) = (&on_disk, &self.trouble) {
            self.value = value.clone();
        }
        let before = self.value.clone();
        change(&mut self.value);
        let trouble = match on_disk {
            Err(cause) => {
                let cause = cause.trim_end_matches('.');
                Some(format!("{cause}. The file is left as it is, and changes are not kept"))
            }
            Ok(_) if self.value == before => return,
            Ok(on_disk) => {
                let versioned = Versioned { format: FORMAT, value: self.value.clone() };
                let bytes =
                    self.format.write(&versioned, on_disk.as_ref().map(|(_, bytes)| &**bytes));
                let failure = save_atomically(&path, &bytes).err();
                failure.map(|error| format!("{} could not be written: {error}", path.display()))
            }
        };
        if let (Some(trouble), None) = (&trouble, &self.trouble) {
            tracing::warn!("{trouble}");
        }
        self.trouble = trouble;
    }

    /// Saves the top-level keys in which `value` differs, and brings `value` up to date with the
    /// others, which another window may have changed.
    pub fn store(&mut self, value: &mut T) {
        if *value == self.value {
            return;
        }
        let (before, after) = (tree(&self.value), tree(value));
        self.update(|stored| {
            let mut merged = tree(stored);
            for (key, new) in
                after.as_object().into_iter().flatten().filter(|(key, new)| before[key] != **new)
            {
                merged[key] = new.clone();
            }
            *stored = serde_json::from_value(merged).unwrap_or_else(|_| value.clone());
        });
        value.clone_from(&self.value);
    }

    fn read(&mut self, path: &Path) -> Result<Option<(T, Vec<u8>)>, String> {
        let name = path.display().to_string();
        let read = match storage::read_start(path, usize::MAX) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(format!("{name} cannot be read: {error}")),
            Ok(bytes) => match (newer_than_ours(&bytes), self.format.read_valid(&name, &bytes)) {
                (Some(format), _) => Err(format!("{name}: {}", newer_format(format))),
                (None, Err(problems)) => Err(problems[0].to_string()),
                (None, Ok(versioned)) => Ok(Some((versioned.value, bytes))),
            },
        };
        // Even if the file is fixed later, the value in memory was never read from it.
        read.inspect_err(|_| self.path = None)
    }
}

/// What this program is called, for a message that names one of its commands.
pub fn program_name() -> String {
    let called = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    called.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
