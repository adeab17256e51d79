//! What a game's tools carry over when new code takes the editor's place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Named values, such as a camera, that one build of the editor leaves for the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ToolState(BTreeMap<String, String>);

impl ToolState {
    /// Keeps `value` under `name`.
    pub fn put(&mut self, name: &str, value: &impl Serialize) {
        self.0.insert(name.to_owned(), serde_json::to_string(value).unwrap_or_default());
    }

    /// The value under `name`, if it still has this type.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.0.get(name)?).ok()
    }
}
