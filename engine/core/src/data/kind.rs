//! The types of a game's files, and how each is read and written.

use std::{
    any::{Any, TypeId},
    fmt,
    marker::PhantomData,
    sync::Arc,
};

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    imported::{Import, Imported, ImportedFile},
    long_list::{Accessor, LongList},
};
use crate::{
    Problem, Severity, names,
    schema::Schema,
    toml::{self, Excerpt, Format},
};

/// The contents of one of a game's files.
pub trait DataFile: Clone + PartialEq + Send + Sync + 'static {
    /// Its path in the project. A `*` stands for the name, where there can be many files:
    /// `"assets/defense/maps/*.toml"`. It ends in `.toml`, `.png` or a sound's ending: a project
    /// reads no other data. The disk may spell it in any case.
    const PATH: &'static str;

    /// The path of the file called `name`.
    fn path(name: &str) -> String {
        Self::PATH.replace('*', name)
    }

    /// The name of the file at `path`, if it is of this type. Empty for a type with one file.
    fn name(path: &str) -> Option<&str> {
        name_in(Self::PATH, path)
    }
}

/// A data file that is not TOML, such as an image of heights.
pub trait BinaryFile: DataFile {
    /// Reads it.
    ///
    /// # Errors
    /// What is wrong with the file, and what to do.
    fn decode(bytes: &[u8]) -> Result<Self, String>;

    /// What is doubtful about a file that decodes, if anything is.
    fn warning(_bytes: &[u8]) -> Option<String> {
        None
    }

    /// The bytes that [`decode`](Self::decode) reads back as this.
    fn encode(&self) -> Vec<u8>;

    /// The same with no compression, so that a small edit changes few bytes. A run file holds only those.
    fn encode_uncompressed(&self) -> Vec<u8> {
        self.encode()
    }

    /// The bytes of memory that it holds and does not share with the `earlier` version.
    fn weight(&self, earlier: Option<&Self>) -> usize;
}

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
    pub(super) owner: Option<&'static str>,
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

pub(super) fn name_in<'a>(pattern: &str, path: &'a str) -> Option<&'a str> {
    let Some((before, after)) = pattern.split_once('*') else {
        return (pattern == path).then_some("");
    };
    path.strip_prefix(before)?.strip_suffix(after).filter(|name| !name.contains('/'))
}

/// A file's contents with their type hidden.
pub(super) type Content = Arc<dyn Any + Send + Sync>;

/// What is done to a file of any type. A codec is only ever given contents of its own type.
pub(super) trait Codec: Send + Sync {
    fn decode(
        &self,
        file: &str,
        bytes: &[u8],
        import: &mut Import<'_>,
    ) -> Result<Content, Vec<Problem>>;
    fn encode(&self, content: &Content, previous: Option<&[u8]>) -> Vec<u8>;
    fn encode_uncompressed(&self, content: &Content) -> Vec<u8> {
        self.encode(content, None)
    }
    fn same(&self, a: &Content, b: &Content) -> bool;
    fn weight(&self, content: &Content, earlier: Option<&Content>) -> usize;

    fn encode_through(&self, _short: &Content, _excerpt: &Excerpt<'_>) -> Option<Vec<u8>> {
        None
    }

    /// What is doubtful about a file that decodes.
    fn warnings(&self, _file: &str, _bytes: &[u8]) -> Vec<Problem> {
        Vec::new()
    }

    fn schema(&self) -> Option<&Schema> {
        None
    }

    fn tree(&self, _content: &Content) -> Option<Value> {
        None
    }

    fn content(&self, _tree: &Value) -> Option<Content> {
        None
    }
}

pub(super) fn typed<T: 'static>(content: &Content) -> &T {
    content.downcast_ref().expect("a file's contents have the type of its kind")
}

impl<T: DataFile + Serialize + DeserializeOwned> Codec for Format<T> {
    fn decode(
        &self,
        file: &str,
        bytes: &[u8],
        _: &mut Import<'_>,
    ) -> Result<Content, Vec<Problem>> {
        Ok(Arc::new(self.read(file, bytes)?))
    }

    fn encode(&self, content: &Content, previous: Option<&[u8]>) -> Vec<u8> {
        self.write(typed(content), previous)
    }

    fn encode_through(&self, short: &Content, excerpt: &Excerpt<'_>) -> Option<Vec<u8>> {
        self.write_through(typed(short), excerpt)
    }

    fn same(&self, a: &Content, b: &Content) -> bool {
        typed::<T>(a) == typed::<T>(b)
    }

    fn weight(&self, content: &Content, _: Option<&Content>) -> usize {
        // Packed values leave out the headers of strings and lists, which about double them.
        let packed = postcard::experimental::serialized_size(typed::<T>(content));
        size_of::<T>() + 2 * packed.unwrap_or(toml::MAX_BYTES)
    }

    fn warnings(&self, file: &str, bytes: &[u8]) -> Vec<Problem> {
        let lowered = |error| Problem { severity: Severity::Warning, ..error };
        self.unknown_keys(file, bytes).into_iter().map(lowered).collect()
    }

    fn schema(&self) -> Option<&Schema> {
        Some(Format::schema(self))
    }

    fn tree(&self, content: &Content) -> Option<Value> {
        Some(toml::tree(typed::<T>(content)))
    }

    fn content(&self, tree: &Value) -> Option<Content> {
        Some(Arc::new(T::deserialize(tree).ok()?))
    }
}

struct Binary<T>(PhantomData<fn() -> T>);

impl<T: BinaryFile> Codec for Binary<T> {
    fn decode(
        &self,
        file: &str,
        bytes: &[u8],
        _: &mut Import<'_>,
    ) -> Result<Content, Vec<Problem>> {
        Ok(Arc::new(T::decode(bytes).map_err(|message| vec![Problem::error(file, message)])?))
    }

    fn warnings(&self, file: &str, bytes: &[u8]) -> Vec<Problem> {
        Vec::from_iter(T::warning(bytes).map(|message| Problem::warning(file, message)))
    }

    fn encode(&self, content: &Content, _: Option<&[u8]>) -> Vec<u8> {
        typed::<T>(content).encode()
    }

    fn encode_uncompressed(&self, content: &Content) -> Vec<u8> {
        typed::<T>(content).encode_uncompressed()
    }

    fn same(&self, a: &Content, b: &Content) -> bool {
        typed::<T>(a) == typed::<T>(b)
    }

    fn weight(&self, content: &Content, earlier: Option<&Content>) -> usize {
        typed::<T>(content).weight(earlier.map(typed))
    }
}
