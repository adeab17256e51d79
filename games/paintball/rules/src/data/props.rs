//! `props.toml`: the kinds of thing that can be placed.

use nightjar_core::{Color, DataFile, night::Material};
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

/// One shape of a prop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// Its form.
    pub shape: Shape,
    /// Its full width, height and depth.
    #[schemars(inner(range(min = 0.005, max = 200)))]
    pub size_m: [f64; 3],
    /// Where its middle is, from the prop's foot.
    #[schemars(inner(range(min = -200, max = 200)))]
    pub at_m: [f64; 3],
    /// How it is turned about x, y and z: z first, then x, then y.
    #[serde(default)]
    #[schemars(inner(range(min = -360, max = 360)))]
    pub turn_deg: [f64; 3],
    /// Its colour.
    pub color: Color,
    /// What it is made of.
    #[serde(default)]
    pub finish: Material,
    /// How brightly it shines by itself.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000))]
    pub glow: f64,
    /// Whether it is only for the eye, so that players and balls pass through it.
    #[serde(default)]
    pub trim: bool,
}

/// The form of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A box.
    Box,
    /// An upright cylinder.
    Cylinder,
    /// A ramp that rises toward -Z.
    Wedge,
    /// A cone with its tip up.
    Cone,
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
