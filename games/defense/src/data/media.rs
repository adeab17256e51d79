//! How data names a sprite or a sound.

use std::borrow::Cow;

use nightjar_core::names;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

macro_rules! media_name {
    ($(#[$about:meta])* $name:ident in $folder:literal, $ending:literal or $endings:expr) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "String", into = "String")]
        pub struct $name {
            written: String,
            path: String,
        }

        impl $name {
            /// The path of its file in the project.
            pub fn path(&self) -> &str {
                &self.path
            }
        }

        impl From<String> for $name {
            fn from(written: String) -> Self {
                let stem = stem(&written, $folder, &$endings);
                Self { path: format!("assets/defense/{}/{stem}.{}", $folder, $ending), written }
            }
        }

        impl From<$name> for String {
            fn from(name: $name) -> Self {
                name.written
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "minLength": 1, "maxLength": 200, "names": $folder })
            }
        }
    };
}

media_name! {
    /// A PNG in `assets/defense/sprites`, or a sheet there, by its name.
    SpriteName in "sprites", "png" or ["png", "json", "ase", "aseprite"]
}

media_name! {
    /// A file in `assets/defense/sounds` by its name, in whichever format it is.
    SoundName in "sounds", "wav" or names::SOUND_ENDINGS
}

/// A name without the folder and the ending that people write with it.
fn stem(written: &str, folder: &str, endings: &[&str]) -> String {
    let mut parts: Vec<_> = written.trim().split(['/', '\\']).collect();
    if let Some(place) = parts.iter().position(|part| names::is_same_name(part, folder))
        && place + 1 < parts.len()
    {
        parts.drain(..=place);
    }
    let name = parts.join("/");
    match name.rsplit_once('.') {
        Some((stem, _)) if endings.contains(&names::ending(&name).as_str()) => stem.to_owned(),
        _ => name,
    }
}
