//! The address of a value inside a data file.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One move down a data file's tree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Step {
    /// Into a table's key.
    Key(String),
    /// Into a list's item, counted from 0.
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The way from a file's top to one of its values. Build one with [`field!`](crate::field).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FieldPath(pub Vec<Step>);

/// Builds a [`FieldPath`] from keys and indices: `field!["towers", 2, "damage"]`.
#[macro_export]
macro_rules! field {
    ($($step:expr),* $(,)?) => { $crate::FieldPath(vec![$($crate::Step::from($step)),*]) };
}

impl FieldPath {
    /// This path, one step longer.
    pub fn join(&self, step: impl Into<Step>) -> Self {
        Self(self.0.iter().cloned().chain([step.into()]).collect())
    }

    /// Whether this path is `outer` or leads through it.
    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// The item that this path enters, if it starts at the top-level list called `list`.
    pub fn index_in(&self, list: &str) -> Option<usize> {
        match self.0.as_slice() {
            [Step::Key(key), Step::Index(index), ..] if key == list => Some(*index),
            _ => None,
        }
    }

    /// The value at this path.
    pub fn get<'a>(&self, tree: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(tree, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }

    /// The place of the value at this path. A key that its table lacks is added, as null, and so is
    /// a table that is absent.
    pub fn place<'a>(&self, tree: &'a mut Value) -> Option<&'a mut Value> {
        self.0.iter().try_fold(tree, |value, step| match step {
            Step::Key(key) => (value.is_object() || value.is_null()).then(|| &mut value[key]),
            Step::Index(index) => value.get_mut(index),
        })
    }

    /// Puts `value` at this path, which may be just past a list's end. `None` if there is no such place.
    pub(crate) fn set(&self, tree: &mut Value, value: Value) -> Option<()> {
        if let [list @ .., Step::Index(index)] = &self.0[..]
            && let Some(Value::Array(items)) = Self(list.to_vec()).place(tree)
            && *index == items.len()
        {
            items.push(Value::Null);
        }
        *self.place(tree)? = value;
        Some(())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => write!(f, "{key}"),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

/// `value` as the tree that a [`FieldPath`] leads through.
pub fn tree(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("a data file's type is plain data")
}
