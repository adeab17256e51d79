//! Changes to a game that no player's input makes.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// A designer's short cut, such as "start at wave 10", as the record of a run holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct TestControl(Arc<Value>);

impl TestControl {
    pub(crate) fn new(control: &impl Serialize) -> Self {
        Self(Arc::new(crate::toml::tree(control)))
    }

    pub(crate) fn to_json(&self) -> String {
        self.0.to_string()
    }

    pub(crate) fn from_json(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json).map(Self)
    }

    /// What was given to [`Session::control`](crate::Session::control), if it was a `T`.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&*self.0).ok()
    }
}
