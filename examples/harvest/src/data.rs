//! What a designer edits.

use std::{collections::BTreeMap, sync::Arc};

use nightjar_core::{Color, DataFile, FileKind, GameData, Named, Parsed, Problems, field};
use nightjar_render::Emitter;
use nightjar_scene::{Environment, Model, ModelFile, ModelInstance, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const PICK_SOUND: &str = "assets/harvest/sounds/pick.wav";
pub(crate) const BUMP_SOUND: &str = "assets/harvest/sounds/bump.wav";
/// Only the view draws it, so it is no file of the data's.
pub(crate) const FARMER: &str = "characters/farmer.glb";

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
    /// How heavy a pumpkin is.
    #[schemars(range(min = 0.1, max = 1000))]
    pub pumpkin_kg: f64,
    /// How long a lift takes to go up and come down.
    #[schemars(range(min = 2, max = 60))]
    pub lift_s: f64,
}

impl DataFile for Tuning {
    const PATH: &'static str = "assets/harvest/rules.toml";
}

/// How things look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Models {
    /// An apple's shapes.
    #[schemars(length(min = 1, max = 48))]
    pub apple: Vec<Part>,
    /// What flies from an apple as it is picked.
    pub sparks: Emitter,
    /// A pumpkin's shapes. It rolls on those that are not trim.
    #[schemars(length(min = 1, max = 48))]
    pub pumpkin: Vec<Part>,
    /// A pen's shapes.
    #[schemars(length(min = 1, max = 48))]
    pub pen: Vec<Part>,
    /// The things that can be placed.
    #[schemars(length(max = 256))]
    pub props: Vec<Model>,
}

impl DataFile for Models {
    const PATH: &'static str = "assets/harvest/models.toml";
}

/// The glTF files in `models/`, by name.
pub(crate) type ModelFiles = BTreeMap<String, ModelInstance>;

impl Models {
    /// Those of the file, with one more prop for each glTF file.
    pub(crate) fn with_files(parsed: &Parsed) -> Option<(Self, ModelFiles)> {
        let (mut models, mut files) = (Self::clone(&*parsed.one()?), ModelFiles::new());
        for (path, file) in parsed.imported::<ModelFile>() {
            let name = ModelFile::name(&path).to_owned();
            if models.props.iter().all(|prop| prop.name != name) {
                files.insert(name.clone(), ModelInstance::of_file(&path, &file));
                models.props.push(Model { name, parts: Vec::new() });
            }
        }
        Some((models, files))
    }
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
    /// What there is to roll into a pen.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub pumpkins: Vec<Spot>,
    /// Where pumpkins score.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub pens: Vec<Spot>,
    /// Posts that rise out of the ground, as far as their spots.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub lifts: Vec<Spot>,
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
    pub(crate) files: ModelFiles,
    pub(crate) maps: Named<Map>,
}

impl GameData for Data {
    const NAME: &'static str = "harvest";

    fn kinds() -> Vec<FileKind> {
        let gltf = FileKind::imported::<ModelFile>("assets/harvest/models/*");
        vec![FileKind::toml::<Tuning>(), FileKind::toml::<Models>(), FileKind::toml::<Map>(), gltf]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        let (models, files) = Models::with_files(parsed)?;
        Some(Self { tuning: parsed.one()?, models: Arc::new(models), files, maps: parsed.many() })
    }

    fn validate(&self, problems: &mut Problems) {
        if self.models.pumpkin.iter().all(|part| part.trim) {
            problems.error::<Models>(
                "",
                field!["pumpkin"],
                "a pumpkin needs a part that is not trim",
            );
        }
        let models = self.names("models");
        for (name, map) in &self.maps {
            for (index, prop) in map.props.iter().enumerate() {
                if !models.contains(&prop.model) {
                    let message = format!("there is no prop called {:?}", prop.model);
                    problems.error::<Map>(name, field!["props", index, "model"], message);
                }
            }
        }
    }

    fn media(&self) -> Vec<String> {
        vec![PICK_SOUND.into(), BUMP_SOUND.into(), format!("assets/harvest/{FARMER}")]
    }

    fn names(&self, set: &str) -> Vec<String> {
        let props = self.models.props.iter().filter(|_| set == "models");
        props.map(|model| model.name.clone()).collect()
    }
}
