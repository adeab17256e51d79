//! The address of a value in a project.

use nightjar_core::{DataFile, FieldPath, Step};
use serde::{Deserialize, Serialize};

/// A value in a file: an object, a single field or, with an empty `field`, the whole file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ValuePath {
    /// The file's path inside the project.
    pub file: String,
    /// The way to the value.
    pub field: FieldPath,
}

impl ValuePath {
    /// The value at `field` in the file of type `T` called `name`.
    pub fn of<T: DataFile>(name: &str, field: FieldPath) -> Self {
        Self { file: T::path(name), field }
    }

    /// A whole file.
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), field: FieldPath::default() }
    }

    /// The list that this is an item of, and its place there.
    pub fn in_list(&self) -> Option<(Self, usize)> {
        let (Step::Index(index), list) = self.field.0.split_last()? else { return None };
        Some((Self { file: self.file.clone(), field: FieldPath(list.to_vec()) }, *index))
    }

    /// The outermost list item that holds this value, or else the value itself.
    pub fn object(&self) -> Self {
        let index = self.field.0.iter().position(|step| matches!(step, Step::Index(_)));
        let steps = index.map_or(&self.field.0[..], |index| &self.field.0[..=index]);
        Self { file: self.file.clone(), field: FieldPath(steps.to_vec()) }
    }
}
