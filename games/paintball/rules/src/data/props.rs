//! `props.toml`: the kinds of thing that can be placed.

use nightjar_core::{Color, DataFile};
use nightjar_scene::Part;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The kinds of thing that can be placed on a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Props {
    /// The kinds, in the order of the palette.
    #[schemars(length(max = 256))]
    pub props: Vec<Prop>,
}

impl DataFile for Props {
    const PATH: &'static str = "assets/paintball/props.toml";
}

impl Props {
    /// The kind called `name`.
    pub fn get(&self, name: &str) -> Option<&Prop> {
        self.props.iter().find(|prop| prop.name == name)
    }
}

/// A kind of thing to place. Its origin is its foot, and it faces -Z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prop {
    /// What maps call it.
    #[schemars(length(min = 1, max = 40), extend("name_of" = "props"))]
    pub name: String,
    /// The light that it gives, if any.
    #[serde(default)]
    pub light: Option<Light>,
    /// The shapes that it is made of.
    #[schemars(length(min = 1, max = 48))]
    pub parts: Vec<Part>,
}

/// A lamp that shines all round. Bots see whoever stands in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Light {
    /// Where it is, from the prop's foot.
    #[schemars(inner(range(min = -200, max = 200)))]
    pub at_m: [f64; 3],
    /// Its colour.
    pub color: Color,
    /// Its brightness.
    #[schemars(range(min = 0, max = 10000))]
    pub intensity: f64,
    /// How far it reaches.
    #[schemars(range(min = 0.1, max = 100))]
    pub range_m: f64,
    /// How much it wavers, as a fire does.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub flicker_percent: f64,
}
