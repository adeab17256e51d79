//! `props.toml`: the kinds of thing that can be placed.

use nightjar_core::{Color, DataFile};
use nightjar_scene::{AssetPath, Part};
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prop {
    /// What maps call it.
    #[schemars(length(min = 1, max = 40), extend("name_of" = "props"))]
    pub name: String,
    /// A glTF model, from the game's folder: `models/well.glb`.
    #[serde(default)]
    #[schemars(extend("names" = "models"))]
    pub model: Option<AssetPath>,
    /// Multiplies that model's size.
    #[serde(default)]
    #[schemars(range(min = 0.001, max = 1000), extend("absent" = 1.0))]
    pub scale: Option<f64>,
    /// What players and balls stop at. Without this, it is the model's triangles and the parts.
    #[serde(default)]
    pub collider: Option<PropCollider>,
    /// Whether snow lies on the model.
    #[serde(default)]
    pub snow: bool,
    /// Makes it loose: it falls, rolls and can be knocked about. A copy that is scaled weighs as its volume does.
    #[serde(default)]
    #[schemars(range(min = Prop::MASS_KG.0, max = Prop::MASS_KG.1), extend("when_set" = 20.0))]
    pub mass_kg: Option<f64>,
    /// How well a loose one grips: 0 is ice, and 1 rubber.
    #[serde(default)]
    #[schemars(range(min = 0, max = Prop::MAX_FRICTION), extend("absent" = 0.6))]
    pub friction: Option<f64>,
    /// The share of its speed that a loose one keeps when it hits something.
    #[serde(default)]
    #[schemars(range(min = 0, max = Prop::MAX_BOUNCE_PERCENT), extend("absent" = 15.0))]
    pub bounce_percent: Option<f64>,
    /// Makes it a jump pad, which throws what comes onto it upward at this speed.
    #[serde(default)]
    #[schemars(range(min = 1, max = 50), extend("when_set" = 13.5))]
    pub launch_m_per_s: Option<f64>,
    /// What is heard when a loose one hits something, or a jump pad throws: `sounds/knock.wav`. Without this, it is a thud.
    #[serde(default)]
    pub sound: Option<AssetPath>,
    /// One more light, which is a short way to write a prop's only one.
    #[serde(default)]
    pub light: Option<Light>,
    /// The lights that it gives.
    #[serde(default)]
    #[schemars(length(max = MAX_IN_A_PROP))]
    pub lights: Vec<Light>,
    /// The shapes that it is made of.
    #[serde(default)]
    #[schemars(length(max = MAX_IN_A_PROP))]
    pub parts: Vec<Part>,
}

/// What of a prop is solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PropCollider {
    /// The model's triangles, and any parts.
    Mesh,
    /// The model as if it were wrapped tight, with no holes or hollows, and any parts.
    Hull,
    /// The parts alone. The model is drawn in their place.
    Parts,
    /// Nothing.
    None,
}

impl Prop {
    /// The range of a mass.
    pub const MASS_KG: (f64, f64) = (0.01, 100_000.0);
    /// The most friction.
    pub const MAX_FRICTION: f64 = 2.0;
    /// The most bounce. With any more, it would never come to rest.
    pub const MAX_BOUNCE_PERCENT: f64 = 95.0;

    /// One with nothing in it.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Whether it names no shape, and so has that of the model file of its name.
    pub(super) fn takes_file_of_its_name(&self) -> bool {
        self.model.is_none() && self.parts.is_empty()
    }

    /// The model whose triangles, or their hull, are solid.
    pub fn solid_model(&self) -> Option<AssetPath> {
        self.model.filter(|_| self.collides_with_model())
    }

    pub(super) fn collides_with_model(&self) -> bool {
        !matches!(self.collider, Some(PropCollider::Parts | PropCollider::None))
    }

    /// The parts that are solid.
    pub fn solid_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| !part.trim && self.collider != Some(PropCollider::None))
    }

    /// The parts that are drawn, which is none if its model is drawn in their place.
    pub fn shown_parts(&self) -> impl Iterator<Item = &Part> {
        let is_replaced = self.model.is_some() && self.collider == Some(PropCollider::Parts);
        self.parts.iter().filter(move |_| !is_replaced)
    }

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
