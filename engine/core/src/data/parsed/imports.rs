//! The [imported](ImportedFile) files among a game's.

use std::{any::TypeId, sync::LazyLock};

use super::{Parsed, ParsedFile};
use crate::{FileKind, ImportNotes, ImportedFile, Named, data::imported::MAX_IMPORTED_MIB, names};

/// Counts what imported files take, since a small file can describe a great deal.
#[derive(Default)]
pub(super) struct ImportBudget {
    taken_bytes: usize,
}

impl ImportBudget {
    /// Whether one more file of `kind` may be read.
    pub(super) fn admit(&self, kind: &FileKind) -> Result<(), &'static str> {
        static REFUSAL: LazyLock<String> = LazyLock::new(|| {
            format!(
                "the models before this one have filled the limit of {MAX_IMPORTED_MIB} MiB of geometry: remove or simplify some"
            )
        });
        let is_full = kind.is_imported() && self.taken_bytes > MAX_IMPORTED_MIB << 20;
        if is_full { Err(&REFUSAL) } else { Ok(()) }
    }

    pub(super) fn take(&mut self, kind: &FileKind, file: &ParsedFile) {
        let content = file.content.as_ref().filter(|_| kind.is_imported());
        self.taken_bytes += content.map_or(0, |content| kind.codec.weight(content, None));
    }
}

impl Parsed {
    /// Every valid imported file of type `T`, by its path from the game's folder: `models/well.glb`.
    pub fn imported<T: ImportedFile>(&self) -> Named<T> {
        let valid = self.of_type::<T>().filter(|(path, _)| !self.withheld.contains(*path));
        let named = |(path, file): (&str, &ParsedFile)| {
            Some((in_game_folder(path).to_owned(), file.content.clone()?.downcast().ok()?))
        };
        valid.filter_map(named).collect()
    }

    /// Those paths for all such files, valid or not, each with what was noted as it was read.
    pub fn import_notes<T: ImportedFile>(&self) -> impl Iterator<Item = (&str, &ImportNotes)> {
        self.of_type::<T>()
            .filter_map(|(path, file)| Some((in_game_folder(path), &**file.notes.as_ref()?)))
    }

    /// Whether one of its imported files names the file at `path`, in any case.
    pub fn is_linked(&self, path: &str) -> bool {
        self.paths().flat_map(|own| self.links(own)).any(|link| names::is_same_name(link, path))
    }

    /// The paths of the files that the one at `path` names.
    pub(crate) fn links(&self, path: &str) -> &[String] {
        self.entries
            .get(path)
            .and_then(|file| file.notes.as_ref())
            .map_or(&[], |notes| &notes.links)
    }

    /// Whether the two have noted the same of each file, given that they have the same files.
    pub(crate) fn has_same_notes(&self, other: &Self) -> bool {
        self.entries.values().zip(other.entries.values()).all(|(a, b)| a.notes == b.notes)
    }

    fn of_type<T: ImportedFile>(&self) -> impl Iterator<Item = (&str, &ParsedFile)> {
        let files = self.entries.iter().map(|(path, file)| (&**path, file));
        files.filter(|(_, file)| self.kinds[file.kind].of == TypeId::of::<T>())
    }
}

fn in_game_folder(path: &str) -> &str {
    path.splitn(3, '/').last().unwrap_or(path)
}
