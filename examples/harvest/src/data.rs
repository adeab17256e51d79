//! What a designer edits.

use std::sync::Arc;

use nightjar_core::{Color, DataFile, FileKind, GameData, Named, Parsed, Problems, field};
use nightjar_render::Emitter;
use nightjar_scene::{Environment, Model, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const PICK_SOUND: &str = "assets/harvest/sounds/pick.wav";

/// How it plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tuning {
    /// How fast you run.
    #[schemars(range(min = 1, max = 20))]
    pub speed_m_per_s: f64,
    /// How fast a jump leaves the ground.
    #[schemars(range(min = 1, max = 20))]
    pub jump_m_per_s: f64,
    /// How fast you fall.
    #[schemars(range(min = 1, max = 60))]
    pub gravity_m_per_s2: f64,
    /// How near an apple must be to be picked.
    #[schemars(range(min = 0.3, max = 5))]
    pub reach_m: f64,
    /// How long you have.
    #[schemars(range(min = 5, max = 300))]
    pub time_s: f64,
}

impl DataFile for Tuning {
    const PATH: &'static str = "assets/harvest/rules.toml";
}

/// How things look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Models {
    /// The player's shapes.
    #[schemars(length(min = 1, max = 48))]
    pub player: Vec<Part>,
    /// An apple's shapes.
    #[schemars(length(min = 1, max = 48))]
    pub apple: Vec<Part>,
    /// What flies from an apple as it is picked.
    pub sparks: Emitter,
    /// The things that can be placed.
    #[schemars(length(max = 256))]
    pub props: Vec<Model>,
}

impl DataFile for Models {
    const PATH: &'static str = "assets/harvest/models.toml";
}

/// One island.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Map {
    /// The name that players see.
    #[schemars(length(min = 1, max = 60))]
    pub title: String,
    /// Its width.
    #[schemars(range(min = 20, max = 200))]
    pub size_m: f64,
    /// The height of its hills.
    #[schemars(range(min = 0, max = 10))]
    pub hills_m: f64,
    /// The colour of the water round it.
    pub sea_color: Color,
    /// The sky, the sun and the ground's colours.
    pub environment: Environment,
    /// Where you may start. The seed picks one.
    #[schemars(length(min = 1, max = 16))]
    pub starts: Vec<Spot>,
    /// What there is to gather.
    #[schemars(length(min = 1, max = 500))]
    pub apples: Vec<Spot>,
    /// What stands on it.
    #[schemars(length(max = 2000))]
    pub props: Vec<Prop>,
}

impl DataFile for Map {
    const PATH: &'static str = "assets/harvest/maps/*.toml";
}

/// A place on the island.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spot {
    /// Its x and z, from the middle.
    #[schemars(inner(range(min = -100, max = 100)))]
    pub at_m: [f64; 2],
    /// Its height above the ground.
    #[serde(default)]
    #[schemars(range(min = -10, max = 50))]
    pub above_m: f64,
}

/// A model at its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prop {
    /// Its model.
    #[schemars(length(min = 1, max = 40), extend("names" = "models"))]
    pub model: String,
    /// Its x and z, from the middle.
    #[schemars(inner(range(min = -100, max = 100)))]
    pub at_m: [f64; 2],
    /// Its height above the ground.
    #[serde(default)]
    #[schemars(range(min = -10, max = 50))]
    pub above_m: f64,
    /// The way that it faces: 0 is along -Z, and 90 along -X.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360))]
    pub yaw_deg: f64,
    /// Multiplies the model's size.
    #[schemars(range(min = 0.1, max = 10))]
    pub scale: f64,
}

/// All of the game's files.
pub struct Data {
    pub(crate) tuning: Arc<Tuning>,
    pub(crate) models: Arc<Models>,
    pub(crate) maps: Named<Map>,
}

impl GameData for Data {
    const NAME: &'static str = "harvest";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Tuning>(), FileKind::toml::<Models>(), FileKind::toml::<Map>()]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self { tuning: parsed.one()?, models: parsed.one()?, maps: parsed.many() })
    }

    fn validate(&self, problems: &mut Problems) {
        let models = self.names("models");
        for (name, map) in &self.maps {
            for (index, prop) in map.props.iter().enumerate() {
                if !models.contains(&prop.model) {
                    let message = format!("models.toml has no prop called {:?}", prop.model);
                    problems.error::<Map>(name, field!["props", index, "model"], message);
                }
            }
        }
    }

    fn media(&self) -> Vec<String> {
        vec![PICK_SOUND.into()]
    }

    fn names(&self, _set: &str) -> Vec<String> {
        self.models.props.iter().map(|model| model.name.clone()).collect()
    }
}
