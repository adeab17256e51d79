//! `props.toml`: the kinds of thing that can be placed.

use nightjar_core::{Color, DataFile};
use nightjar_scene::Part;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most kinds of prop.
pub const MAX_PROPS: usize = 256;
/// The most parts that a prop may have, and the most lights.
pub const MAX_IN_A_PROP: usize = 500;

/// The kinds of thing that can be placed on a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Props {
    /// The kinds, in the order of the palette.
    #[schemars(length(max = MAX_PROPS))]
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
    /// One more light, which is a short way to write a prop's only one.
    #[serde(default)]
    pub light: Option<Light>,
    /// The lights that it gives.
    #[serde(default)]
    #[schemars(length(max = MAX_IN_A_PROP))]
    pub lights: Vec<Light>,
    /// The shapes that it is made of.
    #[schemars(length(min = 1, max = MAX_IN_A_PROP))]
    pub parts: Vec<Part>,
}

impl Prop {
    /// Each of its lights.
    pub fn all_lights(&self) -> impl Iterator<Item = &Light> {
        self.light.iter().chain(&self.lights)
    }
}

/// A lamp that shines all round. Bots see whoever stands in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Light {
    /// Where it is, from the prop's foot or the map's middle.
    #[schemars(inner(range(min = Part::AT_M.0, max = Part::AT_M.1)))]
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
