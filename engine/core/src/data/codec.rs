//! Reading and writing a file whose type is hidden.

use std::{any::Any, marker::PhantomData, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    BinaryFile, DataFile,
    imported::{Import, ImportedFile},
};
use crate::{
    Problem, Severity,
    schema::Schema,
    toml::{self, Excerpt, Format},
};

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

pub(super) struct Binary<T>(pub(super) PhantomData<fn() -> T>);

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

pub(super) struct Imported<T>(pub(super) PhantomData<fn() -> T>);

impl<T: ImportedFile> Codec for Imported<T> {
    fn decode(
        &self,
        file: &str,
        bytes: &[u8],
        import: &mut Import<'_>,
    ) -> Result<Content, Vec<Problem>> {
        let problem =
            |message: String| vec![Problem::error(file, crate::text::clean(&message, 600))];
        Ok(Arc::new(T::import(bytes, import).map_err(problem)?))
    }

    fn encode(&self, content: &Content, _: Option<&[u8]>) -> Vec<u8> {
        typed::<T>(content).encode()
    }

    fn same(&self, a: &Content, b: &Content) -> bool {
        typed::<T>(a) == typed::<T>(b)
    }

    fn weight(&self, content: &Content, _: Option<&Content>) -> usize {
        typed::<T>(content).weight()
    }
}
