//! The kinds of file that a game lists.

use std::{any::TypeId, fmt, marker::PhantomData, sync::Arc};

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    BinaryFile, DataFile,
    codec::{Binary, Codec, Imported},
    file::name_in,
    imported::ImportedFile,
    long_list::{Accessor, LongList},
};
use crate::{Problem, names, schema::Schema, toml::Format};

/// A [`DataFile`] type, as [`GameData::kinds`](crate::GameData::kinds) lists it.
#[derive(Clone)]
pub struct FileKind {
    pattern: &'static str,
    pub(super) of: TypeId,
    pub(super) codec: Arc<dyn Codec>,
    pub(super) is_standalone: bool,
    pub(super) is_optional: bool,
    /// Set for a [presentation file](crate::presentation): what finds its problems that ranges cannot.
    pub(super) presentation_check: Option<Check>,
    /// The pattern of the files that these belong to.
    pub(crate) owner: Option<&'static str>,
    pub(super) long_lists: Vec<Arc<dyn LongList>>,
    /// Those of imported files. Any other kind has its ending in its pattern.
    endings: &'static [&'static str],
}

/// The problems in the file at a path, from its values and their schema.
type Check = fn(&str, &Value, &Schema) -> Vec<Problem>;

impl FileKind {
    /// TOML files. `T`'s schema gives their keys, ranges and help: doc comments, and `schemars`'
    /// `range` and `length`.
    ///
    /// # Panics
    /// If `T` holds a map, a tuple, itself, or an enum with fields that is not tagged by `kind`.
    pub fn toml<T: DataFile + Serialize + DeserializeOwned + JsonSchema>() -> Self {
        Self::of::<T>(T::PATH, Arc::new(Format::<T>::default()))
    }

    /// Files that `T` reads and writes itself.
    ///
    /// # Panics
    /// If `T`'s path has an ending that a project does not read.
    pub fn binary<T: BinaryFile>() -> Self {
        assert!(names::is_game_file(T::PATH), "a project does not read {}", T::PATH);
        Self::of::<T>(T::PATH, Arc::new(Binary::<T>(PhantomData)))
    }

    /// The [standalone](Self::standalone) files with `T`'s endings in a folder and all those under it.
    /// `pattern` is that folder and a star, as in `"assets/orchard/models/*"`.
    ///
    /// # Panics
    /// If `pattern` does not end in `/*`.
    pub fn imported<T: ImportedFile>(pattern: &'static str) -> Self {
        assert!(pattern.ends_with("/*"), "{pattern} is not a folder and a star");
        let kind = Self::of::<T>(pattern, Arc::new(Imported::<T>(PhantomData)));
        Self { endings: T::ENDINGS, ..kind.standalone() }
    }

    /// The [presentation file](crate::presentation) at `path`.
    pub(crate) fn presentation<T: DataFile + Serialize + DeserializeOwned>(
        path: &'static str,
        format: Format<T>,
        check: Check,
    ) -> Self {
        Self {
            presentation_check: Some(check),
            ..Self::of::<T>(path, Arc::new(format)).standalone().optional()
        }
    }

    /// Whether it is the engine's `words.toml` or `sounds.toml`, which a game may lack and no rule reads.
    pub fn is_presentation(&self) -> bool {
        self.presentation_check.is_some()
    }

    /// Whether another program makes these files, so that the editor never changes them.
    pub fn is_imported(&self) -> bool {
        !self.endings.is_empty()
    }

    /// Whether a file can have `name` in place of the pattern's star.
    fn takes(&self, name: &str) -> bool {
        match self.is_imported() {
            true => self.endings.contains(&names::ending(name).as_str()),
            false => !name.contains('/'),
        }
    }

    fn of<T: 'static>(pattern: &'static str, codec: Arc<dyn Codec>) -> Self {
        Self {
            pattern,
            endings: &[],
            of: TypeId::of::<T>(),
            codec,
            is_standalone: false,
            is_optional: false,
            presentation_check: None,
            owner: None,
            long_lists: Vec::new(),
        }
    }

    /// Files that are each valid or not by themselves, as maps are. An error in one stops only the
    /// maps that [need](crate::GameData::map_files) it, and [`gather`](crate::GameData::gather)
    /// finds it among the [broken](crate::Parsed::broken).
    pub fn standalone(self) -> Self {
        Self { is_standalone: true, ..self }
    }

    /// A single file that a project may lack. [`Parsed::one`](crate::Parsed::one) then gives `None`.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Standalone files that each belong to the file of type `T` with the same name, which the game
    /// lists first. One that belongs to none is not read.
    pub fn beside<T: DataFile>(self) -> Self {
        Self { owner: Some(T::PATH), ..self.standalone() }
    }

    /// TOML files with a list of thousands of items, under the top-level `key`. A change to a few
    /// items then converts, checks and writes only those. Call it once for each such list.
    ///
    /// # Panics
    /// If `T` is not the type of these files.
    pub fn with_long_list<T: DataFile, I: Clone + PartialEq + 'static>(
        mut self,
        key: &'static str,
        get: fn(&T) -> &Vec<I>,
        get_mut: fn(&mut T) -> &mut Vec<I>,
    ) -> Self {
        assert!(self.of == TypeId::of::<T>(), "{} has another type", self.pattern);
        self.long_lists.push(Arc::new(Accessor { key, get, get_mut }));
        self
    }

    /// The path of the file of this kind called `name`.
    pub fn path(&self, name: &str) -> String {
        self.pattern.replace('*', name)
    }

    /// As [`name`](Self::name), whatever the case of the rest of `path`.
    pub(super) fn name_in_any_case<'a>(&self, path: &'a str) -> Option<&'a str> {
        let Some((before, after)) = self.pattern.split_once('*') else {
            return names::is_same_name(self.pattern, path).then_some("");
        };
        let (head, rest) = path.split_at_checked(before.len())?;
        let (name, tail) = rest.split_at_checked(rest.len().checked_sub(after.len())?)?;
        let fits = names::is_same_name(head, before) && names::is_same_name(tail, after);
        (fits && self.takes(name)).then_some(name)
    }

    /// The type's [`DataFile::PATH`].
    pub fn pattern(&self) -> &'static str {
        self.pattern
    }

    /// The name of the file at `path`, if it is of this kind.
    pub fn name<'a>(&self, path: &'a str) -> Option<&'a str> {
        match self.pattern.strip_suffix('*').filter(|_| self.is_imported()) {
            Some(folder) => path.strip_prefix(folder).filter(|name| self.takes(name)),
            None => name_in(self.pattern, path),
        }
    }

    /// The schema of its values, if it is TOML.
    pub fn schema(&self) -> Option<&Schema> {
        self.codec.schema()
    }
}

impl fmt::Debug for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pattern)
    }
}
