//! How data names a model or a texture.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fmt,
    sync::{Mutex, PoisonError},
};

use nightjar_core::names;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

const MAX_CHARS: usize = 255;

/// The path of a file from its game's folder, such as `textures/brick.png`.
///
/// Each text is kept once, for as long as the program runs, so that what holds one stays `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct AssetPath(&'static str);

impl AssetPath {
    /// The path as it is written.
    pub fn new(path: &str) -> Self {
        static KNOWN: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = known.get(path).copied().unwrap_or_else(|| path.to_owned().leak());
        known.insert(kept);
        Self(kept)
    }

    /// The text.
    pub fn as_str(self) -> &'static str {
        self.0
    }

    /// Its path in the project, for the game called `game`. `None` if it leads out of the project.
    pub fn in_project(self, game: &str) -> Option<String> {
        names::join(&format!("assets/{game}"), self.0)
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl<'de> Deserialize<'de> for AssetPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path = String::deserialize(deserializer)?;
        if path.chars().count() > MAX_CHARS {
            return Err(Error::custom(format!("a path has at most {MAX_CHARS} characters")));
        }
        Ok(Self::new(&path))
    }
}

impl JsonSchema for AssetPath {
    fn schema_name() -> Cow<'static, str> {
        "AssetPath".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "maxLength": MAX_CHARS })
    }
}
